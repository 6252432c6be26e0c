//! `generate` and `validate`.

use std::collections::HashSet;

use crate::gallery::ROOT;
use crate::support::{Folder, Ran};

fn gallery(id: &str) -> String {
    format!("{ROOT}/puzzles/boj/{id}.puzzle")
}

fn generate(id: &str, seed: u64, narrowings: &[&str]) -> Ran {
    let (path, seed) = (gallery(id), seed.to_string());
    let mut arguments = vec!["generate", &path, "--seed", &seed];
    arguments.extend(narrowings.iter().flat_map(|&limit| ["--with", limit]));
    Folder::with(&[]).run(&arguments)
}

/// People keep seeds, so this snapshot changes only with a reason.
#[test]
fn a_seed_always_gives_the_same_bytes() {
    let inputs: [(&str, &[&str]); 6] = [
        ("1600", &["W <= 7", "H <= 7"]),
        ("16959", &["N <= 4"]),
        ("1194", &["N <= 6", "M <= 12"]),
        ("6593", &["L * R * C <= 12"]),
        ("16928", &["N + M <= 4"]),
        ("1697", &[]),
    ];
    let three = |(id, with)| (1..=3).map(move |seed| generate(id, seed, with).clean());
    let inputs: Vec<_> = inputs.into_iter().flat_map(three).collect();
    insta::assert_snapshot!(inputs.join("--\n"));
}

#[test]
fn both_ends_of_a_range_turn_up() {
    let first_word = |seed| {
        generate("1697", seed, &[])
            .clean()
            .split(' ')
            .next()
            .map(str::to_owned)
    };
    let starts: HashSet<_> = (0..60).filter_map(first_word).collect();
    assert!(
        starts.contains("0") && starts.contains("100000") && starts.len() > 15,
        "{starts:?}"
    );
}

#[test]
fn a_fault_in_with_is_shown_there() {
    generate("1600", 1, &["K in 0..1", "Q in 1..2"]).refused(2, "[--with:2:1]");
    generate("1600", 1, &["not solvable"]).refused(2, "a whole line of `limits`");
}

#[test]
fn with_narrows_and_never_widens() {
    let input = generate(
        "1600",
        1,
        &["K == 7", "W in 3..3", "H == W - 1", "board holds [0, 5]"],
    );
    assert_eq!(input.clean(), "7\n3 2\n0 0 0\n0 0 0\n");
    generate("1600", 1, &["K in 31..40"]).refused(2, "found no input that meets all the limits");
    generate("1600", 1, &["Q in 1..2"]).refused(2, "`Q`");
}

#[test]
fn limits_that_give_no_input_are_errors() {
    let rules = "input {\n N\n board digits N by N\n rs = records N { a }\n}\nstart at cells\ngoal at cells\n";
    let fields = "all(r.a in 1..2 for r in rs)";
    for (limits, words) in [
        (String::new(), "no `limits` block"),
        (
            format!("limits {{\n N >= 1\n {fields}\n}}"),
            "give `N` no range",
        ),
        (
            "limits { N in 1..3 }".into(),
            "the field `a` of `rs` no range",
        ),
        (
            format!("limits {{\n N in 1..2\n board holds 1..9 once\n {fields}\n}}"),
            "this was not met",
        ),
        (
            format!("limits {{\n N in 5000..6000\n {fields}\n}}"),
            "more than 10000000 cells",
        ),
    ] {
        let folder = Folder::with(&[("p.puzzle", &format!("{rules}{limits}"))]);
        folder.run(&["generate", "p.puzzle"]).refused(2, words);
    }
}

#[test]
fn validate_names_the_limit_and_the_place() {
    let inputs = [
        ("1600", "1\n2 1\n0 0\n"),
        ("1600", "31\n2 2\n0 0\n0 1\n"),
        ("1600", "1\n3 1\n0 2 0\n"),
        ("1600", "1\n3 1\n0 0\n"),
        ("16959", "3\n1 2 3\n4 5 6\n7 8 8\n"),
        ("5427", "2\n1 1\n@\n2 1\n..\n"),
        ("5427", "0\n"),
        ("16928", "1 1\n2 50\n100 3\n"),
        ("2178", "2 2\n10\n01\n"),
    ];
    let validate = |(id, input)| {
        let folder = Folder::with(&[("p.puzzle", &std::fs::read_to_string(gallery(id)).unwrap())]);
        folder
            .pipe(&["validate", "p.puzzle", "-"], input)
            .transcript()
    };
    insta::assert_snapshot!(inputs.map(validate).join("\n"));
}

#[test]
fn each_line_of_the_input_block_is_a_line_of_text() {
    for (format, limits, text) in [
        (
            r#""depth:" D; "target:" X "," Y"#,
            "all(x == 7 for x in [D, X, Y])",
            "depth: 7\ntarget: 7,7\n",
        ),
        (
            "w = word N; d = digits N",
            r#"w == "ab"; N == 2; all(x == 1 for x in d)"#,
            "ab 2\n11\n",
        ),
        (
            r#"ignoring "[],\""; ws = words until line end"#,
            r#"count(ws) == 2; all(w == "a" for w in ws)"#,
            "[\"a\",\"a\"]\n",
        ),
        (
            "ps = records 2 { T; xs = numbers T }",
            "all(p.T == 2 and all(x == 5 for x in p.xs) for p in ps)",
            "2\n5 5\n2\n5 5\n",
        ),
        (
            "board brackets numbers",
            "board holds 3; board.height == 2; board.width == 1",
            "[[3],[3]]\n",
        ),
    ] {
        let puzzle =
            format!("input {{\n{format}\n}}\nanswer 0\nlimits {{\n{limits}\n}}").replace(';', "\n");
        let ran =
            Folder::with(&[("p.puzzle", &puzzle)]).run(&["generate", "p.puzzle", "--seed", "1"]);
        assert_eq!(ran.clean(), text);
    }
}

#[test]
fn a_value_with_no_range_is_given_an_example() {
    for (format, words) in [
        ("ws = words 2", "all(c in 'a'..'z' for w in ws for c in w)"),
        ("P = numbers until end", "all(x in 1..100 for x in P)"),
        (
            "ps = records 1 { qs = records 1 { x } }",
            "the field `x` of the field `qs` of `ps`",
        ),
    ] {
        let puzzle = format!("input {{ {format} }}\nanswer 0\nlimits {{}}");
        Folder::with(&[("p.puzzle", &puzzle)])
            .run(&["generate", "p.puzzle"])
            .refused(2, words);
    }
}

#[test]
fn validate_points_into_a_list_and_a_graph() {
    let puzzle =
        "input {\nN\nes = records N - 1 { a \"-\" b }\n}\nanswer 0\nlimits { is_tree(es, 1..N) }";
    let connected = puzzle.replace("is_tree", "is_connected");
    let folder = Folder::with(&[("p.puzzle", puzzle), ("c.puzzle", &connected)]);
    let validate = |puzzle, input| folder.pipe(&["validate", puzzle, "-"], input);
    validate("p.puzzle", "3\n1-2\n3-2\n").clean();
    validate("p.puzzle", "3\n1-2\n2-1\n").refused(1, "`es[1]`");
    validate("p.puzzle", "3\n1-2\n2-4\n").refused(1, ":3:1]");
    validate("c.puzzle", "3\n1-2\n2-1\n").refused(1, "no path joins the nodes 1 and 3");
}
