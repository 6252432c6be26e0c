//! A BFS on whole rows at once, for sliders on a narrow board: a ray fills its line in a few
//! operations, for every cell of the level together.

mod frontier;
mod spread;
mod trace;

use smallvec::smallvec;

use self::frontier::{Frontier, Level, has, positions};
use self::spread::{Ground, Row};
use super::{Halt, Report, Request, Run, Stats, Technique};
use crate::board::Shape;
use crate::compile::Program;
use crate::compile::program::GeometryCode;
use crate::compile::sparse::{Outcomes, SparseLayer, SparseLayers};
use crate::model::{Findings, Model};
use crate::position::Position;

/// On a taller board, most rows of a level are empty.
const MAX_HEIGHT: usize = 128;

struct Search<'a> {
    model: &'a Model<'a>,
    shape: Shape,
    rules: SparseLayers<'a>,
    layers: Vec<Option<SparseLayer>>,
    ground: Ground,
    frontier: Frontier,
    landing: Vec<Row>,
}

/// The probing rules, if the engine suits the game.
fn admit(model: &Model, program: &Program, request: &Request) -> Run<Program> {
    let shape = program.assembler.shape;
    let slides = program
        .moves
        .iter()
        .any(|code| matches!(code.geometry, GeometryCode::Slider(_)));
    let suits = request.techniques.has(Technique::BitRows)
        && (request.techniques.eager || (slides && model.slot_count() > 0))
        && (shape.floors == 1 && shape.width <= Row::BITS as usize && shape.height <= MAX_HEIGHT)
        && (model.has_lone_piece && model.game.goal.is_some())
        && !(request.needs_every_best_solution() || request.arrival)
        && SparseLayers::suit(program)
        && model.world.sink()?.is_nowhere();
    suits
        .then(|| Program::probing(model))
        .transpose()?
        .flatten()
        .ok_or(Halt::Declined)
}

/// The facts are proved layer by layer during a search; this tries the first layer.
pub(super) fn describe(model: &Model, program: &Program, request: &Request) -> Run<Stats> {
    let probing = admit(model, program, request)?;
    let mut rules = SparseLayers::new(model.world.board()?, program, &probing);
    let first = rules
        .numbers
        .number(model.first_layers()?.first().ok_or(Halt::Declined)?);
    rules.layer(first).map(|_| stats(0)).ok_or(Halt::Declined)
}

fn stats(visited: u64) -> Stats {
    let facts = [
        "every move costs 1",
        "no rule reads where a move began",
        "each layer singles out only a few cells",
    ];
    Stats {
        backend: None,
        techniques: Vec::new(),
        declined: Vec::new(),
        engine: "layered BFS, a word for each row".into(),
        facts: facts.map(String::from).into(),
        visited,
    }
}

pub(super) fn search(model: &Model, program: &Program, request: &Request) -> Run<Report> {
    let probing = &admit(model, program, request)?;
    let (board, solid, budget) = (
        model.world.board()?,
        model.world.solid()?,
        model.world.budget,
    );
    let Shape { height, width, .. } = board.shape;
    let open_row = |row: usize| {
        (0..width)
            .filter(|col| !solid.has_cell(row * width + col))
            .fold(0, |bits, col| bits | 1 << col)
    };
    let mut search = Search {
        model,
        shape: board.shape,
        rules: SparseLayers::new(board, program, probing),
        layers: Vec::new(),
        ground: Ground::new(board.shape, (0..height).map(open_row).collect()),
        frontier: Frontier::new(height),
        landing: vec![0; height],
    };
    let starts = request
        .from
        .clone()
        .map_or_else(|| model.starts(), |node| Ok(vec![node]))?;
    let first_cost = request.from.as_ref().map_or(0, |node| node.totals[0]);
    for start in starts {
        if start.totals[0] != first_cost {
            return Err(Halt::Declined);
        }
        let layer = search.rules.numbers.number(&start.state.slots);
        search.make_room()?;
        search.frontier.add_cell(layer, start.state.pieces[0]);
    }
    let (mut level, mut history) = (Level::default(), Vec::new());
    for cost in first_cost.. {
        std::mem::swap(&mut level, &mut search.frontier.next);
        search.frontier.next.layers.clear();
        search.frontier.next.rows.clear();
        if level.layers.is_empty() {
            break;
        }
        budget.report(search.frontier.count, cost);
        if let Some(goal) = advance(&mut search, &level)? {
            let states = if request.route {
                search.route(&history, goal)?
            } else {
                Vec::new()
            };
            let findings = Findings {
                totals: smallvec![cost],
                ..Findings::default()
            };
            return Ok(Report {
                answer: None,
                findings: Some(findings),
                states,
                stats: stats(search.frontier.count),
            });
        }
        history.extend(request.route.then(|| level.clone()));
    }
    Ok(Report {
        answer: None,
        findings: None,
        states: Vec::new(),
        stats: stats(search.frontier.count),
    })
}

/// Fills the next level, unless this one has a goal.
#[multiversion::multiversion(targets("x86_64+avx2+bmi2+popcnt"))]
fn advance(search: &mut Search, level: &Level) -> Run<Option<(u32, Position)>> {
    for (&layer, rows) in level
        .layers
        .iter()
        .zip(level.rows.chunks_exact(search.shape.height))
    {
        let SparseLayer { actions, goal } = search.layer(layer)?;
        search
            .model
            .world
            .budget
            .tick(rows.len() * (1 + actions.len()))?;
        search.frontier.count += rows
            .iter()
            .map(|row| u64::from(row.count_ones()))
            .sum::<u64>();
        if let Some(position) = search.find_goal(&goal, rows) {
            return Ok(Some((layer, position)));
        }
        let Search {
            rules,
            ground,
            frontier,
            landing,
            ..
        } = search;
        for action in &rules.actions[actions] {
            ground.spread(rows, &rules.motions[action.motions.clone()], landing);
            for special in &rules.special[action.outcomes.special.clone()] {
                let position = special.spot.position;
                if has(landing, position) {
                    landing[position.row as usize] &= !(1 << position.col);
                    rules.targets[special.targets.clone()]
                        .iter()
                        .for_each(|&target| frontier.add_cell(target, position));
                }
            }
            for &target in &rules.targets[action.outcomes.ordinary.clone()] {
                frontier.add(target, landing);
            }
        }
    }
    Ok(None)
}

impl Search<'_> {
    fn make_room(&mut self) -> Run<()> {
        let count = self.rules.numbers.slots.len();
        self.frontier.make_room(count, self.model.world.budget)?;
        self.layers.resize(count, None);
        Ok(())
    }

    #[inline]
    fn layer(&mut self, layer: u32) -> Run<SparseLayer> {
        if let Some(known) = &self.layers[layer as usize] {
            return Ok(known.clone());
        }
        let fresh = self.rules.layer(layer).ok_or(Halt::Declined)?;
        self.model.world.budget.tick(64 + self.rules.work())?;
        self.make_room()?;
        Ok(self.layers[layer as usize].insert(fresh).clone())
    }

    fn cell(&self, position: Position) -> i64 {
        position.row * self.shape.width as i64 + position.col
    }

    #[inline]
    fn find_goal(&self, goal: &Outcomes, rows: &[Row]) -> Option<Position> {
        let is_goal = |&position: &Position| {
            has(rows, position) && !self.rules.targets_at(goal, self.cell(position)).is_empty()
        };
        if goal.ordinary.is_empty() {
            return self.rules.special[goal.special.clone()]
                .iter()
                .map(|special| special.spot.position)
                .find(is_goal);
        }
        positions(rows).find(is_goal)
    }
}
