//! Builds a [`Program`] from a model, clause by clause.

use super::formula::{Assembler, Formula};
use super::frame::{Frame, Layout, Locus, Reads, Register};
use super::lower::{Lowerer, Lowering, Quantifier, Segment, Setting, Symbolic, Unlowered};
use super::program::*;
use super::term::{Mapping, NEVER, NOWHERE, Operator, Term};
use crate::diagnostic::Fallible;
use crate::model::{Bounds, DomainKind, List, Model, Value};
use crate::rules::{
    Always, Choice, Effect, EffectKind, Event, Expr, Geometry, Move, Movers, Overflow, Slider,
    Trigger,
};

impl Program {
    /// `None` if some rule has no form over plain integers.
    pub fn new(model: &Model) -> Fallible<Option<Self>> {
        Translator::run(model, false)
    }

    /// The same rules, asked about an ordinary cell: see [`Assembler::probing`].
    pub fn probing(model: &Model) -> Fallible<Option<Self>> {
        Translator::run(model, true)
    }
}

struct Translator<'a> {
    model: &'a Model<'a>,
    lowerer: Lowerer<'a>,
    assembler: Assembler,
}

impl<'a> Translator<'a> {
    fn run(model: &'a Model<'a>, probing: bool) -> Fallible<Option<Program>> {
        Unlowered::settle(Self::new(model, probing).and_then(Self::program))
    }

    fn new(model: &'a Model<'a>, probing: bool) -> Lowering<Self> {
        let reaches_never =
            |kind: &DomainKind| matches!(kind, DomainKind::Counter(Bounds { high: NEVER, .. }));
        if model
            .domains
            .iter()
            .any(|domain| reaches_never(&domain.kind))
        {
            return Err(Unlowered::Unsupported);
        }
        let may_leave = !model.pieces.is_empty() && model.world.sink()?.has_outside();
        let lowerer = Lowerer::new(model.world, &model.domains, may_leave)?;
        let layout = Layout {
            slots: model.slot_count(),
            pieces: model.pieces.len(),
        };
        Ok(Self {
            model,
            assembler: Assembler {
                layout,
                shape: lowerer.shape,
                probing,
            },
            lowerer,
        })
    }

    fn program(mut self) -> Lowering<Program> {
        let game = self.model.game;
        let mut moves = Vec::new();
        for rule in &game.moves {
            moves.extend(self.moves(rule)?);
        }
        let triggers = game
            .triggers
            .iter()
            .map(|trigger| self.trigger(trigger))
            .collect::<Lowering<_>>()?;
        self.lowerer.setting = Setting::default();
        let (mut invariants, mut deadline) = (Vec::new(), None::<Term>);
        for always in &game.always {
            match always {
                Always::Holds(condition) => invariants.push(self.condition(condition)?),
                Always::Deadline {
                    bound, inclusive, ..
                } => {
                    let bound = self.lowerer.clause(bound)?.scalar()?;
                    let is_never = bound.clone().binary(Operator::EQUAL, NEVER);
                    let latest = if *inclusive {
                        bound
                    } else {
                        is_never.choose(NEVER, bound.binary(Operator::SUBTRACT, 1))
                    };
                    deadline = Some(
                        deadline
                            .map_or(latest.clone(), |other| other.binary(Operator::Min, latest)),
                    );
                }
            }
        }
        Ok(Program {
            assembler: self.assembler,
            moves,
            triggers,
            invariants,
            deadline: deadline.map(|latest| self.formula(latest)).transpose()?,
            goal: game
                .goal
                .as_ref()
                .map(|goal| self.condition(goal))
                .transpose()?,
            total_count: game.totals.len(),
            cost_total: game.cost_total,
            has_named_pieces: game.start.is_none(),
        })
    }

    fn formula(&self, term: Term) -> Lowering<Formula> {
        self.model.world.budget.tick(term.size())?;
        if term.is_too_large() {
            Err(Unlowered::Unsupported)
        } else {
            Ok(self.assembler.formula(term))
        }
    }

