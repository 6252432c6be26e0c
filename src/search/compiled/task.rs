//! Which program a request needs. Cases that need the same one share it.

use super::load::BoardForm;
use crate::driver::{
    Method, Plan, Queue, RESOURCE_OVERFLOWED, SHORTCUT_FAILED, Shortcuts, StoreKind,
    TOTAL_OUTGROWN, Wants,
};
use crate::lower::Sizes;
use crate::lower::game::MOST_BITS;
use crate::model::{Domain, DomainKind, List, Model, Value};
use crate::search::{Halt, Request, Run, Stats};
use crate::techniques::{Technique, Techniques};

const LARGE_NUMBER: i64 = 1 << 28;

pub const KEEPS_GRAPH: &str = "the ranking or the answer needs the moves kept as a graph";

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Task {
    /// The field whose game is searched, in place of the puzzle's.
    pub field: Option<usize>,
    pub sizes: Sizes,
    pub techniques: Techniques,
    pub plan: Plan,
    pub wants: Wants,
    pub answer: bool,
    /// The program only makes the tables for a search of sets of cells.
    pub makes_tables: bool,
}

/// With such a number among the first of a list, a sum is likely to outgrow 32 bits.
fn is_large(value: &Value) -> bool {
    let Value::List(List::Integers(numbers) | List::Rows { numbers, .. }) = value else {
        return false;
    };
    numbers.iter().take(256).any(|&it| it >= LARGE_NUMBER)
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
            is_unranked: false,
            takes_any: request.takes_any,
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
                narrow_totals: !model.world.case.inputs.iter().any(is_large),
            },
            techniques: request.techniques,
            plan: Plan {
                shortcuts: Shortcuts::ByDistance,
                ..Plan::plain(StoreKind::Hashed)
            },
            wants: if request.is_text_alone && request.techniques.has(Technique::Unranked) {
                Wants::for_text_alone(rules)
            } else if request.answer {
                wants.with_answer(rules)
            } else {
                wants
            },
            answer: request.answer,
            makes_tables: false,
        };
        Ok(task.planned(model))
    }

    /// For another try after a fault with this reason, if that shows the task was too hopeful.
    pub fn after(mut self, reason: &str, model: &Model) -> Option<Self> {
        match reason {
            TOTAL_OUTGROWN => self.sizes.narrow_totals = false,
            RESOURCE_OVERFLOWED => self.plan.allows_overflow = false,
            SHORTCUT_FAILED => self.plan.shortcuts = self.plan.shortcuts.next(),
            _ => return None,
        }
        Some(self.planned(model))
    }

    fn planned(mut self, model: &Model) -> Self {
        self.plan = Plan {
            allows_overflow: self.plan.allows_overflow,
            shortcuts: self.plan.shortcuts,
            ..Plan::plain(StoreKind::Hashed)
        };
        self.plan = super::plan::choose(model, &self);
        self
    }

    pub fn describe(&self, model: &Model) -> Stats {
        if self.wants.takes_any {
            return Stats {
                engine: "greedy search on hashed keys".into(),
                ..Stats::default()
            };
        }
        let method = Method::new(model.game, self.wants);
        let is_richest_first = self.plan.resources > 0
            && !method.keeps_graph
            && (method.labelled.is_empty() || self.plan.bisects);
        let search = match method.queue {
            _ if is_richest_first => "richest first",
            Queue::Levels => "BFS",
            Queue::Buckets => "Dijkstra with buckets",
            Queue::Heap => "Dijkstra with a heap",
        };
        let store = match self.plan.store {
            StoreKind::Dense => "a dense index",
            StoreKind::Hashed => "hashed keys",
        };
        let facts = [
            (
                method.queue == Queue::Levels && !method.labelled.is_empty(),
                "every move costs 1",
            ),
            (
                self.wants.is_unranked,
                "the answer reads only what can be reached, at any cost",
            ),
            (method.keeps_graph, KEEPS_GRAPH),
        ];
        let is_dense = self.plan.store == StoreKind::Dense;
        Stats {
            engine: format!("{search} on {store}"),
            techniques: (is_dense.then_some(Technique::DenseIndex).into_iter())
                .chain(self.wants.is_unranked.then_some(Technique::Unranked))
                .collect(),
            facts: (facts.iter().filter(|it| it.0).map(|it| it.1.into())).collect(),
            ..Stats::default()
        }
    }
}
