//! Sorts the cells into classes that the rules cannot tell apart.

use std::ops::BitOrAssign;

use hashbrown::HashMap;

use super::features::Features;
use super::lattice::Lattice;
use crate::board::{Board, Codes};
use crate::budget::{Budget, Exhausted};
use crate::buffer::Buffer;
use crate::position::Axis;

/// The class of the margin.
pub const MARGIN: u8 = 0;
/// With more kinds of row and column than this, each cell is looked at by itself.
const MAX_BANDS: usize = 1024;

/// A flag for each class.
pub type ClassSet = [bool; 256];

pub struct Classes {
    pub lattice: Lattice,
    /// The class of each site.
    pub sites: Buffer<u8>,
    /// A cell of each class.
    pub examples: Vec<usize>,
    /// For each class, a number that is shared by the classes that are alike to leave.
    pub origins: Vec<u8>,
}

/// Classification stops early when there are more classes than a byte can number.
enum Stop {
    TooMany,
    Exhausted(Exhausted),
}

struct Sorter<'a> {
    features: &'a mut Features,
    budget: &'a Budget,
    values: Vec<Option<i64>>,
    classes: HashMap<Vec<Option<i64>>, u8>,
    origin_numbers: HashMap<Vec<Option<i64>>, u8>,
    examples: Vec<usize>,
    origins: Vec<u8>,
}

impl Classes {
    /// `None` if the rules tell too many cells apart.
    pub fn new(
        board: &Board,
        lattice: Lattice,
        features: &mut Features,
        budget: &Budget,
    ) -> Result<Option<Self>, Exhausted> {
        let mut sites = Buffer::dense(lattice.sites, budget)?;
        let (classes, origin_numbers) = (HashMap::new(), HashMap::new());
        let mut sorter = Sorter {
            features,
            budget,
            values: Vec::new(),
            classes,
            origin_numbers,
            examples: vec![0],
            origins: vec![0],
        };
        match sorter.sort(board, lattice, &mut sites) {
            Ok(()) => Ok(Some(Self {
                lattice,
                sites,
                examples: sorter.examples,
                origins: sorter.origins,
            })),
            Err(Stop::TooMany) => Ok(None),
            Err(Stop::Exhausted(exhausted)) => Err(exhausted),
        }
    }

    /// Counting the margin.
    pub fn count(&self) -> usize {
        self.examples.len()
    }

    pub fn origin_count(&self) -> usize {
        self.origins
            .iter()
            .max()
            .map_or(1, |&last| usize::from(last) + 1)
    }

    pub fn set(&self, mut test: impl FnMut(usize) -> bool) -> ClassSet {
        let mut set = [false; 256];
        (1..self.count()).for_each(|class| set[class] = test(class));
        set
    }

    /// Sets the zeroed entry of each site whose class is not in `open` to `wall`.
    pub fn paint<T: Copy + Default + BitOrAssign>(
        &self,
        entries: &mut [T],
        open: &ClassSet,
        wall: T,
    ) {
        let walls: Vec<u8> = (0..self.count())
            .filter(|&class| !open[class])
            .map(|class| class as u8)
            .collect();
        paint(entries, &self.sites, &walls, wall);
    }

    /// The sites of these classes, ascending, unless there are more than `most`.
    pub fn few_sites(&self, classes: &ClassSet, most: usize) -> Option<Vec<u32>> {
        let members = (1..self.count()).filter(|&class| classes[class]);
        let sites = members.flat_map(|class| memchr::memchr_iter(class as u8, &self.sites));
        let mut sites: Vec<_> = sites.take(most + 1).map(|site| site as u32).collect();
        sites.sort_unstable();
        (sites.len() <= most).then_some(sites)
    }
}

