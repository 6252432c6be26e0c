//! From the IR to the tree, with one case for each kind of statement and term.

use super::tree::{Expr, Kind, Op, Stmt};
use crate::emit::ranges::Ranges;
use crate::ir::{
    Binary, BufferId, Function, Interval, LoopKind, Operand, Statement, Term, Unary, Var,
};

pub fn translate(function: &Function, ranges: &Ranges) -> Vec<Stmt> {
    let translator = Translator { ranges };
    let mut body = translator.body(&function.body);
    if !function.results.is_empty() {
        body.push(Stmt::new(
            Kind::Return,
            translator.operands(&function.results),
            Vec::new(),
        ));
    }
    body
}

/// Whether the statements end as `Array::pop` or `Array::reset` writes them.
fn resizing_idiom(body: &[Statement]) -> Option<(BufferId, &'static str)> {
    use Statement::{Let, Resize};
    let (before, buffer, len) = match body {
        [before @ .., Resize(buffer, len)] if len.constant() != Some(0) => (before, *buffer, *len),
        _ => return None,
    };
    let before = match before {
        [.., Resize(cleared, Operand::Constant(0))] if *cleared == buffer => {
            return Some((buffer, "reset"));
        }
        [rest @ .., Let(item, Term::Load(..))] if Some(*item) != len.var() => rest,
        _ => before,
    };
    let [.., Let(old, Term::Length(measured)), Let(new, less)] = *before else {
        return None;
    };
    let is_pop = measured == buffer
        && len.var() == Some(new)
        && less == Term::Binary(Binary::Subtract, Operand::Var(old), 1.into());
    is_pop.then_some((buffer, "pop"))
}

struct Translator<'r> {
    ranges: &'r Ranges,
}

