//! What each key does.

use ratatui::crossterm::event::{KeyCode, KeyEvent, KeyEventKind, KeyModifiers};

use crate::play::Command;
use crate::position::Position;

/// A way out of a level.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Leave {
    Next,
    Previous,
    /// To read the puzzle's file again.
    Reload,
    Quit,
}

pub enum Input {
    Command(Command),
    Leave(Leave),
}

pub fn read_key(key: KeyEvent) -> Option<Input> {
    if key.kind == KeyEventKind::Release {
        return None;
    }
    if key.modifiers.contains(KeyModifiers::CONTROL) {
        return matches!(key.code, KeyCode::Char('c' | 'd')).then_some(Input::Leave(Leave::Quit));
    }
    Some(Input::Command(match key.code {
        KeyCode::Char('q') | KeyCode::Esc => return Some(Input::Leave(Leave::Quit)),
        KeyCode::Char('l') => return Some(Input::Leave(Leave::Reload)),
        KeyCode::Char('n') => return Some(Input::Leave(Leave::Next)),
        KeyCode::Char('p') => return Some(Input::Leave(Leave::Previous)),
        KeyCode::Up => Command::Go(Position::NORTH),
        KeyCode::Right => Command::Go(Position::EAST),
        KeyCode::Down => Command::Go(Position::SOUTH),
        KeyCode::Left => Command::Go(Position::WEST),
        KeyCode::Char('+' | '=') | KeyCode::PageUp => Command::Go(Position::UP),
        KeyCode::Char('-') | KeyCode::PageDown => Command::Go(Position::DOWN),
        KeyCode::Char(digit @ '0'..='9') => Command::Digit(digit),
        KeyCode::Tab => Command::Mark(true),
        KeyCode::BackTab => Command::Mark(false),
        KeyCode::Enter => Command::Confirm,
        KeyCode::Char(' ' | ']') => Command::Piece(true),
        KeyCode::Char('[') => Command::Piece(false),
        KeyCode::Char('c') => Command::SwitchArrows,
        KeyCode::Char('s') => Command::NextStart,
        KeyCode::Char('u') | KeyCode::Backspace => Command::Undo,
        KeyCode::Char('r') => Command::Restart,
        KeyCode::Char('h') => Command::Hint,
        _ => return None,
    }))
}
