//! Lines up the like parts of neighbouring tiles, pieces and moves.

use super::line::{Line, Word};
use crate::syntax::TokenKind;

/// Heads that differ more than this are harder to read lined up.
const MOST_PADDING: usize = 8;

pub fn align(lines: &mut [Line]) {
    let are_alike = |above: &Line, line: &Line| {
        let keyword = |line: &Line| pivot(line).map(|_| line.words[0].text.to_owned());
        !line.follows_blank && keyword(line).is_some() && keyword(above) == keyword(line)
    };
    for run in lines.chunk_by_mut(are_alike) {
        let widths: Vec<usize> = run.iter().filter_map(head_width).collect();
        let (Some(least), Some(most)) = (widths.iter().min(), widths.iter().max()) else {
            continue;
        };
        for (line, width) in run.iter_mut().zip(&widths) {
            if let Some(pivot) = pivot(line).filter(|_| most - least <= MOST_PADDING) {
                line.words[pivot].spaces += most - width;
            }
        }
    }
}

/// The word that is lined up: what follows the name of a tile or a piece, or a move's first clause.
fn pivot(line: &Line) -> Option<usize> {
    let pivot = match line.words[0].text {
        _ if !line.starts_statement => return None,
        "move" | "then" | "settle" if has_choices(line) => return None,
        "tile" | "piece" | "pieces" => 2,
        "move" | "then" | "settle" => {
            line.words
                .iter()
                .position(|it| it.kind == TokenKind::Colon)?
                + 1
        }
        _ => return None,
    };
    (line.words.get(pivot)?.kind != TokenKind::Comment).then_some(pivot)
}

fn head_width(line: &Line) -> Option<usize> {
    Some(line.words[..pivot(line)?].iter().map(Word::width).sum())
}

fn has_choices(line: &Line) -> bool {
    let mut head = line
        .words
        .iter()
        .take_while(|it| it.kind != TokenKind::Colon);
    head.any(|it| it.text == "for")
}
