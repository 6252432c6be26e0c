//! Games in which tiles fill all cells but one, and the goal names a cell for each.

mod board;
mod deepening;
mod descent;
mod patterns;

use self::board::Board;
use super::tables::Tables;
use super::{OVERFLOW, Price, Site, Solution, Strategy};
use crate::search::{Halt, Run, Stats};
use crate::techniques::Technique;

/// With odd cycles there are so many ways to each state that A* is better, if the states fit in memory.
const FEW_CELLS: usize = 10;

/// From one cell to another.
type Slide = (usize, usize);

pub struct Sliding<'a> {
    tables: &'a Tables<'a>,
    /// By cell.
    sites: Vec<Site>,
    /// The game and the price of a move, unless parity shows that there is no solution.
    solvable: Option<(Board, Price)>,
}

impl<'a> Sliding<'a> {
    /// IDA* keeps no states, so it could not tell that there is no solution. It is used only where
    /// there is known to be one.
    pub fn new(tables: &'a Tables<'a>) -> Option<Self> {
        let (sites, pieces) = (tables.used_sites(), &tables.model.pieces);
        let is_full =
            sites.len() == pieces.len() + 1 && pieces.iter().all(|it| it.offsets.len() == 1);
        let ([ends], true) = (&tables.goal.alternatives[..], is_full) else {
            return None;
        };
        let homes = ends
            .iter()
            .map(|ends| ends.as_ref().filter(|it| it.len() == 1).map(|it| it[0]));
        let goal = with_gap(&sites, &homes.collect::<Option<Vec<_>>>()?)?;
        let start = with_gap(&sites, &tables.starts[0].sites)?;
        let (slides, price) = slides(tables, &sites)?;
        let colours = colours(sites.len(), &slides);
        if colours
            .as_ref()
            .is_some_and(|colours| differ_in_parity(&start, &goal, colours))
        {
            return tables.may_use(Technique::Parity).then_some(Self {
                tables,
                sites,
                solvable: None,
            });
        }
        let applies = tables.may_use(Technique::Patterns)
            && tables.goal.is_exact
            && !tables.takes_any()
            && (tables.request.techniques.eager || colours.is_some() || sites.len() > FEW_CELLS);
        let board =
            Board::new(&slides, start, goal).filter(|it| applies && it.allows_all_of_a_parity())?;
        Some(Self {
            tables,
            sites,
            solvable: Some((board, price?)),
        })
    }
}

impl Strategy for Sliding<'_> {
    fn search(&self, visited: &mut u64) -> Run<Option<Solution>> {
        let (tables, start) = (self.tables, &self.tables.starts[0]);
        let Some((board, price)) = &self.solvable else {
            return Ok(None);
        };
        let total = |moves: u32| start.price + price * Price::from(moves);
        let Some(gaps) = deepening::search(tables, board, &total, visited)? else {
            return Ok(None);
        };
        let (mut sites, mut gap) = (start.sites.clone(), board.start[board.tiles()]);
        let mut states = vec![tables.state(&sites, 0)];
        for &from in &gaps {
            (sites.iter_mut().filter(|site| **site == self.sites[from]))
                .for_each(|site| *site = self.sites[gap]);
            gap = from;
            states.push(tables.state(&sites, 0));
        }
        states.retain(|_| tables.request.route);
        let total = total(gaps.len() as u32);
        if total & OVERFLOW == 0 {
            Ok(Some((total, states)))
        } else {
            Err(Halt::Declined)
        }
    }

    fn describe(&self, stats: &mut Stats) {
        stats
            .facts
            .push("the pieces fill every cell but one, and the goal has a cell for each".into());
        if self.solvable.is_some() {
            stats.engine = "IDA* on pattern tables".into();
            stats.note(Technique::Patterns, "the goal's arrangement can be reached");
        } else {
            stats.engine = "parity".into();
            stats.note(
                Technique::Parity,
                "the start and the goal differ in parity, which no move changes",
            );
        }
    }
}

/// The cells of `tiles` and then the one left over, if they are distinct.
fn with_gap(sites: &[Site], tiles: &[Site]) -> Option<Vec<usize>> {
    let mut cells: Vec<_> = tiles
        .iter()
        .map(|site| sites.binary_search(site).ok())
        .collect::<Option<_>>()?;
    let mut is_free = vec![true; sites.len()];
    cells.iter().for_each(|&cell| is_free[cell] = false);
    cells.extend((0..sites.len()).filter(|&cell| is_free[cell]));
    (cells.len() == sites.len()).then_some(cells)
}

/// In order, the cells from and to which some tile may slide. With one gap, only the first hop of a
/// ray can be taken. Also the price, if it is above 0 and every tile may always slide so for it.
fn slides(tables: &Tables, sites: &[Site]) -> Option<(Vec<Slide>, Option<Price>)> {
    let cell = |site| sites.binary_search(&site).ok();
    let (mut by_class, mut prices) = (Vec::new(), Vec::new());
    for class in &tables.moves.classes {
        let mut own = Vec::new();
        for (from, options) in class.all_options() {
            options.pushes.is_empty().then_some(())?;
            for hop in options
                .rays
                .iter()
                .map(|ray| ray.hops[0])
                .filter(|hop| hop.to != from)
            {
                if let Some(outcome) = hop.outcome {
                    own.push((cell(from)?, cell(hop.to)?));
                    prices.push(outcome.price);
                }
            }
        }
        own.sort_unstable();
        own.dedup();
        by_class.push(own);
    }
    let mut all = by_class.concat();
    all.sort_unstable();
    all.dedup();
    prices.dedup();
    let is_uniform = tables.moves.layers.len() == 1
        && prices.len() == 1
        && by_class.iter().all(|own| *own == all);
    Some((
        all,
        prices
            .first()
            .copied()
            .filter(|&price| is_uniform && price > 0 && tables.starts.len() == 1),
    ))
}

/// A colouring like a chessboard's, under which every slide changes colour, if there is one.
fn colours(cells: usize, slides: &[Slide]) -> Option<Vec<bool>> {
    let mut neighbours = vec![Vec::new(); cells];
    for &(a, b) in slides {
        neighbours[a].push(b);
        neighbours[b].push(a);
    }
    let mut colours = vec![None; cells];
    for first in 0..cells {
        let mut pending = vec![(first, colours[first].unwrap_or(false))];
        while let Some((cell, colour)) = pending.pop() {
            match colours[cell].replace(colour) {
                Some(known) => (known == colour).then_some(())?,
                None => pending.extend(neighbours[cell].iter().map(|&other| (other, !colour))),
            }
        }
    }
    colours.into_iter().collect()
}

/// Each slide swaps two places of the arrangement, and changes the gap's colour.
fn differ_in_parity(start: &[usize], goal: &[usize], colours: &[bool]) -> bool {
    let mut homes = vec![0; start.len()];
    start
        .iter()
        .zip(goal)
        .for_each(|(&from, &home)| homes[from] = home);
    let mut is_odd = colours[start[start.len() - 1]] != colours[goal[goal.len() - 1]];
    for cell in 0..homes.len() {
        while homes[cell] != cell {
            let home = homes[cell];
            homes.swap(cell, home);
            is_odd = !is_odd;
        }
    }
    is_odd
}
