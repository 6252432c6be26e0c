//! `--watch`: runs the command again whenever one of its files is saved.
//!
//! Each run is a process of its own, so that it has fresh limits, and a save can end it in mid-search.
//! Files are polled by name, which also sees an editor that saves by renaming, and a network drive.

use std::io;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::{Duration, SystemTime};
use std::{env, thread};

use walkdir::WalkDir;

use super::status::Done;
use super::{console, files, folder, signals, terminal};
use crate::diagnostic::Diagnostic;

const PAUSE: Duration = Duration::from_millis(100);
const CLEAR_SCREEN: &str = "\x1b[2J\x1b[H";

/// What a command reads.
pub struct Watched<'a> {
    /// Files, and folders of which only the puzzles count.
    pub puzzles: Vec<&'a Path>,
    /// A file, or a folder of which every file counts.
    pub inputs: Option<&'a Path>,
}

/// Each file, with its time and its size.
type Stamps = Vec<(PathBuf, Option<SystemTime>, u64)>;

impl Watched<'_> {
    /// Goes on until a signal ends it.
    pub fn watch(&self) -> Done {
        if self
            .puzzles
            .iter()
            .chain(&self.inputs)
            .any(|path| files::is_stdin(path))
        {
            let error = Diagnostic::error("`--watch` cannot read standard input again");
            return Err(console::refuse(error.hint("save it in a file")));
        }
        self.run_again_and_again().map_err(|error| {
            console::refuse(Diagnostic::error(format!(
                "cannot watch: {}",
                console::reason(&error)
            )))
        })
    }

    fn run_again_and_again(&self) -> io::Result<()> {
        let signal = Arc::new(AtomicUsize::new(0));
        for number in signals::ending() {
            signal_hook::flag::register_usize(number, Arc::clone(&signal), number as usize)?;
        }
        let is_signalled = || signal.load(Ordering::Relaxed) != 0;
        let mut stamps = self.stamps();
        while !is_signalled() {
            let mut run = Run::start()?;
            let seen = stamps.clone();
            // A save may take several steps, so wait for the files to be still again.
            let mut is_still = false;
            while !is_signalled() && (stamps == seen || !is_still) {
                thread::sleep(PAUSE);
                run.note_end()?;
                let now = self.stamps();
                is_still = now == stamps;
                stamps = now;
            }
        }
        signal_hook::low_level::emulate_default_handler(signal.load(Ordering::Relaxed) as i32)
    }

    fn stamps(&self) -> Stamps {
        let puzzles = self.puzzles.iter().map(|path| (path, false));
        let roots = puzzles.chain(self.inputs.iter().map(|path| (path, true)));
        let stamps = roots.flat_map(|(root, takes_any)| {
            let walk = WalkDir::new(root)
                .follow_links(true)
                .sort_by_file_name()
                .into_iter();
            let entries = walk
                .filter_entry(|it| it.depth() == 0 || !folder::is_hidden(it.path()))
                .flatten();
            entries.filter_map(move |entry| {
                let counts = takes_any
                    || entry.depth() == 0
                    || entry.path().extension() == Some("puzzle".as_ref());
                let metadata = entry.metadata().ok().filter(|it| counts && it.is_file())?;
                Some((entry.into_path(), metadata.modified().ok(), metadata.len()))
            })
        });
        stamps.collect()
    }
}

/// This command, less its `--watch`. Dropping it ends it.
struct Run {
    child: Child,
    has_ended: bool,
}

impl Run {
    fn start() -> io::Result<Self> {
        if terminal::can_draw_on(&io::stdout()) {
            let _ = console::print(CLEAR_SCREEN);
        }
        let mut arguments: Vec<_> = env::args_os().skip(1).collect();
        // Only the first is the flag; after `--`, a file may have that name.
        if let Some(flag) = arguments.iter().position(|it| it == "--watch") {
            arguments.remove(flag);
        }
        let child = Command::new(env::current_exe()?)
            .args(arguments)
            .stdin(Stdio::null())
            .spawn()?;
        Ok(Self {
            child,
            has_ended: false,
        })
    }

    fn note_end(&mut self) -> io::Result<()> {
        if !self.has_ended && self.child.try_wait()?.is_some() {
            self.has_ended = true;
            console::note("\nWaiting for a save. Ctrl-C stops.\n");
        }
        Ok(())
    }
}

impl Drop for Run {
    fn drop(&mut self) {
        // These fail only if it is over already.
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
