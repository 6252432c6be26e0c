//! The text as lines of words, with the spaces between them.

use unicode_width::UnicodeWidthStr;

use crate::diagnostic::Span;
use crate::syntax::tree::Statement;
use crate::syntax::{self, TokenKind};

/// A token, or a whole string with all that is in its braces.
pub struct Word<'t> {
    pub text: &'t str,
    pub kind: TokenKind,
    /// Before it. The first of a line has none.
    pub spaces: usize,
}

/// It has a word. A text between `"""` is one word, however many lines it takes.
pub struct Line<'t> {
    pub words: Vec<Word<'t>>,
    pub follows_blank: bool,
    pub starts_statement: bool,
}

impl Word<'_> {
    pub fn width(&self) -> usize {
        self.spaces + self.text.width()
    }
}

impl Line<'_> {
    /// Of the last word that is not a comment.
    pub fn last_kind(&self) -> Option<TokenKind> {
        self.words
            .iter()
            .map(|it| it.kind)
            .rfind(|&kind| kind != TokenKind::Comment)
    }
}

pub fn lines<'t>(text: &'t str, statements: &[Statement]) -> Vec<Line<'t>> {
    let mut lines: Vec<Line> = Vec::new();
    let mut done = 0;
    for (span, kind) in words(text) {
        let newlines = text[done..span.start].matches('\n').count();
        let mut word = Word {
            text: &text[span.start..span.end],
            kind,
            spaces: 0,
        };
        match lines.last_mut() {
            Some(line) if newlines == 0 => {
                word.spaces = spaces(&line.words[line.words.len() - 1], &word);
                line.words.push(word);
            }
            _ => lines.push(Line {
                words: vec![word],
                follows_blank: newlines > 1,
                starts_statement: statements
                    .binary_search_by_key(&span.start, |it| it.span.start)
                    .is_ok(),
            }),
        }
        done = span.end;
    }
    lines
}

fn words(text: &str) -> Vec<(Span, TokenKind)> {
    let mut words: Vec<(Span, TokenKind)> = Vec::new();
    for token in syntax::tokens(text) {
        match words.last_mut() {
            Some((string, _)) if token.is_quoted => string.end = token.span.end,
            _ => words.push((token.span, token.kind)),
        }
    }
    words
}

fn spaces(before: &Word, word: &Word) -> usize {
    use TokenKind::*;
    match (before.kind, word.kind) {
        (_, Comment) => 2,
        (Open | OpenAfter | Minus | Dots, _) | (_, OpenAfter | Close | Comma | Colon | Dots) => 0,
        (OpenBrace, CloseBrace) => 0,
        _ => 1,
    }
}
