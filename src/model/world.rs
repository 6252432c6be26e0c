//! The rules together with one case's input: everything that does not change during a search.

use std::cell::{OnceCell, RefCell};
use std::rc::Rc;

use super::eval::{Evaluator, Scope};
use super::fields::Kept;
use super::pieces::{self, Piece};
use super::tables::Entries;
use super::{Layout, Model, Value};
use crate::board::{Board, Distances, Place, Shape};
use crate::budget::Budget;
use crate::buffer::Buffer;
use crate::diagnostic::{Diagnostic, Fallible};
use crate::rules::{BoardSource, Expr, Rules};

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
    /// The distances in the game of a field.
    fn field(&self, model: &Model) -> Fallible<Distances>;
}

/// Each part is worked out when first needed, so an unused one neither costs nor fails.
pub struct World<'r> {
    pub rules: &'r Rules,
    pub case: Case,
    pub budget: &'r Budget,
    pub(super) solver: &'r dyn Solver,
    zeros: OnceCell<Rc<Board>>,
    constants: Vec<OnceCell<Value>>,
    input_layout: OnceCell<Rc<Layout>>,
    /// The latest first.
    pub(super) recent_layouts: RefCell<Vec<Rc<Layout>>>,
    pub(super) tables: Vec<OnceCell<Entries>>,
    pub(super) fields: Vec<RefCell<Kept>>,
    groups: Vec<OnceCell<Vec<Piece>>>,
}

pub(super) fn cached<T>(cell: &OnceCell<T>, make: impl FnOnce() -> Fallible<T>) -> Fallible<&T> {
    if let Some(value) = cell.get() {
        return Ok(value);
    }
    let value = make()?;
    Ok(cell.get_or_init(|| value))
}

pub(super) fn unset<T>(count: usize) -> Vec<OnceCell<T>> {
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
            input_layout: OnceCell::new(),
            recent_layouts: RefCell::default(),
            tables: unset(rules.tables.len()),
            fields: rules.fields.iter().map(|_| RefCell::default()).collect(),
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

    /// The board as it was input, which is what the tiles below are on.
    pub(super) fn layout(&self) -> Fallible<&Rc<Layout>> {
        cached(&self.input_layout, || {
            Ok(Layout::new(self.rules, self.board()?.clone(), None).into())
        })
    }

    pub fn tile(&self, index: usize) -> Fallible<&Rc<Place>> {
        self.layout()?.tile(self, index)
    }

    pub fn solid(&self) -> Fallible<&Rc<Place>> {
        self.layout()?.solid(self)
    }

    pub fn sink(&self) -> Fallible<&Rc<Place>> {
        self.layout()?.sink(self)
    }

    pub fn open(&self) -> Fallible<&Rc<Place>> {
        self.layout()?.open(self)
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
