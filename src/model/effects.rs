//! What the `set` clauses of a move or an `on` rule do. All are worked out before any happens.

use hashbrown::HashMap;

use super::action::Verdict;
use super::eval::finite;
use super::ranking::sum_overflow;
use super::{Evaluator, List, Model, Node, Reason, Value};
use crate::budget::Exhausted;
use crate::diagnostic::{Diagnostic, Fallible, Span};
use crate::rules::{Choice, Effect, EffectKind, Expr, TotalKind, Write};

/// An effect with its right side worked out. The first number is a variable, a total or a cell.
enum Change {
    Assign(usize, Value),
    /// To what is taken from this one of `Plan::options`.
    Choose(usize, usize),
    Insert(usize, List),
    Remove(usize, List),
    Increase(usize, i64),
    Extreme(usize, i64),
    /// To the slot with this place among the array's indices.
    Slot(usize, usize, Value),
    Cell(usize, i64),
}

#[derive(Default)]
pub(super) struct Plan {
    changes: Vec<(Change, Span)>,
    /// The variable of each `any`, and the values that it offers.
    pub chosen: Vec<usize>,
    pub options: Vec<List>,
    /// What goes into each slot of the state that an array or the board has, and by which clause.
    written: HashMap<usize, (Value, Span)>,
}

pub(super) fn increase(total: &mut i64, amount: i64, span: Span) -> Fallible<()> {
    *total = total
        .checked_add(amount)
        .ok_or_else(|| sum_overflow(span))?;
    Ok(())
}

