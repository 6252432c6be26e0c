//! Random games of the kinds that people write, so that every technique has games that it accepts
//! and near misses that it must decline.

use super::dice::{Dice, Game};

pub const INPUT: &str = "input {\nH W\nboard numbers H by W\n}\ntile wall = 1, solid";
pub const STEPS: &[&str] = &[
    "step orthogonal",
    "step orthogonal",
    "step around",
    "knight",
    "step [east, south]",
    "step leaps(0, 2)",
    "step diagonal",
];
const SLIDERS: &[&str] = &[
    "slider orthogonal",
    "slider diagonal",
    "slider around",
    "slider orthogonal, length 1..3",
    "slider orthogonal, length 2..4",
    "slider orthogonal, length 2",
    "slider orthogonal, until blocked",
    "slider around, length 1..3, until blocked",
    "slider leaps(1, 2)",
    "slider leaps(0, 2)",
];
const STARTS: &[&str] = &[
    "top_left",
    "top_left",
    "top_left",
    "[top_left, top_right]",
    "2",
    "left_edge",
    "(1, 1)",
];
const GOALS: &[&str] = &[
    "at bottom_right",
    "at bottom_right",
    "at bottom_right",
    "at 5",
    "at bottom_edge",
    "here.row == H - 1 and here.col == W - 1",
    "here == (H - 1, 1)",
];
pub const CELL_GUARDS: &[&str] = &[
    ", if board[to] != 3",
    ", if board[to] <= board[from] + 2",
    ", if to not on [4, (1, 1)]",
    ", if (to.row + to.col) % 3 != 1",
    ", if to.col % 2 == 0 or board[to] == 0",
    ", if dir != north",
    ", if to + east not on 2",
    ", onto [0, 1]",
];
pub const COSTS: &[&str] = &[
    ", cost 0",
    ", cost 2",
    ", cost 300",
    ", cost board[to]",
    ", cost 1 + board[from]",
    ", cost sum(board[p] for p in path)",
    ", cost 2 * count(path) + 1",
    ", cost board[to] + count(p for p in path where p on 0)",
    ", cost max(board[p] for p in path else 1)",
];
const RAY_GUARDS: &[&str] = &[
    "if count(path) <= 3",
    "if count(path) >= 2 and board[to] != 3",
    "if count(path) % 2 == 1",
    "if count(path) <= board[from] + c",
    "if abs(to.row - from.row) + abs(to.col - from.col) <= 2",
    "if to.row >= from.row or from.col - to.col == 2",
    "if all(board[p] != 2 for p in path)",
    "if all(board[p] != c + 2 for p in path)",
    "if path on [0, 3..5] and count(path) < 4",
    "if not (path touches 2)",
    "if path not on 0",
    "if all(H > 3 for p in path)",
    "if not all(board[p] == 0 for p in path)",
    "if count(p for p in path where p on 2) == 0",
    "if count(p for p in path where p on 2) == 1",
    "while here + dir not on 2",
    "while dir + here on [0, 3..5]",
    "while here + dir on cells and board[here + dir] < 4",
    "while here - dir not on 2",
    "while here not on 2",
];
const GAP_COSTS: &[&str] = &[
    ", cost abs(to.row - from.row) + 2 * abs(from.col - to.col)",
    ", cost if from.row < to.row then 3 else 1",
    ", cost count(path) * count(path)",
    ", cost 9 + (to - from).col",
];
const DEADLINES: &[&str] = &[
    "always cost <= 6",
    "always cost < 3 + here.col + board[here]",
    "field fire = distance from 4 by step orthogonal\nalways cost < fire[here]",
];

