//! The reference engine's rankings, against trying every walk.

#![expect(
    clippy::mutable_key_type,
    reason = "what a value caches is no part of its hash"
)]

use std::collections::HashMap;

use super::{Generator, checked, rankings, seeds};
use crate::diagnostic::{Failure, Fallible};
use crate::model::{Action, Model, Node, State, Totals, Value};
use crate::search::{Engine, Request, solve};
use crate::testing::try_with_model;

/// Games with more walks are passed over.
const MAX_WALKS: usize = 1500;

#[derive(Clone)]
struct Walk {
    nodes: Vec<Node>,
    actions: Vec<Action>,
    /// As a solution that ended here would have them.
    totals: Totals,
}

impl Walk {
    fn end(&self) -> &State {
        &self.nodes.last().unwrap().state
    }

    fn visits(&self, state: &State) -> usize {
        self.nodes
            .iter()
            .filter(|node| node.state == *state)
            .count()
    }

    fn has_cycle(&self) -> bool {
        self.nodes.iter().any(|node| self.visits(&node.state) > 1)
    }

    fn only_gains(&self, rank: usize) -> bool {
        (self.nodes.windows(2)).all(|pair| pair[0].totals[rank] < pair[1].totals[rank])
    }
}

/// Every walk that visits no state more than `visits` times, by length and then in written order.
fn walks(model: &Model, visits: usize) -> Fallible<Option<Vec<Walk>>> {
    let mut walks = Vec::new();
    for start in model.starts()? {
        let (totals, nodes, actions) = (model.ranked(&start)?, vec![start], Vec::new());
        walks.push(Walk {
            nodes,
            actions,
            totals,
        });
    }
    for index in 0..MAX_WALKS {
        let Some(walk) = walks.get(index).cloned() else {
            return Ok(Some(walks));
        };
        if model.is_goal(walk.end())? && !model.game.passes_goals() {
            continue;
        }
        for step in model.successors(walk.nodes.last().unwrap())? {
            if walk.visits(&step.node.state) < visits {
                let mut longer = walk.clone();
                longer.totals = model.ranked(&step.node)?;
                longer.nodes.push(step.node);
                longer.actions.push(step.action);
                walks.push(longer);
            }
        }
    }
    Ok(None)
}

#[derive(Debug, PartialEq, Eq, Hash)]
enum Verdict {
    Unsolved,
    Unbounded,
    Cycle,
    Solved,
}

/// Keeps the walks that are best by the first `ranks` names.
fn keep_best(model: &Model, walks: &mut Vec<&Walk>, ranks: usize) -> Verdict {
    for (rank, total) in model.game.totals.iter().enumerate().take(ranks) {
        if total.is_sum() && total.maximized && walks.iter().any(|walk| walk.has_cycle()) {
            let gains = walks.iter().all(|walk| walk.only_gains(rank));
            return if gains {
                Verdict::Unbounded
            } else {
                Verdict::Cycle
            };
        }
        let totals = walks.iter().map(|walk| walk.totals[rank]);
        let best = if total.maximized {
            totals.max()
        } else {
            totals.min()
        };
        walks.retain(|walk| Some(walk.totals[rank]) == best);
    }
    if walks.is_empty() {
        Verdict::Unsolved
    } else {
        Verdict::Solved
    }
}

