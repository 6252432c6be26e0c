//! Random games with named choices, arrays, subsets, and a board that changes.

use super::template::Writer;

/// The totals, or those and the route, so far as every move has it.
pub const ANSWER: &str =
    r#"answer "{cost} <<|{ways % 7}|{join(m.name for m in route)} {[m.cost for m in route]}>>""#;

pub fn arrays(seed: u64) -> (String, String) {
    let mut game = Writer::new(seed);
    let input = game.board(3, 3);
    game.line(
        "array a[i in <<0..2|[2, 0, 1, 0]>>] = <<0|i|$n % 2>> of <<0..2|0..i + 1|[2, 0, 1]>>",
    );
    game.line("array b[x in [Left, Right]] = <<false|x == Left>> of [false, true]");
    game.allow(&[
        ('n', "<<a[0]|a[1]|a[2]>>"),
        ('n', "a[<<$n % 3|$n % 3|$n % 3|$n % 4>>]"),
        ('t', "b[<<Left|Right>>]"),
        ('l', "a"),
    ]);
    game.line("move raise for i in <<0..2|[2, 1, 1]|a>><<|| where $t>>: set a[i] += 1");
    game.some(
        35,
        &[
            "move swap for i in 0..2 for j in 0..i where i != j: set a[i] = a[j], set a[j] = a[i]",
            "move flip for k in 1..2: set a[i] = a[k - i] for i in 0..k, cost <<k|0|abs($n)>>",
            "move pour for i in 0..2 for j in 0..2<<| where i != j>>: set a[i] -= 1, set a[j] += 1",
            "move fill: if $t, set a[x % 3] = <<$n % 3|x>> for x in $l<<| where $t>>",
            "move switch for x in [Left, Right]: set b[x] = not b[x]<<|, set a[$n % 3] = $n>>",
            "on move: if $t, set b[Left] = $t<<|, set b[Right] = b[Left]>>",
            "always <<$t or $t|sum(a) <= 4>><<| else \"{a}\">>",
            "show \"{a}\"",
        ],
    );
    game.line("goal <<a == [1, 2, 1]|sum(a) >= 4|a[0] == 1 and $t|a == reversed(sorted(a)) and a[0] > 0>>");
    game.line(ANSWER);
    (game.text, input)
}

pub fn subsets(seed: u64) -> (String, String) {
    let mut game = Writer::new(seed);
    let input = game.board(2, 3);
    game.line("subset s <<|= $L|= [top_left]>> of <<cells|cells|[0, 2, top_left]>>");
    game.line("subset r <<|= [1]|= [x % 2 for x in $l]>> of <<0..1|[1, 0]>>");
    game.allow(&[('L', "s"), ('l', "r"), ('n', "count(s)")]);
    game.line("move take for p in <<cells|edge>><<|| where $t>>: set s += <<p|[p, $p]|[p]>>");
    game.some(35, &[
        "move jump for p in s for d in orthogonal: if p + d on s, set s -= [p, p + d], set s += p + 2 * d",
        "move shift for d in [east, south]: set s += [p + d for p in s], set s -= s",
        "move paint: set s <<=|+=|-=>> $L, cost <<2|0|count(s)|$n>>",
        "move toll: set r += 0, cost 2 / count(s)",
"move note: set r += <<$l|[0, 1]|$n % 2>><<|, set r -= $l>>",
        "on move: if $t, set r -= [0, 1], set r += count(s) % 2",
        "always $t or count(s) < 3",
    ]);
    game.line("goal <<count(s) == 3|$L on s and count(s) > 0|count(r) > 0 and bottom_right on s>>");
    game.line(ANSWER);
    (game.text, input)
}

/// A walker that changes a board of numbers.
pub fn diggers(seed: u64) -> (String, String) {
    let mut game = Writer::new(seed);
    let input = game.board(2, 3);
    game.line("tile wall = <<1|1|[p for p in cells where board[p] == 1]>>, solid");
    game.line("tile hole = <<5|5|[5, outside]>>, sink");
    game.line("tile beside = [p for p in cells where p + east on <<wall|0>>]");
    game.line("let zeros = count(p for p in cells where p on 0)");
    game.line("table drawn[p in cells] = board[p] + <<0|zeros>>");
    game.line("field away = distance from <<0|beside>> by step orthogonal");
    game.line("counter digs = <<1|2|min(zeros, 2)>>\nstart at <<top_left|top_left|beside>>");
    game.allow(&[
        ('p', "here"),
        ('n', "<<zeros|digs|drawn[top_left]|min(away[here], 3)>>"),
        ('L', "<<wall|beside>>"),
        ('t', "$p on hole"),
    ]);
    game.line("move walk: <<step|slider>> orthogonal<<||, if $t|, onto $L>>");
    game.one(&[
        "move dig: step orthogonal, onto wall, set board[to] = 0, spend digs",
        "move build for d in orthogonal<<| where here + d on cells| where here + d on open| where here + d on 0>>: set board[here + d] = <<0|1|5>>, spend digs",
        "move shove: step orthogonal, onto wall, if to + dir on 0, set board[to] = 0, set board[to + dir] = 1",
        "move flood for v in 0..1: set board[p] = v for p in connected($p, $L), spend digs",
    ]);
    game.some(
        25,
        &[
            "move poke: set board[$p] = $n % 3, set board[bottom_right] <<=|+=|-=>> 1, spend digs",
            "on enter <<3|4|[3, 4]>>: set board[here] = <<0|1|5>>",
            "on move: if $t, set board[top_right] = 0",
            "always $t or at 0",
            "show p as 'o' for p in beside, red",
        ],
    );
    game.line("goal <<at bottom_right|at right_edge and digs < 2|at bottom_edge and $t|count(wall) == 0|digs == 0>>");
    game.forget();
    game.one(&[
        ANSWER,
        r#"answer "{cost} {zeros} {count(wall)} {[p.col for p in route_cells]}""#,
    ]);
    (game.text, input)
}

/// A board of chars, and no piece.
pub fn lights(seed: u64) -> (String, String) {
    let mut game = Writer::new(seed);
    let (height, width) = (game.dice.between(1, 2), game.dice.between(2, 3));
    let row = |_| {
        (0..width)
            .map(|_| game.dice.pick(&[".", ".", "*", "o"]))
            .collect::<String>()
            + "\n"
    };
    let input = (0..height).map(row).collect();
    game.line("let near(p) = [q for q in cells where manhattan(p, q) << <= 1|== 1>>]");
    game.one(&[
        "move press for p in cells: set board[q] = if q on '*' then '.' else '*' for q in near(p)",
        "move paint for c in distinct(board[p] for p in cells): set board[p] = c for p in connected(top_left, board[top_left])",
        "move swap for p in cells for q in near(p): set board[p] = board[q], set board[q] = board[p]",
    ]);
    game.some(30, &[
        "move burst for p in cells where p not on '.': set board[q] = '.' for q in connected(p, board[p]), cost 2",
        "move roll for d in [east, south]: set board[p + d] = board[p] for p in cells<< where p + d on cells|>>",
        "settle fall for p in cells where p on 'o' and p + <<south|east>> on '.': set board[p] = '<<.|*>>', set board[bottom_right] = 'o'",
        "always count(p for p in cells where p on '*') < 5",
    ]);
    game.line(
        "goal <<cells on '.'|cells on board[top_left]|bottom_right on '*' and top_left on '.'>>",
    );
    game.line(ANSWER);
    (game.text, input)
}
