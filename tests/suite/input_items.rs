//! Lists, words, lines, quoted texts, grids, nested records and JSON.

use crate::support::{Folder, Ran};

const BOARD: &str = "[[board[(r, c)] for c in 0..board.width - 1] for r in 0..board.height - 1]";

/// In `format`, a `;` ends a line.
fn run(format: &str, answer: &str, input: &str) -> Ran {
    let puzzle = format!(
        "input {{\n{}\n}}\nanswer {answer}\n",
        format.replace(';', "\n")
    );
    Folder::with(&[("a.puzzle", &puzzle), ("a.in", input)]).run(&["run", "a.puzzle", "a.in"])
}

/// A format, an answer, an input, and what is printed.
const READINGS: &[(&str, &str, &str, &str)] = &[
    (
        "P = numbers 3 k",
        "P + [k]",
        "1 -2\n123456789012 4\n",
        "1 -2 123456789012 4",
    ),
    (
        "d = digits 3; c = chars 2; w = words 2",
        r#""{d}|{c}|{w}""#,
        "012\nx y\nab 벽\n",
        "0 1 2|x y|ab 벽",
    ),
    (
        "N; A = numbers until line end; B = numbers until end",
        "[A, B]",
        "9\n1 2\n3\n4\n",
        "1 2\n3 4",
    ),
    ("N A = numbers until line end", "A", "9 1 2\n", "1 2"),
    (
        r#"ignoring "[],\""; A = words until line end; w = word; B = numbers until line end"#,
        r#""{count(A)} {w} {B}""#,
        "[]\n\"ab\"\n[1, 2]\n",
        "0 ab 1 2",
    ),
    (
        "k; a = line; b = line; c = char",
        r#""{a}|{b}|{c}""#,
        "1\n  one\ntwo\nx\n",
        "one|two|x",
    ),
    (
        r#""the depth:" D; "target:" X "," Y"#,
        "[D, X, Y]",
        "the depth: 5\ntarget: -1,2\n",
        "5 -1 2",
    ),
    (
        r#"ps = records until end { "p=" x "," y }"#,
        "[p.x * p.y for p in ps]",
        "p=1,2\np=3,4\n",
        "2 12",
    ),
    (
        r#"ps = records until line end { "(" x y ")" }; k"#,
        "[p.x + k for p in ps]",
        "(1 2) (3 4)\n5\n",
        "6 8",
    ),
    (
        "N; ps = records N { w = word T xs = records T + 1 { x } }",
        r#"["{p.w}{count(p.xs)}" for p in ps]"#,
        "2\na 0 7\nb 1 8 9\n",
        "a1 b2",
    ),
    (
        "ls = records until end { text = line }",
        "[l.text for l in ls]",
        "one\ntwo\n",
        "one two",
    ),
    (
        "g = digits 2 by 2; h = chars; t = line",
        r#""{g[(1, 0)]} {h.width} {t}""#,
        "12\n34\nabc\n\nend\n",
        "3 3 end",
    ),
    (
        "board brackets numbers; k",
        BOARD,
        "[[1, -2],\n [3000000000,4]]\n5\n",
        "1 -2\n3000000000 4",
    ),
    (
        "board brackets chars",
        BOARD,
        r#"["a]", "\"\u00e9"]"#,
        "a ]\n\" é",
    ),
    (
        "board brackets chars",
        BOARD,
        r#"[["1", "0"], ["0", ","]]"#,
        "1 0\n0 ,",
    ),
    (
        r#"ignoring ",|"; board chars"#,
        BOARD,
        "|a,b|\n|c,d|\n",
        "a b\nc d",
    ),
    (
        r#"ignoring "[],"; cases until end { A = numbers until line end }"#,
        "sum(A)",
        "[1,2]\n[]\n",
        "3\n0",
    ),
];

#[test]
fn each_item_reads_the_same_however_it_is_saved() {
    for &(format, answer, input, printed) in READINGS {
        for saved in [
            input.into(),
            input.trim_end().into(),
            format!("\u{feff}{}", input.replace('\n', " \t\r\n")),
            format!("\n\n{}\n \n", input.replace(' ', "\t")),
        ] {
            let ran = run(format, answer, &saved);
            assert_eq!(ran.clean(), format!("{printed}\n"), "{format} on {saved:?}");
        }
    }
}

#[test]
fn faulty_items() {
    let transcripts = [
        ("P = numbers 3", "1 2\n"),
        ("P = numbers until end", "[1,2]\n"),
        ("P = numbers until line end", "1 2\r3 4\r"),
        ("d = digits 2", "1x\n"),
        ("a = line; b = line", "one\n"),
        ("D", "depth: 510\n7\n"),
        (r#""depth:" D"#, "Depth: 510\n"),
        (r#"ps = records until end { x "," y }"#, "1,2\n3;4\n"),
        ("ps = records until line end { x y }; k", "1 2 3\n4\n"),
        ("ps = records 1 { T xs = numbers T }", "2 5 x\n"),
        ("ps = records 1 { T xs = numbers T }", "-1\n"),
        ("board numbers", "[[1,2]]\n"),
        ("board brackets numbers", "[[1,2],[3]]\n"),
        ("board brackets numbers", "[[1,2.5]]\n"),
        ("board brackets numbers", "grid = [[1]]\n"),
        ("board brackets numbers", "[]\n"),
        ("board brackets chars", r#"[["ab"]]"#),
        ("board brackets chars", r#"["ab", "c"#),
    ]
    .map(|(format, input)| {
        let ran = run(format, "0", input);
        assert_eq!(ran.status, Some(2));
        format!("{format} on {input:?}\n{}\n", ran.stderr)
    });
    insta::assert_snapshot!(transcripts.concat());
}
