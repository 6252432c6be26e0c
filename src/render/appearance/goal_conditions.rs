//! Takes a goal apart into conditions that each want something on some cells.

use std::cell::RefCell;
use std::rc::Rc;

use crate::board::Place;
use crate::diagnostic::Fallible;
use crate::model::{Evaluator, List, Model, State, Value};
use crate::rules::{
    BinaryOp, Comparison, Context, Expr, ExprKind, Fold, Generator, Parts, Property, Type,
};

/// Bounds on the work that a picture may spend on the goal.
const MAX_CONDITIONS: usize = 1_000;
const MAX_TRIALS: usize = 20_000;
/// Each cell is tested against each place that is found, so a large board gets few.
const MAX_CELL_TESTS: usize = 50_000_000;
const MIN_CONDITIONS: usize = 16;

pub struct Wanted {
    pub place: Rc<Place>,
    /// Empty if it is not pieces that are wanted.
    pub pieces: Vec<usize>,
}

/// Only the board is read of `state`.
pub fn wanted_places(model: &Model, state: &State) -> Vec<Wanted> {
    let cells = model.world.board().map_or(1, |board| board.shape.cells());
    let mut finder = Finder {
        model,
        state,
        conditions_left: (MAX_CELL_TESTS / cells).clamp(MIN_CONDITIONS, MAX_CONDITIONS),
        trials_left: MAX_TRIALS,
        found: Vec::new(),
    };
    if let Some(goal) = &model.game.goal {
        finder.visit(goal, &[]);
    }
    finder.found
}

struct Finder<'a> {
    model: &'a Model<'a>,
    state: &'a State,
    conditions_left: usize,
    trials_left: usize,
    found: Vec<Wanted>,
}

impl<'a> Finder<'a> {
    /// A part that the search never needed may fail, and is then left out.
    fn visit(&mut self, condition: &Expr, locals: &[Value]) {
        if self.conditions_left > 0 {
            self.conditions_left -= 1;
            self.take_apart(condition, locals).ok();
        }
    }

    fn take_apart(&mut self, condition: &Expr, locals: &[Value]) -> Fallible<()> {
        match &condition.kind {
            ExprKind::Binary(BinaryOp::And | BinaryOp::Or, left, right) => {
                self.visit(left, locals);
                self.visit(right, locals);
            }
            ExprKind::Call(function, arguments) if !arguments.iter().any(|it| self.varies(it)) => {
                let values = arguments.iter().map(|it| self.evaluator(locals).value(it));
                let values = values.collect::<Fallible<Vec<_>>>()?;
                self.visit(&self.model.world.rules.functions[*function].body, &values);
            }
            _ if let Some((generator, part)) = repeated(condition)
                && !self.varies(&generator.source) =>
            {
                self.visit_each(generator, part, locals)?;
            }
            _ if let Some((mover, place)) = self.placement(condition) => {
                let mut evaluator = self.evaluator(locals);
                let pieces = if holds_pieces(mover) && !self.reads_variables(mover) {
                    evaluator.pieces(mover)?
                } else {
                    Vec::new()
                };
                let place = evaluator.place(place)?;
                self.found.push(Wanted { place, pieces });
            }
            _ => self.try_each_cell(condition, locals)?,
        }
        Ok(())
    }

    fn visit_each(&mut self, generator: &Generator, part: &Expr, locals: &[Value]) -> Fallible<()> {
        let filter = generator.filter.as_ref();
        let filter = filter.filter(|filter| !std::ptr::eq(*filter, part));
        let items = self.evaluator(locals).list(&generator.source)?;
        for item in items.iter().take(self.conditions_left) {
            let locals = [locals, &[item]].concat();
            match filter {
                Some(test) if self.varies(test) || !self.evaluator(&locals).truth(test)? => {}
                _ => self.visit(part, &locals),
            }
        }
        Ok(())
    }

