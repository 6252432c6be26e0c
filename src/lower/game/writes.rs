//! Writes to arrays and to the board. All read the old state, and land at once.

use super::layout::Layout;
use super::slots::Slots;
use super::turns::Turns;
use super::variables::Storage;
use crate::diagnostic::Span;
use crate::ir::{Array, Int, Interval, Width};
use crate::lower::Scope;
use crate::rules::{Always, Effect, EffectKind, Expr, ExprKind, Grid, Moment, Write};
use crate::techniques::Technique;

const CLASH: &str = "one place is given two values";
/// So many writes are told apart by comparing each with each.
const FEW: usize = 4;

#[derive(Clone, Copy)]
struct Target<'a> {
    slot: Int<'a>,
    /// Negative for a value that the slot cannot hold.
    code: Int<'a>,
    /// The same for the same value.
    mark: Int<'a>,
}

/// Writes that have been worked out, in the order in which they land.
#[derive(Default)]
pub struct Writes<'a> {
    /// They have gone into `Slots::changes` already, and the slots are to stay as they are.
    pub are_in_key: bool,
    /// A slot and its code, for each.
    pub list: Option<Array<'a>>,
    few: Vec<[Int<'a>; 2]>,
}

impl<'a> Writes<'a> {
    /// For as many as a loop makes.
    pub fn add(&self, slots: &Slots<'a>, slot: Int<'a>, code: Int<'a>) {
        match self.list {
            Some(list) => [slot, code].into_iter().for_each(|part| list.push(part)),
            None => slots.write_in_key(slot, code),
        }
    }

    pub fn land(&self, layout: &Layout<'a>) {
        let Some(slots) = &layout.slots else { return };
        if let Some(list) = self.list {
            (list.builder()).count(0, list.len() >> 1, |at| {
                slots.write(list.get(at * 2), list.get(at * 2 + 1))
            });
        }
        self.few
            .iter()
            .for_each(|&[slot, code]| slots.write(slot, code));
    }
}

fn write_of(effect: &Effect) -> Option<(Option<usize>, &Write)> {
    match &effect.kind {
        EffectKind::WriteSlot(array, write) => Some((Some(*array), write)),
        EffectKind::WriteCell(write) => Some((None, write)),
        _ => None,
    }
}

fn are_few(effects: &[Effect]) -> bool {
    let mut writes = effects.iter().filter_map(write_of);
    writes.clone().count() <= FEW && writes.all(|(_, write)| write.generators.is_empty())
}

