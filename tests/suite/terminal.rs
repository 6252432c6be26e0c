//! `play`, the progress line and signals, on a pseudo-terminal.

use std::io::{Read, Write};
use std::os::unix::process::ExitStatusExt;
use std::process::{Child, ExitStatus};
use std::time::{Duration, Instant};

use pty_process::blocking::{Command, Pty};
use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::process::{Pid, Signal, kill_process};
use rustix::termios::{LocalModes, tcgetattr};

use crate::support::{BINARY, Folder};

const HALL: &str = "\
move walk: step orthogonal
start at top_left
goal at bottom_right
level \"Hall\" {
  input \"...\"
}";
const ENDLESS: &str = "\
input {}
counter x = 1 in 0..999999999999
move a: set x = (x * 31 + 7) % 999999999989
goal x == 999999999999";
const COUNT: &str = "input { N }\nanswer N\nlimits { N in 1..500 }";

const LEAVE_SCREEN: &str = "\x1b[?1049l";
const SHOW_CURSOR: &str = "\x1b[?25h";
const CLEAR_LINE: &str = "\r\x1b[K";
const PATIENCE: Duration = Duration::from_secs(60);

/// A script that runs on a terminal of its own, in which `$PUZZLE` is the binary.
struct Terminal {
    pty: Option<Pty>,
    child: Child,
    screen: Vec<u8>,
    folder: Folder,
}

impl Terminal {
    fn run(kind: &str, script: &str) -> Self {
        crate::support::let_signals_end_children();
        let folder = Folder::with(&[("hall.puzzle", HALL), ("endless.puzzle", ENDLESS)]);
        let (pty, pts) = pty_process::blocking::open().unwrap();
        pty.resize(pty_process::Size::new(24, 80)).unwrap();
        let command = Command::new("sh")
            .args(["-c", script])
            .envs([("PUZZLE", BINARY), ("TERM", kind), ("NO_COLOR", "1")])
            .current_dir(folder.path(""));
        Self {
            child: command.spawn(pts).unwrap(),
            pty: Some(pty),
            screen: Vec::new(),
            folder,
        }
    }

    fn playing(script: &str) -> Self {
        let mut terminal = Self::run("xterm", script);
        terminal.wait_for("quit");
        assert!(!terminal.echoes());
        terminal
    }

    fn pty(&self) -> &Pty {
        self.pty.as_ref().unwrap()
    }

    fn text(&self) -> String {
        String::from_utf8_lossy(&self.screen).into_owned()
    }

    /// Whether anything came.
    fn read(&mut self) -> bool {
        let Some(mut pty) = self.pty.as_ref() else {
            std::thread::sleep(Duration::from_millis(10));
            return false;
        };
        let moment = Timespec::try_from(Duration::from_millis(10)).unwrap();
        if poll(&mut [PollFd::new(&pty, PollFlags::IN)], Some(&moment)) != Ok(1) {
            return false;
        }
        let mut chunk = [0; 4096];
        let length = pty.read(&mut chunk).unwrap_or(0);
        self.screen.extend(&chunk[..length]);
        length > 0
    }

    #[track_caller]
    fn read_until(&mut self, mut is_done: impl FnMut(&mut Self) -> bool) {
        let began = Instant::now();
        while !is_done(self) {
            assert!(began.elapsed() < PATIENCE, "{:?}", self.text());
            self.read();
        }
    }

    #[track_caller]
    fn wait_for(&mut self, words: &str) {
        self.read_until(|terminal| terminal.text().contains(words));
    }

    #[track_caller]
    fn end(&mut self) -> ExitStatus {
        self.read_until(|terminal| terminal.child.try_wait().unwrap().is_some());
        while self.read() {}
        self.child.wait().unwrap()
    }

    fn press(&self, keys: &str) {
        self.pty().write_all(keys.as_bytes()).unwrap();
    }

    fn signal(&self, signal: Signal) {
        kill_process(Pid::from_child(&self.child), signal).unwrap();
    }

