//! A lower bound on the cost to the goal, from a relaxed puzzle in which the one stock has no limit
//! but each unit has a price. What is left in stock is then worth at most that price. With a price at
//! which the cheapest way uses about all there is, the bound is nearly exact.

use super::Problem;
use crate::analysis::{Reach, Stock};
use crate::driver::Queue;
use crate::driver::frontier::Frontier;
use crate::ir::{Array, Exit, Int, Interval, Routine, Width};
use crate::lower::Scope;
use crate::lower::data::Position;
use crate::lower::game::{Options, State, Turns};
use crate::rules::Type;

pub const HIGHEST_PRICE: i64 = 1 << 20;
pub const MOST_IN_STOCK: i64 = 1 << 12;
const BEST_MARK: i64 = u32::MAX as i64;

pub struct Prices<'a> {
    /// For each cell, how far below `BEST_MARK` it is: its cost, above some bits that count the units
    /// used on the way. So a fresh 0 is the worst.
    marks: Array<'a>,
    used_bits: Int<'a>,
    /// The costs that are less than this are final.
    known: Int<'a>,
    /// Takes a price, and gives the units that the cheapest way from a start uses, or -1.
    pub measure: Routine<'a>,
}

struct Pass<'p, 'a> {
    problem: &'p Problem<'p, 'a>,
    stock: Stock,
    marks: Array<'a>,
    used_bits: Int<'a>,
    price: Int<'a>,
    frontier: Frontier<'a>,
}

impl<'a> Prices<'a> {
    /// The state is a cell and `stock`, of which more is never worse, and every stride is a step.
    pub fn new(problem: &Problem<'_, 'a>, stock: Stock) -> Self {
        let b = problem.job.l.b;
        let (marks, known) = (
            b.array("priced_costs", Width::U32),
            b.global("known_cost", Interval::SIZE),
        );
        let used_bits = (problem.capacity().min(MOST_IN_STOCK).bit_length() + 3).kept("used_bits");
        let measure = b.function(
            "measure_at_price",
            &[Interval::new(1, HIGHEST_PRICE)],
            |price| {
                let pass = Pass {
                    problem,
                    stock,
                    marks,
                    used_bits,
                    price: price[0],
                    frontier: Frontier::new(b, Queue::Buckets, &[0], Width::U32)
                        .first_in_first_out(),
                };
                let used = pass.run();
                known.set(pass.frontier.now[0].min(b.int(BEST_MARK) >> used_bits));
                vec![used]
            },
        );
        Self {
            marks,
            used_bits,
            known,
            measure,
        }
    }

