//! States as the page draws them: a few looks, and for each state the cells that took another.

use std::rc::Rc;

use hashbrown::HashMap;
use serde::Serialize;

use crate::board::Shape;
use crate::diagnostic::Fallible;
use crate::model::{Model, Node};
use crate::position::Position;
use crate::render::appearance::{Appearance, Glyph, Ground, Snapshot, cells_change};
use crate::render::hue::Hue;
use crate::rules::Rules;

const MOST_CELLS: usize = 250_000;
const MOST_FRAMES: usize = 10_000;
/// Cells and pieces looked at, over all frames.
const MOST_WORK: usize = 20_000_000;

#[derive(Clone, Default, Serialize)]
pub struct Scene {
    shape: Option<Size>,
    looks: Vec<Look>,
    pieces: Vec<Piece>,
    frames: Vec<Frame>,
    note: Option<String>,
}

#[derive(Clone, Serialize)]
struct Size {
    floors: usize,
    height: usize,
    width: usize,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash, Serialize)]
pub struct Look {
    ground: &'static str,
    tint: Option<Hue>,
    #[serde(serialize_with = "as_text")]
    glyph: Option<Glyph>,
    hue: Option<Hue>,
    pub goal: Option<Hue>,
    closed: bool,
}

#[derive(Clone, Serialize)]
pub struct Piece {
    hue: Hue,
    label: Option<String>,
    leading: bool,
    offsets: Vec<[i64; 3]>,
}

#[derive(Clone, Default, Serialize)]
pub struct Frame {
    changes: Vec<usize>,
    pieces: Vec<[i64; 3]>,
    home: Vec<usize>,
    captions: Vec<String>,
    #[serde(flatten)]
    label: Label,
}

/// What is said of a state.
#[derive(Clone, Default, Serialize)]
pub struct Label {
    pub facts: Vec<(String, String)>,
    pub turn: usize,
    #[serde(rename = "move")]
    pub action: Option<String>,
    pub forced: bool,
}

/// JavaScript's numbers would round a large one.
fn as_text<S: serde::Serializer>(glyph: &Option<Glyph>, out: S) -> Result<S::Ok, S::Error> {
    glyph.map(|glyph| glyph.to_string()).serialize(out)
}

fn triple(Position { floor, row, col }: Position) -> [i64; 3] {
    [floor, row, col]
}

impl Label {
    pub fn of(values: Vec<(&str, String)>) -> Self {
        let facts = values
            .into_iter()
            .map(|(name, value)| (name.to_owned(), value));
        Self {
            facts: facts.collect(),
            ..Self::default()
        }
    }
}

impl Look {
    pub fn floor(glyph: Option<Glyph>) -> Self {
        Self {
            ground: "floor",
            tint: None,
            glyph,
            hue: None,
            goal: None,
            closed: false,
        }
    }

    pub fn of(rules: &Rules, snapshot: &Snapshot, cell: usize) -> Self {
        let seen = snapshot.cell(cell);
        let (ground, tint) = match seen.ground {
            Ground::Void => ("void", None),
            Ground::Floor => ("floor", None),
            Ground::Tile(tile) => ("tile", Some(Hue::of_tile(rules, tile))),
            Ground::Sink(_) => ("sink", None),
            Ground::Solid(tile) => ("solid", Hue::named(&rules.tiles[tile].name)),
        };
        // The goal's own mark says enough of a tile that is there to be the goal.
        let tint = tint.filter(|_| seen.goal.is_none());
        Self {
            ground,
            tint,
            hue: seen.hue,
            goal: seen.goal,
            ..Self::floor(seen.glyph)
        }
    }

    /// Says when the cell is reached, in place of its value, which could be taken for a time.
    pub fn reached(self, time: Option<Glyph>) -> Self {
        let (ground, tint) = match time {
            Some(_) => ("tile", Some(Hue::Blue)),
            None => (self.ground, self.tint),
        };
        Self {
            ground,
            tint,
            glyph: time,
            hue: None,
            ..self
        }
    }

    /// A blank that is no part of the floor is still a cell to paint.
    pub fn visible(self) -> Self {
        if self.ground == "void" {
            Self::floor(None)
        } else {
            self
        }
    }
}

