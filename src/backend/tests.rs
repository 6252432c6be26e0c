//! Random programs, on the interpreter and as machine code.

use std::cell::RefCell;
use std::time::Duration;

use super::{Backend, Gauges, Machine, Stop};
use crate::budget::{Budget, Exhausted};
use crate::diagnostic::Span;
use crate::ir::{Array, Binary, Builder, Exit, Int, Interval, Routine, Width};

const BACKENDS: [Backend; 5] = [
    Backend::Interpreter,
    Backend::Baseline,
    Backend::Whole,
    Backend::Loops,
    Backend::AmpleLoops,
];

struct Writer<'b> {
    b: &'b Builder,
    random: RefCell<fastrand::Rng>,
    /// The first of the seeds that the common values grow from.
    common: usize,
    variables: Vec<Int<'b>>,
    /// Each has eight items.
    arrays: [Array<'b>; 3],
    log: Array<'b>,
    function: Option<Routine<'b>>,
}

impl<'b> Writer<'b> {
    fn below(&self, end: usize) -> usize {
        self.random.borrow_mut().usize(..end)
    }

    fn variable(&self) -> Int<'b> {
        self.variables[self.below(self.variables.len())]
    }

    /// A few values come up again and again, for the passes that reuse them.
    fn value(&self, depth: usize) -> Int<'b> {
        if self.below(2) == 0 {
            return self.new_value(depth);
        }
        let usual = fastrand::Rng::with_seed((self.common + self.below(3)) as u64);
        let random = self.random.replace(usual);
        let value = self.new_value(depth);
        self.random.replace(random);
        value
    }

    fn new_value(&self, depth: usize) -> Int<'b> {
        let inner = || self.value(depth - 1);
        match self.below(if depth == 0 { 2 } else { 7 }) {
            0 => self.b.int([-1, 0, 1, 2, 7, 300, 1 << 40][self.below(7)]),
            1 => self.variable().now(),
            2 => self.arrays[self.below(3)].get(inner() & 7),
            3 => (inner() & 1).select(inner(), inner()),
            _ => inner().binary(Binary::ALL[self.below(17)], inner()),
        }
    }

    fn body(&self, depth: usize, exits: &[Exit<'b>]) {
        let (b, test) = (self.b, || match self.below(3) {
            0 => self.value(1) & 1,
            _ => self
                .value(1)
                .binary(Binary::ALL[12 + self.below(5)], self.value(0)),
        });
        for _ in 0..=self.below(4) {
            match self.below(if depth == 0 { 7 } else { 11 }) {
                0 | 1 => self.variable().set(self.value(2)),
                2 => self.arrays[self.below(3)].set(self.value(1) & 7, self.value(1)),
                3 => self.log.push(self.value(1)),
                4 | 5 if !exits.is_empty() => exits[self.below(exits.len())].when(test()),
                4 | 5 => {}
                6 if self.below(8) == 0 => {
                    let product = self.value(1).checked(
                        Binary::Multiply,
                        self.value(0),
                        "overflow",
                        Span::default(),
                    );
                    self.variable().set(product);
                }
                6 => self
                    .function
                    .iter()
                    .for_each(|it| self.variable().set(it.call(&[self.value(1)])[0])),
                7 => b.branch(
                    test(),
                    || self.body(depth - 1, exits),
                    || self.body(depth - 1, exits),
                ),
                8 | 9 => b.block(|exit| self.body(depth - 1, &[exits, &[exit]].concat())),
                _ => b.count(0, self.value(0) & 7, |trip| {
                    self.variable().increase(trip);
                    self.body(depth - 1, exits);
                }),
            }
        }
    }
}

fn machine(b: &Builder) -> Machine {
    let [states, cost] = ["states", "cost"].map(|name| b.global(name, Interval::ALL).var());
    Machine::new(b.finish(), Gauges { states, cost })
}

