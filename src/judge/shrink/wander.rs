//! Random edits, for an input that no single cut makes smaller.

use super::Shrinker;
use super::edit::{Change, Edit};
use crate::judge::generate::Role;
use crate::judge::limits::reads::Part;
use crate::judge::random::Random;
use crate::judge::sample::number;
use crate::model::Value;
use crate::position::Position;
use crate::rules::InputItem;

/// An input of no more cases, records and cells than this is read at a glance.
const SMALL_ENOUGH: usize = 10;
const MOST_TRIES: usize = 1500;

impl<E> Shrinker<'_, E> {
    /// Drifts among failing inputs of the same size, in the hope of one that can be cut.
    pub(super) fn wander(&mut self) {
        let (mut random, mut tries) = (Random::new(0), 0);
        while self.weight.size > SMALL_ENOUGH
            && tries < MOST_TRIES.min(self.weight.size.saturating_pow(2))
            && self.has_time()
        {
            let (size, block) = (self.weight.size, random.below(self.sample.blocks.len()));
            let mut edits = Vec::from_iter(self.nudge(block, &mut random));
            if random.percent(50) {
                edits.extend(self.any_cut(block, &mut random));
            }
            self.attempt(&edits, |old, new| new.size <= old.size);
            tries += 1;
            if self.weight.size < size {
                self.descend();
                tries = 0;
            }
        }
    }

    fn any_cut(&self, block: usize, random: &mut Random) -> Option<Edit> {
        let dimension = random.choose(&self.dimensions(block))?;
        let length = self.length(block, dimension);
        let [floor, row, col, count] = [length, length, length, 2].map(|most| random.below(most));
        Some(Self::cut(
            block,
            dimension,
            count + 1,
            Position::new(floor as i64, row as i64, col as i64),
            true,
        ))
    }

    /// Changes a number by one, or a cell or two.
    fn nudge(&self, block: usize, random: &mut Random) -> Option<Edit> {
        let stages = self
            .editor
            .plan
            .stages(block)
            .iter()
            .filter(|stage| stage.role == Role::Other);
        let numbers: Vec<_> = stages
            .filter(|stage| matches!(stage.item, InputItem::Numbers(_)))
            .collect();
        let board = self
            .board(block)
            .filter(|_| numbers.is_empty() || random.percent(85));
        let change = match (board, random.choose(&numbers).map(|stage| stage.part)) {
            (Some((mut cells, stock)), _) => {
                for _ in 0..random.among([1, 1, 2, 3]) {
                    let (cell, other) = (
                        random.below(cells.values.len()),
                        random.below(cells.values.len()),
                    );
                    match stock
                        .free
                        .get(random.up_to(stock.free.len().saturating_sub(1)))
                    {
                        Some(value)
                            if stock.free.contains(cells.values[cell]) && random.percent(70) =>
                        {
                            cells.values[cell] = value
                        }
                        _ => cells.values.swap(cell, other),
                    }
                }
                Change::Cells(cells)
            }
            (None, Some(Part::Name(name))) => {
                let value =
                    number(&self.sample.blocks[block], name).saturating_add(random.among([-1, 1]));
                Change::Value {
                    name,
                    value: Value::Number(value),
                }
            }
            _ => return None,
        };
        Some(Edit {
            block,
            change,
            at: Position::ZERO,
        })
    }
}
