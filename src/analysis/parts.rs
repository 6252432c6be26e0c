//! Which parts of a state an expression reads: the variables, or where a piece stands.

use crate::rules::{BinaryOp, Context, Effect, EffectKind, Expr, ExprKind, Parts, Rules};

impl Rules {
    pub fn reads_variables(&self, expr: &Expr) -> bool {
        expr.mentions(self, |kind| {
            matches!(kind, ExprKind::Variable(_) | ExprKind::Slot(..))
        })
    }

    pub fn reads_pieces(&self, expr: &Expr) -> bool {
        expr.any_part(self, |part| {
            (part.ty.parts()).is_some_and(|parts| parts.has(Parts::PIECE))
        })
    }

    pub fn reads_context(&self, expr: &Expr, names: &[Context]) -> bool {
        expr.mentions(
            self,
            |kind| matches!(kind, ExprKind::Context(name) if names.contains(name)),
        )
    }

    /// Where any piece stands or goes. A direction is no position.
    pub fn reads_position(&self, expr: &Expr) -> bool {
        use Context::*;
        self.reads_pieces(expr) || self.reads_context(expr, &[Here, From, To, Path])
    }

    /// Of a clause of a move: where the move began, or how far it went.
    pub fn reads_origin(&self, expr: &Expr) -> bool {
        use Context::*;
        self.reads_pieces(expr) || self.reads_context(expr, &[Here, From, Path])
    }

    /// Of a clause of a move: anything that differs between its landings.
    pub fn reads_landing(&self, expr: &Expr) -> bool {
        use Context::*;
        self.reads_context(expr, &[To, Dir, Path, Pushed])
    }
}

impl Effect {
    /// It changes the state, and not only a total.
    pub fn changes_state(&self) -> bool {
        !matches!(
            self.kind,
            EffectKind::Increase(..) | EffectKind::Extreme(..)
        )
    }
}

impl Expr {
    /// The conditions that `and` joins, in order.
    pub fn conjuncts(&self) -> Vec<&Self> {
        match &self.kind {
            ExprKind::Binary(BinaryOp::And, a, b) => [a.conjuncts(), b.conjuncts()].concat(),
            _ => vec![self],
        }
    }
}
