//! Input items, strings, tables, fields, rankings and the route.

use super::{accept, accept_each, refuse, refuse_each};
use crate::rules::*;

const MAZE: &str =
    "counter c = 3\nmove walk for k in 1..2: step k * east\nstart at 'S'\ngoal at 'E'\n";

fn printed(text: &str) -> (Rules, Expr) {
    let rules = accept(text);
    let value = rules.answer.solved[0].value().unwrap().clone();
    (rules, value)
}

#[test]
fn input_items_have_their_types() {
    let rules = accept(
        "input {\nignoring \",{\" \"n:\" N w = word c = char P = numbers N K\n\
         g = digits N by K  rest = words until line end\n\
         r = records until end { T \",\" s = records T { x = line } }\nboard brackets chars M\n}\nanswer r[0].s[0].x",
    );
    let names = rules.input.names.iter();
    let types: Vec<_> = names.map(|it| format!("{}: {}", it.name, it.ty)).collect();
    let expected = "N: a number, w: a string, c: a char, P: a list of numbers, K: a number, g: a grid, \
                    rest: a list of strings, r: a list of records, M: a number";
    assert_eq!(types.join(", "), expected);

    for (items, message) in [
        ("r = records 2 { s = numbers T  T }", "unknown name `T`"),
        ("r = records 2 { a a = word }", "declared twice"),
        ("r = records 2 { s = numbers count(r) }", "not been read"),
        ("w = word  P = numbers w", "expected a number"),
        ("N\nboard chars N", "expected"),
        ("g = digits 1 by 1 by 1\nboard chars", "has floors"),
        ("cases until end { ignoring \",\" }", "read nothing"),
    ] {
        refuse(&format!("input {{\n{items}\n}}\nanswer 0"), message);
    }
}

