//! Takes a pass over a board sixteen cells at a time. Most such passes look for a rare value, or
//! make one table of bytes from another.

mod plan;

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::types::{I8, I8X16, I32, I64};
use cranelift_codegen::ir::{Block, InstBuilder, MemFlagsData, Value};

use super::Translator;
use super::branchless::count_uses;
use super::data::Region;
use crate::backend::memory::Part;
use crate::ir::{Binary, BufferId, Operand, Statement, Var, size};
use plan::{Byte, Effect, Plan};

pub const LANES: i64 = 16;
const MOST_STATEMENTS: usize = 80;

impl Translator<'_, '_> {
    /// At the head of a loop that counts up to `end`. Goes on where the next `LANES` trips are done,
    /// and gives the block for when they are not. `None` if it has written nothing.
    pub(super) fn take_lanes(
        &mut self,
        counter: Var,
        end: Value,
        body: &[Statement],
    ) -> Option<Block> {
        if size(body) > MOST_STATEMENTS {
            return None;
        }
        let (program, own) = (&self.linker.code.program, self.own_locals(body));
        let plan = Plan::new(program, (counter, body), &own, &count_uses(body))?;
        let (at, singly) = (
            self.read(Operand::Var(counter)),
            self.builder.create_block(),
        );
        // Only every so many trips, which spares a dense pass most of the asking.
        let past = self.builder.ins().band_imm_s(at, LANES - 1);
        let is_due = self.builder.ins().icmp_imm_s(IntCC::Equal, past, 0);
        self.require(is_due, singly);
        let left = self.builder.ins().isub(end, at);
        let are_enough =
            (self.builder.ins()).icmp_imm_s(IntCC::UnsignedGreaterThanOrEqual, left, LANES);
        self.require(are_enough, singly);

        let mut bytes = Vec::new();
        for &byte in &plan.bytes {
            let value = self.lanes(byte, &bytes, at, singly);
            bytes.push(value);
        }
        if plan.has_needed_trips() {
            let is_needed = self.builder.ins().vany_true(bytes[plan.is_needed]);
            let is_idle = self.builder.ins().icmp_imm_s(IntCC::Equal, is_needed, 0);
            self.require(is_idle, singly);
        }
        // Every address is checked before anything is changed.
        let address = |effect: &Effect| match *effect {
            Effect::Store(buffer, ..) => Some(self.lanes_at(buffer, at, singly)),
            Effect::Increase(..) => None,
        };
        let mut addresses = Vec::from_iter(plan.effects.iter().filter_map(address)).into_iter();
        for effect in plan.effects {
            match effect {
                Effect::Store(_, value, live) => {
                    let (address, flags) = (addresses.next()?, self.lane_flags());
                    let old = self.builder.ins().load(I8X16, flags, address, 0);
                    let new = self.select_lanes(bytes[live], bytes[value], old);
                    self.builder.ins().store(flags, new, address, 0);
                }
                Effect::Increase(var, more, live) => {
                    let (mask, old) = (self.lane_mask(bytes[live]), self.read(Operand::Var(var)));
                    let bits = self.builder.ins().vhigh_bits(I32, mask);
                    let bits = self.builder.ins().uextend(I64, bits);
                    let trips = self.builder.ins().popcnt(bits);
                    let gain = self.builder.ins().imul_imm_s(trips, more);
                    let new = self.builder.ins().iadd(old, gain);
                    self.assign(var, new);
                }
            }
        }
        Some(singly)
    }

    fn require(&mut self, condition: Value, otherwise: Block) {
        let rest = self.builder.create_block();
        (self.builder.ins()).brif(condition, rest, &[], otherwise, &[]);
        self.resume(rest);
    }

    /// They need not be aligned.
    fn lane_flags(&self) -> MemFlagsData {
        let region = self.flags[Region::Items as usize].alias_region();
        MemFlagsData::new().with_notrap().with_alias_region(region)
    }

    /// The address of so many bytes, which lie within the buffer's memory.
    fn lanes_at(&mut self, buffer: BufferId, index: Value, outside: Block) -> Value {
        let [first, mask] = [Part::Address, Part::Mask].map(|part| self.part(buffer, part));
        let last = self.builder.ins().iadd_imm_s(index, LANES - 1);
        let greater = self.builder.ins().umax(index, last);
        let is_inside = (self.builder.ins()).icmp(IntCC::UnsignedLessThanOrEqual, greater, mask);
        self.require(is_inside, outside);
        self.builder.ins().iadd(first, index)
    }

    fn splat(&mut self, byte: u8) -> Value {
        let byte = self.builder.ins().iconst(I8, i64::from(byte));
        self.builder.ins().splat(I8X16, byte)
    }

    fn lane_mask(&mut self, test: Value) -> Value {
        let zero = self.splat(0);
        self.builder.ins().icmp(IntCC::NotEqual, test, zero)
    }

    fn select_lanes(&mut self, test: Value, a: Value, b: Value) -> Value {
        let mask = self.lane_mask(test);
        self.builder.ins().bitselect(mask, a, b)
    }

    fn lanes(&mut self, byte: Byte, earlier: &[Value], at: Value, outside: Block) -> Value {
        let (op, a, b) = match byte {
            Byte::Constant(value) => return self.splat(value),
            Byte::Load(buffer, offset) => {
                let index = self.builder.ins().iadd_imm_s(at, offset);
                let (address, flags) = (self.lanes_at(buffer, index, outside), self.lane_flags());
                return self.builder.ins().load(I8X16, flags, address, 0);
            }
            Byte::Select(test, a, b) => {
                return self.select_lanes(earlier[test], earlier[a], earlier[b]);
            }
            Byte::Binary(op, a, b) => (op, earlier[a], earlier[b]),
        };
        let ins = self.builder.ins();
        let comparison = match op {
            Binary::And => return ins.band(a, b),
            Binary::Or => return ins.bor(a, b),
            Binary::Xor => return ins.bxor(a, b),
            Binary::Min => return ins.umin(a, b),
            Binary::Max => return ins.umax(a, b),
            Binary::Equal => IntCC::Equal,
            Binary::NotEqual => IntCC::NotEqual,
            Binary::LessOrEqual => IntCC::UnsignedLessThanOrEqual,
            Binary::Less | Binary::Below => IntCC::UnsignedLessThan,
            _ => unreachable!("a plan has no arithmetic"),
        };
        let (mask, one) = (ins.icmp(comparison, a, b), self.splat(1));
        self.builder.ins().band(mask, one)
    }
}
