//! The whole terminal, given back as it was on every way out: a return, a signal or a panic.

use std::io::{self, IsTerminal, Stdout};
use std::sync::atomic::{AtomicBool, Ordering};

use ratatui::backend::CrosstermBackend;
use ratatui::crossterm::{cursor, execute, terminal};
use ratatui::{Frame, Terminal};

static IS_TAKEN: AtomicBool = AtomicBool::new(false);

/// A terminal that takes escape codes.
pub fn can_draw_on(stream: &impl IsTerminal) -> bool {
    stream.is_terminal() && std::env::var_os("TERM").is_none_or(|term| term != "dumb")
}

pub struct FullScreen(Terminal<CrosstermBackend<Stdout>>);

impl FullScreen {
    pub fn enter() -> io::Result<Self> {
        static IS_GUARDED: AtomicBool = AtomicBool::new(false);
        if !IS_GUARDED.swap(true, Ordering::Relaxed) {
            #[cfg(unix)]
            watch_for_the_end()?;
            // A release build aborts on a panic, and drops nothing.
            let report = std::panic::take_hook();
            std::panic::set_hook(Box::new(move |panic| {
                give_back();
                report(panic);
            }));
        }
        let screen = Self(Terminal::new(CrosstermBackend::new(io::stdout()))?);
        terminal::enable_raw_mode()?;
        IS_TAKEN.store(true, Ordering::Relaxed);
        execute!(io::stdout(), terminal::EnterAlternateScreen)?;
        Ok(screen)
    }

    pub fn draw(&mut self, draw: impl FnOnce(&mut Frame)) -> io::Result<()> {
        self.0.draw(draw).map(drop)
    }
}

impl Drop for FullScreen {
    fn drop(&mut self) {
        give_back();
    }
}

/// Ends the process, even during a search: on a signal as that would have, and when the terminal is
/// gone, since crossterm would read from it for ever.
#[cfg(unix)]
fn watch_for_the_end() -> io::Result<()> {
    const PAUSE: std::time::Duration = std::time::Duration::from_millis(50);
    let mut signals = signal_hook::iterator::Signals::new(super::signals::ending())?;
    let watch = move || {
        let mut is_gone = false;
        loop {
            std::thread::sleep(PAUSE);
            for signal in signals.pending() {
                let _no_more_drawing = io::stdout().lock();
                give_back();
                let _ = signal_hook::low_level::emulate_default_handler(signal);
            }
            // One round later, so that a hang-up has had the time to arrive.
            if std::mem::replace(&mut is_gone, !io::stdout().is_terminal()) {
                std::process::exit(super::status::Status::Fault as i32);
            }
        }
    };
    std::thread::Builder::new().spawn(watch).map(drop)
}

/// If this fails the terminal is gone, and there is no one to tell.
pub fn give_back() {
    if IS_TAKEN.swap(false, Ordering::Relaxed) {
        let _ = terminal::disable_raw_mode();
        let _ = execute!(io::stdout(), terminal::LeaveAlternateScreen, cursor::Show);
    }
}
