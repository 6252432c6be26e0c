//! The moves of named pieces under any rules, worked out afresh in each state.

use smallvec::SmallVec;

use super::occupancy::Occupancy;
use super::referee::Landing;
use crate::compile::pieces::{Lengths, Stop, Terrain};
use crate::compile::program::{GeometryCode, Member, MoveCode, MoversCode, SliderCode};
use crate::compile::{Frame, Locus, Machine, Program, Spot};
use crate::position::Position;

/// Takes the pieces that moved, the frame of the new state, and what the move adds to each total.
pub trait Visit: FnMut(&[(usize, Spot)], &mut Frame, &[i64]) {}

impl<F: FnMut(&[(usize, Spot)], &mut Frame, &[i64])> Visit for F {}

type Moved = SmallVec<[(usize, Spot); 4]>;

/// The state at hand is in the machine's frame.
pub struct Motion<'a> {
    pub machine: Machine<'a>,
    terrain: &'a Terrain<'a>,
    /// Empty between two states. The pieces that are moving are lifted from it.
    occupancy: Occupancy,
    directions: Vec<Position>,
    stops: Vec<Stop>,
}

impl<'a> Motion<'a> {
    pub fn new(program: &'a Program, terrain: &'a Terrain<'a>) -> Self {
        Self {
            machine: Machine::new(program),
            terrain,
            occupancy: Occupancy::new(terrain.shape.cells()),
            directions: Vec::new(),
            stops: Vec::new(),
        }
    }

    pub fn each_move(&mut self, visit: &mut impl Visit) {
        let pieces = 0..self.terrain.pieces.len();
        pieces.clone().for_each(|piece| self.toggle(piece));
        let mut directions = std::mem::take(&mut self.directions);
        for code in &self.machine.program.moves {
            if let MoversCode::One(mover) = code.movers {
                let from = self.spot(mover);
                self.machine.frame.place(Locus::From, from);
            }
            if self.machine.may_try(code) {
                directions.clear();
                (self.terrain).directions(&mut self.machine.frame, code, &mut directions);
                self.try_move(code, &directions, visit);
            }
        }
        self.directions = directions;
        pieces.for_each(|piece| self.toggle(piece));
    }

    fn try_move(&mut self, code: &MoveCode, directions: &[Position], visit: &mut impl Visit) {
        match &code.movers {
            MoversCode::Nothing => self.land(code, Position::ZERO, 0, &[], visit),
            &MoversCode::One(mover) => {
                self.toggle(mover);
                for &dir in directions {
                    match &code.geometry {
                        GeometryCode::Slider(slider) => self.slide(code, slider, mover, dir, visit),
                        _ => self.step(code, mover, dir, visit),
                    }
                }
                self.toggle(mover);
            }
            MoversCode::Together(members) => {
                for &dir in directions {
                    self.march(code, members, dir, visit);
                }
            }
        }
    }

    #[inline]
    fn spot(&self, piece: usize) -> Spot {
        self.machine.frame.spot(Locus::Piece(piece))
    }

    #[inline]
    fn toggle(&mut self, piece: usize) {
        self.toggle_at(piece, self.spot(piece).position);
    }

    #[inline]
    fn toggle_at(&mut self, piece: usize, position: Position) {
        if !self.terrain.is_sunk(piece, position) {
            self.occupancy.toggle(self.terrain.cells(piece, position));
        }
    }

    #[inline]
    fn is_free(&self, piece: usize, position: Position) -> bool {
        let mut cells = self.terrain.cells(piece, position);
        !cells.any(|cell| self.occupancy.has(cell))
    }

    fn step(&mut self, code: &MoveCode, mover: usize, dir: Position, visit: &mut impl Visit) {
        let (terrain, from) = (self.terrain, self.spot(mover).position);
        let (to, mut moved) = (from + dir, Moved::new());
        if dir != Position::ZERO {
            if !terrain.may_advance(&mut self.machine.frame, code, mover, from, dir) {
                return;
            }
            moved.push((mover, Spot::at(terrain.shape, to)));
            if !self.is_free(mover, to) && !self.push(code, dir, &mut moved) {
                return;
            }
        }
        if terrain.may_stop(&mut self.machine.frame, code, mover, to) {
            self.land(code, dir, (dir != Position::ZERO).into(), &moved, visit);
        }
    }

