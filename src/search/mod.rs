//! The engines, and the choice among them. Knows nothing of syntax or printing.

mod any;
mod bit_rows;
mod choice;
mod compiled;
mod goal_cells;
mod growth;
mod halt;
mod pieces;
mod reference;
mod route;
mod tally;
#[cfg(test)]
mod tests;

pub use choice::plan;
pub use growth::{Factor, factors, state_space};
use halt::{Halt, Run, settle};

use crate::backend::Backend;
use crate::board::Distances;
use crate::diagnostic::Fallible;
pub use crate::model::Route;
use crate::model::{Findings, Model, Node, Solver, State, World};
use crate::rules::Answer;
use crate::techniques::{Declined, Technique, Techniques};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Engine {
    /// The fastest engine whose conditions the rules meet.
    #[default]
    Auto,
    /// The same, but it never makes machine code.
    Interpreter,
    Reference,
    /// The general searches alone, on one back end.
    #[cfg(test)]
    General(Backend),
}

/// What is wanted of a search, besides the best totals.
#[derive(Clone, Default)]
pub struct Request {
    pub engine: Engine,
    pub techniques: Techniques,
    /// The text of the answer, and so whatever that reads. The fields below ask for findings.
    pub answer: bool,
    /// Nothing but that text will be read, so the findings need not be true.
    pub is_text_alone: bool,
    pub route: bool,
    pub ways: bool,
    pub best_cells: bool,
    pub arrival: bool,
    /// The answer's `arrival of` fields.
    pub arrivals: bool,
    /// Any solution will do, if it is found sooner than a best one. It needs `route`.
    pub takes_any: bool,
    /// Search from here, and not from the puzzle's starts.
    pub from: Option<Node>,
}

impl Request {
    pub fn for_answer(engine: Engine) -> Self {
        Self {
            engine,
            answer: true,
            ..Self::default()
        }
    }

    /// For the search that a contestant would write first, whose `Stats::visited` measures an input.
    pub fn plain(engine: Engine) -> Self {
        Self {
            engine,
            techniques: Techniques::only(&[Technique::DenseIndex]),
            ..Self::default()
        }
    }

    /// Also asks for the findings that the answer reads, for an engine that does not word it.
    fn spelled_out(&self, world: &World) -> Self {
        let answer = Some(&world.rules.answer).filter(|_| self.answer);
        let reads = |test: fn(&Answer) -> bool| answer.is_some_and(test);
        Self {
            ways: self.ways || reads(|it| it.reads_ways.is_some()),
            best_cells: self.best_cells || reads(|it| it.reads_best_cells),
            arrival: self.arrival || reads(|it| it.reads_arrival),
            arrivals: self.arrivals || reads(|it| !it.arrivals.is_empty()),
            route: self.route || reads(|it| it.first_route_fragment.is_some()),
            ..self.clone()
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
    /// The findings are those of some solution, which may not be a best one.
    pub is_unproved: bool,
    /// A best solution, if one was asked for and the puzzle has a goal.
    pub route: Option<Route>,
    /// What the judge expects, less its last newline, if that was asked for.
    pub answer: Option<String>,
    pub stats: Stats,
}

/// Which engine ran, and why it could.
#[derive(Clone, Debug, Default)]
pub struct Stats {
    pub engine: String,
    pub techniques: Vec<Technique>,
    /// What was proved from the rules, in the author's terms.
    pub facts: Vec<String>,
    /// What ran the rules, once they have been run.
    pub backend: Option<&'static str>,
    /// For each faster strategy, what ruled it out.
    pub declined: Vec<Declined>,
    pub visited: u64,
}

impl Stats {
    fn note(&mut self, technique: Technique, fact: impl Into<String>) {
        self.techniques.push(technique);
        self.facts.push(fact.into());
    }
}

/// What an engine gives back.
#[derive(Default)]
struct Report {
    findings: Option<Findings>,
    /// The states of a best solution, from its start, if a route was asked for.
    states: Vec<State>,
    /// If it was asked for, and the engine words it itself.
    answer: Option<String>,
    stats: Stats,
}

pub fn solve(model: &Model, request: &Request) -> Fallible<Outcome> {
    let Report {
        findings,
        states,
        mut answer,
        stats,
    } = choice::search(model, request)?;
    let is_unproved = findings.is_some() && stats.techniques.contains(&Technique::Greed);
    let unbounded = findings.as_ref().is_some_and(|found| found.unbounded);
    let (mut findings, mut route) = (findings.filter(|_| !unbounded), None);
    if let Some(findings) = findings.as_mut().filter(|_| !states.is_empty()) {
        let are_sorted = stats.techniques.contains(&Technique::Interchange);
        let found = route.insert(route::replay(
            model,
            request,
            &states,
            Some(&findings.totals).filter(|_| !is_unproved),
            are_sorted,
        )?);
        if is_unproved {
            findings.totals = model.ranked(found.end())?;
        }
        model.note_route(found, findings)?;
    }
    if request.answer && answer.is_none() {
        answer = Some(model.world.answer(findings.as_ref())?);
    }
    Ok(Outcome {
        is_unproved,
        findings,
        unbounded,
        route,
        answer,
        stats,
    })
}

impl Engine {
    /// What a [`World`] needs to work out fields with this engine.
    pub fn solver(self) -> &'static dyn Solver {
        match self {
            Self::Auto => &Self::Auto,
            Self::Interpreter => &Self::Interpreter,
            Self::Reference => &Self::Reference,
            #[cfg(test)]
            Self::General(_) => &Self::Reference,
        }
    }

    fn backend(self) -> Option<Backend> {
        match self {
            Self::Auto => Some(Backend::Auto),
            Self::Interpreter => Some(Backend::Interpreter),
            Self::Reference => None,
            #[cfg(test)]
            Self::General(backend) => Some(backend),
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
}

/// `never` on every cell.
fn unreached(world: &World) -> Fallible<Distances> {
    let cells = world.board()?.shape.cells();
    Ok(Distances::Short(crate::buffer::Buffer::dense(
        cells,
        world.budget,
    )?))
}
