//! Packs a state into a few words: a field for each piece, and one for its layer. The sites of like
//! pieces are in order.

use smallvec::SmallVec;

use super::successors::Successor;
use crate::search::pieces::Site;
use crate::search::pieces::bits::Bits;
use crate::search::pieces::moves::Layer;
use crate::search::pieces::tables::Tables;

/// A piece's first bit, and the like pieces next to it.
#[derive(Clone, Copy)]
struct Field {
    offset: usize,
    before: Option<usize>,
    after: Option<usize>,
}

pub struct Keys<'a> {
    tables: &'a Tables<'a>,
    fields: Vec<Field>,
    /// The sites that pieces can reach. A key holds indices into them.
    used: Vec<Site>,
    ranks: Vec<u32>,
    site_bits: usize,
    layer_bits: usize,
    has_names: bool,
    pub words: usize,
}

fn bits_for(count: usize) -> usize {
    (usize::BITS - count.saturating_sub(1).leading_zeros()) as usize
}

impl<'a> Keys<'a> {
    pub fn new(tables: &'a Tables<'a>) -> Self {
        let (used, mut ranks) = (tables.used_sites(), vec![0; tables.shape.cells()]);
        (0..)
            .zip(&used)
            .for_each(|(rank, &site)| ranks[site as usize] = rank);
        let (site_bits, layer_bits) = (bits_for(used.len()), bits_for(tables.moves.layers.len()));
        let mut end = layer_bits;
        let field = |_| {
            let offset = if end % 64 + site_bits > 64 {
                end.next_multiple_of(64)
            } else {
                end
            };
            end = offset + site_bits;
            Field {
                offset,
                before: None,
                after: None,
            }
        };
        let mut fields: Vec<_> = (0..tables.model.pieces.len()).map(field).collect();
        for pair in tables.kinds.members.iter().flat_map(|kind| kind.windows(2)) {
            (fields[pair[0]].after, fields[pair[1]].before) = (Some(pair[1]), Some(pair[0]));
        }
        let has_names = tables.kinds.names.iter().any(Option::is_some);
        Self {
            tables,
            fields,
            used,
            ranks,
            site_bits,
            layer_bits,
            has_names,
            words: end.div_ceil(64),
        }
    }

    /// The bits that are not the layer's.
    pub fn pieces_mask<const N: usize>(&self) -> Bits<N> {
        Bits::of(self.layer_bits as u16..64 * N as u16)
    }

    pub fn pack<const N: usize>(&self, sites: &[Site], mut layer: Layer) -> Bits<N> {
        let (kinds, mut key) = (&self.tables.kinds, Bits::EMPTY);
        let named = kinds.names.iter().position(|&name| name == Some(layer));
        for members in &kinds.members {
            let mut sorted = SmallVec::<[usize; 16]>::from_slice(members);
            sorted.sort_unstable_by_key(|&piece| sites[piece]);
            for (&holder, piece) in members.iter().zip(sorted) {
                key = key.flipped(
                    self.fields[holder].offset,
                    self.ranks[sites[piece] as usize],
                );
                layer = kinds.names[holder]
                    .filter(|_| named == Some(piece))
                    .unwrap_or(layer);
            }
        }
        key.flipped(0, layer)
    }

    /// Fills in `sites`, and gives the layer.
    #[inline]
    pub fn unpack<const N: usize>(&self, key: Bits<N>, sites: &mut [Site]) -> Layer {
        for (site, field) in sites.iter_mut().zip(&self.fields) {
            *site = self.used[key.field(field.offset, self.site_bits) as usize];
        }
        key.field(0, self.layer_bits)
    }

    /// The key after a move from the state `key`, which has these sites and this layer.
    #[inline]
    pub fn after<const N: usize>(
        &self,
        key: Bits<N>,
        sites: &mut [Site],
        layer: Layer,
        successor: &Successor,
    ) -> Bits<N> {
        let kind_of = |piece: u32| self.tables.kinds.of_piece[piece as usize];
        let moved = successor.moved();
        if self.has_names || matches!(*moved, [(a, _), (b, _)] if kind_of(a) == kind_of(b)) {
            return successor.applied_to(sites, |sites| self.pack(sites, successor.outcome.layer));
        }
        let key = key.flipped(0, layer ^ successor.outcome.layer);
        (moved.iter()).fold(key, |key, &(piece, site)| {
            self.reinsert(key, sites, piece as usize, site)
        })
    }

    /// Takes one piece of a kind to `site`, so that the kind stays in order.
    #[inline]
    fn reinsert<const N: usize>(
        &self,
        mut key: Bits<N>,
        sites: &[Site],
        mut hole: usize,
        site: Site,
    ) -> Bits<N> {
        let mut put = |hole: usize, new: Site| {
            let change = self.ranks[sites[hole] as usize] ^ self.ranks[new as usize];
            key = key.flipped(self.fields[hole].offset, change);
        };
        let own = sites[hole];
        while let Some(next) = self.fields[hole].after.filter(|&next| sites[next] < site) {
            put(hole, sites[next]);
            hole = next;
        }
        while let Some(next) = self.fields[hole]
            .before
            .filter(|&next| site < own && sites[next] > site)
        {
            put(hole, sites[next]);
            hole = next;
        }
        put(hole, site);
        key
    }
}
