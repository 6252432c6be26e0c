//! What a search leaves out of its store, and the choices that depend on the size of an input.

use super::{Method, StoreKind};
use crate::analysis::{Resources, Terms, overwritten};
use crate::ir::Width;
use crate::rules::{ExprKind, Game, Rules};
use crate::techniques::{Technique, Techniques};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Plan {
    pub store: StoreKind,
    /// How many of the proved resources are compared, the first first.
    pub resources: usize,
    /// A resource that might overflow is taken not to, until one does.
    pub allows_overflow: bool,
    /// What holds the amounts of a state, and what holds them together with a dense index.
    pub amounts: Width,
    pub numbers: Width,
    /// A greatest or least value that is ranked alone is found by bisection.
    pub bisects: bool,
    pub shortcuts: Shortcuts,
}

/// What is tried in place of the general search. A host goes through the first four in turn, with a
/// program for each, so that none is written before it is needed and each frees its memory.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shortcuts {
    ByDistance,
    /// The general search, which stops to ask whether there is any solution if it turns out long.
    NoWay,
    ByPrice,
    None,
    All,
}

impl Shortcuts {
    pub fn next(self) -> Self {
        match self {
            Self::ByDistance => Self::NoWay,
            Self::NoWay => Self::ByPrice,
            _ => Self::None,
        }
    }
}

impl Plan {
    pub fn plain(store: StoreKind) -> Self {
        Self {
            store,
            resources: 0,
            allows_overflow: true,
            amounts: Width::I64,
            numbers: Width::I64,
            bisects: false,
            shortcuts: Shortcuts::None,
        }
    }
}

/// The variables that need not tell states apart.
#[derive(Clone, Default)]
pub struct Reductions {
    pub resources: Resources,
    pub overwritten: Vec<usize>,
}

impl Reductions {
    pub fn new(
        rules: &Rules,
        game: &Game,
        method: &Method,
        techniques: Techniques,
        allows_overflow: bool,
    ) -> Self {
        let terms = Terms {
            reads_arrivals: method.wants.arrivals,
            allows_overflow,
            #[cfg(test)]
            ignores_guards: techniques.sabotage
                == Some(crate::techniques::Sabotage::UnprovedDominance),
        };
        let mut reductions = Self::default();
        // Whoever writes `goal false` knows the answer, and wants the states counted.
        let is_count =
            (game.goal.as_ref()).is_some_and(|it| matches!(it.kind, ExprKind::Truth(false)));
        if techniques.has(Technique::Dominance) && !is_count && method.allows_dominance(game) {
            reductions.resources = Resources::prove(rules, game, terms);
        }
        if techniques.has(Technique::Overwritten) && !method.keeps_graph && !method.keeps_parents {
            reductions.overwritten = overwritten(rules, game);
            let kept = |variable: usize| !reductions.overwritten.contains(&variable);
            reductions.resources.proved.retain(|it| kept(it.variable));
            reductions.resources.declined.retain(|it| kept(it.0));
        }
        reductions
    }
}
