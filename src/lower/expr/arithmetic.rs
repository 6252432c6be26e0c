//! Arithmetic on numbers and positions, and the functions of numbers.

use crate::diagnostic::Span;
use crate::ir::{Binary, Int, Interval, Statement, Unary, each_statement};
use crate::lower::data::{Position, Value};
use crate::lower::{FINITE, Lowering, NEVER, TOO_LARGE, TOTAL_OUTGROWN};
use crate::rules::{Arithmetic, Primitive};

const OVERFLOW: &str = "the result does not fit a 64-bit number";
const UNSIGNED: Interval = Interval::new(0, NEVER - 1);

/// As an unsigned number.
fn magnitude(number: Int) -> Int {
    number.lt(0).select(-number, number)
}

impl<'a> Lowering<'a> {
    /// Whether passing over some statements could hide a fault. An overflow is let go, since nothing
    /// is made of the number, and so is a stage, which faults for any reader or for none.
    pub fn may_fail(&self, body: &[Statement]) -> bool {
        let (b, mut may_fail) = (self.b, false);
        each_statement(body, &mut |statement| {
            may_fail |= match statement {
                Statement::Fault(fault) => {
                    ![OVERFLOW, TOO_LARGE, TOTAL_OUTGROWN].contains(&b.reason(*fault))
                }
                Statement::Call(..) => b.may_fault(std::slice::from_ref(statement)),
                _ => false,
            };
        });
        may_fail
    }

