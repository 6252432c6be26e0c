//! Whatever a puzzle's text holds stays text.

use super::{agree_on_all, text_of};

const HOSTILE: &str = r#"// */ "quoted" /* \
// a trigraph ??/
// a backslash and a space \ 
puzzle "*/ \" \\"
input { int EOF errno 벽 _Pragma __LINE__ input_ linux NULL BUFSIZ }
counter class = 0 in 0..int
counter stdin = 0 in 0..EOF
let assert(main) = sum(main * é for é in 1..errno)
table never_[Int in 0..3] = Int + 벽
mode form = Buffer of [Buffer, INT64_MAX]
move new: set class += 1, set form = INT64_MAX
move delete: set stdin += 1
goal class == int and stdin == EOF and form == INT64_MAX
answer "\"); */ ??/ %s '\\' {assert(cost)} {never_[1]} {_Pragma + __LINE__ + input_ + linux + NULL + BUFSIZ} 🐒\\"
"#;

#[test]
fn names_and_strings_break_nothing() {
    let source = format!("// \u{202e}turned \u{1b}[2J\u{c}\n{HOSTILE}");
    agree_on_all(&source, &["2 3 4 5 6 7 8 9 10 11"]);
    assert!(!text_of(&source).contains(['\u{202e}', '\u{1b}', '\u{c}']));
}

#[test]
fn a_program_has_the_rules_and_their_names_and_no_idle_helper() {
    let text = text_of(include_str!("../../../puzzles/boj/1600.puzzle"));
    assert!(text.contains("//  17  move jump: knight, spend jumps\n"));
    assert!(text.contains("K = read_number();"));
    for absent in [
        "Save the jump",
        "decode_utf8",
        "<algorithm>",
        "checked_multiply",
    ] {
        assert!(!text.contains(absent), "{absent}");
    }
}
