//! The line that each piece leaves, move by move.

use hashbrown::HashSet;

use super::frames::played_stages;
use super::layout::{Layout, Point, SIDE};
use super::markup::{MUTED, line_colour, move_colour};
use crate::model::{Model, Piece};
use crate::position::Position;
use crate::render::piece_style::PieceStyle;
use crate::render::stages::Stage;
use crate::search::Route;

/// How far right of the centre line a piece keeps, if it ever turns back along its own track.
const LANE: f64 = 15.0;

/// One piece's part in one stage of a turn.
#[derive(Clone, Copy)]
pub struct Leg {
    pub piece: usize,
    /// The shares of the turn's time at which it begins and ends.
    pub during: [f64; 2],
    pub colour: &'static str,
    pub from: Point,
    pub to: Point,
    /// The control point of a leap's curve.
    pub bend: Option<Point>,
    /// Where the line begins and ends, which may be beside `from` and `to`.
    pub ends: [Point; 2],
    /// The end of the piece's last line, if this one begins elsewhere.
    pub join: Option<Point>,
    pub changes_floor: bool,
}

/// The middle of a piece's bounding box.
pub fn middle(layout: &Layout, piece: &Piece, position: Position) -> Point {
    let (x, y) = layout.centre(position);
    (
        x + (piece.width - 1) * SIDE / 2,
        y + (piece.height - 1) * SIDE / 2,
    )
}

/// The legs of each turn. A piece that stays has a leg of no length.
pub fn legs(model: &Model, layout: &Layout, styles: &[PieceStyle], route: &Route) -> Vec<Vec<Leg>> {
    let mut before = &route.start.state.pieces;
    let mut moves = Vec::new();
    // Slides that cross again and again can be told apart only as curves.
    let is_crowded = is_crowded(model, layout, route);
    for step in &route.steps {
        let (stages, mut legs) = (played_stages(model, step), Vec::new());
        for (index, stage) in stages.iter().enumerate() {
            let (action, after) = (stage.action, &stage.node.state.pieces);
            let slides = model.rule(action).slides() || stage.is_forced;
            let leg = |piece: usize| {
                let [from, to] =
                    [before, after].map(|at| middle(layout, &model.pieces[piece], at[piece]));
                let changes_floor = before[piece].floor != after[piece].floor;
                let length = (to.0 - from.0).abs().max((to.1 - from.1).abs());
                let leaps = if slides { is_crowded } else { length > SIDE };
                Leg {
                    piece,
                    during: [index, index + 1].map(|at| at as f64 / stages.len() as f64),
                    colour: leg_colour(model, stage, piece, styles),
                    from,
                    to,
                    bend: (leaps || changes_floor).then(|| bend(from, to)),
                    ends: [from, to],
                    join: None,
                    changes_floor,
                }
            };
            let stays = |piece| action.mover == Some(piece) && !stage.is_forced;
            let acts = |&piece: &usize| before[piece] != after[piece] || stays(piece);
            legs.extend((0..after.len()).filter(acts).map(leg));
            before = after;
        }
        moves.push(legs);
    }
    if layout.is_detailed() {
        keep_right(&mut moves, model.pieces.len());
    }
    moves
}

/// The move's colour where the player moves the piece, and otherwise the piece's own.
fn leg_colour(model: &Model, stage: &Stage, piece: usize, styles: &[PieceStyle]) -> &'static str {
    if !stage.is_forced && !stage.action.pushed.contains(&piece) {
        move_colour(stage.action.rule)
    } else if model.pieces[piece].group.is_some() {
        line_colour(styles[piece].hue)
    } else {
        MUTED
    }
}

fn bend(from: Point, to: Point) -> Point {
    let (across, down) = (to.0 - from.0, to.1 - from.1);
    (
        from.0 + across / 2 + down / 5,
        from.1 + down / 2 - across / 5,
    )
}

