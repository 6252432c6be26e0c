use crate::model::{Model, Step};
use crate::solved::Solved;

/// What was found for one case of an input.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Outcome {
    answer: String,
    is_solved: bool,
    totals: Vec<(String, i64)>,
    moves: Vec<Move>,
}

/// One move of a solution. A position is `[row, col]` or `[floor, row, col]`, counted from 0.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Move {
    name: String,
    piece: Option<String>,
    from: Option<Vec<i64>>,
    to: Option<Vec<i64>>,
    cost: i64,
}

impl Outcome {
    pub(super) fn new(solved: &Solved) -> Self {
        let steps = solved.outcome.route.iter().flat_map(|route| &route.steps);
        Self {
            answer: solved.answer.clone(),
            is_solved: solved.outcome.findings.is_some(),
            totals: solved
                .totals()
                .map(|(name, total)| (name.into(), total))
                .collect(),
            moves: steps.map(|step| Move::new(solved.model, step)).collect(),
        }
    }

    /// What the judge expects for this case, less its last newline.
    pub fn answer(&self) -> &str {
        &self.answer
    }

    /// False if it is proved that there is no solution.
    pub fn is_solved(&self) -> bool {
        self.is_solved
    }

    /// The name and value of each minimized total, most important first. There are none without a
    /// solution, or without a goal.
    pub fn totals(&self) -> impl Iterator<Item = (&str, i64)> {
        self.totals
            .iter()
            .map(|(name, total)| (name.as_str(), *total))
    }

    /// A best solution, if there is one and [`Options::moves`](crate::Options::moves) asked for it.
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }
}

impl Move {
    fn new(model: &Model, step: &Step) -> Self {
        let (action, has_floors) = (&step.action, model.world.rules.has_floors);
        let piece = action.mover.map(|mover| model.piece_name(mover));
        Self {
            name: model.game.moves[action.rule].name.clone(),
            piece: piece.filter(|name| !name.is_empty()),
            from: action.mover.map(|_| action.from.coordinates(has_floors)),
            to: action.mover.map(|_| action.to.coordinates(has_floors)),
            cost: step.cost,
        }
    }

    /// The name in its `move` statement.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The named piece that moves, such as `keeper` or `cars[2]`.
    pub fn piece(&self) -> Option<&str> {
        self.piece.as_deref()
    }

    /// Where the piece was. `None` if there is no piece, or several move together.
    pub fn from(&self) -> Option<&[i64]> {
        self.from.as_deref()
    }

    /// Where the piece lands. `None` if there is no piece, or several move together.
    pub fn to(&self) -> Option<&[i64]> {
        self.to.as_deref()
    }

    /// The cost of this move alone.
    pub fn cost(&self) -> i64 {
        self.cost
    }
}
