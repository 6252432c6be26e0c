//! The line on a terminal that says how far a long search has come.

use std::cell::Cell;
use std::io::{self, Write};
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use anstream::AutoStream;

use super::terminal::can_draw_on;
use crate::budget::Progress;

const QUIET_TIME: Duration = Duration::from_secs(1);
const CLEAR_LINE: &str = "\r\x1b[K";
/// A line that wrapped could not be cleared.
const WRAP_OFF: &str = "\x1b[?7l";
const WRAP_ON: &str = "\x1b[?7h";

static IS_SHOWN: AtomicBool = AtomicBool::new(false);

/// For `Budget::observed_by`. Draws ten times a second.
pub fn observer() -> impl Fn(Progress) {
    let last_tenth = Cell::new(0);
    move |progress| {
        let tenth = progress.elapsed.as_millis() / 100;
        if progress.elapsed >= QUIET_TIME && last_tenth.replace(tenth) != tenth {
            show(&line(progress));
        }
    }
}

/// Replaces the line, if anyone is watching.
pub fn show(line: &str) {
    if can_draw_on(&io::stderr()) {
        IS_SHOWN.store(true, Ordering::Relaxed);
        write(&format!("{CLEAR_LINE}{WRAP_OFF}{line}{WRAP_ON}"));
    }
}

/// Makes way for other output.
pub fn clear() {
    if IS_SHOWN.swap(false, Ordering::Relaxed) {
        write(CLEAR_LINE);
    }
}

fn write(text: &str) {
    let _ = AutoStream::always(io::stderr().lock()).write_all(text.as_bytes());
}

fn line(progress: Progress) -> String {
    let states = match progress.states {
        few @ ..1_000_000 => few.to_string(),
        many => format!("{:.1} million", many as f64 / 1e6),
    };
    format!(
        "searching for {:.1} s: {states} states, cost {}, {} MB",
        progress.elapsed.as_secs_f64(),
        progress.cost,
        progress.memory >> 20
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_line_gives_states_cost_and_memory() {
        let progress = Progress {
            elapsed: Duration::from_millis(2340),
            states: 12_345_678,
            cost: 41,
            memory: 300 << 20,
        };
        let expected = "searching for 2.3 s: 12.3 million states, cost 41, 300 MB";
        assert_eq!(line(progress), expected);
    }
}