impl Translator<'_> {
    fn body(&self, body: &[Statement]) -> Vec<Stmt> {
        let mut made = Vec::new();
        for (index, statement) in body.iter().enumerate() {
            let mut next = self.statement(statement);
            if let Some((buffer, method)) = resizing_idiom(&body[..=index]) {
                next.kind = Kind::Change(buffer, method);
                match method {
                    "pop" => next.exprs.clear(),
                    _ => _ = made.pop(),
                }
            }
            made.push(next);
        }
        made
    }

    fn statement(&self, statement: &Statement) -> Stmt {
        let plain =
            |kind, operands: &[Operand]| Stmt::new(kind, self.operands(operands), Vec::new());
        let assign = |var, expr| Stmt::new(Kind::Assign(var), vec![expr], Vec::new());
        match *statement {
            Statement::Let(var, term) => assign(var, self.term(var, term)),
            Statement::Checked(var, op, a, b, fault) => {
                let helper = match op {
                    Binary::Add => "checked_add",
                    Binary::Subtract => "checked_subtract",
                    _ => "checked_multiply",
                };
                assign(var, self.apply(var, Op::Checked(helper, fault), &[a, b]))
            }
            Statement::Store(buffer, index, value) => {
                plain(Kind::Change(buffer, "set"), &[index, value])
            }
            Statement::Push(buffer, value) => plain(Kind::Change(buffer, "push"), &[value]),
            Statement::Resize(buffer, Operand::Constant(0)) => {
                plain(Kind::Change(buffer, "clear"), &[])
            }
            Statement::Resize(buffer, len) => plain(Kind::Change(buffer, "resize"), &[len]),
            Statement::Sort(buffer) => plain(Kind::Change(buffer, "sort"), &[]),
            Statement::If(condition, ref then, ref otherwise) => Stmt {
                bodies: vec![self.body(then), self.body(otherwise)],
                ..plain(Kind::If, &[condition])
            },
            Statement::Block(label, ref body) => {
                Stmt::new(Kind::Block(label), Vec::new(), vec![self.body(body)])
            }
            Statement::Loop(ref repeated) => Stmt {
                bodies: vec![self.body(&repeated.body)],
                ..match repeated.kind {
                    LoopKind::Count {
                        counter,
                        first,
                        end,
                    } => plain(Kind::Count(repeated.label, counter), &[first, end]),
                    LoopKind::Endless | LoopKind::Retry => plain(Kind::Loop(repeated.label), &[]),
                }
            },
            Statement::Break(label) => plain(Kind::Goto(label), &[]),
            Statement::Call(function, ref arguments, ref results) => match results[..] {
                [only] => assign(only, self.apply(only, Op::Call(function), arguments)),
                _ => plain(Kind::Call(function, results.clone()), arguments),
            },
            Statement::Once(_) => unreachable!("it has been resolved to a flag"),
            Statement::Fault(fault) => plain(Kind::Fail(fault), &[]),
        }
    }

    fn is_truth(&self, operand: Operand) -> bool {
        self.ranges.of(operand).is_within(Interval::TRUTH)
    }

    fn operand(&self, operand: Operand) -> Expr {
        match operand {
            Operand::Constant(value) => Expr::constant(value),
            Operand::Var(var) => Expr::new(Op::Var(var), Vec::new(), self.is_truth(operand)),
        }
    }

    fn operands(&self, operands: &[Operand]) -> Vec<Expr> {
        operands.iter().map(|&it| self.operand(it)).collect()
    }

    /// `var` is what it is assigned to.
    fn apply(&self, var: Var, op: Op, operands: &[Operand]) -> Expr {
        Expr::new(
            op,
            self.operands(operands),
            self.is_truth(Operand::Var(var)),
        )
    }

    fn term(&self, var: Var, term: Term) -> Expr {
        match term {
            Term::Copy(a) => self.operand(a),
            Term::Unary(op, a) => {
                let helper = match op {
                    Unary::Popcount => "count_ones",
                    Unary::TrailingZeros => "trailing_zeros",
                    Unary::LeadingZeros => "leading_zeros",
                };
                self.apply(var, Op::Helper(helper), &[a])
            }
            Term::Binary(op, a, b) => self.binary(var, op, a, b),
            Term::Select(condition, a, b) => {
                Expr::select(self.operand(condition), self.operand(a), self.operand(b))
            }
            Term::Load(buffer, index) => self.apply(var, Op::Load(buffer), &[index]),
            Term::Length(buffer) => self.apply(var, Op::Length(buffer), &[]),
        }
    }

    fn binary(&self, var: Var, op: Binary, a: Operand, b: Operand) -> Expr {
        use Binary::*;
        let (left, right) = (self.ranges.of(a), self.ranges.of(b));
        let test = |symbol| Expr::test(symbol, self.operand(a), self.operand(b));
        let mirrored = |symbol| Expr::test(symbol, self.operand(b), self.operand(a));
        let are_truths = self.is_truth(a) && self.is_truth(b);
        let is_exact = || self.ranges.is_exact(var, op, a, b);
        // The prelude divides by a variable in 32 bits where it can, which is far quicker.
        let divides_plainly = left.low >= 0 && b.constant().is_some_and(|it| it > 0);
        let shifts_plainly = left.low >= 0 && right.is_within(Interval::new(0, 63));
        let op = match op {
            Add if is_exact()
                && right.high < 0
                && right.low > i64::MIN
                && right.single().is_some() =>
            {
                return self.apply(var, Op::Infix("-"), &[a, (-right.low).into()]);
            }
            Add if is_exact() => Op::Infix("+"),
            Subtract if is_exact() => Op::Infix("-"),
            Multiply if is_exact() => Op::Infix("*"),
            Add => Op::Helper("wrapping_add"),
            Subtract => Op::Helper("wrapping_subtract"),
            Multiply => Op::Helper("wrapping_multiply"),
            Divide if divides_plainly => Op::Infix("/"),
            Remainder if divides_plainly => Op::Infix("%"),
            Divide => Op::Helper("quotient"),
            Remainder => Op::Helper("modulo"),
            And if are_truths => return test("&&"),
            Or if are_truths => return test("||"),
            And => Op::Infix("&"),
            Or => Op::Infix("|"),
            Xor => Op::Infix("^"),
            ShiftRight if shifts_plainly => Op::Infix(">>"),
            ShiftLeft => Op::Helper("shift_left"),
            ShiftRight => Op::Helper("shift_right"),
            Min => Op::Helper("min"),
            Max => Op::Helper("max"),
            Equal if self.is_truth(a) && b.constant() == Some(0) => {
                return self.operand(a).negated();
            }
            Equal => return test("=="),
            NotEqual => return test("!="),
            Less if a.constant().is_some() => return mirrored(">"),
            LessOrEqual if a.constant().is_some() => return mirrored(">="),
            Less => return test("<"),
            LessOrEqual => return test("<="),
            Below if left.low >= 0 && right.low >= 0 => return test("<"),
            Below => return Expr::new(Op::Helper("is_below"), self.operands(&[a, b]), true),
        };
        self.apply(var, op, &[a, b])
    }
}
