//! What a puzzle prints, and what its levels expect.

use super::checker::Checker;
use super::repeats;
use super::scope::{Need, Scope};
use super::text::fragments_of;
use crate::diagnostic::{Diagnostic, Span};
use crate::rules::{Answer, Expr, ExprKind, Fragment, Level, ResultName, Type};
use crate::syntax::tree::{self, StatementKind};

impl<'t> Checker<'t> {
    pub fn answer(&mut self) {
        let written = self.outline.answer;
        let mut ranking = self.outline.ranking.iter();
        self.frame.in_answer =
            ranking.any(|it| self.outline.last_value_rank(it.name.text).is_some());
        let solved = match written.and_then(|answer| answer.solved.as_ref()) {
            Some(value) => self.fragments(value, Scope::Answer),
            None => self.totals(),
        };
        let otherwise = match written.and_then(|answer| answer.otherwise.as_ref()) {
            Some(value) => self.fragments(value, Scope::Otherwise),
            None => vec![Fragment::Text("-1".into())],
        };
        self.frame.in_answer = false;

        let is_route = |kind: &ExprKind| {
            matches!(
                kind,
                ExprKind::Result(ResultName::Route | ResultName::RouteCells)
            )
        };
        let reads_route = |it: &Fragment| {
            it.value()
                .is_some_and(|it| it.mentions(&self.rules, is_route))
        };
        let first_route_fragment = solved.iter().position(reads_route);
        let read = |need| self.frame.reads.iter().find(|read| read.need == need);
        self.rules.answer = Answer {
            solved,
            otherwise,
            reads_ways: read(Need::Ways).map(|read| read.origin),
            reads_whole_ways: read(Need::WholeWays).is_some(),
            reads_best_cells: read(Need::BestCells).is_some(),
            reads_arrival: read(Need::Arrival).is_some() && !self.outline.has_goal,
            arrivals: std::mem::take(&mut self.rules.answer.arrivals),
            first_route_fragment,
        };
    }

    /// The answer that is printed by default.
    fn totals(&mut self) -> Vec<Fragment> {
        let end = self.source.trim_end().len();
        let span = Span::new(end, end);
        if !self.outline.has_goal && !self.outline.is_partial {
            let error = Diagnostic::error("this puzzle has no goal")
                .at(span, "it ends here")
                .hint(
                    "add one, as in `goal at 'E'`, or say what to print, as in `answer arrival[p]`",
                );
            self.error(error);
        }
        let totals = (0..self.outline.ranking.len().max(1)).flat_map(|index| {
            let kind = ExprKind::Result(ResultName::Total(index));
            [
                Fragment::Text(" ".into()),
                Fragment::Value(Expr::new(kind, Type::Number, span)),
            ]
        });
        totals.skip(1).collect()
    }

    fn fragments(&mut self, value: &'t tree::Expr<'t>, scope: Scope) -> Vec<Fragment> {
        fragments_of(self.within(scope, |this| this.printed(value)))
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
