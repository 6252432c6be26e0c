//! The games of these tests. A board has digits: 0 is floor, 1 is wall, and 2 to 5 are the rules'.

use super::super::dice::{Dice, Game};

const INPUT: &str = "input {\nH W\nboard numbers H by W\n}\ntile wall = 1, solid";
const DIRECTIONS: &[&str] = &[
    "orthogonal",
    "orthogonal",
    "orthogonal",
    "around",
    "diagonal",
    "[east, south]",
    "leaps(1, 2)",
    "[east, (0, -3), (3, 1), north, south]",
];
const LENGTHS: &[&str] = &[
    ", length 1..3",
    ", length 1..7",
    ", length 2..4",
    ", length 3..100",
    ", length 1..W / 2",
    ", length 2",
    ", length [1, 3]",
];
const LANDINGS: &[&str] = &[
    ", if board[to] != 3",
    ", if (to.row + to.col) % 3 != 1",
    ", if dir != north",
    ", if to not on [4, (1, 1)]",
    ", cost 0",
    ", cost 2",
    ", cost board[to]",
    ", cost 2 + sign(dir.row)",
];
const ORIGINS: &[&str] = &[
    ", if board[to] <= board[from] + 1",
    ", cost 1 + board[from]",
    ", cost count(path) * count(path)",
    ", if count(path) % 2 == 1",
    ", if board[from] != 2",
];
const SINKS: &[&str] = &["tile pit = 4, sink", "tile pit = [4, outside], sink"];
const STARTS: &[&str] = &["top_left", "top_left", "left_edge", "[top_left, top_right]"];
const GOALS: &[&str] = &["at bottom_right", "at bottom_right", "at 5"];

/// Some boards are wider than a machine word, and some have few walls.
fn board(dice: &Dice) -> String {
    let [height, width] = match dice.between(0, 9) {
        0 => [dice.between(1, 3), dice.between(60, 75)],
        1 => [dice.between(20, 30), dice.between(1, 3)],
        _ => [dice.between(2, 7), dice.between(2, 9)],
    };
    let (walls, others) = (
        dice.between(0, 600 / (height + width)).min(20),
        dice.between(5, 35),
    );
    let digit = |_| match dice.between(0, 99) {
        roll if roll < walls => "1 ".into(),
        roll if roll < walls + others => format!("{} ", dice.between(2, 5)),
        _ => "0 ".to_owned(),
    };
    format!(
        "{height} {width} {}",
        String::from_iter((0..height * width).map(digit))
    )
}

fn game(dice: &Dice, lines: &[&str]) -> Game {
    Game {
        source: format!(
            "{INPUT}\n{}\nstart at {}",
            lines.join("\n"),
            dice.pick(STARTS)
        ),
        input: board(dice),
    }
}

/// A goal, or an answer that shows the cost of every cell.
fn ending(dice: &Dice) -> String {
    match dice.between(0, 5) {
        0..=2 => "answer [if arrival[p] == never then -1 else arrival[p] for p in cells]".into(),
        3 => format!(
            "goal {}\nanswer [p.col for p in route_cells]",
            dice.pick(GOALS)
        ),
        _ => format!("goal {}", dice.pick(GOALS)),
    }
}

