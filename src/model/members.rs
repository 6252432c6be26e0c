//! The distinct values of a list: what a mode may hold, or the indices of an array or a table.

use hashbrown::HashMap;

use super::{List, Value};
use crate::diagnostic::{Diagnostic, Fallible, Span};
use crate::rules::Rules;

/// Distinct values, each with an index.
pub struct Members {
    pub list: List,
    indices: Option<HashMap<Value, usize>>,
}

impl Members {
    pub(super) fn new(values: List) -> Self {
        let list = values.distinct();
        let indices = (!list.is_distinct()).then(|| list.iter().zip(0..).collect());
        Self { list, indices }
    }

    pub(super) fn at(&self, index: usize) -> Value {
        self.list.get(index).expect("it is that of a member")
    }

    /// Where `key` stands among the indices of the array or the table `name`.
    pub(super) fn find(
        &self,
        key: &Value,
        name: &str,
        span: Span,
        rules: &Rules,
    ) -> Fallible<usize> {
        self.index_of(key).ok_or_else(|| {
            let (key, all) = (key.show(rules), Value::List(self.list.clone()).show(rules));
            Diagnostic::error(format!("`{name}` has no index {key}"))
                .at(span, format!("this is {key}"))
                .hint(format!("its indices are {all}"))
                .into()
        })
    }

    pub fn index_of(&self, value: &Value) -> Option<usize> {
        match &self.indices {
            Some(indices) => indices.get(value).copied(),
            None => self.list.index_of(value),
        }
    }
}
