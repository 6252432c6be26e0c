//! Layers in which only a few cells are special, worked out one at a time as they are reached.
//!
//! A tour has as many layers, and as many kinds of cell, as it has cells, so no table of it is worth
//! making. But each layer singles out only a cell or two, and the probing rules say which.

use std::ops::Range;

use super::program::{self, GeometryCode, MoveCode};
use super::{LayerNumbers, Locus, Machine, Motion, Probe, Program, Reads, Spot};
use crate::board::Board;

/// A layer that singles out more cells than this is not sparse.
const MAX_SPECIAL_CELLS: usize = 64;

/// Indices into the lists of [`SparseLayers`].
#[derive(Clone)]
pub struct SparseLayer {
    pub actions: Range<usize>,
    /// Its targets are none where the layer is not a goal.
    pub goal: Outcomes,
}

/// Motions that all have the same outcomes.
pub struct Action {
    pub motions: Range<usize>,
    pub outcomes: Outcomes,
}

#[derive(Clone)]
pub struct Outcomes {
    /// The layers that landing on an ordinary cell leads to.
    pub ordinary: Range<usize>,
    pub special: Range<usize>,
}

pub struct SpecialCell {
    pub spot: Spot,
    pub targets: Range<usize>,
}

pub struct SparseLayers<'a> {
    board: &'a Board,
    exact: Machine<'a>,
    probing: Machine<'a>,
    cells_by_code: Vec<u32>,
    pub numbers: LayerNumbers,
    pub actions: Vec<Action>,
    pub motions: Vec<Motion>,
    pub special: Vec<SpecialCell>,
    pub targets: Vec<u32>,
    listed: Vec<Motion>,
}

impl<'a> SparseLayers<'a> {
    /// Whether the moves read nothing of where they come from, or of what they pass.
    pub fn suit(program: &Program) -> bool {
        let suits = |code: &MoveCode| {
            let reads_ray = matches!(&code.geometry, GeometryCode::Slider(slider) if slider.until_blocked || slider.enters.is_some());
            let reads = program::reads(
                code.geometry_terms()
                    .into_iter()
                    .chain(code.landing_terms()),
            );
            Motion::describes(&code.geometry)
                && !reads_ray
                && code.onto.is_none()
                && !code.body.chooses_along_path()
                && !reads.any_of(Reads::FROM | Reads::STEPS)
        };
        program.total_count == 1
            && program.deadline.is_none()
            && program.moves.iter().all(suits)
            && !program::reads(program.state_terms()).any_of(Reads::FROM)
    }

    pub fn new(board: &'a Board, exact: &'a Program, probing: &'a Program) -> Self {
        let mut cells_by_code: Vec<u32> = (0..board.shape.cells() as u32).collect();
        cells_by_code.sort_unstable_by_key(|&cell| board.code(cell as usize));
        Self {
            board,
            exact: Machine::new(exact),
            probing: Machine::new(probing),
            cells_by_code,
            numbers: LayerNumbers::default(),
            actions: Vec::new(),
            motions: Vec::new(),
            special: Vec::new(),
            targets: Vec::new(),
            listed: Vec::new(),
        }
    }

    /// `None` if the layer is not sparse, or a move in it does not cost 1.
    pub fn layer(&mut self, layer: u32) -> Option<SparseLayer> {
        for machine in [&mut self.exact, &mut self.probing] {
            machine
                .frame
                .slots_mut()
                .copy_from_slice(&self.numbers.slots[layer as usize]);
        }
        let goal = self
            .outcomes(|machine, _, targets| targets.extend(machine.is_goal().then_some(layer)))?;
        let (first, mut listed) = (self.actions.len(), std::mem::take(&mut self.listed));
        for (index, code) in self.exact.program.moves.iter().enumerate() {
            if !self.exact.may_try(code) {
                continue;
            }
            Motion::list(
                &code.geometry,
                self.board.shape,
                &mut self.exact.frame,
                &mut listed,
            );
            for alike in listed.chunk_by(|a, b| !code.reads_dir && a.stays() == b.stays()) {
                let outcomes = self.outcomes(|machine, numbers, targets| {
                    land(machine, index, alike[0], numbers, targets)
                })?;
                let motions = self.shared_motions(alike);
                self.actions.push(Action { motions, outcomes });
            }
        }
        self.listed = listed;
        (!self.exact.frame.faulted).then_some(SparseLayer {
            actions: first..self.actions.len(),
            goal,
        })
    }

