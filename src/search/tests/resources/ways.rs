//! Games in which one counter limits the way: for bisection, for bounds, and for exact times.

use super::super::dice::{Dice, Game};
use super::super::grids::{CELL_GUARDS, STEPS, geometry};
use super::games::{COSTS, PLACES, SINKS, game, small};

/// A level that is ranked alone, and a mode that each move chooses afresh.
pub fn crossings(dice: &Dice) -> Game {
    let (change, ranking) = match dice.percent(50) {
        true => ("min=", "maximize"),
        false => ("max=", "minimize"),
    };
    let lines = [
        format!(
            "counter c = {}\nmode bridged = any of [false, true]",
            dice.between(0, 4)
        ),
        format!(
            "move walk: {}, set bridged = any{}",
            geometry(dice),
            dice.maybe(25, &[", if not bridged or to on 0", ", if c != 1"])
        ),
        dice.maybe(15, &["move leap: knight, spend c"]).into(),
        format!(
            "on enter: if bridged, spend c\non enter: if not bridged, set level {change} (here.row * 37 + here.col * 11 + board[here]) % 23 - 9"
        ),
        format!(
            "goal {}{}\n{ranking} level",
            dice.pick(PLACES),
            dice.maybe(15, &[" and not bridged"])
        ),
    ];
    game(dice, &lines, small(dice))
}

/// A stock of faster moves, on boards with room for a bound to be wrong. Some are wider than a machine
/// word, with more in stock than a byte holds.
pub fn journeys(dice: &Dice) -> Game {
    let (stock, sizes) = match dice.percent(1) {
        true => (dice.between(250, 260), [2, dice.between(65, 70)]),
        false => (dice.between(0, 5), [dice.between(3, 9), dice.between(3, 9)]),
    };
    let (counter, spend) = match dice.percent(70) {
        true => (
            format!("counter c = {stock}"),
            dice.pick(&[
                "spend c",
                "spend c",
                "set c -= 2",
                "set c -= 1 + abs(board[to])",
            ]),
        ),
        false => (format!("counter c = 0 in 0..{stock}"), "set c += 1"),
    };
    let (effect, ranking) = match dice.between(0, 9) {
        0 | 1 => (", set t += 1", "minimize cost then t"),
        2 => (", set t += 3", "minimize t then cost"),
        3 => ("", "always cost <= H + W - board[here]"),
        _ => ("", ""),
    };
    let others = [
        "move home: goto (H / 2, W - 1)",
        "move warp: goto 2, if at 3, cost 0",
        "move roll: slider east",
        "on enter 2: set c = 1",
        "on enter 3: if c < 2, spend c",
        "on enter 3: spend c",
        "mode m = east of [east, (2, 2)]\nmove go: step m, set m = any",
    ];
    let extra = || format!("{}{}", dice.maybe(15, CELL_GUARDS), dice.maybe(20, COSTS));
    let fast = dice.pick(&[
        "knight",
        "knight",
        "step orthogonal, onto wall",
        "step leaps(0, 3)",
    ]);
    let lines = [
        counter,
        format!("move plain: {}{}", dice.pick(&STEPS[..3]), extra()),
        format!("move special: {fast}, {spend}{effect}{}", extra()),
        dice.maybe(35, &others).into(),
        dice.maybe(20, SINKS).into(),
        format!(
            "goal {}{}\n{ranking}",
            dice.pick(PLACES),
            dice.maybe(15, &[" and c >= 1", " and c == 1"])
        ),
    ];
    game(dice, &lines, sizes)
}

/// A goal that must be met after exactly so many turns.
pub fn timed(dice: &Dice) -> Game {
    let turns = dice.between(0, 25);
    let (counter, tick, end) = match dice.between(0, 2) {
        0 => (format!("counter c = {turns}"), ", spend c", 0),
        1 => ("counter c = 2 in 0..22".into(), ", set c += 1", turns),
        _ => (
            format!("counter c = 0 in 0..{turns}\non move: set c += 1"),
            "",
            turns,
        ),
    };
    let others = [
        &format!("move wait: stay, if at 2{tick}"),
        &format!("move home: goto top_left, if at 3{tick}"),
        &format!("mode m = east of orthogonal\nmove turn: step m, set m = right(m){tick}"),
        "move slip: step south",
        "on enter 3: spend c",
        "always c % 3 == 0 or not at 2",
        "tile pit = 4, sink",
    ];
    let steps = dice.pick(&[
        "step orthogonal",
        "knight",
        "step [east, south, (-1, -1)]",
        "slider orthogonal, until blocked",
    ]);
    let lines = [
        counter,
        format!("move go: {steps}{tick}{}", dice.maybe(25, CELL_GUARDS)),
        dice.maybe(60, &others).into(),
        format!(
            "goal c == {end} and at {}",
            dice.pick(&["2", "top_left", "(1, 1)", "bottom_edge"])
        ),
        dice.maybe(50, &["answer \"yes\" else \"no\""]).into(),
    ];
    game(dice, &lines, small(dice))
}
