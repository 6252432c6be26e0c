//! A solved case for a person to read: its answer, its moves, and a drawing.

mod boards;
mod glyphs;
mod grid;
mod map;
mod reach;
mod table;
mod window;

use glyphs::Glyphs;
use grid::{Block, Look, Painter, flow};

use super::appearance::{cells_change, first_state};
use super::escape::escape;
use super::words::totals_in_words;
use crate::diagnostic::Fallible;
use crate::explain::Explanation;
use crate::model::Model;
use crate::plural::counted;
use crate::search::Route;
use crate::solved::Solved;

pub fn heading(title: &str, colour: bool) -> String {
    Painter { colour }.paint(&escape(title), Look::Strong) + "\n"
}

/// Paragraphs with a blank line between them. The result ends with a newline.
pub fn render(
    solved: &Solved,
    explanation: Option<&Explanation>,
    colour: bool,
) -> Fallible<String> {
    let (painter, model) = (Painter { colour }, solved.model);
    let mut opening = answer(&solved.answer, painter) + &summary(solved);
    let sentences = explanation.map(|why| super::explanation::sentences(model, why));
    opening.extend(sentences.into_iter().flatten().map(|line| line + "\n"));
    let glyphs = model.world.has_board().then(|| Glyphs::new(model));
    let rest = match &solved.outcome.route {
        Some(route) => with_route(model, glyphs.transpose()?, route, painter)?,
        None => without_route(solved, glyphs.transpose()?, explanation, painter)?,
    };
    Ok([vec![opening], rest].concat().join("\n"))
}

fn with_route(
    model: &Model,
    glyphs: Option<Glyphs>,
    route: &Route,
    painter: Painter,
) -> Fallible<Vec<String>> {
    let captions = model.captions(&route.start.state)?;
    // One map cannot tell what changes on it, nor which steps were forced.
    let needs_boards = captions.iter().any(|text| text.contains('\n'))
        || cells_change(model.world.rules)
        || (model.game.start.is_none() && !model.pieces.is_empty())
        || (glyphs.is_some() && route.steps.iter().any(|step| !step.stages.is_empty()));
    let table = table::moves(model, route, !needs_boards, painter)?;
    Ok(match glyphs {
        _ if needs_boards => vec![table, boards::route(model, glyphs, route, painter)?],
        Some(mut glyphs) if model.game.start.is_some() => {
            glyphs.follow(&route.start.state)?;
            vec![table, map::route(&glyphs, route, painter)]
        }
        _ => vec![table],
    })
}

fn without_route(
    solved: &Solved,
    glyphs: Option<Glyphs>,
    explanation: Option<&Explanation>,
    painter: Painter,
) -> Fallible<Vec<String>> {
    let (mut paragraphs, start) = (Vec::new(), first_state(solved.model)?);
    if let Some(mut glyphs) = glyphs {
        start.iter().try_for_each(|start| glyphs.follow(start))?;
        let findings = solved.outcome.findings.as_ref();
        paragraphs.extend(match findings.and_then(|found| found.arrival.as_deref()) {
            Some(arrival) => Some(map::arrival(&glyphs, arrival, painter)),
            None => explanation.and_then(|why| reach::draw(&glyphs, &why.reached, painter)),
        });
    }
    let captions = start
        .map(|start| solved.model.captions(&start))
        .transpose()?;
    if let Some(captions) = captions.filter(|captions| !captions.is_empty()) {
        let block = Block::captioned("start", Look::Dim, painter).with_text(&captions);
        paragraphs.push(flow(&[block]));
    }
    Ok(paragraphs)
}

fn answer(answer: &str, painter: Painter) -> String {
    let paint = |line| painter.paint(&escape(line), Look::Strong);
    if !answer.contains('\n') {
        return format!("Answer: {}\n", paint(answer));
    }
    let lines = answer
        .split('\n')
        .map(|line| format!("  {}\n", paint(line)));
    format!("Answer:\n{}", lines.collect::<String>())
}

fn summary(solved: &Solved) -> String {
    match (&solved.outcome.findings, &solved.outcome.route) {
        (None, _) if solved.outcome.unbounded => {
            "No solution is best: a cycle of moves adds to the total without end.\n".into()
        }
        (None, _) => "There is no solution.\n".into(),
        (Some(_), None) => String::new(),
        (Some(best), Some(route)) => {
            let moves = counted(route.steps.len(), "move");
            let totals = totals_in_words(solved.model.world.rules, &best.totals);
            let caveat = solved
                .outcome
                .is_unproved
                .then_some(" This may not be the best solution.");
            format!(
                "Solved in {moves}, {totals}.{}\n",
                caveat.unwrap_or_default()
            )
        }
    }
}
