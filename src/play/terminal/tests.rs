use std::time::Duration;

use insta::assert_snapshot;
use ratatui::Terminal;
use ratatui::backend::TestBackend;
use ratatui::crossterm::event::KeyCode;

use super::{Input, Screen, read_key};
use crate::check::check;
use crate::play::Session;
use crate::play::outlook::Outlook;
use crate::search::Engine;
use crate::testing::with_model;

const AMPLE: Duration = Duration::from_secs(600);
const SOKOBAN: &str = include_str!("../../../puzzles/classic/sokoban.puzzle");
const RUSH_HOUR: &str = include_str!("../../../puzzles/classic/rush-hour.puzzle");
const MONKEY: &str = include_str!("../../../puzzles/boj/1600.puzzle");
const ROOM: &str = "#####\n#   #\n#@$ #\n#. ##\n####\n";
const CORRIDOR: &str = "start at '@'\ngoal at '>'\n";

fn with_session<T>(source: &str, input: &str, work: impl FnOnce(&mut Session) -> T) -> T {
    with_model(source, input, |model| {
        work(&mut Session::new(model, Engine::Auto, AMPLE).unwrap())
    })
}

/// `^ > v <` are the arrows. Only hints search, as a glance depends on the clock.
fn press(session: &mut Session, keys: &str) {
    for key in keys.chars() {
        let code = match key {
            '^' => KeyCode::Up,
            '>' => KeyCode::Right,
            'v' => KeyCode::Down,
            '<' => KeyCode::Left,
            '\t' => KeyCode::Tab,
            '\n' => KeyCode::Enter,
            letter => KeyCode::Char(letter),
        };
        let Some(Input::Command(command)) = read_key(code.into()) else {
            panic!("{key:?} is no command");
        };
        session.obey(command).unwrap();
        if session.owes_hint() {
            session.search().unwrap();
        }
    }
}

fn shown(session: &Session, width: u16, height: u16) -> String {
    let screen = Screen::new(session, Some("level \"One\""), 0, 2);
    let mut terminal = Terminal::new(TestBackend::new(width, height)).unwrap();
    terminal.draw(|frame| screen.draw(session, frame)).unwrap();
    terminal.backend().to_string()
}

fn after(source: &str, input: &str, keys: &str) -> String {
    with_session(source, input, |session| {
        press(session, keys);
        shown(session, 64, 16)
    })
}

/// The moves made, and whether they solve the level.
fn played(source: &str, input: &str, keys: &str) -> (usize, bool) {
    with_session(source, input, |session| {
        press(session, keys);
        (session.turns.len() - 1, session.solved)
    })
}

#[test]
fn screens() {
    let jam = "..B...\n..B...\nAAB...\n......\n...CC.\n......\n";
    let floors =
        "input { board chars 2 by 2 by 3 }\nstart at '@'\ngoal at '>'\nmove walk: step orthogonal";
    let line = "input { N }\ncounter x = N in 0..9\nmove add: set x += 1\nmove double: set x = 2 * x, cost 0\ngoal x == 7";
    assert_snapshot!("sokoban_hint", after(SOKOBAN, ROOM, "h"));
    assert_snapshot!("sokoban_lost", after(SOKOBAN, ROOM, ">h"));
    assert_snapshot!("sokoban_solved_late", after(SOKOBAN, ROOM, "hv^^>>v<^<v"));
    assert_snapshot!(
        "monkey_jumps",
        after(MONKEY, "1\n4 3\n0 0 0 0\n1 1 0 1\n0 0 1 0\n", ">v")
    );
    assert_snapshot!("rush_hour", after(RUSH_HOUR, jam, "vv"));
    assert_snapshot!("floors", after(floors, "@.. ... ... ..>", "+>"));
    assert_snapshot!("no_board", after(line, "3", "vv\nv"));
}

#[test]
fn a_large_board_scrolls_with_the_piece() {
    let source =
        "board 200 by 200\nstart at (100, 150)\ngoal at top_left\nmove walk: step orthogonal";
    assert!(after(source, "", "").contains("rows 96..104, cols 143..156"));
    assert!(after(source, "", "vvv<<").contains("rows 99..107, cols 141..154"));
}

