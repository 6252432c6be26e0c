//! Rectangles of cells, and folds over them that take four reads of a table of prefix sums.

use crate::ir::{Array, Int, Interval, Width};
use crate::lower::data::{List, Position, Sequence, Value, Visit};
use crate::lower::{Lowering, Scope};
use crate::rules::{Arithmetic, BinaryOp, Comprehension, Expr, ExprKind, Fold, Generator, Type};
use crate::techniques::Technique;

/// Sums of a board of such numbers fit.
const SMALL: i64 = 1 << 30;
/// A loop over so few cells is as quick as a table.
const FEW_CELLS: i64 = 6;

#[derive(Clone, Copy)]
pub struct Rectangle<'a> {
    /// Its first row and column.
    corner: [Int<'a>; 2],
    /// Its height and width. One is 0 if it is empty.
    sizes: [Int<'a>; 2],
    /// It is listed column by column.
    is_turned: bool,
}

impl<'a> Sequence<'a> for Rectangle<'a> {
    fn item(&self) -> Type {
        Type::Position
    }

    fn each(&self, l: &Lowering<'a>, visit: Visit<'_, 'a>) {
        let (outer, inner) = (usize::from(self.is_turned), usize::from(!self.is_turned));
        l.b.count(0, self.sizes[outer], |first| {
            l.b.count(0, self.sizes[inner], |second| {
                let mut at = self.corner;
                (at[outer], at[inner]) = (at[outer] + first, at[inner] + second);
                visit(l.restore(&at, &Type::Position));
            });
        });
    }

    fn len(&self, _: &Lowering<'a>) -> Option<Int<'a>> {
        Some((self.sizes[0] * self.sizes[1]).within(Interval::new(0, SMALL * SMALL)))
    }

    fn contains(&self, _: &Lowering<'a>, item: &Value<'a>) -> Option<Int<'a>> {
        let at = item.position().coordinates;
        let has = |axis: usize| (at[axis + 1] - self.corner[axis]).below(self.sizes[axis]);
        Some(has(0) & has(1))
    }

    fn rectangle(&self) -> Option<Rectangle<'a>> {
        Some(*self)
    }
}

/// What the generators' locals, which come after `outer` others, are to a position.
struct Shifts<'s, 'a> {
    l: &'s Lowering<'a>,
    outer: usize,
    count: usize,
}

impl<'a> Shifts<'_, 'a> {
    fn is_free(&self, expr: &'a Expr) -> bool {
        let mut locals = self.l.reader.of(expr).outer_locals(self.outer + self.count);
        locals.all(|local| local < self.outer)
    }

    /// For the row and the column, the generator whose value is added to it, if that is all that it reads of them.
    fn of(&self, expr: &'a Expr) -> Option<[Option<usize>; 2]> {
        let local = |expr: &Expr| match expr.kind {
            ExprKind::Local(index) => index.checked_sub(self.outer),
            _ => None,
        };
        match &expr.kind {
            _ if self.is_free(expr) => Some([None; 2]),
            ExprKind::Local(_) if expr.ty == Type::Number => Some([local(expr), None]),
            ExprKind::Position(parts) => Some([self.of(&parts[0])?[0], self.of(&parts[1])?[0]]),
            ExprKind::Binary(BinaryOp::Arithmetic(op), a, b) => match (op, &b.kind) {
                (Arithmetic::Add, _) => match (self.of(a)?, self.of(b)?) {
                    ([Some(_), _], [Some(_), _]) | ([_, Some(_)], [_, Some(_)]) => None,
                    (a, b) => Some([a[0].or(b[0]), a[1].or(b[1])]),
                },
                (Arithmetic::Subtract, _) if self.is_free(b) => self.of(a),
                (Arithmetic::Multiply, ExprKind::Direction(step)) => match (step.row, step.col) {
                    (1, 0) => Some([Some(local(a)?), None]),
                    (0, 1) => Some([None, Some(local(a)?)]),
                    _ => None,
                },
                _ => None,
            },
            _ => None,
        }
    }

    /// Gathers the positions that read the generators, and says whether nothing else reads anything.
    fn gather(&self, expr: &'a Expr, scope: &Scope<'a>, found: &mut Vec<&'a Expr>) -> bool {
        match &expr.kind {
            _ if self.is_free(expr) => self.l.is_closed(expr, scope),
            _ if expr.ty == Type::Position && self.of(expr).is_some() => {
                found.push(expr);
                true
            }
            ExprKind::Local(_) | ExprKind::Comprehension(_) | ExprKind::Slot(..) => false,
            ExprKind::Call(function, _)
                if self
                    .l
                    .reader
                    .of(&self.l.rules.functions[*function].body)
                    .context_count()
                    > 0 =>
            {
                false
            }
            ExprKind::Call(function, _)
                if self
                    .l
                    .reader
                    .of(&self.l.rules.functions[*function].body)
                    .state =>
            {
                false
            }
            _ => expr
                .children()
                .into_iter()
                .all(|it| self.gather(it, scope, found)),
        }
    }
}

