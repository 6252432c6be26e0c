//! What has been reported so far, for the ends of a command that cannot know.

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use super::status::Status;
use crate::budget::Exhausted;

static FAULT: AtomicBool = AtomicBool::new(false);
static LIMIT: AtomicBool = AtomicBool::new(false);
static TOTAL_TIME: AtomicBool = AtomicBool::new(false);
static CLOSED_PIPE: AtomicBool = AtomicBool::new(false);

pub fn fault() {
    FAULT.store(true, Relaxed);
}

pub fn limit(limit: Exhausted) {
    LIMIT.store(true, Relaxed);
    TOTAL_TIME.fetch_or(matches!(limit, Exhausted::TotalTime(_)), Relaxed);
}

pub fn closed_pipe() {
    CLOSED_PIPE.store(true, Relaxed);
}

/// Ends once the user has been told that the total time is over, so that they are told once.
pub fn while_time_lasts<I: IntoIterator>(items: I) -> impl Iterator<Item = I::Item> {
    let mut items = items.into_iter();
    std::iter::from_fn(move || (!TOTAL_TIME.load(Relaxed)).then(|| items.next())?)
}

/// A command that was cut short keeps the status of what it had reported.
pub fn settle(status: Status) -> Status {
    let was_cut_short = CLOSED_PIPE.load(Relaxed) || TOTAL_TIME.load(Relaxed);
    match status {
        Status::Finished if was_cut_short && FAULT.load(Relaxed) => Status::Fault,
        Status::Finished if was_cut_short && LIMIT.load(Relaxed) => Status::Exhausted,
        _ => status,
    }
}
