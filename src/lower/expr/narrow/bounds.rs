//! Finds the numbers, or the rows and columns, between which a passing item lies.

use super::conditions::{Asked, Part};
use crate::ir::{Int, Interval};
use crate::lower::data::{List, PlaceKind, Position, Value, Visit};
use crate::lower::{Lowering, NEVER};
use crate::rules::{
    Arithmetic, BinaryOp, Comparison, ExprKind, Fold, Moment, Primitive, Property, Type,
};
use crate::techniques::Technique;

/// Sums of a thousand such numbers cannot overflow.
const SMALL: i64 = 1 << 40;
/// A number's own bounds are kept as those of a column.
const COLUMN: usize = 2;

/// The least and the greatest, where they are known.
type Ends<'a> = [Option<Int<'a>>; 2];

pub struct Bounds<'a> {
    axes: [Ends<'a>; 3],
    /// A centre, and the greatest Manhattan distance from it.
    diamond: Option<([Int<'a>; 3], Int<'a>)>,
    /// The numbers that they were made of are small.
    are_exact: Int<'a>,
}

impl<'a> Asked<'_, 'a> {
    /// `None` if the list cannot be cut, or nothing bounds its items.
    pub fn bounds(&self, list: &List<'a>) -> Option<Bounds<'a>> {
        let can_be_cut = match list {
            List::Range(..) => true,
            List::Place(place) => match &place.kind {
                PlaceKind::Of(Value::Scalar(_) | Value::List(List::Range(..)), scope) => {
                    place.is_fixed() || scope.moment == Moment::Now
                }
                _ => place.is_fixed(),
            },
            _ => false,
        };
        let mut bounds = Bounds {
            axes: [[None; 2]; 3],
            diamond: None,
            are_exact: self.l.int(1),
        };
        for (part, truth) in self
            .conjuncts
            .iter()
            .filter(|it| can_be_cut && self.is_safe(&it.0))
        {
            self.bound_by(part, *truth, &mut bounds);
        }
        let has_any = bounds.axes.iter().flatten().any(Option::is_some);
        has_any.then_some(bounds)
    }

    /// The value of a part that does not read the item.
    fn given(&self, part: &Part<'a>, bounds: &mut Bounds<'a>) -> Option<Int<'a>> {
        let is_given =
            matches!(part.expr.ty, Type::Number | Type::Char) && !self.depends(part).on_item;
        is_given.then(|| bounds.small(self.value(part, &self.scope).scalar()))
    }

    fn bound_by(&self, part: &Part<'a>, truth: bool, bounds: &mut Bounds<'a>) -> Option<()> {
        use Comparison::*;
        let ExprKind::Binary(op, a, b) = &part.expr.kind else {
            return None;
        };
        let (a, b) = (self.within(part, a), self.within(part, b));
        match (op, &b.expr.kind) {
            (BinaryOp::In, ExprKind::Range(low, high)) if truth => {
                let ends = [low, high].map(|end| self.given(&self.within(&b, end), bounds));
                self.confine(&a, ends, bounds)
            }
            (BinaryOp::Or, _) if self.l.techniques.trusts(Technique::Bounds) => {
                self.bound_by(&a, truth, bounds)
            }
            (BinaryOp::Compare(comparison), _) => {
                // How far `a` may lie from `b`.
                let gaps = match (comparison, truth) {
                    (Equal, true) | (NotEqual, false) => [Some(0), Some(0)],
                    (Less, true) | (GreaterOrEqual, false) => [None, Some(-1)],
                    (LessOrEqual, true) | (Greater, false) => [None, Some(0)],
                    (Greater, true) | (LessOrEqual, false) => [Some(1), None],
                    (GreaterOrEqual, true) | (Less, false) => [Some(0), None],
                    _ => return None,
                };
                if let Some(b) = self.given(&b, bounds) {
                    return self.confine(&a, gaps.map(|gap| Some(b + gap?)), bounds);
                }
                let a = self.given(&a, bounds)?;
                self.confine(&b, [gaps[1], gaps[0]].map(|gap| Some(a - gap?)), bounds)
            }
            _ => None,
        }
    }

    /// Notes what follows for the item if `part` lies between `ends`.
    fn confine(&self, part: &Part<'a>, ends: Ends<'a>, bounds: &mut Bounds<'a>) -> Option<()> {
        let [low, high] = ends;
        let plus = |ends: Ends<'a>, amount: Int<'a>| ends.map(|end| Some(end? + amount));
        let negated = [high, low].map(|end| Some(-end?));
        let within = |expr| self.within(part, expr);
        match &part.expr.kind {
            _ if !matches!(part.expr.ty, Type::Number | Type::Char) => {}
            _ if self.is_item(part) => bounds.add(COLUMN, ends),
            ExprKind::Property(owner, Property::Coordinate(axis)) => {
                let origin = self.origin(&within(owner), bounds)?[*axis as usize];
                bounds.add(*axis as usize, plus(ends, origin));
            }
            ExprKind::Negate(only) => self.confine(&within(only), negated, bounds)?,
            ExprKind::Apply(Primitive::Abs, only) => {
                self.confine(&within(&only[0]), [Some(-high?), high], bounds)?;
            }
            ExprKind::Apply(Primitive::Manhattan, both) => {
                let [a, b] = [&both[0], &both[1]].map(within);
                let (item, other) = if self.depends(&a).on_item {
                    (a, b)
                } else {
                    (b, a)
                };
                let (origin, other) = (
                    self.origin(&item, bounds)?,
                    self.given_position(&other, bounds)?,
                );
                let (centre, radius) = ([0, 1, 2].map(|axis| origin[axis] + other[axis]), high?);
                for axis in self.l.geometry.axes() {
                    bounds.add(axis, plus([Some(-radius), high], centre[axis]));
                }
                bounds.diamond = Some((centre, radius));
            }
            ExprKind::Fold {
                fold: fold @ (Fold::Min | Fold::Max),
                items,
                ..
            } => {
                let (items, is_max) = (within(items), *fold == Fold::Max);
                let ends = [low.filter(|_| !is_max), high.filter(|_| is_max)];
                if let ExprKind::List(all) = &items.expr.kind {
                    all.iter()
                        .for_each(|it| _ = self.confine(&self.within(&items, it), ends, bounds));
                }
            }
            ExprKind::Binary(
                BinaryOp::Arithmetic(op @ (Arithmetic::Add | Arithmetic::Subtract)),
                a,
                b,
            ) => {
                let (a, b, is_sum) = (within(a), within(b), *op == Arithmetic::Add);
                match (self.given(&a, bounds), self.given(&b, bounds)) {
                    (None, Some(b)) => {
                        self.confine(&a, plus(ends, if is_sum { -b } else { b }), bounds)?
                    }
                    (Some(a), None) if is_sum => self.confine(&b, plus(ends, -a), bounds)?,
                    (Some(a), None) => self.confine(&b, plus(negated, a), bounds)?,
                    (None, None) if is_sum && self.is_distance(&a) && self.is_distance(&b) => {
                        [a, b]
                            .iter()
                            .for_each(|it| _ = self.confine(it, [None, high], bounds));
                    }
                    _ => {}
                }
            }
            _ => {}
        }
        Some(())
    }

    fn is_distance(&self, part: &Part<'a>) -> bool {
        match &part.expr.kind {
            ExprKind::Apply(primitive, _) => {
                matches!(primitive, Primitive::Abs | Primitive::Manhattan)
            }
            ExprKind::Binary(BinaryOp::Arithmetic(Arithmetic::Add), a, b) => [a, b]
                .iter()
                .all(|it| self.is_distance(&self.within(part, it))),
            _ => false,
        }
    }

    fn given_position(&self, part: &Part<'a>, bounds: &mut Bounds<'a>) -> Option<[Int<'a>; 3]> {
        let is_given = part.expr.ty == Type::Position && !self.depends(part).on_item;
        let value = is_given.then(|| self.value(part, &self.scope))?;
        Some(
            value
                .position()
                .coordinates
                .map(|along| bounds.small(along)),
        )
    }

    /// If `part` is the item less some position, that position.
    fn origin(&self, part: &Part<'a>, bounds: &mut Bounds<'a>) -> Option<[Int<'a>; 3]> {
        match &part.expr.kind {
            _ if self.is_item(part) => Some([self.l.int(0); 3]),
            _ if self.is_direction(part) => {
                Some(self.outer.from.coordinates.map(|it| bounds.small(it)))
            }
            ExprKind::Binary(
                BinaryOp::Arithmetic(op @ (Arithmetic::Add | Arithmetic::Subtract)),
                a,
                b,
            ) => {
                let origin = self.origin(&self.within(part, a), bounds)?;
                let by = self.given_position(&self.within(part, b), bounds)?;
                let sign = if *op == Arithmetic::Add { -1 } else { 1 };
                Some([0, 1, 2].map(|axis| origin[axis] + by[axis] * sign))
            }
            _ => None,
        }
    }
}

