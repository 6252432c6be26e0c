//! A function as C++ has it: nested expressions, and C++'s own jumps.

use crate::ir::{BufferId, FaultId, FunctionId, Label, Var};

#[derive(Clone, Debug, PartialEq)]
pub struct Expr {
    pub op: Op,
    pub operands: Vec<Expr>,
    /// It is 0 or 1.
    pub is_truth: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Op {
    Constant(i64),
    Var(Var),
    Load(BufferId),
    Length(BufferId),
    Not,
    Infix(&'static str),
    /// `?:`
    Select,
    /// A function of the prelude.
    Helper(&'static str),
    /// A function of the prelude that faults on overflow.
    Checked(&'static str, FaultId),
    /// Of a function with one result.
    Call(FunctionId),
}

#[derive(Clone, Debug)]
pub struct Stmt {
    pub kind: Kind,
    pub exprs: Vec<Expr>,
    pub bodies: Vec<Vec<Stmt>>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Kind {
    Assign(Var),
    /// An expression that may fault or write, and whose value is not used.
    Discard,
    /// Of a function with no result, or with several.
    Call(FunctionId, Vec<Var>),
    /// A method of the buffer.
    Change(BufferId, &'static str),
    /// It has two bodies.
    If,
    Block(Label),
    /// `while`, with a condition or none.
    Loop(Label),
    /// From the first expression to just below the second, which the body does not change.
    Count(Label, Var),
    /// To the end of a block or a loop.
    Goto(Label),
    Break,
    Continue,
    Return,
    Fail(FaultId),
}

impl Expr {
    pub fn new(op: Op, operands: Vec<Self>, is_truth: bool) -> Self {
        Self {
            op,
            operands,
            is_truth,
        }
    }

    pub fn constant(value: i64) -> Self {
        Self::new(Op::Constant(value), Vec::new(), matches!(value, 0 | 1))
    }

    /// A comparison, `&&` or `||`.
    pub fn test(symbol: &'static str, a: Self, b: Self) -> Self {
        Self::new(Op::Infix(symbol), vec![a, b], true)
    }

    pub fn negated(mut self) -> Self {
        let opposite = match self.op {
            Op::Not if self.operands[0].is_truth => return self.operands.remove(0),
            Op::Not => return Self::test("!=", self.operands.remove(0), Self::constant(0)),
            Op::Infix("==") => "!=",
            Op::Infix("!=") => "==",
            Op::Infix("<") => ">=",
            Op::Infix(">=") => "<",
            Op::Infix(">") => "<=",
            Op::Infix("<=") => ">",
            Op::Infix(symbol @ ("&&" | "||")) => {
                let operands = self.operands.into_iter().map(Self::negated).collect();
                let other = if symbol == "&&" { "||" } else { "&&" };
                return Self::new(Op::Infix(other), operands, true);
            }
            _ => return Self::new(Op::Not, vec![self], true),
        };
        Self::new(Op::Infix(opposite), self.operands, true)
    }

    pub fn select(condition: Self, then: Self, otherwise: Self) -> Self {
        let is_truth = then.is_truth && otherwise.is_truth;
        match (is_truth, then.op, otherwise.op) {
            (true, Op::Constant(1), Op::Constant(0)) => condition.negated().negated(),
            (true, Op::Constant(0), Op::Constant(1)) => condition.negated(),
            (true, _, Op::Constant(0)) => Self::test("&&", condition, then),
            (true, _, Op::Constant(1)) => Self::test("||", condition.negated(), then),
            (true, Op::Constant(0), _) => Self::test("&&", condition.negated(), otherwise),
            (true, Op::Constant(1), _) => Self::test("||", condition, otherwise),
            _ => Self::new(Op::Select, vec![condition, then, otherwise], is_truth),
        }
    }

    /// Visits it and all its parts.
    pub fn each(&self, visit: &mut impl FnMut(&Self)) {
        visit(self);
        self.operands.iter().for_each(|it| it.each(visit));
    }

    pub fn size(&self) -> usize {
        1 + self.operands.iter().map(Self::size).sum::<usize>()
    }

    pub fn reads_of(&self, var: Var) -> usize {
        let inner: usize = self.operands.iter().map(|it| it.reads_of(var)).sum();
        inner + usize::from(self.op == Op::Var(var))
    }

    /// Whether it reads the variable whatever its other parts give.
    pub fn surely_reads(&self, var: Var) -> bool {
        let is_lazy = matches!(self.op, Op::Select | Op::Infix("&&" | "||"));
        let mut sure = (self.operands.iter()).take(if is_lazy { 1 } else { usize::MAX });
        self.op == Op::Var(var) || sure.any(|it| it.surely_reads(var))
    }

    pub fn replace(&mut self, var: Var, value: &Self) {
        if self.op == Op::Var(var) {
            let is_truth = self.is_truth || value.is_truth;
            *self = Self {
                is_truth,
                ..value.clone()
            };
            return;
        }
        self.operands
            .iter_mut()
            .for_each(|it| it.replace(var, value));
        if self.op == Op::Not {
            *self = self.operands.remove(0).negated();
        }
    }
}

impl Stmt {
    pub fn new(kind: Kind, exprs: Vec<Expr>, bodies: Vec<Vec<Self>>) -> Self {
        Self {
            kind,
            exprs,
            bodies,
        }
    }

    /// Visits it and all the statements within it.
    pub fn each(&self, visit: &mut impl FnMut(&Self)) {
        visit(self);
        self.bodies.iter().flatten().for_each(|it| it.each(visit));
    }

    pub fn assigned(&self) -> &[Var] {
        match &self.kind {
            Kind::Assign(var) | Kind::Count(_, var) => std::slice::from_ref(var),
            Kind::Call(_, results) => results,
            _ => &[],
        }
    }

    /// Visits the variables that it reads, leaving out the statements within it.
    pub fn each_read(&self, mut visit: impl FnMut(Var)) {
        for expr in &self.exprs {
            expr.each(&mut |part| {
                if let Op::Var(var) = part.op {
                    visit(var);
                }
            });
        }
    }

    pub fn is_loop(&self) -> bool {
        matches!(self.kind, Kind::Loop(_) | Kind::Count(..))
    }

    /// Nothing after it in the same body can run.
    pub fn is_jump(&self) -> bool {
        use Kind::*;
        matches!(self.kind, Goto(_) | Break | Continue | Return | Fail(_))
    }

    /// Its label, if some `Goto` within it names that.
    pub fn used_label(&self) -> Option<Label> {
        let (Kind::Block(label) | Kind::Loop(label) | Kind::Count(label, _)) = self.kind else {
            return None;
        };
        let mut is_used = false;
        self.each(&mut |it| is_used |= it.kind == Kind::Goto(label));
        is_used.then_some(label)
    }
}
