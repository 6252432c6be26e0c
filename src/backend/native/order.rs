//! Machine code that another thread is making, while this one goes on with slower code.

use std::sync::mpsc::{Sender, channel};
use std::sync::{Arc, LazyLock, OnceLock};
use std::thread::{Builder, yield_now};

use super::Compiled;

/// Cranelift recurses little, but a debug build's frames are large.
const STACK: usize = 8 << 20;

type Job = Box<dyn FnOnce() + Send>;

/// One thread makes all the code, since more would take the search's own core.
static JOBS: LazyLock<Sender<Job>> = LazyLock::new(|| {
    let (sender, jobs) = channel::<Job>();
    let (thread, leave) = (Builder::new().stack_size(STACK), core_leaver());
    // If the system gives no thread, no code ever comes.
    _ = thread.spawn(move || {
        leave();
        jobs.into_iter().for_each(|job| job());
    });
    yield_now();
    sender
});

/// Gives what keeps another thread off this one's core. Under a hypervisor, Linux tends to wake a
/// thread beside its waker, where the two take turns for some milliseconds.
#[cfg(target_os = "linux")]
fn core_leaver() -> impl FnOnce() + Send {
    use rustix::thread::{CpuSet, sched_getaffinity, sched_getcpu, sched_setaffinity};
    let taken = sched_getcpu();
    move || {
        if let (Ok(mut cores), ..CpuSet::MAX_CPU) = (sched_getaffinity(None), taken) {
            cores.unset(taken);
            // With no other core this fails, and changes nothing.
            _ = sched_setaffinity(None, &cores);
        }
    }
}

#[cfg(not(target_os = "linux"))]
fn core_leaver() -> impl FnOnce() + Send {
    || {}
}

/// It stays empty if the system refuses executable memory.
#[derive(Default)]
pub struct Order(Arc<OnceLock<Compiled>>);

impl Order {
    /// With `waits`, this thread makes the code at once.
    pub(super) fn new(
        waits: bool,
        make: impl FnOnce() -> Option<Compiled> + Send + 'static,
    ) -> Self {
        let order = Self::default();
        let wanted = Arc::downgrade(&order.0);
        let job = move || {
            if let Some((place, code)) = wanted.upgrade().and_then(|it| Some((it, make()?))) {
                _ = place.set(code);
            }
        };
        match waits {
            true => job(),
            false => _ = JOBS.send(Box::new(job)),
        }
        order
    }

    pub fn ready(&self) -> Option<&Compiled> {
        self.0.get()
    }
}
