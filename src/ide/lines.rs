//! Between offsets in bytes and the lines and columns that editors count.

use crate::diagnostic::Span;

/// Both count from 0, and the column in UTF-16 code units, as JavaScript and editors do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Point {
    pub line: usize,
    pub column: usize,
}

pub struct Lines<'t> {
    text: &'t str,
    /// Each line, less its end: LF, CR LF, or CR alone.
    lines: Vec<Span>,
    /// For each character that is not ASCII, where it ends, and how many more bytes than code units
    /// the text has up to there.
    surplus: Vec<(usize, usize)>,
}

impl<'t> Lines<'t> {
    pub fn new(text: &'t str) -> Self {
        let (mut lines, mut start) = (Vec::new(), 0);
        for end in memchr::memchr2_iter(b'\n', b'\r', text.as_bytes()) {
            if end >= start {
                lines.push(Span::new(start, end));
                start = end
                    + if text[end..].starts_with("\r\n") {
                        2
                    } else {
                        1
                    };
            }
        }
        lines.push(Span::new(start, text.len()));
        let wide = text.char_indices().filter(|(_, c)| !c.is_ascii());
        let surplus = wide.scan(0, |surplus, (at, c)| {
            *surplus += c.len_utf8() - c.len_utf16();
            Some((at + c.len_utf8(), *surplus))
        });
        Self {
            text,
            lines,
            surplus: surplus.collect(),
        }
    }

    /// The number of UTF-16 code units before an offset.
    pub fn units_before(&self, offset: usize) -> usize {
        let ended = self.surplus.partition_point(|&(end, _)| end <= offset);
        offset
            - self.surplus[..ended]
                .last()
                .map_or(0, |&(_, surplus)| surplus)
    }

    pub fn point(&self, offset: usize) -> Point {
        let line = self.lines.partition_point(|it| it.start <= offset) - 1;
        let Span { start, end } = self.lines[line];
        let column = self.units_before(offset.min(end)) - self.units_before(start);
        Point { line, column }
    }

    /// A point beyond its line, or beyond the text, is taken as the end.
    pub fn offset(&self, point: Point) -> usize {
        let Some(&Span { start, end }) = self.lines.get(point.line) else {
            return self.text.len();
        };
        let mut units = 0;
        let found = self.text[start..end].char_indices().find(|(_, c)| {
            units += c.len_utf16();
            units > point.column
        });
        found.map_or(end, |(at, _)| start + at)
    }

    /// The parts of a span that lie on each line, less the empty ones.
    pub fn split(&self, span: Span) -> impl Iterator<Item = Span> {
        let lines = self.lines[self.point(span.start).line..=self.point(span.end).line].iter();
        let parts =
            lines.map(move |line| Span::new(line.start.max(span.start), line.end.min(span.end)));
        parts.filter(|part| part.start < part.end)
    }
}
