//! What becomes of a turn: its state is queued, if this is the best way there so far.

use super::explore::Search;
use super::frontier::Frontier;
use super::heap::is_less;
use super::outputs::is_narrow;
use super::store::Loaded;
use super::{Queue, TOTAL_OUTGROWN};
use crate::ir::{Exit, Int, Interval};
use crate::lower::game::{Labels, Turn, extend, first_penalty};

/// The state that a turn is made from.
#[derive(Clone, Copy)]
pub struct Source<'v, 'a> {
    pub number: Int<'a>,
    pub loaded: &'v Loaded<'a>,
    /// Richest first, how much later the turn's state is due.
    pub spent: Int<'a>,
}

/// What goes through the store with a state.
struct Parcel<'a> {
    /// None, in a breadth-first search.
    labels: Vec<Int<'a>>,
    amounts: Option<Int<'a>>,
    /// The number of the state before, plus one.
    parent: Option<Int<'a>>,
}

impl<'a> Search<'_, 'a> {
    pub(super) fn offer(
        &self,
        frontier: &Frontier<'a>,
        from: Option<Source<'_, 'a>>,
        turn: &Turn<'a>,
    ) {
        self.l.b.block(|refused| {
            (self.limit.iter()).for_each(|limit| limit.check(turn.gains[0], refused));
            let (labels, step) = self.labels_after(frontier, from, turn);
            if let Some(classes) = &self.classes {
                let label = labels.first().map_or(self.l.int(0), |&it| it);
                classes.admit(&self.turns, &turn.state, label, refused);
            }
            let steps = self.batched_steps.get().zip(step).map(|(a, b)| a.union(b));
            self.batched_steps.set(steps.or(step));
            let base = from.and_then(|it| Some((&it.loaded.state, it.loaded.amounts?)));
            let amounts =
                (self.fronts.iter()).map(|(fronts, _)| fronts.amounts.of(&turn.state, base));
            let parent =
                (self.method.keeps_parents).then(|| from.map_or(self.l.int(0), |it| it.number + 1));
            let parcel: Vec<_> = labels.into_iter().chain(amounts).chain(parent).collect();
            (self.outputs.graph.iter()).for_each(|graph| graph.add_gains(&turn.gains));
            let accept = |number, is_new, parcel: &[Int<'a>]| {
                self.accept(frontier, number, is_new, self.opened(parcel), step);
            };
            (self.store).submit(&turn.state, from.map(|it| it.loaded), &parcel, &accept);
        });
    }

    /// With them, how far the first may be ahead of what is being expanded, where it is a sum.
    fn labels_after(
        &self,
        frontier: &Frontier<'a>,
        from: Option<Source<'_, 'a>>,
        turn: &Turn<'a>,
    ) -> (Vec<Int<'a>>, Option<Interval>) {
        let (l, method, game) = (self.l, &self.method, self.turns.game);
        if method.is_richest_first {
            let spent = from.map_or(l.int(0), |it| it.spent);
            return (vec![frontier.now[0] + spent], Some(spent.range()));
        }
        if method.queue == Queue::Levels {
            return (Vec::new(), None);
        }
        let label = |(index, &now): (usize, &Int<'a>)| {
            let (total, gain) = (&game.totals[index], turn.gains[index]);
            let is_narrow = is_narrow(l, game, method, index)
                && (self.fronts.is_none() && self.marks.is_none()
                    || self.outputs.arrival.is_some());
            let most = if is_narrow {
                Labels::MOST_NARROW
            } else if self.marks.is_some() && total.is_sum() && gain.range().high <= 1 {
                // Each state adds one such gain at most.
                1 << 61
            } else {
                i64::MAX
            };
            let label = extend(
                total,
                now.within(Interval::new(first_penalty(total), most)),
                gain,
            );
            if is_narrow && gain.range().high > 1 {
                l.b.fault_if(label.gt(most), TOTAL_OUTGROWN, total.span);
            }
            label
        };
        let first = method.labelled.start;
        let labels = method
            .labelled
            .clone()
            .zip(&frontier.now)
            .map(label)
            .collect();
        (
            labels,
            game.totals[first]
                .is_sum()
                .then(|| turn.gains[first].range()),
        )
    }

    fn opened(&self, parcel: &[Int<'a>]) -> Parcel<'a> {
        let mut labels = parcel.to_vec();
        let parent = labels.pop_if(|_| self.method.keeps_parents);
        let amounts = labels.pop_if(|_| self.fronts.is_some());
        Parcel {
            labels,
            amounts,
            parent,
        }
    }

    pub(super) fn flush(&self, frontier: &Frontier<'a>) {
        let labels = frontier.now.len() * usize::from(self.method.queue != Queue::Levels);
        let width =
            labels + usize::from(self.fronts.is_some()) + usize::from(self.method.keeps_parents);
        self.store.flush(width, &|number, is_new, parcel| {
            self.accept(
                frontier,
                number,
                is_new,
                self.opened(parcel),
                self.batched_steps.get(),
            );
        });
    }

    /// `stored` is the store's number for the state, or with fronts for its place.
    fn accept(
        &self,
        frontier: &Frontier<'a>,
        stored: Int<'a>,
        is_new: Option<Int<'a>>,
        mut parcel: Parcel<'a>,
        step: Option<Interval>,
    ) {
        (self.outputs.graph.iter()).for_each(|graph| graph.targets.push(stored));
        self.l.b.block(|worse| {
            let Some(((fronts, numbers), amounts)) = self.fronts.as_ref().zip(parcel.amounts)
            else {
                let gain = || {
                    step.and_then(Interval::single)
                        .map_or_else(|| parcel.labels[0] - frontier.now[0], |it| self.l.int(it))
                };
                match &self.marks {
                    Some(marks) => marks.admit(stored, gain, worse),
                    None => self.require_improvement(stored, is_new, &parcel.labels, worse),
                }
                if self.method.queue == Queue::Levels {
                    parcel.labels = vec![frontier.now[0] + 1];
                }
                (self.labels.iter().zip(&parcel.labels))
                    .for_each(|(labels, &it)| labels.set(stored, it));
                parcel
                    .parent
                    .into_iter()
                    .for_each(|it| self.parents.set(stored, it));
                return frontier.add(stored, &parcel.labels, step);
            };
            match self.method.is_first_offer_best() {
                true => fronts.add(stored, amounts, worse),
                false => worse.when(fronts.has_as_good(stored, amounts)),
            }
            parcel
                .parent
                .into_iter()
                .for_each(|it| self.parents.push(it));
            frontier.add(numbers.add(stored, amounts), &parcel.labels, step);
        });
    }

    fn require_improvement(
        &self,
        number: Int<'a>,
        is_new: Option<Int<'a>>,
        labels: &[Int<'a>],
        worse: Exit<'a>,
    ) {
        match (self.method.queue, is_new, &self.labels[..]) {
            (Queue::Levels, Some(is_new), _) => worse.unless(is_new),
            (_, _, [only]) => worse.unless(only.is_improved_by(number, labels[0])),
            (_, _, all) => {
                let known = Vec::from_iter(all.iter().map(|it| it.get(number)));
                worse.unless(is_less(labels, &known));
            }
        }
    }
}
