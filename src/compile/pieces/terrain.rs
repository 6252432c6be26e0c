//! Where the board lets one piece go, whatever the other pieces do.

use crate::board::Shape;
use crate::compile::program::{GeometryCode, MoveCode, SliderCode, direction};
use crate::compile::{Formula, Frame, Locus, NOWHERE, Patch, Register, Spot};
use crate::diagnostic::Fallible;
use crate::model::{Model, Piece};
use crate::position::Position;

/// Evaluates the clauses of a move. One that it cannot evaluate forbids nothing.
pub trait Oracle {
    fn frame(&mut self) -> &mut Frame;

    fn ask(&mut self, formula: &Formula) -> Option<i64>;

    fn permits(&mut self, condition: &Formula) -> bool {
        self.ask(condition) != Some(0)
    }
}

impl Oracle for Frame {
    #[inline]
    fn frame(&mut self) -> &mut Frame {
        self
    }

    #[inline]
    fn ask(&mut self, formula: &Formula) -> Option<i64> {
        Some(formula.value(self))
    }
}

/// A position on a ray.
#[derive(Clone, Copy)]
pub struct Stop {
    pub spot: Spot,
    pub steps: i64,
    /// Whether the move's `length` lets it end here.
    pub has_length: bool,
}

pub struct Terrain<'a> {
    pub shape: Shape,
    pub pieces: &'a [Piece],
    solid: Patch,
    sink: Patch,
}

impl<'a> Terrain<'a> {
    pub fn new(model: &'a Model) -> Fallible<Self> {
        Ok(Self {
            shape: model.world.board()?.shape,
            pieces: &model.pieces,
            solid: Patch::new(model.world.solid()?),
            sink: Patch::new(model.world.sink()?),
        })
    }

    pub fn has_sinks(&self) -> bool {
        !self.sink.is_nowhere()
    }

    pub fn may_leave(&self) -> bool {
        self.sink.has_outside()
    }

    /// What `piece` covers when it is at `position`.
    #[inline]
    pub fn spots(&self, piece: usize, position: Position) -> impl Iterator<Item = Spot> {
        let cells = self.pieces[piece].cells(position);
        cells.map(|cell| Spot::at(self.shape, cell))
    }

    /// The same, less what is off the board.
    #[inline]
    pub fn cells(&self, piece: usize, position: Position) -> impl Iterator<Item = usize> {
        let cells = self.pieces[piece].cells(position);
        cells.filter_map(|cell| self.shape.cell(cell))
    }

    #[inline]
    fn touches(&self, piece: usize, position: Position, place: &Patch) -> bool {
        !place.is_nowhere() && self.spots(piece, position).any(|spot| place.holds(spot))
    }

    #[inline]
    pub fn is_sunk(&self, piece: usize, position: Position) -> bool {
        self.touches(piece, position, &self.sink)
    }

    /// Whether a piece that is pushed, or moves with others, may land on `position`.
    #[inline]
    pub fn admits(&self, piece: usize, position: Position) -> bool {
        self.admits_onto(piece, position, |_| false)
    }

    #[inline]
    fn admits_onto(
        &self,
        piece: usize,
        position: Position,
        mut is_onto: impl FnMut(Spot) -> bool,
    ) -> bool {
        self.spots(piece, position).all(|spot| {
            (spot.cell != NOWHERE || self.sink.holds(spot))
                && (!self.solid.holds(spot) || is_onto(spot))
        })
    }

    /// Whether `piece` could take one step of the move, if it were alone.
    #[inline]
    pub fn may_advance(
        &self,
        oracle: &mut impl Oracle,
        code: &MoveCode,
        piece: usize,
        here: Position,
        dir: Position,
    ) -> bool {
        if self.is_sunk(piece, here) {
            return false;
        }
        if let GeometryCode::Slider(slider) = &code.geometry
            && let Some(condition) = &slider.condition
            && !holds_at(oracle, condition, Spot::at(self.shape, here))
        {
            return false;
        }
        self.admits_onto(piece, here + dir, |spot| {
            (code.onto.as_ref()).is_some_and(|onto| holds_at(oracle, onto, spot))
        })
    }

