//! `solve --moves` and `verify`.

use std::fs;

use crate::gallery::{ROOT, puzzle_paths};
use crate::support::{Folder, Ran};

const MONKEY: &str = "1\n4 3\n0 0 0 0\n0 1 0 0\n0 0 0 0\n";
const TOUR: &str = "3\n1 9 3\n8 6 7\n4 2 5\n";
const CARS: &str = "......\n......\nAA..B.\n....B.\n......\n......\n";

fn verify(puzzle: &str, input: &str, moves: &str) -> Ran {
    let rules = fs::read_to_string(format!("{ROOT}/puzzles/{puzzle}.puzzle")).unwrap();
    let folder = Folder::with(&[("p.puzzle", &rules), ("in", input), ("moves", moves)]);
    folder.run(&["verify", "p.puzzle", "in", "moves"])
}

#[test]
fn the_moves_of_every_gallery_level_verify_as_best() {
    let (folder, mut best) = (Folder::with(&[]), 0);
    for path in puzzle_paths().iter().map(|path| format!("{ROOT}/{path}")) {
        let solved = folder.run(&["solve", &path, "--moves"]);
        if !fs::read_to_string(&path).unwrap().contains("\ngoal ") {
            solved.refused(2, "has no goal");
            continue;
        }
        let moves = solved.clean();
        let verdicts = folder.pipe(&["verify", &path, "-"], &moves).clean();
        let count = |ending| {
            verdicts
                .lines()
                .filter(|line| line.ends_with(ending))
                .count()
        };
        let unsolved = count("there is no solution") + count("no solution is best");
        assert_eq!(unsolved, moves.matches("# no solution").count(), "{path}");
        assert_eq!(
            count("a best solution") + unsolved,
            verdicts.lines().count(),
            "{path}"
        );
        best += count("a best solution");
    }
    assert!(best > 50);
}

#[test]
fn a_list_may_leave_out_what_is_clear() {
    for (puzzle, input, moves) in [
        (
            "boj/1600",
            MONKEY,
            "walk east\nwalk to (0, 2)\njump by (2, 1)\n",
        ),
        (
            "boj/1600",
            MONKEY,
            "\u{feff}# mine\r\n\r\n  EAST // first\r\n(0,2)\r\njump (2 3) jumps = 0",
        ),
        ("classic/rush-hour", CARS, "B south 1\n'A' to (2, 4)"),
        (
            "classic/rush-hour",
            CARS,
            "drive from (3, 4) north 2\nred east 4",
        ),
        ("boj/13460", "3 6\n######\n#OR#B#\n######\n", "west"),
        ("boj/1697", "5 9", "teleport\nx=9"),
        (
            "boj/6593",
            "2 1 1\nS\nE\n1 1 3\nS#E\n1 1 2\nSE\n0 0 0",
            "case 3\n(0, 0, 1)\ncase 1:\nup",
        ),
    ] {
        let verdicts = verify(puzzle, input, moves).clean();
        assert!(
            verdicts.ends_with("a best solution\n"),
            "{moves}: {verdicts}"
        );
    }
}

#[test]
fn a_longer_list_is_legal_but_not_best() {
    let verdict = verify("boj/1600", MONKEY, "east\neast\neast\nsouth\nsouth").clean();
    assert_eq!(
        verdict,
        "reaches the goal in 5 moves, cost 5: 2 more than the best, cost 3\n"
    );
}

#[test]
fn a_bad_list_is_shown_with_the_clause_that_rejects_it() {
    let lists = [
        ("boj/1600", MONKEY, "east\nsouth\nnonsense"),
        ("boj/1600", MONKEY, "jump (1, 2)\njump (2, 0)"),
        ("boj/1600", MONKEY, "walk (2, 2)"),
        ("boj/1600", MONKEY, "east"),
        ("boj/1600", MONKEY, "east\neast\n(2, 3)\nwest"),
        ("boj/1600", MONKEY, "walk"),
        ("boj/1600", MONKEY, "wakl east"),
        ("boj/1600", MONKEY, "east, east"),
        ("boj/1600", MONKEY, "down"),
        (
            "boj/1600",
            MONKEY,
            "case 2\neast\ncase 1\neast\neast\n(2, 3)",
        ),
        ("boj/16959", TOUR, "start form=Rook\njump (2, 1)"),
        ("boj/16959", TOUR, "start at (1, 1)"),
        ("classic/rush-hour", CARS, "red to (2, 4)"),
        ("boj/4179", "3 4\n####\n#J.F\n####\n", "east"),
    ];
    let transcripts = lists.map(|(puzzle, input, moves)| verify(puzzle, input, moves).transcript());
    insta::assert_snapshot!(transcripts.join("\n"));
}

