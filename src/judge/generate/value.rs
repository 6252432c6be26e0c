//! Chooses a list, a string, a char or a grid, and repairs it.

use std::cell::RefCell;

use super::Generator;
use super::drafts::{ListDraft, WholeDraft};
use super::draw::{Drawer, MAX_ITEMS, list_of};
use super::list::ItemDrawer;
use super::pattern::Pattern;
use super::plan::Stage;
use super::recipe::Recipe;
use crate::diagnostic::Fallible;
use crate::judge::limits::Limits;
use crate::judge::limits::distance::Shortfall;
use crate::judge::random::Random;
use crate::judge::repair::{Draft, repair};
use crate::model::{Case, List, Value};

/// About what an item takes at the peak, between drawing it and reading its text back.
const BYTES_PER_ITEM: usize = 400;

impl Generator<'_> {
    pub(super) fn value(
        &mut self,
        stage: &Stage,
        name: usize,
        recipe: &Recipe,
        pattern: &Pattern,
        case: &mut Case,
    ) -> Fallible<bool> {
        let Recipe::List {
            length,
            item,
            is_text,
        } = recipe
        else {
            return self.whole_value(stage, name, recipe, case);
        };
        let length =
            Drawer::new(&self.limits.world(case), self.scale).length(length, &mut self.random)?;
        let Some(length) = length.filter(|&length| length <= MAX_ITEMS) else {
            stage
                .item
                .sizes()
                .iter()
                .for_each(|size| self.blame(size.span));
            return Ok(false);
        };
        self.limits.budget.reserve(length * BYTES_PER_ITEM)?;
        case.inputs[name] = Value::List(List::Numbers(1, length as i64));
        let world = self.limits.world(case);
        let mut drawer = ItemDrawer {
            drawer: Drawer::new(&world, self.scale),
            recipe: item,
            pattern,
        };
        let items = match pattern.permutation_of {
            Some(values) => {
                let mut values: Vec<_> = world
                    .evaluator()
                    .list(values)?
                    .iter()
                    .take(length + 1)
                    .collect();
                self.random.shuffle(&mut values);
                Some(values).filter(|values| values.len() == length)
            }
            None => drawer.list(length, self.limits.graph_of(name), &mut self.random)?,
        };
        self.work += 4 * drawer.drawer.values_drawn;
        let draft = items.map(|items| ListDraft {
            limits: self.limits,
            name,
            is_text: *is_text,
            items,
            drawer: RefCell::new(drawer).into(),
        });
        self.repaired(stage, draft, case)
    }

    fn whole_value(
        &mut self,
        stage: &Stage,
        name: usize,
        recipe: &Recipe,
        case: &mut Case,
    ) -> Fallible<bool> {
        let (world, scale) = (self.limits.world(case), self.scale);
        let value = Drawer::new(&world, scale).draw(recipe, &mut self.random)?;
        let draft = value.map(|value| WholeDraft {
            name,
            recipe,
            scale,
            value,
        });
        self.repaired(stage, draft, case)
    }

    fn repaired(
        &mut self,
        stage: &Stage,
        draft: Option<impl Draft>,
        case: &mut Case,
    ) -> Fallible<bool> {
        let Some(draft) = draft else {
            stage
                .conditions
                .iter()
                .for_each(|it| self.blame(it.test.span));
            return Ok(false);
        };
        let outcome = repair(
            self.limits,
            &stage.conditions,
            case,
            draft,
            &mut self.random,
            usize::MAX,
        )?;
        Ok(self.note(outcome))
    }
}

/// Makes one small change to a value of the case, and says whether that is now different.
pub fn altered_value(
    limits: &Limits,
    name: usize,
    recipe: &Recipe,
    pattern: &Pattern,
    case: &mut Case,
    random: &mut Random,
) -> Fallible<bool> {
    let (world, old, scale) = (limits.world(case), case.inputs[name].clone(), u64::MAX);
    let Recipe::List { item, is_text, .. } = recipe else {
        let mut draft = WholeDraft {
            name,
            recipe,
            scale,
            value: old.clone(),
        };
        draft.alter(&Shortfall::default(), &world, 0, random)?;
        return Ok(draft.store(case) && draft.value != old);
    };
    let mut items: Vec<_> = old.clone().into_list().iter().collect();
    let [index, other] = [items.len(); 2].map(|count| random.below(count));
    let mut drawer = ItemDrawer {
        drawer: Drawer::new(&world, scale),
        recipe: item,
        pattern,
    };
    match items.get(index) {
        None => {}
        Some(_) if pattern.permutation_of.is_some() || random.percent(10) => {
            items.swap(index, other)
        }
        Some(item) => {
            drawer.drawer.index = Value::Number(index as i64);
            let kept = drawer.some_numbers_of(item, random);
            items[index] = drawer.item(kept, random)?.unwrap_or_else(|| item.clone());
        }
    }
    if let Some(key) = pattern.order.as_ref().filter(|_| random.percent(50)) {
        drawer.sort(&mut items, key)?;
    }
    case.inputs[name] = list_of(items, *is_text);
    Ok(case.inputs[name] != old)
}
