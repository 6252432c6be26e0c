//! The words that may stand at a place.

use super::names::builtin_kind;
use super::{Document, Kind, manual};
use crate::check::{Meaning, PREDEFINED, Predefined, properties};
use crate::diagnostic::Span;
use crate::rules::{Colour, Context};
use crate::syntax::{self, Token, TokenKind, is_letter};

#[derive(Clone, Debug)]
pub struct Completion {
    pub word: String,
    pub kind: Kind,
    /// Its type, if that is known.
    pub detail: Option<String>,
    /// Markdown.
    pub manual: Option<&'static str>,
}

impl Completion {
    fn new(word: &str, kind: Kind) -> Self {
        let manual = match kind {
            Kind::Keyword => manual::keyword(word),
            Kind::BuiltinValue | Kind::BuiltinFunction => manual::name(word),
            _ => None,
        };
        Self {
            word: word.into(),
            kind,
            detail: None,
            manual,
        }
    }
}

impl Document {
    /// The part of a word before an offset, and all that may replace it, the most particular first.
    /// The editor filters them by that part.
    pub fn completions(&self, offset: usize) -> (Span, Vec<Completion>) {
        let offset = self.text.floor_char_boundary(offset);
        let typed = Span::new(
            self.text[..offset].trim_end_matches(is_letter).len(),
            offset,
        );
        let mut found = self.candidates(typed);
        let mut seen = hashbrown::HashSet::new();
        found.retain(|it| seen.insert(it.word.clone()));
        (typed, found)
    }

    fn candidates(&self, typed: Span) -> Vec<Completion> {
        let start = self
            .statement_at(typed.start)
            .map_or(typed.start, |it| it.start);
        let begun = &self.text[start..typed.start];
        let expected = syntax::expectation(begun);
        let keywords = |words: Vec<String>| {
            words
                .into_iter()
                .map(|it| Completion::new(&it, Kind::Keyword))
        };
        let keyword = begun.split(|c| !is_letter(c)).next().unwrap_or_default();
        let is_lost = expected.keywords.is_empty() && !expected.name;
        if is_lost && self.is_in_text(typed.start) {
            return Vec::new();
        }
        if begun.ends_with('.') && !begun.ends_with("..") {
            return self.properties(start, typed);
        }
        if is_lost && begun.trim_end_matches([' ', '\t']).ends_with('\n') {
            return keywords(syntax::expectation("").keywords).collect();
        }
        let mut found = Vec::new();
        if expected.value || is_lost {
            found.extend(self.locals(typed));
            found.extend(self.own_names(typed, |_| true));
            found.extend(builtins(keyword));
        } else if expected.name {
            found.extend(self.names_after(begun, keyword, typed));
        }
        found.extend(keywords(expected.keywords));
        found
    }

    fn is_in_text(&self, offset: usize) -> bool {
        let begun = self.tokens.partition_point(|it| it.span.start < offset);
        self.tokens[..begun]
            .last()
            .is_some_and(|token| match token.kind {
                TokenKind::Comment => !self.text[token.span.start..offset].contains('\n'),
                TokenKind::Text | TokenKind::Char => offset <= token.span.end,
                _ => false,
            })
    }

    /// Where a name is wanted that is not a value. A new name gets no suggestion.
    fn names_after(&self, begun: &str, keyword: &str, typed: Span) -> Vec<Completion> {
        let own_and = |wanted: fn(Meaning) -> bool, builtin| {
            let own = self.own_names(typed, wanted);
            own.chain([Completion::new(builtin, Kind::BuiltinValue)])
                .collect()
        };
        let begun = begun.trim_end();
        match (keyword, begun.rsplit(|c| !is_letter(c)).next()) {
            (_, Some("set" | "spend")) => own_and(
                |it| matches!(it, Meaning::Variable(_) | Meaning::Total(_)),
                "board",
            ),
            ("minimize" | "maximize", _) => own_and(
                |it| matches!(it, Meaning::Variable(_) | Meaning::Let(_)),
                "cost",
            ),
            ("show", _) if begun.ends_with(',') => Colour::NAMED
                .map(|(name, _)| Completion::new(name, Kind::Symbol))
                .into(),
            _ => Vec::new(),
        }
    }

    fn own_names(
        &self,
        typed: Span,
        wanted: fn(Meaning) -> bool,
    ) -> impl Iterator<Item = Completion> {
        let mut declared = self.findings.declared.clone();
        declared.sort_by_key(|(_, span)| span.start);
        declared.retain(|&(meaning, span)| wanted(meaning) && span.start != typed.start);
        declared.into_iter().filter_map(|(_, span)| {
            let mention = self.names.at(span.start).filter(|it| it.span == span)?;
            Some(self.typed_name(span, self.names.kind(mention.target)))
        })
    }

