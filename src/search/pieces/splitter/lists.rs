//! The parts of a condition that range over lists: `all`, `some`, `count`, `on` and `touches`.

use super::{MAX_PARTS, Splitter};
use crate::diagnostic::Fallible;
use crate::model::Value;
use crate::rules::{BinaryOp, Comprehension, Expr, ExprKind, Generator, Parts, Type};
use crate::search::pieces::Refusal;
use crate::search::pieces::goal::Form;
use crate::search::pieces::moves::piece_expr;
use crate::search::pieces::requirements::is_stateless;

impl Splitter<'_> {
    /// That `item` has its truth for all the values of the generators, or for some. With no item,
    /// that there are no such values, or some.
    pub(super) fn quantified(
        &mut self,
        generators: &[Generator],
        item: Option<(&Expr, bool)>,
        locals: &[Value],
        is_all: bool,
    ) -> Result<Form, Refusal> {
        let Some((first, rest)) = generators.split_first() else {
            return item.map_or(Ok(Form::joined(!is_all, Vec::new())), |(item, truth)| {
                self.split(item, locals, truth)
            });
        };
        let Some(values) = self.values(first, locals)? else {
            return Ok(Form::Unknown);
        };
        let mut parts = Vec::new();
        for locals in values {
            let mut sides = Vec::from_iter(
                first
                    .filter
                    .as_ref()
                    .map(|it| self.split(it, &locals, !is_all))
                    .transpose()?,
            );
            match &sides[..] {
                // The filter passes it over, so its item may not be worked out.
                [Form::All(none)] if none.is_empty() && is_all => continue,
                [Form::Any(none)] if none.is_empty() && !is_all => continue,
                _ => sides.push(self.quantified(rest, item, &locals, is_all)?),
            }
            sides.retain(|it| !matches!((it, is_all), (Form::Any(none), true) | (Form::All(none), false) if none.is_empty()));
            parts.push(if sides.len() == 1 {
                sides.remove(0)
            } else {
                Form::joined(!is_all, sides)
            });
        }
        Ok(Form::joined(is_all, parts))
    }

    /// The locals with each value of a generator, before its filter, if they are few and fixed.
    fn values(&self, generator: &Generator, locals: &[Value]) -> Fallible<Option<Vec<Vec<Value>>>> {
        if !is_stateless(self.model.world.rules, &generator.source) {
            return Ok(None);
        }
        let list = self.evaluator(locals).list(&generator.source)?;
        Ok((list.len() <= MAX_PARTS)
            .then(|| list.iter().map(|it| [locals, &[it]].concat()).collect()))
    }

    /// That the number of items is one that `allows`.
    pub(super) fn counted(
        &mut self,
        parts: &Comprehension,
        locals: &[Value],
        allows: &dyn Fn(usize) -> bool,
    ) -> Result<Form, Refusal> {
        let [
            generator @ Generator {
                filter: Some(filter),
                ..
            },
        ] = &parts.generators[..]
        else {
            return Ok(Form::Unknown);
        };
        let Some(values) = self.values(generator, locals)? else {
            return Ok(Form::Unknown);
        };
        let all = values.len();
        let is_just =
            |counts: std::ops::Range<usize>| (0..=all).all(|it| allows(it) == counts.contains(&it));
        let cases = [
            (all..all + 1, true, true),
            (0..1, true, false),
            (1..all + 1, false, true),
            (0..all, false, false),
        ];
        let Some((_, is_all, truth)) = cases.into_iter().find(|case| is_just(case.0.clone()))
        else {
            return Ok(Form::Unknown);
        };
        let parts = values
            .iter()
            .map(|locals| self.split(filter, locals, truth));
        Ok(Form::joined(is_all, parts.collect::<Result<_, _>>()?))
    }

    /// `on` or `touches`, between some pieces and a place that has none.
    pub(super) fn placed(
        &mut self,
        op: BinaryOp,
        sides: [&Expr; 2],
        locals: &[Value],
        truth: bool,
    ) -> Result<Form, Refusal> {
        let (model, rules) = (self.model, self.model.world.rules);
        let has_pieces = sides.map(|it| it.ty.parts().is_some_and(|parts| parts.has(Parts::PIECE)));
        let own = usize::from(has_pieces[1]);
        if has_pieces[0] == has_pieces[1]
            || !sides.iter().all(|it| is_stateless(rules, it))
            || !is_only_pieces(&sides[own].ty)
        {
            return Ok(Form::Unknown);
        }
        let pieces = self.evaluator(locals).pieces(sides[own])?;
        if (op, own) == (BinaryOp::On, 1) {
            let place = self.evaluator(locals).cells(sides[0])?;
            let is_on_board = sides[0]
                .ty
                .parts()
                .is_some_and(|it| !it.has(Parts::POSITION))
                || self.evaluator(locals).list(sides[0])?.len() == place.cells().len();
            let are_points = pieces.iter().all(|&it| model.pieces[it].offsets.len() == 1);
            return Ok(
                if truth
                    && are_points
                    && is_on_board
                    && !sides[0].ty.is_mixed()
                    && sides[0].ty.core().1 <= 1
                {
                    Form::Covered(pieces, place.cells().to_vec())
                } else {
                    Form::Unknown
                },
            );
        }
        let mut parts = Vec::new();
        for piece in pieces {
            let mut sides = sides.map(|it| Box::new(it.clone()));
            *sides[own] = piece_expr(model, piece)?;
            let ([a, b], span) = (sides, crate::diagnostic::Span::default());
            parts.push(self.tabulate(
                &Expr::new(ExprKind::Binary(op, a, b), Type::Truth, span),
                locals,
                truth,
                piece,
            )?);
        }
        Ok(Form::joined((op == BinaryOp::On) == truth, parts))
    }
}

fn is_only_pieces(ty: &Type) -> bool {
    ty.parts() == Some(Parts::PIECE)
}
