//! The moves from a state: those in the tables that the other pieces leave room for.

use crate::search::pieces::Site;
use crate::search::pieces::moves::{Layer, Options, Outcome, Ray};
use crate::search::pieces::tables::Tables;

pub struct Successor {
    /// The mover and then any piece that it pushes, each with its new site.
    shifts: [(u32, Site); 2],
    count: usize,
    pub outcome: Outcome,
}

impl Successor {
    #[inline]
    pub fn moved(&self) -> &[(u32, Site)] {
        &self.shifts[..self.count]
    }

    /// Shows `read` the sites after it, and puts them back.
    #[inline]
    pub fn applied_to<T>(&self, sites: &mut [Site], read: impl FnOnce(&[Site]) -> T) -> T {
        let before = self.shifts.map(|(piece, _)| (piece, sites[piece as usize]));
        self.shifts
            .iter()
            .for_each(|&(piece, site)| sites[piece as usize] = site);
        let result = read(sites);
        before
            .iter()
            .for_each(|&(piece, site)| sites[piece as usize] = site);
        result
    }
}

/// The cells of one piece at one site: words of the occupancy, and their bits.
#[derive(Clone, Default)]
struct Footprint {
    first: (usize, u64),
    rest: Box<[(usize, u64)]>,
}

impl Footprint {
    /// From cells in order.
    fn new(cells: impl Iterator<Item = usize>) -> Self {
        let mut words = Vec::new();
        for cell in cells {
            match words.last_mut() {
                Some((word, bits)) if *word == cell / 64 => *bits |= 1 << (cell % 64),
                _ => words.push((cell / 64, 1 << (cell % 64))),
            }
        }
        Self {
            first: words.pop().unwrap_or_default(),
            rest: words.into(),
        }
    }

    #[inline]
    fn toggle(&self, occupancy: &mut [u64]) {
        let mut toggle = |&(word, bits): &(usize, u64)| occupancy[word] ^= bits;
        toggle(&self.first);
        self.rest.iter().for_each(toggle);
    }

    #[inline]
    fn fits(&self, occupancy: &[u64]) -> bool {
        let is_free = |&(word, bits): &(usize, u64)| occupancy[word] & bits == 0;
        is_free(&self.first) && self.rest.iter().all(is_free)
    }
}

pub struct Successors<'a> {
    tables: &'a Tables<'a>,
    /// By class and site.
    footprints: Vec<Vec<Footprint>>,
    /// A bit for each cell that a piece is on. It is empty between two states.
    occupancy: Vec<u64>,
    found: Vec<Successor>,
}

impl<'a> Successors<'a> {
    pub fn new(tables: &'a Tables<'a>) -> Self {
        let (shape, mut footprints) = (tables.shape, Vec::new());
        for class in &tables.moves.classes {
            let (piece, mut own) = (
                &tables.model.pieces[class.members[0]],
                vec![None; shape.cells()],
            );
            let hops = class
                .all_options()
                .flat_map(|(_, it)| &it.rays)
                .flat_map(|ray| &ray.hops);
            for site in hops.map(|hop| hop.to).chain(class.sites.iter().copied()) {
                let cells = piece
                    .cells(shape.position(site as usize))
                    .filter_map(|it| shape.cell(it));
                own[site as usize].get_or_insert_with(|| Footprint::new(cells));
            }
            footprints.push(own.into_iter().map(Option::unwrap_or_default).collect());
        }
        Self {
            tables,
            footprints,
            occupancy: vec![0; shape.cells().div_ceil(64)],
            found: Vec::new(),
        }
    }

    #[inline]
    pub fn of(&mut self, sites: &[Site], layer: Layer) -> &[Successor] {
        let moves = &self.tables.moves;
        let pieces = || {
            moves
                .class_of
                .iter()
                .zip(sites)
                .map(|(&class, &site)| (class, site as usize))
        };
        self.found.clear();
        pieces().for_each(|(class, site)| self.footprints[class][site].toggle(&mut self.occupancy));
        for (piece, (class, site)) in pieces().enumerate() {
            let options = &moves.classes[class].options[layer as usize][site];
            self.footprints[class][site].toggle(&mut self.occupancy);
            options
                .rays
                .iter()
                .for_each(|ray| self.follow(piece as u32, class, ray));
            self.push(piece as u32, options, sites);
            self.footprints[class][site].toggle(&mut self.occupancy);
        }
        pieces().for_each(|(class, site)| self.footprints[class][site].toggle(&mut self.occupancy));
        &self.found
    }

    #[inline]
    fn follow(&mut self, piece: u32, class: usize, ray: &Ray) {
        let (hops, footprints) = (&ray.hops[..], &self.footprints[class]);
        let reach = hops
            .iter()
            .take_while(|hop| footprints[hop.to as usize].fits(&self.occupancy))
            .count();
        for hop in hops[..reach].iter().rev().filter(|hop| hop.is_stop) {
            if let Some(outcome) = hop.outcome {
                self.found.push(Successor {
                    shifts: [(piece, hop.to); 2],
                    count: 1,
                    outcome,
                });
            }
            if ray.until_blocked {
                break;
            }
        }
    }

    /// Where any piece pushes, all have one cell.
    #[inline]
    fn push(&mut self, mover: u32, options: &Options, sites: &[Site]) {
        let is_taken = |site: Site| self.occupancy[site as usize / 64] >> (site % 64) & 1 == 1;
        for push in options
            .pushes
            .iter()
            .filter(|it| is_taken(it.to) && !is_taken(it.beyond))
        {
            let mut members = self.tables.moves.classes[push.class].members.iter();
            if let Some(&pushed) = members.find(|&&piece| sites[piece] == push.to) {
                let shifts = [(mover, push.to), (pushed as u32, push.beyond)];
                self.found.push(Successor {
                    shifts,
                    count: 2,
                    outcome: push.outcome,
                });
            }
        }
    }
}
