//! Best-first search (A*) for one piece, on a lower bound of the cost to the goal. Where the bound is
//! close it goes almost straight there. Elsewhere the general search is faster, so it gives up early.

mod distance;
mod prices;
mod search;

use super::job::Job;
use crate::analysis::{Destination, Reach, Resource, Stock, Travel};
use crate::ir::{Int, Interval, Routine};
use crate::lower::Scope;
use crate::lower::data::Position;
use crate::lower::game::State;
use crate::rules::Total;
use crate::techniques::Technique;
use distance::Distance;
use prices::{HIGHEST_PRICE, MOST_IN_STOCK, Prices};

/// Two totals are ranked as one number, with the second in so many low bits.
const SECOND_BITS: i64 = 24;
/// On fewer cells, the search is over before this would pay.
pub const LEAST_CELLS: i64 = 1 << 12;
/// The states that may be taken for each cell along the board's sides.
const PATIENCE: i64 = 24;
const MOST_PASSES: i64 = 6;

struct Problem<'p, 'a> {
    job: &'p Job<'p, 'a>,
    travel: Travel<'a>,
}

pub struct BestFirst<'a> {
    /// There is a bound on this input.
    has_bound: Int<'a>,
    /// Takes a price, or 0 for none, and how many states it may take. Gives whether it has finished.
    search: Routine<'a>,
    prices: Option<Prices<'a>>,
    capacity: Int<'a>,
}

