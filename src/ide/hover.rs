//! What a word is: its type, and a line of the manual.

use super::names::Target;
use super::{Document, Kind, manual};
use crate::diagnostic::Span;
use crate::syntax::TokenKind;

/// A longer declaration is cut short.
const MOST_CHARS: usize = 120;

#[derive(Debug)]
pub struct Hover {
    pub span: Span,
    /// Such as "jumps: a number". Plain text on one line, like `declaration`.
    pub summary: String,
    /// The first line of the statement that declares it.
    pub declaration: Option<String>,
    /// Markdown that holds none of the puzzle's text.
    pub manual: Option<&'static str>,
}

impl Document {
    pub fn hover(&self, offset: usize) -> Option<Hover> {
        let begun = self.tokens.partition_point(|it| it.span.start <= offset);
        let token = self.tokens[..begun]
            .last()
            .filter(|it| offset < it.span.end)?;
        let (span, word) = (token.span, self.slice(token.span));
        let target = match token.kind {
            TokenKind::Name => self.names.at(span.start).map(|it| it.target),
            _ => None,
        };
        let (typed_at, declaration, manual) = match (token.kind, target) {
            (TokenKind::Keyword, _) => (None, None, Some(manual::keyword(word)?)),
            (TokenKind::Name, Some(Target::Own(index))) => {
                let symbol = &self.names.symbols[index];
                let (declaration, manual) = self.declaration(symbol.span, symbol.kind);
                (Some(symbol.span.end), declaration, manual)
            }
            (TokenKind::Name, Some(Target::Builtin(Kind::Property))) => {
                (Some(span.end), None, manual::property(word))
            }
            (TokenKind::Name, _) => (
                Some(self.end_of_use(begun - 1)),
                None,
                Some(manual::name(word)?),
            ),
            (TokenKind::Number | TokenKind::Char, _) => (Some(span.end), None, None),
            _ => return None,
        };
        let summary = match typed_at.and_then(|end| self.describe_type(end)) {
            Some(ty) => format!("{word}: {ty}"),
            None => word.into(),
        };
        Some(Hover {
            span,
            summary,
            declaration,
            manual,
        })
    }

    pub(super) fn describe_type(&self, end: usize) -> Option<String> {
        let types: Vec<_> = self
            .types_ending_at(end)
            .iter()
            .map(|it| it.to_string())
            .collect();
        (!types.is_empty()).then(|| types.join(", or "))
    }

    /// The first line of a symbol's statement, and what the manual says of its kind.
    fn declaration(&self, symbol: Span, kind: Kind) -> (Option<String>, Option<&'static str>) {
        let statement = self.statement_at(symbol.start);
        let keyword =
            statement.and_then(|it| self.slice(it).split(|c: char| !c.is_alphabetic()).next());
        let manual = match kind {
            Kind::Local => manual::keyword("for")
                .filter(|_| self.text[..symbol.start].trim_end().ends_with("for")),
            Kind::Symbol | Kind::Property => None,
            _ => keyword.and_then(manual::keyword),
        };
        let start = self.text[..symbol.start]
            .rfind('\n')
            .map_or(0, |newline| newline + 1);
        let line = self.text[start..].lines().next().unwrap_or_default().trim();
        let shown = line.chars().filter(|c| !c.is_control()).take(MOST_CHARS);
        (Some(shown.collect()), manual)
    }

    /// Where a name ends, with the arguments or the index that follow it.
    fn end_of_use(&self, name: usize) -> usize {
        let end = self.tokens[name].span.end;
        if !self.types_ending_at(end).is_empty() {
            return end;
        }
        let mut depth = 0;
        let close = self.tokens[name + 1..].iter().find(|token| {
            depth += match token.kind {
                TokenKind::Open | TokenKind::OpenAfter => 1,
                TokenKind::Close => -1,
                _ => 0,
            };
            depth <= 0
        });
        close
            .filter(|it| it.kind == TokenKind::Close)
            .map_or(end, |it| it.span.end)
    }
}
