//! The cells that change during a route, and the cells that its moves choose.

use std::collections::{BTreeMap, BTreeSet};

use super::animation::Animation;
use super::board::BoardDrawing;
use super::cells;
use super::frames::Frames;
use super::legend::Key;
use super::markup::{INK, PAPER};
use crate::diagnostic::Fallible;
use crate::model::{Action, Model, State};
use crate::render::appearance::{Cell, Snapshot, cells_change};
use crate::render::directions::chosen_cells;

/// Beyond either, states are left out evenly, though never the first and the last.
const MAX_COMPARED_CELLS: usize = 4_000_000;
const MAX_LOOKS: usize = 8_000;
/// A larger board is drawn only as it starts.
const MAX_CELLS: usize = 250_000;

/// The moments from which and until which a cell keeps a look; the latter is `None` at the end.
type Span = (usize, Option<usize>);

#[derive(Default)]
pub struct Changes {
    /// Each cell that ever changes, and the moment at which it last did.
    last_changed: BTreeMap<usize, usize>,
    /// Those of them whose ground changes. The terrain draws the others' ground, joined up.
    reshaped: BTreeSet<usize>,
    looks: BTreeMap<Span, Vec<(usize, Cell)>>,
    /// Of each moment, in ticks.
    times: Vec<f64>,
}

impl Changes {
    pub fn find(model: &Model, start: &Snapshot, moments: &[(f64, &State)]) -> Fallible<Self> {
        let (size, last) = (start.board.shape.cells(), moments.len().saturating_sub(1));
        if !cells_change(model.world.rules) || size > MAX_CELLS || last == 0 {
            return Ok(Self::default());
        }
        let mut stride = (last * size).div_ceil(MAX_COMPARED_CELLS);
        loop {
            let kept = (0..last).step_by(stride).chain([last]);
            let changes = Self::between(model, start, kept.map(|index| moments[index]))?;
            let looks: usize = changes.looks.values().map(Vec::len).sum();
            if looks <= MAX_LOOKS || stride >= last {
                return Ok(changes);
            }
            stride *= looks.div_ceil(MAX_LOOKS);
        }
    }

    fn between<'s>(
        model: &Model,
        start: &Snapshot,
        moments: impl Iterator<Item = (f64, &'s State)>,
    ) -> Fallible<Self> {
        let (mut changes, mut before) = (Self::default(), start.clone());
        for (moment, (time, state)) in moments.enumerate() {
            let now = Snapshot::new(&start.appearance, model, state)?;
            let cells = before.changeable_cells().chain(now.changeable_cells());
            let changed = cells.filter(|&cell| before.cell(cell) != now.cell(cell));
            for cell in changed.collect::<BTreeSet<_>>() {
                if before.cell(cell).ground != now.cell(cell).ground {
                    changes.reshaped.insert(cell);
                }
                let since = changes.last_changed.insert(cell, moment).unwrap_or(0);
                let looks = changes.looks.entry((since, Some(moment))).or_default();
                looks.push((cell, before.cell(cell)));
            }
            changes.times.push(time);
            before = now;
        }
        for (&cell, &since) in &changes.last_changed {
            let looks = changes.looks.entry((since, None)).or_default();
            looks.push((cell, before.cell(cell)));
        }
        Ok(changes)
    }

    /// The part of a cell's first look that never changes.
    pub fn lasting(&self, cell: usize, first: Cell) -> Cell {
        if self.reshaped.contains(&cell) {
            Cell::FLOOR
        } else if self.last_changed.contains_key(&cell) {
            Cell {
                ground: first.ground,
                ..Cell::FLOOR
            }
        } else {
            first
        }
    }

    pub fn count(&self) -> usize {
        self.last_changed.len()
    }
}

impl BoardDrawing<'_> {
    /// Each look of each cell that changes, shown while it lasts.
    pub fn changing_cells(&self, animation: &mut Animation, keys: &mut Vec<Key>) -> String {
        let time = |moment: usize| self.changes.times[moment];
        let mut markup = String::new();
        for (&(since, until), looks) in &self.changes.looks {
            let drawn = self.draw_cells(looks, keys);
            if !drawn.is_empty() {
                markup +=
                    &animation.between((since > 0).then(|| time(since)), until.map(time), &drawn);
            }
        }
        markup
    }

    /// The cells that change, as they are in one state.
    pub fn changed_cells(&self, state: &State) -> Fallible<String> {
        let snapshot = Snapshot::new(&self.start.appearance, self.model, state)?;
        let cells = self.changes.last_changed.keys();
        let looks: Vec<_> = cells.map(|&cell| (cell, snapshot.cell(cell))).collect();
        Ok(self.draw_cells(&looks, &mut Vec::new()))
    }

    /// Over what lasts of them.
    fn draw_cells(&self, looks: &[(usize, Cell)], keys: &mut Vec<Key>) -> String {
        let (layout, mut markup) = (&self.layout, String::new());
        let mut note = |key: Option<Key>| keys.extend(key.filter(|key| !keys.contains(key)));
        let reshaped = looks
            .iter()
            .filter(|(cell, _)| self.changes.reshaped.contains(cell));
        let reshaped: Vec<_> = reshaped.copied().collect();
        for (ground, squares) in
            layout.regions_among(&reshaped, |look| self.cell_style.ground_of(look))
        {
            let (key, drawn) = cells::ground(self.model, layout, ground, &squares);
            markup += &drawn;
            note(key);
        }
        for (hue, squares) in layout.regions_among(looks, |look| look.hue) {
            markup += &cells::things(layout, hue, &squares);
        }
        for (hue, squares) in layout.regions_among(looks, |look| look.goal) {
            let (key, drawn) = self.cell_style.goals(layout, hue, &squares);
            markup += &drawn;
            note(Some(key));
        }
        markup.extend(
            looks
                .iter()
                .map(|&(cell, look)| cells::glyph(layout, cell, look)),
        );
        markup
    }

    /// The cells that each move chooses, marked while it is played.
    pub fn choices(&self, frames: &Frames, animation: &mut Animation) -> String {
        let mut markup = String::new();
        for (tick, moves) in frames.ticks().enumerate() {
            let marks = self.chosen_cells(&frames.route.steps[moves.start].action);
            if moves.len() == 1 && !marks.is_empty() {
                let tick = tick as f64;
                markup += &animation.between(Some(tick + 0.15), Some(tick + 1.0), &marks);
            }
        }
        markup
    }

    /// A ring on each.
    pub fn chosen_cells(&self, action: &Action) -> String {
        let chosen = chosen_cells(self.model, action);
        let squares: Vec<_> = chosen.map(|cell| self.layout.square_of(cell)).collect();
        let rings = cells::circles(&squares, 30);
        let stroke = |(paint, width)| {
            format!(r#"<g fill="none" stroke="{paint}" stroke-width="{width}">{rings}</g>"#)
        };
        let strokes = [(PAPER, 13), (INK, 7)]
            .into_iter()
            .filter(|_| !squares.is_empty());
        strokes.map(stroke).collect()
    }
}
