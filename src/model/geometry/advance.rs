//! One step: what blocks it, what it pushes, and who is held back in a group.

use smallvec::SmallVec;

use super::Motion;
use crate::board::Place;
use crate::diagnostic::Fallible;
use crate::model::Reason;
use crate::model::action::Verdict;
use crate::position::Position;
use crate::rules::Expr;

impl Motion<'_> {
    /// Takes one step of `dir`, and gives the pieces pushed.
    pub(super) fn advance(
        &self,
        pieces: &mut [Position],
        dir: Position,
        pushable: &[usize],
        condition: Option<&Expr>,
    ) -> Fallible<Verdict<Vec<usize>>> {
        let span = self.rule.geometry_span;
        let (mut moving, mut pushed) = (SmallVec::<[usize; 4]>::new(), Vec::new());
        for &piece in self.movers {
            match self.may_advance(piece, pieces[piece], dir, condition)? {
                Ok(()) => moving.push(piece),
                Err(rejection) if self.action.mover.is_some() => return Ok(Err(rejection)),
                Err(_) => {}
            }
        }
        if let Some(mover) = self.action.mover {
            let is_hit = |other: &usize| pushable.contains(other) || self.blocks(mover, *other);
            pushed.extend(self.landed_on(mover, pieces, dir, &moving).filter(is_hit));
            moving.extend(pushed.iter().copied());
            for &other in &pushed {
                let free = pushable.contains(&other)
                    && self.terrain(other, pieces[other] + dir, false)?.is_none()
                    && !self.is_blocked(other, pieces, dir, &moving);
                if !free {
                    return Ok(Err(Reason::Piece(other).at(span)));
                }
            }
        } else {
            self.hold_back(&mut moving, pieces, dir)?;
            if moving.is_empty() {
                return Ok(Err(Reason::AllBlocked.at(span)));
            }
        }
        moving
            .iter()
            .for_each(|&piece| pieces[piece] = pieces[piece] + dir);
        Ok(Ok(pushed))
    }

    /// Drops from `moving` each piece that is blocked by one that stays.
    fn hold_back(
        &self,
        moving: &mut SmallVec<[usize; 4]>,
        pieces: &[Position],
        dir: Position,
    ) -> Fallible<()> {
        let mut index = 0;
        while let Some(&piece) = moving.get(index) {
            self.model.world.budget.tick(pieces.len())?;
            index += 1;
            if self.is_blocked(piece, pieces, dir, moving) {
                moving.remove(index - 1);
                index = 0;
            }
        }
        Ok(())
    }

    /// Whether a mover could take a step if no other piece were there.
    fn may_advance(
        &self,
        piece: usize,
        here: Position,
        dir: Position,
        condition: Option<&Expr>,
    ) -> Fallible<Verdict<()>> {
        self.model.world.budget.tick(self.model.pieces.len())?;
        let span = self.rule.geometry_span;
        if self.touches(piece, here, self.sink) {
            return Ok(Err(Reason::Sunk.at(span)));
        }
        if let Some(condition) = condition
            && !self.evaluator(here, dir).truth(condition)?
        {
            return Ok(Err(Reason::While.at(condition.span)));
        }
        Ok(self
            .terrain(piece, here + dir, true)?
            .map_or(Ok(()), |reason| Err(reason.at(span))))
    }

    /// Why the board does not let `piece` land on `position`, if it does not.
    fn terrain(
        &self,
        piece: usize,
        position: Position,
        is_mover: bool,
    ) -> Fallible<Option<Reason>> {
        for cell in self.model.pieces[piece].cells(position) {
            if self.shape.cell(cell).is_none() && !self.sink.has_outside() {
                return Ok(Some(Reason::OffBoard));
            }
            if self.solid.contains(cell) && !(is_mover && self.is_onto(cell)?) {
                return Ok(Some(Reason::Solid));
            }
        }
        Ok(None)
    }

    pub(super) fn touches(&self, piece: usize, position: Position, place: &Place) -> bool {
        self.model.pieces[piece]
            .cells(position)
            .any(|cell| place.contains(cell))
    }

    fn blocks(&self, piece: usize, other: usize) -> bool {
        !self.model.pieces[piece].overlaps && !self.model.pieces[other].overlaps
    }

    fn is_blocked(
        &self,
        piece: usize,
        pieces: &[Position],
        dir: Position,
        moving: &[usize],
    ) -> bool {
        (self.landed_on(piece, pieces, dir, moving)).any(|other| self.blocks(piece, other))
    }

    /// The pieces, other than `moving` and sunk ones, that `piece` would land on.
    fn landed_on(
        &self,
        piece: usize,
        pieces: &[Position],
        dir: Position,
        moving: &[usize],
    ) -> impl Iterator<Item = usize> {
        let bodies = &self.model.pieces;
        (0..pieces.len()).filter(move |&other| {
            let overlaps = |cell| {
                bodies[other]
                    .cells(pieces[other])
                    .any(|taken| taken == cell)
            };
            bodies[piece].cells(pieces[piece] + dir).any(overlaps)
                && !moving.contains(&other)
                && !self.touches(other, pieces[other], self.sink)
        })
    }
}
