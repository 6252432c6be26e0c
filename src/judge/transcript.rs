//! What a puzzle prints for an input, and how much of that any right program must print too.

use crate::diagnostic::Fallible;
use crate::model::{Evaluator, Findings, Scope, Value, World};
use crate::rules::{Expr, ExprKind, Fragment, ResultName, Type};
use crate::solved::Solved;

#[derive(Clone, Default)]
pub struct Transcript {
    /// The answer of each case, with its newline.
    pub text: String,
    /// How many lines come before the first that depends on which best route was taken.
    pub lines_before_route: Option<usize>,
}

impl Transcript {
    pub fn add(&mut self, solved: &Solved) -> Fallible<()> {
        let world = solved.model.world;
        if self.lines_before_route.is_none()
            && world.rules.answer.first_route_fragment.is_some()
            && solved.outcome.route.is_some()
            && let Some(findings) = &solved.outcome.findings
            && let Some(prefix) = (Prefix {
                world,
                findings,
                text: String::new(),
            })
            .of(&solved.answer)?
        {
            self.lines_before_route =
                Some(self.text.lines().count() + prefix.matches('\n').count());
        }
        if self.text.capacity() - self.text.len() <= solved.answer.len() {
            world
                .budget
                .reserve(self.text.len() + solved.answer.len())?;
        }
        self.text.extend([&solved.answer, "\n"]);
        Ok(())
    }

    /// The part of an output that is to be compared: with `exact`, all of it.
    pub fn compared<'t>(&self, output: &'t str, exact: bool) -> &'t str {
        let lines = self
            .lines_before_route
            .filter(|_| !exact)
            .unwrap_or(usize::MAX);
        &output[..output.split_inclusive('\n').take(lines).map(str::len).sum()]
    }
}

/// Prints an answer up to where it first reads the route. Each method says whether it got there.
struct Prefix<'a> {
    world: &'a World<'a>,
    findings: &'a Findings,
    text: String,
}

impl<'a> Prefix<'a> {
    fn of(mut self, printed: &str) -> Fallible<Option<String>> {
        let solved = &self.world.rules.answer.solved;
        let is_cut = self.fragments(solved, &[])?;
        // Otherwise a value was `never`, and the `else` was printed.
        let is_printed =
            printed.starts_with(&self.text) && self.evaluator(&[]).fill(solved)?.is_ok();
        Ok((is_cut && is_printed).then_some(self.text))
    }

    fn evaluator(&self, locals: &[Value]) -> Evaluator<'a> {
        let scope = Scope {
            findings: Some(self.findings),
            ..Scope::default()
        };
        Evaluator::new(self.world, scope).with_locals(locals.to_vec())
    }

    fn reads_route(&self, expr: &Expr) -> bool {
        expr.mentions(self.world.rules, |kind| {
            matches!(
                kind,
                ExprKind::Result(ResultName::Route | ResultName::RouteCells)
            )
        })
    }

    fn fragments(&mut self, fragments: &[Fragment], locals: &[Value]) -> Fallible<bool> {
        for fragment in fragments {
            match fragment {
                Fragment::Text(text) => self.text.push_str(text),
                Fragment::Value(expr) if self.value(expr, locals)? => return Ok(true),
                Fragment::Value(_) => {}
            }
        }
        Ok(false)
    }

    fn value(&mut self, expr: &Expr, locals: &[Value]) -> Fallible<bool> {
        let mut evaluator = self.evaluator(locals);
        match &expr.kind {
            _ if !self.reads_route(expr) => {
                self.text.extend(evaluator.text(expr)?);
                Ok(false)
            }
            ExprKind::Text(fragments) => self.fragments(fragments, locals),
            ExprKind::If(condition, then, otherwise) if !self.reads_route(condition) => self.value(
                if evaluator.truth(condition)? {
                    then
                } else {
                    otherwise
                },
                locals,
            ),
            ExprKind::Call(function, arguments)
                if !arguments.iter().any(|it| self.reads_route(it)) =>
            {
                let arguments: Vec<_> = arguments
                    .iter()
                    .map(|it| evaluator.value(it))
                    .collect::<Fallible<_>>()?;
                self.value(&self.world.rules.functions[*function].body, &arguments)
            }
            ExprKind::List(lines) if matches!(expr.ty.item(), Some(Type::List(_))) => {
                for (index, line) in lines.iter().enumerate() {
                    self.text.extend((index > 0).then_some('\n'));
                    if self.value(line, locals)? {
                        return Ok(true);
                    }
                }
                Ok(false)
            }
            _ => Ok(true),
        }
    }
}
