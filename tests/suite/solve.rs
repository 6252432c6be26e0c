//! What `solve` shows, as text and as JSON.
//!
//! Snapshots use the reference engine, since a faster one may pick another of the best routes.

use serde_json::Value;

use crate::gallery::{ROOT, puzzle_paths};
use crate::support::{Folder, Ran, puzzle};

fn in_gallery(arguments: &[&str]) -> String {
    Ran::from(puzzle(arguments).current_dir(ROOT).output().unwrap()).clean()
}

fn snapshot_gallery(folder: &str, flags: &[&str]) {
    for path in puzzle_paths() {
        let shown = in_gallery(&[&["solve", &path, "--engine", "reference"], flags].concat());
        let name = path["puzzles/".len()..]
            .replace(".puzzle", "")
            .replace('/', "-");
        let folder = format!("snapshots/{folder}");
        insta::with_settings!({ snapshot_path => folder, prepend_module_to_snapshot => false, omit_expression => true }, {
            insta::assert_snapshot!(name, shown);
        });
    }
}

#[test]
fn text_of_every_gallery_level() {
    snapshot_gallery("solve", &[]);
}

#[test]
fn json_of_every_gallery_level() {
    snapshot_gallery("json", &["--json"]);
}

fn cases(json: &str) -> Vec<Value> {
    let document: Value = serde_json::from_str(json).unwrap();
    assert_eq!(document["version"], 1);
    document["cases"].as_array().unwrap().clone()
}

#[test]
fn the_default_engine_gives_the_same_answers_and_whole_routes() {
    for path in puzzle_paths() {
        let [fast, reference] = ["auto", "reference"]
            .map(|engine| cases(&in_gallery(&["solve", &path, "--json", "--engine", engine])));
        assert_eq!(fast.len(), reference.len(), "{path}");
        for (fast, reference) in fast.iter().zip(&reference) {
            for field in ["status", "answer", "totals", "pieces"] {
                assert_eq!(fast[field], reference[field], "{path}");
            }
            assert_moves_join_states(fast);
        }
    }
}

fn assert_moves_join_states(case: &Value) {
    let [moves, states] = ["moves", "states"].map(|field| case[field].as_array().unwrap());
    let Some(last) = states.last() else {
        return assert!(moves.is_empty());
    };
    assert_eq!(
        (moves.len() + 1, &last["totals"]),
        (states.len(), &case["totals"])
    );
    for (step, pair) in moves.iter().zip(states.windows(2)) {
        if let Some(piece) = step["piece"].as_u64() {
            assert_eq!(step["from"], pair[0]["positions"][piece as usize]);
            let landed = step["forced"][0].get("before").unwrap_or(&pair[1]);
            assert_eq!(step["to"], landed["positions"][piece as usize]);
        }
    }
}

const WALK: &str =
    "move walk: step orthogonal\nstart at 'S'\ngoal at 'G'\ntile wall = ['#', '벽'], solid";
const SOLVE: [&str; 5] = ["solve", "a.puzzle", "-", "--engine", "reference"];

fn solve(puzzle: &str, input: &str) -> String {
    Folder::with(&[("a.puzzle", puzzle)])
        .pipe(&SOLVE, input)
        .clean()
}

/// The last paragraph.
fn drawing(puzzle: &str, input: &str) -> String {
    solve(puzzle, input).rsplit("\n\n").next().unwrap().into()
}

#[test]
fn wide_chars_stay_in_their_columns() {
    insta::assert_snapshot!(solve(WALK, "S벽G\n.길.\n"));
}

#[test]
fn a_long_route_is_drawn_with_arrows() {
    let row = ".".repeat(58);
    insta::assert_snapshot!(drawing(
        WALK,
        &format!("S{row}.\n#{}.\nG{row}.\n", "#".repeat(58))
    ));
}

#[test]
fn a_huge_board_is_cropped_to_the_route() {
    let puzzle = "board 1000 by 1000\nmove jump: knight\nstart at (500, 500)\ngoal at (502, 504)";
    insta::assert_snapshot!(drawing(puzzle, ""));
}

