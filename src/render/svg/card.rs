//! One case: its heading, its board or chain of states, its legend and its timeline.

use super::animation::Animation;
use super::board::BoardDrawing;
use super::frames::Frames;
use super::legend::{self, Key, Swatch};
use super::markup::{Block, PAPER, RULE, clipped, move_colour, put, rect, text, text_width};
use super::{Subject, captions, chain, overlay, storyboard, timeline, trail};
use crate::diagnostic::Fallible;
use crate::model::{Model, State};
use crate::plural::counted;
use crate::render::appearance::{cells_change, first_state};
use crate::render::explanation;

const MARGIN: f64 = 32.0;
const SPACING: f64 = 24.0;
const NARROWEST: f64 = 560.0;
const MAX_SHOWN_STARTS: usize = 200;

pub struct Card {
    pub markup: String,
    pub css: String,
    pub width: f64,
    pub height: f64,
}

pub fn draw(subject: &Subject, number: usize) -> Fallible<Card> {
    let model = subject.solved.model;
    let frames = subject.solved.outcome.route.as_ref().map(Frames::new);
    let (mut animation, start) = match &frames {
        Some(frames) => (
            Animation::new(number, frames.ticks().len(), frames.pace(model)),
            None,
        ),
        None => (
            Animation::new(number, overlay::ARRIVAL_BANDS, 1.0),
            first_state(model)?,
        ),
    };
    let moments = frames.iter().flat_map(|frames| frames.moments(model));
    let moments = moments.map(|(time, node)| (time, &node.state));
    let moments: Vec<_> = moments
        .chain(start.iter().map(|start| (0.0, start)))
        .collect();
    let board = BoardDrawing::new(model, &moments, animation.name())?;
    let width = board
        .as_ref()
        .map_or(0.0, BoardDrawing::width)
        .ceil()
        .max(NARROWEST);
    let mut blocks = vec![heading(subject, width)];
    blocks.push(captions::draw(model, &moments, &mut animation, width)?);
    match (&frames, board) {
        (Some(frames), board) => {
            blocks.extend(solution(model, board, frames, &mut animation, width)?)
        }
        (None, Some(board)) => {
            blocks.extend(without_route(
                subject,
                board,
                start.as_ref(),
                &mut animation,
                width,
            ));
        }
        (None, None) => {}
    }
    blocks.extend(
        subject
            .explanation
            .map(|why| notes(&explanation::sentences(subject.solved.model, why), width)),
    );
    let (mut body, mut y) = (String::new(), MARGIN);
    for Block { markup, height } in blocks.iter().filter(|block| block.height > 0.0) {
        put!(
            body,
            "<g transform=\"translate({MARGIN} {y})\">\n{markup}\n</g>\n"
        );
        y += height + SPACING;
    }
    let (width, height) = (width + 2.0 * MARGIN, y - SPACING + MARGIN);
    let paint = format!(r#"fill="{PAPER}" stroke="{RULE}""#);
    Ok(Card {
        markup: rect((0.5, 0.5), (width - 1.0, height - 1.0), 18.0, &paint) + "\n" + &body,
        css: animation.css,
        width,
        height,
    })
}

fn heading(subject: &Subject, width: f64) -> Block {
    let answer = subject
        .solved
        .answer
        .lines()
        .collect::<Vec<_>>()
        .join(" · ");
    let size = if text_width(&answer, 26.0) < width * 0.3 {
        26.0
    } else {
        15.0
    };
    let answer = clipped(&answer, size, width * 0.42);
    let room = width - text_width(&answer, size).max(50.0) - 16.0;
    let title = subject.solved.model.world.rules.heading();
    let title_size = (room / text_width(title, 1.0)).clamp(15.0, 22.0).floor();
    let verdict = match (
        &subject.solved.outcome.route,
        &subject.solved.outcome.findings,
    ) {
        (Some(route), _) => Some(format!("solved in {}", counted(route.steps.len(), "move"))),
        (None, None) if subject.solved.outcome.unbounded => Some("no bound".into()),
        (None, None) => Some("no solution".into()),
        (None, Some(_)) => None,
    };
    let caption: Vec<_> = subject.names.iter().cloned().chain(verdict).collect();
    let lines = [
        text(
            "bold ink",
            (0.0, 20.0),
            title_size,
            &clipped(title, title_size, room),
        ),
        text(
            "muted",
            (0.0, 41.0),
            14.0,
            &clipped(&caption.join(" · "), 14.0, width - 60.0),
        ),
        text("end bold ink", (width, 21.0), size, &answer),
        text("end muted", (width, 41.0), 14.0, "answer"),
    ];
    Block {
        markup: lines.join("\n"),
        height: 44.0,
    }
}

fn solution(
    model: &Model,
    board: Option<BoardDrawing>,
    frames: &Frames,
    animation: &mut Animation,
    width: f64,
) -> Fallible<Vec<Block>> {
    let mut keys = move_keys(model, frames);
    let (mut blocks, mut panels) = (Vec::new(), None);
    let is_told_by_board = !model.pieces.is_empty() || cells_change(model.world.rules);
    if let Some(mut board) = board {
        let legs = trail::legs(model, &board.layout, board.styles(), frames.route);
        keys.extend(board.piece_keys());
        keys.append(&mut board.terrain.keys);
        let under = [
            board.changing_cells(animation, &mut keys),
            overlay::deadline(&board, frames, animation, &mut keys),
            board.trails(frames, &legs, animation),
        ];
        let over =
            board.moving_pieces(frames, &legs, animation) + &board.choices(frames, animation);
        blocks.push(board.block(&under.concat(), &over, width));
        panels = storyboard::draw(&board, frames, &legs, width)?;
    }
    if !is_told_by_board {
        blocks.push(chain::draw(model, frames, animation, width)?);
    }
    blocks.push(legend::draw(&keys, width));
    blocks.push(timeline::draw(model, frames, animation, width)?);
    blocks.extend(panels);
    Ok(blocks)
}

fn move_keys(model: &Model, frames: &Frames) -> Vec<Key> {
    let rules = model.game.moves.iter().zip(frames.uses(model)).enumerate();
    let keys = rules.map(|(index, (rule, uses))| {
        Key::new(
            Swatch::Line(move_colour(index)),
            format!("{} × {uses}", rule.name),
        )
    });
    keys.collect()
}

/// The board of a case with no route: what can be reached, and from where.
fn without_route(
    subject: &Subject,
    mut board: BoardDrawing,
    start: Option<&State>,
    animation: &mut Animation,
    width: f64,
) -> [Block; 2] {
    let model = subject.solved.model;
    let mut keys = board.piece_keys();
    let findings = subject.solved.outcome.findings.as_ref();
    let under = match (
        findings.and_then(|found| found.arrival.as_ref()),
        subject.explanation,
    ) {
        (Some(costs), _) => overlay::arrival(&mut board, costs, animation, &mut keys),
        (None, Some(why)) => overlay::reach(&board, &why.reached, &mut keys),
        (None, None) => String::new(),
    };
    keys.append(&mut board.terrain.keys);
    let pieces: String = match &model.game.start {
        Some(start) => {
            let place = model.world.evaluator().place(start).into_iter();
            let few: Vec<_> = place
                .filter(|place| place.cells().len() <= MAX_SHOWN_STARTS)
                .collect();
            let starts = few.iter().flat_map(|place| place.positions());
            starts.map(|start| board.piece(0, start, "")).collect()
        }
        None => {
            let at = |piece: usize| start.map_or(model.pieces[piece].start, |it| it.pieces[piece]);
            (0..model.pieces.len())
                .map(|piece| board.piece(piece, at(piece), ""))
                .collect()
        }
    };
    [
        board.block(&under, &pieces, width),
        legend::draw(&keys, width),
    ]
}

fn notes(sentences: &[String], width: f64) -> Block {
    const FONT: f64 = 14.0;
    let mut block = Block::default();
    for sentence in sentences {
        let line = clipped(&sentence.replace('`', ""), FONT * 0.9, width);
        block.markup += &text("ink", (0.0, block.height + FONT), FONT, &line);
        block.height += FONT * 1.6;
    }
    block
}
