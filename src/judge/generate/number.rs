//! Chooses one number.

use std::rc::Rc;

use super::plan::{Role, Stage};
use super::{Generator, MAX_CELLS, effort};
use crate::board::{Board, Shape};
use crate::diagnostic::Fallible;
use crate::judge::limits::Condition;
use crate::judge::limits::bounds::{Bound, allowed};
use crate::judge::limits::distance::{Distance, shortfall};
use crate::judge::limits::reads::Part;
use crate::judge::numbers::NumberSet;
use crate::judge::random::Random;
use crate::judge::sample::cell_count;
use crate::model::{Case, List, Value};

/// The most rows or columns of an unsized board, or items of an uncounted list, unless the limits say otherwise.
const USUAL_EXTENT: i64 = 30;
/// Below this scale a number stays near zero, so that the first inputs are plain.
const SMALLEST_SCALE_WITH_EXTREMES: u64 = 3;

/// One of the first `scale + 1` members, and often the first or the last of them.
pub fn size(random: &mut Random, choices: &NumberSet, scale: u64) -> Option<i64> {
    let last = choices.len().checked_sub(1)?.min(scale);
    choices.get(match random.below(100) {
        0..6 => 0,
        6..40 => last,
        40..60 => last - random.up_to(last / 3),
        _ => random.up_to(last),
    })
}

/// The sizes among `choices`, which the bounds may have left open above.
pub fn extents(choices: &NumberSet, bounds: &[Bound], least: i64) -> NumberSet {
    let first = choices.within(least, i64::MAX).first().unwrap_or(least);
    match bounds.iter().any(Bound::is_upper) {
        true => choices.within(least, MAX_CELLS as i64),
        false => choices.within(least, first.max(USUAL_EXTENT)),
    }
}

/// Any member: often one at either end, and most often one near zero.
pub fn member(random: &mut Random, choices: &NumberSet, scale: u64) -> Option<i64> {
    let last = choices.len().checked_sub(1)?;
    let zero = choices.rank(choices.nearest(0)?);
    let kinds = if scale < SMALLEST_SCALE_WITH_EXTREMES {
        64
    } else {
        100
    };
    let distance = match random.below(kinds) {
        0..32 => random.any_magnitude(scale.saturating_add(1).min(last)),
        32..56 => random.up_to(scale.saturating_add(1).min(last)),
        56..64 => random.up_to(scale.saturating_add(2).saturating_pow(2).min(last)),
        64..70 => random.any_magnitude(last),
        70..78 => return choices.first(),
        78..88 => return choices.last(),
        88..90 => return choices.get(last.min(1)),
        90..93 => return choices.get(last.saturating_sub(1)),
        _ => return choices.get(random.up_to(last)),
    };
    let goes_down = zero == last || (zero > 0 && random.percent(50));
    choices.get(if goes_down {
        zero.saturating_sub(distance)
    } else {
        zero.saturating_add(distance).min(last)
    })
}

impl Generator<'_> {
    pub(super) fn number(&mut self, stage: &Stage, case: &mut Case) -> Fallible<bool> {
        let mut choices = allowed(stage.bounds(), &mut self.limits.world(case).evaluator())?;
        match stage.part {
            Part::Name(_) => {}
            Part::Length(_) if stage.bounds().iter().any(Bound::is_lower) => {
                choices = extents(&choices, stage.bounds(), 0);
            }
            _ => choices = extents(&choices, stage.bounds(), 1),
        }
        let (random, scale) = (&mut self.random, self.scale);
        let drawn = match stage.role {
            Role::Other => member(random, &choices, scale),
            Role::Cases if self.wants_greatest => choices.nearest(1),
            _ if self.wants_greatest => choices.get(choices.len().saturating_sub(1).min(scale)),
            // As many items as a board of this scale has cells.
            Role::Count if random.percent(60) => size(
                random,
                &choices,
                scale.saturating_mul(scale.saturating_add(1)),
            ),
            Role::Count | Role::Side | Role::Cases => size(random, &choices, scale),
        };
        let Some(drawn) = drawn else {
            (stage.bounds().iter()).for_each(|bound| self.blame(bound.by.span));
            return Ok(false);
        };
        let tries = effort(cell_count(case)) as u64;
        let (drawn, last) = (choices.rank(drawn), choices.len() - 1);
        let mut fits = |index| match choices.get(index) {
            Some(number) => {
                Ok(assign(case, stage.part, number) && self.meets(&stage.conditions, case)?)
            }
            None => Ok(false),
        };
        if fits(drawn)? {
            return Ok(true);
        }
        if let Some(index) = nearby_fit(drawn, last, tries, &mut fits)? {
            return fits(index);
        }
        let nearest = descend(drawn, last, &mut |index| {
            let is_assigned = choices
                .get(index)
                .is_some_and(|number| assign(case, stage.part, number));
            is_assigned
                .then(|| self.distance(&stage.conditions, case))
                .transpose()
        })?;
        let is_assigned = choices
            .get(nearest)
            .is_some_and(|number| assign(case, stage.part, number));
        Ok(is_assigned && self.meets(&stage.conditions, case)?)
    }

    fn distance(&mut self, conditions: &[&Condition], case: &Case) -> Fallible<Distance> {
        self.work += 16 + cell_count(case) / 16;
        let (world, mut total) = (self.limits.world(case), Distance::default());
        for condition in conditions {
            total += shortfall(&world, &condition.test)?.distance;
        }
        Ok(total)
    }
}

