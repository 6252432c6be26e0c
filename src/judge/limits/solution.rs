//! The limits that read a best solution, and so take a search to test.

use std::cell::OnceCell;

use super::Limits;
use super::distance::shortfall_of_solution;
use super::repeated_search::RepeatedSearch;
use crate::diagnostic::{Fallible, Span};
use crate::model::{Case, Findings, Model, World};
use crate::rules::{Expr, ExprKind, ResultName, Rules};
use crate::search::{self, Outcome, Request};

#[derive(Default)]
pub struct SolutionLimits {
    /// The first line that promises a solution. One that reads the solution does so too.
    pub promise: Option<Span>,
    pub tests: Vec<SolutionTest>,
    /// The moves that `needs` is asked of.
    needs: Vec<usize>,
    reads_route: bool,
    search: RepeatedSearch,
    /// For each move, the rules less that move.
    lacking: Vec<OnceCell<(Rules, RepeatedSearch)>>,
}

pub struct SolutionTest {
    pub test: Expr,
    reads_ways: bool,
}

/// How a solved case stands to those limits.
#[derive(Default)]
pub struct Standing {
    /// Indices into `SolutionLimits::tests`.
    pub unmet: Vec<usize>,
    /// About how many moves of `cost` it is from meeting them all.
    pub distance: f64,
}

pub fn reads_solution(kind: &ExprKind) -> bool {
    matches!(kind, ExprKind::Result(_) | ExprKind::WaysModulo(_))
}

impl SolutionLimits {
    pub fn new(rules: &Rules) -> Self {
        let lacking = rules.game.moves.iter().map(|_| OnceCell::new()).collect();
        Self {
            lacking,
            ..Self::default()
        }
    }

    pub fn require(&mut self, rules: &Rules, test: &Expr) {
        let reads = |name| {
            test.mentions(
                rules,
                |kind| matches!(kind, ExprKind::Result(read) if *read == name),
            )
        };
        self.promise.get_or_insert(test.span);
        self.reads_route |= reads(ResultName::Route) || reads(ResultName::RouteCells);
        for rule in 0..rules.game.moves.len() {
            if reads(ResultName::Needs(rule)) && !self.needs.contains(&rule) {
                self.needs.push(rule);
            }
        }
        let reads_ways = reads(ResultName::Ways)
            || test.mentions(rules, |kind| matches!(kind, ExprKind::WaysModulo(_)));
        self.tests.push(SolutionTest {
            test: test.clone(),
            reads_ways,
        });
    }
}

/// The rules less one of the player's moves.
pub fn without_move(rules: &Rules, rule: usize) -> Rules {
    let mut lacking = rules.clone();
    lacking.game.moves.remove(rule);
    lacking
}

/// Of the best routes, `route` is the first in written order. A strategy might give another.
fn search_for_route(world: &World, request: Request) -> Fallible<Outcome> {
    let request = Request {
        route: true,
        techniques: Request::plain(request.engine).techniques,
        ..request
    };
    let model = Model::new(world)?;
    let mut outcome = search::solve(&model, &request)?;
    if let (Some(route), Some(findings)) = (&outcome.route, &mut outcome.findings) {
        model.fill_route(route, findings)?;
    }
    Ok(outcome)
}

impl Limits<'_> {
    /// Searches a case for all that these limits read of its solution.
    pub fn search(&self, world: &World) -> Fallible<Outcome> {
        let limits = &self.solution;
        let request = Request {
            engine: self.engine,
            ways: limits.tests.iter().any(|it| it.reads_ways),
            ..Request::default()
        };
        let mut outcome = match limits.reads_route {
            true => search_for_route(world, request)?,
            false => limits.search.solve(world, &request)?,
        };
        let Some(findings) = &mut outcome.findings else {
            return Ok(outcome);
        };
        findings.count_ways(self.budget)?;
        if !limits.needs.is_empty() {
            findings.needed = vec![false; limits.lacking.len()];
        }
        for &rule in &limits.needs {
            findings.needed[rule] = self.needs(&world.case, rule)?;
        }
        Ok(outcome)
    }

    fn needs(&self, case: &Case, rule: usize) -> Fallible<bool> {
        let (rules, search) = self.solution.lacking[rule]
            .get_or_init(|| (without_move(self.rules, rule), RepeatedSearch::default()));
        let world = World::new(rules, case.clone(), self.budget, self.engine.solver());
        let request = Request {
            engine: self.engine,
            ..Request::default()
        };
        let outcome = search.solve(&world, &request)?;
        Ok(outcome.findings.is_none() && !outcome.unbounded)
    }

    pub fn standing(&self, world: &World, findings: &Findings) -> Fallible<Standing> {
        let mut standing = Standing::default();
        for (index, it) in self.solution.tests.iter().enumerate() {
            let shortfall = shortfall_of_solution(world, findings, &it.test)?;
            if !shortfall.is_met() {
                // One more choice along a route multiplies the ways.
                let gap = shortfall.distance.gap as f64;
                standing.distance += 1.0
                    + if it.reads_ways {
                        libm::log2(1.0 + gap)
                    } else {
                        gap
                    };
                standing.unmet.push(index);
            }
        }
        Ok(standing)
    }

    /// The first of these limits that a case breaks.
    pub fn broken_promise(&self, case: &Case) -> Fallible<Option<Span>> {
        if self.solution.promise.is_none() {
            return Ok(None);
        }
        let world = self.world(case);
        let Some(findings) = self.search(&world)?.findings else {
            return Ok(self.solution.promise);
        };
        let unmet = self.standing(&world, &findings)?.unmet;
        Ok(unmet
            .first()
            .map(|&index| self.solution.tests[index].test.span))
    }
}
