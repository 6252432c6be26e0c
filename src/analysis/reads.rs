//! What an expression depends on, through the functions that it calls.

use std::cell::RefCell;

use hashbrown::HashMap;

use crate::rules::{BinaryOp, Builtin, Context, Expr, ExprKind, Grid, Parts, Primitive, Rules};

#[derive(Clone, Copy, Debug, Default)]
pub struct Reads {
    /// A bit for each `Local`, those that it binds itself included. The last stands for all beyond.
    locals: u64,
    /// A bit for each `Context`.
    contexts: u8,
    /// A variable, or where a piece stands.
    pub state: bool,
    /// The board, if that changes.
    pub board: bool,
    /// An entry of a table that reads itself.
    pub recurrence: bool,
    /// Working it out takes a loop.
    pub loops: bool,
    /// How many parts it has, with every call written out. Saturates.
    pub size: u32,
}

impl Reads {
    fn with(self, other: Self) -> Self {
        Self {
            locals: self.locals | other.locals,
            contexts: self.contexts | other.contexts,
            state: self.state || other.state,
            board: self.board || other.board,
            recurrence: self.recurrence || other.recurrence,
            loops: self.loops || other.loops,
            size: self.size.saturating_add(other.size),
        }
    }

    pub fn has(self, context: Context) -> bool {
        self.contexts >> context as u8 & 1 == 1
    }

    pub fn context_count(self) -> u32 {
        self.contexts.count_ones()
    }

    /// Those of the first `bound` locals that it may read.
    pub fn outer_locals(self, bound: usize) -> impl Iterator<Item = usize> {
        (0..bound).filter(move |&index| self.locals >> index.min(63) & 1 == 1)
    }
}

/// Works out each expression's [`Reads`] once.
pub struct Reader<'r> {
    rules: &'r Rules,
    known: RefCell<HashMap<*const Expr, Reads>>,
}

impl<'r> Reader<'r> {
    pub fn new(rules: &'r Rules) -> Self {
        let known = RefCell::default();
        Self { rules, known }
    }

    pub fn of_all(&self, exprs: impl IntoIterator<Item = &'r Expr>) -> Reads {
        let reads = exprs.into_iter().map(|expr| self.of(expr));
        reads.fold(Reads::default(), Reads::with)
    }

    pub fn of(&self, expr: &'r Expr) -> Reads {
        if let Some(&reads) = self.known.borrow().get(&std::ptr::from_ref(expr)) {
            return reads;
        }
        let reads = self.own(expr).with(self.of_all(expr.children()));
        self.known.borrow_mut().insert(expr, reads);
        reads
    }

    fn inlined(&self, body: &'r Expr) -> Reads {
        Reads {
            locals: 0,
            ..self.of(body)
        }
    }

    fn own(&self, expr: &'r Expr) -> Reads {
        use ExprKind as Kind;
        let (rules, changes) = (self.rules, self.rules.game.board_changes);
        let by_value = |place: &Expr| {
            let parts = place.ty.parts().unwrap_or(Parts::NONE);
            changes && parts.has(Parts::NUMBER.with(Parts::CHAR))
        };
        let mut reads = Reads {
            size: 1,
            ..Reads::default()
        };
        reads.state = expr.ty.parts().is_some_and(|parts| parts.has(Parts::PIECE));
        match &expr.kind {
            Kind::Local(index) => reads.locals = 1 << index.min(&63),
            Kind::Context(context) => reads.contexts = 1 << *context as u8,
            Kind::Variable(_) | Kind::Slot(..) | Kind::Group(_) => reads.state = true,
            Kind::Lookup(Grid::Board, _) => reads.board = changes,
            Kind::Builtin(Builtin::Open) => {
                reads.board = (rules.tiles.iter()).any(|tile| tile.solid && tile.follows_board);
            }
            Kind::Binary(BinaryOp::On | BinaryOp::Touches, a, b) => {
                reads.board = by_value(a) || by_value(b);
            }
            Kind::Apply(Primitive::Connected | Primitive::CellsOf, arguments) => {
                (reads.board, reads.loops) = (arguments.iter().any(by_value), true);
            }
            Kind::Apply(
                Primitive::Sorted | Primitive::Distinct | Primitive::Join | Primitive::Concat,
                _,
            )
            | Kind::Text(_)
            | Kind::WaysModulo(_)
            | Kind::Comprehension(_) => reads.loops = true,
            Kind::Fold { items, .. } => reads.loops = !matches!(items.kind, Kind::List(_)),
            Kind::Entry(table, _) | Kind::Table(table) => {
                reads.recurrence = rules.tables[*table].reads_itself;
            }
            Kind::Call(function, _) => {
                return reads.with(self.inlined(&rules.functions[*function].body));
            }
            Kind::Constant(index) if rules.constants[*index].follows_board => {
                reads.board = true;
                return reads.with(self.inlined(&rules.constants[*index].value));
            }
            Kind::Tile(index) if rules.tiles[*index].follows_board => {
                reads.board = true;
                return reads.with(self.inlined(&rules.tiles[*index].place));
            }
            _ => {}
        }
        reads
    }
}
