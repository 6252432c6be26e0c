//! Proves that a game is a product of its slots: each move gives each slot that it writes a function
//! of one old slot, whatever the state, and the goal asks something of each slot by itself.

use super::Reader;
use crate::diagnostic::Span;
use crate::rules::{
    BinaryOp, Comparison, EffectKind, Expr, ExprKind, Fold, Game, Generator, Grid, Parts, Rules,
    Type, VariableKind,
};

/// One of the conditions that a goal joins.
pub enum Demand<'r> {
    /// For each combination of the generators, this reads one slot at most.
    Each(&'r [Generator], &'r Expr),
    /// An array equals a fixed list.
    Equal(&'r Expr, &'r Expr),
    /// Each cell of a fixed place is in a place that is given by value; or with false, none is.
    Cells(&'r Expr, &'r Expr, bool),
    /// No cell holds any of some values.
    Absent(&'r Expr),
}

struct Prover<'p, 'r> {
    rules: &'r Rules,
    reader: &'p Reader<'r>,
}

/// Gives the parts of the goal. `Err` has the clause at fault, if the game is otherwise of the kind.
pub fn slot_maps<'r>(
    rules: &'r Rules,
    reader: &Reader<'r>,
    game: &'r Game,
) -> Result<Vec<Demand<'r>>, Option<Span>> {
    let is_of_slots = game.start.is_none()
        && game.groups.is_empty()
        && (game.board_changes || !game.variables.is_empty())
        && game
            .variables
            .iter()
            .all(|it| matches!(it.kind, VariableKind::Array { .. }))
        && game.all_moves().count() == game.moves.len()
        && game.triggers.is_empty()
        && game.always.is_empty();
    let goal = game.goal.as_ref().filter(|_| is_of_slots).ok_or(None)?;
    let prover = Prover { rules, reader };
    for rule in &game.moves {
        rule.clauses()
            .into_iter()
            .try_for_each(|it| prover.fixed(it))?;
        for effect in &rule.effects {
            let (EffectKind::WriteSlot(_, write) | EffectKind::WriteCell(write)) = &effect.kind
            else {
                return Err(Some(effect.span));
            };
            let parts = write.generators.iter().flat_map(Generator::parts);
            parts
                .chain([&write.key])
                .try_for_each(|it| prover.fixed(it))?;
            prover.of_one_slot(&write.value, &mut None)?;
        }
    }
    let mut demands = Vec::new();
    prover.split(goal, &mut demands)?;
    Ok(demands)
}

impl<'r> Prover<'_, 'r> {
    fn is_fixed(&self, expr: &'r Expr) -> bool {
        let reads = self.reader.of(expr);
        !reads.state && !reads.board
    }

    fn fixed(&self, expr: &'r Expr) -> Result<(), Span> {
        self.is_fixed(expr).then_some(()).ok_or(expr.span)
    }

    /// Whether a cell is in it depends only on what the cell holds.
    fn is_by_value(&self, place: &'r Expr) -> bool {
        let others = Parts::POSITION.with(Parts::PIECE).with(Parts::OUTSIDE);
        match place.kind {
            ExprKind::Tile(index) => self.is_by_value(&self.rules.tiles[index].place),
            _ => self.is_fixed(place) && place.ty.parts().is_some_and(|parts| !parts.has(others)),
        }
    }

    /// `read` is the array, if not the board, and the key that has been read so far.
    fn of_one_slot(
        &self,
        expr: &'r Expr,
        read: &mut Option<(Option<usize>, &'r Expr)>,
    ) -> Result<(), Span> {
        let (array, key) = match &expr.kind {
            _ if self.is_fixed(expr) => return Ok(()),
            ExprKind::Slot(array, key) => (Some(*array), key),
            ExprKind::Lookup(Grid::Board, key) => (None, key),
            ExprKind::Binary(BinaryOp::On, key, place)
                if key.ty == Type::Position && self.is_by_value(place) =>
            {
                (None, key)
            }
            ExprKind::Call(function, _)
                if !self.is_fixed(&self.rules.functions[*function].body) =>
            {
                return Err(expr.span);
            }
            ExprKind::Binary(BinaryOp::On | BinaryOp::Touches, ..) | ExprKind::Comprehension(_) => {
                return Err(expr.span);
            }
            ExprKind::Apply(
                crate::rules::Primitive::Connected | crate::rules::Primitive::CellsOf,
                _,
            ) => return Err(expr.span),
            _ if expr.children().is_empty() => return Err(expr.span),
            _ => {
                return (expr.children().into_iter()).try_for_each(|it| self.of_one_slot(it, read));
            }
        };
        self.fixed(key)?;
        let (known_array, known_key) = *read.get_or_insert((array, key));
        let is_same =
            array == known_array && (std::ptr::eq(known_key, &**key) || key.is_like(known_key));
        is_same.then_some(()).ok_or(expr.span)
    }

    fn split(&self, goal: &'r Expr, demands: &mut Vec<Demand<'r>>) -> Result<(), Span> {
        let is_array = |expr: &Expr| matches!(expr.kind, ExprKind::Variable(_));
        let demand = match &goal.kind {
            ExprKind::Call(function, arguments) if arguments.is_empty() => {
                return self.split(&self.rules.functions[*function].body, demands);
            }
            ExprKind::Binary(BinaryOp::And, a, b) => {
                return [a, b]
                    .into_iter()
                    .try_for_each(|it| self.split(it, demands));
            }
            ExprKind::Binary(BinaryOp::Compare(Comparison::Equal), a, b) => {
                match (&a.kind, &b.kind) {
                    _ if is_array(a) && self.is_fixed(b) => Some(Demand::Equal(a, b)),
                    _ if is_array(b) && self.is_fixed(a) => Some(Demand::Equal(b, a)),
                    (
                        ExprKind::Fold {
                            fold: Fold::Count,
                            items,
                            otherwise: None,
                        },
                        ExprKind::Number(0),
                    ) => (matches!(items.kind, ExprKind::Tile(_)) && self.is_by_value(items))
                        .then_some(Demand::Absent(items)),
                    _ => None,
                }
            }
            ExprKind::Binary(BinaryOp::On, cells, place) => self.of_cells(cells, place, true),
            ExprKind::Not(only) => match &only.kind {
                ExprKind::Binary(BinaryOp::Touches, cells, place) => {
                    self.of_cells(cells, place, false)
                }
                _ => None,
            },
            ExprKind::Fold {
                fold: Fold::All,
                items,
                otherwise: None,
            } => match &items.kind {
                ExprKind::Comprehension(parts) => {
                    let (generators, item) = (&parts.generators[..], &parts.item);
                    match generators {
                        [only] if is_array(&only.source) && only.filter.is_none() => {
                            self.fixed(item)?
                        }
                        _ => {
                            generators
                                .iter()
                                .flat_map(Generator::parts)
                                .try_for_each(|it| self.fixed(it))?;
                            self.of_one_slot(item, &mut None)?;
                        }
                    }
                    Some(Demand::Each(generators, item))
                }
                _ => None,
            },
            _ => None,
        };
        if demand.is_none() {
            self.of_one_slot(goal, &mut None)?;
        }
        demands.push(demand.unwrap_or(Demand::Each(&[], goal)));
        Ok(())
    }

    fn of_cells(&self, cells: &'r Expr, place: &'r Expr, are_in: bool) -> Option<Demand<'r>> {
        let is_fixed = self.is_fixed(cells) && *cells.ty.core().0 == Type::Position;
        (is_fixed && self.is_by_value(place)).then_some(Demand::Cells(cells, place, are_in))
    }
}
