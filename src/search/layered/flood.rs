//! The distance to every cell, in a game of one layer of plain steps. The distances are their own
//! marks, so a step touches one array.

use super::Task;
use super::bits::{BLOCK, flags, ones};
use crate::board::Distances;
use crate::buffer::Buffer;
use crate::compile::table::{Site, Table};
use crate::search::{Halt, Run};

const WALL: u16 = u16::MAX;

/// Whether every edge is a step, and all land on the same classes.
pub fn suits(table: &Table) -> bool {
    let [layer] = table.layers.as_slice() else {
        return false;
    };
    layer
        .edges
        .iter()
        .all(|edge| !edge.motion.is_ray() && edge.costs == layer.edges[0].costs)
}

/// Declines if a distance does not fit 16 bits.
pub fn distances(task: &mut Task, table: &Table) -> Run<Distances> {
    let lattice = table.classes.lattice;
    let offsets: Vec<Site> = table
        .edges()
        .map(|edge| lattice.offset(edge.motion.dir))
        .collect();
    let open = table.allowed_in_any(table.edges().map(|edge| edge.costs));
    let mut buffer = Buffer::dense(lattice.sites, task.budget)?;
    let entries: &mut [u16] = &mut buffer;
    table.classes.paint(entries, &open, WALL);

    let (mut level, mut next): (Vec<Site>, _) = (
        table.starts.iter().map(|start| start.site).collect(),
        Vec::new(),
    );
    level.iter().for_each(|&site| entries[site as usize] = 1);
    for entry in 2..WALL {
        task.budget.tick(level.len() * offsets.len() + 8)?;
        task.visited += level.len() as u64;
        spread(entries, &level, &offsets, entry, &mut next);
        if next.is_empty() {
            for (cell, site) in lattice.rows() {
                entries.copy_within(site..site + lattice.shape.width, cell);
                entries[cell..cell + lattice.shape.width]
                    .iter_mut()
                    .for_each(|entry| *entry = if *entry == WALL { 0 } else { *entry });
            }
            return Ok(Distances::Short(buffer));
        }
        std::mem::swap(&mut level, &mut next);
        next.clear();
    }
    Err(Halt::Declined)
}

#[multiversion::multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt"))]
fn spread(entries: &mut [u16], level: &[Site], offsets: &[Site], entry: u16, next: &mut Vec<Site>) {
    for block in level.chunks(BLOCK) {
        for &offset in offsets {
            let new = flags(block, |source| {
                entries[source.wrapping_add(offset) as usize] == 0
            });
            next.extend(ones(new).map(|index| {
                let site = block[index].wrapping_add(offset);
                entries[site as usize] = entry;
                site
            }));
        }
    }
}
