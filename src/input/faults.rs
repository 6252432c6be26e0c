//! The wording of what can be wrong with an input.

use super::cursor::Cursor;
use super::expected::{no_number, title};
use super::grid::count_cells;
use crate::board::{Shape, ShapeFault};
use crate::diagnostic::{Diagnostic, Origin, Origin::Input, Span};
use crate::plural::counted;
use crate::rules::{BoardFormat, CellFormat};

pub const TITLE_HINT: &str = "if the first line is a title, remove it";

pub fn cell_noun(format: CellFormat) -> &'static str {
    match format {
        CellFormat::Numbers => "number",
        CellFormat::Digits => "digit",
        CellFormat::Chars | CellFormat::Lines => "char",
    }
}

pub fn title_row(row: Span) -> Diagnostic {
    Diagnostic::warning("the first row of the board looks like a title")
        .label(Input, row, "this is read as cells")
        .hint("remove it, or skip such lines with `board lines of LIST`")
}

#[cold]
pub fn bad_cell(cursor: &Cursor, format: CellFormat) -> Diagnostic {
    if format == CellFormat::Numbers {
        return no_number(cursor, "a number of the board");
    }
    let found = cursor.peek().unwrap_or_default();
    let span = Span::new(cursor.at, cursor.at + found.len_utf8());
    title(cursor, "the board").unwrap_or_else(|| {
        Diagnostic::error(format!(
            "expected a digit of the board, and found {found:?}"
        ))
        .label(Input, span, "this is not a digit")
        .hint("`board chars` reads any chars, and `board numbers` reads integers")
    })
}

pub fn no_board(cursor: &Cursor, format: &BoardFormat) -> Diagnostic {
    let fault = if cursor.text.trim().is_empty() {
        Diagnostic::error("the input is empty, and should hold a board")
    } else if !cursor.rest().is_empty() {
        Diagnostic::error("no line from here on is a row of a board").label(
            Input,
            cursor.rest_of_line(),
            "this is skipped",
        )
    } else {
        Diagnostic::error("the input ends before the board").label(
            Input,
            cursor.end(),
            "it ends here",
        )
    };
    match &format.alphabet {
        Some(alphabet) => fault.at(alphabet.span, "a line with any other char counts as blank"),
        None if format.span == Span::default() => fault.hint(
            "a puzzle with no `input` block reads a board; to read nothing, write `input {}`",
        ),
        None => fault,
    }
}

/// Only `read` cells were there.
pub fn ends_early(cursor: &Cursor, format: &BoardFormat, shape: Shape, read: usize) -> Diagnostic {
    let row = counted(shape.width, cell_noun(format.cells));
    let mut size = format!("{} of {row}", counted(shape.height, "row"));
    let last = shape.position(read.saturating_sub(1));
    let mut place = match read {
        0 => "before it".into(),
        _ if read.is_multiple_of(shape.width) => format!("after row {}", last.row + 1),
        _ => format!("in row {}", last.row + 1),
    };
    if format.sizes.len() == 3 {
        size = format!("{} of {size}", counted(shape.floors, "floor"));
        if read > 0 {
            place = format!("{place} of floor {}", last.floor + 1);
        }
    }
    Diagnostic::error(format!(
        "the board needs {size}, and the input ends {place}"
    ))
    .label(Input, cursor.end(), "it ends here")
}

/// The row at the cursor is not as long as the `first`.
pub fn uneven(cursor: Cursor, format: &BoardFormat, first: Span, row: usize) -> Diagnostic {
    let line = cursor.rest_of_line();
    let [wanted, found] = [first, line].map(|line| count_cells(&cursor, line, format.cells));
    let noun = cell_noun(format.cells);
    let fault = Diagnostic::error("the rows of the board are uneven")
        .label(
            Input,
            line,
            format!("row {} has {}", row + 1, counted(found, noun)),
        )
        .label(Input, first, format!("row 1 has {wanted}"));
    match format.cells {
        _ if row == 1 && cursor.is_first(first) => fault.hint(TITLE_HINT),
        CellFormat::Chars => fault.hint("`board lines` keeps spaces, and pads short rows"),
        _ => fault,
    }
}

pub fn too_wide(row: Span, width: usize, format: &BoardFormat, shape: Shape) -> Diagnostic {
    Diagnostic::error(format!(
        "a row is wider than the board's {}",
        counted(shape.width, "char")
    ))
    .label(Input, row, format!("this has {width}"))
    .at(format.span, "the size is given here")
}

pub fn too_large(fault: ShapeFault, board: Span) -> Diagnostic {
    Diagnostic::error(fault.to_string()).label(Input, board, "the board starts here")
}

pub fn board_mid_line(cursor: &Cursor) -> Diagnostic {
    Diagnostic::error("this board must start on a line of its own").label(
        Input,
        cursor.rest_of_line(),
        "nothing reads this",
    )
}

pub fn leftover(cursor: &Cursor) -> Diagnostic {
    Diagnostic::error("the input goes on after all that the puzzle reads").label(
        Input,
        cursor.rest_of_line(),
        "nothing reads this",
    )
}

pub fn stray_whitespace(span: Span, is_tab: bool, has_alphabet: bool) -> Diagnostic {
    let (message, hint) = match (is_tab, has_alphabet) {
        (true, true) => (
            "a tab makes this row count as blank",
            "write spaces instead",
        ),
        (true, false) => (
            "a tab in a row is one cell, and is not a space",
            "write spaces instead",
        ),
        (false, _) => (
            "a CR alone does not end a row",
            "save the input with LF or CRLF line ends",
        ),
    };
    Diagnostic::warning(message)
        .label(Input, span, "here")
        .hint(hint)
}

pub fn invisible(span: Span, culprit: char) -> Diagnostic {
    let code = u32::from(culprit);
    Diagnostic::warning(format!(
        "an invisible character, U+{code:04X}, changes this row"
    ))
    .label(Input, span, "here")
    .hint("delete it")
}

/// A text whose lines all end in a lone CR would be read as one line.
pub fn lone_returns(text: &str, origin: Origin) -> Option<Diagnostic> {
    let lines = text.trim_end().as_bytes();
    if memchr::memchr(b'\n', lines).is_some() {
        return None;
    }
    let first = lines.len() - lines.trim_ascii_start().len();
    let at = first + memchr::memchr(b'\r', &lines[first..])?;
    Some(
        Diagnostic::error("the lines of this file end in CR alone")
            .label(origin, Span::new(at, at + 1), "this does not end a line")
            .hint("save it with LF or CRLF line ends"),
    )
}