    /// What moves and the fixed place of a condition such as `boxes on target` or `here == p`.
    fn placement<'e>(&self, condition: &'e Expr) -> Option<(&'e Expr, &'e Expr)> {
        let ExprKind::Binary(op, left, right) = &condition.kind else {
            return None;
        };
        let moves = |side: &Expr| holds_pieces(side) || self.varies(side);
        let is_here = matches!(left.kind, ExprKind::Context(Context::Here));
        match op {
            BinaryOp::On | BinaryOp::Touches if moves(left) && !moves(right) => Some((left, right)),
            BinaryOp::On if !moves(left) && holds_pieces(right) => Some((right, left)),
            BinaryOp::In | BinaryOp::Compare(Comparison::Equal) if is_here && !moves(right) => {
                Some((left, right))
            }
            _ => None,
        }
    }

    /// For any other condition on one piece: the cells where it holds, if they are the fewer.
    fn try_each_cell(&mut self, condition: &Expr, locals: &[Value]) -> Fallible<()> {
        let board = self.model.world.board()?;
        let (shape, Some(piece)) = (board.shape, self.only_piece(condition, locals)) else {
            return Ok(());
        };
        if shape.cells() > self.trials_left {
            return Ok(());
        }
        self.trials_left -= shape.cells();
        let (mut state, mut cells) = (self.state.clone(), Vec::new());
        for position in (0..shape.cells()).map(|cell| shape.position(cell)) {
            state.pieces[piece] = position;
            let evaluator = Evaluator::new(self.model.world, self.model.scope(&state));
            let holds = evaluator.with_locals(locals.into()).truth(condition);
            if holds.unwrap_or(false) {
                let covered = self.model.pieces[piece].cells(position);
                cells.extend(covered.filter_map(|at| Some(shape.cell(at)? as u32)));
            }
        }
        let place = Rc::new(Place::of_cells(board, cells));
        if 2 * place.cells().len() <= shape.cells() {
            let pieces = vec![piece];
            self.found.push(Wanted { place, pieces });
        }
        Ok(())
    }

    /// The piece that a condition reads, if it reads nothing else of the state.
    fn only_piece(&self, condition: &Expr, locals: &[Value]) -> Option<usize> {
        fn gather(value: &Value, pieces: &mut Vec<usize>) {
            match value {
                Value::Piece(piece) => pieces.push(*piece),
                Value::List(List::Items(items)) => items.iter().for_each(|it| gather(it, pieces)),
                _ => {}
            }
        }
        let mut named = Vec::new();
        locals.iter().for_each(|local| gather(local, &mut named));
        let pieces = RefCell::new(named);
        condition.mentions(self.model.world.rules, |kind| {
            let read = match kind {
                ExprKind::Group(group) => self.model.world.members(*group).unwrap_or_default(),
                ExprKind::Context(_) => 0..1,
                _ => 0..0,
            };
            pieces.borrow_mut().extend(read.take(2));
            false
        });
        let mut pieces = pieces.into_inner();
        pieces.dedup();
        let is_only = pieces.len() == 1 && !self.reads_variables(condition);
        pieces.pop().filter(|_| is_only)
    }

    fn evaluator(&self, locals: &[Value]) -> Evaluator<'a> {
        Evaluator::new(self.model.world, self.model.scope(self.state)).with_locals(locals.into())
    }

    fn reads_variables(&self, expr: &Expr) -> bool {
        let is_variable = |kind: &_| matches!(kind, ExprKind::Variable(_) | ExprKind::Slot(..));
        expr.mentions(self.model.world.rules, is_variable)
    }

    /// It reads a variable or where a piece stands. Which piece is which never varies.
    fn varies(&self, expr: &Expr) -> bool {
        self.reads_variables(expr)
            || expr.mentions(self.model.world.rules, |kind| match kind {
                ExprKind::Context(_) | ExprKind::Property(_, Property::At) => true,
                ExprKind::Property(owner, Property::Coordinate(_)) => owner.ty == Type::Piece,
                ExprKind::Binary(BinaryOp::On | BinaryOp::Touches, left, right) => {
                    holds_pieces(left) || holds_pieces(right)
                }
                _ => false,
            })
    }
}

fn holds_pieces(expr: &Expr) -> bool {
    expr.ty.parts().is_some_and(|parts| parts.has(Parts::PIECE))
}

/// The loop and the condition of `all(C for ...)`, `some(C for ...)` or `count(... where C) >= n`.
fn repeated(condition: &Expr) -> Option<(&Generator, &Expr)> {
    use Comparison::{Equal, Greater, GreaterOrEqual};
    let fold = match &condition.kind {
        ExprKind::Binary(BinaryOp::Compare(Greater | GreaterOrEqual), count, _) => count,
        ExprKind::Binary(BinaryOp::Compare(Equal), count, wanted) => {
            Some(count).filter(|_| !matches!(wanted.kind, ExprKind::Number(0)))?
        }
        _ => condition,
    };
    let ExprKind::Fold { fold, items, .. } = &fold.kind else {
        return None;
    };
    let ExprKind::Comprehension(parts) = &items.kind else {
        return None;
    };
    match (fold, &parts.generators[..]) {
        (Fold::All | Fold::Some, [generator]) => Some((generator, &parts.item)),
        (Fold::Count, [generator]) => Some((generator, generator.filter.as_ref()?)),
        _ => None,
    }
}
