//! The list of a puzzle's statements, for moving about in it.

use super::names::Names;
use super::resolve::declared_name;
use super::{Document, Kind};
use crate::diagnostic::Span;
use crate::syntax::tree::{Statement, StatementKind};

#[derive(Clone, Debug)]
pub struct Heading {
    /// What the statement declares, or else its keyword. Never blank.
    pub name: String,
    pub keyword: String,
    pub kind: Kind,
    pub name_span: Span,
    /// The whole statement.
    pub span: Span,
}

impl Document {
    pub fn outline(&self) -> &[Heading] {
        &self.headings
    }
}

pub fn headings(statements: &[Statement], names: &Names) -> Vec<Heading> {
    let heading = |statement: &Statement| {
        let keyword = statement.keyword;
        let (name, name_span, kind) = match (&statement.kind, declared_name(&statement.kind)) {
            (StatementKind::Broken(_), _) => return None,
            (StatementKind::Move(it), _) => (it.name.text.into(), it.name.span, Kind::Move),
            (StatementKind::Level(it), _) => (
                format!("\"{}\"", it.name.escape_debug()),
                it.name_span,
                Kind::Level,
            ),
            (StatementKind::OnEnter(..), _) => ("on enter".into(), keyword.span, Kind::Keyword),
            (StatementKind::OnMove(_), _) => ("on move".into(), keyword.span, Kind::Keyword),
            (_, Some(name)) => {
                let kind = names.at(name.span.start).map(|it| names.kind(it.target));
                (name.text.into(), name.span, kind.unwrap_or(Kind::Value))
            }
            (_, None) => (keyword.text.into(), keyword.span, Kind::Keyword),
        };
        Some(Heading {
            name,
            keyword: keyword.text.into(),
            kind,
            name_span,
            span: statement.span,
        })
    };
    statements.iter().filter_map(heading).collect()
}
