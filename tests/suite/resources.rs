//! Running out of time, memory and room to write.

use crate::support::{Folder, Ran};

/// Counts up to N, through more states than any machine holds if N is huge.
const COUNT: &str = "\
input { cases until end { N } }
counter x = 0 in 0..4000000000000000000
move add: set x = any of [x + 1, x + x / 2 + 2]
goal x == N
";
const HUGE: &str = "3999999999999999999";
const BOARD: &str = "input {\nH W\nboard numbers H by W\n}\nmove walk: step orthogonal\nstart at top_left\ngoal at bottom_right";

fn count_folder() -> Folder {
    Folder::with(&[("a.puzzle", COUNT), ("a.in", &format!("1 {HUGE} 3"))])
}

#[test]
fn later_cases_are_solved_after_a_limit() {
    let folder = count_folder();
    for (flag, limit, words) in [
        ("--time-limit", "1", "case 2: the time limit of 1 s ran out"),
        (
            "--memory-limit",
            "24M",
            "case 2: the memory limit of 24 MB ran out",
        ),
    ] {
        for engine in ["auto", "reference"] {
            let ran = folder.run(&["run", "a.puzzle", "a.in", flag, limit, "--engine", engine]);
            assert_eq!((ran.status, ran.stdout.as_str()), (Some(3), "1\n2\n"));
            assert!(ran.stderr.contains(words), "{}", ran.stderr);
        }
    }
}

#[test]
fn json_marks_a_case_that_hit_a_limit() {
    let ran = count_folder().run(&["solve", "a.puzzle", "a.in", "--json", "--time-limit", "0.3"]);
    let document: serde_json::Value = serde_json::from_str(&ran.stdout).unwrap();
    let statuses = [0, 1, 2].map(|case| document["cases"][case]["status"].clone());
    assert_eq!(statuses, ["solved", "limit", "solved"]);
    assert!(ran.status == Some(3) && document["cases"][1]["answer"].is_null());
}

#[test]
fn the_time_limit_holds_in_every_phase() {
    let long = "sum(i % 2 for i in 1..9000000000000)";
    let walk = "move walk: step orthogonal\nstart at top_left\ngoal at bottom_right";
    for puzzle in [
        format!("input {{ board digits {long} by 1 }}\n{walk}"),
        format!("board 2 by 2\ntile wall = (0, {long}), solid\n{walk}"),
        format!(
            "board 2 by 2\nfield f = distance from top_left by step east, cost {long}\nalways f[here] >= 0\n{walk}"
        ),
        format!("board 2 by 2\nalways here.row < {long}\n{walk}"),
        format!("board 2 by 2\nanswer {long}\n{walk}"),
"board 300 by 3000\npieces p at [c for c in cells where c.col < 30]\nmove m by p together: slider east\ngoal p on top_left".into(),
    ] {
        let ran = Folder::with(&[("a.puzzle", &puzzle)]).run(&[
            "run",
            "a.puzzle",
            "--time-limit",
            "0.05",
        ]);
        ran.refused(3, "the time limit");
    }
}

#[test]
fn the_time_limit_holds_while_input_stalls() {
    let folder = Folder::with(&[("a.puzzle", BOARD)]);
    let (reader, _writer) = std::io::pipe().unwrap();
    let mut command = folder.command(&["run", "a.puzzle", "--time-limit", "0.05"]);
    let ran = Ran::from(command.stdin(reader).output().unwrap());
    ran.refused(3, "reading standard input: the time limit");
}

#[test]
fn a_closed_pipe_ends_quietly_and_hides_no_failed_test() {
    let puzzle = format!("{BOARD}\nlevel \"A\" {{\ninput \"1 1 0\"\nexpect 5\n}}");
    let folder = Folder::with(&[("a.puzzle", &puzzle)]);
    for (command, status) in [("solve", 0), ("test", 1)] {
        let (_, writer) = std::io::pipe().unwrap();
        let output = folder
            .command(&[command, "a.puzzle"])
            .stdout(writer)
            .output()
            .unwrap();
        assert_eq!(
            (output.status.code(), output.stderr.is_empty()),
            (Some(status), status == 0)
        );
    }
}

