//! What is proved depends on what the rules mean, and not on how they are written.

use crate::search::{self, Request};
use crate::testing::with_model;

/// The engine and its facts, and then the least cost.
fn solve(rules: &str, input: &str) -> (String, Option<i64>) {
    let source = format!("puzzle \"Wording\"\n{rules}");
    let request = Request {
        route: true,
        ..Request::default()
    };
    with_model(&source, input, |model| {
        let outcome = search::solve(model, &request).unwrap();
        let planned = search::plan(model, &request).unwrap();
        assert_eq!(planned.facts, outcome.stats.facts);
        let facts = [vec![outcome.stats.engine], outcome.stats.facts].concat();
        (
            facts.join("\n"),
            outcome.findings.map(|found| found.totals[0]),
        )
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
    let plain = solve(&format!("{WAREHOUSE}\ngoal boxes on target"), ROOM);
    let facts = [
        "tabulated moves, A*",
        "`boxes` are interchangeable",
        "what each piece would need alone on the board is a lower bound",
        "the goal is out of reach with `boxes` on 9 of 15 cells",
        "only `keeper` moves by itself, so its walk to each push is one move",
        "placings in which a few of `boxes` jam each other are pruned",
    ];
    assert_eq!(plain.0, facts.join("\n"));
    assert_eq!(plain.1, Some(7));
    for goal in [
        "target on boxes",
        "all(t on boxes for t in target)",
        "not some(b not on target for b in boxes)",
        "count(b for b in boxes where b on target) == count(target)",
        "count(t for t in target where t not on boxes) == 0",
        "sum(if b on target then 0 else 5 for b in boxes) < 1",
        "all(board[(b.row, b.col)] == '.' for b in boxes)",
        "boxes[1].col == 4 and boxes[0].row >= 2 and boxes[0].col == 4 and boxes[1].row > 1",
    ] {
        let (facts, cost) = solve(&format!("{WAREHOUSE}\ngoal {goal}"), ROOM);
        assert_eq!((&facts, cost), (&plain.0, plain.1), "{goal}");
    }
}

#[test]
fn pieces_that_a_rule_tells_apart_are_not_merged() {
    for rules in [
        "goal boxes[0] on target",
        "goal boxes on target and boxes[0].row > boxes[1].row",
        "goal boxes on target\nalways boxes[1].col != 5",
        "goal boxes on target\nmove drift by boxes[0]: step north, cost 9",
    ] {
        let (facts, _) = solve(&format!("{WAREHOUSE}\n{rules}"), ROOM);
        assert!(!facts.contains("interchangeable"), "{rules}");
    }
}

#[test]
fn pieces_with_their_own_statements_and_moves_are_merged() {
    let rules = "piece a at 'a'\npiece b at 'b'\npiece c at 'c'
move first by a: slider orthogonal, until blocked
move second by b: slider [west, east, south, north], until blocked
move third by c: slider orthogonal, until blocked
goal c on '*'";
    let (facts, cost) = solve(rules, "a..b\n....\n..*.\nc...");
    assert!(facts.contains("`a`, `b` are interchangeable"), "{facts}");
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
        let (facts, cost) = solve(&rules, "A.B\nA.C\n...\n...");
        assert!(facts.contains("`small` are interchangeable"), "{facts}");
        assert_eq!(cost, Some(1));
    }
}

#[test]
fn two_swapped_tiles_are_refuted_without_a_search() {
    let rules = "pieces tiles at 'a'..'o'
move slide by tiles: slider orthogonal
goal all(t on ((t.label - 'a') / 4, (t.label - 'a') % 4) for t in tiles)";
    let (facts, cost) = solve(rules, "abcd\nefgh\nijkl\nmon.");
    assert!(facts.starts_with("parity"), "{facts}");
    assert_eq!(cost, None);
    assert_eq!(solve(rules, "abcd\nefgh\ni.kl\nmjno").1, Some(3));
}

#[test]
fn a_failing_rule_is_an_error_in_every_engine() {
    let source =
        format!("puzzle \"Fault\"\n{WAREHOUSE}, cost 4 / (2 - to.col)\ngoal boxes on target");
    with_model(&source, ROOM, |model| {
        let failure = search::solve(model, &Request::default()).err();
        assert!(format!("{failure:?}").contains("zero"), "{failure:?}");
    });
}
