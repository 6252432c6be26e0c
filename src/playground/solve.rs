//! The judge's output for an input, and one of its cases to look at.

use std::time::Duration;

use serde::Serialize;

use super::ENGINE;
use super::outline::Puzzle;
use super::refusal::{Answer, report};
use super::scene::{Label, Look, Scene, Sketch};
use crate::board::Distances;
use crate::budget::Budget;
use crate::diagnostic::Fallible;
use crate::explain::{Explainer, Explanation};
use crate::host::Instant;
use crate::model::{Model, Node};
use crate::plural::counted;
use crate::render::appearance::{Appearance, Glyph, Snapshot};
use crate::render::explanation::sentences;
use crate::render::stages::stages;
use crate::render::words;
use crate::search::Route;
use crate::solved::{Detail, Solved};

/// The output waits for the explanation, which on a large board would use all the time it is given.
const LARGE_BOARD: usize = 2500;
const TIME_TO_EXPLAIN_LARGE: Duration = Duration::from_millis(200);

#[derive(Default, Serialize)]
pub struct Solution {
    output: String,
    cases: usize,
    warning: Option<String>,
    shown: Option<Shown>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Shown {
    scene: Scene,
    has_goal: bool,
    best: Option<String>,
    why: Vec<String>,
    reached: Vec<u32>,
}

/// `show` is the case to draw, or one past the last for the last.
pub fn solve(
    puzzle: &Puzzle,
    input: &str,
    show: Option<usize>,
    budget: &Budget,
) -> Answer<Solution> {
    let (mut reader, refuse) = (puzzle.reader(input, budget), puzzle.refuse(input));
    let mut cases = reader.checked().map_err(&refuse)?.peekable();
    let mut solution = Solution {
        warning: reader
            .warning()
            .map(|warning| report(warning, &puzzle.source, input)),
        ..Solution::default()
    };
    while let Some(case) = cases.next() {
        let index = solution.cases;
        let is_shown =
            show.is_some_and(|show| show == index || (show > index && cases.peek().is_none()));
        let added =
            case.and_then(|case| solution.add(&Model::new(&puzzle.world(case, budget))?, is_shown));
        added.map_err(&refuse)?;
    }
    Ok(solution)
}

impl Solution {
    fn add(&mut self, model: &Model, is_shown: bool) -> Fallible<()> {
        let (began, detail) = (
            Instant::now(),
            if is_shown {
                Detail::Route
            } else {
                Detail::Answer
            },
        );
        let solved = Solved::find(model, ENGINE, detail)?;
        self.output.extend([&solved.answer, "\n"]);
        self.cases += 1;
        if is_shown {
            self.shown = Some(Shown::new(&solved, began.elapsed())?);
        }
        Ok(())
    }
}

impl Shown {
    fn new(solved: &Solved, searched: Duration) -> Fallible<Self> {
        let (model, outcome) = (solved.model, &solved.outcome);
        let findings = outcome.findings.as_ref();
        let scene = match (
            &outcome.route,
            findings.and_then(|found| found.arrival.as_ref()),
        ) {
            (Some(route), _) => route_scene(model, route)?,
            (None, Some(arrival)) => arrival_scene(model, arrival)?,
            (None, None) => start_scene(model)?,
        };
        let explanation = match findings {
            None if !outcome.unbounded => explainer(model).explain(model, searched),
            _ => Explanation::default(),
        };
        let mut why = sentences(model, &explanation);
        why.extend(
            outcome
                .unbounded
                .then(|| "None is best: there is always a better one.".into()),
        );
        let has_goal = model.game.goal.is_some();
        let best = findings.filter(|_| has_goal);
        Ok(Self {
            scene,
            has_goal,
            best: best.map(|best| words::totals_in_words(model.world.rules, &best.totals)),
            why,
            reached: explanation
                .reached
                .into_iter()
                .take(1)
                .flat_map(|piece| piece.cells)
                .collect(),
        })
    }
}

fn explainer(model: &Model) -> Explainer {
    let cells = model.world.board().map_or(0, |board| board.shape.cells());
    match cells > LARGE_BOARD {
        true => Explainer::with_time(ENGINE, TIME_TO_EXPLAIN_LARGE),
        false => Explainer::new(ENGINE),
    }
}

/// The totals and the variables.
fn label(model: &Model, node: &Node) -> Fallible<Label> {
    Ok(Label::of(words::values(
        model,
        &model.ranked(node)?,
        &node.state,
    )))
}

fn route_scene(model: &Model, route: &Route) -> Fallible<Scene> {
    let appearance = Appearance::new(model)?;
    let appearance = appearance.as_ref();
    let mut sketch = Sketch::of(model, appearance);
    sketch.add_state(model, appearance, &route.start, label(model, &route.start)?)?;
    for (made, step) in route.steps.iter().enumerate() {
        for stage in stages(step) {
            if sketch.is_full() {
                let all = counted(route.steps.len(), "move");
                sketch.note(format!("Only the first {made} of {all} are shown."));
                return Ok(sketch.finish());
            }
            let label = Label {
                turn: made + 1,
                action: Some(words::move_name(model, stage.action)),
                forced: stage.is_forced,
                ..label(model, stage.node)?
            };
            sketch.add_state(model, appearance, stage.node, label)?;
        }
    }
    Ok(sketch.finish())
}

/// The first start or, with none, the board alone.
pub fn start_scene(model: &Model) -> Fallible<Scene> {
    let Some(start) = model.starts()?.into_iter().next() else {
        return board_scene(model, |look, _| look);
    };
    route_scene(
        model,
        &Route {
            start,
            steps: Vec::new(),
        },
    )
}

/// Each cell that is reached says when.
fn arrival_scene(model: &Model, arrival: &Distances) -> Fallible<Scene> {
    board_scene(model, |look, cell| match arrival.get(cell) {
        Some(time) => look.reached(Some(Glyph::Number(time))),
        None => look.reached(None),
    })
}

fn board_scene(model: &Model, change: impl Fn(Look, usize) -> Look) -> Fallible<Scene> {
    let Some(appearance) = Appearance::new(model)? else {
        return Ok(Scene::default());
    };
    let snapshot = Snapshot::of_input(&appearance, model);
    let mut sketch = Sketch::new(Some(appearance.input.shape), Vec::new());
    sketch.add_cells(&[], |cell| {
        change(Look::of(model.world.rules, &snapshot, cell), cell)
    });
    Ok(sketch.finish())
}
