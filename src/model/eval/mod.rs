//! Evaluates an expression by walking its tree. This is what expressions mean.

mod builtins;
mod functions;
mod lists;
mod lookups;
mod operators;
mod places;
mod results;
mod text;

use std::cell::OnceCell;
use std::rc::Rc;

pub(super) use operators::finite;
pub(super) use text::unprintable;

use super::world::cached;
use super::{Domain, Findings, Layout, State, Value, World};
use crate::board::Board;
use crate::diagnostic::{Diagnostic, Failure, Fallible, Span};
use crate::position::Position;
use crate::rules::{Builtin, Context, Expr, ExprKind};

/// What an expression may read besides the world. The checker ensures that it reads only what is set.
#[derive(Clone, Copy, Default)]
pub struct Scope<'a> {
    pub state: Option<&'a State>,
    pub domains: &'a [Domain],
    /// The slots that hold the board, if it changes.
    pub board: Option<&'a [i64]>,
    pub here: Position,
    pub from: Position,
    pub to: Position,
    pub dir: Position,
    /// `path` is this many steps of `dir`.
    pub steps: i64,
    pub mover: usize,
    pub pushed: &'a [usize],
    pub played: Option<&'a Value>,
    pub findings: Option<&'a Findings>,
}

pub struct Evaluator<'a> {
    world: &'a World<'a>,
    scope: Scope<'a>,
    /// The board as it is now, once it is needed. It stays empty for the board as it was input.
    changed: OnceCell<Rc<Layout>>,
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
            changed: OnceCell::new(),
            locals: Vec::new(),
            base: 0,
            invariants: Vec::new(),
        }
    }

    /// For what reads a changed board, and no more of the state.
    pub(super) fn on_board(world: &'a World<'a>, layout: &Rc<Layout>) -> Self {
        Self {
            changed: layout.clone().into(),
            ..Self::new(world, Scope::default())
        }
    }

    fn follows_board(&self) -> bool {
        self.scope.board.is_some() || self.changed.get().is_some()
    }

    pub(super) fn layout(&self) -> Fallible<&Rc<Layout>> {
        match (self.changed.get(), self.scope.board) {
            (Some(layout), _) => Ok(layout),
            (None, Some(cells)) => cached(&self.changed, || self.world.changed_layout(cells)),
            (None, None) => self.world.layout(),
        }
    }

    fn board(&self) -> Fallible<&Rc<Board>> {
        Ok(self.layout()?.board())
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
            ExprKind::Char(letter) => Ok(Value::Char(*letter)),
            ExprKind::Truth(truth) => Ok(Value::Truth(*truth)),
            ExprKind::Symbol(symbol) => Ok(Value::Symbol(*symbol)),
            ExprKind::Direction(direction) => Ok(Value::Position(*direction)),
            ExprKind::Position(coordinates) => self.position(coordinates),
            ExprKind::List(items) => self.values(items).map(Value::list),
            ExprKind::Range(low, high) => self.range(low, high),
            ExprKind::Text(fragments) => self.template(fragments),
            ExprKind::Input(name) => Ok(world.case.inputs[*name].clone()),
            ExprKind::Constant(index) => self.constant(*index),
            ExprKind::Tile(index) => self.tile(*index),
            ExprKind::Group(index) => self.group(*index),
            ExprKind::Variable(index) => self.variable(*index),
            ExprKind::Slot(array, index) => self.slot(*array, index),
            ExprKind::Table(table) => world.table(*table, expr.span),
            ExprKind::Entry(table, index) => self.entry(*table, index),
            ExprKind::Local(index) => Ok(self.locals[self.base + index].clone()),
            ExprKind::Builtin(builtin) => self.builtin(*builtin),
            ExprKind::Context(name) => Ok(self.context(*name)),
            ExprKind::Result(name) => Ok(self.result(*name)),
            ExprKind::WaysModulo(divisor) => self.ways_modulo(divisor, expr.span),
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
            ExprKind::FieldLookup(field, arguments, at) => self.field_lookup(*field, arguments, at),
            ExprKind::Regions(field, arguments) => self.regions(*field, arguments),
            ExprKind::ArrivalOf(field, key) => self.arrival_of(*field, key),
            ExprKind::Property(owner, property) => self.property(owner, *property, expr.span),
            ExprKind::Apply(primitive, arguments) => self.apply(*primitive, arguments, expr.span),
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

    fn constant(&self, index: usize) -> Fallible<Value> {
        match self.follows_board() && self.world.rules.constants[index].follows_board {
            true => self.layout()?.constant(self.world, index).cloned(),
            false => self.world.constant(index).cloned(),
        }
    }

    fn tile(&self, index: usize) -> Fallible<Value> {
        Ok(Value::place(
            self.layout()?.tile(self.world, index)?.clone(),
        ))
    }

    fn builtin(&self, builtin: Builtin) -> Fallible<Value> {
        match builtin {
            Builtin::Open => Ok(Value::place(self.layout()?.open(self.world)?.clone())),
            _ => builtins::value(self.world, builtin),
        }
    }

    fn variable(&self, index: usize) -> Fallible<Value> {
        let domain = &self.scope.domains[index];
        self.world.budget.tick(domain.slots.len())?;
        Ok(domain.read(&self.state().slots))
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
            Context::Played => scope
                .played
                .expect("checked to be in a `then` rule")
                .clone(),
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
