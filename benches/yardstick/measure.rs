//! Times whole processes, from their start to their exit.

use std::error::Error;
use std::fs::File;
use std::io;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

use wait4::Wait4;

pub type Fallible<T> = Result<T, Box<dyn Error>>;

pub struct Usage {
    pub milliseconds: f64,
    pub megabytes: f64,
}

pub struct Comparison {
    pub baseline: Usage,
    pub puzzle: Usage,
    pub speed_up: f64,
}

/// Runs the two in turn, so that a change in the machine's load falls on both.
pub fn compare(
    baseline: &mut Command,
    puzzle: &mut Command,
    input: &Path,
    rounds: u32,
) -> Fallible<Comparison> {
    let (mut baseline_runs, mut puzzle_runs, mut ratios) = (vec![], vec![], vec![]);
    for _ in 0..rounds {
        let (expected, baseline_run) = run(baseline, input)?;
        let (answer, puzzle_run) = run(puzzle, input)?;
        if answer != expected {
            return Err(format!("puzzle printed {answer:?}, and C++ {expected:?}").into());
        }
        ratios.push(baseline_run.milliseconds / puzzle_run.milliseconds);
        baseline_runs.push(baseline_run);
        puzzle_runs.push(puzzle_run);
    }
    Ok(Comparison {
        baseline: summarise(&baseline_runs),
        puzzle: summarise(&puzzle_runs),
        speed_up: median(ratios),
    })
}

fn run(command: &mut Command, input: &Path) -> Fallible<(String, Usage)> {
    command.stdin(File::open(input)?).stdout(Stdio::piped());
    let started = Instant::now();
    let mut child = command.spawn()?;
    let answer = io::read_to_string(child.stdout.take().expect("the output is piped"))?;
    let exit = child.wait4()?;
    let usage = Usage {
        milliseconds: started.elapsed().as_secs_f64() * 1e3,
        megabytes: exit.rusage.maxrss as f64 / f64::from(1 << 20),
    };
    if !exit.status.success() {
        return Err(format!("{command:?} failed: {}", exit.status).into());
    }
    Ok((answer, usage))
}

fn summarise(runs: &[Usage]) -> Usage {
    Usage {
        milliseconds: median(runs.iter().map(|run| run.milliseconds).collect()),
        megabytes: runs.iter().map(|run| run.megabytes).fold(0.0, f64::max),
    }
}

fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[(values.len() - 1) / 2].midpoint(values[values.len() / 2])
}
