//! The loop of the best-first search. Of states that look equally good, it goes on with the newest.

use super::distance::Distance;
use super::prices::{HIGHEST_PRICE, Prices};
use super::{Problem, SECOND_BITS};
use crate::driver::frontier::Frontier;
use crate::driver::outputs::status;
use crate::driver::{Queue, reverse};
use crate::ir::{Array, Exit, Int, Interval, Routine, Width};
use crate::lower::NEVER;
use crate::lower::data::{Dictionary, Position};
use crate::lower::game::{Layout, Options, State, Turn, Turns};
use crate::rules::Type;

/// The first states are taken in stretches that are not worth machine code, as they are often all it takes.
const STRETCH: i64 = 1 << 7;
const IN_STRETCHES: i64 = 1 << 11;
/// With no greater gains and sums, nothing overflows.
const MOST_GAIN: i64 = 1 << 30;
const MOST_ESTIMATE: i64 = 1 << 60;

struct Search<'s, 'a> {
    problem: &'s Problem<'s, 'a>,
    estimate: Routine<'a>,
    price: Int<'a>,
    turns: Turns<'s, 'a>,
    codes: &'s Codes<'a>,
    /// The codes of the states that have been expanded.
    closed: Dictionary<'a>,
    /// If a route is wanted, what waits is an index into these: a code, and the index before it or -1.
    trail: Option<Array<'a>>,
    frontier: Frontier<'a>,
    /// The most promising state that is as good as the last, or -1; and how far it is from the goal.
    next: Int<'a>,
    nearest: Int<'a>,
}

/// A state's scalars, side by side in one number. For each, its first bit and its mask.
struct Codes<'a>(Vec<(Int<'a>, Int<'a>)>);

/// Whether a state fits a code.
pub fn fits<'a>(layout: &Layout<'a>) -> Int<'a> {
    let bits = layout.scalars.iter().map(|it| it.span().bit_length());
    bits.reduce(|a, b| a + b).expect("there is a piece").lt(64)
}

impl<'a> Codes<'a> {
    fn new(layout: &Layout<'a>, zero: Int<'a>) -> Self {
        let mut offset = zero;
        let fields = layout.scalars.iter().map(|scalar| {
            let (first, bits) = (offset, scalar.span().bit_length());
            offset = offset + bits;
            (
                first.kept("code_offset"),
                (((zero + 1) << bits) - 1).kept("code_mask"),
            )
        });
        Self(fields.collect())
    }

    fn of(&self, state: &State<'a>) -> Int<'a> {
        let parts = (state.scalars.iter().zip(&state.layout.scalars).zip(&self.0))
            .map(|((&value, scalar), &(offset, _))| (value - scalar.low) << offset);
        parts.reduce(|a, b| a | b).expect("there is a piece")
    }

    fn state(&self, layout: &std::rc::Rc<Layout<'a>>, code: Int<'a>) -> State<'a> {
        let scalars = (layout.scalars.iter().zip(&self.0))
            .map(|(scalar, &(offset, mask))| ((code >> offset) & mask) + scalar.low);
        State::new(layout, &scalars.collect::<Vec<_>>())
    }
}

/// A function of three coordinates, their cell, what is left in stock, and a price or 0.
fn estimator<'a>(
    problem: &Problem<'_, 'a>,
    distance: &Distance<'a>,
    prices: Option<&Prices<'a>>,
) -> Routine<'a> {
    let b = problem.job.l.b;
    b.function("estimate", &[Interval::ALL; 6], |given| {
        let (cell, left, price) = (given[3], given[4], given[5]);
        let gaps = distance.gaps(Position::free([given[0], given[1], given[2]]));
        let least = distance.least_cost(&gaps, left);
        #[cfg(test)]
        let least = match problem.job.l.techniques.sabotage {
            Some(crate::techniques::Sabotage::Overestimate) => distance.least_cost(&gaps, b.int(0)),
            _ => least,
        };
        // As the crow flies, which keeps the walk away from the borders.
        let by_distance = || {
            vec![
                least,
                gaps.iter().fold(b.int(0), |sum, &gap| sum + gap * gap),
            ]
        };
        let Some(prices) = prices else {
            return by_distance();
        };
        let by_price = || {
            let totals = [prices.least_cost(cell, left, price), b.int(0)];
            let priced = problem.combined(&totals[..problem.travel.gains.len()]);
            vec![least.max(priced), totals[0]]
        };
        b.choose_all(price, by_price, by_distance)
    })
}

/// A function of a price, or 0, and of how many states it may take. It gives whether it has finished.
pub fn write<'a>(
    problem: &Problem<'_, 'a>,
    distance: &Distance<'a>,
    prices: Option<&Prices<'a>>,
) -> Routine<'a> {
    let (job, b) = (problem.job, problem.job.l.b);
    let codes = &Codes::new(&job.layout, b.int(0));
    let estimate = estimator(problem, distance, prices);
    let turns = || Turns::of_layout(job.l, job.layout.clone(), job.base, Options::default());
    let expanding = job.outputs.follow(|code| {
        job.outputs
            .add_state(&turns(), &codes.state(&job.layout, code))
    });
    b.function(
        "search_best_first",
        &[Interval::new(0, HIGHEST_PRICE), Interval::SIZE],
        |given| {
            let search = Search {
                problem,
                estimate,
                price: given[0],
                turns: turns(),
                codes,
                closed: Dictionary::new(job.l, "expanded", vec![Type::Number]),
                trail: job
                    .method
                    .wants
                    .states
                    .then(|| b.array("trail", Width::I64)),
                frontier: Frontier::new(b, Queue::Buckets, &[0], Width::I64),
                next: b.variable("next", -1),
                nearest: b.variable("nearest", NEVER),
            };
            let (body, has_given_up) =
                b.capture(|| b.exits(|give_up| search.run(given[1], expanding, give_up)));
            search.frontier.clear();
            b.append(body);
            expanding.set(0);
            vec![!has_given_up]
        },
    )
}

