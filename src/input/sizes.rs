//! Works out the counts, sizes and alphabets that depend on what has been read.

use super::alphabet::Alphabet;
use super::items::ItemReader;
use crate::board::Shape;
use crate::diagnostic::{Diagnostic, Fallible, Origin, Span};
use crate::model::{List, Value, World};
use crate::rules::{BoardFormat, Expr, ExprKind};

impl ItemReader<'_> {
    fn value(&self, expr: &Expr) -> Fallible<Value> {
        Ok(match expr.kind {
            // A count is asked for each case and each record, and is nearly always one of these.
            ExprKind::Number(number) => Value::Number(number),
            ExprKind::Input(name) => self.case.inputs[name].clone(),
            ExprKind::Local(field) => self.fields[field].clone(),
            _ => {
                let world = World::new(self.rules, self.case.clone(), self.budget, self.solver);
                world
                    .evaluator()
                    .with_locals(self.fields.clone())
                    .value(expr)?
            }
        })
    }

    fn number(&self, expr: &Expr) -> Fallible<i64> {
        match self.value(expr)? {
            Value::Number(number) => Ok(number),
            _ => Err(Diagnostic::error("a size cannot be `never`")
                .at(expr.span, "")
                .into()),
        }
    }

    pub fn list(&self, expr: &Expr) -> Fallible<List> {
        Ok(self.value(expr)?.into_list())
    }

    /// How many of something there are.
    pub fn count(&self, expr: &Expr, of: &str) -> Fallible<usize> {
        let count = self.number(expr)?;
        usize::try_from(count).map_err(|_| {
            let fault = Diagnostic::error(format!("the number of {of} cannot be negative"));
            self.citing(fault, expr)
                .at(expr.span, format!("this is {count}"))
                .into()
        })
    }

    pub fn alphabet(&self, format: &BoardFormat) -> Fallible<Alphabet> {
        match &format.alphabet {
            Some(chars) => Ok(Alphabet::of(&self.list(chars)?)),
            None => Ok(Alphabet::default()),
        }
    }

    /// Points at the input's number, if `expr` is just its name.
    pub fn citing(&self, diagnostic: Diagnostic, expr: &Expr) -> Diagnostic {
        match expr.kind {
            ExprKind::Input(name) => {
                let label = format!("this is {}", self.rules.input.names[name].name);
                diagnostic.label(Origin::Input, self.layout.inputs[name], label)
            }
            _ if !self.open.is_empty() => {
                let here = Span::new(self.cursor.at, self.cursor.at);
                diagnostic.label(Origin::Input, here, "the input is read up to here")
            }
            _ => diagnostic,
        }
    }

    pub fn shape(&self, sizes: &[Expr]) -> Fallible<Option<Shape>> {
        let [first, .., last] = sizes else {
            return Ok(None);
        };
        let numbers = sizes.iter().map(|size| self.number(size));
        let numbers: Vec<i64> = numbers.collect::<Fallible<_>>()?;
        let shape = Shape::new(&numbers).map_err(|fault| {
            let by_blame = |&(_, &number): &(_, &i64)| (number < 1, number);
            let (worst, _) = sizes
                .iter()
                .zip(&numbers)
                .max_by_key(by_blame)
                .unwrap_or((first, &0));
            let numbers: Vec<_> = numbers.iter().map(i64::to_string).collect();
            self.citing(Diagnostic::error(fault.to_string()), worst).at(
                first.span.to(last.span),
                format!("this is {}", numbers.join(" by ")),
            )
        })?;
        Ok(Some(shape))
    }
}
