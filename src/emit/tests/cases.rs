//! What a program keeps from one case to the next, and the forms that it picks with no input at hand.

use super::{agree_on_all, text_of};

const QUERIES: &str = "input {
  names = words 2
  H W
  board chars H by W
  cases until end { r c  tag = word }
}
tile wall = '#', solid
field home = distance from 'S' by step orthogonal
table squares[n in 0..9] = n * n
table shifted[n in 0..9] = squares[n] + r
let doubled = [tag, tag]
move walk: step orthogonal
start at (r, c)
goal at 'G'
answer \"{case} {cost} {home[(r, c)]} {shifted[c]} {doubled} {names[1]}\" else \"{tag}?\"";

#[test]
fn each_case_starts_afresh() {
    agree_on_all(
        QUERIES,
        &[
            "a bc\n2 4\nS.#.\n.G##\n0 0 x\n0 3 yy\n1 0 z\n1 1 w\n",
            "a b 1 2 SG",
        ],
    );
}

#[test]
fn what_depends_on_no_case_is_kept() {
    let text = text_of(QUERIES);
    let forget = text.split("void forget_case() {").nth(1).unwrap();
    let forget = forget.split("\n}").next().unwrap();
    assert!(forget.contains("shifted"), "{forget}");
    assert!(
        !forget.contains("home") && !forget.contains("squares"),
        "{forget}"
    );
}

#[test]
fn a_board_takes_a_byte_for_each_cell_only_where_no_value_can_tell() {
    let rules = |cells: &str, wall: &str| {
        format!(
            "input {{ board {cells} }}\ntile wall = {wall}, solid\nmove walk: step orthogonal\n\
             start at top_left\ngoal at top_right"
        )
    };
    let is_narrow = |source: &str| {
        let text = text_of(source);
        (text.lines()).any(|line| line.starts_with("static Buffer<uint8_t> board"))
    };
    let numbers = [
        "0 1 0\n254 255 -1",
        "0 257 0\n0 0 0",
        "0 -255 0\n0 0 0",
        "0 255 0\n0 254 0",
    ];
    for (wall, narrow) in [("1", true), ("255", false), ("-255", false)] {
        assert_eq!(is_narrow(&rules("numbers", wall)), narrow, "{wall}");
        agree_on_all(&rules("numbers", wall), &numbers);
    }
    for (wall, narrow) in [("'#'", true), ("'벽'", false)] {
        assert_eq!(is_narrow(&rules("chars", wall)), narrow, "{wall}");
        agree_on_all(&rules("chars", wall), &[".#.\nÿģ🐒", ".벽.\n..."]);
    }
}

#[test]
fn a_board_widens_when_a_value_needs_it() {
    let source =
        "input { cases until end { board numbers 1 by 3 } }\nanswer [board[p] for p in cells]";
    agree_on_all(
        source,
        &["1 -32767 32767  7 -32768 2  3 4 5  6 7 32768  -9223372036854775808 0 1"],
    );
}

#[test]
fn subsets_and_sums_may_outgrow_a_word() {
    let source = "input { N toll }\ncounter at_most = 0 in 0..N\nsubset had of 1..N\n\
        move take: set at_most += 1, set had += at_most, cost toll\ngoal count(had) == N";
    agree_on_all(source, &["3 1", "62 5000000000", "63 2", "130 5000000000"]);
}
