//! What sixteen trips of a pass over bytes do, if that can be said a byte to a trip.

use hashbrown::HashMap;

use crate::ir::{Binary, BufferId, Label, Operand, Program, Statement, Term, Var, Width};

/// An index into `Plan::bytes`.
pub type ByteId = usize;

/// A value of each trip. A truth is 0 or 1.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Byte {
    Constant(u8),
    /// At the counter plus so much.
    Load(BufferId, i64),
    Binary(Binary, ByteId, ByteId),
    Select(ByteId, ByteId, ByteId),
}

/// What is done in the trips where the last byte is true.
pub enum Effect {
    /// At the counter.
    Store(BufferId, ByteId, ByteId),
    Increase(Var, i64, ByteId),
}

/// Either it has the trips' every effect, or it tells the trips that have none.
pub struct Plan {
    /// Each reads only those before it.
    pub bytes: Vec<Byte>,
    pub effects: Vec<Effect>,
    /// True in a trip that must be run by itself.
    pub is_needed: ByteId,
}

const FALSE: ByteId = 0;
const TRUE: ByteId = 1;

#[derive(Clone, Copy)]
enum Value {
    Byte(ByteId),
    /// The counter plus so much.
    Index(i64),
    Unknown,
}

struct Planner<'a> {
    program: &'a Program,
    /// The locals that do not outlast a trip.
    own: &'a [Var],
    /// How often the body uses each variable.
    uses: &'a HashMap<Var, u32>,
    takes_effects: bool,
    values: HashMap<Var, Value>,
    /// The open blocks, each with the trips that a break has led to its end.
    blocks: Vec<(Label, ByteId)>,
    plan: Plan,
}

impl Plan {
    pub fn new(
        program: &Program,
        (counter, body): (Var, &[Statement]),
        own: &[Var],
        uses: &HashMap<Var, u32>,
    ) -> Option<Self> {
        let plan = |takes_effects| {
            let mut planner = Planner {
                program,
                own,
                uses,
                takes_effects,
                values: [(counter, Value::Index(0))].into(),
                blocks: Vec::new(),
                plan: Self {
                    bytes: vec![Byte::Constant(0), Byte::Constant(1)],
                    effects: Vec::new(),
                    is_needed: FALSE,
                },
            };
            planner.body(body, TRUE);
            planner.plan
        };
        let whole = Some(plan(true)).filter(|it| it.is_needed == FALSE && it.are_trips_apart());
        whole.or_else(|| Some(plan(false)).filter(|it| it.is_needed != TRUE))
    }

    /// No trip reads what another stores.
    fn are_trips_apart(&self) -> bool {
        let is_apart = |byte: &Byte| !matches!(*byte, Byte::Load(from, offset) if offset != 0 && self.stores(from));
        self.bytes.iter().all(is_apart)
    }

    fn stores(&self, buffer: BufferId) -> bool {
        (self.effects.iter()).any(|it| matches!(*it, Effect::Store(to, ..) if to == buffer))
    }

    pub fn has_needed_trips(&self) -> bool {
        self.is_needed != FALSE
    }
}

