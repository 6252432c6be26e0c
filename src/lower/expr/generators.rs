//! `for ... in ... where ...`, and comprehensions.

use super::item_type;
use super::narrow::{Condition, EachItem, Filtered, Subject};
use crate::ir::Int;
use crate::lower::data::{List, Sequence, Value, Visit, distinct_constants};
use crate::lower::{Lowering, Scope};
use crate::rules::{Comprehension, Expr, ExprKind, Generator, Primitive, Type};

/// Writes what is done with one combination, whose values are the scope's last locals.
pub type VisitScope<'v, 'a> = &'v dyn Fn(&Scope<'a>);

/// How the combinations of some generators are gone through.
#[derive(Clone, Copy, Default)]
pub struct Manner<'m, 'a> {
    /// A list's equal items count once.
    pub is_distinct: bool,
    /// What one combination leaves on the heap is freed before the next.
    pub is_scratch: bool,
    /// Where this holds, a list that faults is empty, and a filter that faults fails.
    pub excuse: Option<Int<'a>>,
    /// What is asked next of a combination, which is of no use unless it meets that.
    pub asked_next: &'m [Condition<'a>],
    pub subject: Subject,
    pub each_item: Option<EachItem<'m, 'a>>,
}

/// A comprehension whose first source has been worked out.
struct Generated<'a> {
    parts: &'a Comprehension,
    ty: &'a Type,
    source: List<'a>,
    scope: Scope<'a>,
}

impl Generated<'_> {
    /// It gives some of its source's items, as they are.
    fn selects(&self) -> bool {
        let own = self.scope.locals.len();
        self.parts.generators.len() == 1
            && matches!(self.parts.item.kind, ExprKind::Local(index) if index == own)
    }
}

impl<'a> Sequence<'a> for Generated<'a> {
    fn item(&self) -> Type {
        self.ty.clone()
    }

    fn each(&self, lowering: &Lowering<'a>, visit: Visit<'_, 'a>) {
        let (first, rest) = self.parts.generators.split_first().expect("it has one");
        lowering.bind(
            first,
            &self.source,
            &self.scope,
            Manner::default(),
            &|scope| {
                let item = |scope: &Scope<'a>| visit(lowering.value(&self.parts.item, scope));
                lowering.generate(rest, scope, &item);
            },
        );
    }

    fn contains(&self, lowering: &Lowering<'a>, item: &Value<'a>) -> Option<Int<'a>> {
        let has_shortcut = matches!(self.source, List::Place(_) | List::Range(..));
        (self.selects() && has_shortcut).then(|| {
            lowering.contains(&self.source, self.ty, item).and(|| {
                let item = match &self.source {
                    List::Range(low, high) => {
                        item.scalar().within(low.range().union(high.range())).into()
                    }
                    _ => lowering.geometry.inside(item.position()).into(),
                };
                let passes = |filter| lowering.scalar(filter, &self.scope.with(item));
                (self.parts.generators[0].filter.as_ref()).map_or(lowering.int(1), passes)
            })
        })
    }

    fn is_place(&self) -> bool {
        self.selects() && self.source.is_place()
    }
}

impl<'a> Lowering<'a> {
    pub fn generate(
        &self,
        generators: &'a [Generator],
        scope: &Scope<'a>,
        visit: VisitScope<'_, 'a>,
    ) {
        self.combine(generators, scope, Manner::default(), visit);
    }

    pub fn combine(
        &self,
        generators: &'a [Generator],
        scope: &Scope<'a>,
        manner: Manner<'_, 'a>,
        visit: VisitScope<'_, 'a>,
    ) {
        let Some((first, rest)) = generators.split_first() else {
            return visit(scope);
        };
        self.b.block(|done| {
            let excuse = manner.excuse.unwrap_or(self.int(0));
            let mut source = (self.b).excusing(excuse, done, || self.list(&first.source, scope));
            if manner.is_distinct {
                source = self.distinct(source, &first.ty);
            }
            let asked_next = if rest.is_empty() {
                manner.asked_next
            } else {
                &[]
            };
            self.bind(
                first,
                &source,
                scope,
                Manner {
                    asked_next,
                    ..manner
                },
                &|scope| {
                    self.combine(rest, scope, manner, visit);
                },
            );
        });
    }