    fn typed_name(&self, span: Span, kind: Kind) -> Completion {
        Completion {
            detail: self.describe_type(span.end),
            ..Completion::new(self.slice(span), kind)
        }
    }

    /// The names that this statement binds. They are read off its tokens, as it may not parse yet,
    /// and a `for` may come after the place where its name is used.
    fn locals(&self, typed: Span) -> Vec<Completion> {
        let tokens = self
            .statement_at(typed.start)
            .map_or(&[][..], |it| self.tokens_in(it));
        let word = |index: usize| tokens.get(index).map(|it| self.slice(it.span));
        let head = match (word(0), word(2)) {
            (Some("let" | "field"), Some("(")) => tokens
                .iter()
                .take_while(|it| it.kind != TokenKind::Close)
                .count(),
            (Some("array" | "table"), Some("[")) => 4,
            _ => 0,
        };
        let bound = tokens.iter().enumerate().skip(1).filter(|&(index, token)| {
            let binds = (3..head).contains(&index) || word(index - 1) == Some("for");
            binds && token.kind == TokenKind::Name && token.span.start != typed.start
        });
        bound
            .map(|(_, token)| self.typed_name(token.span, Kind::Local))
            .collect()
    }

    fn tokens_in(&self, span: Span) -> &[Token] {
        let before = |offset| self.tokens.partition_point(|it| it.span.start < offset);
        &self.tokens[before(span.start)..before(span.end)]
    }

    /// `typed` follows a dot, in the statement that begins at `start`.
    fn properties(&self, start: usize, typed: Span) -> Vec<Completion> {
        let dot = typed.start - 1;
        let owner = self
            .names
            .at(dot - usize::from(dot > 0))
            .filter(|it| it.span.end == dot);
        let words = match owner.map(|it| (self.slice(it.span), self.names.kind(it.target))) {
            Some(("board", Kind::BuiltinValue)) => {
                vec!["height".into(), "width".into(), "floors".into()]
            }
            Some((_, Kind::Field)) => vec!["parts".into()],
            _ => self
                .properties_of_value(start, dot, typed.end)
                .unwrap_or_else(|| {
                    let fields = self.findings.records.iter().flat_map(|it| &it.fields);
                    let built_in = manual::words("[properties]").map(String::from);
                    fields.map(|it| it.name.clone()).chain(built_in).collect()
                }),
        };
        let complete = |word: String| Completion {
            manual: manual::property(&word),
            ..Completion::new(&word, Kind::Property)
        };
        words.into_iter().map(complete).collect()
    }

    /// Checks the text without the dot, and failing that with the line cut there and its brackets closed.
    fn properties_of_value(&self, start: usize, dot: usize, end: usize) -> Option<Vec<String>> {
        let mut closers = String::new();
        for token in self.tokens_in(Span::new(start, dot)) {
            match self.slice(token.span) {
                "(" => closers.insert(0, ')'),
                "[" => closers.insert(0, ']'),
                ")" | "]" if !closers.is_empty() => drop(closers.remove(0)),
                _ => {}
            }
        }
        let rest = self.text[end..].trim_start_matches(is_letter);
        let later_lines = rest.find('\n').map_or("", |newline| &rest[newline..]);
        [("", rest), (&closers, later_lines)]
            .into_iter()
            .find_map(|(closers, rest)| {
                let mended = Document::new([&self.text[..dot], closers, rest].concat());
                let ty = *mended.types_ending_at(dot).first()?;
                let known = properties(&mended.findings.records, ty);
                Some(known.into_iter().map(|(name, _)| name.into()).collect())
            })
    }
}

/// Those that the statement with this keyword may be able to read.
fn builtins(keyword: &str) -> impl Iterator<Item = Completion> {
    let is_move = matches!(keyword, "move" | "then" | "settle" | "field" | "on");
    let fits = move |meaning: Predefined| match meaning {
        _ if keyword == "let" => true,
        Predefined::Context(Context::Played) => keyword == "then",
        Predefined::Context(Context::Here) => {
            is_move || matches!(keyword, "always" | "goal" | "show")
        }
        Predefined::Context(_) => is_move,
        Predefined::Cost => matches!(keyword, "answer" | "always" | "limits"),
        Predefined::Ways => matches!(keyword, "answer" | "limits"),
        Predefined::BestCells
        | Predefined::Arrival
        | Predefined::Route
        | Predefined::RouteCells => keyword == "answer",
        _ => true,
    };
    let names = PREDEFINED
        .iter()
        .filter(move |it| fits(it.1))
        .map(|it| it.0);
    let of_limits = manual::words("[limits]").filter(move |_| keyword == "limits");
    names
        .chain(of_limits)
        .map(|name| Completion::new(name, builtin_kind(name).unwrap_or(Kind::BuiltinValue)))
}
