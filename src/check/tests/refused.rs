//! The evaluator trusts the checker, so each of these must be refused, and with one error.

use super::{refuse, refuse_each};

const MAZE: &str = "counter c = 3\nstart at 'S'\ngoal at 'E'\n";
const YARD: &str = "piece red at 'R'\npieces cars at 'c'\ngoal red on 'E'\n";

#[test]
fn what_is_settled_early_cannot_read_the_state() {
    let places = [
        "tile t = (X, 0)",
        "counter d = X",
        "counter d = 0 in 0..X",
        "mode m = any of [X]",
        "mode m = X of [1]",
        "subset s of [X]",
        "field f = distance from (X, 0) by knight",
        "field f = distance from 'F' by knight, cost X",
        "limits { X > 0 }",
        "answer X",
        "answer 1 else \"{X}\"",
    ];
    for place in places {
        for state in ["c", "through", "add(1)"] {
            let lets = "let through = add(0)\nlet add(x) = x + c\n";
            refuse(
                &format!("{MAZE}{lets}{}", place.replace('X', state)),
                "changes with the state",
            );
        }
        for state in ["red.row", "(if cars on edge then 1 else 0)"] {
            refuse(
                &format!("{YARD}{}", place.replace('X', state)),
                "changes with the state",
            );
        }
    }
    refuse_each(
        MAZE,
        &[
            ("tile t = here", "changes with"),
            ("mode m = any of [m]", "changes with"),
        ],
    );
}

#[test]
fn a_move_is_read_only_where_it_is_known() {
    refuse_each(
        MAZE,
        &[
            ("always to on edge", "no `to`"),
            ("on move: if from == here", "no `from`"),
            ("on enter: if dir == east", "no `dir`"),
            ("move a: step dir", "no `dir`"),
            ("move a: goto to", "no `to`"),
            ("move a: knight, onto path", "no `path`"),
            ("move a: slider east, length to.row", "no `to`"),
            ("move a: slider east, while to on open", "no `to`"),
            ("move a: knight, if mover.row > 0", "no `mover`"),
            ("move a: knight, cost count(pushed)", "no `pushed`"),
            ("field f = distance from 'F' by step to", "no `to`"),
        ],
    );
    refuse_each(
        YARD,
        &[
            ("always at edge", "no `here`"),
            ("move a: if here == top_left", "no `here`"),
            ("move a by mover: knight", "no `mover`"),
            ("move a by red: knight, pushing pushed", "no `pushed`"),
            ("move a by red: knight, if pushed == []", "no `pushed`"),
            ("move a by cars together: knight, if to on edge", "no `to`"),
            ("move a by cars together: step here", "no `here`"),
            (
                "move a by cars together: slider east, while mover == red",
                "no `mover`",
            ),
            (
                "field f = distance from 'F' by knight, if mover == red",
                "no `mover`",
            ),
            ("move a by cars together: goto edge", "together"),
            (
                "move a by red: slider east, pushing cars",
                "belongs to a `step`",
            ),
            (
                "move a: knight, onto edge, if to on edge",
                "no piece to move",
            ),
        ],
    );
}

#[test]
fn results_are_read_only_by_the_answer() {
    refuse_each(
        MAZE,
        &[
            ("always cost == 3", "cannot read `cost`"),
            ("always cost < 3 or true", "cannot read `cost`"),
            ("always cost < cost", "cannot read `cost`"),
            ("minimize cost then b\nalways b < 3", "cannot read `b`"),
            ("always ways > 0", "cannot read `ways`"),
            ("answer 1 else cost", "cannot read `cost`"),
            ("minimize b\nanswer cost", "not minimized"),
        ],
    );
    refuse("start at 'S'\nanswer cost + ways", "needs a goal");
    refuse("answer arrival[top_left]", "needs a piece");
    refuse(
        &format!("{YARD}answer count(best_cells)"),
        "piece of `start at`",
    );
}

#[test]
fn nothing_is_defined_in_terms_of_itself() {
    refuse_each(
        MAZE,
        &[
            ("let a = a", "itself"),
            ("let f(x) = f([x])\nalways f(1)", "itself"),
            ("tile a = b\ntile b = [a]", "itself"),
            (
                "field f = distance from 'F' by knight, cost f[to]",
                "itself",
            ),
            ("tile a = open\ntile b = a, solid", "solid or sink"),
            (
                "field f = distance from 'F' by knight\ntile a = (f[top_left], 0), sink",
                "solid or sink",
            ),
        ],
    );
    refuse("piece p at p.label\nanswer 0", "itself");
    refuse("board 2 by board.height\nanswer 0", "depend on the board");
    refuse(
        "let n = M\ninput {\nboard chars n by 2\nM\n}\nanswer 0",
        "not been read",
    );
    refuse("input { cases N { N } }\nanswer 0", "not been read");
    refuse("input { cases case { N } }\nanswer 0", "cannot read `case`");
}

#[test]
fn types_do_not_convert() {
    refuse_each(
        MAZE,
        &[
            ("always c == true", "cannot compare"),
            ("always here < here", "cannot compare"),
            ("always [edge, 'a'] == [edge, 'a']", "cannot compare"),
            ("always 'a' + 1 == 'b'", "cannot add"),
            ("always here / 2 == here", "cannot divide"),
            ("always here in outside", "cannot look for"),
            ("always count(outside) > 0", "expected a list"),
            (
                "tile t = ['a', outside]\nmove a: goto t",
                "cannot be listed",
            ),
            ("always outside on edge", "cannot be listed"),
            (
                "always (if true then edge else top_left).row > 0",
                "has no `.row`",
            ),
            ("always min(cells) == here", "numbers or chars"),
            ("always sum([1] else 'a') > 0", "expected a number"),
            ("move a: step [north, diagonal]", "a direction"),
            ("mode m = any of ['a', edge]", "one type"),
            (
                "mode m = 'a' of ['a']\nmove a: set m -= 'a'",
                "expected a char",
            ),
            ("answer [[[1]]]", "cannot be printed"),
            ("answer 9223372036854775808", "64 bits"),
        ],
    );
}

#[test]
fn what_is_missing_is_one_error() {
    refuse(
        "input { N }\ntile a = 1\nstart at a\nmove m: knight\ngoal at edge",
        "no board",
    );
    refuse(
        "move a: knight, if to on edge\nmove b: step east\non enter: if true\ngoal at 'E'",
        "no piece",
    );
    refuse("", "no goal");
}
