//! The limits that one case breaks, each shown at its place in the input.

use super::limits::distance::shortfall;
use super::limits::graph::{Flaw, Graph};
use super::limits::reads::{Part, Parts};
use super::limits::stock::{Excess, Stock};
use super::limits::{Condition, Limits};
use crate::diagnostic::{Diagnostic, Failure, Fallible, Origin, Span};
use crate::input::Layout;
use crate::model::{Evaluator, Findings, List, Scope, Value, World};
use crate::plural::counted;
use crate::rules::{BinaryOp, Expr, ExprKind};

/// How many blamed values are looked for in a list, to point at one.
const SEARCHED_ITEMS: usize = 8;

pub struct Inspection<'a> {
    pub limits: &'a Limits<'a>,
    pub world: World<'a>,
    pub layout: &'a Layout,
    pub text: &'a str,
}

impl Inspection<'_> {
    /// With `known`, only the limits that read no more than that.
    pub fn breaches(&self, known: Option<&Parts>) -> Fallible<Vec<Diagnostic>> {
        let limits = self.limits;
        let can_test = |reads: &Parts| known.is_none_or(|known| reads.is_subset(known));
        let conditions = limits
            .conditions
            .iter()
            .filter(|condition| can_test(&condition.reads));
        let has_stock = !limits.holds.is_empty()
            && can_test(&limits.stock_reads())
            && can_test(&[Part::Cells].into());
        let graphs = limits
            .graphs
            .iter()
            .filter(|graph| can_test(&[Part::Name(graph.limit.edges)].into()));
        let outcomes = conditions
            .map(|condition| self.condition(condition))
            .chain(graphs.map(|graph| self.graph(graph)))
            .chain(has_stock.then(|| self.stock()));
        // An error in one limit most often comes of breaking another, which is then the one to name.
        let (mut breaches, mut fault) = (Vec::new(), None);
        for outcome in outcomes {
            match outcome {
                Ok(breach) => breaches.extend(breach),
                Err(error @ Failure::Fault(_)) => fault = fault.or(Some(error)),
                Err(exhausted) => return Err(exhausted),
            }
        }
        if !breaches.is_empty() || known.is_some() {
            return Ok(breaches);
        }
        fault.map_or(Ok(breaches), Err)
    }

    pub fn solution(&self) -> Fallible<Vec<Diagnostic>> {
        let limits = self.limits;
        let Some(promise) = limits.solution.promise else {
            return Ok(Vec::new());
        };
        let Some(findings) = limits.search(&self.world)?.findings else {
            let breach = Diagnostic::error("the input has no solution");
            return Ok(vec![breach.at(promise, "the limits promise one")]);
        };
        let unmet = limits.standing(&self.world, &findings)?.unmet.into_iter();
        let breach = |index: usize| {
            let test = &limits.solution.tests[index].test;
            let label = self.comparison(test, Some(&findings))?;
            Ok(Diagnostic::error("the input's solution breaks a limit").at(test.span, label))
        };
        unmet.map(breach).collect()
    }

    fn condition(&self, condition: &Condition) -> Fallible<Option<Diagnostic>> {
        let test = &condition.test;
        if self.world.evaluator().truth(test)? {
            return Ok(None);
        }
        let mut breach = Diagnostic::error("the input breaks a limit");
        let blamed = shortfall(&self.world, test)?;
        let cell = self
            .world
            .case
            .board
            .as_ref()
            .and_then(|board| blamed.cells.iter().find_map(|&cell| board.shape.cell(cell)));
        for part in &condition.reads {
            breach = match (*part, cell) {
                (Part::Name(name), _) => self.name(breach, name, &blamed.items),
                (Part::Length(name), _) if condition.reads.contains(&Part::Name(name)) => breach,
                (Part::Length(name), _) => self.name(breach, name, &[]),
                (Part::Cells, Some(cell)) => self.cell(breach, cell),
                (Part::Case, _) => breach,
                _ => self.board(breach),
            };
        }
        breach.labels.dedup();
        Ok(Some(breach.at(test.span, self.comparison(test, None)?)))
    }

    /// Why a test fails.
    fn comparison(&self, test: &Expr, findings: Option<&Findings>) -> Fallible<String> {
        let mut evaluator = Evaluator::new(
            &self.world,
            Scope {
                findings,
                ..Scope::default()
            },
        );
        let sides = match test.kind {
            ExprKind::Binary(BinaryOp::Compare(_) | BinaryOp::In, ..) => test.children(),
            _ => Vec::new(),
        };
        let sides: Vec<_> = sides
            .into_iter()
            .map(|side| Ok(self.show(&evaluator.value(side)?)))
            .collect::<Fallible<_>>()?;
        Ok(match (&test.kind, sides.as_slice()) {
            (ExprKind::Binary(BinaryOp::In, ..), [item, list]) => {
                format!("{item} is not in {list}")
            }
            (_, [left, right]) => format!("this compares {left} with {right}"),
            _ => "this does not hold".into(),
        })
    }

    fn show(&self, value: &Value) -> String {
        match value {
            Value::List(List::Numbers(low, high)) => format!("{low}..{high}"),
            other => other.show(self.limits.rules),
        }
    }

    /// Points at a value of the input or, in a list, at one of the `blamed` items.
    fn name(&self, breach: Diagnostic, name: usize, blamed: &[Value]) -> Diagnostic {
        let (span, value) = (self.layout.inputs[name], &self.world.case.inputs[name]);
        let called = &self.limits.rules.input.names[name].name;
        let index = match value {
            Value::List(List::Text(_)) | Value::Number(_) | Value::Char(_) => {
                let label = format!("`{called}` is {}", self.show(value));
                return breach.label(Origin::Input, span, label);
            }
            Value::List(list) => blamed
                .iter()
                .take(SEARCHED_ITEMS)
                .find_map(|item| list.index_of(item)),
            _ => None,
        };
        match index {
            Some(index) => self.item(breach, name, index),
            None => {
                let first = self.text[span.start..span.end]
                    .split(char::is_whitespace)
                    .next();
                let first = Span::new(span.start, span.start + first.map_or(0, str::len));
                breach.label(Origin::Input, first, format!("`{called}` starts here"))
            }
        }
    }

    fn item(&self, breach: Diagnostic, name: usize, index: usize) -> Diagnostic {
        let place = self
            .layout
            .items
            .as_ref()
            .and_then(|items| items[name].get(index));
        let label = format!("`{}[{index}]`", self.limits.rules.input.names[name].name);
        breach.label(
            Origin::Input,
            *place.unwrap_or(&self.layout.inputs[name]),
            label,
        )
    }

    fn graph(&self, graph: &Graph) -> Fallible<Option<Diagnostic>> {
        let edges = graph.limit.edges;
        let breach = graph.flaw(&self.world)?.map(|flaw| match flaw {
            Flaw::Cycle(index) => {
                self.item(Diagnostic::error("an edge closes a cycle"), edges, index)
            }
            Flaw::Apart(a, b) => {
                let breach = Diagnostic::error(format!("no path joins the nodes {a} and {b}"));
                self.name(breach, edges, &[])
            }
        });
        Ok(breach.map(|breach| breach.at(graph.span, "this does not hold")))
    }

    fn cell(&self, breach: Diagnostic, cell: usize) -> Diagnostic {
        let Some((board, layout)) = self
            .world
            .case
            .board
            .as_ref()
            .zip(self.layout.board.as_ref())
        else {
            return breach;
        };
        let position = board
            .shape
            .position(cell)
            .show(self.limits.rules.has_floors);
        let value = self.show(&Value::on_board(board, board.value(cell)));
        breach.label(
            Origin::Input,
            layout.cell(self.text, cell),
            format!("{position} holds {value}"),
        )
    }

    fn board(&self, breach: Diagnostic) -> Diagnostic {
        match &self.layout.board {
            Some(layout) => breach.label(
                Origin::Input,
                layout.cell(self.text, 0),
                "the board starts here",
            ),
            None => breach,
        }
    }

    fn stock(&self) -> Fallible<Option<Diagnostic>> {
        let (stock, board) = (Stock::new(self.limits, &self.world)?, self.world.board()?);
        let holding =
            |value| (0..board.shape.cells()).filter(move |&cell| board.value(cell) == value);
        let show = |value| self.show(&Value::on_board(board, value));
        let point = |breach, cell: Option<usize>| match cell {
            Some(cell) => self.cell(breach, cell),
            None => self.board(breach),
        };
        Ok(stock.excess(board).map(|excess| match excess {
            Excess::Foreign { value } => {
                let breach = Diagnostic::error(format!(
                    "the limits do not let the board hold {}",
                    show(value)
                ));
                let lines = self.limits.holds.iter();
                lines.fold(point(breach, holding(value).next()), |breach, line| {
                    breach.at(line.span, "")
                })
            }
            Excess::Misshapen { value, line } => {
                let breach =
                    Diagnostic::error(format!("the piece {} has another shape", show(value)));
                point(breach, holding(value).next()).at(line, "this lists its shapes")
            }
            Excess::Pieces { count, line } => {
                let breach =
                    Diagnostic::error(format!("the board has {}", counted(count, "such piece")));
                self.board(breach).at(line, "this limits how many")
            }
            Excess::Count {
                value,
                count,
                quota,
            } => {
                let breach = Diagnostic::error(format!(
                    "the board has {} that {} {}",
                    counted(count, "cell"),
                    if count == 1 { "holds" } else { "hold" },
                    show(value)
                ));
                let one_too_many = stock
                    .times(value)
                    .last()
                    .and_then(|most| holding(value).nth(most.try_into().ok()?));
                point(breach, one_too_many).at(quota, "this limits how many")
            }
        }))
    }
}
