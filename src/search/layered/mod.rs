//! The engines that run on a [`Table`], and the choice among them.

mod best_first;
mod bits;
mod flood;
mod forks;
mod front;
mod helper;
mod lanes;
mod levels;
mod no_way;
mod plan;
mod proofs;
mod ray;
mod relay;
mod task;
mod wave;
mod waypoints;
mod weighted;

use std::rc::Rc;

use smallvec::smallvec;

use self::helper::Helper;
use self::lanes::Lanes;
use self::plan::Plan;
use self::task::{Ending, Task};
use self::waypoints::Waypoints;
use super::{Halt, Report, Request, Run, Stats, Technique};
use crate::compile::table::{Chains, LowerBound, Table};
use crate::compile::{Machine, Program};
use crate::model::{Findings, Model};

/// A table, what has been proved of it, and the engines that these facts allow.
pub(super) struct Layered<'a> {
    model: &'a Model<'a>,
    program: &'a Program,
    request: &'a Request,
    table: Table,
    chains: Chains,
    /// Whether the exhaustive engine is the BFS, rather than Dijkstra's.
    by_levels: bool,
    bound: Option<LowerBound>,
    waypoints: Option<Waypoints>,
    lanes: Option<Lanes>,
    facts: Vec<String>,
}

impl Layered<'_> {
    pub fn describe(mut self) -> Stats {
        let exhaustive = match (&self.waypoints, self.by_levels) {
            (Some(_), _) => WAYPOINTS,
            (None, true) => LEVELS,
            (None, false) if self.lanes.is_some() => LANES,
            (None, false) => WEIGHTED,
        };
        if self.by_levels && self.plan().cuts_rays {
            self.facts.push(RAY_CUT.into());
        }
        let engine = if self.bound.is_some() {
            format!("{BEST_FIRST}, then {exhaustive}")
        } else {
            exhaustive.into()
        };
        Stats {
            backend: None,
            techniques: Vec::new(),
            declined: Vec::new(),
            engine,
            facts: self.facts,
            visited: 0,
        }
    }

    pub fn search(self) -> Run<Report> {
        let (world, table) = (self.model.world, &self.table);
        let mut task = Task {
            budget: world.budget,
            lattice: table.classes.lattice,
            wants_route: self.request.route,
            clock: self
                .program
                .deadline
                .as_ref()
                .map(|_| Machine::new(self.program)),
            arrival: None,
            visited: 0,
        };
        let mut facts = self.facts.clone();
        let (engine, ending) = self.run(&mut task, &mut facts)?;
        let (cost, route) = match ending {
            Ending::Goal { cost, route } => (Some(cost), route),
            Ending::Exhausted => (
                (self.request.arrival && task.visited > 0).then_some(0),
                Vec::new(),
            ),
        };
        Ok(Report {
            answer: None,
            findings: cost.map(|cost| Findings {
                totals: smallvec![cost],
                arrival: task.arrival.map(Rc::new),
                ..Findings::default()
            }),
            states: if self.request.route {
                world
                    .budget
                    .collect(route.into_iter().map(|visit| table.state(visit)))?
            } else {
                Vec::new()
            },
            stats: Stats {
                backend: None,
                techniques: Vec::new(),
                declined: Vec::new(),
                engine: engine.into(),
                facts,
                visited: task.visited,
            },
        })
    }

    fn run(&self, task: &mut Task, facts: &mut Vec<String>) -> Run<(&'static str, Ending)> {
        let table = &self.table;
        if let Some(bound) = &self.bound {
            let allowance = if self.request.techniques.eager {
                usize::MAX
            } else {
                best_first::allowance(table, bound)
            };
            match best_first::search(task, table, bound, allowance) {
                Err(Halt::Declined) => {}
                ending => return Ok((BEST_FIRST, ending?)),
            }
        }
        if let Some(waypoints) = &self.waypoints {
            return Ok((WAYPOINTS, waypoints::search(task, table, waypoints)?));
        }
        if self.request.arrival {
            if self.floods() {
                match flood::distances(task, table) {
                    Err(Halt::Declined) => {}
                    distances => {
                        task.arrival = Some(distances?);
                        return Ok((LEVELS, Ending::Exhausted));
                    }
                }
            }
            task.arrival = Some(super::unreached(self.model.world)?);
        }
        // Where the whole index does not fit, a hash table of the states reached still may.
        let fits = |bytes: usize| task.budget.reserve(bytes).map_err(|_| Halt::Declined);
        if let Some(lanes) = self
            .lanes
            .as_ref()
            .filter(|lanes| fits(lanes.bytes()).is_ok())
        {
            match lanes::search(task, table, lanes) {
                Err(Halt::Declined) => task.visited = 0,
                ending => return Ok((LANES, ending?)),
            }
        }
        if !self.by_levels {
            fits(4 * weighted::states(table).ok_or(Halt::Declined)?)?;
            return Ok((
                WEIGHTED,
                weighted::search(task, table, &self.chains, self.may_cut_rays())?,
            ));
        }
        let plan = self.plan();
        fits(plan.bytes())?;
        facts.extend(plan.cuts_rays.then(|| RAY_CUT.into()));
        std::thread::scope(|scope| {
            let mut helper = Helper::new(scope, task, &plan, self.request.techniques)?;
            let ending = levels::search(task, &plan, &mut helper)?;
            facts.extend(
                helper.has_relayed.then(|| {
                    "no move regains what was spent, so two threads share the layers".into()
                }),
            );
            Ok((if helper.proved_no_way { NO_WAY } else { LEVELS }, ending))
        })
    }

    fn floods(&self) -> bool {
        self.by_levels
            && self.request.techniques.has(Technique::Flood)
            && self.program.deadline.is_none()
            && flood::suits(&self.table)
    }

    /// A site that missed the deadline sends out no ray of its own.
    fn may_cut_rays(&self) -> bool {
        self.request.techniques.has(Technique::RayCut) && self.program.deadline.is_none()
    }

    fn plan(&self) -> Plan<'_> {
        Plan::new(&self.table, &self.chains, self.may_cut_rays())
    }
}

const LEVELS: &str = "layered BFS";
const WEIGHTED: &str = "layered Dijkstra";
const LANES: &str = "layered Dijkstra, a vector for each ray";
const BEST_FIRST: &str = "layered best-first";
const WAYPOINTS: &str = "layered waypoints";
const NO_WAY: &str = "layered flood, ignoring cost";
const RAY_CUT: &str = "a ray may stop at a cell reached no later";
