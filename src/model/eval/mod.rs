//! Evaluates an expression by walking its tree. This is what expressions mean.

mod builtins;
mod lists;
mod operators;
mod places;

use super::{Domain, Findings, List, State, Value, World};
use crate::diagnostic::{Diagnostic, Failure, Fallible, Span};
use crate::position::Position;
use crate::rules::{Context, Expr, ExprKind, Grid, Property, ResultName};

/// What an expression may read besides the world. The checker ensures that it reads only what is set.
#[derive(Clone, Copy, Default)]
pub struct Scope<'a> {
    pub state: Option<&'a State>,
    pub domains: &'a [Domain],
    pub here: Position,
    pub from: Position,
    pub to: Position,
    pub dir: Position,
    /// `path` is this many steps of `dir`.
    pub steps: i64,
    pub mover: usize,
    pub pushed: &'a [usize],
    pub findings: Option<&'a Findings>,
}

pub struct Evaluator<'a> {
    world: &'a World<'a>,
    scope: Scope<'a>,
    locals: Vec<Value>,
    /// Where the locals of the function at hand begin.
    base: usize,
    /// In an answer: the value of each inner loop that reads no outer variable, and `None` for others.
    invariants: Vec<(*const Expr, Option<Value>)>,
}

fn fault(message: impl Into<String>, span: Span, label: impl Into<String>) -> Failure {
    Diagnostic::error(message).at(span, label).into()
}

impl<'a> Evaluator<'a> {
    pub fn new(world: &'a World<'a>, scope: Scope<'a>) -> Self {
        Self {
            world,
            scope,
            locals: Vec::new(),
            base: 0,
            invariants: Vec::new(),
        }
    }

    pub fn with_locals(self, locals: Vec<Value>) -> Self {
        Self { locals, ..self }
    }

    pub fn truth(&mut self, expr: &Expr) -> Fallible<bool> {
        Ok(self.value(expr)?.truth())
    }

    /// A number that is not `never`.
    pub fn number(&mut self, expr: &Expr) -> Fallible<i64> {
        operators::finite(&self.value(expr)?, expr.span)
    }

    pub fn value(&mut self, expr: &Expr) -> Fallible<Value> {
        let loops = matches!(
            expr.kind,
            ExprKind::Comprehension(_) | ExprKind::Fold { .. }
        );
        if loops && self.scope.findings.is_some() && !self.locals.is_empty() {
            return self.inner_loop(expr);
        }
        self.compute(expr)
    }

    /// `let` values are worked out once, but one that reads the search's results cannot be.
    fn inner_loop(&mut self, expr: &Expr) -> Fallible<Value> {
        match self
            .invariants
            .iter()
            .find(|(known, _)| std::ptr::eq(*known, expr))
        {
            Some((_, Some(value))) => return Ok(value.clone()),
            Some((_, None)) => return self.compute(expr),
            None => {}
        }
        let outer = self.locals.len() - self.base;
        let varies =
            expr.has_part(&mut |part| matches!(part.kind, ExprKind::Local(index) if index < outer));
        let value = self.compute(expr)?;
        self.invariants
            .push((expr, (!varies).then(|| value.clone())));
        Ok(value)
    }

    fn compute(&mut self, expr: &Expr) -> Fallible<Value> {
        let world = self.world;
        match &expr.kind {
            ExprKind::Number(number) => Ok(Value::Number(*number)),
            ExprKind::Never => Ok(Value::Never),
            ExprKind::Text(_)
            | ExprKind::Slot(..)
            | ExprKind::Table(_)
            | ExprKind::Entry(..)
            | ExprKind::WaysModulo(_)
            | ExprKind::FieldLookup(..)
            | ExprKind::Regions(..)
            | ExprKind::ArrivalOf(..) => unimplemented!("the checker does not give this yet"),
            ExprKind::Char(letter) => Ok(Value::Char(*letter)),
            ExprKind::Truth(truth) => Ok(Value::Truth(*truth)),
            ExprKind::Symbol(symbol) => Ok(Value::Symbol(*symbol)),
            ExprKind::Direction(direction) => Ok(Value::Position(*direction)),
            ExprKind::Position(coordinates) => self.position(coordinates),
            ExprKind::List(items) => self.values(items).map(Value::list),
            ExprKind::Range(low, high) => self.range(low, high),
            ExprKind::Input(name) => Ok(world.case.inputs[*name].clone()),
            ExprKind::Constant(index) => world.constant(*index).cloned(),
            ExprKind::Tile(index) => world.tile(*index).cloned().map(Value::place),
            ExprKind::Group(index) => self.group(*index),
            ExprKind::Variable(index) => Ok(self.scope.domains[*index].read(&self.state().slots)),
            ExprKind::Local(index) => Ok(self.locals[self.base + index].clone()),
            ExprKind::Builtin(builtin) => builtins::value(world, *builtin),
            ExprKind::Context(name) => Ok(self.context(*name)),
            ExprKind::Result(name) => Ok(self.result(*name)),
            ExprKind::Negate(operand) => operators::negate(self.value(operand)?, expr.span),
            ExprKind::Not(operand) => self.truth(operand).map(|truth| Value::Truth(!truth)),
            ExprKind::Binary(op, left, right) => self.binary(*op, left, right, expr.span),
            ExprKind::If(condition, then, otherwise) => {
                let branch = if self.truth(condition)? {
                    then
                } else {
                    otherwise
                };
                self.value(branch)
            }
            ExprKind::Index(list, index) => self.index(list, index),
            ExprKind::Lookup(grid, position) => self.lookup(*grid, position),
            ExprKind::Property(owner, property) => self.property(owner, *property),
            ExprKind::Apply(primitive, arguments) => {
                builtins::apply(*primitive, &self.values(arguments)?, expr.span)
            }
            ExprKind::Call(function, arguments) => self.call(*function, arguments),
            ExprKind::Comprehension(comprehension) => self.comprehension(comprehension, expr.span),
            ExprKind::Fold {
                fold,
                items,
                otherwise,
            } => self.fold(*fold, items, otherwise.as_deref(), expr.span),
        }
    }

