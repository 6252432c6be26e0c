//! Forms that the language allows, and the rules that they become.

use super::{accept, accept_each, report};
use crate::check::check_with_limits;
use crate::rules::*;

const MAZE: &str = "move walk: step orthogonal\nstart at 'S'\ngoal at 'E'\n";
const YARD: &str = "piece red at 'R'\npieces cars shaped 'a'..'z'\ngoal red on 'E'\n";

#[test]
fn keywords_count_only_in_their_place() {
    let words = "cost2 step length key left mode cases board cost set spend stay knight until \
                 while move goal start by to from here input level order inner online iffy nothing \
                 anything attack sum end times together solid wraps enter array table show as settle maximize max min word line char words \
 ignoring brackets regions arrival overlapping played route index sign 벽 _x Ünï";
    for word in words.split(' ') {
        accept(&format!(
            "counter {word} = 3 in 0..9\n\
             move {word}: step east, if {word} > 0, set {word} = {word} - 1, cost {word}\n\
             on enter: spend {word}\nstart at 'S'\ngoal {word} == 0 and at 'E'"
        ));
    }
    accept("input {\ncases\ncases cases { until end }\n}\nanswer until + end");
    accept("input {\nN board ignoring\nuntil\nr = records until { board cases word }\n}\nanswer N");
    accept("input { board = records 2 { step cost } }\nanswer sum(b.step * b.cost for b in board)");
}

#[test]
fn layout_is_free() {
    accept_each(
        MAZE,
        &[
            "input { board chars }",
            "input { cases 2 { board chars 2 by 2 } }",
            "input // a\n{ // b\n\n N // c\n r = records N {\n a b // d\n c\n }\n board lines\n}",
            "move a: step east, // why\n\n  // more\n  cost 2",
            "let a = [ // one\n  1,\n\n  2, // two\n]",
            "let a = (1\n  + 2) * max(\n  x\n  for x\n  in [1]\n  else 0\n)",
            "\tlet\u{a0}a\t=\u{a0}1 \t\r\n\r",
            "let a=[1..2,3..4][0][1]-1",
            "let a = ['\\'', '\\\\', '\"', '{', '/', '(', '\\n'] // ) \" '",
            "limits { count(open) > 0 }",
            "level \"a\" { input \"SE\" }",
        ],
    );
}

#[test]
fn places_mix() {
    accept_each(
        MAZE,
        &[
            "tile a = ['#', top_left, edge, 'a'..'f', [[(1, 1)]], []]",
            "tile a = ['O', outside], sink\non enter a: if false",
            "let p = ['#', outside]\nalways here + east not on p",
            "let f(p) = here on p\nalways f(outside) or f('a') or f([edge, 'b'])",
            "always at if here.row > 0 then outside else 'a'",
            "let stops = ['A', top_left]\nalways at stops[0] or some(at s for s in stops)",
            "move a: goto first(p for p in open else 'S'), onto [edge, '#']",
            "always 'a' on edge and edge touches ['b'] and here not touches 'c'",
        ],
    );
}

#[test]
fn expressions_take_every_type_they_should() {
    let conditions = [
        "[] == [] and [1] != [] and [[1]] == [[2]] and 1 not in [] and sum([]) == 0",
        "min(1, 2, 3) < max([1]) and min('a', 'b') < 'c' and min([] else never) > 0",
        "count([true]) == 1 and all([]) and some(x for x in [true] else false)",
        "-north + 2 * east - west * 3 == (0, 0) and left(right(north)).row == 0",
        "'b' - 'a' == abs(gcd(1, lcm(2, popcount(3)))) and lower(upper('a')) in 'a'..'z'",
        "not not true == true or 0 < 1 + if true then 1 else 2",
        "board[here] == 'a' and board.height * board.width * board.floors > case",
        "[[x + y for x in 1..y] for y in 1..3 where y > 1][0][0] == leaps(1, 2)[0].col",
    ];
    for condition in conditions {
        accept(&format!("{MAZE}always {condition}"));
    }
}

