//! What each place in a puzzle may not read, and why.

use super::outline::Outline;
use super::scope::{Actor, Need, Phase, Scope};
use crate::rules::Context;

/// What is wrong with a read, and a hint.
type Refusal = (String, &'static str);

pub const ADD_A_PIECE: &str = "say where it begins, with `start at PLACE`";
pub const ADD_A_GOAL: &str =
    "add a `goal`, or read `arrival[p]`, the least cost of reaching a cell";

impl Scope {
    fn subject(self) -> &'static str {
        match self {
            Self::Input { .. } => "the input's format",
            Self::BoardSize => "the board's size",
            Self::Terrain => "a tile",
            Self::Table(_) => "a table",
            Self::Fixed(what) | Self::State(what) => what,
            Self::By => "`by`",
            Self::Enter => "`on enter`",
            Self::Move(Actor::Field, _) => "a field",
            Self::Move(..) => "a move",
            Self::Answer => "the answer",
            Self::Otherwise => "the answer's `else`",
            Self::Limit => "a limit",
        }
    }

    pub fn refusal(self, need: Need, word: &str, outline: &Outline) -> Option<Refusal> {
        let cannot = |hint| Some((format!("{} cannot read `{word}`", self.subject()), hint));
        match (need, self) {
            (Need::Input(index), Self::Input { known, .. }) if index >= known => Some((
                format!("`{word}` has not been read yet"),
                "a line of the input can use only what comes before it",
            )),
            (Need::Case, Self::Input { in_case: false, .. }) => cannot("no case has begun yet"),
            (Need::Board, Self::Input { .. } | Self::BoardSize) => Some((
                format!("{} cannot depend on the board", self.subject()),
                "use the numbers that the input gives",
            )),
            (Need::Terrain, Self::Terrain) => Some((
                format!("a solid or sink tile cannot read `{word}`"),
                "`open` and fields depend on those tiles; use `cells`, or name the other tiles",
            )),
            _ if need.is_fixed() => None,
            (Need::OwnEntry(table), Self::Table(own)) if table == own => None,
            (Need::OwnEntry(_), _) => Some((
                format!("`{word}` is defined in terms of itself"),
                "a table may read its own entries directly or through a `let`, but not through a tile, a field or another table",
            )),
            (Need::Context(Context::Played), _) => Some((
                format!("{} has no `played`", self.subject()),
                "only a `then` rule can read the player's move",
            )),
            (Need::State, _) => self.state_refusal(word),
            (Need::Context(context), _) => self.context_refusal(context, word, outline),
            (Need::Total { .. }, Self::Move(..) | Self::Enter | Self::By | Self::State(_)) => {
                cannot(
                    "a search keeps only the cheapest way to each state, so keep time in a counter: \
                 `counter t = 0 in 0..9` and `on move: set t += 1`. A deadline is written \
                 `always cost <= T`, on the first sum that is ranked",
                )
            }
            (Need::Arrival | Need::ArrivalOf | Need::BestCells, Self::Limit) => cannot(
                "of the solution, it reads the ranked names, `ways`, `route` and `needs(MOVE)`",
            ),
            (_, Self::Limit) => result_refusal(need, word, outline),
            (Need::NeededMove, _) => cannot("only a limit can ask which moves are needed"),
            (_, Self::Answer) => result_refusal(need, word, outline),
            (_, Self::Otherwise) => cannot("it is printed when there is no result"),
            _ => cannot("only `answer` reads what the search found"),
        }
    }

    fn state_refusal(self, word: &str) -> Option<Refusal> {
        let hint = match self {
            Self::Move(Actor::Field, _) => "a field is worked out once, before the search",
            Self::State(_) | Self::By | Self::Enter | Self::Move(..) => return None,
            Self::Answer | Self::Otherwise => {
                "best solutions can end in different states; to report a count, rank it with `minimize` or `maximize`, or read it from `route`"
            }
            _ => "it is settled before the search begins; a `let` can name what changes",
        };
        let subject = self.subject();
        Some((
            format!("{subject} cannot read `{word}`, which changes with the state"),
            hint,
        ))
    }

    fn context_refusal(self, context: Context, word: &str, outline: &Outline) -> Option<Refusal> {
        use Context::{Dir, From, Here, Mover, Path, Pushed, To};
        let named = !outline.groups.is_empty();
        let hint = match (self, context) {
            (Self::Answer, Path) => {
                "the moves of a best solution are `route`, and its cells `route_cells`"
            }
            (Self::Answer, From | To | Dir | Pushed) => {
                "each move of `route` has it, as in `[m.dir for m in route]`"
            }
            (Self::Move(Actor::Field, _), Mover | Pushed) => "a field ignores pieces",
            (Self::Move(Actor::Field, phase), _) => phase.hides(context)?,
            _ if !named && outline.start.is_none() => {
                return Some((
                    format!("`{word}` needs a piece, and there is none"),
                    ADD_A_PIECE,
                ));
            }
            (_, Mover) if !named => {
                "the piece that `start at` makes has no name; it stands at `here`"
            }
            (Self::Move(Actor::Each { pushes: true }, phase), _) => phase.hides(context)?,
            (_, Pushed) => "only a move with `pushing` has it",
            (Self::Move(Actor::Nothing, _), _) => {
                "say which piece moves: `move NAME by PIECE: ...`"
            }
            (Self::Move(Actor::Together, Phase::While), Here) => return None,
            (Self::Move(Actor::Together, phase), Dir) => phase.hides(Dir)?,
            (Self::Move(Actor::Together, _), _) => {
                "several pieces move `together`: name one, or use `on enter`, which runs for each"
            }
            (Self::Move(_, phase), _) => phase.hides(context)?,
            (Self::Enter, Here | From | To | Mover) => return None,
            (_, Dir | Path) => {
                "only a move has it; a mode can remember it, as in `set facing = dir`"
            }
            (_, Here) if !named => return self.state_refusal(word),
            (Self::State(_), Here) => "say which piece is meant, as in `red on PLACE`",
            _ => "only moves and `on enter` have it",
        };
        let place = if let Self::Move(..) = self {
            "this clause"
        } else {
            self.subject()
        };
        Some((format!("{place} has no `{}`", word_for(context)), hint))
    }
}