    /// Whether `onto` lets the move end with `piece` at `position`.
    #[inline]
    pub fn may_stop(
        &self,
        oracle: &mut impl Oracle,
        code: &MoveCode,
        piece: usize,
        position: Position,
    ) -> bool {
        code.onto.as_ref().is_none_or(|onto| {
            self.spots(piece, position)
                .all(|spot| holds_at(oracle, onto, spot))
        })
    }

    /// Replaces `stops` with the ray of `piece` from `Locus::From` along `Register::Dir`, up to the
    /// first position that is not free.
    #[inline]
    pub fn ray(
        &self,
        oracle: &mut impl Oracle,
        (code, slider): (&MoveCode, &SliderCode),
        piece: usize,
        is_free: impl Fn(Position) -> bool,
        stops: &mut Vec<Stop>,
    ) {
        stops.clear();
        let (mut here, dir) = (
            oracle.frame().spot(Locus::From).position,
            oracle.frame().dir(),
        );
        let lengths = Lengths::new(oracle, slider);
        for steps in 1..=lengths.longest {
            let is_embedded =
                steps > 1 && code.onto.is_some() && self.touches(piece, here, &self.solid);
            if is_embedded
                || !self.may_advance(oracle, code, piece, here, dir)
                || !is_free(here + dir)
            {
                break;
            }
            here = here + dir;
            stops.push(Stop {
                spot: Spot::at(self.shape, here),
                steps,
                has_length: lengths.include(oracle, steps),
            });
        }
        oracle.frame().passes += stops.len();
    }

    /// Adds the vector of each choice of a move from `Locus::From`. A slider has no zero vector.
    #[inline]
    pub fn directions(&self, frame: &mut Frame, code: &MoveCode, directions: &mut Vec<Position>) {
        match &code.geometry {
            GeometryCode::Stay => directions.push(Position::ZERO),
            GeometryCode::Step {
                directions: listing,
                ..
            } => {
                let scratch = &mut Vec::new();
                directions.extend(listing.items(frame, scratch).iter().copied().map(direction));
            }
            GeometryCode::Slider(slider) => {
                let scratch = &mut Vec::new();
                let all = slider.directions.items(frame, scratch).iter().copied();
                directions.extend(all.map(direction).filter(|&dir| dir != Position::ZERO));
            }
            GeometryCode::Goto(listing) => {
                let (from, scratch) = (frame.spot(Locus::From).position, &mut Vec::new());
                let towards = |&[cell]: &[i64; 1]| self.shape.position(cell.max(0) as usize) - from;
                directions.extend(listing.items(frame, scratch).iter().map(towards));
            }
        }
    }
}

#[inline]
fn holds_at(oracle: &mut impl Oracle, condition: &Formula, spot: Spot) -> bool {
    oracle.frame().place(Locus::Ray, spot);
    oracle.permits(condition)
}

/// A slider's `length`, along one ray.
pub struct Lengths<'c> {
    shortest: i64,
    pub longest: i64,
    allows: &'c Option<Formula>,
}

impl<'c> Lengths<'c> {
    #[inline]
    pub fn new(oracle: &mut impl Oracle, slider: &'c SliderCode) -> Self {
        Self {
            shortest: oracle.ask(&slider.shortest).unwrap_or(1),
            longest: oracle.ask(&slider.longest).unwrap_or(i64::MAX),
            allows: &slider.allows,
        }
    }

    #[inline]
    pub fn include(&self, oracle: &mut impl Oracle, steps: i64) -> bool {
        steps >= self.shortest
            && self.allows.as_ref().is_none_or(|allows| {
                oracle.frame().set(Register::Steps, steps);
                oracle.permits(allows)
            })
    }
}