    /// A sum, a difference or a product of finite numbers.
    pub fn exactly(&self, op: Binary, a: Int<'a>, b: Int<'a>, span: Span) -> Int<'a> {
        self.not_never(a.checked(op, b, OVERFLOW, span), span)
    }

    fn not_never(&self, result: Int<'a>, span: Span) -> Int<'a> {
        self.b.fault_if(result.is(NEVER), TOO_LARGE, span);
        result.within(FINITE)
    }

    /// An unsigned number as a signed one.
    fn signed(&self, unsigned: Int<'a>, span: Span) -> Int<'a> {
        self.b.fault_if(!unsigned.below(NEVER), OVERFLOW, span);
        unsigned.within(UNSIGNED)
    }

    pub(super) fn negate(&self, value: &Value<'a>, span: Span) -> Value<'a> {
        self.arithmetic(Arithmetic::Multiply, value, &self.int(-1).into(), span)
    }

    pub(super) fn arithmetic(
        &self,
        op: Arithmetic,
        a: &Value<'a>,
        b: &Value<'a>,
        span: Span,
    ) -> Value<'a> {
        let apply = |a, b| self.apply_to_numbers(op, a, b, span);
        match (a, b) {
            (Value::Position(a), Value::Position(b)) => {
                let result = [0, 1, 2].map(|axis| apply(a.coordinates[axis], b.coordinates[axis]));
                Value::Position(match op {
                    Arithmetic::Add => self.geometry.located(result, *a, *b),
                    _ => {
                        let back = Position::free(b.coordinates.map(|along| -along));
                        self.geometry.located(result, *a, back)
                    }
                })
            }
            (Value::Position(position), factor) | (factor, Value::Position(position)) => {
                let factor = self.finite(factor.scalar(), span);
                Position::free(position.coordinates.map(|along| apply(along, factor))).into()
            }
            _ => apply(self.finite(a.scalar(), span), self.finite(b.scalar(), span)).into(),
        }
    }

    fn apply_to_numbers(&self, op: Arithmetic, a: Int<'a>, b: Int<'a>, span: Span) -> Int<'a> {
        match op {
            Arithmetic::Add => self.exactly(Binary::Add, a, b, span),
            Arithmetic::Subtract => self.exactly(Binary::Subtract, a, b, span),
            Arithmetic::Multiply => self.exactly(Binary::Multiply, a, b, span),
            Arithmetic::Divide => self.divide(a, b, span, true)[0],
            Arithmetic::Remainder => self.divide(a, b, span, false)[1],
        }
    }

    /// The quotient, rounded down, and the remainder. Only a quotient can overflow.
    pub fn divide(&self, a: Int<'a>, b: Int<'a>, span: Span, is_quotient: bool) -> [Int<'a>; 2] {
        let by_positive = || {
            let b = b.within(Interval::new(1, NEVER - 1));
            let flip = -a.lt(0);
            let range = Interval::new(a.range().low.min(0), a.range().high.max(0));
            let quotient = (((a ^ flip) / b) ^ flip).within(range);
            let rest = (a - quotient * b).within(Interval::new(0, b.range().high - 1));
            vec![quotient, rest]
        };
        let by_negative = || {
            self.b.fault_if(b.is(0), "division by zero", span);
            let (whole, rest) = (magnitude(a) / -b, magnitude(a) % -b);
            let is_exact = a.le(0) | rest.is(0);
            if is_quotient {
                (self.b).fault_if(a.le(0) & !whole.below(NEVER), OVERFLOW, span);
            }
            let quotient = a.le(0).select(whole, -whole - !is_exact);
            [quotient, is_exact.select(-rest, b + rest)]
                .map(|it| it.within(FINITE))
                .to_vec()
        };
        let results = self.b.choose_all(b.gt(0), by_positive, by_negative);
        [results[0], results[1]]
    }

    pub(super) fn function_of_numbers(
        &self,
        primitive: Primitive,
        arguments: &[Value<'a>],
        span: Span,
    ) -> Int<'a> {
        let number = |index: usize| self.finite(arguments[index].scalar(), span);
        let unsigned = |index: usize, reason| {
            let number = number(index);
            self.b.fault_if(number.lt(0), reason, span);
            number.within(UNSIGNED)
        };
        match primitive {
            Primitive::Abs => self.abs(number(0), span),
            Primitive::Sign => {
                let number = number(0);
                number.gt(0) - number.lt(0)
            }
            Primitive::Gcd => self.signed(self.gcd(number(0), number(1)), span),
            Primitive::Lcm => {
                let (a, b) = (number(0), number(1));
                let factor = b.is(0).select(0, magnitude(a) / self.gcd(a, b));
                let b = factor.is(0).select(0, magnitude(b));
                let [factor, b] = [factor, b].map(|it| self.signed(it, span));
                self.exactly(Binary::Multiply, factor, b, span)
            }
            Primitive::Popcount => {
                unsigned(0, "`popcount` takes no negative number").unary(Unary::Popcount)
            }
            Primitive::Pow => self.pow(number(0), unsigned(1, "the exponent is negative"), span),
            Primitive::Bit => (number(0) >> unsigned(1, "the bit's place is negative").min(63)) & 1,
            Primitive::Xor => self.not_never(number(0) ^ number(1), span),
            _ => {
                let [a, b] = [0, 1].map(|index| arguments[index].position().coordinates);
                self.geometry.axes().fold(self.int(0), |sum, axis| {
                    let gap =
                        self.abs(self.exactly(Binary::Subtract, a[axis], b[axis], span), span);
                    self.exactly(Binary::Add, sum, gap, span)
                })
            }
        }
    }

    pub(super) fn abs(&self, number: Int<'a>, span: Span) -> Int<'a> {
        match i64::try_from(number.range().magnitude()) {
            Ok(most) if most < NEVER => magnitude(number).within(Interval::new(0, most)),
            _ => self.signed(magnitude(number), span),
        }
    }

    /// As an unsigned number.
    fn gcd(&self, a: Int<'a>, b: Int<'a>) -> Int<'a> {
        let [a, b] = [a, b].map(|number| self.b.variable("divisor", magnitude(number)));
        self.b.repeat(|done| {
            done.unless(b);
            let rest = a % b;
            a.set(b);
            b.set(rest);
        });
        a.now()
    }

    fn pow(&self, base: Int<'a>, exponent: Int<'a>, span: Span) -> Int<'a> {
        let power = self.b.variable_in("power", FINITE, 1);
        let base = self.b.variable_in("base", FINITE, base);
        let exponent = self.b.variable_in("exponent", UNSIGNED, exponent);
        self.b.repeat(|done| {
            let multiply = |a: Int<'a>| a.set(self.exactly(Binary::Multiply, a, base, span));
            self.b.when(exponent & 1, || multiply(power));
            exponent.set(exponent >> 1);
            done.unless(exponent);
            multiply(base);
        });
        power.now()
    }
}
