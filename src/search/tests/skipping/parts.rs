//! What the games of these tests are made of. A board has digits: 0 is floor, 1 is wall, and 2 to 5 are the rules'.

use super::super::dice::{Dice, Game};

pub const INPUT: &str = "input {\nH W\nboard numbers H by W\n}\ntile wall = 1, solid";
pub const DIRECTIONS: &[&str] = &[
    "orthogonal",
    "orthogonal",
    "orthogonal",
    "around",
    "diagonal",
    "[east, south]",
    "leaps(1, 2)",
    "[east, (0, -3), (3, 1), north, south]",
];
pub const LENGTHS: &[&str] = &[
    ", length 1..3",
    ", length 1..7",
    ", length 2..4",
    ", length 3..100",
    ", length 1..W / 2",
    ", length 2",
    ", length [1, 3]",
];
pub const LANDINGS: &[&str] = &[
    ", if board[to] != 3",
    ", if (to.row + to.col) % 3 != 1",
    ", if dir != north",
    ", if to not on [4, (1, 1)]",
    ", cost 0",
    ", cost 2",
    ", cost board[to]",
    ", cost 2 + sign(dir.row)",
];
pub const ORIGINS: &[&str] = &[
    ", if board[to] <= board[from] + 1",
    ", cost 1 + board[from]",
    ", cost count(path) * count(path)",
    ", if count(path) % 2 == 1",
    ", if board[from] != 2",
];
pub const SINKS: &[&str] = &["tile pit = 4, sink", "tile pit = [4, outside], sink"];
pub const STARTS: &[&str] = &["top_left", "top_left", "left_edge", "[top_left, top_right]"];
pub const GOALS: &[&str] = &["at bottom_right", "at bottom_right", "at 5"];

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

pub fn game(dice: &Dice, lines: &[&str]) -> Game {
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
pub fn ending(dice: &Dice) -> String {
    match dice.between(0, 5) {
        0..=2 => "answer [if arrival[p] == never then -1 else arrival[p] for p in cells]".into(),
        3 => format!(
            "goal {}\nanswer [p.col for p in route_cells]",
            dice.pick(GOALS)
        ),
        4 if dice.percent(30) => format!("goal {}\nanswer count(best_cells)", dice.pick(GOALS)),
        _ => format!("goal {}", dice.pick(GOALS)),
    }
}
