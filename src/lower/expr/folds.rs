//! `sum`, `count`, `all`, `some`, `min`, `max` and `first`.

use std::cell::RefCell;

use crate::ir::{Binary, Int, Interval};
use crate::lower::data::{List, Value, Visit, flat_width};
use crate::lower::{FINITE, Lowering, NEVER, Scope};
use crate::rules::{Expr, ExprKind, Fold};

type Source<'v, 'a> = &'v dyn Fn(Visit<'_, 'a>);

impl<'a> Lowering<'a> {
    pub(super) fn fold(
        &self,
        fold: Fold,
        items: &'a Expr,
        otherwise: Option<&'a Expr>,
        scope: &Scope<'a>,
        expr: &'a Expr,
    ) -> Value<'a> {
        if let Some(kept) = scope.path_sums.as_ref().and_then(|sums| sums.get(expr)) {
            return kept.into();
        }
        if let (Fold::Count, ExprKind::Regions(field, arguments), None) =
            (fold, &items.kind, otherwise)
        {
            return self
                .count_regions(*field, &self.values(arguments, scope))
                .into();
        }
        let by_loop = || self.fold_by_loop(fold, items, otherwise, scope, expr);
        let by_sums = otherwise
            .is_none()
            .then(|| self.area_fold(fold, items, scope, &|| by_loop().scalar()));
        by_sums.flatten().map_or_else(by_loop, Value::from)
    }

    fn fold_by_loop(
        &self,
        fold: Fold,
        items: &'a Expr,
        otherwise: Option<&'a Expr>,
        scope: &Scope<'a>,
        expr: &'a Expr,
    ) -> Value<'a> {
        let b = self.b;
        let is_streamed = matches!(items.kind, ExprKind::Comprehension(_));
        let list = (!is_streamed).then(|| self.list(items, scope));
        let has_items = b.variable_in("has_items", Interval::TRUTH, 0);
        let is_search = matches!(fold, Fold::Some | Fold::All) && otherwise.is_none();
        let sought = is_search.then_some(fold == Fold::Some);
        let result = match (&list, fold) {
            (Some(List::Items(all)), Fold::Min | Fold::Max) if !all.is_empty() => {
                let op = if fold == Fold::Min {
                    Binary::Min
                } else {
                    Binary::Max
                };
                let extreme = all.iter().map(Value::scalar).reduce(|a, b| a.binary(op, b));
                return extreme.expect("there are some").into();
            }
            (Some(list), Fold::Count) => {
                let len = self.len(list);
                has_items.set(len.is_not(0));
                len.into()
            }
            _ => self.accumulate(fold, expr, &|visit| {
                let visit = |item| {
                    has_items.set(1);
                    visit(item);
                };
                match &list {
                    Some(list) => self.each(list, super::item_type(items), &visit),
                    None => self.each_sought(items, sought, scope, &visit),
                }
            }),
        };
        if let Some(otherwise) = otherwise {
            return self.choose(
                has_items,
                &expr.ty,
                || result,
                || self.value(otherwise, scope),
            );
        }
        if matches!(fold, Fold::Min | Fold::Max | Fold::First) {
            b.fault_if(!has_items, "there is no item to choose from", items.span);
        }
        result
    }

    /// What the fold makes of the items. For none, a `min`, a `max` or a `first` is meaningless.
    fn accumulate(&self, fold: Fold, expr: &Expr, source: Source<'_, 'a>) -> Value<'a> {
        let (b, span) = (self.b, expr.span);
        let exits_on = |truth: bool| {
            b.exits(|found| {
                source(&|item| match truth {
                    true => found.when(item.scalar()),
                    false => found.unless(item.scalar()),
                });
            })
        };
        let result = match fold {
            Fold::All => !exits_on(false),
            Fold::Some => exits_on(true).now(),
            Fold::Count => {
                let count = b.variable_in("count", Interval::SIZE, 0);
                source(&|_| count.increase(1));
                count.now()
            }
            Fold::Sum => {
                let sum = b.variable_in("sum", FINITE, 0);
                source(&|item| {
                    let item = self.finite(item.scalar(), span);
                    sum.set(self.exactly(Binary::Add, sum, item, span));
                });
                sum.now()
            }
            Fold::Min | Fold::Max => {
                let (name, op, worst) = match fold {
                    Fold::Min => ("least", Binary::Min, NEVER),
                    _ => ("greatest", Binary::Max, i64::MIN),
                };
                let (best, seen) = (b.variable(name, worst), Ranges::default());
                source(&|item| best.set(best.binary(op, seen.note(0, item.scalar()))));
                seen.narrow(0, best.now())
            }
            Fold::First => return self.first(expr, source),
        };
        result.into()
    }

    fn first(&self, expr: &Expr, source: Source<'_, 'a>) -> Value<'a> {
        let (width, seen) = (flat_width(self.rules, &expr.ty), Ranges::default());
        let flat: Vec<_> = (0..width).map(|_| self.b.variable("first", 0)).collect();
        self.b.block(|found| {
            source(&|item| {
                for (index, part) in self.flatten(&item, &expr.ty).into_iter().enumerate() {
                    flat[index].set(seen.note(index, part));
                }
                found.take();
            });
        });
        let parts = flat.iter().enumerate();
        let parts: Vec<_> = parts
            .map(|(at, part)| seen.narrow(at, part.now()))
            .collect();
        self.restore(&parts, &expr.ty)
    }
}

/// For each part of a result, the values that the items may give it.
#[derive(Default)]
struct Ranges(RefCell<Vec<Interval>>);

impl Ranges {
    fn note<'a>(&self, index: usize, part: Int<'a>) -> Int<'a> {
        let mut ranges = self.0.borrow_mut();
        match ranges.get_mut(index) {
            Some(range) => *range = range.union(part.range()),
            None => ranges.push(part.range()),
        }
        part
    }

    fn narrow<'a>(&self, index: usize, part: Int<'a>) -> Int<'a> {
        part.within(self.0.borrow().get(index).copied().unwrap_or(Interval::ALL))
    }
}
