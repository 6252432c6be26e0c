//! What `run` can do that an emitted program cannot.

use crate::rules::Rules;

pub fn on_strategies(_rules: &Rules) -> Vec<String> {
    Vec::new()
}
