//! Sees to it that nothing a program starts outlives its run, or this process.

use std::io;
use std::process::{Child, Command};
use std::sync::Arc;
use std::sync::atomic::Ordering::SeqCst;
use std::sync::atomic::{AtomicBool, AtomicUsize};

use signal_hook::{flag, low_level};

use crate::cli::{signals, watchdog};

pub struct Supervisor {
    /// No program is running, so a signal may end this process at once.
    is_idle: Arc<AtomicBool>,
    /// A signal that is being held back, or 0.
    signal: Arc<AtomicUsize>,
    subreaper: system::Subreaper,
}

impl Supervisor {
    pub fn new() -> io::Result<Self> {
        let (is_idle, signal) = (Arc::new(AtomicBool::new(true)), Arc::default());
        for number in signals::ending() {
            flag::register_usize(number, Arc::clone(&signal), number as usize)?;
            flag::register_conditional_default(number, Arc::clone(&is_idle))?;
        }
        Ok(Self {
            is_idle,
            signal,
            subreaper: system::Subreaper::open(),
        })
    }

    pub fn is_interrupted(&self) -> bool {
        self.signal.load(SeqCst) != 0
    }

    /// Starts a program, and when `watch` returns ends whatever is left of it.
    pub fn supervise<T>(
        &self,
        command: &mut Command,
        watch: impl FnOnce(&mut Child) -> io::Result<T>,
    ) -> io::Result<T> {
        let _no_orphan_is_left = watchdog::postpone();
        self.is_idle.store(false, SeqCst);
        let outcome = system::in_own_group(command).spawn().and_then(|mut child| {
            let outcome = watch(&mut child);
            system::end_group(&child);
            // This fails only for a program that has already ended.
            let _ = child.kill();
            let ended = child.wait();
            self.subreaper.clear();
            ended.and(outcome)
        });
        self.is_idle.store(true, SeqCst);
        if self.is_interrupted() {
            low_level::emulate_default_handler(self.signal.load(SeqCst) as i32)?;
        }
        outcome
    }
}

/// Killing fails only where there is nothing left to kill, so those errors are dropped.
#[cfg(unix)]
mod system {
    use std::os::unix::process::CommandExt;
    use std::process::{Child, Command};

    use rustix::process::{self, Pid, Signal, WaitOptions};

    pub fn in_own_group(command: &mut Command) -> &mut Command {
        command.process_group(0)
    }

    pub fn end_group(leader: &Child) {
        let _ = process::kill_process_group(Pid::from_child(leader), Signal::KILL);
    }

    /// On Linux, a process that leaves the group becomes our child once its parent is gone.
    pub struct Subreaper {
        /// Children that are not the program's, such as the shell's `>(tee log)`.
        inherited: Vec<Pid>,
    }

    impl Subreaper {
        pub fn open() -> Self {
            #[cfg(target_os = "linux")]
            let _ = process::set_child_subreaper(Some(process::getpid()));
            Self {
                inherited: children(),
            }
        }

        pub fn clear(&self) {
            let end = |&orphan: &Pid| {
                !self.inherited.contains(&orphan)
                    && process::kill_process(orphan, Signal::KILL).is_ok()
                    && process::waitpid(Some(orphan), WaitOptions::empty()).is_ok()
            };
            // Ending one hands us its own children.
            while children().into_iter().filter(end).count() > 0 {}
        }
    }

    fn children() -> Vec<Pid> {
        let listed = std::fs::read_to_string("/proc/thread-self/children").unwrap_or_default();
        listed
            .split_whitespace()
            .filter_map(|id| Pid::from_raw(id.parse().ok()?))
            .collect()
    }
}

/// Without process groups, only the program itself is ended.
#[cfg(not(unix))]
mod system {
    use std::process::{Child, Command};

    pub fn in_own_group(command: &mut Command) -> &mut Command {
        command
    }

    pub fn end_group(_leader: &Child) {}

    pub struct Subreaper;

    impl Subreaper {
        pub fn open() -> Self {
            Self
        }

        pub fn clear(&self) {}
    }
}