#[test]
fn a_huge_route_is_scaled_down_and_listed_by_its_ends() {
    let puzzle = "board 40 by 2100\ntile wall = bottom_edge, solid\nmove walk: step east\nstart at top_left\ngoal at top_right";
    let shown = solve(puzzle, "");
    assert!(shown.contains("… 99 more") && shown.lines().count() < 2020);
    insta::assert_snapshot!(shown.rsplit("\n\n").next().unwrap());
}

#[test]
fn a_long_game_shows_some_of_its_boards() {
    let puzzle = "piece ball at 'o'\nmove roll by ball: step east\ngoal ball on right_edge";
    let shown = solve(puzzle, &format!("o{}\n.\n.\n.\n", ".".repeat(149)));
    assert!(shown.contains("149: o east") && shown.ends_with("One board in 3 is shown.\n"));
}

#[test]
fn colour_is_only_decoration_and_obeys_no_color() {
    let folder = Folder::with(&[("a.puzzle", WALK), ("a.in", "S#G\n...\n")]);
    let solve = |variables: &[(&str, &str)]| {
        let mut command = folder.command(&["solve", "a.puzzle", "a.in"]);
        Ran::from(command.envs(variables.to_vec()).output().unwrap()).clean()
    };
    let (plain, coloured) = (solve(&[]), solve(&[("CLICOLOR_FORCE", "1")]));
    assert!(coloured.contains('\u{1b}'));
    assert_eq!(anstream::adapter::strip_str(&coloured).to_string(), plain);
    assert_eq!(solve(&[("CLICOLOR_FORCE", "1"), ("NO_COLOR", "1")]), plain);
}

#[test]
fn control_characters_are_never_printed_raw() {
    let odd = "\u{1b}[2J\u{9b}\u{7f}\u{202e}";
    let level = format!("level \"{odd}\" {{\ninput \"SG{odd}\"\nexpect 0\n}}");
    let text = format!("puzzle \"{odd}\"\n{WALK}\nanswer \"{odd}\"\n{level}");
    let name = if cfg!(unix) {
        "\u{1b}[2J.puzzle"
    } else {
        "a.puzzle"
    };
    let folder = Folder::with(&[(name, &text)]);
    for arguments in [
        &["solve", name, "--stats"][..],
        &["solve", name, "--json"],
        &["solve", name, "--level", "\u{7}\n"],
        &["test", name],
        &["check", name],
        &["run", name, odd],
        &["run", name, "--time-limit", odd],
    ] {
        let printed = folder.run(arguments).transcript().replace('\n', "");
        let is_raw = |c: char| c.is_control() || c == '\u{202e}';
        assert!(!printed.contains(is_raw), "{arguments:?}: {printed:?}");
    }
    let json = folder.run(&["solve", name, "--json"]).stdout;
    assert_eq!(cases(&json)[0]["answer"], odd);
    let answer = folder.pipe(&["run", name], "SG").clean();
    assert_eq!(answer, format!("{odd}\n"), "a judge gets the exact bytes");
}

#[test]
fn any_solution_says_that_it_may_not_be_the_best() {
    let lamps =
        "board 5 by 5\nmove press for p in cells: set board[p] = 1 - board[p]\ngoal cells on 1";
    let few = "board 1 by 3\nmove walk: step east\nstart at top_left\ngoal at top_right";
    let folder = Folder::with(&[
        ("lamps.puzzle", lamps),
        ("few.puzzle", few),
        ("empty.in", ""),
    ]);
    let solve = |puzzle, flags: &[&str]| {
        folder
            .run(&[&["solve", puzzle, "empty.in", "--any"], flags].concat())
            .clean()
    };
    let text = solve("lamps.puzzle", &[]);
    assert!(
        text.starts_with(
            "Answer: 25\nSolved in 25 moves, cost 25. This may not be the best solution.\n"
        ),
        "{text}"
    );
    assert_eq!(
        cases(&solve("lamps.puzzle", &["--json"]))[0]["may_not_be_best"],
        true
    );
    let moves = solve("lamps.puzzle", &["--moves"]);
    assert!(
        moves.starts_with("# this may not be the best solution\n"),
        "{moves}"
    );
    assert!(!solve("few.puzzle", &[]).contains("may not"));
    assert_eq!(
        cases(&solve("few.puzzle", &["--json"]))[0].get("may_not_be_best"),
        None
    );
    folder
        .run(&["run", "lamps.puzzle", "empty.in", "--any"])
        .refused(2, "--any");
}
