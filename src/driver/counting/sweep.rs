//! Where every move takes the piece further in some order of the cells, no queue is needed.

use super::super::Wants;
use super::super::job::Job;
use super::super::outputs::status;
use super::{Counting, add, counts};
use crate::ir::{Int, Interval};
use crate::lower::NEVER;
use crate::lower::data::{List, MARGIN, Position};
use crate::lower::game::{Labels, Options, State, Turns, extend, first_penalty};
use crate::rules::{Geometry, TotalKind};
use crate::techniques::Technique;

/// 1 or -1 for the rows, and for the columns within a row.
pub type Order = [i64; 2];

pub fn order(job: &Job) -> Option<Order> {
    let (l, b, layout, game, wants) = (
        job.l,
        job.l.b,
        &job.layout,
        job.layout.game,
        job.method.wants,
    );
    let total = &game.totals[0];
    let is_possible = game.start.is_some()
        && layout.begins_with_cell()
        && !l.rules.has_floors
        && game.all_moves().count() == game.moves.len()
        && !matches!(total.kind, TotalKind::Last(_))
        && (total.is_sum() || !wants.ways)
        && !wants.best_cells;
    if !is_possible {
        return None;
    }
    let turns = Turns::of_layout(l, layout.clone(), job.base, Options::default());
    let scalars = Vec::from_iter(layout.ranges().map(|range| b.unset_variable("", range)));
    let mut steps = Vec::new();
    for rule in &game.moves {
        let directions = match &rule.geometry {
            Geometry::Step { directions, .. } => directions,
            Geometry::Slider(slider) => &slider.directions,
            _ => return None,
        };
        let each = std::cell::RefCell::new(Vec::new());
        b.capture(|| {
            l.generate(
                &rule.choices,
                &turns.scope(&State::new(layout, &scalars)),
                &|scope| {
                    let list: List = l.list(directions, scope);
                    l.each(&list, &crate::rules::Type::Position, &|step| {
                        each.borrow_mut()
                            .push(step.position().coordinates.map(Int::range));
                    });
                },
            );
        });
        steps.extend(
            each.take()
                .into_iter()
                .map(|step| (step, rule.geometry_span)),
        );
    }
    // A step of nothing changes nothing, unless there are variables.
    let least = i64::from(layout.has_layers());
    let advance = |range: Interval, sign: i64| {
        if sign > 0 {
            range.low
        } else {
            range.high.saturating_neg()
        }
    };
    let is_forwards = |[rows, cols]: Order, [_, row, col]: [Interval; 3]| {
        advance(row, rows) > 0
            || advance(row, rows) == 0
                && (advance(col, cols) >= least || l.techniques.trusts(Technique::Sweep))
    };
    let orders = [[1, 1], [1, -1], [-1, 1], [-1, -1]];
    let order = orders
        .into_iter()
        .find(|&order| steps.iter().all(|it| is_forwards(order, it.0)));
    if let (None, true, Some(step)) = (
        order,
        job.method.keeps_graph,
        steps.iter().find(|it| !is_forwards([1, 1], it.0)),
    ) {
        l.note_declined("a sweep with no queue: a move may lead back", step.1);
    }
    order
}