#[test]
fn machine_code_does_what_the_interpreter_does() {
    for seed in 0..150 {
        let b = Builder::default();
        let mut writer = Writer {
            b: &b,
            random: fastrand::Rng::with_seed(seed).into(),
            common: 3 * seed as usize,
            variables: vec![b.global("shared", Interval::ALL)],
            arrays: [Width::U8, Width::U32, Width::I64].map(|width| b.array("items", width)),
            log: b.array("log", Width::I64),
            function: None,
        };
        writer.function = Some(b.function("callee", &[Interval::ALL], |given| {
            writer.body(1, &[]);
            vec![given[0] + writer.value(1)]
        }));
        let log = writer.log.id;
        let main = b.stage("main", || {
            writer.arrays.iter().for_each(|array| array.resize(8));
            writer
                .variables
                .extend((1..4).map(|first| b.variable("local", first)));
            let trips = b.variable("trips", 0);
            b.repeat(|done| {
                trips.increase(1);
                done.when(trips.gt(9));
                writer.variable().increase(trips);
                writer.body(3, &[]);
            });
            writer
                .variables
                .iter()
                .for_each(|&variable| writer.log.push(variable));
            writer
                .arrays
                .iter()
                .for_each(|array| array.each(|item| writer.log.push(item)));
        });
        let (main, mut machine) = (main.id, machine(&b));
        let outcomes = BACKENDS.map(|backend| {
            machine.reset(backend, false);
            let outcome = machine.call(main, &Budget::default());
            outcome.map(|()| machine.memory.items::<i64>(log).to_vec())
        });
        let context = machine.program();
        assert!(
            outcomes.iter().all(|it| *it == outcomes[0]),
            "seed {seed}: {outcomes:?}\n{context}"
        );
    }
}

#[test]
fn the_limits_end_an_endless_loop_on_each_back_end() {
    for (backend, grows) in BACKENDS
        .into_iter()
        .flat_map(|it| [(it, false), (it, true)])
    {
        let b = Builder::default();
        let (items, trips) = (
            b.array("items", Width::I64),
            b.global("trips", Interval::ALL),
        );
        let main = b.stage("main", || {
            b.repeat(|_| {
                trips.increase(1);
                b.when(b.int(i64::from(grows)), || items.resize(trips.gt(2) << 40));
            });
        });
        let (main, mut machine) = (main.id, machine(&b));
        machine.reset(backend, false);
        let limit = Duration::from_millis(if grows { 60_000 } else { 20 });
        match machine.call(main, &Budget::new(Some(limit), None)) {
            Err(Stop::Exhausted(Exhausted::Time(_))) => assert!(!grows),
            Err(Stop::Exhausted(_)) => assert!(grows),
            other => panic!("{backend:?} gave {other:?}"),
        }
        if backend != Backend::Baseline {
            assert_eq!(machine.used_native(), backend != Backend::Interpreter);
        }
    }
}

#[test]
fn neighbours_in_a_large_buffer_are_reached_at_both_its_ends() {
    const LEN: i64 = 300_000;
    for width in [Width::U8, Width::U32, Width::I64] {
        let b = Builder::default();
        let (cells, sum) = (b.array("cells", width), b.global("sum", Interval::ALL));
        let main = b.stage("main", || {
            cells.reset(LEN);
            b.count(-3000, 3000, |near| {
                for (end, step) in [(0, -2999), (0, 7), (LEN, -1), (LEN, 2999), (LEN, -40_000)] {
                    let at = (near + end).now() + step;
                    b.when(at.below(LEN), || cells.set(at, cells.get(at) + near));
                }
            });
            b.count(0, LEN, |at| sum.set(sum * 3 + cells.get(at)));
        });
        let (main, sum) = (main.id, sum.var());
        let mut machine = machine(&b);
        let sums = [Backend::Interpreter, Backend::Loops].map(|backend| {
            machine.reset(backend, false);
            machine.call(main, &Budget::default()).unwrap();
            machine.memory.get(sum)
        });
        assert_eq!(sums[0], sums[1]);
    }
}

/// What a program leaves in `sum`, on each back end.
fn sums(b: &Builder, main: Routine, sum: Int) -> Vec<i64> {
    let (main, sum, mut machine) = (main.id, sum.var(), machine(b));
    let run = |backend| {
        machine.reset(backend, false);
        machine.call(main, &Budget::default()).unwrap();
        machine.memory.get(sum)
    };
    BACKENDS.map(run).into()
}

/// A random expression of the bytes at and beside `at`.
fn byte<'b>(random: &mut fastrand::Rng, arrays: &[Array<'b>], at: Int<'b>, depth: u32) -> Int<'b> {
    let b = at.builder();
    let kind = random.u32(if depth == 0 { 0..3 } else { 1..12 });
    let array = arrays[random.usize(..arrays.len())];
    let step = random.i64(-2..=2);
    let constant = [0, 1, 2, 3, 128, 255, 256, -1][random.usize(..8)];
    let mut inner = || byte(random, arrays, at, depth.saturating_sub(1));
    match kind {
        0 => b.int(constant),
        1 => array.get(at),
        2 => array.get(at + step),
        3 => inner().is(constant),
        4 => inner().lt(inner()),
        5 => inner().le(inner()) * (constant & 255),
        6 => inner().max(inner()),
        7 => inner() & inner(),
        8 => inner() ^ inner(),
        9 => inner().select(inner(), inner()),
        10 => inner().is_not(inner()),
        _ => inner().min(inner()),
    }
}

