//! Keeps the pieces that the rules treat alike in reading order, so that a key forgets which is which.

use super::Pieces;
use crate::analysis::Likeness;
use crate::ir::{Array, Int, Interval, Routine, Width};
use crate::lower::Lowering;
use crate::lower::game::Layout;
use crate::lower::game::slots::Slots;
use crate::techniques::Technique;

#[derive(Clone, Copy)]
pub struct Interchange<'a> {
    /// For each piece, whether another is like it.
    has_like: Array<'a>,
    sort: Routine<'a>,
}

impl<'a> Layout<'a> {
    /// Writes what finds the like pieces. Every key is then that of a state with those in order.
    pub fn interchange_pieces(&self, l: &Lowering<'a>, keeps_first_route: bool) {
        if let Some(interchange) = Interchange::new(l, self, keeps_first_route) {
            self.pieces.interchange.get_or_init(|| interchange);
        }
    }

    /// Sorts them, if one has been written since the last `undo`.
    pub(in crate::lower::game) fn sort_like_pieces(&self) {
        if let Some((it, slots)) = self.pieces.interchange.get().zip(self.slots.as_ref()) {
            let has_like = |slot: Int<'a>| slot.lt(it.has_like.len()).and(|| it.has_like.get(slot));
            (it.has_like.builder()).when(slots.has_written(has_like), || _ = it.sort.call(&[]));
        }
    }
}

impl<'a> Interchange<'a> {
    fn new(l: &Lowering<'a>, layout: &Layout<'a>, keeps_first_route: bool) -> Option<Self> {
        let (b, pieces, groups) = (l.b, &layout.pieces, &layout.game.groups);
        let slots = layout
            .slots
            .as_ref()
            .filter(|_| l.may_use(Technique::Interchange))?;
        let likeness = groups
            .iter()
            .any(|it| !it.single)
            .then(|| Likeness::of_game(l.rules, keeps_first_route))?;
        let mut alike = Vec::new();
        for (index, group) in groups.iter().enumerate().filter(|(_, it)| !it.single) {
            let label = likeness.label[index];
            // No two shaped pieces have one label.
            let clause = likeness.order[index].or(label.filter(|_| group.shaped));
            match clause.filter(|_| !l.techniques.trusts(Technique::Interchange)) {
                Some(clause) => {
                    l.note_declined(format!("`{}` are not interchangeable", group.name), clause)
                }
                None => alike.push((index, label.is_some())),
            }
        }
        if alike.is_empty() {
            return None;
        }
        // For each piece, the one before it among those like it, plus one; or 0.
        let earlier = b.array("like_piece_before", Width::U32);
        let has_like = b.array("has_like_piece", Width::U8);
        earlier.reset(pieces.count);
        has_like.reset(pieces.count);
        for (group, by_label) in alike {
            let (name, members) = (&groups[group].name, pieces.groups[group]);
            let which = match (by_label, groups[group].shaped) {
                (true, _) => " of one label",
                (_, true) => " of one shape",
                _ => "",
            };
            members.each_piece(|piece| {
                b.block(|found| {
                    b.count(members.first, piece.number, |back| {
                        let other = piece.number - 1 - (back - members.first);
                        b.when(
                            are_alike(l, pieces, [other, piece.number], by_label),
                            || {
                                earlier.set(piece.number, other + 1);
                                [other, piece.number]
                                    .into_iter()
                                    .for_each(|it| has_like.set(it, 1));
                                l.note_used_here(
                                    Technique::Interchange,
                                    format!("`{name}`{which} are interchangeable"),
                                );
                                found.take();
                            },
                        );
                    });
                });
            });
        }
        let sort = b.function("sort_like_pieces", &[], |_| {
            b.count(0, earlier.len(), |piece| {
                sink_into_place(slots, earlier, piece)
            });
            Vec::new()
        });
        Some(Self { has_like, sort })
    }
}

fn are_alike<'a>(
    l: &Lowering<'a>,
    pieces: &Pieces<'a>,
    [one, other]: [Int<'a>; 2],
    by_label: bool,
) -> Int<'a> {
    if by_label {
        return pieces.labels.get(one).is(pieces.labels.get(other));
    }
    let width = l.geometry.axes().len() as i64;
    let [firsts, ends] =
        [0, 1].map(|next| [one, other].map(|it| pieces.bounds.get(it + next) * width));
    !l.b.exits(|differ| {
        let len = ends[0] - firsts[0];
        differ.when(len.is_not(ends[1] - firsts[1]));
        l.b.count(0, len, |at| {
            let [a, b] = firsts.map(|first| pieces.offsets.get(first + at));
            differ.when(a.is_not(b));
        });
    })
}

/// One step of an insertion sort.
fn sink_into_place<'a>(slots: &Slots<'a>, earlier: Array<'a>, piece: Int<'a>) {
    let b = piece.builder();
    let (code, hole) = (
        slots.codes.get(piece),
        b.variable_in("hole", Interval::SIZE, piece),
    );
    b.repeat(|placed| {
        let before = earlier.get(hole);
        placed.unless(before);
        let other = slots.codes.get(before - 1);
        placed.when(other.le(code));
        slots.write(hole, other);
        hole.set(before - 1);
    });
    b.when(hole.is_not(piece), || slots.write(hole, code));
}
