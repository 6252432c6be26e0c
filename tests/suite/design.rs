//! `generate --hardest`, limits that read the solution, and `solve --summary`.

use std::collections::HashSet;

use crate::gallery::ROOT;
use crate::support::Folder;

const MAZE: &str = "input { board chars 4 by 4 }
tile wall = '#', solid
move walk: step orthogonal
start at 'S'
goal at 'E'
limits {
  board holds ['.', '#']
  board holds ['S', 'E'] once
}
";
const JUMP: &str = "move jump: step [(0, 2)], cost 5\n";

fn folder(puzzle: &str) -> Folder {
    Folder::with(&[("p.puzzle", puzzle)])
}

/// `flags` are separated by `|`.
fn generate(folder: &Folder, flags: &str) -> String {
    let arguments = ["generate", "p.puzzle", "--seed", "1"]
        .into_iter()
        .chain(flags.split('|'));
    folder.run(&arguments.collect::<Vec<_>>()).clean()
}

/// The answer for an input, which must be within the limits.
fn answer(folder: &Folder, input: &str) -> i64 {
    folder.pipe(&["validate", "p.puzzle", "-"], input).clean();
    folder
        .pipe(&["run", "p.puzzle"], input)
        .clean()
        .trim()
        .parse()
        .unwrap()
}

#[test]
fn the_hardest_small_maze_is_found_again_and_again() {
    let folder = folder(MAZE);
    let input = generate(&folder, "--hardest|--runs|3000");
    // The longest path in a 4 by 4 grid that never touches itself has 11 cells.
    assert_eq!(answer(&folder, &input), 10);
    assert_eq!(generate(&folder, "--hardest|--runs|3000"), input);
    assert_eq!(
        answer(&folder, &generate(&folder, "--runs|1000|--with|cost <= 7")),
        7
    );
}

#[test]
fn numbers_and_lists_are_searched_too() {
    let folder = folder(
        "input { N; K; roads = records N - 1 { a b toll } }
        counter town = 1 in 1..N
        move drive for r in roads where town in [r.a, r.b]: set town = r.a + r.b - town, cost r.toll
        goal town == K
        limits {
          N in 2..5; K in 1..N; is_tree(roads, 1..N); all(r.toll in 1..3 for r in roads)
        }"
        .replace(';', "\n")
        .as_str(),
    );
    assert_eq!(answer(&folder, &generate(&folder, "--runs|3000")), 12);
}

#[test]
fn the_most_states_are_on_an_open_board() {
    let input = generate(&folder(MAZE), "--hardest=states|--runs|1000");
    assert!(!input.contains('#'), "{input}");
}

#[test]
fn a_given_level_is_improved() {
    let folder = folder(MAZE);
    folder.write("a.in", "S#..\n.#..\n.#..\n...E\n");
    assert!(answer(&folder, &generate(&folder, "--from|a.in|--runs|1")) >= 6);
    assert!(answer(&folder, &generate(&folder, "--from|a.in|--runs|500")) > 6);
    for (level, words) in [
        ("S#..\n##..\n....\n...E\n", "has no solution"),
        ("S...\n....\n....\n....\n", "0 cells"),
    ] {
        folder
            .pipe(&["generate", "p.puzzle", "--from", "-"], level)
            .refused(2, words);
    }
}

#[test]
fn limits_on_the_solution_are_met_and_validated() {
    let puzzle = format!(
        "{JUMP}{}",
        MAZE.replace(
            "once\n",
            "once\n  cost in 12..13 and ways == 1\n  needs(jump)\n"
        )
    );
    let folder = folder(&puzzle);
    let inputs = generate(&folder, "--count|3");
    let inputs: HashSet<_> = inputs.split("\n\n").map(str::trim).collect();
    assert_eq!(inputs.len(), 3);
    let without_jump = self::folder(MAZE);
    for input in inputs {
        assert!((12..=13).contains(&answer(&folder, input)));
        assert_eq!(answer(&without_jump, input), -1);
    }
    let validated = folder.pipe(&["validate", "p.puzzle", "-"], "S...\n.E..\n....\n....\n");
    for words in ["2 is not in 12..13", "compares 2 with 1", "needs(jump)"] {
        validated.refused(1, words);
    }
}

#[test]
fn a_limit_reads_the_route_that_an_answer_would() {
    let rules = format!("counter c = 1\nmove dig: step orthogonal, onto wall, spend c\n{MAZE}");
    let letters = r#"answer join("NESW"[index(orthogonal, m.dir)] for m in route)"#;
    let (plain, printing) = (folder(&rules), folder(&format!("{rules}{letters}")));
    let limit = "count(route_cells) == 5 and route[0].dir == south and route[1].dir == east";
    let inputs = generate(&plain, &format!("--with|{limit}|--count|5"));
    for input in inputs.split("\n\n") {
        let route = printing.pipe(&["run", "p.puzzle"], input).clean();
        assert!(
            route.starts_with("SE") && route.trim().len() == 4,
            "{route}"
        );
    }
}

