//! Races `puzzle run` against C++ written for each problem, and prints a Markdown table.

mod grid;
mod inputs;
mod measure;
mod workloads;

use std::fs::File;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};

use clap::Parser;
use clap::builder::PossibleValuesParser;
use fastrand::Rng;

use measure::{Comparison, Fallible};
use workloads::{WORKLOADS, Workload};

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

/// Times `puzzle run` and a C++ baseline on the same inputs, as whole processes. Needs g++.
#[derive(Parser)]
#[command(bin_name = "cargo bench --bench yardstick --")]
struct Options {
    /// The workloads to run [default: all]
    #[arg(value_parser = PossibleValuesParser::new(WORKLOADS.iter().map(|each| each.name)))]
    workloads: Vec<String>,
    /// Chooses the boards
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// How often each program runs; ten times as often on a judge-sized board
    #[arg(long, default_value_t = 5, value_parser = clap::value_parser!(u32).range(1..10_000))]
    rounds: u32,
    /// Show how time and memory grow from a board with a tenth of the cells
    #[arg(long)]
    scale: bool,
    /// Use only the boards with a tenth of the cells
    #[arg(long, conflicts_with = "scale")]
    small: bool,
    /// Print the input for a board of this side, and measure nothing
    #[arg(long, hide = true)]
    print_input: Option<usize>,
    /// Passed by `cargo bench`, and not by `cargo test`
    #[arg(long, hide = true)]
    bench: bool,
}

fn main() -> ExitCode {
    if !std::env::args().any(|argument| argument == "--bench") {
        return ExitCode::SUCCESS;
    }
    let options = Options::parse();
    let outcome = match options.print_input {
        Some(side) => print_inputs(&options, side),
        None if options.scale => print_growth(&options),
        None => print_speed_ups(&options),
    };
    if let Err(error) = outcome {
        eprintln!("error: {error}");
        return ExitCode::FAILURE;
    }
    ExitCode::SUCCESS
}

impl Options {
    fn chosen(&self) -> impl Iterator<Item = &'static Workload> {
        let is_named =
            |workload: &Workload| self.workloads.iter().any(|name| name == workload.name);
        WORKLOADS
            .iter()
            .filter(move |workload| self.workloads.is_empty() || is_named(workload))
    }
}

fn print_inputs(options: &Options, side: usize) -> Fallible<()> {
    for workload in options.chosen() {
        let input = (workload.input)(&mut Rng::with_seed(options.seed), side);
        io::stdout().write_all(input.as_bytes())?;
    }
    Ok(())
}

fn print_speed_ups(options: &Options) -> Fallible<()> {
    println!("| Workload | Side | C++ ms | puzzle ms | Speed-up | C++ MB | puzzle MB |");
    println!("| --- | ---: | ---: | ---: | ---: | ---: | ---: |");
    let mut logarithms = Vec::new();
    for workload in options.chosen() {
        let side = if options.small {
            workload.small_side()
        } else {
            workload.side
        };
        let Comparison {
            baseline,
            puzzle,
            speed_up,
        } = race(workload, side, options)?;
        println!(
            "| {} | {side} | {:.1} | {:.1} | {speed_up:.2} | {:.0} | {:.0} |",
            workload.name,
            baseline.milliseconds,
            puzzle.milliseconds,
            baseline.megabytes,
            puzzle.megabytes,
        );
        logarithms.push(speed_up.ln());
    }
    let mean = (logarithms.iter().sum::<f64>() / logarithms.len() as f64).exp();
    println!("\nGeometric mean of the speed-ups: {mean:.2}");
    Ok(())
}

fn print_growth(options: &Options) -> Fallible<()> {
    println!("| Workload | Side | puzzle ms | Growth | C++ growth | puzzle MB |");
    println!("| --- | ---: | ---: | ---: | ---: | ---: |");
    for workload in options.chosen() {
        let small = race(workload, workload.small_side(), options)?;
        let full = race(workload, workload.side, options)?;
        println!(
            "| {} | {} → {} | {:.1} → {:.1} | {:.1} | {:.1} | {:.0} → {:.0} |",
            workload.name,
            workload.small_side(),
            workload.side,
            small.puzzle.milliseconds,
            full.puzzle.milliseconds,
            full.puzzle.milliseconds / small.puzzle.milliseconds,
            full.baseline.milliseconds / small.baseline.milliseconds,
            small.puzzle.megabytes,
            full.puzzle.megabytes,
        );
    }
    Ok(())
}

fn race(workload: &Workload, side: usize, options: &Options) -> Fallible<Comparison> {
    let scratch = tempfile::tempdir()?;
    let input = write_input(workload, side, options.seed, scratch.path())?;
    let mut baseline = Command::new(compile_baseline(workload, scratch.path())?);
    let mut puzzle = Command::new(env!("CARGO_BIN_EXE_puzzle"));
    puzzle
        .arg("run")
        .arg(format!("{ROOT}/puzzles/{}.puzzle", workload.puzzle));
    let rounds = options.rounds
        * if workload.name.ends_with("-judge") {
            10
        } else {
            1
        };
    measure::compare(&mut baseline, &mut puzzle, &input, rounds)
        .map_err(|error| format!("{}: {error}", workload.name).into())
}

/// Done by a copy of this program, because a child's peak memory is never less than its parent's.
fn write_input(workload: &Workload, side: usize, seed: u64, folder: &Path) -> Fallible<PathBuf> {
    let path = folder.join("input");
    finish(
        Command::new(std::env::current_exe()?)
            .args(["--bench", workload.name])
            .args([format!("--seed={seed}"), format!("--print-input={side}")])
            .stdout(File::create(&path)?),
    )?;
    Ok(path)
}

fn compile_baseline(workload: &Workload, folder: &Path) -> Fallible<PathBuf> {
    let program = folder.join(workload.baseline);
    finish(
        Command::new("g++")
            .args(["-O3", "-march=native", "-std=c++17", "-o"])
            .arg(&program)
            .arg(format!(
                "{ROOT}/benches/yardstick/baselines/{}.cpp",
                workload.baseline
            )),
    )?;
    Ok(program)
}

fn finish(command: &mut Command) -> Fallible<()> {
    match command.status() {
        Ok(status) if status.success() => Ok(()),
        Ok(status) => Err(format!("{command:?} failed: {status}").into()),
        Err(error) => Err(format!("cannot run {:?}: {error}", command.get_program()).into()),
    }
}
