//! A move's pieces, geometry, guards and cost.

use super::Translator;
use crate::compile::displacement::{self, Travel};
use crate::compile::formula::Formula;
use crate::compile::frame::{Locus, Reads, Register};
use crate::compile::lower::{Lowering, Segment, Setting, Symbolic};
use crate::compile::program::{GeometryCode, Listing, Member, MoveCode, MoversCode, SliderCode};
use crate::compile::ray_guards;
use crate::compile::term::{NEVER, Operator};
use crate::model::{List, Value};
use crate::rules::{Expr, Geometry, Move, Movers, Slider};

impl Translator<'_> {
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

    pub(super) fn moves(&mut self, rule: &Move) -> Lowering<Vec<MoveCode>> {
        self.lowerer.setting = self.setting(Locus::From);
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
        let has_lone_piece = self.model.has_lone_piece;
        let slides = rule.slides();
        let stays = matches!(rule.geometry, Geometry::Stay) && has_lone_piece;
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
            slides,
            ..self.setting(from)
        };
        let onto = rule.onto.as_ref().map(|place| {
            let place = self.lowerer.clause(place)?;
            let term = self
                .lowerer
                .covers(&place, &self.lowerer.point(Locus::Ray))?;
            self.formula(term)
        });
        let onto = onto.transpose()?;
        let mut geometry = self.geometry(&rule.geometry)?;
        self.travel = has_lone_piece.then_some(if slides { Travel::Ray } else { Travel::Step });
        let mut body = self.body(&rule.guards, &rule.effects)?;
        let cost = match &rule.cost {
            Some(cost) => self.amount(cost)?,
            None => self.assembler.formula(1.into()),
        };
        self.travel = None;
        if let (GeometryCode::Slider(slider), true) = (&mut geometry, has_lone_piece) {
            ray_guards::absorb(
                self.assembler,
                self.model.world.rules.has_floors,
                slider,
                &mut body.guards,
            );
        }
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
            geometry,
            onto,
            preconditions: when.into_iter().chain(body.guards.drain(..early)).collect(),
            cost,
            body,
            reads_dir: true,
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
            Geometry::Goto(place) => self.goto(place)?,
        })
    }

    fn goto(&mut self, place: &Expr) -> Lowering<GeometryCode> {
        let place = self.lowerer.clause(place)?;
        // A step could leave the board, where a `goto` has no cell to name.
        if self.model.has_lone_piece
            && !self.model.world.sink()?.has_outside()
            && let Some(steps) = displacement::steps_to(
                &place,
                self.lowerer.shape,
                self.model.world.rules.has_floors,
            )
        {
            return Ok(GeometryCode::Step {
                directions: self.direction_listing(&steps)?,
                pushing: Vec::new(),
            });
        }
        let cells = self.lowerer.cells(&place)?;
        self.listing(&cells, |lowerer, cell| {
            Ok([cell.point(lowerer.shape)?.cell])
        })
        .map(GeometryCode::Goto)
    }

    fn directions(&mut self, directions: &Expr) -> Lowering<Listing<3>> {
        let directions = self.lowerer.clause(directions)?;
        let segments = self.lowerer.segments(&directions)?;
        self.direction_listing(&segments)
    }

    fn direction_listing(&mut self, segments: &[Segment]) -> Lowering<Listing<3>> {
        self.listing(segments, |lowerer, dir| {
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
            enters: None,
        })
    }
}
