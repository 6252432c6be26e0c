//! Builds statements and their clauses.

use super::expression::{all_exprs, expr, expr_in, optional_expr};
use super::node::Node;
use super::tree::*;
use super::{MOST_PARTS, Parsed, Rule, block, text};
use crate::diagnostic::Diagnostic;
use crate::rules::{Arithmetic, Overflow};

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
        Rule::field => StatementKind::Field(Field {
            name: node.name(),
            source: expr_in(node)?,
            clauses: clauses(node)?,
        }),
        Rule::counter | Rule::mode | Rule::subset => StatementKind::Variable(variable(node)?),
        Rule::group => StatementKind::Group(Group {
            name: node.name(),
            single: node.has(Rule::kw_piece),
            shaped: node.has(Rule::kw_shaped),
            place: expr_in(node)?,
        }),
        Rule::start => StatementKind::Start(expr_in(node)?),
        Rule::move_statement => StatementKind::Move(Move {
            name: node.name(),
            by: optional_expr(node)?,
            together: node.has(Rule::kw_together),
            clauses: clauses(node)?,
        }),
        Rule::trigger if node.has(Rule::kw_move) => StatementKind::OnMove(clauses(node)?),
        Rule::trigger => StatementKind::OnEnter(optional_expr(node)?, clauses(node)?),
        Rule::always => StatementKind::Always(expr_in(node)?),
        Rule::goal => StatementKind::Goal(expr_in(node)?),
        Rule::minimize => StatementKind::Minimize(node.names()?),
        Rule::answer => StatementKind::Answer(Answer {
            solved: output(Some(node))?,
            otherwise: output(node.find(Rule::otherwise).as_ref())?,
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
        _ => VariableKind::Subset(expr_in(node)?),
    };
    let name = node.name();
    Ok(Variable { name, kind })
}

fn choice<'s>(node: &Node<'s>) -> Parsed<Choice<'s>> {
    let is_value = |part: &Node| matches!(part.rule(), Rule::expr | Rule::first_value);
    Ok(match node.parts().find(is_value) {
        None => Choice::Any,
        Some(list) if node.has(Rule::kw_any) => Choice::AnyOf(expr(&list)?),
        Some(value) => Choice::One(expr(&value)?),
    })
}

fn clauses<'s>(statement: &Node<'s>) -> Parsed<Vec<Clause<'s>>> {
    let mut clauses = Vec::new();
    for node in statement.parts() {
        let kind = match node.rule() {
            Rule::kw_stay => ClauseKind::Stay,
            Rule::kw_knight => ClauseKind::Knight,
            Rule::step => ClauseKind::Step(expr_in(&node)?),
            Rule::slider => ClauseKind::Slider(expr_in(&node)?),
            Rule::goto => ClauseKind::Goto(expr_in(&node)?),
            Rule::onto => ClauseKind::Onto(expr_in(&node)?),
            Rule::length => ClauseKind::Length(expr_in(&node)?),
            Rule::until_blocked => ClauseKind::UntilBlocked,
            Rule::condition => ClauseKind::While(expr_in(&node)?),
            Rule::pushing => ClauseKind::Pushing(expr_in(&node)?),
            Rule::guard => ClauseKind::If(expr_in(&node)?),
            Rule::cost => ClauseKind::Cost(expr_in(&node)?),
            Rule::spend => ClauseKind::Effect(node.name(), Change::Spend),
            Rule::set => ClauseKind::Effect(node.name(), change(&node)?),
            _ => continue,
        };
        if clauses.len() == MOST_PARTS {
            let message = format!("this statement has more than {MOST_PARTS} clauses");
            return Err(Diagnostic::error(message).at(node.span(), "").into());
        }
        clauses.push(Clause {
            keyword: node.keyword().text,
            span: node.span(),
            kind,
        });
    }
    Ok(clauses)
}

fn change<'s>(set: &Node<'s>) -> Parsed<Change<'s>> {
    Ok(match set.find(Rule::change).map(|sign| sign.text()) {
        None => Change::Assign(choice(&set.get(Rule::choice))?),
        Some("+=") => Change::By(Arithmetic::Add, expr_in(set)?),
        Some(_) => Change::By(Arithmetic::Subtract, expr_in(set)?),
    })
}

fn output<'s>(parent: Option<&Node<'s>>) -> Parsed<Option<Vec<Fragment<'s>>>> {
    let Some(output) = parent.and_then(|parent| parent.find(Rule::output)) else {
        return Ok(None);
    };
    let Some(template) = output.find(Rule::template) else {
        return Ok(Some(vec![Fragment::Value(expr_in(&output)?)]));
    };
    let fragments = template.parts().filter_map(|part| match part.rule() {
        Rule::text => Some(text::unescape(part.text(), part.span().start).map(Fragment::Text)),
        Rule::interpolation => Some(expr_in(&part).map(Fragment::Value)),
        _ => None,
    });
    fragments.collect::<Parsed<_>>().map(Some)
}
