//! The techniques that a search may use. Tests turn each on alone.

use crate::diagnostic::Span;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Technique {
    DenseIndex,
    SharedJumps,
    RecordIndex,
    Bounds,
    PerState,
    SpentChoices,
    AreaSums,
    Marks,
    FreeMovesFirst,
    WritesOnce,
    SettlesOnce,
    Retracing,
    Sweep,
    BothEnds,
    Symmetry,
    MergedLayers,
    Dominance,
    BestFirst,
    PricedBound,
    NoWayProof,
    Bisection,
    Overwritten,
    Unranked,
    Parities,
    RayMarks,
    RayEnds,
    PathSums,
    Waypoints,
    BitRows,
    Interchange,
    PieceBound,
    DeadCells,
    OneMoveVariables,
    MoveTables,
    ShapeTables,
    /// Takes the first solution that it meets.
    Greed,
    FoldedWalks,
    Deadlocks,
    Parity,
    Patterns,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Techniques {
    disabled: u64,
    /// Use a technique wherever it is sound, even on a board too small for it to pay.
    pub eager: bool,
    #[cfg(test)]
    pub sabotage: Option<Sabotage>,
}

/// A technique that the rules keep off.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Declined {
    /// What is lost and why, in the author's terms.
    pub why: String,
    /// Empty if no one clause is the cause.
    pub clause: Span,
}

/// A deliberate fault, to show that the tests would notice one.
#[cfg(test)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sabotage {
    RaysForgetTheirOrigin,
    GatesForgetTheirApproach,
    NoCellIsSingledOut,
    UnprovedDominance,
    Overestimate,
    /// One of its conditions is taken to hold.
    Unproved(Technique),
}

impl Technique {
    /// The name of the search, if it has one of its own.
    pub fn own_search(self) -> Option<&'static str> {
        match self {
            Self::Sweep => Some("sweep of the cells"),
            Self::Retracing => Some("BFS there and back"),
            Self::BothEnds => Some("BFS from both ends"),
            Self::Waypoints => Some("Dijkstra between waypoints"),
            _ => None,
        }
    }
}

impl Techniques {
    pub fn has(self, technique: Technique) -> bool {
        self.disabled >> technique as u32 & 1 == 0
    }

    #[cfg(test)]
    pub fn with(self, sabotage: Option<Sabotage>) -> Self {
        Self { sabotage, ..self }
    }

    #[cfg(test)]
    pub fn eagerly(self) -> Self {
        Self {
            eager: true,
            ..self
        }
    }

    /// Whether a test has asked for one of the technique's conditions to be taken on trust.
    pub fn trusts(self, _technique: Technique) -> bool {
        #[cfg(test)]
        return self.sabotage == Some(Sabotage::Unproved(_technique));
        #[cfg(not(test))]
        false
    }

    pub fn without(self, technique: Technique) -> Self {
        Self {
            disabled: self.disabled | 1 << technique as u32,
            ..self
        }
    }

    pub fn only(techniques: &[Technique]) -> Self {
        Self {
            disabled: !techniques
                .iter()
                .fold(0, |bits, &technique| bits | 1 << technique as u32),
            eager: true,
            #[cfg(test)]
            sabotage: None,
        }
    }
}