/// A pass for each class is quicker than a look-up for each site, because it runs on vectors.
#[multiversion::multiversion(targets("x86_64+avx2"))]
fn paint<T: Copy + Default + BitOrAssign>(
    entries: &mut [T],
    sites: &[u8],
    classes: &[u8],
    value: T,
) {
    const CACHED: usize = 4096;
    for (entries, sites) in entries.chunks_mut(CACHED).zip(sites.chunks(CACHED)) {
        for &wanted in classes {
            for (entry, &class) in entries.iter_mut().zip(sites) {
                *entry |= if class == wanted { value } else { T::default() };
            }
        }
    }
}

impl Sorter<'_> {
    fn class_of(&mut self, cell: usize) -> Result<u8, Stop> {
        self.features.of_cell(cell, &mut self.values);
        self.budget
            .tick(self.features.work())
            .map_err(Stop::Exhausted)?;
        if let Some(&class) = self.classes.get(&self.values) {
            return Ok(class);
        }
        let class = u8::try_from(self.examples.len()).map_err(|_| Stop::TooMany)?;
        let next_origin = self.origin_numbers.len() as u8;
        self.origins.push(
            *self
                .origin_numbers
                .entry_ref(&self.values[..self.features.of_origin])
                .or_insert(next_origin),
        );
        self.classes.insert(self.values.clone(), class);
        self.examples.push(cell);
        Ok(class)
    }

    fn sort(&mut self, board: &Board, lattice: Lattice, sites: &mut [u8]) -> Result<(), Stop> {
        let width = board.shape.width;
        let [floors, rows, cols] = Axis::ALL.map(|axis| self.features.bands(axis));
        let count = |bands: &[u32]| bands.iter().max().map_or(1, |&last| last as usize + 1);
        let (row_bands, col_bands) = (count(&rows), count(&cols));
        let bands = count(&floors) * row_bands * col_bands;
        let (Codes::Narrow(codes), false) = (
            board.codes(),
            self.features.is_irregular || bands > MAX_BANDS,
        ) else {
            return lattice.rows().try_for_each(|(cell, site)| {
                (0..width).try_for_each(|col| {
                    self.class_of(cell + col)
                        .map(|class| sites[site + col] = class)
                })
            });
        };
        let runs: Vec<_> = cols
            .chunk_by(|a, b| a == b)
            .map(|run| (run[0] as usize, run.len()))
            .collect();
        let mut by_code = vec![[MARGIN; 256]; bands];
        for (mut cell, mut site) in lattice.rows() {
            self.budget.tick(width / 8 + 1).map_err(Stop::Exhausted)?;
            let position = board.shape.position(cell);
            let line_band = floors[position.floor as usize] as usize * row_bands
                + rows[position.row as usize] as usize;
            for &(col_band, length) in &runs {
                let known = &mut by_code[line_band * col_bands + col_band];
                self.sort_run(
                    cell,
                    &codes[cell..cell + length],
                    &mut sites[site..site + length],
                    known,
                )?;
                (cell, site) = (cell + length, site + length);
            }
        }
        for place in self.features.listed.clone() {
            for &cell in place.cells() {
                sites[lattice.site_of_cell(cell as usize) as usize] =
                    self.class_of(cell as usize)?;
            }
        }
        Ok(())
    }

    /// Looks each code up in `known`, and fills that in for the codes that are new.
    fn sort_run(
        &mut self,
        first_cell: usize,
        codes: &[u8],
        classes: &mut [u8],
        known: &mut [u8; 256],
    ) -> Result<(), Stop> {
        classes
            .iter_mut()
            .zip(codes)
            .for_each(|(class, &code)| *class = known[usize::from(code)]);
        let first_new = memchr::memchr(MARGIN, classes).unwrap_or(classes.len());
        for (index, class) in classes.iter_mut().enumerate().skip(first_new) {
            let (cell, entry) = (first_cell + index, &mut known[usize::from(codes[index])]);
            if *entry == MARGIN
                && !self
                    .features
                    .listed
                    .iter()
                    .any(|place| place.has_cell(cell))
            {
                *entry = self.class_of(cell)?;
            }
            *class = *entry;
        }
        Ok(())
    }
}
