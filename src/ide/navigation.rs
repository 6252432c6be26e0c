//! Going to a name's declaration, finding its uses, and renaming it.

use super::names::Target;
use super::{Document, Edit, apply};
use crate::diagnostic::{Severity, Span};
use crate::syntax::is_name;

impl Document {
    /// The puzzle's own name at an offset, and its symbol.
    fn own_name_at(&self, offset: usize) -> Option<(Span, usize)> {
        let mention = self.names.at(offset)?;
        match mention.target {
            Target::Own(symbol) => Some((mention.span, symbol)),
            Target::Builtin(_) => None,
        }
    }

    pub fn definition(&self, offset: usize) -> Option<Span> {
        let (_, symbol) = self.own_name_at(offset)?;
        Some(self.names.symbols[symbol].span)
    }

    /// In order, with the declaration among them.
    pub fn references(&self, offset: usize) -> Vec<Span> {
        let target = self
            .own_name_at(offset)
            .map(|(_, symbol)| Target::Own(symbol));
        let mentions = self
            .names
            .mentions
            .iter()
            .filter(|it| Some(it.target) == target);
        mentions.map(|it| it.span).collect()
    }

    /// The name that `rename` would change.
    pub fn renamable(&self, offset: usize) -> Option<Span> {
        self.own_name_at(offset).map(|(span, _)| span)
    }

    /// Fails, with the reason, rather than change what any name stands for.
    pub fn rename(&self, offset: usize, name: &str) -> Result<Vec<Edit>, String> {
        let references = self.references(offset);
        if references.is_empty() {
            return Err("only a name that the puzzle declares can be renamed".into());
        }
        if !is_name(name) {
            return Err(format!("`{name}` cannot be a name"));
        }
        let edits: Vec<_> = references
            .into_iter()
            .map(|span| Edit {
                span,
                text: name.into(),
            })
            .collect();
        let renamed = Document::new(apply(&self.text, &edits));
        if renamed.errors().count() > self.errors().count() {
            let new = renamed
                .errors()
                .find(|it| self.errors().all(|old| old != *it));
            return Err(format!(
                "that would be an error: {}",
                new.unwrap_or_default()
            ));
        }
        if !renamed.targets().eq(self.targets()) {
            return Err(format!(
                "`{name}` would hide another name, or be hidden by one"
            ));
        }
        Ok(edits)
    }

    fn errors(&self) -> impl Iterator<Item = &str> {
        let diagnostics = self.checked.diagnostics.iter();
        diagnostics
            .filter(|it| it.severity == Severity::Error)
            .map(|it| it.message.as_str())
    }

    fn targets(&self) -> impl Iterator<Item = Target> {
        self.names.mentions.iter().map(|it| it.target)
    }
}
