//! A game's rules as formulas.

use super::formula::{Assembler, Formula, Passes};
use super::frame::{Frame, Reads};
use super::term::Term;
use crate::model::Bounds;
use crate::position::Position;

/// One move with more choices is left to the reference engine, which can be interrupted among them.
pub const MAX_CHOICES: usize = 1 << 20;

pub struct Program {
    pub assembler: Assembler,
    /// A move `by` several pieces, one at a time, has an entry for each.
    pub moves: Vec<MoveCode>,
    pub triggers: Vec<TriggerCode>,
    pub invariants: Vec<Formula>,
    /// The greatest first total with which a state may be reached.
    pub deadline: Option<Formula>,
    pub goal: Option<Formula>,
    pub total_count: usize,
    pub cost_total: Option<usize>,
    pub has_lone_piece: bool,
}

/// A lone piece is on `Locus::To` in a `stay`, and otherwise on `Locus::From`.
pub struct MoveCode {
    pub movers: MoversCode,
    pub geometry: GeometryCode,
    /// Whether `Locus::Ray` is in the `onto` place.
    pub onto: Option<Formula>,
    /// The guards that do not depend on where the move goes, so can be asked once before it.
    pub preconditions: Vec<Formula>,
    pub cost: Formula,
    pub body: Body,
    /// Whether its outcomes, the `on` rules' part included, depend on its direction.
    pub reads_dir: bool,
}

pub enum MoversCode {
    Nothing,
    One(usize),
    Together(Vec<Member>),
}

/// A piece that is in a group wherever `when` holds.
pub struct Member {
    pub piece: usize,
    pub when: Formula,
}

pub enum GeometryCode {
    Stay,
    Step {
        directions: Listing<3>,
        pushing: Vec<Member>,
    },
    Slider(SliderCode),
    /// The cells to jump to.
    Goto(Listing<1>),
}

pub struct SliderCode {
    pub directions: Listing<3>,
    pub shortest: Formula,
    pub longest: Formula,
    /// Whether `Register::Steps` is allowed, if not every length in between is.
    pub allows: Option<Formula>,
    pub until_blocked: bool,
    /// The `while` clause, of `Locus::Ray`.
    pub condition: Option<Formula>,
    /// Whether the ray may enter `Locus::Path`. Never set for a named piece.
    pub enters: Option<Formula>,
}

/// What moves and `on` rules have in common.
pub struct Body {
    pub guards: Vec<Formula>,
    pub assignments: Vec<Assignment>,
    /// A total, and what is added to it.
    pub increases: Vec<(usize, Formula)>,
}

/// A foreign value of a mode or a subset is out of `bounds`.
pub struct Assignment {
    pub slot: usize,
    pub bounds: Bounds,
    pub value: Options,
}

pub enum Options {
    One(Formula),
    Any(Listing<1>),
}

pub enum TriggerCode {
    Move(Body),
    /// One for each piece. Touching the place is the first guard.
    Enter(Vec<Body>),
}

/// A list whose items have `N` parts.
pub struct Listing<const N: usize> {
    pub stretches: Vec<Stretch<N>>,
    /// The distinct items, if they are the same in every state.
    pub fixed: Option<Vec<[i64; N]>>,
}

pub struct Stretch<const N: usize> {
    pub passes: Option<Passes>,
    pub guard: Formula,
    pub item: [Formula; N],
}

