//! Numbers the positions that a piece can have.

use hashbrown::HashMap;

use crate::board::Shape;
use crate::compile::program::{GeometryCode, Program, direction};
use crate::compile::{NOWHERE, Spot};
use crate::position::Position;

/// A board's cell, or after those, a position off the board.
pub type Site = u32;

/// On a larger board, the positions off it are not listed beforehand.
const MAX_LISTED_CELLS: usize = 1 << 16;

#[derive(Clone)]
pub struct Sites {
    shape: Shape,
    outposts: Vec<Position>,
    numbers: HashMap<Position, Site>,
    /// No piece can come to a position that has no number yet.
    pub is_complete: bool,
}

impl Sites {
    pub fn new(program: &Program, may_leave: bool) -> Self {
        let shape = program.assembler.shape;
        let mut sites = Self {
            shape,
            outposts: Vec::new(),
            numbers: HashMap::new(),
            is_complete: !may_leave,
        };
        // A piece that leaves the board rests, so it is one step from a cell.
        if may_leave
            && shape.cells() <= MAX_LISTED_CELLS
            && let Some(directions) = fixed_directions(program)
        {
            for dir in directions {
                for cell in 0..shape.cells() {
                    sites.add(Spot::at(shape, shape.position(cell) + dir));
                }
            }
            sites.is_complete = true;
        }
        sites
    }

    pub fn count(&self) -> usize {
        self.shape.cells() + self.outposts.len()
    }

    /// The site of `spot`, which is numbered now if it is new.
    #[inline]
    pub fn add(&mut self, spot: Spot) -> Site {
        if spot.cell != NOWHERE {
            return spot.cell as Site;
        }
        let next = self.count() as Site;
        *self.numbers.entry(spot.position).or_insert_with(|| {
            self.outposts.push(spot.position);
            next
        })
    }

    pub fn find(&self, position: Position) -> Option<Site> {
        match self.shape.cell(position) {
            Some(cell) => Some(cell as Site),
            None => self.numbers.get(&position).copied(),
        }
    }

    #[inline]
    pub fn spot(&self, site: Site) -> Spot {
        match (site as usize).checked_sub(self.shape.cells()) {
            Some(outpost) => Spot {
                cell: NOWHERE,
                position: self.outposts[outpost],
            },
            None => Spot::of_cell(self.shape, site as usize),
        }
    }
}

fn fixed_directions(program: &Program) -> Option<Vec<Position>> {
    let mut all = Vec::new();
    for code in &program.moves {
        let directions = match &code.geometry {
            GeometryCode::Step { directions, .. } => directions,
            GeometryCode::Slider(slider) => &slider.directions,
            GeometryCode::Stay | GeometryCode::Goto(_) => continue,
        };
        all.extend(directions.fixed.as_ref()?.iter().copied().map(direction));
    }
    all.sort_unstable();
    all.dedup();
    Some(all)
}
