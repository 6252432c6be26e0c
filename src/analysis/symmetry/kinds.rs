//! What becomes of each value when the lines change places.

use std::rc::Rc;

use hashbrown::HashMap;

use super::Lines;
use crate::diagnostic::Span;
use crate::position::Axis;
use crate::rules::{
    Arithmetic, BinaryOp, BoardSource, Builtin, Comparison, Context, Expr, ExprKind, Fold,
    Generator, Grid, InputItem, Parts, Primitive, Property, Rules, Type, VariableKind,
};

/// `Err` is an expression that may tell the lines apart.
pub type Proof<T> = Result<T, Span>;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Kind {
    /// It stays as it is.
    Unmoved,
    /// So does this, and it is a step that stays within a line.
    Along,
    /// It names a line, and follows it.
    Line,
    /// A position on a line, which follows it.
    Cell,
    /// The kind of its items, and whether they keep their order.
    List(Rc<Kind>, bool),
    /// A place of mixed parts, which has a cell after the change if it had it before.
    Place,
}

impl Kind {
    fn list(item: Self, is_ordered: bool) -> Self {
        Self::List(Rc::new(item), is_ordered)
    }

    fn is_unmoved(&self) -> bool {
        match self {
            Self::List(item, is_ordered) => *is_ordered && item.is_unmoved(),
            _ => matches!(self, Self::Unmoved | Self::Along),
        }
    }

    /// Their kind, and whether they keep their order.
    pub fn items(&self) -> Option<(Self, bool)> {
        match self {
            Self::List(item, is_ordered) => Some(((**item).clone(), *is_ordered)),
            Self::Place => None,
            single => Some((single.clone(), true)),
        }
    }

    fn join(self, other: Self) -> Option<Self> {
        match (&self, &other) {
            _ if self == other => Some(self),
            _ if self.is_unmoved() && other.is_unmoved() => Some(Self::Unmoved),
            (Self::List(a, first), Self::List(b, second)) => Some(Self::list(
                (**a).clone().join((**b).clone())?,
                *first && *second,
            )),
            _ => None,
        }
    }

    /// Whether it can stand as a place on a board whose lines change places.
    fn is_place(&self, ty: &Type) -> bool {
        match self {
            Self::Cell | Self::Place => true,
            Self::List(item, _) => item.is_place(ty.item().unwrap_or(ty)),
            Self::Line => false,
            _ => ty
                .parts()
                .is_some_and(|parts| !parts.has(Parts::POSITION.with(Parts::PIECE))),
        }
    }
}

pub struct Kinds<'r> {
    pub rules: &'r Rules,
    lines: Lines,
    /// The list of the arrays' indices.
    indices: Option<&'r Expr>,
    /// Nothing may go through all the lines.
    is_confined: bool,
    known: HashMap<(*const Expr, Vec<Kind>), Proof<Kind>>,
}

impl<'r> Kinds<'r> {
    pub fn new(rules: &'r Rules, lines: Lines, indices: Option<&'r Expr>) -> Self {
        Self {
            rules,
            lines,
            indices,
            is_confined: false,
            known: HashMap::new(),
        }
    }

    pub fn confined_to_one_line(&self) -> Self {
        Self {
            is_confined: true,
            ..Self::new(self.rules, self.lines.clone(), self.indices)
        }
    }

    fn axis(&self) -> Option<Axis> {
        match self.lines {
            Lines::OfBoard(axis) => Some(axis),
            Lines::OfArrays => None,
        }
    }

    pub fn unmoved(&mut self, expr: &'r Expr, locals: &[Kind]) -> Proof<()> {
        let is_unmoved = self.of(expr, locals)?.is_unmoved();
        is_unmoved.then_some(()).ok_or(expr.span)
    }

    /// For a list that is gone through.
    fn items(&mut self, list: &'r Expr, locals: &[Kind]) -> Proof<(Kind, bool)> {
        let items = self.of(list, locals)?.items();
        items
            .filter(|it| it.1 || !self.is_confined)
            .ok_or(list.span)
    }

    /// The locals within some generators, and whether their combinations keep their order.
    pub fn bound(
        &mut self,
        generators: &'r [Generator],
        locals: &[Kind],
    ) -> Proof<(Vec<Kind>, bool)> {
        let (mut locals, mut are_ordered) = (locals.to_vec(), true);
        for generator in generators {
            let (item, is_ordered) = self.items(&generator.source, &locals)?;
            are_ordered &= is_ordered;
            locals.push(item);
            generator
                .filter
                .iter()
                .try_for_each(|it| self.unmoved(it, &locals))?;
        }
        Ok((locals, are_ordered))
    }

    fn of_definition(&mut self, body: &'r Expr, locals: Vec<Kind>) -> Proof<Kind> {
        let key = (std::ptr::from_ref(body), locals);
        if let Some(kind) = self.known.get(&key) {
            return kind.clone();
        }
        let kind = self.of(body, &key.1);
        self.known.insert(key, kind.clone());
        kind
    }

