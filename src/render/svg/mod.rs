//! Outcomes as one self-contained picture, animated by CSS alone. Each case is a card.

mod animation;
mod board;
mod captions;
mod card;
mod cells;
mod chain;
mod changes;
mod frames;
mod layout;
mod legend;
mod lines;
mod markup;
mod outline;
mod overlay;
mod pieces;
mod storyboard;
mod terrain;
mod timeline;
mod trail;

use card::Card;
use markup::{Escaped, FLOOR, INK, MUTED, put};

use crate::diagnostic::Fallible;
use crate::explain::Explanation;
use crate::solved::Solved;

/// No card is added to a picture that has this many, or is this large.
const MAX_CARDS: usize = 24;
const MAX_BYTES: usize = 4 << 20;
const GAP: f64 = 20.0;

/// A case and what is known of it.
pub struct Subject<'a> {
    pub solved: &'a Solved<'a>,
    /// Of the level and of the case, where there can be several.
    pub names: Vec<String>,
    pub explanation: Option<&'a Explanation>,
}

#[derive(Default)]
pub struct Picture {
    title: String,
    cards: Vec<Card>,
    /// The cases for which there was no room.
    pub left_out: usize,
}

impl Picture {
    pub fn add(&mut self, subject: &Subject) -> Fallible<()> {
        let bytes: usize = self.cards.iter().map(|card| card.markup.len()).sum();
        if self.cards.len() == MAX_CARDS || bytes > MAX_BYTES {
            self.left_out += 1;
            return Ok(());
        }
        self.title = subject.solved.model.world.rules.heading().into();
        self.cards.push(card::draw(subject, self.cards.len())?);
        Ok(())
    }

    pub fn shown(&self) -> usize {
        self.cards.len()
    }

    /// The cards, one below another.
    pub fn to_svg(&self) -> String {
        let width = self.cards.iter().map(|card| card.width).fold(1.0, f64::max);
        let (mut css, mut body, mut y) = (style_sheet(), String::new(), 0.0);
        for card in &self.cards {
            let x = ((width - card.width) / 2.0).round();
            put!(
                body,
                "<g transform=\"translate({x} {y})\">\n{}</g>\n",
                card.markup
            );
            css += &card.css;
            y += card.height + GAP;
        }
        let (height, title) = ((y - GAP).ceil().max(1.0), Escaped(&self.title));
        format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" \
             viewBox=\"0 0 {width} {height}\" role=\"img\">\n\
             <title>{title}</title>\n<style>\n{css}</style>\n{body}</svg>\n"
        )
    }
}

fn style_sheet() -> String {
    format!(
        "text{{font-family:Inter,system-ui,'Segoe UI',Helvetica,Arial,sans-serif;\
         font-variant-numeric:tabular-nums;text-rendering:geometricPrecision}}\n\
         .ink{{fill:{INK}}}.muted{{fill:{MUTED}}}.light{{fill:#fff}}.bold{{font-weight:600}}\n\
         .middle{{text-anchor:middle}}.end{{text-anchor:end}}\n\
         .caption{{font-family:ui-monospace,Menlo,Consolas,monospace;white-space:pre}}\n\
         .halo{{fill:{INK};stroke:{FLOOR};stroke-width:7px;stroke-opacity:.7;\
         stroke-linejoin:round;paint-order:stroke}}\n\
         .trail{{fill:none;stroke-linecap:round;stroke-linejoin:round}}\n\
         @media (prefers-reduced-motion:reduce),print{{*{{animation:none!important}}}}\n"
    )
}
