//! Tries the engines from the most particular to the most general.

use super::layered::Layered;
use super::packed::{self, Space, Walker};
use super::{Engine, Report, Request, Run, Stats, bit_rows, pieces, reference, settle};
use crate::compile::Program;
use crate::diagnostic::Fallible;
use crate::model::Model;

/// One engine's try at a task, on compiled rules.
type Attempt<T> = fn(&Model, &Program, &Request) -> Run<T>;

pub(super) fn search(model: &Model, request: &Request) -> Fallible<Report> {
    let attempts: &[Attempt<Report>] = if has_crowd(model) {
        &[pieces::search]
    } else {
        &[
            bit_rows::search,
            |model, program, request| Layered::new(model, program, request)?.search(),
            |model, program, request| {
                packed::search(model, request, Walker::new(model, program, request)?)
            },
        ]
    };
    first_to_accept(attempts, model, request)?.map_or_else(|| reference::search(model, request), Ok)
}

/// The engine that a search would start with, and its facts, without searching.
pub fn plan(model: &Model, request: &Request) -> Fallible<Stats> {
    let attempts: &[Attempt<Stats>] = if has_crowd(model) {
        &[pieces::describe]
    } else {
        &[
            bit_rows::describe,
            |model, program, request| Ok(Layered::new(model, program, request)?.describe()),
            |model, program, request| {
                Ok(packed::describe(
                    model,
                    request,
                    Walker::new(model, program, request)?.packing(),
                ))
            },
        ]
    };
    Ok(first_to_accept(attempts, model, request)?.unwrap_or_else(|| reference::stats(0)))
}

fn has_crowd(model: &Model) -> bool {
    !model.game.groups.is_empty() && !model.has_lone_piece
}

fn first_to_accept<T>(
    attempts: &[Attempt<T>],
    model: &Model,
    request: &Request,
) -> Fallible<Option<T>> {
    if request.engine == Engine::Auto
        && let Some(program) = Program::new(model)?
    {
        for attempt in attempts {
            if let Some(result) = settle(model, attempt(model, &program, request))? {
                return Ok(Some(result));
            }
        }
    }
    Ok(None)
}