    /// Adds the pieces in the mover's way to `moved`, and says whether they all give way.
    fn push(&mut self, code: &MoveCode, dir: Position, moved: &mut Moved) -> bool {
        let GeometryCode::Step { pushing, .. } = &code.geometry else {
            return false;
        };
        let (terrain, (mover, to)) = (self.terrain, moved[0]);
        for &Member { piece, ref when } in pushing {
            let position = self.spot(piece).position;
            let is_covered = |cell| terrain.cells(mover, to.position).any(|own| own == cell);
            if piece != mover
                && terrain.cells(piece, position).any(is_covered)
                && !terrain.is_sunk(piece, position)
                && when.holds(&mut self.machine.frame)
            {
                moved.push((piece, Spot::at(terrain.shape, position + dir)));
            }
        }
        let pushed = &moved[1..];
        pushed.iter().for_each(|&(piece, _)| self.toggle(piece));
        let gives_way = self.is_free(mover, to.position)
            && pushed.iter().all(|&(piece, to)| {
                terrain.admits(piece, to.position) && self.is_free(piece, to.position)
            });
        pushed.iter().for_each(|&(piece, _)| self.toggle(piece));
        gives_way
    }

    fn slide(
        &mut self,
        code: &MoveCode,
        slider: &SliderCode,
        mover: usize,
        dir: Position,
        visit: &mut impl Visit,
    ) {
        let (terrain, mut stops) = (self.terrain, std::mem::take(&mut self.stops));
        let (frame, occupancy) = (&mut self.machine.frame, &self.occupancy);
        let is_free = |to| !terrain.cells(mover, to).any(|cell| occupancy.has(cell));
        frame.aim(dir, 0);
        terrain.ray(frame, (code, slider), mover, is_free, &mut stops);
        stops.retain(|stop| stop.has_length);
        let nearest = match slider.until_blocked {
            true => stops.len().saturating_sub(1),
            false => 0,
        };
        for stop in &stops[nearest..] {
            if terrain.may_stop(&mut self.machine.frame, code, mover, stop.spot.position) {
                self.land(code, dir, stop.steps, &[(mover, stop.spot)], visit);
            }
        }
        self.stops = stops;
    }

    /// Moves a group `together`.
    fn march(&mut self, code: &MoveCode, group: &[Member], dir: Position, visit: &mut impl Visit) {
        if dir == Position::ZERO {
            return self.land(code, dir, 0, &[], visit);
        }
        let frame = &mut self.machine.frame;
        let mut members = Moved::new();
        for member in group {
            if member.when.holds(frame) {
                members.push((member.piece, frame.spot(Locus::Piece(member.piece))));
            }
        }
        frame.aim(dir, 0);
        let (lengths, until_blocked) = match &code.geometry {
            GeometryCode::Slider(slider) => {
                (Some(Lengths::new(frame, slider)), slider.until_blocked)
            }
            _ => (None, false),
        };
        let mut farthest = None;
        for steps in 1..=lengths.as_ref().map_or(1, |lengths| lengths.longest) {
            if !self.advance(code, &mut members, dir) {
                break;
            }
            let frame = &mut self.machine.frame;
            frame.passes += members.len();
            if (lengths.as_ref()).is_none_or(|lengths| lengths.include(frame, steps)) {
                let has_moved = |&(piece, spot): &(usize, Spot)| spot != self.spot(piece);
                let moved: Moved = members.iter().copied().filter(has_moved).collect();
                if until_blocked {
                    farthest = Some((steps, moved));
                } else {
                    self.land(code, dir, steps, &moved, visit);
                }
            }
        }
        for &(piece, spot) in &members {
            self.toggle_at(piece, spot.position);
        }
        members.iter().for_each(|&(piece, _)| self.toggle(piece));
        if let Some((steps, moved)) = farthest {
            self.land(code, dir, steps, &moved, visit);
        }
    }

    /// Takes each member that can go one step on, and says whether any could.
    fn advance(&mut self, code: &MoveCode, members: &mut Moved, dir: Position) -> bool {
        let mut moving = SmallVec::<[&mut (usize, Spot); 8]>::new();
        for member in members {
            let (piece, here) = (member.0, member.1.position);
            if (self.terrain).may_advance(&mut self.machine.frame, code, piece, here, dir) {
                self.toggle_at(piece, here);
                moving.push(member);
            }
        }
        while let Some(stuck) =
            (moving.iter()).position(|(piece, here)| !self.is_free(*piece, here.position + dir))
        {
            let &mut (piece, here) = moving.swap_remove(stuck);
            self.toggle_at(piece, here.position);
        }
        for (piece, here) in &mut moving {
            *here = Spot::at(self.terrain.shape, here.position + dir);
            self.toggle_at(*piece, here.position);
        }
        !moving.is_empty()
    }

    #[inline]
    fn land(
        &mut self,
        code: &MoveCode,
        dir: Position,
        steps: i64,
        moved: &[(usize, Spot)],
        visit: &mut impl Visit,
    ) {
        let landing = Landing {
            code,
            dir,
            steps,
            moved,
        };
        landing.each_outcome(&mut self.machine, |frame, gains| visit(moved, frame, gains));
    }
}
