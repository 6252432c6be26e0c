//! What the `set` clauses of a move or an `on` rule do. All are worked out before any happens.

use super::layout::State;
use super::totals::{Gain, Runs};
use super::turns::Turns;
use super::variables::Storage;
use super::writes::Writes;
use crate::ir::{Binary, Int, Interval};
use crate::lower::data::List;
use crate::lower::{NEVER, Scope};
use crate::rules::{Choice, Effect, EffectKind, Expr};

/// A state while a turn changes it. The scalars that it may change are variables.
#[derive(Clone)]
pub struct Draft<'a> {
    pub state: State<'a>,
    pub gains: Vec<Gain<'a>>,
}

/// An effect with its right side worked out. The first number is a scalar or a total.
enum Change<'a> {
    Assign(usize, Int<'a>),
    /// To the next of the chosen codes.
    Choose(usize),
    /// Keeps these bits, and then adds those.
    Bits(usize, Int<'a>, Int<'a>),
    Gain(usize, Int<'a>),
}

pub struct Plan<'a> {
    changes: Vec<Change<'a>>,
    writes: Writes<'a>,
    /// For each `any`, its variable and the values offered; none for the whole range.
    options: Vec<(usize, Option<List<'a>>)>,
    pub is_legal: Int<'a>,
}

impl<'a> Turns<'_, 'a> {
    /// The scalars that these effects may change.
    pub(super) fn changed_scalars(&self, effects: impl Iterator<Item = &'a Effect>) -> Vec<usize> {
        use EffectKind::*;
        let scalar = |effect: &Effect| match effect.kind {
            Assign(to, _) | Insert(to, _) | Remove(to, _) | InsertAll(to, _) | RemoveAll(to, _) => {
                self.layout.variables[to].scalar()
            }
            _ => None,
        };
        effects.filter_map(scalar).collect()
    }

    pub(super) fn piece_scalars(&self) -> std::ops::Range<usize> {
        let pieces = &self.layout.pieces;
        0..pieces
            .count
            .constant()
            .filter(|_| pieces.are_scalars)
            .unwrap_or(0) as usize
    }

    /// Begins a move with these effects, which the `on` rules follow.
    pub(super) fn draft(
        &self,
        state: &State<'a>,
        effects: &'a [Effect],
        moves_pieces: bool,
    ) -> Draft<'a> {
        let later = self
            .game
            .triggers
            .iter()
            .flat_map(|trigger| &trigger.effects);
        let mut changed = self.changed_scalars(effects.iter().chain(later));
        changed.extend(self.piece_scalars().filter(|_| moves_pieces));
        self.draft_changing(state, &changed)
    }

    pub(super) fn draft_changing(&self, state: &State<'a>, changed: &[usize]) -> Draft<'a> {
        let (b, mut state) = (self.l.b, state.clone());
        for (index, scalar) in self.layout.scalars.iter().enumerate() {
            if changed.contains(&index) {
                let name = format!("next_{}", scalar.name);
                state.scalars[index] = b.variable_in(name, scalar.range(), state.scalars[index]);
            }
        }
        let gains = self.gained().map(|total| Gain::new(b, total)).collect();
        Draft { state, gains }
    }

    /// A cost, or what is added to a total. Only a maximized one may be given less than 0.
    pub(super) fn amount(
        &self,
        expr: &'a Expr,
        total: Option<usize>,
        scope: &Scope<'a>,
    ) -> Int<'a> {
        let amount = self.l.number(expr, scope);
        if total.is_some_and(|total| self.game.totals[total].maximized) {
            return amount;
        }
        (self.l.b).fault_if(amount.lt(0), "a cost cannot be negative", expr.span);
        amount.within(Interval::new(0, NEVER - 1))
    }

    pub(super) fn sum_penalty(&self, total: usize, amount: Int<'a>) -> Int<'a> {
        let total = &self.game.totals[total];
        match total.maximized {
            true => self
                .l
                .exactly(Binary::Subtract, self.l.int(0), amount, total.span),
            false => amount,
        }
    }

    /// A player's move, unlike any other rule, may be the last in its turn to write.
    pub(super) fn plan(&self, effects: &'a [Effect], scope: &Scope<'a>) -> Plan<'a> {
        let is_players =
            (self.game.moves.iter()).any(|rule| std::ptr::eq(&rule.effects[..], effects));
        let mut plan = Plan {
            changes: Vec::new(),
            writes: self.begin_writes(effects, is_players),
            options: Vec::new(),
            is_legal: self.l.int(1),
        };
        if effects.iter().any(Effect::changes_state) {
            scope.state().use_variable();
        }
        for effect in effects {
            self.plan_effect(&mut plan, effect, scope);
        }
        plan.is_legal = plan.is_legal & self.plan_writes(&mut plan.writes, effects, scope);
        plan
    }

    fn plan_effect(&self, plan: &mut Plan<'a>, effect: &'a Effect, scope: &Scope<'a>) {
        use EffectKind as Kind;
        let (l, variables) = (self.l, &self.layout.variables);
        let one = |item| List::Items([l.value(item, scope)].into());
        match &effect.kind {
            Kind::Assign(set, Choice::One(items)) if variables[*set].subset().is_some() => {
                let items = l.list(items, scope);
                self.plan_emptying(plan, *set, scope);
                self.plan_members(plan, *set, &items, true);
            }
            Kind::Assign(to, choice) => self.plan_choice(plan, *to, choice, scope),
            Kind::Insert(set, item) => self.plan_members(plan, *set, &one(item), true),
            Kind::Remove(set, item) => self.plan_members(plan, *set, &one(item), false),
            Kind::InsertAll(set, items) => {
                self.plan_members(plan, *set, &l.list(items, scope), true)
            }
            Kind::RemoveAll(set, items) => {
                self.plan_members(plan, *set, &l.list(items, scope), false)
            }
            Kind::Increase(total, by) => {
                let penalty = self.sum_penalty(*total, self.amount(by, Some(*total), scope));
                plan.changes.push(Change::Gain(*total, penalty));
            }
            Kind::Extreme(total, value) => {
                let penalty = l.penalty(
                    &self.game.totals[*total],
                    l.scalar(value, scope),
                    value.span,
                );
                plan.changes.push(Change::Gain(*total, penalty));
            }
            Kind::WriteSlot(..) | Kind::WriteCell(_) => {}
        }
    }

    pub(super) fn plan_choice(
        &self,
        plan: &mut Plan<'a>,
        variable: usize,
        choice: &'a Choice,
        scope: &Scope<'a>,
    ) {
        let l = self.l;
        let scalar = self.layout.variables[variable]
            .scalar()
            .expect("it is a counter or a mode");
        let offered = match choice {
            Choice::One(value) => {
                let value = l.value(value, scope);
                self.watch(variable, &value);
                let (code, is_legal) = l.fit(&self.layout, variable, &value);
                plan.is_legal = plan.is_legal & is_legal;
                return plan.changes.push(Change::Assign(scalar, code));
            }
            Choice::AnyOf(values) => {
                let ty = &self.game.variables[variable].ty;
                Some(self.counted_once(l.list(values, scope), ty))
            }
            Choice::Any => None,
        };
        plan.options.push((variable, offered));
        plan.changes.push(Change::Choose(scalar));
    }

    pub(super) fn counted_once(&self, list: List<'a>, ty: &crate::rules::Type) -> List<'a> {
        if self.options.is_distinct {
            self.l.distinct(list, ty)
        } else {
            list
        }
    }

    fn plan_emptying(&self, plan: &mut Plan<'a>, subset: usize, scope: &Scope<'a>) {
        let l = self.l;
        match self.layout.variables[subset].scalar() {
            Some(scalar) => plan.changes.push(Change::Bits(scalar, l.int(0), l.int(0))),
            None => self.plan_members(
                plan,
                subset,
                &l.variable(scope.state(), subset).into_list(),
                false,
            ),
        }
    }

    pub(super) fn plan_members(
        &self,
        plan: &mut Plan<'a>,
        subset: usize,
        items: &List<'a>,
        is_put_in: bool,
    ) {
        let (l, b) = (self.l, self.l.b);
        let are_members = match &self.layout.variables[subset] {
            Storage::SmallSubset(scalar, members) => {
                let (bits, are_members) = l.bits_of(members, items);
                plan.changes.push(match is_put_in {
                    true => Change::Bits(*scalar, b.int(-1), bits),
                    false => Change::Bits(*scalar, bits ^ -1, b.int(0)),
                });
                are_members
            }
            Storage::LargeSubset(first, members) => {
                let are_members = b.variable_in("are_members", Interval::TRUTH, 1);
                l.each(items, &members.ty, &|item| {
                    let (index, flag) = (members.index_of(l, &item), b.int(i64::from(is_put_in)));
                    let write = || plan.writes.add(self.slots(), *first + index, flag);
                    b.branch(index.lt(0), || are_members.set(0), write);
                });
                are_members
            }
            _ => unreachable!("checked to be a subset"),
        };
        if is_put_in {
            plan.is_legal = plan.is_legal & are_members;
        }
    }

    /// Visits the codes of each combination of the plan's `any`s, and whether it is legal.
    pub(super) fn each_option(&self, plan: &Plan<'a>, visit: &dyn Fn(&[Int<'a>], Int<'a>)) {
        let visit_all = || self.options_after(plan, &[], plan.is_legal, visit);
        match plan.writes.are_in_key {
            true => self.slots().with_changes(visit_all),
            false => visit_all(),
        }
    }

    fn options_after(
        &self,
        plan: &Plan<'a>,
        chosen: &[Int<'a>],
        is_legal: Int<'a>,
        visit: &dyn Fn(&[Int<'a>], Int<'a>),
    ) {
        let (l, layout) = (self.l, &self.layout);
        let Some((variable, offered)) = plan.options.get(chosen.len()) else {
            return visit(chosen, is_legal);
        };
        let take = |code, fits| {
            self.options_after(plan, &[chosen, &[code]].concat(), is_legal & fits, visit)
        };
        match offered {
            Some(values) => l.each(values, &self.game.variables[*variable].ty, &|value| {
                let (code, fits) = l.fit(layout, *variable, &value);
                take(code, fits);
            }),
            None => {
                let scalar =
                    &layout.scalars[layout.variables[*variable].scalar().expect("it is one")];
                l.b.count(scalar.low, scalar.high + 1, |code| take(code, l.int(1)));
            }
        }
    }

    /// The plan is legal, and `chosen` has a code for each of its `any`s.
    pub(super) fn apply(&self, plan: &Plan<'a>, chosen: &[Int<'a>], draft: &Draft<'a>, runs: Runs) {
        let (scalars, mut chosen) = (&draft.state.scalars, chosen.iter());
        plan.writes.land(&self.layout);
        for change in &plan.changes {
            match *change {
                Change::Assign(to, code) => scalars[to].set(code),
                Change::Choose(to) => scalars[to].set(*chosen.next().expect("one for each `any`")),
                Change::Bits(to, kept, added) => scalars[to].set((scalars[to] & kept) | added),
                Change::Gain(total, penalty) => draft.gains[total].add(penalty, runs),
            }
        }
    }
}
