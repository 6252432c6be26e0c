//! Recognises a pushing game in the tables.

use super::warehouse::{BoxAt, Cell};
use crate::diagnostic::Span;
use crate::search::pieces::tables::Tables;
use crate::search::pieces::{Price, Site};

const MAX_CELLS: usize = 1 << 12;
/// The bits that a move's price may have, so that no walk's price and no bound overflows.
const SMALL_PRICE: Price = 0xff << 32 | 0xff;

/// The game as the rules give it.
pub struct Plan {
    /// The row and column of each cell.
    pub coordinates: Vec<[i64; 2]>,
    /// By cell, in order. Each step can be taken back.
    pub steps: Vec<Vec<Cell>>,
    pub step_price: Price,
    /// In order: where the pusher stands, the box, where that goes, and the price.
    pub pushes: Vec<(Cell, BoxAt, Cell, Price)>,
    pub pusher: Cell,
    pub boxes: Vec<BoxAt>,
    /// In order. The goal is that every box is on one.
    pub targets: Vec<BoxAt>,
}

/// The game in the terms of a warehouse, or why it is none.
pub fn plan(
    tables: &Tables,
    pusher: usize,
    boxes: &[usize],
    sites: &[Site],
) -> Result<Plan, (&'static str, Span)> {
    let (moves, kinds, game) = (&tables.moves, &tables.kinds, tables.model.game);
    let require = |holds: bool, why, clause| if holds { Ok(()) } else { Err((why, clause)) };
    let (goal, rule) = (
        game.goal.as_ref().map_or(Span::default(), |it| it.span),
        game.moves[game.moves.len() - 1].span,
    );
    let own = &moves.classes[moves.class_of[pusher]];
    let is_idle = |&piece: &usize| {
        (moves.classes[moves.class_of[piece]].all_options())
            .all(|(_, it)| it.rays.is_empty() && it.pushes.is_empty())
    };
    require(
        sites.len() <= MAX_CELLS && boxes.len() <= 256,
        "the board is too large",
        Span::default(),
    )?;
    require(
        boxes.iter().all(is_idle),
        "several pieces move by themselves",
        rule,
    )?;
    let variable = game.variables.first().map_or(rule, |it| it.span);
    require(
        moves.layers.len() == 1 && tables.starts.len() == 1,
        "a variable changes",
        variable,
    )?;
    let [ends] = &tables.goal.alternatives[..] else {
        return Err(("the goal has alternatives", goal));
    };
    require(
        tables.goal.is_exact && ends[pusher].is_none(),
        "the goal asks more than where the pushed pieces are",
        goal,
    )?;

    let cell = |site: Site| sites.binary_search(&site).expect("it is used") as Cell;
    let (mut steps, mut step_prices, mut pushes) =
        (vec![Vec::new(); sites.len()], Vec::new(), Vec::new());
    for (from, options) in own.all_options() {
        require(
            options.rays.iter().all(|ray| ray.hops.len() == 1),
            "the pusher slides",
            rule,
        )?;
        for (to, outcome) in options.landings() {
            steps[usize::from(cell(from))].push(cell(to));
            step_prices.push(outcome.price);
        }
        for push in &options.pushes {
            let pushed = moves.classes[push.class]
                .members
                .iter()
                .map(|&it| kinds.of_piece[it]);
            pushes.extend(pushed.map(|kind| {
                (
                    cell(from),
                    (kind, cell(push.to)),
                    cell(push.beyond),
                    push.outcome.price,
                )
            }));
        }
    }
    // A piece is never on a site that its class cannot reach.
    let can_be = |&(kind, at): &(usize, Cell)| {
        (moves.classes[moves.class_of[kinds.members[kind][0]]].sites)
            .binary_search(&sites[usize::from(at)])
            .is_ok()
    };
    pushes.retain(|push| can_be(&push.1));
    pushes.sort_unstable();
    pushes.dedup();
    step_prices.dedup();
    let prices = step_prices
        .iter()
        .copied()
        .chain(pushes.iter().map(|push| push.3));
    require(
        step_prices.len() <= 1 && prices.fold(0, |all, it| all | it) & !SMALL_PRICE == 0,
        "steps differ in cost, or cost much",
        rule,
    )?;
    let leads_back = |(own, from): (&Vec<Cell>, Cell)| {
        own.iter().all(|&to| steps[usize::from(to)].contains(&from))
    };
    require(
        steps.iter().zip(0..).all(leads_back),
        "a step cannot be taken back",
        rule,
    )?;

    let mut targets = Vec::new();
    for &piece in boxes {
        let allowed = ends[piece]
            .as_ref()
            .unwrap_or(&moves.classes[moves.class_of[piece]].sites);
        let places = allowed
            .iter()
            .filter_map(|site| sites.binary_search(site).ok());
        targets.extend(places.map(|cell| (kinds.of_piece[piece], cell as Cell)));
    }
    targets.sort_unstable();
    targets.dedup();
    let (start, position) = (&tables.starts[0].sites, |&site: &Site| {
        tables.shape.position(site as usize)
    });
    Ok(Plan {
        coordinates: sites
            .iter()
            .map(position)
            .map(|it| [it.row, it.col])
            .collect(),
        steps,
        step_price: step_prices.first().copied().unwrap_or(0),
        pushes,
        pusher: cell(start[pusher]),
        boxes: boxes
            .iter()
            .map(|&it| (kinds.of_piece[it], cell(start[it])))
            .collect(),
        targets,
    })
}