#[test]
fn passes_over_bytes_agree() {
    for seed in 0..150 {
        let (b, mut random) = (Builder::default(), fastrand::Rng::with_seed(seed));
        let arrays = [(); 2].map(|()| b.array("bytes", Width::U8));
        let (sum, len) = (b.global("sum", Interval::ALL), random.i64(200..=256));
        let main = b.stage("main", || {
            for (array, rarity) in arrays.into_iter().zip([3, 40]) {
                array.clear();
                let noise = b.variable("noise", random.i64(..));
                b.count(0, len, |_| {
                    noise.set(noise * 6_364_136_223_846_793_005 + 1);
                    array.push(((noise >> 40) % rarity).select(1, noise >> 56));
                });
            }
            b.count(2, len - 2, |at| {
                b.block(|skip| {
                    for _ in 0..random.u32(1..4) {
                        let test = byte(&mut random, &arrays, at, 2);
                        match random.u32(..7) {
                            0 | 1 => skip.unless(test),
                            2 => skip.when(test),
                            3 => b.when(test, || sum.increase(3)),
                            4 => b.when(test, || sum.set(sum * 3 + at)),
                            _ => arrays[random.usize(..2)].set(at, test),
                        }
                    }
                });
            });
            for array in arrays {
                array.each(|item| sum.set(sum * 3 + item));
            }
        });
        let sums = sums(&b, main, sum);
        assert!(
            sums.iter().all(|it| *it == sums[0]),
            "seed {seed}: {sums:?}"
        );
    }
}

#[test]
fn a_loop_that_is_written_for_each_entry_of_a_table_agrees() {
    let b = Builder::default();
    let sum = b.global("sum", Interval::ALL);
    let main = b.stage("main", || {
        b.count(0, 200, |trip| {
            // Two of its values pick no entry.
            let facing = (trip * 7 + (sum & 1)) % 6;
            let step = b.choose(
                facing.lt(4),
                || b.data("steps", vec![-9, 1, 9, -1]).get(facing),
                || trip,
            );
            (0..25).for_each(|round| sum.set((sum ^ round) * 31 + step));
        });
    });
    let sums = sums(&b, main, sum);
    assert!(sums.iter().all(|it| *it == sums[0]), "{sums:?}");
}

#[test]
fn code_from_the_other_thread_takes_over_a_long_loop() {
    let b = Builder::default();
    let sum = b.global("sum", Interval::ALL);
    let step = b.function("step", &[Interval::ALL], |given| vec![given[0] * 31 + 7]);
    let main = b.stage("main", || {
        b.count(0, 3, |_| {
            let left = b.variable("left", 3_000_000);
            b.repeat(|done| {
                done.unless(left);
                left.increase(-1);
                sum.set(step.call(&[sum ^ left])[0]);
            });
            b.count(0, 3_000_000, |trip| sum.set(sum * 3 + trip));
        });
    });
    let (main, sum, mut machine) = (main.id, sum.var(), machine(&b));
    machine.reset(Backend::Auto, true);
    machine.call(main, &Budget::default()).unwrap();
    let mut expected = 0_i64;
    for _ in 0..3 {
        for left in (0..3_000_000).rev() {
            expected = (expected ^ left).wrapping_mul(31).wrapping_add(7);
        }
        expected =
            (0..3_000_000).fold(expected, |sum, trip| sum.wrapping_mul(3).wrapping_add(trip));
    }
    assert_eq!(machine.memory.get(sum), expected);
}

#[test]
fn a_long_count_from_below_zero_meets_the_time_limit() {
    let b = Builder::default();
    let sum = b.global("sum", Interval::ALL);
    let main = b.stage("main", || {
        b.count(-(1 << 34), 10, |at| sum.set(sum * 3 + at))
    });
    let (main, mut machine) = (main.id, machine(&b));
    for backend in BACKENDS {
        machine.reset(backend, false);
        let budget = Budget::new(Some(Duration::from_millis(20)), None);
        let outcome = machine.call(main, &budget);
        assert!(
            matches!(outcome, Err(Stop::Exhausted(Exhausted::Time(_)))),
            "{backend:?}"
        );
    }
}
