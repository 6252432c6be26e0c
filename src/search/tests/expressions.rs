//! Random games whose clauses are random well-typed expressions, to try all of the lowering.

use super::dice::{Dice, Game};

const PRELUDE: &str = "input {
H W
board numbers H by W
}
tile wall = 1, solid
mode m = east of orthogonal
mode spot = top_left of cells
subset s of 2..4
subset marked of [top_right, bottom_left]
let table = [[1, 2], [0], [], [3, 1, 2]]
let squares = [i * i % 5 for i in 0..20]
let twice(x) = x + x
let near(p) = [p + d for d in orthogonal where p + d on open]
field far = distance from 2 by step orthogonal, cost 1 + board[to] % 2";

/// Templates. `N` is a number, `T` a truth, `P` a position, `L` a list of numbers, `Q` a list of
/// positions and `X` a place; `i` and `p` are a comprehension's variable.
const NUMBERS: &[&str] = &[
    "(N + N)",
    "(N - N)",
    "(N * N)",
    "(N / 2)",
    "(N % 3)",
    "(N % -2)",
    "(7 / (abs(N) + 1))",
    "(-N)",
    "twice(N)",
    "min(N, N)",
    "max(N, N)",
    "gcd(N, N)",
    "lcm(N, 2)",
    "popcount(abs(N))",
    "(if T then N else N)",
    "P.row",
    "P.col",
    "count(L)",
    "count(Q)",
    "sum(L)",
    "max(L else N)",
    "min(L else N)",
    "first(L else N)",
    "squares[N % 21]",
    "[N, N, N][N % 3]",
    "sum(i * N for i in L where i != N)",
    "(if P on cells then 1 else 0)",
    "min(far[P], 9)",
    "first(p.row for p in Q where p on X else N)",
    "(if count(s) > 1 then s[1] else N)",
];
const TRUTHS: &[&str] = &[
    "(N < N)",
    "(N == N)",
    "(N >= N)",
    "(N != N)",
    "(T and T)",
    "(T or T)",
    "(not T)",
    "(P == P)",
    "(P on X)",
    "(P on X)",
    "(Q on X)",
    "(Q touches X)",
    "(X touches X)",
    "(N in L)",
    "(P in Q)",
    "(L == L)",
    "all(i < N for i in L)",
    "some(p on X for p in Q)",
    "(far[P] < far[P])",
];
const POSITIONS: &[&str] = &[
    "(P + P)",
    "(P - P)",
    "(N, N)",
    "(N * P)",
    "left(P)",
    "right(P)",
    "(if T then P else P)",
    "first(Q else P)",
    "orthogonal[N % 4]",
    "left_edge[N % 2]",
];
const NUMBER_LISTS: &[&str] = &[
    "[N, N]",
    "(N % 4..N % 5)",
    "[i + N for i in L where T]",
    "table[N % 4]",
    "(if T then L else L)",
    "[board[p] for p in Q where p on cells]",
];
const POSITION_LISTS: &[&str] = &[
    "[P, P]",
    "near(P)",
    "[p + P for p in Q]",
    "[p for p in Q where p on X]",
    "(if T then Q else Q)",
    "leaps(N % 3, N % 2)",
    "[(i, N) for i in L]",
];
const PLACES: &[&str] = &["N", "P", "L", "Q", "[X, X]", "wall", "edge"];

struct Writer<'d> {
    dice: &'d Dice,
    /// The positions that the clause may read.
    loci: &'static [&'static str],
}

impl Writer<'_> {
    fn leaf(&self, kind: char) -> String {
        let (dice, locus) = (self.dice, self.dice.pick(self.loci));
        match kind {
            'N' if dice.percent(30) => dice.between(0, 4).to_string(),
            'N' if dice.percent(40) && locus != "dir" => {
                format!("(if {locus} on cells then board[{locus}] else 2)")
            }
            'N' => dice.pick(&["c", "c", "H"]).into(),
            'T' => format!("(c {} 1)", dice.pick(&["<", "!=", ">="])),
            'P' => dice
                .pick(&[locus, locus, locus, "m", "spot", "south", "bottom_right"])
                .into(),
            'L' => dice.pick(&["s", "s", "[2, 0]", "squares"]).into(),
            'Q' if self.loci.contains(&"dir") && dice.percent(40) => "path".into(),
            'Q' => dice
                .pick(&["marked", "wall", "diagonal", "top_edge"])
                .into(),
            _ => dice.pick(&["0", "2..3", "open", "s", "marked"]).into(),
        }
    }

    /// Fills in the capital letters that stand for a type.
    fn fill(&self, template: &str, depth: u32) -> String {
        let expand = |kind: char| {
            let options = match kind {
                'N' => NUMBERS,
                'T' => TRUTHS,
                'P' => POSITIONS,
                'L' => NUMBER_LISTS,
                'Q' => POSITION_LISTS,
                'X' => PLACES,
                other => return other.to_string(),
            };
            if depth == 0 || self.dice.percent(25) {
                self.leaf(kind)
            } else {
                self.fill(self.dice.pick(options), depth - 1)
            }
        };
        template.chars().map(expand).collect()
    }
}

