//! Tells one set of rules from all others, so that what is compiled from them can be kept.

use std::sync::atomic::{AtomicUsize, Ordering};

/// A copy has a new one, as it is made to be changed.
#[derive(Debug)]
pub struct Identity(usize);

impl Identity {
    pub fn number(&self) -> usize {
        self.0
    }
}

impl Default for Identity {
    fn default() -> Self {
        static MADE: AtomicUsize = AtomicUsize::new(0);
        Self(MADE.fetch_add(1, Ordering::Relaxed))
    }
}

impl Clone for Identity {
    fn clone(&self) -> Self {
        Self::default()
    }
}
