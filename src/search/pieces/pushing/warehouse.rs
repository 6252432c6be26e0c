//! A game in which one piece walks and pushes the others, forwards and backwards in time.

use super::plan::Plan;
use super::symmetry::{self, Symmetry};
use crate::search::pieces::Price;
use crate::search::pieces::distances::distances;
use crate::techniques::{Technique, Techniques};

pub type Cell = u16;
/// A kind of box and a cell, on which such a box can be on its way from the start to a target.
pub type Place = u16;
/// The same before the dead ones are left out.
pub type BoxAt = (usize, Cell);

pub const FORWARD: usize = 0;
pub const BACKWARD: usize = 1;

/// A push or, backwards in time, a pull.
#[derive(Clone, Copy)]
pub struct Shift {
    pub from: Place,
    pub to: Place,
    /// Where the pusher stands before, and after.
    pub stand: Cell,
    pub end: Cell,
    /// The cell that must have no box.
    pub room: Cell,
    pub price: Price,
}

/// The game in one direction of time.
#[derive(Default)]
pub struct Direction {
    pub shifts: Vec<Shift>,
    /// By place, where its shifts begin.
    firsts: Vec<usize>,
    /// By place, what a box would still cost if it were alone.
    pub remaining: Vec<Price>,
    /// Where the boxes and the pusher may be when this direction begins.
    pub origins: Vec<(Vec<Place>, Vec<Cell>)>,
}

pub struct Warehouse {
    pub cells: usize,
    /// For each cell, `fan` cells one step on, padded with itself.
    neighbours: Vec<Cell>,
    fan: usize,
    pub step_price: Price,
    pub places: Vec<BoxAt>,
    pub directions: [Direction; 2],
    /// The first changes nothing.
    pub symmetries: Vec<Symmetry>,
    /// In the order of the plan's boxes; `None` if one starts on a dead cell.
    pub start: Option<Vec<Place>>,
    pub pusher: Cell,
}

impl Direction {
    #[inline]
    pub fn shifts_from(&self, place: Place) -> std::ops::Range<usize> {
        self.firsts[usize::from(place)]..self.firsts[usize::from(place) + 1]
    }
}

impl Warehouse {
    pub fn new(plan: &Plan, techniques: Techniques) -> Self {
        let cells = plan.steps.len();
        let mut maps = symmetry::of(plan);
        maps.truncate(if techniques.has(Technique::Symmetry) {
            maps.len()
        } else {
            1
        });
        let kinds = plan.boxes.iter().map(|it| it.0 + 1).max().unwrap_or(0);
        let number = |(kind, cell): BoxAt| kind * cells + usize::from(cell);
        let image = |map: &[Cell], (kind, cell): BoxAt| (kind, map[usize::from(cell)]);
        let scale = crate::search::pieces::bound_scale(techniques);
        let edges = (plan.pushes.iter())
            .map(|&(_, at, to, price)| (number(at), number((at.0, to)), price * scale));
        let starts = (maps.iter()).flat_map(|map| plan.boxes.iter().map(|&at| image(map, at)));
        let reversed = edges.clone().map(|(from, to, price)| (to, from, price));
        let remaining = [
            distances(
                kinds * cells,
                edges,
                plan.targets.iter().copied().map(number),
            ),
            distances(kinds * cells, reversed, starts.map(number)),
        ];
        let all = (0..kinds).flat_map(|kind| (0..cells as Cell).map(move |cell| (kind, cell)));
        let is_live = |&at: &BoxAt| remaining.iter().all(|table| table[number(at)].is_some());
        let places: Vec<_> = all.filter(is_live).collect();
        let place = |at: BoxAt| places.binary_search(&at).ok().map(|it| it as Place);

        let mut directions: [Direction; 2] = Default::default();
        for &(stand, at, room, price) in &plan.pushes {
            if let Some((from, to)) = place(at).zip(place((at.0, room))) {
                let push = Shift {
                    from,
                    to,
                    stand,
                    end: at.1,
                    room,
                    price,
                };
                directions[FORWARD].shifts.push(push);
                directions[BACKWARD].shifts.push(Shift {
                    from: to,
                    to: from,
                    stand: at.1,
                    end: stand,
                    room: stand,
                    price,
                });
            }
        }
        for (direction, remaining) in directions.iter_mut().zip(&remaining) {
            direction.shifts.sort_by_key(|shift| shift.from);
            let first =
                |place| (direction.shifts).partition_point(|it| usize::from(it.from) < place);
            direction.firsts = (0..=places.len()).map(first).collect();
            direction.remaining = places
                .iter()
                .filter_map(|&at| remaining[number(at)])
                .collect();
        }
        let live = |boxes: &[BoxAt], map: &[Cell]| -> Vec<_> {
            boxes
                .iter()
                .filter_map(|&at| place(image(map, at)))
                .collect()
        };
        let start = |map: &Vec<Cell>| (live(&plan.boxes, map), vec![map[usize::from(plan.pusher)]]);
        directions[FORWARD].origins = maps.iter().map(start).collect();
        directions[BACKWARD].origins = vec![(live(&plan.targets, &maps[0]), maps[0].clone())];

        let fan = plan.steps.iter().map(Vec::len).max().unwrap_or(0);
        let padded = (plan.steps.iter().zip(0..))
            .flat_map(|(steps, own)| (0..fan).map(move |at| steps.get(at).copied().unwrap_or(own)));
        let symmetry = |cells: Vec<Cell>| Symmetry {
            places: live(&places, &cells),
            cells,
        };
        Self {
            cells,
            neighbours: padded.collect(),
            fan,
            step_price: plan.step_price,
            start: plan.boxes.iter().map(|&at| place(at)).collect(),
            symmetries: maps.into_iter().map(symmetry).collect(),
            places,
            directions,
            pusher: plan.pusher,
        }
    }

    #[inline]
    pub fn cell(&self, place: Place) -> Cell {
        self.places[usize::from(place)].1
    }

    #[inline]
    pub fn neighbours(&self, cell: Cell) -> &[Cell] {
        &self.neighbours[usize::from(cell) * self.fan..][..self.fan]
    }

    pub fn targets(&self) -> &[Place] {
        &self.directions[BACKWARD].origins[0].0
    }

    /// Whether the goal has just one placing of the boxes, to search back from.
    pub fn has_one_goal(&self) -> bool {
        let kinds = |places: &[Place]| {
            let mut kinds: Vec<_> = places
                .iter()
                .map(|&it| self.places[usize::from(it)].0)
                .collect();
            kinds.sort_unstable();
            kinds
        };
        let mut cells: Vec<_> = self.targets().iter().map(|&it| self.cell(it)).collect();
        cells.sort_unstable();
        cells.windows(2).all(|pair| pair[0] != pair[1])
            && (self.start.as_ref()).is_some_and(|start| kinds(start) == kinds(self.targets()))
    }
}
