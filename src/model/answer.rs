//! The text that a case prints.

use std::rc::Rc;

use super::{Evaluator, List, Scope, Totals, Value, World};
use crate::board::{Distances, Place};
use crate::diagnostic::{Diagnostic, Fallible, Span};
use crate::rules::Fragment;

/// What a search found about the best solutions. The optional parts are there if they were asked for.
#[derive(Clone, Default)]
pub struct Findings {
    pub totals: Totals,
    pub ways: Option<i64>,
    pub best_cells: Option<Rc<Place>>,
    pub arrival: Option<Rc<Distances>>,
}

impl World<'_> {
    /// The answer less its last newline. `findings` is `None` when there is no solution.
    pub fn answer(&self, findings: Option<&Findings>) -> Fallible<String> {
        let answer = &self.rules.answer;
        if findings.is_some()
            && let Ok(text) = self.fill(&answer.solved, findings)?
        {
            return Ok(text);
        }
        self.fill(&answer.otherwise, None)?
            .map_err(|span| unprintable("the `else` of an answer", span).into())
    }

    /// The text, or where a value in it is `never`.
    fn fill(
        &self,
        fragments: &[Fragment],
        findings: Option<&Findings>,
    ) -> Fallible<Result<String, Span>> {
        let mut evaluator = Evaluator::new(
            self,
            Scope {
                findings,
                ..Scope::default()
            },
        );
        let mut text = String::new();
        for fragment in fragments {
            match fragment {
                Fragment::Text(part) => text.push_str(part),
                Fragment::Value(expr) => match evaluator.value(expr)? {
                    Value::Never => return Ok(Err(expr.span)),
                    value => self.print(&value, expr.span, &mut text)?,
                },
            }
        }
        Ok(Ok(text))
    }

    fn print(&self, value: &Value, span: Span, text: &mut String) -> Fallible<()> {
        self.budget.tick(8)?;
        match value {
            Value::Never => return Err(unprintable("a list in an answer", span).into()),
            Value::Char(letter) => text.push(*letter),
            Value::List(List::Text(letters)) => text.extend(letters.iter()),
            Value::List(list) => {
                for (index, item) in list.iter().enumerate() {
                    if index > 0 {
                        text.push(
                            if matches!(&item, Value::List(row) if !matches!(row, List::Text(_))) {
                                '\n'
                            } else {
                                ' '
                            },
                        );
                    }
                    self.print(&item, span, text)?;
                }
            }
            other => text.push_str(&other.show(self.rules)),
        }
        Ok(())
    }
}

fn unprintable(what: &str, span: Span) -> Diagnostic {
    Diagnostic::error(format!("{what} cannot hold `never`"))
        .at(span, "this does")
        .hint("say what to print for it, as in `if x == never then -1 else x`")
}
