//! A `limits` block, sorted by what each line can be used for.

pub mod bounds;
pub mod distance;
pub mod facts;
pub mod graph;
pub mod pieces;
pub mod reads;
mod repeated_search;
pub mod solution;
pub mod stock;

use bounds::{Bound, conjuncts};
use facts::counted_list;
use graph::Graph;
use reads::{Part, Parts, reads};
use solution::{SolutionLimits, reads_solution};

use crate::budget::Budget;
use crate::diagnostic::{Diagnostic, Fallible, Span};
use crate::model::{Case, World};
use crate::position::Axis;
use crate::rules::{
    BinaryOp, BoardFormat, Builtin, Count, Expr, ExprKind, InputItem, LimitKind, Rules, Type, Unit,
};
use crate::search::Engine;

/// A test that an input must pass. A range is one too.
pub struct Condition {
    pub test: Expr,
    pub reads: Parts,
}

pub struct Holds<'r> {
    pub values: &'r Expr,
    pub shapes: Option<&'r Expr>,
    pub times: Option<&'r Expr>,
    pub span: Span,
    /// The line comes from outside the puzzle, and so allows no value that the puzzle does not.
    pub narrows: bool,
}

pub struct Limits<'r> {
    pub rules: &'r Rules,
    pub budget: &'r Budget,
    pub engine: Engine,
    pub span: Span,
    pub conditions: Vec<Condition>,
    pub holds: Vec<Holds<'r>>,
    pub graphs: Vec<Graph<'r>>,
    pub solution: SolutionLimits,
}

impl<'r> Limits<'r> {
    /// Lines that start at or after `own_end` were added to the puzzle's text, to narrow it.
    pub fn new(
        rules: &'r Rules,
        own_end: usize,
        budget: &'r Budget,
        engine: Engine,
    ) -> Fallible<Self> {
        let block = rules.limits.as_ref().ok_or_else(|| {
            Diagnostic::error("this puzzle has no `limits` block")
                .hint("say which inputs the judge allows, as in\n  limits {\n    N in 1..100\n    board holds [0, 1]\n  }")
        })?;
        let (conditions, holds) = Default::default();
        let mut limits = Self {
            rules,
            budget,
            engine,
            span: block.span,
            conditions,
            holds,
            graphs: Vec::new(),
            solution: SolutionLimits::new(rules),
        };
        for line in &block.lines {
            let span = line.span;
            match &line.kind {
                LimitKind::Range { name, values } => {
                    let number = Expr {
                        kind: ExprKind::Input(*name),
                        ty: Type::Number,
                        span,
                    };
                    let kind = ExprKind::Binary(BinaryOp::In, number.into(), values.clone().into());
                    limits.require(&Expr::new(kind, Type::Truth, span));
                }
                LimitKind::Condition(condition) => limits.require(condition),
                LimitKind::Holds {
                    values,
                    shapes,
                    times,
                } => {
                    limits.holds.push(Holds {
                        values,
                        shapes: shapes.as_ref(),
                        times: times.as_ref(),
                        span,
                        narrows: span.start >= own_end,
                    });
                }
                LimitKind::Graph(limit) => {
                    let graph = Graph { limit, span };
                    graph
                        .implied(&limits)
                        .iter()
                        .for_each(|it| limits.require(it));
                    limits.graphs.push(graph);
                }
                LimitKind::Solvable => limits.solution.promise = Some(span),
            }
        }
        Ok(limits)
    }

    fn require(&mut self, condition: &Expr) {
        let rules = self.rules;
        let condition_of = |test: Expr| Condition {
            reads: reads(rules, [&test]),
            test,
        };
        for test in conjuncts(condition) {
            if test.mentions(rules, reads_solution) {
                self.solution.require(rules, test);
                continue;
            }
            let whole = condition_of(test.clone());
            let parts: Vec<_> = each_on(test).into_iter().map(condition_of).collect();
            // A part that reads less can be met earlier.
            if parts.iter().any(|part| part.reads != whole.reads) {
                self.conditions.extend(parts);
            } else {
                self.conditions.push(whole);
            }
        }
    }