/// Sliders with every kind of clause.
pub fn rays(dice: &Dice) -> Game {
    let lengths = [
        ", length 1..board[here] + 1",
        ", length 1..c + 2",
        ", length c..2 + board[here]",
    ];
    let limits = [
        ", if count(path) <= 3 + c",
        ", if 1 < count(path) and count(path) < 6",
        ", if all(board[p] != 2 + c for p in path)",
        ", if all(board[p] <= board[from] + 2 for p in path)",
        ", if not some(p on 2 for p in path where p.row > 0)",
        ", if path on [0, 3..5]",
        ", if not (path touches 2)",
        ", if path touches 2",
        ", while here not on 2",
        ", while here + dir not on 3 or c > 0",
        ", while board[here] == board[from]",
        ", onto [0, 1, 2]",
    ];
    let slider = || {
        let lengths = if dice.percent(60) { LENGTHS } else { &lengths };
        let clauses = if dice.percent(65) { LANDINGS } else { ORIGINS };
        let (length, limit) = (dice.maybe(60, lengths), dice.maybe(40, &limits));
        format!(
            "slider {}{length}{limit}{}",
            dice.pick(DIRECTIONS),
            dice.maybe(50, clauses)
        )
    };
    let others = [
        "move walk: step orthogonal, cost 3",
        "on enter 2: set c = 2",
        "on enter 3: if from on 0, spend c",
        "always cost <= 4 + here.col",
        "settle fall: step south, if at 3",
        "then drift: step played.dir, if at 2",
    ];
    let (counter, other) = match dice.percent(50) {
        true => ("let c = 1".into(), dice.maybe(30, &others[..1])),
        false => (
            format!("counter c = 2\nmove dash: {}, spend c", slider()),
            dice.maybe(50, &others),
        ),
    };
    let roll = format!("move roll: {}", slider());
    game(
        dice,
        &[&counter, &roll, other, dice.maybe(25, SINKS), &ending(dice)],
    )
}

/// Rays with few stops, which may or may not be the same in each layer.
pub fn blocked_rays(dice: &Dice) -> Game {
    let clauses = dice.pick(&[
        ", until blocked",
        ", until blocked",
        ", until blocked, while here not on 2",
        ", until blocked, while board[here] <= board[from] + 2",
        ", until blocked, length 1..4",
        ", until blocked, length [1, 3]",
        ", until blocked, length 1..c + 1",
        ", until blocked, onto [0, 1, 2]",
        ", while board[here] == board[from], if board[to] != board[from]",
        ", while here not on 2, if to not on 0, if board[to] != c + 3",
        ", while here not on c + 2, if to not on 0",
    ]);
    let (directions, cost) = (dice.pick(DIRECTIONS), dice.maybe(30, &ORIGINS[1..3]));
    let slide = format!("move slide: slider {directions}{clauses}{cost}");
    let walk = dice.pick(&[
        "move walk: step orthogonal, spend c",
        "move walk: step orthogonal, cost 3",
    ]);
    game(
        dice,
        &[
            "counter c = 2",
            &slide,
            walk,
            dice.maybe(25, SINKS),
            &ending(dice),
        ],
    )
}

/// Runs that pay for their cells, by a piece that must turn.
pub fn tolls(dice: &Dice) -> Game {
    let turning = "[left(facing), right(facing)]";
    let directions = dice.pick(&[
        turning,
        turning,
        turning,
        "[facing, left(facing)]",
        "[facing, -facing, east]",
    ]);
    let cost = dice.pick(&[
        "cost sum(board[p] for p in path)",
        "cost toll",
        "cost 1 + count(p for p in path where p on 0) * board[to]",
        "cost sum(board[p] * (2 + dir.col) + board[from] for p in path)",
        "cost sum(manhattan(p, to) for p in path)",
        "if path on 0..3, if to on 2..3, cost sum(12 / (4 - board[p]) for p in path)",
        "if sum(board[p] for p in path) % 3 != 1",
    ]);
    let length = dice.maybe(80, LENGTHS);
    let run = format!("move run: slider {directions}{length}, set facing = dir, {cost}");
    let facing = format!(
        "mode facing = {} orthogonal",
        dice.pick(&["east of", "any of"])
    );
    let reader = dice.maybe(
        20,
        &[
            "always facing != west or not at 2",
            "on enter 2: set facing = left(facing)",
        ],
    );
    let toll = "let toll = sum(board[p] + 1 for p in path)";
    game(dice, &[&facing, toll, &run, reader, &ending(dice)])
}

