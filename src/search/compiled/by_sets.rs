//! Runs the search of sets of cells on a program that makes its tables.

use super::load::{self, BoardForm};
use super::program::Compiled;
use super::task::Task;
use super::{LARGE_BOARD, findings};
use crate::driver::status;
use crate::model::Model;
use crate::search::{Halt, Report, Request, Run, Stats, bit_rows};
use crate::techniques::{Declined, Technique};

fn stats(visited: u64) -> Stats {
    Stats {
        engine: bit_rows::ENGINE.into(),
        techniques: vec![Technique::BitRows],
        facts: vec![bit_rows::FACT.into()],
        visited,
        ..Stats::default()
    }
}

fn program<'m>(
    model: &Model<'m>,
    request: &Request,
    declined: &mut Vec<Declined>,
) -> Run<(Compiled, BoardForm<'m>)> {
    let suits = bit_rows::suits(model, request).map_err(|why| declined.push(why));
    if suits != Ok(true) {
        return Err(Halt::Declined);
    }
    let board = BoardForm::of(model.world)?;
    let task = Task {
        makes_tables: true,
        ..Task::new(model, request, &board)?
    };
    let compiled = Compiled::take(model.world.rules, task).ok_or(Halt::Declined)?;
    Ok((compiled, board))
}

pub fn describe_by_sets(
    model: &Model,
    request: &Request,
    declined: &mut Vec<Declined>,
) -> Run<Stats> {
    program(model, request, declined)?.0.put_back();
    Ok(stats(0))
}

/// If a clause keeps it off, `declined` says which.
pub fn search_by_sets(
    model: &Model,
    request: &Request,
    declined: &mut Vec<Declined>,
) -> Run<Report> {
    let (mut compiled, board) = program(model, request, declined)?;
    let report = run(&mut compiled, model, request, &board);
    compiled.put_back();
    if matches!(report, Err(Halt::Declined)) {
        declined.push(Declined {
            why: "moving whole sets of cells: on this board they are too thin or too varied".into(),
            clause: Default::default(),
        });
    }
    report
}

fn run(
    compiled: &mut Compiled,
    model: &Model,
    request: &Request,
    board: &BoardForm,
) -> Run<Report> {
    let backend = request.engine.backend().ok_or(Halt::Declined)?;
    (compiled.machine).reset(backend, board.cells() >= LARGE_BOARD);
    load::case(compiled, model, request, board)?;
    let (machine, budget) = (&mut compiled.machine, model.world.budget);
    let tables = compiled.tables.as_ref().expect("the task asks for them");
    bit_rows::call(machine, compiled.ports.main, budget)?;
    let ports = &compiled.ports;
    let found = bit_rows::search(machine, (tables, ports.totals[0]), model, request)?;
    let is_solved = match model.game.goal {
        Some(_) => found.totals.is_some(),
        None => found.visited > 0,
    };
    let status = if is_solved {
        status::SOLVED
    } else {
        status::UNSOLVED
    };
    machine.memory.set(ports.status, status);
    (ports.totals.iter().zip(found.totals.unwrap_or_default()))
        .for_each(|(&var, total)| machine.memory.set(var, total));
    bit_rows::call(machine, tables.answer, budget)?;
    Ok(Report {
        stats: stats(found.visited),
        ..findings::report(compiled, model, request)?
    })
}
