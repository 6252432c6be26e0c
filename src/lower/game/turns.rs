//! The turns from a state: the player's move, the `on` rules, the forced moves, and `always`.

use std::cell::OnceCell;
use std::rc::Rc;

use super::alike_modes::AlikeModes;
use super::closed::ClosedCells;
use super::effects::Draft;
use super::forced::Forced;
use super::jumps::SharedJumps;
use super::layout::{Layout, State};
use super::motion::Landing;
use super::outcomes::Outcomes;
use super::ray::RayMemory;
use super::record::Action;
use super::spent::Unspent;
use super::totals::{Runs, extend};
use crate::diagnostic::Span;
use crate::ir::{Exit, Int, Interval};
use crate::lower::data::{Piece, Position};
use crate::lower::{FINITE, Lowering, Scope};
use crate::rules::{Always, Game, Moment, Move, Total};

/// What a search needs of the turns, or allows them.
#[derive(Clone, Copy, Default)]
pub struct Options {
    /// Equal choices count once, as they must for `ways`.
    pub is_distinct: bool,
    /// States are expanded best first, and a turn that can improve no state may be left out.
    pub may_skip: bool,
    /// A turn that does just what an earlier one from its state did may be left out.
    pub may_skip_repeats: bool,
    /// A turn may lead to another state that behaves alike, in place of its own.
    pub may_merge: bool,
    /// Each turn's own cost is wanted, be it ranked or not.
    pub reads_cost: bool,
    /// Of a turn's slots, only the key is read.
    pub needs_only_keys: bool,
    /// A step goes only in the base scope's `dir`, which is one of its own directions.
    pub steps_by_dir: bool,
}

pub struct Turns<'l, 'a> {
    pub l: &'l Lowering<'a>,
    pub game: &'a Game,
    pub layout: Rc<Layout<'a>>,
    pub watched: Vec<super::Watched<'a>>,
    /// Its locals are the parameters of a field.
    pub(super) base: Scope<'a>,
    pub options: Options,
    /// With the `then` rules, and without.
    pub(super) forced: [OnceCell<Forced<'a>>; 2],
    pub(super) jumps: Option<SharedJumps<'a>>,
    /// For each of the player's moves.
    pub(super) rays: Vec<Option<RayMemory<'a>>>,
    pub(super) unspent: Vec<Option<Unspent<'a>>>,
    pub closed: Option<ClosedCells<'a>>,
    outcomes: Option<Outcomes<'a>>,
    alike_modes: Vec<AlikeModes<'a>>,
}

/// A legal turn, or a start. The slots are those of `state` only while it is visited.
pub struct Turn<'a> {
    pub state: State<'a>,
    /// The penalty that it adds to each ranked name, and then its cost if that is wanted.
    pub gains: Vec<Int<'a>>,
    /// The player's move.
    pub action: Option<Action<'a>>,
}

pub type VisitTurn<'v, 'a> = &'v dyn Fn(Turn<'a>);

/// Stands for a turn's own cost among its gains.
static TURN_COST: Total = Total {
    name: String::new(),
    span: Span { start: 0, end: 0 },
    kind: crate::rules::TotalKind::Sum,
    maximized: true,
    listed: false,
};

impl<'l, 'a> Turns<'l, 'a> {
    /// Writes what prepares the game.
    pub fn new(l: &'l Lowering<'a>, game: &'a Game, base: &Scope<'a>, options: Options) -> Self {
        let layout = Rc::new(Layout::new(l, game));
        layout.prepare.ensure();
        Self::of_layout(l, layout, base, options)
    }

    pub fn of_layout(
        l: &'l Lowering<'a>,
        layout: Rc<Layout<'a>>,
        base: &Scope<'a>,
        options: Options,
    ) -> Self {
        let mut turns = Self {
            l,
            game: layout.game,
            layout,
            watched: Vec::new(),
            base: base.clone(),
            options,
            forced: Default::default(),
            jumps: None,
            rays: Vec::new(),
            closed: None,
            unspent: Vec::new(),
            outcomes: None,
            alike_modes: Vec::new(),
        };
        turns.jumps = SharedJumps::new(&turns);
        turns.rays = RayMemory::of_moves(&turns);
        turns.unspent = Vec::from_iter(
            turns
                .game
                .moves
                .iter()
                .map(|rule| Unspent::new(&turns, rule)),
        );
        turns.outcomes = Outcomes::new(&turns);
        turns.alike_modes = AlikeModes::of_game(&turns);
        turns
    }

    pub fn without_options(&self) -> Self {
        Self::of_layout(self.l, self.layout.clone(), &self.base, Options::default())
    }

    /// Begins a search, in which no turn has been offered yet.
    pub fn forget_offers(&self) {
        self.jumps.iter().for_each(SharedJumps::clear);
        self.unspent.iter().flatten().for_each(|it| it.forget());
        self.rays.iter().flatten().for_each(|it| it.clear(self));
    }

    pub(super) fn gained(&self) -> impl Iterator<Item = &'a Total> + use<'a> {
        let cost = self.options.reads_cost.then_some(&TURN_COST);
        self.game.totals.iter().chain(cost)
    }

    /// The penalties that a turn may add to a total.
    pub fn gain_range(&self, total: &Total) -> Interval {
        let low = if total.is_minimized_sum() {
            0
        } else {
            FINITE.low
        };
        Interval::new(low, FINITE.high)
    }

