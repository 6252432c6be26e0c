//! Printing values, and the strings made of them.

use std::cell::Cell;

use super::item_type;
use crate::diagnostic::Span;
use crate::ir::{Exit, Int, Interval};
use crate::lower::data::{List, Stored, Value};
use crate::lower::{FINITE, Lowering, NEVER, Scope};
use crate::rules::{Expr, ExprKind, Fragment, Primitive, Type};

impl<'a> Lowering<'a> {
    /// Prints the answer's text, less its last newline. `is_solved` says that there is a solution.
    pub fn print_answer(&self, is_solved: Int<'a>) {
        let (b, answer, scope) = (self.b, &self.rules.answer, self.fixed_scope());
        b.block(|printed| {
            b.block(|unsolved| {
                unsolved.unless(is_solved);
                self.print_fragments(&answer.solved, &scope, unsolved);
                printed.take();
            });
            self.definitions.text.clear();
            let is_never = b.exits(|never| self.print_fragments(&answer.otherwise, &scope, never));
            let reason = "the `else` of an answer cannot hold `never`";
            b.fault_if(is_never, reason, Span::default());
        });
    }

    /// The value of a text, a `join` or a `drawing`.
    pub(super) fn string(&self, expr: &'a Expr, scope: &Scope<'a>) -> Value<'a> {
        if let ExprKind::Text(fragments) = &expr.kind
            && let [] | [Fragment::Text(_)] = fragments[..]
        {
            return self.literal(match fragments.first() {
                Some(Fragment::Text(text)) => text,
                _ => "",
            });
        }
        let (b, text) = (self.b, self.definitions.text);
        let start = text.len();
        let (body, never) = b.capture(|| b.exits(|never| self.print_expr(expr, scope, never)));
        b.append(body);
        let mut letters = self.collect("string", &Type::Char, |add| {
            b.count(start, text.len(), |index| add(text.get(index).into()));
        });
        text.resize(start);
        if matches!(expr.kind, ExprKind::Text(_)) {
            letters.len = never.select(-1, letters.len);
        }
        List::Stored(letters).into()
    }

    pub fn literal(&self, text: &str) -> Value<'a> {
        let letters: Vec<_> = text.chars().map(|letter| letter as i64).collect();
        Value::List(List::Stored(Stored {
            len: self.int(letters.len() as i64),
            array: self.b.data("letters", letters),
            start: self.int(0),
            item: Type::Char,
        }))
    }

    fn print_literal(&self, literal: &str) {
        let text = self.definitions.text;
        if literal.len() <= 2 {
            return literal.chars().for_each(|letter| text.push(letter as i64));
        }
        let letters = self.literal(literal).into_list();
        self.each(&letters, &Type::Char, &|letter| text.push(letter.scalar()));
    }

    fn print_fragments(&self, fragments: &'a [Fragment], scope: &Scope<'a>, never: Exit<'a>) {
        for fragment in fragments {
            match fragment {
                Fragment::Text(literal) => self.print_literal(literal),
                Fragment::Value(expr) => self.print_expr(expr, scope, never),
            }
        }
    }

    /// Prints the value without storing it first, or takes `never`.
    fn print_expr(&self, expr: &'a Expr, scope: &Scope<'a>, never: Exit<'a>) {
        match &expr.kind {
            ExprKind::Text(fragments) => self.print_fragments(fragments, scope, never),
            ExprKind::Apply(Primitive::Join, arguments) => {
                let separator = self.list(&arguments[1], scope).into();
                let between = || self.print(&separator, &Type::String, true, expr.span);
                self.print_items(&arguments[0], scope, true, &between);
            }
            ExprKind::Apply(Primitive::Drawing, arguments) => {
                self.print_drawing(&arguments[0], scope)
            }
            ExprKind::Comprehension(_) => {
                let between = || self.print_literal(separator(&expr.ty, true));
                self.print_items(expr, scope, true, &between);
            }
            ExprKind::If(condition, then, otherwise) if then.ty == otherwise.ty => self.b.branch(
                self.scalar(condition, scope),
                || self.print_expr(then, scope, never),
                || self.print_expr(otherwise, scope, never),
            ),
            _ => {
                let value = self.value(expr, scope);
                match (&value, &expr.ty) {
                    (Value::Scalar(number), Type::Number) => never.when(number.is(NEVER)),
                    (Value::List(List::Stored(letters)), _) => never.when(letters.len.lt(0)),
                    _ => {}
                }
                self.print(&value, &expr.ty, true, expr.span);
            }
        }
    }

    /// Gives what writes `between` before each item but the first.
    fn separated<'v>(&self, between: &'v dyn Fn()) -> impl Fn() + use<'a, 'v> {
        let is_later = self.b.variable_in("is_later", Interval::TRUTH, 0);
        move || {
            is_later.builder().when(is_later, between);
            is_later.set(1);
        }
    }

    fn print_items(&self, list: &'a Expr, scope: &Scope<'a>, is_spaced: bool, between: &dyn Fn()) {
        let separate = self.separated(between);
        self.each_of(list, scope, &|item| {
            separate();
            self.print(&item, item_type(list), is_spaced, list.span);
        });
    }

    fn print_drawing(&self, list: &'a Expr, scope: &Scope<'a>) {
        let (b, [floors, height, width]) = (self.b, self.geometry.extents);
        let (col, line) = (b.variable("col", 0), b.variable("line", 0));
        self.each_of(list, scope, &|item| {
            b.when(col.is(width), || {
                col.set(0);
                line.increase(1);
                self.print_literal("\n");
                b.when(floors.gt(1) & (line % height).is(0), || {
                    self.print_literal("\n")
                });
            });
            col.increase(1);
            self.print(&item, item_type(list), false, list.span);
        });
        let is_whole = col.is(width) & (line + 1).is(floors * height);
        b.fault_if(
            !is_whole,
            "a drawing needs an item for each cell",
            list.span,
        );
    }

    fn print(&self, value: &Value<'a>, ty: &Type, is_spaced: bool, span: Span) {
        let (b, reason) = (self.b, "a list in an answer cannot hold `never`");
        match (ty, value) {
            (Type::Char, _) => self.definitions.text.push(value.scalar()),
            (Type::Number, _) => {
                b.fault_if(value.scalar().is(NEVER), reason, span);
                self.print_number(value.scalar());
            }
            (Type::Symbol, _) => {
                for (symbol, index) in self.rules.symbols.iter().zip(0..) {
                    b.when(value.scalar().is(index), || self.print_literal(symbol));
                }
            }
            (Type::Truth, _) => {
                let print = |word| move || self.print_literal(word);
                b.branch(value.scalar(), print("true"), print("false"));
            }
            (Type::Position, _) => {
                let opening = Cell::new("(");
                for &along in &value.position().coordinates[self.geometry.axes()] {
                    self.print_literal(opening.replace(", "));
                    self.print_number(along);
                }
                self.print_literal(")");
            }
            (Type::String | Type::List(_), Value::List(list)) => {
                if let List::Stored(stored) = list {
                    b.fault_if(stored.len.lt(0), reason, span);
                }
                let (between, item) = (separator(ty, is_spaced), ty.item().unwrap_or(ty));
                let between = || self.print_literal(between);
                let separate = self.separated(&between);
                self.each(list, item, &|value| {
                    separate();
                    self.print(&value, item, is_spaced, span);
                });
            }
            _ => b.fault("this cannot be printed", span),
        }
    }

    fn print_number(&self, number: Int<'a>) {
        let (b, text) = (self.b, self.definitions.text);
        let write = |arguments: &[Int<'a>]| {
            let rest = b.variable("rest", arguments[0]);
            b.when(rest.lt(0), || {
                text.push(i64::from(b'-'));
                rest.set(-rest);
            });
            let (left, right) = (b.variable("left", text.len()), b.variable("right", 0));
            b.repeat(|done| {
                right.set(text.len());
                text.push(rest % 10 + i64::from(b'0'));
                rest.set(rest / 10);
                done.unless(rest);
            });
            b.repeat(|done| {
                done.unless(left.lt(right));
                let (first, last) = (text.get(left), text.get(right));
                text.set(left, last);
                text.set(right, first);
                left.increase(1);
                right.increase(-1);
            });
            Vec::new()
        };
        let function = (self.definitions.print_number)
            .get_or_init(|| b.function("print_number", &[FINITE], write));
        function.call(&[number]);
    }
}

/// What stands between the items of a list of this type.
fn separator(list: &Type, is_spaced: bool) -> &'static str {
    match list.item() {
        _ if *list == Type::String || !is_spaced => "",
        Some(Type::List(_)) => "\n",
        _ => " ",
    }
}
