//! Dijkstra's search where every move is a short straight ray that pays for the cells it passes.
//!
//! Each layer is stored along the axis by which it is entered, beside running sums of the tolls. The
//! stops of a ray then lie side by side, and are priced and tested as one vector.

mod dijkstra;
mod window;

pub use dijkstra::search;

use self::window::{Plane, Window};
use crate::compile::table::{BARRED, Edge, Table};
use crate::position::Position;

const LANES: usize = 8;
/// The walls on a ray this long still add up to less than `i16::MAX`.
const LONGEST_RAY: u32 = 31;
/// Room before and after a plane, for a vector that hangs over its end.
const PADDING: usize = LONGEST_RAY as usize + LANES;
/// The toll of a solid cell, and of the gap between two lines. No legal move costs as much.
const WALL: i16 = 1 << 10;
const MAX_LAYERS: usize = 8;

/// The proof that the search suits a table, and where it keeps things.
pub struct Lanes {
    /// For each layer, whether it is entered by vertical rays.
    is_upright: Vec<bool>,
    /// Each row of tolls that is paid along an axis.
    toll_planes: Vec<(u32, bool)>,
    height: usize,
    width: usize,
    plane_len: usize,
    /// A queued state is its layer, row and column, each in its own bits.
    row_shift: u32,
    layer_shift: u32,
}

impl Lanes {
    pub fn prove(table: &Table) -> Option<Self> {
        let shape = table.classes.lattice.shape;
        let bits = |count: usize| count.next_power_of_two().trailing_zeros();
        let layer_shift = bits(shape.width) + bits(shape.height);
        if shape.floors > 1
            || table.classes.origin_count() > 1
            || table.layers.len() > MAX_LAYERS
            || layer_shift + bits(table.layers.len()) >= u32::BITS
        {
            return None;
        }
        let (mut axes, mut toll_planes) = (vec![None; table.layers.len()], Vec::new());
        for edge in table.edges() {
            let (tolls, is_upright) = (edge.tolls?, edge.motion.dir.col == 0);
            let axis = axes[edge.target as usize].get_or_insert(is_upright);
            if *axis != is_upright || !fits_lanes(table, edge) {
                return None;
            }
            if !toll_planes.contains(&(tolls, is_upright)) {
                toll_planes.push((tolls, is_upright));
            }
        }
        (1..=MAX_LAYERS).contains(&toll_planes.len()).then(|| Self {
            is_upright: axes.into_iter().map(Option::unwrap_or_default).collect(),
            toll_planes,
            height: shape.height,
            width: shape.width,
            plane_len: (shape.height + 1) * (shape.width + 1) + 2 * PADDING,
            row_shift: bits(shape.width),
            layer_shift,
        })
    }

    pub fn bytes(&self) -> usize {
        (self.is_upright.len() + self.toll_planes.len()) * self.plane_len * size_of::<i16>()
    }

    fn plane(&self, number: usize, is_upright: bool) -> Plane {
        let (row_stride, col_stride) = if is_upright {
            (1, self.height + 1)
        } else {
            (self.width + 1, 1)
        };
        Plane {
            first: number * self.plane_len + PADDING,
            row_stride,
            col_stride,
        }
    }

    fn layer_plane(&self, layer: usize) -> Plane {
        self.plane(layer, self.is_upright[layer])
    }

    fn pack(&self, layer: u32, position: Position) -> u32 {
        layer << self.layer_shift | (position.row as u32) << self.row_shift | position.col as u32
    }

    #[inline(always)]
    fn unpack(&self, state: u32) -> [usize; 3] {
        let cell = state & ((1 << self.layer_shift) - 1);
        [
            state >> self.layer_shift,
            cell >> self.row_shift,
            cell & ((1 << self.row_shift) - 1),
        ]
        .map(|part| part as usize)
    }

    /// Fills each plane with the sum of the tolls before each entry. The sums wrap; differences do not.
    fn sum_tolls(&self, table: &Table, sums: &mut [i16]) {
        let (lattice, classes) = (table.classes.lattice, &table.classes.sites[..]);
        for (plane, &(row, is_upright)) in
            sums.chunks_exact_mut(self.plane_len).zip(&self.toll_planes)
        {
            let tolls: [i16; 256] = std::array::from_fn(|class| {
                table
                    .row(row)
                    .get(class)
                    .map_or(WALL, |&toll| toll.min(WALL as u32) as i16)
            });
            let (along, across, lines, length) = match is_upright {
                true => (
                    Position::flat(1, 0),
                    Position::flat(0, 1),
                    self.width,
                    self.height,
                ),
                false => (
                    Position::flat(0, 1),
                    Position::flat(1, 0),
                    self.height,
                    self.width,
                ),
            };
            let (mut entries, mut sum) = (plane.iter_mut(), 0_i16);
            let mut add = |toll: i16| {
                if let Some(entry) = entries.next() {
                    *entry = sum;
                }
                sum = sum.wrapping_add(toll);
            };
            (0..PADDING).for_each(|_| add(WALL));
            for line in 0..lines {
                let first =
                    lattice.site(Position::ZERO) as usize + line * lattice.offset(across) as usize;
                let line = classes[first..]
                    .iter()
                    .step_by(lattice.offset(along) as usize);
                line.take(length)
                    .for_each(|&class| add(tolls[usize::from(class)]));
                add(WALL);
            }
            (0..PADDING).for_each(|_| add(WALL));
        }
    }

    fn windows(&self, table: &Table, source: u32) -> Vec<Window> {
        let mut windows = Vec::new();
        for edge in &table.layers[source as usize].edges {
            let (motion, is_upright) = (edge.motion, edge.motion.dir.col == 0);
            let is_forward = motion.dir.row + motion.dir.col > 0;
            let (shortest, longest) = (motion.shortest as isize, motion.longest as isize);
            let (first, last) = if is_forward {
                (shortest, longest)
            } else {
                (-longest, -shortest)
            };
            let tolls = self
                .toll_planes
                .iter()
                .position(|&(row, axis)| Some(row) == edge.tolls && axis == is_upright);
            let state_stride: u32 = if is_upright { 1 << self.row_shift } else { 1 };
            let to_target = edge.target.wrapping_sub(source) << self.layer_shift;
            windows.extend((first..=last).step_by(LANES).map(|offset| Window {
                offset,
                lanes: (1 << LANES.min((last - offset) as usize + 1)) - 1,
                sign: if is_forward { 1 } else { -1 },
                flat_cost: table.flat_cost(edge).unwrap_or_default() as i16,
                sums: self.plane(tolls.unwrap_or_default(), is_upright),
                target: self.layer_plane(edge.target as usize),
                state_offset: to_target.wrapping_add(state_stride.wrapping_mul(offset as u32)),
                state_stride,
            }));
        }
        windows
    }
}

fn fits_lanes(table: &Table, edge: &Edge) -> bool {
    let motion = edge.motion;
    let tolls = edge.tolls.map_or(&[][..], |row| table.row(row));
    let dearest = tolls.iter().filter(|&&toll| toll != BARRED).max();
    let most_paid = dearest.map_or(0, |&toll| u64::from(toll) * u64::from(motion.longest));
    motion.dir.row.abs() + motion.dir.col.abs() == 1
        && motion.longest <= LONGEST_RAY
        && !motion.until_blocked
        && table
            .flat_cost(edge)
            .is_some_and(|flat| u64::from(flat) + most_paid < WALL as u64)
}
