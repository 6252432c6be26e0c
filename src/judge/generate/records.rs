//! Chooses a list of records.

use std::rc::Rc;

use hashbrown::HashSet;

use super::Generator;
use super::number::member;
use super::plan::Stage;
use crate::diagnostic::{Diagnostic, Failure, Fallible};
use crate::judge::limits::bounds::{Bound, allowed, bounds, conjuncts, enclose, for_all};
use crate::judge::limits::distance::Shortfall;
use crate::judge::limits::reads::{Part, reads};
use crate::judge::limits::{Condition, Limits};
use crate::judge::random::Random;
use crate::judge::repair::{Draft, repair};
use crate::judge::sample::record_list;
use crate::model::{Case, Value, World};
use crate::rules::{Expr, ExprKind, Property};

const MAX_RECORDS: i64 = 1_000_000;
/// About what a record takes at the peak, besides two copies of its fields.
const BYTES_PER_RECORD: usize = 128;
const TRIES_FOR_A_RECORD: usize = 50;

/// What the conditions of the form `all(... for r in records)` ask of each record on its own.
pub struct RecordRules<'l> {
    /// The fields in the order of choosing, each with the bounds that read only those before it.
    fields: Vec<(usize, Vec<Bound<'l>>)>,
    tests: Vec<&'l Expr>,
}

fn field_of_record(expr: &Expr) -> Option<usize> {
    match &expr.kind {
        ExprKind::Property(owner, Property::Field(field))
            if matches!(owner.kind, ExprKind::Local(0)) =>
        {
            Some(*field)
        }
        _ => None,
    }
}

impl<'l> RecordRules<'l> {
    pub fn new(
        limits: &Limits,
        conditions: &[&'l Condition],
        name: usize,
        fields: &[String],
    ) -> Fallible<Self> {
        let over_records = conditions
            .iter()
            .filter_map(|condition| for_all(&condition.test));
        let over_records = over_records.filter(|each| {
            each.generators[0].filter.is_none()
                && matches!(each.generators[0].source.kind, ExprKind::Input(list) if list == name)
        });
        let mut tests: Vec<_> = over_records
            .flat_map(|each| conjuncts(&each.item))
            .collect();
        tests.retain(|&test| !reads(limits.rules, [test]).contains(&Part::Name(name)));
        let (mut waiting, mut chosen): (Vec<_>, _) = ((0..fields.len()).collect(), Vec::new());
        while let Some(&stuck) = waiting.first() {
            let ready = |field: usize| {
                let is_field = |expr: &Expr| field_of_record(expr) == Some(field);
                let mut found: Vec<_> = tests
                    .iter()
                    .flat_map(|test| bounds(test, &is_field, 1))
                    .collect();
                found.retain(|bound| {
                    !bound.by.has_part(&mut |expr| {
                        field_of_record(expr).is_some_and(|other| waiting.contains(&other))
                    })
                });
                enclose(&found).then_some((field, found))
            };
            let (field, found) = waiting
                .iter()
                .copied()
                .find_map(ready)
                .ok_or_else(|| unbounded(limits, name, &fields[stuck]))?;
            waiting.retain(|&other| other != field);
            chosen.push((field, found));
        }
        Ok(Self {
            fields: chosen,
            tests,
        })
    }
}

fn unbounded(limits: &Limits, name: usize, field: &str) -> Diagnostic {
    let list = &limits.rules.input.names[name];
    Diagnostic::error(format!(
        "the limits give the field `{field}` of `{}` no range",
        list.name
    ))
    .at(list.span, "read here")
    .hint(format!(
        "add a line such as `all(r.{field} in 1..100 for r in {})` to `limits`",
        list.name
    ))
}

#[derive(Clone)]
struct Records<'a> {
    name: usize,
    rules: &'a RecordRules<'a>,
    world: &'a World<'a>,
    scale: u64,
    list: Vec<Rc<[i64]>>,
}

