//! One piece's route, or its arrival at each cell, drawn on the board.

use hashbrown::HashMap;

use super::glyphs::Glyphs;
use super::grid::{Block, Look, Mark, Painter, flow};
use super::window::{TOO_LARGE, WIDEST, Window};
use crate::board::Distances;
use crate::model::Action;
use crate::plural::counted;
use crate::position::Position;
use crate::search::Route;

/// Numbers are drawn only while they keep a row this narrow.
const WIDEST_NUMBERED: usize = 100;

type Marks = HashMap<Position, Mark>;

/// Numbers the cells by move where there is room, and otherwise draws arrows.
pub fn route(glyphs: &Glyphs, route: &Route, painter: Painter) -> String {
    let shape = glyphs.board.shape;
    let start = route.start.state.pieces[0];
    let stops = route.steps.iter().map(|step| step.action.to);
    let mut window = Window::showing(shape, std::iter::once(start).chain(stops));
    if window.fits()
        && window.width() * (route.steps.len().to_string().len() + 1) <= WIDEST_NUMBERED
    {
        return numbered(glyphs, route, &window, painter) + &window.legend(shape);
    }
    while !window.fits() {
        if window.scale >= shape.height.max(shape.width) {
            return TOO_LARGE.into();
        }
        window.scale += 1 + window.scale / 16;
    }
    let marks = arrows(route, &window);
    let ground = |cell| match glyphs.ground(cell) {
        _ if window.scale > 1 => overview(glyphs, &window, cell),
        mark if mark.text.len() > 1 || !glyphs.board.holds_chars => glyphs.outline(cell),
        mark => Mark {
            look: Look::Dim,
            ..mark
        },
    };
    let mark = |cell| marks.get(&cell).cloned().unwrap_or_else(|| ground(cell));
    let map = Block::captioned("route, from ○ to ●", Look::Dim, painter).with_grid(
        &window,
        glyphs.has_floors(),
        painter,
        mark,
    );
    flow(&[map]) + &window.legend(shape)
}

fn numbered(glyphs: &Glyphs, route: &Route, window: &Window, painter: Painter) -> String {
    let mut marks = Marks::new();
    let start = route.start.state.pieces[0];
    marks.insert(start, Mark::new(0, Look::Strong));
    let moves = route.steps.iter().map(|step| &step.action).zip(1..);
    let mut returns = false;
    for (action, number) in moves.clone().filter(|(action, _)| action.from != action.to) {
        match marks.get_mut(&action.to) {
            None => drop(marks.insert(action.to, Mark::new(number, Look::Move(action.rule)))),
            Some(mark) if mark.text.ends_with('+') => {}
            Some(mark) => {
                mark.text.push('+');
                returns = true;
            }
        }
    }
    for (action, _) in moves {
        for cell in passed(action).skip(1) {
            marks
                .entry(cell)
                .or_insert_with(|| Mark::new(stroke(action.dir), Look::Move(action.rule)));
        }
    }
    let mark = |cell| {
        marks
            .get(&cell)
            .cloned()
            .unwrap_or_else(|| glyphs.outline(cell))
    };
    let legend = if returns {
        "A cell with + is entered again later.\n"
    } else {
        ""
    };
    flow(&beside_board(glyphs, "route", window, painter, mark)) + legend
}

/// Numbers on a board of numbers would be mistaken for its values, so the two are drawn apart.
fn beside_board(
    glyphs: &Glyphs,
    caption: &str,
    window: &Window,
    painter: Painter,
    mark: impl Fn(Position) -> Mark,
) -> Vec<Block> {
    let block = |caption, mark: &dyn Fn(Position) -> Mark| {
        Block::captioned(caption, Look::Dim, painter).with_grid(
            window,
            glyphs.has_floors(),
            painter,
            mark,
        )
    };
    let board = glyphs
        .has_values()
        .then(|| block("board", &|cell| glyphs.ground(cell)));
    let board = board.filter(|board| board.width() <= WIDEST);
    board.into_iter().chain([block(caption, &mark)]).collect()
}

/// The cells that a move leaves: its first, and those that a slider crosses.
fn passed(action: &Action) -> impl Iterator<Item = Position> {
    let ray = std::iter::successors(Some(action.from), |&cell| Some(cell + action.dir));
    ray.take(if action.from == action.to {
        0
    } else {
        action.steps as usize
    })
}

fn arrows(route: &Route, window: &Window) -> Marks {
    let mut marks = Marks::new();
    for action in route.steps.iter().map(|step| &step.action) {
        for cell in passed(action) {
            let mark = marks.entry(window.corner(cell));
            mark.or_insert_with(|| Mark::new(arrow(action.dir), Look::Move(action.rule)));
        }
    }
    for (node, sign) in [(&route.start, '○'), (route.end(), '●')] {
        marks.insert(
            window.corner(node.state.pieces[0]),
            Mark::new(sign, Look::Strong),
        );
    }
    marks
}

/// Solid if most of a sample of the mark's cells are.
fn overview(glyphs: &Glyphs, window: &Window, corner: Position) -> Mark {
    let offsets = (0..window.scale as i64).step_by(window.scale.div_ceil(8));
    let cells = offsets.clone().flat_map(|row| {
        offsets
            .clone()
            .map(move |col| corner + Position::flat(row, col))
    });
    let cells = cells.filter(|&cell| glyphs.board.shape.cell(cell).is_some());
    let (solid, open): (Vec<_>, Vec<_>) = cells.partition(|&cell| glyphs.is_solid(cell));
    glyphs.outline(if solid.len() > open.len() {
        solid[0]
    } else {
        open[0]
    })
}

fn arrow(direction: Position) -> char {
    const ARROWS: [[char; 3]; 3] = [['↖', '↑', '↗'], ['←', '•', '→'], ['↙', '↓', '↘']];
    let side = |distance: i64| (distance.signum() + 1) as usize;
    match direction.floor {
        1.. => '▲',
        0 => ARROWS[side(direction.row)][side(direction.col)],
        _ => '▼',
    }
}

fn stroke(direction: Position) -> char {
    match arrow(direction) {
        '←' | '→' => '─',
        '↑' | '↓' => '│',
        '↖' | '↘' => '╲',
        '↗' | '↙' => '╱',
        vertical => vertical,
    }
}

/// For a puzzle with no goal.
pub fn arrival(glyphs: &Glyphs, arrival: &Distances, painter: Painter) -> String {
    let shape = glyphs.board.shape;
    let costs = (0..shape.cells()).filter_map(|cell| arrival.get(cell));
    let (least, latest) = (
        costs.clone().min().unwrap_or(0),
        costs.clone().max().unwrap_or(0),
    );
    let (reached, digits) = (
        costs.count(),
        least.to_string().len().max(latest.to_string().len()),
    );
    let total = &glyphs.model.game.totals[0].name;
    let summary = format!(
        "Reached {reached} of {}, the last at {total} {latest}.\n",
        counted(shape.cells(), "cell")
    );
    let window = Window::whole(shape);
    if !window.fits() || window.width() * (digits + 1) > WIDEST {
        return summary + TOO_LARGE;
    }
    let mark = |position| match shape.cell(position).and_then(|cell| arrival.get(cell)) {
        Some(0) => Mark::new(0, Look::Strong),
        Some(cost) => Mark::new(cost, Look::Move(0)),
        None => glyphs.outline(position),
    };
    format!(
        "{summary}\n{}",
        flow(&beside_board(glyphs, "arrival", &window, painter, mark))
    )
}
