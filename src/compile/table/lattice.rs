//! The board with a margin around it, so that a step is one addition and needs no test of the border.

use crate::board::Shape;
use crate::position::Position;

/// An index into the lattice.
pub type Site = u32;

#[derive(Clone, Copy)]
pub struct Lattice {
    pub shape: Shape,
    pub sites: usize,
    origin: usize,
    row_stride: usize,
    floor_stride: usize,
}

impl Lattice {
    /// `margin` is the longest step along each axis. `None` if there would be too many sites.
    pub fn new(shape: Shape, margin: Position) -> Option<Self> {
        // One gap serves the rows on both sides of it, and likewise for floors.
        let row_stride = shape.width + margin.col as usize;
        let floor_stride = (shape.height + margin.row as usize) * row_stride;
        let origin = margin.floor as usize * floor_stride
            + margin.row as usize * row_stride
            + margin.col as usize;
        let sites = 2 * origin + shape.floors * floor_stride;
        (sites <= i32::MAX as usize).then_some(Self {
            shape,
            sites,
            origin,
            row_stride,
            floor_stride,
        })
    }

    /// To be added with wrapping.
    pub fn offset(self, dir: Position) -> Site {
        (dir.floor * self.floor_stride as i64 + dir.row * self.row_stride as i64 + dir.col) as Site
    }

    pub fn site(self, position: Position) -> Site {
        self.offset(position).wrapping_add(self.origin as Site)
    }

    pub fn site_of_cell(self, cell: usize) -> Site {
        self.site(self.shape.position(cell))
    }

    #[inline]
    pub fn position(self, site: Site) -> Position {
        let (rest, row_stride, floor_stride) = (
            site - self.origin as Site,
            self.row_stride as Site,
            self.floor_stride as Site,
        );
        let (floor, rest) = if self.shape.floors == 1 {
            (0, rest)
        } else {
            (rest / floor_stride, rest % floor_stride)
        };
        Position::new(
            floor.into(),
            (rest / row_stride).into(),
            (rest % row_stride).into(),
        )
    }

    /// The number of the cell at a site that is on the board.
    #[inline]
    pub fn cell(self, site: Site) -> usize {
        let Position { floor, row, col } = self.position(site);
        (floor as usize * self.shape.height + row as usize) * self.shape.width + col as usize
    }

    /// The first cell of each row, and its site.
    pub fn rows(self) -> impl Iterator<Item = (usize, usize)> {
        (0..self.shape.cells())
            .step_by(self.shape.width)
            .map(move |cell| (cell, self.site_of_cell(cell) as usize))
    }
}