pub fn any_rules(dice: &Dice) -> Game {
    let write = |loci, template: &str| Writer { dice, loci }.fill(template, 2);
    let mut lines = vec![
        PRELUDE.to_owned(),
        format!(
            "counter c = 1 in 0..2{}",
            dice.pick(&["", ", wraps", ", capped"])
        ),
    ];
    lines.push(
        dice.maybe(
            25,
            &[
                "tile pit = 5, sink",
                "tile pit = outside, sink",
                "tile pit = [outside, 4], sink",
            ],
        )
        .into(),
    );
    let has_second_total = dice.percent(20);
    let effects = [
        ", set c = N",
        ", set c += N",
        ", set s += N",
        ", set s -= N",
        ", set s = L",
        ", set m = P",
        ", set marked += P",
        ", set spot = first(top_edge)",
    ];
    let choices = [", set c = any of L", ", set m = any of Q", ", set c = any"];
    for name in ["a", "b"] {
        let geometries = [
            "step orthogonal",
            "step around",
            "step Q",
            "step P",
            "stay",
            "goto X",
            "slider orthogonal",
            "slider Q, until blocked",
            "slider around, length N",
            "slider orthogonal, length L",
            "slider orthogonal, while T",
            "slider orthogonal, onto X",
            "step orthogonal, onto X",
        ];
        let geometry = write(&["here", "from"], dice.pick(&geometries));
        let effect = if dice.percent(20) {
            dice.pick(&choices)
        } else {
            dice.maybe(60, &effects)
        };
        let bonus = if has_second_total {
            dice.maybe(70, &[", set extra += abs(N)"])
        } else {
            ""
        };
        let clauses = format!(
            "{}{effect}{}{bonus}",
            dice.maybe(45, &[", if T"]),
            dice.maybe(30, &[", cost abs(N)"])
        );
        lines.push(format!(
            "move {name}: {geometry}{}",
            write(&["from", "to", "to", "dir"], &clauses)
        ));
    }
    lines.push(dice.maybe(50, &["move walk: step orthogonal"]).into());
    if dice.percent(40) {
        lines.push(write(
            &["here", "from"],
            &format!(
                "on enter {}: if T{}",
                dice.maybe(50, &["X"]),
                dice.pick(&effects)
            ),
        ));
    }
    lines.push(write(
        &["here"],
        dice.maybe(15, &["on move: set c += N", "always T or c == 1"]),
    ));
    lines.push(if has_second_total {
        dice.pick(&["minimize cost then extra", "minimize extra then cost"])
            .into()
    } else {
        write(&["here"], dice.maybe(15, &["always cost <= 3 + abs(N)"]))
    });
    lines.push(format!("start at {}", dice.pick(&["top_left", "top_edge"])));
    lines.push(write(
        &["here"],
        dice.pick(&[
            "goal at bottom_right",
            "goal here.row > 0 and T",
            "goal at bottom_edge and T",
        ]),
    ));
    lines.push(
        if has_second_total {
            ""
        } else {
            dice.maybe(
                30,
                &[
                    "answer [cost, ways]",
                    "answer [p.row * W + p.col for p in best_cells]",
                ],
            )
        }
        .into(),
    );
    Game {
        source: lines.join("\n"),
        input: dice.board(&[dice.between(2, 4), dice.between(1, 4)]),
    }
}

/// Comprehensions over places, which are compiled by themselves.
pub fn any_sweep(dice: &Dice) -> Game {
    let items = [
        "board[p]",
        "p.row * p.col",
        "arrival[p]",
        "(if p on edge then 3 else -board[p])",
    ];
    let filters = [
        " where board[p] % 2 == 0",
        " where p not on wall",
        " where p.row > p.col",
        " where p + east on 0",
        " where board[p] > 7",
    ];
    let (item, source, filter) = (
        dice.pick(&items),
        dice.pick(&["cells", "open", "edge"]),
        dice.maybe(70, &filters),
    );
    let answer = match dice.between(0, 3) {
        0 => format!("[q.row * 9 + q.col for q in [p for p in {source}{filter}]]"),
        1 => format!(
            "if {}({item} > 1 for p in {source}{filter}) then 1 else 0",
            dice.pick(&["all", "some"])
        ),
        _ => format!(
            "{}({item} for p in {source}{filter} else -5)",
            dice.pick(&["min", "max", "max", "sum", "count", "first"])
        ),
    };
    let source = format!(
        "input {{\nH W\nboard numbers H by W\n}}\ntile wall = 1, solid\nmove walk: step orthogonal\nstart at top_left\nanswer {answer}"
    );
    Game {
        source,
        input: dice.board(&[dice.between(1, 5), dice.between(1, 5)]),
    }
}
