//! Draws the items of a list of the input, so that they meet its pattern.

use hashbrown::HashSet;

use super::draw::Drawer;
use super::pattern::{Key, Pattern};
use super::recipe::Recipe;
use super::tree;
use crate::diagnostic::{Failure, Fallible};
use crate::judge::limits::graph::Graph;
use crate::judge::random::Random;
use crate::judge::sample::{field, numbers_in};
use crate::model::Value;
use crate::rules::Unit;

/// On average. The last of a permutation takes as many tries as there are items.
const TRIES_FOR_AN_ITEM: usize = 50;
/// After this many tries, an item need only meet what the limits ask.
const FUSSY_TRIES: usize = 6;

pub struct ItemDrawer<'a> {
    pub drawer: Drawer<'a>,
    pub recipe: &'a Recipe<'a>,
    pub pattern: &'a Pattern<'a>,
}

/// The items so far, and what the next must differ from.
struct Drawn<'a> {
    items: Vec<Value>,
    /// The keys that the limits want distinct, and how many of each.
    keys: Vec<(&'a Key<'a>, usize, HashSet<Value>)>,
    /// The items, if this list is to have few repeats.
    seen: Option<HashSet<Value>>,
    /// Most items are next to an earlier one in these fields. A list of numbers has the field 0.
    cluster: Vec<usize>,
}

impl<'a> ItemDrawer<'a> {
    pub fn list(
        &mut self,
        length: usize,
        graph: Option<Graph>,
        random: &mut Random,
    ) -> Fallible<Option<Vec<Value>>> {
        let world = self.drawer.world;
        let tree = match graph {
            Some(graph) => tree::edges(random, &graph.nodes(world)?),
            None => Vec::new(),
        };
        let ends = graph.map_or([0, 0], |graph| graph.limit.ends);
        let (mut drawn, shuns_numbers) = (self.start(length, random)?, random.percent(30));
        let (mut spare_tries, mut tries) = (TRIES_FOR_AN_ITEM * (length + 4), 0);
        while drawn.items.len() < length {
            let preset = match tree.get(drawn.items.len()) {
                Some(edge) => vec![(ends[0], edge[tries % 2]), (ends[1], edge[1 - tries % 2])],
                None if tries < FUSSY_TRIES => drawn.beside_another(random),
                None => Vec::new(),
            };
            self.drawer.evenly = tries > 0;
            self.drawer.index = Value::Number(drawn.items.len() as i64);
            if let Some(item) = self.item(preset, random)?
                && self.admit(&mut drawn, &item, tries < 2 * FUSSY_TRIES)?
            {
                if shuns_numbers {
                    self.drawer.shunned.extend(numbers_in(&item));
                }
                drawn.items.push(item);
                tries = 0;
            } else if spare_tries == 0 || (drawn.items.is_empty() && tries > 20 * TRIES_FOR_AN_ITEM)
            {
                return Ok(None);
            } else {
                (spare_tries, tries) = (spare_tries - 1, tries + 1);
            }
        }
        let mut items = drawn.items;
        match &self.pattern.order {
            Some(key) => self.sort(&mut items, key)?,
            None if self.recipe.reads_index() => {}
            None if graph.is_none() || random.percent(80) => random.shuffle(&mut items),
            None => {}
        }
        Ok(Some(items))
    }

