//! Finds the parts of what pest matched.

use pest::iterators::Pair;

use super::tree::Name;
use super::{MOST_PARTS, Parsed, Rule};
use crate::diagnostic::{Diagnostic, Span};

pub struct Node<'s> {
    pub pair: Pair<'s, Rule>,
    /// Where the text that pest was given lies in the puzzle.
    pub offset: usize,
}

impl<'s> Node<'s> {
    /// Another match of the same parse.
    pub fn beside(&self, pair: Pair<'s, Rule>) -> Self {
        Self {
            pair,
            offset: self.offset,
        }
    }

    pub fn rule(&self) -> Rule {
        self.pair.as_rule()
    }

    pub fn text(&self) -> &'s str {
        self.pair.as_str()
    }

    /// Ends with the last token: pest's own span can go on over spaces and comments.
    pub fn span(&self) -> Span {
        let span = self.pair.as_span();
        let last = self.pair.clone().into_inner().next_back();
        let end = last.map_or(self.offset + span.end(), |last| {
            self.beside(last).span().end
        });
        Span::new(self.offset + span.start(), end)
    }

    pub fn word(&self) -> Name<'s> {
        Name {
            text: self.text(),
            span: self.span(),
        }
    }

    /// The token that this starts with.
    pub fn keyword(&self) -> Name<'s> {
        let first = self.parts().next();
        first.map_or_else(|| self.word(), |first| first.word())
    }

    /// Whether a line ends between `offset` and this node.
    pub fn is_below(&self, offset: usize) -> bool {
        let span = self.pair.as_span();
        span.get_input()[offset - self.offset..span.start()].contains('\n')
    }

    pub fn parts(&self) -> impl Iterator<Item = Self> + use<'s> {
        let offset = self.offset;
        self.pair
            .clone()
            .into_inner()
            .map(move |pair| Self { pair, offset })
    }

    pub fn all(&self, rule: Rule) -> impl Iterator<Item = Self> + use<'s> {
        self.parts().filter(move |part| part.rule() == rule)
    }

    pub fn find(&self, rule: Rule) -> Option<Self> {
        self.all(rule).next()
    }

    pub fn has(&self, rule: Rule) -> bool {
        self.find(rule).is_some()
    }

    /// For a part that the grammar does not let a puzzle leave out.
    pub fn get(&self, rule: Rule) -> Self {
        self.find(rule).expect("the grammar requires this part")
    }

    pub fn name(&self) -> Name<'s> {
        self.get(Rule::name).word()
    }

    pub fn names(&self) -> Parsed<Vec<Name<'s>>> {
        let names: Vec<_> = self.all(Rule::name).map(|name| name.word()).collect();
        let Some(excess) = names.get(MOST_PARTS) else {
            return Ok(names);
        };
        let message = format!("this lists more than {MOST_PARTS} names");
        Err(Diagnostic::error(message).at(excess.span, "").into())
    }
}
