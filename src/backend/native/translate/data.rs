//! From terms and buffers' accesses to Cranelift's instructions.

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::types::I64;
use cranelift_codegen::ir::{
    AliasRegionData, InstBuilder, InstructionData, MemFlagsData, Opcode, Value,
};
use cranelift_frontend::{FunctionBuilder, Variable};

use super::{Translator, request};
use crate::backend::memory::Part;
use crate::ir::{Binary, BufferId, Operand, Term, Unary, Var, Width};

/// Kinds of memory that never overlap, so that a store to one keeps what was loaded from another.
#[derive(Clone, Copy)]
pub enum Region {
    Variables,
    /// Where buffers lie, and their masks.
    Places,
    Lengths,
    Items,
    Fuel,
}

impl Region {
    pub fn flags(builder: &mut FunctionBuilder) -> [MemFlagsData; 5] {
        [0, 1, 2, 3, 4].map(|user_id| {
            let description = "".into();
            let regions = &mut builder.func.dfg.alias_regions;
            let region = regions.insert(AliasRegionData {
                user_id,
                description,
            });
            MemFlagsData::trusted().with_alias_region(Some(region))
        })
    }
}

impl Translator<'_, '_> {
    pub(super) fn constant(&mut self, value: i64) -> Value {
        self.builder.ins().iconst(I64, value)
    }

    pub(super) fn load_word(&mut self, region: Region, word: usize) -> Value {
        let flags = self.flags[region as usize];
        (self.builder.ins()).load(I64, flags, self.words, 8 * word as i32)
    }

    pub(super) fn store_word(&mut self, region: Region, word: usize, value: Value) {
        let flags = self.flags[region as usize];
        (self.builder.ins()).store(flags, value, self.words, 8 * word as i32);
    }

    /// `None` for a global, which lives in its word.
    fn local(&mut self, var: Var) -> Option<Variable> {
        let is_local = !self.linker.code.program.variables[var.index()].is_global;
        let builder = &mut self.builder;
        is_local.then(|| *(self.locals.entry(var)).or_insert_with(|| builder.declare_var(I64)))
    }

    pub(super) fn read(&mut self, operand: Operand) -> Value {
        match operand {
            Operand::Constant(value) => self.constant(value),
            Operand::Var(var) => match self.local(var) {
                Some(local) => self.builder.use_var(local),
                None => self.load_word(Region::Variables, var.index()),
            },
        }
    }

    pub(super) fn assign(&mut self, var: Var, value: Value) {
        match self.local(var) {
            Some(local) => self.builder.def_var(local, value),
            None => self.store_word(Region::Variables, var.index(), value),
        }
    }

    pub(super) fn term(&mut self, term: Term) -> Value {
        match term {
            Term::Copy(a) => self.read(a),
            Term::Unary(op, a) => {
                let a = self.read(a);
                match op {
                    Unary::Popcount => self.builder.ins().popcnt(a),
                    Unary::TrailingZeros => self.builder.ins().ctz(a),
                    Unary::LeadingZeros => self.builder.ins().clz(a),
                }
            }
            Term::Binary(op, a, b) => self.binary(op, a, b),
            Term::Select(a, b, c) => {
                let [a, b, c] = [a, b, c].map(|operand| self.read(operand));
                self.builder.ins().select(a, b, c)
            }
            Term::Load(buffer, index) => {
                let index = self.read(index);
                self.load(buffer, index)
            }
            Term::Length(buffer) => self.part(buffer, Part::Length),
        }
    }

    fn binary(&mut self, op: Binary, a: Operand, b: Operand) -> Value {
        let is_zero_possible = b.constant().is_none_or(|value| value == 0);
        let (a, mut b) = (self.read(a), self.read(b));
        if matches!(op, Binary::Divide | Binary::Remainder) && is_zero_possible {
            let one = self.constant(1);
            b = self.builder.ins().umax(b, one);
        }
        let ins = self.builder.ins();
        let comparison = match op {
            Binary::Add => return ins.iadd(a, b),
            Binary::Subtract => return ins.isub(a, b),
            Binary::Multiply => return ins.imul(a, b),
            Binary::Divide => return ins.udiv(a, b),
            Binary::Remainder => return ins.urem(a, b),
            Binary::And => return ins.band(a, b),
            Binary::Or => return ins.bor(a, b),
            Binary::Xor => return ins.bxor(a, b),
            Binary::ShiftLeft => return ins.ishl(a, b),
            Binary::ShiftRight => return ins.ushr(a, b),
            Binary::Min => return ins.smin(a, b),
            Binary::Max => return ins.smax(a, b),
            Binary::Equal => IntCC::Equal,
            Binary::NotEqual => IntCC::NotEqual,
            Binary::Less => IntCC::SignedLessThan,
            Binary::LessOrEqual => IntCC::SignedLessThanOrEqual,
            Binary::Below => IntCC::UnsignedLessThan,
        };
        let holds = ins.icmp(comparison, a, b);
        self.builder.ins().uextend(I64, holds)
    }

    /// The result, and whether it overflowed.
    pub(super) fn checked(&mut self, op: Binary, a: Operand, b: Operand) -> (Value, Value) {
        let (a, b) = (self.read(a), self.read(b));
        match op {
            Binary::Add => self.builder.ins().sadd_overflow(a, b),
            Binary::Subtract => self.builder.ins().ssub_overflow(a, b),
            _ => self.builder.ins().smul_overflow(a, b),
        }
    }

    fn width(&self, buffer: BufferId) -> Width {
        self.linker.code.program.buffers[buffer.index()].width
    }