    fn echoes(&self) -> bool {
        let modes = tcgetattr(self.pty()).unwrap().local_modes;
        modes.contains(LocalModes::ECHO)
    }

    #[track_caller]
    fn assert_restored(&self) {
        let text = self.text();
        let last = text.rsplit_once(LEAVE_SCREEN).map(|(_, last)| last);
        assert!(
            last.is_some_and(|last| last.contains(SHOW_CURSOR)),
            "{text:?}"
        );
        assert!(self.echoes());
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

#[test]
fn play_reads_keys_even_when_its_input_is_piped() {
    for script in [
        "$PUZZLE play hall.puzzle",
        "echo ... | $PUZZLE play hall.puzzle -",
    ] {
        let mut terminal = Terminal::playing(script);
        terminal.press("\x1b[C\x1b[C");
        terminal.wait_for("Solved");
        terminal.press("q");
        assert_eq!(terminal.end().code(), Some(0));
        terminal.assert_restored();
    }
}

#[test]
fn a_signal_gives_the_terminal_back() {
    for signal in [Signal::HUP, Signal::TERM] {
        let mut terminal = Terminal::playing("exec $PUZZLE play hall.puzzle");
        terminal.signal(signal);
        assert_eq!(terminal.end().signal(), Some(signal.as_raw()));
        terminal.assert_restored();
    }
}

#[test]
fn the_total_time_limit_gives_the_terminal_back() {
    let mut terminal = Terminal::playing("$PUZZLE play hall.puzzle --total-time-limit 2");
    assert_eq!(terminal.end().code(), Some(3));
    terminal.assert_restored();
}

#[test]
fn play_outlives_an_ignored_hang_up_but_not_its_terminal() {
    let mut terminal = Terminal::playing("trap '' HUP; exec $PUZZLE play hall.puzzle");
    terminal.signal(Signal::HUP);
    std::thread::sleep(Duration::from_millis(200));
    terminal.press("\x1b[C\x1b[C");
    terminal.wait_for("Solved");
    terminal.pty = None;
    assert_eq!(terminal.end().code(), Some(2));
}

#[test]
fn play_refuses_a_dumb_terminal() {
    let mut terminal = Terminal::run("dumb", "$PUZZLE play hall.puzzle");
    assert_eq!(terminal.end().code(), Some(2));
    let text = terminal.text();
    assert!(text.contains("TERM is `dumb`") && !text.contains('\x1b'));
}

#[test]
fn the_progress_line_is_erased_before_a_message_and_spares_a_dumb_terminal() {
    let script = "$PUZZLE run endless.puzzle --time-limit 1.6";
    let [mut able, mut dumb] = ["xterm", "dumb"].map(|kind| Terminal::run(kind, script));
    assert_eq!([able.end().code(), dumb.end().code()], [Some(3); 2]);
    let text = able.text();
    let (progress, message) = text.rsplit_once(CLEAR_LINE).unwrap();
    assert!(progress.contains("searching for 1."), "{text:?}");
    assert_eq!(message, dumb.text());
}

#[test]
fn stress_outlives_an_ignored_hang_up() {
    let script = "trap '' HUP; $PUZZLE stress a.puzzle --runs 3 -- sh -c 'kill -s HUP $PPID; cat'";
    let ran = Folder::with(&[("a.puzzle", COUNT)]).shell(script);
    assert_eq!(ran.status, Some(0), "{ran:?}");
}

#[test]
fn play_reloads_its_rules_and_waits_while_a_fault_is_mended() {
    let mut terminal = Terminal::playing("echo ... | $PUZZLE play hall.puzzle -");
    terminal
        .folder
        .write("hall.puzzle", format!("{HALL}\nalways nothing"));
    terminal.press("l");
    terminal.wait_for("Press Enter");
    assert!(terminal.text().contains("unknown name `nothing`"));
    terminal
        .folder
        .write("hall.puzzle", format!("{HALL}\npuzzle \"Mended\""));
    terminal.press("\n");
    terminal.wait_for("Mended");
    terminal.press("q");
    assert!(terminal.end().success());
    terminal.assert_restored();
}
