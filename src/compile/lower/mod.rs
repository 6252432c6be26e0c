//! Lowers checked expressions to terms: the input is folded in, functions are inlined, and lists
//! become loops.

mod folds;
mod lists;
mod membership;
mod operators;
mod places;
mod symbolic;

pub use folds::Quantifier;
pub use symbolic::{Point, Segment, Symbolic};

use super::frame::{Locus, Reads, Register};
use super::term::{Loop, Mapping, Operator, Term};
use crate::board::Shape;
use crate::budget::Exhausted;
use crate::diagnostic::Failure;
use crate::model::{Domain, DomainKind, Evaluator, Findings, Scope, Value, World};
use crate::position::Axis;
use crate::rules::{Context, Expr, ExprKind, Grid, Property};

/// Expressions visited for one program. Inlining can grow exponentially.
const MAX_VISITS: usize = 400_000;

/// Why an expression has no terms.
pub enum Unlowered {
    Unsupported,
    Failed(Failure),
}

pub type Lowering<T> = Result<T, Unlowered>;

impl Unlowered {
    /// `None` for what is unsupported.
    pub fn settle<T>(lowering: Lowering<T>) -> Result<Option<T>, Failure> {
        lowering.map(Some).or_else(|unlowered| match unlowered {
            Self::Unsupported => Ok(None),
            Self::Failed(failure) => Err(failure),
        })
    }
}

impl From<Exhausted> for Unlowered {
    fn from(exhausted: Exhausted) -> Self {
        Self::Failed(exhausted.into())
    }
}

impl From<Failure> for Unlowered {
    fn from(failure: Failure) -> Self {
        match failure {
            // It may lie in a rule that is never reached, which only the reference engine can tell.
            Failure::Fault(_) => Self::Unsupported,
            exhausted => Self::Failed(exhausted),
        }
    }
}

/// What the names of a move stand for in the rule at hand.
#[derive(Clone, Copy)]
pub struct Setting {
    pub here: Locus,
    pub from: Locus,
    pub mover: usize,
    /// Where a lone piece stands. If it has a name, that needs no registers of its own.
    pub lone_piece: Option<Locus>,
    /// The path may be longer than one cell.
    pub slides: bool,
}

impl Default for Setting {
    fn default() -> Self {
        Self {
            here: Locus::To,
            from: Locus::From,
            mover: 0,
            lone_piece: None,
            slides: false,
        }
    }
}

pub struct Lowerer<'a> {
    world: &'a World<'a>,
    domains: &'a [Domain],
    pub shape: Shape,
    pub setting: Setting,
    pub findings: Option<&'a Findings>,
    pub locals: Vec<Symbolic>,
    /// Whether a locus may be off the board.
    may_leave: bool,
    loops_made: usize,
    open_loops: Reads,
    constant_functions: Vec<Option<bool>>,
    visits: usize,
}

impl<'a> Lowerer<'a> {
    pub fn new(world: &'a World<'a>, domains: &'a [Domain], may_leave: bool) -> Lowering<Self> {
        let shape = if world.has_board() {
            world.board()?.shape
        } else {
            Shape {
                floors: 1,
                height: 1,
                width: 1,
            }
        };
        Ok(Self {
            world,
            domains,
            shape,
            setting: Setting::default(),
            findings: None,
            locals: Vec::new(),
            may_leave,
            loops_made: 0,
            open_loops: Reads::NOTHING,
            constant_functions: vec![None; world.rules.functions.len()],
            visits: 0,
        })
    }

    /// Lowers a whole clause, whose loop variables are its own.
    pub fn clause(&mut self, expr: &Expr) -> Lowering<Symbolic> {
        self.loops_made = 0;
        self.lower(expr)
    }

    pub fn point(&self, locus: Locus) -> Point {
        Point::at(locus, self.world.rules.has_floors)
    }

    fn piece_point(&self, piece: usize) -> Point {
        self.point(self.setting.lone_piece.unwrap_or(Locus::Piece(piece)))
    }

    pub fn scalar(&mut self, expr: &Expr) -> Lowering<Term> {
        self.lower(expr)?.scalar()
    }

