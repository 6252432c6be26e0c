//! One layout for a puzzle's text. It changes only the space between tokens, and keeps the author's
//! line breaks, so no meaning, comment or level can change.

mod align;
mod indent;
mod line;

use crate::diagnostic::Diagnostic;
use crate::syntax;
use indent::Indenter;
use line::Line;

/// Fails with the faults of syntax, if there are any.
pub fn format(text: &str) -> Result<String, Vec<Diagnostic>> {
    let parse = syntax::parse(text);
    if !parse.errors.is_empty() {
        return Err(parse.errors);
    }
    let mut lines = line::lines(text, &parse.statements);
    align::align(&mut lines);

    let uses_cr = text.find('\n').is_some_and(|at| text[..at].ends_with('\r'));
    let newline = if uses_cr { "\r\n" } else { "\n" };
    let (mut formatted, mut indenter) = (String::new(), Indenter::default());
    for (index, line) in lines.iter().enumerate() {
        if index > 0 && keeps_blank_between(&lines[index - 1], line) {
            formatted += newline;
        }
        indenter.write(line, &mut formatted);
        formatted += newline;
    }
    Ok(formatted)
}

fn keeps_blank_between(above: &Line, line: &Line) -> bool {
    use syntax::TokenKind::{CloseBrace, OpenBrace};
    line.follows_blank && above.last_kind() != Some(OpenBrace) && line.words[0].kind != CloseBrace
}