#[test]
fn faulty_limits_are_named() {
    for (limit, words) in [
        ("needs(wakl)", "`walk`"),
        ("count(best_cells) > 1", "a limit cannot read"),
        ("board holds '#' cost times", "this limit cannot read"),
        ("board holds 'x' shaped 3", "a shape"),
        ("board holds 'x' shaped (0, 1)", "a shape must have"),
        ("is_tree(cells, 1..3)", "records of the input"),
        ("not is_tree(cells, 1..3)", "whole lines"),
    ] {
        folder(MAZE)
            .run(&["generate", "p.puzzle", "--with", limit])
            .refused(2, words);
    }
}

#[test]
fn levels_are_ready_to_append() {
    let folder = folder(MAZE);
    let mut puzzle = MAZE.trim_end().to_owned();
    for flags in [
        "--count|4|--levels|--with|solvable",
        "--count|2|--levels|--runs|200",
    ] {
        let levels = generate(&folder, flags);
        let costs = levels
            .lines()
            .filter_map(|line| line.strip_prefix("  expect "));
        assert!(costs.map(|cost| cost.parse::<i64>().unwrap()).is_sorted());
        puzzle += &levels;
        folder.write("p.puzzle", &puzzle);
    }
    assert!(
        folder
            .run(&["test", "p.puzzle"])
            .clean()
            .contains("6 passed")
    );
    assert!(
        folder
            .run(&["solve", "p.puzzle", "--level", "5"])
            .clean()
            .contains("\"Level 5\"")
    );
}

#[test]
fn too_few_inputs_are_an_error() {
    let ran = folder("input { N }\nanswer N\nlimits { N in 1..2 }")
        .run(&["generate", "p.puzzle", "--count", "3"]);
    assert!(
        ran.status == Some(2) && ran.stderr.contains("only 2 different inputs"),
        "{ran:#?}"
    );
}

#[test]
fn the_gallery_s_pieces_have_their_shapes() {
    let folder = folder(
        &std::fs::read_to_string(format!("{ROOT}/puzzles/classic/rush-hour.puzzle")).unwrap(),
    );
    assert!(answer(&folder, &generate(&folder, "--runs|100")) >= 3);
    let bent = "oooBBo\noooBoo\nAAoooo\noooooo\noooooo\noooooo\n";
    folder
        .pipe(&["validate", "p.puzzle", "-"], bent)
        .refused(1, "the piece 'B' has another shape");
}

#[cfg(unix)]
#[test]
fn an_interrupted_search_prints_its_best() {
    use rustix::process::{Pid, Signal, kill_process};

    let folder = folder(MAZE);
    let mut command = folder.command(&[
        "generate",
        "p.puzzle",
        "--hardest",
        "--seed=1",
        "--time-limit",
        "30",
    ]);
    let child = command
        .stdout(std::process::Stdio::piped())
        .spawn()
        .unwrap();
    std::thread::sleep(std::time::Duration::from_secs(2));
    kill_process(Pid::from_child(&child), Signal::TERM).unwrap();
    let ran = crate::support::Ran::from(child.wait_with_output().unwrap());
    assert!(answer(&folder, &ran.clean()) > 0);
}

#[test]
fn a_summary_has_a_row_for_each_level() {
    let levels = r###"
level "Open" { input "S... .... .... ...E" }
level "Pit" { input "S#E# .### .#.# ####" }
level "Shut" { input "S##E #### #### ####" }"###;
    let printed = folder(&format!("{JUMP}{MAZE}{levels}")).run(&["solve", "p.puzzle", "--summary"]);
    let expected = "\
level  cost  ways  states  dead ends  needs
Open      6    20      16         0%  walk
Pit       5     1       5        20%  jump
Shut   none     -       1       100%  -
";
    assert_eq!(printed.clean(), expected);
}

#[test]
fn a_summary_marks_what_a_limit_cuts_short() {
    let puzzle = "input {}\ncounter x = 0 in 0..1000000000000\nmove up: set x += 2\nmove one: set x += 1\ngoal x == 1";
    let ran = folder(puzzle).run(&["solve", "p.puzzle", "--summary", "--time-limit", "0.2"]);
    let is_marked =
        ran.stdout.contains("at least ") && ran.stdout.contains("? is not known: the time limit");
    assert!(ran.status == Some(3) && is_marked, "{ran:#?}");
}
