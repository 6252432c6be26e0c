//! Limits on time and memory. Every long loop ticks a [`Budget`], and asks it before a large allocation.

use std::cell::Cell;
use std::sync::OnceLock;
use std::time::{Duration, Instant};

/// Units of work between two looks at the clock.
const WORK_PER_LOOK: usize = 1 << 13;
/// Asking the system for the memory in use takes microseconds, so it is done rarely.
const MEMORY_LOOK_INTERVAL: Duration = Duration::from_millis(10);
/// Smaller allocations are left to the periodic look.
const SMALL_ALLOCATION: usize = 1 << 20;

/// The limit that was reached.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Exhausted {
    #[error("the time limit of {} s ran out", .0.as_secs_f64())]
    Time(Duration),
    #[error("the memory limit of {:.0} MB ran out", *.0 as f64 / f64::from(1 << 20))]
    Memory(usize),
}

/// How far a search has come.
#[derive(Clone, Copy, Debug)]
pub struct Progress {
    pub elapsed: Duration,
    pub states: u64,
    pub cost: i64,
    pub memory: usize,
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
        }
    }

    /// Calls `observer` about a hundred times a second while work goes on.
    pub fn observed_by(mut self, observer: impl Fn(Progress) + 'static) -> Self {
        self.observer = Some(Box::new(observer));
        self
    }

    /// A budget for side work: the same memory, and `time` from now.
    pub fn with_time(&self, time: Duration) -> Self {
        Self::new(Some(time), self.memory)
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

    /// Fails unless `bytes` more would stay within the limit.
    pub fn reserve(&self, bytes: usize) -> Result<(), Exhausted> {
        if bytes < SMALL_ALLOCATION || bytes <= self.spare_memory() {
            return Ok(());
        }
        Err(self.out_of_memory())
    }

    /// Makes room for `more` items, within the limit.
    #[inline]
    pub fn grow<T>(&self, items: &mut Vec<T>, more: usize) -> Result<(), Exhausted> {
        if items.capacity() - items.len() >= more {
            return Ok(());
        }
        self.reserve(more.max(items.len()).saturating_mul(size_of::<T>()))?;
        items.try_reserve(more).map_err(|_| self.out_of_memory())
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
        self.memory_limit().saturating_sub(memory_in_use())
    }

    pub fn out_of_memory(&self) -> Exhausted {
        Exhausted::Memory(self.memory_limit())
    }

    fn memory_limit(&self) -> usize {
        static DEFAULT: OnceLock<usize> = OnceLock::new();
        self.memory
            .unwrap_or_else(|| *DEFAULT.get_or_init(|| machine_memory() / 2))
    }

    #[cold]
    fn look(&self) -> Result<(), Exhausted> {
        self.work.set(0);
        let elapsed = self.began.get().elapsed();
        if let Some(limit) = self.time.filter(|&limit| elapsed > limit) {
            return Err(Exhausted::Time(limit));
        }
        if elapsed < self.next_memory_look.get() {
            return Ok(());
        }
        self.next_memory_look.set(elapsed + MEMORY_LOOK_INTERVAL);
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
        if memory > self.memory_limit() {
            return Err(self.out_of_memory());
        }
        Ok(())
    }
}

fn memory_in_use() -> usize {
    memory_stats::memory_stats().map_or(0, |stats| stats.physical_mem)
}

/// The least of the machine's memory, its container's, and `ulimit -v`.
fn machine_memory() -> usize {
    let ram = sysinfo::MemoryRefreshKind::nothing().with_ram();
    let system =
        sysinfo::System::new_with_specifics(sysinfo::RefreshKind::nothing().with_memory(ram)).ok();
    let machine = system.as_ref().map(sysinfo::System::total_memory);
    let container = system.and_then(|system| Some(system.cgroup_limits()?.total_memory));
    #[cfg(unix)]
    let address_space = rlimit::Resource::AS.get_soft().ok();
    #[cfg(not(unix))]
    let address_space = None;
    [machine, container, address_space]
        .into_iter()
        .flatten()
        .filter(|&bytes| bytes > 0)
        .min()
        .map_or(usize::MAX, |bytes| bytes.try_into().unwrap_or(usize::MAX))
}
