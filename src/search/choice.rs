//! Tries the engines from the most particular to the most general.

use super::{Engine, Report, Request, Stats, any, compiled, goal_cells, pieces, reference, settle};
use crate::diagnostic::Fallible;
use crate::model::Model;

pub(super) fn search(model: &Model, request: &Request) -> Fallible<Report> {
    let spelled_out = request.spelled_out(model.world);
    if uses_strategies(request) && goal_cells::are_too_few(model)? {
        let stats = Stats {
            engine: "none".into(),
            facts: vec!["the goal leaves some pieces too few cells to stand on".into()],
            ..Stats::default()
        };
        return Ok(Report {
            stats,
            ..Report::default()
        });
    }
    let mut declined = Vec::new();
    if uses_strategies(request)
        && let Some(report) = settle(model, pieces::search(model, &spelled_out, &mut declined))?
    {
        return Ok(report);
    }
    if let Some(mut report) = any::search(model, &spelled_out)? {
        report.stats.declined.splice(..0, declined);
        return Ok(report);
    }
    let request = &Request {
        takes_any: false,
        ..request.clone()
    };
    if let Some(report) = settle(
        model,
        compiled::search_by_sets(model, request, &mut declined),
    )? {
        return Ok(report);
    }
    let mut fault = None;
    if let Some(mut report) = settle(model, compiled::search(model, request, &mut fault))? {
        report.stats.declined.splice(..0, declined);
        return Ok(report);
    }
    let mut report = reference::search(model, &spelled_out)?;
    report.stats.declined.extend(fault);
    Ok(report)
}

/// The engine that a search would start with, and its facts, without searching.
pub fn plan(model: &Model, request: &Request) -> Fallible<Stats> {
    let (spelled_out, mut declined) = (request.spelled_out(model.world), Vec::new());
    if uses_strategies(request)
        && let Some(stats) = settle(model, pieces::describe(model, &spelled_out, &mut declined))?
    {
        return Ok(stats);
    }
    if let Some(greedy) = any::greedy_request(model, &spelled_out)?
        && let Some(stats) = settle(model, compiled::describe(model, &greedy))?
    {
        return Ok(stats);
    }
    let request = &Request {
        takes_any: false,
        ..request.clone()
    };
    if let Some(stats) = settle(
        model,
        compiled::describe_by_sets(model, request, &mut declined),
    )? {
        return Ok(stats);
    }
    let stats = settle(model, compiled::describe(model, request))?;
    let mut stats = stats.unwrap_or_else(|| reference::stats(0));
    stats.declined.splice(..0, declined);
    Ok(stats)
}

fn uses_strategies(request: &Request) -> bool {
    matches!(request.engine, Engine::Auto | Engine::Interpreter)
}
