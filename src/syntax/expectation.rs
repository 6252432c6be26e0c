//! What may come next in a statement that is half written.

use pest::Parser;

use super::{Grammar, Rule, attempt};

#[derive(Debug, Default)]
pub struct Expectation {
    pub keywords: Vec<String>,
    pub value: bool,
    /// A name that is not a value: one that is declared, set or ranked, or a property.
    pub name: bool,
}

/// `begun` is a statement's text up to the place in question.
pub fn expectation(begun: &str) -> Expectation {
    // No token starts with this, so the parser says all that it would take instead.
    let text = format!("{begun}\u{1}");
    let error = Grammar::parse(Rule::next_statement, &text).err();
    let stuck = error.and_then(|error| attempt::stuck(&text, 0, 0, error).ok());
    let Some(stuck) = stuck.filter(|it| it.at == begun.len()) else {
        return Expectation::default();
    };
    let mut keywords = stuck.keywords();
    if stuck.expects_value() {
        keywords.extend(["if", "not", "at", "true", "false"].map(String::from));
    }
    if stuck.expects(Rule::choice) || stuck.expects(Rule::first_choice) {
        keywords.push("any".into());
    }
    if stuck.expects(Rule::membership) {
        keywords.extend(["in", "on", "touches"].map(String::from));
    }
    keywords.sort();
    keywords.dedup();
    Expectation {
        keywords,
        value: stuck.expects_value(),
        name: !stuck.expects_value() && (stuck.expects(Rule::name) || stuck.expects(Rule::numbers)),
    }
}
