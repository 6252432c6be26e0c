//! From statements to Cranelift's instructions: control flow.

mod branchless;
mod calls;
mod data;
mod vector;

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::types::I64;
use cranelift_codegen::ir::{Block, InstBuilder, MemFlagsData, Value};
use cranelift_frontend::{FunctionBuilder, Variable};
use cranelift_module::Module;
use hashbrown::HashMap;

use super::module::{Linker, Unit};
use super::{request, status};
use crate::ir::{BufferId, Label, Loop, LoopKind, Operand, Statement, Var, each_statement};
use data::Region;

/// A loop of so few trips need not look at the budget itself.
const FEW_TRIPS: i64 = 64;
/// One of so many, with no loop within, looks once.
const MOST_SCANNED: i64 = 1 << 23;
const MANY_PUSHES: usize = 17;

struct Translator<'a, 'l> {
    linker: &'a mut Linker<'l>,
    builder: FunctionBuilder<'a>,
    /// The address of `Memory::words`.
    words: Value,
    locals: HashMap<Var, Variable>,
    /// The open blocks and loops, each with whether anything leads to its end.
    labels: Vec<(Label, Block, bool)>,
    /// How many of them are loops that do not look at the budget.
    short_loops: usize,
    /// The blocks that return a status, by that status.
    returns: Vec<(i64, Block)>,
    flags: [MemFlagsData; 5],
    /// How often each variable is used, by the body or outside it.
    uses: HashMap<Var, u32>,
    /// Room has been made for the pushes of what is being written.
    has_room: bool,
    /// Few of its pushes happen, so the guess that one does not is good.
    is_sparse: bool,
}

pub fn translate<'a>(linker: &'a mut Linker, mut builder: FunctionBuilder<'a>, unit: &Unit) {
    let entry = builder.create_block();
    builder.append_block_params_for_function_params(entry);
    builder.switch_to_block(entry);
    builder.seal_block(entry);
    let arguments = builder.block_params(entry).to_vec();
    let mut uses = branchless::count_uses(unit.body);
    for var in unit.outputs().chain(unit.parameters.iter().copied()) {
        *uses.entry(var).or_default() += 1;
    }
    let mut translator = Translator {
        uses,
        has_room: false,
        is_sparse: false,
        linker,
        flags: Region::flags(&mut builder),
        builder,
        words: arguments[0],
        locals: HashMap::new(),
        labels: Vec::new(),
        short_loops: 0,
        returns: Vec::new(),
    };
    for (&parameter, &argument) in unit.parameters.iter().zip(&arguments[1..]) {
        translator.assign(parameter, argument);
    }
    for &var in &unit.shared {
        let value = translator.load_word(Region::Variables, var.index());
        translator.assign(var, value);
    }
    // Calls alone could take long, as they may double at each level.
    if unit
        .body
        .iter()
        .any(|statement| has(statement, |it| it.callee().is_some()))
    {
        translator.spend_fuel(1);
    }
    if translator.body(unit.body) {
        translator.leave(status::FINISHED);
    }
    translator.write_returns(unit);
    let config = translator.linker.module.target_config();
    translator.builder.seal_all_blocks();
    translator.builder.finalize(config);
}

fn has(statement: &Statement, test: impl Fn(&Statement) -> bool) -> bool {
    let mut found = false;
    each_statement(std::slice::from_ref(statement), &mut |it| found |= test(it));
    found
}

/// It makes no more room needed than its own pushes do.
fn is_plain(statement: &Statement) -> bool {
    !has(statement, |it| match it {
        Statement::Resize(_, len) => *len != Operand::Constant(0),
        _ => matches!(it, Statement::Loop(_)) || it.callee().is_some(),
    })
}

impl Translator<'_, '_> {
    fn return_block(&mut self, status: i64) -> Block {
        if let Some(&(_, block)) = self.returns.iter().find(|(known, _)| *known == status) {
            return block;
        }
        let block = self.builder.create_block();
        self.returns.push((status, block));
        block
    }

    fn leave(&mut self, status: i64) {
        let block = self.return_block(status);
        self.builder.ins().jump(block, &[]);
    }

