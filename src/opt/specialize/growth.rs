/// How far the code may grow, in statements.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Growth {
    pub(super) most_trips: i64,
    pub(super) for_a_loop: usize,
    pub(super) for_a_call: usize,
    pub(super) for_cases: usize,
    pub(super) in_all: usize,
}

impl Growth {
    pub const NONE: Self = Self {
        most_trips: 0,
        for_a_loop: 0,
        for_a_call: 0,
        for_cases: 0,
        in_all: 0,
    };
    pub const SLIGHT: Self = Self {
        most_trips: 4,
        for_a_loop: 96,
        for_a_call: 0,
        for_cases: 0,
        in_all: 1000,
    };
    /// For code that runs long.
    pub const AMPLE: Self = Self {
        most_trips: 32,
        for_a_loop: 2000,
        for_a_call: 80,
        for_cases: 2400,
        in_all: 6000,
    };
}
