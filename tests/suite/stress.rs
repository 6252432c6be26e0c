//! `stress`, on the right, wrong and unruly programs in `tests/programs`.

use std::fs;
use std::process::Command;
use std::sync::LazyLock;

use crate::gallery::ROOT;
use crate::support::{Folder, Ran};

static CONTESTANT: LazyLock<String> = LazyLock::new(|| {
    let binary = format!(
        "{}/contestant{}",
        env!("CARGO_TARGET_TMPDIR"),
        std::env::consts::EXE_SUFFIX
    );
    let compiled = Command::new("rustc")
        .args([
            "--edition",
            "2024",
            "tests/programs/contestant.rs",
            "-o",
            &binary,
        ])
        .current_dir(ROOT)
        .status();
    assert!(compiled.unwrap().success());
    binary
});

/// `flags` and `program` are words with spaces between.
fn command(folder: &Folder, id: &str, flags: &str, program: &str) -> Command {
    let mut command = folder.command(&[
        "stress",
        &format!("{ROOT}/puzzles/boj/{id}.puzzle"),
        "--seed",
        "1",
    ]);
    command
        .args(flags.split_whitespace())
        .args(["--", &CONTESTANT])
        .args(program.split(' '));
    command
}

fn stress(folder: &Folder, id: &str, flags: &str, program: &str) -> Ran {
    command(folder, id, flags, program).output().unwrap().into()
}

/// The shrunk input on which a flawed program goes wrong, and the right one does not.
fn counter_example(id: &str, flaw: &str) -> String {
    let folder = Folder::with(&[]);
    let ran = stress(
        &folder,
        id,
        "--runs 1000 --timeout 60 --save found.in",
        &format!("{id} {flaw}"),
    );
    assert!(
        ran.status == Some(1) && ran.stdout.starts_with("Wrong answer"),
        "{ran:#?}"
    );
    let puzzle = format!("{ROOT}/puzzles/boj/{id}.puzzle");
    folder.run(&["validate", &puzzle, "found.in"]).clean();
    let answer = |flaw| {
        let input = fs::File::open(folder.path("found.in")).unwrap();
        Ran::from(
            Command::new(&*CONTESTANT)
                .args([id, flaw])
                .stdin(input)
                .output()
                .unwrap(),
        )
        .clean()
    };
    assert_eq!(
        answer("none"),
        folder.run(&["run", &puzzle, "found.in"]).clean()
    );
    assert_ne!(answer("none"), answer(flaw));
    fs::read_to_string(folder.path("found.in")).unwrap()
}

/// The cells of a board that follows `header_lines` lines.
fn cells(input: &str, header_lines: usize) -> usize {
    let in_row = |row: &str| {
        if row.contains(' ') {
            row.split(' ').count()
        } else {
            row.len()
        }
    };
    input.lines().skip(header_lines).map(in_row).sum()
}

#[test]
fn finds_cells_marked_instead_of_states() {
    assert!(cells(&counter_example("1600", "cells"), 2) <= 36);
    assert!(cells(&counter_example("2206", "cells"), 1) <= 36);
}

#[test]
fn finds_a_missing_backward_jump() {
    assert!(cells(&counter_example("1600", "seven-jumps"), 2) <= 64);
}

#[test]
fn finds_width_and_height_swapped() {
    assert!(cells(&counter_example("1600", "swapped"), 2) <= 36);
}

#[test]
fn finds_the_board_of_one_cell() {
    assert_eq!(counter_example("1600", "late-goal"), "0\n1 1\n0\n");
}

#[test]
fn finds_no_change_of_piece_between_numbers() {
    assert!(cells(&counter_example("16959", "no-change"), 1) <= 36);
}

#[test]
fn finds_a_tie_with_the_fire() {
    assert!(cells(&counter_example("4179", "tie"), 1) <= 36);
}

#[test]
fn keeps_two_cases_where_one_spoils_the_next() {
    assert!(counter_example("5427", "stale").starts_with("2\n"));
}

#[test]
fn a_right_program_passes() {
    for id in ["1600", "2206", "16959", "4179", "5427"] {
        let ran = stress(
            &Folder::with(&[]),
            id,
            "--runs 30 --timeout 60",
            &format!("{id} none"),
        );
        assert_eq!(ran.clean(), "No difference on 30 inputs (seed 1).\n");
    }
}

