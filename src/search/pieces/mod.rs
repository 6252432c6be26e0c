//! The engines for games with named pieces.

mod crowd;
mod deepening;
mod descent;
mod frontier;
mod keys;
mod motion;
mod occupancy;
mod plan;
mod referee;
mod stepper;
mod tabled;
#[cfg(test)]
mod tests;
mod walks;

use self::crowd::Crowd;
use self::deepening::Deepening;
use self::plan::Plan;
use self::tabled::Tabled;
use super::packed::{self, Space};
use super::{Halt, Report, Request, Run, Stats};
use crate::compile::Program;
use crate::compile::pieces::{Analysis, Merger};
use crate::model::Model;

pub(super) fn search(model: &Model, program: &Program, request: &Request) -> Run<Report> {
    with_plan(model, program, request, |mut plan| {
        let mut report = match best_engine(&plan) {
            // The state at fault may be one that only an exchange of pieces leads to.
            Err(Halt::Faulted(_)) if !plan.merger.sets.is_empty() => {
                plan.merger = Merger::default();
                general(&plan)?
            }
            outcome => outcome?,
        };
        plan.relabel(&mut report.states)?;
        Ok(report)
    })
}

pub(super) fn describe(model: &Model, program: &Program, request: &Request) -> Run<Stats> {
    with_plan(model, program, request, |plan| {
        let particular = Deepening::new(&plan).map(|engine| engine.stats());
        let particular = particular.or_else(|| Tabled::new(&plan).map(|engine| engine.stats()));
        Ok(particular.unwrap_or_else(|| Stats {
            facts: plan.facts(),
            ..packed::describe(model, request, Crowd::new(&plan).packing())
        }))
    })
}

fn with_plan<T>(
    model: &Model,
    program: &Program,
    request: &Request,
    run: impl FnOnce(Plan) -> Run<T>,
) -> Run<T> {
    let (starts, positions) = match &request.from {
        Some(node) => (vec![node.clone()], node.state.pieces.clone()),
        None => (
            model.starts()?,
            model.pieces.iter().map(|piece| piece.start).collect(),
        ),
    };
    run(Plan::new(
        &Analysis::new(model, program, &positions)?,
        request,
        &starts,
    ))
}

fn best_engine(plan: &Plan) -> Run<Report> {
    if let Some(engine) = Deepening::new(plan) {
        return engine.search();
    }
    match Tabled::new(plan).map(Tabled::search) {
        None | Some(Err(Halt::Declined)) => general(plan),
        Some(outcome) => outcome,
    }
}

fn general(plan: &Plan) -> Run<Report> {
    let mut report = packed::search(plan.analysis.model, plan.request, Crowd::new(plan))?;
    report.stats.facts = plan.facts();
    Ok(report)
}
