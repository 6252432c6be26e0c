//! The search for a goal that must be met after exactly so many turns, where nothing else reads the
//! time. Once every place that can be held at some time can be held again two turns later, that stays
//! so. From then on, only the places that are new for an even or an odd time are expanded.

use super::job::Job;
use super::method::counts_turns;
use super::outputs::status;
use super::plan::{Plan, Reductions};
use super::store::{self, Loaded, Store, StoreKind};
use crate::analysis::Clock;
use crate::diagnostic::Span;
use crate::ir::{Array, Binary, Int, Interval, Width};
use crate::lower::TOO_LARGE;
use crate::lower::game::{Options, Turn, Turns};
use crate::techniques::Technique;

const MOST_PLACES: i64 = 1 << 24;
/// Over fewer turns, the general search does as well.
const LEAST_TURNS: i64 = 8;

struct Search<'s, 'a> {
    job: &'s Job<'s, 'a>,
    turns: Turns<'s, 'a>,
    store: Store<'a>,
    /// The clock's place among the scalars.
    clock: usize,
    /// For each place, the last even and the last odd time that it was queued for, plus one.
    stamps: Array<'a>,
    next: Array<'a>,
    time: Int<'a>,
    /// A place with a stamp of at least this, and of the right parity, can be held at `time`.
    least_stamp: Int<'a>,
    /// How many of the places that were queued two turns ago have been queued again.
    repeated: Int<'a>,
}

/// Whether it has settled the puzzle.
pub fn search<'a>(job: &Job<'_, 'a>) -> Int<'a> {
    let (l, b, layout, method) = (job.l, job.l.b, &job.layout, job.method);
    let game = layout.game;
    let is_wanted = l.may_use(Technique::Parities)
        && layout.slots.is_none()
        && (method.wants.is_unranked || game.totals.len() == 1 && counts_turns(game, 0))
        && method.ends_at_goal
        && !(method.keeps_graph || method.keeps_parents || method.wants.from_state);
    let Some(clock) = is_wanted.then(|| Clock::find(l.rules, game)).flatten() else {
        return b.int(0);
    };
    let without_clock = Reductions {
        overwritten: vec![clock.variable],
        ..Reductions::default()
    };
    let setup = job.setup(Plan::plain(StoreKind::Dense), &without_clock);
    !b.exits(|declined| {
        let [first, last] = b.excusing(b.int(1), declined, || [clock.first, clock.last].map(|it| l.number(it, job.base)));
        let scalar = &layout.scalars[setup.left_out[0]];
        declined.unless(first.between(scalar.low, scalar.high) & last.between(scalar.low, scalar.high));
        let (low, high) = if clock.step > 0 { (first, last) } else { (last, first) };
        let duration = high.checked(Binary::Subtract, low, TOO_LARGE, Span::default());
        declined.when(duration.lt(if l.techniques.eager { 0 } else { LEAST_TURNS }));
        declined.when(store::dense_size(l, layout, &setup.left_out).gt(MOST_PLACES));
        let name = &game.variables[clock.variable].name;
        l.note_used_here(Technique::Parities, format!("`{name}` only counts the turns, so what can be reached comes to repeat every second turn"));
        let search = Search {
            job,
            turns: Turns::of_layout(l, layout.clone(), job.base, Options::default()),
            store: Store::new(l, layout, &setup, false, false, Vec::new()),
            clock: setup.left_out[0],
            stamps: b.array("last_times", Width::U32),
            next: b.array("next_places", Width::U32),
            time: b.variable_in("time", Interval::SIZE, 0),
            least_stamp: b.variable("least_stamp", 1),
            repeated: b.variable("repeated", 0),
        };
        search.spread(first, duration);
        search.look_for_goal(last, duration);
    })
}

impl<'a> Search<'_, 'a> {
    fn load(&self, place: Int<'a>, clock: Int<'a>) -> Loaded<'a> {
        let mut loaded = self.store.load(place);
        loaded.state.scalars[self.clock] = clock;
        loaded
    }

    fn offer(&self, turn: &Turn<'a>, from: Option<&Loaded<'a>>) {
        self.store.submit(&turn.state, from, &[], &|place, _, _| {
            let slot = place * 2 + (self.time & 1);
            let stamp = self.stamps.get(slot);
            place.builder().when(stamp.lt(self.least_stamp), || {
                self.repeated.increase(stamp.is(self.time - 1));
                self.stamps.set(slot, self.time + 1);
                self.next.push(place);
            });
        });
    }

    fn spread(&self, first: Int<'a>, duration: Int<'a>) {
        let (l, b, time) = (self.job.l, self.job.l.b, self.time);
        let (queue, is_steady) = (
            b.array("places", Width::U32),
            b.variable_in("is_steady", Interval::TRUTH, 0),
        );
        (self.stamps).reset(self.store.direct_size().expect("it is dense") * 2);
        self.next.clear();
        queue.clear();
        self.turns.each_start(&|start| self.offer(&start, None));
        b.repeat(|done| {
            done.when(time.is(duration) | !self.next.len());
            b.fault_if(time.ge(i64::from(i32::MAX)), TOO_LARGE, Span::default());
            let earlier = queue.len();
            queue.clear();
            self.next.each(|place| queue.push(place));
            self.next.clear();
            time.increase(1);
            self.repeated.set(0);
            (self.least_stamp).set(is_steady.select(self.least_stamp, time + 1));
            self.job.outputs.visited.increase(queue.len());
            queue.each(|place| {
                l.heap.scratch(|| {
                    let loaded = self.load(place, first);
                    (self.turns).each_turn(&loaded.state, b.int(0), &|turn| {
                        self.offer(&turn, Some(&loaded))
                    });
                });
            });
            b.when(!is_steady & time.ge(2) & self.repeated.is(earlier), || {
                is_steady.set(1);
                self.least_stamp.set(time);
            });
        });
    }

    fn look_for_goal(&self, last: Int<'a>, duration: Int<'a>) {
        let (l, b, outputs) = (self.job.l, self.job.l.b, self.job.outputs);
        b.block(|found| {
            b.count(0, self.stamps.len() >> 1, |place| {
                b.when(
                    self.stamps
                        .get(place * 2 + (duration & 1))
                        .ge(self.least_stamp),
                    || {
                        let is_goal = l
                            .heap
                            .scratch(|| self.turns.is_goal(&self.load(place, last).state));
                        b.when(is_goal, || {
                            outputs.status.set(status::SOLVED);
                            outputs.totals[0].set(duration);
                            found.take();
                        });
                    },
                );
            });
        });
    }
}
