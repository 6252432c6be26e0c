//! `on` rules, and the `set` clauses of these and of moves.

use super::Translator;
use crate::compile::frame::{Locus, Register};
use crate::compile::lower::{Lowerer, Lowering, Quantifier, Segment, Symbolic, Unlowered};
use crate::compile::program::{Assignment, Body, Options, TriggerCode};
use crate::compile::term::{Mapping, NOWHERE, Operator, Term};
use crate::model::{Bounds, DomainKind};
use crate::rules::{Choice, Effect, EffectKind, Event, Expr, Overflow, Trigger};

impl Translator<'_> {
    pub(super) fn trigger(&mut self, trigger: &Trigger) -> Lowering<TriggerCode> {
        self.lowerer.setting = self.setting(Locus::To);
        let Event::Enter(place) = &trigger.event else {
            return self
                .body(&trigger.guards, &trigger.effects)
                .map(TriggerCode::Move);
        };
        let mut bodies = Vec::new();
        for (mover, piece) in self.model.pieces.iter().enumerate() {
            self.lowerer.setting.mover = mover;
            let mut body = self.body(&trigger.guards, &trigger.effects)?;
            if let Some(place) = place {
                let (place, cells) = (
                    self.lowerer.clause(place)?,
                    self.lowerer
                        .cells_from(self.lowerer.point(Locus::To), &piece.offsets)?,
                );
                let touches = self
                    .lowerer
                    .positions_in(&cells, &place, Quantifier::Some)?;
                body.guards.insert(0, self.formula(touches)?);
            }
            bodies.push(body);
        }
        Ok(TriggerCode::Enter(bodies))
    }

    pub(super) fn body(&mut self, guards: &[Expr], effects: &[Effect]) -> Lowering<Body> {
        let guards = guards
            .iter()
            .map(|guard| self.condition(guard))
            .collect::<Lowering<_>>()?;
        let mut body = Body {
            guards,
            assignments: Vec::new(),
            increases: Vec::new(),
        };
        for effect in effects {
            match &effect.kind {
                EffectKind::Increase(total, by) => body.increases.push((*total, self.amount(by)?)),
                EffectKind::Assign(variable, choice)
                    if !matches!(self.model.domains[*variable].kind, DomainKind::Subset(_)) =>
                {
                    body.assignments.push(self.assignment(*variable, choice)?);
                }
                kind => body.assignments.extend(self.subset_assignments(kind)?),
            }
        }
        Ok(body)
    }

    fn assignment(&mut self, variable: usize, choice: &Choice) -> Lowering<Assignment> {
        let domain = &self.model.domains[variable];
        let bounds = domain.slot_bounds();
        let stored = |lowerer: &mut Lowerer, value: &Symbolic| match &domain.kind {
            DomainKind::Counter(Bounds {
                overflow: Overflow::Wraps,
                ..
            }) => Ok(value.scalar()?.finite()),
            DomainKind::Counter(_) => value.scalar(),
            DomainKind::Array { .. } => Err(Unlowered::Unsupported),
            DomainKind::Mode(members) | DomainKind::Subset(members) => {
                lowerer.index_in(&members.list, value)
            }
        };
        let value = match choice {
            Choice::One(value) => {
                let value = self.lowerer.clause(value)?;
                let term = stored(&mut self.lowerer, &value)?;
                Options::One(self.formula(term)?)
            }
            Choice::AnyOf(values) => {
                let values = self.lowerer.clause(values)?;
                let segments = self.lowerer.segments(&values)?;
                Options::Any(
                    self.listing(&segments, |lowerer, value| Ok([stored(lowerer, value)?]))?,
                )
            }
            Choice::Any => {
                let segments = self
                    .lowerer
                    .segments(&Symbolic::Range(bounds.low.into(), bounds.high.into()))?;
                Options::Any(self.listing(&segments, |_, slot| Ok([slot.scalar()?]))?)
            }
        };
        Ok(Assignment {
            slot: domain.slots.start,
            bounds,
            value,
        })
    }

    /// One assignment for each slot of the subset.
    fn subset_assignments(&mut self, kind: &EffectKind) -> Lowering<Vec<Assignment>> {
        let (EffectKind::Assign(variable, Choice::One(value))
        | EffectKind::Insert(variable, value)
        | EffectKind::Remove(variable, value)) = kind
        else {
            return Err(Unlowered::Unsupported);
        };
        let (domain, value) = (&self.model.domains[*variable], self.lowerer.clause(value)?);
        let mut items = if matches!(kind, EffectKind::Assign(..)) {
            self.lowerer.segments(&value)?
        } else {
            vec![Segment::single(value)]
        };
        let members = domain.values();
        for segment in &mut items {
            let index = self
                .lowerer
                .within(segment, |lowerer| lowerer.index_in(&members, &segment.item))?;
            segment.item = Symbolic::Scalar(index);
        }
        let mut assignments = Vec::new();
        for (word, slot) in domain.slots.clone().enumerate() {
            let bits =
                self.lowerer
                    .combine(&items, Operator::BitOr, 0.into(), &mut |_, index| {
                        let index = index.scalar()?;
                        let bit = index.clone().map(Mapping::Bit(word));
                        Ok(if matches!(kind, EffectKind::Remove(..)) {
                            bit
                        } else {
                            index.binary(Operator::EQUAL, NOWHERE).choose(NOWHERE, bit)
                        })
                    })?;
            let value = match kind {
                EffectKind::Insert(..) => {
                    Term::from(Register::Slot(slot)).binary(Operator::BitOr, bits)
                }
                EffectKind::Remove(..) => {
                    Term::from(Register::Slot(slot)).binary(Operator::BitClear, bits)
                }
                _ => bits,
            };
            assignments.push(Assignment {
                slot,
                bounds: domain.slot_bounds(),
                value: Options::One(self.formula(value)?),
            });
        }
        Ok(assignments)
    }
}