    fn of_tile(&mut self, index: usize) -> Proof<Kind> {
        let tile = &self.rules.tiles[index];
        match self.of_definition(&tile.place, Vec::new()) {
            Ok(kind) if self.axis().is_some() && kind.is_place(&tile.place.ty) => {
                Ok(Kind::list(Kind::Cell, false))
            }
            _ if tile.follows_board => Err(tile.place.span),
            _ => Ok(Kind::Unmoved),
        }
    }

    fn of_builtin(&mut self, builtin: Builtin, span: Span) -> Proof<Kind> {
        use Builtin::*;
        let cells = Kind::list(Kind::Cell, false);
        Ok(match (builtin, self.axis()) {
            (Cells, Some(_))
            | (TopEdge | BottomEdge, Some(Axis::Col))
            | (LeftEdge | RightEdge, Some(Axis::Row)) => cells,
            (Outside, Some(_)) => Kind::Place,
            (Open, Some(_)) => {
                for index in (0..self.rules.tiles.len()).filter(|&it| self.rules.tiles[it].solid) {
                    (self.of_tile(index)? == cells).then_some(()).ok_or(span)?;
                }
                cells
            }
            _ => Kind::Unmoved,
        })
    }

    fn is_all_lines(&self, expr: &Expr) -> bool {
        let Some(axis) = self.axis() else {
            return self.indices.is_some_and(|indices| indices.is_like(expr));
        };
        let ExprKind::Range(low, high) = &expr.kind else {
            return false;
        };
        let ExprKind::Binary(BinaryOp::Arithmetic(Arithmetic::Subtract), extent, one) = &high.kind
        else {
            return false;
        };
        let (input, board) = (&self.rules.input, &self.rules.board);
        let mut items = input
            .header
            .iter()
            .chain(input.cases.iter().flat_map(|cases| &cases.items));
        let sizes = match board {
            BoardSource::Zeros(sizes) => Some(sizes),
            _ => items.find_map(|item| match item {
                InputItem::Board(format) => Some(&format.sizes),
                _ => None,
            }),
        };
        let stated = sizes.and_then(|sizes| sizes.get(axis as usize - 1));
        let is_stated =
            stated.is_some_and(|it| matches!(it.kind, ExprKind::Input(_)) && it.is_like(extent));
        matches!(
            (&low.kind, &one.kind),
            (ExprKind::Number(0), ExprKind::Number(1))
        ) && (is_stated
            || matches!(extent.kind, ExprKind::Builtin(Builtin::Extent(own)) if own == axis))
    }

