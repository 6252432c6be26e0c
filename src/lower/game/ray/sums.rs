//! A `sum` or a `count` along the path is kept up as the ray grows, and not begun again at each stop.

use crate::ir::{Binary, Exit, Int, Interval};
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
    /// What a cell adds. Takes `skip` if the filter leaves it out.
    fn item(
        &self,
        l: &Lowering<'a>,
        scope: &Scope<'a>,
        cell: Position<'a>,
        skip: Exit<'a>,
    ) -> Int<'a> {
        let scope = (scope.calling(scope.locals[..self.locals].to_vec())).with(cell.into());
        if let Some(filter) = &self.parts.generators[0].filter {
            l.require(filter, &scope, skip);
        }
        let item = l.value(&self.parts.item, &scope);
        match self.fold.kind {
            ExprKind::Fold {
                fold: Fold::Count, ..
            } => l.int(1),
            _ => l.finite(item.scalar(), self.fold.span),
        }
    }

    fn add(&self, l: &Lowering<'a>, scope: &Scope<'a>, cell: Position<'a>) {
        l.b.block(|skip| {
            let item = self.item(l, scope, cell, skip);
            (self.so_far).set(l.exactly(Binary::Add, self.so_far, item, self.fold.span));
        });
    }
}

impl<'a> PathSums<'a> {
    /// Begins a ray of so many steps.
    pub(super) fn new(
        l: &Lowering<'a>,
        rule: &'a Move,
        scope: &Scope<'a>,
        steps: Interval,
    ) -> Self {
        let b = l.b;
        let found = l.rules.path_sums(rule, scope.locals.len()).into_iter();
        let found =
            found.filter(|it| l.may_use(Technique::PathSums) && !l.reader.of(it.0).recurrence);
        let sums = found.filter_map(|(fold, parts, locals)| {
            let mut sum = PathSum {
                fold,
                parts,
                locals,
                so_far: b.int(0),
            };
            let anywhere = [(); 3].map(|()| b.unset_variable("", Interval::ALL));
            let anywhere = match l.may_leave_board() {
                true => Position::free(anywhere),
                false => l.geometry.inside(Position::free(anywhere)),
            };
            let (trial, item) = b.capture(|| b.block(|skip| sum.item(l, scope, anywhere, skip)));
            // A guard may be there to keep an item from being worked out where it fails.
            if b.may_fault(&trial) && !rule.guards.is_empty() {
                return None;
            }
            let range = Interval::exact(Binary::Multiply, item.range(), steps);
            sum.so_far = b.variable_in(
                "path_sum",
                range.map_or(FINITE, |it| it.narrowed(FINITE)),
                0,
            );
            l.note_used(
                Technique::PathSums,
                "a sum along `path` is kept up as the ray grows",
            );
            Some(sum)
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