    fn write_returns(&mut self, unit: &Unit) {
        for (status, block) in std::mem::take(&mut self.returns) {
            self.builder.switch_to_block(block);
            if status == status::FINISHED || status >= status::FIRST_LABEL {
                for var in unit.outputs() {
                    let value = self.read(Operand::Var(var));
                    self.store_word(Region::Variables, var.index(), value);
                }
            } else {
                self.builder.set_cold_block(block);
            }
            let status = self.constant(status);
            self.builder.ins().return_(&[status]);
        }
    }

    /// Goes on in a block that nothing more will lead to.
    fn resume(&mut self, block: Block) {
        self.builder.seal_block(block);
        self.builder.switch_to_block(block);
    }

    fn leave_if(&mut self, condition: Value, status: i64) {
        let (exit, rest) = (self.return_block(status), self.builder.create_block());
        self.builder.ins().brif(condition, exit, &[], rest, &[]);
        self.resume(rest);
    }

    fn rarely(&mut self, condition: Value, write: impl FnOnce(&mut Self)) {
        let (rare, rest) = (self.builder.create_block(), self.builder.create_block());
        self.builder.set_cold_block(rare);
        self.builder.ins().brif(condition, rare, &[], rest, &[]);
        self.resume(rare);
        write(self);
        self.builder.ins().jump(rest, &[]);
        self.resume(rest);
    }

    /// Says whether its end can be reached.
    fn body(&mut self, mut body: &[Statement]) -> bool {
        if self.has_room {
            return body.iter().all(|statement| self.statement(statement));
        }
        while !body.is_empty() {
            let plain = body.iter().take_while(|it| is_plain(it)).count();
            let (stretch, rest) = body.split_at(plain.max(1));
            self.make_room_for(&body[..plain]);
            self.has_room = plain > 0;
            let goes_on = stretch.iter().all(|statement| self.statement(statement));
            (body, self.has_room, self.is_sparse) = (rest, false, false);
            if !goes_on {
                return false;
            }
        }
        true
    }

    fn make_room_for(&mut self, plain: &[Statement]) {
        let mut pushed = Vec::new();
        each_statement(plain, &mut |statement| {
            if let Statement::Push(buffer, _) = statement {
                pushed.push(*buffer);
            }
        });
        let is_seldom = |&buffer: &BufferId| self.linker.memory.has_held_little(buffer);
        self.is_sparse = pushed.len() > MANY_PUSHES
            || self.linker.frozen.is_some() && !pushed.is_empty() && pushed.iter().all(is_seldom);
        pushed.sort_unstable_by_key(|buffer| buffer.0);
        for same in pushed.chunk_by(|a, b| a == b) {
            self.make_room(same[0], same.len() as i64);
        }
    }

    fn statement(&mut self, statement: &Statement) -> bool {
        match *statement {
            Statement::Let(var, term) => {
                let value = self.term(term);
                self.assign(var, value);
            }
            Statement::Checked(var, op, a, b, fault) => {
                let (value, overflowed) = self.checked(op, a, b);
                self.leave_if(overflowed, !i64::from(fault.0));
                self.assign(var, value);
            }
            Statement::Store(buffer, index, value) => {
                let (index, value) = (self.read(index), self.read(value));
                self.store(buffer, index, value);
            }
            Statement::Push(buffer, value) => {
                let one = self.constant(1);
                self.push(buffer, value, one);
            }
            Statement::If(..) | Statement::Block(..)
                if self.has_room && self.straighten(statement) => {}
            Statement::Resize(buffer, len) => self.resize(buffer, len),
            Statement::Sort(buffer) => {
                let always = self.constant(1);
                self.rarely(always, |this| {
                    this.ask_host(request::SORT, buffer.0, always);
                });
            }
            Statement::If(condition, ref then, ref otherwise) => {
                return self.branch(condition, [then, otherwise]);
            }
            Statement::Block(label, ref body) => {
                return self.labelled(label, |this| {
                    let rest = this.join_guards(label, body);
                    this.body(rest)
                });
            }
            Statement::Loop(ref repeated) => {
                return self.labelled(repeated.label, |this| this.repeated(repeated));
            }
            Statement::Break(label) => {
                let end = self.end_of(label);
                self.builder.ins().jump(end, &[]);
            }
            Statement::Call(function, ref arguments, ref results) => {
                self.call_function(function, arguments, results);
            }
            Statement::Once(function) => self.once(function),
            Statement::Fault(fault) => self.leave(!i64::from(fault.0)),
        }
        !statement.ends_body()
    }

