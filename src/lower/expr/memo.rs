//! A loop that depends on nothing but one cell, or a few small numbers, is worked out once for each.

use crate::ir::{Int, Width};
use crate::lower::data::{Position, Value, flat_width};
use crate::lower::{Lowering, Scope};
use crate::rules::{Context, Expr, ExprKind, Type};

const MOST_KEYS: i64 = 1 << 14;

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
        let by_cell =
            (self.only_cell(expr, scope)).map(|it| (self.geometry.cell(it), self.geometry.size));
        let (key, keys) = by_cell.or_else(|| self.only_numbers(expr, scope))?;
        let (b, width) = (self.b, flat_width(self.rules, &expr.ty) as i64);
        let (known, values) = (b.array("is_known", Width::U8), b.array("known", Width::I64));
        let (stage, ()) = self.staged("room", || {
            known.reset(keys);
            values.reset(keys * width);
        });
        stage.ensure();
        let mut ranges = Vec::new();
        b.unless(known.get(key), || {
            let inner = Scope {
                state: None,
                is_expanding: false,
                moment: crate::rules::Moment::Input,
                ..scope.clone()
            };
            let flat = (self.heap).lasting(|| self.flatten(&self.compute(expr, &inner), &expr.ty));
            for (part, at) in flat.into_iter().zip(0..) {
                values.set(key * width + at, part);
                ranges.push(part.range());
            }
            known.set(key, 1);
        });
        let parts = ranges.into_iter().zip(0..);
        let flat = parts.map(|(range, at)| values.holding(range).get(key * width + at));
        Some(self.restore(&flat.collect::<Vec<_>>(), &expr.ty))
    }

    /// If the expression reads only such numbers of its scope: their combination, and how many there are.
    fn only_numbers(&self, expr: &'a Expr, scope: &Scope<'a>) -> Option<(Int<'a>, Int<'a>)> {
        let reads = Some(self.reader.of(expr)).filter(|it| it.context_count() == 0)?;
        let (mut digits, mut keys) = (Vec::new(), 1_i64);
        for local in reads.outer_locals(scope.locals.len()) {
            let Value::Scalar(number) = scope.locals[local] else {
                return None;
            };
            let range = number.range();
            digits.push((number, range.low, keys));
            let values = range.high.checked_sub(range.low)?.checked_add(1)?;
            keys = keys.checked_mul(values).filter(|&it| it <= MOST_KEYS)?;
        }
        let key = (digits.into_iter()).fold(self.int(0), |key, (number, low, by)| {
            key + (number - low) * by
        });
        Some((key, self.int(keys)))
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
