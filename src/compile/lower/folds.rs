//! `sum`, `count`, `all`, `some`, `min`, `max` and `first`, over segments.

use super::{Lowerer, Lowering, Segment, Symbolic, Unlowered};
use crate::compile::term::{Kind, NEVER, Operator, Reducer, Term};
use crate::rules::{Expr, Fold};

/// Each segment nests the result one level deeper.
const MAX_SEGMENTS: usize = 1000;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Quantifier {
    All,
    Some,
}

/// A term of one item of a list.
pub type OfItem<'t, 'a> = &'t mut dyn FnMut(&mut Lowerer<'a>, &Symbolic) -> Lowering<Term>;

impl<'a> Lowerer<'a> {
    pub(super) fn fold(
        &mut self,
        fold: Fold,
        items: &Expr,
        otherwise: Option<&Expr>,
    ) -> Lowering<Symbolic> {
        let items = self.lower(items)?;
        let segments = self.segments(&items)?;
        let otherwise = otherwise
            .map(|otherwise| self.lower(otherwise))
            .transpose()?;
        let itself: OfItem = &mut |_, item| item.scalar();
        let result = match fold {
            Fold::First => return self.first(&segments, otherwise.unwrap_or(Symbolic::Fault)),
            Fold::Count if let Symbolic::Subset(variable) = items => self.subset_size(variable),
            Fold::Count => self.length(&segments)?,
            Fold::Sum => self.combine(&segments, Operator::ADD, 0.into(), &mut |_, item| {
                Ok(item.scalar()?.finite())
            })?,
            Fold::Min => self.combine(&segments, Operator::Min, NEVER.into(), itself)?,
            Fold::Max => self.combine(&segments, Operator::Max, i64::MIN.into(), itself)?,
            Fold::All => self.quantify_segments(&segments, Quantifier::All, itself)?,
            Fold::Some => self.quantify_segments(&segments, Quantifier::Some, itself)?,
        };
        let needs_an_item = matches!(fold, Fold::Min | Fold::Max);
        Ok(
            match otherwise.or(needs_an_item.then_some(Symbolic::Fault)) {
                Some(otherwise) => Symbolic::either(
                    self.has_item(&segments)?,
                    Symbolic::Scalar(result),
                    otherwise,
                ),
                None => Symbolic::Scalar(result),
            },
        )
    }

    fn first(&mut self, segments: &[Segment], otherwise: Symbolic) -> Lowering<Symbolic> {
        within_reach(segments)?
            .iter()
            .try_rfold(otherwise, |later, segment| {
                let has_item = self.has_item(std::slice::from_ref(segment))?;
                Ok(Symbolic::either(
                    has_item,
                    self.select(segment, Reducer::First, Term::fault())?,
                    later,
                ))
            })
    }

    fn has_item(&mut self, segments: &[Segment]) -> Lowering<Term> {
        self.quantify_segments(segments, Quantifier::Some, &mut |_, _| Ok(true.into()))
    }

    pub(super) fn length(&mut self, segments: &[Segment]) -> Lowering<Term> {
        self.combine(segments, Operator::ADD, 0.into(), &mut |_, _| Ok(1.into()))
    }

    /// Combines a term of each item into `seed`, which `op` must leave unchanged.
    pub fn combine(
        &mut self,
        segments: &[Segment],
        op: Operator,
        seed: Term,
        of_item: OfItem<'_, 'a>,
    ) -> Lowering<Term> {
        let mut result = seed.clone();
        for segment in within_reach(segments)? {
            let item = self.within(segment, |this| of_item(this, &segment.item))?;
            let guard = segment.guard.clone();
            let part = match segment.over.clone() {
                Some(over) => Term::new(Kind::Reduce {
                    reducer: Reducer::With(op),
                    over,
                    guard,
                    item,
                    seed: seed.clone(),
                }),
                None => guard.choose(item, seed.clone()),
            };
            result = result.binary(op, part);
        }
        Ok(result)
    }

    pub(super) fn quantify(
        &mut self,
        list: &Symbolic,
        quantifier: Quantifier,
        test: OfItem<'_, 'a>,
    ) -> Lowering<Term> {
        let segments = self.segments(list)?;
        self.quantify_segments(&segments, quantifier, test)
    }

    fn quantify_segments(
        &mut self,
        segments: &[Segment],
        quantifier: Quantifier,
        test: OfItem<'_, 'a>,
    ) -> Lowering<Term> {
        let all = quantifier == Quantifier::All;
        within_reach(segments)?
            .iter()
            .try_rfold(all.into(), |later: Term, segment| {
                let passes = self.within(segment, |this| test(this, &segment.item))?;
                let guard = segment.guard.clone();
                let verdict = match segment.over.clone() {
                    Some(over) => {
                        let settles = guard.and(if all { passes.negation() } else { passes });
                        Term::new(Kind::Reduce {
                            reducer: Reducer::First,
                            over,
                            guard: settles,
                            item: (!all).into(),
                            seed: all.into(),
                        })
                    }
                    None => guard.choose(passes, all),
                };
                Ok(if all {
                    verdict.and(later)
                } else {
                    verdict.or(later)
                })
            })
    }
}

fn within_reach(segments: &[Segment]) -> Lowering<&[Segment]> {
    if segments.len() > MAX_SEGMENTS {
        Err(Unlowered::Unsupported)
    } else {
        Ok(segments)
    }
}
