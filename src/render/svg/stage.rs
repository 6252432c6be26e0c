//! A board with its pieces, and the route played on it.

use super::legend::{Key, Swatch};
use super::markup::{Block, INK, PAPER, Short, colour, put, text};
use super::outline::outline;
use super::plan::{Plan, SIDE};
use super::reel::{Reel, shifted};
use super::script::Script;
use super::terrain::{self, Terrain, faint};
use super::trail::{self, Leg};
use crate::diagnostic::Fallible;
use crate::model::Model;
use crate::position::Position;
use crate::render::costume::{Costume, costumes};
use crate::render::scenery::Scenery;

/// With more pieces making moves than this, their lines would be a tangle.
const MAX_TRACED_MOVERS: usize = 2;
/// A longer route has no faint copy to show the way ahead.
const MAX_FORESHOWN_MOVES: usize = 5_000;

pub struct Stage<'a> {
    pub model: &'a Model<'a>,
    pub scenery: Scenery,
    pub plan: Plan,
    pub costumes: Vec<Costume>,
    pub terrain: Terrain,
    /// The ids of the terrain's two layers begin with this.
    pub id: String,
}

impl<'a> Stage<'a> {
    pub fn new(model: &'a Model<'a>, id: String) -> Fallible<Option<Self>> {
        let Some(scenery) = Scenery::new(model)? else {
            return Ok(None);
        };
        let apron = model.world.sink().is_ok_and(|sink| sink.has_outside());
        let plan = Plan::new(scenery.board.shape, apron);
        Ok(Some(Self {
            model,
            terrain: terrain::draw(model, &scenery, &plan),
            costumes: costumes(model),
            scenery,
            plan,
            id,
        }))
    }

    pub fn width(&self) -> f64 {
        self.plan.columns as f64 * self.plan.square
    }

    /// The terrain, with `under` below its glyphs and `over` above them, centred in `width`.
    pub fn block(&self, under: &str, over: &str, width: f64) -> Block {
        let Terrain { ground, glyphs, .. } = &self.terrain;
        let (id, x) = (&self.id, ((width - self.width()) / 2.0).round());
        let scale = self.plan.square / SIDE as f64;
        Block {
            markup: format!(
                "<g transform=\"translate({x})scale({scale})\">\n<g id=\"{id}-ground\">{ground}</g>\n\
                 {under}\n<g id=\"{id}-glyphs\">{glyphs}</g>\n{over}</g>"
            ),
            height: (self.plan.rows as f64 * self.plan.square).ceil(),
        }
    }

    pub fn keys(&self) -> Vec<Key> {
        let pieces = self.model.pieces.iter().zip(&self.costumes);
        let mut keys = Vec::new();
        for members in Vec::from_iter(pieces).chunk_by(|a, b| a.0.group == b.0.group) {
            let (piece, costume) = members[0];
            let paint = colour(costume.hue);
            keys.push(match piece.group {
                None => Key::new(Swatch::Disc(INK), "start"),
                Some(group) if self.is_round(group) => {
                    Key::new(Swatch::Disc(paint), &self.model.game.groups[group].name)
                }
                Some(group) => Key::new(Swatch::Square(paint), &self.model.game.groups[group].name),
            });
        }
        keys
    }

