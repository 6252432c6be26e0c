//! Random games of slots: with lines that are interchangeable, with moves that can be undone, and near misses.

use super::template::Writer;

/// Columns that hold stacks, or arrays of tokens.
pub fn lines(seed: u64) -> (String, String) {
    let mut game = Writer::new(seed);
    let input = game.board(2, 4);
    if game.dice.percent(35) {
        game.line("array a[i in 1..W] = board[(0, i - 1)] % 3 of 0..2");
        game.line("move raise for i in 1..W<<|| where i != 2>>: set a[i] += 1<<|, cost 1 + a[i]|, cost i>>");
        game.some(40, &[
            "move pour for i in 1..W for j in 1..W where <<i != j|i != j|i < j>>: set a[i] -= 1, set a[j] += 1",
            "settle spill for i in 1..W where a[i] == 2<<| and sum(a) > 4>>: set a[i] = 0",
            "always <<count(x for x in a where x == 1) < 3|a[1] < 2>>",
        ]);
        game.line("goal <<sorted(a)[0] == 1|all(a[i] == 1 for i in 1..W)|sum(a) == W + 1|a[W] == 2 and a[1] == 1>>");
    } else {
        game.line("tile balls = 1..5\nlet tops = [p for p in balls where p + north not on balls]");
        game.one(&[
            "move drop for p in tops for q in <<top_edge|top_edge|cells|edge>>: if q on 0<<|| and abs(q.col - p.col) == 1>>, set board[p] = 0, set board[q] = board[p]<<||, cost board[p]|, cost 1 + q.col>>",
            "move turn for c in 0..<<W|board.width>> - 1: set board[(r, c)] = (board[(H - 1 - r, c)] + 1) % 3 for r in 0..H - 1",
        ]);
        game.some(45, &[
            "settle fall for p in balls where p + <<south|south|east>> on 0<<|| and count(tops) > 1>>: set board[p] = 0, set board[p + south] = board[p] for x in [0] where p + south on cells",
            "move melt for p in <<balls|tops>>: if p<<|| + east>> on 2..5, set board[p] = 1",
        ]);
        game.line("goal <<all(p + south on [board[p], outside] for p in cells)|bottom_edge on 0..1 and top_edge touches 1|count(tops) == 1|bottom_right on 1 and top_left on 0|first(board[p] for p in bottom_edge) == 1>>");
    }
    game.line(r#"answer "{cost} <<||{ways % 7}|{[m.cost for m in route]}>>""#);
    (game.text, input)
}

/// Permutations and toggles, with a goal that may be one state.
pub fn undoable(seed: u64) -> (String, String) {
    let mut game = Writer::new(seed);
    let input = game.board(2, 3);
    if game.dice.percent(60) {
        game.line("array a[i in 0..3] = <<(i * 3 + W) % 4|(i + H) % 4|i * W % 3>> of 0..3");
        game.one(&[
            "move flip for k in 1..3: set a[i] = a[k - i] for i in 0..k",
            "move roll for d in <<[1, 3]|[1]>>: set a[i] = a[(i + d) % 4] for i in 0..3",
            "move turn for i in 0..3 for d in <<[1, -1]|[1, -1]|[1]>>: set a[i] = <<(a[i] + d) % 4|a[i] + d>>",
        ]);
        game.some(
            30,
            &[
                "move swap: <<||if a[2] > 0, >>set a[0] = a[1], set a[1] = a[0]",
                "move mix: set a[3] = <<3 - a[3]|a[2]|(a[3] + a[0]) % 4|a[3] * 2 % 4>>",
            ],
        );
        game.line("goal <<a == [0, 1, 2, 3]|a == [0, 1, 2, 3]|all(a[i] == 3 - i for i in 0..3)|all(x == 1 for x in a)|a[0] == 1 and a[1] == 0|a == sorted(a)>>");
    } else {
        game.line("table lit[p in cells] = board[p]\ntile on_now = 1");
        game.line("let near(p) = [q for q in cells where manhattan(p, q) <= <<1|1|0>>]");
        game.line("move press for p in <<cells|top_edge>>: set board[q] = <<if q on 1 then 0 else if q on 0 then 1 else board[q]|if q on 0 then 1 else 0|(board[q] + 1) % 2|5 - board[q]>> for q in near(p)");
        game.line("goal <<cells on 0|cells on 1|count(on_now) == 0|not cells touches 1..5|all(board[p] == lit[top_left] for p in cells)|top_edge on 0>>");
    }
    game.line(r#"answer "{cost}<<||| {ways % 7}>>""#);
    (game.text, input)
}
