//! Inputs as people save them, and the messages about faulty ones.

use crate::support::{Folder, Ran};

/// A puzzle that prints the board that it reads.
fn echo(format: &str) -> String {
    let answer =
        "answer [[board[(r, c)] for c in 0..board.width - 1] for r in 0..board.height - 1]";
    format!("input {{\n  {format}\n}}\nstart at top_left\n{answer}\n")
}

pub fn run(puzzle: &str, input: impl AsRef<[u8]>) -> Ran {
    let folder = Folder::with(&[("a.puzzle", puzzle)]);
    folder.write("a.in", input);
    folder.run(&["run", "a.puzzle", "a.in"])
}

fn utf16(text: &str, bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    format!("\u{feff}{text}")
        .encode_utf16()
        .flat_map(bytes)
        .collect()
}

fn saved_forms(text: &str) -> Vec<Vec<u8>> {
    let crlf = text.replace('\n', "\r\n");
    let mut forms = vec![
        utf16(&crlf, u16::to_le_bytes),
        utf16(text, u16::to_be_bytes),
    ];
    let texts = [
        format!("\u{feff}{text}"),
        format!("\n \t\n{text}\n\u{a0}\n"),
        text.replace('\n', " \t\n"),
        text.replace(' ', "\u{a0}"),
        text.trim_end().into(),
        crlf,
    ];
    forms.extend(texts.map(String::into_bytes));
    forms
}

#[test]
fn ordinary_files_give_the_clean_result() {
    for (format, input, printed) in [
        (
            "H W\nboard numbers H by W",
            "2 2\n0 -1\n300 4\n",
            "0 -1\n300 4\n",
        ),
        ("H W\nboard digits H by W", "2 2\n01\n94\n", "0 1\n9 4\n"),
        (
            "높이 너비 // 크기\nboard chars 높이 by 너비",
            "2 2\n벽.\n#길\n",
            "벽 .\n# 길\n",
        ),
        ("board numbers", "1 2\n3 4\n", "1 2\n3 4\n"),
        ("board chars", "ab\ncd\n", "a b\nc d\n"),
        ("board lines", " a b\nc\n", "  a   b\nc      \n"),
        (
            "H W\nboard lines H by W",
            "3 2\n a\n\nb\n",
            "  a\n   \nb  \n",
        ),
        (
            "board lines of ['#', ' ']",
            "Title\n# #\n; end\n",
            "#   #\n",
        ),
        (
            "cases until end {\nboard digits\n}",
            "12\n\n3\n4\n",
            "1 2\n3\n4\n",
        ),
        (
            "cases until [0, 0] {\nH W\nboard digits H by W\n}",
            "1 1\n7\n0 0\n",
            "7\n",
        ),
    ] {
        let puzzle = echo(format);
        for (puzzle, input) in saved_forms(&puzzle).iter().zip(saved_forms(input)) {
            let folder = Folder::with(&[]);
            folder.write("a.puzzle", puzzle);
            assert_eq!(
                folder.pipe(&["run", "a.puzzle"], &input).clean(),
                printed,
                "{input:?}"
            );
        }
    }
}

#[test]
fn tabs_separate_numbers() {
    let ran = run(&echo("H W\nboard numbers H by W"), "1\t2\n\t5\t\t6\n");
    assert_eq!(ran.clean(), "5 6\n");
}

#[test]
fn a_large_input_comes_through_a_pipe() {
    let puzzle = "input {\nN\nboard numbers N by N\n}\nstart at top_left\nanswer count(p for p in cells where p on -1)";
    let input = format!(
        "600\n{}",
        format!("{}\n", "0 -1 12 ".repeat(200)).repeat(600)
    );
    let folder = Folder::with(&[("a.puzzle", puzzle)]);
    for limit in [&[][..], &["--time-limit", "60"]] {
        let ran = folder.pipe(&[&["run", "a.puzzle"], limit].concat(), &input);
        assert_eq!(ran.clean(), "120000\n");
    }
}

fn transcripts(cases: &[(&str, &str)], status: i32) -> String {
    let transcript = |&(format, input): &(&str, &str)| {
        let ran = run(&echo(format), input);
        assert_eq!(
            (ran.status, ran.stdout.is_empty()),
            (Some(status), status != 0),
            "{ran:#?}"
        );
        format!("{format:?} on {input:?}\n{}\n", ran.stderr)
    };
    cases.iter().map(transcript).collect()
}

const NUMBERS: &str = "H W\n  board numbers H by W";
const DIGITS: &str = "H W\n  board digits H by W";
const CHARS: &str = "H W\n  board chars H by W";

