//! An integer of the program that is being written. Each operation on it writes a statement.

use super::{Binary, Builder, Interval, Name, Operand, Statement, Term, Unary, Var};
use crate::diagnostic::Span;

#[derive(Clone, Copy)]
pub struct Int<'b> {
    builder: &'b Builder,
    operand: Operand,
    range: Interval,
}

impl From<Int<'_>> for Operand {
    fn from(int: Int) -> Self {
        int.operand
    }
}

macro_rules! operators {
    ($($operator:ident $method:ident $op:ident,)*) => {$(
        impl<'b> std::ops::$operator<Int<'b>> for Int<'b> {
            type Output = Self;

            fn $method(self, other: Self) -> Self {
                self.binary(Binary::$op, other)
            }
        }

        impl std::ops::$operator<i64> for Int<'_> {
            type Output = Self;

            fn $method(self, other: i64) -> Self {
                self.binary(Binary::$op, other)
            }
        }
    )*};
}

operators! {
    Add add Add,
    Sub sub Subtract,
    Mul mul Multiply,
    Div div Divide,
    Rem rem Remainder,
    BitAnd bitand And,
    BitOr bitor Or,
    BitXor bitxor Xor,
    Shl shl ShiftLeft,
    Shr shr ShiftRight,
}

impl std::ops::Neg for Int<'_> {
    type Output = Self;

    fn neg(self) -> Self {
        self.builder.int(0) - self
    }
}

/// Logical: 1 for 0, and 0 for anything else.
impl std::ops::Not for Int<'_> {
    type Output = Self;

    fn not(self) -> Self {
        self.is(0)
    }
}

/// An [`Int`] or a constant.
pub trait IntoInt<'b> {
    fn into_int(self, builder: &'b Builder) -> Int<'b>;
}

impl<'b> IntoInt<'b> for Int<'b> {
    fn into_int(self, _: &'b Builder) -> Self {
        self
    }
}

impl<'b> IntoInt<'b> for i64 {
    fn into_int(self, builder: &'b Builder) -> Int<'b> {
        builder.int(self)
    }
}

impl<'b> Int<'b> {
    pub(super) fn new(builder: &'b Builder, operand: Operand) -> Self {
        let range = match operand {
            Operand::Constant(value) => Interval::only(value),
            Operand::Var(var) => builder.program.borrow().variables[var.index()].range,
        };
        Self {
            builder,
            operand,
            range,
        }
    }

    pub(super) fn computed(builder: &'b Builder, term: Term, range: Interval) -> Self {
        if let Some(value) = range.single() {
            return builder.int(value);
        }
        let var = builder.temporary(range);
        builder.emit(Statement::Let(var, term));
        builder.int(Operand::Var(var))
    }

    fn of_term(self, term: Term, range: Interval) -> Self {
        match term.simplified() {
            Some(operand) => self.builder.int(operand).now().within(range),
            None => Self::computed(self.builder, term, range),
        }
    }

    pub fn builder(self) -> &'b Builder {
        self.builder
    }

    pub fn constant(self) -> Option<i64> {
        self.operand.constant()
    }

    /// The variable that a `Builder` made it as.
    pub fn var(self) -> Var {
        self.operand.var().expect("made as a variable")
    }

    pub fn range(self) -> Interval {
        self.range
    }

    /// Promises that it lies in `range` wherever the result is used.
    pub fn within(self, range: Interval) -> Self {
        match self.operand {
            Operand::Constant(_) => self,
            Operand::Var(_) => Self {
                range: self.range.narrowed(range),
                ..self
            },
        }
    }

    /// Whether both are one constant or one variable.
    pub fn is_same(self, other: Self) -> bool {
        self.operand == other.operand
    }

    fn declared<T>(self, read: impl FnOnce(&mut super::Variable) -> T) -> Option<T> {
        let (var, mut program) = (self.operand.var()?, self.builder.program.borrow_mut());
        Some(read(&mut program.variables[var.index()]))
    }

    /// Its present value, whatever is assigned to it later.
    pub fn now(self) -> Self {
        match self.declared(|variable| variable.is_mutable) {
            Some(true) => Self::computed(self.builder, Term::Copy(self.operand), self.range),
            _ => self,
        }
    }

    /// Its present value, for any function to read for the rest of the run.
    pub fn kept(self, name: impl Into<Name>) -> Self {
        if self.declared(|it| it.is_global && !it.is_mutable) != Some(false) {
            return self;
        }
        let global = self.builder.fixed_global(name, self.range);
        global.set(self);
        global
    }

    /// Names it for readers of the program, if it has no name yet.
    pub fn named(self, name: impl Into<Name>) -> Self {
        self.declared(|variable| {
            if variable.name.is_empty() {
                variable.name = name.into();
            }
        });
        self
    }

