//! How a state is held.
//!
//! What there is a fixed amount of (a counter, a mode, a small subset, a piece that is named alone)
//! is a scalar, and travels in variables. The rest are slots, which are changed in place and undone.

use std::rc::Rc;

use super::key::Key;
use super::pieces::Pieces;
use super::slots::Slots;
use super::variables::Storage;
use crate::ir::{Exit, Int, Interval, Routine};
use crate::lower::data::Position;
use crate::lower::{InputGrid, Lowering};
use crate::rules::{Game, Geometry, Movers};

#[derive(Clone)]
pub struct Scalar<'a> {
    pub name: String,
    pub low: Int<'a>,
    pub high: Int<'a>,
}

impl<'a> Scalar<'a> {
    pub fn range(&self) -> Interval {
        let (low, high) = (self.low.range().low, self.high.range().high);
        Interval::new(low, high.max(low))
    }

    /// One less than the number of its values, as an unsigned number.
    pub fn span(&self) -> Int<'a> {
        self.high.max(self.low) - self.low
    }
}

pub struct Layout<'a> {
    pub game: &'a Game,
    /// Must run before any state is made.
    pub prepare: Routine<'a>,
    /// The pieces that are scalars come first.
    pub scalars: Vec<Scalar<'a>>,
    pub slots: Option<Slots<'a>>,
    pub key: Key<'a>,
    pub(super) pieces: Pieces<'a>,
    /// One for each of `Game::variables`.
    pub(super) variables: Vec<Storage<'a>>,
    /// The first values of the slots are legal.
    pub(super) may_start: Int<'a>,
}

/// The slots are not part of it: they hold one state at a time.
#[derive(Clone)]
pub struct State<'a> {
    pub layout: Rc<Layout<'a>>,
    /// A counter's value, a mode's index, a subset's bits, or a piece's code.
    pub scalars: Vec<Int<'a>>,
    /// Where the piece of `start at` stands, if more is known of that than its code tells.
    pub here: Option<Position<'a>>,
    /// The variables are not known, and any use of one takes this exit.
    pub unknown: Option<Exit<'a>>,
}

impl<'a> State<'a> {
    pub fn new(layout: &Rc<Layout<'a>>, scalars: &[Int<'a>]) -> Self {
        let pairs = scalars.iter().zip(&layout.scalars);
        let named = pairs.map(|(value, it)| value.within(it.range()).named(it.name.clone()));
        Self {
            layout: layout.clone(),
            scalars: named.collect(),
            here: None,
            unknown: None,
        }
    }
}

/// A layout while its parts are added.
pub(super) struct Parts<'l, 'a> {
    pub lowering: &'l Lowering<'a>,
    pub scalars: Vec<Scalar<'a>>,
    pub slots: Option<Slots<'a>>,
    pub key: Key<'a>,
    pub may_start: Int<'a>,
}

impl<'a> Parts<'_, 'a> {
    /// Gives its index.
    pub fn add_scalar(&mut self, name: &str, low: Int<'a>, high: Int<'a>) -> usize {
        self.scalars.push(Scalar {
            name: name.into(),
            low: low.kept(format!("{name}_low")),
            high: high.kept(format!("{name}_high")),
        });
        self.scalars.len() - 1
    }

    pub fn slots(&mut self) -> &Slots<'a> {
        let (lowering, key) = (self.lowering, &self.key);
        self.slots.get_or_insert_with(|| Slots::new(lowering, key))
    }
}

impl<'a> Layout<'a> {
    pub fn new(lowering: &Lowering<'a>, game: &'a Game) -> Self {
        let (prepare, (parts, pieces, variables)) = lowering.staged("layout", || {
            let b = lowering.b;
            let mut parts = Parts {
                lowering,
                scalars: Vec::new(),
                slots: None,
                key: Key::new(b),
                may_start: b.variable_in("may_start", Interval::TRUTH, 1),
            };
            let pieces = Pieces::new(&mut parts, game);
            let variables = game.variables.iter().map(|it| Storage::new(&mut parts, it));
            let variables: Vec<_> = variables.collect();
            if game.board_changes {
                parts.slots();
            }
            parts.may_start = match &mut parts.slots {
                Some(slots) => {
                    slots.finish(lowering, game);
                    parts.may_start.kept("may_start")
                }
                None => b.int(1),
            };
            parts.key.place_scalars(&parts.scalars);
            (parts, pieces, variables)
        });
        Self {
            game,
            prepare,
            scalars: parts.scalars,
            slots: parts.slots,
            key: parts.key,
            pieces,
            variables,
            may_start: parts.may_start,
        }
    }

    pub fn ranges(&self) -> impl Iterator<Item = Interval> {
        self.scalars.iter().map(Scalar::range)
    }

    /// A state is more than where one piece stands.
    pub fn has_layers(&self) -> bool {
        self.slots.is_some() || self.scalars.len() > 1 || self.game.start.is_none()
    }

    /// The first scalar is the number of a cell on the board or its margin.
    pub fn begins_with_cell(&self) -> bool {
        self.pieces.are_scalars && self.pieces.placement.uses_cells()
    }

    /// A state is the cell of one piece, which moves by itself, and then the variables' scalars.
    pub fn has_lone_piece(&self) -> bool {
        let moves_others = self.game.all_moves().any(|rule| {
            matches!(rule.movers, Movers::Together(_))
                || matches!(
                    rule.geometry,
                    Geometry::Step {
                        pushing: Some(_),
                        ..
                    }
                )
        });
        let is_alone = self.pieces.count.constant() == Some(1) && !moves_others;
        is_alone && self.begins_with_cell() && self.slots.is_none()
    }

    /// The board as it is now.
    pub fn board(&self) -> InputGrid<'a> {
        let board = self.slots.as_ref().and_then(|slots| slots.board.as_ref());
        board.expect("the board changes").values
    }

    /// Takes back every write to the slots.
    pub fn undo(&self) {
        self.slots.iter().for_each(Slots::undo);
    }
}
