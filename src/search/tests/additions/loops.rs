//! Random loops that can be cut short, and near misses: by a key, by bounds, or by prefix sums.

use super::template::Writer;

const ANSWER: &str = r#"answer "{cost} <<|{ways % 7}|{[m.cost for m in route]}>>""#;

/// A graph given as records, and moves that pick from it.
pub fn links(seed: u64) -> (String, String) {
    let mut game = Writer::new(seed);
    game.line("input { N M\n links = records M { a b c }\n up = numbers N }");
    let (dice, mut input) = (&game.dice, String::new());
    let (towns, links) = (dice.between(2, 7), dice.between(0, 14));
    input += &format!("{towns} {links}");
    for _ in 0..3 * links + towns {
        input += &format!(
            " {}",
            dice.between(0, towns - 1 + i64::from(dice.percent(3)))
        );
    }
    game.line("counter v = 0 in 0..N - 1");
    game.line("let joins(e, x, y) = e.a == x and e.b == y<<| or e.b == x and e.a == y>>");
    game.line("let cut(x, y) = <<some(joins(e, x, y) for e in links)|not all(e.a != x or e.b != y for e in links)|count(e for e in links where (e.a, e.b) == (x, y)) > 0>>");
    game.allow(&[(
        'k',
        "<<e.a == v|v == e.a|e.a + 1 == v + 1|v in [e.a, e.b]|e.a == v or e.b == v|not e.a != v|up[e.a] == v|e.a == up[v]|e.a == v + e.c|e.a <= v|e.a == v or e.c > 2>>",
    )]);
    game.allow(&[(
        'x',
        "<<e.c != 1|e.b > v|up[e.c] > 0|6 / e.c > 1|e.c == v % 2>>",
    )]);
    game.one(&[
        "move go for e in links where <<$k|$k and $x|$x and $k>>: set v = e.b, cost <<1|e.c + 1>>",
        "move go for e in links: if <<$k|$x, if $k>>, set v = e.b, cost <<1|e.c + 1>>",
        "move go: set v = any of [e.a + e.b - v for e in links where $k]",
        "move go for w in 0..N - 1 where <<|not >>cut(v, w): set v = w<<|, cost w + 1|, cost 1 + (w - v) * (w - v)>>",
        "move go for w in 0..N - 1 where <<up[w] == v|w * w > v|(w + v) % 3 == 1>>: set v = <<w|w|(w + v) % N>>",
    ]);
    game.some(
        30,
        &["move back: set v = first(e.c for e in links where $k else 0), cost 2"],
    );
    game.line("goal v == N - 1");
    game.line(ANSWER);
    (game.text, input)
}

/// Jumps and counts within some distance.
pub fn windows(seed: u64) -> (String, String) {
    let mut game = Writer::new(seed);
    let input = game.board(6, 6);
    game.line("tile wall = 1, solid");
    game.allow(&[(
        'r',
        "<<0|1|1|2|3|H - 3|board[top_left]|never|4000000000000>>",
    )]);
    game.line(
        "let near(p, q) = <<manhattan(p, q) <= $r|$r > manhattan(q, p + east)|max(abs(p.row - q.row), abs(q.col - p.col)) < $r|abs((q - p).row) + abs(q.col - p.col) <= 2|q.row == p.row + 1|q.col - 1 in p.col - 2..p.col|not (q.row > p.row + 1 or 1 - q.col > p.col)|manhattan(p, q) >= 2|abs(q.row - p.row) - q.col <= 1|manhattan(p, q) <= 1 or q.col == p.col|abs(q.row - p.row) < 2 or q on 0>>",
    );
    game.one(&[
        "move jump: goto <<cells|open|[0, 2]|edge>>, if <<|board[to] != 3, if |6 / (board[to] - 5) != 0, if >>near(from, to)",
        "move jump: goto <<cells|open>>, if dir.row in <<0|-1>>..1 and abs(dir.col) <= <<1|2>><<| and board[to] == board[from]>>",
        "move jump for q in <<cells|open|edge>> where near(here, q): goto q",
        "move jump: step orthogonal, cost 1 + count(q for q in <<cells|wall|open>> where near(to, q))",
        "move jump: step [(k, j) for k in -3..3 where <<abs(k) <= 1|k + here.col < 2|2 - k >= here.row>> for j in 0..W where j << <=|==|!=>> 1 - k]",
    ]);
    game.line("start at top_left\ngoal at <<bottom_right|bottom_edge>>");
    game.line(ANSWER);
    (game.text, input)
}

/// Folds over a rectangle that moves with the piece.
pub fn areas(seed: u64) -> (String, String) {
    let mut game = Writer::new(seed);
    let input = game.board(6, 6);
    game.line("tile wall = 1\nlet tall = H / 2<<|| - 1>>\nlet wide = W / 2");
    game.line("let box(p) = <<[p + (i, j) for i in 0..tall for j in 0..wide]|[(r, c) for c in p.col - 1..p.col + wide for r in p.row..p.row + tall]|[p + k * east for k in -wide..wide]|[p + (i, j) for i in 0..tall for j in 0..i]|[p + (i, i) for i in 0..tall]>>");
    game.line("let price(q) = <<if q on cells then board[q] else 1|if q on wall then 0 else 2|if q on cells then 6 / (board[q] - 5) + 6 else 0|q.row % 3>>");
    game.allow(&[
        ('f', "count(q for q in box(to) where q on <<wall|[wall, outside]>>)"),
        ('f', "sum(price(q)<<|| + from.col>> for q in box(to))"),
        ('f', "sum(price(to + (i, j))<<|| + i| + price(to + (i, j))| + price(to + (j, i))>> for i in 0..tall for j in 0..wide<<| where to + (i, j) not on wall>>)"),
        ('f', "if <<all|some>>((r, c) <<not |>>on wall for r in to.row..to.row + tall for c in to.col..to.col + wide) then 0 else 3"),
        ('f', "if box(to) <<on|touches>> <<wall|[0, 2..5]|[0, outside]|from>> then 0 else 2"),
        ('f', "count(box(to)) + first(q.col + 9 for q in box(to) where q on wall else 0)"),
        ('f', "if top_left + south in box(to) then 2 else 0"),
    ]);
    game.line("move walk: step orthogonal, cost 1 + $f");
    game.line("start at top_left\ngoal at bottom_right");
    game.line(ANSWER);
    (game.text, input)
}

