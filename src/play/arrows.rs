//! Which of the legal moves an arrow key stands for.

use super::session::{Reply, Session, Turn};
use crate::diagnostic::Fallible;
use crate::model::{Action, Attempt, Reason, Step, Value};
use crate::position::Position;

const ARROWS: [(Position, char); 6] = [
    (Position::NORTH, '↑'),
    (Position::EAST, '→'),
    (Position::SOUTH, '↓'),
    (Position::WEST, '←'),
    (Position::UP, '+'),
    (Position::DOWN, '-'),
];

impl Session<'_> {
    pub(super) fn go(&mut self, way: Position) -> Fallible<()> {
        let own = pick(self.listed(), way);
        if let Some(longer) = self.longer_slide(way, own)? {
            self.turns.pop();
            return self.play(Some(longer));
        }
        let step = own.or_else(|| unambiguous(&self.moves, way)).cloned();
        if step.is_none() && !self.solved {
            self.reply = Reply::Blocked(self.obstacle(way)?);
        }
        self.play(step)
    }

    /// The last slide carried further, so that holding an arrow down makes one move. Not if the
    /// stop mattered, which shows in `separate` leading to another state.
    fn longer_slide(&self, way: Position, separate: Option<&Step>) -> Fallible<Option<Step>> {
        let [
            ..,
            before,
            Turn {
                action: Some(last), ..
            },
        ] = self.turns.as_slice()
        else {
            return Ok(None);
        };
        if self.solved
            || heading(last) != way
            || last.mover.is_some_and(|mover| Some(mover) != self.piece)
        {
            return Ok(None);
        }
        let mut steps = self.model.successors(&before.node)?.into_iter();
        let longer = steps.find(|step| extends(&step.action, last));
        Ok(
            longer
                .filter(|longer| separate.is_none_or(|step| step.node.state == longer.node.state)),
        )
    }

    fn obstacle(&self, way: Position) -> Fallible<Option<Reason>> {
        let mut obstacle = None;
        if let Some(turn) = self.turns.last() {
            self.model.attempts(&turn.node, &mut |attempt| {
                if let Attempt::Rejected(action, rejection) = attempt
                    && heading(&action) == way
                    && (action.mover.is_none() || action.mover == self.piece)
                {
                    obstacle.get_or_insert(rejection.reason);
                }
                Ok(())
            })?;
        }
        Ok(obstacle)
    }

    pub(super) fn arrow_of(&self, step: &Step) -> Option<char> {
        let heading = heading(&step.action);
        let (way, arrow) = ARROWS.into_iter().find(|&(way, _)| way == heading)?;
        let is_picked = pick(self.listed(), way)?.action == step.action;
        (is_picked && !self.model.pieces.is_empty()).then_some(arrow)
    }

    /// The first nine listed moves that no arrow plays.
    pub(super) fn numbered(&self) -> Vec<&Step> {
        let others = self.listed().filter(|step| self.arrow_of(step).is_none());
        others.take(9).collect()
    }
}

/// The way that an action goes, or else the way that it turns a piece, at unit length.
fn heading(action: &Action) -> Position {
    let turn = action.choices.iter().find_map(|(_, value)| match value {
        Value::Position(facing) => Some(*facing),
        _ => None,
    });
    let moves = action.dir != Position::ZERO;
    let way = turn.filter(|_| !moves).unwrap_or(action.dir);
    Position::new(way.floor.signum(), way.row.signum(), way.col.signum())
}

/// The shortest move that way, or failing that a turn; among equals, the first declared.
fn pick<'s>(moves: impl Iterator<Item = &'s Step>, way: Position) -> Option<&'s Step> {
    let length = |Step { action, .. }: &&Step| {
        let Position { floor, row, col } = action.dir;
        let stride = floor.unsigned_abs() | row.unsigned_abs() | col.unsigned_abs();
        (stride == 0, stride.saturating_mul(action.steps as u64))
    };
    moves
        .filter(|step| heading(&step.action) == way)
        .min_by_key(length)
}

/// The one move that an arrow can mean whichever piece is in hand, as in a sliding-tile puzzle.
fn unambiguous(moves: &[Step], way: Position) -> Option<&Step> {
    let towards = |way| {
        moves
            .iter()
            .filter(move |step| heading(&step.action) == way)
    };
    let is_clear = ARROWS.iter().all(|&(way, _)| towards(way).count() <= 1);
    towards(way).next().filter(|_| is_clear)
}

/// `longer` is the slide `last`, carried one step further.
fn extends(longer: &Action, last: &Action) -> bool {
    (longer.rule, longer.mover, longer.dir) == (last.rule, last.mover, last.dir)
        && longer.steps == last.steps + 1
        && longer.choices == last.choices
}
