//! Packs a state into one integer: a few bits for each piece, and above them its layer.

use smallvec::{SmallVec, smallvec};

use crate::compile::Packing;
use crate::compile::pieces::{Merger, Site, Tracks};
use crate::model::Slots;

/// A piece's place among those that it is merged with.
#[derive(Clone, Copy)]
struct Link {
    first: usize,
    before: Option<usize>,
    after: Option<usize>,
}

pub struct Keys<'a> {
    merger: &'a Merger<'a>,
    links: Vec<Link>,
    /// The sites that pieces can reach. A key holds indices into them.
    used: Vec<Site>,
    ranks: Vec<u32>,
    piece_bits: usize,
    layers: &'a Packing,
    slots: usize,
    pub bits: usize,
}

impl<'a> Keys<'a> {
    /// `None` if a state takes too many bits.
    pub fn new(
        tracks: &Tracks,
        merger: &'a Merger,
        pieces: usize,
        (layers, slots): (&'a Packing, usize),
    ) -> Option<Self> {
        let bits_for = |count: u64| (u64::BITS - count.saturating_sub(1).leading_zeros()) as usize;
        let used = tracks.used_sites();
        let mut ranks = vec![0; used.last().map_or(0, |&last| last as usize + 1)];
        (0..)
            .zip(&used)
            .for_each(|(rank, &site)| ranks[site as usize] = rank);
        let alone = |first| Link {
            first,
            before: None,
            after: None,
        };
        let mut links: Vec<_> = (0..pieces).map(alone).collect();
        for pair in merger.sets.iter().flat_map(|set| set.windows(2)) {
            links[pair[0]].after = Some(pair[1]);
            links[pair[1]].before = Some(pair[0]);
            links[pair[1]].first = links[pair[0]].first;
        }
        let piece_bits = bits_for(used.len() as u64);
        let bits = pieces * piece_bits + bits_for(layers.keys()?);
        (bits <= u128::BITS as usize).then_some(Self {
            merger,
            links,
            used,
            ranks,
            piece_bits,
            layers,
            slots,
            bits,
        })
    }

    /// Wraps only for the layer of a full key, which is then zero.
    #[inline]
    fn field(&self, index: usize, value: u64) -> u128 {
        u128::from(value).wrapping_shl((index * self.piece_bits) as u32)
    }

    /// What changes a key's field for `piece` from one site to another.
    #[inline]
    fn change(&self, piece: usize, old: Site, new: Site) -> u128 {
        self.field(
            piece,
            (self.ranks[old as usize] ^ self.ranks[new as usize]).into(),
        )
    }

    /// The bits that are not the layer's.
    pub fn pieces_mask(&self) -> u128 {
        let bits = (self.links.len() * self.piece_bits) as u32;
        !u128::MAX.unbounded_shl(bits)
    }

    pub fn pack(&self, sites: &[Site], slots: &[i64]) -> u128 {
        let (mut sites, mut slots) = (
            SmallVec::<[Site; 32]>::from_slice(sites),
            Slots::from_slice(slots),
        );
        self.merger.merge(&mut sites, &mut slots);
        let field =
            |(piece, &site): (usize, &Site)| self.field(piece, self.ranks[site as usize].into());
        let layer = self.field(sites.len(), self.layers.word(&slots));
        sites
            .iter()
            .enumerate()
            .map(field)
            .fold(layer, |key, field| key | field)
    }

    /// Fills in `sites`, and gives the layer.
    #[inline]
    pub fn unpack(&self, mut key: u128, sites: &mut [Site]) -> u64 {
        for site in sites {
            *site = self.used[key as usize & ((1 << self.piece_bits) - 1)];
            key >>= self.piece_bits % 32;
        }
        key as u64
    }

    pub fn slots(&self, layer: u64) -> Slots {
        let mut slots = smallvec![0; self.slots];
        self.layers.unpack(&[layer], &mut slots);
        slots
    }

    /// The key after a move from the state `key`, whose pieces are on `sites`.
    #[inline]
    pub fn after(
        &self,
        key: u128,
        sites: &[Site],
        moved: &[(u32, Site)],
        [old, new]: [u64; 2],
    ) -> u128 {
        let set_of = |piece: u32| self.links[piece as usize].first;
        let is_one_of_each = match *moved {
            [] | [_] => true,
            [(a, _), (b, _)] => set_of(a) != set_of(b),
            _ => false,
        };
        if !is_one_of_each || self.merger.changes_slots() {
            let mut sites = SmallVec::<[Site; 32]>::from_slice(sites);
            moved
                .iter()
                .for_each(|&(piece, site)| sites[piece as usize] = site);
            return self.pack(&sites, &self.slots(new));
        }
        let changes = moved
            .iter()
            .map(|&(piece, site)| self.reinsert(sites, piece as usize, site));
        changes.fold(key ^ self.field(sites.len(), old ^ new), |key, change| {
            key ^ change
        })
    }

    /// What changes a key when one piece of a sorted set goes to `site`, and the set stays sorted.
    #[inline]
    fn reinsert(&self, sites: &[Site], mut hole: usize, site: Site) -> u128 {
        let mut change = 0;
        while let Some(next) = self.links[hole].after.filter(|&next| sites[next] < site) {
            change ^= self.change(hole, sites[hole], sites[next]);
            hole = next;
        }
        while let Some(next) = self.links[hole].before.filter(|&next| sites[next] > site) {
            change ^= self.change(hole, sites[hole], sites[next]);
            hole = next;
        }
        change ^ self.change(hole, sites[hole], site)
    }
}