impl<const N: usize> Listing<N> {
    /// The distinct items, sorted; `scratch` is room for them.
    #[inline]
    pub fn items<'a>(
        &'a self,
        frame: &mut Frame,
        scratch: &'a mut Vec<[i64; N]>,
    ) -> &'a [[i64; N]] {
        if let Some(items) = &self.fixed {
            return items;
        }
        scratch.clear();
        for stretch in &self.stretches {
            let mut take = |frame: &mut Frame| {
                if stretch.guard.holds(frame) {
                    scratch.push(stretch.item.each_ref().map(|part| part.value(frame)));
                }
                frame.faulted |= scratch.len() > MAX_CHOICES;
                true
            };
            match &stretch.passes {
                Some(passes) => passes.run(frame, take),
                None => _ = take(frame),
            }
        }
        scratch.sort_unstable();
        scratch.dedup();
        scratch
    }

    pub fn terms(&self) -> impl Iterator<Item = &Term> {
        let formulas = self.stretches.iter().flat_map(|stretch| {
            let ends = match &stretch.passes {
                Some(Passes::Range { low, high, .. }) => vec![low, high],
                _ => Vec::new(),
            };
            ends.into_iter()
                .chain([&stretch.guard])
                .chain(&stretch.item)
        });
        formulas.map(|formula| &formula.term)
    }

    /// Whether it goes along the path, which its terms do not show.
    pub fn follows_path(&self) -> bool {
        self.stretches
            .iter()
            .any(|stretch| matches!(stretch.passes, Some(Passes::Path(_))))
    }
}

pub fn direction([floor, row, col]: [i64; 3]) -> Position {
    Position::new(floor, row, col)
}

pub fn reads<'t>(terms: impl IntoIterator<Item = &'t Term>) -> Reads {
    terms
        .into_iter()
        .fold(Reads::NOTHING, |reads, term| reads | term.reads())
}

impl Body {
    /// The terms of the guards and the assignments.
    pub fn state_terms(&self) -> Vec<&Term> {
        let mut terms: Vec<_> = self.guards.iter().map(|guard| &guard.term).collect();
        for assignment in &self.assignments {
            match &assignment.value {
                Options::One(value) => terms.push(&value.term),
                Options::Any(values) => terms.extend(values.terms()),
            }
        }
        terms
    }

    pub fn terms(&self) -> Vec<&Term> {
        let mut terms = self.state_terms();
        terms.extend(self.increases.iter().map(|(_, amount)| &amount.term));
        terms
    }

    pub fn chooses_along_path(&self) -> bool {
        self.assignments.iter().any(
            |assignment| matches!(&assignment.value, Options::Any(values) if values.follows_path()),
        )
    }
}

impl MoveCode {
    /// Every term that is evaluated before the move lands.
    pub fn geometry_terms(&self) -> Vec<&Term> {
        let mut formulas: Vec<&Formula> = self.preconditions.iter().chain(&self.onto).collect();
        if let MoversCode::Together(members) = &self.movers {
            formulas.extend(members.iter().map(|member| &member.when));
        }
        let mut terms = Vec::new();
        match &self.geometry {
            GeometryCode::Stay => {}
            GeometryCode::Goto(cells) => terms.extend(cells.terms()),
            GeometryCode::Step {
                directions,
                pushing,
            } => {
                terms.extend(directions.terms());
                formulas.extend(pushing.iter().map(|member| &member.when));
            }
            GeometryCode::Slider(slider) => {
                terms.extend(slider.directions.terms());
                formulas.extend(
                    [&slider.shortest, &slider.longest]
                        .into_iter()
                        .chain(&slider.allows)
                        .chain(&slider.condition)
                        .chain(&slider.enters),
                );
            }
        }
        terms.extend(formulas.into_iter().map(|formula| &formula.term));
        terms
    }

    /// Every term that is evaluated once it has.
    pub fn landing_terms(&self) -> Vec<&Term> {
        let mut terms = self.body.terms();
        terms.push(&self.cost.term);
        terms
    }
}

impl Program {
    pub fn frame(&self) -> Frame {
        Frame::new(self.assembler.layout)
    }

    /// The terms of the `on` rules, `always` (but for deadlines) and the goal.
    pub fn state_terms(&self) -> Vec<&Term> {
        let bodies = self.triggers.iter().flat_map(|trigger| match trigger {
            TriggerCode::Move(body) => std::slice::from_ref(body),
            TriggerCode::Enter(bodies) => bodies,
        });
        let conditions = self
            .invariants
            .iter()
            .chain(&self.goal)
            .map(|formula| &formula.term);
        bodies.flat_map(Body::terms).chain(conditions).collect()
    }
}
