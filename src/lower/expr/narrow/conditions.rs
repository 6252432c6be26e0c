//! Takes conditions apart, through the functions that they call.

use std::rc::Rc;

use super::Filtered;
use crate::ir::Interval;
use crate::lower::data::{List, Value, flat_width};
use crate::lower::{FINITE, Lowering, Scope};
use crate::rules::{BinaryOp, Context, Expr, ExprKind, Type};

const OF_LANDING: [Context; 4] = [Context::To, Context::Dir, Context::Path, Context::Pushed];

/// What an item becomes in the conditions.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Subject {
    /// The next local.
    #[default]
    Local,
    /// The next local, on which it depends where the move lands.
    Choice,
    /// `to`.
    Landing,
}

/// An expression that is worked out for an item, and if it is a truth, the one that it must have.
#[derive(Clone, Copy)]
pub struct Condition<'a> {
    pub expr: &'a Expr,
    pub truth: bool,
}

impl<'a> Condition<'a> {
    pub fn holds(expr: &'a Expr) -> Self {
        Self { expr, truth: true }
    }
}

/// An expression, and if it stands in a function, the arguments of the call.
#[derive(Clone)]
pub struct Part<'a> {
    pub expr: &'a Expr,
    arguments: Option<Rc<[Part<'a>]>>,
}

/// What a part reads, besides what is the same throughout the run.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Depends {
    pub on_item: bool,
    pub on_others: bool,
}

/// The conditions on one list.
pub struct Asked<'l, 'a> {
    pub l: &'l Lowering<'a>,
    subject: Subject,
    /// Where the list is gone through.
    pub outer: &'l Scope<'a>,
    /// That, with an item of which nothing is known. It serves what does not read the item.
    pub scope: Scope<'a>,
    /// Each must have its truth. All but the last are sure not to fault.
    pub conjuncts: Vec<(Part<'a>, bool)>,
}

impl<'l, 'a> Asked<'l, 'a> {
    pub fn new(l: &'l Lowering<'a>, filtered: &Filtered<'_, 'a>, outer: &'l Scope<'a>) -> Self {
        let unknown = |range: Interval| l.b.unset_variable("", range);
        let item = l.b.capture(|| match filtered.list {
            List::Range(low, high) => unknown(low.range().union(high.range())).into(),
            list if list.is_place() => l.geometry.at(unknown(Interval::SIZE), 0).into(),
            List::Stored(stored) => l.stored_item(stored, unknown(Interval::SIZE)),
            _ => {
                let flat = (0..flat_width(l.rules, filtered.ty)).map(|_| unknown(FINITE));
                l.restore(&flat.collect::<Vec<_>>(), filtered.ty)
            }
        });
        let mut asked = Self {
            l,
            subject: filtered.subject,
            outer,
            scope: outer.clone(),
            conjuncts: Vec::new(),
        };
        asked.scope = l.b.capture(|| asked.bound(outer, item.1)).1;
        let mut conjuncts = Vec::new();
        filtered
            .conditions
            .iter()
            .all(|&Condition { expr, truth }| {
                let arguments = None;
                asked.split(
                    asked.opened(Part { expr, arguments }),
                    truth,
                    &mut conjuncts,
                )
            });
        Self { conjuncts, ..asked }
    }

    /// `scope` with the item in its place.
    pub fn bound(&self, scope: &Scope<'a>, item: Value<'a>) -> Scope<'a> {
        match self.subject {
            Subject::Landing => Scope {
                to: item.position(),
                dir: self.l.geometry.difference(item.position(), scope.from),
                ..scope.clone()
            },
            _ => scope.with(item),
        }
    }

    /// Adds the conjuncts of a condition, as far as one that may fault. Says if there was none.
    pub fn split(
        &self,
        part: Part<'a>,
        truth: bool,
        conjuncts: &mut Vec<(Part<'a>, bool)>,
    ) -> bool {
        let both = if truth { BinaryOp::And } else { BinaryOp::Or };
        match &part.expr.kind {
            ExprKind::Not(only) => self.split(self.within(&part, only), !truth, conjuncts),
            ExprKind::Binary(op, a, b) if *op == both => {
                (self.split(self.within(&part, a), truth, conjuncts))
                    && self.split(self.within(&part, b), truth, conjuncts)
            }
            _ => {
                let is_safe = self.is_safe(&part);
                if part.expr.ty == Type::Truth {
                    conjuncts.push((part, truth));
                }
                is_safe
            }
        }
    }

    /// A child of `part`.
    pub fn within(&self, part: &Part<'a>, expr: &'a Expr) -> Part<'a> {
        let arguments = part.arguments.clone();
        self.opened(Part { expr, arguments })
    }

    /// A parameter stands for its argument, and a call for its function's body.
    fn opened(&self, part: Part<'a>) -> Part<'a> {
        match (&part.expr.kind, &part.arguments) {
            (ExprKind::Local(index), Some(arguments)) => arguments[*index].clone(),
            (ExprKind::Call(function, given), _) => {
                let arguments: Rc<[_]> = given.iter().map(|it| self.within(&part, it)).collect();
                if !arguments.iter().all(|argument| self.is_safe(argument)) {
                    return part;
                }
                self.opened(Part {
                    expr: &self.l.rules.functions[*function].body,
                    arguments: Some(arguments),
                })
            }
            _ => part,
        }
    }

    pub fn is_item(&self, part: &Part<'a>) -> bool {
        match (self.subject, &part.expr.kind) {
            (Subject::Landing, kind) => matches!(kind, ExprKind::Context(Context::To)),
            (_, ExprKind::Local(index)) => *index == self.outer.locals.len(),
            _ => false,
        }
    }

    /// It is the item less `from`.
    pub fn is_direction(&self, part: &Part<'a>) -> bool {
        self.subject == Subject::Landing
            && matches!(part.expr.kind, ExprKind::Context(Context::Dir))
    }

    pub fn depends(&self, part: &Part<'a>) -> Depends {
        let reads = self.l.reader.of(part.expr);
        let is_landing = self.subject == Subject::Landing;
        let reads_landing = OF_LANDING.into_iter().any(|name| reads.has(name));
        let own_contexts = u32::from(is_landing && reads.has(Context::To));
        let mut depends = Depends {
            on_item: reads_landing && self.subject != Subject::Local,
            on_others: reads.context_count() > own_contexts
                || !self.l.reads_no_state(part.expr, self.outer),
        };
        let bound = (part.arguments.as_ref()).map_or(self.scope.locals.len(), |all| all.len());
        for local in reads.outer_locals(bound) {
            let of_local = match &part.arguments {
                Some(arguments) => self.depends(&arguments[local]),
                None => Depends {
                    on_item: local == self.outer.locals.len(),
                    on_others: local != self.outer.locals.len(),
                },
            };
            depends.on_item |= of_local.on_item;
            depends.on_others |= of_local.on_others;
        }
        depends
    }

    pub fn value(&self, part: &Part<'a>, scope: &Scope<'a>) -> Value<'a> {
        let (l, Some(arguments)) = (self.l, &part.arguments) else {
            return self.l.value(part.expr, scope);
        };
        let mut locals = vec![l.int(0).into(); arguments.len()];
        for local in l.reader.of(part.expr).outer_locals(arguments.len()) {
            locals[local] = self.value(&arguments[local], scope);
        }
        l.value(part.expr, &scope.calling(locals))
    }

    pub fn is_safe(&self, part: &Part<'a>) -> bool {
        !self
            .l
            .may_fail(&self.l.b.capture(|| self.value(part, &self.scope)).0)
    }
}
