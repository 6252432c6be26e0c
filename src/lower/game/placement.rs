//! How a piece's position becomes one number of the state.

use crate::diagnostic::Span;
use crate::ir::{Int, Interval};
use crate::lower::data::{MARGIN, Position};
use crate::lower::{Lowering, TOO_LARGE};
use crate::rules::{
    Builtin, Expr, ExprKind, Game, Geometry, Parts, Primitive, Rules, VariableKind,
};

/// In each, codes ascend in reading order.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Placement {
    /// Pieces never leave the board, and the code is the cell.
    Inside,
    /// They may sink on the margin, and the code is the cell.
    Near,
    /// They may sink anywhere, and the code is the coordinates, side by side.
    Far,
}

impl Placement {
    pub fn of(rules: &Rules, game: &Game) -> Self {
        let is_near = |rule: &crate::rules::Move| match &rule.geometry {
            Geometry::Stay => true,
            Geometry::Step { directions, .. } => is_short(rules, game, directions),
            Geometry::Slider(slider) => is_short(rules, game, &slider.directions),
            Geometry::Goto(_) => !game.groups.iter().any(|group| group.shaped),
        };
        match has_outside_sink(rules) {
            false => Self::Inside,
            true if game.all_moves().all(is_near) => Self::Near,
            true => Self::Far,
        }
    }

    pub fn uses_cells(self) -> bool {
        self != Self::Far
    }
}

fn has_outside_sink(rules: &Rules) -> bool {
    let sinks = rules.tiles.iter().filter(|tile| tile.sink);
    (sinks.filter_map(|tile| tile.place.ty.parts())).any(|parts| parts.has(Parts::OUTSIDE))
}

/// Whether a piece may come to lie where no cell has a number.
pub fn may_sink_far(rules: &Rules, game: &Game) -> bool {
    let has_pieces = game.start.is_some() || !game.groups.is_empty();
    has_pieces && Placement::of(rules, game) == Placement::Far
}

/// Whether each direction that it may give is sure to stay within the margin.
fn is_short(rules: &Rules, game: &Game, directions: &Expr) -> bool {
    use ExprKind as Kind;
    let short = |part: &Expr| is_short(rules, game, part);
    match &directions.kind {
        Kind::Direction(_) => true,
        Kind::Builtin(builtin) => matches!(
            builtin,
            Builtin::Orthogonal | Builtin::Diagonal | Builtin::Around
        ),
        Kind::Number(along) => along.unsigned_abs() <= MARGIN as u64,
        Kind::List(parts)
        | Kind::Position(parts)
        | Kind::Apply(Primitive::Leaps | Primitive::Left | Primitive::Right, parts) => {
            parts.iter().all(short)
        }
        Kind::Negate(only) | Kind::Index(only, _) => short(only),
        Kind::Constant(index) => {
            let value = &rules.constants[*index].value;
            !value.has_part(&mut |part| matches!(part.kind, Kind::Constant(_))) && short(value)
        }
        Kind::Variable(index) => {
            matches!(&game.variables[*index].kind, VariableKind::Mode { values, .. } if short(values))
        }
        _ => false,
    }
}

impl<'a> Lowering<'a> {
    pub fn may_leave_board(&self) -> bool {
        has_outside_sink(self.rules)
    }

    fn bits_per_axis(&self) -> i64 {
        if self.rules.has_floors { 20 } else { 31 }
    }

    pub(super) fn greatest_code(&self, placement: Placement) -> Int<'a> {
        match placement {
            Placement::Far => {
                self.int((1 << (self.bits_per_axis() * self.geometry.axes().len() as i64)) - 1)
            }
            _ => self.geometry.size - 1,
        }
    }

    /// The position is one that a piece can stand on.
    pub(super) fn encode(&self, placement: Placement, position: Position<'a>) -> Int<'a> {
        if placement.uses_cells() {
            return self.geometry.cell(position);
        }
        let bits = self.bits_per_axis();
        self.geometry.axes().fold(self.int(0), |code, axis| {
            let raised = position.coordinates[axis] + (1 << (bits - 1));
            (self.b).fault_if(!raised.below(1 << bits), TOO_LARGE, Span::default());
            (code << bits) | raised
        })
    }

    pub(super) fn decode(&self, placement: Placement, code: Int<'a>) -> Position<'a> {
        let bits = self.bits_per_axis();
        match placement {
            Placement::Inside => self.geometry.at(code, 0),
            Placement::Near => self.geometry.at(code, MARGIN),
            Placement::Far => {
                let mut coordinates = [self.int(0); 3];
                for axis in self.geometry.axes() {
                    let raised = (code >> (bits * (2 - axis as i64))) & ((1 << bits) - 1);
                    coordinates[axis] = raised.within(Interval::SIZE) - (1 << (bits - 1));
                }
                Position::free(coordinates)
            }
        }
    }
}
