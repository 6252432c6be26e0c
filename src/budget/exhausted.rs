use std::time::Duration;

/// Why work was stopped.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Exhausted {
    #[error("the time limit of {} s ran out", .0.as_secs_f64())]
    Time(Duration),
    #[error("the total time limit of {} s ran out", .0.as_secs_f64())]
    TotalTime(Duration),
    #[error("the memory limit of {:.0} MB ran out", *.0 as f64 / f64::from(1 << 20))]
    Memory(usize),
    #[error("the memory limit set by the system ran out")]
    SystemMemory,
    #[error("the work was cancelled")]
    Cancelled,
}
