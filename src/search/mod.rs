//! The engines, and the choice among them. Knows nothing of syntax or printing.

mod bit_rows;
mod choice;
mod goal_cells;
mod halt;
mod layered;
mod packed;
mod pieces;
mod queue;
mod reference;
mod route;
mod tally;
mod techniques;
#[cfg(test)]
mod tests;

use crate::compile::sweep;
pub use choice::plan;
use halt::{Halt, Run, settle};
pub use techniques::{Technique, Techniques};

use crate::board::Distances;
use crate::diagnostic::Fallible;
pub use crate::model::Route;
use crate::model::{Domain, Findings, Model, Node, Solver, State, Sweep, Value, World};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Engine {
    /// The fastest engine whose conditions the rules meet.
    #[default]
    Auto,
    Reference,
}

/// What is wanted of a search, besides the best totals.
#[derive(Clone, Default)]
pub struct Request {
    pub engine: Engine,
    pub techniques: Techniques,
    pub route: bool,
    pub ways: bool,
    pub best_cells: bool,
    pub arrival: bool,
    /// The answer's `arrival of` fields.
    pub arrivals: bool,
    /// Search from here, and not from the puzzle's starts.
    pub from: Option<Node>,
}

impl Request {
    /// Asks for what the puzzle's answer reads.
    pub fn for_answer(world: &World, engine: Engine) -> Self {
        let answer = &world.rules.answer;
        Self {
            engine,
            ways: answer.reads_ways.is_some(),
            best_cells: answer.reads_best_cells,
            arrival: answer.reads_arrival,
            arrivals: !answer.arrivals.is_empty(),
            route: answer.first_route_fragment.is_some(),
            ..Self::default()
        }
    }

    /// For the search that a contestant would write first, whose `Stats::visited` measures an input.
    pub fn plain(_engine: Engine) -> Self {
        Self {
            engine: Engine::Reference,
            ..Self::default()
        }
    }

    fn needs_every_best_solution(&self) -> bool {
        self.ways || self.best_cells
    }
}

pub struct Outcome {
    /// `None` is a proof that there is no solution, or with `unbounded`, no best one.
    pub findings: Option<Findings>,
    /// A maximized sum has no bound.
    pub unbounded: bool,
    /// A best solution, if one was asked for and the puzzle has a goal.
    pub route: Option<Route>,
    pub stats: Stats,
}

/// Which engine ran, and why it could.
#[derive(Clone, Debug, Default)]
pub struct Stats {
    pub engine: String,
    /// What was proved from the rules, in the author's terms.
    pub facts: Vec<String>,
    pub visited: u64,
}

/// What an engine gives back.
struct Report {
    findings: Option<Findings>,
    /// The states of a best solution, from its start, if a route was asked for.
    states: Vec<State>,
    stats: Stats,
}

pub fn solve(model: &Model, request: &Request) -> Fallible<Outcome> {
    if request.engine == Engine::Auto && goal_cells::are_too_few(model)? {
        let stats = Stats {
            engine: "none".into(),
            facts: vec!["the goal leaves some pieces too few cells to stand on".into()],
            visited: 0,
        };
        return Ok(Outcome {
            findings: None,
            unbounded: false,
            route: None,
            stats,
        });
    }
    let Report {
        findings,
        states,
        stats,
    } = choice::search(model, request)?;
    let unbounded = findings.as_ref().is_some_and(|found| found.unbounded);
    let (mut findings, mut route) = (findings.filter(|_| !unbounded), None);
    if let Some(findings) = findings.as_mut().filter(|_| !states.is_empty()) {
        let found = route.insert(route::replay(model, request, &states, &findings.totals)?);
        model.note_route(found, findings)?;
    }
    Ok(Outcome {
        findings,
        unbounded,
        route,
        stats,
    })
}

/// An upper bound on the number of states, as a float because it may be vast.
pub fn state_space(model: &Model) -> Fallible<f64> {
    let boards = match model.board_slots().len() {
        0 => 1.0,
        _ => f64::INFINITY,
    };
    let layers = model.domains.iter().map(Domain::size).chain([boards]);
    let cells = if model.pieces.is_empty() {
        1
    } else {
        model.world.board()?.shape.cells()
    };
    Ok(layers.product::<f64>() * (cells as f64).powi(model.pieces.len() as i32))
}

impl Engine {
    /// What a [`World`] needs to work out fields with this engine.
    pub fn solver(self) -> &'static dyn Solver {
        match self {
            Self::Auto => &Self::Auto,
            Self::Reference => &Self::Reference,
        }
    }
}

impl Solver for Engine {
    fn field(&self, model: &Model) -> Fallible<Distances> {
        let request = Request {
            engine: *self,
            arrival: true,
            ..Request::default()
        };
        let findings = solve(model, &request)?.findings;
        match findings
            .and_then(|findings| findings.arrival)
            .and_then(std::rc::Rc::into_inner)
        {
            Some(arrival) => Ok(arrival),
            None => unreached(model.world),
        }
    }

    fn sweep(&self, world: &World, sweep: Sweep) -> Fallible<Option<Value>> {
        match self {
            Self::Auto => sweep::value(world, sweep),
            Self::Reference => Ok(None),
        }
    }
}

/// `never` on every cell.
fn unreached(world: &World) -> Fallible<Distances> {
    let cells = world.board()?.shape.cells();
    Ok(Distances::Short(crate::buffer::Buffer::dense(
        cells,
        world.budget,
    )?))
}
