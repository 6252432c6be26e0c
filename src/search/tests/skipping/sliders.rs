//! Games of rays.

use super::super::dice::{Dice, Game};
use super::parts::*;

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
        "settle drop: slider south, if at 3, until blocked, spend c",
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
        ", while here not on 2, if to.col % 2 == 0, length 2..6",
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