    fn condition(&mut self, expr: &Expr) -> Lowering<Formula> {
        let term = self.lowerer.clause(expr)?.scalar()?;
        self.formula(term)
    }

    fn amount(&mut self, expr: &Expr) -> Lowering<Formula> {
        let term = self.lowerer.clause(expr)?.scalar()?;
        self.formula(term.finite())
    }

    fn members(&mut self, group: &Expr) -> Lowering<Vec<Member>> {
        let group = self.lowerer.clause(group)?;
        let mut members = Vec::new();
        for piece in 0..self.model.pieces.len() {
            let when = self.lowerer.includes(&group, piece)?;
            if when.constant() != Some(0) {
                members.push(Member {
                    piece,
                    when: self.formula(when)?,
                });
            }
        }
        Ok(members)
    }

    fn moves(&mut self, rule: &Move) -> Lowering<Vec<MoveCode>> {
        let movers = match &rule.movers {
            Movers::Unnamed if self.model.game.start.is_none() => vec![(MoversCode::Nothing, None)],
            Movers::Unnamed => vec![(MoversCode::One(0), None)],
            Movers::Together(group) => vec![(MoversCode::Together(self.members(group)?), None)],
            Movers::Each(group) => self
                .members(group)?
                .into_iter()
                .map(|member| (MoversCode::One(member.piece), Some(member.when)))
                .collect(),
        };
        movers
            .into_iter()
            .map(|(movers, when)| self.one_move(rule, movers, when))
            .collect()
    }

    fn one_move(
        &mut self,
        rule: &Move,
        movers: MoversCode,
        when: Option<Formula>,
    ) -> Lowering<MoveCode> {
        let stays = matches!(rule.geometry, Geometry::Stay) && self.model.game.start.is_some();
        let from = if stays { Locus::To } else { Locus::From };
        let mover = if let MoversCode::One(piece) = movers {
            piece
        } else {
            0
        };
        self.lowerer.setting = Setting {
            here: from,
            from,
            mover,
            slides: matches!(rule.geometry, Geometry::Slider(_)),
        };
        let onto = rule.onto.as_ref().map(|place| {
            let place = self.lowerer.clause(place)?;
            let term = self
                .lowerer
                .covers(&place, &self.lowerer.point(Locus::Ray))?;
            self.formula(term)
        });
        let onto = onto.transpose()?;
        let mut body = self.body(&rule.guards, &rule.effects)?;
        // Only a leading run may be asked early: a guard can keep a later one from failing.
        let early = body
            .guards
            .iter()
            .take_while(|guard| {
                guard
                    .term
                    .reads()
                    .only(Reads::FROM | Reads::SLOTS | Reads::PIECES)
            })
            .count();
        let when = when.filter(|when| when.term.constant().is_none());
        Ok(MoveCode {
            movers,
            geometry: self.geometry(&rule.geometry)?,
            onto,
            preconditions: when.into_iter().chain(body.guards.drain(..early)).collect(),
            cost: rule
                .cost
                .as_ref()
                .map_or(Ok(self.assembler.formula(1.into())), |cost| {
                    self.amount(cost)
                })?,
            body,
        })
    }

    fn geometry(&mut self, geometry: &Geometry) -> Lowering<GeometryCode> {
        Ok(match geometry {
            Geometry::Stay => GeometryCode::Stay,
            Geometry::Step {
                directions,
                pushing,
            } => GeometryCode::Step {
                directions: self.directions(directions)?,
                pushing: pushing
                    .as_ref()
                    .map_or(Ok(Vec::new()), |group| self.members(group))?,
            },
            Geometry::Slider(slider) => GeometryCode::Slider(self.slider(slider)?),
            Geometry::Goto(place) => {
                let place = self.lowerer.clause(place)?;
                let cells = self.lowerer.cells(&place)?;
                GeometryCode::Goto(self.listing(&cells, |lowerer, cell| {
                    Ok([cell.point(lowerer.shape)?.cell])
                })?)
            }
        })
    }

