//! A lower bound on the cost to the goal, from a relaxed puzzle in which the one stock has no limit
//! but each unit has a price. What is left in stock is then worth at most that price. With a price at
//! which the cheapest way uses about all there is, the bound is nearly exact.

use super::Problem;
use super::backward::{BEST_MARK, Pass};
use crate::analysis::Stock;
use crate::ir::{Array, Int, Interval, Routine, Width};

pub const HIGHEST_PRICE: i64 = 1 << 20;
pub const MOST_IN_STOCK: i64 = 1 << 12;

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
                let (used, reached) = Pass::new(problem, stock, marks, used_bits, price[0]).run();
                known.set(reached.min(b.int(BEST_MARK) >> used_bits));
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
