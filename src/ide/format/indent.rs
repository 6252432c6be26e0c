//! How far each line is indented.

use super::line::Line;
use crate::syntax::TokenKind;

const STEP: usize = 2;
/// Under a first clause that begins further right, too little of the line would be left.
const LAST_CLAUSE_COLUMN: usize = 24;

#[derive(Default)]
pub struct Indenter {
    open: Vec<Bracket>,
    /// Where the first clause of this statement begins, if the others go under it.
    clauses: Option<usize>,
    /// The last line ended in a comma or a colon.
    goes_on: bool,
}

struct Bracket {
    /// For the lines within: the column after it, or if it ends its line, one step in.
    inside: usize,
    /// For a line that starts by closing it.
    outside: usize,
}

impl Indenter {
    /// Writes a line, less its end.
    pub fn write(&mut self, line: &Line, out: &mut String) {
        if line.starts_statement {
            self.clauses = None;
        }
        let indent = self.indent(line);
        out.extend(std::iter::repeat_n(' ', indent));
        let mut column = indent;
        for (index, word) in line.words.iter().enumerate() {
            out.extend(std::iter::repeat_n(' ', word.spaces));
            out.push_str(word.text);
            column += word.width();
            let next = line
                .words
                .get(index + 1)
                .filter(|it| it.kind != TokenKind::Comment);
            let inside = next.map_or(indent + STEP, |next| column + next.spaces);
            match word.kind {
                TokenKind::Open | TokenKind::OpenAfter | TokenKind::OpenBrace => {
                    self.open.push(Bracket {
                        inside,
                        outside: indent,
                    });
                }
                TokenKind::Close | TokenKind::CloseBrace => drop(self.open.pop()),
                TokenKind::Colon => {
                    self.clauses = next.map(|_| inside).filter(|&it| it <= LAST_CLAUSE_COLUMN)
                }
                _ => {}
            }
        }
        if let Some(last) = line.last_kind() {
            self.goes_on = matches!(last, TokenKind::Comma | TokenKind::Colon);
        }
    }

    fn indent(&self, line: &Line) -> usize {
        match (self.open.last(), line.words[0].kind) {
            (Some(bracket), TokenKind::Close | TokenKind::CloseBrace) => bracket.outside,
            (Some(bracket), _) => bracket.inside,
            (None, _) if self.goes_on => self.clauses.unwrap_or(STEP),
            (None, _) => 0,
        }
    }
}
