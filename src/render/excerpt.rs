//! The parts of lines that a diagnostic shows. miette prints whole lines of one text, raw; it is
//! handed these instead, short and escaped, with their true names, lines and columns.

use std::ops::Range;

use miette::{MietteError, MietteSpanContents, SourceCode, SourceSpan, SpanContents};

use super::diagnostic::Source;
use super::escape::escape;
use crate::diagnostic::{Origin, Span};

/// In characters.
const WIDEST: usize = 120;
/// How much of a longer line is shown before the label.
const LEAD: usize = 40;

/// Excerpts laid end to end, as if they were one text.
#[derive(Debug, Default)]
pub struct Excerpts {
    list: Vec<Excerpt>,
    /// The true column of each label, by its offset.
    columns: Vec<(usize, usize)>,
}

#[derive(Debug)]
struct Excerpt {
    origin: Origin,
    name: String,
    line: usize,
    /// The bytes of the source that are shown.
    window: Range<usize>,
    shown: String,
    offset: usize,
}

impl Excerpts {
    /// Makes sure that the label's first line is shown, and says where the label lies in it.
    pub fn add(&mut self, source: Source, origin: Origin, span: Span) -> SourceSpan {
        let text = source.text;
        let start = text.floor_char_boundary(span.start);
        let line = line_around(text, start);
        let start = start.min(line.end);

        let shows_start = |excerpt: &Excerpt| {
            excerpt.origin == origin
                && excerpt.name == escape(source.name)
                && (excerpt.window.start..=excerpt.window.end).contains(&start)
        };
        let index = self.list.iter().position(shows_start).unwrap_or_else(|| {
            let offset = self.list.last().map_or(0, |last| last.end() + 1);
            let excerpt = Excerpt::new(source, origin, &line, start, offset);
            self.list.push(excerpt);
            self.list.len() - 1
        });

        let Excerpt { window, offset, .. } = &self.list[index];
        let end = text.floor_char_boundary(span.end.clamp(start, window.end));
        let before = ellipsis(window.start > line.start).len();
        let at = offset + before + visible(&text[window.start..start]).len();
        self.columns
            .push((at, text[line.start..start].chars().count()));
        (at, visible(&text[start..end]).len()).into()
    }
}

impl Excerpt {
    fn new(source: Source, origin: Origin, line: &Range<usize>, at: usize, offset: usize) -> Self {
        let text = source.text;
        let forward = |from: usize| {
            let cut = text[from..line.end].char_indices().nth(WIDEST);
            cut.map_or(line.end, |(length, _)| from + length)
        };
        let lead = text[line.start..at].char_indices().nth_back(LEAD);
        let start = match lead {
            Some((length, _)) if forward(line.start) < line.end => line.start + length,
            _ => line.start,
        };
        let window = start..forward(start);
        let shown = format!(
            "{}{}{}\n",
            ellipsis(window.start > line.start),
            visible(&text[window.clone()]),
            ellipsis(window.end < line.end),
        );
        Self {
            origin,
            name: escape(source.name).into_owned(),
            line: memchr::memchr_iter(b'\n', &text.as_bytes()[..line.start]).count(),
            window,
            shown,
            offset,
        }
    }

    fn end(&self) -> usize {
        self.offset + self.shown.len()
    }
}

impl SourceCode for Excerpts {
    /// Refuses a span that covers two excerpts, which makes miette draw them apart.
    fn read_span<'a>(
        &'a self,
        span: &SourceSpan,
        _lines_before: usize,
        _lines_after: usize,
    ) -> Result<Box<dyn SpanContents<'a> + 'a>, MietteError> {
        let covers =
            |e: &&Excerpt| e.offset <= span.offset() && span.offset() + span.len() <= e.end();
        let excerpt = self.list.iter().find(covers);
        let excerpt = excerpt.ok_or(MietteError::OutOfBounds)?;
        let label = self.columns.iter().find(|(at, _)| *at == span.offset());
        Ok(Box::new(MietteSpanContents::new_named(
            excerpt.name.clone(),
            excerpt.shown.as_bytes(),
            (excerpt.offset, excerpt.shown.len()).into(),
            excerpt.line,
            label.map_or(0, |&(_, column)| column),
            1,
        )))
    }
}

/// The line that holds a byte, without its line end.
fn line_around(text: &str, at: usize) -> Range<usize> {
    let start = text[..at].rfind('\n').map_or(0, |newline| newline + 1);
    let end = text[at..]
        .find('\n')
        .map_or(text.len(), |length| at + length);
    start..start + text[start..end].trim_end_matches('\r').len()
}

fn visible(text: &str) -> String {
    escape(&text.replace('\t', "    ")).into_owned()
}

fn ellipsis(clipped: bool) -> &'static str {
    if clipped { "…" } else { "" }
}
