//! Best-first search (A*) for one piece, on a lower bound of the cost to the goal. Where the bound is
//! close it goes almost straight there. Elsewhere the general search is faster, so it gives up early.

mod backward;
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

pub struct Problem<'p, 'a> {
    job: &'p Job<'p, 'a>,
    travel: Travel<'a>,
    /// The stock that can be given a price.
    priced: Option<Stock>,
}

pub struct BestFirst<'p, 'a> {
    problem: &'p Problem<'p, 'a>,
    /// There is a bound on this input.
    has_bound: Int<'a>,
    /// Takes a price, or 0 for none, and how many states it may take. Gives whether it has finished.
    search: Routine<'a>,
    prices: Option<Prices<'a>>,
}

impl<'p, 'a> Problem<'p, 'a> {
    /// `None` if the rules, or what is wanted, allow no such search.
    pub fn new(job: &'p Job<'p, 'a>, resources: &[Resource]) -> Option<Self> {
        let (l, game, method) = (job.l, job.layout.game, job.method);
        // Such a search takes each place about once as it is.
        let is_flooded = method.wants.is_unranked
            && !resources.is_empty()
            && resources.iter().all(|it| !it.is_subset);
        let is_wanted = (l.may_use(Technique::BestFirst) || l.may_use(Technique::PricedBound))
            && game.start.is_some()
            && !game.variables.is_empty()
            && job.layout.slots.is_none()
            && game.totals.iter().all(Total::is_minimized_sum)
            && method.ends_at_goal
            && !is_flooded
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
        let mut problem = Self {
            job,
            travel: travel.map_err(decline).ok()?,
            priced: None,
        };
        problem.priced = problem.priced_stock(resources);
        Some(problem)
    }

    /// How many prices are worth measuring. Each takes as long as a few units of stock do in the general search.
    pub fn passes(&self) -> Int<'a> {
        let (l, capacity) = (self.job.l, self.capacity());
        let passes = (capacity / 3)
            .min(MOST_PASSES)
            .max(2 * i64::from(l.techniques.eager));
        (capacity.between(0, MOST_IN_STOCK) & i64::from(self.priced.is_some())).select(passes, 0)
    }

    fn sides(&self) -> Int<'a> {
        let [floors, height, width] = self.job.l.geometry.extents;
        floors + height + width
    }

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

impl<'p, 'a> BestFirst<'p, 'a> {
    /// Writes what prepares it.
    pub fn new(problem: &'p Problem<'p, 'a>, has_prices: bool) -> Self {
        let (job, mut distance) = (problem.job, None);
        let (l, b) = (job.l, job.l.b);
        let has_no_bound = b.exits(|useless| {
            useless.when(
                l.geometry
                    .size
                    .lt(if l.techniques.eager { 0 } else { LEAST_CELLS }),
            );
            useless.unless(search::fits(&job.layout));
            distance = Some(b.excusing(b.int(1), useless, || Distance::new(problem, useless)));
        });
        let prices =
            (problem.priced.filter(|_| has_prices)).map(|stock| Prices::new(problem, stock));
        Self {
            problem,
            has_bound: (!has_no_bound).kept("has_bound"),
            search: search::write(
                problem,
                &distance.expect("it has been written"),
                prices.as_ref(),
            ),
            prices,
        }
    }

    /// Whether the bound from distances alone has settled the puzzle. `patience` is so many more states.
    pub fn try_by_distance(&self, patience: Int<'a>) -> Int<'a> {
        let (l, b) = (self.problem.job.l, self.problem.job.l.b);
        let is_finished = b.variable_in("is_finished", Interval::TRUTH, 0);
        b.when(self.has_bound & i64::from(l.may_use(Technique::BestFirst)), || {
            let most = if l.techniques.eager { b.int(1 << 20) } else { l.geometry.size / 4 };
let patience = (self.problem.sides() * PATIENCE).min(most) + patience;
            is_finished.set(self.search.call(&[b.int(0), patience])[0]);
            let fact = "the moves' lengths bound the cost to the goal, and a best-first search on that has been enough";
            b.when(is_finished, || l.note_used_here(Technique::BestFirst, fact));
        });
        is_finished
    }

    /// Whether a bound from a price has settled the puzzle.
    pub fn try_by_price(&self) -> Int<'a> {
        let problem = self.problem;
        let (l, b, capacity) = (problem.job.l, problem.job.l.b, problem.capacity());
        let Some(prices) = &self.prices else {
            return b.int(0);
        };
        let allowed = |price: Int<'a>| price.max(1).min(HIGHEST_PRICE);
        let price = b.variable("price", allowed(problem.sides() / (capacity * 6)));
        let passes_left = b.variable("passes_left", self.has_bound.select(problem.passes(), 0));
        b.exits(|finished| {
            b.retry(|hopeless| {
                hopeless.unless(passes_left);
                passes_left.increase(-1);
                let used = prices.measure.call(&[price])[0];
                hopeless.when(used.lt(0));
                // The units that are used fall a little more slowly than the price rises.
                let (more, less) = (used * 2 + 1, capacity * 2 + 1);
                let next = allowed(price * more * (more + less) / (less * less * 2));
                let is_last = next.is(price) | !passes_left;
                let is_close = (used * 5).le(capacity * 6 + 5) & (used * 3 + 3).ge(capacity * 2);
                b.when(is_close | is_last | i64::from(l.techniques.eager), || {
                    let patience = problem.sides() * PATIENCE + l.geometry.size / 12;
                    b.when(self.search.call(&[price, patience])[0], || {
                        let fact = "a price for what is spent bounds the cost to the goal, and a best-first search on that has been enough";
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
