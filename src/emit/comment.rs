//! The comment that opens a program.

use crate::diagnostic::Span;
use crate::render::escape::escape;
use crate::syntax::parse;

/// The rest of longer rules is left out, to leave room for the program.
const MOST_BYTES: usize = 8_000;
const MOST_FACTS: usize = 12;
const LONGEST_FACT: usize = 200;

/// The rules by their line numbers, which the program's errors cite.
pub fn of_rules(source: &str) -> String {
    let statements = parse(source).statements;
    let left_out = (statements.iter()).filter(|it| matches!(it.keyword.text, "level" | "limits"));
    let left_out: Vec<Span> = left_out.map(|it| it.span).collect();
    let mut comment = String::from("// Written by `puzzle emit` from these rules:\n//\n");
    let (mut start, mut is_after_gap) = (0, false);
    for (line, number) in source.split_inclusive('\n').zip(1..) {
        let last = start + line.trim_end().len();
        let is_left_out = (left_out.iter()).any(|span| span.start < last && start < span.end);
        start += line.len();
        if is_left_out || line.trim().is_empty() {
            is_after_gap = true;
            continue;
        }
        let shown = as_comment(line);
        if comment.len() + shown.len() > MOST_BYTES {
            comment += "//      ...\n";
            break;
        }
        if std::mem::take(&mut is_after_gap) {
            comment += "//\n";
        }
        comment += &format!("// {number:3}  {shown}\n");
    }
    comment + "\n"
}

pub fn of_facts(facts: &[String]) -> String {
    let facts = facts
        .iter()
        .filter(|fact| fact.len() <= LONGEST_FACT)
        .take(MOST_FACTS);
    let lines: String = facts
        .map(|fact| format!("// - {}\n", as_comment(fact)))
        .collect();
    match lines.is_empty() {
        true => lines,
        false => format!("// The search may rely on what follows from them:\n{lines}\n"),
    }
}

/// A backslash at the end of a line, even as the trigraph `??/`, would carry the comment on to the next.
fn as_comment(line: &str) -> String {
    let line = escape(&line.trim_end().replace('\t', "    ")).into_owned();
    match line.ends_with('\\') || line.ends_with("??/") {
        true => line + " //",
        false => line,
    }
}
