use std::time::Duration;

use crate::solved::Detail;

/// How to solve. By default moves are found, time is unlimited, and memory is limited to half of
/// the machine's.
#[derive(Clone, Debug)]
#[must_use]
pub struct Options {
    pub(super) time: Option<Duration>,
    pub(super) memory: Option<usize>,
    pub(super) detail: Detail,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            time: None,
            memory: None,
            detail: Detail::Route,
        }
    }
}

impl Options {
    /// Limits the time of each case.
    pub fn time_limit(mut self, limit: Duration) -> Self {
        self.time = Some(limit);
        self
    }

    /// Limits the memory of the whole process, the caller's own included.
    pub fn memory_limit(mut self, bytes: usize) -> Self {
        self.memory = Some(bytes);
        self
    }

    /// Whether to find the moves of a best solution. The answer alone can be much quicker.
    pub fn moves(mut self, wanted: bool) -> Self {
        self.detail = if wanted {
            Detail::Route
        } else {
            Detail::Answer
        };
        self
    }
}
