//! What is measured.

use fastrand::Rng;

use crate::inputs;

pub struct Workload {
    pub name: &'static str,
    /// Under `puzzles/`, without the extension.
    pub puzzle: &'static str,
    /// Under `baselines/`, without the extension.
    pub baseline: &'static str,
    pub input: fn(&mut Rng, usize) -> String,
    pub side: usize,
}

impl Workload {
    /// The side of a board with about a tenth of the cells.
    pub fn small_side(&self) -> usize {
        (self.side * self.side / 10).isqrt()
    }
}

pub const WORKLOADS: &[Workload] = &[
    Workload {
        name: "monkey-judge",
        puzzle: "boj/1600",
        baseline: "monkey",
        input: inputs::monkey_open,
        side: 200,
    },
    Workload {
        name: "monkey-open",
        puzzle: "boj/1600",
        baseline: "monkey",
        input: inputs::monkey_open,
        side: 2000,
    },
    Workload {
        name: "monkey-maze",
        puzzle: "boj/1600",
        baseline: "monkey",
        input: inputs::monkey_maze,
        side: 1501,
    },
    Workload {
        name: "monkey-no-way",
        puzzle: "boj/1600",
        baseline: "monkey",
        input: inputs::monkey_no_way,
        side: 2000,
    },
    Workload {
        name: "tour-judge",
        puzzle: "boj/16959",
        baseline: "tour",
        input: inputs::tour,
        side: 10,
    },
    Workload {
        name: "tour-large",
        puzzle: "boj/16959",
        baseline: "tour",
        input: inputs::tour,
        side: 40,
    },
    Workload {
        name: "break-walls",
        puzzle: "boj/14442",
        baseline: "walls",
        input: inputs::break_walls,
        side: 3000,
    },
    Workload {
        name: "keys",
        puzzle: "boj/1194",
        baseline: "keys",
        input: inputs::keys,
        side: 1000,
    },
    Workload {
        name: "flood",
        puzzle: "boj/7576",
        baseline: "flood",
        input: inputs::flood,
        side: 3000,
    },
    Workload {
        name: "crucible",
        puzzle: "aoc/2023-17b",
        baseline: "crucible",
        input: inputs::crucible,
        side: 1500,
    },
    Workload {
        name: "minigolf",
        puzzle: "contest/minigolf",
        baseline: "minigolf",
        input: inputs::minigolf,
        side: 2000,
    },
];