    fn end_of(&mut self, label: Label) -> Block {
        match self.labels.iter_mut().rfind(|open| open.0 == label) {
            Some((_, end, is_reached)) => {
                *is_reached = true;
                *end
            }
            None => self.return_block(status::FIRST_LABEL + i64::from(label.0)),
        }
    }

    fn labelled(&mut self, label: Label, write: impl FnOnce(&mut Self) -> bool) -> bool {
        let end = self.builder.create_block();
        self.labels.push((label, end, false));
        let falls_through = write(self);
        if !self.labels.pop().is_some_and(|(.., is_reached)| is_reached) {
            return falls_through;
        }
        if falls_through {
            self.builder.ins().jump(end, &[]);
        }
        self.resume(end);
        true
    }

    fn branch(&mut self, condition: Operand, sides: [&[Statement]; 2]) -> bool {
        let (condition, end) = (self.read(condition), self.builder.create_block());
        // A side that only jumps needs no block of its own.
        let jumps = sides.map(|side| match *side {
            [] => Some(end),
            [Statement::Break(label)] => Some(self.end_of(label)),
            [Statement::Fault(fault)] => Some(self.return_block(!i64::from(fault.0))),
            _ => None,
        });
        let blocks = jumps.map(|jump| jump.unwrap_or_else(|| self.builder.create_block()));
        (self.builder.ins()).brif(condition, blocks[0], &[], blocks[1], &[]);
        let mut is_reached = jumps.contains(&Some(end));
        for side in (0..2).filter(|&side| jumps[side].is_none()) {
            self.resume(blocks[side]);
            if self.body(sides[side]) {
                self.builder.ins().jump(end, &[]);
                is_reached = true;
            }
        }
        if is_reached {
            self.resume(end);
        }
        is_reached
    }

    fn repeated(&mut self, Loop { label, kind, body }: &Loop) -> bool {
        let (head, mut is_short, mut is_scan) = (self.builder.create_block(), false, false);
        let count = match *kind {
            LoopKind::Count {
                counter,
                first,
                end,
            } => {
                // A loop that is taken over goes on from where slower code has come to.
                let is_resumed = first == Operand::Var(self.linker.code.spare.0);
                let trips = (first
                    .constant()
                    .or(is_resumed.then(|| self.linker.memory.get(counter))))
                .zip(end.constant());
                let trips = trips.map_or(i64::MAX, |(a, b)| b.saturating_sub(a));
                is_short = trips <= FEW_TRIPS && self.short_loops < 2;
                is_scan =
                    (FEW_TRIPS + 1..=MOST_SCANNED).contains(&trips) && body.iter().all(is_plain);
                if is_scan {
                    self.spend_fuel(trips);
                }
                let (first, end) = (self.read(first), self.read(end));
                Some((counter, end, self.builder.declare_var(I64), first))
            }
            _ => None,
        };
        // The test stands before the loop and at its foot, which saves a jump on each trip.
        let go_on = |this: &mut Self, value: Option<Value>| match count.zip(value) {
            Some(((_, end, own, _), value)) => {
                this.builder.def_var(own, value);
                let is_inside = this.builder.ins().icmp(IntCC::SignedLessThan, value, end);
                let exit = this.end_of(*label);
                this.builder.ins().brif(is_inside, head, &[], exit, &[]);
            }
            None => _ = this.builder.ins().jump(head, &[]),
        };
        go_on(self, count.map(|(.., first)| first));
        self.builder.switch_to_block(head);
        let value = count.map(|(counter, _, own, _)| {
            let value = self.builder.use_var(own);
            self.assign(counter, value);
            value
        });
        if !is_short && !is_scan {
            self.spend_fuel(1);
        }
        if let Some(((counter, end, ..), value)) = count.zip(value).filter(|_| !is_short)
            && let Some(singly) = self.take_lanes(counter, end, body)
        {
            let next = self.builder.ins().iadd_imm_s(value, vector::LANES);
            go_on(self, Some(next));
            self.resume(singly);
        }
        self.short_loops += usize::from(is_short);
        if self.body(body) {
            let next = value.map(|value| self.builder.ins().iadd_imm_s(value, 1));
            go_on(self, next);
        }
        self.short_loops -= usize::from(is_short);
        self.builder.seal_block(head);
        false
    }
}
