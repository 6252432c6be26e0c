//! The command line: a file for each command, and all work on files, terminals and processes.

mod cases;
mod check;
mod completions;
mod console;
mod emit;
mod files;
mod fmt;
mod folder;
mod generate;
mod illustrator;
mod job;
mod load;
mod lsp;
mod moves;
mod new;
mod options;
mod play;
mod progress;
mod reported;
mod run;
mod signals;
mod solve;
mod status;
mod stress;
mod summary;
mod terminal;
mod test;
mod timed_read;
mod validate;
mod verify;
mod watch;
mod watchdog;

use std::process::ExitCode;

use clap::{ArgMatches, CommandFactory, FromArgMatches, Parser, Subcommand};

use crate::render::escape::escape;
use status::{Done, Status};

/// Solves grid puzzles from their rules
#[derive(Parser)]
#[command(name = "puzzle", version, after_help = AFTER_HELP)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

const AFTER_HELP: &str = "\
Examples:
  puzzle solve maze.puzzle
  puzzle run maze.puzzle < maze.in

Exit status:
  0  Finished, with or without a solution
  1  A comparison failed
  2  The command line, the puzzle or the input is at fault
  3  A limit on time or memory stopped the work";

#[derive(Subcommand)]
enum Command {
    Run(run::Run),
    Solve(solve::Solve),
    Test(test::Test),
    Check(check::Check),
    Verify(verify::Verify),
    Generate(generate::Generate),
    Validate(validate::Validate),
    Stress(stress::Stress),
    Emit(emit::Emit),
    Play(play::Play),
    New(new::New),
    Fmt(fmt::Fmt),
    Lsp(lsp::Lsp),
    Completions(completions::Completions),
}

impl Command {
    fn watched(&self) -> Option<watch::Watched<'_>> {
        match self {
            Self::Solve(command) => command.watched(),
            Self::Test(command) => command.watched(),
            _ => None,
        }
    }

    fn execute(self) -> Done {
        match self {
            Self::Run(command) => command.execute(),
            Self::Solve(command) => command.execute(),
            Self::Test(command) => command.execute(),
            Self::Check(command) => command.execute(),
            Self::Verify(command) => command.execute(),
            Self::Generate(command) => command.execute(),
            Self::Validate(command) => command.execute(),
            Self::Stress(command) => command.execute(),
            Self::Emit(command) => command.execute(),
            Self::Play(command) => command.execute(),
            Self::New(command) => command.execute(),
            Self::Fmt(command) => command.execute(),
            Self::Lsp(command) => command.execute(),
            Self::Completions(command) => command.execute(),
        }
    }
}

pub fn main() -> ExitCode {
    let status = Cli::command()
        .try_get_matches()
        .map_or_else(answer_for_clap, execute);
    progress::clear();
    ExitCode::from(reported::settle(status.err().unwrap_or(Status::Finished)) as u8)
}

fn execute(mut arguments: ArgMatches) -> Done {
    let limits = options::process_limits(&arguments);
    let command = match Cli::from_arg_matches_mut(&mut arguments) {
        Ok(cli) => cli.command,
        Err(error) => return answer_for_clap(error),
    };
    // The limits are those of each run, and not of the process that watches.
    if let Some(watched) = command.watched() {
        return watched.watch();
    }
    watchdog::install(limits);
    command.execute()
}

/// Prints the help, the version or a fault in the arguments.
fn answer_for_clap(error: clap::Error) -> Done {
    if !error.use_stderr() {
        return console::check_written(error.print());
    }
    // clap quotes a faulty argument raw, so its message is made from escaped ones.
    let shown = std::env::args_os().map(|word| escape(&word.to_string_lossy()).into_owned());
    Cli::try_parse_from(shown).err().unwrap_or(error).exit()
}
