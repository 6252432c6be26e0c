//! A solved case for a person to read: its answer, its moves, and a drawing.

mod canvas;
mod frames;
mod glyphs;
mod map;
mod reach;
mod table;
mod window;

use canvas::{Ink, Pen};
use glyphs::Glyphs;

use super::escape::escape;
use crate::diagnostic::Fallible;
use crate::explain::Explanation;
use crate::plural::counted;
use crate::solved::Solved;

pub fn heading(title: &str, colour: bool) -> String {
    Pen { colour }.paint(&escape(title), Ink::Strong) + "\n"
}

/// Paragraphs with a blank line between them. The result ends with a newline.
pub fn render(
    solved: &Solved,
    explanation: Option<&Explanation>,
    colour: bool,
) -> Fallible<String> {
    let (pen, model) = (Pen { colour }, solved.model);
    let mut paragraphs = vec![answer(&solved.answer, pen) + &summary(solved)];
    let route = solved.outcome.route.as_ref();
    paragraphs.extend(route.map(|route| table::moves(model, route, pen)));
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
            (Some(route), _) if model.game.start.is_some() => Some(map::route(&glyphs, route, pen)),
            (Some(route), _) => frames::route(&glyphs, route, pen),
            (None, Some(arrival)) => Some(map::arrival(&glyphs, arrival, pen)),
            (None, None) => explanation.and_then(|why| reach::draw(&glyphs, &why.reached, pen)),
        });
    }
    Ok(paragraphs.join("\n"))
}

fn answer(answer: &str, pen: Pen) -> String {
    let paint = |line| pen.paint(&escape(line), Ink::Strong);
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
