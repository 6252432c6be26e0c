//! Phrases that errors of syntax and of meaning share.

use crate::diagnostic::{Diagnostic, Span};

/// No longer word is a slip of the finger, and comparing long ones is slow.
const LONGEST_WORD: usize = 64;
/// Keeps the errors of a puzzle with a great many names quick.
const MOST_CANDIDATES: usize = 2000;

/// Suggests the candidate that `word` most likely is a misspelling of.
pub fn did_you_mean<'a>(
    word: &str,
    candidates: impl IntoIterator<Item = &'a str>,
) -> Option<String> {
    let length = word.chars().count();
    if length > LONGEST_WORD {
        return None;
    }
    let lower = word.to_lowercase();
    let near = candidates
        .into_iter()
        .take(MOST_CANDIDATES)
        .filter(|&candidate| candidate != word && candidate.len() <= 2 * word.len() + 2)
        .map(|candidate| {
            (
                strsim::osa_distance(&lower, &candidate.to_lowercase()),
                candidate,
            )
        })
        .filter(|&(distance, _)| distance <= (length + 1) / 4);
    near.min()
        .map(|(_, best)| format!("did you mean `{best}`?"))
}

/// "a, b or c".
pub fn one_of(options: &[String]) -> String {
    match options {
        [rest @ .., last] if !rest.is_empty() => format!("{} or {last}", rest.join(", ")),
        _ => options.concat(),
    }
}

pub fn too_large(number: Span) -> Diagnostic {
    Diagnostic::error("this number does not fit in 64 bits")
        .at(number, "")
        .hint(format!("numbers run from {} to {}", i64::MIN, i64::MAX))
}
