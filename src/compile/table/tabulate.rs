//! Fills in a [`Table`] by running each move once for each layer and class.

use hashbrown::HashMap;

use super::classes::Classes;
use super::{BARRED, ClassSet, Edge, Layer, Table, Visit};
use crate::board::Place;
use crate::compile::program::{GeometryCode, MoveCode, Program};
use crate::compile::{Formula, LayerNumbers, Locus, Machine, Motion, Spot};
use crate::diagnostic::Fallible;
use crate::model::{Model, Slots};

/// A table may take this many evaluations for each cell, within these bounds. Beyond that, it is
/// quicker to run the rules on the states that are reached.
const EFFORT_PER_CELL: usize = 512;
const EFFORT: (usize, usize) = (20_000, 4_000_000);
/// Keeps sums of costs far from overflow.
const MAX_COST: i64 = 1 << 30;

pub(super) struct Tabulator<'a> {
    model: &'a Model<'a>,
    machine: Machine<'a>,
    table: Table,
    examples: Vec<Spot>,
    /// The classes that are not solid.
    open: ClassSet,
    layers: LayerNumbers,
    row_numbers: HashMap<Vec<u32>, u32>,
    effort: usize,
}

impl<'a> Tabulator<'a> {
    pub fn new(
        model: &'a Model<'a>,
        program: &'a Program,
        classes: Classes,
        open: ClassSet,
    ) -> Self {
        Self {
            model,
            machine: Machine::new(program),
            examples: classes
                .examples
                .iter()
                .map(|&cell| Spot::of_cell(program.assembler.shape, cell))
                .collect(),
            table: Table {
                classes,
                passable: open,
                layers: Vec::new(),
                rows: Vec::new(),
                starts: Vec::new(),
            },
            open,
            layers: LayerNumbers::default(),
            row_numbers: HashMap::new(),
            effort: 0,
        }
    }

    pub fn run(mut self, starts: &[u32], tolls: &[Formula]) -> Fallible<Option<Table>> {
        let (budget, cells) = (
            self.model.world.budget,
            self.table.classes.lattice.shape.cells(),
        );
        let allowed = (EFFORT_PER_CELL * cells).clamp(EFFORT.0, EFFORT.1);
        let Some(passable) = self.passable() else {
            return Ok(None);
        };
        self.table.passable = passable;
        self.add_starts(starts)?;
        let sink = self.model.world.sink()?;
        while let Some(slots) = self.layers.slots.get(self.table.layers.len()).cloned() {
            let layer = self.layer(slots, tolls, sink);
            self.table.layers.push(layer);
            budget.tick(64 * self.examples.len())?;
            if self.machine.frame.faulted
                || self.effort + self.layers.slots.len() + self.machine.frame.passes > allowed
            {
                return Ok(None);
            }
        }
        Ok((!self.machine.frame.faulted).then_some(self.table))
    }

    /// The classes that rays go through, if all sliders agree on them.
    fn passable(&mut self) -> Option<ClassSet> {
        let (frame, mut agreed) = (&mut self.machine.frame, None);
        for code in &self.machine.program.moves {
            let GeometryCode::Slider(slider) = &code.geometry else {
                continue;
            };
            let passable = self.table.classes.set(|class| {
                frame.place(Locus::Path, self.examples[class]);
                self.open[class]
                    && slider
                        .enters
                        .as_ref()
                        .is_none_or(|enters| enters.holds(frame))
            });
            if *agreed.get_or_insert(passable) != passable {
                return None;
            }
        }
        agreed.or(Some(self.open))
    }

    fn add_starts(&mut self, cells: &[u32]) -> Fallible<()> {
        let first_layers = self.model.first_layers()?;
        let mut by_class: Vec<Option<Vec<u32>>> = vec![None; self.examples.len()];
        for &cell in cells {
            let site = self.table.classes.lattice.site_of_cell(cell as usize);
            let class = self.table.class(site);
            let layers = by_class[class].get_or_insert_with(|| {
                let mut layers: Vec<_> = first_layers
                    .iter()
                    .filter_map(|slots| self.begin(class, slots))
                    .collect();
                layers.sort_unstable();
                layers.dedup();
                layers
            });
            self.model
                .world
                .budget
                .grow(&mut self.table.starts, layers.len())?;
            self.table
                .starts
                .extend(layers.iter().map(|&layer| Visit { site, layer }));
        }
        Ok(())
    }

    fn begin(&mut self, class: usize, slots: &[i64]) -> Option<u32> {
        let (frame, spot) = (&mut self.machine.frame, self.examples[class]);
        frame.slots_mut().copy_from_slice(slots);
        frame.place(Locus::From, spot);
        frame.place(Locus::To, spot);
        let begins = self.machine.begin(&[(0, spot)]);
        // The table has no place for a start that has already paid something.
        self.machine.frame.faulted |= self.machine.gains[0] != 0;
        begins.then(|| self.layers.number(self.machine.frame.slots()))
    }

