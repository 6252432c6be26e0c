//! Machine code, by Cranelift.

mod execute;
mod frozen;
mod loops;
mod module;
mod order;
mod translate;

pub use execute::Compiled;
pub use loops::HotLoop;
pub use order::Order;

use super::Session;
use crate::ir::FunctionId;
use crate::opt::{Growth, optimize};
use module::Unit;

/// What machine code returns. A fault is the complement of its number.
mod status {
    pub const FINISHED: i64 = 0;
    /// The host has the reason.
    pub const STOPPED: i64 = 1;
    /// And above: a `Break` out of the code, by its label.
    pub const FIRST_LABEL: i64 = 2;
}

/// What machine code asks of the host, of a buffer or a function.
mod request {
    pub const LOOK: i64 = 0;
    pub const RESIZE: i64 = 1;
    /// Room for an item at an index.
    pub const RESERVE: i64 = 2;
    pub const SORT: i64 = 3;
    pub const ONCE: i64 = 4;
    pub const CALL: i64 = 5;
    /// The subject's index stands above these bits.
    pub const BITS: u32 = 3;
}

impl Session<'_> {
    /// Code that serves any input.
    pub(super) fn order_whole(&self, function: FunctionId, growth: Growth) -> Order {
        let program = &self.code.program;
        let function = &program.functions[function.index()];
        let results = function.results.iter().filter_map(|it| it.var());
        let unit = Unit {
            body: &optimize(program, &function.body, program, growth, results),
            results: &function.results,
            shared: function.parameters.clone(),
            ..Unit::default()
        };
        module::order(self, &unit, None, growth)
    }
}
