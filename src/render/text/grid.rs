//! Grids of aligned text, and their colours.

use std::ops::Range;

use anstyle::{Ansi256Color, AnsiColor, Style};
use unicode_width::UnicodeWidthStr;

use super::window::Window;
use crate::position::Position;
use crate::render::escape::escape;
use crate::render::hue::Hue;

/// Blocks are set side by side within this many columns.
const PAGE_WIDTH: usize = 80;
const GUTTER: usize = 4;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Look {
    Plain,
    Dim,
    Strong,
    /// An index into `Game::moves`.
    Move(usize),
    Hue(Hue),
    /// A piece that has just moved.
    Moved(Hue),
}

#[derive(Clone, Copy)]
pub struct Painter {
    pub colour: bool,
}

impl Painter {
    pub fn paint(self, text: &str, look: Look) -> String {
        use AnsiColor::{Blue, Cyan, Green, Magenta, Red, Yellow};
        const HUES: [AnsiColor; 6] = [Cyan, Yellow, Magenta, Green, Blue, Red];
        let style = match look {
            _ if !self.colour || text.trim().is_empty() => Style::new(),
            Look::Plain => Style::new(),
            Look::Dim => Style::new().dimmed(),
            Look::Strong => Style::new().bold(),
            Look::Move(rule) => HUES[rule % HUES.len()].on_default().bold(),
            Look::Hue(hue) => Ansi256Color(hue.terminal_index()).on_default().bold(),
            Look::Moved(hue) => Ansi256Color(hue.terminal_index())
                .on_default()
                .bold()
                .underline(),
        };
        format!("{style}{text}{style:#}")
    }
}

/// What one cell shows.
#[derive(Clone)]
pub struct Mark {
    pub text: String,
    pub look: Look,
}

impl Mark {
    pub fn new(text: impl ToString, look: Look) -> Self {
        let text = text.to_string();
        Self { text, look }
    }
}

/// A caption and a grid.
#[derive(Default)]
pub struct Block {
    /// Each line, and its width without its colours.
    lines: Vec<(String, usize)>,
}

impl Block {
    pub fn captioned(caption: &str, look: Look, painter: Painter) -> Self {
        let caption = escape(caption);
        let lines = vec![(painter.paint(&caption, look), caption.width())];
        Self { lines }
    }

    /// Adds the window's floors, one below another. Marks are spaced if there is room or need.
    pub fn with_grid(
        mut self,
        window: &Window,
        has_floors: bool,
        painter: Painter,
        mark: impl Fn(Position) -> Mark,
    ) -> Self {
        let along = |axis: &Range<i64>| axis.clone().step_by(window.scale);
        let row = |floor, row| {
            along(&window.cols)
                .map(|col| mark(Position::new(floor, row, col)))
                .collect()
        };
        let floors: Vec<Vec<Vec<Mark>>> = (window.floors.clone())
            .map(|floor| along(&window.rows).map(|at| row(floor, at)).collect())
            .collect();
        let marks = || floors.iter().flatten().flatten();
        let widest = marks().map(|mark| mark.text.width()).max().unwrap_or(1);
        let is_spaced = window.width() * (widest + 1) <= PAGE_WIDTH + 1
            || marks().any(|mark| mark.text.chars().nth(1).is_some());
        let gap = if is_spaced { " " } else { "" };
        let width = window.width() * (widest + gap.len()) - gap.len();
        for (rows, floor) in floors.iter().zip(window.floors.clone()) {
            if has_floors {
                let caption = Self::captioned(&format!("floor {floor}"), Look::Dim, painter);
                self.lines.extend(caption.lines);
            }
            for row in rows {
                let padded = |mark: &Mark| {
                    " ".repeat(widest - mark.text.width()) + &painter.paint(&mark.text, mark.look)
                };
                let marks: Vec<_> = row.iter().map(padded).collect();
                self.lines.push((marks.join(gap), width));
            }
        }
        self
    }

    /// Adds each text, which may have several lines.
    pub fn with_text(mut self, texts: &[String]) -> Self {
        let lines = texts.iter().flat_map(|text| text.lines()).map(escape);
        (self.lines).extend(lines.map(|line| (line.to_string(), line.width())));
        self
    }

    pub fn width(&self) -> usize {
        self.lines
            .iter()
            .map(|&(_, width)| width)
            .max()
            .unwrap_or(0)
    }
}

/// Sets blocks in columns, as many across as the page holds.
pub fn flow(blocks: &[Block]) -> String {
    let pitches = |across: usize| -> Vec<usize> {
        let column = |first: usize| blocks[first..].iter().step_by(across).map(Block::width);
        (0..across)
            .map(|first| column(first).max().unwrap_or(0) + GUTTER)
            .collect()
    };
    let fits = |pitches: &Vec<usize>| pitches.iter().sum::<usize>() <= PAGE_WIDTH + GUTTER;
    let pitches = (2..=blocks.len())
        .map(pitches)
        .take_while(fits)
        .last()
        .unwrap_or_else(|| pitches(1));
    let bands = blocks
        .chunks(pitches.len())
        .map(|band| side_by_side(band, &pitches));
    bands.collect::<Vec<_>>().join("\n")
}

fn side_by_side(blocks: &[Block], pitches: &[usize]) -> String {
    let height = blocks.iter().map(|block| block.lines.len()).max();
    let mut lines = vec![String::new(); height.unwrap_or(0)];
    for (block, pitch) in blocks.iter().zip(pitches) {
        for (index, line) in lines.iter_mut().enumerate() {
            let (text, width) = block.lines.get(index).cloned().unwrap_or_default();
            *line += &format!("{text}{}", " ".repeat(pitch - width));
        }
    }
    lines
        .iter()
        .map(|line| format!("{}\n", line.trim_end()))
        .collect()
}
