//! Which parts of the input an expression reads.

use std::collections::BTreeSet;

use hashbrown::HashSet;

use super::facts::counted_list;
use crate::position::Axis;
use crate::rules::{
    BinaryOp, BoardSource, Builtin, Expr, ExprKind, Game, Geometry, Grid, InputItem, Primitive,
    Rules,
};

/// A part of the input that is chosen in one go.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Part {
    /// An index into `InputFormat::names`.
    Name(usize),
    /// How long that list or string is.
    Length(usize),
    /// The height of a board that the input gives no size for.
    Height,
    Width,
    Cells,
    /// The number of the case.
    Case,
}

impl Part {
    /// The parts that are known once this one is.
    pub fn with_length(self) -> impl Iterator<Item = Self> {
        let length = match self {
            Self::Name(name) => Some(Self::Length(name)),
            _ => None,
        };
        std::iter::once(self).chain(length)
    }
}

pub type Parts = BTreeSet<Part>;

pub fn reads<'e>(rules: &Rules, exprs: impl IntoIterator<Item = &'e Expr>) -> Parts {
    let mut walk = Walk {
        rules,
        parts: Parts::new(),
        seen: HashSet::new(),
    };
    exprs.into_iter().for_each(|expr| walk.visit(expr));
    walk.parts
}

struct Walk<'r> {
    rules: &'r Rules,
    parts: Parts,
    /// Definitions are shared, and each is walked once.
    seen: HashSet<*const Expr>,
}

impl Walk<'_> {
    fn visit(&mut self, expr: &Expr) {
        if !self.seen.insert(expr) {
            return;
        }
        if let Some(&ExprKind::Input(name)) = counted_list(expr).map(|list| &list.kind) {
            self.parts.insert(Part::Length(name));
            return;
        }
        let rules = self.rules;
        match expr.kind {
            ExprKind::Table(index) | ExprKind::Entry(index, _) => {
                self.visit(&rules.tables[index].index.source);
                self.visit(&rules.tables[index].value);
            }
            ExprKind::FieldLookup(index, ..) | ExprKind::Regions(index, _) => {
                self.field(&rules.fields[index].game);
            }
            ExprKind::Apply(Primitive::Connected | Primitive::CellsOf | Primitive::Drawing, _) => {
                self.board()
            }
            ExprKind::Input(name) => drop(self.parts.insert(Part::Name(name))),
            ExprKind::Constant(index) => self.visit(&rules.constants[index].value),
            ExprKind::Call(index, _) => self.visit(&rules.functions[index].body),
            ExprKind::Tile(index) => self.place(&rules.tiles[index].place),
            ExprKind::Group(index) => self.place(&rules.game.groups[index].place),
            ExprKind::Lookup(Grid::Field(index), _) => self.field(&rules.fields[index].game),
            ExprKind::Builtin(Builtin::Orthogonal | Builtin::Diagonal | Builtin::Around) => {}
            ExprKind::Builtin(Builtin::Case) => drop(self.parts.insert(Part::Case)),
            ExprKind::Builtin(Builtin::Extent(axis)) => self.extent(axis),
            ExprKind::Builtin(Builtin::Open) => self.terrain(),
            ExprKind::Builtin(_)
            | ExprKind::Lookup(..)
            | ExprKind::Binary(BinaryOp::On | BinaryOp::Touches, ..) => {
                self.board();
            }
            _ => {}
        }
        expr.children()
            .into_iter()
            .for_each(|operand| self.visit(operand));
    }

    fn board(&mut self) {
        match &self.rules.board {
            BoardSource::None => {}
            BoardSource::Input => drop(self.parts.insert(Part::Cells)),
            BoardSource::Zeros(sizes) => sizes.iter().for_each(|size| self.visit(size)),
        }
    }

    fn extent(&mut self, axis: Axis) {
        let input = &self.rules.input;
        let mut items = input
            .header
            .iter()
            .chain(input.cases.iter().flat_map(|cases| &cases.items));
        let is_unsized =
            items.any(|item| matches!(item, InputItem::Board(board) if board.sizes.is_empty()));
        match axis {
            Axis::Row if is_unsized => drop(self.parts.insert(Part::Height)),
            Axis::Col if is_unsized => drop(self.parts.insert(Part::Width)),
            _ => self.board(),
        }
    }

    fn place(&mut self, place: &Expr) {
        self.board();
        self.visit(place);
    }

    fn terrain(&mut self) {
        self.board();
        for tile in self
            .rules
            .tiles
            .iter()
            .filter(|tile| tile.solid || tile.sink)
        {
            self.visit(&tile.place);
        }
    }

    fn field(&mut self, game: &Game) {
        self.terrain();
        let mut exprs = Vec::from_iter(&game.start);
        for rule in &game.moves {
            exprs.extend(rule.choices.iter().flat_map(|choice| choice.parts()));
            exprs.extend(rule.guards.iter().chain(&rule.onto).chain(&rule.cost));
            match &rule.geometry {
                Geometry::Stay => {}
                Geometry::Step {
                    directions: expr, ..
                }
                | Geometry::Goto(expr) => exprs.push(expr),
                Geometry::Slider(slider) => {
                    exprs.extend(
                        [&slider.directions]
                            .into_iter()
                            .chain(&slider.length)
                            .chain(&slider.condition),
                    );
                }
            }
        }
        exprs.into_iter().for_each(|expr| self.visit(expr));
    }
}
