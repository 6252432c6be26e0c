//! Takes a condition apart until each part reads one piece, which the reference then evaluates on
//! every site.

use super::Refusal;
use super::goal::Form;
use super::moves::{Moves, piece_expr};
use super::requirements::{is_stateless, reads_variables};
use crate::analysis::names_pieces;
use crate::diagnostic::Fallible;
use crate::model::{Evaluator, Model, State, Value};
use crate::rules::{
    BinaryOp, Comparison, Comprehension, Expr, ExprKind, Fold, Generator, Parts, Type,
};

const MAX_EVALUATIONS: usize = 1 << 24;
const MAX_PARTS: usize = 1 << 14;

pub struct Splitter<'m> {
    model: &'m Model<'m>,
    moves: &'m Moves,
    state: State,
    evaluations: usize,
    parts: usize,
}

fn gather_pieces(value: &Value, pieces: &mut Vec<usize>) {
    match value {
        Value::Piece(piece) => pieces.push(*piece),
        Value::List(crate::model::List::Items(items)) => {
            items.iter().for_each(|it| gather_pieces(it, pieces))
        }
        _ => {}
    }
}

impl<'m> Splitter<'m> {
    pub fn new(model: &'m Model<'m>, moves: &'m Moves, start: &State) -> Self {
        Self {
            model,
            moves,
            state: start.clone(),
            evaluations: 0,
            parts: 0,
        }
    }

    fn evaluator(&self, locals: &[Value]) -> Evaluator<'_> {
        Evaluator::new(self.model.world, self.model.scope(&self.state)).with_locals(locals.to_vec())
    }

    /// At least those that it reads.
    fn pieces_in(&self, expr: &Expr, locals: &[Value]) -> Fallible<Vec<usize>> {
        let (rules, mut pieces) = (self.model.world.rules, Vec::new());
        match &expr.kind {
            ExprKind::Local(index) => locals
                .get(*index)
                .iter()
                .for_each(|it| gather_pieces(it, &mut pieces)),
            ExprKind::Index(list, index)
                if matches!(
                    (&list.kind, &index.kind),
                    (ExprKind::Group(_), ExprKind::Number(_))
                ) =>
            {
                pieces = self.evaluator(&[]).pieces(expr)?
            }
            ExprKind::Group(_) | ExprKind::Constant(_) if names_pieces(rules, expr) => {
                pieces = self.evaluator(&[]).pieces(expr)?
            }
            ExprKind::Table(_) | ExprKind::Entry(..)
                if expr.ty.parts().is_some_and(|it| it.has(Parts::PIECE)) =>
            {
                pieces.extend(0..self.model.pieces.len())
            }
            kind => {
                if let ExprKind::Call(function, _) = kind
                    && names_pieces(rules, &rules.functions[*function].body)
                {
                    self.model.world.budget.tick(64)?;
                    pieces = self.pieces_in(&rules.functions[*function].body, &[])?;
                }
                for child in expr.children() {
                    pieces.extend(self.pieces_in(child, locals)?);
                }
            }
        }
        pieces.sort_unstable();
        pieces.dedup();
        Ok(pieces)
    }

    /// The form of `expr == truth`.
    pub fn split(&mut self, expr: &Expr, locals: &[Value], truth: bool) -> Result<Form, Refusal> {
        let rules = self.model.world.rules;
        self.parts += 1;
        if self.parts > MAX_PARTS {
            return Ok(Form::Unknown);
        } else if is_stateless(rules, expr) {
            return Ok(Form::joined(
                self.evaluator(locals).truth(expr)? == truth,
                Vec::new(),
            ));
        } else if let (&[piece], false) = (
            &self.pieces_in(expr, locals)?[..],
            reads_variables(rules, expr),
        ) {
            return self.tabulate(expr, locals, truth, piece);
        }
        match &expr.kind {
            ExprKind::Not(operand) => self.split(operand, locals, !truth),
            ExprKind::Binary(op @ (BinaryOp::And | BinaryOp::Or), a, b) => {
                let parts = vec![self.split(a, locals, truth)?, self.split(b, locals, truth)?];
                Ok(Form::joined((*op == BinaryOp::And) == truth, parts))
            }
            ExprKind::Call(function, arguments)
                if arguments.iter().all(|it| is_stateless(rules, it)) =>
            {
                let values = arguments.iter().map(|it| self.evaluator(locals).value(it));
                self.split(
                    &rules.functions[*function].body,
                    &values.collect::<Fallible<Vec<_>>>()?,
                    truth,
                )
            }
            ExprKind::Fold {
                fold: fold @ (Fold::All | Fold::Some),
                items,
                otherwise: None,
            } => match &items.kind {
                ExprKind::Comprehension(parts) => {
                    let is_all = (*fold == Fold::All) == truth;
                    self.quantified(
                        &parts.generators,
                        Some((&parts.item, truth)),
                        locals,
                        is_all,
                    )
                }
                _ => Ok(Form::Unknown),
            },
            ExprKind::Binary(BinaryOp::Compare(comparison), count, bound) => match &count.kind {
                ExprKind::Fold {
                    fold: Fold::Count,
                    items,
                    otherwise: None,
                } if is_stateless(rules, bound) => match &items.kind {
                    ExprKind::Comprehension(parts) => {
                        let bound = self.evaluator(locals).value(bound)?.order();
                        self.counted(parts, locals, &|count| {
                            compare(*comparison, count as i128, bound) == truth
                        })
                    }
                    _ => Ok(Form::Unknown),
                },
                _ => Ok(Form::Unknown),
            },
            ExprKind::Binary(op @ (BinaryOp::On | BinaryOp::Touches), a, b) => {
                self.placed(*op, [a, b], locals, truth)
            }
            _ => Ok(Form::Unknown),
        }
    }

    fn tabulate(
        &mut self,
        expr: &Expr,
        locals: &[Value],
        truth: bool,
        piece: usize,
    ) -> Result<Form, Refusal> {
        let (shape, mut sites) = (self.model.world.board()?.shape, Vec::new());
        let reachable = &self.moves.classes[self.moves.class_of[piece]].sites;
        self.evaluations += reachable.len();
        if self.evaluations > MAX_EVALUATIONS {
            return Err(Refusal::Input);
        }
        self.model.world.budget.tick(16 * reachable.len())?;
        for &site in reachable {
            self.state.pieces[piece] = shape.position(site as usize);
            sites.extend((self.evaluator(locals).truth(expr)? == truth).then_some(site));
        }
        Ok(if sites.len() == reachable.len() {
            Form::All(Vec::new())
        } else {
            Form::On(piece, sites)
        })
    }

    /// That `item` has its truth for all the values of the generators, or for some. With no item,
    /// that there are no such values, or some.
    fn quantified(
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
    fn counted(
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
    fn placed(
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

fn compare(comparison: Comparison, a: i128, b: i128) -> bool {
    match comparison {
        Comparison::Equal => a == b,
        Comparison::NotEqual => a != b,
        Comparison::Less => a < b,
        Comparison::LessOrEqual => a <= b,
        Comparison::Greater => a > b,
        Comparison::GreaterOrEqual => a >= b,
    }
}
