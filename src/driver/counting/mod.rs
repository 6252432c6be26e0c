//! Searches that count the best solutions, or maximize a sum, without keeping the turns as a graph.

mod levels;
mod sweep;

use super::Queue;
use super::job::Job;
use super::outputs::Outputs;
use super::plan::{Plan, Reductions};
use super::store::{Loaded, Store, StoreKind, dense_size};
use crate::ir::{Array, Int, Routine};
use crate::lower::game::{Options, Turns};
use crate::lower::{Lowering, NEVER};
use crate::techniques::Technique;

/// With more states than this, few of them are likely to be reached.
const MOST_STATES: i64 = 1 << 25;

struct Counting<'s, 'a> {
    l: &'s Lowering<'a>,
    turns: Turns<'s, 'a>,
    outputs: &'s Outputs<'a>,
    store: Store<'a>,
    states: Int<'a>,
    /// The number of the state that is being expanded, plus one; or 0.
    expanding: Int<'a>,
}

/// Gives whether it has done the search.
pub fn try_without_graph<'a>(job: &Job<'_, 'a>) -> Int<'a> {
    let (l, b, layout, method) = (job.l, job.l.b, &job.layout, job.method);
    let (game, wants) = (layout.game, method.wants);
    let is_wanted = game.totals.len() == 1
        && StoreKind::forced(layout) != Some(StoreKind::Hashed)
        && !(wants.states
            || wants.route
            || wants.arrivals
            || wants.from_state
            || wants.is_unranked);
    if !is_wanted {
        return b.int(0);
    }
    let sweeps = l.may_use(Technique::Sweep)
        && (method.keeps_graph || method.queue != Queue::Levels && !layout.has_layers());
    let order = sweeps.then(|| sweep::order(job)).flatten();
    let is_by_levels = l.may_use(Technique::Retracing)
        && method.keeps_graph
        && method.queue == Queue::Levels
        && method.ends_at_goal
        && method.labelled == (0..1)
        && !layout.has_layers();
    if order.is_none() && !is_by_levels {
        return b.int(0);
    }
    let states = dense_size(l, layout, &[]).kept("state_count");
    let fits = if layout.has_layers() {
        states.le(MOST_STATES)
    } else {
        b.int(1)
    }
    .kept("is_counted");
    let stage = b.stage("search_without_graph", || {
        let options = Options {
            is_distinct: wants.ways,
            ..Options::default()
        };
        let setup = job.setup(Plan::plain(StoreKind::Dense), &Reductions::default());
        let store = Store::new(l, layout, &setup, false, false, Vec::new());
        let turns = Turns::of_layout(l, layout.clone(), job.base, options);
        let expanding =
            (job.outputs).follow(|number| job.outputs.add_state(&turns, &store.load(number).state));
        let counting = Counting {
            l,
            turns,
            outputs: job.outputs,
            store,
            states,
            expanding,
        };
        match order {
            Some(order) => counting.sweep(order, wants, fits),
            None => counting.by_levels(wants, fits),
        }
    });
    b.when(fits, || _ = stage.call(&[]));
    fits
}

impl<'a> Counting<'_, 'a> {
    fn load(&self, number: Int<'a>) -> Loaded<'a> {
        self.expanding.set(number + 1);
        self.store.load(number)
    }

    /// Visits the number of each state that a turn leads to, and its gain; with no state, of each start.
    fn each_next(
        &self,
        from: Option<&Loaded<'a>>,
        label: Int<'a>,
        visit: &dyn Fn(Int<'a>, Int<'a>),
    ) {
        let submit = |turn: crate::lower::game::Turn<'a>| {
            (self.store).submit(&turn.state, from, &[], &|number, _, _| {
                visit(number, turn.gains[0])
            });
        };
        self.l.heap.scratch(|| match from {
            Some(loaded) => self.turns.each_turn(&loaded.state, label, &submit),
            None => self.turns.each_start(&submit),
        });
    }

    /// `count` takes a modulus, and gives the ways. It has been run with `modulus`, which gave `ways`.
    fn report_ways(&self, is_used: Int<'a>, count: Routine<'a>, modulus: Int<'a>, ways: Int<'a>) {
        let (b, answer) = (self.l.b, &self.l.rules.answer);
        let (modulus, ways) = (modulus.kept("modulus"), ways.kept("ways"));
        let reason = "the number of best solutions does not fit a 64-bit number";
        b.fault_if(
            modulus.is(NEVER) & ways.is(NEVER),
            reason,
            answer.reads_ways.unwrap_or_default(),
        );
        self.outputs.ways.set(ways);
        let modulo = b.function(
            "ways_modulo",
            &[crate::ir::Interval::new(1, NEVER)],
            |given| {
                vec![b.choose(
                    modulus.is(NEVER) | modulus.is(given[0]),
                    || ways % given[0],
                    || count.call(given)[0],
                )]
            },
        );
        self.outputs
            .ways_modulo
            .borrow_mut()
            .push((is_used, modulo));
    }

    /// The modulus that the answer is likely to ask for; or `NEVER`, which stands for none.
    fn likely_modulus(&self, wants: super::Wants) -> Int<'a> {
        let l = self.l;
        if wants.whole_ways {
            return l.int(NEVER);
        }
        let stated = std::cell::Cell::new(1);
        let note = |kind: &crate::rules::ExprKind| {
            if let crate::rules::ExprKind::WaysModulo(divisor) = kind {
                stated.set(literal(l, divisor).unwrap_or(1));
            }
            false
        };
        let mut printed = l
            .rules
            .answer
            .solved
            .iter()
            .filter_map(crate::rules::Fragment::value);
        printed.any(|expr| expr.mentions(l.rules, note));
        l.int(stated.get())
    }
}

fn literal(l: &Lowering, expr: &crate::rules::Expr) -> Option<i64> {
    match expr.kind {
        crate::rules::ExprKind::Number(number) if number >= 1 && number != NEVER => Some(number),
        crate::rules::ExprKind::Constant(index) => literal(l, &l.rules.constants[index].value),
        _ => None,
    }
}

/// With no modulus, a sum that does not fit is `NEVER`.
fn add<'a>(a: Int<'a>, b: Int<'a>, modulus: Int<'a>) -> Int<'a> {
    let sum = a + b;
    sum.below(modulus)
        .select(sum, modulus.is(NEVER).select(NEVER, sum - modulus))
}

fn counts<'a>(l: &Lowering<'a>) -> Array<'a> {
    l.b.array("ways_to", crate::ir::Width::I64)
}
