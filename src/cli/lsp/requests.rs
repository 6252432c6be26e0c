//! The requests that are answered at once, each about one open file.

use lsp_server::ErrorCode;
use lsp_types::request::{self as method, Request as _};
use lsp_types::*;
use serde::de::DeserializeOwned;
use serde_json::{Value, from_value, json};

use super::file::OpenFile;
use super::{convert, semantic};
use crate::diagnostic::Span;
use crate::ide::{self, Edit, Lines};

type Answer = Result<Value, (ErrorCode, String)>;

pub fn handler(name: &str) -> Option<fn(&OpenFile, Value) -> Answer> {
    Some(match name {
        method::HoverRequest::METHOD => hover,
        method::Completion::METHOD => completion,
        method::GotoDefinition::METHOD => definition,
        method::References::METHOD => references,
        method::DocumentHighlightRequest::METHOD => highlights,
        method::PrepareRenameRequest::METHOD => prepare_rename,
        method::Rename::METHOD => rename,
        method::CodeActionRequest::METHOD => fixes,
        method::DocumentSymbolRequest::METHOD => outline,
        method::Formatting::METHOD => formatting,
        method::SemanticTokensFullRequest::METHOD => |file, _| Ok(json!(semantic::tokens(file))),
        _ => return None,
    })
}

fn parameter<T: DeserializeOwned>(
    parameters: &Value,
    name: &str,
) -> Result<T, (ErrorCode, String)> {
    from_value(parameters[name].clone())
        .map_err(|error| (ErrorCode::InvalidParams, format!("{name}: {error}")))
}

/// The file's lines, and the offset that a request is about.
fn place<'f>(
    file: &'f OpenFile,
    parameters: &Value,
) -> Result<(Lines<'f>, usize), (ErrorCode, String)> {
    let lines = file.lines();
    let offset = convert::offset(&lines, parameter(parameters, "position")?);
    Ok((lines, offset))
}

fn hover(file: &OpenFile, parameters: Value) -> Answer {
    let (lines, offset) = place(file, &parameters)?;
    Ok(json!(file.document.hover(offset).map(|hover| {
        // Backticks in the puzzle's text cannot close a longer fence.
        let code = [Some(hover.summary), hover.declaration]
            .into_iter()
            .flatten()
            .map(|line| {
                let fence = "`".repeat(line.matches('`').count().max(2) + 1);
                format!("{fence}puzzle\n{line}\n{fence}")
            });
        let parts: Vec<_> = code.chain(hover.manual.map(String::from)).collect();
        Hover {
            contents: HoverContents::Markup(convert::markdown(parts.join("\n\n"))),
            range: Some(convert::range(&lines, hover.span)),
        }
    })))
}

fn completion(file: &OpenFile, parameters: Value) -> Answer {
    let (lines, offset) = place(file, &parameters)?;
    let (typed, completions) = file.document.completions(offset);
    let typed = convert::range(&lines, typed);
    let items = completions.into_iter().enumerate();
    Ok(items
        .map(|(rank, it)| json!(convert::completion(it, rank, typed)))
        .collect())
}

fn location(file: &OpenFile, lines: &Lines, span: Span) -> Value {
    json!(Location::new(file.uri.clone(), convert::range(lines, span)))
}

fn definition(file: &OpenFile, parameters: Value) -> Answer {
    let (lines, offset) = place(file, &parameters)?;
    Ok(file
        .document
        .definition(offset)
        .map(|span| location(file, &lines, span))
        .into())
}

fn references(file: &OpenFile, parameters: Value) -> Answer {
    let (lines, offset) = place(file, &parameters)?;
    let mut spans = file.document.references(offset);
    if parameters["context"]["includeDeclaration"] == false {
        spans.retain(|&span| Some(span) != file.document.definition(offset));
    }
    Ok(spans
        .into_iter()
        .map(|span| location(file, &lines, span))
        .collect())
}

fn highlights(file: &OpenFile, parameters: Value) -> Answer {
    let (lines, offset) = place(file, &parameters)?;
    let spans = file.document.references(offset).into_iter();
    Ok(spans
        .map(|span| {
            json!(DocumentHighlight {
                range: convert::range(&lines, span),
                kind: None
            })
        })
        .collect())
}

fn prepare_rename(file: &OpenFile, parameters: Value) -> Answer {
    let (lines, offset) = place(file, &parameters)?;
    Ok(json!(
        file.document
            .renamable(offset)
            .map(|span| convert::range(&lines, span))
    ))
}

fn rename(file: &OpenFile, parameters: Value) -> Answer {
    let (lines, offset) = place(file, &parameters)?;
    let name: String = parameter(&parameters, "newName")?;
    let edits = file
        .document
        .rename(offset, &name)
        .map_err(|reason| (ErrorCode::RequestFailed, reason))?;
    Ok(json!(convert::edits(&lines, &file.uri, edits)))
}

/// Of the problems on the lines asked about, as some editors give only the cursor.
fn fixes(file: &OpenFile, parameters: Value) -> Answer {
    let (asked, lines): (Range, _) = (parameter(&parameters, "range")?, file.lines());
    let actions = file.problems().into_iter().filter_map(|problem| {
        let diagnostic = convert::diagnostic(&lines, &file.uri, &problem);
        let Range { start, end } = diagnostic.range;
        let fix = problem
            .fix
            .filter(|_| start.line <= asked.end.line && asked.start.line <= end.line)?;
        Some(json!(CodeAction {
            title: format!(
                "Change to {}",
                fix.text.chars().take(60).collect::<String>()
            ),
            kind: Some(CodeActionKind::QUICKFIX),
            diagnostics: Some(vec![diagnostic]),
            edit: Some(convert::edits(&lines, &file.uri, vec![fix])),
            is_preferred: Some(true),
            ..Default::default()
        }))
    });
    Ok(actions.collect())
}

fn outline(file: &OpenFile, _: Value) -> Answer {
    let (headings, lines) = (file.document.outline().iter(), file.lines());
    Ok(headings
        .map(|it| json!(convert::symbol(&lines, it)))
        .collect())
}

/// A fault of syntax is shown already, and is no reason to disturb a save.
fn formatting(file: &OpenFile, _: Value) -> Answer {
    let old = file.document.text();
    let new = ide::format(old).ok().filter(|new| new != old);
    let edits = new.map(|text| Edit {
        span: Span::new(0, old.len()),
        text,
    });
    Ok(edits
        .into_iter()
        .map(|it| json!(convert::edit(&file.lines(), it)))
        .collect())
}