impl<'a> Problem<'_, 'a> {
    fn combined(&self, totals: &[Int<'a>]) -> Int<'a> {
        match *totals {
            [first, second] => first * (1 << SECOND_BITS) + second,
            _ => totals[0],
        }
    }

    fn separated(&self, combined: Int<'a>) -> Vec<Int<'a>> {
        match self.travel.gains.len() {
            2 => vec![combined >> SECOND_BITS, combined & ((1 << SECOND_BITS) - 1)],
            _ => vec![combined],
        }
    }

    fn scalar(&self, stock: Stock) -> usize {
        (self.job.layout.scalar_of(stock.variable)).expect("a counter is one")
    }

    /// The most that the stocks hold, all together.
    fn capacity(&self) -> Int<'a> {
        let span = |&stock: &Stock| {
            let span = self.job.layout.scalars[self.scalar(stock)].span();
            span.below(1 << 32).select(span, 1 << 32)
        };
        (self.travel.stocks.iter().map(span)).fold(self.job.l.int(0), |sum, span| sum + span)
    }

    fn left_in_stock(&self, state: &State<'a>) -> Int<'a> {
        let left = |&stock: &Stock| {
            let index = self.scalar(stock);
            let (value, scalar) = (state.scalars[index], &self.job.layout.scalars[index]);
            if stock.is_counted_up {
                scalar.high - value
            } else {
                value - scalar.low
            }
        };
        (self.travel.stocks.iter().map(left)).fold(self.job.l.int(0), |sum, left| sum + left)
    }

    /// Visits each cell on which a solution may end.
    fn each_destination(&self, visit: &dyn Fn(Position<'a>)) {
        let (l, base) = (self.job.l, self.job.base);
        match &self.travel.destination {
            Destination::On(place) => l.each_inner_cell(&l.place(place, base), visit),
            Destination::Where(conditions) => l.geometry.each_cell(|here| {
                let scope = Scope {
                    here,
                    from: here,
                    to: here,
                    ..base.clone()
                };
                l.b.block(|no_goal| {
                    // A cell on which a condition is an error is kept, for the search to judge.
                    l.b.block(|unsure| {
                        let ask = || {
                            conditions
                                .iter()
                                .for_each(|it| l.require(it, &scope, no_goal))
                        };
                        l.b.excusing(l.int(1), unsure, ask);
                    });
                    visit(here);
                });
            }),
        }
    }

    /// The stock that can be given a price.
    fn priced_stock(&self, resources: &[Resource]) -> Option<Stock> {
        let (game, layout) = (self.job.layout.game, &self.job.layout);
        let (&[stock], [resource], [_]) = (&self.travel.stocks[..], resources, &game.variables[..])
        else {
            return None;
        };
        let is_plain_step = |it: &crate::analysis::Stride| {
            matches!(it.reach, Reach::Step(_)) && game.moves[it.rule].choices.is_empty()
        };
        let is_priced = resource.is_more_better != stock.is_counted_up
            && !resource.may_overflow
            && layout.begins_with_cell()
            && self.travel.strides.iter().all(is_plain_step);
        (is_priced && self.job.l.may_use(Technique::PricedBound)).then_some(stock)
    }
}

impl<'a> BestFirst<'a> {
    /// Writes what prepares it, if the rules allow it.
    pub fn new(job: &Job<'_, 'a>, resources: &[Resource]) -> Option<Self> {
        let (l, b, game, method) = (job.l, job.l.b, job.layout.game, job.method);
        let is_wanted = (l.may_use(Technique::BestFirst) || l.may_use(Technique::PricedBound))
            && game.start.is_some()
            && !game.variables.is_empty()
            && job.layout.slots.is_none()
            && game.totals.iter().all(Total::is_minimized_sum)
            && method.ends_at_goal
            && !(method.keeps_graph || method.wants.route || method.wants.from_state);
        let goal = game.goal.as_ref().filter(|_| is_wanted)?;
        let travel = Travel::of(l.rules, game, goal).and_then(|travel| match travel.gains[..] {
            [_] => Ok(travel),
            [first, second] if first.low > 0 && second.high < 1 << 10 => Ok(travel),
            _ => Err(("the later totals have no bound", game.totals[1].span)),
        });
        let decline = |(why, clause)| {
            l.note_declined(format!("no search straight for the goal: {why}"), clause)
        };
        let problem = &Problem {
            job,
            travel: travel.map_err(decline).ok()?,
        };
        let mut distance = None;
        let has_no_bound = b.exits(|useless| {
            useless.when(
                l.geometry
                    .size
                    .lt(if l.techniques.eager { 0 } else { LEAST_CELLS }),
            );
            useless.unless(search::fits(&job.layout));
            distance = Some(b.excusing(b.int(1), useless, || Distance::new(problem, useless)));
        });
        let prices = (problem.priced_stock(resources)).map(|stock| Prices::new(problem, stock));
        Some(Self {
            has_bound: (!has_no_bound).kept("has_bound"),
            search: search::write(problem, &distance?, prices.as_ref()),
            prices,
            capacity: problem.capacity().kept("capacity"),
        })
    }

    fn sides(job: &Job<'_, 'a>) -> Int<'a> {
        let [floors, height, width] = job.l.geometry.extents;
        floors + height + width
    }

    /// Whether the bound from distances alone has settled the puzzle. `patience` is so many more states.
    pub fn try_by_distance(&self, job: &Job<'_, 'a>, patience: Int<'a>) -> Int<'a> {
        let (l, b) = (job.l, job.l.b);
        let is_finished = b.variable_in("is_finished", Interval::TRUTH, 0);
        b.when(self.has_bound & i64::from(l.may_use(Technique::BestFirst)), || {
            let patience = Self::sides(job) * PATIENCE + patience;
            is_finished.set(self.search.call(&[b.int(0), patience])[0]);
            let fact = "the moves' lengths bound the cost to the goal, which a best-first search has reached";
            b.when(is_finished, || l.note_used_here(Technique::BestFirst, fact));
        });
        is_finished
    }

    /// Whether a bound from a price has settled the puzzle. Each pass costs about as much as a unit of
    /// stock does in the general search.
    pub fn try_by_price(&self, job: &Job<'_, 'a>) -> Int<'a> {
        let (l, b, capacity) = (job.l, job.l.b, self.capacity);
        let Some(prices) = &self.prices else {
            return b.int(0);
        };
        let is_eager = i64::from(l.techniques.eager);
        let passes = (capacity / 2 - 1).min(MOST_PASSES).max(2 * is_eager);
        let passes = (self.has_bound & capacity.le(MOST_IN_STOCK)).select(passes, 0);
        let price = b.variable(
            "price",
            (Self::sides(job) / (capacity * 6))
                .max(1)
                .min(HIGHEST_PRICE),
        );
        b.exits(|finished| {
            let passes_left = b.variable("passes_left", passes);
            b.retry(|hopeless| {
                hopeless.unless(passes_left.gt(0));
                passes_left.increase(-1);
                let used = prices.measure.call(&[price])[0];
                hopeless.when(used.lt(0));
                // The units that are used fall about as the price rises.
                let next = (price * (used * 2 + 1) / (capacity * 2 + 1)).max(1).min(HIGHEST_PRICE);
                let is_last = next.is(price) | !passes_left;
                let is_close = (used * 3).le(capacity * 4) & (used * 3).ge(capacity * 2);
                b.when(is_close | is_last | is_eager, || {
                    let patience = Self::sides(job) * PATIENCE + l.geometry.size / 8;
                    b.when(self.search.call(&[price, patience])[0], || {
                        let fact = "a price for what is spent bounds the cost to the goal, which a best-first search has reached";
                        l.note_used_here(Technique::PricedBound, fact);
                        finished.take();
                    });
                });
                hopeless.when(is_last);
                price.set(next);
            });
        })
    }
}
