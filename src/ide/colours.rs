//! What each token is, for colouring.

use super::{Document, Kind};
use crate::diagnostic::Span;
use crate::syntax::TokenKind;

impl Document {
    /// In order, and none overlaps another. One may take several lines. Brackets, commas and
    /// unknown names are left out.
    pub fn colours(&self) -> Vec<(Span, Kind)> {
        let coloured = self.tokens.iter().filter_map(|token| {
            let kind = match token.kind {
                TokenKind::Comment => Kind::Comment,
                TokenKind::Keyword => Kind::Keyword,
                TokenKind::Number => Kind::Number,
                TokenKind::Char | TokenKind::Text => Kind::Text,
                TokenKind::Operator | TokenKind::Minus | TokenKind::Dots => Kind::Operator,
                TokenKind::Name => self.names.kind(self.names.at(token.span.start)?.target),
                _ => return None,
            };
            Some((token.span, kind))
        });
        coloured.collect()
    }
}