impl Planner<'_> {
    fn add(&mut self, byte: Byte) -> ByteId {
        let bytes = &mut self.plan.bytes;
        (bytes.iter().position(|it| *it == byte)).unwrap_or_else(|| {
            bytes.push(byte);
            bytes.len() - 1
        })
    }

    fn select(&mut self, test: ByteId, a: ByteId, b: ByteId) -> ByteId {
        match test {
            FALSE => b,
            _ if test == TRUE || a == b => a,
            _ => self.add(Byte::Select(test, a, b)),
        }
    }

    fn is_truth(&self, byte: ByteId) -> bool {
        use Binary::*;
        match self.plan.bytes[byte] {
            Byte::Constant(value) => value <= 1,
            Byte::Load(..) => false,
            Byte::Binary(op, ..) => matches!(op, Equal | NotEqual | Less | LessOrEqual | Below),
            Byte::Select(_, a, b) => self.is_truth(a) && self.is_truth(b),
        }
    }

    fn operand(&mut self, operand: Operand) -> Value {
        match operand {
            Operand::Constant(value) => u8::try_from(value).map_or(Value::Unknown, |it| {
                Value::Byte(self.add(Byte::Constant(it)))
            }),
            Operand::Var(var) => self.values.get(&var).map_or(Value::Unknown, |it| *it),
        }
    }

    fn byte(&mut self, operand: Operand) -> Option<ByteId> {
        match self.operand(operand) {
            Value::Byte(byte) => Some(byte),
            _ => None,
        }
    }

    fn offset(&mut self, operand: Operand) -> Option<i64> {
        match self.operand(operand) {
            Value::Index(offset) => Some(offset),
            _ => None,
        }
    }

    fn has_bytes(&self, buffer: BufferId) -> bool {
        self.program.buffers[buffer.index()].width == Width::U8
    }

    fn term(&mut self, term: Term) -> Option<Value> {
        use Binary::*;
        Some(Value::Byte(match term {
            Term::Copy(a) => return Some(self.operand(a)),
            Term::Binary(Add, a, Operand::Constant(more)) => {
                return Some(Value::Index(self.offset(a)?.wrapping_add(more)));
            }
            Term::Binary(Multiply, a, b) => {
                let (a, b) = (self.byte(a).filter(|&it| self.is_truth(it))?, self.byte(b)?);
                self.select(a, b, FALSE)
            }
            Term::Binary(
                op @ (And | Or | Xor | Min | Max | Equal | NotEqual | Less | LessOrEqual | Below),
                a,
                b,
            ) => {
                let (a, b) = (self.byte(a)?, self.byte(b)?);
                self.add(Byte::Binary(op, a, b))
            }
            Term::Select(test, a, b) => {
                let (test, a, b) = (self.byte(test)?, self.byte(a)?, self.byte(b)?);
                self.select(test, a, b)
            }
            Term::Load(buffer, index) if self.has_bytes(buffer) && !self.plan.stores(buffer) => {
                let offset = self.offset(index)?;
                self.add(Byte::Load(buffer, offset))
            }
            _ => return None,
        }))
    }

    /// `live` is true in the trips that come to it. Gives those that come to its end.
    fn body(&mut self, body: &[Statement], mut live: ByteId) -> ByteId {
        for statement in body {
            if live != FALSE {
                live = self.statement(statement, live).unwrap_or_else(|| {
                    self.plan.is_needed = self.select(live, TRUE, self.plan.is_needed);
                    FALSE
                });
            }
        }
        live
    }

    /// `None` if it must be run a trip at a time.
    fn statement(&mut self, statement: &Statement, live: ByteId) -> Option<ByteId> {
        match *statement {
            Statement::Let(var, term) if self.own.contains(&var) => {
                let new = self.term(term).unwrap_or(Value::Unknown);
                let value = match (new, self.values.get(&var)) {
                    (_, None) => new,
                    (Value::Byte(new), Some(&Value::Byte(old))) => {
                        Value::Byte(self.select(live, new, old))
                    }
                    _ => Value::Unknown,
                };
                self.values.insert(var, value);
            }
            Statement::Let(var, Term::Binary(Binary::Add, old, Operand::Constant(more)))
                if self.takes_effects && old == Operand::Var(var) && self.uses[&var] == 2 =>
            {
                self.plan.effects.push(Effect::Increase(var, more, live));
            }
            Statement::Store(buffer, index, value)
                if self.takes_effects && self.has_bytes(buffer) =>
            {
                let value = self.byte(value).filter(|_| self.offset(index) == Some(0))?;
                self.plan.effects.push(Effect::Store(buffer, value, live));
            }
            Statement::If(test, ref then, ref otherwise) => {
                let test = self.byte(test)?;
                let taken = self.select(test, live, FALSE);
                let passed = self.select(test, FALSE, live);
                let ends = (self.body(then, taken), self.body(otherwise, passed));
                if ends != (taken, passed) {
                    return Some(self.select(test, ends.0, ends.1));
                }
            }
            Statement::Block(label, ref body) => {
                self.blocks.push((label, FALSE));
                let end = self.body(body, live);
                let (_, broken) = self.blocks.pop().expect("it was pushed");
                return Some(self.select(end, TRUE, broken));
            }
            Statement::Break(label) => {
                let at = self.blocks.iter().rposition(|it| it.0 == label)?;
                self.blocks[at].1 = self.select(live, TRUE, self.blocks[at].1);
                return Some(FALSE);
            }
            _ => return None,
        }
        Some(live)
    }
}