impl Piece {
    pub fn new(appearance: &Appearance, index: usize, offsets: &[Position]) -> Self {
        let style = appearance.styles[index].clone();
        Self {
            hue: style.hue,
            label: style.label,
            leading: style.leading,
            offsets: offsets.iter().copied().map(triple).collect(),
        }
    }
}

/// Gathers the frames of a scene.
#[derive(Default)]
pub struct Sketch {
    scene: Scene,
    numbers: HashMap<Look, usize>,
    /// The number of each cell's look in the last frame.
    cells: Vec<usize>,
    work: usize,
}

impl Sketch {
    /// Has no board if that is too large.
    pub fn new(shape: Option<Shape>, pieces: Vec<Piece>) -> Self {
        let mut sketch = Self::default();
        match shape {
            Some(shape) if shape.cells() > MOST_CELLS => {
                sketch.scene.note = Some(format!(
                    "A board of more than {MOST_CELLS} cells is not drawn."
                ));
            }
            Some(
                shape @ Shape {
                    floors,
                    height,
                    width,
                },
            ) => {
                sketch.scene.shape = Some(Size {
                    floors,
                    height,
                    width,
                });
                sketch.scene.pieces = pieces;
                sketch.cells = vec![0; shape.cells()];
            }
            None => {}
        }
        sketch
    }

    pub fn of(model: &Model, appearance: Option<&Rc<Appearance>>) -> Self {
        let pieces = model.pieces.iter().enumerate();
        let pieces = pieces
            .filter_map(|(index, piece)| Some(Piece::new(appearance?, index, &piece.offsets)));
        Self::new(
            appearance.map(|appearance| appearance.input.shape),
            pieces.collect(),
        )
    }

    pub fn is_full(&self) -> bool {
        self.scene.frames.len() >= MOST_FRAMES || self.work > MOST_WORK
    }

    /// Adds a frame with these cells, and pieces that the goal does not yet want.
    pub fn add_cells(&mut self, pieces: &[Position], look: impl Fn(usize) -> Look) {
        let changes = self.repaint(look);
        let pieces = pieces.iter().copied().map(triple).collect();
        self.scene.frames.push(Frame {
            changes,
            pieces,
            ..Frame::default()
        });
    }

    pub fn add_state(
        &mut self,
        model: &Model,
        appearance: Option<&Rc<Appearance>>,
        node: &Node,
        label: Label,
    ) -> Fallible<()> {
        let (rules, state) = (model.world.rules, &node.state);
        let mut frame = Frame {
            captions: model.captions(state)?,
            label,
            ..Frame::default()
        };
        if let Some(appearance) = appearance.filter(|_| !self.cells.is_empty()) {
            let snapshot = Snapshot::new(appearance, model, state)?;
            let deadline = appearance.deadline.as_ref();
            if self.scene.frames.is_empty() || deadline.is_some() || cells_change(rules) {
                frame.changes = self.repaint(|cell| Look {
                    closed: deadline.is_some_and(|deadline| deadline.has_closed(cell, node)),
                    ..Look::of(rules, &snapshot, cell)
                });
            }
            let is_home = |&index: &usize| {
                let mut cells = model.pieces[index].cells(state.pieces[index]);
                cells.all(|at| {
                    appearance
                        .input
                        .shape
                        .cell(at)
                        .is_some_and(|cell| snapshot.wants(index, cell))
                })
            };
            frame.home = (0..state.pieces.len()).filter(is_home).collect();
            frame.pieces = state.pieces.iter().copied().map(triple).collect();
        }
        self.work += 20 * (frame.pieces.len() + frame.label.facts.len());
        self.scene.frames.push(frame);
        Ok(())
    }

    fn repaint(&mut self, look: impl Fn(usize) -> Look) -> Vec<usize> {
        let (looks, mut changes) = (&mut self.scene.looks, Vec::new());
        for (cell, shown) in self.cells.iter_mut().enumerate() {
            let look = look(cell);
            if looks.get(*shown) != Some(&look) {
                *shown = *self.numbers.entry(look).or_insert_with(|| {
                    looks.push(look);
                    looks.len() - 1
                });
                changes.extend([cell, *shown]);
            }
        }
        self.work += self.cells.len();
        changes
    }

    pub fn note(&mut self, note: String) {
        self.scene.note.get_or_insert(note);
    }

    pub fn finish(self) -> Scene {
        self.scene
    }
}
