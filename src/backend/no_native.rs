//! Stands in for `native` on a processor that Cranelift makes no code for.

use super::bytecode::LoopInfo;
use super::{Session, Stop};
use crate::ir::{FunctionId, Label};

pub enum Compiled {}

impl Session<'_> {
    pub(super) fn compile_whole(&self, _: FunctionId) -> Option<Compiled> {
        None
    }

    pub(super) fn execute(&mut self, compiled: &Compiled) -> Result<Option<Label>, Stop> {
        match *compiled {}
    }

    pub(super) fn run_loop(&mut self, _: &LoopInfo, _: Option<u64>) -> Option<Result<Label, Stop>> {
        None
    }
}