    /// Of the first total, at the price that was last measured. It may be negative.
    pub fn least_cost(&self, cell: Int<'a>, left: Int<'a>, price: Int<'a>) -> Int<'a> {
        ((self.marks.get(cell) ^ BEST_MARK) >> self.used_bits).min(self.known) - left * price
    }
}

impl<'a> Pass<'_, 'a> {
    /// Dijkstra's algorithm, backwards from the goal cells until it meets a start.
    fn run(&self) -> Int<'a> {
        let (job, frontier) = (self.problem.job, &self.frontier);
        let (l, b, game) = (job.l, job.l.b, job.layout.game);
        let found = b.variable("units_used", -1);
        let (search, ()) = b.capture(|| {
            self.marks.reset(l.geometry.size);
            self.close_solid_cells();
            self.problem.each_destination(&|goal| {
                self.marks.set(l.geometry.cell(goal), BEST_MARK);
                frontier.add(l.geometry.cell(goal), &[b.int(0)], Some(Interval::only(0)));
            });
            b.repeat(|done| {
                let (expansion, ()) = b.capture(|| {
                    let to = l.geometry.at(frontier.take(), 0);
                    let mark = self.marks.get(l.geometry.cell(to)) ^ BEST_MARK;
                    b.when((mark >> self.used_bits).is(frontier.now[0]), || {
                        let used = mark & self.most_used();
                        let starts = l.place(game.start.as_ref().expect("it has one"), job.base);
                        b.when(l.has_position(&starts, to), || {
                            found.set(used);
                            done.take();
                        });
                        l.heap
                            .scratch(|| b.excusing(b.int(1), done, || self.expand(to, used)));
                    });
                });
                b.unless(frontier.has_current(), || frontier.advance(done));
                b.append(expansion);
            });
        });
        frontier.clear();
        b.append(search);
        found
    }

    fn most_used(&self) -> Int<'a> {
        (self.price.builder().int(1) << self.used_bits) - 1
    }

    /// Where no move ends on a solid cell, none of them need be tried.
    fn close_solid_cells(&self) {
        let job = self.problem.job;
        if job.layout.game.moves.iter().all(|rule| rule.onto.is_none()) {
            let (l, solid) = (job.l, job.l.terrain(true, job.base));
            l.geometry.each_cell(|cell| {
                (self.marks).set(l.geometry.cell(cell), l.has_cell(&solid, cell) * BEST_MARK);
            });
        }
    }

    fn expand(&self, to: Position<'a>, used: Int<'a>) {
        let job = self.problem.job;
        let (l, b, now) = (job.l, job.l.b, self.frontier.now[0]);
        for stride in &self.problem.travel.strides {
            let Reach::Step(directions) = stride.reach else {
                unreachable!("every stride is a step")
            };
            let least = self.price * stride.least_spent.min(MOST_IN_STOCK)
                + stride.least_gains[0].min(BEST_MARK);
            let best_mark = self.worst_mark(now + least);
            l.each(&l.list(directions, job.base), &Type::Position, &|dir| {
                let back = Position::free(dir.position().coordinates.map(|along| -along));
                let from = l.geometry.moved(to, back);
                b.block(|no_better| {
                    let may_improve = |cell| no_better.unless(best_mark.gt(self.marks.get(cell)));
                    from.cell.into_iter().for_each(may_improve);
                    no_better.unless(l.is_inside(from));
                    self.try_step(
                        stride.rule,
                        l.geometry.inside(from),
                        dir.position(),
                        used,
                        no_better,
                    );
                });
            });
        }
    }

    /// Of those with this cost. It is negative if the cost does not fit.
    fn worst_mark(&self, cost: Int<'a>) -> Int<'a> {
        cost.builder().int(BEST_MARK) - self.most_used() - (cost << self.used_bits)
    }

    /// Makes the move with a full stock, which allows the most and costs the least.
    fn try_step(
        &self,
        rule: usize,
        from: Position<'a>,
        dir: Position<'a>,
        used: Int<'a>,
        no_better: Exit<'a>,
    ) {
        let job = self.problem.job;
        let (l, b, layout) = (job.l, job.l.b, &job.layout);
        let (cell, counter) = (l.geometry.cell(from), &layout.scalars[1]);
        let full = if self.stock.is_counted_up {
            counter.low
        } else {
            counter.high
        };
        let mut state = State::new(layout, &[cell, full]);
        state.here = Some(from);
        let options = Options {
            steps_by_dir: true,
            ..Options::default()
        };
        let base = Scope {
            dir,
            ..job.base.clone()
        };
        let turns = Turns::of_layout(l, layout.clone(), &base, options);
        turns.each_turn_by(rule..rule + 1, &state, b.int(0), &|turn| {
            let change = turn.state.scalars[1] - full;
            let spent = if self.stock.is_counted_up {
                change
            } else {
                -change
            };
            let step = turn.gains[0].min(BEST_MARK)
                + spent.within(Interval::new(0, MOST_IN_STOCK)) * self.price;
            let cost = self.frontier.now[0] + step;
            let mark = self.worst_mark(cost);
            no_better.unless(mark.gt(self.marks.get(cell)));
            (self.marks).set(cell, mark + (self.most_used() - used - spent).max(0));
            self.frontier.add(cell, &[cost], Some(step.range()));
        });
    }
}
