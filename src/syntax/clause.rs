//! Builds the clauses of moves, fields and `on` rules.

use super::expression::{expr, expr_in, generators};
use super::node::Node;
use super::tree::*;
use super::{MOST_PARTS, Parsed, Rule};
use crate::diagnostic::Diagnostic;
use crate::rules::Arithmetic;

pub fn choice<'s>(node: &Node<'s>) -> Parsed<Choice<'s>> {
    let is_value = |part: &Node| matches!(part.rule(), Rule::expr | Rule::first_value);
    Ok(match node.parts().find(is_value) {
        None => Choice::Any,
        Some(list) if node.has(Rule::kw_any) => Choice::AnyOf(expr(&list)?),
        Some(value) => Choice::One(expr(&value)?),
    })
}

pub fn clauses<'s>(statement: &Node<'s>) -> Parsed<Vec<Clause<'s>>> {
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
            Rule::spend | Rule::set => ClauseKind::Effect(Effect {
                target: node.name(),
                key: node
                    .find(Rule::index)
                    .map(|key| expr_in(&key))
                    .transpose()?,
                change: change(&node)?,
                generators: generators(&node)?,
            }),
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
        None if set.rule() == Rule::spend => Change::Spend,
        None => Change::Assign(choice(&set.get(Rule::choice))?),
        Some("+=") => Change::By(Arithmetic::Add, expr_in(set)?),
        Some("max=") => Change::Greatest(expr_in(set)?),
        Some("min=") => Change::Least(expr_in(set)?),
        Some(_) => Change::By(Arithmetic::Subtract, expr_in(set)?),
    })
}
