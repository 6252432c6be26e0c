//! A `sum` or a `count` along the path is kept up as the ray grows, and not begun again at each stop.

use crate::ir::{Binary, Int, Interval};
use crate::lower::data::Position;
use crate::lower::{FINITE, Lowering, Scope};
use crate::rules::{Comprehension, Expr, ExprKind, Fold, Move};
use crate::techniques::Technique;

pub struct PathSums<'a>(Vec<PathSum<'a>>);

struct PathSum<'a> {
    fold: &'a Expr,
    parts: &'a Comprehension,
    /// How many of the move's locals it sees.
    locals: usize,
    so_far: Int<'a>,
}

impl<'a> PathSum<'a> {
    fn is_count(fold: &Expr) -> bool {
        matches!(fold.kind, ExprKind::Fold { fold, .. } if fold == Fold::Count)
    }

    fn add(&self, l: &Lowering<'a>, scope: &Scope<'a>, cell: Position<'a>) {
        let scope = (scope.calling(scope.locals[..self.locals].to_vec())).with(cell.into());
        l.b.block(|skip| {
            if let Some(filter) = &self.parts.generators[0].filter {
                l.require(filter, &scope, skip);
            }
            let (item, span) = (l.value(&self.parts.item, &scope), self.fold.span);
            if Self::is_count(self.fold) {
                return self.so_far.increase(1);
            }
            let item = l.finite(item.scalar(), span);
            (self.so_far).set(l.exactly(Binary::Add, self.so_far, item, span));
        });
    }
}

impl<'a> PathSums<'a> {
    /// Begins a ray.
    pub(super) fn new(l: &Lowering<'a>, rule: &'a Move, scope: &Scope<'a>) -> Self {
        let found = l.rules.path_sums(rule, scope.locals.len()).into_iter();
        // A guard may be there to keep an item from being worked out where it fails.
        let is_safe = |parts: &'a Comprehension, locals: usize| {
            let scope = (scope.calling(scope.locals[..locals].to_vec())).with(scope.from.into());
            let exprs = parts.generators[0].filter.iter().chain([&parts.item]);
            let trial = l.b.capture(|| exprs.for_each(|it| _ = l.value(it, &scope)));
            rule.guards.is_empty() || !l.b.may_fault(&trial.0)
        };
        let found = found.filter(|&(fold, parts, locals)| {
            l.may_use(Technique::PathSums)
                && !l.reader.of(fold).recurrence
                && is_safe(parts, locals)
        });
        let sums = found.map(|(fold, parts, locals)| {
            let fact = "a sum along `path` is kept up as the ray grows";
            l.note_used(Technique::PathSums, fact);
            let range = match PathSum::is_count(fold) {
                true => Interval::SIZE,
                false => FINITE,
            };
            PathSum {
                fold,
                parts,
                locals,
                so_far: l.b.variable_in("path_sum", range, 0),
            }
        });
        Self(sums.collect())
    }

    pub(super) fn add(&self, l: &Lowering<'a>, scope: &Scope<'a>, cell: Position<'a>) {
        self.0.iter().for_each(|sum| sum.add(l, scope, cell));
    }

    pub fn get(&self, fold: &Expr) -> Option<Int<'a>> {
        let sum = self.0.iter().find(|sum| std::ptr::eq(sum.fold, fold));
        sum.map(|sum| sum.so_far.now())
    }
}