    fn known_part(&self, buffer: BufferId, part: Part) -> Option<i64> {
        self.linker.frozen?.part(buffer, part)
    }

    /// Whether it is likely to stay in the cache, so that a needless store to it costs little.
    pub(super) fn is_cached(&self, buffer: BufferId) -> bool {
        let most = match self.width(buffer) {
            Width::U8 => 32 << 20,
            Width::I64 => 1 << 19,
            _ => 1 << 18,
        };
        self.known_part(buffer, Part::Length)
            .is_none_or(|len| len <= most)
    }

    pub(super) fn part(&mut self, buffer: BufferId, part: Part) -> Value {
        match self.known_part(buffer, part) {
            Some(value) => {
                if !matches!(part, Part::Length) {
                    let word = self.linker.memory.part(buffer, part);
                    self.linker.assumed.push((word, value));
                }
                self.constant(value)
            }
            None => {
                let region = if matches!(part, Part::Length) {
                    Region::Lengths
                } else {
                    Region::Places
                };
                self.load_word(region, self.linker.memory.part(buffer, part))
            }
        }
    }

    fn set_length(&mut self, buffer: BufferId, len: Value) {
        let word = self.linker.memory.part(buffer, Part::Length);
        self.store_word(Region::Lengths, word, len);
    }

    /// The parts of a sum, if the second is a constant.
    fn constant_apart(&self, value: Value) -> Option<(Value, i64)> {
        let dfg = &self.builder.func.dfg;
        let made_by = |value| Some(dfg.insts[dfg.value_def(value).inst()?]);
        let InstructionData::Binary {
            opcode: Opcode::Iadd,
            args,
        } = made_by(value)?
        else {
            return None;
        };
        match made_by(args[1])? {
            InstructionData::UnaryImm {
                opcode: Opcode::Iconst,
                imm,
            } => Some((args[0], imm.bits())),
            _ => None,
        }
    }

    /// How far from one masked index others may be reached. Twice that fits both the slack before the
    /// buffer and the room after its items.
    fn reach(&self, buffer: BufferId) -> Option<i64> {
        let room =
            self.known_part(buffer, Part::Mask)? + 1 - self.known_part(buffer, Part::Length)?;
        let slack = self.linker.memory.buffers[buffer.index()].items.slack();
        Some(room.min((slack / self.width(buffer).bytes()) as i64) / 2)
    }

    /// An address and an offset. The mask keeps any index within the buffer's memory; a cell's
    /// neighbours share one masked index.
    fn item(&mut self, buffer: BufferId, mut index: Value) -> (Value, i32) {
        let (mut distance, shift) = (0, self.width(buffer) as i64);
        if let Some(((centre, step), reach)) = self.constant_apart(index).zip(self.reach(buffer))
            && (-reach..=reach).contains(&step)
        {
            index = self.builder.ins().iadd_imm_s(centre, reach);
            distance = step - reach;
        }
        let [first, mask] = [Part::Address, Part::Mask].map(|part| self.part(buffer, part));
        let index = self.builder.ins().band(index, mask);
        let offset = self.builder.ins().ishl_imm_s(index, shift);
        (
            self.builder.ins().iadd(first, offset),
            (distance << shift) as i32,
        )
    }

    pub(super) fn load(&mut self, buffer: BufferId, index: Value) -> Value {
        let ((address, offset), width) = (self.item(buffer, index), self.width(buffer));
        let (flags, ins) = (self.flags[Region::Items as usize], self.builder.ins());
        match width {
            Width::U8 => ins.uload8(I64, flags, address, offset),
            Width::U16 => ins.uload16(I64, flags, address, offset),
            Width::U32 => ins.uload32(flags, address, offset),
            Width::I64 => ins.load(I64, flags, address, offset),
        }
    }

    pub(super) fn store(&mut self, buffer: BufferId, index: Value, value: Value) {
        let ((address, offset), width) = (self.item(buffer, index), self.width(buffer));
        let (flags, ins) = (self.flags[Region::Items as usize], self.builder.ins());
        match width {
            Width::U8 => ins.istore8(flags, value, address, offset),
            Width::U16 => ins.istore16(flags, value, address, offset),
            Width::U32 => ins.istore32(flags, value, address, offset),
            Width::I64 => ins.store(flags, value, address, offset),
        };
    }

    pub(super) fn make_room(&mut self, buffer: BufferId, more: i64) {
        let (len, mask) = (
            self.part(buffer, Part::Length),
            self.part(buffer, Part::Mask),
        );
        let wanted = self.builder.ins().iadd_imm_s(len, more);
        let is_full = self
            .builder
            .ins()
            .icmp(IntCC::UnsignedGreaterThan, wanted, mask);
        self.rarely(is_full, |this| {
            this.ask_host(request::RESERVE, buffer.0, wanted)
        });
    }

    /// There is room. `count` is 1, or 0 to push nothing.
    pub(super) fn push(&mut self, buffer: BufferId, value: Operand, count: Value) {
        let (len, value) = (self.part(buffer, Part::Length), self.read(value));
        self.store(buffer, len, value);
        let longer = self.builder.ins().iadd(len, count);
        self.set_length(buffer, longer);
    }

    pub(super) fn resize(&mut self, buffer: BufferId, len: Operand) {
        let new = self.read(len);
        if len != Operand::Constant(0) {
            let old = self.part(buffer, Part::Length);
            let grows = self.builder.ins().icmp(IntCC::UnsignedLessThan, old, new);
            self.rarely(grows, |this| this.ask_host(request::RESIZE, buffer.0, new));
        }
        self.set_length(buffer, new);
    }
}