#[test]
fn faulty_numbers() {
    let records = "N\n  links = records N { a b }\n  board digits";
    let messages = transcripts(
        &[
            (NUMBERS, ""),
            (NUMBERS, "3\n"),
            (NUMBERS, "Sample Input 1\n1 1\n0\n"),
            (NUMBERS, "예제 입력 1\n1 1\n0\n"),
            (NUMBERS, "1,1\n0\n"),
            (NUMBERS, "1 2\n0 1.5\n"),
            (NUMBERS, "1 2\n0 \u{2212}1\n"),
            (NUMBERS, "1 2\n0 \u{200b}1\n"),
            (NUMBERS, "1 1\n9223372036854775808\n"),
            (NUMBERS, "0 3\n"),
            (NUMBERS, "2000000000 3\n0 0 0\n"),
            (records, "-1\n"),
            (records, "2000000000\n1 2\n3\n"),
        ],
        2,
    );
    insta::assert_snapshot!(messages);
}

#[test]
fn faulty_boards() {
    let messages = transcripts(
        &[
            (NUMBERS, "3 3\n"),
            (NUMBERS, "3 3\n0 0 0\n0 0\n"),
            (NUMBERS, "3 3\n0 0 0\n0 0\n0 0 0\n"),
            (NUMBERS, "2 3\n010\n001\n"),
            (NUMBERS, "1 2\n0 0\n0 0\n"),
            (DIGITS, "2 2\n01\n0x\n"),
            (CHARS, "2 3\n# #\n###\n"),
            ("board chars 2 by 2", "Level 1\nab\ncd\n"),
            ("board digits", "Level 1\n12\n"),
            ("board chars", "Level 1\nab\ncd\n"),
            ("board numbers", "1 2\n3 4\n5 6 7\n"),
            ("board lines", " \n"),
            ("board lines", "ab\n\ncd\n"),
            ("board lines of ['#']", "#.#\n"),
            ("board lines 1 by 2", "abc\n"),
            ("K\n  board lines", "3 ab\ncd\n"),
        ],
        2,
    );
    insta::assert_snapshot!(messages);
}

#[test]
fn faulty_cases() {
    let counted = "T\n  cases T { board digits 1 by 1 }";
    let messages = transcripts(
        &[
            (counted, "-2\n"),
            (counted, "3\n1\n2\n"),
            (counted, "1\n1\n2\n"),
            ("cases until [0, 0] { board numbers 1 by 2 }", "1 2\n"),
            (
                "cases until [0, 0] { board numbers 1 by 2 }",
                "1 2\n0 0\n3 4\n",
            ),
            ("cases until end { board numbers 1 by 2 }", "1 2\n3\n"),
        ],
        2,
    );
    insta::assert_snapshot!(messages);
}

#[test]
fn doubtful_inputs() {
    let messages = transcripts(
        &[
            (DIGITS, "3 5\n000\n000\n000\n000\n000\n"),
            (NUMBERS, "2 1\n0 0\n"),
            (CHARS, "2 2\nabc\nd\n"),
            ("board lines", "Example\n#S#\n#E#\n"),
            ("board lines", "Level one\n ###\n#@.#\n"),
            ("board lines", "a\tb\n"),
            ("board lines", "ab\rcd\nef\n"),
            ("board lines of ['#', ' ']", "\t#\n\n##\n"),
            ("board lines of ['#', '.']", "3#|#..#|3#\n\n##\n"),
            ("board lines", "ab\u{200b}\ncd\n"),
            ("board lines", "ab\ncd\n\u{1a}"),
        ],
        0,
    );
    insta::assert_snapshot!(messages);
}

#[test]
fn bytes_that_are_not_text_are_named() {
    let puzzle = echo("board chars");
    let korean_code_page = b"ab\n\xba\xae\n";
    run(&puzzle, korean_code_page).refused(2, "these bytes are not UTF-8");
    run(&puzzle, &utf16("ab\n", u16::to_le_bytes)[2..]).refused(2, "byte-order mark");

    let folder = Folder::with(&[]);
    folder.write("a.puzzle", [b"// \xba\xae\n", puzzle.as_bytes()].concat());
    folder
        .run(&["check", "a.puzzle"])
        .refused(2, "a.puzzle:1:4");
}

#[test]
fn a_message_about_a_long_line_is_short() {
    let ran = run(
        &echo("board digits"),
        format!("{0}x{0}", "1".repeat(100_000)),
    );
    ran.refused(2, "a.in:1:100001");
    assert!(ran.stderr.len() < 1000);
}

#[test]
fn a_short_board_with_floors_names_the_floor() {
    let puzzle = "input { board chars 2 by 2 by 1 }\nstart at 'a'\nanswer 0";
    run(puzzle, "a\nb\n\nc\n").refused(2, "the input ends after row 1 of floor 2");
}

#[test]
fn lines_that_end_in_cr_alone_are_refused_where_they_matter() {
    for format in ["board lines", "board digits"] {
        run(&echo(format), "12\r34\r").refused(2, "end in CR alone");
    }
    run(&echo(DIGITS).replace('\n', "\r"), "").refused(2, "end in CR alone");
    assert_eq!(run(&echo(DIGITS), "2 1\r1\r2\r").stdout, "1\n2\n");
}

#[test]
fn a_board_may_stand_on_one_line() {
    assert_eq!(run(&echo(CHARS), "2 2\nabcd\n").clean(), "a b\nc d\n");
}
