//! What is tried before the general search or in the middle of it.

use super::best_first::{BestFirst, Problem};
use super::explore::Search;
use super::job::{Job, Setup};
use super::store::{self, StoreKind};
use super::{SHORTCUT_FAILED, Shortcuts, both_ends, clock, counting, waypoints};
use crate::analysis::Resource;
use crate::diagnostic::Span;
use crate::ir::{Exit, Int, Interval, Routine};
use crate::techniques::Technique;

/// A search that has come back to places less often than this is over before a shortcut would be.
const LEAST_RETURNS: i64 = 100_000;
/// With states that dominance does little for, the best-first search may take so many more: before
/// the other searches have been tried, and after.
const FIRST_PATIENCE: i64 = 1 << 15;
const MOST_PATIENCE: i64 = 1 << 21;

/// Other work, which is done once if a search turns out long, and may make the rest needless.
pub struct Interlude<'a> {
    /// As `Fronts::returns`.
    pub returns: Int<'a>,
    pub after_returns: Int<'a>,
    pub work: Routine<'a>,
    pub is_settled: Int<'a>,
}

/// Writes the search by a price, and gives whether that has settled the puzzle.
pub type ByPrice<'v, 'a> = Option<&'v dyn Fn() -> Int<'a>>;

fn counters<'s>(setup: &'s Setup) -> impl Iterator<Item = &'s Resource> {
    setup.resources.iter().filter(|it| !it.is_subset)
}

impl<'a> Job<'_, 'a> {
    /// Writes the shortcuts of the plan, and through `general` the search that they may spare.
    pub(super) fn with_shortcuts(&self, setup: &Setup<'a>, general: &dyn Fn(ByPrice<'_, 'a>)) {
        let (b, shortcuts) = (self.l.b, setup.plan.shortcuts);
        let problem = (shortcuts != Shortcuts::None).then(|| Problem::new(self, &setup.resources));
        let go_on_if = |condition| b.fault_if(condition, SHORTCUT_FAILED, Span::default());
        let patience = || self.patience(setup);
        let write = |finished: Exit<'a>| match (&problem.flatten(), shortcuts) {
            (None, _) => {
                self.try_other_searches(finished);
                general(None);
            }
            (Some(problem), Shortcuts::ByDistance) => {
                let best_first = BestFirst::new(problem, false);
                go_on_if(!best_first.try_by_distance(patience().min(FIRST_PATIENCE)));
            }
            (Some(problem), Shortcuts::ByPrice) => {
                go_on_if(!BestFirst::new(problem, true).try_by_price());
            }
            (Some(problem), Shortcuts::All) => {
                let best_first = BestFirst::new(problem, true);
                finished.when(best_first.try_by_distance(patience().min(FIRST_PATIENCE)));
                self.try_other_searches(finished);
                self.try_with_patience(&best_first, setup, finished);
                general(Some(&|| best_first.try_by_price()));
            }
            (Some(problem), _) => {
                self.try_other_searches(finished);
                if self.layout.scalars.len() > 1 + counters(setup).count() {
                    self.try_with_patience(&BestFirst::new(problem, false), setup, finished);
                }
                general(Some(&|| {
                    go_on_if(problem.passes());
                    b.int(0)
                }));
            }
        };
        b.unless(clock::search(self), || b.block(write));
    }

    /// Those that suit some rules better than the general search.
    fn try_other_searches(&self, finished: Exit<'a>) {
        let parts = (self.base, self.method, self.outputs);
        finished.when(waypoints::search(self.l, &self.layout, parts));
        finished.when(both_ends::try_both_ends(self));
        finished.when(counting::try_without_graph(self));
    }

    fn try_with_patience(
        &self,
        best_first: &BestFirst<'_, 'a>,
        setup: &Setup<'a>,
        finished: Exit<'a>,
    ) {
        let patience = self.patience(setup);
        (self.l.b).when(patience.gt(4 * FIRST_PATIENCE), || {
            finished.when(best_first.try_by_distance(patience))
        });
    }

    /// The general search takes a time that grows with what its store tells apart.
    fn patience(&self, setup: &Setup<'a>) -> Int<'a> {
        let counters =
            Vec::from_iter(counters(setup).filter_map(|it| self.layout.scalar_of(it.variable)));
        let states = store::dense_size(self.l, &self.layout, &counters) - self.l.geometry.size;
        (states.max(0) >> 8).min(MOST_PATIENCE)
    }

    /// A search that keeps coming back to places with more is going to be long. Then it is worth
    /// asking whether there is any solution, which takes each place about once, and trying a price.
    pub(super) fn interlude(
        &self,
        setup: &Setup<'a>,
        by_price: ByPrice<'_, 'a>,
    ) -> Option<Interlude<'a>> {
        let (l, b, game) = (self.l, self.l.b, self.layout.game);
        let is_possible = setup.plan.shortcuts != Shortcuts::None
            && setup.plan.store == StoreKind::Dense
            && setup.amounts.is_some()
            && game.goal.is_some()
            && self.method.ends_at_goal
            && !self.method.keeps_graph;
        if !is_possible {
            return None;
        }
        let is_settled = b.global("is_settled", Interval::TRUTH);
        is_settled.set(0);
        let work = b.stage("take_shortcuts", || {
            if l.may_use(Technique::NoWayProof) && game.deadline_total().is_none() {
                b.unless(self.has_any_solution(setup), || {
                    let fact = "with cost ignored, taking the richest states first has shown that there is no solution";
                    l.note_used_here(Technique::NoWayProof, fact);
                    is_settled.set(1);
                });
            }
            if let Some(by_price) = by_price {
                b.unless(is_settled | setup.has_overflowed, || is_settled.set(by_price()));
            }
        });
        let places = store::dense_size(l, &self.layout, &setup.left_out);
        Some(Interlude {
            returns: b.variable_in("returns", Interval::SIZE, 0),
            after_returns: (places >> 5).max(LEAST_RETURNS) * i64::from(!l.techniques.eager),
            work,
            is_settled,
        })
    }

    fn has_any_solution(&self, setup: &Setup<'a>) -> Int<'a> {
        self.outputs.aside(|outputs| {
            let job = Job {
                layout: self.layout.clone(),
                outputs,
                ..*self
            };
            let mut method = self.method.richest_first();
            method.keeps_parents = false;
            Search::new(&job, method, setup).followed().run();
        })
    }
}
