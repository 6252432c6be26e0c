//! Guesses what a statement with a fault of syntax declares, so that its uses draw no further errors.

use super::builtin::predefined;
use super::outline::{BoardShape, Meaning, Outline};
use crate::rules::Type;
use crate::syntax::STATEMENTS;
use crate::syntax::tree::{Name, Statement, StatementKind};

impl<'t> Outline<'t> {
    pub fn add_broken_statements(&mut self) {
        for statement in self.statements {
            if let StatementKind::Broken(words) = &statement.kind {
                self.is_partial = true;
                self.add_broken(statement, words);
            }
        }
    }

    fn add_broken(&mut self, statement: &Statement, words: &[Name<'t>]) {
        let keyword = statement.keyword.text;
        // A misspelt keyword may have been any, and a line may have strayed from an `input` block.
        let is_unknown = !STATEMENTS.contains(&keyword);
        let lists_names = is_unknown || matches!(keyword, "input" | "minimize" | "maximize");
        let lists_symbols = matches!(keyword, "let" | "mode" | "subset" | "array");
        let names_first = lists_symbols
            || matches!(
                keyword,
                "tile" | "table" | "field" | "counter" | "piece" | "pieces"
            );
        for (index, word) in words.iter().enumerate() {
            let is_listed =
                lists_names || lists_symbols && !word.text.starts_with(char::is_lowercase);
            if index == 0 && names_first || is_listed && predefined(word.text).is_none() {
                self.names
                    .entry(word.text)
                    .or_insert((Meaning::Unknown, word.span));
            }
        }
        if self.input.is_none()
            && self.board.is_none()
            && (is_unknown || matches!(keyword, "input" | "board"))
        {
            let has_floors =
                words.iter().filter(|word| word.text == "by").count() == 2 && !is_unknown;
            self.board = Some(BoardShape {
                cell: Type::Any,
                has_floors,
                span: None,
            });
        }
    }
}
