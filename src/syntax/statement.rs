//! Builds statements and their clauses.

use super::clause::{choice, clauses};
use super::expression::{all_exprs, expr_in, generator, generators, optional_expr};
use super::node::Node;
use super::tree::*;
use super::{Parsed, Rule, block, text};
use crate::rules::Overflow;

pub fn statement<'s>(node: &Node<'s>) -> Parsed<Statement<'s>> {
    let kind = match node.rule() {
        Rule::title => StatementKind::Title(text::string(&node.get(Rule::string))?),
        Rule::input => StatementKind::Input(block::input_items(node)?),
        Rule::zeros => StatementKind::Zeros(all_exprs(&node.get(Rule::sizes))?),
        Rule::definition => StatementKind::Let(Let {
            name: node.name(),
            parameters: node
                .find(Rule::parameters)
                .map(|list| list.names())
                .transpose()?,
            body: expr_in(node)?,
        }),
        Rule::tile => StatementKind::Tile(Tile {
            name: node.name(),
            place: expr_in(node)?,
            solid: node.has(Rule::kw_solid),
            sink: node.has(Rule::kw_sink),
        }),
        Rule::table => StatementKind::Table(Table {
            name: node.name(),
            index: generator(&node.get(Rule::domain))?,
            value: expr_in(node)?,
        }),
        Rule::field => StatementKind::Field(field(node)?),
        Rule::counter | Rule::mode | Rule::subset | Rule::array => {
            StatementKind::Variable(variable(node)?)
        }
        Rule::group => StatementKind::Group(Group {
            name: node.name(),
            single: node.has(Rule::kw_piece),
            shaped: node.has(Rule::kw_shaped),
            overlapping: node.has(Rule::kw_overlapping),
            place: expr_in(node)?,
        }),
        Rule::start => StatementKind::Start(expr_in(node)?),
        Rule::move_statement => StatementKind::Move(Move {
            kind: match node.keyword().text {
                "then" => MoveKind::Then,
                "settle" => MoveKind::Settle,
                _ => MoveKind::Player,
            },
            name: node.name(),
            by: optional_expr(node)?,
            together: node.has(Rule::kw_together),
            choices: generators(node)?,
            clauses: clauses(node)?,
        }),
        Rule::trigger if node.has(Rule::kw_move) => StatementKind::OnMove(clauses(node)?),
        Rule::trigger => StatementKind::OnEnter(optional_expr(node)?, clauses(node)?),
        Rule::always => StatementKind::Always(expr_in(node)?, fallback(node)?),
        Rule::goal => StatementKind::Goal(expr_in(node)?),
        Rule::ranking => StatementKind::Ranking(ranking(node)?),
        Rule::show => StatementKind::Show(show(node)?),
        Rule::answer => StatementKind::Answer(Answer {
            solved: optional_expr(node)?,
            otherwise: fallback(node)?,
        }),
        Rule::limits => StatementKind::Limits(block::limits(node)?),
        Rule::level => StatementKind::Level(block::level(node)?),
        rule => unreachable!("{rule:?} is not a statement"),
    };
    Ok(Statement {
        keyword: node.keyword(),
        span: node.span(),
        kind,
    })
}

fn field<'s>(node: &Node<'s>) -> Parsed<Field<'s>> {
    let (subject, condition) = one_or_two(node)?;
    let kind = if node.has(Rule::kw_distance) {
        FieldKind::Distance(subject, clauses(node)?)
    } else if node.has(Rule::kw_regions) {
        FieldKind::Regions(subject, clauses(node)?)
    } else {
        FieldKind::Arrival {
            key: subject,
            condition,
        }
    };
    let parameters = node.find(Rule::parameters).map(|list| list.names());
    Ok(Field {
        name: node.name(),
        parameters: parameters.transpose()?.unwrap_or_default(),
        kind,
    })
}

fn ranking<'s>(node: &Node<'s>) -> Parsed<Vec<Ranked<'s>>> {
    let mut maximized = false;
    let directions = node.parts().filter_map(|part| {
        match part.rule() {
            Rule::kw_minimize => maximized = false,
            Rule::kw_maximize => maximized = true,
            _ => {}
        }
        (part.rule() == Rule::name).then_some(maximized)
    });
    let ranked = node.names()?.into_iter().zip(directions);
    Ok(ranked
        .map(|(name, maximized)| Ranked { name, maximized })
        .collect())
}

fn show<'s>(node: &Node<'s>) -> Parsed<Show<'s>> {
    let (subject, glyph) = one_or_two(node)?;
    Ok(Show {
        subject,
        glyph,
        generators: generators(node)?,
        colour: node.find(Rule::name).map(|name| name.word()),
    })
}

fn variable<'s>(node: &Node<'s>) -> Parsed<Variable<'s>> {
    let kind = match node.rule() {
        Rule::counter => VariableKind::Counter {
            first: choice(&node.get(Rule::first_choice))?,
            range: optional_expr(node)?,
            overflow: match node.parts().last().map(|last| last.rule()) {
                Some(Rule::kw_wraps) => Overflow::Wraps,
                Some(Rule::kw_capped) => Overflow::Capped,
                _ => Overflow::Illegal,
            },
        },
        Rule::mode => VariableKind::Mode {
            first: choice(&node.get(Rule::choice))?,
            values: optional_expr(node)?,
        },
        Rule::subset => {
            let mut lists = all_exprs(node)?;
            VariableKind::Subset {
                values: lists.pop().expect("a list follows `of`"),
                first: lists.pop(),
            }
        }
        _ => {
            let (first, values) = one_or_two(node)?;
            VariableKind::Array {
                index: generator(&node.get(Rule::domain))?,
                first,
                values: values.expect("a list follows `of`"),
            }
        }
    };
    let name = node.name();
    Ok(Variable { name, kind })
}

/// What stands after a statement's own `else`.
fn fallback<'s>(statement: &Node<'s>) -> Parsed<Option<Expr<'s>>> {
    let fallback = statement.find(Rule::fallback);
    fallback.map(|fallback| expr_in(&fallback)).transpose()
}

fn one_or_two<'s>(statement: &Node<'s>) -> Parsed<(Expr<'s>, Option<Expr<'s>>)> {
    let mut exprs = all_exprs(statement)?.into_iter();
    Ok((
        exprs.next().expect("the grammar requires one"),
        exprs.next(),
    ))
}
