//! A loop that depends on nothing but one cell is worked out once for each cell.

use crate::ir::Width;
use crate::lower::data::{Position, Value, flat_width};
use crate::lower::{Lowering, Scope};
use crate::rules::{Context, Expr, ExprKind, Type};

impl<'a> Lowering<'a> {
    /// `None` unless a search reads the expression, and it is of that kind.
    pub(super) fn remembered(&self, expr: &'a Expr, scope: &Scope<'a>) -> Option<Value<'a>> {
        // A search that has only the piece's cell meets each cell a few times at most.
        let is_revisited = (scope.state.as_ref()).is_some_and(|it| it.layout.has_layers());
        // A list is worth its memory only if working it out takes longer than reading it.
        let is_loop = match &expr.kind {
            ExprKind::Comprehension(parts) => {
                parts.generators.iter().any(|it| it.filter.is_some())
                    || self.reader.of(&parts.item).loops
            }
            kind => matches!(kind, ExprKind::Fold { .. }),
        };
        let is_flat = matches!(
            expr.ty.core(),
            (
                Type::Number | Type::Truth | Type::Char | Type::Position,
                0 | 1
            )
        );
        if !is_revisited || !is_loop || !is_flat || !self.reads_no_state(expr, scope) {
            return None;
        }
        let cell = self.geometry.cell(self.only_cell(expr, scope)?);
        let (b, width) = (self.b, flat_width(self.rules, &expr.ty) as i64);
        let (known, values) = (b.array("is_known", Width::U8), b.array("known", Width::I64));
        let (stage, ()) = self.staged("room", || {
            known.reset(self.geometry.size);
            values.reset(self.geometry.size * width);
        });
        stage.ensure();
        let mut ranges = Vec::new();
        b.unless(known.get(cell), || {
            let inner = Scope {
                state: None,
                is_expanding: false,
                moment: crate::rules::Moment::Input,
                ..scope.clone()
            };
            let flat = (self.heap).lasting(|| self.flatten(&self.compute(expr, &inner), &expr.ty));
            for (part, at) in flat.into_iter().zip(0..) {
                values.set(cell * width + at, part);
                ranges.push(part.range());
            }
            known.set(cell, 1);
        });
        let parts = ranges.into_iter().zip(0..);
        let flat = parts.map(|(range, at)| values.holding(range).get(cell * width + at));
        Some(self.restore(&flat.collect::<Vec<_>>(), &expr.ty))
    }

    /// The one thing that the expression reads of its scope, if that is a cell of the board.
    fn only_cell(&self, expr: &'a Expr, scope: &Scope<'a>) -> Option<Position<'a>> {
        let reads = self.reader.of(expr);
        let locals: Vec<_> = reads.outer_locals(scope.locals.len()).collect();
        let position = match (&locals[..], reads.context_count()) {
            (&[local], 0) => match scope.locals[local] {
                Value::Position(position) => position,
                _ => return None,
            },
            ([], 1) if reads.has(Context::Here) => scope.here,
            ([], 1) if reads.has(Context::From) => scope.from,
            ([], 1) if reads.has(Context::To) => scope.to,
            _ => return None,
        };
        position.is_known_inside().then_some(position)
    }
}
