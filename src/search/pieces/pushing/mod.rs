//! Games in which one piece walks and pushes the rest onto targets, as in Sokoban.
//!
//! Nothing depends on where the pusher stands, so a best solution takes it by a shortest walk to each
//! push, and only the states next to a push are kept.

mod deadlocks;
mod patterns;
mod plan;
mod route;
mod search;
mod symmetry;
mod table;
mod walk;
mod warehouse;

use self::search::{Search, Settings};
use self::warehouse::Warehouse;
use super::tables::Tables;
use super::{Site, Solution, Strategy};
use crate::search::{Run, Stats};
use crate::techniques::{Declined, Technique};

const MAX_WORDS: usize = 16;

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
        let plan = plan::plan(tables, pusher, &boxes, &sites).map_err(|(why, clause)| {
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
