//! Games in which tiles fill all cells but one, and the goal names a cell for each.

use super::{Analysis, Fare, Price, Site};
use crate::compile::{Locus, Machine};
use crate::position::Position;

/// Cells are numbered from 0, in the order of `sites`.
pub struct Sliding {
    pub sites: Vec<Site>,
    /// The cells between which any tile may slide, either way, as a mask for each.
    pub neighbours: Vec<u32>,
    /// For each byte of a mask, the neighbours of its cells by its value.
    borders: [[u32; 256]; 4],
    /// The cell of each tile, and then of the gap.
    pub start: Vec<usize>,
    pub goal: Vec<usize>,
    /// Of any move.
    pub price: Price,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Solvability {
    Solvable,
    WrongParity,
    Unknown,
}

/// The set bits of a mask.
#[inline]
pub fn cells_of(mut mask: u32) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let cell = (mask != 0).then(|| mask.trailing_zeros() as usize)?;
        mask &= mask - 1;
        Some(cell)
    })
}

impl Sliding {
    pub fn new(analysis: &Analysis, start: &[Position]) -> Option<Self> {
        let (model, program) = (analysis.model, analysis.program);
        let sites = analysis.exact_tracks()?.used_sites();
        let is_plain = sites.len() == start.len() + 1
            && sites.len() <= u32::BITS as usize
            && model.slot_count() == 0
            && program.invariants.is_empty()
            && !analysis.terrain.has_sinks()
            && model.pieces.iter().all(|piece| piece.offsets.len() == 1);
        let [targets] = &analysis.targets.as_ref().filter(|_| is_plain)?[..] else {
            return None;
        };
        let only_end = |ends: &Option<Vec<Site>>| {
            ends.as_ref()
                .filter(|ends| ends.len() == 1)
                .map(|ends| ends[0])
        };
        let goal: Vec<_> = targets.iter().map(only_end).collect::<Option<_>>()?;
        let mut machine = Machine::new(program);
        for (tile, &site) in goal.iter().enumerate() {
            machine
                .frame
                .place(Locus::Piece(tile), analysis.sites.spot(site));
        }
        if !machine.is_goal() || machine.frame.faulted {
            return None;
        }
        let start = start.iter().map(|&position| analysis.sites.find(position));
        let (neighbours, price) = slides(analysis, &sites)?;
        Some(Self {
            start: with_gap(&sites, &start.collect::<Option<Vec<_>>>()?)?,
            goal: with_gap(&sites, &goal)?,
            borders: borders(&neighbours),
            sites,
            neighbours,
            price,
        })
    }

    pub fn tiles(&self) -> usize {
        self.sites.len() - 1
    }

    pub fn all_cells(&self) -> u32 {
        u32::MAX >> (u32::BITS as usize - self.sites.len())
    }

    #[inline]
    pub fn around(&self, cells: u32) -> u32 {
        let bytes = cells.to_le_bytes().into_iter().zip(&self.borders);
        bytes.fold(0, |around, (byte, table)| around | table[usize::from(byte)])
    }

    /// The cells of `free` that are joined to `cell` through it.
    #[inline]
    pub fn region(&self, cell: usize, free: u32) -> u32 {
        let (mut region, mut front) = (1 << cell, 1 << cell);
        while front != 0 {
            front = self.around(front) & free & !region;
            region |= front;
        }
        region
    }

    /// The steps from `cell` to each cell that it is joined to.
    pub fn distances(&self, cell: usize) -> Vec<usize> {
        let mut distances = vec![0; self.sites.len()];
        let (mut seen, mut front, mut distance) = (1 << cell, 1 << cell, 0);
        while front != 0 {
            cells_of(front).for_each(|cell| distances[cell] = distance);
            front = self.around(front) & !seen;
            (seen, distance) = (seen | front, distance + 1);
        }
        distances
    }

    /// Whether the cells can be coloured like a chessboard, so that every slide changes colour.
    pub fn is_bipartite(&self) -> bool {
        let distances = self.distances(0);
        (0..self.sites.len()).all(|cell| {
            cells_of(self.neighbours[cell]).all(|other| distances[cell] % 2 != distances[other] % 2)
        })
    }

    /// Each slide swaps two places of the arrangement and, on a bipartite board, changes the gap's
    /// colour. By Wilson's theorem on graph puzzles nothing else stands in the way, unless one cell
    /// cuts the board in two, or it is a ring, or it is one particular board of seven cells.
    pub fn solvability(&self) -> Solvability {
        let (cells, gap) = (self.sites.len(), self.tiles());
        let is_joined = |free: u32| self.region(free.trailing_zeros() as usize, free) == free;
        if !is_joined(self.all_cells()) {
            return Solvability::Unknown;
        }
        let (mut arrangement, mut parity) = (
            self.start.clone(),
            self.distances(self.start[gap])[self.goal[gap]],
        );
        for (tile, home) in self.goal.iter().enumerate() {
            if let Some(holder) = (tile + 1..cells).find(|&other| arrangement[other] == *home) {
                arrangement.swap(tile, holder);
                parity += 1;
            }
        }
        if self.is_bipartite() && parity % 2 == 1 {
            Solvability::WrongParity
        } else if cells != 7
            && self.neighbours.iter().any(|mask| mask.count_ones() > 2)
            && (0..cells).all(|cut| is_joined(self.all_cells() & !(1 << cut)))
        {
            Solvability::Solvable
        } else {
            Solvability::Unknown
        }
    }
}

fn borders(neighbours: &[u32]) -> [[u32; 256]; 4] {
    let mut tables = [[0; 256]; 4];
    for (table, cells) in tables.iter_mut().zip(neighbours.chunks(8)) {
        for byte in 1..1_usize << cells.len() {
            table[byte] = table[byte & (byte - 1)] | cells[byte.trailing_zeros() as usize];
        }
    }
    tables
}

/// The cells of `tiles` and then the one left over, if they are distinct.
fn with_gap(sites: &[Site], tiles: &[Site]) -> Option<Vec<usize>> {
    let all = tiles
        .iter()
        .chain(sites.iter().filter(|site| !tiles.contains(site)));
    let cells: Option<Vec<_>> = all.map(|site| sites.binary_search(site).ok()).collect();
    cells.filter(|cells| cells.len() == sites.len())
}

/// The moves, if they are the same for each tile, go both ways, and have one price above zero. With
/// one gap, only the first hop of a ray can be taken.
fn slides(analysis: &Analysis, sites: &[Site]) -> Option<(Vec<u32>, Price)> {
    let (mut common, mut common_price) = (None, None);
    for track in &analysis.exact_tracks()?.of_kind {
        let mut neighbours = vec![0_u32; sites.len()];
        for (from, ray) in track.all_rays() {
            match ray.hops[0].fare {
                _ if !ray.shoves.is_empty() => return None,
                None | Some(Fare::Refused) => continue,
                Some(Fare::Priced(price)) if *common_price.get_or_insert(price) == price => {}
                _ => return None,
            }
            let cell = |site| sites.binary_search(&site).ok();
            neighbours[cell(from)?] |= 1 << cell(ray.hops[0].to)?;
        }
        if *common.get_or_insert_with(|| neighbours.clone()) != neighbours {
            return None;
        }
    }
    let (neighbours, price) = common.zip(common_price)?;
    let leads_back =
        |cell| cells_of(neighbours[cell]).all(|other| neighbours[other] >> cell & 1 == 1);
    (price > 0 && (0..sites.len()).all(leads_back)).then_some((neighbours, price))
}
