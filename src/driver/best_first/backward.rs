//! Dijkstra's algorithm, backwards from the goal cells until it meets a start, with a price added for
//! each unit of stock.

use super::Problem;
use super::prices::MOST_IN_STOCK;
use crate::analysis::{Reach, Stock, Stride};
use crate::driver::Queue;
use crate::driver::frontier::Frontier;
use crate::ir::{Array, Exit, Int, Interval, Width};
use crate::lower::Scope;
use crate::lower::data::Position;
use crate::lower::game::{Options, State, Turns};
use crate::rules::Type;

pub const BEST_MARK: i64 = u32::MAX as i64;
/// The cells that have waited are dropped once they are so many.
const LEAST_DROPPED: i64 = 1 << 13;

pub struct Pass<'p, 'a> {
    problem: &'p Problem<'p, 'a>,
    stock: Stock,
    /// As in `Prices`.
    marks: Array<'a>,
    used_bits: Int<'a>,
    price: Int<'a>,
    frontier: Frontier<'a>,
    /// From `head` on, the cells that the moves which spend have yet to be tried into. They wait until
    /// the price has gone by, since by then most cells that they come from have a better cost.
    waiting: Array<'a>,
    head: Int<'a>,
}

impl<'p, 'a> Pass<'p, 'a> {
    pub fn new(
        problem: &'p Problem<'p, 'a>,
        stock: Stock,
        marks: Array<'a>,
        used_bits: Int<'a>,
        price: Int<'a>,
    ) -> Self {
        let b = price.builder();
        Self {
            problem,
            stock,
            marks,
            used_bits,
            price,
            frontier: Frontier::new(b, Queue::Buckets, &[0], Width::U32).first_in_first_out(),
            waiting: b.array("yet_to_spend", Width::U32),
            head: b.variable_in("first_waiting", Interval::SIZE, 0),
        }
    }

    /// The units that the cheapest way from a start uses, or -1; and the cost that it has come to.
    pub fn run(&self) -> (Int<'a>, Int<'a>) {
        let (job, frontier) = (self.problem.job, &self.frontier);
        let (l, b) = (job.l, job.l.b);
        let found = b.variable("units_used", -1);
        let (search, ()) = b.capture(|| {
            self.marks.reset(l.geometry.size);
            self.waiting.clear();
            self.close_solid_cells();
            self.problem.each_destination(&|goal| {
                self.marks.set(l.geometry.cell(goal), BEST_MARK);
                frontier.add(l.geometry.cell(goal), &[b.int(0)], Some(Interval::only(0)));
            });
            b.repeat(|done| {
                // A cell that cannot be reached may have an error, which only ends the pass.
                let (settling, ()) =
                    b.capture(|| b.excusing(b.int(1), done, || self.settle(found, done)));
                b.unless(frontier.has_current(), || {
                    b.unless(frontier.has_more_of_now(), || {
                        b.excusing(b.int(1), done, || self.spend())
                    });
                    frontier.advance(done);
                });
                b.append(settling);
            });
        });
        frontier.clear();
        b.append(search);
        (found, frontier.now[0])
    }

