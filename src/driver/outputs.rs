//! Where a search leaves what it finds, for the answer and for the host.

use std::cell::RefCell;

use super::graph::Graph;
use super::{Method, Queue, Wants};
use crate::ir::{Array, Int, Interval, Routine, Width};
use crate::lower::data::{Dictionary, List, Place, PlaceKind, Stored, flat_width};
use crate::lower::game::{Labels, State, Turns};
use crate::lower::{CellValues, FINITE, Lowering, Results};
use crate::rules::{Game, Rules, Type};

pub mod status {
    pub const UNSOLVED: i64 = 0;
    pub const SOLVED: i64 = 1;
    /// A maximized sum has no bound.
    pub const UNBOUNDED: i64 = 2;
}

pub const TURN: Type = Type::Record(Rules::MOVE_RECORD);

pub struct Outputs<'a> {
    game: &'a Game,
    pub status: Int<'a>,
    /// The penalty of each ranked name.
    pub totals: Vec<Int<'a>>,
    /// How many states have been expanded, and the first label of the last.
    pub visited: Int<'a>,
    pub reached: Int<'a>,
    /// For each search, what adds the state that it was expanding to `states`, if it was.
    exporters: RefCell<Vec<Routine<'a>>>,
    /// With `Wants::from_state`, the host puts a state here as the reference holds it, and then the
    /// penalties that it was reached with.
    pub given: Array<'a>,
    /// States as the reference holds them, each after its length.
    pub states: Array<'a>,
    /// The route's moves and cells, flattened.
    pub(super) route: Array<'a>,
    pub(super) route_cells: Array<'a>,
    pub(super) route_len: Int<'a>,
    pub ways: Int<'a>,
    /// See `Results::ways_modulo`.
    pub(super) ways_modulo: RefCell<Vec<(Int<'a>, Routine<'a>)>>,
    /// 1 for each best cell.
    pub best_cells: Array<'a>,
    /// The least penalty of the first ranked name, for each cell.
    pub arrival: Option<Labels<'a>>,
    pub(super) arrivals: Vec<(Dictionary<'a>, Array<'a>)>,
    pub(super) graph: Option<Graph<'a>>,
}

impl<'a> Outputs<'a> {
    pub(super) fn new(l: &Lowering<'a>, game: &'a Game, wants: Wants, method: &Method) -> Self {
        let b = l.b;
        let fields = l.rules.answer.arrivals.iter().filter(|_| wants.arrivals);
        let arrivals = fields.map(|field| {
            let keys = Dictionary::lasting(l, &field.name, &field.key.ty);
            (
                keys,
                b.array(format!("{}_best", field.name), Width::I64)
                    .holding(FINITE),
            )
        });
        let is_narrow = method.labelled.contains(&0) && is_narrow(l, game, method, 0);
        let arrival = || match wants.is_unranked {
            true => Labels::reached(b, "arrival"),
            false => Labels::new(b, "arrival", is_narrow),
        };
        Self {
            game,
            status: b.global("status", Interval::new(0, 2)),
            totals: (game
                .totals
                .iter()
                .map(|it| b.global(format!("best_{}", it.name), FINITE)))
            .collect(),
            visited: b.global("visited", Interval::SIZE),
            reached: b.global("reached", Interval::ALL),
            exporters: RefCell::default(),
            given: b.array("given", Width::I64),
            states: b.array("states", Width::I64),
            route: b.array("route", Width::I64),
            route_cells: b.array("route_cells", Width::I64),
            route_len: b.global("route_length", Interval::SIZE),
            ways: b.global("ways", Interval::new(0, FINITE.high)),
            ways_modulo: RefCell::default(),
            best_cells: b.array("best_cells", Width::U8).holding(Interval::TRUTH),
            arrival: wants.arrival.then(arrival),
            arrivals: arrivals.collect(),
            graph: method.keeps_graph.then(|| Graph::new(l, game, method)),
        }
    }

    pub(super) fn add_state(&self, turns: &Turns<'_, 'a>, state: &State<'a>) {
        let (states, first) = (self.states, self.states.len());
        states.push(0);
        turns.export(state, states);
        states.set(first, states.len() - first - 1);
    }

    /// A variable for the number of the state that a search is expanding, plus one; or 0. `export`
    /// adds the state of a number.
    pub(super) fn follow(&self, export: impl FnOnce(Int<'a>)) -> Int<'a> {
        let b = self.status.builder();
        let expanding = b.global("expanding", Interval::ALL);
        let exporter = b.stage("export_if_expanding", || {
            b.when(expanding, || export(expanding - 1))
        });
        self.exporters.borrow_mut().push(exporter);
        expanding
    }

    pub(super) fn export_expanding(&self) -> Routine<'a> {
        self.status.builder().stage("export_expanding", || {
            self.states.clear();
            (self.exporters.borrow().iter()).for_each(|exporter| _ = exporter.call(&[]));
        })
    }

    /// For a search on the side, which `ask` writes, and which finds only whether there is a solution.
    pub(super) fn aside(&self, ask: impl FnOnce(&Self)) -> Int<'a> {
        let aside = Self {
            status: self
                .status
                .builder()
                .global("has_solution", self.status.range()),
            exporters: RefCell::default(),
            totals: Vec::new(),
            ways_modulo: RefCell::default(),
            arrival: None,
            arrivals: Vec::new(),
            graph: None,
            ..*self
        };
        ask(&aside);
        self.exporters.borrow_mut().extend(aside.exporters.take());
        aside.status
    }

    /// For a search that nobody watches. What it writes to these is dropped as dead code.
    pub(super) fn without_gauges(self, l: &Lowering<'a>) -> Self {
        Self {
            visited: l.b.variable("visited", 0),
            reached: l.b.unset_variable("", Interval::ALL),
            ..self
        }
    }

    pub(super) fn results(&self, l: &Lowering<'a>) -> Results<'a> {
        let list = |array, len: Int<'a>, item: Type| {
            debug_assert!(flat_width(l.rules, &item) > 0);
            let (start, len) = (l.int(0), len.kept("route_length"));
            Some(List::Stored(Stored {
                array,
                start,
                len,
                item,
            }))
        };
        let best_cells = PlaceKind::Marked(self.best_cells, l.int(0));
        Results {
            totals: self.totals.iter().map(|total| total.kept("best")).collect(),
            ways: Some(self.ways.kept("ways")),
            ways_modulo: self.ways_modulo.take(),
            best_cells: Some(Place::fixed("best_cells", best_cells)),
            route: list(self.route, self.route_len, TURN),
            route_cells: list(self.route_cells, self.route_len + 1, Type::Position),
            arrival: self.arrival.map(|labels| CellValues {
                labels,
                first: l.int(0),
                total: Some(&self.game.totals[0]),
            }),
            arrivals: self.arrivals.clone(),
        }
    }
}

/// Whether the labels of a total take 32 bits.
pub fn is_narrow(l: &Lowering, game: &Game, method: &Method, total: usize) -> bool {
    game.totals[total].is_sum() && (l.sizes.narrow_totals || method.queue == Queue::Levels)
}
