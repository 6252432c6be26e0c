//! What a puzzle means on one input: its values, states and moves, read directly from the rules.
//! Knows nothing of queues.

mod action;
mod answer;
pub mod arithmetic;
mod domain;
mod effects;
mod eval;
mod fields;
mod forced;
mod geometry;
mod layout;
mod list;
mod members;
mod moves;
mod pieces;
mod ranking;
mod route;
mod show;
pub mod spelling;
mod starts;
mod state;
mod tables;
mod triggers;
mod turn;
mod value;
mod world;

use std::hash::Hash;
use std::ops::Range;

use hashbrown::HashMap;

pub use action::{Action, Attempt, Chosen, Phase, Reason, Rejection, Stage, Step};
pub use answer::{Arrivals, Findings};
pub use domain::{Domain, DomainKind, SUBSET_BITS};
pub use eval::{Evaluator, Scope};
pub use layout::Layout;
pub use list::List;
pub use members::Members;
pub use pieces::Piece;
pub use ranking::sum_overflow;
pub use route::Route;
pub use state::{Node, Slots, State, Totals};
pub use turn::Stages;
pub use value::{Grid, Value};
pub use world::{Case, Solver, World};

use crate::budget::{Budget, Exhausted};
use crate::diagnostic::{Failure, Fallible};
use crate::rules::{Game, Movers};

/// A game set in a world.
pub struct Model<'w> {
    pub world: &'w World<'w>,
    pub game: &'w Game,
    /// For the game of a field, the values of its parameters.
    pub arguments: Vec<Value>,
    /// One for each of `Game::variables`.
    pub domains: Vec<Domain>,
    /// One for each of `State::pieces`.
    pub pieces: Vec<Piece>,
    /// There is one piece, which moves as that of `start at` does, whether or not it is named.
    pub has_lone_piece: bool,
    board_slots: Range<usize>,
}

impl<'w> Model<'w> {
    /// The puzzle's own game.
    pub fn new(world: &'w World<'w>) -> Fallible<Self> {
        Self::of_game(world, &world.rules.game, Vec::new())
    }

    pub fn of_game(world: &'w World<'w>, game: &'w Game, arguments: Vec<Value>) -> Fallible<Self> {
        if world.has_board() {
            world.board()?;
        }
        let mut domains: Vec<Domain> = Vec::new();
        for variable in &game.variables {
            let first_slot = domains.last().map_or(0, |domain| domain.slots.end);
            domains.push(Domain::new(world, variable, first_slot)?);
        }
        let pieces = match (&game.start, game.groups.is_empty()) {
            (Some(_), _) => vec![Piece::unnamed()],
            (None, true) => Vec::new(),
            (None, false) => pieces::all(world)?,
        };
        let mut movers = game.moves.iter().map(|rule| &rule.movers);
        let has_lone_piece = matches!(pieces.as_slice(), [piece] if piece.offsets.len() == 1)
            && !movers.any(|movers| matches!(movers, Movers::Together(_)));
        let first = domains.last().map_or(0, |domain| domain.slots.end);
        let cells = match game.board_changes {
            true => world.board()?.shape.cells(),
            false => 0,
        };
        Ok(Self {
            world,
            game,
            arguments,
            board_slots: first..first + cells,
            domains,
            pieces,
            has_lone_piece,
        })
    }

    pub fn slot_count(&self) -> usize {
        self.board_slots.end
    }

    /// The slots that hold the board. There are none unless it changes.
    pub fn board_slots(&self) -> Range<usize> {
        self.board_slots.clone()
    }

    /// The scope of an expression that reads `state` and no move.
    pub fn scope<'a>(&'a self, state: &'a State) -> Scope<'a> {
        let here = state.pieces.first().copied().unwrap_or_default();
        Scope {
            state: Some(state),
            domains: &self.domains,
            board: self
                .game
                .board_changes
                .then(|| &state.slots[self.board_slots()]),
            here,
            from: here,
            to: here,
            ..Scope::default()
        }
    }

    pub fn is_goal(&self, state: &State) -> Fallible<bool> {
        let Some(goal) = &self.game.goal else {
            return Ok(false);
        };
        let reached = Evaluator::new(self.world, self.scope(state)).truth(goal);
        reached.map_err(|failure| self.showing(state, failure))
    }

    /// Each counter, mode, subset and array, with its value.
    pub fn variables<'a>(&'a self, state: &'a State) -> impl Iterator<Item = (&'a str, Value)> {
        let names = self
            .game
            .variables
            .iter()
            .map(|variable| variable.name.as_str());
        names.zip(self.domains.iter().map(|domain| domain.read(&state.slots)))
    }

    /// A piece's name: its statement's, with an index for one of several. Empty for the only piece.
    pub fn piece_name(&self, piece: usize) -> String {
        let Some(group) = self.pieces[piece].group else {
            return String::new();
        };
        let declared = &self.game.groups[group];
        if declared.single {
            return declared.name.clone();
        }
        let first = self
            .pieces
            .partition_point(|other| other.group < Some(group));
        format!("{}[{}]", declared.name, piece - first)
    }

    /// Adds the state in which a rule failed to the rule's error.
    pub fn showing(&self, state: &State, failure: Failure) -> Failure {
        const SHOWN_PARTS: usize = 24;
        let Failure::Fault(mut diagnostic) = failure else {
            return failure;
        };
        let rules = self.world.rules;
        let pieces = state.pieces.iter().enumerate().map(|(piece, position)| {
            format!(
                "{} at {}",
                self.piece_name(piece),
                position.show(rules.has_floors)
            )
            .trim_start()
            .to_owned()
        });
        let variables = self
            .game
            .variables
            .iter()
            .enumerate()
            .map(|(index, variable)| {
                format!(
                    "{} = {}",
                    variable.name,
                    spelling::variable(self, index, state)
                )
            });
        let parts: Vec<_> = pieces.chain(variables).take(SHOWN_PARTS).collect();
        if !parts.is_empty() {
            let advice = diagnostic
                .hint
                .map_or(String::new(), |hint| format!("\n{hint}"));
            diagnostic.hint = Some(format!("in the state: {}{advice}", parts.join(", ")));
        }
        Failure::Fault(diagnostic)
    }
}

/// Fails unless there is memory for one more entry.
pub fn make_room<K: Eq + Hash, V>(
    map: &mut HashMap<K, V>,
    budget: &Budget,
) -> Result<(), Exhausted> {
    if map.len() == map.capacity() {
        budget.reserve(2 * map.allocation_size())?;
    }
    map.try_reserve(1).map_err(|_| Exhausted::SystemMemory)
}
