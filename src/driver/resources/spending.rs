//! Richest first, a turn that spends mostly leads where one that does not is about to. So the moves
//! that always spend wait until the others have gone as far as they can.

use crate::analysis::spent_by;
use crate::driver::explore::Search;
use crate::driver::frontier::Frontier;
use crate::driver::job::{Job, Setup};
use crate::driver::offer::Source;
use crate::driver::store::{Loaded, StoreKind};
use crate::ir::{Array, Int, Interval, Width};

pub struct Spending<'a> {
    /// For each of the player's moves, how much its turns lose of all resources together.
    spent: Vec<Interval>,
    /// The states whose spending moves are still to be made, if those wait.
    waiting: Option<Array<'a>>,
}

impl<'a> Spending<'a> {
    /// `width` holds the number of a state.
    pub fn new(job: &Job<'_, 'a>, setup: &Setup<'a>, width: Width) -> Self {
        let (l, game) = (job.l, job.layout.game);
        let spent = Vec::from_iter(
            (game.moves.iter()).map(|rule| spent_by(l.rules, game, &setup.resources, rule)),
        );
        let is_mixed = spent.iter().any(|it| it.low > 0) && spent.iter().any(|it| it.low == 0);
        let waits = is_mixed && setup.plan.store == StoreKind::Dense;
        Self {
            spent,
            waiting: waits.then(|| l.b.array("yet_to_spend", width)),
        }
    }

    pub fn clear(&self) {
        self.waiting.iter().for_each(|it| it.clear());
    }
}

impl<'a> Search<'_, 'a> {
    /// Offers the turns of the moves that wait, or of the others.
    fn offer_spending(
        &self,
        spending: &Spending<'a>,
        frontier: &Frontier<'a>,
        (number, loaded): (Int<'a>, &Loaded<'a>),
        have_waited: bool,
    ) {
        let (b, amounts) = (
            self.l.b,
            &self.fronts.as_ref().expect("it has resources").0.amounts,
        );
        let waits = |spent: &Interval| spending.waiting.is_some() && spent.low > 0;
        let chosen = || (spending.spent.iter().enumerate()).filter(|it| waits(it.1) == have_waited);
        // Having waited, the cheapest of them are next in any case.
        let least = chosen()
            .map(|it| it.1.low)
            .min()
            .filter(|_| have_waited)
            .unwrap_or(0);
        for (rule, &range) in chosen() {
            self.turns
                .each_turn_by(rule..rule + 1, &loaded.state, b.int(0), &|turn| {
                    let measured = || amounts.spent(&loaded.state, &turn.state).within(range);
                    let spent = range.single().map_or_else(measured, |it| b.int(it));
                    let from = Source {
                        number,
                        loaded,
                        spent: spent - least,
                    };
                    self.offer(frontier, Some(from), &turn);
                });
        }
    }

    pub(in crate::driver) fn expand_richest(
        &self,
        spending: &Spending<'a>,
        frontier: &Frontier<'a>,
        number: Int<'a>,
        loaded: &Loaded<'a>,
    ) {
        spending.waiting.iter().for_each(|it| it.push(number));
        self.offer_spending(spending, frontier, (number, loaded), false);
    }

    /// Makes the moves that have waited, once no state is left that is as rich as those they are from.
    pub(in crate::driver) fn spend(&self, spending: &Spending<'a>, frontier: &Frontier<'a>) {
        let (l, Some(waiting)) = (self.l, spending.waiting) else {
            return;
        };
        l.b.unless(frontier.has_more_of_now(), || {
            waiting.each(|number| {
                self.expanding.set(number + 1);
                l.heap.scratch(|| {
                    self.offer_spending(spending, frontier, (number, &self.load(number)), true)
                });
            });
            waiting.clear();
        });
    }
}
