//! A set of cells.

use std::cell::OnceCell;
use std::rc::Rc;

use super::{Board, Codes};
use crate::budget::{Budget, Exhausted};
use crate::position::Position;

/// Longer lists of cells are tested through a bit for each cell of the board.
const SHORT_LIST: usize = 8;

pub struct Place {
    board: Rc<Board>,
    /// Every position off the board is in the place.
    outside: bool,
    /// Set when the place is "the cells that hold these codes", which needs no pass over the board.
    by_code: Option<Vec<bool>>,
    listed: OnceCell<Vec<u32>>,
    bits: OnceCell<Vec<u64>>,
}

impl Place {
    /// The cells whose value passes `test`.
    pub fn holding(board: &Rc<Board>, mut test: impl FnMut(i64) -> bool) -> Self {
        let Some(values) = board.uncoded() else {
            return Self::of_codes(board, board.palette().iter().copied().map(test).collect());
        };
        let cells = (0..).zip(values).filter(|&(_, &value)| test(value));
        Self::of_cells(board, cells.map(|(cell, _)| cell).collect())
    }

    pub fn of_codes(board: &Rc<Board>, codes: Vec<bool>) -> Self {
        Self {
            board: board.clone(),
            outside: false,
            by_code: Some(codes),
            listed: OnceCell::new(),
            bits: OnceCell::new(),
        }
    }

    pub fn of_cells(board: &Rc<Board>, mut cells: Vec<u32>) -> Self {
        cells.sort_unstable();
        cells.dedup();
        Self {
            board: board.clone(),
            outside: false,
            by_code: None,
            listed: cells.into(),
            bits: OnceCell::new(),
        }
    }

    pub fn outside(board: &Rc<Board>) -> Self {
        Self {
            outside: true,
            ..Self::holding(board, |_| false)
        }
    }

    /// The parts may lie on the board as it was at other moments.
    pub fn union(board: &Rc<Board>, parts: &[Rc<Place>]) -> Self {
        let masks: Option<Vec<&[bool]>> = (parts.iter())
            .map(|part| part.by_code().filter(|_| Rc::ptr_eq(&part.board, board)))
            .collect();
        let inside = match masks.filter(|_| board.uncoded().is_none()) {
            Some(masks) => {
                let codes = 0..board.palette().len();
                Self::of_codes(
                    board,
                    codes
                        .map(|code| masks.iter().any(|mask| mask[code]))
                        .collect(),
                )
            }
            None => Self::of_cells(
                board,
                parts
                    .iter()
                    .flat_map(|part| part.cells())
                    .copied()
                    .collect(),
            ),
        };
        Self {
            outside: parts.iter().any(|part| part.outside),
            ..inside
        }
    }

    /// The other cells of the board.
    pub fn complement(&self) -> Self {
        match &self.by_code {
            Some(codes) => {
                Self::of_codes(&self.board, codes.iter().map(|member| !member).collect())
            }
            None => {
                let all = 0..self.board.shape.cells() as u32;
                Self::of_cells(
                    &self.board,
                    all.filter(|&cell| !self.has_cell(cell as usize)).collect(),
                )
            }
        }
    }

    pub fn board(&self) -> &Rc<Board> {
        &self.board
    }

    pub fn has_outside(&self) -> bool {
        self.outside
    }

    pub fn by_code(&self) -> Option<&[bool]> {
        self.by_code.as_deref()
    }

    pub fn contains(&self, position: Position) -> bool {
        self.board
            .shape
            .cell(position)
            .map_or(self.outside, |cell| self.has_cell(cell))
    }

    #[inline]
    pub fn has_cell(&self, cell: usize) -> bool {
        if let Some(codes) = &self.by_code {
            return codes[self.board.code(cell)];
        }
        let cells = self.cells();
        if cells.len() <= SHORT_LIST {
            return cells.contains(&(cell as u32));
        }
        let bits = self.bits.get_or_init(|| {
            let mut bits = vec![0; self.board.shape.cells().div_ceil(64)];
            cells
                .iter()
                .for_each(|&cell| bits[cell as usize / 64] |= 1 << (cell % 64));
            bits
        });
        bits[cell / 64] >> (cell % 64) & 1 == 1
    }

    /// No cell of the board is in the place.
    pub fn is_empty(&self) -> bool {
        match &self.by_code {
            Some(codes) => self.board.codes_in_use().iter().all(|&code| !codes[code]),
            None => self.cells().is_empty(),
        }
    }

    /// No position is in the place, on the board or off it.
    pub fn is_nowhere(&self) -> bool {
        !self.outside && self.is_empty()
    }

    /// Fails unless there is memory for [`Self::cells`].
    pub fn afford_listing(&self, budget: &Budget) -> Result<(), Exhausted> {
        let afford = |cells: usize| budget.reserve(cells * size_of::<u32>());
        if self.listed.get().is_some() || afford(self.board.shape.cells()).is_ok() {
            return Ok(());
        }
        afford(self.scan().count())
    }

    /// In reading order.
    pub fn cells(&self) -> &[u32] {
        self.listed.get_or_init(|| self.list_by_code())
    }

    /// The cells in reading order, without listing them first.
    pub fn scan(&self) -> impl Iterator<Item = usize> {
        let listed = self.listed.get();
        let unlisted = 0..if listed.is_some() {
            0
        } else {
            self.board.shape.cells()
        };
        let listed = listed.into_iter().flatten().map(|&cell| cell as usize);
        listed.chain(unlisted.filter(|&cell| self.has_cell(cell)))
    }

    pub fn positions(&self) -> impl Iterator<Item = Position> {
        self.cells()
            .iter()
            .map(|&cell| self.board.shape.position(cell as usize))
    }

    fn list_by_code(&self) -> Vec<u32> {
        let mut members = self.board.codes_in_use().to_vec();
        members.retain(|&code| self.by_code().is_some_and(|codes| codes[code]));
        match (self.board.codes(), members.as_slice()) {
            (_, []) => Vec::new(),
            (Codes::Narrow(codes), &[code]) => memchr::memchr_iter(code as u8, codes)
                .map(|cell| cell as u32)
                .collect(),
            _ => (0..self.board.shape.cells() as u32)
                .filter(|&cell| self.has_cell(cell as usize))
                .collect(),
        }
    }
}