#[test]
fn strings_and_lists_take_every_type_they_should() {
    accept_each(
        MAZE,
        &[
            r#"always "ab" == ['a', 'b'] and reversed("ab") != "ab" and 'a' in "ab" and at "ab""#,
            r#"always "a" in ["a"] and count("a" + "b") == index(["a"], "a") + number("1") + number('1')"#,
            r#"always bit(pow(sign(1), xor(1, 2)), manhattan(here, here)) and at edge + ['a']"#,
            r#"answer "{join(["({x}" for x in sorted(distinct("aba"))], "}")}""#,
            r#"answer join("{x}" for x in 1..2, ", ") + drawing([1, 2] for p in cells)"#,
            r#"answer if cost > 1 then "far" else never else "none""#,
        ],
    );
    refuse_each(
        MAZE,
        &[
            (r#"answer if true then "none" else 1"#, "one type"),
            (r#"answer "a" + 1"#, "cannot add"),
            (r#"always "a" < "b""#, "cannot compare"),
            (r#"always "a" in "ab""#, "cannot look for"),
            ("answer [1] + [true]", "one type"),
            ("answer join([true])", "cannot be printed"),
            ("answer join([1], ' ')", "expected a string"),
            ("answer drawing(1 for p in open)", "each of `cells`"),
            ("answer count(sorted(cells))", "numbers or chars"),
            ("answer index(['a'], 1)", "expected a char"),
            ("answer number(1)", "a string or a char"),
        ],
    );
}

#[test]
fn an_empty_list_takes_the_type_of_its_place() {
    let (_, value) = printed("answer if true then [[], []] else [[1] + []]");
    assert!(!value.has_part(&mut |part| *part.ty.core().0 == Type::Any));
}

#[test]
fn a_table_learns_its_type_from_what_does_not_read_it() {
    for (definitions, ty) in [
        (
            "table t[i in 0..3] = if i == 0 then 'a' else t[i - 1]",
            "a char",
        ),
        (
            "table t[i in 0..3] = 1 + max(t[j] for j in 0..i - 1)",
            "a number",
        ),
        (
            "table t[i in 0..3] = if i == 0 then [] else t[i - 1] + [i]",
            "a list of numbers",
        ),
        (
            "let f(i) = t[i - 1] * 2\nlet top = t[0]\ntile w = (top + f(1), 0), solid\n\
          table t[i in 0..3] = if i == 0 then 1 else f(i) + top",
            "a number",
        ),
    ] {
        let (rules, value) = printed(&format!("{definitions}\nanswer t[3]"));
        assert_eq!(value.ty.to_string(), ty);
        assert!(rules.tables[0].reads_itself);
        let bodies = rules.functions.iter().map(|it| &it.body);
        for expr in bodies.chain([&rules.tables[0].value]) {
            assert!(!expr.has_part(&mut |part| *part.ty.core().0 == Type::Any));
        }
    }
}

#[test]
fn a_chain_of_tables_that_read_themselves_takes_no_exponential_time() {
    let link = |n: usize| {
        format!(
            "table t{n}[i in 0..1] = if i == 0 then t{}[0] else t{n}[0]\n",
            n + 1
        )
    };
    let tables: String = (0..30).map(link).collect();
    let rules = accept(&format!("{tables}table t30[i in 0..1] = 1\nanswer t0[1]"));
    assert_eq!(rules.tables.len(), 31);
}

#[test]
fn tables_and_fields_refuse_misuse() {
    refuse_each(
        MAZE,
        &[
            ("table t[i in 0..1] = t[i]", "nothing says"),
            ("table t[i in 0..1] = count(t)", "itself"),
            ("table t[i in 0..1] = c", "changes with the state"),
            (
                "table t[i in 0..1] = 1 + u[i]\ntable u[i in 0..1] = t[i]",
                "itself",
            ),
            (
                "table t[i in 0..1] = count(w)\ntile w = (t[0], 0)",
                "itself",
            ),
            (
                "let f(i) = t[i]\ntable t[i in 0..1] = count(open) + f(0)\ntile w = (f(1), 0), solid",
                "solid or sink",
            ),
            (
                "field f(e) = distance from e by knight\nanswer f[top_left]",
                "for each argument",
            ),
            (
                "field f(e) = distance from e by knight\nanswer f(true)[top_left]",
                "expected a place",
            ),
            (
                "field f = distance from 'a' by knight\nanswer count(f.parts)",
                "no `.parts`",
            ),
            (
                "field f = regions of 'a' by knight, cost 2",
                "no place in regions",
            ),
            ("field f = arrival of c > 0", "a number or a position"),
            ("field f = arrival of c\nalways f[1] > 0", "cannot read `f`"),
            (
                "field f = arrival of c\nanswer f[top_left]",
                "expected a number",
            ),
        ],
    );
}

#[test]
fn only_the_fields_that_are_read_are_in_the_rules() {
    let rules = accept(&format!(
        "{MAZE}field f(e) = distance from e by knight\nfield idle = arrival of c\nfield seen = arrival of here where c > 0\n\
         answer [f('a')[top_left], f(edge)[top_left], f('b')[top_left], seen[top_left], arrival[top_left]]"
    ));
    let arrivals: Vec<_> = rules.answer.arrivals.iter().map(|it| &it.name).collect();
    assert_eq!(rules.fields.len(), 2);
    assert_eq!(arrivals, ["seen", "arrival"]);
    assert!(!rules.answer.reads_arrival);
}

#[test]
fn each_ranked_name_has_its_kind_and_direction() {
    let ranking = |text: &str| {
        let totals = accept(&format!("{MAZE}{text}")).game.totals.into_iter();
        let described = totals.map(|it| {
            let kind = format!("{:?}", it.kind);
            let sign = if it.maximized { '+' } else { '-' };
            let (open, close) = if it.listed { ("", "") } else { ("(", ")") };
            format!(
                "{open}{sign}{} {}{close}",
                it.name,
                kind.split('(').next().unwrap()
            )
        });
        described.collect::<Vec<_>>().join(", ")
    };
    assert_eq!(
        ranking("maximize c then w then minimize l then cost\non move: set w min= 1, set l max= 1"),
        "+c Last, +w Least, -l Greatest, -cost Sum"
    );
    assert_eq!(
        ranking("let s = 2 * c\nmaximize s\nalways cost <= 5"),
        "+s Last, (-cost Sum)"
    );
    assert_eq!(ranking("minimize maximize then a"), "-maximize Sum, -a Sum");
    assert_eq!(ranking("counter cost = 1\nminimize cost"), "-cost Sum");
}

#[test]
fn the_answer_reads_a_ranked_counter_also_through_a_let() {
    let (rules, value) = printed(&format!(
        "{MAZE}let twice = 2 * c\nalways twice > 0\nminimize c\nanswer twice"
    ));
    assert!(value.mentions(&rules, |it| matches!(
        it,
        ExprKind::Result(ResultName::Total(0))
    )));
    assert!(!value.reads_variable(&rules, 0));
}

#[test]
fn rankings_and_routes_refuse_misuse() {
    refuse_each(
        MAZE,
        &[
            ("maximize l\non move: set l max= 1", "only be minimized"),
            ("minimize l\non move: set l min= 1", "only be maximized"),
            (
                "minimize l\non move: set l max= 1\non enter: set l += 1",
                "two ways",
            ),
            (
                "minimize l then cost\non move: set l max= 1\nalways cost < 3",
                "ranked after `l`",
            ),
            (
                "minimize l\non move: set l max= 1\nalways l < 3",
                "not a sum",
            ),
            ("maximize cost\nalways cost < 3", "is maximized"),
            ("minimize c then cost\nanswer ways % 7", "to be a sum"),
            ("let p = here\nminimize p", "expected a number"),
            ("minimize a\nmaximize b", "given twice"),
            ("maximize a then a", "ranked twice"),
            (
                "move b for k in \"ab\": stay\nanswer [m.k for m in route]",
                "two types",
            ),
            ("answer [m.turn for m in route]", "a move has no"),
            ("answer 1 else count(route)", "cannot read `route`"),
            ("answer count(path)", "no `path`"),
        ],
    );
    refuse("start at 'S'\nanswer count(route)", "needs a goal");
    let pushing =
        "piece a at 'a'\npiece b at 'b'\nmove m by a: step east, pushing b\ngoal b on edge\n";
    refuse(
        &format!("{pushing}answer route[0].pushed[0].row"),
        "changes with the state",
    );
    refuse(
        &format!("{pushing}answer count(route_cells)"),
        "piece of `start at`",
    );
}

#[test]
fn the_answer_says_what_depends_on_the_route() {
    let answer =
        |text: &str| accept(&format!("{MAZE}let n = count(route_cells)\nanswer {text}")).answer;
    assert_eq!(
        answer(r#""{cost}\n" + "{n}""#).first_route_fragment,
        Some(2)
    );
    assert_eq!(answer("cost").first_route_fragment, None);
    let modulo = answer("ways % 7 + 1");
    assert!(modulo.reads_ways.is_some() && !modulo.reads_whole_ways);
    assert!(answer("2 * ways % 7").reads_whole_ways);
}
