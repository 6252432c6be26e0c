//! Files of many levels, with titles and dividers between them.

use crate::input::run;
use crate::support::Ran;

const COLLECTION: &str = "cases until end { board lines of ['#', '@', '$', '.', '*', '-', ' '] }";

fn heights(input: &str) -> Ran {
    let puzzle = format!("input {{ {COLLECTION} }}\nanswer board.height");
    run(&puzzle, input)
}

#[test]
fn titles_and_dividers_part_the_levels_of_a_collection() {
    let level = "#####\n#@$.#\n#####\n";
    for between in [
        "\n----------\n\n",
        "\n* * *\n\n",
        "----------\n",
        "***\n",
        "#2\n",
        "2.\n",
        "-- 2 --\n",
        "; #@$.#\n",
        "Level #2\n",
        "### Level 2 ###\n",
        "Title: Second\n-------\nAuthor: Me\n",
    ] {
        let input = format!("{level}{between}{level}");
        assert_eq!(heights(&input).clean(), "3\n3\n", "{between}");
    }
}

#[test]
fn a_line_of_stars_within_a_board_is_a_row() {
    assert_eq!(heights("@..\n...\n***\n...\n").clean(), "4\n");
    assert_eq!(heights("---\n---\n").clean(), "2\n");
}

#[test]
fn a_row_with_a_foreign_char_is_refused() {
    for row in [
        "#@B.#",
        "#2-$.#",
        "5#",
        "\t#@$.#",
        "#@$.# ; me",
        "#box#",
        "#@\u{200b}$.#",
    ] {
        for input in [format!("{row}\n#####\n"), format!("#####\n{row}\n")] {
            heights(&input).refused(2, "this row holds a char that the board cannot");
        }
    }
}

#[test]
fn a_collection_has_a_level() {
    heights("<L>#@$.#</L>\n").refused(2, "no line from here on is a row");
    heights("-----\n").refused(2, "no line from here on is a row");
    heights("").refused(2, "the input is empty");
}

#[test]
fn a_level_that_lacks_its_pieces_draws_one_warning() {
    let puzzle = "input { cases until end { board chars } }\npiece keeper at '@'\n\
        pieces boxes at '$'\nmove walk by keeper: step east, pushing boxes\ngoal boxes on '.'";
    let ran = run(puzzle, "@$.\n\n@B.\n\n@B.\n");
    assert_eq!(ran.stdout, "1\n0\n0\n");
    assert_eq!(ran.stderr.matches("the board has no `boxes`").count(), 1);
}
