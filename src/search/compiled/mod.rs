//! The general searches: lowers the rules, loads a case, runs the program and reads what it found.

mod by_sets;
mod findings;
mod load;
mod plan;
mod program;
mod task;

pub(super) use by_sets::{describe_by_sets, search_by_sets};
use std::ops::ControlFlow::{self, Break, Continue};

use super::{Halt, Report, Request, Run, Stats};
use crate::backend::Stop;
use crate::model::Model;
use crate::techniques::{Declined, Technique};
use load::BoardForm;
use program::Compiled;
use task::Task;

/// On a board of so many cells, a search is likely to repay machine code.
const LARGE_BOARD: usize = 30_000;

pub(super) fn describe(model: &Model, request: &Request) -> Run<Stats> {
    let task = Task::new(model, request, &BoardForm::of(model.world)?)?;
    let mut compiled = Compiled::take(model.world.rules, task).ok_or(Halt::Declined)?;
    while let Some(next) = compiled.led_to {
        compiled.put_back();
        compiled = Compiled::take(model.world.rules, next).ok_or(Halt::Declined)?;
    }
    // The program was last run on this case, if a limit has just ended that.
    let stats = compiled.stats(model, compiled.was_stopped);
    compiled.put_back();
    Ok(stats)
}

/// After a fault, `fault` says what it was.
pub(super) fn search(
    model: &Model,
    request: &Request,
    fault: &mut Option<Declined>,
) -> Run<Report> {
    let board = BoardForm::of(model.world)?;
    let mut task = Task::new(model, request, &board)?;
    loop {
        let mut compiled = Compiled::take(model.world.rules, task).ok_or(Halt::Declined)?;
        let report = run(&mut compiled, model, request, &board, fault);
        compiled.led_to = report.as_ref().ok().and_then(|it| match it {
            Break(_) => None,
            Continue(next) => Some(*next),
        });
        // The state at fault may be one that only an exchange of pieces leads to.
        let is_doubtful = matches!(report, Err(Halt::Faulted(_)))
            && compiled
                .stats(model, true)
                .techniques
                .contains(&Technique::Interchange);
        compiled.put_back();
        if is_doubtful {
            task.techniques = task.techniques.without(Technique::Interchange);
            continue;
        }
        match report? {
            Break(report) => return Ok(report),
            Continue(next) => task = next,
        }
    }
}

/// Gives the report, or the task to try next.
fn run(
    compiled: &mut Compiled,
    model: &Model,
    request: &Request,
    board: &BoardForm,
    met: &mut Option<Declined>,
) -> Run<ControlFlow<Report, Task>> {
    let (budget, backend) = (
        model.world.budget,
        request.engine.backend().ok_or(Halt::Declined)?,
    );
    compiled
        .machine
        .reset(backend, board.cells() >= LARGE_BOARD);
    load::case(compiled, model, request, board)?;
    let (machine, ports) = (&mut compiled.machine, &compiled.ports);
    let outcome = machine.call(ports.main, budget);
    compiled.was_stopped = matches!(outcome, Err(Stop::Exhausted(_)));
    match outcome {
        Ok(()) => findings::report(compiled, model, request).map(Break),
        Err(Stop::Exhausted(limit)) => Err(limit.into()),
        Err(stop) => {
            debug_assert!(stop != Stop::OutOfBounds, "the lowering is at fault");
            if let Stop::Fault(fault) = stop {
                let fault = &machine.program().faults[fault.index()];
                if let Some(next) = compiled.task.after(fault.reason, model) {
                    return Ok(Continue(next));
                }
                *met = Some(Declined {
                    why: format!("compiled rules: {}", fault.reason),
                    clause: fault.span,
                });
            }
            let is_exported = machine.call(ports.export_expanding, budget).is_ok();
            let state = is_exported.then(|| findings::states(compiled, model).next());
            Err(Halt::Faulted(state.flatten()))
        }
    }
}
