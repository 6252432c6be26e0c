//! What conditions ask of a list as a whole, where that can be met as the list is drawn. These are
//! only guides: the conditions themselves have the last word.

use crate::judge::limits::Condition;
use crate::judge::limits::Limits;
use crate::judge::limits::bounds::{conjuncts, mirrored};
use crate::judge::limits::facts::{Fact, Step, all_of, counted_list, for_all};
use crate::judge::limits::reads::{Part, reads};
use crate::rules::{BinaryOp, Comparison, Comprehension, Expr, ExprKind, Primitive};

/// What is compared of two items.
#[derive(Clone)]
pub enum Key<'l> {
    /// These fields or, with none, the whole item.
    Fields(Vec<usize>),
    /// The item is its first variable.
    Expr(&'l Expr),
}

pub struct Distinct<'l> {
    pub key: Key<'l>,
    /// How many different keys there must be, if not one for each item.
    pub count: Option<&'l Expr>,
}

/// A test of one item, which is its first variable.
pub struct ItemTest<'l> {
    pub filter: Option<&'l Expr>,
    pub test: Expr,
}

#[derive(Default)]
pub struct Pattern<'l> {
    pub tests: Vec<ItemTest<'l>>,
    pub distinct: Vec<Distinct<'l>>,
    /// The list is sorted by this.
    pub order: Option<Key<'l>>,
    /// The list holds these values, in any order.
    pub permutation_of: Option<&'l Expr>,
}

impl<'l> Pattern<'l> {
    pub fn new<'f>(
        limits: &Limits,
        name: usize,
        conditions: &[&'l Condition],
        facts: impl Iterator<Item = &'f Fact<'l>>,
    ) -> Self
    where
        'l: 'f,
    {
        let mut pattern = Self::default();
        let reads_list = |expr: &Expr| reads(limits.rules, [expr]).contains(&Part::Name(name));
        for each in conditions
            .iter()
            .filter_map(|condition| for_all(&condition.test))
        {
            pattern.tests.extend(item_tests(each, name));
        }
        (pattern.tests).retain(|it| !reads_list(&it.test) && !it.filter.is_some_and(reads_list));
        for fact in facts {
            if let ExprKind::Binary(BinaryOp::Compare(comparison), a, b) = &fact.test.kind
                && fact.locals.is_empty()
            {
                pattern.compare(name, *comparison, a, b, !reads_list(b));
                pattern.compare(name, mirrored(*comparison), b, a, !reads_list(a));
            }
            pattern.between_items(name, fact);
        }
        pattern
    }

    /// `sorted(P) == 1..N`, `count(distinct(P)) == N` and the like.
    fn compare(
        &mut self,
        name: usize,
        comparison: Comparison,
        a: &'l Expr,
        b: &'l Expr,
        is_known: bool,
    ) {
        if !matches!(comparison, Comparison::Equal | Comparison::GreaterOrEqual) {
            return;
        }
        let whole = || Key::Fields(Vec::new());
        let count = Some(b).filter(|_| is_known);
        if let Some(keys) = counted_list(a).and_then(|list| applied(Primitive::Distinct, list)) {
            self.distinct
                .extend(key_of(keys, name).map(|key| Distinct { key, count }));
        } else if applied(Primitive::Distinct, a).is_some_and(|list| is_input(list, name)) {
            self.distinct.push(Distinct {
                key: whole(),
                count: None,
            });
        } else if let Some(key) = applied(Primitive::Sorted, a).and_then(|keys| key_of(keys, name))
        {
            match key {
                Key::Fields(_) if is_known => self.permutation_of = Some(b),
                Key::Expr(_) if is_known => self.distinct.push(Distinct { key, count: None }),
                _ => self.order = Some(key),
            }
        }
    }

    /// `P[i] < P[i + 1]`, or `L[i].x != L[j].x or L[i].y != L[j].y`.
    fn between_items(&mut self, name: usize, fact: &Fact<'l>) {
        let mut picked = Vec::new();
        indexed_items(fact, fact.test, name, &mut picked);
        let variable = |(index, _): &(&Expr, _)| match index.kind {
            ExprKind::Local(local) => Some(local),
            _ => None,
        };
        let are_one_item = picked
            .iter()
            .all(|item| variable(item).is_some_and(|local| Some(local) == variable(&picked[0])));
        if picked.len() < 2 || are_one_item {
            return;
        }
        let fields: Option<Vec<_>> = picked.iter().map(|(_, field)| *field).collect();
        let key = Key::Fields(fields.unwrap_or_default());
        let has = |wanted: &[Comparison]| {
            fact.test.has_part(&mut |part| {
                matches!(&part.kind, ExprKind::Binary(BinaryOp::Compare(op), ..) if wanted.contains(op))
            })
        };
        use Comparison::{Greater, GreaterOrEqual, Less, LessOrEqual, NotEqual};
        if has(&[Less, LessOrEqual, Greater, GreaterOrEqual]) {
            // If it should descend, a repair turns it round.
            self.order = Some(key.clone());
        }
        if has(&[NotEqual, Less, Greater]) {
            self.distinct.push(Distinct { key, count: None });
        }
    }
}

fn item_tests<'l>(each: &'l Comprehension, name: usize) -> Vec<ItemTest<'l>> {
    let Some((first, others)) = each
        .generators
        .split_first()
        .filter(|(first, _)| is_input(&first.source, name))
    else {
        return Vec::new();
    };
    let test_of = |item: &Expr| ItemTest {
        filter: first.filter.as_ref(),
        test: match others {
            [] => item.clone(),
            _ => all_of(item.clone(), others.to_vec()),
        },
    };
    conjuncts(&each.item).into_iter().map(test_of).collect()
}

/// Collects each `LIST[index]` in `expr`, with the field that is read of it.
fn indexed_items<'e>(
    fact: &Fact,
    expr: &'e Expr,
    name: usize,
    found: &mut Vec<(&'e Expr, Option<usize>)>,
) {
    let subject = fact
        .subject(expr)
        .filter(|subject| subject.is_indexed && subject.path.name == name);
    let Some(subject) = subject else {
        return expr
            .children()
            .into_iter()
            .for_each(|part| indexed_items(fact, part, name, found));
    };
    let field = match subject.path.steps[..] {
        [Step::Item, Step::Field(field), ..] => Some(field),
        _ => None,
    };
    let mut owner = expr;
    while let Some(&inner) = owner.children().first() {
        match &owner.kind {
            ExprKind::Index(_, index) if is_input(inner, name) => {
                return found.push((index, field));
            }
            _ => owner = inner,
        }
    }
}

fn is_input(expr: &Expr, name: usize) -> bool {
    matches!(expr.kind, ExprKind::Input(input) if input == name)
}

fn applied(primitive: Primitive, expr: &Expr) -> Option<&Expr> {
    match &expr.kind {
        ExprKind::Apply(found, arguments) if *found == primitive => arguments.first(),
        _ => None,
    }
}

/// The key, if `keys` is the list itself or a value for each of its items.
fn key_of(keys: &Expr, name: usize) -> Option<Key<'_>> {
    match &keys.kind {
        ExprKind::Comprehension(each) => match each.generators.as_slice() {
            [only] if is_input(&only.source, name) && only.filter.is_none() => {
                Some(Key::Expr(&each.item))
            }
            _ => None,
        },
        _ => is_input(keys, name).then(|| Key::Fields(Vec::new())),
    }
}