    fn start(&self, length: usize, random: &mut Random) -> Fallible<Drawn<'a>> {
        let mut keys = Vec::new();
        for distinct in &self.pattern.distinct {
            let count = distinct
                .count
                .map(|count| self.drawer.world.evaluator().number(count));
            let count = count
                .transpose()?
                .map_or(length, |count| count.clamp(0, length as i64) as usize);
            keys.push((&distinct.key, count, HashSet::new()));
        }
        let mut cluster = self.number_fields();
        cluster.truncate(random.among([0, 0, 0, 2, 2, 3]));
        cluster.retain(|_| !self.recipe.reads_index());
        let seen = (!cluster.is_empty() || random.percent(50)).then(HashSet::new);
        Ok(Drawn {
            items: Vec::new(),
            keys,
            seen,
            cluster,
        })
    }

    /// The fields that hold a plain number, ascending.
    fn number_fields(&self) -> Vec<usize> {
        let is_number = |recipe: &Recipe| {
            matches!(
                recipe,
                Recipe::Scalar {
                    unit: Unit::Number,
                    ..
                }
            )
        };
        let mut numbers: Vec<_> = match self.recipe {
            Recipe::Record(fields) => {
                let numbers = fields
                    .iter()
                    .filter(|it| is_number(&it.recipe) && !it.is_size);
                numbers.map(|it| it.index).collect()
            }
            item => Vec::from_iter(is_number(item).then_some(0)),
        };
        numbers.sort_unstable();
        numbers
    }

    /// Numbers for an item like this one: all but one of its own, or that one changed a little.
    pub fn some_numbers_of(&self, item: &Value, random: &mut Random) -> Vec<(usize, i64)> {
        let numbers = self.number_fields().into_iter();
        let mut numbers: Vec<_> = numbers
            .map(|it| (it, field(item, it).order() as i64))
            .collect();
        match (random.below(numbers.len()), random.among([-1, 0, 0, 1])) {
            _ if numbers.is_empty() || random.percent(20) => numbers.clear(),
            (index, 0) => _ = numbers.remove(index),
            (index, step) => numbers[index].1 = numbers[index].1.saturating_add(step),
        }
        numbers
    }

    /// One try at an item that passes its own tests.
    pub fn item(
        &mut self,
        preset: Vec<(usize, i64)>,
        random: &mut Random,
    ) -> Fallible<Option<Value>> {
        let item = match (self.recipe, preset.first()) {
            (Recipe::Scalar { .. }, Some(&(_, number))) => Ok(Some(Value::Number(number))),
            _ => {
                self.drawer.preset = preset;
                self.drawer.draw(self.recipe, random)
            }
        };
        let tested = item.and_then(|item| match item {
            Some(item) if self.passes(&item)? => Ok(Some(item)),
            _ => Ok(None),
        });
        match tested {
            Err(Failure::Fault(_)) => Ok(None),
            other => other,
        }
    }

    fn passes(&self, item: &Value) -> Fallible<bool> {
        let mut evaluator = self
            .drawer
            .world
            .evaluator()
            .with_locals(vec![item.clone()]);
        for it in &self.pattern.tests {
            if it
                .filter
                .map_or(Ok(true), |filter| evaluator.truth(filter))?
                && !evaluator.truth(&it.test)?
            {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Notes an item, unless it repeats what it should not.
    fn admit(&self, drawn: &mut Drawn, item: &Value, is_fussy: bool) -> Fallible<bool> {
        let mut keys = Vec::new();
        for (key, wanted, used) in &drawn.keys {
            let key = self.key(key, item)?;
            if used.len() < *wanted && used.contains(&key) {
                return Ok(false);
            }
            keys.push(key);
        }
        if let Some(seen) = &mut drawn.seen
            && !seen.insert(item.clone())
            && is_fussy
        {
            return Ok(false);
        }
        for ((.., used), key) in drawn.keys.iter_mut().zip(keys) {
            used.insert(key);
        }
        Ok(true)
    }

    fn key(&self, key: &Key, item: &Value) -> Fallible<Value> {
        match key {
            Key::Fields(fields) if fields.is_empty() => Ok(item.clone()),
            Key::Fields(fields) => Ok(Value::list(fields.iter().map(|&index| field(item, index)))),
            Key::Expr(expr) => self
                .drawer
                .world
                .evaluator()
                .with_locals(vec![item.clone()])
                .value(expr),
        }
    }

    pub fn sort(&self, items: &mut Vec<Value>, key: &Key) -> Fallible<()> {
        let keyed = items
            .drain(..)
            .map(|item| Ok((numbers_in(&self.key(key, &item)?), item)));
        let mut keyed: Vec<_> = keyed.collect::<Fallible<_>>()?;
        keyed.sort_by(|a, b| a.0.cmp(&b.0));
        items.extend(keyed.into_iter().map(|(_, item)| item));
        Ok(())
    }
}

impl Drawn<'_> {
    /// Numbers for the next item that put it one step from an earlier one, or none.
    fn beside_another(&self, random: &mut Random) -> Vec<(usize, i64)> {
        let moved = random.choose(&self.cluster).filter(|_| random.percent(95));
        let Some((other, moved)) = self.items.get(random.below(self.items.len())).zip(moved) else {
            return Vec::new();
        };
        let step = random.among([-1, 1]);
        let number = |&index: &usize| {
            let number = field(other, index).order() as i64;
            (
                index,
                number.saturating_add(if index == moved { step } else { 0 }),
            )
        };
        self.cluster.iter().map(number).collect()
    }
}
