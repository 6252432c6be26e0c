//! Puts a game's rules into their normal form.

use super::Sites;
use super::form::{Form, Forms, Head, Id};
use super::naming::Naming;
use super::normalise::Normaliser;
use crate::compile::Formula;
use crate::compile::formula::Passes;
use crate::compile::program::*;

/// A game's rules, up to the order of what has none.
pub struct NormalRules {
    pub forms: Forms,
    pub whole: Id,
    pub goal: Id,
    pub naming: Option<Naming>,
    /// One for each of `Program::moves`.
    pub moves: Vec<Id>,
}

impl NormalRules {
    pub fn new(program: &Program, sites: &Sites) -> Option<Self> {
        let mut writer = Normaliser::new(program, sites);
        let goal = writer.formula(program.goal.as_ref()?)?;
        let moves = writer.each(&program.moves, Normaliser::movement)?;
        let mut parts = vec![
            goal,
            writer.conjunction(&program.invariants)?,
            writer.list("deadline", &program.deadline)?,
            writer.forms.node(Head::Set, moves.clone()),
        ];
        parts.extend(writer.each(&program.triggers, Normaliser::trigger)?);
        Some(Self {
            whole: writer.forms.node(Head::List("rules"), parts),
            forms: writer.forms,
            naming: writer.naming,
            goal,
            moves,
        })
    }
}

impl Normaliser<'_> {
    fn formula(&mut self, formula: &Formula) -> Option<Id> {
        self.term(&formula.term)
    }

    fn list<'f>(
        &mut self,
        label: &'static str,
        formulas: impl IntoIterator<Item = &'f Formula>,
    ) -> Option<Id> {
        let parts = self.each(formulas, Self::formula)?;
        Some(self.forms.node(Head::List(label), parts))
    }

    fn conjunction<'f>(&mut self, formulas: impl IntoIterator<Item = &'f Formula>) -> Option<Id> {
        let parts = self.each(formulas, Self::formula)?;
        Some(self.forms.flatten(Head::All, &parts))
    }

    fn of_piece(&mut self, piece: usize, part: Id) -> Id {
        let piece = self.forms.add(Form::Piece(piece));
        self.forms.node(Head::List("piece"), vec![piece, part])
    }

    fn members(&mut self, members: &[Member]) -> Option<Id> {
        let members = self.each(members, |this, member| {
            let when = this.formula(&member.when)?;
            Some(this.of_piece(member.piece, when))
        })?;
        Some(self.forms.node(Head::Set, members))
    }

    fn movement(&mut self, code: &MoveCode) -> Option<Id> {
        let mut parts = vec![
            match &code.movers {
                MoversCode::Nothing => self.list("nothing", [])?,
                MoversCode::One(piece) => self.forms.add(Form::Piece(*piece)),
                MoversCode::Together(members) => self.members(members)?,
            },
            self.list("onto", &code.onto)?,
            self.conjunction(&code.preconditions)?,
            self.formula(&code.cost)?,
            self.body(&code.body)?,
        ];
        let label = match &code.geometry {
            GeometryCode::Stay => "stay",
            GeometryCode::Goto(cells) => {
                parts.push(self.listing(cells)?);
                "goto"
            }
            GeometryCode::Step {
                directions,
                pushing,
            } => {
                parts.extend([self.listing(directions)?, self.members(pushing)?]);
                "step"
            }
            GeometryCode::Slider(slider) => {
                parts.extend([
                    self.listing(&slider.directions)?,
                    self.list("length", [&slider.shortest, &slider.longest])?,
                    self.list("lengths", &slider.allows)?,
                    self.list("while", &slider.condition)?,
                    self.forms.constant(slider.until_blocked.into()),
                ]);
                "slider"
            }
        };
        Some(self.forms.node(Head::List(label), parts))
    }

    fn trigger(&mut self, trigger: &TriggerCode) -> Option<Id> {
        let bodies = match trigger {
            TriggerCode::Move(body) => return self.body(body),
            TriggerCode::Enter(bodies) => bodies.iter().enumerate(),
        };
        let bodies = self.each(bodies, |this, (piece, body)| {
            let body = this.body(body)?;
            Some(this.of_piece(piece, body))
        })?;
        Some(self.forms.node(Head::Set, bodies))
    }

    fn body(&mut self, body: &Body) -> Option<Id> {
        let mut parts = vec![self.conjunction(&body.guards)?];
        for assignment in &body.assignments {
            parts.push(self.forms.constant(assignment.slot as i64));
            let is_name =
                (self.naming.as_ref()).is_some_and(|naming| naming.slot == assignment.slot);
            parts.push(match &assignment.value {
                Options::One(value) if is_name => {
                    (self.forms).add(Form::Name(assignment.bounds.fit(value.term.constant()?)))
                }
                Options::One(value) => self.list("assign", [value])?,
                Options::Any(values) => self.listing(values)?,
            });
        }
        for (total, amount) in &body.increases {
            parts.push(self.forms.constant(*total as i64));
            parts.push(self.list("increase", [amount])?);
        }
        Some(self.forms.node(Head::List("body"), parts))
    }

    fn listing<const N: usize>(&mut self, listing: &Listing<N>) -> Option<Id> {
        let mut items = self.each(&listing.stretches, Self::stretch)?;
        for item in listing.fixed.iter().flatten() {
            let parts = item.map(|part| self.forms.constant(part));
            items.push(self.forms.node(Head::List("item"), parts.into()));
        }
        Some(self.forms.node(Head::Set, items))
    }

    fn stretch<const N: usize>(&mut self, stretch: &Stretch<N>) -> Option<Id> {
        let formulas = stretch.item.iter().chain([&stretch.guard]);
        match &stretch.passes {
            None => self.list("once", formulas),
            Some(Passes::Path(_)) => self.list("path", formulas),
            Some(Passes::Range {
                variable,
                low,
                high,
                ..
            }) => {
                let ends = self.list("ends", [low, high])?;
                let item = self.within(*variable, None, |this| this.list("pass", formulas))?;
                Some(self.forms.node(Head::List("range"), vec![ends, item]))
            }
        }
    }
}
