//! Dijkstra's search, in which each step expands all the cells that a layer has at one cost.

use super::cells::Cells;
use super::frontier::Frontier;
use super::ground::Ground;
use super::layers::{Alike, Layer, Layers, Reach, Spread};
use super::{Cost, call, sum};
use crate::backend::Machine;
use crate::budget::Budget;
use crate::driver::LayerTables;
use crate::ir::Var;
use crate::search::{Halt, Run};

/// So many words may be worked out at first, for each cell, and for each state that is found.
/// Beyond that, the sets are too thin, and expanding states one by one is faster.
const WORK_AT_FIRST: u64 = 1 << 16;
const WORK_PER_CELL: u64 = 6;
const WORK_PER_STATE: u64 = 24;
/// What it takes to note the arrival of one state.
const WORK_PER_NOTE: u64 = 200;

/// The cells of a layer that were first reached at one cost.
pub struct Expanded {
    pub cost: Cost,
    pub layer: usize,
    pub cells: Cells,
}

pub struct Search<'s> {
    pub machine: &'s mut Machine,
    pub tables: &'s LayerTables,
    /// Where compiled code reads the cost of the cells that it notes.
    pub first_total: Var,
    pub budget: &'s Budget,
    pub totals: usize,
    /// It goes on even where it does not pay.
    pub is_eager: bool,
    pub ground: Ground<'s>,
    /// The cells of each class.
    pub classes: Vec<Cells>,
    pub layers: Layers,
    pub frontier: Frontier,
    /// For each layer that has been expanded, its moves and the cells that it has had.
    pub met: Vec<Option<(Layer, Cells)>>,
    /// Kept only if a route is wanted.
    pub history: Option<Vec<Expanded>>,
    pub visited: u64,
}

/// The cost, the layer and the cell of a best goal state. For arrivals, it goes on beyond that.
#[multiversion::multiversion(targets(
    "x86_64+avx512vl+avx512vpopcntdq+bmi2+popcnt",
    "x86_64+avx2+bmi2+popcnt"
))]
pub fn find_goal(search: &mut Search) -> Run<Option<(Cost, usize, usize)>> {
    let (mut reached, mut best) = (search.ground.empty_set()?, None);
    while let Some((cost, number, mut cells)) = search.frontier.pop() {
        let work = search.ground.work;
        let (layer, is_new) = search.keep_new(number, &mut cells)?;
        if is_new {
            search.visited += cells.len();
            search.budget.report(search.visited, cost[0]);
            search.note_arrivals(number, cost, &cells)?;
            if let Some(goal) = search.goal_among(&layer, &cells) {
                best = best.or(Some((cost, number, goal)));
                if search.tables.note.is_none() {
                    break;
                }
                search.drop_goals(&layer, &mut cells);
            }
            for index in layer.spreads.clone() {
                let spread = search.layers.spreads[index].clone();
                search.reach(&spread.reach, &cells, &mut reached);
                search.land(&layer, &spread, cost, &reached)?;
            }
        }
        search.ground.work += cells.words().len() as u64;
        search
            .budget
            .tick((search.ground.work - work) as usize / 16)?;
        let allowed = WORK_AT_FIRST + WORK_PER_CELL * search.ground.size as u64;
        if !search.is_eager && search.ground.work > allowed + WORK_PER_STATE * search.visited {
            return Err(Halt::Declined);
        }
        match search.history.as_mut().filter(|_| is_new && best.is_none()) {
            Some(history) => history.push(Expanded {
                cost,
                layer: number,
                cells,
            }),
            None => search.frontier.spare.push(cells),
        }
    }
    Ok(best)
}