fn unit(from: Point, to: Point) -> (f64, f64) {
    let (x, y) = ((to.0 - from.0) as f64, (to.1 - from.1) as f64);
    let length = libm::hypot(x, y).max(1.0);
    (x / length, y / length)
}

/// Parts the way there from the way back.
fn keep_right(moves: &mut [Vec<Leg>], pieces: usize) {
    let mut journeys: Vec<Vec<&mut Leg>> = (0..pieces).map(|_| Vec::new()).collect();
    for leg in moves.iter_mut().flatten() {
        if leg.from != leg.to && leg.bend.is_none() {
            journeys[leg.piece].push(leg);
        }
    }
    let beside =
        |at: Point, (x, y): (f64, f64)| (at.0 - (y * LANE) as i64, at.1 + (x * LANE) as i64);
    for mut journey in journeys {
        let taken: HashSet<_> = journey.iter().map(|leg| (leg.from, leg.to)).collect();
        if !taken.iter().any(|&(from, to)| taken.contains(&(to, from))) {
            continue;
        }
        for leg in &mut journey {
            leg.ends = leg.ends.map(|end| beside(end, unit(leg.from, leg.to)));
        }
        for next in 1..journey.len() {
            let (last, leg) = (*journey[next - 1], *journey[next]);
            let (was, is) = (unit(last.from, last.to), unit(leg.from, leg.to));
            let agreement = 1.0 + was.0 * is.0 + was.1 * is.1;
            if last.to == leg.from && agreement > 0.5 {
                let mitre = ((was.0 + is.0) / agreement, (was.1 + is.1) / agreement);
                journey[next - 1].ends[1] = beside(leg.from, mitre);
                journey[next].ends[0] = beside(leg.from, mitre);
            } else if last.to == leg.from {
                journey[next].join = Some(last.ends[1]);
            }
        }
    }
}

impl Leg {
    /// On the centre line, in another colour.
    pub fn plain(self, colour: &'static str) -> Self {
        Self {
            colour,
            ends: [self.from, self.to],
            join: None,
            ..self
        }
    }

    /// Where the piece is after this share of the leg.
    pub fn along(&self, share: f64) -> (f64, f64) {
        curve([self.from, self.to], self.bend, share)
    }

    pub fn arrowhead(&self, size: f64) -> String {
        let (x, y) = curve(self.ends, self.bend, 0.5);
        let (along, down) = unit(self.ends[0], self.ends[1]);
        let corner = |ahead: f64, aside: f64| {
            let (ahead, aside) = (ahead * size, aside * size);
            let at = [
                x + along * ahead - down * aside,
                y + down * ahead + along * aside,
            ];
            format!("{} {}", at[0].round(), at[1].round())
        };
        format!(
            "M{} {} {}z",
            corner(1.0, 0.0),
            corner(-0.6, 0.95),
            corner(-0.6, -0.95)
        )
    }
}

fn curve([from, to]: [Point; 2], bend: Option<Point>, share: f64) -> (f64, f64) {
    let bend = bend.unwrap_or((from.0.midpoint(to.0), from.1.midpoint(to.1)));
    let rest = 1.0 - share;
    let mix = |a: i64, b: i64, c: i64| {
        rest * rest * a as f64 + 2.0 * rest * share * b as f64 + share * share * c as f64
    };
    (mix(from.0, bend.0, to.0), mix(from.1, bend.1, to.1))
}

/// The only piece stops on most of the board's cells, and on some of them again.
pub fn is_crowded(model: &Model, layout: &Layout, route: &Route) -> bool {
    let actions = route.steps.iter().map(|step| &step.action);
    let stops: Vec<_> = actions
        .filter(|action| action.from != action.to)
        .map(|action| action.to)
        .collect();
    model.pieces.len() == 1
        && stops.len() >= 10
        && stops.len() * 4 > layout.shape.cells() * 3
        && stops.len() > stops.iter().collect::<HashSet<_>>().len()
}