    fn most_used(&self) -> Int<'a> {
        (self.price.builder().int(1) << self.used_bits) - 1
    }

    fn cost(&self, cell: Int<'a>) -> Int<'a> {
        (self.marks.get(cell) ^ BEST_MARK) >> self.used_bits
    }

    fn used(&self, cell: Int<'a>) -> Int<'a> {
        (self.marks.get(cell) ^ BEST_MARK) & self.most_used()
    }

    /// Of those with this cost. It is negative if the cost does not fit.
    fn worst_mark(&self, cost: Int<'a>) -> Int<'a> {
        cost.builder().int(BEST_MARK) - self.most_used() - (cost << self.used_bits)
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

    fn strides(&self, that_spend: bool) -> impl Iterator<Item = &'p Stride<'a>> {
        (self.problem.travel.strides.iter()).filter(move |it| (it.least_spent > 0) == that_spend)
    }

    fn may_land(&self, stride: &Stride<'a>, to: Position<'a>) -> Int<'a> {
        let (l, base) = (self.problem.job.l, self.problem.job.base);
        match &self.problem.job.layout.game.moves[stride.rule].onto {
            None => !l.has_cell(&l.terrain(true, base), to),
            Some(onto) if onto.is_fixed(l.rules) => l.has_cell(&l.place(onto, base), to),
            Some(_) => l.int(1),
        }
    }

    fn settle(&self, found: Int<'a>, done: Exit<'a>) {
        let (job, cell, now) = (self.problem.job, self.frontier.take(), self.frontier.now[0]);
        let (l, b, to) = (job.l, job.l.b, job.l.geometry.at(cell, 0));
        b.when(self.cost(cell).is(now) & cell.is_not(0), || {
            let starts = l.place(
                job.layout.game.start.as_ref().expect("it has one"),
                job.base,
            );
            b.when(l.has_position(&starts, to), || {
                found.set(self.used(cell));
                done.take();
            });
            let may_spend = self
                .strides(true)
                .fold(b.int(0), |any, it| any | self.may_land(it, to));
            b.when(may_spend, || self.waiting.push(cell));
            self.strides(false)
                .for_each(|stride| self.go_back(stride, to, now, true));
        });
    }

    /// Tries the moves that spend, where they might give the very next cost.
    fn spend(&self) {
        let (l, waiting, head) = (self.problem.job.l, self.waiting, self.head);
        let (b, now) = (l.b, self.frontier.now[0]);
        b.repeat(|done| {
            done.unless(head.lt(waiting.len()));
            let cell = waiting.get(head);
            let (cost, to) = (self.cost(cell), l.geometry.at(cell, 0));
            b.when((cost + self.price).gt(now + 1), || {
                // Cell 0 lies off the board, and only keeps the costs from going past.
                self.frontier.add(b.int(0), &[cost + self.price - 1], None);
                done.take();
            });
            head.increase(1);
            self.strides(true)
                .for_each(|stride| self.go_back(stride, to, cost, false));
        });
        let left = waiting.len() - head;
        b.when(head.ge((left * 2).max(LEAST_DROPPED)), || {
            b.count(0, left, |index| {
                waiting.set(index, waiting.get(head + index))
            });
            waiting.resize(left);
            head.set(0);
        });
    }

    /// Tries each step of a move that ends on `to`, which has this cost.
    fn go_back(&self, stride: &Stride<'a>, to: Position<'a>, cost: Int<'a>, is_now: bool) {
        let (l, base) = (self.problem.job.l, self.problem.job.base);
        let (b, Reach::Step(directions)) = (l.b, stride.reach) else {
            unreachable!("every stride is a step")
        };
        let least = self.price * stride.least_spent.min(MOST_IN_STOCK)
            + stride.least_gains[0].min(BEST_MARK);
        let (best_mark, used) = (
            self.worst_mark(cost + least),
            self.used(l.geometry.cell(to)),
        );
        let each_step = || {
            l.each(&l.list(directions, base), &Type::Position, &|dir| {
                let back = Position::free(dir.position().coordinates.map(|along| -along));
                let from = l.geometry.moved(to, back);
                b.block(|no_better| {
                    let may_improve = |cell| no_better.unless(best_mark.gt(self.marks.get(cell)));
                    from.cell.into_iter().for_each(may_improve);
                    no_better.unless(l.is_inside(from));
                    let from = l.geometry.inside(from);
                    self.make_step(stride, from, dir.position(), &|step, spent| {
                        let (cell, mark) = (l.geometry.cell(from), self.worst_mark(cost + step));
                        no_better.unless(mark.gt(self.marks.get(cell)));
                        (self.marks).set(cell, mark + (self.most_used() - used - spent).max(0));
                        self.frontier
                            .add(cell, &[cost + step], is_now.then(|| step.range()));
                    });
                });
            })
        };
        b.when(self.may_land(stride, to), || l.heap.scratch(each_step));
    }

    /// Makes a step with a full stock, which allows the most and costs the least. `visit` is given what
    /// it costs with the price, and what it spends.
    fn make_step(
        &self,
        stride: &Stride<'a>,
        from: Position<'a>,
        dir: Position<'a>,
        visit: &dyn Fn(Int<'a>, Int<'a>),
    ) {
        let job = self.problem.job;
        let (l, layout, counter) = (job.l, &job.layout, &job.layout.scalars[1]);
        let full = if self.stock.is_counted_up {
            counter.low
        } else {
            counter.high
        };
        let mut state = State::new(layout, &[l.geometry.cell(from), full]);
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
        turns.each_turn_by(stride.rule..stride.rule + 1, &state, l.int(0), &|turn| {
            let change = turn.state.scalars[1] - full;
            let spent = if self.stock.is_counted_up {
                change
            } else {
                -change
            };
            let spent = spent.within(Interval::new(0, MOST_IN_STOCK));
            visit(turn.gains[0].min(BEST_MARK) + spent * self.price, spent);
        });
    }
}
