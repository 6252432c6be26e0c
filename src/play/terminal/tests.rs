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
