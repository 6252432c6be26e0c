//! Notices a move that is refused for taking a counter past one end of its range.

use super::layout::Layout;
use super::turns::Turns;
use crate::ir::Int;
use crate::lower::data::Value;

pub struct Watched<'a> {
    /// An index into `Game::variables`.
    pub counter: usize,
    pub is_high_end: bool,
    /// Is set to 1 when that happens.
    pub has_passed: Int<'a>,
}

impl Layout<'_> {
    /// A variable's index among the scalars, if it is one.
    pub fn scalar_of(&self, variable: usize) -> Option<usize> {
        self.variables[variable].scalar()
    }
}

impl<'a> Turns<'_, 'a> {
    /// The variable is about to be given this value.
    pub(super) fn watch(&self, variable: usize, value: &Value<'a>) {
        for watched in self.watched.iter().filter(|it| it.counter == variable) {
            let scalar = &self.layout.scalars[self.layout.scalar_of(variable).expect("it is one")];
            let passes = match watched.is_high_end {
                true => value.scalar().gt(scalar.high),
                false => value.scalar().lt(scalar.low),
            };
            self.l.b.when(passes, || watched.has_passed.set(1));
        }
    }
}
