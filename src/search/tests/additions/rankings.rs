//! Random games under every kind of ranking.

use super::template::Writer;

/// The lines of a ranking, and the clauses that change its totals.
struct Ranking {
    statement: String,
    clauses: Vec<String>,
    /// The names, as `"{a} {b}"` without its quotes.
    printed: String,
    only_sums: bool,
}

/// `amounts` are numbers from 0 up that a move can read, as alternatives, and `last` one of the state.
fn ranking(game: &Writer, amounts: &str, last: &str) -> Ranking {
    let mut kinds = vec![
        ("minimize", "cost", String::new()),
        ("minimize", "wear", format!("set wear += <<{amounts}>>")),
        (
            "maximize",
            "score",
            format!("set score += <<{amounts}>> <<+ 1|- 1|+ 0>>"),
        ),
        (
            "minimize",
            "level",
            format!("set level max= <<{amounts}>> - <<0|2>>"),
        ),
        (
            "maximize",
            "width",
            format!("set width min= <<{amounts}|{amounts}|never>>"),
        ),
        (
            game.dice.pick(&["minimize", "maximize"]),
            "last",
            String::new(),
        ),
    ];
    kinds[0].0 = game.dice.pick(&["minimize", "minimize", "maximize"]);
    let take = |_| kinds.remove(game.dice.between(0, kinds.len() as i64 - 1) as usize);
    let chosen: Vec<_> = (0..game.dice.between(1, 3)).map(take).collect();
    let names: Vec<_> = chosen.iter().map(|kind| kind.1).collect();
    let ranked: Vec<_> = chosen
        .iter()
        .map(|(way, name, _)| format!("{way} {name}"))
        .collect();
    let mut statement = format!("let last = {last}\n{}", ranked.join(" then "));
    let timed = match chosen.iter().find(|kind| kind.1 != "last") {
        Some(("minimize", name @ ("cost" | "wear"), _)) => Some(*name),
        Some(_) => None,
        None => Some("cost"),
    };
    let timed = timed.filter(|_| game.dice.percent(40));
    if let Some(name) = timed {
        statement += &format!("\nalways {name} << < | <= >> <<3|5|8|2 + abs(last)>>");
    }
    Ranking {
        statement,
        printed: format!("{{{}}}", names.join("} {")),
        only_sums: (names.iter()).all(|name| ["cost", "wear", "score"].contains(name)),
        clauses: chosen
            .into_iter()
            .map(|kind| kind.2)
            .filter(|it| !it.is_empty())
            .collect(),
    }
}

/// A few towns and the roads between them. Every walk can be tried.
pub fn towns(seed: u64) -> (String, String) {
    let mut game = Writer::new(seed);
    let (count, forward) = (game.dice.between(4, 11), game.dice.percent(50));
    let road = |_| {
        let (a, b) = (game.dice.between(0, 4), game.dice.between(0, 4));
        let (a, b) = if forward {
            (a.min(b), a.max(b))
        } else {
            (a, b)
        };
        let [x, y] = [0; 2].map(|_| game.dice.between(0, 3));
        format!("{a} {b} {x} {y}\n")
    };
    let input = format!("{count}\n{}", (0..count).map(road).collect::<String>());
    let ranking = ranking(
        &game,
        "e.x|e.y|e.y|1",
        "<<town|town % 2|(town * 3) % 5 - 2>>",
    );
    game.line("input { M\n roads = records M { a b x y } }");
    game.line("counter town = <<0|0|any of [1, 0]>> in 0..4");
    let clauses = ranking.clauses.iter().map(|clause| format!(", {clause}"));
    let go = "for e in roads where e.a == town: set town = e.b, cost <<e.x|e.x|1>>";
    game.line(&format!("move go {go}{}", String::from_iter(clauses)));
    game.some(30, &[&format!("move fly {go}, if e.y == 0")]);
    game.line(&ranking.statement);
    game.line("field best = arrival of <<town|town % 3>><<|| where town != 1>>");
    let (best, names) = ("{[min(best[x], 99) for x in 0..4]}", &ranking.printed);
    let goal = "goal town <<== 4|>= 3|% 2 == 1>>";
    let ways = if ranking.only_sums { "{ways}" } else { "" };
    game.one(&[
        &format!("{goal}\nanswer \"{names} <<|{ways}>> {{[index(roads, m.e) for m in route]}}\""),
        &format!("{goal}\nanswer \"{names} <<{best}|{{join(m.name for m in route)}}|>>\""),
        &format!("<<{goal}\nanswer \"{names}\"|answer \"{best}\">>"),
    ]);
    (game.text, input)
}

/// A walker on a board of numbers.
pub fn terrains(seed: u64) -> (String, String) {
    let mut game = Writer::new(seed);
    let input = game.board(3, 3);
    let ranking = ranking(
        &game,
        "board[here]|board[here]|here.col|c",
        "<<c|board[here] - c|here.row>>",
    );
    game.line("counter c = 0 in 0..1, <<capped|wraps>>\nstart at <<top_left|top_left|left_edge>>");
    game.line("move walk: <<step orthogonal|step [south, east]|slider [east, south]>><<|, cost board[to]>>");
    game.some(
        25,
        &[
            "on enter 2..5: set c += 1",
            "move rest: if c == 0, set c = 1, cost <<0|2>>",
            "then drift: step east, if at 2, cost 1",
            "tile wall = 1, solid",
        ],
    );
    for clause in &ranking.clauses {
        game.line(&format!("on <<enter|enter|move|enter 2..5>>: {clause}"));
    }
    game.line(&ranking.statement);
    game.line("field ends = arrival of here where c == <<0|1>>");
    let (goal, names) = ("goal at <<bottom_right|bottom_edge>>", &ranking.printed);
    let counted = if ranking.only_sums {
        "{ways % 5} {count(best_cells)}"
    } else {
        ""
    };
    game.one(&[
        &format!("{goal}\nanswer \"{names} {{[p.row * W + p.col for p in route_cells]}}\""),
        &format!("{goal}\nanswer \"{names} <<|{counted}|{{min(ends[top_right], 99)}}>>\""),
        "answer [min(<<arrival|ends>>[p], 99) for p in cells]",
    ]);
    (game.text, input)
}
