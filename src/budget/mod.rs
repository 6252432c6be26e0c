//! Limits on time and memory. Every long loop ticks a [`Budget`], and asks it before a large allocation.

mod cancel;
mod exhausted;
mod memory;
pub mod process;
#[cfg(test)]
mod tests;

use std::cell::Cell;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

pub use cancel::Cancel;
pub use exhausted::Exhausted;
pub use memory::MemoryLimit;

use crate::host::{Instant, memory_in_use};

/// Units of work between two looks at the clock.
const WORK_PER_LOOK: usize = 1 << 13;
/// Asking the system for the memory in use takes microseconds, so it is done rarely.
const MEMORY_LOOK_INTERVAL: Duration = Duration::from_millis(10);
/// Smaller allocations are left to the periodic look.
const SMALL_ALLOCATION: usize = 1 << 20;
/// The same where no limit was asked for: finding the default one would slow a small run.
const SMALL_ALLOCATION_BY_DEFAULT: usize = 16 << 20;

/// How far a search has come.
#[derive(Clone, Copy, Debug)]
pub struct Progress {
    pub elapsed: Duration,
    pub states: u64,
    pub cost: i64,
    pub memory: usize,
}

/// When a budget's time runs out, for another thread to watch.
pub struct Deadline {
    pub began: Instant,
    pub limit: Duration,
    is_seen: Arc<AtomicBool>,
}

impl Deadline {
    /// The work has been told, and is on its way out.
    pub fn is_seen(&self) -> bool {
        self.is_seen.load(Ordering::Relaxed)
    }
}

type Observer = Box<dyn Fn(Progress)>;

pub struct Budget {
    time: Option<Duration>,
    memory: Option<usize>,
    began: Cell<Instant>,
    work: Cell<usize>,
    next_memory_look: Cell<Duration>,
    reached: Cell<(u64, i64)>,
    observer: Option<Observer>,
    cancel: Option<Cancel>,
    has_timed_out: Arc<AtomicBool>,
}

impl Default for Budget {
    fn default() -> Self {
        Self::new(None, None)
    }
}

impl Budget {
    /// `memory` bounds the whole process; without it, half of what the machine allows does.
    pub fn new(time: Option<Duration>, memory: Option<usize>) -> Self {
        Self {
            time,
            memory,
            began: Cell::new(Instant::now()),
            work: Cell::new(0),
            next_memory_look: Cell::new(MEMORY_LOOK_INTERVAL),
            reached: Cell::new((0, 0)),
            observer: None,
            cancel: None,
            has_timed_out: Arc::default(),
        }
    }

    /// Calls `observer` about a hundred times a second while work goes on.
    pub fn observed_by(mut self, observer: impl Fn(Progress) + 'static) -> Self {
        self.observer = Some(Box::new(observer));
        self
    }

    /// Fails with [`Exhausted::Cancelled`] soon after `cancel` is used.
    pub fn cancelled_by(mut self, cancel: Cancel) -> Self {
        self.cancel = Some(cancel);
        self
    }

    /// A budget for side work: the same memory and cancellation, and `time` from now.
    pub fn with_time(&self, time: Duration) -> Self {
        Self {
            cancel: self.cancel.clone(),
            ..Self::new(Some(time), self.memory)
        }
    }

    pub fn deadline(&self) -> Option<Deadline> {
        Some(Deadline {
            limit: self.time?,
            began: self.began.get(),
            is_seen: Arc::clone(&self.has_timed_out),
        })
    }

    pub fn time_limit(&self) -> Option<Duration> {
        self.time
    }

    /// Gives the next case the whole time limit.
    pub fn restart(&self) {
        self.began.set(Instant::now());
        self.work.set(0);
        self.next_memory_look.set(MEMORY_LOOK_INTERVAL);
        self.reached.set((0, 0));
        self.has_timed_out.store(false, Ordering::Relaxed);
    }

    /// Accounts for `work` small steps, each of some nanoseconds.
    #[inline]
    pub fn tick(&self, work: usize) -> Result<(), Exhausted> {
        let done = self.work.get().saturating_add(work);
        self.work.set(done);
        if done < WORK_PER_LOOK {
            return Ok(());
        }
        self.look()
    }

    /// Notes the states visited and the cost reached, for the observer.
    #[inline]
    pub fn report(&self, states: u64, cost: i64) {
        self.reached.set((states, cost));
    }

    /// The states that were last reported.
    pub fn states(&self) -> u64 {
        self.reached.get().0
    }

    /// Fails unless `bytes` more would stay within the limit.
    pub fn reserve(&self, bytes: usize) -> Result<(), Exhausted> {
        let small = match self.memory {
            Some(_) => SMALL_ALLOCATION,
            None => SMALL_ALLOCATION_BY_DEFAULT,
        };
        if bytes < small {
            return Ok(());
        }
        process::note_large_work();
        if bytes > self.spare_memory() {
            return Err(self.out_of_memory());
        }
        Ok(())
    }

    /// Makes room for `more` items, within the limit.
    #[inline]
    pub fn grow<T>(&self, items: &mut Vec<T>, more: usize) -> Result<(), Exhausted> {
        if items.capacity() - items.len() >= more {
            return Ok(());
        }
        self.reserve(more.max(items.len()).saturating_mul(size_of::<T>()))?;
        items.try_reserve(more).map_err(|_| Exhausted::SystemMemory)
    }

    /// Collects `items`, within the limit.
    pub fn collect<T>(&self, items: impl ExactSizeIterator<Item = T>) -> Result<Vec<T>, Exhausted> {
        let mut collected = Vec::new();
        self.grow(&mut collected, items.len())?;
        for item in items {
            self.tick(4)?;
            collected.push(item);
        }
        Ok(collected)
    }

    pub fn spare_memory(&self) -> usize {
        MemoryLimit::new(self.memory)
            .bytes
            .saturating_sub(memory_in_use())
    }

    pub fn out_of_memory(&self) -> Exhausted {
        MemoryLimit::new(self.memory).exhausted
    }

    #[cold]
    fn look(&self) -> Result<(), Exhausted> {
        self.work.set(0);
        if self.cancel.as_ref().is_some_and(Cancel::is_cancelled) {
            return Err(Exhausted::Cancelled);
        }
        process::check_total_time()?;
        let elapsed = self.began.get().elapsed();
        if let Some(limit) = self.time.filter(|&limit| elapsed > limit) {
            self.has_timed_out.store(true, Ordering::Relaxed);
            return Err(Exhausted::Time(limit));
        }
        if elapsed < self.next_memory_look.get() {
            return Ok(());
        }
        self.next_memory_look.set(elapsed + MEMORY_LOOK_INTERVAL);
        process::note_large_work();
        let memory = memory_in_use();
        if let Some(observer) = &self.observer {
            let (states, cost) = self.reached.get();
            observer(Progress {
                elapsed,
                states,
                cost,
                memory,
            });
        }
        if memory > MemoryLimit::new(self.memory).bytes {
            return Err(self.out_of_memory());
        }
        Ok(())
    }
}
