//! Machine code that another thread is making, while this one goes on with slower code.

use std::thread::{Builder, JoinHandle};

use super::Compiled;

/// Cranelift recurses little, but a debug build's frames are large.
const STACK: usize = 8 << 20;

#[derive(Default)]
pub enum Order {
    Coming(JoinHandle<Option<Compiled>>),
    Ready(Box<Compiled>),
    /// The system gives no thread, or no executable memory.
    #[default]
    Refused,
}

impl Order {
    pub(super) fn new(make: impl FnOnce() -> Option<Compiled> + Send + 'static) -> Self {
        let thread = Builder::new().stack_size(STACK).spawn(make);
        thread.map_or(Self::Refused, Self::Coming)
    }

    pub fn ready(&mut self, waits: bool) -> Option<&Compiled> {
        if matches!(self, Self::Coming(thread) if waits || thread.is_finished())
            && let Self::Coming(thread) = std::mem::take(self)
        {
            let made = (thread.join()).unwrap_or_else(|panic| std::panic::resume_unwind(panic));
            *self = made.map_or(Self::Refused, |it| Self::Ready(Box::new(it)));
        }
        match self {
            Self::Ready(compiled) => Some(compiled),
            _ => None,
        }
    }
}
