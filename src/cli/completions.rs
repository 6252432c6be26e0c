//! `puzzle completions`.

use clap::CommandFactory;
use clap_complete::Shell;

use super::status::Done;
use super::{Cli, console};

/// Print a script that completes puzzle's commands in a shell
#[derive(clap::Args)]
#[command(after_help = "Example:\n  source <(puzzle completions bash)")]
pub struct Completions {
    /// The shell
    shell: Shell,
}

impl Completions {
    pub fn execute(self) -> Done {
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut Cli::command(), "puzzle", &mut script);
        console::print(&String::from_utf8_lossy(&script))
    }
}
