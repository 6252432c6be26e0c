//! From typed rules to the IR. With the reference, the only place that knows what the language
//! means. Knows nothing of queues or of any back end.
//!
//! A value is a few integers and a shape that is known while lowering: a position is its
//! coordinates, and a list is a loop until something needs it stored.

pub mod data;
mod expr;
pub mod game;
mod inputs;
mod notes;
mod read;
mod scope;

pub use expr::{
    CellValues, Condition, Definitions, FieldSearch, Filtered, Manner, Rectangle, Results, Subject,
};
pub use inputs::{CHARS, InputGrid, Inputs};
pub use notes::Notes;
pub use read::{IN_INPUT, InputReader};
pub use scope::Scope;

use std::cell::RefCell;

use crate::analysis::Reader;
use crate::diagnostic::Span;
use crate::ir::{Builder, Int, Interval};
use crate::rules::Rules;
use crate::techniques::Techniques;
use data::{Geometry, Heap};

/// Stands for `never`. A number that would have this value is a fault, which the reference decides.
pub const NEVER: i64 = i64::MAX;
pub const FINITE: Interval = Interval::new(i64::MIN, NEVER - 1);
/// The reason of a fault that is a limit of compiled code, and perhaps no error in the rules.
pub const TOO_LARGE: &str = "a number or a position is too large for compiled code";
/// The reason of a fault after which the search should be lowered again with wide totals.
pub const TOTAL_OUTGROWN: &str = "a total has outgrown 32 bits";

/// The few things about an input that shape the program. The default suits any input.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Sizes {
    /// The board's values lie close enough together to take a byte each.
    pub narrow_board: bool,
    /// Each subset fits one integer.
    pub small_subsets: bool,
    /// Sums are taken to fit 32 bits, until one does not.
    pub narrow_totals: bool,
}

pub struct Lowering<'a> {
    pub b: &'a Builder,
    pub rules: &'a Rules,
    pub sizes: Sizes,
    pub techniques: Techniques,
    pub notes: RefCell<Notes>,
    pub inputs: Inputs<'a>,
    pub geometry: Geometry<'a>,
    pub heap: Heap<'a>,
    pub reader: Reader<'a>,
    /// Set before the answer is lowered.
    pub results: RefCell<Results<'a>>,
    /// Written straight out, with no unrolling, for a person to read.
    pub is_plain: bool,
    pub definitions: Definitions<'a>,
    search_field: FieldSearch,
}

impl<'a> Lowering<'a> {
    pub fn new(b: &'a Builder, rules: &'a Rules, sizes: Sizes, search_field: FieldSearch) -> Self {
        let inputs = Inputs::new(b, rules, sizes);
        Self {
            b,
            rules,
            sizes,
            techniques: Techniques::default(),
            notes: RefCell::default(),
            geometry: Geometry::new(b, rules),
            inputs,
            heap: Heap::new(b),
            reader: Reader::new(rules),
            results: RefCell::default(),
            is_plain: false,
            definitions: Definitions::new(b),
            search_field,
        }
    }

    pub fn int(&self, value: i64) -> Int<'a> {
        self.b.int(value)
    }

    /// Trying two ways to lower something doubles the work at each level, so a vast puzzle stops that.
    fn may_try_twice(&self) -> bool {
        self.b.work() < 100_000
    }

    /// The program has grown beyond what is worth running, and will be thrown away.
    pub fn is_vast(&self) -> bool {
        self.b.work() > 2_000_000
    }

    /// A number that is not `never`.
    pub fn finite(&self, number: Int<'a>, span: Span) -> Int<'a> {
        (self.b).fault_if(number.is(NEVER), "`never` cannot be used as a number", span);
        number.within(FINITE)
    }
}