impl Search<'_> {
    /// Leaves only the cells that are new to the layer, and says whether there are any.
    #[inline(always)]
    fn keep_new(&mut self, number: usize, cells: &mut Cells) -> Run<(Layer, bool)> {
        self.met.resize(self.layers.scalars.len(), None);
        if self.met[number].is_none() {
            let program = (&mut *self.machine, self.tables, self.budget);
            let layer = (self.layers).describe(program, &mut self.ground, number, self.totals)?;
            self.met[number] = Some((layer, self.ground.empty_set()?));
        }
        let (layer, seen) = self.met[number].as_mut().expect("it has been described");
        let is_new = cells.any(seen, seen, |own, seen, _| own & !seen);
        cells.update(seen, seen, |own, seen, _| own & !seen);
        seen.update(cells, cells, |seen, new, _| seen | new);
        Ok((layer.clone(), is_new))
    }

    fn note_arrivals(&mut self, layer: usize, cost: Cost, cells: &Cells) -> Run<()> {
        let (tables, words) = (self.tables, cells.words());
        let Some(note) = tables.note else {
            return Ok(());
        };
        self.layers.select(self.machine, tables, layer, 0);
        let memory = &mut self.machine.memory;
        memory.set(self.first_total, cost[0]);
        memory.resize(tables.cells, words.len() as i64, self.budget)?;
        memory.items_mut(tables.cells).copy_from_slice(words);
        call(self.machine, note, self.budget)?;
        if self.machine.memory.len(tables.cells) > 0 {
            self.ground.work += WORK_PER_NOTE * cells.len();
        }
        Ok(())
    }

    /// No move is made from a goal state.
    fn drop_goals(&self, layer: &Layer, cells: &mut Cells) {
        let goals = &self.layers.goals[layer.goals.clone()];
        for cell in cells.clone().iter() {
            cells.put(
                cell,
                !goals.iter().any(|&it| self.is_among(cell, it, layer)),
            );
        }
    }

    pub fn is_among(&self, cell: usize, alike: Alike, layer: &Layer) -> bool {
        let singled = &self.layers.singled[layer.singled.clone()];
        match alike {
            Alike::All => true,
            Alike::Class(class) => self.classes[class].has(cell) && !singled.contains(&cell),
            Alike::Singled(only) => cell == only,
        }
    }

    #[inline(always)]
    fn goal_among(&mut self, layer: &Layer, cells: &Cells) -> Option<usize> {
        self.ground.work += (layer.goals.len() * cells.words().len()) as u64;
        self.layers.goals[layer.goals.clone()]
            .iter()
            .find_map(|&goals| match goals {
                Alike::Singled(cell) => cells.has(cell).then_some(cell),
                Alike::Class(class) if !cells.any(&self.classes[class], cells, |a, b, _| a & b) => {
                    None
                }
                _ => cells.iter().find(|&cell| self.is_among(cell, goals, layer)),
            })
    }

    #[inline(always)]
    fn reach(&mut self, reach: &Reach, from: &Cells, reached: &mut Cells) {
        let ground = &mut self.ground;
        match reach {
            Reach::Stay => reached.update(from, from, |_, from, _| from),
            Reach::Jump => {
                reached.update(from, &ground.firm, |_, from, firm| from & firm);
                let (count, first) = (reached.len(), reached.iter().next());
                let all = if count == 0 { 0 } else { u64::MAX };
                reached.update(&ground.open, from, |_, open, _| open & all);
                if let Some(only) = first.filter(|_| count == 1) {
                    reached.put(only, false);
                }
            }
            Reach::Rays(rays) => {
                reached.words_mut().fill(0);
                ground.set_out(from);
                for ray in self.layers.rays(rays.clone()) {
                    ground.spread(ray, reached);
                }
            }
        }
    }

    #[inline(always)]
    fn land(&mut self, layer: &Layer, spread: &Spread, cost: Cost, reached: &Cells) -> Run<()> {
        let singled = &self.layers.singled[layer.singled.clone()];
        for landing in &self.layers.landings[spread.landings.clone()] {
            let seen = self
                .met
                .get(landing.layer)
                .and_then(|it| Some(&it.as_ref()?.1));
            let class = match landing.cells {
                Alike::Singled(cell) if !reached.has(cell) => continue,
                Alike::Singled(cell) => {
                    let cost = sum(cost, landing.gain)?;
                    (self.frontier.set(landing.layer, cost, &self.ground)?).put(cell, true);
                    continue;
                }
                Alike::Class(class) => &self.classes[class],
                Alike::All => reached,
            };
            self.ground.work += 2 * reached.words().len() as u64;
            let has_new = match seen {
                Some(seen) => reached.any(class, seen, |own, class, seen| own & class & !seen),
                None => reached.any(class, class, |own, class, _| own & class),
            };
            if !has_new {
                continue;
            }
            let cells =
                (self.frontier).set(landing.layer, sum(cost, landing.gain)?, &self.ground)?;
            let left_out = singled
                .iter()
                .filter(|_| matches!(landing.cells, Alike::Class(_)));
            let before = left_out
                .clone()
                .fold(0_u64, |bits, &cell| bits << 1 | u64::from(cells.has(cell)));
            cells.update(reached, class, |own, reached, class| own | reached & class);
            for (place, &cell) in left_out.rev().enumerate() {
                cells.put(cell, before >> place & 1 == 1);
            }
        }
        Ok(())
    }
}