#[test]
fn a_closed_pipe_hides_no_limit_and_no_fault() {
    let levels = |first| {
        format!("{COUNT}level \"A\" {{\ninput \"{first}\"\n}}\nlevel \"B\" {{\ninput \"1\"\n}}")
    };
    let (slow, faulty) = (levels(HUGE), levels("x"));
    let folder = Folder::with(&[("slow.puzzle", &slow), ("faulty.puzzle", &faulty)]);
    for (arguments, status) in [
        (&["solve", "slow.puzzle"][..], 3),
        (&["solve", "slow.puzzle", "--json"], 3),
        (&["solve", "faulty.puzzle"], 2),
    ] {
        let (_, writer) = std::io::pipe().unwrap();
        let mut command = folder.command(arguments);
        command.args(["--time-limit", "0.2"]).stdout(writer);
        let ended = command.output().unwrap().status;
        assert_eq!(ended.code(), Some(status), "{arguments:?}");
    }
}

#[test]
fn the_total_time_limit_keeps_earlier_answers_and_is_reported_once() {
    let ran = count_folder().run(&["run", "a.puzzle", "a.in", "--total-time-limit", "1"]);
    assert_eq!((ran.status, ran.stdout.as_str()), (Some(3), "1\n"));
    assert!(ran.stderr.contains("case 2: the total time limit of 1 s"));
    assert_eq!(ran.stderr.matches("ran out").count(), 1);
}

#[test]
fn the_total_time_limit_holds_over_many_short_cases() {
    let folder = Folder::with(&[("a.puzzle", COUNT), ("a.in", &"30 ".repeat(200_000))]);
    let ran = folder.run(&["run", "a.puzzle", "a.in", "--total-time-limit", "0.2"]);
    assert_eq!(ran.status, Some(3));
    assert_eq!(ran.stderr.matches("the total time limit").count(), 1);
}

#[test]
fn the_total_time_limit_ends_work_that_has_no_budget() {
    let (reader, _writer) = std::io::pipe().unwrap();
    let mut command = count_folder().command(&["check", "-", "--total-time-limit", "0.05"]);
    command.current_dir(".").stdin(reader);
    Ran::from(command.output().unwrap()).refused(3, "the total time limit");
}

#[test]
fn the_time_limit_holds_on_lists_of_lists() {
    let lists =
        "board 1 by 1\nlet row = [i for i in 1..100000]\nlet rows = [row for i in 1..100000]";
    let puzzle = format!("{lists}\nlet copy = [row for i in 1..100000]\ngoal rows == copy");
    let ran =
        Folder::with(&[("a.puzzle", &puzzle)]).run(&["run", "a.puzzle", "--time-limit", "0.5"]);
    assert!(ran.stdout == "0\n" || ran.status == Some(3), "{ran:?}");
}

#[cfg(target_os = "linux")]
mod confined {
    use super::*;

    #[test]
    fn a_slow_reader_does_not_use_up_the_time_of_a_case() {
        let count = "input {}\ncounter x = 0 in 0..5000\nmove m: set x += 1\ngoal x == 5000";
        let script = "{ \"$PUZZLE\" solve a.puzzle --time-limit 1; echo $? >status; } | { sleep 2.5; cat; } >/dev/null; cat status";
        let ran = Folder::with(&[("a.puzzle", count)]).shell(script);
        assert_eq!(ran.clean(), "0\n");
    }

    #[test]
    fn the_system_is_blamed_when_it_refuses_memory() {
        for engine in ["auto", "reference"] {
            let script = format!(
                "ulimit -d 30000; echo {HUGE} | \"$PUZZLE\" run a.puzzle --memory-limit 4G --engine {engine}"
            );
            let ran = count_folder().shell(&script);
            let is_true = ["set by the system", "memory allocation of"]
                .map(|words| ran.stderr.contains(words));
            assert!(ran.status == Some(3) && is_true.contains(&true), "{ran:?}");
        }
    }

    #[test]
    fn an_allocation_that_asks_no_budget_fails_with_status_3() {
        let items = "1, ".repeat(150);
        let puzzle: String = (0..2000)
            .map(|n| format!("let a{n} = [{items}1]\n"))
            .collect();
        let folder = Folder::with(&[("a.puzzle", &puzzle)]);
        // On a busy machine, reading the file may last until the budget looks at the memory.
        let is_refused_by_the_system = |_| {
            let ran = folder.shell("ulimit -d 8000; \"$PUZZLE\" check a.puzzle");
            ran.refused(3, "memory");
            ran.stderr.contains("memory allocation of")
        };
        assert!((0..50).any(is_refused_by_the_system));
    }

