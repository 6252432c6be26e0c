//! The general searches, each written once in the IR, with a game's moves inlined into its loop.
//! Knows nothing of particular moves, or of any back end.

mod arrival;
mod best_first;
mod both_ends;
mod buckets;
mod clock;
mod counting;
mod expand;
mod explore;
mod frontier;
mod graph;
mod greedy;
mod hashed;
mod heap;
mod job;
mod layer_tables;
mod marks;
mod method;
mod offer;
mod outputs;
mod paying;
mod plan;
mod resources;
mod route;
mod shortcuts;
mod store;
mod waypoints;

pub use crate::lower::TOTAL_OUTGROWN;
pub use best_first::LEAST_CELLS;
pub use layer_tables::{LayerTables, class_key, layer_tables, reach};
pub use method::{Method, Queue};
pub use outputs::{Outputs, status};
pub use plan::{Plan, Reductions, Shortcuts};
pub use store::{MOST_DENSE, StoreKind};

use std::rc::Rc;

use crate::analysis::ignores_ranking;
use crate::ir::{Array, Routine};
use crate::lower::game::{Labels, Layout};
use crate::lower::{Lowering, Scope};
use crate::rules::{Game, Rules};
use explore::Search;
use job::Job;

/// The reason of a fault after which it should be lowered again without `Plan::allows_overflow`.
pub const RESOURCE_OVERFLOWED: &str = "a move is refused for giving a counter too much";
/// The reason of a fault after which it should be lowered again with the next `Shortcuts`.
pub const SHORTCUT_FAILED: &str = "a shortcut has not settled the puzzle";

/// What a search is to find, besides the best totals.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Wants {
    /// The states of some best solution.
    pub states: bool,
    /// The moves of the first best solution, in written order.
    pub route: bool,
    pub ways: bool,
    /// It is an error if they do not fit a number.
    pub whole_ways: bool,
    pub best_cells: bool,
    pub arrival: bool,
    pub arrivals: bool,
    /// The search begins in the state of `Outputs::given`, and not at the starts.
    pub from_state: bool,
    /// No total is wanted, and of an arrival only whether there is one.
    pub is_unranked: bool,
    /// The states of any solution, and nothing else.
    pub takes_any: bool,
}

impl Wants {
    pub fn with_answer(self, rules: &Rules) -> Self {
        let answer = &rules.answer;
        Self {
            route: self.route || answer.first_route_fragment.is_some(),
            ways: self.ways || answer.reads_ways.is_some(),
            whole_ways: self.whole_ways || answer.reads_whole_ways,
            best_cells: self.best_cells || answer.reads_best_cells,
            arrival: self.arrival || answer.reads_arrival,
            arrivals: self.arrivals || !answer.arrivals.is_empty(),
            ..self
        }
    }

    /// For a search of which nothing but the text of the answer is read.
    pub fn for_text_alone(rules: &Rules) -> Self {
        let wants = Self::default().with_answer(rules);
        let reads_solutions = wants.route || wants.ways || wants.best_cells;
        Self {
            is_unranked: !reads_solutions && ignores_ranking(rules),
            ..wants
        }
    }
}

/// A search that has been written.
pub struct Searched<'a> {
    pub outputs: Outputs<'a>,
    /// Puts the state that was being expanded into `Outputs::states`, if one was. For after a fault.
    pub export_expanding: Routine<'a>,
}

/// Writes the search of a game for any input, and lets the answer read what it finds. With no kind of
/// store, the program has both, and takes the dense one if that is small.
pub fn search<'a>(
    l: &Lowering<'a>,
    game: &'a Game,
    base: &Scope<'a>,
    wants: Wants,
    store: Option<StoreKind>,
) -> Searched<'a> {
    let may_be_dense = store != Some(StoreKind::Hashed);
    write(l, game, base, wants, |job| {
        job.write_for_any_input(may_be_dense)
    })
}

/// The same, for an input whose size is known.
pub fn search_as_planned<'a>(
    l: &Lowering<'a>,
    game: &'a Game,
    base: &Scope<'a>,
    wants: Wants,
    plan: Plan,
) -> Searched<'a> {
    if wants.takes_any {
        return greedy::search(l, game, base, wants);
    }
    write(l, game, base, wants, |job| job.write_as_planned(plan))
}

fn write<'a>(
    l: &Lowering<'a>,
    game: &'a Game,
    base: &Scope<'a>,
    wants: Wants,
    searches: impl FnOnce(&Job<'_, 'a>),
) -> Searched<'a> {
    let (layout, method) = (Rc::new(Layout::new(l, game)), &Method::new(game, wants));
    let outputs = Outputs::new(l, game, wants, method);
    layout.prepare.ensure();
    // A move that only exchanges like pieces would be lost to a count, or to a cycle that gains.
    if !(wants.ways || wants.arrivals || game.totals.iter().any(|it| it.is_sum() && it.maximized)) {
        layout.interchange_pieces(l, wants.route);
    }
    let job = Job {
        l,
        layout,
        base,
        method,
        outputs: &outputs,
    };
    searches(&job);
    *l.results.borrow_mut() = outputs.results(l);
    Searched {
        export_expanding: outputs.export_expanding(),
        outputs,
    }
}

/// Writes the search of a field's game, which may run many times.
pub fn search_field<'a>(l: &Lowering<'a>, game: &'a Game, base: &Scope<'a>) -> Labels<'a> {
    let wants = Wants {
        arrival: true,
        ..Wants::default()
    };
    let (layout, method) = (Rc::new(Layout::new(l, game)), Method::new(game, wants));
    let outputs = Outputs::new(l, game, wants, &method).without_gauges(l);
    layout.prepare.ensure();
    let job = Job {
        l,
        layout,
        base,
        method: &method,
        outputs: &outputs,
    };
    let setup = job.setup(Plan::plain(StoreKind::Hashed), &Reductions::default());
    Search::new(&job, method.clone(), &setup).run();
    outputs.arrival.expect("it is wanted")
}

/// Turns a list round in place.
fn reverse(list: Array) {
    let last = list.len() - 1;
    list.builder().count(0, list.len() >> 1, |index| {
        let (a, b) = (list.get(index), list.get(last - index));
        list.set(index, b);
        list.set(last - index, a);
    });
}