#[test]
fn any_window_can_be_drawn() {
    with_session(SOKOBAN, ROOM, |session| {
        press(session, "h");
        for (width, height) in [(1, 1), (3, 40), (40, 3), (9, 7), (300, 100)] {
            assert_eq!(
                shown(session, width, height).contains("Sokoban"),
                width > 8 && height > 5
            );
        }
    });
}

#[test]
fn undo_and_restart_take_moves_back() {
    assert_eq!(played(SOKOBAN, ROOM, "^>>u"), (2, false));
    assert_eq!(played(SOKOBAN, ROOM, "^>>ruu"), (0, false));
    assert_eq!(played(SOKOBAN, ROOM, "^>>v<^<v>>>"), (8, true));
}

#[test]
fn an_arrow_pressed_again_carries_a_slide_on() {
    let slider = format!("{CORRIDOR}move slide: slider orthogonal, length 1..3");
    assert_eq!(played(&slider, "@...>", ">>>"), (1, false));
    assert_eq!(played(&slider, "@...>", ">>>>"), (2, true));
    let stop_matters = format!("{slider}\ncounter coins = 0 in 0..1\non enter '$': set coins += 1");
    assert_eq!(played(&stop_matters, "@$>", ">>"), (2, true));
}

#[test]
fn an_arrow_turns_a_piece_that_cannot_go_that_way() {
    let source = format!(
        "{CORRIDOR}mode facing = east of orthogonal\nmove go: step facing\n\
         move turn: stay, set facing = any of [left(facing), right(facing)]"
    );
    assert_eq!(played(&source, "@\n>", "vv"), (2, true));
}

#[test]
fn a_hint_at_the_start_picks_the_best_start() {
    let source = format!("{CORRIDOR}move walk: step orthogonal");
    assert_eq!(played(&source, "@...@>", "h\n"), (1, true));
    assert_eq!(played(&source, "@...@>", "s>"), (1, true));
}

#[test]
fn a_hint_that_runs_out_of_time_says_so() {
    with_session(SOKOBAN, ROOM, |session| {
        session.hint_time = Duration::ZERO;
        press(session, "h");
        assert!(shown(session, 90, 16).contains("No hint"));
        press(session, "\t");
        assert!(shown(session, 90, 16).contains("It is not known"));
    });
}

#[test]
fn a_level_with_no_start_says_so() {
    let source = format!("{CORRIDOR}move walk: step orthogonal");
    assert!(after(&source, "..>", ">hurs \t\n1").contains("no legal start"));
}

#[test]
fn hints_play_a_level_of_every_gallery_puzzle_at_its_best() {
    let gallery = walkdir::WalkDir::new(concat!(env!("CARGO_MANIFEST_DIR"), "/puzzles"));
    let files = gallery.into_iter().map(|entry| entry.unwrap().into_path());
    for path in files.filter(|path| path.extension().is_some_and(|given| given == "puzzle")) {
        let source = std::fs::read_to_string(&path).unwrap();
        let level = check(&source).rules.unwrap().levels.remove(0);
        with_session(&source, &level.input, |session| {
            press(session, "h");
            let screen = shown(session, 100, 30);
            let Outlook::Open(route, _) = session.turns[0].outlook.clone() else {
                return assert!(
                    screen.contains("no goal")
                        || screen.contains("nothing to play")
                        || screen.contains("cannot be reached")
                        || session.solved,
                    "{screen}"
                );
            };
            press(session, &"\nh".repeat(route.steps.len()));
            assert!(
                shown(session, 100, 30).contains("That is the best"),
                "{path:?}"
            );
        });
    }
}

const LAMPS: &str = "move press for p in cells: set board[q] = if q on '*' then '.' else '*' \
    for q in cells where manhattan(p, q) <= 1\ngoal cells on '.'";
const PEGS: &str = "subset pegs = 'o' of cells
    move jump for p in pegs for d in orthogonal where p + d on pegs and p + 2 * d on cells:
      if p + 2 * d not on pegs, set pegs -= [p, p + d], set pegs += p + 2 * d
    show cells as '.'
    show pegs as 'o', yellow
    goal count(pegs) == 1";