#[test]
fn an_empty_list_does_not_solve_an_unsolvable_input() {
    assert_eq!(verify("boj/1600", "0\n3 1\n0 1 0\n", "").status, Some(1));
}

#[test]
fn odd_names_and_like_moves_read_back() {
    let rules = "board 1 by 5
        mode key = any of ['#', ' ', '\\'']
        move start: slider [east, 2 * east], cost 3 - dir.col, if key == '\\''
        move level: set key = any
        start at [(0, 0), (0, 1)]
        always key != ' '
        goal at (0, 4) and key == '#'
        level \"a \\\"#\\\" b\" { expect 2 }";
    let folder = Folder::with(&[("p.puzzle", rules)]);
    let moves = folder.run(&["solve", "p.puzzle", "--moves"]).clean();
    assert_eq!(
        moves,
        "level: \"a \\\"#\\\" b\"\nstart: at (0, 0) key='\\''\nstart by (0, 2) 2\nlevel key='#'\n"
    );
    assert!(
        folder
            .pipe(&["verify", "p.puzzle", "-"], moves)
            .clean()
            .ends_with("a best solution\n")
    );
}

const CORNER: &str = "######\n#@ $ #\n#    #\n#   .#\n######\n";
const BEND: &str = "#######\n#     #\n#@ $  #\n#   . #\n#######\n";

#[test]
fn direction_letters_are_read_in_each_usual_form() {
    for letters in [
        "rRurD",
        "RRURD\r\n",
        "rR\nur\nD",
        "2r u r d",
        "r,r,u,r,d",
        "EENES",
        ">>^>v",
        "→→↑→↓",
        "1(2(r)u)rd",
        "east\nRur\nwalk south",
    ] {
        let verdict = verify("classic/sokoban", BEND, letters).clean();
        assert!(
            verdict.ends_with("5 moves, cost 5: a best solution\n"),
            "{letters}"
        );
    }
}

#[test]
fn bad_letters_are_pointed_at() {
    let lists = [
        "rRRR",
        "rrxd",
        "rdlurdlOurd",
        "2(rr",
        "0r",
        "99999999999999999999r",
        "999(999(999r))",
    ];
    let transcripts = lists.map(|list| verify("classic/sokoban", CORNER, list).transcript());
    insta::assert_snapshot!(transcripts.join("\n"));
}

#[test]
fn letters_are_printed_with_pushes_in_capitals() {
    let letters = |puzzle: &str, input: &str| {
        let path = format!("{ROOT}/puzzles/{puzzle}.puzzle");
        Folder::with(&[]).pipe(&["solve", &path, "-", "--letters"], input)
    };
    assert_eq!(letters("classic/sokoban", "#@ $ .#").clean(), "rRR\n");
    assert_eq!(letters("boj/2178", "2 2\n11\n01\n").clean(), "RD\n");
    assert_eq!(
        letters("boj/6593", "2 1 2\nS#\n.E\n0 0 0").clean(),
        "case 1\nUE\n"
    );
    letters("boj/1600", MONKEY).refused(2, "a direction letter cannot say move");
}

#[test]
fn a_letter_that_names_a_piece_is_still_the_piece() {
    let rules = "piece rook at 'R'\nmove go by rook: step orthogonal\ngoal rook on 'x'";
    let folder = Folder::with(&[("p.puzzle", rules), ("in", "xR"), ("back", "Rx")]);
    for (input, printed) in [("in", "L\n"), ("back", "1R\n")] {
        assert_eq!(
            folder
                .run(&["solve", "p.puzzle", input, "--letters"])
                .clean(),
            printed
        );
        for list in [printed, "R"] {
            let verdict = folder
                .pipe(&["verify", "p.puzzle", input, "-"], list)
                .clean();
            assert!(verdict.ends_with("a best solution\n"), "{list}");
        }
    }
}
