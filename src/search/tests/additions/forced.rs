//! Random games with forced moves, and with pieces that overlap.

use super::state::ANSWER;
use super::template::Writer;

/// One piece, which drifts and falls.
pub fn currents(seed: u64) -> (String, String) {
    let mut game = Writer::new(seed);
    let input = game.board(4, 4);
    game.line("tile wall = 1, solid\ntile hole = <<5|[5, outside]|9>>, sink");
    game.line("counter c = <<0|any>> in 0..2<<|, wraps|, capped>>\nstart at <<top_left|top_edge>>");
    game.allow(&[('p', "here"), ('n', "c")]);
    game.line(
        "move walk for k in <<[1]|[2, 1]|[1, board[here]]>>: step [k * d for d in orthogonal]",
    );
    game.some(30, &[
        "move wait for k in [0]: stay",
        "move dash for k in 1..2: slider orthogonal, length k, cost k",
        "then drift: step <<south|[east, south]|played.dir|left(played.dir)>>, if <<at 2..5|$t>><<|, cost 2>>",
        "then slide: slider played.dir, <<until blocked|length 2>>, if played.k == 1",
        "then tire: if played.name == \"walk\", set c <<+= 1|= any|= any of [c, $n]>>",
        "then hop for p in [$p, played.from]: goto p, if $t",
        "settle fall: step south<<|, cost 1|, if $t>>",
        "settle blow: step <<east|[east, west]>>, if at <<2|3|2..4>>",
        "settle rest: if c > 0 and $t, spend c",
        "on enter <<2|3..5>>: set c += 1",
        "on move: set c = <<0|$n % 3>>",
        "always <<not at 4|cost <= 5|$t or c == 0>>",
    ]);
    game.line("goal <<at bottom_right|at right_edge and c == 1|at bottom_edge and $t|at hole>>");
    game.one(&[
        ANSWER,
        "answer [[m.k, m.to.row, m.to.col, m.cost] for m in route]",
        "answer [cost, count(best_cells)]",
    ]);
    (game.text, input)
}

/// A keeper, crates and ghosts.
pub fn crowds(seed: u64) -> (String, String) {
    let mut game = Writer::new(seed);
    let input = game.board(3, 4);
    game.line("tile wall = 1, solid\ntile hole = <<5|9|outside>>, sink");
    game.line("piece keeper at top_left<<|||, overlapping>>");
    game.line("pieces crates <<at (0, 1)|at [(0, 1), (1, 1)]|shaped [(0, 1), (1, 1)]>><<||, overlapping>>");
    game.line("pieces ghosts at <<bottom_right|bottom_right|top_left|(1, 1)>>, overlapping");
    game.line("let towards = [(0, sign(keeper.col - here.col)), (sign(keeper.row - here.row), 0)]");
    game.allow(&[
        ('p', "<<keeper.at|ghosts[0].at|crates[0].at>>"),
        ('L', "<<crates|ghosts>>"),
    ]);
    game.line(
        "move walk by keeper: step orthogonal<<|, pushing crates|, pushing [crates, ghosts]>>",
    );
    game.some(25, &[
        "move wait by keeper: stay",
        "move tilt by [keeper, <<crates|ghosts>>] together: <<step|slider>> [east, south], cost 2",
        "then chase by ghosts<< for d in towards: step d|: step towards>><<|, if $t>>",
        "then slide by played.pushed: slider played.dir, until blocked",
        "then follow by <<crates|reversed(crates)|[ghosts, crates] together>>: step played.dir",
        "settle fall by <<crates|[keeper, crates]|crates together>>: step south<<|, cost 1>>",
        "settle shove by ghosts: step west, pushing crates, if $t",
        "always <<not ghosts touches crates|$t or $t>> else \"caught\"",
    ]);
    game.line("goal <<keeper on bottom_right|crates touches right_edge|keeper on right_edge and $t|ghosts touches crates>>");
    game.one(&[
        ANSWER,
        "answer [[m.dir.row, m.dir.col, count(m.pushed)] for m in route]",
    ]);
    (game.text, input)
}
