//! Random puzzles with strings, tables, fields, and the newer items of input.

use super::state::ANSWER;
use super::template::Writer;

pub fn strings(seed: u64) -> (String, String) {
    let mut game = Writer::new(seed);
    let input = game.board(3, 3);
    game.line("let text = $s\nlet far = index($l, $n)\nlet said = \"{far}{text}\"");
    game.line("counter c = 0 in 0..5");
    game.allow(&[('s', "<<text|text|said>>")]);
    game.line("let list = $l\nlet picture = drawing(<<board[p] + $n|if p on $L then '#' else '.'|$s>> for p in cells)");
    game.allow(&[('n', "c"), ('s', "\"{c}\"")]);
    game.line("move add for k in $l + [1]: set c += k<<|, if $t>>\ngoal c >= 2 and <<true|$t>>");
    game.forget();
    game.one(&[
        "answer \"{cost} {list} {text}\" else \"none\"",
        "answer <<said|picture|[text, $s]|[$l, list]|sorted(text)|[$n, $n, $n]>>",
        "answer join([m.k for m in route], $s)",
    ]);
    (game.text, input)
}

pub fn tables(seed: u64) -> (String, String) {
    let mut game = Writer::new(seed);
    let input = game.board(4, 4);
    game.line("let below(p) = [p + d for d in orthogonal where p + d on cells and board[p + d] << < | < | < | <= >> board[p]]");
    game.one(&[
        "table t[p in cells] = if p on top_edge then $n else (t[p + north] * 2 + board[p]) % 7",
        "table t[p in cells] = 1 + <<sum|max>>(t[q] for q in below(p) else $n)",
        "let next(p) = t[p + <<east|south>>]\ntable t[p in cells] = if p on <<edge|edge|right_edge>> then board[p] else next(p) + 1",
    ]);
    game.line("table u[i in <<0..3|[3, 1, 0, 2, 1]>>] = <<[i, $n]|0..i|if i == 0 then [1] else u[i - 1] + [i]>>");
    game.line("table name[i in 0..1] = <<$s|\"{u[i]}\">>");
    game.allow(&[
        ('n', "t[($n % H, $n % W)]"),
        ('n', "t[top_left]"),
        ('l', "<<u[2]|t>>"),
        ('l', "u[$n % 4]"),
        ('s', "name[$n % 2]"),
    ]);
    game.line("tile wall = [p for p in cells where t[p] % 4 == <<3|$n>>]\nalways not at wall\nlet last = $n");
    game.line("start at top_left\nmove walk: step orthogonal, cost <<abs(t[to])|count(u[here.col])|1, if $t>>");
    game.line("goal at bottom_right");
    game.one(&[ANSWER, "answer \"{cost} {last} {t}\\n{u}\""]);
    (game.text, input)
}

pub fn fields(seed: u64) -> (String, String) {
    let mut game = Writer::new(seed);
    let input = game.board(4, 4);
    game.line("tile wall = 1, solid\ntile hole = <<5|9>>, sink");
    let clauses = "<<step orthogonal|step around|step [east, south]|slider orthogonal|knight>>\
                   <<||, if board[to] <= board[from]|, onto $L>>";
    game.line(&format!(
        "field part = regions of <<open|0|$L>> by {clauses}"
    ));
    game.line(&format!(
        "field away(e) = distance from e by {clauses}<<|, cost board[to]>>"
    ));
    game.line(
        "field toll(k) = distance from $L by step orthogonal, cost <<k|board[to] * k|k - 1>>",
    );
    game.allow(&[
        (
            'n',
            "<<count(part.parts)|min(part[top_right], 5)|min(toll(2)[bottom_left], 9)>>",
        ),
        ('n', "min(<<away($p)|away($L)|toll($n % 3)|part>>[$p], 9)"),
        (
            'l',
            "<<[count(r) for r in part.parts]|[min(away(p)[top_left], 9) for p in open]>>",
        ),
    ]);
    game.line("let summary = $l + [$n]\nstart at <<top_left|0>>");
    game.allow(&[('p', "here")]);
    game.line("move walk: step orthogonal<<|, if $t|, if part[to] <= part[from]>>");
    game.some(
        40,
        &["move leap: goto cells, if away(from)[to] <= 2, cost 2"],
    );
    game.line("goal at bottom_right\nanswer \"{cost} {summary}\" else summary");
    (game.text, input)
}

/// Roads between towns, with words, lists and a grid in the input.
pub fn records(seed: u64) -> (String, String) {
    let mut game = Writer::new(seed);
    let dice = &game.dice;
    let numbers = |count| -> String {
        (0..count)
            .map(|_| format!("{} ", dice.between(0, 3)))
            .collect()
    };
    let road = |_| {
        let tolls = dice.between(0, 2);
        format!(
            "{}{} {tolls} {}\n",
            numbers(2),
            dice.pick(&["bus", "ship"]),
            numbers(tolls)
        )
    };
    let roads: String = (0..dice.between(3, 9)).map(road).collect();
    let input = format!(
        "{}\n{}\n{}\n{roads}",
        dice.pick(&["bs", "b", "sb"]),
        numbers(4),
        numbers(4)
    );
    game.line("input {\n tickets = word\n fees = numbers 4\n small = numbers 2 by 2");
    game.line(" roads = records until end { a b  kind = word  n  tolls = numbers n }\n}");
    game.line("counter town = 0 in 0..3");
    game.line(
        "move go for e in roads where e.a == town<<| and e.kind == \"bus\"| and e.kind[0] in tickets>>: \
         set town = e.b, cost <<sum(e.tolls)|fees[e.b]|small[(e.b / 2, e.b % 2)]|small[(0, e.n)]|e.tolls[0]>>",
    );
    game.some(
        40,
        &["move back for e in roads for t in e.tolls where e.b == town: set town = e.a, cost t"],
    );
    game.one(&[
        "goal town == 3\nanswer \"{cost} {[m.e.kind for m in route]} {[index(roads, m.e) for m in route]}\"",
        "goal town == <<2|small.width + 1>>\nanswer [cost, ways]",
        "field best = arrival of town\nanswer [min(best[x], 99) for x in 0..3]",
    ]);
    (game.text, input)
}
