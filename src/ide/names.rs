//! What each name in the text stands for.

use super::Kind;
use crate::check::{PREDEFINED, Predefined};
use crate::diagnostic::Span;

#[derive(Default)]
pub struct Names {
    pub symbols: Vec<Symbol>,
    /// In the order of the text, declarations included. An unknown name has none.
    pub mentions: Vec<Mention>,
}

/// Something that the puzzle declares.
pub struct Symbol {
    pub kind: Kind,
    /// Its name, where it is declared.
    pub span: Span,
}

#[derive(Clone, Copy)]
pub struct Mention {
    pub span: Span,
    pub target: Target,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Target {
    /// An index into `Names::symbols`.
    Own(usize),
    Builtin(Kind),
}

impl Names {
    /// The name that an offset lies in, or just after.
    pub fn at(&self, offset: usize) -> Option<Mention> {
        let begun = self.mentions.partition_point(|it| it.span.start <= offset);
        let last = self.mentions[..begun].last().copied();
        last.filter(|it| offset <= it.span.end)
    }

    pub fn kind(&self, target: Target) -> Kind {
        match target {
            Target::Own(index) => self.symbols[index].kind,
            Target::Builtin(kind) => kind,
        }
    }
}

pub fn builtin_kind(name: &str) -> Option<Kind> {
    let (_, meaning) = PREDEFINED.iter().find(|it| it.0 == name)?;
    Some(match meaning {
        Predefined::Primitive(_) | Predefined::Fold(_) => Kind::BuiltinFunction,
        _ => Kind::BuiltinValue,
    })
}
