use super::{Appearance, Cell, Glyph, Ground, Snapshot};
use crate::render::hue::Hue::{self, *};
use crate::testing::with_model;

/// The cells after the first legal move has been made so many times.
fn cells(source: &str, input: &str, moves: usize) -> Vec<Cell> {
    with_model(source, input, |model| {
        let mut node = model.starts().unwrap().remove(0);
        for _ in 0..moves {
            node = model.successors(&node).unwrap().remove(0).node;
        }
        let appearance = Appearance::new(model).unwrap().unwrap();
        let snapshot = Snapshot::new(&appearance, model, &node.state).unwrap();
        let all = 0..snapshot.board.shape.cells();
        all.map(|cell| snapshot.cell(cell)).collect()
    })
}

fn pieces(statements: &str, input: &str) -> Vec<(Hue, String)> {
    with_model(
        &format!("{statements}\nmove wait: stay\ngoal false"),
        input,
        |model| {
            let appearance = Appearance::new(model).unwrap().unwrap();
            let styles = appearance.styles.iter().cloned();
            styles
                .map(|style| (style.hue, style.label.unwrap_or_default()))
                .collect()
        },
    )
}

/// For each cell: `.` for no goal, or else the first letter of its goal's hue.
fn goals(statements: &str, input: &str) -> String {
    let initial = |hue: Hue| format!("{hue:?}").remove(0);
    let cells = cells(&format!("move wait: stay\n{statements}"), input, 0);
    cells
        .iter()
        .map(|cell| cell.goal.map_or('.', initial))
        .collect()
}

#[test]
fn pieces_of_one_letter_share_a_hue_and_keep_their_label() {
    let knights = pieces("pieces knights at ['W', 'B']", "WBW");
    assert_eq!(
        knights,
        [
            (White, "W".into()),
            (Black, "B".into()),
            (White, "W".into())
        ]
    );
    let herd = pieces("pieces herd at ['T', 'F']", "TFT");
    assert!(herd[0] == herd[2] && herd[0].0 != herd[1].0);
    let boxes = pieces("pieces boxes at ['$', '*']", "$*");
    assert_eq!(boxes, [(Blue, String::new()), (Blue, String::new())]);
}

#[test]
fn pieces_get_the_colours_that_they_are_named_for() {
    let hues = |statements, input| Vec::from_iter(pieces(statements, input).iter().map(|it| it.0));
    assert_eq!(
        hues("pieces robots at 'A'..'Z'", "RGBY"),
        [Red, Green, Blue, Yellow]
    );
    assert_eq!(
        hues("pieces blacks at 'x'\npiece white_king at 'K'", "xK"),
        [Black, White]
    );
}

#[test]
fn goals_are_found_in_conditions_on_several_pieces() {
    let robots = "pieces robots at ['R', 'Y']\n";
    for (goal, expected) in [
        ("some(r on lower(r.label) for r in robots)", "..RY.."),
        (
            "all(r.col == 5 for r in robots where r.label == 'R')",
            ".....G",
        ),
        (
            "all(home(r) for r in robots)\nlet home(r) = r on lower(r.label)",
            "..RY..",
        ),
        ("count(r for r in robots where r on 'r') >= 1", "..G..."),
        ("all(p on robots for p in [(0, 4), (0, 5)])", "....GG"),
        ("robots[0] on 'y' and robots[1] on 'r'", "..YR.."),
        ("all(not r on 'r' for r in robots)", "......"),
        ("robots[0].col == robots[1].col + 1", "......"),
    ] {
        assert_eq!(
            goals(&format!("{robots}goal {goal}"), "RYry.."),
            expected,
            "{goal}"
        );
    }
}

#[test]
fn tiles_and_glyphs_follow_a_board_that_changes() {
    let source = "tile wall = '#', solid
        move swap: set board[(0, 0)] = board[(0, 1)], set board[(0, 1)] = '#'
        goal false";
    let [before, after] = [0, 1].map(|moves| cells(source, "#r", moves));
    assert_eq!(
        (before[0].ground, before[1].hue),
        (Ground::Solid(0), Some(Red))
    );
    assert_eq!((after[1], after[0]), (before[0], before[1]));
}

#[test]
fn a_board_of_one_value_shows_it_if_it_can_change() {
    let source = "move press for p in cells: set board[p] = '.'\ngoal false";
    assert_eq!(cells(source, "**", 0)[0].glyph, Some(Glyph::Char('*')));
}

#[test]
fn a_shown_char_is_drawn_as_the_board_would_draw_it_unless_it_has_a_colour() {
    let source = "tile wall = '#', solid\nstart at '@'\nmove walk: step east\ngoal false
        show [here + east, here + 2 * east] as '#'
        show here + 2 * east as '#', red";
    let cells = cells(source, "@...#", 1);
    assert_eq!([cells[1], cells[2]], [Cell::FLOOR, cells[4]]);
    assert_eq!(
        (cells[3].glyph, cells[3].hue),
        (Some(Glyph::Char('#')), Some(Red))
    );
}

#[test]
fn a_space_among_dots_is_a_gap() {
    let source = "start at '@'\nmove walk: step east\ngoal false";
    assert_eq!(cells(source, "@ .", 0)[1], Cell::VOID);
    assert_eq!(cells(source, "@ x", 0)[1], Cell::FLOOR);
}
