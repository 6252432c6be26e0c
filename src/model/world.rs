//! The rules together with one case's input: everything that does not change during a search.

use std::cell::OnceCell;
use std::rc::Rc;

use super::eval::{Evaluator, Scope};
use super::pieces::{self, Piece};
use super::{Findings, Value};
use crate::board::{Board, Distances, Place, Shape};
use crate::budget::Budget;
use crate::buffer::Buffer;
use crate::diagnostic::{Diagnostic, Fallible};
use crate::rules::{BoardSource, Comprehension, Expr, Fold, Game, Rules, Tile};

/// What the input gives for one case.
#[derive(Clone)]
pub struct Case {
    /// Counts from 1.
    pub number: usize,
    /// One for each of `InputFormat::names` read so far.
    pub inputs: Vec<Value>,
    pub board: Option<Rc<Board>>,
}

/// The work that a world hands to an engine, so that this stage knows none.
pub trait Solver {
    fn field(&self, world: &World, game: &Game) -> Fallible<Distances>;

    /// A quicker way to the value of a comprehension over many cells, if there is one.
    fn sweep(&self, _world: &World, _sweep: Sweep) -> Fallible<Option<Value>> {
        Ok(None)
    }
}

/// A comprehension over a place that reads no state, and the fold around it, if any.
#[derive(Clone, Copy)]
pub struct Sweep<'a> {
    pub comprehension: &'a Comprehension,
    pub place: &'a Rc<Place>,
    pub fold: Option<Fold>,
    pub locals: &'a [Value],
    pub findings: Option<&'a Findings>,
}

/// Each part is worked out when first needed, so an unused one neither costs nor fails.
pub struct World<'r> {
    pub rules: &'r Rules,
    pub case: Case,
    pub budget: &'r Budget,
    pub(super) solver: &'r dyn Solver,
    zeros: OnceCell<Rc<Board>>,
    constants: Vec<OnceCell<Value>>,
    tiles: Vec<OnceCell<Rc<Place>>>,
    fields: Vec<OnceCell<Rc<Distances>>>,
    solid: OnceCell<Rc<Place>>,
    sink: OnceCell<Rc<Place>>,
    open: OnceCell<Rc<Place>>,
    groups: Vec<OnceCell<Vec<Piece>>>,
}

fn cached<T>(cell: &OnceCell<T>, make: impl FnOnce() -> Fallible<T>) -> Fallible<&T> {
    if let Some(value) = cell.get() {
        return Ok(value);
    }
    let value = make()?;
    Ok(cell.get_or_init(|| value))
}

fn unset<T>(count: usize) -> Vec<OnceCell<T>> {
    (0..count).map(|_| OnceCell::new()).collect()
}

impl<'r> World<'r> {
    pub fn new(rules: &'r Rules, case: Case, budget: &'r Budget, solver: &'r dyn Solver) -> Self {
        Self {
            rules,
            case,
            budget,
            solver,
            zeros: OnceCell::new(),
            constants: unset(rules.constants.len()),
            tiles: unset(rules.tiles.len()),
            fields: unset(rules.fields.len()),
            solid: OnceCell::new(),
            sink: OnceCell::new(),
            open: OnceCell::new(),
            groups: unset(rules.game.groups.len()),
        }
    }

    /// The value of an expression that reads no state.
    pub fn evaluate(&self, expr: &Expr) -> Fallible<Value> {
        self.evaluator().value(expr)
    }

    pub fn evaluator(&self) -> Evaluator<'_> {
        Evaluator::new(self, Scope::default())
    }

    pub fn has_board(&self) -> bool {
        !matches!(self.rules.board, BoardSource::None)
    }

    pub fn board(&self) -> Fallible<&Rc<Board>> {
        match (&self.case.board, &self.rules.board) {
            (Some(board), _) => Ok(board),
            (None, BoardSource::Zeros(sizes)) => cached(&self.zeros, || self.blank_board(sizes)),
            (None, _) => {
                Err(Diagnostic::error("the board is needed before it has been read").into())
            }
        }
    }

    fn blank_board(&self, sizes: &[Expr]) -> Fallible<Rc<Board>> {
        let numbers: Vec<i64> = sizes
            .iter()
            .map(|size| self.evaluator().number(size))
            .collect::<Fallible<_>>()?;
        let span = sizes[0].span.to(sizes[sizes.len() - 1].span);
        let shape = Shape::new(&numbers).map_err(|fault| {
            let numbers: Vec<_> = numbers.iter().map(i64::to_string).collect();
            Diagnostic::error(fault.to_string())
                .at(span, format!("this is {}", numbers.join(" by ")))
        })?;
        let zeros = Buffer::sparse(shape.cells(), self.budget)?;
        Ok(Rc::new(Board::from_bytes(shape, false, zeros, 0)))
    }

    pub fn constant(&self, index: usize) -> Fallible<&Value> {
        cached(&self.constants[index], || {
            self.evaluate(&self.rules.constants[index].value)
        })
    }

    pub fn tile(&self, index: usize) -> Fallible<&Rc<Place>> {
        cached(&self.tiles[index], || {
            self.evaluator().place(&self.rules.tiles[index].place)
        })
    }

    pub fn field(&self, index: usize) -> Fallible<&Rc<Distances>> {
        cached(&self.fields[index], || {
            self.solver
                .field(self, &self.rules.fields[index].game)
                .map(Rc::new)
        })
    }

    pub fn solid(&self) -> Fallible<&Rc<Place>> {
        cached(&self.solid, || self.tiles_that_are(|tile| tile.solid))
    }

    pub fn sink(&self) -> Fallible<&Rc<Place>> {
        cached(&self.sink, || self.tiles_that_are(|tile| tile.sink))
    }

    pub fn open(&self) -> Fallible<&Rc<Place>> {
        cached(&self.open, || Ok(Rc::new(self.solid()?.complement())))
    }

    fn tiles_that_are(&self, wanted: fn(&Tile) -> bool) -> Fallible<Rc<Place>> {
        let chosen = (0..self.tiles.len()).filter(|&index| wanted(&self.rules.tiles[index]));
        let parts: Vec<_> = chosen
            .map(|index| self.tile(index).cloned())
            .collect::<Fallible<_>>()?;
        Ok(Rc::new(Place::union(self.board()?, &parts)))
    }

    /// The pieces of one `piece` or `pieces` statement.
    pub fn group(&self, index: usize) -> Fallible<&[Piece]> {
        cached(&self.groups[index], || pieces::find(self, index)).map(Vec::as_slice)
    }

    /// The numbers of a group's pieces. Pieces are numbered through the groups, as declared.
    pub fn members(&self, group: usize) -> Fallible<std::ops::Range<usize>> {
        let first = (0..group)
            .map(|earlier| Ok(self.group(earlier)?.len()))
            .sum::<Fallible<usize>>()?;
        Ok(first..first + self.group(group)?.len())
    }

    pub fn piece(&self, number: usize) -> Fallible<&Piece> {
        let (mut group, mut rest) = (0, number);
        while rest >= self.group(group)?.len() {
            rest -= self.group(group)?.len();
            group += 1;
        }
        Ok(&self.group(group)?[rest])
    }
}