const CUPS: &str = "input {}
    array cup[i in 0..2] = if i == 0 then 4 else 0 of 0..4
    move spoon for a in 0..2 for b in 0..2 where a != b: set cup[a] -= 1, set cup[b] += 1
    always cup[1] < 2 else \"The middle cup spills\"
    show \"Cups: {cup}\"
    goal cup[2] == 2";
const CHASE: &str = "piece hare at 'H'\npiece fox at 'F', overlapping
    move hop by hare for d in [west, east]: step 2 * d
    then chase by fox: step (0, sign(hare.col - here.col))
    always not fox on hare else \"Caught\"
    goal hare on right_edge";

#[test]
fn screens_of_named_choices() {
    assert_snapshot!("cursor", after(LAMPS, "**.\n*..\n", ">"));
    assert_snapshot!("cell_then_direction", after(PEGS, "oo.o\n", "\n"));
    assert_snapshot!("caption_and_forbidden_move", after(CUPS, "", "010"));
}

#[test]
fn the_cursor_chooses_a_cell_and_stays_on_the_board() {
    assert_eq!(played(LAMPS, "..*\n.**\n", ">>>>vvv\n"), (1, true));
    assert_eq!(played(LAMPS, "..*\n.**\n", " u>>v "), (1, true));
}

#[test]
fn a_move_is_made_one_choice_at_a_time() {
    assert_eq!(played(PEGS, "oo.o", "\n>>>>\n<"), (2, true));
    assert_eq!(played(CUPS, "", "0202"), (2, true));
    assert_eq!(
        played(CUPS, "", "020u"),
        (1, false),
        "undo first puts a choice back"
    );
    assert_eq!(played(CUPS, "", "h\nh\n"), (2, true));
}

#[test]
fn arrows_serve_either_the_piece_or_the_cursor() {
    let source = format!(
        "{CORRIDOR}tile rock = '#', solid\nmove walk: step orthogonal\n\
         move blast for p in rock: set board[p] = '.'"
    );
    assert_eq!(played(&source, "@.#>", ">>"), (1, false));
    assert_eq!(played(&source, "@.#>", ">c\n>>"), (4, true));
}

#[test]
fn a_forbidden_move_is_answered_with_the_text_of_its_always() {
    let notice = with_session(CHASE, "F..H....", |session| {
        press(session, "<");
        session.notice().1
    });
    assert_eq!(notice, "Caught");
}

#[test]
fn a_turn_is_shown_stage_by_stage_and_undone_whole() {
    with_session(CHASE, "F..H....", |session| {
        let columns = |session: &Session| {
            let pieces = session.shown().unwrap().node.state.pieces.iter();
            pieces.map(|piece| piece.col).collect::<Vec<_>>()
        };
        press(session, ">");
        assert_eq!(
            (columns(session), session.is_mid_turn()),
            (vec![5, 0], true)
        );
        session.show_next_stage().unwrap();
        assert_eq!(
            (columns(session), session.is_mid_turn()),
            (vec![5, 1], false)
        );
        press(session, "u");
        assert_eq!(columns(session), [3, 0]);
    });
}

#[test]
fn play_goes_on_through_a_goal_where_the_last_state_is_ranked() {
    let source = "input {}\ncounter x = 0 in 0..3\nmove add: set x += 1\ngoal x > 0\nmaximize x";
    with_session(source, "", |session| {
        press(session, "h\n");
        assert_eq!(session.notice().1, "Solved, at x 1. The best is x 3.");
        press(session, "11");
        assert_eq!(session.notice().1, "Solved, at x 3. That is the best.");
    });
}

#[test]
fn a_wide_board_with_nothing_to_follow_is_drawn_close() {
    let source =
        "move shift: set board[p] = board[p + east] for p in cells where p.col < 19\ngoal false";
    assert!(after(source, "abcdefghijklmnopqrst", "1").contains("bcdefghijklmnopqrstt"));
}

#[test]
fn a_total_with_no_bound_is_not_called_lost() {
    let source = "input {}\ncounter x = 0 in 0..2\nmove go for k in 0..2: set x = k, set gain += 1
        goal x == 2\nmaximize gain";
    assert!(after(source, "", "h").contains("the total has no bound"));
}
