//! Games in which a few cells matter.

use super::super::dice::{Dice, Game};
use super::parts::*;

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
        "goal at n + 1 or n == 4\nanswer [if arrival[p] == never then -1 else arrival[p] for p in cells]",
        "field ends = arrival of here where n == 3 and not at 2\nanswer [if ends[p] == never then -1 else ends[p] for p in cells]",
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