impl Phase {
    /// Why a clause cannot yet read a part of its move.
    fn hides(self, context: Context) -> Option<&'static str> {
        match (self, context) {
            (Self::Landed, _) | (_, Context::Here | Context::From | Context::Mover) => None,
            (Self::Length | Self::While, Context::Dir) => None,
            _ => Some("this clause helps to decide it; only `if`, `cost` and `set` come later"),
        }
    }
}

fn result_refusal(need: Need, word: &str, outline: &Outline) -> Option<Refusal> {
    let (fault, hint) = match need {
        Need::Total { ranked: false } => ("is not minimized", "add it: `minimize ... then cost`"),
        Need::Arrival | Need::BestCells | Need::RouteCells if !outline.groups.is_empty() => (
            "follows only the piece of `start at`",
            "this puzzle has named pieces instead; `route` has each move's `.from` and `.to`, and `field f = arrival of red.at` follows one piece",
        ),
        Need::Arrival | Need::BestCells | Need::RouteCells if outline.start.is_none() => {
            ("needs a piece", ADD_A_PIECE)
        }
        Need::Arrival | Need::ArrivalOf => return None,
        _ if !outline.has_goal => ("needs a goal", ADD_A_GOAL),
        Need::Ways | Need::BestCells if !outline.ranks_only_sums() => (
            "needs every ranked name to be a sum",
            "find the best value first, and state it as a condition; `route` and `route_cells` give one best solution",
        ),
        _ => return None,
    };
    Some((format!("`{word}` {fault}"), hint))
}

fn word_for(context: Context) -> String {
    format!("{context:?}").to_lowercase()
}
