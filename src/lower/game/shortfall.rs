//! A guess at how far a state is from the goal, for a search that takes any solution. It is no bound.

use super::layout::State;
use super::turns::Turns;
use crate::ir::{Array, Int, Interval, Width};
use crate::lower::data::{Place, Position};
use crate::lower::{Lowering, Scope};
use crate::rules::{BinaryOp, Comparison, Expr, ExprKind, Fold, Parts, Type};

/// What one part of the goal adds at most.
const FAR: i64 = 1 << 12;
const GUESSES: Interval = Interval::new(0, i32::MAX as i64);
/// A larger function is only asked whether it holds.
const MOST_INLINED: u32 = 300;

impl<'a> Turns<'_, 'a> {
    /// It reads parts of the goal that `and` and `all` would skip, so it may fault where they do not.
    pub fn shortfall(&self, state: &State<'a>) -> Int<'a> {
        let guess = |goal| self.l.shortfall(goal, &self.scope(state));
        let guess = self.game.goal.as_ref().map_or(self.l.int(0), guess);
        guess.min(GUESSES.high).within(GUESSES)
    }
}

impl<'a> Lowering<'a> {
    fn shortfall(&self, condition: &'a Expr, scope: &Scope<'a>) -> Int<'a> {
        let of = |part| self.shortfall(part, scope);
        match &condition.kind {
            ExprKind::Binary(BinaryOp::And, a, b) => of(a) + of(b),
            ExprKind::Binary(BinaryOp::Or, a, b) => of(a).min(of(b)),
            ExprKind::Call(function, arguments)
                if self.reader.of(condition).size <= MOST_INLINED =>
            {
                self.shortfall(
                    &self.rules.functions[*function].body,
                    &scope.calling(self.values(arguments, scope)),
                )
            }
            ExprKind::Fold {
                fold: fold @ (Fold::All | Fold::Some),
                items,
                otherwise: None,
            } if let ExprKind::Comprehension(parts) = &items.kind => {
                self.gathered(*fold == Fold::All, |add| {
                    self.generate(&parts.generators, scope, &|scope| {
                        add(self.shortfall(&parts.item, scope))
                    });
                })
            }
            ExprKind::Binary(op @ (BinaryOp::On | BinaryOp::Touches), subject, place) => {
                let travels = subject.ty == Type::Position
                    || subject.ty.parts().is_some_and(|it| it.has(Parts::PIECE));
                let (subject, place) = (self.value(subject, scope), self.place(place, scope));
                let steps = (travels && place.is_fixed()).then(|| self.steps_to(&place));
                self.gathered(*op == BinaryOp::On, |add| {
                    self.each_position(&subject, scope, &|position| {
                        let is_off = || !self.has_position(&place, position);
                        add(match steps {
                            Some(steps) => self.if_inside(
                                position,
                                |it| steps.get(self.geometry.cell(it)),
                                || is_off() * FAR,
                            ),
                            None => is_off(),
                        });
                    });
                })
            }
            ExprKind::Binary(BinaryOp::Compare(comparison), a, b)
                if a.ty == Type::Number && *comparison != Comparison::NotEqual =>
            {
                let excess = self.scalar(a, scope) - self.scalar(b, scope);
                let gap = match comparison {
                    Comparison::Less => excess + 1,
                    Comparison::LessOrEqual => excess,
                    Comparison::Greater => -excess + 1,
                    Comparison::GreaterOrEqual => -excess,
                    _ => excess.max(-excess),
                };
                gap.max(0).min(FAR)
            }
            ExprKind::Binary(BinaryOp::Compare(Comparison::Equal), a, b)
                if let (Type::List(item), true) = (&a.ty, a.ty == b.ty) =>
            {
                let [a, b] = [a, b].map(|it| self.indexable(&self.list(it, scope), item));
                self.gathered(true, |add| {
                    let lengths = [&a, &b].map(|list| self.len(list));
                    add((lengths[0] - lengths[1]).max(lengths[1] - lengths[0]));
                    self.b.count(0, lengths[0].min(lengths[1]), |at| {
                        add(!self.equal(&self.item(&a, item, at), &self.item(&b, item, at), item));
                    });
                })
            }
            _ => !self.scalar(condition, scope),
        }
    }

    /// The sum of what `produce` gives, or else the least.
    fn gathered(&self, is_sum: bool, produce: impl FnOnce(&dyn Fn(Int<'a>))) -> Int<'a> {
        let all = self.b.variable("shortfall", if is_sum { 0 } else { FAR });
        produce(&|one| all.set(if is_sum { all + one } else { all.min(one) }));
        all.now()
    }

    /// For each cell, the steps to the nearest of a fixed place, through walls.
    fn steps_to(&self, place: &Place<'a>) -> Array<'a> {
        let (b, geometry) = (self.b, &self.geometry);
        let (stage, steps) = self.staged("steps_to_goal", || {
            let (steps, last) = (b.array("steps_to_goal", Width::U32), geometry.size - 1);
            steps.clear();
            b.count(0, geometry.size, |_| steps.push(FAR));
            geometry.each_cell(|cell| {
                b.when(self.has_cell(place, cell), || {
                    steps.set(geometry.cell(cell), 0)
                })
            });
            for axis in geometry.axes() {
                let stride = geometry.offset(Position::free(
                    [0, 1, 2].map(|it| b.int(i64::from(it == axis))),
                ));
                let relax = |to, from| steps.set(to, steps.get(to).min(steps.get(from) + 1));
                b.count(stride, geometry.size, |cell| relax(cell, cell - stride));
                b.count(stride, geometry.size, |back| {
                    relax(last - back, last - back + stride)
                });
            }
            steps
        });
        stage.ensure();
        steps
    }
}
