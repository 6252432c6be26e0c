//! Every token of a text, comments included, for colouring and for formatting.

use super::attempt::{self, Attempt};
use super::cause::RESERVED;
use super::node::Node;
use super::{CLAUSES, MOST_ERRORS, Rule, STATEMENTS, scan, too_large};
use crate::diagnostic::Span;

#[derive(Clone, Copy, Debug)]
pub struct Token {
    pub span: Span,
    pub kind: TokenKind,
    /// It lies in a string, after the opening quote.
    pub is_quoted: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TokenKind {
    Comment,
    Keyword,
    Name,
    Number,
    Char,
    /// A string, or a part of one between its values.
    Text,
    /// Between two values, or after what is declared or set.
    Operator,
    Minus,
    /// `.` or `..`.
    Dots,
    /// The `(` or `[` that starts a value.
    Open,
    /// The `(` or `[` of a call or an index.
    OpenAfter,
    Close,
    OpenBrace,
    CloseBrace,
    Comma,
    Colon,
}

/// In order. Those of a faulty statement are only guessed.
pub fn tokens(source: &str) -> Vec<Token> {
    let mut lexer = Lexer {
        source,
        tokens: Vec::new(),
        done: 0,
    };
    let mut failures = 0;
    if too_large(source).is_none() {
        for attempt in attempt::each_statement(source) {
            match attempt {
                Attempt::Parsed(node) => lexer.add(&node, Rule::next_statement, false),
                Attempt::Failed(..) if failures == MOST_ERRORS => break,
                Attempt::Failed(..) => failures += 1,
            }
        }
    }
    lexer.fill_to(source.len(), false);
    lexer.tokens
}

struct Lexer<'s> {
    source: &'s str,
    tokens: Vec<Token>,
    done: usize,
}

impl Lexer<'_> {
    fn add(&mut self, node: &Node, parent: Rule, is_quoted: bool) {
        let rule = node.rule();
        let mut parts = node.parts().peekable();
        if parts.peek().is_none() {
            if let Some(kind) = kind_of(rule, parent) {
                let span = node.span();
                self.fill_to(span.start, is_quoted);
                self.tokens.push(Token {
                    span,
                    kind,
                    is_quoted,
                });
                self.done = span.end;
            }
            return;
        }
        if rule == Rule::template {
            self.fill_to(node.span().start, is_quoted);
            self.fill_to(self.done + 1, is_quoted);
        }
        parts.for_each(|part| self.add(&part, rule, is_quoted || rule == Rule::template));
    }

    /// Takes in what the grammar does not name: comments, a few signs, and faulty statements.
    fn fill_to(&mut self, end: usize, is_quoted: bool) {
        let tokens = rough_tokens(self.source, Span::new(self.done, end));
        self.tokens
            .extend(tokens.map(|token| Token { is_quoted, ..token }));
        self.done = end;
    }
}

fn kind_of(rule: Rule, parent: Rule) -> Option<TokenKind> {
    use Rule::*;
    Some(match rule {
        line_end | EOI => return None,
        name | corner => TokenKind::Name,
        number | integer => TokenKind::Number,
        character => TokenKind::Char,
        string | raw_string | text | close_quote => TokenKind::Text,
        comparison | additive | multiplicative | equals | change => TokenKind::Operator,
        minus => TokenKind::Minus,
        dots => TokenKind::Dots,
        open_paren | open_bracket if matches!(parent, list | parenthesis) => TokenKind::Open,
        open_paren | open_bracket => TokenKind::OpenAfter,
        close_paren | close_bracket => TokenKind::Close,
        open_brace => TokenKind::OpenBrace,
        close_brace => TokenKind::CloseBrace,
        comma => TokenKind::Comma,
        colon => TokenKind::Colon,
        _ => TokenKind::Keyword,
    })
}

/// The tokens of a part of the text, read with no grammar.
pub fn rough_tokens(source: &str, within: Span) -> impl Iterator<Item = Token> {
    let mut at = within.start;
    let mut starts_clause = true;
    std::iter::from_fn(move || {
        let rest = source[at..within.end].trim_start();
        starts_clause |= source[at..within.end - rest.len()].contains('\n');
        let (kind, length) = rough_token(rest, starts_clause)?;
        starts_clause = matches!(kind, TokenKind::Comma | TokenKind::Colon);
        at = within.end - rest.len() + length;
        Some(Token {
            span: Span::new(at - length, at),
            kind,
            is_quoted: false,
        })
    })
}

fn rough_token(rest: &str, starts_clause: bool) -> Option<(TokenKind, usize)> {
    let (first, word) = (rest.chars().next()?, scan::first_word(rest));
    let is_keyword = RESERVED.contains(&word)
        || starts_clause && (STATEMENTS.contains(&word) || CLAUSES.contains(&word));
    let kind = match first {
        '/' if rest.starts_with("//") => TokenKind::Comment,
        '"' => TokenKind::Text,
        '\'' => TokenKind::Char,
        '0'..='9' => TokenKind::Number,
        _ if is_keyword => TokenKind::Keyword,
        _ if !word.is_empty() => TokenKind::Name,
        '.' => TokenKind::Dots,
        '(' | '[' => TokenKind::Open,
        ')' | ']' => TokenKind::Close,
        '{' => TokenKind::OpenBrace,
        '}' => TokenKind::CloseBrace,
        ',' => TokenKind::Comma,
        ':' => TokenKind::Colon,
        _ => TokenKind::Operator,
    };
    let length = match kind {
        TokenKind::Comment => rest[..scan::token_length(rest.as_bytes())].trim_end().len(),
        TokenKind::Text | TokenKind::Char => scan::token_length(rest.as_bytes()),
        TokenKind::Dots if rest.starts_with("..") => 2,
        _ => word.len().max(first.len_utf8()),
    };
    Some((kind, length))
}