pub fn finish(dice: &Dice, mut lines: Vec<String>, goal: &str) -> Game {
    lines.push(format!("start at {}", dice.pick(STARTS)));
    lines.push(dice.maybe(15, DEADLINES).into());
    lines.push(match dice.between(0, 11) {
        0 => "answer [if arrival[p] == never then -1 else arrival[p] for p in cells]".into(),
        1 => format!(
            "answer {}",
            dice.pick(&[
                "max(arrival[p] for p in open else 0)",
                "min(arrival[p] for p in cells where board[p] > 2 else 7)"
            ])
        ),
        _ => format!("goal {goal}"),
    });
    Game {
        source: format!("{INPUT}\n{}", lines.join("\n")),
        input: dice.board(&[dice.between(1, 7), dice.between(1, 7)]),
    }
}

/// A place to reach, and sometimes one of the `extras` as well.
pub fn goal(dice: &Dice, chance: i64, extras: &[&str]) -> String {
    format!("{}{}", dice.pick(GOALS), dice.maybe(chance, extras))
}

pub fn geometry(dice: &Dice) -> &'static str {
    dice.pick(if dice.percent(65) { STEPS } else { SLIDERS })
}

/// Sliders whose guards are, or are nearly, limits on the ray.
pub fn guarded_rays(dice: &Dice) -> Game {
    let guard = dice.pick(RAY_GUARDS);
    let costs = if dice.percent(50) { COSTS } else { GAP_COSTS };
    let slider = |guard| format!("{}, {guard}{}", dice.pick(SLIDERS), dice.maybe(30, costs));
    let other = match dice.between(0, 3) {
        0 => slider(guard),
        1 => slider(dice.pick(RAY_GUARDS)),
        _ => format!("{}{}", dice.pick(STEPS), dice.maybe(40, GAP_COSTS)),
    };
    let lines = vec![
        "counter c = 2".into(),
        format!("move roll: {}", slider(guard)),
        format!("move other: {other}, spend c"),
    ];
    finish(dice, lines, dice.pick(GOALS))
}

/// Things to collect, and doors.
pub fn collections(dice: &Dice) -> Game {
    let lines = vec![
        "subset held of 2..3".into(),
        format!(
            "move walk: {}, if board[to] < 4 or board[to] - 2 in held{}",
            dice.pick(STEPS),
            dice.maybe(15, COSTS)
        ),
        "on enter 2..3: set held += board[here]".into(),
        dice.maybe(
            25,
            &[
                "on enter 4..5: set held -= board[here] - 2",
                "move drop: stay, set held = []",
                "move leap: knight, if 2 in held",
            ],
        )
        .into(),
    ];
    finish(
        dice,
        lines,
        &goal(
            dice,
            50,
            &[
                " and count(held) == 2",
                " and 3 in held",
                " and 2 not in held",
            ],
        ),
    )
}

/// A piece that faces some way.
pub fn headings(dice: &Dice) -> Game {
    let way = dice.pick(&[
        "step facing",
        "slider facing, length 1..3",
        "slider [left(facing), right(facing)], length 2..3",
        "step [facing, 2 * left(facing)]",
    ]);
    let lines = vec![
        format!(
            "mode facing = {} orthogonal",
            dice.pick(&["east of", "any of"])
        ),
        format!(
            "move go: {way}{}{}{}",
            dice.maybe(60, &[", set facing = dir"]),
            dice.maybe(70, COSTS),
            dice.maybe(20, CELL_GUARDS)
        ),
        dice.maybe(
            70,
            &[
                "move turn: stay, set facing = any of [left(facing), right(facing)]",
                "move turn: stay, set facing = any, cost 5",
            ],
        )
        .into(),
    ];
    finish(dice, lines, &goal(dice, 20, &[" and facing == south"]))
}

