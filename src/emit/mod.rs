//! `puzzle emit`: one C++ file that reads the judge's input and prints the judge's output. The
//! rules and the reading are lowered to the IR, and only the IR is printed.

mod access;
mod assemble;
mod cases;
mod comment;
mod cpp;
mod forms;
mod notes;
mod prune;
mod ranges;
#[cfg(test)]
pub mod tests;

use crate::diagnostic::Diagnostic;
use crate::rules::Rules;
use forms::{Forms, Searches};

/// The most source that judges take.
const MOST_BYTES: usize = 64_000;

pub struct Emitted {
    pub text: String,
    /// What the user should know before submitting it.
    pub notes: Vec<String>,
}

/// `rules` are those of `source`. To fit a judge's limit on size, the program gives up its indents,
/// and then its quicker searches.
pub fn emit(source: &str, rules: &Rules) -> Result<Emitted, Diagnostic> {
    let (comment, mut notes) = (comment::of_rules(source), notes::on_strategies(rules));
    let mut text = String::new();
    for searches in [Searches::All, Searches::Basic, Searches::General] {
        let assembled =
            Forms::quickest(rules, searches).and_then(|forms| assemble::assemble(rules, forms));
        let Some(assembled) = assembled else {
            continue;
        };
        let code = comment::of_facts(&assembled.facts) + &cpp::print(&assembled, source);
        for indent in ["    ", "\t", ""] {
            text = comment.clone() + &code.replace('\t', indent);
            if text.len() <= MOST_BYTES {
                let note = "to fit 64 KB, the program leaves out some of the quicker searches of `puzzle run`";
                notes.extend((searches != Searches::All).then(|| note.into()));
                return Ok(Emitted { text, notes });
            }
        }
    }
    if text.is_empty() {
        return Err(Diagnostic::error(
            "these rules are too large to write as a C++ program",
        ));
    }
    let size = text.len().div_ceil(1000);
    notes.push(format!(
        "the program takes {size} KB, and many judges accept only 64"
    ));
    Ok(Emitted { text, notes })
}
