//! A board with its pieces, and the route played on it.

use super::animation::{Animation, shifted};
use super::cells::{self, CellStyle};
use super::changes::Changes;
use super::frames::Frames;
use super::layout::{Layout, SIDE};
use super::lines;
use super::markup::{Block, INK, faint, put};
use super::terrain::{self, Terrain};
use super::trail::{self, Leg};
use crate::diagnostic::Fallible;
use crate::model::{Model, State};
use crate::render::appearance::{Appearance, Snapshot};
use crate::render::piece_style::PieceStyle;

/// With more pieces making moves than this, their lines would be a tangle.
const MAX_TRACED_MOVERS: usize = 2;
/// A longer route has no faint copy to show the way ahead.
const MAX_FORESHOWN_MOVES: usize = 5_000;

pub struct BoardDrawing<'a> {
    pub model: &'a Model<'a>,
    /// What the still picture shows.
    pub start: Snapshot,
    pub layout: Layout,
    pub cell_style: CellStyle,
    pub changes: Changes,
    pub terrain: Terrain,
    /// The ids of the terrain's two layers begin with this.
    pub id: String,
}

impl<'a> BoardDrawing<'a> {
    /// With no `moments`, it shows the board as it was input.
    pub fn new(
        model: &'a Model<'a>,
        moments: &[(f64, &State)],
        id: String,
    ) -> Fallible<Option<Self>> {
        let Some(appearance) = Appearance::new(model)? else {
            return Ok(None);
        };
        let start = match moments.first() {
            Some((_, state)) => Snapshot::new(&appearance, model, state)?,
            None => Snapshot::of_input(&appearance, model),
        };
        let margin = model.world.sink().is_ok_and(|sink| sink.has_outside());
        let layout = Layout::new(start.board.shape, margin);
        let cell_style = CellStyle::new(model, &layout, &start);
        let changes = Changes::find(model, &start, moments)?;
        let lasting = |cell| changes.lasting(cell, start.cell(cell));
        Ok(Some(Self {
            model,
            terrain: terrain::draw(model, &layout, &cell_style, &lasting),
            start,
            layout,
            cell_style,
            changes,
            id,
        }))
    }

    pub fn styles(&self) -> &[PieceStyle] {
        &self.start.appearance.styles
    }

    /// Drawn over the pieces, which would hide them.
    fn goal_labels(&self) -> String {
        let all = (0..self.layout.shape.cells()).take_while(|_| self.layout.is_detailed());
        let label = |cell| {
            Some(cells::goal_label(
                &self.layout,
                cell,
                self.start.goal_label(cell)?,
            ))
        };
        all.filter_map(label).collect()
    }

    pub fn width(&self) -> f64 {
        self.layout.columns as f64 * self.layout.square
    }

    /// The terrain, with `under` below its glyphs and `over` above them, centred in `width`.
    pub fn block(&self, under: &str, over: &str, width: f64) -> Block {
        let Terrain { ground, glyphs, .. } = &self.terrain;
        let (id, x) = (&self.id, ((width - self.width()) / 2.0).round());
        let labels = self.goal_labels();
        let scale = self.layout.square / SIDE as f64;
        Block {
            markup: format!(
                "<g transform=\"translate({x})scale({scale})\">\n<g id=\"{id}-ground\">{ground}</g>\n\
                 {under}\n<g id=\"{id}-glyphs\">{glyphs}</g>\n{over}{labels}</g>"
            ),
            height: (self.layout.rows as f64 * self.layout.square).ceil(),
        }
    }

    /// The whole route in the still picture, drawn again tick by tick.
    pub fn trails(&self, frames: &Frames, legs: &[Vec<Leg>], animation: &mut Animation) -> String {
        let movers = frames.route.steps.iter().map(|step| step.action.mover);
        if movers.collect::<hashbrown::HashSet<_>>().len() > MAX_TRACED_MOVERS
            || cells::has_large_pieces(self.model)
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
                        let share = leg.during[0] + share * (leg.during[1] - leg.during[0]);
                        (tick as f64 + (index as f64 + share) / count, shifted(x, y))
                    };
                    // Of a tick's many moves, only the first start and the last end are kept.
                    if track
                        .pop_if(|last| count > 1.0 && last.0 > tick as f64)
                        .is_none()
                    {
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
