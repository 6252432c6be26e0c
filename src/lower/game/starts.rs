//! The states in which a search begins.

use super::layout::State;
use super::totals::Runs;
use super::triggers::Entrants;
use super::turns::{Turn, Turns, VisitTurn};
use super::variables::Storage;
use crate::ir::Array;
use crate::lower::data::Position;
use crate::rules::VariableKind;

impl<'a> Turns<'_, 'a> {
    /// Visits each start that does not fail, in written order.
    pub fn each_start(&self, visit: VisitTurn<'_, 'a>) {
        let (l, b, layout) = (self.l, self.l.b, &self.layout);
        self.forget_offers();
        let mut plan = self.plan(&[], &self.base);
        plan.is_legal = layout.may_start;
        for (index, variable) in self.game.variables.iter().enumerate() {
            match (&variable.kind, &layout.variables[index]) {
                (VariableKind::Counter { first, .. } | VariableKind::Mode { first, .. }, _) => {
                    self.plan_choice(&mut plan, index, first, &self.base);
                }
                (
                    VariableKind::Subset {
                        first: Some(first), ..
                    },
                    Storage::SmallSubset(..),
                ) => {
                    self.plan_members(&mut plan, index, &l.list(first, &self.base), true);
                }
                _ => {}
            }
        }
        let begin = |here: Option<Position<'a>>| {
            self.each_option(&plan, &|chosen, is_legal| {
                b.when(is_legal, || {
                    b.block(|reject| {
                        let all = Vec::from_iter(0..layout.scalars.len());
                        let draft = self.draft_changing(&self.placed(here), &all);
                        self.apply(&plan, chosen, &draft, Runs::Once);
                        let entrants = match here {
                            Some(here) => Entrants::only(l, here),
                            None => self.all_entrants(&draft.state),
                        };
                        self.run_triggers(&draft, &entrants, false, reject);
                        self.conclude(
                            &self.force(draft, None, reject),
                            b.int(0),
                            reject,
                            None,
                            visit,
                        );
                    });
                    layout.undo();
                });
            });
        };
        match &self.game.start {
            Some(place) => l.each_cell(&l.place(place, &self.base), &|cell| begin(Some(cell))),
            None => begin(None),
        }
    }

    /// The state that the host has given, with the penalties that follow it.
    pub fn given_start(&self, given: Array<'a>) -> Turn<'a> {
        self.forget_offers();
        let (state, totals) = (self.import(given), &self.game.totals);
        let first = given.len() - totals.len() as i64;
        let gain = |(total, at)| given.holding(self.gain_range(total)).get(first + at);
        Turn {
            state,
            gains: totals.iter().zip(0..).map(gain).collect(),
            action: None,
        }
    }

    /// With the pieces where they start, and every other scalar 0.
    fn placed(&self, here: Option<Position<'a>>) -> State<'a> {
        let (l, pieces) = (self.l, &self.layout.pieces);
        let mut scalars = vec![l.int(0); self.layout.scalars.len()];
        for piece in self.piece_scalars() {
            scalars[piece] = match here {
                Some(here) => l.encode(pieces.placement, here),
                None => pieces.first_code(l, l.int(piece as i64)),
            };
        }
        let layout = self.layout.clone();
        State {
            layout,
            scalars,
            here,
            unknown: None,
        }
    }
}
