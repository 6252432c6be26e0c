//! A variable that holds which piece did something, such as the label of the last to move.
//!
//! It makes every piece look different. Yet the rules may stay the same if two pieces are exchanged
//! and their names are too.

use crate::compile::program::{Body, MoversCode, Options, Program, TriggerCode};
use crate::model::Bounds;

/// The most values that such a variable may have.
const MAX_VALUES: u64 = 1024;

#[derive(Clone)]
pub struct Naming {
    pub slot: usize,
    pub bounds: Bounds,
    /// For each piece, a value that it stores and that names no other.
    pub names: Vec<Option<i64>>,
}

impl Naming {
    /// The first slot that is only ever set to constants, and by two pieces to different ones.
    pub fn find(program: &Program) -> Option<Self> {
        let mut bodies: Vec<(Option<usize>, &Body)> = Vec::new();
        for code in &program.moves {
            bodies.push(match code.movers {
                MoversCode::One(piece) => (Some(piece), &code.body),
                _ => (None, &code.body),
            });
        }
        for trigger in &program.triggers {
            match trigger {
                TriggerCode::Move(body) => bodies.push((None, body)),
                TriggerCode::Enter(each) => bodies.extend((0..).map(Some).zip(each)),
            }
        }
        let layout = program.assembler.layout;
        (0..layout.slots).find_map(|slot| Self::of_slot(slot, layout.pieces, &bodies))
    }

    fn of_slot(slot: usize, pieces: usize, bodies: &[(Option<usize>, &Body)]) -> Option<Self> {
        let (mut stored, mut bounds) = (vec![None; pieces], None);
        for &(piece, body) in bodies {
            for assignment in body.assignments.iter().filter(|own| own.slot == slot) {
                let Options::One(value) = &assignment.value else {
                    return None;
                };
                let value = bounds.insert(assignment.bounds).fit(value.term.constant()?);
                if let Some(piece) = piece {
                    stored[piece] = stored[piece].or(value);
                }
            }
        }
        let bounds = bounds.filter(|bounds| bounds.high.abs_diff(bounds.low) < MAX_VALUES)?;
        let is_unique =
            |&name: &i64| stored.iter().filter(|&&other| other == Some(name)).count() == 1;
        let names: Vec<_> = stored.iter().map(|name| name.filter(is_unique)).collect();
        (names.iter().flatten().count() > 1).then_some(Self {
            slot,
            bounds,
            names,
        })
    }
}
