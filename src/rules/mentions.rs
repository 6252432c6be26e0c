//! What an expression mentions, in itself or in the functions that it calls.

use super::{Expr, ExprKind, Rules};

impl Expr {
    /// Whether `test` holds of it or of anything written inside it. Calls are not followed.
    pub fn has_part(&self, test: &mut dyn FnMut(&Self) -> bool) -> bool {
        test(self) || self.children().into_iter().any(|part| part.has_part(test))
    }

    pub fn mentions(&self, rules: &Rules, wanted: impl Fn(&ExprKind) -> bool) -> bool {
        let mut called = vec![false; rules.functions.len()];
        let mut pending = vec![self];
        while let Some(expr) = pending.pop() {
            if wanted(&expr.kind) {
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
            |kind| matches!(kind, ExprKind::Variable(read) if *read == variable),
        )
    }

    /// The value is the same in every state.
    pub fn is_fixed(&self, rules: &Rules) -> bool {
        use ExprKind::{Context, Group, Variable};
        !self.mentions(rules, |kind| {
            matches!(kind, Variable(_) | Group(_) | Context(_))
        })
    }
}
