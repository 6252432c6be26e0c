//! Lists as segments: making them, and indexing them.

use std::rc::Rc;

use super::symbolic::{number, scalar_of};
use super::{Lowerer, Lowering, Point, Segment, Symbolic, Unlowered};
use crate::compile::frame::{LOOP_VARIABLES, Register};
use crate::compile::term::{Kind, Loop, Mapping, Operator, Reducer, Term};
use crate::model::{List, Value};
use crate::rules::{Comparison, Comprehension};

/// Constant lists up to this long are written out, so that each item folds into what reads it.
const UNROLLED: usize = 12;
/// The longest chain of tests that stands in for a table.
pub(super) const MAX_CHAIN: usize = 256;

impl Lowerer<'_> {
    /// A loop from `low` to `high`, and its variable.
    pub(super) fn counting(&mut self, low: Term, high: Term) -> Lowering<(Option<Loop>, Term)> {
        let variable = self.loops_made;
        if variable == LOOP_VARIABLES {
            return Err(Unlowered::Unsupported);
        }
        self.loops_made += 1;
        Ok((
            Some(Loop::Range {
                variable,
                low,
                high,
            }),
            Register::Loop(variable).into(),
        ))
    }

    /// The segments of a list. Any other value is a list of one.
    pub fn segments(&mut self, list: &Symbolic) -> Lowering<Vec<Segment>> {
        match list {
            Symbolic::List(segments) => Ok(segments.clone()),
            Symbolic::Fault => Ok(vec![Segment {
                guard: Term::fault(),
                ..Segment::single(Symbolic::Fault)
            }]),
            Symbolic::Known(Value::List(list)) => self.known_segments(list),
            Symbolic::Range(low, high) => {
                let (over, variable) = self.counting(low.clone(), high.clone())?;
                Ok(vec![Segment {
                    over,
                    ..Segment::single(Symbolic::Scalar(variable))
                }])
            }
            Symbolic::Subset(variable) => {
                let members = self.domains[*variable].values();
                let (over, index) = self.counting(0.into(), (members.len() as i64 - 1).into())?;
                Ok(vec![Segment {
                    over,
                    guard: self.subset_has(*variable, &index),
                    item: self.pick(&members, index)?,
                }])
            }
            Symbolic::Either(condition, then, otherwise) if list.is_list() => {
                let (then, otherwise, opposite) = (
                    self.segments(then)?,
                    self.segments(otherwise)?,
                    condition.clone().negation(),
                );
                let then = then.into_iter().map(|segment| segment.only_if(condition));
                Ok(then
                    .chain(
                        otherwise
                            .into_iter()
                            .map(|segment| segment.only_if(&opposite)),
                    )
                    .collect())
            }
            single => Ok(vec![Segment::single(single.clone())]),
        }
    }

    fn known_segments(&mut self, list: &List) -> Lowering<Vec<Segment>> {
        if let List::Place(place) = list {
            place.afford_listing(self.world.budget)?;
        }
        let has_table = |first: Value| !matches!(first, Value::Piece(_) | Value::List(_));
        match list {
            List::Place(place) if place.has_outside() => Err(Unlowered::Unsupported),
            _ if list.len() <= UNROLLED || !list.get(0).is_some_and(has_table) => Ok(list
                .iter()
                .map(Symbolic::Known)
                .map(Segment::single)
                .collect()),
            List::Numbers(low, high) => {
                self.segments(&Symbolic::Range(number(*low), number(*high)))
            }
            _ => {
                let (over, index) = self.counting(0.into(), (list.len() as i64 - 1).into())?;
                Ok(vec![Segment {
                    over,
                    ..Segment::single(self.pick(list, index)?)
                }])
            }
        }
    }

    /// Fails unless there is time and memory to copy a list into a table.
    pub(super) fn afford_table(&self, list: &List) -> Lowering<()> {
        const BYTES_PER_ITEM: usize = 32;
        self.world.budget.tick(list.len())?;
        let room = self
            .world
            .budget
            .reserve(list.len().saturating_mul(BYTES_PER_ITEM));
        room.map_err(|_| Unlowered::Unsupported)
    }

    /// The item of a constant list at a computed index.
    pub(super) fn pick(&self, list: &List, index: Term) -> Lowering<Symbolic> {
        if !matches!(list, List::Numbers(..)) {
            self.afford_table(list)?;
        }
        let table = |part: &dyn Fn(Value) -> Option<i64>| {
            let items: Option<Rc<[i64]>> = list.iter().map(part).collect();
            Ok(index
                .clone()
                .map(Mapping::Item(items.ok_or(Unlowered::Unsupported)?)))
        };
        let same_type = |first: &Value| {
            list.iter()
                .all(|item| std::mem::discriminant(&item) == std::mem::discriminant(first))
        };
        match (list, list.get(0)) {
            (_, None) => Ok(Symbolic::Fault),
            (List::Numbers(low, high), _) => {
                let item = index.binary(Operator::ADD, number(*low));
                Ok(Symbolic::Scalar(
                    item.clone()
                        .between(number(*low), number(*high))
                        .choose(item, Term::fault()),
                ))
            }
            (List::Place(place), _) => {
                let cells = place.cells().iter().map(|&cell| cell.into()).collect();
                Ok(Symbolic::Point(Point::of_cell(
                    self.shape,
                    index.map(Mapping::Item(cells)),
                )))
            }
            (_, Some(first @ Value::Position(_))) if same_type(&first) => {
                let [floor, row, col] = crate::position::Axis::ALL
                    .map(|axis| table(&|item| Some(item.position().along(axis))));
                let floor = if self.world.rules.has_floors {
                    floor?
                } else {
                    0.into()
                };
                Ok(Symbolic::Point(Point::new(self.shape, [floor, row?, col?])))
            }
            (_, Some(Value::Record(first))) => {
                let column = |field: usize| {
                    table(&|item| {
                        if let Value::Record(fields) = item
                            && let Value::Number(_) = fields[field]
                        {
                            scalar_of(&fields[field])
                        } else {
                            None
                        }
                    })
                };
                (0..first.len())
                    .map(column)
                    .collect::<Lowering<_>>()
                    .map(Symbolic::Record)
            }
            (_, Some(Value::Piece(_) | Value::List(_) | Value::Position(_)))
                if list.len() > MAX_CHAIN =>
            {
                Err(Unlowered::Unsupported)
            }
            (_, Some(Value::Piece(_) | Value::List(_) | Value::Position(_))) => {
                let items: Vec<_> = list.iter().map(Symbolic::Known).collect();
                Ok(chain(&items, &index))
            }
            _ => table(&|item| scalar_of(&item)).map(Symbolic::Scalar),
        }
    }

    pub(super) fn index(&mut self, list: &Symbolic, index: Term) -> Lowering<Symbolic> {
        let segments = match list {
            Symbolic::Known(Value::List(list)) => match index.constant() {
                Some(index) => {
                    return Ok(usize::try_from(index)
                        .ok()
                        .and_then(|index| list.get(index))
                        .map_or(Symbolic::Fault, Symbolic::Known));
                }
                None => return self.pick(list, index),
            },
            Symbolic::Either(condition, then, otherwise) => {
                return Ok(Symbolic::either(
                    condition.clone(),
                    self.index(then, index.clone())?,
                    self.index(otherwise, index)?,
                ));
            }
            other => self.segments(other)?,
        };
        if segments.len() > MAX_CHAIN {
            return Err(Unlowered::Unsupported);
        }
        let mut options = Vec::new();
        let mut rest = index;
        for segment in &segments {
            let length = self.length(std::slice::from_ref(segment))?;
            let within = rest
                .clone()
                .between(0.into(), length.clone().binary(Operator::SUBTRACT, 1));
            options.push((within, self.select(segment, Reducer::Nth, rest.clone())?));
            rest = rest.binary(Operator::SUBTRACT, length);
        }
        Ok(options
            .into_iter()
            .rfold(Symbolic::Fault, |later, (within, item)| {
                Symbolic::either(within, item, later)
            }))
    }

    /// One of a segment's items, which is known to exist.
    pub(super) fn select(
        &self,
        segment: &Segment,
        reducer: Reducer,
        seed: Term,
    ) -> Lowering<Symbolic> {
        let Some(over) = &segment.over else {
            return Ok(segment.item.clone());
        };
        let part = |item| {
            Term::new(Kind::Reduce {
                reducer,
                over: over.clone(),
                guard: segment.guard.clone(),
                item,
                seed: seed.clone(),
            })
        };
        segment.item.with_parts(
            self.shape,
            segment
                .item
                .parts(self.shape)?
                .into_iter()
                .map(part)
                .collect(),
        )
    }

    /// Runs `body` inside a segment's loop. A loop cannot be opened within itself.
    pub fn within<T>(
        &mut self,
        segment: &Segment,
        body: impl FnOnce(&mut Self) -> Lowering<T>,
    ) -> Lowering<T> {
        let outer = self.open_loops;
        if let Some(over) = &segment.over {
            if outer.any_of(over.binds()) {
                return Err(Unlowered::Unsupported);
            }
            self.open_loops = outer | over.binds();
        }
        let result = body(self);
        self.open_loops = outer;
        result
    }

    pub(super) fn comprehension(&mut self, comprehension: &Comprehension) -> Lowering<Symbolic> {
        let [generator] = &comprehension.generators[..] else {
            return Err(Unlowered::Unsupported);
        };
        let source = self.lower(&generator.source)?;
        let mut segments = Vec::new();
        for segment in self.segments(&source)? {
            self.locals.push(segment.item.clone());
            let (filter, item) = self.within(&segment, |this| {
                let filter = generator
                    .filter
                    .as_ref()
                    .map_or(Ok(true.into()), |filter| this.scalar(filter))?;
                Ok((filter, this.lower(&comprehension.item)?))
            })?;
            self.locals.pop();
            segments.push(Segment {
                over: segment.over,
                guard: segment.guard.and(filter),
                item,
            });
        }
        segments.retain(|segment| segment.guard.constant() != Some(0));
        Ok(Symbolic::List(segments))
    }

    /// Every symmetry of a computed leap, once each and in reading order.
    pub(super) fn leaps(&self, a: Term, b: Term) -> Symbolic {
        let [a, b] = [a, b].map(|length| length.finite().map(Mapping::Abs));
        let (long, short) = (
            a.clone().binary(Operator::Max, b.clone()),
            a.binary(Operator::Min, b),
        );
        let differ =
            |a: &Term, b: Term| a.clone().binary(Operator::Compare(Comparison::NotEqual), b);
        let mut segments = Vec::new();
        for (row_sign, is_steep) in [(-1, true), (-1, false), (1, false), (1, true)] {
            let (row, col) = if is_steep {
                (&long, &short)
            } else {
                (&short, &long)
            };
            for col_sign in [-1, 1] {
                let new_row = if row_sign < 0 {
                    true.into()
                } else {
                    differ(row, 0.into())
                };
                let new_col = if col_sign < 0 {
                    true.into()
                } else {
                    differ(col, 0.into())
                };
                let new_shape = if is_steep {
                    true.into()
                } else {
                    differ(&long, short.clone())
                };
                let coordinates = [
                    0.into(),
                    row.clone().binary(Operator::MULTIPLY, row_sign),
                    col.clone().binary(Operator::MULTIPLY, col_sign),
                ];
                segments.push(
                    Segment::single(Symbolic::Point(Point::new(self.shape, coordinates)))
                        .only_if(&new_row.and(new_col).and(new_shape)),
                );
            }
        }
        Symbolic::List(segments)
    }
}

fn chain(items: &[Symbolic], index: &Term) -> Symbolic {
    items
        .iter()
        .enumerate()
        .rfold(Symbolic::Fault, |later, (place, item)| {
            Symbolic::either(
                index.clone().binary(Operator::EQUAL, place as i64),
                item.clone(),
                later,
            )
        })
}
