//! Games in which one piece walks and pushes the rest onto targets, as in Sokoban.
//!
//! Nothing depends on where the pusher stands, so a best solution takes it by a shortest walk to each
//! push, and only the states next to a push are kept.

mod deadlocks;
mod patterns;
mod route;
mod search;
mod symmetry;
mod table;
mod walk;
mod warehouse;

use self::search::{Search, Settings};
use self::warehouse::{Cell, Plan, Warehouse};
use super::tables::Tables;
use super::{Price, Site, Solution, Strategy};
use crate::diagnostic::Span;
use crate::search::{Run, Stats};
use crate::techniques::{Declined, Technique};

const MAX_CELLS: usize = 1 << 12;
const MAX_WORDS: usize = 16;
/// The bits that a move's price may have, so that no walk's price and no bound overflows.
const SMALL_PRICE: Price = 0xff << 32 | 0xff;

pub struct Pushing<'a> {
    tables: &'a Tables<'a>,
    pusher: usize,
    /// The pieces that are not the pusher, in order.
    boxes: Vec<usize>,
    /// By cell.
    sites: Vec<Site>,
    warehouse: Warehouse,
    settings: Settings,
}

impl<'a> Pushing<'a> {
    pub fn new(tables: &'a Tables<'a>, declined: &mut Vec<Declined>) -> Option<Self> {
        let (moves, game) = (&tables.moves, tables.model.game);
        let mut classes = moves
            .classes
            .iter()
            .filter(|_| tables.may_use(Technique::FoldedWalks));
        let pusher = classes
            .find(|class| class.all_options().any(|(_, it)| !it.pushes.is_empty()))?
            .members[0];
        let (sites, boxes) = (
            tables.used_sites(),
            Vec::from_iter((0..moves.class_of.len()).filter(|&it| it != pusher)),
        );
        let plan = plan(tables, pusher, &boxes, &sites).map_err(|(why, clause)| {
            let why = format!("the walks between pushes are searched step by step: {why}");
            declined.push(Declined { why, clause });
        });
        let warehouse = Warehouse::new(&plan.ok()?, tables.request.techniques);
        if let Some(goal) = game
            .goal
            .as_ref()
            .filter(|_| warehouse.start.is_some() && !warehouse.has_one_goal())
        {
            let why =
                "there is no search back from the goal: it leaves the pieces a choice of cells"
                    .into();
            declined.push(Declined {
                why,
                clause: goal.span,
            });
        }
        let settings = Settings {
            from_both_ends: tables.may_use(Technique::BothEnds) && warehouse.has_one_goal(),
            finds_deadlocks: tables.may_use(Technique::Deadlocks) && boxes.len() > 2,
            is_eager: tables.request.techniques.eager,
            takes_any: tables.takes_any(),
            limit: tables.finite_limit().saturating_sub(tables.starts[0].price),
            first_price: tables.starts[0].price,
        };
        (warehouse.places.len() <= 64 * MAX_WORDS).then_some(Self {
            tables,
            pusher,
            boxes,
            sites,
            warehouse,
            settings,
        })
    }

    fn run<const N: usize>(&self, visited: &mut u64) -> Run<Option<Solution>> {
        let (tables, warehouse) = (self.tables, &self.warehouse);
        let Some(start) = &warehouse.start else {
            return Ok(None);
        };
        let mut search = Search::<N>::new(warehouse, self.settings, tables.model.world.budget);
        let placings = search.run(start)?;
        *visited = search.visited();
        let Some(placings) = placings else {
            return Ok(None);
        };
        let (price, pushes) = route::pushes(warehouse, start, &placings);
        let (mut states, mut sites) = (Vec::new(), tables.starts[0].sites.clone());
        if tables.request.route {
            route::each_state(warehouse, start, &pushes, |pusher, places| {
                sites[self.pusher] = self.sites[usize::from(pusher)];
                for (&piece, &place) in self.boxes.iter().zip(places) {
                    sites[piece] = self.sites[usize::from(warehouse.cell(place))];
                }
                tables.model.world.budget.grow(&mut states, 1)?;
                states.push(tables.state(&sites, 0));
                Ok(())
            })?;
        }
        Ok(Some((tables.starts[0].price + price, states)))
    }
}

impl Strategy for Pushing<'_> {
    fn search(&self, visited: &mut u64) -> Run<Option<Solution>> {
        match self.warehouse.places.len().div_ceil(64) {
            ..=1 => self.run::<1>(visited),
            2 => self.run::<2>(visited),
            3..=4 => self.run::<4>(visited),
            _ => self.run::<MAX_WORDS>(visited),
        }
    }

    fn describe(&self, stats: &mut Stats) {
        let (tables, warehouse, settings) = (self.tables, &self.warehouse, self.settings);
        let (pusher, boxes) = (tables.names(&[self.pusher]), tables.names(&self.boxes));
        let order = if settings.takes_any {
            "weighted A*"
        } else {
            "A*"
        };
        let ends = if settings.from_both_ends {
            ", from both ends"
        } else {
            ""
        };
        stats.engine = format!("{order} over pushes{ends}");
        tables.describe_kinds(stats);
        stats.note(
            Technique::FoldedWalks,
            format!("only {pusher} moves by itself, so its walk to each push is one move"),
        );
        stats.note(
            Technique::PieceBound,
            "what each piece would need alone on the board is a lower bound",
        );
        for (kind, members) in tables
            .kinds
            .members
            .iter()
            .enumerate()
            .filter(|(_, it)| it[0] != self.pusher)
        {
            let all = tables.moves.classes[tables.moves.class_of[members[0]]]
                .sites
                .len();
            let live = warehouse
                .places
                .iter()
                .filter(|place| place.0 == kind)
                .count();
            tables.describe_dead_cells(members, all - live, stats);
        }
        if settings.from_both_ends {
            stats.note(
                Technique::BothEnds,
                format!("the goal has one placing of {boxes}, and pushes can be run backwards"),
            );
        }
        if settings.finds_deadlocks {
            stats.note(
                Technique::Deadlocks,
                format!("placings in which a few of {boxes} jam each other are pruned"),
            );
        }
        if let images @ 2.. = warehouse.symmetries.len() {
            stats.note(Technique::Symmetry, format!("the board and the goal look the same in {images} ways, so one state stands for its images"));
        }
    }
}

/// The game in the terms of a warehouse, or why it is none.
fn plan(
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