/// Follows the distance downhill in ever shorter steps, which solves an equation such as `A + B == 7777`.
fn descend(
    mut index: u64,
    last: u64,
    distance: &mut dyn FnMut(u64) -> Fallible<Option<Distance>>,
) -> Fallible<u64> {
    let mut least = distance(index)?;
    for step in (0..u64::BITS - last.leading_zeros())
        .rev()
        .map(|bit| 1 << bit)
    {
        for other in [
            index.saturating_sub(step),
            index.saturating_add(step).min(last),
        ] {
            let found = distance(other)?;
            if found.is_some() && (least.is_none() || found < least) {
                (index, least) = (other, found);
            }
        }
    }
    Ok(index)
}

/// An index that fits, near one that does not. So `R * C <= 100` is often met exactly.
fn nearby_fit(
    drawn: u64,
    last: u64,
    tries: u64,
    fits: &mut dyn FnMut(u64) -> Fallible<bool>,
) -> Fallible<Option<u64>> {
    const CLOSE: u64 = 4;
    let around = |step| {
        [
            drawn.checked_sub(step),
            drawn.checked_add(step).filter(|&index| index <= last),
        ]
    };
    for index in (1..CLOSE).flat_map(around).flatten() {
        if fits(index)? {
            return Ok(Some(index));
        }
    }
    for mut good in [0, last] {
        if !fits(good)? {
            continue;
        }
        let mut bad = drawn;
        while good.abs_diff(bad) > 1 {
            let middle = good.midpoint(bad);
            *(if fits(middle)? { &mut good } else { &mut bad }) = middle;
        }
        return Ok(Some(good));
    }
    for index in (CLOSE..tries.min(last) + 1).flat_map(around).flatten() {
        if fits(index)? {
            return Ok(Some(index));
        }
    }
    Ok(None)
}

/// Until its cells are chosen, an unsized board is a blank one of the size chosen so far. A list
/// is likewise a range of the length chosen.
fn assign(case: &mut Case, part: Part, number: i64) -> bool {
    let (height, width) = case.board.as_ref().map_or((1, 1), |board| {
        (board.shape.height as i64, board.shape.width as i64)
    });
    let sizes = match part {
        Part::Name(name) => {
            case.inputs[name] = Value::Number(number);
            return true;
        }
        Part::Length(name) => {
            case.inputs[name] = Value::List(List::Numbers(1, number));
            return true;
        }
        Part::Height => [number, width],
        _ => [height, number],
    };
    blank(&sizes)
        .map(|board| case.board = Some(board))
        .is_some()
}

/// A board of zeros, unless no board of that size is to be generated.
pub fn blank(sizes: &[i64]) -> Option<Rc<Board>> {
    let shape = Shape::new(sizes)
        .ok()
        .filter(|shape| shape.cells() <= MAX_CELLS)?;
    Some(Rc::new(Board::from_bytes(
        shape,
        false,
        vec![0; shape.cells()].into(),
        0,
    )))
}
