//! Turns terms into closures.

mod index;
mod passes;
mod probe;

pub use passes::Passes;

use super::frame::{Frame, Layout, Spot};
use super::term::{Kind, Operator, Reducer, Term};
use crate::board::Shape;
use crate::position::Position;
use crate::rules::Arithmetic;

const NODES_PER_PASS: usize = 128;

/// A term, to be analysed, and its code, to be run.
pub struct Formula {
    pub term: Term,
    code: Code,
}

enum Code {
    Constant(i64),
    Register(usize),
    Closure(Box<dyn Fn(&mut Frame) -> i64>),
}

impl Formula {
    #[inline(always)]
    pub fn value(&self, frame: &mut Frame) -> i64 {
        self.code.run(frame)
    }

    #[inline(always)]
    pub fn holds(&self, frame: &mut Frame) -> bool {
        self.code.run(frame) != 0
    }
}

impl Code {
    fn new(closure: impl Fn(&mut Frame) -> i64 + 'static) -> Self {
        Self::Closure(Box::new(closure))
    }

    #[inline(always)]
    fn run(&self, frame: &mut Frame) -> i64 {
        match self {
            Self::Constant(number) => *number,
            Self::Register(index) => frame.registers[*index],
            Self::Closure(closure) => closure(frame),
        }
    }
}

#[derive(Clone, Copy)]
pub struct Assembler {
    pub layout: Layout,
    pub shape: Shape,
    /// `Locus::To` stands for any cell that the rules do not single out. A test for a cell or a
    /// value fails and is noted in `Frame::probed`; any other look at the cell faults.
    pub probing: bool,
}

impl Assembler {
    pub fn formula(self, term: Term) -> Formula {
        Formula {
            code: self.code(&term),
            term,
        }
    }

    fn code(self, term: &Term) -> Code {
        if self.probing
            && let Some(code) = self.probe(term)
        {
            return code;
        }
        match term.kind() {
            Kind::Constant(number) => Code::Constant(*number),
            Kind::Fault => Code::new(|frame| frame.checked(None)),
            Kind::Register(register) => Code::Register(self.layout.index(*register)),
            Kind::Map(mapping, argument) => {
                let (mapping, argument) = (mapping.clone(), self.code(argument));
                Code::new(move |frame| {
                    let result = mapping.apply(argument.run(frame));
                    frame.checked(result)
                })
            }
            Kind::Binary(op, a, b) => binary(*op, self.code(a), self.code(b)),
            Kind::If(condition, then, otherwise) => {
                let [condition, then, otherwise] =
                    [condition, then, otherwise].map(|part| self.code(part));
                Code::new(move |frame| {
                    if condition.run(frame) != 0 {
                        then.run(frame)
                    } else {
                        otherwise.run(frame)
                    }
                })
            }
            Kind::CellAt(shape, coordinates) => {
                let (shape, [floor, row, col]) =
                    (*shape, coordinates.each_ref().map(|part| self.code(part)));
                Code::new(move |frame| {
                    Spot::at(
                        shape,
                        Position::new(floor.run(frame), row.run(frame), col.run(frame)),
                    )
                    .cell
                })
            }
            Kind::Reduce {
                reducer,
                over,
                guard,
                item,
                seed,
            } => reduce(
                *reducer,
                self.passes(over, guard),
                [
                    self.metered(guard, guard.size() + item.size()),
                    self.code(item),
                    self.code(seed),
                ],
            ),
        }
    }

    /// The code of a loop's guard, which counts a pass as several if the loop's body is large.
    fn metered(self, guard: &Term, body_size: usize) -> Code {
        let (guard, extra) = (self.code(guard), body_size / NODES_PER_PASS);
        if extra == 0 {
            return guard;
        }
        Code::new(move |frame| {
            frame.passes += extra;
            guard.run(frame)
        })
    }
}

/// The commonest operators get a closure of their own, with no dispatch left in it.
fn binary(op: Operator, a: Code, b: Code) -> Code {
    macro_rules! closure {
        ($op:expr) => {
            Code::new(move |frame| {
                let result = $op.apply(a.run(frame), b.run(frame));
                frame.checked(result)
            })
        };
    }
    match op {
        Operator::ADD => closure!(Operator::ADD),
        Operator::SUBTRACT => closure!(Operator::SUBTRACT),
        Operator::MULTIPLY => closure!(Operator::MULTIPLY),
        Operator::EQUAL => closure!(Operator::EQUAL),
        Operator::Arithmetic(Arithmetic::Remainder) => {
            closure!(Operator::Arithmetic(Arithmetic::Remainder))
        }
        Operator::Compare(comparison) => closure!(Operator::Compare(comparison)),
        other => closure!(other),
    }
}

fn reduce(reducer: Reducer, passes: Passes, [guard, item, seed]: [Code; 3]) -> Code {
    Code::new(move |frame| {
        if let Reducer::With(op) = reducer {
            let mut result = seed.run(frame);
            passes.run(frame, |frame| {
                if guard.run(frame) != 0 {
                    let combined = op.apply(result, item.run(frame));
                    result = frame.checked(combined);
                }
                true
            });
            return result;
        }
        let (mut skip, mut found) = (
            if reducer == Reducer::Nth {
                seed.run(frame)
            } else {
                0
            },
            None,
        );
        passes.run(frame, |frame| {
            if guard.run(frame) != 0 {
                found = (skip == 0).then(|| item.run(frame));
                skip = skip.saturating_sub(1);
            }
            found.is_none()
        });
        found.unwrap_or_else(|| {
            if reducer == Reducer::First {
                seed.run(frame)
            } else {
                frame.checked(None)
            }
        })
    })
}