    pub fn world(&self, case: &Case) -> World<'r> {
        World::new(self.rules, case.clone(), self.budget, self.engine.solver())
    }

    pub fn case_items(&self) -> &'r [InputItem] {
        self.rules
            .input
            .cases
            .as_ref()
            .map_or(&[], |cases| &cases.items)
    }

    pub fn items(&self) -> impl Iterator<Item = &'r InputItem> + use<'r> {
        self.rules.input.header.iter().chain(self.case_items())
    }

    pub fn item_named(&self, name: usize) -> Option<&'r InputItem> {
        self.items().find(|item| names_of(item).contains(&name))
    }

    /// The limit that makes a graph of this list of records, if one does.
    pub fn graph_of(&self, name: usize) -> Option<Graph<'r>> {
        let mut graphs = self.graphs.iter().copied();
        graphs.find(|graph| graph.limit.edges == name)
    }

    pub fn board_format(&self) -> Option<&'r BoardFormat> {
        self.items().find_map(|item| match item {
            InputItem::Board(format) => Some(format),
            _ => None,
        })
    }

    /// What the conditions say of a number, a length, or the size of an unsized board.
    pub fn bounds(&self, part: Part) -> Vec<Bound<'_>> {
        let is_part = |expr: &Expr| match expr.kind {
            ExprKind::Input(name) => part == Part::Name(name),
            ExprKind::Builtin(Builtin::Extent(Axis::Row)) => part == Part::Height,
            ExprKind::Builtin(Builtin::Extent(Axis::Col)) => part == Part::Width,
            _ => counted_list(expr).is_some_and(
                |list| matches!(list.kind, ExprKind::Input(name) if part == Part::Length(name)),
            ),
        };
        self.conditions
            .iter()
            .flat_map(|condition| bounds::bounds(&condition.test, &is_part, 0))
            .collect()
    }

    /// What the `holds` lines read.
    pub fn stock_reads(&self) -> Parts {
        reads(
            self.rules,
            self.holds
                .iter()
                .flat_map(|line| [Some(line.values), line.shapes, line.times])
                .flatten(),
        )
    }
}

/// `a on P` and `b on P`, for `[a, b] on P`.
fn each_on(test: &Expr) -> Vec<Expr> {
    let ExprKind::Binary(BinaryOp::On, subject, place) = &test.kind else {
        return Vec::new();
    };
    let on = |item: &Expr| Expr {
        kind: ExprKind::Binary(BinaryOp::On, item.clone().into(), place.clone()),
        ty: test.ty.clone(),
        span: test.span,
    };
    match &subject.kind {
        ExprKind::List(items) => items.iter().map(on).collect(),
        _ => Vec::new(),
    }
}

/// The names, or the fields of a record, that an item gives.
pub fn names_of(item: &InputItem) -> &[usize] {
    match item {
        InputItem::Numbers(names) => names,
        InputItem::Single { name, .. }
        | InputItem::List { name, .. }
        | InputItem::Records { name, .. }
        | InputItem::Grid { name, .. } => std::slice::from_ref(name),
        _ => &[],
    }
}

/// The parts that are chosen for some items of the `input` block, in the order of reading.
pub fn parts_of(items: &[InputItem]) -> Vec<Part> {
    let parts = |item: &InputItem| match item {
        InputItem::Board(format) if format.sizes.is_empty() => {
            vec![Part::Height, Part::Width, Part::Cells]
        }
        InputItem::Board(_) => vec![Part::Cells],
        InputItem::Single {
            name,
            unit: Unit::Word | Unit::Line,
        }
        | InputItem::List {
            name,
            count: Count::UntilEnd | Count::UntilLineEnd,
            ..
        }
        | InputItem::Records {
            name,
            count: Count::UntilEnd | Count::UntilLineEnd,
            ..
        } => {
            vec![Part::Length(*name), Part::Name(*name)]
        }
        _ => names_of(item).iter().copied().map(Part::Name).collect(),
    };
    items.iter().flat_map(parts).collect()
}

/// Whether an expression is values written out.
fn is_literal(expr: &Expr) -> bool {
    use ExprKind::{Char, List, Negate, Number, Range};
    !expr.has_part(&mut |part| {
        !matches!(
            part.kind,
            Number(_) | Char(_) | Negate(_) | List(_) | Range(..)
        )
    })
}
