//! A checked move: who makes it, where it leads, and its clauses.

use super::{Effect, Expr, Generator};
use crate::diagnostic::Span;

/// A player's move, a forced move, or the one move of a field.
#[derive(Clone, Debug)]
pub struct Move {
    pub name: String,
    /// The move's name where it is declared.
    pub span: Span,
    pub movers: Movers,
    /// The named choices, made after the piece is chosen. Each distinct combination of values counts
    /// once. They are `Local(0)` onwards in all that follows, but not in `movers`.
    pub choices: Vec<Generator>,
    pub geometry: Geometry,
    /// The clause that states the geometry, or else the name.
    pub geometry_span: Span,
    pub onto: Option<Expr>,
    pub guards: Vec<Expr>,
    /// `None` stands for 1. The checker gives a forced move that states no cost the cost 0.
    pub cost: Option<Expr>,
    pub effects: Vec<Effect>,
    /// For a player's move, what each field of `Rules::MOVE_RECORD` holds. Reading a `None` is an error.
    pub record: Vec<Option<MovePart>>,
}

/// What `played` and `route` tell of a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum MovePart {
    /// A string.
    Name,
    From,
    To,
    Dir,
    /// Empty if the move has no `pushing`.
    Pushed,
    /// Of the whole turn. Reading it of `played` is an error.
    Cost,
    /// An index into `Move::choices`.
    Choice(usize),
}

impl Move {
    pub fn slides(&self) -> bool {
        matches!(self.geometry, Geometry::Slider(_))
    }

    /// Its clauses, and then those of its effects.
    pub fn expressions(&self) -> Vec<&Expr> {
        let mut exprs = self.clauses();
        exprs.extend(self.effects.iter().flat_map(Effect::expressions));
        exprs
    }

    /// The expression of each of its clauses, less its effects.
    pub fn clauses(&self) -> Vec<&Expr> {
        let mut exprs = Vec::new();
        if let Movers::Each(pieces) | Movers::Together(pieces) = &self.movers {
            exprs.push(pieces);
        }
        exprs.extend(self.choices.iter().flat_map(Generator::parts));
        match &self.geometry {
            Geometry::Stay => {}
            Geometry::Step {
                directions,
                pushing,
            } => exprs.extend([directions].into_iter().chain(pushing)),
            Geometry::Slider(slider) => {
                exprs.push(&slider.directions);
                exprs.extend(slider.length.iter().chain(&slider.condition));
            }
            Geometry::Goto(place) => exprs.push(place),
        }
        exprs.extend(self.onto.iter().chain(&self.guards).chain(&self.cost));
        exprs
    }
}

#[derive(Clone, Debug)]
pub enum Movers {
    /// No `by`: the only piece if there is one, and otherwise nothing moves.
    Unnamed,
    /// A piece, or lists of them nested to any depth.
    Each(Expr),
    /// Only with `step`, `slider` or `stay`.
    Together(Expr),
}

#[derive(Clone, Debug)]
pub enum Geometry {
    Stay,
    /// `directions` is a position or a list of them. `knight` is `step leaps(1, 2)`.
    Step {
        directions: Expr,
        pushing: Option<Expr>,
    },
    Slider(Slider),
    Goto(Expr),
}

#[derive(Clone, Debug)]
pub struct Slider {
    pub directions: Expr,
    /// A number or a list of numbers.
    pub length: Option<Expr>,
    pub until_blocked: bool,
    /// The `while` clause.
    pub condition: Option<Expr>,
}
