//! The states that wait to be expanded. Only the parts that some turn can use are written.

use std::cell::Cell;

use super::buckets::{BUCKETS, Buckets};
use super::heap::Heap;
use super::method::Queue;
use crate::ir::{Array, Builder, Exit, Int, Interval, Width};
use crate::lower::{FINITE, NEVER};

/// A queue that is in order drops what it has given out once that is at least so much.
const LEAST_DROPPED: i64 = 1 << 13;

pub struct Frontier<'a> {
    queue: Queue,
    /// Of states with the same labels, the oldest is given out first.
    is_in_order: bool,
    /// The labels of the states that are being given out.
    pub now: Vec<Int<'a>>,
    /// Those states. In order, they lie from `head` to `end`, and those added since follow.
    current: Array<'a>,
    head: Int<'a>,
    end: Int<'a>,
    /// The states whose label is one more.
    next: Array<'a>,
    buckets: Buckets<'a>,
    heap: Heap<'a>,
    uses_next: Cell<bool>,
    uses_heap: Cell<bool>,
}

const LOWER_HALF: i64 = u32::MAX as i64;

impl<'a> Frontier<'a> {
    /// `firsts` are the labels before any move, and `width` holds the number of a state.
    pub fn new(b: &'a Builder, queue: Queue, firsts: &[i64], width: Width) -> Self {
        let variable = |name| b.variable_in(name, Interval::SIZE, 0);
        let now = |&first: &i64| b.variable_in("now", Interval::new(first, FINITE.high), first);
        let frontier = Self {
            queue,
            is_in_order: queue == Queue::Levels,
            now: match queue {
                // The starts are the next level.
                Queue::Levels => vec![b.variable_in("level", Interval::new(-1, LOWER_HALF), -1)],
                _ => firsts.iter().map(now).collect(),
            },
            current: b.array("queue", width),
            head: variable("head"),
            end: variable("level_end"),
            next: b.array("next_queue", width),
            buckets: Buckets::new(b, width),
            heap: Heap::new(b, firsts.len().max(1)),
            uses_next: Cell::new(false),
            uses_heap: Cell::new(false),
        };
        frontier.current.clear();
        frontier
    }

    pub fn first_in_first_out(self) -> Self {
        Self {
            is_in_order: true,
            ..self
        }
    }

    /// Empties the parts that turned out to be used. It is written last, and runs first.
    pub fn clear(&self) {
        if self.uses_next.get() {
            self.next.clear();
        }
        if self.uses_heap.get() {
            self.heap.clear();
        }
        if self.uses_buckets() {
            self.buckets.clear();
        }
    }

    fn uses_buckets(&self) -> bool {
        self.uses_heap.get() && self.queue == Queue::Buckets
    }

    /// `step` holds how far the first label is ahead of `now`, where that is a sum.
    pub fn add(&self, state: Int<'a>, labels: &[Int<'a>], step: Option<Interval>) {
        let (b, step) = (state.builder(), step.unwrap_or(Interval::new(0, NEVER)));
        let is_single = self.queue == Queue::Buckets;
        if self.queue == Queue::Levels || is_single && step.high == 0 {
            return self.current.push(state);
        }
        let is_now = (labels.iter().zip(&self.now))
            .fold(b.int(i64::from(step.low == 0)), |all, (a, b)| {
                all & a.is(*b)
            });
        b.branch(
            is_now,
            || self.current.push(state),
            || {
                if is_single && step.high == 1 {
                    self.uses_next.set(true);
                    return self.next.push(state);
                }
                self.uses_heap.set(true);
                let is_near = (labels[0] - self.now[0]).below(BUCKETS) & i64::from(is_single);
                b.branch(
                    is_near,
                    || self.buckets.add(state, labels[0]),
                    || self.heap.push(labels, state),
                );
            },
        );
    }

    /// Whether any state has the labels `now`.
    pub fn has_current(&self) -> Int<'a> {
        match self.is_in_order {
            true => self.head.lt(self.end),
            false => self.current.len().is_not(0),
        }
    }

    /// In order, whether any has, counting those that `advance` has yet to let in.
    pub fn has_more_of_now(&self) -> Int<'a> {
        self.head.lt(self.current.len())
    }

    pub fn take(&self) -> Int<'a> {
        if !self.is_in_order {
            return self.current.pop();
        }
        let state = self.current.get(self.head);
        self.head.increase(1);
        state
    }

    /// Goes on to the next labels that any state has, or takes `exhausted`. Every `add` has been written.
    pub fn advance(&self, exhausted: Exit<'a>) {
        if !self.is_in_order {
            return self.next_labels(exhausted);
        }
        self.drop_taken();
        let is_spent = !self.has_more_of_now();
        match self.queue {
            Queue::Levels => {
                exhausted.when(is_spent);
                self.now[0].increase(1);
            }
            _ => (self.head.builder()).when(is_spent, || self.next_labels(exhausted)),
        }
        self.end.set(self.current.len());
    }

    fn next_labels(&self, exhausted: Exit<'a>) {
        let (b, now) = (self.head.builder(), self.now[0]);
        match self.queue {
            Queue::Heap => {
                exhausted.unless(self.heap.has_any());
                (self.now.iter().zip(self.heap.least())).for_each(|(now, least)| now.set(least));
                self.current.push(self.heap.pop());
            }
            _ => {
                let has_next = if self.uses_next.get() {
                    self.next.len()
                } else {
                    b.int(0)
                };
                let least = b.choose(has_next, || now + 1, || self.least_queued());
                exhausted.when(least.is(NEVER));
                now.set(least);
                if self.uses_next.get() {
                    self.next.each(|state| self.current.push(state));
                    self.next.clear();
                }
                if self.uses_heap.get() {
                    self.buckets.empty_into(self.current, now);
                    b.repeat(|done| {
                        done.unless(self.heap.has_any());
                        done.unless(self.heap.least()[0].is(now));
                        self.current.push(self.heap.pop());
                    });
                }
            }
        }
    }

    fn least_queued(&self) -> Int<'a> {
        let b = self.head.builder();
        if !self.uses_heap.get() {
            return b.int(NEVER);
        }
        let near = b.choose(
            self.buckets.chunks_in_use,
            || self.buckets.least_after(self.now[0]),
            || b.int(NEVER),
        );
        b.choose(
            self.heap.has_any(),
            || near.min(self.heap.least()[0]),
            || near,
        )
    }

    fn drop_taken(&self) {
        let (b, queue, head) = (self.head.builder(), self.current, self.head);
        let waiting = queue.len() - head;
        b.when(head.ge((waiting * 4).max(LEAST_DROPPED)), || {
            b.count(0, waiting, |index| {
                queue.set(index, queue.get(head + index))
            });
            queue.resize(waiting);
            head.set(0);
        });
    }
}