    /// Of a game whose state is only where its piece stands.
    pub fn standing_on(&self, cell: Int<'a>) -> State<'a> {
        let position = self.l.geometry.at(cell, 0);
        let code = self.l.encode(self.layout.pieces.placement, position);
        State {
            here: Some(position),
            ..State::new(&self.layout, &[code])
        }
    }

    /// Where the piece of `start at` stands.
    pub fn position(&self, state: &State<'a>) -> Position<'a> {
        self.l.piece_position(state, Piece::unnamed(self.l.int(0)))
    }

    /// Of an expression that reads a state and no move.
    pub fn scope(&self, state: &State<'a>) -> Scope<'a> {
        let mut scope = self.base.clone();
        if self.game.start.is_some() {
            let here = self.position(state);
            (scope.here, scope.from, scope.to) = (here, here, here);
        }
        if self.game.board_changes {
            scope.moment = Moment::Now;
        }
        scope.state = Some(state.clone());
        scope
    }

    pub fn is_goal(&self, state: &State<'a>) -> Int<'a> {
        let holds = |goal| self.l.scalar(goal, &self.scope(state));
        self.game.goal.as_ref().map_or(self.l.int(0), holds)
    }

    /// Visits each turn in written order. One that changes nothing may be among them. `elapsed` is
    /// the total that deadlines read.
    pub fn each_turn(&self, state: &State<'a>, elapsed: Int<'a>, visit: VisitTurn<'_, 'a>) {
        self.each_turn_by(0..self.game.moves.len(), state, elapsed, visit);
    }

    /// The same, of those of the player's moves that have these indices.
    pub fn each_turn_by(
        &self,
        rules: std::ops::Range<usize>,
        state: &State<'a>,
        elapsed: Int<'a>,
        visit: VisitTurn<'_, 'a>,
    ) {
        let (l, scope) = (self.l, self.l.expanding(self.scope(state)));
        self.outcomes.iter().for_each(Outcomes::clear);
        for (index, rule) in rules.clone().zip(&self.game.moves[rules]) {
            self.each_party(rule, &scope, false, &|party| {
                self.each_landing(rule, party, &scope, &|landing| {
                    let action = Action::new(index, rule, &landing.scope);
                    self.complete(rule, landing, None, &|draft, reject| {
                        self.unspent[index].iter().for_each(|it| it.is_spent.set(1));
                        if let (Some(outcomes), [_, ..]) = (&self.outcomes, &rule.choices[..]) {
                            outcomes.require_new(self, &draft, reject);
                        }
                        let played = (!self.game.then_rules.is_empty())
                            .then(|| l.move_record(&action, None));
                        let draft = self.force(draft, played, reject);
                        self.conclude(&draft, elapsed, reject, Some(action.clone()), visit);
                    });
                });
            });
        }
    }

    /// Everything in a move that follows its geometry, up to the end of its `on` rules. A forced
    /// move is given the exit that makes its turn illegal, and its writes are not undone.
    pub(super) fn complete(
        &self,
        rule: &'a Move,
        landing: &Landing<'_, 'a>,
        illegal_turn: Option<Exit<'a>>,
        visit: &dyn Fn(Draft<'a>, Exit<'a>),
    ) {
        let (l, b, scope) = (self.l, self.l.b, &landing.scope);
        b.block(|skip| {
            for guard in &rule.guards[landing.asked_guards..] {
                l.require(guard, scope, skip);
            }
            let cost = rule
                .cost
                .as_ref()
                .map(|cost| self.amount(cost, self.game.cost_total, scope));
            let plan = self.plan(&rule.effects, scope);
            self.each_option(&plan, &|chosen, is_legal| {
                let moved = || {
                    b.block(|reject| {
                        let draft =
                            self.draft(scope.state(), &rule.effects, landing.moves_pieces());
                        self.add_cost(&draft, cost.unwrap_or(b.int(1)));
                        let entrants = self.move_pieces(&draft, landing);
                        self.apply(&plan, chosen, &draft, Runs::Once);
                        let mut draft = draft;
                        if self.game.start.is_some() {
                            draft.state.here = Some(scope.to);
                        }
                        let is_forced = illegal_turn.is_some();
                        self.run_triggers(
                            &draft,
                            &entrants,
                            !is_forced,
                            illegal_turn.unwrap_or(reject),
                        );
                        visit(draft, reject);
                    });
                };
                let undone = || {
                    moved();
                    self.layout.undo();
                };
                match illegal_turn {
                    Some(illegal) => b.branch(is_legal, moved, || illegal.take()),
                    None => b.when(is_legal, undone),
                }
            });
        });
    }

    fn add_cost(&self, draft: &Draft<'a>, cost: Int<'a>) {
        if let Some(total) = self.game.cost_total {
            draft.gains[total].add(self.sum_penalty(total, cost), Runs::Once);
        }
        if self.options.reads_cost {
            draft.gains[self.game.totals.len()].add(cost, Runs::Once);
        }
    }

    /// Asks each `always`, and visits the turn.
    pub(super) fn conclude(
        &self,
        draft: &Draft<'a>,
        elapsed: Int<'a>,
        reject: Exit<'a>,
        action: Option<Action<'a>>,
        visit: VisitTurn<'_, 'a>,
    ) {
        let (l, scope) = (self.l, self.scope(&draft.state));
        let gains: Vec<_> = draft.gains.iter().map(|gain| gain.get()).collect();
        for always in &self.game.always {
            match always {
                Always::Holds { condition, .. } => l.require(condition, &scope, reject),
                Always::Deadline {
                    total,
                    bound,
                    inclusive,
                    ..
                } => {
                    let total = extend(&self.game.totals[*total], elapsed, gains[*total]);
                    let bound = l.scalar(bound, &scope);
                    reject.unless(if *inclusive {
                        total.le(bound)
                    } else {
                        total.lt(bound)
                    });
                }
            }
        }
        let mut state = draft.state.clone();
        self.alike_modes.iter().for_each(|it| it.merge(&mut state));
        visit(Turn {
            state,
            gains,
            action,
        });
    }
}
