//! The object that `solve --json` prints. Its fields are promised for good: see docs/json.md.

mod layout;
mod state;

use layout::Layout;
use serde::{Serialize, Serializer};
use serde_json::Value as Json;
use state::{State, positions, totals, value};

use super::words;
use crate::diagnostic::Fallible;
use crate::model::{Action, Model, Step};
use crate::position::Position;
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
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    may_not_be_best: bool,
    answer: Option<String>,
    totals: Fields<Json>,
    pieces: Vec<Piece>,
    moves: Vec<Move>,
    states: Vec<State>,
}

#[derive(Serialize)]
#[serde(rename_all = "snake_case")]
enum Status {
    Solved,
    NoSolution,
    Unbounded,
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
    #[serde(skip_serializing_if = "Option::is_none")]
    cost: Option<i64>,
    #[serde(skip_serializing_if = "Fields::is_empty")]
    choices: Fields<Json>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    forced: Vec<Forced>,
}

#[derive(Serialize)]
struct Forced {
    #[serde(flatten)]
    action: Move,
    before: State,
}

/// An object whose fields keep the order of the puzzle's text.
#[derive(Default)]
struct Fields<T>(Vec<(String, T)>);

impl<T> Fields<T> {
    fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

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
            may_not_be_best: false,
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
        let stages: usize = steps.iter().map(|step| 1 + step.stages.len()).sum();
        let parts = 8 + model.pieces.len() + model.slot_count();
        (model.world.budget).reserve(stages.saturating_mul(parts * BYTES_PER_PART))?;
        let nodes = route
            .map(|route| &route.start)
            .into_iter()
            .chain(steps.iter().map(|step| &step.node));
        let ranked = solved
            .outcome
            .findings
            .as_ref()
            .filter(|_| model.game.goal.is_some());
        Ok(Self {
            status: match solved.outcome.findings {
                Some(_) => Status::Solved,
                None if solved.outcome.unbounded => Status::Unbounded,
                None => Status::NoSolution,
            },
            may_not_be_best: solved.outcome.is_unproved,
            answer: Some(solved.answer.clone()),
            totals: ranked
                .map(|best| totals(model, &best.totals))
                .unwrap_or_default(),
            pieces: (0..model.pieces.len())
                .map(|index| Piece::new(model, index))
                .collect(),
            moves: steps
                .iter()
                .map(|step| Move::turn(model, step))
                .collect::<Fallible<_>>()?,
            states: nodes
                .map(|node| State::new(model, node))
                .collect::<Fallible<_>>()?,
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
    fn turn(model: &Model, step: &Step) -> Fallible<Self> {
        let forced = step.stages.iter().map(|stage| {
            Ok(Forced {
                action: Self::new(model, &stage.action),
                before: State::new(model, &stage.before)?,
            })
        });
        Ok(Self {
            cost: Some(step.cost),
            forced: forced.collect::<Fallible<_>>()?,
            ..Self::new(model, &step.action)
        })
    }

    fn new(model: &Model, action: &Action) -> Self {
        let (rules, rule) = (model.world.rules, model.rule(action));
        let pair = |position: Position| position.coordinates(rules.has_floors);
        let names = rule.choices.iter().map(|choice| choice.name.as_str());
        let values = action
            .named
            .iter()
            .map(|chosen| value(&words::chosen_value(chosen), rules));
        Self {
            name: rule.name.clone(),
            piece: action.mover,
            from: action.mover.map(|_| pair(action.from)),
            to: action.mover.map(|_| pair(action.to)),
            dir: (action.dir != Position::ZERO).then(|| pair(action.dir)),
            cost: None,
            choices: Fields::new(names.zip(values)),
            forced: Vec::new(),
        }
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