impl Records<'_> {
    /// A record that passes its own tests, if one turns up, and with no value from `used` if possible.
    fn draw(&self, random: &mut Random, used: &HashSet<i64>) -> Fallible<Option<Rc<[i64]>>> {
        for attempt in 0..TRIES_FOR_A_RECORD {
            match self.draw_once(random, used, attempt > 0) {
                Ok(None) | Err(Failure::Fault(_)) => {}
                outcome => return outcome,
            }
        }
        Ok(None)
    }

    fn draw_once(
        &self,
        random: &mut Random,
        used: &HashSet<i64>,
        evenly: bool,
    ) -> Fallible<Option<Rc<[i64]>>> {
        let evaluator = |fields: &[i64]| {
            self.world
                .evaluator()
                .with_locals(vec![Value::record(fields)])
        };
        let mut fields = vec![0; self.rules.fields.len()];
        for (field, bounds) in &self.rules.fields {
            let choices = allowed(bounds, &mut evaluator(&fields))?;
            let mut drawn = if evenly || random.percent(40) {
                None
            } else {
                member(random, &choices, self.scale)
            };
            for _ in 0..8 {
                if drawn.is_none_or(|value| used.contains(&value)) {
                    drawn = choices.get(random.up_to(choices.len().saturating_sub(1)));
                }
            }
            let Some(drawn) = drawn else { return Ok(None) };
            fields[*field] = drawn;
        }
        for test in &self.rules.tests {
            if !evaluator(&fields).truth(test)? {
                return Ok(None);
            }
        }
        Ok(Some(fields.into()))
    }

    /// The places in the list of the records that a condition blames.
    fn suspects(&self, shortfall: &Shortfall) -> Vec<usize> {
        let blamed: HashSet<_> = shortfall.records.iter().collect();
        (0..self.list.len())
            .filter(|&index| blamed.contains(&Value::record(&self.list[index])))
            .collect()
    }
}

impl Draft for Records<'_> {
    fn size(&self) -> usize {
        8 * self.list.len()
    }

    fn store(&self, case: &mut Case) -> bool {
        case.inputs[self.name] = record_list(&self.list);
        true
    }

    fn alter(
        &mut self,
        shortfall: &Shortfall,
        _: &World,
        _: usize,
        random: &mut Random,
    ) -> Fallible<()> {
        let mut suspects = self.suspects(shortfall);
        if suspects.is_empty() || random.percent(15) {
            suspects =
                Vec::from_iter((!self.list.is_empty()).then(|| random.below(self.list.len())));
        }
        let used = self
            .list
            .iter()
            .flat_map(|fields| fields.iter().copied())
            .collect();
        let (used, kind) = (
            if random.percent(70) {
                used
            } else {
                HashSet::new()
            },
            random.below(10),
        );
        if kind == 0 {
            self.list.sort();
            return Ok(());
        }
        for index in suspects {
            let mut fields = self.list[index].to_vec();
            fields.rotate_left(1);
            let record = if kind < 4 {
                Some(fields.into())
            } else {
                self.draw(random, &used)?
            };
            self.list[index] = record.unwrap_or_else(|| self.list[index].clone());
        }
        Ok(())
    }
}

impl Generator<'_> {
    pub(super) fn records(
        &mut self,
        stage: &Stage,
        rules: &RecordRules,
        name: usize,
        count: &Expr,
        case: &mut Case,
    ) -> Fallible<bool> {
        let world = self.limits.world(case);
        let wanted = world.evaluator().number(count)?;
        if !(0..=MAX_RECORDS).contains(&wanted) {
            self.blame(count.span);
            return Ok(false);
        }
        self.limits.budget.reserve(
            wanted as usize * (BYTES_PER_RECORD + 2 * size_of::<i64>() * rules.fields.len()),
        )?;
        let mut records = Records {
            name,
            rules,
            world: &world,
            scale: self.scale,
            list: Vec::new(),
        };
        let (mut used, avoids_repeats) = (HashSet::new(), self.random.percent(60));
        for _ in 0..wanted {
            self.work += 8;
            let Some(record) = records.draw(&mut self.random, &used)? else {
                rules.tests.iter().for_each(|test| self.blame(test.span));
                return Ok(false);
            };
            used.extend(record.iter().copied().filter(|_| avoids_repeats));
            records.list.push(record);
        }
        let outcome = repair(
            self.limits,
            &stage.conditions,
            case,
            records,
            &mut self.random,
            usize::MAX,
        )?;
        Ok(self.note(outcome))
    }
}
