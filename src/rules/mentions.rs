//! What an expression mentions, in itself or in the functions that it calls.

use super::{BinaryOp, Builtin, Expr, ExprKind, Grid, Primitive, Rules};

impl Expr {
    /// Whether `test` holds of it or of anything written inside it. Calls are not followed.
    pub fn has_part(&self, test: &mut dyn FnMut(&Self) -> bool) -> bool {
        test(self) || self.children().into_iter().any(|part| part.has_part(test))
    }

    pub fn mentions(&self, rules: &Rules, wanted: impl Fn(&ExprKind) -> bool) -> bool {
        self.any_part(rules, |part| wanted(&part.kind))
    }

    /// As `has_part`, but calls are followed.
    pub fn any_part(&self, rules: &Rules, wanted: impl Fn(&Self) -> bool) -> bool {
        let mut called = vec![false; rules.functions.len()];
        let mut pending = vec![self];
        while let Some(expr) = pending.pop() {
            if wanted(expr) {
                return true;
            }
            if let ExprKind::Call(function, _) = expr.kind
                && !std::mem::replace(&mut called[function], true)
            {
                pending.push(&rules.functions[function].body);
            }
            pending.extend(expr.children());
        }
        false
    }

    pub fn reads_variable(&self, rules: &Rules, variable: usize) -> bool {
        self.mentions(
            rules,
            |kind| matches!(kind, ExprKind::Variable(read) | ExprKind::Slot(read, _) if *read == variable),
        )
    }

    /// The value is the same in every state. Of a board that changes, any test of a place may not be.
    pub fn is_fixed(&self, rules: &Rules) -> bool {
        use ExprKind as Kind;
        !self.mentions(rules, |kind| match *kind {
            Kind::Variable(_) | Kind::Slot(..) | Kind::Group(_) | Kind::Context(_) => true,
            Kind::Constant(index) => rules.constants[index].follows_board,
            Kind::Tile(index) => rules.tiles[index].follows_board,
            Kind::Lookup(Grid::Board, _)
            | Kind::Builtin(Builtin::Open)
            | Kind::Binary(BinaryOp::On | BinaryOp::Touches, ..)
            | Kind::Apply(Primitive::Connected | Primitive::CellsOf, _) => rules.game.board_changes,
            _ => false,
        })
    }
}