/// Straight runs that pay for each cell, on boards long enough for several vectors.
pub fn toll_roads(dice: &Dice) -> Game {
    let ways = dice.pick(&[
        "[left(facing), right(facing)]",
        "[left(facing), right(facing)]",
        "[facing, left(facing)]",
        "orthogonal",
    ]);
    let shortest = dice.between(1, 3);
    let longest = shortest + dice.between(0, 12);
    let cost = dice.pick(&[
        "sum(board[p] for p in path)",
        "7 + sum(board[p] * (2 + dir.col) for p in path)",
        "200 * count(path) + sum(board[p] for p in path)",
        "60 * count(path)",
        "1000 + count(path)",
        "board[to] + count(path)",
    ]);
    let lines = vec![
        format!(
            "mode facing = {} orthogonal",
            dice.pick(&["east of", "any of"])
        ),
        format!(
            "move go: slider {ways}, length {shortest}..{longest}, set facing = dir, cost {cost}{}",
            dice.maybe(10, CELL_GUARDS)
        ),
    ];
    let mut sizes = [dice.between(1, 14), dice.between(1, 6)];
    sizes.rotate_left(dice.between(0, 1) as usize);
    Game {
        input: dice.board(&sizes),
        ..finish(dice, lines, dice.pick(GOALS))
    }
}

/// Jumps to groups of cells, which do or do not depend on where they begin.
pub fn portals(dice: &Dice) -> Game {
    let targets = dice.pick(&[
        "board[here]",
        "board[here], if not at 0",
        "2..5, if at 2..5",
        "board[here] + c",
        "[p for p in cells where p.row == here.row]",
        "[p for p in cells where p.col < here.row or p on 2]",
        "(if at 0 then 2 else 6 / board[here])",
    ]);
    let lines = vec![
        "counter c = 2".into(),
        format!("move walk: {}{}", dice.pick(STEPS), dice.maybe(40, COSTS)),
        format!(
            "move warp: goto {targets}{}{}{}",
            dice.maybe(40, &[", spend c"]),
            dice.maybe(30, COSTS),
            dice.maybe(20, CELL_GUARDS)
        ),
        dice.maybe(
            40,
            &[
                "on enter 2: spend c",
                "on enter 3: if from on 3, spend c",
                "tile pit = 4, sink",
                "on move: if at 2, spend c",
            ],
        )
        .into(),
    ];
    finish(
        dice,
        lines,
        &goal(dice, 50, &[" and c == 0", " and c == 1"]),
    )
}

/// Cells to visit in order.
pub fn tours(dice: &Dice) -> Game {
    let advance = [
        "on enter: if board[here] == n + 1, set n += 1",
        "on enter: if board[here] - n == 1, set n = board[here]",
        "on enter n + 1: set n += 1",
        "on enter: if here == (n % H, n * 2 % W), set n += 1",
        "on enter: if board[here] > n, set n += 1",
        "on move: if at n + 1, set n += 1",
    ];
    let lines = vec![
        "mode form = any of [A, B]\ncounter n = 1 in 1..5, capped".into(),
        format!(
            "move a: {}, if form == A{}",
            dice.pick(SLIDERS),
            dice.maybe(15, CELL_GUARDS)
        ),
        format!(
            "move b: {}, if form == B{}",
            geometry(dice),
            dice.maybe(10, COSTS)
        ),
        format!(
            "move change: stay, set form = any{}",
            dice.maybe(20, &[", if not at 2"])
        ),
        dice.pick(&advance).into(),
    ];
    finish(
        dice,
        lines,
        dice.pick(&[
            "n == 3",
            "n == 4",
            "n >= 2 and at bottom_right",
            "n == 2 and not at 2",
        ]),
    )
}

/// A board with floors.
pub fn towers(dice: &Dice) -> Game {
    let lines = [
        "input {\nL H W\nboard numbers L by H by W\n}\ntile wall = 1, solid\ncounter c = 2\nstart at (0, 0, 0)".into(),
        format!("move plain: {}{}", dice.pick(&["step orthogonal", "slider orthogonal", "step [up, east, south, west]"]), dice.maybe(30, COSTS)),
        format!("move special: {}, spend c", dice.pick(&["step orthogonal, onto wall", "step [2 * up, (1, 1, 1), (-1, 0, 2)]", "slider (1, 0, 1)"])),
        format!("goal {}", dice.pick(&["at (L - 1, H - 1, W - 1)", "here.floor == L - 1 and at 2"])),
    ];
    Game {
        source: lines.join("\n"),
        input: dice.board(&[0; 3].map(|_| dice.between(1, 4))),
    }
}
