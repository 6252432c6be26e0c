//! A board with its pieces, and the route played on it.

use super::animation::{Animation, shifted};
use super::frames::Frames;
use super::layout::{Layout, SIDE};
use super::lines;
use super::markup::{Block, INK, put};
use super::terrain::{self, Terrain, faint};
use super::trail::{self, Leg};
use crate::diagnostic::Fallible;
use crate::model::Model;
use crate::render::appearance::Appearance;
use crate::render::piece_style::{PieceStyle, piece_styles};

/// With more pieces making moves than this, their lines would be a tangle.
const MAX_TRACED_MOVERS: usize = 2;
/// A longer route has no faint copy to show the way ahead.
const MAX_FORESHOWN_MOVES: usize = 5_000;

pub struct BoardDrawing<'a> {
    pub model: &'a Model<'a>,
    pub appearance: Appearance,
    pub layout: Layout,
    pub styles: Vec<PieceStyle>,
    pub terrain: Terrain,
    /// The ids of the terrain's two layers begin with this.
    pub id: String,
}

impl<'a> BoardDrawing<'a> {
    pub fn new(model: &'a Model<'a>, id: String) -> Fallible<Option<Self>> {
        let Some(appearance) = Appearance::new(model)? else {
            return Ok(None);
        };
        let margin = model.world.sink().is_ok_and(|sink| sink.has_outside());
        let layout = Layout::new(appearance.board.shape, margin);
        Ok(Some(Self {
            model,
            terrain: terrain::draw(model, &appearance, &layout),
            styles: piece_styles(model),
            appearance,
            layout,
            id,
        }))
    }

    pub fn width(&self) -> f64 {
        self.layout.columns as f64 * self.layout.square
    }

    /// The terrain, with `under` below its glyphs and `over` above them, centred in `width`.
    pub fn block(&self, under: &str, over: &str, width: f64) -> Block {
        let Terrain { ground, glyphs, .. } = &self.terrain;
        let (id, x) = (&self.id, ((width - self.width()) / 2.0).round());
        let scale = self.layout.square / SIDE as f64;
        Block {
            markup: format!(
                "<g transform=\"translate({x})scale({scale})\">\n<g id=\"{id}-ground\">{ground}</g>\n\
                 {under}\n<g id=\"{id}-glyphs\">{glyphs}</g>\n{over}</g>"
            ),
            height: (self.layout.rows as f64 * self.layout.square).ceil(),
        }
    }

    /// The whole route in the still picture, drawn again tick by tick.
    pub fn trails(&self, frames: &Frames, legs: &[Vec<Leg>], animation: &mut Animation) -> String {
        let movers = frames.route.steps.iter().map(|step| step.action.mover);
        if movers.collect::<hashbrown::HashSet<_>>().len() > MAX_TRACED_MOVERS
            || terrain::has_large_pieces(self.model)
        {
            return String::new();
        }
        let is_crowded = trail::is_crowded(self.model, &self.layout, frames.route);
        let width = self.layout.at_least(if is_crowded { 5 } else { 10 }, 3.5);
        let arrows = self.layout.square >= 20.0;
        let mut markup = String::from(r#"<g class="trail">"#);
        if legs.len() <= MAX_FORESHOWN_MOVES {
            markup += &faint(&lines::draw(legs.iter().flatten(), width, false), 0.16);
        }
        for (tick, moves) in frames.ticks().enumerate() {
            let lines = lines::draw(legs[moves].iter().flatten(), width, arrows);
            put!(
                markup,
                "\n<g class=\"{}\">{lines}</g>",
                animation.reveal(tick)
            );
        }
        markup + "</g>"
    }

    /// Every piece at its start, from where it plays the route.
    pub fn moving_pieces(
        &self,
        frames: &Frames,
        legs: &[Vec<Leg>],
        animation: &mut Animation,
    ) -> String {
        let mut tracks = vec![Vec::new(); self.model.pieces.len()];
        for (tick, moves) in frames.ticks().enumerate() {
            let count = moves.len() as f64;
            for (index, legs) in legs[moves].iter().enumerate() {
                for leg in legs.iter().filter(|leg| leg.from != leg.to) {
                    let track: &mut Vec<(f64, String)> = &mut tracks[leg.piece];
                    let stop = |share: f64| {
                        let (x, y) = leg.along(share);
                        (tick as f64 + (index as f64 + share) / count, shifted(x, y))
                    };
                    // Of a tick's many moves, only the first start and the last end are kept.
                    if track.pop_if(|last| last.0 > tick as f64).is_none() {
                        track.push(stop(0.0));
                    }
                    if leg.bend.is_some() && count == 1.0 {
                        track.extend([0.25, 0.5, 0.75].map(stop));
                    }
                    track.push(stop(1.0));
                }
            }
        }
        let mut markup = String::new();
        for (piece, mut track) in tracks.into_iter().enumerate() {
            let start = frames.route.start.state.pieces[piece];
            track.dedup();
            let class = if track.is_empty() {
                String::new()
            } else {
                animation.glide(&track)
            };
            if self.model.game.start.is_some() {
                let (x, y) = self.layout.centre(start);
                let radius = self.layout.at_least(12, 4.0);
                put!(
                    markup,
                    r#"<circle cx="{x}" cy="{y}" r="{radius}" fill="{INK}"/>"#
                );
            }
            markup += &self.piece(piece, start, &class);
        }
        markup
    }
}
