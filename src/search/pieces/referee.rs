//! Applies the compiled rules to a move of named pieces whose geometry is settled.

use smallvec::SmallVec;

use crate::compile::program::{MoveCode, MoversCode};
use crate::compile::{Entrant, Frame, Locus, Machine, Register, Spot};
use crate::position::Position;

/// Where a move takes the pieces.
pub struct Landing<'m> {
    pub code: &'m MoveCode,
    pub dir: Position,
    pub steps: i64,
    /// Each piece whose position changes, and its new one. With a mover, the others are pushed.
    pub moved: &'m [(usize, Spot)],
}

impl Landing<'_> {
    /// Visits the frame and the gains of each legal outcome. The machine holds the old state, before
    /// and after.
    #[inline]
    pub fn each_outcome(&self, machine: &mut Machine, visit: impl FnMut(&mut Frame, &[i64])) {
        if !self.prepare(machine) {
            return;
        }
        let frame = &mut machine.frame;
        let mut entrants = SmallVec::<[Entrant; 4]>::new();
        for &(piece, to) in self.moved {
            entrants.push((piece, frame.spot(Locus::Piece(piece))));
            frame.place(Locus::Piece(piece), to);
        }
        if entrants.len() > 1 && !machine.program.triggers.is_empty() {
            entrants.sort_by_key(|&(piece, _)| (frame.spot(Locus::Piece(piece)).position, piece));
        }
        machine.each_outcome(self.code, &entrants, visit);
        for &(piece, from) in &entrants {
            machine.frame.place(Locus::Piece(piece), from);
        }
        // The `on enter` rules have used it for their own.
        self.place_from(&mut machine.frame);
    }

    #[inline]
    pub fn place_from(&self, frame: &mut Frame) {
        if let MoversCode::One(mover) = self.code.movers {
            frame.place(Locus::From, frame.spot(Locus::Piece(mover)));
        }
    }

    #[inline]
    fn prepare(&self, machine: &mut Machine) -> bool {
        let frame = &mut machine.frame;
        frame.aim(self.dir, self.steps);
        let MoversCode::One(mover) = self.code.movers else {
            return machine.prepare(self.code);
        };
        self.place_from(frame);
        frame.place(Locus::To, frame.spot(Locus::From));
        for &(piece, to) in self.moved {
            if piece == mover {
                frame.place(Locus::To, to);
            } else {
                frame.set(Register::Pushed(piece), 1);
            }
        }
        let is_legal = machine.prepare(self.code);
        for &(piece, _) in self.moved {
            machine.frame.set(Register::Pushed(piece), 0);
        }
        is_legal
    }
}