/// Things to collect, and doors.
pub fn vaults(dice: &Dice) -> Game {
    let geometry = match dice.between(0, 9) {
        0..=6 => format!("step {}", dice.pick(DIRECTIONS)),
        _ => format!(
            "slider orthogonal{}",
            dice.maybe(
                60,
                &[
                    ", length 1..3",
                    ", until blocked",
                    ", while here not on 4 or 2 in held"
                ]
            )
        ),
    };
    let door = dice.pick(&[
        ", if to not on 4..5 or board[to] - 2 in held",
        ", if count(held) > 0 or to not on 4",
        ", if to not on 4 or dir == east or 2 in held",
        ", if from not on 4 or 3 in held",
        ", if to not on 4..5 or board[from] + count(held) > 1",
        "",
    ]);
    let clauses = if dice.percent(60) { LANDINGS } else { ORIGINS };
    let walk = format!("move walk: {geometry}{door}{}", dice.maybe(50, clauses));
    let take = dice.pick(&[
        "on enter 2..3: set held += board[here]",
        "on enter 2..3: set held += board[here]",
        "on enter 2..3: if from on 0, set held += board[here]",
        "on enter: if count(held) < 2 and at 2..3, set held += board[here]",
        "move take: stay, if at 2..3, set held += board[here]",
    ]);
    let other = dice.maybe(
        40,
        &[
            "on enter 5: set held = []",
            "move leap: knight, if 2 in held",
            "move leap: knight, if 2 in held, if to on 5, cost 0",
            "move dig: step orthogonal, onto wall, if 3 in held, set held -= 3",
            "move warp: goto 5, if at 2..5",
            "move warp: goto 3, set held -= 2",
            "move hop for d in diagonal: step d, if to on 3, if d.row < count(held)",
            "always count(held) < 2 or not at 5",
            "always held != [3]",
            "always cost < 12",
            "tile pit = 5, sink",
            "tile pit = outside, sink",
        ],
    );
    let goal = dice.pick(&[
        "goal count(held) == 2",
        "goal count(held) == 2",
        "goal at bottom_right",
        "goal 3 in held and at bottom_right",
        "goal at bottom_edge and count(held) == 1",
        "goal here.col == W - count(held)",
    ]);
    game(dice, &["subset held of 2..5", &walk, take, other, goal])
}

/// Cells to visit in order, by a piece that changes its form.
pub fn tours(dice: &Dice) -> Game {
    let way = || {
        let geometry = match dice.between(0, 2) {
            0 => format!("step {}", dice.pick(DIRECTIONS)),
            _ => format!(
                "slider {}{}",
                dice.pick(DIRECTIONS),
                dice.maybe(40, LENGTHS)
            ),
        };
        let own = [
            ", if board[to] != n + 2",
            ", cost n",
            ", if to on 0 or board[to] <= n + 1",
            ", set extra += 1",
        ];
        let clauses = [LANDINGS, LANDINGS, &own, &own, ORIGINS][dice.between(0, 4) as usize];
        format!("{geometry}{}", dice.maybe(40, clauses))
    };
    let moves = format!(
        "move a: {}, if form == A\nmove b: {}, if form == B",
        way(),
        way()
    );
    let ranking = if moves.contains("extra") {
        "minimize cost then extra"
    } else {
        ""
    };
    let change = dice.pick(&[
        "move change: stay, set form = any",
        "move change: stay, set form = any, cost 2",
        "move change: stay, set form = any, if not at n + 1, cost 0",
        "move change for f in [A, B]: stay, set form = f, if not at 2",
        "move change: goto [top_left, 3], set form = any",
        "move change: goto n + 1, set form = any, cost 3",
    ]);
    let advance = dice.pick(&[
        "on enter: if board[here] == n + 1, set n += 1",
        "on enter: if board[here] == n + 1, set n += 1",
        "on enter: if board[here] - n == 1, set n = board[here]",
        "on enter n + 1: set n += 1",
        "on enter: if here == (n % H, n * 2 % W), set n += 1",
        "on move: if at n + 1, set n += 1",
        "on enter 2: set n += 1\non enter: if board[here] == n, set n += 1",
    ]);
    let goal = dice.pick(&[
        "goal n == 3",
        "goal n == 5",
        "goal n >= 2 and at bottom_right",
        "goal n > 2 and at n - 1",
    ]);
    let variables = "mode form = any of [A, B]\ncounter n = 1 in 1..5, capped";
    game(
        dice,
        &[
            variables,
            &moves,
            change,
            advance,
            dice.maybe(20, SINKS),
            goal,
            ranking,
        ],
    )
}