    #[test]
    fn refusals_need_little_memory() {
        let folder = count_folder();
        folder.write("board.puzzle", BOARD);
        folder.write("huge.in", HUGE);
        let vast = std::fs::File::create(folder.path("vast.in")).unwrap();
        vast.set_len(1 << 32).unwrap();
        for (feed, arguments, status, words) in [
            ("echo 2000000000 2000000000 0", "board.puzzle", 2, "at most"),
            (
                "echo 15000 15000 0",
                "board.puzzle",
                2,
                "the input ends in row 1",
            ),
            ("yes 1", "board.puzzle", 3, "the memory limit"),
            ("true", "board.puzzle /dev/zero", 3, "the memory limit"),
            ("true", "board.puzzle vast.in", 2, "larger than 512 MB"),
            ("true", "/dev/zero", 2, "larger than 1 MB"),
            ("true", "a.puzzle huge.in", 3, "the memory limit"),
        ] {
            let script = format!(
                "ulimit -v 100000; {feed} 2>/dev/null | timeout 60 \"$PUZZLE\" run {arguments}"
            );
            folder.shell(&script).refused(status, words);
        }
    }

    #[test]
    fn a_vast_choice_stays_within_the_memory_limit() {
        for puzzle in [
            "board 6000 by 6000\nmove m: goto cells\nstart at cells\ngoal false",
            "input {}\ncounter x = 0 in 0..2000000000\nmove m: set x = any\ngoal x % 4 == 1 and x % 2 == 0",
            "input {}\ncounter x = 0 in 0..50000\ncounter y = 0 in 0..50000\nmove m: set x = any, set y = any\ngoal (x + y) % 4 == 1 and (x + y) % 2 == 0",
            "board 200 by 200\nsubset s of cells\non enter: set s += here\nmove m: step around\nstart at top_left\ngoal false",
        ] {
            let folder = Folder::with(&[("a.puzzle", puzzle)]);
            // The compiled rules give up near the lower limit; at the higher, what follows them must stop.
            for limit in ["32M", "80M"] {
                let script = format!(
                    "ulimit -v 300000; timeout 120 \"$PUZZLE\" run a.puzzle --memory-limit {limit}"
                );
                folder.shell(&script).refused(3, "the memory limit");
            }
        }
    }

    #[test]
    fn long_routes_and_large_generated_inputs_stay_within_the_memory_limit() {
        let board = "input { board digits 3000 by 3000 }\nanswer 0\nlimits { board holds 0..9 }";
        let records = "input { rs = records 1000000 { a } }\nanswer 0\nlimits { all(r.a in 1..5 for r in rs) }";
        let walk = "board 1 by 3000000\nmove m: step east\nstart at top_left\ngoal at top_right";
        let count = "input {}\ncounter x = 0 in 0..3000000\nmove m: set x += 1\ngoal x == 3000000";
        for (command, puzzle) in [
            ("generate", board),
            ("generate", records),
            ("solve", walk),
            ("solve", count),
        ] {
            let script = format!(
                "ulimit -v 250000; timeout 120 \"$PUZZLE\" {command} a.puzzle --memory-limit 80M"
            );
            Folder::with(&[("a.puzzle", puzzle)])
                .shell(&script)
                .refused(3, "the memory limit");
        }
    }

    #[test]
    fn a_full_disk_is_reported() {
        let folder = Folder::with(&[("a.puzzle", BOARD)]);
        for arguments in ["run a.puzzle", "--help"] {
            let ran = folder.shell(&format!("echo 1 1 0 | \"$PUZZLE\" {arguments} > /dev/full"));
            ran.refused(2, "cannot write the output: No space left");
        }
    }

    #[test]
    fn a_failed_write_leaves_the_old_file_whole() {
        let folder = Folder::with(&[("a.puzzle", BOARD), ("a.in", "1 2 0 0"), ("a.svg", "old")]);
        let script =
            "trap '' XFSZ; ulimit -f 1; \"$PUZZLE\" solve a.puzzle a.in --svg a.svg >/dev/null";
        folder.shell(script).refused(2, "cannot write a.svg");
        assert_eq!(
            folder.shell("cat a.svg; ls -A").stdout,
            "olda.in\na.puzzle\na.svg\n"
        );
    }

    #[test]
    fn an_interrupt_prints_nothing() {
        let ran = count_folder().shell("timeout --signal INT 0.2 \"$PUZZLE\" run a.puzzle a.in");
        assert_eq!(ran.transcript(), "[status 124]\n");
    }
}
