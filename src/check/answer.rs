//! What a puzzle prints, and what its levels expect.

use super::checker::Checker;
use super::repeats;
use super::scope::{Need, Scope};
use super::types::Type;
use crate::diagnostic::{Diagnostic, Span};
use crate::rules::{Answer, Expr, ExprKind, Fragment, Level, ResultName};
use crate::syntax::tree::{self, StatementKind};

impl<'t> Checker<'t> {
    pub fn answer(&mut self) {
        let written = self.outline.answer;
        let solved = match written.and_then(|answer| answer.solved.as_ref()) {
            Some(fragments) => self.fragments(fragments, Scope::Answer),
            None => self.totals(),
        };
        let otherwise = match written.and_then(|answer| answer.otherwise.as_ref()) {
            Some(fragments) => self.fragments(fragments, Scope::Otherwise),
            None => vec![Fragment::Text("-1".into())],
        };
        let read = |need| self.frame.reads.iter().find(|read| read.need == need);
        self.rules.answer = Answer {
            solved,
            otherwise,
            reads_ways: read(Need::Ways).map(|read| read.origin),
            reads_best_cells: read(Need::BestCells).is_some(),
            reads_arrival: read(Need::Arrival).is_some(),
            reads_whole_ways: read(Need::Ways).is_some(),
            ..Answer::default()
        };
    }

    /// The answer that is printed by default.
    fn totals(&mut self) -> Vec<Fragment> {
        let end = self.source.trim_end().len();
        let span = Span::new(end, end);
        if !self.outline.has_goal {
            let error = Diagnostic::error("this puzzle has no goal")
                .at(span, "it ends here")
                .hint(
                    "add one, as in `goal at 'E'`, or say what to print, as in `answer arrival[p]`",
                );
            self.error(error);
        }
        let totals = (0..self.outline.totals.len()).flat_map(|index| {
            let kind = ExprKind::Result(ResultName::Total(index));
            [
                Fragment::Text(" ".into()),
                Fragment::Value(Expr::new(kind, Type::Number, span)),
            ]
        });
        totals.skip(1).collect()
    }

    fn fragments(&mut self, fragments: &'t [tree::Fragment<'t>], scope: Scope) -> Vec<Fragment> {
        let checked = fragments.iter().map(|fragment| match fragment {
            tree::Fragment::Text(text) => Fragment::Text(text.clone()),
            tree::Fragment::Value(value) => {
                Fragment::Value(self.within(scope, |this| this.printed(value)))
            }
        });
        checked.collect()
    }

    fn printed(&mut self, value: &'t tree::Expr<'t>) -> Expr {
        let found = self.infer(value);
        let hint = match found.ty.core() {
            (Type::Any | Type::Number | Type::Char | Type::Symbol, ..=2) => return found.expr,
            (Type::Truth, _) => "write `if ... then 1 else 0`",
            (Type::Position, _) => "print `[p.row, p.col]`, or `count` a list",
            _ => "an answer holds numbers, chars or symbols, in lists at most two deep",
        };
        let error = Diagnostic::error(format!("{} cannot be printed", found.ty));
        self.error(error.at(value.span, "").hint(hint));
        found.expr
    }

    pub fn levels(&mut self) {
        let levels = self
            .outline
            .statements
            .iter()
            .filter_map(|statement| match &statement.kind {
                StatementKind::Level(level) => Some(level),
                _ => None,
            });
        let names = levels
            .clone()
            .map(|level| (level.name.as_str(), level.name_span));
        self.errors(repeats(names, |name| {
            format!("level \"{name}\" is declared")
        }));
        for level in levels {
            let keywords = level
                .lines
                .iter()
                .map(|line| (line.keyword.text, line.keyword.span));
            self.errors(repeats(keywords, |keyword| format!("`{keyword}` is given")));
            let line = |keyword| level.lines.iter().find(|line| line.keyword.text == keyword);
            self.rules.levels.push(Level {
                name: level.name.clone(),
                input: line("input")
                    .map(|line| line.text.clone())
                    .unwrap_or_default(),
                expect: line("expect").map(|line| (line.text.clone(), line.span)),
            });
        }
    }
}