    fn layer(&mut self, slots: Slots, tolls: &[Formula], sink: &Place) -> Layer {
        self.machine.frame.slots_mut().copy_from_slice(&slots);
        let goal = self.row_of(|this, _| if this.machine.is_goal() { 0 } else { BARRED });
        let (mut edges, mut motions) = (Vec::new(), Vec::new());
        for origin in 0..self.table.classes.origin_count() as u8 {
            let Some(example) =
                (1..self.examples.len()).find(|&class| self.table.classes.origins[class] == origin)
            else {
                continue;
            };
            let has_sunk = sink.has_cell(self.table.classes.examples[example]);
            for (code, toll) in self.machine.program.moves.iter().zip(tolls) {
                self.machine
                    .frame
                    .place(Locus::From, self.examples[example]);
                if self.machine.may_try(code) {
                    Motion::list(
                        &code.geometry,
                        self.table.classes.lattice.shape,
                        &mut self.machine.frame,
                        &mut motions,
                    );
                    motions.retain(|motion| !has_sunk || motion.stays());
                    self.add_edges(code, toll, origin, &motions, &mut edges);
                }
            }
        }
        edges.sort_unstable();
        edges.dedup();
        self.effort += edges.len();
        Layer { slots, edges, goal }
    }

    fn add_edges(
        &mut self,
        code: &MoveCode,
        toll: &Formula,
        origin: u8,
        motions: &[Motion],
        edges: &mut Vec<Edge>,
    ) {
        for alike in motions.chunk_by(|a, b| !code.reads_dir && a.stays() == b.stays()) {
            self.machine
                .frame
                .aim(alike[0].dir, (!alike[0].stays()).into());
            let tolls = (toll.term.constant() != Some(0)).then(|| {
                self.row_of(|this, class| {
                    if this.table.passable[class] {
                        this.cost(|machine| toll.value(&mut machine.frame))
                    } else {
                        BARRED
                    }
                })
            });
            for (target, costs) in self.landings(code, origin, alike[0].stays(), tolls) {
                let costs = self.row_number(costs);
                edges.extend(alike.iter().map(|&motion| Edge {
                    origin,
                    motion,
                    tolls,
                    target,
                    costs,
                }));
            }
        }
    }

    /// Each layer that a move can lead to, and what landing on each class then costs.
    fn landings(
        &mut self,
        code: &MoveCode,
        origin: u8,
        stays: bool,
        tolls: Option<u32>,
    ) -> Vec<(u32, Vec<u32>)> {
        let (classes, mut rows) = (self.examples.len(), Vec::<(u32, Vec<u32>)>::new());
        let enterable = match code.geometry {
            GeometryCode::Slider(_) => self.table.passable,
            _ => self.open,
        };
        for (class, &may_enter) in enterable[..classes].iter().enumerate().skip(1) {
            self.effort += 1 + rows.len();
            let frame = &mut self.machine.frame;
            frame.place(Locus::To, self.examples[class]);
            frame.place(Locus::Ray, self.examples[class]);
            let may_land = (!stays || self.table.classes.origins[class] == origin)
                && code
                    .onto
                    .as_ref()
                    .map_or(stays || may_enter, |onto| onto.holds(frame));
            let entrants = [(0, frame.spot(Locus::From))];
            if !may_land || !self.machine.prepare(code) {
                continue;
            }
            let toll = tolls.map_or(0, |row| self.table.rows[row as usize][class]);
            self.machine
                .each_outcome(code, &entrants[..usize::from(!stays)], |frame, gains| {
                    let (target, cost) = (
                        self.layers.number(frame.slots()),
                        gains[0] - i64::from(toll),
                    );
                    frame.faulted |= !(0..MAX_COST).contains(&cost) || rows.len() > EFFORT.0;
                    let index = rows
                        .iter()
                        .position(|row| row.0 == target)
                        .unwrap_or_else(|| {
                            rows.push((target, vec![BARRED; classes]));
                            rows.len() - 1
                        });
                    rows[index].1[class] = rows[index].1[class].min(cost as u32);
                });
        }
        rows
    }

    fn cost(&mut self, amount: impl FnOnce(&mut Machine) -> i64) -> u32 {
        let amount = amount(&mut self.machine);
        self.machine
            .frame
            .checked(Some(amount).filter(|amount| (0..MAX_COST).contains(amount))) as u32
    }

    /// The row of `entry` on a cell of each class.
    fn row_of(&mut self, mut entry: impl FnMut(&mut Self, usize) -> u32) -> u32 {
        let mut row = vec![BARRED; self.examples.len()];
        for (class, slot) in row.iter_mut().enumerate().skip(1) {
            self.machine.frame.place(Locus::To, self.examples[class]);
            *slot = entry(self, class);
        }
        self.effort += row.len();
        self.row_number(row)
    }

    fn row_number(&mut self, row: Vec<u32>) -> u32 {
        *self.row_numbers.entry(row).or_insert_with_key(|row| {
            self.table.rows.push(row.clone());
            self.table.rows.len() as u32 - 1
        })
    }
}
