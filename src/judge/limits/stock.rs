//! What the `holds` lines let one board hold.

use std::collections::BTreeMap;

use super::Limits;
use super::pieces::PieceSet;
use crate::board::Board;
use crate::diagnostic::{Fallible, Span};
use crate::judge::numbers::NumberSet;
use crate::model::{Value, World};
use crate::rules::CellFormat;

/// A `holds` line with `once` or `times`.
pub struct Quota {
    pub values: NumberSet,
    pub times: NumberSet,
    pub span: Span,
}

pub struct Stock {
    /// The values of which a board may hold any number.
    pub free: NumberSet,
    /// The values that have a quota.
    pub counted: NumberSet,
    pub quotas: Vec<Quota>,
    /// The values that stand for shaped pieces.
    pub shaped: NumberSet,
    pub pieces: Vec<PieceSet>,
    /// The values that stand for walls, as far as a value alone tells.
    pub solid: NumberSet,
}

/// How a board breaks its `holds` lines.
pub enum Excess {
    Foreign {
        value: i64,
    },
    Count {
        value: i64,
        count: usize,
        quota: Span,
    },
    Misshapen {
        value: i64,
        line: Span,
    },
    Pieces {
        count: usize,
        line: Span,
    },
}

impl Stock {
    pub fn new(limits: &Limits, world: &World) -> Fallible<Self> {
        let (mut listed, mut narrowed, mut quotas) =
            (Vec::new(), NumberSet::everything(), Vec::new());
        let lists_values = limits.holds.iter().any(|line| !line.narrows);
        let mut pieces = Vec::new();
        for line in &limits.holds {
            let values = NumberSet::of(&world.evaluate(line.values)?);
            if !(line.narrows && lists_values) {
                listed.push(values.clone());
            } else if line.times.is_none() && line.shapes.is_none() {
                narrowed = narrowed.and(&values);
            }
            if let Some(shapes) = line.shapes {
                pieces.push(PieceSet::new(world, line, shapes)?);
            } else if let Some(times) = line.times {
                let times = NumberSet::of(&world.evaluate(times)?).within(0, i64::MAX);
                quotas.push(Quota {
                    values,
                    times,
                    span: line.span,
                });
            }
        }
        let writable = limits
            .board_format()
            .map_or(NumberSet::everything(), |format| writable(format.cells));
        let listed = if listed.is_empty() {
            writable
        } else {
            NumberSet::union(listed).and(&writable)
        };
        let counted =
            NumberSet::union(quotas.iter().map(|quota| quota.values.clone())).and(&listed);
        let shaped = NumberSet::union(pieces.iter().map(|set| set.values.clone())).and(&listed);
        let solid = limits
            .rules
            .tiles
            .iter()
            .filter(|tile| tile.solid && super::is_literal(&tile.place));
        let solid: Vec<Value> = solid
            .map(|tile| world.evaluate(&tile.place))
            .collect::<Fallible<_>>()?;
        Ok(Self {
            free: listed.and(&narrowed).without(&counted).without(&shaped),
            counted: counted.without(&shaped),
            shaped,
            pieces,
            quotas,
            solid: NumberSet::of(&Value::list(solid)),
        })
    }

    /// How many cells may hold a counted value.
    pub fn times(&self, value: i64) -> NumberSet {
        let quotas = self
            .quotas
            .iter()
            .filter(|quota| quota.values.contains(value));
        quotas.fold(NumberSet::everything(), |times, quota| {
            times.and(&quota.times)
        })
    }

    /// Whether the number of cells that hold some counted value may vary.
    pub fn has_loose_quota(&self) -> bool {
        self.quotas.iter().any(|quota| quota.times.len() > 1)
    }

    /// The values that every board holds.
    pub fn required(&self) -> NumberSet {
        let quotas = self.quotas.iter().filter(|quota| !quota.times.contains(0));
        NumberSet::union(quotas.map(|quota| quota.values.clone()))
    }

    /// The plainest value: what an empty cell most likely looks like.
    pub fn ground(&self) -> Option<i64> {
        let open = self.free.without(&self.solid);
        let values = if open.is_empty() { &self.free } else { &open };
        let is_text = !values.contains(0) && values.len() < 95;
        let blank = [' ', '.'].map(|blank| i64::from(blank as u8));
        let blank = blank
            .into_iter()
            .find(|&blank| is_text && values.contains(blank) && !values.contains(blank - 1));
        blank.or(values.nearest(0))
    }

    /// The first fault in what `board` holds.
    pub fn excess(&self, board: &Board) -> Option<Excess> {
        let mut counts = vec![0; board.palette().len()];
        (0..board.shape.cells()).for_each(|cell| counts[board.code(cell)] += 1);
        let held = || {
            board
                .palette()
                .iter()
                .copied()
                .zip(counts.iter().copied())
                .filter(|&(_, count)| count > 0)
        };
        if let Some((value, _)) = held().find(|&(value, _)| {
            [&self.free, &self.counted, &self.shaped]
                .iter()
                .all(|set| !set.contains(value))
        }) {
            return Some(Excess::Foreign { value });
        }
        let miscounted = self.quotas.iter().find_map(|quota| {
            let wrong = held().find(|&(value, count)| {
                quota.values.contains(value) && !quota.times.contains(count as i64)
            });
            let is_absent =
                |&value: &i64| board.code_of(value).is_none_or(|code| counts[code] == 0);
            let missing = || {
                quota
                    .values
                    .iter()
                    .take_while(|_| !quota.times.contains(0))
                    .find(is_absent)
            };
            let (value, count) = wrong.or_else(|| Some((missing()?, 0)))?;
            Some(Excess::Count {
                value,
                count,
                quota: quota.span,
            })
        });
        miscounted.or_else(|| self.wrong_piece(board))
    }

    fn wrong_piece(&self, board: &Board) -> Option<Excess> {
        self.pieces.first()?;
        let mut bodies: BTreeMap<i64, Vec<usize>> = BTreeMap::new();
        for cell in (0..board.shape.cells()).filter(|&cell| self.shaped.contains(board.value(cell)))
        {
            bodies.entry(board.value(cell)).or_default().push(cell);
        }
        self.pieces.iter().find_map(|set| {
            let line = set.span;
            let own = || {
                bodies
                    .iter()
                    .filter(|&(&value, _)| set.values.contains(value))
            };
            if let Some((&value, _)) = own().find(|(_, cells)| !set.allows(cells, board.shape)) {
                return Some(Excess::Misshapen { value, line });
            }
            let count = own().count();
            (!set.times.contains(count as i64)).then_some(Excess::Pieces { count, line })
        })
    }
}

/// The values that a board of this format can spell.
pub fn writable(format: CellFormat) -> NumberSet {
    match format {
        CellFormat::Numbers => NumberSet::everything(),
        CellFormat::Digits => NumberSet::between(0, 9),
        CellFormat::Chars | CellFormat::Lines => NumberSet::union([
            NumberSet::between(0, 0xd7ff),
            NumberSet::between(0xe000, 0x10_ffff),
        ]),
    }
}
