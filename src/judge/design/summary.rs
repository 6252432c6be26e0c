//! The measures by which a designer compares levels.

use hashbrown::HashMap;

use super::is_passing;
use crate::diagnostic::{Failure, Fallible};
use crate::judge::limits::solution::without_move;
use crate::model::{Model, Node, State, Totals, Value, World};
use crate::rules::{Always, TotalKind};
use crate::search::{self, Engine, Outcome, Request};

/// A measure, or why it could not be taken.
type Measured<T> = Result<T, Failure>;

pub struct Summary {
    /// The ranked values of a best solution, if there is one.
    pub best: Measured<Option<Vec<Value>>>,
    /// None where the ranking gives `ways` no meaning.
    pub ways: Option<Measured<i64>>,
    pub reach: Reach,
    /// For each of the player's moves, whether no solution does without it. Empty with no solution.
    pub needs: Vec<Measured<bool>>,
}

pub struct Reach {
    /// All that can be reached or, if `dead_ends` is cut short, those found by then.
    pub states: usize,
    /// The states from which no moves lead to the goal.
    pub dead_ends: Measured<usize>,
}

impl Summary {
    /// Each measure has the whole of the world's time limit.
    pub fn of(model: &Model, engine: Engine) -> Fallible<Self> {
        let (world, game) = (model.world, model.game);
        let request = |ways| Request {
            engine,
            ways,
            ..Request::default()
        };
        let best = measure(world, || {
            let findings = search::solve(model, &request(false))?.findings;
            Ok(findings.filter(|_| game.goal.is_some()).map(|found| {
                let listed = (0..game.totals.len()).filter(|&index| game.totals[index].listed);
                listed
                    .map(|index| game.total_value(index, found.totals[index]))
                    .collect()
            }))
        })?;
        if let Err(fault @ Failure::Fault(_)) = best {
            return Err(fault);
        }
        let is_solved = matches!(best, Ok(Some(_)));
        let are_sums = game
            .totals
            .iter()
            .all(|total| matches!(total.kind, TotalKind::Sum));
        let ways = || ways(model, search::solve(model, &request(true))?);
        let needs = |rule| {
            let rules = without_move(world.rules, rule);
            let world = World::new(&rules, world.case.clone(), world.budget, engine.solver());
            let outcome = search::solve(&Model::new(&world)?, &request(false))?;
            Ok(outcome.findings.is_none() && !outcome.unbounded)
        };
        let rules = (0..game.moves.len()).filter(|_| is_solved);
        let mut graph = StateGraph::default();
        Ok(Self {
            ways: (is_solved && are_sums)
                .then(|| measure(world, ways))
                .transpose()?,
            needs: rules
                .map(|rule| measure(world, || needs(rule)))
                .collect::<Fallible<_>>()?,
            reach: Reach {
                dead_ends: measure(world, || graph.explore(model).map(|()| graph.dead_ends()))?,
                states: graph.numbers.len(),
            },
            best,
        })
    }
}

/// Fails only if all work is to stop.
fn measure<T>(world: &World, take: impl FnOnce() -> Fallible<T>) -> Fallible<Measured<T>> {
    world.budget.restart();
    match take() {
        Err(Failure::Exhausted(limit)) if !is_passing(limit) => Err(limit.into()),
        measured => Ok(measured),
    }
}

fn ways(model: &Model, outcome: Outcome) -> Fallible<i64> {
    let mut findings = outcome.findings.unwrap_or_default();
    findings.count_ways(model.world.budget)?;
    Ok(findings.ways.unwrap_or(0))
}

#[derive(Default)]
struct StateGraph {
    numbers: HashMap<State, u32>,
    /// Kept only where a deadline makes the cheapest way to a state matter.
    totals: Vec<Totals>,
    /// From where each move leads to where it starts.
    moves: Vec<(u32, u32)>,
    goals: Vec<u32>,
}

impl StateGraph {
    fn explore(&mut self, model: &Model) -> Fallible<()> {
        let (game, budget) = (model.game, model.world.budget);
        let passes_goals = game
            .totals
            .iter()
            .any(|total| matches!(total.kind, TotalKind::Last(_)));
        let mut pending = std::collections::VecDeque::new();
        for start in model.starts()? {
            self.reach(model, start, &mut pending)?;
        }
        while let Some((number, node)) = pending.pop_front() {
            if model.is_goal(&node.state)? {
                budget.grow(&mut self.goals, 1)?;
                self.goals.push(number);
                if !passes_goals {
                    continue;
                }
            }
            for next in model.next_nodes(&node)? {
                budget.tick(64)?;
                let next = self.reach(model, next, &mut pending)?;
                budget.grow(&mut self.moves, 1)?;
                self.moves.push((next, number));
            }
        }
        Ok(())
    }

    /// Gives the state's number, and queues it if it is new, or has more time left than before.
    fn reach(
        &mut self,
        model: &Model,
        node: Node,
        pending: &mut impl Extend<(u32, Node)>,
    ) -> Fallible<u32> {
        let deadline = model.game.always.iter().find_map(|always| match always {
            Always::Deadline { total, .. } => Some(*total),
            Always::Holds { .. } => None,
        });
        if let Some(&number) = self.numbers.get(&node.state) {
            if deadline
                .is_some_and(|total| node.totals[total] < self.totals[number as usize][total])
            {
                self.totals[number as usize].clone_from(&node.totals);
                pending.extend([(number, node)]);
            }
            return Ok(number);
        }
        let (budget, count) = (model.world.budget, self.numbers.len());
        if count == self.numbers.capacity() {
            budget.reserve(3 * count * size_of::<(State, u32)>())?;
        }
        let number = u32::try_from(count).map_err(|_| budget.out_of_memory())?;
        self.numbers.insert(node.state.clone(), number);
        self.totals.extend(deadline.map(|_| node.totals.clone()));
        pending.extend([(number, node)]);
        Ok(number)
    }

    fn dead_ends(&mut self) -> usize {
        self.moves.sort_unstable();
        let (mut is_dead, mut alive) = (
            vec![true; self.numbers.len()],
            std::mem::take(&mut self.goals),
        );
        while let Some(state) = alive.pop() {
            if std::mem::take(&mut is_dead[state as usize]) {
                let first = self.moves.partition_point(|&(to, _)| to < state);
                let sources = self.moves[first..]
                    .iter()
                    .take_while(|&&(to, _)| to == state);
                alive.extend(sources.map(|&(_, from)| from));
            }
        }
        is_dead.into_iter().filter(|&is_dead| is_dead).count()
    }
}
