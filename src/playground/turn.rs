//! What the page shows of a session.

use serde::Serialize;

use super::gestures::landing;
use super::scene::{Label, Scene, Sketch};
use super::solve::start_scene;
use crate::diagnostic::Fallible;
use crate::play::{Entry, Pick, Session, Tone};
use crate::position::Position;

/// Marking more cells than this would say nothing.
const MOST_TARGETS: usize = 24;
const MOST_BUTTONS: usize = 200;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Turn {
    scene: Scene,
    cases: usize,
    buttons: Vec<Button>,
    targets: Vec<usize>,
    marked: Vec<usize>,
    held: Option<usize>,
    starts: usize,
    solved: bool,
    has_arrows: bool,
    tone: Tone,
    notice: String,
    wants_search: bool,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Button {
    entry: usize,
    words: String,
    digit: Option<char>,
    is_marked: bool,
}

impl Turn {
    pub fn new(session: &mut Session, cases: usize) -> Fallible<Self> {
        let scene = stages_left(session)?;
        let (menu, (tone, notice)) = (session.menu(), session.notice());
        let moves = menu.iter().filter(|entry| entry.cell().is_none());
        let targets = moves
            .take(MOST_TARGETS + 1)
            .flat_map(|entry| cells_of(session, entry));
        let mut targets = numbered(session, targets);
        if targets.len() > MOST_TARGETS {
            targets.clear();
        }
        let hinted = session
            .mark()
            .into_iter()
            .flat_map(|mark| cells_of(session, &menu[mark]));
        let picked = session.picked().iter().filter_map(|pick| match pick {
            Pick::Cell(cell) => Some(*cell),
            _ => None,
        });
        Ok(Self {
            scene,
            cases,
            buttons: buttons(session),
            targets,
            marked: numbered(session, hinted.chain(picked).chain(session.cursor())),
            held: session.piece.filter(|_| session.movers().len() > 1),
            starts: session.starts.len(),
            solved: session.solved,
            has_arrows: !session.model.pieces.is_empty() || menu.iter().any(has_arrow),
            tone,
            notice,
            wants_search: session.wants_search(),
        })
    }
}

/// A frame for each stage of the last move that has not been shown.
fn stages_left(session: &mut Session) -> Fallible<Scene> {
    let (model, appearance) = (session.model, session.appearance.clone());
    let mut sketch = Sketch::of(model, appearance.as_ref());
    while let Some(shown) = session.shown() {
        let label = Label::of(session.values());
        sketch.add_state(model, appearance.as_ref(), &shown.node, label)?;
        if !session.is_mid_turn() {
            return Ok(sketch.finish());
        }
        session.show_next_stage()?;
    }
    start_scene(model)
}

fn has_arrow(entry: &Entry) -> bool {
    entry.key.is_some_and(|key| !key.is_ascii_digit())
}

/// For the entries that neither an arrow nor the cursor stands for.
fn buttons(session: &Session) -> Vec<Button> {
    let entries = session.menu().iter().enumerate();
    let listed = entries.filter(|(_, entry)| !has_arrow(entry) && entry.cell().is_none());
    let button = |(index, entry): (usize, &Entry)| Button {
        entry: index,
        words: session.describe_entry(entry),
        digit: entry.key,
        is_marked: session.mark() == Some(index),
    };
    listed.take(MOST_BUTTONS).map(button).collect()
}

fn cells_of(session: &Session, entry: &Entry) -> Vec<Position> {
    let moved = || landing(session.model, &session.moves[entry.step]);
    entry.cell().map_or_else(moved, |cell| vec![cell])
}

fn numbered(session: &Session, positions: impl Iterator<Item = Position>) -> Vec<usize> {
    let shape = session
        .appearance
        .as_ref()
        .map(|appearance| appearance.input.shape);
    positions.filter_map(|at| shape?.cell(at)).collect()
}
