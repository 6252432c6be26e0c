//! A mode that only chooses directions. Two of its values that allow the same ones behave alike, as
//! facing north and facing south do for a piece that must turn, so the first stands for both.

use super::layout::State;
use super::turns::Turns;
use super::variables::Storage;
use crate::ir::{Int, Interval, Routine};
use crate::rules::{Expr, Type};
use crate::techniques::Technique;

/// One word has room for the codes of so many values. Any others are left as they are.
const MOST_MERGED: i64 = 16;

pub struct AlikeModes<'a> {
    scalar: usize,
    prepare: Routine<'a>,
    /// For each value, four bits: how far before it the first that is like it stands. A word, unlike
    /// a table, lets the look-up be moved out of a ray's loop.
    gaps: Int<'a>,
}

impl<'a> AlikeModes<'a> {
    pub fn of_game(turns: &Turns<'_, 'a>) -> Vec<Self> {
        let l = turns.l;
        if !turns.options.may_merge || !l.may_use(Technique::MergedLayers) {
            return Vec::new();
        }
        let modes = turns.layout.variables.iter().enumerate();
        let modes = modes.filter_map(|(variable, storage)| match storage {
            Storage::Mode(scalar, _) => {
                let lists = l.rules.directions_chosen_by(turns.game, variable)?;
                Some(Self::new(turns, variable, *scalar, &lists))
            }
            _ => None,
        });
        modes.collect()
    }

    fn new(turns: &Turns<'_, 'a>, variable: usize, scalar: usize, lists: &[&'a Expr]) -> Self {
        let (l, b, layout) = (turns.l, turns.l.b, &turns.layout);
        let gaps = b.global("gaps_to_alike", Interval::ALL);
        let directions = |list: &'a Expr, value: Int<'a>| {
            let mut scalars = Vec::from_iter(layout.scalars.iter().map(|it| it.low));
            scalars[scalar] = value;
            l.list(list, &turns.scope(&State::new(layout, &scalars)))
        };
        let (prepare, ()) = l.staged("alike_modes", || {
            let count = (layout.scalars[scalar].high + 1).min(MOST_MERGED);
            b.count(0, count, |value| {
                b.count(0, value, |other| {
                    b.block(|differs| {
                        for (&list, [a, c]) in lists
                            .iter()
                            .flat_map(|it| [(it, [value, other]), (it, [other, value])])
                        {
                            let wider = directions(list, c);
                            l.each(&directions(list, a), &Type::Position, &|dir| {
                                differs.unless(l.contains(&wider, &Type::Position, &dir))
                            });
                        }
                        let earlier = (gaps >> (value * 4)) & 15;
                        differs.when(earlier);
                        gaps.set(gaps | ((value - other) << (value * 4)));
                        let name = &turns.game.variables[variable].name;
                        let fact =
                            format!("values of `{name}` that allow the same directions are merged");
                        l.note_used_here(Technique::MergedLayers, fact);
                    });
                });
            });
        });
        Self {
            scalar,
            prepare,
            gaps,
        }
    }

    pub fn merge(&self, state: &mut State<'a>) {
        self.prepare.ensure();
        let value = state.scalars[self.scalar];
        let gap = value
            .lt(MOST_MERGED)
            .select((self.gaps >> (value * 4)) & 15, 0);
        state.scalars[self.scalar] = (value - gap).within(value.range());
    }
}
