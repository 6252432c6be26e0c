//! Each kind of input item, on an input and on many small changes to it, against `crate::input`.

use super::agree;
use super::compiler::{Build, Compiled};

const BOARD: &str = r#"{board.height} {board.width} {join("{board[p]}|" for p in cells)}"#;
const ASCII: &[&str] = &[
    " ",
    "\n",
    "\n\n",
    "\r\n",
    "\r",
    "\t",
    "0",
    "1",
    "2",
    "-",
    "+",
    ",",
    "[",
    "]",
    "\"",
    "x",
    "#",
    "\\",
    "9223372036854775808",
    "-9223372036854775808",
    "92233720368547758",
];
const WIDE: &[&str] = &["é", "벽", "🐒", "\u{a0}", "\u{3000}"];
const TITLES: &[&str] = &[
    "\n---\n",
    "\n; a\n",
    "\nLevel 1\n",
    "\n#####\n",
    "B",
    "7",
    ";",
    "$",
];

/// `shown` is the answer, which prints all that was read.
fn reads_alike(format: &str, shown: &str, input: &str, insertions: &[&[&str]]) {
    let source = format!(
        "input {{\n{format}\n}}\nanswer \"{}\"",
        shown.replace("BOARD", BOARD)
    );
    let (insertions, mut random) = (insertions.concat(), fastrand::Rng::with_seed(1));
    let count = std::env::var("PUZZLE_SEEDS").map_or(120, |count| count.parse().unwrap());
    let changed = |changes: usize| {
        let mut parts: Vec<_> = input.chars().map(String::from).collect();
        for _ in 0..changes {
            let at = random.usize(..=parts.len());
            let end = parts.len().min(at + random.usize(..3));
            let added = random
                .bool()
                .then(|| insertions[random.usize(..insertions.len())].to_owned());
            parts.splice(at..end, added);
        }
        parts.concat()
    };
    let inputs = (0..count)
        .map(|seed: usize| if seed == 0 { 0 } else { 1 + seed % 3 })
        .map(changed);
    let inputs = inputs.chain([
        format!("\u{feff}{input}"),
        input.replace('\n', "\r"),
        String::new(),
    ]);
    let answered = agree(&source, Build::Quick, inputs);
    assert!(
        answered.is_none_or(|it| it > count / 20),
        "only {answered:?} inputs were read\n{source}"
    );
}

#[test]
fn numbers_lists_and_records() {
    reads_alike(
        "N\nxs = numbers N\nds = digits 2\nM\npaths = records M { T stops = records T - 1 { x \",\" y } }",
        r#"{xs} {ds} {join(join("{s.x}:{s.y} " for s in p.stops) for p in paths)}"#,
        "2 -5 +7\n34\n2\n3 1,2 3 , 4\n1\n",
        &[ASCII],
    );
}

#[test]
fn words_lines_and_ignored_chars() {
    reads_alike(
        "ignoring \",[]\\\"\"\nA = words until line end\nb = line\nignoring \"x\"\n\"to go:\" c = char\nrest = records until end { ds = chars until line end }",
        r#"{join(A, "|")}/{b}/{c}/{join([join(r.ds) for r in rest], "|")}"#,
        "[\"ab\", \"é\"]\n  two words \nto  go: 벽\nab c\n\nd\n",
        &[ASCII, WIDE],
    );
}

#[test]
fn sized_boards_and_cases() {
    reads_alike(
        "K\ncases until [0, 0] {\nH W\nboard numbers H by W\ng = digits 1 by W\n}",
        "{case} {K} BOARD {g[(0, g.width - 1)]}",
        "7\n2 2\n1 -2\n300 4\n56\n1 1\n9\n8\n0 0\n",
        &[ASCII],
    );
    reads_alike(
        "T\ncases T {\nboard chars 2 by 1 by 2\n}",
        "BOARD",
        "2\nab\n\ncd\né벽\n🐒.\n",
        &[ASCII, WIDE],
    );
}

#[test]
fn boards_of_any_size() {
    reads_alike(
        "K\nboard numbers\ng = chars\nh = lines 2 by 3",
        "BOARD {g.height} {g[(0, 0)]} {h[(0, 0)]}{h[(1, 2)]}",
        "1\n1 2\n3 4\n\nab\ncd\n\nb c\n",
        &[ASCII, WIDE],
    );
    reads_alike(
        "H\nboard lines 2 by H by 3",
        "BOARD",
        "2\n a\n\n\nb c\nd\n",
        &[ASCII, WIDE],
    );
    reads_alike(
        "cases until end { board lines }",
        "BOARD",
        "\n #é\n#\n\n\n. .  \n",
        &[ASCII, WIDE],
    );
}

#[test]
fn boards_in_brackets() {
    reads_alike(
        "board brackets chars\ng = brackets numbers\nk",
        "BOARD {g.height} {g[(0, g.width - 1)]} {k}",
        r#"["a\\", ["\u00e9","\ud83d\udc12"] ,"\"\t"] [[1,-2],[3, 4]] 5"#,
        &[ASCII, WIDE],
    );
}

#[test]
fn collections_of_levels() {
    reads_alike(
        "cases until end { board lines of ['#', '@', '$', '.', ' ', '-'] }",
        "BOARD",
        "; one\n#####\n#@$.#\n#####\n---\n####\n#@-#\n####\nLevel #2\n\n-----\n\n ###\n#@$.#\nAuthor: x\n",
        &[ASCII, TITLES, TITLES],
    );
}

#[test]
fn a_refusal_names_the_line() {
    let source = "input { N  s = word }\n\nanswer \"{s}{10 / N}\"";
    let Some(program) = Compiled::new(source, Build::Sanitized) else {
        return;
    };
    let refusal = |input: &[u8]| program.run(input).unwrap_err();
    assert_eq!(
        refusal(b"\n\n1x a"),
        "error: line 3 of the input: expected an integer of 64 bits\n"
    );
    assert_eq!(
        refusal(b"0 a"),
        "error: line 3 of the rules: division by zero\n"
    );
    assert!(refusal(b"1 a\0").contains("left over"));
    for bytes in [
        &b"\xff"[..],
        b"\x80",
        b"\xc3",
        b"\xc0\x80",
        b"\xed\xa0\x80",
        b"\xf4\x90\x80\x80",
    ] {
        assert!(refusal(&[b"1 ", bytes].concat()).contains("not UTF-8"));
    }
}