    /// Goes through the items of `source` that pass the generator's filter.
    fn bind(
        &self,
        generator: &'a Generator,
        source: &List<'a>,
        scope: &Scope<'a>,
        manner: Manner<'_, 'a>,
        visit: VisitScope<'_, 'a>,
    ) {
        let (b, excuse) = (self.b, manner.excuse.unwrap_or(self.int(0)));
        let filter = generator.filter.iter().map(Condition::holds);
        let conditions: Vec<_> = filter.chain(manner.asked_next.iter().copied()).collect();
        // A list that has lost its repeats is not the one that an index would be of.
        let is_own = !manner.is_distinct || source.is_place() || matches!(source, List::Range(..));
        let filtered = Filtered {
            source: &generator.source,
            list: source,
            ty: &generator.ty,
            subject: manner.subject,
            each_item: manner.each_item,
            conditions: if is_own { &conditions } else { &[] },
        };
        self.each_candidate(&filtered, scope, &|item| {
            if let Value::Scalar(scalar) = item {
                scalar.named(generator.name.clone());
            }
            let is_lasting = self.is_closed(&generator.source, scope);
            let mut scope = scope.with(item.clone());
            scope
                .items
                .extend(is_lasting.then_some((item, &generator.source)));
            let filtered = || {
                b.block(|skip| {
                    if let Some(filter) = &generator.filter {
                        b.excusing(excuse, skip, || self.require(filter, &scope, skip));
                    }
                    visit(&scope);
                });
            };
            if manner.is_scratch {
                self.heap.scratch(filtered)
            } else {
                filtered()
            }
        });
    }

    pub fn distinct(&self, list: List<'a>, ty: &Type) -> List<'a> {
        match list {
            List::Range(..) => list,
            _ if list.is_place() => list,
            _ => distinct_constants(self, &list, ty)
                .unwrap_or_else(|| self.rearranged(Primitive::Distinct, &[list], ty)),
        }
    }

    /// Goes through a list that is read once and not kept. A comprehension is not stored first.
    pub fn each_of(&self, expr: &'a Expr, scope: &Scope<'a>, visit: Visit<'_, 'a>) {
        self.each_sought(expr, None, scope, visit);
    }

    /// As `each_of`, but truths other than `sought` may be left out.
    pub fn each_sought(
        &self,
        expr: &'a Expr,
        sought: Option<bool>,
        scope: &Scope<'a>,
        visit: Visit<'_, 'a>,
    ) {
        let ExprKind::Comprehension(parts) = &expr.kind else {
            return self.each(&self.list(expr, scope), item_type(expr), visit);
        };
        let asked = sought.map(|truth| Condition {
            expr: &parts.item,
            truth,
        });
        let manner = Manner {
            is_scratch: true,
            asked_next: asked.as_slice(),
            ..Manner::default()
        };
        let item = |scope: &Scope<'a>| visit(self.value(&parts.item, scope));
        self.combine(&parts.generators, scope, manner, &item);
    }

    pub(super) fn comprehension(
        &self,
        parts: &'a Comprehension,
        expr: &'a Expr,
        scope: &Scope<'a>,
    ) -> List<'a> {
        if let Some(rectangle) = self.rectangle(&parts.generators, &parts.item, false, scope) {
            return List::computed(rectangle);
        }
        let (ty, first) = (item_type(expr), &parts.generators[0]);
        let source = self.list(&first.source, scope);
        if let (List::Items(items), [_], None) = (&source, &parts.generators[..], &first.filter)
            && items.len() <= 8
            && self.reader.of(&parts.item).size <= 24
            && !self.reader.of(&parts.item).loops
            && self.may_try_twice()
        {
            let items = items
                .iter()
                .map(|it| self.value(&parts.item, &scope.with(it.clone())));
            return List::Items(items.collect());
        }
        let list = List::computed(Generated {
            parts,
            ty,
            source,
            scope: scope.clone(),
        });
        // The reference works the whole list out here, so a fault in it cannot wait.
        let trial = || self.b.capture(|| self.each(&list, ty, &drop)).0;
        let is_recurrent = !self.definitions.open_tables.borrow().is_empty();
        if self.may_try_twice() && !is_recurrent && !self.b.may_fault(&trial()) {
            list
        } else {
            self.settled(&list, ty)
        }
    }
}
