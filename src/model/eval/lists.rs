//! Ranges, indexing, comprehensions and folds.

use std::rc::Rc;

use super::operators::{arithmetic, finite, overflow};
use super::text::never_as_list;
use super::{Evaluator, fault};
use crate::board::Place;
use crate::diagnostic::{Diagnostic, Failure, Fallible, Span};
use crate::model::{List, Value};
use crate::rules::{Arithmetic, Comprehension, Expr, ExprKind, Fold, Generator, Type};

/// The most items that a list may have, if it is written out.
pub(super) const MAX_LIST_LENGTH: usize = 20_000_000;

/// Is run with the names of some `for`s bound, and says whether to go on.
type Bound<'v, 'a> = &'v mut dyn FnMut(&mut Evaluator<'a>) -> Fallible<bool>;
/// Takes one item, and says whether to go on.
type Visit<'v> = &'v mut dyn FnMut(Value) -> Fallible<bool>;

impl<'a> Evaluator<'a> {
    /// The value as a list that can be gone through; a single value is a list of one.
    pub fn list(&mut self, expr: &Expr) -> Fallible<List> {
        listable(as_list(self.value(expr)?, expr)?, expr.span)
    }

    pub(super) fn range(&mut self, low: &Expr, high: &Expr) -> Fallible<Value> {
        Ok(match (self.value(low)?, self.value(high)?) {
            (Value::Char(first), Value::Char(last)) => {
                self.world
                    .budget
                    .tick((last as usize).saturating_sub(first as usize))?;
                Value::list((first..=last).map(Value::Char))
            }
            (first, last) => Value::List(List::Numbers(
                finite(&first, low.span)?,
                finite(&last, high.span)?,
            )),
        })
    }

    pub(super) fn index(&mut self, list: &Expr, index: &Expr) -> Fallible<Value> {
        let items = match self.value(list)? {
            Value::Grid(grid) => return self.grid_cell(&grid.0, index),
            items => listable(as_list(items, list)?, list.span)?,
        };
        let number = self.number(index)?;
        usize::try_from(number)
            .ok()
            .and_then(|number| items.get(number))
            .ok_or_else(|| {
                let length = match items.len() {
                    0 => "this list is empty".to_owned(),
                    length => format!("this list has indices 0 to {}", length - 1),
                };
                Diagnostic::error(format!("there is no item {number} in this list"))
                    .at(index.span, format!("this is {number}"))
                    .at(list.span, length)
                    .into()
            })
    }

    pub(super) fn comprehension(
        &mut self,
        comprehension: &Comprehension,
        span: Span,
    ) -> Fallible<Value> {
        let source = self.list(&comprehension.generators[0].source)?;
        let selects = matches!(comprehension.item.kind, ExprKind::Local(index) if self.base + index == self.locals.len());
        let is_simple = comprehension.generators.len() == 1;
        if let (List::Place(place), true) = (&source, is_simple && selects) {
            let (board, mut cells) = (place.board(), Vec::new());
            self.each(comprehension, &source, &mut |item| {
                cells.extend(board.shape.cell(item.position()).map(|cell| cell as u32));
                Ok(true)
            })?;
            return Ok(Value::place(Place::of_cells(board, cells)));
        }
        if is_simple
            && comprehension.generators[0].filter.is_none()
            && source.len() > MAX_LIST_LENGTH
        {
            return Err(too_long(span));
        }
        let (budget, mut items) = (self.world.budget, Vec::new());
        self.each(comprehension, &source, &mut |item| {
            if items.len() == MAX_LIST_LENGTH {
                return Err(too_long(span));
            }
            budget.grow(&mut items, 1)?;
            items.push(item);
            Ok(true)
        })?;
        Ok(Value::List(List::Items(Rc::new(items))))
    }

    /// `source` is the list of the first `for`.
    fn each(&mut self, comprehension: &Comprehension, source: &List, visit: Visit) -> Fallible<()> {
        let mut item = |this: &mut Self| visit(this.value(&comprehension.item)?);
        self.bind(&comprehension.generators, source, &mut item)
            .map(drop)
    }