impl<'a> Bounds<'a> {
    pub fn are_two_sided(&self) -> bool {
        self.axes
            .iter()
            .any(|ends| ends.iter().all(Option::is_some))
    }

    fn small(&mut self, number: Int<'a>) -> Int<'a> {
        if number.range().magnitude() <= SMALL as u64 {
            return number;
        }
        self.are_exact = self.are_exact & number.between(-SMALL, SMALL);
        number.max(-SMALL).min(SMALL)
    }

    fn add(&mut self, axis: usize, [low, high]: Ends<'a>) {
        let [least, greatest] = &mut self.axes[axis];
        *least = least.iter().copied().chain(low).reduce(Int::max);
        *greatest = greatest.iter().copied().chain(high).reduce(Int::min);
    }

    /// The first and the end of those from `first` to `last` that lie between `ends`.
    fn cut(&self, [low, high]: Ends<'a>, first: Int<'a>, last: Int<'a>) -> [Int<'a>; 2] {
        let low = low.map_or(first, |low| self.are_exact.select(first.max(low), first));
        let high = high.map_or(last, |high| self.are_exact.select(last.min(high), last));
        [low, high.within(Interval::new(i64::MIN, NEVER - 1)) + 1]
    }

    pub fn each_within(&self, l: &Lowering<'a>, list: &List<'a>, visit: Visit<'_, 'a>) {
        let (b, geometry) = (l.b, &l.geometry);
        let place = match list {
            List::Range(low, high) => {
                let [first, end] = self.cut(self.axes[COLUMN], *low, *high);
                return b.count(first, end, |number| visit(number.into()));
            }
            List::Place(place) => place,
            _ => unreachable!("no other list is cut"),
        };
        let on_board = |axis: usize, ends| {
            let extent = geometry.extents[axis];
            let [first, end] = self.cut(ends, b.int(0), extent - 1);
            let first = first
                .min(extent)
                .within(Interval::new(0, extent.range().high));
            [
                first,
                end.max(first).within(Interval::new(0, extent.range().high)),
            ]
        };
        let [floors, rows] = [0, 1].map(|axis| on_board(axis, self.axes[axis]));
        let (height, lines) = (
            rows[1] - rows[0],
            (floors[1] - floors[0]) * (rows[1] - rows[0]),
        );
        // A line's first position, and the number of the cell after its last.
        let line = |line: Int<'a>| {
            let [floor, row] = match geometry.has_floors {
                true => [floors[0] + line / height, rows[0] + line % height],
                false => [b.int(0), rows[0] + line],
            };
            let mut ends = self.axes[COLUMN];
            if let Some((centre, radius)) = self.diamond {
                let gap = |a: Int<'a>, b: Int<'a>| (a - b).max(b - a);
                let left = radius - gap(floor, centre[0]) - gap(row, centre[1]);
                ends = [
                    ends[0].map(|it| it.max(centre[2] - left)),
                    ends[1].map(|it| it.min(centre[2] + left)),
                ];
            }
            let [first, end] = on_board(COLUMN, ends);
            let start = geometry.inside(Position::free([floor, row, first]));
            (start, geometry.cell(start) + (end - first))
        };
        if matches!(place.kind, PlaceKind::All) || !place.is_fixed() {
            return b.count(0, lines, |number| {
                let (start, end) = line(number);
                let ([floor, row, col], first) = (start.coordinates, geometry.cell(start));
                b.count(first, end, |cell| {
                    let mut position = Position::free([floor, row, col + (cell - first)]);
                    position.cell = Some(cell);
                    let position = geometry.inside(position);
                    b.when(l.has_cell(place, position), || visit(position.into()));
                });
            });
        }
        let (cells, earlier) = l.listing(place).counted(l);
        let is_whole = cells.len().le(lines);
        b.count(0, is_whole.select(1, lines), |number| {
            let run = || {
                let (start, end) = line(number);
                vec![earlier.get(geometry.cell(start)), earlier.get(end)]
            };
            let run = b.choose_all(is_whole, || vec![b.int(0), cells.len()], run);
            b.count(run[0], run[1], |at| {
                visit(geometry.at(cells.get(at), 0).into())
            });
        });
    }
}
