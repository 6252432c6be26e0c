//! Writes the searches of one game, in the order in which they are tried.

use std::rc::Rc;

use super::explore::Search;
use super::outputs::Outputs;
use super::plan::{Plan, Reductions, Shortcuts};
use super::resources::Amounts;
use super::shortcuts::ByPrice;
use super::store::{self, StoreKind};
use super::{Method, RESOURCE_OVERFLOWED};
use crate::analysis::Resource;
use crate::diagnostic::Span;
use crate::ir::{Int, Interval, Width};
use crate::lower::game::Layout;
use crate::lower::{Lowering, Scope};
use crate::techniques::Technique;

pub struct Job<'j, 'a> {
    pub l: &'j Lowering<'a>,
    pub layout: Rc<Layout<'a>>,
    pub base: &'j Scope<'a>,
    pub method: &'j Method,
    pub outputs: &'j Outputs<'a>,
}

/// A plan, with what it comes to for one layout.
pub struct Setup<'a> {
    pub plan: Plan,
    pub resources: Vec<Resource>,
    pub amounts: Option<Amounts<'a>>,
    /// The scalars that the store does not tell states apart by.
    pub left_out: Vec<usize>,
    /// A resource has overflowed, so what the search finds is void.
    pub has_overflowed: Int<'a>,
    overwritten: Vec<usize>,
}

