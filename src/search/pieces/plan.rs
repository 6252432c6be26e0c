//! The reductions that one search applies, whichever engine runs it.

use crate::compile::pieces::{Analysis, Bound, Merger, Site};
use crate::diagnostic::Fallible;
use crate::model::{Node, State};
use crate::search::{Request, Technique};

/// Longer lists of names are cut short.
const SHOWN_NAMES: usize = 8;

pub struct Plan<'a> {
    pub analysis: &'a Analysis<'a>,
    pub request: &'a Request,
    pub starts: &'a [Node],
    pub merger: Merger<'a>,
    pub bound: Option<Bound>,
    /// No solution has a greater first total.
    pub latest: i64,
}

impl<'a> Plan<'a> {
    pub fn new(analysis: &'a Analysis<'a>, request: &'a Request, starts: &'a [Node]) -> Self {
        let has = |technique| request.techniques.has(technique);
        let merges = has(Technique::Interchange) && !request.needs_every_best_solution();
        let prunes = has(Technique::PieceBound) || has(Technique::DeadCells);
        Self {
            analysis,
            request,
            starts,
            merger: if merges {
                Merger::new(&analysis.kinds)
            } else {
                Merger::default()
            },
            bound: prunes
                .then(|| analysis.bound(has(Technique::PieceBound)))
                .flatten(),
            latest: analysis.fixed_deadline().unwrap_or(i64::MAX),
        }
    }

    pub fn wants_one_solution(&self) -> bool {
        self.analysis.program.goal.is_some() && !self.request.needs_every_best_solution()
    }

    /// A lower bound on the first total still to come; `None` if the goal is out of reach.
    #[inline]
    pub fn estimate(&self, sites: &[Site]) -> Option<u32> {
        self.bound
            .as_ref()
            .map_or(Some(0), |bound| bound.estimate(sites))
    }

    /// Gives the pieces their own numbers back, in a route whose states forget the order of some.
    pub fn relabel(&self, states: &mut [State]) -> Fallible<()> {
        if self.merger.sets.is_empty() {
            return Ok(());
        }
        let mut options = self.starts.to_vec();
        let mut remaining = states.len();
        for state in states {
            let wanted = self.forget_order(state);
            options.retain(|node| self.forget_order(&node.state) == wanted);
            // If there is none, replaying the route reports it.
            let Some(node) = options.iter().min_by_key(|node| &node.totals) else {
                break;
            };
            state.clone_from(&node.state);
            remaining -= 1;
            if remaining > 0 {
                let steps = self.analysis.model.successors(node)?;
                options = steps.into_iter().map(|step| step.node).collect();
            }
        }
        Ok(())
    }

    fn forget_order(&self, state: &State) -> State {
        let mut state = state.clone();
        self.merger.merge(&mut state.pieces, &mut state.slots);
        state
    }

    pub fn facts(&self) -> Vec<String> {
        let merged = self.merger.sets.iter();
        let mut facts: Vec<_> = merged
            .map(|kind| format!("{} are interchangeable", self.names(kind)))
            .collect();
        let Some((bound, tracks)) = self.bound.as_ref().zip(self.analysis.tracks.as_ref()) else {
            return facts;
        };
        if bound.measures() {
            facts.push("what each piece would need alone on the board is a lower bound".into());
        }
        for (members, track) in self.analysis.kinds.members.iter().zip(&tracks.of_kind) {
            let is_dead = |site: &&Site| bound.is_dead(members[0], **site);
            let (dead, all) = (
                track.sites.iter().filter(is_dead).count(),
                track.sites.len(),
            );
            if dead > 0 {
                let pieces = self.names(members);
                facts.push(format!(
                    "the goal is out of reach with {pieces} on {dead} of {all} cells"
                ));
            }
        }
        facts
    }

    /// The name of a statement that makes just these pieces, or else their own.
    pub fn names(&self, pieces: &[usize]) -> String {
        let model = self.analysis.model;
        let group = model.pieces[pieces[0]].group;
        let in_group = (0..model.pieces.len()).filter(|&piece| model.pieces[piece].group == group);
        if let Some(group) = group.filter(|_| in_group.eq(pieces.iter().copied())) {
            return format!("`{}`", model.game.groups[group].name);
        }
        let name = |&piece: &usize| format!("`{}`", model.piece_name(piece));
        let shown: Vec<_> = pieces.iter().take(SHOWN_NAMES).map(name).collect();
        match pieces.len() - shown.len() {
            0 => shown.join(", "),
            more => format!("{} and {more} more", shown.join(", ")),
        }
    }
}