    fn values(&mut self, exprs: &[Expr]) -> Fallible<Vec<Value>> {
        exprs.iter().map(|expr| self.value(expr)).collect()
    }

    fn state(&self) -> &'a State {
        self.scope.state.expect("checked to have a state")
    }

    fn findings(&self) -> &'a Findings {
        self.scope.findings.expect("checked to be in an answer")
    }

    fn position(&mut self, coordinates: &[Expr]) -> Fallible<Value> {
        let mut parts = [0; 3];
        for (part, coordinate) in parts[3 - coordinates.len()..].iter_mut().zip(coordinates) {
            *part = self.number(coordinate)?;
        }
        Ok(Value::Position(Position::new(parts[0], parts[1], parts[2])))
    }

    fn group(&self, index: usize) -> Fallible<Value> {
        let members = self.world.members(index)?;
        Ok(if self.world.rules.game.groups[index].single {
            Value::Piece(members.start)
        } else {
            Value::list(members.map(Value::Piece))
        })
    }

    fn context(&self, name: Context) -> Value {
        let scope = &self.scope;
        match name {
            Context::Played => unimplemented!("the checker does not give this yet"),
            Context::Here => Value::Position(scope.here),
            Context::From => Value::Position(scope.from),
            Context::To => Value::Position(scope.to),
            Context::Dir => Value::Position(scope.dir),
            Context::Mover => Value::Piece(scope.mover),
            Context::Pushed => Value::list(scope.pushed.iter().copied().map(Value::Piece)),
            Context::Path => {
                let ray = std::iter::successors(Some(scope.from), |&cell| Some(cell + scope.dir));
                Value::list(ray.skip(1).take(scope.steps as usize).map(Value::Position))
            }
        }
    }

    fn result(&self, name: ResultName) -> Value {
        let findings = self.findings();
        match name {
            ResultName::Total(index) => Value::Number(findings.totals[index]),
            ResultName::Route | ResultName::RouteCells => {
                unimplemented!("the checker does not give this yet")
            }
            ResultName::Ways => Value::Number(findings.ways.expect("asked of the search")),
            ResultName::BestCells => Value::List(List::Place(
                findings.best_cells.clone().expect("asked of the search"),
            )),
        }
    }

    fn lookup(&mut self, grid: Grid, at: &Expr) -> Fallible<Value> {
        let position = self.value(at)?.position();
        let board = self.world.board()?;
        let cell = board.shape.cell(position);
        let distances = match (grid, cell) {
            (Grid::Board, Some(cell)) => return Ok(Value::on_board(board, board.value(cell))),
            (Grid::Board, None) => {
                let label = format!("this is {}", position.show(self.world.rules.has_floors));
                let hint =
                    "test `p on cells` first, or ask `p on TILE`, which is false off the board";
                return Err(Diagnostic::error("this position is off the board")
                    .at(at.span, label)
                    .hint(hint)
                    .into());
            }
            (Grid::Field(index), _) => self.world.field(index)?,
            (Grid::Arrival, _) => self
                .findings()
                .arrival
                .as_ref()
                .expect("asked of the search"),
        };
        Ok(cell
            .and_then(|cell| distances.get(cell))
            .map_or(Value::Never, Value::Number))
    }

    fn property(&mut self, owner: &Expr, property: Property) -> Fallible<Value> {
        Ok(match (self.value(owner)?, property) {
            (Value::Position(position), Property::Coordinate(axis)) => {
                Value::Number(position.along(axis))
            }
            (Value::Piece(piece), Property::Coordinate(axis)) => {
                Value::Number(self.state().pieces[piece].along(axis))
            }
            (Value::Piece(piece), Property::Label) => self.world.piece(piece)?.label.clone(),
            (Value::Piece(piece), Property::Height) => {
                Value::Number(self.world.piece(piece)?.height)
            }
            (Value::Piece(piece), Property::Width) => Value::Number(self.world.piece(piece)?.width),
            (Value::Record(fields), Property::Field(index)) => fields[index].clone(),
            _ => unreachable!("checked to have this property"),
        })
    }

    fn call(&mut self, function: usize, arguments: &[Expr]) -> Fallible<Value> {
        self.world.budget.tick(8)?;
        let arguments = self.values(arguments)?;
        let outer = std::mem::replace(&mut self.base, self.locals.len());
        self.locals.extend(arguments);
        let value = self.value(&self.world.rules.functions[function].body);
        self.locals.truncate(self.base);
        self.base = outer;
        value
    }
}
