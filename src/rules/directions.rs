//! Tells directions from cells. Both are positions, but `north` is no way to name the cell (-1, 0).

use super::{
    Arithmetic, BinaryOp, Builtin, Context, Expr, ExprKind, Generator, Move, Primitive, Rules,
    Type, VariableKind,
};

/// Definitions are followed no deeper, since a chain of them may branch at each link.
const MAX_DEPTH: usize = 8;

impl Rules {
    /// Whether the values of `Game::variables[variable]` are directions.
    pub fn holds_directions(&self, variable: usize) -> bool {
        Reader {
            rules: self,
            depth: 0,
        }
        .variable(variable)
    }

    /// For each named choice of a move, whether it is of a direction.
    pub fn chosen_directions(&self, rule: &Move) -> Vec<bool> {
        Reader {
            rules: self,
            depth: 0,
        }
        .bind(&rule.choices, &[])
    }
}

#[derive(Clone, Copy)]
struct Reader<'r> {
    rules: &'r Rules,
    depth: usize,
}

impl Reader<'_> {
    fn variable(self, variable: usize) -> bool {
        match &self.rules.game.variables[variable].kind {
            VariableKind::Counter { .. } => false,
            VariableKind::Mode { values, .. }
            | VariableKind::Subset { values, .. }
            | VariableKind::Array { values, .. } => self.definition(values, &[]),
        }
    }

    fn definition(self, body: &Expr, locals: &[bool]) -> bool {
        let depth = self.depth + 1;
        depth <= MAX_DEPTH && Self { depth, ..self }.is_direction(body, locals)
    }

    fn bind(self, generators: &[Generator], locals: &[bool]) -> Vec<bool> {
        let mut locals = locals.to_vec();
        for generator in generators {
            locals.push(self.is_direction(&generator.source, &locals));
        }
        locals
    }

    /// Of a position, or of the items of a list of them. `locals` says the same of each local.
    fn is_direction(self, expr: &Expr, locals: &[bool]) -> bool {
        let is = |part: &Expr| self.is_direction(part, locals);
        let is_negative =
            |part: &Expr| matches!(part.kind, ExprKind::Negate(_) | ExprKind::Number(..0));
        match &expr.kind {
            _ if *expr.ty.core().0 != Type::Position => false,
            ExprKind::Direction(_)
            | ExprKind::Negate(_)
            | ExprKind::Context(Context::Dir)
            | ExprKind::Builtin(Builtin::Orthogonal | Builtin::Diagonal | Builtin::Around)
            | ExprKind::Apply(Primitive::Left | Primitive::Right | Primitive::Leaps, _) => true,
            ExprKind::Position(coordinates) => coordinates.iter().any(is_negative),
            ExprKind::Local(index) => locals.get(*index) == Some(&true),
            ExprKind::Variable(index) | ExprKind::Slot(index, _) => self.variable(*index),
            ExprKind::Constant(index) => self.definition(&self.rules.constants[*index].value, &[]),
            ExprKind::Call(function, arguments) => {
                let arguments: Vec<_> = arguments.iter().map(is).collect();
                self.definition(&self.rules.functions[*function].body, &arguments)
            }
            ExprKind::Comprehension(parts) => {
                self.is_direction(&parts.item, &self.bind(&parts.generators, locals))
            }
            ExprKind::Binary(BinaryOp::Arithmetic(Arithmetic::Add), a, b) => is(a) && is(b),
            ExprKind::Binary(BinaryOp::Arithmetic(Arithmetic::Subtract), a, b) => is(a) == is(b),
            _ => expr.children().into_iter().any(is),
        }
    }
}