    pub fn set(self, value: impl Into<Operand>) {
        let copy = Statement::Let(self.var(), Term::Copy(value.into()));
        self.builder.emit(copy);
    }

    pub fn increase(self, amount: impl Into<Operand>) {
        let sum = Term::Binary(Binary::Add, self.operand, amount.into());
        self.builder.emit(Statement::Let(self.var(), sum));
    }

    pub fn binary(self, op: Binary, other: impl IntoInt<'b>) -> Self {
        let other = other.into_int(self.builder);
        let is_truth = |int: Self| int.range.is_within(Interval::TRUTH);
        match (op, self.constant(), other.constant()) {
            (Binary::And, Some(1), None) if is_truth(other) => other.now(),
            (Binary::And, None, Some(1)) | (Binary::NotEqual, None, Some(0)) if is_truth(self) => {
                self.now()
            }
            (Binary::Or, Some(1), None) if is_truth(other) => self,
            (Binary::Or, None, Some(1)) if is_truth(self) => other,
            _ => self.of_term(
                Term::Binary(op, self.operand, other.operand),
                Interval::of(op, self.range, other.range),
            ),
        }
    }

    /// A sum, a difference or a product that faults if it does not fit.
    pub fn checked(self, op: Binary, other: Self, reason: &'static str, span: Span) -> Self {
        if Interval::exact(op, self.range, other.range).is_some() {
            return self.binary(op, other);
        }
        let unsigned = op != Binary::Subtract && self.range.low >= 0 && other.range.low >= 0;
        let range = Interval::new(if unsigned { 0 } else { i64::MIN }, i64::MAX);
        let (builder, a, b) = (self.builder, self.operand, other.operand);
        let (var, fault) = (builder.temporary(range), builder.fault_id(reason, span));
        builder.emit(Statement::Checked(var, op, a, b, fault));
        builder.int(Operand::Var(var))
    }

    pub fn unary(self, op: Unary) -> Self {
        self.of_term(Term::Unary(op, self.operand), Interval::new(0, 64))
    }

    /// How many bits it takes, as an unsigned number.
    pub fn bit_length(self) -> Self {
        self.builder.int(64) - self.unary(Unary::LeadingZeros)
    }

    pub fn select(self, then: impl IntoInt<'b>, otherwise: impl IntoInt<'b>) -> Self {
        let (a, b) = (
            then.into_int(self.builder),
            otherwise.into_int(self.builder),
        );
        let is_truth = |int: Self| int.range.is_within(Interval::TRUTH);
        match (self.constant(), a.constant(), b.constant()) {
            (Some(0), ..) => b.now(),
            (Some(_), ..) => a.now(),
            (_, _, Some(0)) if is_truth(self) && is_truth(a) => self & a,
            (_, Some(1), _) if is_truth(self) && is_truth(b) => self | b,
            _ => self.of_term(
                Term::Select(self.operand, a.operand, b.operand),
                a.range.union(b.range),
            ),
        }
    }

    /// `self and other`, where `other` is worked out only if it matters or costs next to nothing.
    pub fn and(self, other: impl FnOnce() -> Self) -> Self {
        self.builder.choose(self, other, || self.builder.int(0))
    }

    pub fn or(self, other: impl FnOnce() -> Self) -> Self {
        self.builder.choose(self, || self.builder.int(1), other)
    }

    pub fn is(self, other: impl IntoInt<'b>) -> Self {
        self.binary(Binary::Equal, other)
    }

    pub fn is_not(self, other: impl IntoInt<'b>) -> Self {
        self.binary(Binary::NotEqual, other)
    }

    pub fn lt(self, other: impl IntoInt<'b>) -> Self {
        self.binary(Binary::Less, other)
    }

    pub fn le(self, other: impl IntoInt<'b>) -> Self {
        self.binary(Binary::LessOrEqual, other)
    }

    pub fn gt(self, other: impl IntoInt<'b>) -> Self {
        other.into_int(self.builder).lt(self)
    }

    pub fn ge(self, other: impl IntoInt<'b>) -> Self {
        other.into_int(self.builder).le(self)
    }

    /// From 0 to just below `end`, which is not negative.
    pub fn below(self, end: impl IntoInt<'b>) -> Self {
        self.binary(Binary::Below, end)
    }

    /// From `low` to `high`, both included.
    pub fn between(self, low: impl IntoInt<'b>, high: impl IntoInt<'b>) -> Self {
        self.ge(low) & self.le(high)
    }

    pub fn min(self, other: impl IntoInt<'b>) -> Self {
        self.binary(Binary::Min, other)
    }

    pub fn max(self, other: impl IntoInt<'b>) -> Self {
        self.binary(Binary::Max, other)
    }
}
