//! Code that is asked about an ordinary cell, and notes the cells that it would single out.

use super::{Assembler, Code};
use crate::compile::frame::{Locus, Probe, Reads, Register};
use crate::compile::term::{Kind, Loop, Mapping, Operator, Term};
use crate::rules::Comparison;

/// A probe names each cell of a place only if there are this few.
const MAX_PROBED_CELLS: usize = 16;

impl Assembler {
    pub(super) fn probe(self, term: &Term) -> Option<Code> {
        match term.kind() {
            Kind::Binary(
                Operator::Compare(comparison @ (Comparison::Equal | Comparison::NotEqual)),
                a,
                b,
            ) => {
                let (note, wanted) = isolate(a, b.clone()).or_else(|| isolate(b, a.clone()))?;
                let (wanted, result) = (
                    self.code(&wanted),
                    i64::from(*comparison == Comparison::NotEqual),
                );
                Some(Code::new(move |frame| {
                    let probe = note(wanted.run(frame));
                    frame.probed.push(probe);
                    result
                }))
            }
            Kind::Map(Mapping::Member(place), cell)
                if cell.cell_of() == Some(Locus::To) && place.cells().len() <= MAX_PROBED_CELLS =>
            {
                let place = place.clone();
                Some(Code::new(move |frame| {
                    frame
                        .probed
                        .extend(place.cells().iter().map(|&cell| Probe::Cell(cell.into())));
                    0
                }))
            }
            Kind::Register(register) if register.reads() == Reads::TO => {
                Some(self.code(&Term::fault()))
            }
            Kind::Reduce {
                over: Loop::Path, ..
            } => Some(self.code(&Term::fault())),
            _ => None,
        }
    }
}

type Note = fn(i64) -> Probe;

/// Solves `side == other` for the cell entered, or for the value on it.
fn isolate(side: &Term, other: Term) -> Option<(Note, Term)> {
    let reads_cell = |term: &Term| term.reads().any_of(Reads::TO);
    match side.kind() {
        _ if reads_cell(&other) => None,
        Kind::Register(Register::Cell(Locus::To)) => Some((Probe::Cell, other)),
        Kind::Map(Mapping::Board(_), cell) if cell.cell_of() == Some(Locus::To) => {
            Some((Probe::Value, other))
        }
        Kind::Binary(Operator::ADD, a, b) if reads_cell(a) => {
            isolate(a, other.binary(Operator::SUBTRACT, b.clone()))
        }
        Kind::Binary(Operator::ADD, a, b) => {
            isolate(b, other.binary(Operator::SUBTRACT, a.clone()))
        }
        Kind::Binary(Operator::SUBTRACT, a, b) if reads_cell(a) => {
            isolate(a, other.binary(Operator::ADD, b.clone()))
        }
        Kind::Binary(Operator::SUBTRACT, a, b) => {
            isolate(b, a.clone().binary(Operator::SUBTRACT, other))
        }
        _ => None,
    }
}