    fn directions(&mut self, directions: &Expr) -> Lowering<Listing<3>> {
        let directions = self.lowerer.clause(directions)?;
        let segments = self.lowerer.segments(&directions)?;
        self.listing(&segments, |lowerer, dir| {
            Ok(dir.point(lowerer.shape)?.coordinates)
        })
    }

    fn slider(&mut self, slider: &Slider) -> Lowering<SliderCode> {
        let (shortest, longest, allows) = match slider
            .length
            .as_ref()
            .map(|length| self.lowerer.clause(length))
            .transpose()?
        {
            None => (1.into(), NEVER.into(), None),
            Some(Symbolic::Known(Value::List(List::Numbers(low, high)))) => {
                (low.into(), high.into(), None)
            }
            Some(Symbolic::Range(low, high)) => (low, high, None),
            Some(length) if !length.is_list() => (length.scalar()?, length.scalar()?, None),
            Some(lengths) => {
                let segments = self.lowerer.segments(&lengths)?;
                let longest = self.lowerer.combine(
                    &segments,
                    Operator::Max,
                    0.into(),
                    &mut |_, length| length.scalar(),
                )?;
                (
                    1.into(),
                    longest,
                    Some(
                        self.lowerer
                            .contains(&lengths, &Symbolic::Scalar(Register::Steps.into()))?,
                    ),
                )
            }
        };
        let directions = self.directions(&slider.directions)?;
        let here = std::mem::replace(&mut self.lowerer.setting.here, Locus::Ray);
        let condition = slider
            .condition
            .as_ref()
            .map(|condition| self.condition(condition))
            .transpose()?;
        self.lowerer.setting.here = here;
        Ok(SliderCode {
            directions,
            shortest: self.formula(shortest)?,
            longest: self.formula(longest)?,
            allows: allows.map(|allows| self.formula(allows)).transpose()?,
            until_blocked: slider.until_blocked,
            condition,
        })
    }

    fn listing<const N: usize>(
        &mut self,
        segments: &[Segment],
        mut parts: impl FnMut(&mut Lowerer<'a>, &Symbolic) -> Lowering<[Term; N]>,
    ) -> Lowering<Listing<N>> {
        let mut listing = Listing {
            stretches: Vec::new(),
            fixed: None,
        };
        let mut reads = Reads::NOTHING;
        for segment in segments {
            let item = self
                .lowerer
                .within(segment, |lowerer| parts(lowerer, &segment.item))?;
            if item.iter().any(Term::is_too_large) {
                return Err(Unlowered::Unsupported);
            }
            reads = reads
                | segment
                    .over
                    .as_ref()
                    .map_or(Reads::NOTHING, |over| over.binds());
            let passes = segment
                .over
                .as_ref()
                .map(|over| self.assembler.passes(over));
            listing.stretches.push(Stretch {
                passes,
                guard: self.formula(segment.guard.clone())?,
                item: item.map(|part| self.assembler.formula(part)),
            });
        }
        if super::program::reads(listing.terms()).only(reads) && !listing.follows_path() {
            let mut frame = Frame::new(self.assembler.layout);
            let items = listing.items(&mut frame, &mut Vec::new()).to_vec();
            if !frame.faulted {
                listing = Listing {
                    stretches: Vec::new(),
                    fixed: Some(items),
                };
            }
        }
        Ok(listing)
    }

    fn trigger(&mut self, trigger: &Trigger) -> Lowering<TriggerCode> {
        self.lowerer.setting = Setting::default();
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

    fn body(&mut self, guards: &[Expr], effects: &[Effect]) -> Lowering<Body> {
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
        let items = if matches!(kind, EffectKind::Assign(..)) {
            self.lowerer.segments(&value)?
        } else {
            vec![Segment::single(value)]
        };
        let members = domain.values();
        let mut assignments = Vec::new();
        for (word, slot) in domain.slots.clone().enumerate() {
            let bits =
                self.lowerer
                    .combine(&items, Operator::BitOr, 0.into(), &mut |lowerer, item| {
                        let index = lowerer.index_in(&members, item)?;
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
