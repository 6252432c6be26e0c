//! Ends the process when work passes a limit without asking its budget.
//!
//! A budget stops one case, and the command goes on. This is for the loop or allocation that
//! forgot to ask: it needs nothing from the work, and so can only end all of it.

use std::sync::{Mutex, MutexGuard, Once, OnceLock, PoisonError};
use std::thread;
use std::time::Duration;

use super::status::Status;
use super::{console, terminal};
use crate::budget::process::Process;
use crate::budget::{Budget, Deadline, Exhausted, MemoryLimit};
use crate::host::{self, Instant};
use crate::render::diagnostic::Sources;

const PAUSE: Duration = Duration::from_millis(10);
/// How far past a limit work may go, so that a budget has the first word.
const TIME_GRACE: Duration = Duration::from_secs(1);
const MEMORY_GRACE: usize = 64 << 20;
const STACK: usize = 256 << 10;

static LIMITS: OnceLock<(Limits, Instant)> = OnceLock::new();
static CASE: Mutex<Option<Deadline>> = Mutex::new(None);
static ENDING: Mutex<()> = Mutex::new(());

/// The limits of the whole process.
#[derive(Clone, Copy, Default)]
pub struct Limits {
    pub total_time: Option<Duration>,
    pub memory: Option<usize>,
}

/// The thread starts only once there is something to watch, which spares a small run its cost.
pub fn install(limits: Limits) {
    let began = LIMITS.get_or_init(|| (limits, Instant::now())).1;
    let process = Process {
        began,
        total_time: limits.total_time,
        on_large_work: start_unless_confined,
    };
    process.install();
    #[cfg(unix)]
    exit_when_an_allocation_fails();
    if limits.total_time.is_some() || limits.memory.is_some() {
        start();
    }
}

/// Holds `work` to the time limit of `budget`. It must not wait on a reader or another program.
pub fn timed<T>(budget: &Budget, work: impl FnOnce() -> T) -> T {
    let Some(deadline) = budget.deadline() else {
        return work();
    };
    start();
    let outer = lock(&CASE).replace(deadline);
    let result = work();
    *lock(&CASE) = outer;
    result
}

/// Keeps the process from being ended while it has something to clear up.
pub fn postpone() -> MutexGuard<'static, ()> {
    lock(&ENDING)
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Under `ulimit` the system itself stops memory, and a thread's heap would use up 64 MB of it.
fn start_unless_confined() {
    static ASKED: Once = Once::new();
    ASKED.call_once(|| {
        if host::allocation_limit().is_none() {
            start();
        }
    });
}

fn start() {
    static STARTED: Once = Once::new();
    if let Some(&(limits, began)) = LIMITS.get() {
        // Without a thread, the budgets still hold.
        let thread = thread::Builder::new().stack_size(STACK);
        STARTED.call_once(|| drop(thread.spawn(move || watch(limits, began))));
    }
}

fn watch(limits: Limits, began: Instant) -> ! {
    loop {
        thread::sleep(PAUSE);
        let overrun = total_time_overrun(limits, began)
            .or_else(case_time_overrun)
            .or_else(|| memory_overrun(limits));
        if let Some(limit) = overrun {
            let _ending = postpone();
            terminal::give_back();
            console::fail(limit.into(), None, &Sources::default());
            std::process::exit(Status::Exhausted as i32);
        }
    }
}

fn is_overdue(began: Instant, limit: Duration) -> bool {
    began.elapsed() > limit.saturating_add(TIME_GRACE)
}

fn total_time_overrun(limits: Limits, began: Instant) -> Option<Exhausted> {
    let limit = limits.total_time?;
    is_overdue(began, limit).then_some(Exhausted::TotalTime(limit))
}

fn case_time_overrun() -> Option<Exhausted> {
    let case = lock(&CASE);
    let deadline = case.as_ref().filter(|deadline| !deadline.is_seen())?;
    is_overdue(deadline.began, deadline.limit).then_some(Exhausted::Time(deadline.limit))
}

fn memory_overrun(limits: Limits) -> Option<Exhausted> {
    let limit = MemoryLimit::new(limits.memory);
    let clear = host::system_memory() - limit.bytes;
    let grace = MEMORY_GRACE.max(limit.bytes / 8).min(clear / 2);
    (host::memory_in_use() > limit.bytes + grace).then_some(limit.exhausted)
}

/// Where the system refuses an allocation that cannot fail, Rust says so and aborts. The only other
/// abort is a panic's, which must stay one.
#[cfg(unix)]
fn exit_when_an_allocation_fails() {
    use std::sync::Arc;
    use std::sync::atomic::{AtomicBool, Ordering};

    let is_no_panic = Arc::new(AtomicBool::new(true));
    let (abort, status) = (signal_hook::consts::SIGABRT, Status::Exhausted as i32);
    let _ = signal_hook::flag::register_conditional_shutdown(abort, status, is_no_panic.clone());
    let report = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        is_no_panic.store(false, Ordering::SeqCst);
        report(panic);
    }));
}
