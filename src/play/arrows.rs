//! What an arrow key stands for: a move, a direction to choose, or a step of the cursor or the mark.

use super::menu::{Entry, Pick, picks};
use super::session::Session;
use crate::diagnostic::Fallible;
use crate::model::{Action, Model, Step, Value};
use crate::position::Position;
use crate::render::directions::{chosen_ways, unit};

const ARROWS: [(Position, char); 6] = [
    (Position::NORTH, '↑'),
    (Position::EAST, '→'),
    (Position::SOUTH, '↓'),
    (Position::WEST, '←'),
    (Position::UP, '+'),
    (Position::DOWN, '-'),
];

pub(super) fn arrow_sign(way: Position) -> Option<char> {
    let arrow = ARROWS.iter().find(|arrow| arrow.0 == way)?;
    Some(arrow.1)
}

impl Session<'_> {
    pub(super) fn arrow(&mut self, way: Position) -> Fallible<()> {
        if self.arrows_choose() {
            self.pick(Pick::Way(way))
        } else if let Some(cursor) = self.cursor() {
            self.move_cursor(cursor + way)
        } else if self.arrows_play() {
            self.go(way)
        } else {
            self.shift_mark(way.row + way.col > 0);
            Ok(())
        }
    }

    /// The next choice is of a direction.
    pub fn arrows_choose(&self) -> bool {
        let is_way =
            |entry: &Entry| matches!(entry.pick, Some(Pick::Way(way)) if arrow_sign(way).is_some());
        self.menu.iter().any(is_way)
    }

    pub fn arrows_play(&self) -> bool {
        self.picked.is_empty() && !(self.model.pieces.is_empty() && self.arrow_moves().is_empty())
    }

    /// Each arrow that plays a move of the menu, with that move's index.
    pub(super) fn arrow_moves(&self) -> Vec<(char, usize)> {
        let ways = ARROWS.iter().filter(|_| self.picked.is_empty());
        ways.filter_map(|&(way, sign)| Some((sign, self.shortest(way)?)))
            .collect()
    }

    /// The shortest move that way, or failing that a turn; among equals, the first declared.
    fn shortest(&self, way: Position) -> Option<usize> {
        let length = |&step: &usize| {
            let action = &self.moves[step].action;
            let Position { floor, row, col } = action.dir;
            let stride = floor.unsigned_abs() | row.unsigned_abs() | col.unsigned_abs();
            (stride == 0, stride.saturating_mul(action.steps as u64))
        };
        let whole = self.menu.iter().filter(|entry| entry.pick.is_none());
        let steps = whole.map(|entry| entry.step);
        let that_way = steps.filter(|&step| goes(self.model, &self.moves[step].action, way));
        // One that leads elsewhere, such as a climb, is for when there is nothing else.
        that_way.min_by_key(|step| (unit(self.moves[*step].action.dir) != way, length(step)))
    }

    fn go(&mut self, way: Position) -> Fallible<()> {
        let own = self.shortest(way);
        if let Some(longer) = self.longer_slide(way, own.map(|step| &self.moves[step]))? {
            self.turns.pop();
            return self.make(longer);
        }
        match own.or_else(|| self.unambiguous(way)) {
            Some(step) => self.play(step),
            None => {
                let model = self.model;
                self.refuse(false, |action| goes(model, action, way))
            }
        }
    }

    /// The one move that an arrow can mean whichever piece is in hand, as in a sliding-tile puzzle.
    fn unambiguous(&self, way: Position) -> Option<usize> {
        let towards = |way| {
            (0..self.moves.len())
                .filter(move |&step| goes(self.model, &self.moves[step].action, way))
        };
        let is_clear = ARROWS.iter().all(|&(way, _)| towards(way).count() <= 1);
        towards(way).next().filter(|_| is_clear)
    }

    /// The last slide carried further, so that holding an arrow down makes one move. Not if the
    /// stop mattered, which shows in `separate` leading to another state.
    fn longer_slide(&self, way: Position, separate: Option<&Step>) -> Fallible<Option<Step>> {
        let [.., before, turn] = self.turns.as_slice() else {
            return Ok(None);
        };
        let Some(Step {
            action: last,
            stages,
            ..
        }) = &turn.step
        else {
            return Ok(None);
        };
        if self.solved
            || !stages.is_empty()
            || !self.model.rule(last).slides()
            || unit(last.dir) != way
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
}

/// The action goes that way, names it in a choice, or turns a piece to face it.
fn goes(model: &Model, action: &Action, way: Position) -> bool {
    let turn = action.choices.iter().find_map(|(_, value)| match value {
        Value::Position(facing) => Some(*facing),
        _ => None,
    });
    let turn = turn.filter(|_| action.dir == Position::ZERO && !model.pieces.is_empty());
    let named = chosen_ways(model, action).filter(|_| picks(model, action).is_empty());
    let mut ways = [action.dir].into_iter().chain(turn).chain(named);
    ways.any(|own| unit(own) == way)
}

/// `longer` is the slide `last`, carried one step further.
fn extends(longer: &Action, last: &Action) -> bool {
    (longer.rule, longer.mover, longer.dir) == (last.rule, last.mover, last.dir)
        && longer.steps == last.steps + 1
        && (&longer.choices, &longer.named) == (&last.choices, &last.named)
}
