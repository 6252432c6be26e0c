//! Errors and warnings, with their fixes.

use super::{Document, Edit};
use crate::diagnostic::{Diagnostic, Origin, Severity, Span};
use crate::syntax::wording::suggested;

#[derive(Clone, Debug)]
pub struct Problem {
    pub span: Span,
    pub severity: Severity,
    /// With what the marked place has to say, and on a second line the hint.
    pub message: String,
    /// Other places that have a part in it.
    pub related: Vec<(Span, String)>,
    pub fix: Option<Edit>,
}

impl Document {
    /// All that is found with no input. `solve_level` finds the rest.
    pub fn problems(&self) -> Vec<Problem> {
        let diagnostics = self.checked.diagnostics.iter();
        diagnostics.map(|it| Problem::new(it, None)).collect()
    }
}

impl Problem {
    /// It is shown at `place`, or else at the diagnostic's first label.
    pub(super) fn new(diagnostic: &Diagnostic, place: Option<Span>) -> Self {
        let mut labels = diagnostic
            .labels
            .iter()
            .filter(|it| it.origin == Origin::Puzzle);
        let first = place.is_none().then(|| labels.next()).flatten();
        let span = place.or(first.map(|it| it.span)).unwrap_or_default();
        let mut message = diagnostic.message.clone();
        if let Some(label) = first.filter(|it| !matches!(&*it.text, "" | "here")) {
            message += &format!(" ({})", label.text);
        }
        let hint = diagnostic.hint.as_deref();
        message.extend(hint.into_iter().flat_map(|hint| ["\n", hint]));
        Self {
            span,
            severity: diagnostic.severity,
            message,
            related: labels.map(|it| (it.span, it.text.clone())).collect(),
            fix: hint.and_then(suggested).map(|word| Edit {
                span,
                text: word.into(),
            }),
        }
    }
}
