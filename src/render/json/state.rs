//! A state, and the values in it, as JSON.

use std::collections::BTreeMap;

use serde::Serialize;
use serde_json::Value as Json;

use super::Fields;
use crate::board::{Board, Shape};
use crate::diagnostic::Fallible;
use crate::model::{self, List, Model, Totals, Value};
use crate::position::Position;
use crate::render::appearance::{Glyph, paints_cells};
use crate::render::words;
use crate::rules::{Colour, Rules};

#[derive(Serialize)]
pub struct State {
    positions: Vec<Vec<i64>>,
    variables: Fields<Json>,
    totals: Fields<Json>,
    #[serde(skip_serializing_if = "Option::is_none")]
    board: Option<Json>,
    #[serde(skip_serializing_if = "Option::is_none")]
    shown: Option<Vec<Shown>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    captions: Vec<String>,
}

#[derive(Serialize)]
struct Shown {
    at: Vec<i64>,
    char: char,
    colour: Option<&'static str>,
}

impl State {
    pub fn new(model: &Model, node: &model::Node) -> Fallible<Self> {
        let (rules, state) = (model.world.rules, &node.state);
        let shown = paints_cells(rules)
            .then(|| shown(model, state))
            .transpose()?;
        model
            .world
            .budget
            .tick(1 + shown.as_ref().map_or(0, Vec::len))?;
        let variables = model.variables(state);
        let layout = model.game.board_changes.then(|| model.layout(state));
        Ok(Self {
            positions: positions(&state.pieces, rules),
            variables: Fields::new(variables.map(|(name, held)| (name, value(&held, rules)))),
            totals: totals(model, &model.ranked(node)?),
            board: (layout.transpose()?).map(|layout| grid(layout.board(), rules.has_floors)),
            shown,
            captions: model.captions(state)?,
        })
    }
}

/// In reading order, each cell once.
fn shown(model: &Model, state: &model::State) -> Fallible<Vec<Shown>> {
    let shape = model.world.board()?.shape;
    let painted = model.painted(state)?.into_iter();
    let mut last = BTreeMap::new();
    last.extend(painted.map(|paint| (paint.cell, paint)));
    let shown = last.into_values().map(|paint| Shown {
        at: (shape.position(paint.cell)).coordinates(model.world.rules.has_floors),
        char: paint.letter,
        colour: paint.colour.map(Colour::name),
    });
    Ok(shown.collect())
}

pub fn totals(model: &Model, ranked: &Totals) -> Fields<Json> {
    let totals = words::totals(model.game, ranked).into_iter();
    Fields::new(totals.map(|(name, total)| (name, value(&total, model.world.rules))))
}

/// Its rows, or its floors of rows. A row of chars is a string.
fn grid(board: &Board, has_floors: bool) -> Json {
    let Shape { height, width, .. } = board.shape;
    let row = |line: usize| -> Json {
        let glyphs = (line * width..(line + 1) * width).map(|cell| Glyph::on(board, cell));
        if board.holds_chars {
            String::from_iter(glyphs.map(|glyph| glyph.to_string())).into()
        } else {
            glyphs.map(Glyph::value).collect()
        }
    };
    let floor = |floor: usize| {
        (floor * height..(floor + 1) * height)
            .map(row)
            .collect::<Json>()
    };
    if has_floors {
        (0..board.shape.floors).map(floor).collect()
    } else {
        floor(0)
    }
}

pub fn positions(positions: &[Position], rules: &Rules) -> Vec<Vec<i64>> {
    let positions = positions.iter();
    positions
        .map(|at| at.coordinates(rules.has_floors))
        .collect()
}

pub fn value(held: &Value, rules: &Rules) -> Json {
    match held {
        Value::Number(number) => (*number).into(),
        Value::Never | Value::Lacking(_) => Json::Null,
        Value::Char(letter) => letter.to_string().into(),
        Value::Truth(truth) => (*truth).into(),
        Value::Symbol(symbol) => rules.symbols[*symbol].as_str().into(),
        Value::Position(position) => position.coordinates(rules.has_floors).into(),
        Value::Piece(piece) => (*piece).into(),
        Value::Record(fields) => fields.iter().map(|field| value(field, rules)).collect(),
        Value::Grid(_) => held.show(rules).into(),
        Value::List(List::Text(text)) => String::from_iter(text.iter()).into(),
        Value::List(list) => list.iter().map(|item| value(&item, rules)).collect(),
    }
}
