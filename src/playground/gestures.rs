//! What keys, buttons, taps and swipes do to a session.

use serde::Deserialize;

use crate::diagnostic::Fallible;
use crate::model::{Model, Step};
use crate::play::{Command, Pick, Session};
use crate::position::Position;

#[derive(Clone, Copy, Deserialize)]
#[serde(tag = "do", rename_all = "camelCase")]
pub enum Gesture {
    Go {
        way: [i8; 3],
    },
    Digit {
        digit: char,
    },
    Choose {
        entry: usize,
    },
    Tap {
        cell: usize,
    },
    /// Either end may be off the board.
    Swipe {
        from: Option<usize>,
        to: Option<usize>,
        way: [i8; 3],
    },
    Confirm,
    NextPiece,
    SwitchArrows,
    NextStart,
    Undo,
    Restart,
    Hint,
    Search,
}

pub fn obey(session: &mut Session, gesture: Gesture) -> Fallible<()> {
    session.model.world.budget.restart();
    let command = match gesture {
        Gesture::Go { way } => go(way),
        Gesture::Digit { digit } => Command::Digit(digit),
        Gesture::Choose { entry } => return session.choose(entry),
        Gesture::Tap { cell } => return tap(session, cell),
        Gesture::Swipe { from, to, way } => return swipe(session, from, to, way),
        Gesture::Confirm => Command::Confirm,
        Gesture::NextPiece => Command::Piece(true),
        Gesture::SwitchArrows => Command::SwitchArrows,
        Gesture::NextStart => Command::NextStart,
        Gesture::Undo => Command::Undo,
        Gesture::Restart => Command::Restart,
        Gesture::Hint => Command::Hint,
        Gesture::Search => return session.search(),
    };
    session.obey(command)
}

fn go([floor, row, col]: [i8; 3]) -> Command {
    Command::Go(Position::new(floor.into(), row.into(), col.into()))
}

/// The cells on which a tap plays this move: the front of the piece where it ends.
pub fn landing(model: &Model, step: &Step) -> Vec<Position> {
    let action = &step.action;
    let Some(piece) = action.mover.map(|mover| &model.pieces[mover]) else {
        return Vec::new();
    };
    let is_front = |&cell: &Position| {
        let is_inner =
            action.steps > 0 && piece.cells(action.to).any(|own| own == cell + action.dir);
        !is_inner && piece.cells(action.from).all(|left| left != cell)
    };
    piece.cells(action.to).filter(is_front).collect()
}

/// Chooses the cell, or moves the piece in hand there, or takes the piece that is there.
fn tap(session: &mut Session, cell: usize) -> Fallible<()> {
    let at = session.model.world.board()?.shape.position(cell);
    let is_choice = session.menu().iter().any(|entry| entry.cell() == Some(at));
    if is_choice || !session.picked().is_empty() {
        return session.pick(Pick::Cell(at));
    }
    let other = mover_at(session, at);
    let is_wanted = |step: &Step| step.action.mover == session.piece;
    if let Some(step) = move_onto(session, at, is_wanted).filter(|_| other.is_none()) {
        return session.play(step);
    }
    let Some(piece) = other else {
        return move_onto(session, at, |_| true).map_or(Ok(()), |step| session.play(step));
    };
    session.take(piece);
    // As with a tile beside the gap, there is nothing more to ask.
    let is_one_of_a_crowd = session
        .appearance
        .as_ref()
        .is_some_and(|all| !all.styles[piece].leading);
    match session.menu() {
        [_] if is_one_of_a_crowd => session.choose(0),
        _ => Ok(()),
    }
}

/// Drags the piece that it began on, or swaps two chosen cells, or else is an arrow.
fn swipe(
    session: &mut Session,
    from: Option<usize>,
    to: Option<usize>,
    way: [i8; 3],
) -> Fallible<()> {
    let shape = session.model.world.board()?.shape;
    let [from, to] = [from, to].map(|cell| cell.map(|cell| shape.position(cell)));
    if let Some(piece) = from.and_then(|at| mover_at(session, at)) {
        session.take(piece);
        let is_own = |step: &Step| step.action.mover == Some(piece);
        if let Some(step) = to.and_then(|at| move_onto(session, at, is_own)) {
            return session.play(step);
        }
    }
    let Some(from) = from.filter(|_| session.cursor().is_some()) else {
        return session.obey(go(way));
    };
    session.pick(Pick::Cell(from))?;
    match (session.picked().is_empty(), session.cursor().and(to)) {
        (true, _) => Ok(()),
        (false, Some(to)) => session.pick(Pick::Cell(to)),
        (false, None) => session.obey(go(way)),
    }
}

/// The hinted one, if several end there.
fn move_onto(session: &Session, at: Position, is_wanted: impl Fn(&Step) -> bool) -> Option<usize> {
    let hinted = session.marked().map(|step| &step.action);
    let moves = session.moves.iter().enumerate();
    let there =
        moves.filter(|(_, step)| is_wanted(step) && landing(session.model, step).contains(&at));
    there
        .min_by_key(|(_, step)| Some(&step.action) != hinted)
        .map(|(index, _)| index)
}

fn mover_at(session: &Session, at: Position) -> Option<usize> {
    let positions = &session.turns.last()?.node.state.pieces;
    let covers = |&piece: &usize| {
        session.model.pieces[piece]
            .cells(positions[piece])
            .any(|cell| cell == at)
    };
    session.movers().into_iter().find(covers)
}
