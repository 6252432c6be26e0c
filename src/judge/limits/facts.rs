//! What conditions say of the values inside lists, records and grids.

use super::bounds::conjuncts;
use crate::rules::{
    Comprehension, Expr, ExprKind, Fold, Generator, Primitive, Property, Rules, Type,
};

/// From a value to a part or a measure of it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Step {
    /// Every item of a list, char of a string or cell of a grid.
    Item,
    Field(usize),
    Length,
    Height,
    Width,
}

/// Some values of the input, such as the `x` of every record in `points`.
#[derive(Clone, PartialEq, Eq)]
pub struct Path {
    /// An index into `InputFormat::names`.
    pub name: usize,
    pub steps: Vec<Step>,
}

impl Path {
    pub fn of(name: usize) -> Self {
        let steps = Vec::new();
        Self { name, steps }
    }

    pub fn then(&self, step: Step) -> Self {
        let mut longer = self.clone();
        longer.steps.push(step);
        longer
    }
}

/// What an expression stands for.
#[derive(Clone)]
pub struct Subject {
    pub path: Path,
    /// It picks items by their index, and so perhaps not all of them.
    pub is_indexed: bool,
    /// The variable that is the index into the input's own list or grid, if one is.
    pub index: Option<usize>,
}

/// A test within a condition, less the `all`s, `and`s and calls around it.
pub struct Fact<'l> {
    pub test: &'l Expr,
    /// What each variable that is open there stands for, if it is a value of the input.
    pub locals: Vec<Option<Subject>>,
    /// A `where` exempts some items.
    pub is_filtered: bool,
}

pub fn facts<'l>(rules: &'l Rules, condition: &'l Expr) -> Vec<Fact<'l>> {
    let mut found = Vec::new();
    let whole = Fact {
        test: condition,
        locals: Vec::new(),
        is_filtered: false,
    };
    whole.split(rules, &mut found);
    found
}

/// The comprehension of `all(... for ...)`.
pub fn for_all(condition: &Expr) -> Option<&Comprehension> {
    match &condition.kind {
        ExprKind::Fold {
            fold: Fold::All,
            items,
            otherwise: None,
        } => match &items.kind {
            ExprKind::Comprehension(each) => Some(each),
            _ => None,
        },
        _ => None,
    }
}

/// Makes `all(item for ...)`.
pub fn all_of(item: Expr, generators: Vec<Generator>) -> Expr {
    let span = item.span;
    let each = ExprKind::Comprehension(Comprehension { item, generators }.into());
    let kind = ExprKind::Fold {
        fold: Fold::All,
        items: Expr::new(each, Type::list(Type::Truth), span).into(),
        otherwise: None,
    };
    Expr::new(kind, Type::Truth, span)
}

/// The list in `count(LIST)`.
pub fn counted_list(expr: &Expr) -> Option<&Expr> {
    match &expr.kind {
        ExprKind::Fold {
            fold: Fold::Count,
            items,
            otherwise: None,
        } => Some(items),
        _ => None,
    }
}

impl<'l> Fact<'l> {
    /// Calls can multiply, and no real condition has more parts than this.
    const MOST: usize = 1000;

    fn split(&self, rules: &'l Rules, found: &mut Vec<Self>) {
        for test in conjuncts(self.test) {
            let inner = |test, locals| Self {
                test,
                locals,
                ..*self
            };
            match (&test.kind, for_all(test)) {
                _ if found.len() == Self::MOST => return,
                (ExprKind::Constant(index), _) => {
                    inner(&rules.constants[*index].value, Vec::new()).split(rules, found);
                }
                (ExprKind::Call(index, arguments), _) => {
                    // The caller's variables are not the function's.
                    let subject = |it| {
                        Some(Subject {
                            index: None,
                            ..self.subject(it)?
                        })
                    };
                    let locals = arguments.iter().map(subject).collect();
                    inner(&rules.functions[*index].body, locals).split(rules, found);
                }
                (_, Some(each)) => {
                    inner(&each.item, self.locals.clone()).bind(each, 0, rules, found);
                }
                _ => found.push(inner(test, self.locals.clone())),
            }
        }
    }

    /// Opens the variables of `each` from the `next` on.
    fn bind(&self, each: &'l Comprehension, next: usize, rules: &'l Rules, found: &mut Vec<Self>) {
        let Some(generator) = each.generators.get(next) else {
            return self.split(rules, found);
        };
        let subjects = self.items_of(&generator.source);
        for subject in subjects.into_iter().take(Self::MOST - found.len()) {
            let inner = Self {
                test: self.test,
                locals: [&self.locals[..], &[subject]].concat(),
                is_filtered: self.is_filtered || generator.filter.is_some(),
            };
            inner.bind(each, next + 1, rules, found);
        }
    }

    fn items_of(&self, list: &Expr) -> Vec<Option<Subject>> {
        match &list.kind {
            ExprKind::List(items) => items.iter().map(|item| self.subject(item)).collect(),
            ExprKind::Apply(Primitive::Concat, lists) => {
                lists.iter().flat_map(|list| self.items_of(list)).collect()
            }
            _ => vec![self.stepping(list, Step::Item)],
        }
    }

    pub fn subject(&self, expr: &Expr) -> Option<Subject> {
        match &expr.kind {
            ExprKind::Input(name) => Some(Subject {
                path: Path::of(*name),
                is_indexed: false,
                index: None,
            }),
            ExprKind::Local(index) => self.locals.get(*index)?.clone(),
            ExprKind::Property(owner, property) => match (property, &owner.ty) {
                (Property::Field(field), _) => self.stepping(owner, Step::Field(*field)),
                (Property::Height, Type::Grid(_)) => self.stepping(owner, Step::Height),
                (Property::Width, Type::Grid(_)) => self.stepping(owner, Step::Width),
                _ => None,
            },
            ExprKind::Index(list, index)
                if index.has_part(&mut |part| matches!(part.kind, ExprKind::Local(_))) =>
            {
                let item = self.stepping(list, Step::Item)?;
                let index = match (&list.kind, &index.kind) {
                    (ExprKind::Input(_), &ExprKind::Local(local)) => Some(local),
                    _ => item.index,
                };
                Some(Subject {
                    is_indexed: true,
                    index,
                    ..item
                })
            }
            _ => self.stepping(counted_list(expr)?, Step::Length),
        }
    }

    fn stepping(&self, owner: &Expr, step: Step) -> Option<Subject> {
        let mut subject = self.subject(owner)?;
        subject.path.steps.push(step);
        Some(subject)
    }
}
