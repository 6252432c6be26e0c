//! The intermediate form: a small structured program over 64-bit integers and flat buffers.
//! Knows nothing of puzzles or of any back end.
//!
//! A run starts with every variable 0, and every buffer holding its `data`. Functions do not
//! recurse, so each variable has one fixed home.

mod builder;
mod control;
mod int;
mod interval;
mod operation;
mod print;
#[cfg(any(test, debug_assertions))]
mod verify;
mod walk;

pub use builder::{Array, Builder, Routine};
pub use control::Exit;
pub use int::Int;
pub use interval::Interval;
pub use operation::{Binary, Unary};
#[cfg(any(test, debug_assertions))]
pub use verify::verify;
pub use walk::{each_statement, size};

use std::borrow::Cow;

use crate::diagnostic::Span;

macro_rules! index_types {
    ($($(#[$note:meta])* $name:ident,)*) => {$(
        $(#[$note])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub struct $name(pub u32);

        impl $name {
            pub fn index(self) -> usize {
                self.0 as usize
            }
        }
    )*};
}

index_types! {
    /// An index into `Program::variables`.
    Var,
    /// An index into `Program::buffers`.
    BufferId,
    /// An index into `Program::functions`.
    FunctionId,
    /// An index into `Program::faults`.
    FaultId,
    /// Names a block or a loop.
    Label,
}

/// For people who read the program. Names need not differ, and a temporary has none.
pub type Name = Cow<'static, str>;

#[derive(Clone, Default)]
pub struct Program {
    pub variables: Vec<Variable>,
    pub buffers: Vec<Buffer>,
    /// Each calls only those before it.
    pub functions: Vec<Function>,
    pub faults: Vec<Fault>,
    /// How many labels there are.
    pub labels: u32,
}

#[derive(Clone)]
pub struct Variable {
    pub name: Name,
    /// Shared by all functions and the host. Otherwise one function has it.
    pub is_global: bool,
    /// More than one statement may assign it.
    pub is_mutable: bool,
    /// Holds whatever is assigned to it.
    pub range: Interval,
}

/// A growable array. An index beyond its length is a fault of the lowering.
#[derive(Clone)]
pub struct Buffer {
    pub name: Name,
    pub width: Width,
    /// What it holds for good, if anything.
    pub data: Vec<i64>,
}

/// How an item is stored. The narrow ones are unsigned, and keep the low bits of what is stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Width {
    U8,
    U16,
    U32,
    I64,
}

impl Width {
    pub fn bytes(self) -> usize {
        1 << self as usize
    }

    pub fn range(self) -> Interval {
        match self {
            Self::I64 => Interval::ALL,
            narrow => Interval::new(0, (1 << (8 * narrow.bytes())) - 1),
        }
    }
}

#[derive(Clone)]
pub struct Function {
    pub name: Name,
    /// It is called at most once in a run.
    pub is_stage: bool,
    pub parameters: Vec<Var>,
    /// Read when the body ends.
    pub results: Vec<Operand>,
    pub body: Vec<Statement>,
}

/// Why a run cannot go on.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fault {
    pub reason: &'static str,
    pub span: Span,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Operand {
    Constant(i64),
    Var(Var),
}

/// Has no effect, so it may be dropped if its value is not used.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Term {
    Copy(Operand),
    Unary(Unary, Operand),
    Binary(Binary, Operand, Operand),
    /// The second if the first is not 0, and otherwise the third.
    Select(Operand, Operand, Operand),
    Load(BufferId, Operand),
    Length(BufferId),
}

#[derive(Clone, Debug)]
pub enum Statement {
    Let(Var, Term),
    /// An addition, subtraction or multiplication that faults on overflow.
    Checked(Var, Binary, Operand, Operand, FaultId),
    /// The index, then the value.
    Store(BufferId, Operand, Operand),
    Push(BufferId, Operand),
    /// Sets the length. New items are 0.
    Resize(BufferId, Operand),
    /// Into ascending order.
    Sort(BufferId),
    If(Operand, Vec<Statement>, Vec<Statement>),
    Block(Label, Vec<Statement>),
    Loop(Loop),
    /// Goes on after the block or loop with this label.
    Break(Label),
    /// The arguments, then where the results go.
    Call(FunctionId, Vec<Operand>, Vec<Var>),
    /// Calls a function with no parameters, unless this run has already done so.
    Once(FunctionId),
    Fault(FaultId),
}

#[derive(Clone, Debug)]
pub struct Loop {
    pub label: Label,
    pub kind: LoopKind,
    pub body: Vec<Statement>,
}

#[derive(Clone, Copy, Debug)]
pub enum LoopKind {
    /// Ends only by a `Break`.
    Endless,
    /// As `Endless`, but goes round a few times at most, so what it changes is worth treating as
    /// constant in the loops within.
    Retry,
    /// The variable counts up from `first` while it is below `end`. The body changes neither.
    Count {
        counter: Var,
        first: Operand,
        end: Operand,
    },
}

impl From<i64> for Operand {
    fn from(value: i64) -> Self {
        Self::Constant(value)
    }
}

impl Operand {
    pub fn constant(self) -> Option<i64> {
        match self {
            Self::Constant(value) => Some(value),
            Self::Var(_) => None,
        }
    }

    pub fn var(self) -> Option<Var> {
        match self {
            Self::Constant(_) => None,
            Self::Var(var) => Some(var),
        }
    }
}