#[test]
fn state_is_declared_in_every_form() {
    accept_each(
        MAZE,
        &[
            "counter c = any in -2..2, wraps",
            "counter c = any of 1..3 in 0..5, capped",
            "counter c = if 1 in [1] then 1 else if true then 2 else 3 in 0..5",
            "let span = 1..5\ncounter c = 1 in span",
            "mode m = any of [A, B] of [A, B, 말]\nmode n = A of [A, C]\nalways m != n",
            "mode m = any of [true, false]\nmove a: set m = not m",
            "let forms = [A, B]\nmode m = any of forms",
            "mode m = (0, 0) of cells\nmove a: set m += east",
            "mode m = [] of [[], [1]]\nmove a: set m = [1]",
            "subset s of 1..3\nmove a: set s = any of [[], [1, 2]]\nmove b: set s -= 1, if s == []",
            "field f = distance from ['F', edge] by slider around, length 1..2, if to != here, cost count(path)\nalways f[here] != never",
        ],
    );
    accept("input { N }\nboard N by N\ncounter c = N\nmove m: spend c\ngoal c == 0");
    accept(
        "input {}\nmode p = (0, 0) of [(0, 0), east]\nmove m: set p = any of orthogonal\ngoal p == east",
    );
    accept("board 2 by 2 by 2\nmove m: step [up, down]\nstart at (0, 0, 0)\ngoal here.floor == 1");
}

#[test]
fn pieces_move_in_every_form() {
    accept_each(
        YARD,
        &[
            "move a by [red, cars]: step orthogonal, pushing [cars, [red]], cost 1 + count(pushed)",
            "move a by [c for c in cars where c.row > red.row]: goto mover.label",
            "move a by cars together: slider orthogonal, while here + dir on open, length dir.row, if dir != east",
            "mode held = any of cars\nmove a by held: knight\nmove b: set held = any",
            "subset done of cars\non enter lower(mover.label): if from != to and mover != red, set done += mover",
            "tile t = [c.label for c in cars where c.width > c.height]\nanswer red.label",
        ],
    );
}

#[test]
fn a_function_is_checked_once_for_each_list_of_types() {
    let rules =
        accept("let same(x) = x\nlet unused(x) = x.row\nanswer \"{same(1)}{same(2)}{same('a')}\"");
    assert_eq!(rules.functions.len(), 2);
}

#[test]
fn a_let_is_a_constant_unless_it_reads_the_state() {
    let rules = accept(&format!(
        "{MAZE}let a = count(open)\nlet b = here.row + a\nalways b > 0"
    ));
    assert_eq!((rules.constants.len(), rules.functions.len()), (1, 1));
}

#[test]
fn locals_count_from_the_start_of_their_function() {
    let rules = accept("let f(a, b) = [b for b in a]\nanswer [f([x], 0) for x in [1]]");
    let ExprKind::Comprehension(list) = &rules.functions[0].body.kind else {
        panic!("{rules:?}");
    };
    assert!(matches!(
        (&list.item.kind, &list.generators[0].source.kind),
        (ExprKind::Local(2), ExprKind::Local(0))
    ));
}

#[test]
fn deadlines_are_split_from_conditions() {
    let rules = accept(&format!(
        "{MAZE}always true and true and cost < 5 and 9 >= cost"
    ));
    assert!(matches!(
        rules.game.always[..],
        [
            Always::Holds { .. },
            Always::Deadline {
                inclusive: false,
                ..
            },
            Always::Deadline {
                inclusive: true,
                ..
            }
        ]
    ));
}

#[test]
fn totals_are_minimized_with_or_without_cost() {
    let game = accept(&format!(
        "{MAZE}minimize turns then cost\nalways turns <= 3"
    ))
    .game;
    assert_eq!(
        (
            game.totals
                .iter()
                .map(|it| it.name.as_str())
                .collect::<Vec<_>>()
                .join(" "),
            game.cost_total
        ),
        ("turns cost".into(), Some(1))
    );
    let rules = accept(&format!(
        "{MAZE}minimize ways\non move: set ways += 1\nanswer ways"
    ));
    assert_eq!(
        (rules.game.cost_total, rules.answer.reads_ways),
        (None, None)
    );
}

