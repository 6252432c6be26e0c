//! Random games in words that the compiler restates, and near misses that it must leave as they are.

use super::dice::{Dice, Game};
use super::grids::{CELL_GUARDS, COSTS, INPUT, STEPS, finish, geometry, goal};
use crate::search::{Request, Technique, solve};
use crate::testing::with_model;

const JUMPS: &[&str] = &[
    "goto [here + d for d in leaps(1, 2)]",
    "goto [d + here for d in around]",
    "goto [here - d for d in orthogonal where here + d not on 2]",
    "goto [here + (i / 5 - 2, i % 5 - 2) for i in 0..24]",
    "goto [here + north + east, here, here + c * south, here + (1, 0)]",
    "goto (here.row + 1, here.col - board[here])",
    "goto [(2, 2) - here, here + east]",
    "goto [(here.col, here.row), here + south]",
    "goto [here + here, here + south, (here.row, 0)]",
    "goto [here + east, 3]",
];
const LOOKS_AHEAD: &[&str] = &[
    ", if board[here + dir] != 2",
    ", if dir + from not on [3, (1, 1)]",
    ", if here + dir + dir not on 1",
    ", if here - dir not on 2",
    ", if (here.row + dir.col, here.col + dir.row) not on 2",
    ", if (to.row, to.col) not on 3",
    ", if (to.col, to.row) not on 3",
    ", cost (here + dir).row",
];
const ENTRIES: &[&str] = &[
    "on enter: if abs(to.row - from.row) + abs(to.col - from.col) == 3, spend c",
    "on enter: if to.row == from.row, spend c",
    "on enter 2: if from.col < to.col, set c = 2",
    "on enter: if to == from, spend c",
];
const SINKS: &[&str] = &[
    "tile pit = 4, sink",
    "tile pit = [2, top_left], sink",
    "tile pit = [1, bottom_right], sink",
    "tile pit = [3, outside], sink",
];

/// Steps written as jumps or with `here + dir`, distances read by `on` rules, and sinks.
pub fn displacements(dice: &Dice) -> Game {
    let movement = || {
        let way = match dice.between(0, 9) {
            0..4 => dice.pick(JUMPS),
            4..8 => dice.pick(STEPS),
            _ => geometry(dice),
        };
        format!(
            "{way}{}{}",
            dice.maybe(50, LOOKS_AHEAD),
            dice.maybe(10, CELL_GUARDS)
        )
    };
    let lines = vec![
        "counter c = 2".into(),
        format!("move plain: {}", movement()),
        format!("move special: {}, spend c", movement()),
        dice.maybe(30, &["move rest: stay, spend c, if here + dir not on 3"])
            .into(),
        dice.maybe(50, ENTRIES).into(),
        dice.maybe(40, SINKS).into(),
    ];
    finish(
        dice,
        lines,
        &goal(dice, 30, &[" and c == 0", " and c == 1"]),
    )
}

/// One piece that has a name.
pub fn named_pieces(dice: &Dice) -> Game {
    const READS: &[&str] = &[
        ", if me not on 2",
        ", if to not on me",
        ", if me.row <= to.row or to on 0",
        ", if mover.label != board[to] or c > 0",
        ", if path not on me",
        ", onto [me, 0, 2]",
    ];
    let movers = || {
        dice.pick(&[
            "me",
            "me",
            "me",
            "[me, me]",
            "[p for p in [me] where p.col != c + 2]",
        ])
    };
    let special = dice.pick(&[
        "knight",
        "stay",
        "step orthogonal, pushing me",
        "slider around, while here.row >= me.row",
        "goto [me, 3]",
        "goto [here + d for d in diagonal]",
    ]);
    let lines = [
        format!("{INPUT}\ncounter c = 2"),
        format!(
            "piece me at {}",
            dice.pick(&["top_left", "top_left", "top_right", "(H / 2, W / 2)"])
        ),
        format!(
            "move plain by {}: {}{}{}",
            movers(),
            geometry(dice),
            dice.maybe(30, READS),
            dice.maybe(25, COSTS)
        ),
        format!(
            "move special by {}: {special}{}, spend c",
            movers(),
            dice.maybe(30, READS)
        ),
        dice.maybe(
            40,
            &[
                "move rest: stay, if me on 2, set c = 2",
                "move rest: set c = me.col % 3",
                "move tilt by me together: slider south, until blocked",
            ],
        )
        .into(),
        dice.maybe(
            40,
            &[
                "on enter 2: if me.row == to.row, spend c",
                "on move: if me on 3, spend c",
                "on enter: if from.row < mover.row, spend c",
            ],
        )
        .into(),
        dice.maybe(30, &["always me not on 4", "always cost <= 4 + me.col"])
            .into(),
        dice.maybe(20, SINKS).into(),
        format!(
            "goal {}",
            dice.pick(&[
                "me on bottom_right",
                "me touches 5",
                "me.row == H - 1 and c == 1",
                "bottom_left on me"
            ])
        ),
        dice.maybe(15, &["answer ways"]).into(),
    ];
    Game {
        source: lines.join("\n"),
        input: dice.board(&[dice.between(1, 7), dice.between(1, 7)]),
    }
}

