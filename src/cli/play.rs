//! `puzzle play`.

use std::io::{self, IsTerminal};
use std::path::PathBuf;
use std::time::Duration;

use ratatui::crossterm::event::{self, KeyCode};

use super::job::Job;
use super::load::{self, PuzzleFile};
use super::options::SearchOptions;
use super::status::{Done, Status};
use super::terminal::{FullScreen, can_draw_on};
use super::{console, files};
use crate::budget::Budget;
use crate::diagnostic::{Diagnostic, Failure};
use crate::model::{Case, Model};
use crate::play::{Input, Leave, Screen, Session, read_key};

const HINT_TIME: Duration = Duration::from_secs(3);
/// Listing the moves of one state takes this long only if they are past counting.
const TURN_TIME: Duration = Duration::from_secs(10);
/// Each stage of a turn stays on the screen this long, unless a key is pressed.
const STAGE_TIME: Duration = Duration::from_millis(130);
/// Reading from /dev/tty, crossterm finds no key in no time.
const GLANCE: Duration = Duration::from_millis(1);

/// Play in the terminal, with undo, restart and hints
#[derive(clap::Args)]
#[command(after_help = "Example:\n  puzzle play sokoban.puzzle --level 'Two boxes'")]
#[command(mut_arg("time_limit", |arg| arg.help("Search this long for a hint [default: 3]")))]
#[command(mut_arg("stats", |arg| arg.hide(true)))]
pub struct Play {
    /// The .puzzle file
    puzzle: PathBuf,

    /// The input file, or - for standard input [default: the puzzle's levels]
    input: Option<PathBuf>,

    /// Play only this level
    #[arg(long, value_name = "NAME", conflicts_with = "input")]
    level: Option<String>,

    #[command(flatten)]
    search: SearchOptions,
}

/// Why play cannot go on. It is reported once the terminal has been given back.
enum Stop {
    Terminal(io::Error),
    Level(Failure),
}

impl From<io::Error> for Stop {
    fn from(error: io::Error) -> Self {
        Self::Terminal(error)
    }
}

impl From<Failure> for Stop {
    fn from(failure: Failure) -> Self {
        Self::Level(failure)
    }
}

/// What outlasts a reload of the rules.
#[derive(Default)]
struct Sitting {
    level: usize,
    inputs: Option<Vec<load::Input>>,
    has_reloaded: bool,
}

impl Play {
    pub fn execute(self) -> Done {
        let mut sitting = Sitting::default();
        loop {
            match self.load_and_play(&mut sitting) {
                Ok(Leave::Reload) => sitting.has_reloaded = true,
                Ok(_) => return Ok(()),
                Err(_) if sitting.has_reloaded && asks_to_retry() => {}
                Err(status) => return Err(status),
            }
        }
    }

    fn load_and_play(&self, sitting: &mut Sitting) -> Done<Leave> {
        let puzzle = PuzzleFile::load(&self.puzzle)?;
        require_terminal()?;
        let (input, level) = (self.input.as_deref(), self.level.as_deref());
        let inputs = match &mut sitting.inputs {
            Some(piped) if input.is_some_and(files::is_stdin) => piped,
            inputs => inputs.insert(puzzle.inputs(
                input,
                level,
                &Budget::new(None, self.search.memory_limit),
            )?),
        };
        let turn_time = self.search.time_limit.unwrap_or(TURN_TIME).max(TURN_TIME);
        let budget = Budget::new(Some(turn_time), self.search.memory_limit);
        let mut levels = Vec::new();
        for job in Job::each(&puzzle, inputs, &self.search, &budget) {
            for world in job.worlds()? {
                levels.push((job, world?.case));
            }
        }
        if levels.is_empty() {
            return Err(console::refuse(Diagnostic::error(
                "the input has no case to play",
            )));
        }
        sitting.level = sitting.level.min(levels.len() - 1);
        play_all(&levels, &mut sitting.level, !files::is_stdin(&self.puzzle))
    }
}

/// Waits while a fault is mended. The terminal gives whole lines here.
fn asks_to_retry() -> bool {
    console::note("\nPress Enter to load it again, or q and Enter to quit.\n");
    loop {
        match event::read().map(|event| event.as_key_press_event().map(|key| key.code)) {
            Ok(Some(KeyCode::Enter)) => return true,
            Ok(Some(KeyCode::Char('q'))) | Err(_) => return false,
            Ok(_) => {}
        }
    }
}

fn require_terminal() -> Done {
    let message = if !io::stdout().is_terminal() {
        "`play` needs a terminal, and standard output is not one"
    } else if !can_draw_on(&io::stdout()) {
        "`play` needs a terminal that can move its cursor, and TERM is `dumb`"
    } else {
        return Ok(());
    };
    let hint = "`puzzle solve` prints a solution anywhere";
    Err(console::refuse(Diagnostic::error(message).hint(hint)))
}

/// Until the player quits or reloads.
fn play_all(levels: &[(Job, Case)], index: &mut usize, can_reload: bool) -> Done<Leave> {
    let mut terminal = FullScreen::enter().map_err(no_terminal)?;
    let stop = loop {
        *index = match play(&mut terminal, levels, *index, can_reload) {
            Ok(Leave::Next) => (*index + 1) % levels.len(),
            Ok(Leave::Previous) => (*index + levels.len() - 1) % levels.len(),
            Ok(leave) => return Ok(leave),
            Err(stop) => break stop,
        };
    };
    drop(terminal);
    let (job, case) = &levels[*index];
    Err(match stop {
        Stop::Terminal(error) => no_terminal(error),
        Stop::Level(failure) => job.fail(failure, Some(case.number)),
    })
}

fn play(
    terminal: &mut FullScreen,
    levels: &[(Job, Case)],
    index: usize,
    can_reload: bool,
) -> Result<Leave, Stop> {
    let (job, case) = &levels[index];
    job.budget.restart();
    let world = job.world(case.clone());
    let model = Model::new(&world)?;
    let hint_time = job.options.time_limit.unwrap_or(HINT_TIME);
    let mut session = Session::new(&model, job.options.engine(), hint_time)?;
    let name = job.subject(Some(case.number));
    let screen = Screen::new(&session, name.as_deref(), index, levels.len());
    loop {
        terminal.draw(|frame| screen.draw(&session, frame))?;
        if session.is_mid_turn() && !event::poll(STAGE_TIME)? {
            session.show_next_stage()?;
            continue;
        }
        if session.wants_search() && (session.owes_hint() || !event::poll(GLANCE)?) {
            session.search()?;
            continue;
        }
        match event::read()?.as_key_event().and_then(read_key) {
            Some(Input::Command(command)) => session.obey(command)?,
            Some(Input::Leave(Leave::Next | Leave::Previous)) if levels.len() == 1 => {}
            Some(Input::Leave(Leave::Reload)) if !can_reload => {}
            Some(Input::Leave(leave)) => return Ok(leave),
            None => {}
        }
    }
}

fn no_terminal(error: io::Error) -> Status {
    let message = format!("cannot use the terminal: {}", console::reason(&error));
    console::refuse(Diagnostic::error(message))
}
