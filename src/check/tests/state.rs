//! Choices, arrays, a board that changes, subsets, forced moves and `show`.

use super::{accept, accept_each, refuse_each, report};
use crate::rules::*;

const MAZE: &str = "counter c = 3\nstart at 'S'\ngoal at 'E' and c > 0\n";
const JUGS: &str = "input { N }\narray jug[i in 0..2] = 0 of 0..N + i\ngoal jug[0] == 1\n";
const YARD: &str = "piece red at 'R'\npieces cars at 'c', overlapping\ngoal red on 'E'\n";

#[test]
fn every_form_is_accepted() {
    accept_each(
        MAZE,
        &[
            "move a for d in orthogonal where here + d on open for k in 1..c:\n\n  step k * d, cost k",
            "move a for c in 1..2: set c = c",
            "array far[x in [Wolf, Goat]] = Near of [Near, Far]\nalways far[Wolf] != Far",
            "array a[I in 1..2] = I of [I, 0]\nmove m: spend a[1], set a[i] += 1 for i in [2]",
            "move a: set board[q] = '.' for q in connected(here, ['a', edge]), set board[here] = 'x'",
            "subset s = 'o' of ['.', edge]\nmove a: set s = any of ['a', 'b']\nmove b: set s += 'o'",
            "settle fall: step south\nthen drift: step played.dir, if played.name == \"a\"",
            "show p as board[p] for p in open where p != here, grey\nshow \"{c} left\"",
            "always c > 0 and cost < 9 else \"Only {c} left\"",
        ],
    );
    accept_each(
        YARD,
        &[
            "move a by cars for p in [red.at, mover.at]: goto p",
            "move a by red for k in 1..2: step east, pushing cars\nthen b by played.pushed: step played.k * east",
        ],
    );
}

#[test]
fn misuse_is_refused() {
    refuse_each(
        JUGS,
        &[
            ("move a: set jug = [1, 1, 1]", "one place at a time"),
            ("move a: set jug[0] = any", "cannot be set to `any`"),
            ("move a: set jug['a'] = 1", "expected a number"),
            ("move a: set jug[0] max= 1", "only a ranked total"),
            ("counter c = 1\nmove a: set c[0] = 1", "no slots"),
            (
                "counter c = 1\nmove a: set c = i for i in [1]",
                "takes a `for`",
            ),
            ("move a for k in 1..2: set k = 1", "cannot be changed"),
            ("move a for k in 1..2 for k in 1..2: stay", "declared twice"),
            ("move a: set board[(0, 0)] = 1", "no board"),
            (
                "array b[i in 0..1] = jug[i] of 0..9",
                "changes with the state",
            ),
            ("mode m = any of [\"a\", \"b\"]", "a string cannot be state"),
            ("answer jug", "changes with the state"),
            ("show jug", "expected a string"),
            ("always true else 'a'", "expected a string"),
        ],
    );
    refuse_each(
        MAZE,
        &[
            ("move a: set board[here] = 1", "expected a char"),
            ("move a for p in [to]: step east", "no `to`"),
            ("move a for p in ['a', edge]: step east", "one type"),
            ("move a: step played.dir", "no `played`"),
            ("let d = played.dir\nsettle a: step d", "no `played`"),
            ("then a: step east, cost played.cost", "no `.cost`"),
            (
                "subset s of open\nmove a: set s += here, set s += 'a'",
                "set twice",
            ),
            (
                "subset s of open\nmove a: set s = [], set s -= here",
                "set twice",
            ),
            ("subset s = 'a' of ['a', 'b']", "expected a list"),
            ("show outside as '#'", "cannot be listed"),
            ("show open as '#', gray", "unknown colour"),
        ],
    );
}

#[test]
fn a_subset_keeps_the_meaning_that_fits_one_value() {
    let kinds = |text: &str| {
        let rules = accept(&format!("{MAZE}{text}"));
        let effects = rules.game.moves[0].effects.iter();
        let kinds = effects.map(|it| {
            format!("{:?}", it.kind)
                .split('(')
                .next()
                .unwrap()
                .to_owned()
        });
        kinds.collect::<Vec<_>>().join(" ")
    };
    assert_eq!(
        kinds("subset s of [[1, 2], [3]]\nmove a: set s += [1, 2]"),
        "Insert"
    );
    assert_eq!(
        kinds("subset s of 1..3\nmove a: set s += [1, 2]"),
        "InsertAll"
    );
    assert_eq!(
        kinds("subset s of open\nmove a: set s += here, set s -= 'a'"),
        "RemoveAll Insert"
    );
}

#[test]
fn only_what_reads_a_changing_board_follows_it() {
    let lets = "tile wall = '#', solid\ntile rim = edge\nlet a = count(open)\nlet b = board.width + count(rim)\n\
                table t[p in cells] = board[p]\nlet d = t[top_left]\nalways a > b and d == 'x'\n";
    let following = |more: &str| {
        let rules = accept(&format!("{MAZE}{lets}{more}"));
        let constants = rules
            .constants
            .into_iter()
            .map(|it| (it.name, it.follows_board));
        let tiles = rules
            .tiles
            .into_iter()
            .map(|it| (it.name, it.follows_board));
        let names = constants
            .chain(tiles)
            .filter_map(|(name, follows)| follows.then_some(name));
        names.collect::<Vec<_>>()
    };
    assert_eq!(following("move m: set board[here] = '#'"), ["a", "wall"]);
    assert!(following("move m: step east").is_empty());
}

#[test]
fn a_field_of_a_changing_board_draws_a_warning() {
    let text =
        format!("{MAZE}field f = distance from 'F' by knight\nmove a: step east, if f[to] > 1");
    assert_eq!(report("test", &text), "");
    assert!(report("test", &format!("{text}, set board[to] = '.'")).contains("does not follow"));
}

#[test]
fn waiting_is_a_move_if_something_follows() {
    let text = format!("{MAZE}move wait: stay\n");
    assert!(report("test", &text).contains("can never fire"));
    assert_eq!(report("test", &format!("{text}then drift: step east")), "");
}

#[test]
fn a_move_has_the_parts_of_its_kind() {
    let moves =
        "move a by red for name in [1]: step east\nmove b by cars together for k in [1]: step east";
    let rules = accept(&format!("{YARD}{moves}"));
    let fields = &rules.records[Rules::MOVE_RECORD].fields;
    let parts = |index: usize| {
        let parts = fields.iter().zip(&rules.game.moves[index].record);
        let names = parts.filter_map(|(field, part)| part.map(|_| field.name.as_str()));
        names.collect::<Vec<_>>().join(" ")
    };
    assert_eq!(parts(0), "name from to dir pushed cost");
    assert_eq!(parts(1), "dir pushed cost k");
    assert_eq!(fields[0].ty, Type::Number);
}
