//! The engines, and the choice among them. Knows nothing of syntax or printing.

mod halt;
mod packed;
mod pieces;
mod queue;
mod reference;
mod route;
mod tally;
mod techniques;

use crate::compile::Program;
use halt::{Halt, Run, settle};
use packed::{Space, Walker};
pub use route::Route;
pub use techniques::{Technique, Techniques};

use crate::board::Distances;
use crate::diagnostic::Fallible;
use crate::model::{Findings, Model, Node, Solver, State, World};
use crate::rules::Game;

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
            ..Self::default()
        }
    }

    fn needs_every_best_solution(&self) -> bool {
        self.ways || self.best_cells
    }
}

pub struct Outcome {
    /// `None` is a proof that there is no solution.
    pub findings: Option<Findings>,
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
    let Report {
        findings,
        states,
        stats,
    } = best_engine(model, request)?;
    let route = (!states.is_empty())
        .then(|| route::replay(model, request, &states))
        .transpose()?;
    Ok(Outcome {
        findings,
        route,
        stats,
    })
}

/// Tries the engines from the most particular to the most general.
fn best_engine(model: &Model, request: &Request) -> Fallible<Report> {
    if let Some(program) = compile(model, request)? {
        let general = || {
            if !model.game.groups.is_empty() {
                return pieces::search(model, &program, request);
            }
            packed::search(model, request, Walker::new(model, &program)?)
        };
        if let Some(report) = settle(model, general())? {
            return Ok(report);
        }
    }
    reference::search(model, request)
}

fn compile(model: &Model, request: &Request) -> Fallible<Option<Program>> {
    match request.engine {
        Engine::Auto => Program::new(model),
        Engine::Reference => Ok(None),
    }
}

/// The engine that `solve` would start with, and its facts, without searching.
pub fn plan(model: &Model, request: &Request) -> Fallible<Stats> {
    if let Some(program) = compile(model, request)? {
        let general = || {
            if !model.game.groups.is_empty() {
                return pieces::describe(model, &program, request);
            }
            Ok(packed::describe(
                model,
                request,
                Walker::new(model, &program)?.packing(),
            ))
        };
        if let Some(stats) = settle(model, general())? {
            return Ok(stats);
        }
    }
    Ok(Stats {
        engine: "reference".into(),
        ..Stats::default()
    })
}

/// An upper bound on the number of states, as a float because it may be vast.
pub fn state_space(model: &Model) -> Fallible<f64> {
    let layers = model.domains.iter().map(|domain| match domain.kind {
        crate::model::DomainKind::Subset(_) => (domain.values().len() as f64).exp2(),
        _ => domain.values().len() as f64,
    });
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
    fn field(&self, world: &World, game: &Game) -> Fallible<Distances> {
        let request = Request {
            engine: *self,
            arrival: true,
            ..Request::default()
        };
        let findings = solve(&Model::of_game(world, game)?, &request)?.findings;
        match findings
            .and_then(|findings| findings.arrival)
            .and_then(std::rc::Rc::into_inner)
        {
            Some(arrival) => Ok(arrival),
            None => unreached(world),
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