    fn lower(&mut self, expr: &Expr) -> Lowering<Symbolic> {
        self.visits += 1;
        if self.visits > MAX_VISITS {
            return Err(Unlowered::Unsupported);
        }
        if self.is_constant(expr, self.locals.len()) {
            return self.evaluate(expr);
        }
        let scalar = |term| Ok(Symbolic::Scalar(term));
        match &expr.kind {
            ExprKind::Constant(_) | ExprKind::Group(_) => self.evaluate(expr),
            ExprKind::Position(coordinates) => {
                let mut parts = [0, 0, 0].map(Term::from);
                for (part, coordinate) in parts[3 - coordinates.len()..].iter_mut().zip(coordinates)
                {
                    *part = self.scalar(coordinate)?.finite();
                }
                Ok(Symbolic::Point(Point::new(self.shape, parts)))
            }
            ExprKind::List(items) => Ok(Symbolic::List(
                self.lower_all(items)?
                    .into_iter()
                    .map(Segment::single)
                    .collect(),
            )),
            ExprKind::Range(low, high) => Ok(Symbolic::Range(
                self.scalar(low)?.finite(),
                self.scalar(high)?.finite(),
            )),
            ExprKind::Variable(index) => self.variable(*index),
            ExprKind::Local(index) => Ok(self.locals[*index].clone()),
            ExprKind::Context(name) => Ok(self.context(*name)),
            ExprKind::Negate(operand) => {
                let operand = self.lower(operand)?;
                self.arithmetic(Operator::MULTIPLY, &operand, &Symbolic::Scalar((-1).into()))
            }
            ExprKind::Not(operand) => scalar(self.scalar(operand)?.negation()),
            ExprKind::Binary(op, left, right) => self.binary(*op, left, right),
            ExprKind::If(condition, then, otherwise) => Ok(Symbolic::either(
                self.scalar(condition)?,
                self.lower(then)?,
                self.lower(otherwise)?,
            )),
            ExprKind::Index(list, index) => {
                let (list, index) = (self.lower(list)?, self.scalar(index)?);
                self.index(&list, index.finite())
            }
            ExprKind::Lookup(grid, position) => scalar(
                self.lower(position)?
                    .point(self.shape)?
                    .cell
                    .map(self.grid(*grid)?),
            ),
            ExprKind::Property(owner, property) => scalar(
                self.lower(owner)?
                    .on_each_side(&mut |owner| self.property(owner, *property))?,
            ),
            ExprKind::Apply(primitive, arguments) => {
                let arguments = self.lower_all(arguments)?;
                self.apply(*primitive, &arguments)
            }
            ExprKind::Call(function, arguments) => {
                let arguments = self.lower_all(arguments)?;
                let outer = std::mem::replace(&mut self.locals, arguments);
                let result = self.lower(&self.world.rules.functions[*function].body);
                self.locals = outer;
                result
            }
            ExprKind::Comprehension(comprehension) => self.comprehension(comprehension),
            ExprKind::Fold {
                fold,
                items,
                otherwise,
            } => self.fold(*fold, items, otherwise.as_deref()),
            _ => Err(Unlowered::Unsupported),
        }
    }

    fn lower_all(&mut self, exprs: &[Expr]) -> Lowering<Vec<Symbolic>> {
        exprs.iter().map(|expr| self.lower(expr)).collect()
    }

    /// Whether the value is the same in every state. Locals from `outer` on are the expression's own.
    fn is_constant(&mut self, expr: &Expr, outer: usize) -> bool {
        let own = match &expr.kind {
            ExprKind::Variable(_) | ExprKind::Context(_) | ExprKind::Group(_) => false,
            ExprKind::Result(_) | ExprKind::Lookup(Grid::Arrival, _) => self.findings.is_some(),
            ExprKind::Constant(index) => {
                self.world.rules.game.groups.is_empty()
                    || !self.world.constant(*index).is_ok_and(symbolic::has_piece)
            }
            ExprKind::Local(index) => {
                *index >= outer
                    || matches!(&self.locals[*index], Symbolic::Known(value) if !symbolic::has_piece(value))
            }
            ExprKind::Call(function, _) => {
                self.constant_functions[*function].unwrap_or_else(|| {
                    let constant = self.is_constant(&self.world.rules.functions[*function].body, 0);
                    *self.constant_functions[*function].insert(constant)
                })
            }
            _ => true,
        };
        own && expr
            .children()
            .into_iter()
            .all(|child| self.is_constant(child, outer))
    }

