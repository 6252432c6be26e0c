//! A ray that skips the cells which other rays have offered.
//!
//! States are expanded best first. So where nothing reads where a ray began, the first ray of a
//! layer to stop on a cell does so at least cost, and no later one need stop there.

use super::marks::{LayerMarks, TO_THE_END};
use super::{Ray, SOME_STEPS};
use crate::ir::Int;
use crate::techniques::Technique;

impl<'a> Ray<'_, 'a> {
    /// `way` is the place of its direction in the list.
    pub(super) fn sweep(
        &self,
        marks: &LayerMarks<'_, 'a>,
        way: Int<'a>,
        [shortest, longest]: [Int<'a>; 2],
    ) {
        let (l, b, steps) = (self.motion.turns.l, self.steps.builder(), self.steps);
        let fact =
            "nothing reads where a ray began, so it skips the cells that others have offered";
        l.note_used(Technique::RayMarks, fact);
        b.block(|finished| {
            b.repeat(|blocked| {
                b.unless(marks.is_unbounded(), || finished.when(steps.ge(longest)));
                let mark_at = |cell| {
                    let index = marks.index(cell, way);
                    let mark = marks.get(index);
                    blocked.when(mark.is(TO_THE_END));
                    (index, mark)
                };
                // Most rays end at their first mark, so that is read first where it can be.
                let next = self.motion.ahead(self.here(), self.scope.dir).cell;
                let early = next.map(mark_at);
                let to = self.enter(blocked);
                let (index, mark) = early.unwrap_or_else(|| mark_at(l.geometry.cell(to)));
                // The mark counts the cells that this ray has yet to offer, unless it is blocked.
                let ahead = (longest - steps).min(TO_THE_END - 1);
                steps.increase(1);
                let taken = steps.now().within(SOME_STEPS);
                let may_stop = taken.ge(shortest);
                b.when(may_stop, || marks.set(index, mark.max(ahead)));
                let skip = || {
                    steps.increase(mark - 1);
                    self.cell.increase(self.offset() * mark);
                };
                b.branch(!marks.is_unbounded() & mark.is_not(0), skip, || {
                    b.when(may_stop, || {
                        self.motion.stop(self.scope_at(to, taken), None)
                    });
                    self.pass(to, blocked);
                });
            });
            b.unless(marks.is_unbounded(), || self.mark_end(marks, way, shortest));
        });
    }

    /// It was blocked, so no count of its own may lead a later ray past that.
    fn mark_end(&self, marks: &LayerMarks<'_, 'a>, way: Int<'a>, shortest: Int<'a>) {
        let (l, b) = (self.motion.turns.l, self.steps.builder());
        let from = l.geometry.cell(self.scope.from);
        b.block(|marked| {
            b.count(shortest, self.steps + 1, |steps| {
                let index = marks.index(from + self.offset() * steps, way);
                marked.when(marks.get(index).is(TO_THE_END));
                marks.set(index, b.int(TO_THE_END));
            });
        });
    }
}
