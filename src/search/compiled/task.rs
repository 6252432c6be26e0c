//! Which program a request needs. Cases that need the same one share it.

use super::load::BoardForm;
use crate::driver::{MOST_DENSE, Method, Queue, StoreKind, Wants};
use crate::lower::Sizes;
use crate::lower::game::MOST_BITS;
use crate::model::{Domain, DomainKind, Model};
use crate::search::{Halt, Request, Run, Stats};
use crate::techniques::{Technique, Techniques};

/// A dense index of at most so many bytes needs no thought.
const SMALL_INDEX: f64 = (16 << 20) as f64;
const LARGEST_INDEX: f64 = (512 << 20) as f64;

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Task {
    /// The field whose game is searched, in place of the puzzle's.
    pub field: Option<usize>,
    pub sizes: Sizes,
    pub techniques: Techniques,
    pub store: StoreKind,
    pub wants: Wants,
    pub answer: bool,
    /// The program only makes the tables for a search of sets of cells.
    pub makes_tables: bool,
}

impl Task {
    pub fn new(model: &Model, request: &Request, board: &BoardForm) -> Run<Self> {
        let rules = model.world.rules;
        let field = (rules.fields.iter()).position(|field| std::ptr::eq(&field.game, model.game));
        let is_known = field.is_some() || std::ptr::eq(&rules.game, model.game);
        if !is_known || request.arrivals || request.engine.backend().is_none() {
            return Err(Halt::Declined);
        }
        let wants = Wants {
            states: request.route,
            // Whoever wants a route apart from an answer may read it as `route`.
            route: request.route && !request.answer && request.from.is_none(),
            ways: request.ways,
            whole_ways: request.ways,
            best_cells: request.best_cells,
            arrival: request.arrival,
            arrivals: false,
            from_state: request.from.is_some(),
        };
        let is_small = |domain: &Domain| match &domain.kind {
            DomainKind::Subset(members) => members.list.len() <= MOST_BITS as usize,
            _ => true,
        };
        let task = Self {
            field,
            sizes: Sizes {
                narrow_board: board.is_narrow(),
                small_subsets: model.domains.iter().all(is_small),
                narrow_totals: true,
            },
            techniques: request.techniques,
            store: StoreKind::Hashed,
            wants: if request.answer {
                wants.with_answer(rules)
            } else {
                wants
            },
            answer: request.answer,
            makes_tables: false,
        };
        Ok(task.with_store(model))
    }

    pub fn with_wide_totals(mut self, model: &Model) -> Self {
        self.sizes.narrow_totals = false;
        self.with_store(model)
    }

    fn with_store(self, model: &Model) -> Self {
        let (method, states) = (
            Method::new(model.game, self.wants),
            self.dense_states(model),
        );
        let bits = method.dense_bits() * if self.sizes.narrow_totals { 1 } else { 2 };
        let bytes = states * bits as f64 / 8.0;
        let spare = || LARGEST_INDEX.min(model.world.budget.spare_memory() as f64 / 2.0);
        let fits = states <= MOST_DENSE as f64 && (bytes <= SMALL_INDEX || bytes <= spare());
        let store = if fits && self.techniques.has(Technique::DenseIndex) {
            StoreKind::Dense
        } else {
            StoreKind::Hashed
        };
        Self { store, ..self }
    }

    /// How many states a dense index would have; infinite if there can be none.
    fn dense_states(&self, model: &Model) -> f64 {
        let (game, world) = (model.game, model.world);
        let is_array = |domain: &Domain| matches!(domain.kind, DomainKind::Array { .. });
        let has_slots = game.board_changes
            || !self.sizes.small_subsets
            || model.domains.iter().any(is_array)
            || game.groups.iter().any(|group| !group.single);
        if has_slots || crate::lower::game::may_sink_far(world.rules, game) {
            return f64::INFINITY;
        }
        let cells = world.board().map_or(1, |board| {
            super::load::numbered_cells(board.shape, world.rules)
        });
        let layers: f64 = model
            .domains
            .iter()
            .map(|domain| domain.size().max(1.0))
            .product();
        layers * (cells as f64).powi(model.pieces.len() as i32)
    }

    pub fn describe(&self, model: &Model) -> Stats {
        let method = Method::new(model.game, self.wants);
        let search = match method.queue {
            Queue::Levels => "BFS",
            Queue::Buckets => "Dijkstra with buckets",
            Queue::Heap => "Dijkstra with a heap",
        };
        let store = match self.store {
            StoreKind::Dense => "a dense index",
            StoreKind::Hashed => "hashed keys",
        };
        let facts = [
            (
                method.queue == Queue::Levels && !method.labelled.is_empty(),
                "every move costs 1",
            ),
            (
                method.keeps_graph,
                "the ranking or the answer needs the moves kept as a graph",
            ),
        ];
        Stats {
            engine: format!("{search} on {store}"),
            techniques: Vec::from_iter(
                (self.store == StoreKind::Dense).then_some(Technique::DenseIndex),
            ),
            facts: (facts.iter().filter(|it| it.0).map(|it| it.1.into())).collect(),
            ..Stats::default()
        }
    }
}