    /// A piece around the middle of its bounding box.
    fn body(&self, piece: usize) -> String {
        let (body, costume) = (&self.model.pieces[piece], &self.costumes[piece]);
        let Some(group) = body.group else {
            let (radius, rim) = (self.plan.at_least(25, 6.5), self.plan.at_least(7, 2.0));
            let paint = format!(r#"fill="{INK}" stroke="{PAPER}" stroke-width="{rim}""#);
            return format!(r#"<circle r="{radius}" {paint}/>"#);
        };
        let origin = self.plan.square_of(body.start);
        let squares = body.cells(body.start).map(|cell| self.plan.square_of(cell));
        let squares: Vec<_> = squares.map(|(x, y)| (x - origin.0, y - origin.1)).collect();
        let (shape, paint) = match self.is_round(group) {
            true => (
                "M16 50a34 34 0 0 1 68 0 34 34 0 0 1-68 0".into(),
                colour(costume.hue),
            ),
            false => (outline(&squares, 8, 20), colour(costume.hue)),
        };
        let (x, y) = (-body.width * SIDE / 2, -body.height * SIDE / 2);
        let mut markup = format!(
            r#"<g transform="translate({x} {y})"><path d="{shape}" transform="translate(0 4)" opacity=".22"/><path d="{shape}" fill="{paint}"/>"#
        );
        if let Some(label) = &costume.label {
            let is_full = squares.len() as i64 == body.width * body.height;
            let first = (
                squares[0].0 * SIDE + SIDE / 2,
                squares[0].1 * SIDE + SIDE / 2,
            );
            let (x, y) = if is_full { (-x, -y) } else { first };
            let size = (120.0 / label.chars().count() as f64).min(36.0);
            markup += &text(
                "middle bold light",
                (x as f64, y as f64 + size * 0.35),
                size,
                label,
            );
        }
        markup + "</g>"
    }

    fn is_round(&self, group: usize) -> bool {
        let group = &self.model.game.groups[group];
        group.single && !group.shaped
    }

    /// A piece that stands still, unless `class` animates it.
    pub fn piece(&self, piece: usize, position: Position, class: &str) -> String {
        let (x, y) = trail::middle(&self.plan, &self.model.pieces[piece], position);
        let body = self.body(piece);
        format!("<g class=\"{class}\" transform=\"translate({x} {y})\">{body}</g>\n")
    }

    /// The whole route in the still picture, drawn again beat by beat.
    pub fn trails(&self, script: &Script, legs: &[Vec<Leg>], reel: &mut Reel) -> String {
        let movers = script.route.steps.iter().map(|step| step.action.mover);
        if movers.collect::<hashbrown::HashSet<_>>().len() > MAX_TRACED_MOVERS {
            return String::new();
        }
        let (width, arrows) = (self.plan.at_least(9, 3.0), self.plan.square >= 20.0);
        let mut markup = String::from(r#"<g class="trail">"#);
        if legs.len() <= MAX_FORESHOWN_MOVES {
            markup += &faint(&trail::draw(legs.iter().flatten(), width, false), 0.16);
        }
        for (beat, moves) in script.beats().enumerate() {
            let lines = trail::draw(legs[moves].iter().flatten(), width, arrows);
            put!(markup, "\n<g class=\"{}\">{lines}</g>", reel.reveal(beat));
        }
        markup + "</g>"
    }

    /// Every piece at its start, from where it acts out the route.
    pub fn actors(&self, script: &Script, legs: &[Vec<Leg>], reel: &mut Reel) -> String {
        let mut tracks = vec![Vec::new(); self.model.pieces.len()];
        for (beat, moves) in script.beats().enumerate() {
            let count = moves.len() as f64;
            for (index, legs) in legs[moves].iter().enumerate() {
                for leg in legs.iter().filter(|leg| leg.from != leg.to) {
                    let track: &mut Vec<(f64, String)> = &mut tracks[leg.piece];
                    let stop = |share: f64| {
                        let (x, y) = leg.along(share);
                        (beat as f64 + (index as f64 + share) / count, shifted(x, y))
                    };
                    // Of a beat's many moves, only the first start and the last end are kept.
                    if track.pop_if(|last| last.0 > beat as f64).is_none() {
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
            let start = script.route.start.state.pieces[piece];
            track.dedup();
            let class = if track.is_empty() {
                String::new()
            } else {
                reel.glide(&track)
            };
            if self.model.game.start.is_some() {
                let (x, y) = self.plan.centre(start);
                let radius = Short(self.plan.at_least(12, 4.0) as f64);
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
