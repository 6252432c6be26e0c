//! The range that conditions give a number.

use super::facts::for_all;
use crate::diagnostic::Fallible;
use crate::judge::numbers::NumberSet;
use crate::model::Evaluator;
use crate::rules::{BinaryOp, Comparison, Comprehension, Expr, ExprKind, Generator};

/// The number is in a list, or compares so with a value.
#[derive(Clone, Copy)]
pub struct Bound<'e> {
    comparison: Option<Comparison>,
    pub by: &'e Expr,
}

/// The sides of each `and`.
pub fn conjuncts(condition: &Expr) -> Vec<&Expr> {
    match &condition.kind {
        ExprKind::Binary(BinaryOp::And, a, b) => [conjuncts(a), conjuncts(b)].concat(),
        _ => vec![condition],
    }
}

/// What `condition` says of the expressions that pass `is_number`, with `locals` variables open.
pub fn bounds<'e>(
    condition: &'e Expr,
    is_number: &dyn Fn(&Expr) -> bool,
    locals: usize,
) -> Vec<Bound<'e>> {
    let bound = |comparison, by| Bound { comparison, by };
    let of_conjunct = |conjunct: &'e Expr| match &conjunct.kind {
        ExprKind::Binary(BinaryOp::In, a, list) if is_number(a) => match &list.kind {
            ExprKind::Range(low, high) => {
                vec![
                    bound(Some(Comparison::GreaterOrEqual), low),
                    bound(Some(Comparison::LessOrEqual), high),
                ]
            }
            _ => vec![bound(None, list)],
        },
        ExprKind::Binary(BinaryOp::Compare(op), a, b) if is_number(a) => vec![bound(Some(*op), b)],
        ExprKind::Binary(BinaryOp::Compare(op), a, b) if is_number(b) => {
            vec![bound(Some(mirrored(*op)), a)]
        }
        _ => for_all(conjunct).map_or(Vec::new(), |each| through_list(each, is_number, locals)),
    };
    conjuncts(condition)
        .into_iter()
        .flat_map(of_conjunct)
        .collect()
}

/// `all(x in 1..9 for x in [A, B])` bounds both `A` and `B`.
fn through_list<'e>(
    each: &'e Comprehension,
    is_number: &dyn Fn(&Expr) -> bool,
    locals: usize,
) -> Vec<Bound<'e>> {
    let [
        Generator {
            source,
            filter: None,
            ..
        },
    ] = each.generators.as_slice()
    else {
        return Vec::new();
    };
    if !matches!(&source.kind, ExprKind::List(items) if items.iter().any(is_number)) {
        return Vec::new();
    }
    let is_variable = |expr: &Expr| matches!(expr.kind, ExprKind::Local(index) if index == locals);
    let mut found = bounds(&each.item, &is_variable, locals + 1);
    found.retain(|bound| {
        !bound
            .by
            .has_part(&mut |expr| matches!(expr.kind, ExprKind::Local(index) if index >= locals))
    });
    found
}

pub fn mirrored(comparison: Comparison) -> Comparison {
    match comparison {
        Comparison::Less => Comparison::Greater,
        Comparison::LessOrEqual => Comparison::GreaterOrEqual,
        Comparison::Greater => Comparison::Less,
        Comparison::GreaterOrEqual => Comparison::LessOrEqual,
        symmetric => symmetric,
    }
}

impl Bound<'_> {
    pub fn is_lower(&self) -> bool {
        use Comparison::{Equal, Greater, GreaterOrEqual};
        matches!(
            self.comparison,
            None | Some(Equal | Greater | GreaterOrEqual)
        )
    }

    pub fn is_upper(&self) -> bool {
        use Comparison::{Equal, Less, LessOrEqual};
        matches!(self.comparison, None | Some(Equal | Less | LessOrEqual))
    }

    pub fn is_list(&self) -> bool {
        self.comparison.is_none()
    }

    pub fn allowed(&self, evaluator: &mut Evaluator) -> Fallible<NumberSet> {
        let value = evaluator.value(self.by)?;
        let between = |low: i128, high: i128| match (
            low.max(i64::MIN.into()).try_into(),
            high.min(i64::MAX.into()).try_into(),
        ) {
            (Ok(low), Ok(high)) => NumberSet::between(low, high),
            _ => NumberSet::default(),
        };
        Ok(match self.comparison {
            None | Some(Comparison::Equal) => NumberSet::of(&value),
            Some(Comparison::NotEqual) => NumberSet::everything().without(&NumberSet::of(&value)),
            Some(Comparison::Less) => between(i128::MIN, value.order() - 1),
            Some(Comparison::LessOrEqual) => between(i128::MIN, value.order()),
            Some(Comparison::Greater) => between(value.order().saturating_add(1), i128::MAX),
            Some(Comparison::GreaterOrEqual) => between(value.order(), i128::MAX),
        })
    }
}

/// Whether the bounds close a number in from both sides.
pub fn enclose(bounds: &[Bound]) -> bool {
    bounds.iter().any(Bound::is_lower) && bounds.iter().any(Bound::is_upper)
}

/// The numbers that meet every bound.
pub fn allowed(bounds: &[Bound], evaluator: &mut Evaluator) -> Fallible<NumberSet> {
    bounds
        .iter()
        .try_fold(NumberSet::everything(), |so_far, bound| {
            Ok(so_far.and(&bound.allowed(evaluator)?))
        })
}