#[test]
fn stops_when_the_limits_allow_no_more() {
    let ran = stress(
        &Folder::with(&[]),
        "2206",
        "--with N==1 --with M<=3",
        "2206 none",
    );
    assert!(ran.clean().starts_with("No difference on 4 inputs"));
}

#[test]
fn a_crash_a_time_out_and_endless_output_are_findings() {
    for (flaw, timeout, words) in [
        ("exits", 60.0, "Crash (exit status: 7)"),
        ("sleeps", 0.05, "Time-out after 0.05 s"),
        ("floods", 60.0, "Endless output"),
        ("beeps", 60.0, "\\u{7}\\u{1b}[2J\n"),
    ] {
        let ran = stress(
            &Folder::with(&[]),
            "2206",
            &format!("--timeout {timeout}"),
            &format!("unruly {flaw}"),
        );
        assert!(
            ran.status == Some(1) && ran.stdout.contains(words),
            "{ran:#?}"
        );
        assert!(
            ran.stdout.contains("Input\n1 1\n0\n") && ran.stdout.len() < 1000,
            "{ran:#?}"
        );
    }
}

#[test]
fn save_keeps_a_file_unless_forced() {
    let folder = Folder::with(&[("mine.in", "precious")]);
    stress(&folder, "2206", "--save mine.in", "2206 late-goal").refused(2, "--force");
    assert_eq!(
        fs::read_to_string(folder.path("mine.in")).unwrap(),
        "precious"
    );
    stress(&folder, "2206", "--save mine.in --force", "2206 late-goal");
    assert_eq!(
        fs::read_to_string(folder.path("mine.in")).unwrap(),
        "1 1\n0\n"
    );
}

#[test]
fn no_shell_reads_the_command() {
    let folder = Folder::with(&[]);
    let ran = folder.run(&[
        "stress",
        &format!("{ROOT}/puzzles/boj/2206.puzzle"),
        "--",
        "echo 1 > made",
    ]);
    ran.refused(2, "no shell reads the command");
    assert!(!folder.path("made").exists());
}

#[cfg(unix)]
#[test]
fn a_fault_of_the_puzzle_is_not_the_program_s() {
    let rules = "input { N }\ncounter c = 1\ngoal c == 1\nanswer N / N\nlimits { N in 0..5 }";
    let ran = Folder::with(&[("p.puzzle", rules)]).run(&["stress", "p.puzzle", "--", "echo", "1"]);
    assert!(
        ran.status == Some(0) && ran.stdout.starts_with("No difference on 5 inputs"),
        "{ran:#?}"
    );
    assert!(
        ran.stderr.contains("passed over 1 input ") && ran.stderr.contains("division by zero"),
        "{ran:#?}"
    );
}

#[cfg(target_os = "linux")]
#[test]
fn leaves_no_process_behind() {
    use std::os::unix::process::ExitStatusExt;
    use std::process::Stdio;

    use rustix::process::{Pid, Signal, kill_process};

    crate::support::let_signals_end_children();
    for (timeout, signal) in [
        ("2", None),
        ("60", Some(Signal::INT)),
        ("60", Some(Signal::TERM)),
    ] {
        let (folder, flags) = (
            Folder::with(&[]),
            format!("--timeout {timeout} --with N*M==1"),
        );
        let mut child = command(&folder, "2206", &flags, "unruly forks ids")
            .stdout(Stdio::null())
            .spawn()
            .unwrap();
        let ids = loop {
            match fs::read_to_string(folder.path("ids")) {
                Ok(ids) if ids.ends_with('\n') => break ids,
                _ => assert!(child.try_wait().unwrap().is_none()),
            }
            std::thread::sleep(std::time::Duration::from_millis(5));
        };
        if let Some(signal) = signal {
            kill_process(Pid::from_child(&child), signal).unwrap();
        }
        assert_eq!(child.wait().unwrap().signal(), signal.map(Signal::as_raw));
        for id in ids.split_whitespace() {
            assert!(!fs::exists(format!("/proc/{id}")).unwrap(), "{id} of {ids}");
        }
    }
}