    pub fn of(&mut self, expr: &'r Expr, locals: &[Kind]) -> Proof<Kind> {
        let (rules, axis, span) = (self.rules, self.axis(), expr.span);
        let is_array =
            |index: usize| matches!(rules.game.variables[index].kind, VariableKind::Array { .. });
        let only_if = |holds: bool, kind| holds.then_some(kind).ok_or(span);
        match &expr.kind {
            _ if self.is_all_lines(expr) => Ok(Kind::list(Kind::Line, false)),
            ExprKind::Local(index) => Ok(locals[*index].clone()),
            ExprKind::Context(Context::Played) => Err(span),
            ExprKind::Direction(step) => Ok(match axis {
                Some(Axis::Col) if step.col == 0 => Kind::Along,
                Some(Axis::Row) if step.row == 0 => Kind::Along,
                _ => Kind::Unmoved,
            }),
            ExprKind::Builtin(builtin) => self.of_builtin(*builtin, span),
            ExprKind::Tile(index) => self.of_tile(*index),
            ExprKind::Constant(index) => {
                let constant = &rules.constants[*index];
                let kind = self.of_definition(&constant.value, Vec::new());
                kind.or_else(|clause| {
                    if constant.follows_board {
                        Err(clause)
                    } else {
                        Ok(Kind::Unmoved)
                    }
                })
            }
            ExprKind::Call(function, arguments) => {
                let arguments = arguments
                    .iter()
                    .map(|it| self.of(it, locals))
                    .collect::<Proof<_>>()?;
                self.of_definition(&rules.functions[*function].body, arguments)
            }
            ExprKind::Variable(index) if is_array(*index) => Ok(Kind::list(Kind::Unmoved, false)),
            ExprKind::Slot(_, key) => only_if(self.of(key, locals)? == Kind::Line, Kind::Unmoved),
            ExprKind::Lookup(Grid::Board, at) if axis.is_some() => {
                only_if(self.of(at, locals)? == Kind::Cell, Kind::Unmoved)
            }
            ExprKind::Position(parts) if axis.is_some() => {
                let across = usize::from(axis == Some(Axis::Col));
                self.unmoved(&parts[1 - across], locals)?;
                match self.of(&parts[across], locals)? {
                    Kind::Line => Ok(Kind::Cell),
                    _ if matches!(parts[across].kind, ExprKind::Number(0)) => Ok(Kind::Along),
                    kind => only_if(kind.is_unmoved(), Kind::Unmoved),
                }
            }
            ExprKind::Property(owner, property) => match (self.of(owner, locals)?, property) {
                (Kind::Cell, Property::Coordinate(own)) if Some(*own) == axis => Ok(Kind::Line),
                (kind, _) => only_if(kind == Kind::Cell || kind.is_unmoved(), Kind::Unmoved),
            },
            ExprKind::List(items) => {
                let kinds: Vec<_> = items
                    .iter()
                    .map(|it| self.of(it, locals))
                    .collect::<Proof<_>>()?;
                let is_place = kinds
                    .iter()
                    .zip(items)
                    .all(|(kind, item)| kind.is_place(&item.ty));
                let first = kinds.first().cloned().unwrap_or(Kind::Unmoved);
                match kinds.into_iter().try_fold(first, Kind::join) {
                    Some(item) => Ok(Kind::list(item, true)),
                    None => only_if(is_place && axis.is_some(), Kind::Place),
                }
            }
            ExprKind::If(condition, then, otherwise) => {
                self.unmoved(condition, locals)?;
                self.of(then, locals)?
                    .join(self.of(otherwise, locals)?)
                    .ok_or(span)
            }
            ExprKind::Index(list, index) => {
                self.unmoved(index, locals)?;
                let (item, is_ordered) = self.items(list, locals)?;
                only_if(is_ordered, item)
            }
            ExprKind::Negate(only) if self.of(only, locals)? == Kind::Along => Ok(Kind::Along),
            ExprKind::Binary(op, a, b) => self.of_binary(*op, a, b, locals)?.ok_or(span),
            ExprKind::Comprehension(parts) => {
                let (locals, is_ordered) = self.bound(&parts.generators, locals)?;
                Ok(Kind::list(self.of(&parts.item, &locals)?, is_ordered))
            }
            ExprKind::Fold {
                fold,
                items,
                otherwise,
            } => {
                let (item, is_ordered) = self.items(items, locals)?;
                let kind = match fold {
                    Fold::Count => Kind::Unmoved,
                    Fold::First => only_if(is_ordered, item)?,
                    _ => only_if(item.is_unmoved(), Kind::Unmoved)?,
                };
                otherwise
                    .iter()
                    .try_fold(kind, |kind, it| kind.join(self.of(it, locals)?).ok_or(span))
            }
            ExprKind::Apply(Primitive::Sorted, only) => {
                only_if(self.items(&only[0], locals)?.0.is_unmoved(), Kind::Unmoved)
            }
            ExprKind::Apply(Primitive::Distinct | Primitive::Reversed, only) => {
                let (item, is_ordered) = self.items(&only[0], locals)?;
                only_if(
                    item.items().is_some_and(|it| it.1),
                    Kind::list(item, is_ordered),
                )
            }
            ExprKind::Apply(Primitive::Connected | Primitive::CellsOf, _) if axis.is_some() => {
                Err(span)
            }
            _ => {
                expr.children()
                    .into_iter()
                    .try_for_each(|it| self.unmoved(it, locals))?;
                Ok(Kind::Unmoved)
            }
        }
    }

    fn of_binary(
        &mut self,
        op: BinaryOp,
        a: &'r Expr,
        b: &'r Expr,
        locals: &[Kind],
    ) -> Proof<Option<Kind>> {
        use Kind::*;
        let are_alike = |a: &Kind, b: &Kind| {
            matches!((a, b), (Line, Line) | (Cell, Cell)) || a.is_unmoved() && b.is_unmoved()
        };
        if matches!(op, BinaryOp::On | BinaryOp::Touches) && self.axis().is_some() {
            let is_subject = self.items(a, locals)?.0 == Cell;
            return Ok((is_subject && self.of(b, locals)?.is_place(&b.ty)).then_some(Unmoved));
        }
        let left = self.of(a, locals)?;
        if op == BinaryOp::In {
            return Ok(are_alike(&left, &self.items(b, locals)?.0).then_some(Unmoved));
        }
        let right = self.of(b, locals)?;
        Ok(match (op, &left, &right) {
            (BinaryOp::Compare(Comparison::Equal | Comparison::NotEqual), ..) => {
                are_alike(&left, &right).then_some(Unmoved)
            }
            (BinaryOp::Arithmetic(Arithmetic::Add | Arithmetic::Subtract), Cell | Along, Along) => {
                Some(left)
            }
            (BinaryOp::Arithmetic(Arithmetic::Add), Along, Cell) => Some(Cell),
            (BinaryOp::Arithmetic(Arithmetic::Multiply), Along, Unmoved)
            | (BinaryOp::Arithmetic(Arithmetic::Multiply), Unmoved, Along) => Some(Along),
            _ => (left.is_unmoved() && right.is_unmoved()).then_some(Unmoved),
        })
    }
}
