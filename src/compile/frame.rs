//! The registers that compiled rules read.

use std::ops::{BitOr, Range};

use crate::board::Shape;
use crate::position::{Axis, Position};

/// How many loops one rule may have.
pub const LOOP_VARIABLES: usize = 48;

/// A position that rules can read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Locus {
    From,
    /// Also where the only piece stands, in `on` rules, `always` and the goal.
    To,
    /// The cell that `while` or `onto` is asked about.
    Ray,
    /// The cell that a loop over `path` has come to.
    Path,
    /// A named piece: where it was until the effects, and where it is after them.
    Piece(usize),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Register {
    Cell(Locus),
    Coordinate(Locus, Axis),
    Dir(Axis),
    Steps,
    Slot(usize),
    /// Whether this piece is in `pushed`.
    Pushed(usize),
    Loop(usize),
}

/// The kinds of register that a term's value depends on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Reads(u64);

impl Reads {
    pub const NOTHING: Self = Self(0);
    pub const FROM: Self = Self(1);
    pub const TO: Self = Self(1 << 1);
    pub const RAY: Self = Self(1 << 2);
    pub const PATH: Self = Self(1 << 3);
    pub const PIECES: Self = Self(1 << 4);
    pub const DIR: Self = Self(1 << 5);
    pub const STEPS: Self = Self(1 << 6);
    pub const SLOTS: Self = Self(1 << 7);
    pub const PUSHED: Self = Self(1 << 8);

    pub fn any_of(self, others: Self) -> bool {
        self.0 & others.0 != 0
    }

    pub fn only(self, allowed: Self) -> bool {
        self.without(allowed) == Self::NOTHING
    }

    pub fn without(self, others: Self) -> Self {
        Self(self.0 & !others.0)
    }
}

impl BitOr for Reads {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl Register {
    pub fn reads(self) -> Reads {
        match self {
            Self::Cell(locus) | Self::Coordinate(locus, _) => match locus {
                Locus::From => Reads::FROM,
                Locus::To => Reads::TO,
                Locus::Ray => Reads::RAY,
                Locus::Path => Reads::PATH,
                Locus::Piece(_) => Reads::PIECES,
            },
            Self::Dir(_) => Reads::DIR,
            Self::Steps => Reads::STEPS,
            Self::Slot(_) => Reads::SLOTS,
            Self::Pushed(_) => Reads::PUSHED,
            Self::Loop(variable) => Reads(1 << (64 - LOOP_VARIABLES + variable)),
        }
    }
}

/// A position together with its cell number, which is `NOWHERE` off the board.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Spot {
    pub cell: i64,
    pub position: Position,
}

impl Spot {
    #[inline]
    pub fn at(shape: Shape, position: Position) -> Self {
        Self {
            cell: shape
                .cell(position)
                .map_or(super::NOWHERE, |cell| cell as i64),
            position,
        }
    }

    #[inline]
    pub fn of_cell(shape: Shape, cell: usize) -> Self {
        Self {
            cell: cell as i64,
            position: shape.position(cell),
        }
    }
}

/// Where each register is kept.
#[derive(Clone, Copy)]
pub struct Layout {
    pub slots: usize,
    pub pieces: usize,
}

const DIR: usize = 16;
const STEPS: usize = DIR + 3;
const LOOPS: usize = STEPS + 1;
const SLOTS: usize = LOOPS + LOOP_VARIABLES;

impl Layout {
    #[inline(always)]
    pub fn index(self, register: Register) -> usize {
        let base = |locus| match locus {
            Locus::From => 0,
            Locus::To => 4,
            Locus::Ray => 8,
            Locus::Path => 12,
            Locus::Piece(piece) => SLOTS + self.slots + 5 * piece,
        };
        match register {
            Register::Cell(locus) => base(locus),
            Register::Coordinate(locus, axis) => base(locus) + 1 + axis as usize,
            Register::Pushed(piece) => base(Locus::Piece(piece)) + 4,
            Register::Dir(axis) => DIR + axis as usize,
            Register::Steps => STEPS,
            Register::Loop(variable) => LOOPS + variable,
            Register::Slot(slot) => SLOTS + slot,
        }
    }

    fn slot_range(self) -> Range<usize> {
        SLOTS..SLOTS + self.slots
    }
}

pub struct Frame {
    layout: Layout,
    pub(super) registers: Vec<i64>,
    /// A rule has failed, so every result since is void. The reference rules say what the error is.
    pub faulted: bool,
    /// Passes of loops since the caller last took this count.
    pub passes: usize,
    /// The cells and the board values that probing rules asked about.
    pub probed: Vec<Probe>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Probe {
    Cell(i64),
    Value(i64),
}

impl Frame {
    pub fn new(layout: Layout) -> Self {
        let registers = vec![0; layout.index(Register::Cell(Locus::Piece(layout.pieces)))];
        Self {
            layout,
            registers,
            faulted: false,
            passes: 0,
            probed: Vec::new(),
        }
    }

    #[inline(always)]
    pub fn set(&mut self, register: Register, value: i64) {
        self.registers[self.layout.index(register)] = value;
    }

    #[inline(always)]
    pub fn get(&self, register: Register) -> i64 {
        self.registers[self.layout.index(register)]
    }

    #[inline(always)]
    pub fn place(&mut self, locus: Locus, Spot { cell, position }: Spot) {
        let base = self.layout.index(Register::Cell(locus));
        self.registers[base..base + 4].copy_from_slice(&[
            cell,
            position.floor,
            position.row,
            position.col,
        ]);
    }

    #[inline(always)]
    pub fn spot(&self, locus: Locus) -> Spot {
        let base = self.layout.index(Register::Cell(locus));
        let parts = &self.registers[base..base + 4];
        Spot {
            cell: parts[0],
            position: Position::new(parts[1], parts[2], parts[3]),
        }
    }

    #[inline(always)]
    pub fn aim(&mut self, dir: Position, steps: i64) {
        self.registers[DIR..=STEPS].copy_from_slice(&[dir.floor, dir.row, dir.col, steps]);
    }

    #[inline(always)]
    pub fn dir(&self) -> Position {
        Position::new(
            self.registers[DIR],
            self.registers[DIR + 1],
            self.registers[DIR + 2],
        )
    }

    #[inline(always)]
    pub fn slots(&self) -> &[i64] {
        &self.registers[self.layout.slot_range()]
    }

    #[inline(always)]
    pub fn slots_mut(&mut self) -> &mut [i64] {
        &mut self.registers[self.layout.slot_range()]
    }

    /// The value of an operation, noting a fault if it has none.
    #[inline(always)]
    pub fn checked(&mut self, result: Option<i64>) -> i64 {
        result.unwrap_or_else(|| {
            self.faulted = true;
            0
        })
    }
}
