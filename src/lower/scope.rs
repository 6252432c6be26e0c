//! What an expression may read where it is lowered.

use std::rc::Rc;

use super::Lowering;
use super::data::{List, Piece, Position, Value};
use super::game::{PathSums, State};
use crate::ir::Int;
use crate::rules::{Expr, Moment};

/// The checker ensures that an expression reads only what is set.
#[derive(Clone)]
pub struct Scope<'a> {
    pub locals: Vec<Value<'a>>,
    /// Expressions that stand for these values, whatever they read.
    pub given: Vec<(&'a Expr, Value<'a>)>,
    /// Values that generators have given, each with its list.
    pub items: Vec<(Value<'a>, &'a Expr)>,
    pub state: Option<State<'a>>,
    /// `Now` only if the board changes.
    pub moment: Moment,
    /// The state is the one whose turns are being gone through, as it was loaded.
    pub is_expanding: bool,
    pub here: Position<'a>,
    pub from: Position<'a>,
    pub to: Position<'a>,
    pub dir: Position<'a>,
    /// `path` is this many steps of `dir`.
    pub steps: Int<'a>,
    /// Those that the ray has kept up.
    pub path_sums: Option<Rc<PathSums<'a>>>,
    pub mover: Piece<'a>,
    pub pushed: List<'a>,
    pub played: Value<'a>,
}

impl<'a> Lowering<'a> {
    /// Of an expression that reads no state.
    pub fn fixed_scope(&self) -> Scope<'a> {
        let zero = self.int(0);
        let origin = Position::free([zero; 3]);
        Scope {
            locals: Vec::new(),
            given: Vec::new(),
            items: Vec::new(),
            state: None,
            moment: Moment::Input,
            is_expanding: false,
            here: origin,
            from: origin,
            to: origin,
            dir: origin,
            steps: zero,
            path_sums: None,
            mover: Piece::unnamed(zero),
            pushed: List::empty(),
            played: Value::Scalar(zero),
        }
    }
}

impl<'a> Scope<'a> {
    pub fn with(&self, local: Value<'a>) -> Self {
        let mut inner = self.clone();
        inner.locals.push(local);
        inner
    }

    /// The same, inside a definition with these parameters.
    pub fn calling(&self, locals: Vec<Value<'a>>) -> Self {
        Self {
            locals,
            ..self.clone()
        }
    }

    /// Whether a generator has taken this very value from a list that is written like `list`.
    pub fn has_taken(&self, value: &Value<'a>, list: &Expr) -> bool {
        let is_it = |item: &Value<'a>| match (item, value) {
            (Value::Scalar(a), Value::Scalar(b)) => a.is_same(*b),
            (Value::Position(a), Value::Position(b)) => {
                (a.coordinates.iter().zip(b.coordinates)).all(|(a, b)| a.is_same(b))
            }
            _ => false,
        };
        (self.items.iter()).any(|(item, source)| is_it(item) && source.is_like(list))
    }

    pub fn state(&self) -> &State<'a> {
        self.state.as_ref().expect("checked to have a state")
    }
}
