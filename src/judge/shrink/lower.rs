//! Makes the numbers, chars and inner lists of an input plainer, one at a time.

use super::Shrinker;
use super::edit::{Change, Edit};
use super::passes::halvings;
use super::values::{part_at, parts, rebuilt, replaced};
use crate::judge::limits::names_of;
use crate::judge::sample::{character, numbers_in};
use crate::model::Value;
use crate::position::Position;

const FAR_END: Position = Position::new(i32::MAX as i64, i32::MAX as i64, i32::MAX as i64);

impl<E> Shrinker<'_, E> {
    /// Moves a number towards zero, in long steps first.
    pub(super) fn lower(&mut self, mut value: i64, edit: impl Fn(&Self, i64) -> Option<Edit>) {
        for step in halvings(value.unsigned_abs()) {
            let lower = if value < 0 {
                value.saturating_add_unsigned(step).min(0)
            } else {
                value.saturating_sub_unsigned(step).max(0)
            };
            if self.has_time() && edit(self, lower).is_some_and(|edit| self.lighten(edit)) {
                value = lower;
            }
        }
    }

    pub(super) fn lower_values(&mut self, block: usize) {
        for &name in self.editor.limits.items_of(block).iter().flat_map(names_of) {
            self.lower_part(block, name, &mut Vec::new());
        }
    }

    /// `indices` lead from a value of the input to the part of it that is meant.
    fn lower_part(&mut self, block: usize, name: usize, indices: &mut Vec<usize>) {
        let part = |this: &Self, indices: &[usize]| {
            part_at(&this.sample.blocks[block].inputs[name], indices)
        };
        let edit = |this: &Self, indices: &[usize], new| {
            let value = replaced(&this.sample.blocks[block].inputs[name], indices, new)?;
            let (change, at) = (Change::Value { name, value }, Position::ZERO);
            Some(Edit { block, change, at })
        };
        match part(self, indices).filter(|_| self.has_time()) {
            None => {}
            Some(Value::Number(number)) => {
                // It may count an inner list, which then loses its last items, or else its first.
                self.lower(number, |this, number| {
                    let edit = edit(this, indices, Value::Number(number))?;
                    Some(Edit {
                        at: FAR_END,
                        ..edit
                    })
                    .filter(|_| !indices.is_empty())
                });
                let Some(Value::Number(number)) = part(self, indices) else {
                    return;
                };
                self.lower(number, |this, number| {
                    edit(this, indices, Value::Number(number))
                });
            }
            Some(Value::Char(letter)) => self.lower(u32::from(letter).into(), |this, code| {
                edit(this, indices, Value::Char(character(code)))
            }),
            Some(whole) => {
                let count = parts(&whole).map_or(0, |parts| parts.len());
                // The lists of the input itself are cut along with its other dimensions.
                let is_inner_list = !indices.is_empty() && matches!(whole, Value::List(_));
                for index in (0..count).rev().filter(|_| is_inner_list) {
                    let shorter = part(self, indices).and_then(|list| {
                        let mut items = parts(&list).filter(|items| index < items.len())?;
                        items.remove(index);
                        edit(self, indices, rebuilt(&list, items))
                    });
                    if let Some(edit) = shorter {
                        self.lighten(edit);
                    }
                }
                for index in 0..count {
                    indices.push(index);
                    self.lower_part(block, name, indices);
                    indices.pop();
                }
            }
        }
    }
}

/// How many items, chars and cells a value holds, and the sum of their magnitudes.
pub fn measure(value: &Value) -> (usize, u128) {
    let magnitude = numbers_in(value)
        .into_iter()
        .map(|number| u128::from(number.unsigned_abs()));
    (size(value), magnitude.sum())
}

fn size(value: &Value) -> usize {
    let own = usize::from(!matches!(value, Value::Record(_)));
    parts(value)
        .iter()
        .flatten()
        .map(|part| own + size(part))
        .sum()
}
