//! Prints expressions, with the casts and the brackets that keep compilers from warning.

use super::file::Printer;
use super::tree::{Expr, Op};
use crate::ir::{BufferId, Interval};
use crate::lower::{CHARS, NEVER};

/// How tightly an operator binds.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Level {
    Select,
    Or,
    And,
    Bits,
    Comparison,
    Sum,
    Product,
    Atom,
}

fn level(expr: &Expr) -> Level {
    match expr.op {
        Op::Select => Level::Select,
        Op::Infix("||") => Level::Or,
        Op::Infix("&&") => Level::And,
        Op::Infix("&" | "|" | "^" | ">>") => Level::Bits,
        Op::Infix("+" | "-") => Level::Sum,
        Op::Infix("*" | "/" | "%") => Level::Product,
        Op::Infix(_) => Level::Comparison,
        _ => Level::Atom,
    }
}

/// Its type in C++ is `Int`, and not `int` or `bool`.
fn is_wide(expr: &Expr) -> bool {
    match expr.op {
        Op::Constant(value) => value.unsigned_abs() > i32::MAX as u64,
        Op::Not | Op::Helper("is_below") => false,
        Op::Select => expr.operands[1..].iter().any(is_wide),
        _ => !matches!(level(expr), Level::Or | Level::And | Level::Comparison),
    }
}

impl Printer<'_> {
    pub(super) fn helper(&mut self, name: &'static str) -> &'static str {
        self.used.insert(name);
        name
    }

    pub(super) fn holds_text(&self, id: BufferId) -> bool {
        let it = self.assembled;
        [it.input, it.output, it.text].contains(&id)
            || id == it.board && it.holds_chars
            || it.program.buffers[id.index()].name == "letters"
    }

    pub(super) fn is_letter(&self, expr: &Expr) -> bool {
        match expr.op {
            Op::Load(buffer) => self.holds_text(buffer),
            Op::Var(var) => {
                let variable = &self.variables[var.index()];
                self.letters.contains(&var) || variable.range == CHARS || variable.name == "letter"
            }
            _ => false,
        }
    }

    pub(super) fn constant(&mut self, value: i64, is_letter: bool) -> String {
        match (value, u8::try_from(value)) {
            (NEVER, _) => self.helper("never").into(),
            (i64::MIN, _) => "INT64_MIN".into(),
            (_, Ok(b'"')) if is_letter => "'\"'".into(),
            (_, Ok(byte @ (b' '..=b'~' | b'\n' | b'\t' | b'\r'))) if is_letter => {
                format!("'{}'", byte.escape_ascii())
            }
            _ if Interval::only(value).magnitude() > i32::MAX as u64 => format!("{value}LL"),
            _ => value.to_string(),
        }
    }

    pub(super) fn expressions(&mut self, exprs: &[Expr]) -> Vec<String> {
        exprs.iter().map(|it| self.expression(it)).collect()
    }

    /// A constant that stands beside a char is shown as one.
    pub(super) fn beside(&mut self, expr: &Expr, is_letter: bool) -> String {
        match expr.op {
            Op::Constant(value) => self.constant(value, is_letter),
            _ => self.expression(expr),
        }
    }

    pub(super) fn expression(&mut self, expr: &Expr) -> String {
        let operands = &expr.operands;
        match expr.op {
            Op::Constant(value) => self.constant(value, false),
            Op::Var(var) => self.variable_names[&var].clone(),
            Op::Load(buffer) => {
                let index = self.expression(&operands[0]);
                format!("{}[{index}]", self.buffer_names[&buffer])
            }
            Op::Length(buffer) => match self.assembled.program.buffers[buffer.index()].data.len() {
                0 => format!("{}.size", self.buffer_names[&buffer]),
                _ => format!("Int(sizeof {} / sizeof(Int))", self.buffer_names[&buffer]),
            },
            Op::Not if level(&operands[0]) == Level::Atom => {
                format!("!{}", self.expression(&operands[0]))
            }
            Op::Not => format!("!({})", self.condition(&operands[0])),
            Op::Select => {
                let condition = self.tested(&operands[0], Level::Or);
                let [then, otherwise] = [1, 2].map(|at| self.bracketed(&operands[at], Level::Or));
                format!("{condition} ? {then} : {otherwise}")
            }
            Op::Infix(symbol @ ("&&" | "||")) => {
                let sides = operands.iter().map(|side| match side.op == expr.op {
                    true => self.expression(side),
                    false => self.tested(side, Level::Comparison),
                });
                Vec::from_iter(sides).join(&format!(" {symbol} "))
            }
            Op::Infix(symbol) => self.infix(expr, symbol),
            Op::Helper(name) => format!(
                "{}({})",
                self.helper(name),
                self.expressions(operands).join(", ")
            ),
            Op::Checked(name, fault) => {
                let line = self.line_of(self.assembled.program.faults[fault.index()].span);
                format!(
                    "{}({}, {line})",
                    self.helper(name),
                    self.expressions(operands).join(", ")
                )
            }
            Op::Call(function) => {
                let arguments = self.expressions(operands).join(", ");
                format!("{}({arguments})", self.function_names[&function])
            }
        }
    }

    fn infix(&mut self, expr: &Expr, symbol: &str) -> String {
        let (own, [a, b]) = (level(expr), [&expr.operands[0], &expr.operands[1]]);
        let [left, right] = match own {
            Level::Sum => [Level::Sum, Level::Product],
            Level::Product => [Level::Product, Level::Atom],
            Level::Bits => [Level::Atom; 2],
            _ => [Level::Sum; 2],
        };
        // Compilers warn of a comparison of a thing with itself, but not through a cast.
        let is_cast = (!is_wide(a) && !is_wide(b) || symbol == ">>" && !is_wide(a) || a == b)
            && own != Level::Comparison
            || own == Level::Comparison
                && (a == b || [a, b].iter().all(|it| matches!(it.op, Op::Constant(_))));
        let first = match () {
            () if is_cast && own == Level::Comparison => {
                format!("Int(0 + {})", self.bracketed(a, Level::Atom))
            }
            () if is_cast => format!("Int({})", self.expression(a)),
            () if a.op == expr.op && own == Level::Bits => self.expression(a),
            () => self.operand(a, left, false),
        };
        let shows_letter = self.is_letter(a) && matches!(own, Level::Comparison | Level::Sum);
        format!("{first} {symbol} {}", self.operand(b, right, shows_letter))
    }

    /// Of an operator on numbers.
    fn operand(&mut self, expr: &Expr, least: Level, is_letter: bool) -> String {
        match expr.op {
            Op::Constant(value) => self.constant(value, is_letter),
            _ if !is_wide(expr) => format!("Int({})", self.expression(expr)),
            _ => self.bracketed(expr, least),
        }
    }

    /// What a loop's counter is compared with.
    pub(super) fn bound(&mut self, expr: &Expr) -> String {
        self.operand(expr, Level::Sum, false)
    }

    fn bracketed(&mut self, expr: &Expr, least: Level) -> String {
        let text = self.expression(expr);
        if level(expr) < least {
            format!("({text})")
        } else {
            text
        }
    }

    pub(super) fn condition(&mut self, expr: &Expr) -> String {
        self.tested(expr, Level::Select)
    }

    /// Where only whether it is 0 counts.
    fn tested(&mut self, expr: &Expr, least: Level) -> String {
        match (expr.op, level(expr)) {
            (Op::Constant(value), _) => (value != 0).to_string(),
            (_, Level::Select | Level::Sum | Level::Product) => {
                format!("{} != 0", self.bound(expr))
            }
            _ => self.bracketed(expr, least),
        }
    }
}
