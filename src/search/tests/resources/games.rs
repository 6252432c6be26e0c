//! Games with counters and subsets that are spent, regained and tested, in ways that only sometimes
//! make more of them a plain help.

use super::super::dice::{Dice, Game};
use super::super::grids::{CELL_GUARDS, INPUT, STEPS, geometry};

const STARTS: &[&str] = &["top_left", "top_left", "[top_left, (1, 1)]", "left_edge"];
pub const PLACES: &[&str] = &[
    "at bottom_right",
    "at bottom_right",
    "at 5",
    "here.row == H - 1 and here.col > W / 2",
    "here == (H - 1, 1)",
];
pub const COSTS: &[&str] = &[
    ", cost 0",
    ", cost 2",
    ", cost 3000",
    ", cost board[to]",
    ", cost max(1, board[from] + board[to])",
];
pub const SINKS: &[&str] = &["tile pit = 4, sink", "tile drop = outside, sink"];
/// What is ranked and printed, if there is a goal. The special move changes `t`.
const QUESTIONS: &[(&str, &str)] = &[
    ("", ""),
    ("", ""),
    ("", "answer \"yes\" else \"no\""),
    ("", "always cost <= 6 + board[here]"),
    ("", "answer [m.to.row * 100 + m.to.col for m in route]"),
    ("", "answer count(best_cells)"),
    ("", "maximize c then minimize cost"),
    (
        "",
        "field f = arrival of here.row where c > 0\nanswer join(if f[r] == never then -1 else f[r] for r in 0..H)",
    ),
    (
        "",
        "field f = arrival of here\nanswer count(p for p in cells where f[p] != never)",
    ),
    (", set t += 1", "minimize cost then t"),
    (", set t += board[to]", "minimize t then cost"),
    (", set t max= board[to]", "minimize cost then t"),
    (", set t max= board[to]", "minimize t then cost"),
];
const ARRIVALS: &[&str] = &[
    "answer [if arrival[p] == never then -1 else arrival[p] for p in cells]",
    "answer count(p for p in cells where arrival[p] != never)",
    "maximize c\nanswer [if arrival[p] == never then -1 else arrival[p] for p in cells]",
];

pub fn game(dice: &Dice, lines: &[String], sizes: [i64; 2]) -> Game {
    let start = dice.pick(STARTS);
    Game {
        source: format!("{INPUT}\n{}\nstart at {start}", lines.join("\n")),
        input: dice.board(&sizes),
    }
}

pub fn small(dice: &Dice) -> [i64; 2] {
    [dice.between(2, 6), dice.between(2, 6)]
}

/// The clauses for the special move, and the lines that ask something.
fn question(dice: &Dice, condition: &str) -> (&'static str, String) {
    let (effect, asked) = QUESTIONS[dice.between(0, QUESTIONS.len() as i64 - 1) as usize];
    match dice.percent(15) {
        true => ("", dice.pick(ARRIVALS).into()),
        false => (
            effect,
            format!("goal {}{condition}\n{asked}", dice.pick(PLACES)),
        ),
    }
}

/// Declares `c`, and gives the clauses that use it up.
fn counter(dice: &Dice) -> (&'static str, &'static str) {
    match dice.between(0, 7) {
        0 => ("counter c = 0 in 0..3", ", set c += 1"),
        1 => ("counter c = 0 in 0..9", ", if c < 2, set c += 1"),
        2 => ("counter c = 2 in 0..3, capped", ", if c != 0, spend c"),
        3 => ("counter c = 4 in -1..9", ", set c -= board[to] - 1"),
        4 => ("counter c = 6", ", if rich(c + 1), set c = c / 2"),
        5 => ("counter c = 2 in 0..2, wraps", ", spend c"),
        _ => ("counter c = 3", ", spend c"),
    }
}

fn special(dice: &Dice) -> String {
    match dice.percent(35) {
        true => "step orthogonal, onto wall".into(),
        false => format!("{}{}", geometry(dice), dice.maybe(15, CELL_GUARDS)),
    }
}

