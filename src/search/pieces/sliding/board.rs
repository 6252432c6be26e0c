//! A board of sliding tiles that is small enough for a set of its cells to be one word.

pub struct Board {
    /// The cells between which any tile may slide, either way, as a mask for each.
    pub neighbours: Vec<u32>,
    /// For each byte of a mask, the neighbours of its cells by its value.
    borders: Box<[[u32; 256]; 4]>,
    /// The cell of each tile, and then of the gap.
    pub start: Vec<usize>,
    pub goal: Vec<usize>,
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

impl Board {
    /// `None` if it is too large, or a slide cannot be taken back.
    pub fn new(slides: &[(usize, usize)], start: Vec<usize>, goal: Vec<usize>) -> Option<Self> {
        let leads_back = |&(from, to): &(usize, usize)| slides.binary_search(&(to, from)).is_ok();
        (start.len() <= u32::BITS as usize && slides.iter().all(leads_back)).then(|| {
            let mut neighbours = vec![0; start.len()];
            slides
                .iter()
                .for_each(|&(from, to)| neighbours[from] |= 1 << to);
            Self {
                borders: Box::new(borders(&neighbours)),
                neighbours,
                start,
                goal,
            }
        })
    }

    pub fn tiles(&self) -> usize {
        self.neighbours.len() - 1
    }

    pub fn all_cells(&self) -> u32 {
        u32::MAX >> (u32::BITS as usize - self.neighbours.len())
    }

    #[inline]
    pub fn around(&self, cells: u32) -> u32 {
        let bytes = cells.to_le_bytes().into_iter().zip(&*self.borders);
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
        let mut distances = vec![0; self.neighbours.len()];
        let (mut seen, mut front, mut distance) = (1 << cell, 1 << cell, 0);
        while front != 0 {
            cells_of(front).for_each(|cell| distances[cell] = distance);
            front = self.around(front) & !seen;
            (seen, distance) = (seen | front, distance + 1);
        }
        distances
    }

    /// By Wilson's theorem on graph puzzles, nothing but parity keeps an arrangement out of reach,
    /// unless one cell cuts the board in two, or it is a ring, or one particular board of seven cells.
    pub fn allows_all_of_a_parity(&self) -> bool {
        let is_joined = |free: u32| self.region(free.trailing_zeros() as usize, free) == free;
        self.neighbours.len() != 7
            && self.neighbours.iter().any(|mask| mask.count_ones() > 2)
            && is_joined(self.all_cells())
            && (0..self.neighbours.len()).all(|cut| is_joined(self.all_cells() & !(1 << cut)))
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