    fn evaluate(&self, expr: &Expr) -> Lowering<Symbolic> {
        let known = |local: &Symbolic| {
            if let Symbolic::Known(value) = local {
                value.clone()
            } else {
                Value::Never
            }
        };
        let scope = Scope {
            findings: self.findings,
            ..Scope::default()
        };
        match Evaluator::new(self.world, scope)
            .with_locals(self.locals.iter().map(known).collect())
            .value(expr)
        {
            Ok(value) => Ok(Symbolic::Known(value)),
            Err(Failure::Fault(_)) => Ok(Symbolic::Fault),
            Err(exhausted) => Err(exhausted.into()),
        }
    }

    fn variable(&self, index: usize) -> Lowering<Symbolic> {
        let domain = &self.domains[index];
        let slot = Register::Slot(domain.slots.start).into();
        match &domain.kind {
            DomainKind::Counter(_) => Ok(Symbolic::Scalar(slot)),
            DomainKind::Mode(members) => self.pick(&members.list, slot),
            DomainKind::Subset(_) => Ok(Symbolic::Subset(index)),
            DomainKind::Array { .. } => Err(Unlowered::Unsupported),
        }
    }

    fn context(&self, name: Context) -> Symbolic {
        let point = |locus| Symbolic::Point(self.point(locus));
        match name {
            Context::Played => unreachable!("declined with its forced move"),
            Context::Here => point(self.setting.here),
            Context::From => point(self.setting.from),
            Context::To => point(Locus::To),
            Context::Dir => {
                let along = |axis| {
                    symbolic::flat_or(axis, self.world.rules.has_floors, Register::Dir(axis))
                };
                Symbolic::Point(Point::new(self.shape, Axis::ALL.map(along)))
            }
            Context::Mover => Symbolic::Known(Value::Piece(self.setting.mover)),
            Context::Path if self.setting.slides => Symbolic::List(vec![Segment {
                over: Some(Loop::Path),
                ..Segment::single(point(Locus::Path))
            }]),
            Context::Path => Symbolic::List(vec![
                Segment::single(point(Locus::To)).only_if(&Register::Steps.into()),
            ]),
            Context::Pushed => {
                let pushed = |piece| {
                    Segment::single(Symbolic::Known(Value::Piece(piece)))
                        .only_if(&Register::Pushed(piece).into())
                };
                Symbolic::List((0..self.piece_count()).map(pushed).collect())
            }
        }
    }

    fn piece_count(&self) -> usize {
        (0..self.world.rules.game.groups.len())
            .map(|group| self.world.group(group).map_or(0, <[_]>::len))
            .sum()
    }

    fn grid(&self, grid: Grid) -> Lowering<Mapping> {
        Ok(match grid {
            Grid::Board => Mapping::Board(self.world.board()?.clone()),
            Grid::Field(index) => Mapping::Distance(self.world.field(index)?.clone()),
            Grid::Arrival => Mapping::Distance(
                self.findings
                    .and_then(|findings| findings.arrival.clone())
                    .ok_or(Unlowered::Unsupported)?,
            ),
        })
    }

    fn property(&self, owner: &Symbolic, property: Property) -> Lowering<Term> {
        match (owner, property) {
            (_, Property::Field(index)) => owner.field(index),
            (&Symbolic::Known(Value::Piece(piece)), _) => match property {
                Property::Coordinate(axis) => {
                    Ok(self.piece_point(piece).coordinates[axis as usize].clone())
                }
                Property::Height => Ok(self.world.piece(piece)?.height.into()),
                Property::Width => Ok(self.world.piece(piece)?.width.into()),
                _ => Symbolic::Known(self.world.piece(piece)?.label.clone()).scalar(),
            },
            (_, Property::Coordinate(axis)) => {
                Ok(owner.point(self.shape)?.coordinates[axis as usize].clone())
            }
            _ => Err(Unlowered::Unsupported),
        }
    }
}
