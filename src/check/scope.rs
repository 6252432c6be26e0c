//! What an expression reads, and the kinds of place where it can stand.
//!
//! Reads are gathered from the leaves up, so a `let` is checked once and judged wherever it is used.

use std::mem;

use super::checker::{Checker, Lack};
use super::refusal::{ADD_A_GOAL, ADD_A_PIECE};
use crate::diagnostic::{Diagnostic, Span};
use crate::rules::Context;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Need {
    /// The last of the input's names that is read.
    Input(usize),
    Case,
    /// Its size.
    Board,
    /// What its cells hold, which may change.
    Cells,
    /// A distance or a region, which does not follow a board that changes.
    Field,
    /// An entry of the table that is being checked.
    OwnEntry(usize),
    /// Which cells are solid or sinks.
    Terrain,
    /// A counter, a mode, a subset, an array or where a named piece stands.
    State,
    Context(Context),
    /// `ranked` is false for a `cost` that the ranking leaves out.
    Total {
        ranked: bool,
    },
    Ways,
    /// `ways`, other than in `ways % M`. Always read together with `Ways`.
    WholeWays,
    BestCells,
    Arrival,
    ArrivalOf,
    Route,
    RouteCells,
    /// `needs(MOVE)`.
    NeededMove,
}

impl Need {
    /// Settled before the search begins.
    pub fn is_fixed(self) -> bool {
        matches!(
            self,
            Self::Input(_) | Self::Case | Self::Board | Self::Cells | Self::Field | Self::Terrain
        )
    }
}

#[derive(Clone, Copy)]
pub struct Read {
    pub need: Need,
    /// In the expression at hand.
    pub span: Span,
    /// Where it is really read, which may be inside a definition.
    pub origin: Span,
}

#[derive(Clone, Copy)]
pub enum Scope {
    /// In the `input` block, after this many of its names.
    Input {
        known: usize,
        in_case: bool,
    },
    BoardSize,
    /// A solid or sink tile.
    Terrain,
    Table(usize),
    /// Cannot read the state; the text says what it is.
    Fixed(&'static str),
    /// Reads the state, outside any move.
    State(&'static str),
    By,
    Enter,
    Move(Actor, Phase),
    Answer,
    Otherwise,
    /// A condition among the limits, which may read the solution.
    Limit,
}

/// What a move moves.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Actor {
    Nothing,
    Unnamed,
    Field,
    Each { pushes: bool },
    Together,
}

/// How much of a move is known to a clause.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Phase {
    /// Named choices, directions, `goto`, `onto` and `pushing`.
    Aim,
    Length,
    While,
    /// `if`, `cost` and `set`.
    Landed,
}

impl Checker<'_> {
    pub fn read(&mut self, need: Need, span: Span) {
        self.note(Read {
            need,
            span,
            origin: span,
        });
    }

    pub fn note(&mut self, read: Read) {
        for old in &mut self.frame.reads {
            match (old.need, read.need) {
                (Need::Input(earlier), Need::Input(later)) if earlier < later => *old = read,
                (Need::Input(_), Need::Input(_)) => {}
                (one, other) if one == other => {}
                _ => continue,
            }
            return;
        }
        self.frame.reads.push(read);
    }

    /// Checks something, then reports what it reads and may not.
    pub fn within<T>(&mut self, scope: Scope, check: impl FnOnce(&mut Self) -> T) -> T {
        let outer = mem::take(&mut self.frame.reads);
        let outer_scope = self.frame.scope.replace(scope);
        let checked = check(self);
        self.frame.scope = outer_scope;
        for read in mem::replace(&mut self.frame.reads, outer) {
            self.judge(scope, read);
        }
        checked
    }

    pub fn has_read(&self, need: Need) -> bool {
        self.frame.reads.iter().any(|read| read.need == need)
    }

    /// For a definition that sees the board as it was input, wherever it is read.
    pub fn forget_cells(&mut self) {
        let reads = &mut self.frame.reads;
        reads.retain(|read| !matches!(read.need, Need::Cells | Need::Field));
    }

    fn judge(&mut self, scope: Scope, read: Read) {
        let word = self.text(read.origin);
        let refusal = match read.need {
            Need::Context(Context::Played) if self.frame.has_played => None,
            need => scope.refusal(need, word, self.outline),
        };
        let Some((message, hint)) = refusal else {
            if read.need == Need::Field {
                self.doubt_field(scope, read);
            }
            // A field's `here` and `to` are its own, and nothing to whoever reads the field.
            if !matches!(read.need, Need::Context(_)) {
                self.note(read);
            }
            return;
        };
        let error = Diagnostic::error(message).hint(hint);
        let error = if read.span == read.origin {
            error.at(read.span, "")
        } else {
            error
                .at(read.span, format!("this reads `{word}`"))
                .at(read.origin, "here")
        };
        match hint {
            ADD_A_PIECE => self.lacks(Lack::Piece, error),
            ADD_A_GOAL => self.lacks(Lack::Goal, error),
            _ if read.need == (Need::Total { ranked: false }) && matches!(scope, Scope::Answer) => {
                self.lacks(Lack::Rank, error)
            }
            _ => self.error(error),
        }
    }
}
