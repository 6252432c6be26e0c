//! A search that moves whole sets of cells, a bit for each. It suits a board that a few moves cover,
//! as a slider's do, with many layers that each treat nearly all cells alike.

mod cells;
mod frontier;
mod ground;
mod layers;
mod search;
mod trace;

use self::cells::Cells;
use self::ground::Ground;
use self::search::Search;
use super::{Halt, Request, Run};
use crate::analysis::{CellTests, Resources, Terms};
use crate::backend::{Machine, Stop};
use crate::budget::Budget;
use crate::diagnostic::Span;
use crate::driver::{LayerTables, class_key};
use crate::ir::{FunctionId, Var};
use crate::model::Model;
use crate::rules::Move;
use crate::techniques::{Declined, Technique};

pub const ENGINE: &str = "Dijkstra on sets of cells";
pub const FACT: &str =
    "no rule reads where a move began, and each layer treats all but a few cells alike";

/// So many layers take no longer as sets than one does state by state.
const FEW_AMOUNTS: f64 = 8.0;

/// The ranked sums, and then zeros.
type Cost = [i64; 2];

pub struct Found {
    /// Of a best solution, if there is one.
    pub totals: Option<Cost>,
    pub visited: u64,
}

/// Whether it is worth trying. `Err` if it would be, but for a clause.
pub fn suits(model: &Model, request: &Request) -> Result<bool, Declined> {
    let (rules, game, techniques) = (model.world.rules, model.game, request.techniques);
    let slides = game.moves.iter().any(Move::may_slide_far);
    if !techniques.has(Technique::BitRows) || !model.has_lone_piece {
        return Ok(false);
    }
    let forced = game.then_rules.iter().chain(&game.settle_rules).next();
    let other_total = (game.totals.iter().enumerate())
        .find(|(rank, total)| *rank >= size_of::<Cost>() / 8 || !total.is_minimized_sum());
    let wanted = request.spelled_out(model.world);
    let wants_first_route = match request.answer {
        true => rules.answer.first_route_fragment.is_some(),
        false => request.route && request.from.is_none(),
    };
    let wants_more = wants_first_route
        || wanted.needs_every_best_solution()
        || wanted.arrival
        || !wanted.arrivals && game.goal.is_none();
    let obstacle = (forced.map(|rule| ("this move is forced", rule.span)))
        .or(other_total.map(|it| ("the ranking is not one or two least sums", it.1.span)))
        .or(wants_more.then_some(("more is wanted than one solution", Span::default())));
    match obstacle.map_or_else(|| CellTests::new(rules, game), Err) {
        Ok(tests) if techniques.eager || !tests.singled.is_empty() => Ok(true),
        Ok(_) => Ok(slides && !has_many_amounts(model, request)),
        Err((why, clause)) if slides => Err(Declined {
            why: format!("moving whole sets of cells: {why}"),
            clause,
        }),
        Err(_) => Ok(false),
    }
}

/// The general search would drop most layers, since others have more of a resource.
fn has_many_amounts(model: &Model, request: &Request) -> bool {
    let amounts = |variable: usize| model.domains[variable].size();
    let layers: f64 = (0..model.domains.len()).map(amounts).product();
    let terms = Terms {
        reads_arrivals: request.spelled_out(model.world).arrivals,
        allows_overflow: true,
        #[cfg(test)]
        ignores_guards: false,
    };
    layers > FEW_AMOUNTS && request.techniques.has(Technique::Dominance) && {
        let resources = Resources::prove(model.world.rules, model.game, terms).proved;
        (resources.iter().map(|it| amounts(it.variable))).product::<f64>() > FEW_AMOUNTS
    }
}

/// A fault may lie in a state that no solution needs, so the general search is left to find it.
pub fn call(machine: &mut Machine, function: FunctionId, budget: &Budget) -> Run<()> {
    machine.call(function, budget).map_err(|stop| match stop {
        Stop::Exhausted(limit) => limit.into(),
        _ => Halt::Declined,
    })
}

fn sum(a: Cost, b: Cost) -> Run<Cost> {
    let add = |at: usize| a[at].checked_add(b[at]).filter(|&it| it < i64::MAX);
    add(0).zip(add(1)).map(Cost::from).ok_or(Halt::Declined)
}

/// A bit for each of eight bytes that is `wanted`. All are below 128.
fn matching_bytes(bytes: [u8; 8], wanted: u8) -> u8 {
    const ONES: u64 = u64::MAX / 255;
    let differences = u64::from_le_bytes(bytes) ^ (ONES * u64::from(wanted));
    let matches = !(differences + 127 * ONES) >> 7 & ONES;
    (matches.wrapping_mul(0x0102_0408_1020_4080) >> 56) as u8
}

/// The cells of each class. The margin's has none.
fn class_sets(classes: &[u8], count: usize, budget: &Budget) -> Run<Vec<Cells>> {
    let set = |class: usize| {
        let mut cells = Cells::new(classes.len(), budget)?;
        budget.tick(classes.len() / 16)?;
        let (eights, rest) = classes.as_chunks::<8>();
        for (word, chunk) in
            (cells.words_mut().iter_mut().zip(eights.chunks(8))).filter(|_| class > 0)
        {
            for (at, &bytes) in chunk.iter().enumerate() {
                *word |= u64::from(matching_bytes(bytes, class as u8)) << (8 * at);
            }
        }
        for (cell, &own) in (8 * eights.len()..).zip(rest) {
            cells.put(cell, class > 0 && own == class as u8);
        }
        Ok(cells)
    };
    (0..count).map(set).collect()
}

/// The program has sorted the cells into classes. With a route, it is made to export the states.
pub fn search(
    machine: &mut Machine,
    (tables, first_total): (&LayerTables, Var),
    model: &Model,
    request: &Request,
) -> Run<Found> {
    let (world, memory, totals) = (model.world, &machine.memory, model.game.totals.len());
    let (budget, keys) = (world.budget, memory.items::<i64>(tables.class_keys));
    let size = memory.len(tables.classes);
    let classes = class_sets(memory.items(tables.classes), keys.len(), budget)?;
    let mut terrain = [Cells::new(size, budget)?, Cells::new(size, budget)?];
    for (cells, lacks) in terrain.iter_mut().zip([class_key::SOLID, class_key::SINK]) {
        for (class, _) in classes
            .iter()
            .zip(keys)
            .filter(|(_, key)| *key & lacks == 0)
        {
            cells.update(class, class, |own, class, _| own | class);
        }
    }
    let starts = memory.items::<i64>(tables.starts).to_vec();
    let mut search = Search {
        ground: Ground::new(
            world.board()?.shape,
            world.rules.has_floors,
            terrain,
            size,
            budget,
        )?,
        machine,
        tables,
        first_total,
        budget,
        totals,
        is_eager: request.techniques.eager,
        classes,
        layers: Default::default(),
        frontier: Default::default(),
        met: Vec::new(),
        history: request.route.then(Vec::new),
        visited: 0,
    };
    for start in starts.chunks_exact(totals + tables.scalars.len()) {
        let (cost, cell, layer) = search.layers.read_turn(start, totals);
        (search.frontier.set(layer, cost, &search.ground)?).put(cell, true);
    }
    let goal = search::find_goal(&mut search)?;
    if let Some(goal) = goal.filter(|_| request.route) {
        for (layer, cell) in search.route(goal)?.into_iter().rev() {
            search.layers.select(search.machine, tables, layer, cell);
            call(search.machine, tables.export, budget)?;
        }
    }
    Ok(Found {
        totals: goal.map(|it| it.0),
        visited: search.visited,
    })
}
