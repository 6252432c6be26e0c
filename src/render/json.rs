//! The object that `solve --json` prints. Its fields are promised for good: see docs/json.md.

use serde::{Serialize, Serializer};
use serde_json::Value as Json;

use super::json_layout::Layout;
use crate::diagnostic::Fallible;
use crate::model::{self, Model, Step, Value};
use crate::position::Position;
use crate::rules::Rules;
use crate::solved::Solved;

const VERSION: u32 = 1;
/// Roughly what a move or a state takes for each of its parts, until it is printed.
const BYTES_PER_PART: usize = 128;

#[derive(Serialize)]
struct Document<'a> {
    version: u32,
    title: Option<&'a str>,
    cases: &'a [Case],
}

#[derive(Serialize)]
pub struct Case {
    level: Option<String>,
    case: usize,
    status: Status,
    answer: Option<String>,
    totals: Fields<i64>,
    pieces: Vec<Piece>,
    moves: Vec<Move>,
    states: Vec<State>,
}

#[derive(Serialize)]
#[serde(rename_all = "snake_case")]
enum Status {
    Solved,
    NoSolution,
    Limit,
}

#[derive(Serialize)]
struct Piece {
    name: Option<String>,
    label: Json,
    cells: Vec<Vec<i64>>,
}

#[derive(Serialize)]
struct Move {
    name: String,
    piece: Option<usize>,
    from: Option<Vec<i64>>,
    to: Option<Vec<i64>>,
    dir: Option<Vec<i64>>,
    cost: i64,
}

#[derive(Serialize)]
struct State {
    positions: Vec<Vec<i64>>,
    variables: Fields<Json>,
    totals: Fields<i64>,
}

/// An object whose fields keep the order of the puzzle's text.
#[derive(Default)]
struct Fields<T>(Vec<(String, T)>);

impl<T> Fields<T> {
    fn new<'a>(fields: impl Iterator<Item = (&'a str, T)>) -> Self {
        Self(
            fields
                .map(|(name, value)| (name.to_owned(), value))
                .collect(),
        )
    }
}

impl<T: Serialize> Serialize for Fields<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|(name, value)| (name, value)))
    }
}

impl Case {
    /// A case that a limit on time or memory stopped.
    pub fn stopped(level: Option<&str>, case: usize) -> Self {
        Self {
            level: level.map(str::to_owned),
            case,
            status: Status::Limit,
            answer: None,
            totals: Fields::default(),
            pieces: Vec::new(),
            moves: Vec::new(),
            states: Vec::new(),
        }
    }

    pub fn new(level: Option<&str>, solved: &Solved) -> Fallible<Self> {
        let (model, route) = (solved.model, solved.outcome.route.as_ref());
        let steps = route.map_or(&[][..], |route| &route.steps);
        let parts = 8 + model.pieces.len() + model.domains.len();
        model
            .world
            .budget
            .reserve(steps.len() * parts * BYTES_PER_PART)?;
        let nodes = route
            .map(|route| &route.start)
            .into_iter()
            .chain(steps.iter().map(|step| &step.node));
        Ok(Self {
            status: match solved.outcome.findings {
                Some(_) => Status::Solved,
                None => Status::NoSolution,
            },
            answer: Some(solved.answer.clone()),
            totals: Fields::new(solved.totals()),
            pieces: (0..model.pieces.len())
                .map(|index| Piece::new(model, index))
                .collect(),
            moves: steps.iter().map(|step| Move::new(model, step)).collect(),
            states: nodes.map(|node| State::new(model, node)).collect(),
            ..Self::stopped(level, model.world.case.number)
        })
    }
}

impl Piece {
    fn new(model: &Model, index: usize) -> Self {
        let (piece, rules) = (&model.pieces[index], model.world.rules);
        Self {
            name: piece.group.map(|_| model.piece_name(index)),
            label: piece
                .group
                .map_or(Json::Null, |_| value(&piece.label, rules)),
            cells: positions(&piece.offsets, rules),
        }
    }
}

impl Move {
    fn new(model: &Model, step: &Step) -> Self {
        let action = &step.action;
        let pair = |position: Position| position.coordinates(model.world.rules.has_floors);
        Self {
            name: model.game.moves[action.rule].name.clone(),
            piece: action.mover,
            from: action.mover.map(|_| pair(action.from)),
            to: action.mover.map(|_| pair(action.to)),
            dir: (action.dir != Position::ZERO).then(|| pair(action.dir)),
            cost: step.cost,
        }
    }
}

impl State {
    fn new(model: &Model, node: &model::Node) -> Self {
        let rules = model.world.rules;
        let variables = model.variables(&node.state);
        let totals = model.game.totals.iter().map(|total| total.name.as_str());
        Self {
            positions: positions(&node.state.pieces, rules),
            variables: Fields::new(variables.map(|(name, held)| (name, value(&held, rules)))),
            totals: Fields::new(totals.zip(node.totals.iter().copied())),
        }
    }
}

fn positions(positions: &[Position], rules: &Rules) -> Vec<Vec<i64>> {
    let positions = positions.iter();
    positions
        .map(|at| at.coordinates(rules.has_floors))
        .collect()
}

fn value(held: &Value, rules: &Rules) -> Json {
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
        Value::List(list) => list.iter().map(|item| value(&item, rules)).collect(),
    }
}

/// The result ends with a newline.
pub fn render(title: Option<&str>, cases: &[Case]) -> String {
    let document = Document {
        version: VERSION,
        title,
        cases,
    };
    let mut bytes = Vec::new();
    let mut serializer = serde_json::Serializer::with_formatter(&mut bytes, Layout::default());
    document
        .serialize(&mut serializer)
        .expect("writing to memory cannot fail");
    String::from_utf8(bytes).expect("JSON is UTF-8") + "\n"
}
