//! The changes that may bring a list, a string or a grid nearer to its conditions.

use super::draw::{Drawer, list_of};
use super::list::ItemDrawer;
use super::pattern::Key;
use super::recipe::Recipe;
use crate::diagnostic::Fallible;
use crate::judge::limits::Limits;
use crate::judge::limits::distance::Shortfall;
use crate::judge::random::Random;
use crate::judge::repair::Draft;
use crate::judge::sample::{Cells, numbers_in};
use crate::model::{Case, Grid, Value, World};
use hashbrown::HashSet;
use std::cell::RefCell;
use std::rc::Rc;

#[derive(Clone)]
pub struct ListDraft<'a> {
    pub limits: &'a Limits<'a>,
    pub name: usize,
    pub is_text: bool,
    pub items: Vec<Value>,
    pub drawer: Rc<RefCell<ItemDrawer<'a>>>,
}

impl Draft for ListDraft<'_> {
    fn size(&self) -> usize {
        8 * self.items.len()
    }

    fn store(&self, case: &mut Case) -> bool {
        case.inputs[self.name] = list_of(self.items.clone(), self.is_text);
        let graph = self.limits.graph_of(self.name);
        graph.is_none_or(|graph| matches!(graph.flaw(&self.limits.world(case)), Ok(None)))
    }

    fn alter(
        &mut self,
        shortfall: &Shortfall,
        _: &World,
        failures: usize,
        random: &mut Random,
    ) -> Fallible<()> {
        let mut drawer = self.drawer.borrow_mut();
        let (items, kind) = (&mut self.items, random.below(12));
        let blamed: HashSet<_> = shortfall.items.iter().collect();
        let mut suspects: Vec<_> = (0..items.len())
            .filter(|&index| blamed.contains(&items[index]))
            .collect();
        if suspects.is_empty() || random.percent(15) {
            suspects = Vec::from_iter((!items.is_empty()).then(|| random.below(items.len())));
        }
        drawer.drawer.evenly = random.percent(50);
        drawer.drawer.shunned.clear();
        if random.percent(70) {
            drawer
                .drawer
                .shunned
                .extend(items.iter().flat_map(numbers_in));
        }
        if failures == 0 && drawer.pattern.order.is_some() && kind < 9 {
            items.reverse();
            return Ok(());
        }
        if kind == 0 {
            return drawer.sort(items, &Key::Fields(Vec::new()));
        }
        for index in suspects {
            drawer.drawer.index = Value::Number(index as i64);
            match (kind, &items[index]) {
                (1, _) => {
                    let other = random.below(items.len());
                    items.swap(index, other);
                }
                (2..5, Value::Record(fields))
                    if matches!(fields[..], [Value::Number(_), Value::Number(_)]) =>
                {
                    items[index] = Value::Record(fields.iter().rev().cloned().collect());
                }
                _ => {
                    let tries = (0..8).map(|_| drawer.item(Vec::new(), random).transpose());
                    if let Some(item) = tries.flatten().next() {
                        items[index] = item?;
                    }
                }
            }
        }
        Ok(())
    }
}

/// A value that is drawn again as a whole or, if it is a grid, a cell at a time.
#[derive(Clone)]
pub struct WholeDraft<'a> {
    pub name: usize,
    pub recipe: &'a Recipe<'a>,
    pub scale: u64,
    pub value: Value,
}

impl Draft for WholeDraft<'_> {
    fn size(&self) -> usize {
        match &self.value {
            Value::Grid(Grid(grid)) => grid.shape.cells(),
            _ => 1,
        }
    }

    fn store(&self, case: &mut Case) -> bool {
        case.inputs[self.name] = self.value.clone();
        true
    }

    fn alter(
        &mut self,
        shortfall: &Shortfall,
        world: &World,
        _: usize,
        random: &mut Random,
    ) -> Fallible<()> {
        let mut drawer = Drawer::new(world, self.scale);
        let (Value::Grid(Grid(grid)), Recipe::Grid { cell: recipe, .. }) =
            (&self.value, self.recipe)
        else {
            self.value = drawer
                .draw(self.recipe, random)?
                .unwrap_or_else(|| self.value.clone());
            return Ok(());
        };
        let mut cells = Cells::of(grid);
        let mut suspects: Vec<_> = shortfall
            .cells
            .iter()
            .filter_map(|&cell| grid.shape.cell(cell))
            .collect();
        if suspects.is_empty() || random.percent(30) {
            let count = 1 + random.any_magnitude(shortfall.distance.gap.min(self.size() as u64));
            suspects = (0..count).map(|_| random.below(self.size())).collect();
        }
        drawer.index = Value::Position(grid.shape.position(suspects[0]));
        if let Some(value) = drawer.draw(recipe, random)? {
            suspects
                .into_iter()
                .for_each(|cell| cells.values[cell] = value.order() as i64);
        }
        self.value = Value::grid(cells.board());
        Ok(())
    }
}
