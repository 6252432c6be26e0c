//! Reads what a program has found.

use std::rc::Rc;

use super::load::rows;
use super::program::Compiled;
use crate::board::{Distances, Place};
use crate::driver::status;
use crate::lower::NEVER;
use crate::lower::game::raw_total;
use crate::model::{Findings, Model, State, Value};
use crate::position::Position;
use crate::search::{Report, Request, Run, unreached};

pub fn report(compiled: &Compiled, model: &Model, request: &Request) -> Run<Report> {
    let (machine, ports, budget) = (&compiled.machine, &compiled.ports, model.world.budget);
    let memory = &machine.memory;
    let mut report = Report {
        stats: compiled.stats(model, true),
        ..Report::default()
    };
    if request.answer {
        let letters = memory.items::<u32>(ports.text);
        budget.reserve(letters.len())?;
        report.answer = Some(text(letters));
    }
    report.findings = match memory.get(ports.status) {
        status::SOLVED => Some(findings(compiled, model, request)?),
        status::UNBOUNDED => Some(Findings {
            unbounded: true,
            ..Findings::default()
        }),
        _ => None,
    };
    for state in states(compiled, model) {
        budget.grow(&mut report.states, 1)?;
        report.states.push(state);
    }
    Ok(report)
}

/// The states that the program has exported.
pub fn states<'c>(compiled: &'c Compiled, model: &Model) -> impl Iterator<Item = State> + use<'c> {
    let (mut rest, pieces) = (
        compiled.machine.memory.items::<i64>(compiled.ports.states),
        model.pieces.len(),
    );
    std::iter::from_fn(move || {
        let len = *rest.split_off_first()? as usize;
        let (positions, slots) = rest.split_off(..len)?.split_at(3 * pieces);
        Some(State {
            pieces: positions
                .chunks(3)
                .map(|it| Position::new(it[0], it[1], it[2]))
                .collect(),
            slots: slots.into(),
        })
    })
}

fn findings(compiled: &Compiled, model: &Model, request: &Request) -> Run<Findings> {
    let (memory, ports, game) = (&compiled.machine.memory, &compiled.ports, model.game);
    let totals = game.totals.iter().zip(&ports.totals);
    let mut findings = Findings {
        totals: match game.goal {
            Some(_) => totals
                .map(|(total, &var)| raw_total(total, memory.get(var)))
                .collect(),
            None => game.first_totals(),
        },
        ways: request.ways.then(|| memory.get(ports.ways)),
        ..Findings::default()
    };
    if request.best_cells {
        let (board, marks) = (model.world.board()?, memory.items::<u8>(ports.best_cells));
        let cells =
            rows(board.shape, model.world.rules).flat_map(|(own, numbered)| own.zip(numbered));
        let best = cells
            .filter(|&(_, number)| marks[number] != 0)
            .map(|(cell, _)| cell as u32);
        findings.best_cells = Some(Rc::new(Place::of_cells(board, best.collect())));
    }
    if request.arrival {
        findings.arrival = Some(Rc::new(arrival(compiled, model)?));
    }
    Ok(findings)
}

fn arrival(compiled: &Compiled, model: &Model) -> Run<Distances> {
    let (world, total) = (model.world, &model.game.totals[0]);
    let (buffer, is_narrow) = compiled.ports.arrival.expect("it was asked for");
    let shape = world.board()?.shape;
    let mut distances = match total.is_minimized_sum() {
        true => unreached(world)?,
        false => Distances::Signed(
            world
                .budget
                .collect(std::iter::repeat_n(None, shape.cells()))?,
        ),
    };
    for (cell, number) in rows(shape, world.rules).flat_map(|(own, numbered)| own.zip(numbered)) {
        let stored = compiled.machine.memory.load(buffer, number as i64);
        let Some(stored) = stored.filter(|&it| it != 0) else {
            continue;
        };
        let penalty = if is_narrow {
            stored - 1
        } else {
            stored ^ NEVER
        };
        if let Value::Number(value) = total.read(raw_total(total, penalty)) {
            distances.record(cell, value);
        }
    }
    Ok(distances)
}

fn text(letters: &[u32]) -> String {
    // A long answer is nearly always ASCII, and these passes take many letters at a time.
    if letters.iter().fold(0, |all, it| all | it) < 128 {
        let bytes = letters.iter().map(|&it| it as u8).collect();
        return String::from_utf8(bytes).expect("it is ASCII");
    }
    (letters.iter().filter_map(|&it| char::from_u32(it))).collect()
}