impl<'a> Counting<'_, 'a> {
    pub(super) fn sweep(&self, order: Order, wants: Wants, is_used: Int<'a>) {
        let (l, b) = (self.l, self.l.b);
        l.note_used_here(
            Technique::Sweep,
            "every move leads further across the board, so it is swept with no queue",
        );
        let sweep = |modulus: &[Int<'a>]| vec![self.sweep_counting(order, wants, modulus[0])];
        let (count, modulus) = (
            b.function("sweep", &[Interval::new(1, NEVER)], sweep),
            self.likely_modulus(wants),
        );
        self.report_ways(is_used, count, modulus, count.call(&[modulus])[0]);
    }

    /// Gives the ways.
    fn sweep_counting(&self, order: Order, wants: Wants, modulus: Int<'a>) -> Int<'a> {
        let (l, b, outputs, game) = (self.l, self.l.b, self.outputs, self.turns.game);
        let is_narrow = game.totals[0].is_minimized_sum() && l.sizes.narrow_totals;
        let (total, labels, counts) = (
            &game.totals[0],
            Labels::new(b, "least", is_narrow),
            counts(l),
        );
        labels.array.reset(self.states);
        counts.reset(if wants.ways { self.states } else { b.int(0) });
        outputs
            .arrival
            .iter()
            .for_each(|it| it.array.reset(l.geometry.size));
        let (best, all) = (b.variable("best", NEVER), b.variable("ways", 0));
        // What a count is, once so many ways have come with `label` where the best was `known`.
        let joined = |count: Int<'a>, known: Int<'a>, label: Int<'a>, ways: Int<'a>| {
            add(
                label.lt(known).select(0, count),
                label.le(known).select(ways, 0),
                modulus,
            )
        };
        let offer = |number: Int<'a>, label: Int<'a>, ways: Int<'a>| {
            let is_too_far = label.gt(Labels::MOST_NARROW) & i64::from(is_narrow);
            b.fault_if(is_too_far, super::super::TOTAL_OUTGROWN, total.span);
            let known = labels.get(number);
            labels.set(number, known.min(label));
            if wants.ways {
                counts.set(number, joined(counts.get(number), known, label, ways));
            }
        };
        let first = b.int(first_penalty(total));
        self.each_next(None, first, &|number, gain| {
            offer(number, extend(total, first, gain), modulus.gt(1))
        });
        self.each_in(order, &|number| {
            let label = labels.get(number);
            b.block(|done| {
                done.when(label.is(NEVER));
                let label = label.within(Interval::new(
                    if total.is_minimized_sum() {
                        0
                    } else {
                        i64::MIN
                    },
                    NEVER - 1,
                ));
                let (loaded, ways) = (
                    self.load(number),
                    if wants.ways {
                        counts.get(number)
                    } else {
                        b.int(0)
                    },
                );
                outputs.visited.increase(1);
                if let Some(arrival) = outputs.arrival {
                    let position = self.turns.position(&loaded.state);
                    let is_too_far = label.gt(Labels::MOST_NARROW) & i64::from(arrival.is_narrow);
                    b.fault_if(is_too_far, super::super::TOTAL_OUTGROWN, total.span);
                    b.when(l.is_inside(position), || {
                        arrival.lower(l.geometry.cell(position), label)
                    });
                }
                if game.goal.is_none() {
                    best.set(0);
                }
                b.when(self.turns.is_goal(&loaded.state), || {
                    all.set(joined(all.now(), best.now(), label, ways));
                    best.set(best.min(label));
                    done.take();
                });
                self.each_next(Some(&loaded), label, &|next, gain| {
                    b.when(next.is_not(number), || {
                        offer(next, extend(total, label, gain), ways)
                    });
                });
            });
        });
        self.expanding.set(0);
        b.when(best.is_not(NEVER), || {
            outputs.status.set(status::SOLVED);
            outputs.totals[0].set(best);
        });
        all
    }

    /// Goes through the states' numbers, all those of one cell together.
    fn each_in(&self, order: Order, visit: &dyn Fn(Int<'a>)) {
        let (b, geometry) = (self.l.b, &self.l.geometry);
        let [height, width] = [1, 2].map(|axis| geometry.extents[axis] + 2 * MARGIN);
        let along = |step: Int<'a>, extent: Int<'a>, sign| if sign > 0 { step } else { extent - 1 - step } - MARGIN;
        let layers = if self.turns.layout.has_layers() {
            self.states / geometry.size
        } else {
            b.int(1)
        };
        b.count(0, height, |row| {
            b.count(0, width, |col| {
                let at = [
                    b.int(0),
                    along(row, height, order[0]),
                    along(col, width, order[1]),
                ];
                let cell = geometry.cell(Position::free(at));
                match layers.constant() {
                    Some(_) => visit(cell),
                    None => b.count(0, layers, |layer| visit(cell + layer * geometry.size)),
                }
            });
        });
    }
}