#[test]
fn an_answer_says_what_it_asks_of_the_search() {
    let answer = accept(&format!(
        "{MAZE}let n = count(best_cells)\nlet idle = ways\nanswer \"\\{{{{n}}\\}} {{'\"'}}\""
    ))
    .answer;
    assert!(answer.reads_best_cells && !answer.reads_arrival && answer.reads_ways.is_none());
    assert!(
        matches!(&answer.solved[..], [Fragment::Text(a), _, Fragment::Text(b), _] if a == "{" && b == "} ")
    );
    assert!(
        accept("start at 'S'\nanswer [[arrival[p]] for p in open]")
            .answer
            .reads_arrival
    );
}

#[test]
fn the_least_number_can_be_written() {
    let answer = accept("answer -9223372036854775808").answer;
    assert!(matches!(
        &answer.solved[..],
        [Fragment::Value(Expr {
            kind: ExprKind::Number(i64::MIN),
            ..
        })]
    ));
}

#[test]
fn levels_are_read_as_files_would_be() {
    let text = "answer 1\nlevel \"a\" {\n  input \"\"\" // map\n\t #\\ //\n\n\t \u{a0}\"{\n\t \"\"\"\n  expect -01\n}\n\
                level \"b\" {\n  expect \"\"\"\n  1\n  2\n  \"\"\"\n  input \"1\\n2\"\n}";
    for text in [text.to_owned(), text.replace('\n', "\r\n")] {
        let levels = accept(&text).levels.into_iter();
        let levels: Vec<_> = levels.map(|it| [it.input, it.expect.unwrap().0]).collect();
        assert_eq!(levels, [["#\\ //\n\n \"{\n", "-1"], ["1\n2", "1\n2"]]);
    }
}

#[test]
fn limits_are_sorted_by_kind_and_can_be_added_to() {
    let source = format!(
        "input {{\nN\nboard chars N by N\n}}\n{MAZE}limits {{\nN in 1..9\nboard holds 'S' once\n\
         board holds ['#'] 0..N times\nboard holds '.'\nN * N in [4]\nsolvable\n}} // end"
    );
    let (_, checked) = check_with_limits(&source, &["N in 2..3".into()]);
    let lines = checked.rules.unwrap().limits.unwrap().lines.into_iter();
    let kinds = lines.map(|line| match line.kind {
        LimitKind::Range { .. } => "range",
        LimitKind::Holds { times: Some(_), .. } => "counted",
        LimitKind::Holds { times: None, .. } => "holds",
        LimitKind::Condition(_) => "condition",
        LimitKind::Solvable => "solvable",
        LimitKind::Graph(_) => "graph",
    });
    let expected = "range counted counted holds condition solvable range";
    assert_eq!(kinds.collect::<Vec<_>>().join(" "), expected);

    for (faulty, culprit) in [
        ("M in 1..2", "M"),
        ("N in 1..2 &", "&"),
        ("}\nlimits {", "limits {\n}"),
    ] {
        let (text, checked) = check_with_limits(&source, &[faulty.into()]);
        let span = checked.diagnostics[0].labels[0].span;
        assert_eq!(&text[span.start..span.end], culprit);
    }
}

#[test]
fn a_move_that_may_fire_draws_no_warning() {
    for rules in [
        "counter c = 0 in 0..3\nmove a: spend c\non enter 'x': set c += 1",
        "counter c = 0 in 0..3, wraps\nmove a: spend c\nmove b: step east, if c == 3",
        "counter c = 9 in 0..3, capped\nmove a: step east, if c == 3",
        "counter c = count(open)\nmove a: spend c, if c > 1000 or false",
        "mode m = A of [A, B]\nmove a: set m = any\nmove b: step east, if m == B",
        "mode m = 1 of 1..3\nlet f(x) = x + 1\nmove a: set m = f(m)\nmove b: step east, if m == 3",
        "tile wall = '#', solid\nmove a: step east, onto wall, if to on wall",
        "move a: step east, if to on 'a', if from not on 'a', if not at 'b'",
        "counter t = 0 in 0..1, wraps\nmove wait: stay\non move: set t += 1",
    ] {
        assert_eq!(report("test", &format!("{MAZE}{rules}")), "");
    }
}
