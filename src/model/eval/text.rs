//! Values as they are printed, and the strings made of them.

use super::{Evaluator, fault};
use crate::diagnostic::{Diagnostic, Failure, Fallible, Span};
use crate::model::{List, Value};
use crate::rules::{Expr, Fragment, Type};

/// Whether the items of a list are set apart.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Spacing {
    Spaced,
    Tight,
}

impl Evaluator<'_> {
    /// A string, or `None` if it is `never`.
    pub fn text(&mut self, expr: &Expr) -> Fallible<Option<String>> {
        let mut text = String::new();
        Ok(self.append(expr, &mut text)?.then_some(text))
    }

    /// The text, or where a value in it is `never`.
    pub fn fill(&mut self, fragments: &[Fragment]) -> Fallible<Result<String, Span>> {
        let mut text = String::new();
        for fragment in fragments {
            match fragment {
                Fragment::Text(part) => text.push_str(part),
                Fragment::Value(expr) if self.append(expr, &mut text)? => {}
                Fragment::Value(expr) => return Ok(Err(expr.span)),
            }
        }
        Ok(Ok(text))
    }

    pub(super) fn template(&mut self, fragments: &[Fragment]) -> Fallible<Value> {
        (self.fill(fragments)?).map_or(Ok(Value::Never), |text| self.string(&text))
    }

    fn string(&self, text: &str) -> Fallible<Value> {
        self.world
            .budget
            .reserve(2 * text.len() * size_of::<char>())?;
        Ok(Value::text(text))
    }

    pub(super) fn join(&mut self, list: &Expr, separator: &Expr) -> Fallible<Value> {
        let items = self.list(list)?;
        let separator = (self.text(separator)?).ok_or_else(|| never_as_list(separator.span))?;
        let mut text = String::new();
        for (index, item) in items.iter().enumerate() {
            if index > 0 {
                self.world.budget.tick(separator.len())?;
                text.push_str(&separator);
            }
            self.print(
                &item,
                item_type(&list.ty),
                Spacing::Spaced,
                list.span,
                &mut text,
            )?;
        }
        self.string(&text)
    }

    /// `list` has an item for each cell.
    pub(super) fn drawing(&mut self, list: &Expr) -> Fallible<Value> {
        let (items, shape) = (self.list(list)?, self.world.board()?.shape);
        if items.len() != shape.cells() {
            let label = format!("this has {} for {} cells", items.len(), shape.cells());
            return Err(fault(
                "a drawing needs an item for each cell",
                list.span,
                label,
            ));
        }
        let mut text = String::new();
        for (cell, item) in items.iter().enumerate() {
            for stride in [shape.width, shape.width * shape.height] {
                if cell > 0 && cell % stride == 0 {
                    text.push('\n');
                }
            }
            self.print(
                &item,
                item_type(&list.ty),
                Spacing::Tight,
                list.span,
                &mut text,
            )?;
        }
        self.string(&text)
    }

    /// Prints the value, or returns false if it is `never`.
    fn append(&mut self, expr: &Expr, text: &mut String) -> Fallible<bool> {
        let value = self.value(expr)?;
        if value != Value::Never {
            self.print(&value, &expr.ty, Spacing::Spaced, expr.span, text)?;
        }
        Ok(value != Value::Never)
    }

    fn print(
        &self,
        value: &Value,
        ty: &Type,
        spacing: Spacing,
        span: Span,
        text: &mut String,
    ) -> Fallible<()> {
        self.world.budget.tick(8)?;
        match value {
            Value::Never => return Err(unprintable("a list in an answer", span)),
            Value::Char(letter) => text.push(*letter),
            Value::List(List::Text(letters)) if *ty == Type::String => {
                self.world.budget.tick(letters.len())?;
                text.extend(letters.iter());
            }
            Value::List(list) => {
                let between = match item_type(ty) {
                    _ if *ty == Type::String || spacing == Spacing::Tight => "",
                    Type::List(_) => "\n",
                    _ => " ",
                };
                for (index, item) in list.iter().enumerate() {
                    text.push_str(if index > 0 { between } else { "" });
                    self.print(&item, item_type(ty), spacing, span, text)?;
                }
            }
            other => text.push_str(&other.show(self.world.rules)),
        }
        Ok(())
    }
}

fn item_type(list: &Type) -> &Type {
    list.item().unwrap_or(&Type::Any)
}

pub fn unprintable(what: &str, span: Span) -> Failure {
    Diagnostic::error(format!("{what} cannot hold `never`"))
        .at(span, "this does")
        .hint("say what to print for it, as in `if x == never then -1 else x`")
        .into()
}

pub(super) fn never_as_list(span: Span) -> Failure {
    Diagnostic::error("`never` cannot be used as a string")
        .at(span, "this is `never`")
        .hint("a string whose braces hold `never` is `never`; test that value first")
        .into()
}