impl<'a> Turns<'_, 'a> {
    /// The large subset or the array that an effect changes.
    fn changed_slots(&self, effect: &Effect) -> Option<usize> {
        use EffectKind::*;
        match effect.kind {
            Assign(to, _)
            | Insert(to, _)
            | Remove(to, _)
            | InsertAll(to, _)
            | RemoveAll(to, _)
            | WriteSlot(to, _) => self.layout.variables[to].scalar().is_none().then_some(to),
            _ => None,
        }
    }

    /// Whether nothing that follows a player's move in its turn reads or writes the slots that it writes.
    fn are_last(&self, effects: &[Effect]) -> bool {
        let game = self.game;
        let changed: Vec<_> = effects
            .iter()
            .filter_map(|it| self.changed_slots(it))
            .collect();
        let writes_board = effects
            .iter()
            .any(|it| matches!(it.kind, EffectKind::WriteCell(_)));
        let is_changed = |kind: &ExprKind| matches!(kind, ExprKind::Variable(it) | ExprKind::Slot(it, _) if changed.contains(it));
        let reads = |expr: &Expr| writes_board || expr.mentions(self.l.rules, is_changed);
        let mut later = game.triggers.iter().flat_map(|trigger| &trigger.effects);
        game.all_moves().count() == game.moves.len()
            && !later.any(|it| {
                writes_board
                    || self
                        .changed_slots(it)
                        .is_some_and(|it| changed.contains(&it))
            })
            && !game
                .triggers
                .iter()
                .flat_map(|it| it.expressions())
                .any(reads)
            && !game.always.iter().any(|always| match always {
                Always::Holds {
                    condition: expr, ..
                }
                | Always::Deadline { bound: expr, .. } => reads(expr),
            })
    }

    pub(super) fn begin_writes(&self, effects: &[Effect], is_players: bool) -> Writes<'a> {
        let has_subset = |it: &Effect| write_of(it).is_none() && self.changed_slots(it).is_some();
        let has_many = !are_few(effects) || effects.iter().any(has_subset);
        let has_any = has_many || effects.iter().any(|it| write_of(it).is_some());
        let are_in_key =
            has_any && is_players && self.options.needs_only_keys && self.are_last(effects);
        if are_in_key {
            self.slots().clear_changes();
        }
        let list = (has_many && !are_in_key).then(|| self.l.b.array("writes", Width::I64));
        Writes {
            are_in_key,
            list: list.inspect(|list| list.clear()),
            few: Vec::new(),
        }
    }

    pub fn slots(&self) -> &Slots<'a> {
        self.layout.slots.as_ref().expect("there are slots")
    }

    fn target(&self, array: Option<usize>, write: &'a Write, scope: &Scope<'a>) -> Target<'a> {
        let l = self.l;
        let Some(array) = array else {
            let cells = self.slots().board.as_ref().expect("the board changes");
            let slot = cells.first + l.cell_at(&write.key, scope);
            let code = match &write.value.kind {
                ExprKind::Lookup(Grid::Board, source) if scope.moment == Moment::Now => self
                    .slots()
                    .codes
                    .get(cells.first + l.cell_at(source, scope)),
                _ => cells.palette.code(l.number(&write.value, scope)),
            };
            return Target {
                slot,
                code,
                mark: code,
            };
        };
        let Storage::Array(first, _, values) = &self.layout.variables[array] else {
            unreachable!("checked to be an array")
        };
        let (index, value) = (
            l.slot_index(array, &write.key, scope),
            l.value(&write.value, scope),
        );
        let code = values.code(l, index, &value);
        let hash = || l.hash(&value, &write.value.ty) | i64::MIN;
        Target {
            slot: *first + index,
            code,
            mark: l.b.choose(code.lt(0), hash, || code),
        }
    }

    /// Works out the writes of some effects, and says whether each slot can hold its value.
    pub(super) fn plan_writes(
        &self,
        writes: &mut Writes<'a>,
        effects: &'a [Effect],
        scope: &Scope<'a>,
    ) -> Int<'a> {
        let (l, b) = (self.l, self.l.b);
        let all = effects
            .iter()
            .filter_map(|effect| Some((write_of(effect)?, effect.span)));
        if are_few(effects) {
            let (mut earlier, mut is_legal) = (Vec::<Target>::new(), b.int(1));
            for ((array, write), span) in all {
                let target = self.target(array, write, scope);
                for other in &earlier {
                    b.fault_if(
                        target.slot.is(other.slot) & target.mark.is_not(other.mark),
                        CLASH,
                        span,
                    );
                }
                earlier.push(target);
                is_legal = is_legal & target.code.ge(0);
                match writes.are_in_key {
                    true => self.slots().write_in_key(target.slot, target.code),
                    false => writes.few.push([target.slot, target.code]),
                }
            }
            return is_legal;
        }
        let (codes, slots) = (b.variable("codes", 0), self.slots());
        let is_sure = std::cell::Cell::new(true);
        slots.plans.increase(1);
        let plan = slots.plans.now();
        for ((array, write), span) in all {
            let on_same = |it: &&Effect| write_of(it).is_some_and(|it| it.0 == array);
            let is_each_once = effects.iter().filter(on_same).count() == 1
                && l.may_use(Technique::WritesOnce)
                && (l
                    .rules
                    .gives_no_repeats(&write.generators, &write.key, scope.locals.len())
                    || l.techniques.trusts(Technique::WritesOnce));
            if is_each_once {
                l.note_used(
                    Technique::WritesOnce,
                    "a loop of writes names no place twice",
                );
            }
            l.generate(&write.generators, scope, &|scope| {
                let target = self.target(array, write, scope);
                is_sure.set(is_sure.get() && target.code.range().low >= 0);
                codes.set(codes | target.code);
                if is_each_once && writes.are_in_key {
                    return slots.write_once_in_key(target.slot, target.code);
                } else if !is_each_once {
                    self.note_write(target, plan, span);
                }
                writes.add(slots, target.slot, target.code);
            });
        }
        if is_sure.get() {
            b.int(1)
        } else {
            codes.ge(0).within(Interval::TRUTH)
        }
    }

    fn note_write(&self, target: Target<'a>, plan: Int<'a>, span: Span) {
        let (last, at) = (self.slots().last_writes, target.slot * 2);
        let clashes = last.get(at).is(plan) & last.get(at + 1).is_not(target.mark);
        self.l.b.fault_if(clashes, CLASH, span);
        last.set(at, plan);
        last.set(at + 1, target.mark);
    }
}