    /// Runs `visit` for each combination of the `for`s, and says whether it went on to the end.
    pub fn each_binding(
        &mut self,
        generators: &[Generator],
        visit: Bound<'_, 'a>,
    ) -> Fallible<bool> {
        let Some(first) = generators.first() else {
            return visit(self);
        };
        let source = self.list(&first.source)?;
        self.bind(generators, &source, visit)
    }

    fn bind(
        &mut self,
        generators: &[Generator],
        source: &List,
        visit: Bound<'_, 'a>,
    ) -> Fallible<bool> {
        for element in source.iter() {
            self.world.budget.tick(8)?;
            self.locals.push(element);
            let passes = (generators[0].filter.as_ref()).map_or(Ok(true), |test| self.truth(test));
            let goes_on = passes
                .and_then(|passes| Ok(!passes || self.each_binding(&generators[1..], visit)?));
            self.locals.pop();
            if !goes_on? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    pub(super) fn fold(
        &mut self,
        fold: Fold,
        items: &Expr,
        otherwise: Option<&Expr>,
        span: Span,
    ) -> Fallible<Value> {
        let mut result = None;
        let mut visit = |item| {
            let folded = combine(fold, result.take(), item, span)?;
            let known = matches!(
                (fold, &folded),
                (Fold::First, _)
                    | (Fold::All, Value::Truth(false))
                    | (Fold::Some, Value::Truth(true))
            );
            result = Some(folded);
            Ok(!known)
        };
        if let ExprKind::Comprehension(comprehension) = &items.kind {
            let source = self.list(&comprehension.generators[0].source)?;
            self.each(comprehension, &source, &mut visit)?;
        } else if let (ExprKind::List(parts), Fold::Min | Fold::Max) = (&items.kind, fold) {
            for part in parts {
                visit(self.value(part)?)?;
            }
        } else {
            let list = self.list(items)?;
            if fold == Fold::Count && list.len() > 0 {
                return list
                    .len()
                    .try_into()
                    .map(Value::Number)
                    .map_err(|_| overflow(span));
            }
            for item in list.iter() {
                self.world.budget.tick(4)?;
                if !visit(item)? {
                    break;
                }
            }
        }
        match (result, otherwise, fold) {
            (Some(value), ..) => Ok(value),
            (None, Some(otherwise), _) => self.value(otherwise),
            (None, None, Fold::Sum | Fold::Count) => Ok(Value::Number(0)),
            (None, None, Fold::All | Fold::Some) => Ok(Value::Truth(fold == Fold::All)),
            (None, None, Fold::Min | Fold::Max | Fold::First) => {
                Err(Diagnostic::error("there is no item to choose from")
                    .at(items.span, "this is empty")
                    .hint("add `else VALUE` before the closing bracket, for when it is empty")
                    .into())
            }
        }
    }
}

/// A single value is a list of one, but a string that is `never` is no list.
pub(super) fn as_list(value: Value, expr: &Expr) -> Fallible<List> {
    not_never_string(&value, expr)?;
    Ok(value.into_list())
}

pub(super) fn not_never_string(value: &Value, expr: &Expr) -> Fallible<()> {
    match (value, &expr.ty) {
        (Value::Never, Type::String) => Err(never_as_list(expr.span)),
        _ => Ok(()),
    }
}

pub(super) fn too_long(span: Span) -> Failure {
    let message = format!("a list may have at most {MAX_LIST_LENGTH} items");
    fault(message, span, "this has more")
}

pub(super) fn listable(list: List, span: Span) -> Fallible<List> {
    match &list {
        List::Place(place) if place.has_outside() => Err(fault(
            "`outside` has no end, so it cannot be listed",
            span,
            "this includes it",
        )),
        _ => Ok(list),
    }
}

fn combine(fold: Fold, so_far: Option<Value>, item: Value, span: Span) -> Fallible<Value> {
    let add = |so_far: Option<Value>, item| {
        arithmetic(
            Arithmetic::Add,
            &so_far.unwrap_or(Value::Number(0)),
            &item,
            span,
        )
    };
    match (fold, so_far) {
        (Fold::Sum, so_far) => add(so_far, item),
        (Fold::Count, so_far) => add(so_far, Value::Number(1)),
        (Fold::Min, Some(least)) if least.order() <= item.order() => Ok(least),
        (Fold::Max, Some(most)) if most.order() >= item.order() => Ok(most),
        _ => Ok(item),
    }
}
