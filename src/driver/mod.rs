//! The general searches, each written once in the IR, with a game's moves inlined into its loop.
//! Knows nothing of particular moves, or of any back end.

mod arrival;
mod explore;
mod frontier;
mod graph;
mod hashed;
mod heap;
mod layer_tables;
mod method;
mod outputs;
mod route;
mod store;
mod waypoints;

pub use layer_tables::{LayerTables, class_key, layer_tables, reach};
pub use method::{Method, Queue};
pub use outputs::{Outputs, status};
pub use store::{MOST_DENSE, StoreKind};

use std::rc::Rc;

use crate::ir::{Array, Routine};
use crate::lower::game::{Labels, Layout};
use crate::lower::{Lowering, Scope};
use crate::rules::{Game, Rules};
use explore::Search;

/// The reason of a fault after which the search should be lowered again with wide totals.
pub const TOTAL_OUTGROWN: &str = "a total has outgrown 32 bits";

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
}

/// A search that has been written.
pub struct Searched<'a> {
    pub outputs: Outputs<'a>,
    /// Puts the state that was being expanded into `Outputs::states`, if one was. For after a fault.
    pub export_expanding: Routine<'a>,
}

/// Writes the search of a game, and lets the answer read what it finds. With no kind of store, the
/// program has both, and takes the dense one if that is small.
pub fn search<'a>(
    l: &Lowering<'a>,
    game: &'a Game,
    base: &Scope<'a>,
    wants: Wants,
    store: Option<StoreKind>,
) -> Searched<'a> {
    let (b, layout) = (l.b, Rc::new(Layout::new(l, game)));
    let method = Method::new(game, wants);
    let outputs = Outputs::new(l, game, wants, &method);
    layout.prepare.ensure();
    let is_finished = waypoints::search(l, &layout, (base, &method, &outputs));
    let write = |kind: StoreKind| {
        let mut export = None;
        let name = format!("search_{}", kind.name());
        let stage = b.stage(name, || {
            let search = Search::new(l, &layout, base, &method, kind, &outputs);
            search.run();
            export = Some(b.stage("export_expanding", || search.export_expanding()));
        });
        b.unless(is_finished, || _ = stage.call(&[]));
        export.expect("the stage has been written")
    };
    let export_expanding = match StoreKind::forced(&layout).or(store) {
        Some(kind) => write(kind),
        None => {
            let (dense, export) = b.capture(|| write(StoreKind::Dense));
            let is_small = store::dense_size(l, &layout).le(method.most_dense());
            b.branch(
                is_small,
                || b.append(dense),
                || _ = write(StoreKind::Hashed),
            );
            export
        }
    };
    *l.results.borrow_mut() = outputs.results(l);
    Searched {
        outputs,
        export_expanding,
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
    let kind = StoreKind::forced(&layout).unwrap_or(StoreKind::Hashed);
    Search::new(l, &layout, base, &method, kind, &outputs).run();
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
