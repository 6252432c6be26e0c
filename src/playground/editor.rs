//! The editor's features, with offsets in UTF-16 units, as JavaScript counts.

use serde_json::{Value as Json, json};

use crate::diagnostic::{Severity, Span};
use crate::ide::{Completion, Document, Edit, Kind, Lines, Problem};

/// `fields`, with where the span begins and ends.
fn placed(lines: &Lines, span: Span, mut fields: Json) -> Json {
    fields["from"] = lines.units_before(span.start).into();
    fields["to"] = lines.units_before(span.end).into();
    fields
}

fn offset(source: &str, units: usize) -> usize {
    let mut before = 0;
    let found = source.char_indices().find(|(_, letter)| {
        before += letter.len_utf16();
        before > units
    });
    found.map_or(source.len(), |(at, _)| at)
}

/// The page has a colour for each of these.
fn class(kind: Kind) -> Option<&'static str> {
    Some(match kind {
        Kind::Comment => "comment",
        Kind::Keyword => "keyword",
        Kind::Number | Kind::Symbol => "number",
        Kind::Text | Kind::Level => "string",
        Kind::BuiltinValue | Kind::BuiltinFunction => "builtin",
        Kind::State | Kind::Piece | Kind::Total => "state",
        Kind::Function | Kind::Tile | Kind::Table | Kind::Field | Kind::Move => "definition",
        Kind::Operator | Kind::Input | Kind::Value | Kind::Local | Kind::Property => return None,
    })
}

pub fn tokens(source: &str) -> Vec<Json> {
    let lines = Lines::new(source);
    let token = |(span, kind)| Some(placed(&lines, span, json!({ "kind": class(kind)? })));
    let colours = Document::new(source.into()).colours();
    colours.into_iter().filter_map(token).collect()
}

pub fn problems(source: &str) -> Vec<Json> {
    let lines = Lines::new(source);
    let fix = |Edit { span, text }| placed(&lines, span, json!({ "insert": text }));
    let problem = |problem: Problem| {
        let severity = match problem.severity {
            Severity::Error => "error",
            Severity::Warning => "warning",
        };
        let (message, fix) = (problem.message, problem.fix.map(fix));
        placed(
            &lines,
            problem.span,
            json!({ "severity": severity, "message": message, "fix": fix }),
        )
    };
    let problems = Document::new(source.into()).problems();
    problems.into_iter().map(problem).collect()
}

pub fn hover(source: &str, at: usize) -> Option<Json> {
    let hover = Document::new(source.into()).hover(offset(source, at))?;
    let code: Vec<_> = [hover.summary]
        .into_iter()
        .chain(hover.declaration)
        .collect();
    let fields = json!({ "code": code, "manual": hover.manual });
    Some(placed(&Lines::new(source), hover.span, fields))
}

pub fn complete(source: &str, at: usize) -> Json {
    let (typed, found) = Document::new(source.into()).completions(offset(source, at));
    let option = |found: Completion| json!({ "label": found.word, "detail": found.detail.unwrap_or_default(), "info": found.manual });
    let options: Vec<_> = found.into_iter().map(option).collect();
    placed(&Lines::new(source), typed, json!({ "options": options }))
}