impl<'a> Lowering<'a> {
    /// The values of `position`, if the generators are ranges that move it over a rectangle.
    /// `are_filtered` says that the caller sees to their filters.
    pub(super) fn rectangle(
        &self,
        generators: &'a [Generator],
        position: &'a Expr,
        are_filtered: bool,
        scope: &Scope<'a>,
    ) -> Option<Rectangle<'a>> {
        let (b, shifts) = (self.b, self.shifts(generators, scope));
        let is_range = |it: &'a Generator| {
            matches!(it.source.kind, ExprKind::Range(..))
                && it.ty == Type::Number
                && shifts.is_free(&it.source)
        };
        let is_plain = generators
            .iter()
            .all(|it| is_range(it) && (are_filtered || it.filter.is_none()));
        let is_possible = is_plain && !self.rules.has_floors && position.ty == Type::Position;
        let axes = shifts
            .of(position)
            .filter(|_| is_possible && b.repeats() && self.may_use(Technique::AreaSums))?;
        let mut moved: Vec<_> = axes.into_iter().flatten().collect();
        moved.sort_unstable();
        if !moved.into_iter().eq(0..generators.len()) {
            return None;
        }
        // Nothing is worked out for an empty one, as that might fault.
        let flat = [(); 4].map(|()| b.variable("rectangle", 0));
        let mut most = 1_i64;
        let (statements, ()) = b.capture(|| {
            b.block(|empty| {
                let (mut firsts, mut lasts, mut lens) = (scope.clone(), scope.clone(), Vec::new());
                for generator in generators {
                    let range @ List::Range(low, high) = self.list(&generator.source, &firsts)
                    else {
                        unreachable!("it is written as a range")
                    };
                    let len = self.len(&range);
                    empty.unless(len);
                    b.fault_if(
                        len.gt(SMALL),
                        crate::lower::TOO_LARGE,
                        generator.source.span,
                    );
                    (firsts, lasts) = (firsts.with(low.into()), lasts.with(high.into()));
                    most = most.saturating_mul(len.range().high);
                    lens.push(len);
                }
                self.value(position, &lasts);
                let corner = self.value(position, &firsts).position().coordinates;
                for axis in 0..2 {
                    flat[axis].set(corner[axis + 1]);
                    flat[2 + axis].set(axes[axis].map_or(b.int(1), |it| lens[it]));
                }
            })
        });
        if most <= FEW_CELLS {
            return None;
        }
        b.append(statements);
        Some(Rectangle {
            corner: [flat[0].now(), flat[1].now()],
            sizes: [flat[2], flat[3]].map(|it| it.now().within(Interval::new(0, SMALL))),
            is_turned: axes[1] == Some(0),
        })
    }

    fn shifts(&self, generators: &[Generator], scope: &Scope<'a>) -> Shifts<'_, 'a> {
        Shifts {
            l: self,
            outer: scope.locals.len(),
            count: generators.len(),
        }
    }

    /// A `sum`, `count`, `all` or `some` over a rectangle, of what depends only on the cell.
    pub(super) fn area_fold(
        &self,
        fold: Fold,
        items: &'a Expr,
        scope: &Scope<'a>,
        by_loop: &dyn Fn() -> Int<'a>,
    ) -> Option<Int<'a>> {
        let ExprKind::Comprehension(parts) = &items.kind else {
            return None;
        };
        let reads = self.reader.of(items);
        let is_changing =
            reads.recurrence || reads.board && scope.moment == crate::rules::Moment::Now;
        if is_changing
            || !self.b.repeats()
            || !matches!(fold, Fold::Sum | Fold::Count | Fold::All | Fold::Some)
        {
            return None;
        }
        let (rectangle, positions) = self.covered(parts, scope)?;
        let weigh = |cell: Position<'a>| {
            let mut scope = self.closed_scope(scope);
            scope
                .locals
                .resize(scope.locals.len() + parts.generators.len(), cell.into());
            scope.given = positions.iter().map(|&it| (it, cell.into())).collect();
            let filters = parts.generators.iter().filter_map(|it| it.filter.as_ref());
            let passes = filters.fold(self.int(1), |all, it| all.and(|| self.scalar(it, &scope)));
            passes.and(|| match (fold, self.value(&parts.item, &scope)) {
                (Fold::Count, _) => self.int(1),
                (Fold::All, item) => !item.scalar(),
                (_, item) => item.scalar(),
            })
        };
        let result = |sum: Int<'a>| match fold {
            Fold::All => sum.is(0),
            Fold::Some => sum.is_not(0),
            Fold::Count => sum.within(Interval::SIZE),
            _ => sum,
        };
        Some(self.area_sum(items, rectangle, &weigh, &result, by_loop))
    }

    /// The rectangle that a comprehension goes over, and the expressions that stand for its cell.
    fn covered(
        &self,
        parts: &'a Comprehension,
        scope: &Scope<'a>,
    ) -> Option<(Rectangle<'a>, Vec<&'a Expr>)> {
        let (generators, shifts) = (&parts.generators[..], self.shifts(&parts.generators, scope));
        let mut asked = generators
            .iter()
            .filter_map(|it| it.filter.as_ref())
            .chain([&parts.item]);
        if let [only] = generators
            && only.ty == Type::Position
        {
            let is_of_cell = |expr| {
                let reads = self.reader.of(expr);
                !reads.state
                    && reads.context_count() == 0
                    && reads.outer_locals(scope.locals.len()).next().is_none()
            };
            if !(asked.all(is_of_cell) || self.techniques.trusts(Technique::AreaSums))
                || !self.may_try_twice()
            {
                return None;
            }
            let (statements, list) = self.b.capture(|| self.list(&only.source, scope));
            let rectangle = list.rectangle()?;
            self.b.append(statements);
            return Some((rectangle, Vec::new()));
        }
        let mut positions = Vec::new();
        let (earlier, last) = generators.split_at(generators.len() - 1);
        let is_of_cell = earlier.iter().all(|it| it.filter.is_none())
            && last[0].ty == Type::Number
            && asked.all(|it| shifts.gather(it, scope, &mut positions));
        let first = *positions.first().filter(|_| is_of_cell)?;
        let is_one = positions[1..].iter().all(|it| it.is_like(first))
            || self.techniques.trusts(Technique::AreaSums);
        Some((
            is_one.then(|| self.rectangle(generators, first, true, scope))??,
            positions,
        ))
    }

    /// `result` of the sum of `weigh` over the rectangle. Off the board, it is left to `by_loop`.
    pub(super) fn area_sum(
        &self,
        key: &'a Expr,
        rectangle: Rectangle<'a>,
        weigh: &dyn Fn(Position<'a>) -> Int<'a>,
        result: &dyn Fn(Int<'a>) -> Int<'a>,
        by_loop: &dyn Fn() -> Int<'a>,
    ) -> Int<'a> {
        let (b, geometry) = (self.b, &self.geometry);
        let sum_up = || self.staged("area_sums", || self.prefix_sums(weigh));
        let (stage, sums) = self.definitions.area_sums.get(key, sum_up);
        stage.ensure();
        self.note_used(
            Technique::AreaSums,
            "a fold over a rectangle reads only its cells, so it has prefix sums",
        );
        let Rectangle { corner, sizes, .. } = rectangle;
        let fits = |axis: usize| {
            let extent = geometry.extents[axis + 1];
            corner[axis].below(extent) & sizes[axis].le(extent - corner[axis])
        };
        let by_table = || {
            let at = |down: i64, right: i64| {
                let [row, col] = [
                    corner[0] + sizes[0] * down - 1,
                    corner[1] + sizes[1] * right - 1,
                ];
                sums.get(geometry.cell(Position::free([b.int(0), row, col])))
            };
            result((at(1, 1) - at(0, 1) - at(1, 0) + at(0, 0)).within(crate::lower::FINITE))
        };
        b.choose(fits(0) & fits(1) & sums.len().is_not(0), by_table, by_loop)
    }

    /// For each cell, the sum over it and those above it and to its left; or nothing, if one fails.
    fn prefix_sums(&self, weigh: &dyn Fn(Position<'a>) -> Int<'a>) -> Array<'a> {
        let (b, geometry) = (self.b, &self.geometry);
        let (sums, up) = (
            b.array("area_sums", Width::I64),
            geometry.offset(self.orthogonal()[0]),
        );
        sums.reset(geometry.size);
        let has_failed = b.exits(|failed| {
            geometry.each_cell(|position| {
                let weight = b.excusing(b.int(1), failed, || self.heap.scratch(|| weigh(position)));
                failed.unless(weight.between(-SMALL, SMALL));
                let cell = geometry.cell(position);
                sums.set(
                    cell,
                    weight + sums.get(cell - 1) + sums.get(cell + up) - sums.get(cell + up - 1),
                );
            });
        });
        b.when(has_failed, || sums.clear());
        sums
    }
}