/// Walks whose costs suit a mark for each cell, a sweep or a count by levels, and near misses.
pub fn walks(seed: u64) -> (String, String) {
    let mut game = Writer::new(seed);
    let input = game.board(5, 5);
    game.line("tile wall = 1, solid");
    game.some(
        20,
        &[
            "tile hole = <<5|[5, outside]>>, sink",
            "counter c = 0 in 0..2, wraps\non enter 2..5: set c += 1",
        ],
    );
    let is_forwards = game.dice.percent(50);
    game.line(match is_forwards {
        true => "let ways_on = <<[east, south]|[south, east, south + west]|[east, (1, 1), (0, 0)]|[east, south, west]>>",
        false => "let ways_on = <<orthogonal|around>>",
    });
    game.line("move walk: <<step|step|slider>> ways_on<<|||, cost board[from]|, cost if to on 0 then 0 else 1|, cost if dir == east then 0 else 1|, cost if to on 0 then 1 else 4|, cost if from on 0 then 0 else 3>>");
    game.some(25, &["move leap: step <<(1, 2)|2 * east>><<|, cost 0>>"]);
    let rankings = [
        "",
        "",
        "on enter open: set toll += board[here]\nminimize toll",
        "on enter open: set toll max= board[<<here|from>>]\nminimize toll",
        "on enter open: set toll += board[here] - 1\nmaximize toll",
    ];
    let ranking = game.dice.pick(&rankings[..4 + usize::from(is_forwards)]);
    game.line(ranking);
    game.line("start at <<top_left|left_edge>>\ngoal at <<bottom_right|bottom_edge>>");
    let total = if ranking.is_empty() { "cost" } else { "toll" };
    let more = match ranking.contains("max=") {
        true => "",
        false => {
            "<<||{ways}|{ways % 3} {ways % (H + 2)}|{[p.row * W + p.col for p in best_cells]}>>"
        }
    };
    game.line(&format!(r#"answer "{{{total}}} {more}""#));
    (game.text, input)
}

/// Free moves beside moves that cost 1, and near misses.
pub fn ferries(seed: u64) -> (String, String) {
    let mut game = Writer::new(seed);
    let input = game.board(7, 7);
    game.line("tile wall = <<1|[1, 2]>>, solid");
    game.some(
        30,
        &["counter c = 0 in 0..1, wraps\non enter 3: set c += 1"],
    );
    game.line("move drift: <<step|step|slider>> <<[east, north]|diagonal|orthogonal, if to on [0, 3]>>, cost 0");
    game.line("move row: <<step orthogonal|knight|step orthogonal, onto wall|goto edge>><<||, cost 1|, cost if from on 0 then 1 else 3|, cost if dir.row > 0 then 0 else 1>>");
    game.some(50, &["move swim: step around<<||, cost 2>>"]);
    game.line("start at <<top_left|left_edge>>");
    game.one(&[
        "goal at bottom_right\nanswer cost",
        "answer [arrival[p] for p in cells]",
    ]);
    (game.text, input)
}

/// Jumps into groups of cells, some of which read where they began.
pub fn portals(seed: u64) -> (String, String) {
    let mut game = Writer::new(seed);
    let input = game.board(6, 6);
    game.line("tile wall = 1, solid");
    game.some(
        30,
        &["counter c = 0 in 0..1, wraps\non enter 3: set c += 1"],
    );
    game.line("move walk: step orthogonal");
    game.line("move warp: goto <<board[here]|[0, 2]|open>><<||, cost board[to] + 1|, if manhattan(from, to) == 3|, if from.row > 1 or to.row == 0>>");
    game.line("start at top_left\nanswer [arrival[p] for p in cells]");
    (game.text, input)
}

/// Loops of writes, some of which name a cell twice.
pub fn repaintings(seed: u64) -> (String, String) {
    let mut game = Writer::new(seed);
    let input = game.board(2, 3);
    game.line("let patch(p) = connected(p, board[p])");
    game.line("move paint for c in 0..1 for q in <<top_edge|left_edge>>: set board[p] = <<c|(board[p] + c) % 2|board[q]>> for p in <<patch(q)|[r for r in cells where r.col == q.col]|[q, top_left]|[(0, r.col) for r in patch(q)]>>");
    game.line("goal cells on <<0|[0, 1]|board[top_left]>>");
    (game.text, input)
}

/// Choices that often do the same, with forced moves that may or may not tell them apart.
pub fn clearings(seed: u64) -> (String, String) {
    let mut game = Writer::new(seed);
    let input = game.board(2, 3);
    game.line("move clear for q in cells where board[q] != 0: set board[p] = 0 for p in connected(q, board[q]), cost <<1|1|3 - q.col>>");
    game.line("<<|then spill: set board[p] = 0 for p in cells where p.col < played.q.col>>");
    game.line("settle fall for p in cells where board[p] != 0 and p + south on 0: set board[p] = 0, set board[p + south] = board[p]");
    game.line("goal cells on 0");
    game.line("answer <<cost|cost|ways|[m.q.col for m in route]>>");
    (game.text, input)
}
