//! The techniques that a search may use. Tests turn each on alone.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Technique {
    DenseIndex,
    Hubs,
    Levels,
    Weighted,
    Lanes,
    MergedLayers,
    Dominance,
    RayCut,
    BestFirst,
    NoWayProof,
    Flood,
    Relay,
    Waypoints,
    BitRows,
    Interchange,
    PieceBound,
    DeadCells,
    FleetingVariables,
    Tracks,
    FoldedWalks,
    Deadlocks,
    Parity,
    Patterns,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Techniques {
    disabled: u32,
    /// Use a technique wherever it is sound, even on a board too small for it to pay.
    pub eager: bool,
    #[cfg(test)]
    pub sabotage: Option<Sabotage>,
}

/// A deliberate fault, to show that the tests would notice one.
#[cfg(test)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sabotage {
    UnprovedDominance,
    Overestimate,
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
    pub fn only(techniques: &[Technique]) -> Self {
        Self {
            disabled: !techniques
                .iter()
                .fold(0, |bits, &technique| bits | 1 << technique as u32),
            eager: true,
            sabotage: None,
        }
    }
}
