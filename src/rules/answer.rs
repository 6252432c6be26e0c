//! What a puzzle prints, and what the search must find for it.

use super::{Expr, Fragment};
use crate::diagnostic::Span;

/// The checker fills in the defaults: the listed totals, and -1. It also opens up a string that is
/// the whole answer, or a whole fragment of it.
#[derive(Clone, Debug, Default)]
pub struct Answer {
    pub solved: Vec<Fragment>,
    pub otherwise: Vec<Fragment>,
    /// Where `ways` is first read, if it is, be it only in `ways % M`.
    pub reads_ways: Option<Span>,
    /// `ways` is read other than in `ways % M`.
    pub reads_whole_ways: bool,
    pub reads_best_cells: bool,
    /// Of `arrival` itself, in a puzzle with no goal. With a goal, it becomes one of `arrivals`.
    pub reads_arrival: bool,
    /// The `arrival of` fields that are read. With any, the search goes on to the end.
    pub arrivals: Vec<ArrivalField>,
    /// The first of `solved` that reads `route` or `route_cells`, if one does.
    pub first_route_fragment: Option<usize>,
}

/// `field NAME = arrival of key where condition`: for each value of the key, the best value of the
/// first total over the reachable states that have it and meet the condition; otherwise `never`.
#[derive(Clone, Debug)]
pub struct ArrivalField {
    pub name: String,
    /// A number or a position. It is asked only of states that meet the condition.
    pub key: Expr,
    pub condition: Option<Expr>,
}
