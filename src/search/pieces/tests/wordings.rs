//! What is proved depends on what the rules mean, and not on how they are written.

use crate::search::{self, Request, Stats};
use crate::techniques::Technique::*;
use crate::testing::with_model;

/// How it was searched, and the least cost.
fn solve(rules: &str, input: &str) -> (Stats, Option<i64>) {
    let mut request = Request {
        route: true,
        ..Request::for_answer(search::Engine::Auto)
    };
    request.techniques.eager = true;
    with_model(rules, input, |model| {
        let outcome = search::solve(model, &request).unwrap();
        (outcome.stats, outcome.findings.map(|found| found.totals[0]))
    })
}

const WAREHOUSE: &str = "tile wall = '#', solid
tile target = '.'
piece keeper at '@'
pieces boxes at '$'
move walk by keeper: step orthogonal, pushing boxes";
const ROOM: &str = "#######\n#     #\n#@$ . #\n# $ . #\n#######";

#[test]
fn a_goal_has_the_same_facts_in_any_words() {
    let facts = [
        "`boxes` are interchangeable",
        "only `keeper` moves by itself, so its walk to each push is one move",
        "what each piece would need alone on the board is a lower bound",
        "no solution has `boxes` on 9 of 15 cells",
        "the goal has one placing of `boxes`, and pushes can be run backwards",
    ];
    for goal in [
        "boxes on target",
        "target on boxes",
        "all(t on boxes for t in target)",
        "not some(b not on target for b in boxes)",
        "count(b for b in boxes where b on target) == count(target)",
        "count(t for t in target where t not on boxes) == 0",
        "all(board[(b.row, b.col)] == '.' for b in boxes)",
        "boxes[1].col == 4 and boxes[0].row >= 2 and boxes[0].col == 4 and boxes[1].row > 1",
    ] {
        let (stats, cost) = solve(&format!("{WAREHOUSE}\ngoal {goal}"), ROOM);
        assert_eq!(
            (stats.facts, cost),
            (facts.map(String::from).into(), Some(7)),
            "{goal}"
        );
    }
}

#[test]
fn pieces_that_a_rule_tells_apart_are_not_merged() {
    for rules in [
        "goal boxes[0] on target",
        "goal boxes on target and boxes[0].row > boxes[1].row",
        "goal boxes on target\nalways boxes[1].col != 5",
        "goal boxes on target\nmove drift by boxes[0]: step north, cost 9",
        "goal boxes on target\nthen drift by boxes: step north",
        "goal first(b.row for b in boxes) == 1",
    ] {
        let (stats, _) = solve(&format!("{WAREHOUSE}\n{rules}"), ROOM);
        assert!(!stats.techniques.contains(&Interchange), "{rules}");
    }
}

#[test]
fn the_clause_that_rules_out_the_tables_is_named() {
    for (rules, clause) in [
        (", if to + dir not on boxes", "to + dir not on boxes"),
        ("\nsettle fall by boxes: step south", "fall"),
        (
            "\nalways keeper.col <= boxes[0].col",
            "keeper.col <= boxes[0].col",
        ),
    ] {
        let source = format!("{WAREHOUSE}{rules}\ngoal boxes on target");
        let span = solve(&source, ROOM).0.declined[0].clause;
        assert_eq!(&source[span.start..span.end], clause);
    }
}

#[test]
fn pieces_with_their_own_statements_and_moves_are_merged() {
    let rules = "piece a at 'a'\npiece b at 'b'\npiece c at 'c'
move first by a: slider orthogonal, until blocked
move second by b: slider [west, east, south, north], until blocked
move third by c: slider orthogonal, until blocked
goal c on '*'";
    let (stats, cost) = solve(rules, "a..b\n....\n..*.\nc...");
    assert_eq!(stats.facts[0], "`a`, `b` are interchangeable");
    assert!(cost.is_some());
}

#[test]
fn remembering_the_last_mover_does_not_tell_pieces_apart() {
    for (variable, name) in [
        ("mode last = '?' of ['?', 'A', 'B', 'C']", "mover.label"),
        ("counter last = 9 in 0..9", "mover.label - 'A'"),
    ] {
        let rules = format!(
            "piece big shaped 'A'\npieces small shaped 'B'..'C'\n{variable}
move slide by [big, small]: step orthogonal, set last = {name}, cost if last == {name} then 0 else 1
goal big on right_edge"
        );
        let (stats, cost) = solve(&rules, "A.B\nA.C\n...\n...");
        assert!(
            stats.techniques.contains(&Interchange) && stats.techniques.contains(&OneMoveVariables),
            "{stats:?}"
        );
        assert_eq!(cost, Some(1));
    }
}

#[test]
fn two_swapped_tiles_are_refuted_without_a_search_on_any_board() {
    for (height, width) in [(4, 4), (6, 6), (9, 13)] {
        let rules = format!(
            "input {{ board numbers }}\npieces tiles at 1..999\nmove slide by tiles: slider orthogonal
goal all(t on (t.label / {width}, t.label % {width}) for t in tiles)"
        );
        let swapping = |a, b| {
            let mut tiles = Vec::from_iter((0..height * width).map(|tile| format!("{tile} ")));
            tiles.swap(a, b);
            String::from_iter(tiles.chunks(width).map(|row| row.concat() + "\n"))
        };
        let (stats, cost) = solve(&rules, &swapping(1, 2));
        assert!(stats.techniques.contains(&Parity), "{stats:?}");
        assert_eq!(cost, None);
        if height > 4 {
            assert_eq!(solve(&rules, &swapping(0, 1)).1, Some(1));
        }
    }
}

#[test]
fn a_failing_rule_is_an_error_in_every_engine() {
    for (clause, error) in [(", cost 4 / (2 - to.col)", "zero"), ("[5]", "no item 5")] {
        let source = format!("{WAREHOUSE}{clause}\ngoal boxes on target");
        let mut request = Request::default();
        request.techniques.eager = true;
        with_model(&source, ROOM, |model| {
            let failure = search::solve(model, &request).err();
            assert!(format!("{failure:?}").contains(error), "{failure:?}");
        });
    }
}