/// What came of the game, if it is small enough to judge.
fn judge(model: &Model, context: &str) -> Fallible<Option<Verdict>> {
    // A turn of any solution lies on one that visits no state more than twice, and so does a cycle.
    let game = model.game;
    let maximizes = game
        .totals
        .iter()
        .any(|total| total.is_sum() && total.maximized);
    let mut request = Request::for_answer(Engine::Reference).spelled_out(model.world);
    request.route = game.goal.is_some();
    let Some(all) = walks(model, if maximizes || request.ways { 2 } else { 1 })? else {
        return Ok(None);
    };
    let is_solution = |walk: &&Walk| game.goal.is_none() || model.is_goal(walk.end()).unwrap();
    let mut best: Vec<_> = all.iter().filter(is_solution).collect();
    let mut verdict = keep_best(model, &mut best, 0);
    if verdict == Verdict::Solved && (request.arrival || request.arrivals) {
        verdict = keep_best(model, &mut all.iter().collect(), 1);
    }
    if verdict == Verdict::Solved && game.goal.is_some() {
        verdict = keep_best(model, &mut best, game.totals.len());
    }
    if verdict == Verdict::Solved && request.ways && best.iter().any(|walk| walk.has_cycle()) {
        verdict = Verdict::Cycle;
    }
    let outcome = match solve(model, &request) {
        Err(Failure::Fault(fault)) => {
            assert_eq!(verdict, Verdict::Cycle, "{fault:?}\n{context}");
            return Ok(Some(verdict));
        }
        outcome => outcome?,
    };
    let Some(found) = outcome.findings else {
        let wanted = if outcome.unbounded {
            Verdict::Unbounded
        } else {
            Verdict::Unsolved
        };
        assert_eq!(verdict, wanted, "{context}");
        return Ok(Some(verdict));
    };
    assert_eq!(verdict, Verdict::Solved, "{context}");
    if let Some(route) = outcome.route {
        assert_eq!(found.totals, best[0].totals, "{context}");
        assert_eq!(route.start, best[0].nodes[0], "{context}");
        assert!(
            route
                .steps
                .iter()
                .map(|step| &step.action)
                .eq(&best[0].actions),
            "{context}"
        );
        assert_eq!(
            found.ways,
            request.ways.then_some(best.len() as i64),
            "{context}"
        );
    }
    for (field, found) in model
        .world
        .rules
        .answer
        .arrivals
        .iter()
        .zip(&found.arrivals)
    {
        let wanted = arrivals(model, &all, |state| {
            model.arrival_key(field, state).unwrap()
        });
        assert!(HashMap::from_iter((**found).clone()) == wanted, "{context}");
    }
    if let Some(found) = found.arrival {
        let shape = model.world.board()?.shape;
        let wanted = arrivals(model, &all, |state| Some(Value::Position(state.pieces[0])));
        for cell in 0..shape.cells() {
            let total = wanted.get(&Value::Position(shape.position(cell)));
            let wanted = total.map_or(Value::Never, |&total| game.total_value(0, total));
            assert!(
                found.get(cell).map_or(Value::Never, Value::Number) == wanted,
                "{context}"
            );
        }
    }
    Ok(Some(verdict))
}

fn arrivals(
    model: &Model,
    walks: &[Walk],
    key: impl Fn(&State) -> Option<Value>,
) -> HashMap<Value, i64> {
    let better = if model.game.totals[0].maximized {
        i64::max
    } else {
        i64::min
    };
    let mut best = HashMap::new();
    for walk in walks {
        if let Some(key) = key(walk.end()) {
            let known = best.entry(key).or_insert(walk.totals[0]);
            *known = better(*known, walk.totals[0]);
        }
    }
    best
}

fn agrees(generate: Generator, count: u64) {
    let mut verdicts = HashMap::new();
    for seed in seeds(count) {
        let (rules, input, context) = checked(generate, seed);
        let verdict = try_with_model(&rules, &input, Engine::Reference, |model| {
            judge(model, &context)
        });
        *verdicts.entry(verdict.expect(&context)).or_insert(0) += 1;
    }
    assert!(verdicts[&Some(Verdict::Solved)] > count / 3, "{verdicts:?}");
    for verdict in [Verdict::Unsolved, Verdict::Unbounded, Verdict::Cycle] {
        assert!(verdicts.contains_key(&Some(verdict)), "{verdicts:?}");
    }
}

#[test]
fn towns_are_ranked_as_by_trying_every_walk() {
    agrees(rankings::towns, 500);
}

#[test]
fn terrains_are_ranked_as_by_trying_every_walk() {
    agrees(rankings::terrains, 200);
}
