//! The protocol's forms of what `ide` gives.

use lsp_types::*;

use crate::diagnostic::{Severity, Span};
use crate::ide::{Completion, Edit, Heading, Kind, LevelAnswer, Lines, Point, Problem};

pub fn offset(lines: &Lines, Position { line, character }: Position) -> usize {
    lines.offset(Point {
        line: line as usize,
        column: character as usize,
    })
}

pub fn span(lines: &Lines, range: Range) -> Span {
    let start = offset(lines, range.start);
    Span::new(start, offset(lines, range.end).max(start))
}

pub fn position(lines: &Lines, offset: usize) -> Position {
    let Point { line, column } = lines.point(offset);
    Position::new(line as u32, column as u32)
}

pub fn range(lines: &Lines, span: Span) -> Range {
    Range::new(position(lines, span.start), position(lines, span.end))
}

pub fn edit(lines: &Lines, edit: Edit) -> TextEdit {
    TextEdit::new(range(lines, edit.span), edit.text)
}

pub fn edits(lines: &Lines, uri: &Uri, edits: Vec<Edit>) -> WorkspaceEdit {
    let edits = edits.into_iter().map(|it| edit(lines, it)).collect();
    WorkspaceEdit::new([(uri.clone(), edits)].into())
}

pub fn markdown(value: String) -> MarkupContent {
    MarkupContent {
        kind: MarkupKind::Markdown,
        value,
    }
}

pub fn diagnostic(lines: &Lines, uri: &Uri, problem: &Problem) -> Diagnostic {
    let related = problem
        .related
        .iter()
        .map(|(span, message)| DiagnosticRelatedInformation {
            location: Location::new(uri.clone(), range(lines, *span)),
            message: message.clone(),
        });
    Diagnostic {
        range: range(lines, problem.span),
        severity: Some(match problem.severity {
            Severity::Error => DiagnosticSeverity::ERROR,
            Severity::Warning => DiagnosticSeverity::WARNING,
        }),
        source: Some("puzzle".into()),
        message: problem.message.clone(),
        related_information: Some(related.collect()),
        ..Default::default()
    }
}

pub fn hint(lines: &Lines, answer: &LevelAnswer) -> InlayHint {
    InlayHint {
        position: position(lines, answer.span.end),
        label: answer.label.clone().into(),
        padding_left: Some(true),
        padding_right: None,
        kind: None,
        text_edits: None,
        tooltip: None,
        data: None,
    }
}

/// `rank` keeps the order in which they are given.
pub fn completion(completion: Completion, rank: usize, typed: Range) -> CompletionItem {
    CompletionItem {
        kind: Some(icons(completion.kind).0),
        detail: completion.detail,
        documentation: completion
            .manual
            .map(|it| Documentation::MarkupContent(markdown(it.into()))),
        sort_text: Some(format!("{rank:05}")),
        text_edit: Some(TextEdit::new(typed, completion.word.clone()).into()),
        label: completion.word,
        ..Default::default()
    }
}

#[expect(
    deprecated,
    reason = "the struct has no default, so its old field must be named"
)]
pub fn symbol(lines: &Lines, heading: &Heading) -> DocumentSymbol {
    DocumentSymbol {
        name: heading.name.clone(),
        detail: (heading.kind != Kind::Keyword).then(|| heading.keyword.clone()),
        kind: icons(heading.kind).1,
        range: range(lines, heading.span),
        selection_range: range(lines, heading.name_span),
        tags: None,
        deprecated: None,
        children: None,
    }
}

fn icons(kind: Kind) -> (CompletionItemKind, SymbolKind) {
    use {CompletionItemKind as Item, SymbolKind as Symbol};
    match kind {
        Kind::Keyword => (Item::KEYWORD, Symbol::KEY),
        Kind::Function | Kind::BuiltinFunction => (Item::FUNCTION, Symbol::FUNCTION),
        Kind::State | Kind::Total | Kind::Local => (Item::VARIABLE, Symbol::VARIABLE),
        Kind::Tile => (Item::STRUCT, Symbol::STRUCT),
        Kind::Table | Kind::Field => (Item::FIELD, Symbol::ARRAY),
        Kind::Piece => (Item::CLASS, Symbol::OBJECT),
        Kind::Symbol => (Item::ENUM_MEMBER, Symbol::ENUM_MEMBER),
        Kind::Property => (Item::PROPERTY, Symbol::PROPERTY),
        Kind::Move => (Item::METHOD, Symbol::METHOD),
        Kind::Level => (Item::MODULE, Symbol::MODULE),
        _ => (Item::CONSTANT, Symbol::CONSTANT),
    }
}
