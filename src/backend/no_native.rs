//! Stands in for `native` on a processor that Cranelift makes no code for.

use super::bytecode::LoopInfo;
use super::{Session, Stop};
use crate::ir::{FunctionId, Label};
use crate::opt::Growth;

pub enum Compiled {}
pub enum HotLoop {}
pub struct Order;

impl HotLoop {
    pub fn serves(&self, _: i64) -> bool {
        match *self {}
    }
}

impl Order {
    pub fn ready(&self) -> Option<&Compiled> {
        None
    }
}

impl Session<'_> {
    pub(super) fn order_whole(&self, _: FunctionId, _: Growth) -> Order {
        Order
    }

    pub(super) fn execute(&mut self, compiled: &Compiled) -> Result<Option<Label>, Stop> {
        match *compiled {}
    }

    pub(super) fn run_loop(&mut self, _: &LoopInfo, _: Option<u64>) -> Result<Option<Label>, Stop> {
        Ok(None)
    }
}