impl Model<'_> {
    /// A cost, or what is added to a total. Only a maximized one may be given less than 0.
    pub(super) fn amount(
        &self,
        evaluator: &mut Evaluator,
        expr: &Expr,
        total: Option<usize>,
    ) -> Fallible<i64> {
        let amount = evaluator.number(expr)?;
        if amount < 0 && !total.is_some_and(|total| self.game.totals[total].maximized) {
            let negative = Diagnostic::error("a cost cannot be negative");
            return Err(negative.at(expr.span, format!("this is {amount}")).into());
        }
        Ok(amount)
    }

    pub(super) fn choices(
        &self,
        evaluator: &mut Evaluator,
        variable: usize,
        choice: &Choice,
    ) -> Fallible<List> {
        Ok(match choice {
            Choice::One(value) => List::single(evaluator.value(value)?),
            Choice::AnyOf(values) => evaluator.list(values)?.distinct(),
            Choice::Any => self.domains[variable].values(),
        })
    }

    /// Visits every way to take one value from each list, after those in `taken`.
    pub(super) fn each_combination<E: From<Exhausted>>(
        &self,
        options: &[List],
        taken: &mut Vec<Value>,
        visit: &mut dyn FnMut(&[Value]) -> Result<(), E>,
    ) -> Result<(), E> {
        let Some(list) = options.get(taken.len()) else {
            return visit(taken);
        };
        for value in list.iter() {
            self.world.budget.tick(16)?;
            taken.push(value);
            self.each_combination(options, taken, visit)?;
            taken.pop();
        }
        Ok(())
    }

    pub(super) fn plan(&self, old: &mut Evaluator, effects: &[Effect]) -> Fallible<Plan> {
        use EffectKind as Kind;
        let mut plan = Plan::default();
        for Effect { kind, span } in effects {
            let change = match kind {
                Kind::Assign(target, Choice::One(value)) => {
                    Change::Assign(*target, old.value(value)?)
                }
                Kind::Assign(target, choice) => {
                    plan.chosen.push(*target);
                    plan.options.push(self.choices(old, *target, choice)?);
                    Change::Choose(*target, plan.options.len() - 1)
                }
                Kind::Insert(set, item) => Change::Insert(*set, List::single(old.value(item)?)),
                Kind::Remove(set, item) => Change::Remove(*set, List::single(old.value(item)?)),
                Kind::InsertAll(set, items) => Change::Insert(*set, old.list(items)?),
                Kind::RemoveAll(set, items) => Change::Remove(*set, old.list(items)?),
                Kind::Increase(total, by) => {
                    Change::Increase(*total, self.amount(old, by, Some(*total))?)
                }
                Kind::Extreme(total, value) => {
                    let rank = &self.game.totals[*total];
                    Change::Extreme(*total, rank.keep(&old.value(value)?, value.span)?)
                }
                Kind::WriteSlot(array, write) => {
                    self.plan_writes(&mut plan, old, Some(*array), write, *span)?;
                    continue;
                }
                Kind::WriteCell(write) => {
                    self.plan_writes(&mut plan, old, None, write, *span)?;
                    continue;
                }
            };
            plan.changes.push((change, *span));
        }
        Ok(plan)
    }

    /// Adds the writes to an array, or with none, to the board.
    fn plan_writes(
        &self,
        plan: &mut Plan,
        old: &mut Evaluator,
        array: Option<usize>,
        write: &Write,
        span: Span,
    ) -> Fallible<()> {
        let rules = self.world.rules;
        let each = old.each_binding(&write.generators, &mut |old| {
            let (key, value) = (old.value(&write.key)?, old.value(&write.value)?);
            let (slot, change) = self.target(old, array, write, &key, &value)?;
            match plan.written.insert(slot, (value.clone(), span)) {
                None => {
                    self.world.budget.grow(&mut plan.changes, 1)?;
                    plan.changes.push((change, span));
                }
                Some((other, _)) if other == value => {}
                Some((other, other_span)) => {
                    let name = array.map_or("board", |array| &self.game.variables[array].name);
                    let [key, value, other] = [key, value, other].map(|part| part.show(rules));
                    let clash = Diagnostic::error(format!("`{name}[{key}]` is given two values"));
                    let clash = match other_span == span {
                        true => clash.at(span, format!("this writes both {other} and {value}")),
                        false => (clash.at(span, format!("this writes {value}")))
                            .at(other_span, format!("this writes {other}")),
                    };
                    let hint =
                        "all writes read the old state and land at once, so they never add up";
                    return Err(clash.hint(hint).into());
                }
            }
            Ok(true)
        });
        each.map(drop)
    }

    /// The slot of the state that one write changes, and how.
    fn target(
        &self,
        old: &Evaluator,
        array: Option<usize>,
        write: &Write,
        key: &Value,
        value: &Value,
    ) -> Fallible<(usize, Change)> {
        if let Some(array) = array {
            let place = old.slot_of(array, key, write.key.span)?;
            let slot = self.domains[array].slots.start + place;
            return Ok((slot, Change::Slot(array, place, value.clone())));
        }
        let cell = old.cell_at(key.position(), write.key.span)?;
        let held = match value {
            Value::Char(letter) => u32::from(*letter).into(),
            number => finite(number, write.value.span)?,
        };
        Ok((self.board_slots().start + cell, Change::Cell(cell, held)))
    }

    /// `taken` has a value from each of the plan's options.
    pub(super) fn apply(
        &self,
        node: &mut Node,
        plan: &Plan,
        taken: &[Value],
    ) -> Fallible<Verdict<()>> {
        for (change, span) in &plan.changes {
            if let Some(variable) = self.change(node, change, taken, *span)? {
                return Ok(Err(Reason::Range(variable).at(*span)));
            }
        }
        Ok(Ok(()))
    }

    /// Gives the variable that would leave its range, if one would.
    fn change(
        &self,
        Node { state, totals }: &mut Node,
        change: &Change,
        taken: &[Value],
        span: Span,
    ) -> Fallible<Option<usize>> {
        let (slots, domains) = (&mut state.slots, &self.domains);
        let unless = |legal: bool, variable: usize| Ok((!legal).then_some(variable));
        match *change {
            Change::Assign(to, ref value) => return unless(domains[to].write(slots, value), to),
            Change::Choose(to, any) => return unless(domains[to].write(slots, &taken[any]), to),
            Change::Slot(to, place, ref value) => {
                return unless(domains[to].write_slot(slots, place, value), to);
            }
            Change::Insert(to, ref items) => {
                let mut insert = |item| domains[to].write_member(slots, &item, true);
                return unless(items.iter().all(&mut insert), to);
            }
            Change::Remove(from, ref items) => {
                for item in items.iter() {
                    self.world.budget.tick(4)?;
                    domains[from].write_member(slots, &item, false);
                }
            }
            Change::Cell(cell, value) => slots[self.board_slots().start + cell] = value,
            Change::Increase(total, by) => increase(&mut totals[total], by, span)?,
            Change::Extreme(total, value) => {
                totals[total] = match self.game.totals[total].kind {
                    TotalKind::Least => totals[total].min(value),
                    _ => totals[total].max(value),
                }
            }
        }
        Ok(None)
    }
}
