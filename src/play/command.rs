//! What a player can ask of a session.

use crate::position::Position;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Command {
    /// An arrow. It moves a piece, the cursor or the mark, or chooses a direction.
    Go(Position),
    /// The entry of the menu that bears this digit.
    Digit(char),
    /// Moves the mark in the menu, forwards or not.
    Mark(bool),
    /// The marked entry, or else the cell under the cursor.
    Confirm,
    /// Takes the next piece, or the one before.
    Piece(bool),
    /// Gives the arrows to the cursor, or back to the piece.
    SwitchArrows,
    NextStart,
    /// Takes back the last choice of a move that is half made, or else the last move.
    Undo,
    Restart,
    Hint,
}
