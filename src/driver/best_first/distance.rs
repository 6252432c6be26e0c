//! A lower bound on the cost to the goal, from how far away that is and how far each move can go.
//! It never falls by more than a turn costs.

use super::Problem;
use crate::analysis::{Reach, Stride};
use crate::ir::{Exit, Int, Interval};
use crate::lower::data::Position;
use crate::rules::Type;

/// These keep every product within 64 bits. Less distance and less cost only weaken the bound.
const FARTHEST: i64 = 1 << 24;
const DEAREST: i64 = 1 << 8;
const LONGEST_STEP: i64 = 1 << 8;
const MOST_IN_STOCK: i64 = 1 << 20;

#[derive(Clone, Copy)]
enum Norm {
    Sum,
    Greatest,
}

impl Norm {
    fn of<'a>(self, gaps: &[Int<'a>]) -> Int<'a> {
        let join = |a: Int<'a>, b| match self {
            Self::Sum => a + b,
            Self::Greatest => a.max(b),
        };
        gaps.iter().copied().reduce(join).expect("there are axes")
    }
}

/// Each `length` of distance takes `cost`, less `saving` for each unit that is left in stock.
struct Rate<'a> {
    length: Int<'a>,
    cost: Int<'a>,
    saving: Int<'a>,
}

struct Measure<'a> {
    norm: Norm,
    /// No cell counts as farther than the nearest that a `goto` leads to.
    farthest: Int<'a>,
    rates: Vec<Rate<'a>>,
}

pub struct Distance<'a> {
    /// Along each axis, the least and the greatest coordinate of a goal cell.
    ends: Vec<(usize, Int<'a>, Int<'a>)>,
    measures: Vec<Measure<'a>>,
}

impl<'a> Distance<'a> {
    /// Takes `useless` if there is no bound on this input.
    pub fn new(problem: &Problem<'_, 'a>, useless: Exit<'a>) -> Self {
        let (l, b) = (problem.job.l, problem.job.l.b);
        let ends = |axis| {
            (
                axis,
                b.variable("goal_low", FARTHEST << 8),
                b.variable("goal_high", -1),
            )
        };
        let ends: Vec<_> = l.geometry.axes().map(ends).collect();
        problem.each_destination(&|cell| {
            for &(axis, low, high) in &ends {
                low.set(low.min(cell.coordinates[axis]));
                high.set(high.max(cell.coordinates[axis]));
            }
        });
        useless.when(ends[0].2.lt(0));
        let keep = |&(axis, low, high): &(usize, Int<'a>, Int<'a>)| {
            (axis, low.kept("goal_low"), high.kept("goal_high"))
        };
        let mut distance = Self {
            ends: ends.iter().map(keep).collect(),
            measures: Vec::new(),
        };
        let measures =
            [Norm::Sum, Norm::Greatest].map(|norm| distance.measure(problem, norm, useless));
        distance.measures = measures.into();
        distance
    }

    fn measure(&self, problem: &Problem<'_, 'a>, norm: Norm, useless: Exit<'a>) -> Measure<'a> {
        let (l, b, scope) = (problem.job.l, problem.job.l.b, problem.job.base);
        let (farthest, mut steps) = (b.variable("farthest", FARTHEST), Vec::new());
        for stride in &problem.travel.strides {
            match stride.reach {
                Reach::Jump(place) => l.each_inner_cell(&l.place(place, scope), &|cell| {
                    farthest.set(farthest.min(norm.of(&self.gaps(cell))));
                }),
                Reach::Step(directions) => {
                    let longest = b.variable("longest_step", 0);
                    l.each(&l.list(directions, scope), &Type::Position, &|dir| {
                        let along = |axis: usize| dir.position().coordinates[axis];
                        let size =
                            |axis| along(axis).max(-along(axis).max(-FARTHEST)).min(FARTHEST);
                        longest.set(
                            longest.max(norm.of(&Vec::from_iter(l.geometry.axes().map(size)))),
                        );
                    });
                    useless.when(longest.gt(LONGEST_STEP));
                    steps.push((stride, longest.now()));
                }
            }
        }
        let cost = |stride: &Stride| {
            let gains = stride
                .least_gains
                .iter()
                .map(|&gain| b.int(gain.min(DEAREST)));
            problem.combined(&gains.collect::<Vec<_>>())
        };
        // The least cost for a length of those moves that spend at most so much.
        let rate = |most_spent: i64| {
            let (mut best_length, mut best_cost) = (b.int(0), b.int(1));
            for &(stride, length) in steps.iter().filter(|it| it.0.least_spent <= most_spent) {
                let is_faster = (cost(stride) * best_length).lt(best_cost * length);
                best_length = is_faster.select(length, best_length);
                best_cost = is_faster.select(cost(stride), best_cost);
            }
            let is_known = best_length.gt(0)
                & (problem.capacity().le(MOST_IN_STOCK) | b.int(most_spent).gt(0));
            let (length, price) = (best_length.max(1), is_known.select(best_cost, 0));
            let saved = |&(stride, own): &(&Stride, Int<'a>)| {
                let spent = stride.least_spent.min(MOST_IN_STOCK);
                ((own * price - cost(stride) * length).max(0) + (spent - 1)) / spent
            };
            let savers = steps.iter().filter(|it| it.0.least_spent > most_spent);
            let saving = savers.map(saved).fold(b.int(0), Int::max);
            Rate {
                length: length.kept("rate_length"),
                cost: price.kept("rate_cost"),
                saving: saving.kept("rate_saving"),
            }
        };
        let mut rates = vec![rate(i64::MAX)];
        rates.extend(steps.iter().any(|it| it.0.least_spent > 0).then(|| rate(0)));
        Measure {
            norm,
            farthest: farthest.kept("farthest"),
            rates,
        }
    }

    /// How far a position is from the box around the goal cells, along each axis.
    pub fn gaps(&self, position: Position<'a>) -> Vec<Int<'a>> {
        let gap = |&(axis, low, high): &(usize, Int<'a>, Int<'a>)| {
            let along = position.coordinates[axis];
            (low - along).max(along - high).max(0)
        };
        self.ends.iter().map(gap).collect()
    }

    /// `left` is what the stocks hold, all together.
    pub fn least_cost(&self, gaps: &[Int<'a>], left: Int<'a>) -> Int<'a> {
        let mut least = left.builder().int(0);
        for measure in &self.measures {
            let distance = measure.norm.of(gaps).min(measure.farthest);
            for rate in &measure.rates {
                let cost = (distance * rate.cost - left * rate.saving).max(0);
                least = least.max((cost + (rate.length - 1)) / rate.length);
            }
        }
        least.within(Interval::new(0, 1 << 60))
    }
}
