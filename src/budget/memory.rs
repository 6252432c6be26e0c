use super::Exhausted;
use crate::host;

/// How much the process may hold, and what to say when it would hold more.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MemoryLimit {
    pub bytes: usize,
    pub exhausted: Exhausted,
}

impl MemoryLimit {
    /// By default, half of what the system allows.
    pub fn new(asked: Option<usize>) -> Self {
        Self::within(asked, host::system_memory())
    }

    /// Keeps a tenth clear of the system's own limit, at which a control group kills unannounced.
    fn within(asked: Option<usize>, system: usize) -> Self {
        let (wanted, most) = (asked.unwrap_or(system / 2), system - system / 10);
        let exhausted = if wanted > most {
            Exhausted::SystemMemory
        } else {
            Exhausted::Memory(wanted)
        };
        Self {
            bytes: wanted.min(most),
            exhausted,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_system_is_blamed_only_where_it_allows_less_than_was_asked() {
        for (asked, bytes, exhausted) in [
            (None, 500, Exhausted::Memory(500)),
            (Some(800), 800, Exhausted::Memory(800)),
            (Some(4000), 900, Exhausted::SystemMemory),
        ] {
            let expected = MemoryLimit { bytes, exhausted };
            assert_eq!(MemoryLimit::within(asked, 1000), expected);
        }
    }
}
