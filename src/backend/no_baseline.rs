//! Stands in for `baseline` on other processors than x86-64.

use super::bytecode::Op;
use super::memory::Memory;
use crate::ir::Program;

pub const SPEED_UP: u64 = 1;

pub enum Baseline {}

impl Baseline {
    pub fn new(_: &Program, _: &[Op], _: &Memory) -> Option<Self> {
        None
    }

    pub fn run(&self, _: usize, _: &mut Memory, _: &mut u64, _: i64) -> usize {
        match *self {}
    }
}
