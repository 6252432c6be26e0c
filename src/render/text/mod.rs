//! A solved case for a person to read: its answer, its moves, and a drawing.

mod boards;
mod glyphs;
mod grid;
mod map;
mod reach;
mod table;
mod window;

use glyphs::Glyphs;
use grid::{Look, Painter};

use super::escape::escape;
use crate::diagnostic::Fallible;
use crate::explain::Explanation;
use crate::plural::counted;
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
    let mut paragraphs = vec![answer(&solved.answer, painter) + &summary(solved)];
    let route = solved.outcome.route.as_ref();
    paragraphs.extend(route.map(|route| table::moves(model, route, painter)));
    for sentence in explanation
        .iter()
        .flat_map(|why| super::explanation::sentences(model, why))
    {
        paragraphs[0] += &(sentence + "\n");
    }
    if model.world.has_board() {
        let glyphs = Glyphs::new(model)?;
        let findings = solved.outcome.findings.as_ref();
        let arrival = findings.and_then(|findings| findings.arrival.as_deref());
        paragraphs.extend(match (route, arrival) {
            (Some(route), _) if model.game.start.is_some() => {
                Some(map::route(&glyphs, route, painter))
            }
            (Some(route), _) => boards::route(&glyphs, route, painter),
            (None, Some(arrival)) => Some(map::arrival(&glyphs, arrival, painter)),
            (None, None) => explanation.and_then(|why| reach::draw(&glyphs, &why.reached, painter)),
        });
    }
    Ok(paragraphs.join("\n"))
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
        (None, _) => "There is no solution.\n".into(),
        (Some(_), None) => String::new(),
        (Some(_), Some(route)) => {
            let totals = solved
                .totals()
                .map(|(name, total)| format!(", {name} {total}"));
            let moves = counted(route.steps.len(), "move");
            format!("Solved in {moves}{}.\n", totals.collect::<String>())
        }
    }
}