    /// Takes the count of loop passes, for the budget.
    pub fn work(&mut self) -> usize {
        std::mem::take(&mut self.exact.frame.passes)
            + std::mem::take(&mut self.probing.frame.passes)
    }

    /// Most layers have the same motions as the first few.
    fn shared_motions(&mut self, motions: &[Motion]) -> Range<usize> {
        let known = self
            .motions
            .windows(motions.len())
            .take(64)
            .position(|known| known == motions);
        let first = known.unwrap_or_else(|| {
            self.motions.extend(motions);
            self.motions.len() - motions.len()
        });
        first..first + motions.len()
    }

    /// Runs `rule` on an ordinary cell, and then on each cell that it asked about.
    fn outcomes(
        &mut self,
        mut rule: impl FnMut(&mut Machine, &mut LayerNumbers, &mut Vec<u32>),
    ) -> Option<Outcomes> {
        let (first_target, first_special) = (self.targets.len(), self.special.len());
        rule(&mut self.probing, &mut self.numbers, &mut self.targets);
        let ordinary = first_target..self.targets.len();
        self.probing.frame.probed.sort_unstable();
        self.probing.frame.probed.dedup();
        for probe in self.probing.frame.probed.drain(..) {
            let named = u32::try_from(if let Probe::Cell(cell) = probe {
                cell
            } else {
                -1
            })
            .ok();
            let code = if let Probe::Value(value) = probe {
                self.board.code_of(value)
            } else {
                None
            };
            let code_at = |&cell: &u32| Some(self.board.code(cell as usize));
            let holders = self.cells_by_code[self
                .cells_by_code
                .partition_point(|cell| code_at(cell) < code)..]
                .iter()
                .take_while(|cell| code_at(cell) == code);
            for &cell in holders.chain(&named) {
                let (spot, first) = (
                    Spot::of_cell(self.board.shape, cell as usize),
                    self.targets.len(),
                );
                self.exact.frame.place(Locus::To, spot);
                rule(&mut self.exact, &mut self.numbers, &mut self.targets);
                self.special.push(SpecialCell {
                    spot,
                    targets: first..self.targets.len(),
                });
            }
        }
        let special = first_special..self.special.len();
        (!self.probing.frame.faulted && special.len() <= MAX_SPECIAL_CELLS)
            .then_some(Outcomes { ordinary, special })
    }

    /// The layers that landing on a cell leads to.
    pub fn targets_at(&self, outcomes: &Outcomes, cell: i64) -> &[u32] {
        let special = self.special[outcomes.special.clone()]
            .iter()
            .find(|special| special.spot.cell == cell);
        &self.targets[special
            .map_or(&outcomes.ordinary, |special| &special.targets)
            .clone()]
    }
}

fn land(
    machine: &mut Machine,
    index: usize,
    motion: Motion,
    numbers: &mut LayerNumbers,
    targets: &mut Vec<u32>,
) {
    let (code, entrants) = (&machine.program.moves[index], [(0, Spot::default())]);
    machine.frame.aim(motion.dir, (!motion.stays()).into());
    if machine.prepare(code) {
        machine.each_outcome(
            code,
            &entrants[..usize::from(!motion.stays())],
            |frame, gains| {
                frame.faulted |= gains[0] != 1;
                targets.push(numbers.number(frame.slots()));
            },
        );
    }
}
