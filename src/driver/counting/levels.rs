//! Breadth first, and then back through the levels, making each state's turns again.

use super::super::Wants;
use super::super::marks::Marks;
use super::super::outputs::status;
use super::{Counting, add, counts};
use crate::ir::{Array, Int, Interval, Width};
use crate::lower::NEVER;
use crate::techniques::Technique;

impl<'a> Counting<'_, 'a> {
    pub(super) fn by_levels(&self, wants: Wants, is_used: Int<'a>) {
        let (l, b, outputs) = (self.l, self.l.b, self.outputs);
        l.note_used_here(
            Technique::Retracing,
            "the best solutions are found by going back through the levels",
        );
        // The states, and where each level begins among them.
        let [queue, levels] = ["queue", "levels"].map(|name| b.array(name, Width::U32));
        let seen = Marks::for_first_turns(&self.turns, self.states);
        seen.clear(self.states);
        let add_state = |number, _| {
            b.block(|known| {
                seen.admit(number, || b.int(1), known);
                queue.push(number);
            });
        };
        self.each_next(None, b.int(0), &add_state);
        let (head, end) = (b.variable("head", 0), b.variable("level_end", 0));
        b.repeat(|done| {
            b.when(head.is(end), || {
                levels.push(head);
                end.set(queue.len());
                done.when(outputs.status | head.is(end));
            });
            let (loaded, level) = (self.load(queue.get(head)), levels.len() - 1);
            head.increase(1);
            outputs.visited.increase(1);
            let expand = || self.each_next(Some(&loaded), level.within(Interval::SIZE), &add_state);
            b.branch(
                self.turns.is_goal(&loaded.state),
                || outputs.status.set(status::SOLVED),
                expand,
            );
        });
        b.when(outputs.status, || {
            outputs.totals[0].set(levels.len() - 2);
            let retrace =
                |modulus: &[Int<'a>]| vec![self.retrace(wants, [queue, levels], modulus[0])];
            let count = b.function("retrace", &[Interval::new(1, NEVER)], retrace);
            let modulus = self.likely_modulus(wants);
            self.report_ways(is_used, count, modulus, count.call(&[modulus])[0]);
        });
        self.expanding.set(0);
    }

    /// Finds the states on a best solution, and gives the ways.
    fn retrace(&self, wants: Wants, [queue, levels]: [Array<'a>; 2], modulus: Int<'a>) -> Int<'a> {
        let (l, b, outputs) = (self.l, self.l.b, self.outputs);
        // Not 0 on a best solution. A turn leads one level on at most, so two values tell the levels apart.
        let (marks, counts) = (b.array("is_on_best", Width::U8), counts(l));
        let mark_of = |level: Int<'a>| (level & 1) + 1;
        marks.reset(self.states);
        counts.reset(if wants.ways { self.states } else { b.int(0) });
        outputs
            .best_cells
            .reset(l.geometry.size * i64::from(wants.best_cells));
        let (is_on_best, ways) = (b.variable("is_on_best", 0), b.variable("ways", 0));
        let follow = |from: Option<&super::Loaded<'a>>, level: Int<'a>, next_level| {
            is_on_best.set(0);
            ways.set(0);
            self.each_next(from, level, &|number, _| {
                let leads_on = marks.get(number).is(mark_of(next_level));
                is_on_best.set(is_on_best | leads_on);
                if wants.ways {
                    ways.set(add(ways, leads_on.select(counts.get(number), 0), modulus));
                }
            });
        };
        let last = levels.len() - 2;
        let level = b.variable_in("level", Interval::SIZE, last);
        let end = levels.get(last + 1);
        b.count(0, end, |back| {
            let place = end - 1 - back;
            level.increase(-place.lt(levels.get(level)));
            let number = queue.get(place);
            let loaded = self.load(number);
            let at_goal = || {
                is_on_best.set(self.turns.is_goal(&loaded.state));
                ways.set(modulus.gt(1));
            };
            b.branch(level.is(last), at_goal, || {
                follow(Some(&loaded), level.now(), level + 1)
            });
            b.when(is_on_best, || {
                marks.set(number, mark_of(level.now()));
                if wants.ways {
                    counts.set(number, ways);
                }
                if wants.best_cells {
                    let position = self.turns.position(&loaded.state);
                    b.when(l.is_inside(position), || {
                        outputs.best_cells.set(l.geometry.cell(position), 1)
                    });
                }
            });
        });
        follow(None, b.int(0), b.int(0));
        self.expanding.set(0);
        ways
    }
}
