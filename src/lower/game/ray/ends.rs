//! A ray that is the same in every layer is walked once, and its stops are remembered.

use super::super::turns::Turns;
use super::{Ray, SOME_STEPS, STEPS};
use crate::ir::{Array, Int, Routine, Width};
use crate::lower::data::Position;
use crate::rules::{Context, Expr, Geometry, Move, Slider};
use crate::techniques::Technique;

/// Beyond so many cells and directions, the table costs more than most searches save.
const MOST_RAYS: i64 = 1 << 24;

pub struct Ends<'a> {
    prepare: Routine<'a>,
    /// For each cell and direction: 0, or one more than the steps to the last stop.
    lasts: Array<'a>,
    /// The steps to the first stop, for a ray that may have several.
    firsts: Option<Array<'a>>,
    /// 0 if the table is not kept.
    ways: Int<'a>,
    /// The first guards, which read no variable. With `firsts`, each stop that is recalled passes them.
    guards: &'a [Expr],
    /// Every ray that enters a cell ends where the ray from that cell does.
    is_shared: bool,
}

impl<'a> Ends<'a> {
    pub fn new(turns: &Turns<'_, 'a>, rule: &'a Move, slider: &'a Slider) -> Option<Self> {
        let (l, b, rules) = (turns.l, turns.l.b, turns.l.rules);
        let guards = (rule.guards.iter()).take_while(|it| !rules.reads_variables(it));
        let guards = &rule.guards[..guards.count()];
        let reads_origin = |it: &Expr| {
            rules.reads_pieces(it) || rules.reads_context(it, &[Context::From, Context::To])
        };
        let is_shared = slider.until_blocked
            && slider.length.is_none()
            && !slider.condition.iter().any(reads_origin)
            && rule.onto.iter().all(|it| it.is_fixed(rules));
        let has_few_stops =
            slider.until_blocked || slider.condition.is_some() && !guards.is_empty();
        // A piece that only slides until blocked begins few rays on any one line.
        let stops_midway = (turns.game.moves.iter())
            .any(|it| !matches!(&it.geometry, Geometry::Slider(it) if it.until_blocked));
        let may_pay = is_shared && stops_midway || has_few_stops && turns.layout.has_layers();
        // A field with parameters has other rays each time, and `ways` numbers the directions anew.
        let is_fixed = turns.base.locals.is_empty() && !turns.options.is_distinct;
        if !may_pay || !is_fixed || !l.may_use(Technique::RayEnds) {
            return None;
        }
        let mut shaping = (slider.length.iter().chain(&slider.condition)).chain(&rule.onto);
        let varying = Some(&slider.directions).filter(|it| !it.is_fixed(rules));
        if let Some(clause) = varying.or_else(|| shaping.find(|it| rules.reads_variables(it))) {
            let why = "remembering where each ray ends: this differs from state to state";
            l.note_declined(why, clause.span);
            return None;
        }
        let array = |name| b.array(name, Width::U32).holding(STEPS);
        let lasts = array("last_stops");
        let firsts = (!slider.until_blocked).then(|| array("first_stops"));
        let (prepare, ways) = l.staged("room_for_stops", || {
            let ways = l.len(&l.list(&slider.directions, &turns.base));
            let ways = (ways * l.geometry.size).le(MOST_RAYS).select(ways, 0);
            (firsts.iter().chain([&lasts])).for_each(|it| it.reset(ways * l.geometry.size));
            ways.kept("ways")
        });
        Some(Self {
            prepare,
            lasts,
            firsts,
            ways,
            guards,
            is_shared,
        })
    }

    /// So many of the first guards need not be asked again.
    pub fn asked_guards(&self) -> usize {
        self.firsts.map_or(0, |_| self.guards.len())
    }
}

impl<'a> Ray<'_, 'a> {
    /// `way` is the place of its direction in the list.
    pub(super) fn recall(&self, ends: &Ends<'a>, way: Int<'a>) {
        let (l, b) = (self.motion.turns.l, self.steps.builder());
        let fact = "a ray is the same in every state, so its end is remembered";
        l.note_used(Technique::RayEnds, fact);
        ends.prepare.ensure();
        let index = self.cell * ends.ways + way;
        let known = b.choose(ends.ways, || ends.lasts.get(index), || b.int(0));
        let last = b.variable_in("last_stop", STEPS, known - 1);
        let first = b.variable_in("first_stop", STEPS, STEPS.high);
        let recall = || ends.firsts.iter().for_each(|it| first.set(it.get(index)));
        b.branch(known, recall, || {
            match ends.firsts {
                _ if ends.is_shared => last.set(self.shared_end(ends, way)),
                None => last.set(self.farthest()),
                Some(_) => self.find_stops(ends.guards, first, last),
            }
            b.when(ends.ways, || {
                ends.lasts.set(index, last + 1);
                ends.firsts.iter().for_each(|it| it.set(index, first));
            });
        });
        if self.slider.until_blocked {
            return b.when(last, || self.stop_after(last.now()));
        }
        b.when(last, || {
            b.repeat(|done| {
                self.stop_after(first.now());
                done.when(first.is(last));
                b.repeat(|found| {
                    first.increase(1);
                    let steps = first.now().within(SOME_STEPS);
                    self.when_allowed(ends.guards, self.after(steps), steps, || found.take());
                });
            });
        });
    }

    /// Writes `then` for where the ray may stop, and the guards hold.
    fn when_allowed(
        &self,
        guards: &'a [Expr],
        to: Position<'a>,
        steps: Int<'a>,
        then: impl FnOnce(),
    ) {
        let (l, scope) = (self.motion.turns.l, self.scope_at(to, steps));
        l.b.block(|refused| {
            refused.unless(self.motion.may_stop(&self.lengths, steps));
            self.motion.check_onto(&scope, refused);
            guards.iter().for_each(|it| l.require(it, &scope, refused));
            then();
        });
    }

    fn find_stops(&self, guards: &'a [Expr], first: Int<'a>, last: Int<'a>) {
        last.set(0);
        self.walk(|to, steps| {
            self.when_allowed(guards, to, steps, || {
                first.set(first.min(steps));
                last.set(steps);
            });
        });
    }

    /// Walks to the end or to a cell whose ray is known, and notes the end for each cell passed.
    fn shared_end(&self, ends: &Ends<'a>, way: Int<'a>) -> Int<'a> {
        let (l, b, steps) = (self.motion.turns.l, self.steps.builder(), self.steps);
        let (from, beyond) = (self.cell.now(), b.variable_in("beyond", STEPS, 0));
        b.repeat(|ended| {
            let to = self.enter(ended);
            steps.increase(1);
            self.pass(to, ended);
            b.when(ends.ways, || {
                let known = ends.lasts.get(l.geometry.cell(to) * ends.ways + way);
                beyond.set((known - 1).max(0));
                ended.when(known);
            });
        });
        let total = steps + beyond;
        b.count(1, ends.ways.select(steps, 0), |passed| {
            let cell = from + self.offset() * passed;
            ends.lasts.set(cell * ends.ways + way, total - passed + 1);
        });
        total
    }
}
