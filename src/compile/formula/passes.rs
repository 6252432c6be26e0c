//! The code of a loop.

use super::index::Index;
use super::{Assembler, Formula};
use crate::board::Shape;
use crate::compile::frame::{Frame, Locus, Register, Spot};
use crate::compile::term::{Loop, Term};
use crate::position::Position;

/// Loops this long between two looks at the budget are left to the reference engine, which can be
/// interrupted.
const MAX_PASSES: usize = 1 << 24;

pub enum Passes {
    Range {
        variable: usize,
        low: Formula,
        high: Formula,
        index: Option<Box<Index>>,
    },
    Path(Shape),
}

impl Assembler {
    /// It may leave out the passes in which `guard` is false.
    pub fn passes(self, over: &Loop, guard: &Term) -> Passes {
        match over.clone() {
            Loop::Range {
                variable,
                low,
                high,
            } => Passes::Range {
                variable,
                index: Index::new(self, over, guard).map(Box::new),
                low: self.formula(low),
                high: self.formula(high),
            },
            Loop::Path => Passes::Path(self.shape),
        }
    }
}

impl Passes {
    /// Calls `pass` until it returns false. The loop's registers are restored, for an outer loop.
    #[inline(always)]
    pub fn run(&self, frame: &mut Frame, mut pass: impl FnMut(&mut Frame) -> bool) {
        let mut pass = |frame: &mut Frame| {
            frame.passes += 1;
            frame.faulted |= frame.passes > MAX_PASSES;
            !frame.faulted && pass(frame)
        };
        match self {
            Self::Range {
                variable,
                low,
                high,
                index,
            } => {
                let register = Register::Loop(*variable);
                let (outer, before) = (frame.get(register), frame.passes);
                let mut pass_at = |frame: &mut Frame, number| {
                    frame.set(register, number);
                    pass(frame)
                };
                if let Some(mut matches) = index.as_ref().and_then(|index| index.matches(frame)) {
                    matches.all(|number| pass_at(frame, number));
                } else {
                    (low.value(frame)..=high.value(frame)).all(|number| pass_at(frame, number));
                    if let Some(index) = index {
                        index.note_plain_passes(frame.passes - before);
                    }
                }
                frame.set(register, outer);
            }
            Self::Path(shape) => {
                let (outer, to, dir) = (
                    frame.spot(Locus::Path),
                    frame.spot(Locus::To).position,
                    frame.dir(),
                );
                (0..frame.get(Register::Steps)).rev().all(|back| {
                    let behind = Position::new(dir.floor * back, dir.row * back, dir.col * back);
                    frame.place(Locus::Path, Spot::at(*shape, to - behind));
                    pass(frame)
                });
                frame.place(Locus::Path, outer);
            }
        }
    }
}