impl<'a> Job<'_, 'a> {
    fn reductions(&self, allows_overflow: bool) -> Reductions {
        let (l, layout) = (self.l, &self.layout);
        let mut found = Reductions::new(
            l.rules,
            layout.game,
            self.method,
            l.techniques,
            allows_overflow,
        );
        let proved = &mut found.resources.proved;
        let is_usable = |it: &&Resource| {
            layout.scalar_of(it.variable).is_some()
                && !(self.method.keeps_graph && layout.slots.is_some())
        };
        proved.truncate(proved.iter().take_while(is_usable).count());
        found
    }

    pub fn setup(&self, plan: Plan, reductions: &Reductions) -> Setup<'a> {
        let (l, layout) = (self.l, &self.layout);
        let resources = Vec::from_iter(
            reductions
                .resources
                .proved
                .iter()
                .copied()
                .take(plan.resources),
        );
        let amounts = (!resources.is_empty()).then(|| Amounts::new(l, layout, &resources));
        let compared = amounts.iter().filter(|_| !self.method.keeps_graph);
        let overwritten = (reductions.overwritten.iter()).filter_map(|&it| layout.scalar_of(it));
        Setup {
            plan: Plan {
                store: StoreKind::forced(layout).unwrap_or(plan.store),
                ..plan
            },
            left_out: compared
                .flat_map(Amounts::scalars)
                .chain(overwritten)
                .collect(),
            has_overflowed: match resources.iter().any(|it| it.may_overflow) {
                true => l.b.global("has_overflowed", Interval::TRUTH),
                false => l.int(0),
            },
            overwritten: reductions.overwritten.clone(),
            resources,
            amounts,
        }
    }

    /// For an input whose size is known.
    pub fn write_as_planned(&self, plan: Plan) {
        let (l, reductions) = (self.l, self.reductions(plan.allows_overflow));
        let setup = self.setup(plan, &reductions);
        self.note(&setup, &reductions);
        self.with_shortcuts(&setup, &|by_price| {
            self.write(&setup, by_price);
            (l.b).fault_if(setup.has_overflowed, RESOURCE_OVERFLOWED, Span::default());
        });
    }

    /// For any input: a dense store while that is small and its resources behave, and else a hashed one.
    pub fn write_for_any_input(&self, may_be_dense: bool) {
        let (l, b, layout) = (self.l, self.l.b, &self.layout);
        let plan = |store, resources, amounts| Plan {
            resources,
            amounts,
            bisects: true,
            shortcuts: Shortcuts::All,
            ..Plan::plain(store)
        };
        let sure = self.reductions(false);
        let most_bits = sure.resources.proved.iter().scan(1, |bits, resource| {
            let range = layout.scalars[layout.scalar_of(resource.variable)?].range();
            *bits += 65 - range.high.abs_diff(range.low).leading_zeros();
            Some(*bits)
        });
        let fitting = most_bits.take_while(|&bits| bits < 64).count().max(1);
        let hashed = self.setup(plan(StoreKind::Hashed, fitting, Width::I64), &sure);
        if !may_be_dense || StoreKind::forced(layout).is_some() {
            return self.with_shortcuts(&hashed, &|by_price| self.write(&hashed, by_price));
        }
        let hopeful = self.reductions(true);
        let counters = hopeful
            .resources
            .proved
            .iter()
            .take_while(|it| !it.is_subset)
            .count();
        let width = if counters == 1 {
            Width::U32
        } else {
            Width::I64
        };
        let dense = self.setup(plan(StoreKind::Dense, counters, width), &hopeful);
        self.with_shortcuts(&dense, &|by_price| {
            let most = self
                .method
                .most_dense(dense.amounts.as_ref().map(|_| width));
            let fits = |it: &Amounts<'a>| it.bits.le((8 * width.bytes() as i64).min(63));
            let is_small = store::dense_size(l, layout, &dense.left_out).le(most);
            b.block(|finished| {
                b.when(
                    dense
                        .amounts
                        .iter()
                        .fold(is_small, |all, it| all & fits(it)),
                    || {
                        self.write(&dense, by_price);
                        finished.unless(dense.has_overflowed);
                    },
                );
                self.write(&hashed, None);
            });
        });
    }

    fn bisects(&self, setup: &Setup<'a>) -> bool {
        setup.plan.bisects
            && setup.amounts.is_some()
            && self.l.may_use(Technique::Bisection)
            && self.layout.slots.is_none()
            && self.method.allows_bisection(self.layout.game)
    }

    fn write(&self, setup: &Setup<'a>, by_price: ByPrice<'_, 'a>) {
        let name = format!("search_{}", setup.plan.store.name());
        let stage = self.l.b.stage(name, || {
            let is_unranked = self.method.labelled.is_empty() && setup.amounts.is_some();
            if self.bisects(setup) {
                let name = &self.layout.game.totals[0].name;
                (self.l).note_used(
                    Technique::Bisection,
                    format!("the best `{name}` is found by bisection"),
                );
                Search::new(self, self.method.richest_first(), setup)
                    .followed()
                    .bisect();
            } else if is_unranked {
                Search::new(self, self.method.richest_first(), setup)
                    .followed()
                    .run();
            } else {
                let search = Search::new(self, self.method.clone(), setup);
                (search
                    .with_interlude(self.interlude(setup, by_price))
                    .followed())
                .run();
            }
        });
        stage.call(&[]);
    }

    fn note(&self, setup: &Setup<'a>, reductions: &Reductions) {
        let (l, variables) = (self.l, &self.layout.game.variables);
        for resource in &setup.resources {
            let better = match (resource.is_subset, resource.is_more_better) {
                (false, true) => "a higher",
                (false, false) => "a lower",
                (true, true) => "more in",
                (true, false) => "less in",
            };
            let proviso = if resource.may_overflow {
                ", while no move takes it out of its range that way"
            } else {
                ""
            };
            let name = &variables[resource.variable].name;
            l.note_used(
                Technique::Dominance,
                format!("{better} `{name}` is never worse{proviso}"),
            );
        }
        for &(variable, clause) in &reductions.resources.declined {
            let name = &variables[variable].name;
            l.note_declined(format!("every value of `{name}` is searched, since neither more nor less is sure to be better"), clause);
        }
        for &variable in &setup.overwritten {
            let name = &variables[variable].name;
            l.note_used(
                Technique::Overwritten,
                format!("each move sets `{name}` before anything reads it"),
            );
        }
    }
}