pub fn counters(dice: &Dice) -> Game {
    let (counter, spend) = counter(dice);
    let conditions = [
        " and c == 0",
        " and c >= 1",
        " and c % 2 == 1",
        " and c == 3",
        " and not rich(c)",
    ];
    let (effect, question) = question(dice, dice.maybe(25, &conditions));
    let tests = [
        ", if c != 1",
        ", if c < 2",
        ", if c == 1 or to on 0",
        ", if rich(c) or to on 0",
        ", if board[to] * c < 6",
        ", if (board[to] - 3) * c < 2",
        ", if to on [0, 1, c]",
        ", cost if c > 1 then 1 else 3",
        ", cost abs(c - 1)",
    ];
    let others = [
        "on enter 2: set c += 1",
        "on enter 2: set c = min(c + 2, 3)",
        "on enter 3: spend c",
        "on enter 3: if c < 2, spend c",
        "on enter 3: if c > 1, set c -= 2",
        "on enter 2: set c = 2",
        "on enter: if c < board[here], set c = board[here]",
        "on enter: if c < board[here], set c = 1",
        "move rest: stay, if board[here] >= c, set c = board[here]",
        "move rest: stay, if c > 1, set c = 1",
        "move rest: stay, if at 2, set c = any of [1, 3]",
        "move rest: stay, if board[here] == c, set c += 1",
        "move rest: stay, if board[here] == c, set c += 2",
        "move dash for k in 1..c: step [k * east, k * south], set c -= k",
        "move dash: slider orthogonal, length 1..c",
        "move dash: slider orthogonal, length 1..c, until blocked",
        "move home: goto 2",
        "then slip: step south, if at 3",
        "then slip: step south, if at 3, if c > 1",
        "counter n = 0 in 0..1, wraps\non move: set n += 1\nmove wait: stay\nalways n == 0 or not at 3",
        "array a[i in 2..3] = 0 of 0..1\non enter 2..3: set a[board[here]] = 1 - a[board[here]]\nalways a[2] == 0 or not at 5",
    ];
    let extra = match dice.between(0, 9) {
        0..3 => dice.pick(&tests),
        3..6 => dice.pick(COSTS),
        _ => "",
    };
    let lines = [
        format!("{counter}\nlet rich(n) = 2 * n > 3"),
        format!("move plain: {}{extra}", dice.pick(STEPS)),
        format!(
            "move special: {}{spend}{effect}{}",
            special(dice),
            dice.maybe(20, COSTS)
        ),
        dice.maybe(55, &others).into(),
        dice.maybe(15, SINKS).into(),
        question,
    ];
    game(dice, &lines, small(dice))
}

/// Every move costs something, so that the best solutions can be counted.
pub fn counted(dice: &Dice) -> Game {
    let (counter, spend) = counter(dice);
    let lines = [
        format!("{counter}\nlet rich(n) = 2 * n > 3"),
        format!(
            "move plain: {}{}",
            dice.pick(STEPS),
            dice.maybe(40, &[", cost 1 + board[to]"])
        ),
        format!("move special: {}{spend}", special(dice)),
        format!(
            "goal {}\nanswer [cost, ways, count(best_cells)]",
            dice.pick(PLACES)
        ),
    ];
    game(dice, &lines, small(dice))
}

/// Two counters and a subset, which may feed each other.
pub fn several(dice: &Dice) -> Game {
    let conditions = [
        " and count(s) == 3",
        " and 2 in s",
        " and 3 not in s",
        " and count(s) == 1",
        " and c + e > 2",
        " and c == e",
    ];
    let (effect, question) = question(dice, dice.maybe(40, &conditions));
    let guards = [
        ", if to not on 5 or 2 in s",
        ", if to not on s",
        ", if to on 0 or to touches s",
        ", if all(k + 1 != board[to] for k in s)",
        ", if some(k > 2 for k in s) or to not on 5",
        ", if sum(k - 3 for k in s) >= 0",
        ", if (2 in s) == (3 in s) or to on 0",
        ", if max(k for k in s else 9) >= board[to]",
        ", cost 4 - count(s)",
    ];
    let others = [
        "move trade: stay, spend c, set e += 1",
        "move trade: stay, set c = e, set e = c",
        "on enter 5: set c -= 3 - count(s)",
        "on enter 5: if 4 not in s, spend e",
        "on enter 5: set s -= 2",
        "on enter 5: set s = [3]",
        "always all(k + 1 not in s for k in s)",
    ];
    let lines = [
        format!(
            "counter c = 3\ncounter e = {}\nsubset s of 2..4",
            dice.pick(&["2", "1 in 0..4, capped", "1 in 0..9"])
        ),
        format!(
            "move plain: {}{}",
            dice.pick(STEPS),
            dice.maybe(70, &guards)
        ),
        format!("move special: {}, spend c{effect}", special(dice)),
        format!(
            "move other: {}, spend e{}",
            dice.pick(STEPS),
            dice.maybe(30, COSTS)
        ),
        "on enter 2..4: set s += board[here]".into(),
        dice.maybe(50, &others).into(),
        question,
    ];
    game(dice, &lines, small(dice))
}

/// More amounts that none covers than a place compares.
pub fn long_fronts(dice: &Dice) -> Game {
    let lines = [
        "subset s of cells\nmove walk: step orthogonal\non enter 0: set s += here".into(),
        format!(
            "goal count(s) >= {} and at bottom_right",
            dice.between(5, 9)
        ),
    ];
    game(dice, &lines, [3, 4])
}
