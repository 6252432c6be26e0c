//! `run`, `test` and `check`, and what all commands share.

use crate::support::Folder;

const DIVIDE: &str = "\
input { cases until end { N } }
counter x = 0 in 0..12
move add: set x += 1
goal x == 12 / N
";

fn level(name: &str, input: &str, expect: &str) -> String {
    format!("level \"{name}\" {{\n  input \"{input}\"\n  {expect}\n}}\n")
}

#[test]
fn run_reads_a_file_or_standard_input() {
    let folder = Folder::with(&[("a.puzzle", DIVIDE), ("a.in", "4 -1")]);
    assert_eq!(folder.run(&["run", "a.puzzle", "a.in"]).clean(), "3\n-1\n");
    assert_eq!(folder.pipe(&["run", "a.puzzle"], "6").clean(), "2\n");
    assert_eq!(folder.pipe(&["run", "a.puzzle", "-"], "6").clean(), "2\n");
}

#[test]
fn a_fault_in_a_later_case_holds_back_every_answer() {
    let folder = Folder::with(&[("a.puzzle", DIVIDE)]);
    for command in [
        &["run", "a.puzzle"][..],
        &["solve", "a.puzzle", "-", "--json"],
    ] {
        folder.pipe(command, "4 6 x").refused(2, "found `x`");
        folder
            .pipe(command, "4 6 0")
            .refused(2, "case 3: division by zero");
    }
}

#[test]
fn stats_and_warnings_stay_off_standard_output() {
    let folder = Folder::with(&[("a.puzzle", &format!("{DIVIDE}mode idle = A of [A]"))]);
    let ran = folder.pipe(
        &["run", "a.puzzle", "--stats", "--engine", "reference"],
        "4",
    );
    assert_eq!((ran.status, ran.stdout.as_str()), (Some(0), "3\n"));
    for words in ["warning", "engine: reference", "visited: 4 states"] {
        assert!(ran.stderr.contains(words), "{}", ran.stderr);
    }
}

#[test]
fn solve_picks_levels() {
    let levels = format!(
        "{DIVIDE}{}{}",
        level("Half", "2", ""),
        level("Third", "3", "")
    );
    let folder = Folder::with(&[("a.puzzle", &levels), ("bare.puzzle", DIVIDE)]);
    let shown = folder
        .run(&["solve", "a.puzzle", "--level", "Third"])
        .clean();
    assert!(shown.contains("Answer: 4") && !shown.contains("Half"));
    let unknown = folder.run(&["solve", "a.puzzle", "--level", "third"]);
    unknown.refused(2, "its levels are \"Half\", \"Third\"");
    folder
        .run(&["solve", "bare.puzzle"])
        .refused(2, "has no levels");
}

#[test]
fn test_reports_each_level_and_case() {
    let right = format!(
        "{DIVIDE}{}{}",
        level("Right", "2", "expect 6"),
        level("Open", "2", "")
    );
    let wrong = format!("{DIVIDE}{}", level("Wrong", "2 3", "expect 6"));
    let folder = Folder::with(&[
        ("all/right.puzzle", &right),
        ("all/wrong.puzzle", &wrong),
        ("all/notes.txt", "not a puzzle"),
        ("cases/1.in", "1 2"),
        ("cases/1.out", "12 \r\n6\r\n\r\n"),
        ("cases/2.in", "1 2"),
        ("cases/2.ans", "12\n7\n"),
        ("cases/3.in", "1"),
        ("cases/3.out", "12\n1\n"),
        ("cases/4.in", "1 1"),
        ("cases/4.out", "12\n"),
        ("lone/1.in", "1"),
    ]);
    let transcripts = [
        &["test", "all/right.puzzle"][..],
        &["test", "all"],
        &["test", "all/right.puzzle", "--cases", "cases"],
        &["test", "all/right.puzzle", "--cases", "lone"],
        &["test", "all/missing.puzzle", "all/right.puzzle"],
        &["test", "cases"],
    ]
    .map(|arguments| {
        format!(
            "$ {}\n{}",
            arguments.join(" "),
            folder.run(arguments).transcript()
        )
    });
    insta::assert_snapshot!(transcripts.join("\n"));
}

#[test]
fn check_reads_levels_and_sizes_an_input() {
    let faulty = format!("{DIVIDE}{}", level("Typo", "1 o", ""));
    let folder = Folder::with(&[("a.puzzle", DIVIDE), ("faulty.puzzle", &faulty)]);
    assert_eq!(
        folder.run(&["check", "a.puzzle"]).clean(),
        "a.puzzle: no errors\n"
    );
    folder
        .run(&["check", "faulty.puzzle"])
        .refused(2, "level \"Typo\": case 2: expected the number N");
    let sized = folder.pipe(&["check", "a.puzzle", "-", "--engine", "reference"], "1");
    assert!(
        sized
            .clean()
            .ends_with("case 1\n  states: at most 13\n  engine: reference\n")
    );
}

#[test]
fn a_faulty_command_line_is_refused() {
    let folder = Folder::with(&[("a.puzzle", DIVIDE)]);
    for (arguments, words) in [
        (&["run", "b.puzzle"][..], "cannot read b.puzzle"),
        (&["run", "a.puzzle", "."], "cannot read ."),
        (
            &["run", "a.puzzle", "--memory-limit", "256"],
            "such as 256M",
        ),
        (&["run", "a.puzzle", "--time-limit", "0"], "above 0"),
        (
            &["solve", "a.puzzle", "-", "--level", "A"],
            "cannot be used with",
        ),
        (&[], "Usage"),
    ] {
        folder.run(arguments).refused(2, words);
    }
}

#[test]
fn the_help_of_each_command_has_an_example() {
    let folder = Folder::with(&[]);
    let help = folder.run(&["--help"]).clean();
    let listed = help.lines().skip_while(|line| *line != "Commands:").skip(1);
    let commands: Vec<_> = listed
        .map_while(|line| line.split_whitespace().next())
        .collect();
    assert!(commands.contains(&"run"));
    for command in commands.into_iter().filter(|&command| command != "help") {
        let help = folder.run(&[command, "--help"]).clean();
        let (_, examples) = help.split_once("Example").unwrap_or_default();
        assert!(examples.contains(&format!("puzzle {command} ")), "{help}");
    }
}
