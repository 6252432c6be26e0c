//! What holds for every budget in the process, so that no command can forget it. Only the command
//! line sets it.

use std::sync::OnceLock;
use std::time::Duration;

use super::Exhausted;
use crate::host::Instant;

static PROCESS: OnceLock<Process> = OnceLock::new();

pub struct Process {
    pub began: Instant,
    pub total_time: Option<Duration>,
    /// Called again and again once work has lasted, or before it takes much memory.
    pub on_large_work: fn(),
}

impl Process {
    /// Only the first call counts.
    pub fn install(self) {
        let _ = PROCESS.set(self);
    }
}

pub fn check_total_time() -> Result<(), Exhausted> {
    match PROCESS.get() {
        Some(&Process {
            began,
            total_time: Some(limit),
            ..
        }) if began.elapsed() > limit => Err(Exhausted::TotalTime(limit)),
        _ => Ok(()),
    }
}

pub(super) fn note_large_work() {
    if let Some(process) = PROCESS.get() {
        (process.on_large_work)();
    }
}