impl<'a> Search<'_, 'a> {
    fn run(&self, patience: Int<'a>, expanding: Int<'a>, give_up: Exit<'a>) {
        let (b, frontier) = (self.price.builder(), &self.frontier);
        self.closed.clear();
        self.trail.iter().for_each(|trail| trail.clear());
        (self.turns).each_start(&|start| self.offer(&start, b.int(0), b.int(-1), give_up));
        let (stretch, left) = (
            b.variable("stretch", patience.min(STRETCH)),
            b.variable("patience", patience),
        );
        b.retry(|finished| {
            b.count(0, stretch, |_| {
                let (expansion, ()) = b.capture(|| {
                    b.block(|known| self.expand(expanding, [known, finished, give_up]))
                });
                b.when(self.next.lt(0), || {
                    b.unless(frontier.has_current(), || frontier.advance(finished));
                    give_up.unless(self.is_exact(frontier.now[0]));
                    self.next.set(frontier.take());
                });
                b.append(expansion);
            });
            left.set(left - stretch);
            stretch.set(
                (patience - left)
                    .lt(IN_STRETCHES)
                    .select(left.min(STRETCH), left),
            );
            give_up.unless(left);
        });
    }

    /// Whether no walk with so great an estimate can have overflowed, or carried its second total into
    /// the first. Each turn adds at least 1 to the first.
    fn is_exact(&self, estimate: Int<'a>) -> Int<'a> {
        match self.problem.travel.gains[..] {
            [_, second] => {
                (((estimate >> SECOND_BITS) + 3) * second.high.max(1)).lt(1 << SECOND_BITS)
            }
            _ => estimate.lt(MOST_ESTIMATE),
        }
    }

    /// The least cost from a state to the goal, and a number that is less the more promising it is.
    fn estimate(&self, state: &State<'a>) -> (Int<'a>, Int<'a>) {
        let [floor, row, col] = self.turns.position(state).coordinates;
        let left = self.problem.left_in_stock(state);
        let both = (self.estimate).call(&[floor, row, col, state.scalars[0], left, self.price]);
        (both[0], both[1])
    }

    fn offer(&self, turn: &Turn<'a>, so_far: Int<'a>, before: Int<'a>, give_up: Exit<'a>) {
        let (b, frontier) = (self.price.builder(), &self.frontier);
        give_up.when(turn.gains[0].gt(MOST_GAIN));
        let (least, promise) = self.estimate(&turn.state);
        let estimate = so_far + self.problem.combined(&turn.gains) + least;
        let entry = b.variable("entry", self.codes.of(&turn.state));
        if let Some(trail) = self.trail {
            let index = trail.len();
            trail.push(entry);
            trail.push(before);
            entry.set(index);
        }
        b.when(
            estimate.le(frontier.now[0]) & promise.lt(self.nearest),
            || {
                let former = self.next.now();
                self.next.set(entry);
                self.nearest.set(promise);
                entry.set(former);
            },
        );
        b.when(entry.ge(0), || {
            frontier.add(entry, &[estimate.max(frontier.now[0])], None)
        });
    }

    fn expand(&self, expanding: Int<'a>, [known, finished, give_up]: [Exit<'a>; 3]) {
        let (problem, entry) = (self.problem, self.next.now());
        let (l, b, outputs) = (problem.job.l, problem.job.l.b, problem.job.outputs);
        self.next.set(-1);
        self.nearest.set(NEVER);
        // The bound never falls by more than a turn costs, so a state is first taken at its best.
        let (code, count) = (
            self.trail.map_or(entry, |trail| trail.get(entry)),
            self.closed.len(),
        );
        known.when(self.closed.add(l, &[code.into()], || {}).lt(count));
        outputs.visited.increase(1);
        expanding.set(code + 1);
        l.heap.scratch(|| {
            let state = self.codes.state(&self.turns.layout, code);
            let so_far = self.frontier.now[0] - self.estimate(&state).0;
            let totals = problem.separated(so_far);
            b.when(self.turns.is_goal(&state), || {
                outputs.status.set(status::SOLVED);
                (outputs.totals.iter().zip(&totals)).for_each(|(best, &total)| best.set(total));
                self.trail
                    .iter()
                    .for_each(|&trail| self.export_route(trail, entry));
                finished.take();
            });
            let elapsed = totals[0].within(Interval::new(0, MOST_ESTIMATE));
            (self.turns).each_turn(&state, elapsed, &|turn| {
                self.offer(&turn, so_far, entry, give_up)
            });
        });
    }

    fn export_route(&self, trail: Array<'a>, last: Int<'a>) {
        let b = last.builder();
        let (route, entry) = (
            b.array("route_codes", Width::I64),
            b.variable("entry", last),
        );
        route.clear();
        b.repeat(|done| {
            done.when(entry.lt(0));
            route.push(trail.get(entry));
            entry.set(trail.get(entry + 1));
        });
        reverse(route);
        route.each(|code| {
            let state = self.codes.state(&self.turns.layout, code);
            self.problem.job.outputs.add_state(&self.turns, &state);
        });
    }
}
