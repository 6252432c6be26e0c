//! Draws a diagnostic, with the lines that it points at.

use std::fmt;

use miette::{GraphicalReportHandler, GraphicalTheme, LabeledSpan, SourceCode};

use super::escape::escape;
use super::excerpt::Excerpts;
use crate::diagnostic::{Diagnostic, Label, Origin, Severity, Span};

/// A message can quote a user's word, which may be of any length.
const LONGEST_SENTENCE: usize = 400;

#[derive(Clone, Copy, Debug)]
pub struct Source<'a> {
    pub name: &'a str,
    pub text: &'a str,
}

/// The texts that labels may lie in. A label whose text is missing is left out.
#[derive(Clone, Copy, Debug, Default)]
pub struct Sources<'a> {
    pub puzzle: Option<Source<'a>>,
    pub input: Option<Source<'a>>,
    pub moves: Option<Source<'a>>,
    /// Where the lines that `--with` has added to the puzzle's text begin.
    pub added_limits: Option<usize>,
}

impl<'a> Sources<'a> {
    /// The text that a label lies in, and its place there.
    fn locate(&self, label: &Label) -> Option<(Source<'a>, Span)> {
        let source = match label.origin {
            Origin::Puzzle => self.puzzle,
            Origin::Input => self.input,
            Origin::Moves => self.moves,
        }?;
        let Span { start, end } = label.span;
        Some(match self.added_limits {
            Some(first) if label.origin == Origin::Puzzle && start >= first => (
                Source {
                    name: "--with",
                    text: &source.text[first..],
                },
                Span::new(start - first, end - first),
            ),
            _ => (source, label.span),
        })
    }
}

/// The result ends with a newline.
pub fn render(diagnostic: &Diagnostic, sources: &Sources, colour: bool) -> String {
    let mut theme = if colour {
        GraphicalTheme::unicode()
    } else {
        GraphicalTheme::unicode_nocolor()
    };
    theme.characters.error = "error:".into();
    theme.characters.warning = "warning:".into();
    let handler = GraphicalReportHandler::new_themed(theme)
        .with_wrap_lines(false)
        .with_context_lines(0);

    let report = Report::new(diagnostic, sources);
    let mut drawn = String::new();
    match handler.render_report(&mut drawn, &report) {
        Ok(()) => drawn,
        Err(fmt::Error) => format!("{report}\n"),
    }
}

/// A diagnostic as miette wants it, with every text made safe to print.
#[derive(Debug, thiserror::Error)]
#[error("{message}")]
struct Report {
    severity: Severity,
    message: String,
    hint: Option<String>,
    labels: Vec<LabeledSpan>,
    excerpts: Excerpts,
}

impl Report {
    fn new(diagnostic: &Diagnostic, sources: &Sources) -> Self {
        let mut excerpts = Excerpts::default();
        let mut labels = Vec::new();
        for label in &diagnostic.labels {
            let Some((source, span)) = sources.locate(label) else {
                continue;
            };
            let span = excerpts.add(source, label.origin, span);
            let text = (!label.text.is_empty()).then(|| printable(&label.text));
            labels.push(if labels.is_empty() {
                LabeledSpan::new_primary_with_span(text, span)
            } else {
                LabeledSpan::new_with_span(text, span)
            });
        }
        Self {
            severity: diagnostic.severity,
            message: printable(&diagnostic.message),
            hint: diagnostic.hint.as_deref().map(printable),
            labels,
            excerpts,
        }
    }
}

impl miette::Diagnostic for Report {
    fn severity(&self) -> Option<miette::Severity> {
        Some(match self.severity {
            Severity::Error => miette::Severity::Error,
            Severity::Warning => miette::Severity::Warning,
        })
    }

    fn help(&self) -> Option<Box<dyn fmt::Display + '_>> {
        Some(Box::new(self.hint.as_ref()?))
    }

    fn source_code(&self) -> Option<&dyn SourceCode> {
        Some(&self.excerpts)
    }

    fn labels(&self) -> Option<Box<dyn Iterator<Item = LabeledSpan> + '_>> {
        Some(Box::new(self.labels.iter().cloned()))
    }
}

fn printable(text: &str) -> String {
    let shorten = |line: &str| match line.char_indices().nth(LONGEST_SENTENCE) {
        Some((cut, _)) => format!("{}…", escape(&line[..cut])),
        None => escape(line).into_owned(),
    };
    text.split('\n').map(shorten).collect::<Vec<_>>().join("\n")
}

#[cfg(test)]
mod tests {
    use super::*;

    fn draw(diagnostic: &Diagnostic, puzzle: &str, input: &str) -> String {
        let source = |name, text| Some(Source { name, text });
        let sources = Sources {
            puzzle: source("maze.puzzle", puzzle),
            input: source("maze.in", input),
            ..Sources::default()
        };
        render(diagnostic, &sources, false)
    }

    #[test]
    fn labels_lie_in_different_texts() {
        let diagnostic = Diagnostic::error("the input ends in row 2")
            .label(Origin::Input, Span::new(9, 9), "it ends here")
            .at(Span::new(13, 20), "")
            .at(Span::new(21, 27), "the size")
            .hint("add a row");
        let puzzle = "N\r\n\t판 board numbers N by N\r\n";
        insta::assert_snapshot!(draw(&diagnostic, puzzle, "2\n0 0\n0 1"));
    }

    #[test]
    fn a_long_line_is_clipped_and_keeps_its_column() {
        let input = format!("1\n{}x{}", "é".repeat(99_999), "0".repeat(99_999));
        let start = input.find('x').unwrap();
        let diagnostic = Diagnostic::error("not a digit")
            .label(Origin::Input, Span::new(start, start + 1), "here")
            .label(Origin::Input, Span::new(2, input.len()), "in this row");
        let drawn = draw(&diagnostic, "", &input);
        assert!(drawn.contains("maze.in:2:100000"), "{drawn}");
        assert!(drawn.len() < 2000, "{drawn}");
    }

    #[test]
    fn control_characters_are_spelled_out() {
        let diagnostic = Diagnostic::error("bad \u{1b}[2J")
            .at(Span::new(2, 3), "\u{7}")
            .hint("\r");
        let drawn = draw(&diagnostic, "a \u{1b}[2J\rb", "");
        assert!(!drawn.contains(|c: char| c.is_control() && c != '\n'));
        assert!(drawn.contains(r"a \u{1b}[2J\rb"), "{drawn}");
    }

    #[test]
    fn any_span_can_be_drawn() {
        for text in ["", "\n", "벽\r\n\n\te\u{301} x"] {
            for start in 0..text.len() + 2 {
                for end in 0..text.len() + 2 {
                    let diagnostic = Diagnostic::error("m").at(Span::new(start, end), "here");
                    let drawn = draw(&diagnostic, text, "");
                    assert!(drawn.contains("here"), "{start}..{end}: {drawn}");
                }
            }
        }
    }
}
