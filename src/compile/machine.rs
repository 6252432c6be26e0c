//! Runs the part of a move that follows its geometry, without allocating.

use super::frame::{Frame, Locus, Spot};
use super::program::{Body, MAX_CHOICES, MoveCode, Options, Program, TriggerCode};
use crate::position::Position;

/// A piece whose position has changed, and where it came from.
pub type Entrant = (usize, Spot);

/// To make a move: set the frame's registers and ask [`Self::may_try`]; then for each landing, call
/// [`Self::prepare`], move the named pieces' registers, and call [`Self::each_outcome`].
pub struct Machine<'p> {
    pub program: &'p Program,
    pub frame: Frame,
    /// What the outcome at hand adds to each total.
    pub gains: Vec<i64>,
    move_gains: Vec<i64>,
    old_slots: Vec<i64>,
    /// The values that each assignment may take, one after another, and each one's place in them.
    options: Vec<i64>,
    cursors: Vec<Cursor>,
    values: Vec<i64>,
    scratch: Vec<[i64; 1]>,
}

#[derive(Clone, Copy)]
struct Cursor {
    first: usize,
    current: usize,
    end: usize,
}

impl<'p> Machine<'p> {
    pub fn new(program: &'p Program) -> Self {
        Self {
            program,
            frame: program.frame(),
            gains: vec![0; program.total_count],
            move_gains: vec![0; program.total_count],
            old_slots: vec![0; program.assembler.layout.slots],
            options: Vec::new(),
            cursors: Vec::new(),
            values: Vec::new(),
            scratch: Vec::new(),
        }
    }

    /// Asks the preconditions.
    #[inline]
    pub fn may_try(&mut self, code: &MoveCode) -> bool {
        code.preconditions
            .iter()
            .all(|guard| guard.holds(&mut self.frame))
    }

    /// Evaluates all that reads the old state. False if the move is illegal.
    #[inline]
    pub fn prepare(&mut self, code: &MoveCode) -> bool {
        let frame = &mut self.frame;
        if !code.body.guards.iter().all(|guard| guard.holds(frame)) {
            return false;
        }
        let cost = code.cost.value(frame);
        frame.faulted |= cost < 0;
        for (total, gain) in self.move_gains.iter_mut().enumerate() {
            *gain = if Some(total) == self.program.cost_total {
                cost
            } else {
                0
            };
        }
        increase(&code.body, frame, &mut self.move_gains);
        self.options.clear();
        self.cursors.clear();
        for assignment in &code.body.assignments {
            let first = self.options.len();
            match &assignment.value {
                Options::One(value) => self
                    .options
                    .extend(assignment.bounds.fit(value.value(frame))),
                Options::Any(values) => {
                    let values = values.items(frame, &mut self.scratch);
                    self.options.extend(
                        values
                            .iter()
                            .filter_map(|&[value]| assignment.bounds.fit(value)),
                    );
                }
            }
            self.cursors.push(Cursor {
                first,
                current: first,
                end: self.options.len(),
            });
        }
        self.cursors.iter().all(|cursor| cursor.first < cursor.end)
    }

    /// Visits the frame and the gains after each legal choice of the prepared move, then restores the
    /// slots. `entrants` are in the reading order of where they land.
    #[inline]
    pub fn each_outcome(
        &mut self,
        code: &MoveCode,
        entrants: &[Entrant],
        mut visit: impl FnMut(&mut Frame, &[i64]),
    ) {
        copy(&mut self.old_slots, self.frame.slots());
        for _ in 0..MAX_CHOICES {
            copy(&mut self.gains, &self.move_gains);
            for (assignment, cursor) in code.body.assignments.iter().zip(&self.cursors) {
                self.frame.slots_mut()[assignment.slot] = self.options[cursor.current];
            }
            let legal = self.run_triggers(entrants, true)
                && !(entrants.is_empty() && self.frame.slots().iter().eq(&self.old_slots))
                && self.invariants_hold();
            if legal {
                visit(&mut self.frame, &self.gains);
            }
            copy(self.frame.slots_mut(), &self.old_slots);
            if self.frame.faulted {
                return;
            }
            let Some(turning) = self
                .cursors
                .iter()
                .position(|cursor| cursor.current + 1 < cursor.end)
            else {
                return;
            };
            self.frame.passes += 1;

            self.cursors[turning].current += 1;
            self.cursors[..turning]
                .iter_mut()
                .for_each(|cursor| cursor.current = cursor.first);
        }
        self.frame.faulted = true;
    }

    /// Turns the frame's first state into a start, with its totals in `gains`. False if it fails.
    pub fn begin(&mut self, entrants: &[Entrant]) -> bool {
        self.gains.fill(0);
        self.frame.aim(Position::ZERO, 0);
        self.run_triggers(entrants, false) && self.invariants_hold()
    }

    pub fn is_goal(&mut self) -> bool {
        self.program
            .goal
            .as_ref()
            .is_some_and(|goal| goal.holds(&mut self.frame))
    }

    /// Whether the frame's state may be reached with this first total.
    pub fn is_in_time(&mut self, total: i64) -> bool {
        self.program
            .deadline
            .as_ref()
            .is_none_or(|latest| total <= latest.value(&mut self.frame))
    }

    #[inline]
    fn invariants_hold(&mut self) -> bool {
        self.program
            .invariants
            .iter()
            .all(|invariant| invariant.holds(&mut self.frame))
    }

    #[inline]
    fn run_triggers(&mut self, entrants: &[Entrant], is_move: bool) -> bool {
        let program = self.program;
        program.triggers.iter().all(|trigger| match trigger {
            TriggerCode::Move(body) => !is_move || self.run_trigger(body),
            TriggerCode::Enter(bodies) => entrants.iter().all(|&(piece, from)| {
                if !program.has_lone_piece {
                    self.frame.place(Locus::From, from);
                    self.frame
                        .place(Locus::To, self.frame.spot(Locus::Piece(piece)));
                }
                self.run_trigger(&bodies[piece])
            }),
        })
    }

    fn run_trigger(&mut self, body: &Body) -> bool {
        let frame = &mut self.frame;
        if !body.guards.iter().all(|guard| guard.holds(frame)) {
            return true;
        }
        increase(body, frame, &mut self.gains);
        self.values.clear();
        for assignment in &body.assignments {
            if let Options::One(value) = &assignment.value {
                self.values
                    .extend(assignment.bounds.fit(value.value(frame)));
            }
        }
        if self.values.len() < body.assignments.len() {
            return false;
        }
        for (assignment, &value) in body.assignments.iter().zip(&self.values) {
            frame.slots_mut()[assignment.slot] = value;
        }
        true
    }
}

#[inline]
fn increase(body: &Body, frame: &mut Frame, gains: &mut [i64]) {
    for (total, amount) in &body.increases {
        let amount = amount.value(frame);
        gains[*total] = frame.checked(gains[*total].checked_add(amount).filter(|_| amount >= 0));
    }
}

/// For a word or two, a call to `memcpy` costs more than the copy.
#[inline(always)]
fn copy(target: &mut [i64], source: &[i64]) {
    match (target, source) {
        ([], _) => {}
        ([a], [x]) => *a = *x,
        ([a, b], [x, y]) => (*a, *b) = (*x, *y),
        (target, source) => target.copy_from_slice(source),
    }
}