/// Loops over records, whose filters do or do not pick them out by a key.
pub fn links(dice: &Dice) -> Game {
    let filter = || {
        dice.pick(&[
            "e.a == v",
            "v == e.b",
            "e.a == v or e.b == v",
            "e.a == v or e.w == 0",
            "e.a == v and e.w > 1",
            "e.w > 1 and e.a == v",
            "not (e.a != v)",
            "e.a != v",
            "e.a == v or e.b > v",
            "(if e.a == v then e.w > 0 else e.b == v + 1)",
            "(if e.a != v then false else e.w != 2)",
            "(if e.a == v then false else e.w == 2)",
            "e.a - v == 0",
            "(e.a, e.b) == here",
            "e.a + e.b == here.row + v",
            "e.w != 0 and 6 / e.w == v",
            "e.w == 9 and e.a == 6 / v",
            "e.a == v or 9 / (e.a + e.b + e.w - 1) == v",
        ])
    };
    let count = dice.between(13, 20);
    let records: String = (0..count)
        .flat_map(|_| [5, 5, 3])
        .map(|most| format!(" {}", dice.between(0, most)))
        .collect();
    let lines = [
        "input {\nH W\nboard numbers H by W\nM\nes = records M { a b w }\n}".into(),
        "counter v = 0 in 0..5\nstart at top_left\nmove walk: step orthogonal, cost 3".into(),
        format!(
            "move follow: set v = any of [e.a + e.b - v for e in es where {}], cost 1 + sum(e.w for e in es where {})",
            filter(),
            filter()
        ),
        format!(
            "move warp: goto [(e.b, e.w) for e in es where {}], cost first(e.w + e.b for e in es where {} else 2)",
            filter(),
            filter()
        ),
        format!(
            "always v < 4 or {}",
            match dice.between(0, 2) {
                0 => format!("all(not ({}) for e in es)", filter()),
                1 => format!("some({} for e in es)", filter()),
                _ => format!("count(e for e in es where {}) % 2 == 0", filter()),
            }
        ),
        dice.pick(&[
            "goal v == 5 and at bottom_right",
            "answer [if arrival[p] == never then -1 else arrival[p] for p in cells]",
        ])
        .into(),
    ];
    Game {
        source: lines.join("\n"),
        input: format!(
            "{}{count}{records}",
            dice.board(&[dice.between(1, 3), dice.between(1, 4)])
        ),
    }
}

#[test]
fn more_jumps_are_never_worse_in_any_words() {
    let unnamed = "start at top_left\ngoal at bottom_right";
    for rules in [
        format!("move a: goto [here + d for d in orthogonal]\nmove b: goto [here + d for d in leaps(1, 2)], spend c\n{unnamed}"),
        format!("move a: step orthogonal, if board[here + dir] == 0\nmove b: knight, spend c\n{unnamed}"),
        format!("move a: step orthogonal\nmove b: knight\n{}\n{unnamed}", ENTRIES[0]),
        format!("tile pit = (0, 1), sink\nmove a: step orthogonal\nmove b: knight, spend c\n{unnamed}"),
        "piece me at top_left\nmove a by me: step orthogonal\nmove b by me: knight, spend c\ngoal me on bottom_right".into(),
    ] {
        let source = format!("board 30 by 30\ncounter c = 1\n{rules}");
        let outcome = with_model(&source, "", |model| solve(model, &Request::default()).unwrap());
        assert!(outcome.stats.techniques.contains(&Technique::Dominance), "{source}");
        assert_eq!(outcome.findings.unwrap().totals[0], 2 * 29 - 2, "{source}");
    }
}
