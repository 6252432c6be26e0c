//! Takes a condition apart until each part reads one piece, which the reference then evaluates on
//! every site.

mod lists;

use super::Refusal;
use super::goal::Form;
use super::moves::Moves;
use super::requirements::is_stateless;
use crate::analysis::names_pieces;
use crate::diagnostic::Fallible;
use crate::model::{Evaluator, Model, State, Value};
use crate::rules::{BinaryOp, Comparison, Expr, ExprKind, Fold, Parts};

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
            rules.reads_variables(expr),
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
