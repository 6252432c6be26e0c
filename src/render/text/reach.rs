//! The cells that were reached in a case with no solution, drawn on the board.

use super::glyphs::Glyphs;
use super::grid::{Block, Look, Mark, Painter, flow};
use super::window::Window;
use crate::explain::Reached;
use crate::render::appearance::cells_change;

/// The board, and a copy for each group of pieces; nothing if they are too large.
pub fn draw(glyphs: &Glyphs, reached: &[Reached], painter: Painter) -> Option<String> {
    let shape = glyphs.board.shape;
    let cells = reached.iter().flat_map(|reached| &reached.cells);
    let window = Window::showing(shape, cells.map(|&cell| shape.position(cell as usize)));
    if (reached.is_empty() && !cells_change(glyphs.model.world.rules)) || !window.fits() {
        return None;
    }
    let block = |caption: &str, mark: &dyn Fn(_) -> Mark| {
        Block::captioned(caption, Look::Dim, painter).with_grid(
            &window,
            glyphs.has_floors(),
            painter,
            mark,
        )
    };
    let groups = &glyphs.model.game.groups;
    let maps = reached
        .iter()
        .enumerate()
        .map(|(index, Reached { group, cells, .. })| {
            let caption = group.map_or("reached".into(), |group| {
                format!("reached by {}", groups[group].name)
            });
            block(&caption, &|position| match shape.cell(position) {
                Some(cell) if cells.binary_search(&(cell as u32)).is_ok() => {
                    Mark::new('●', Look::Move(index))
                }
                _ => glyphs.outline(position),
            })
        });
    let board = glyphs
        .has_values()
        .then(|| block("board", &|cell| glyphs.written(cell)));
    let blocks: Vec<_> = board.into_iter().chain(maps).collect();
    Some(flow(&blocks) + &window.legend(shape))
}
