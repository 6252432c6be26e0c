//! Turns a slider's guards into limits on its ray, where they mean the same.
//!
//! `if count(path) <= K` is a `length`, and `if path on floor` ends the ray like a solid tile.

use super::displacement::ahead;
use super::formula::{Assembler, Formula};
use super::frame::{Frame, Locus, Reads, Register, Spot};
use super::program::SliderCode;
use super::term::{Kind, Loop, NOWHERE, Operator, Reducer, Term};
use crate::position::{Axis, Position};

/// Moves what it can from `guards` and the `while` clause to `allows` and `enters`.
pub fn absorb(
    assembler: Assembler,
    has_floors: bool,
    slider: &mut SliderCode,
    guards: &mut Vec<Formula>,
) {
    let require = |clause: &mut Option<Formula>, term: Term| {
        let earlier = clause.take().map_or(true.into(), |earlier| earlier.term);
        *clause = Some(assembler.formula(earlier.and(term)));
    };
    let of_next = slider.condition.as_ref();
    if let Some(term) =
        of_next.and_then(|condition| of_next_cell(assembler, has_floors, &condition.term))
    {
        slider.condition = None;
        require(&mut slider.enters, term);
    }
    // The farthest stop is chosen before the guards are asked.
    if slider.until_blocked || !guards.iter().any(|guard| reads_steps(&guard.term)) {
        return;
    }
    let fixed = Reads::FROM | Reads::DIR | Reads::SLOTS;
    let mut parts = Vec::new();
    guards
        .drain(..)
        .for_each(|guard| conjuncts(guard.term, &mut parts));
    for part in parts {
        let each = of_each_cell(&part).filter(|each| each.reads().only(fixed | Reads::PATH));
        if let Some(each) = each {
            require(&mut slider.enters, each);
        } else if reads_steps(&part) && part.reads().only(fixed | Reads::STEPS) {
            require(&mut slider.allows, part);
        } else {
            guards.push(assembler.formula(part));
        }
    }
}

fn reads_steps(term: &Term) -> bool {
    term.reads().any_of(Reads::STEPS)
}

fn conjuncts(term: Term, parts: &mut Vec<Term>) {
    match term.kind() {
        Kind::If(first, second, otherwise) if otherwise.constant() == Some(0) => {
            conjuncts(first.clone(), parts);
            conjuncts(second.clone(), parts);
        }
        _ => parts.push(term),
    }
}

/// What must hold of `Locus::Path`, if the guard says that it does all along the path.
fn of_each_cell(guard: &Term) -> Option<Term> {
    let (search, is_negated) = match guard.kind() {
        Kind::Binary(Operator::EQUAL, search, zero) if zero.constant() == Some(0) => (search, true),
        _ => (guard, false),
    };
    let Kind::Reduce {
        reducer,
        over: Loop::Path,
        guard: offends,
        item,
        seed,
    } = search.kind()
    else {
        return None;
    };
    let finds_none = match (reducer, item.constant()?, seed.constant()?) {
        (Reducer::First, 0, 1) => !is_negated,
        (Reducer::First | Reducer::With(Operator::ADD), 1, 0) => is_negated,
        _ => false,
    };
    finds_none.then(|| offends.clone().negation())
}

/// A `while` clause as a condition on `Locus::Path`, if it reads only the cell `here + dir`.
fn of_next_cell(assembler: Assembler, has_floors: bool, condition: &Term) -> Option<Term> {
    let is_next = |coordinate: &Term, axis| match coordinate.kind() {
        Kind::Binary(Operator::ADD, a, b) => ahead(Locus::Ray, a, b) == Some(axis),
        _ => axis.is_flat(has_floors),
    };
    let reads_ray = |term: &Term| term.reads().any_of(Reads::RAY);
    let term = condition.rewritten(&reads_ray, &|term| match term.kind() {
        Kind::CellAt(_, coordinates) => (coordinates.iter().zip(Axis::ALL))
            .all(|(coordinate, axis)| is_next(coordinate, axis))
            .then(|| Register::Cell(Locus::Path).into()),
        _ => None,
    });
    if term.reads() != Reads::PATH {
        return None;
    }
    // `while` is also asked at the border, where an error in it must still be raised.
    let mut frame = Frame::new(assembler.layout);
    let outside = Spot {
        cell: NOWHERE,
        position: Position::ZERO,
    };
    frame.place(Locus::Path, outside);
    assembler.formula(term.clone()).value(&mut frame);
    (!frame.faulted).then_some(term)
}
