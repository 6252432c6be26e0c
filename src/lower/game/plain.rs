//! Plain turns: those that neither read nor change a variable, and so are the same in every layer.
//!
//! They are found by running the rules with the variables unknown. The first use of one leaves the
//! turn, which is then a *gate*: it has to be played in each layer.

use std::rc::Rc;

use super::layout::State;
use super::motion::Landing;
use super::turns::{Turns, VisitTurn};
use crate::ir::{Exit, Int};
use crate::lower::data::{Place, Value};
use crate::lower::{Lowering, Scope};
use crate::rules::{Always, Expr, Geometry, Move};

/// The turns of one move from one cell to another.
#[derive(Clone, Copy)]
pub struct Gate<'a> {
    pub rule: Int<'a>,
    pub from: Int<'a>,
    /// 0 stands for any cell.
    pub to: Int<'a>,
}

/// Takes where a turn ends, what it adds to the first total, and a last test of whether it is legal.
pub type VisitPlain<'v, 'a> = &'v dyn Fn(Int<'a>, Int<'a>, &dyn Fn() -> Int<'a>);

impl<'a> State<'a> {
    /// Comes before any use of a variable.
    pub fn use_variable(&self) {
        self.unknown.iter().for_each(|exit| exit.take());
    }
}

impl<'a> Scope<'a> {
    pub fn has_unknown_variables(&self) -> bool {
        self.state.as_ref().is_some_and(|it| it.unknown.is_some())
    }

    fn with_unknown(&self, unknown: Option<Exit<'a>>) -> Self {
        let mut scope = self.clone();
        scope.state.iter_mut().for_each(|it| it.unknown = unknown);
        scope
    }
}

impl<'a> Lowering<'a> {
    /// Whether `later` may be asked in place of `earlier`, which would need an unknown variable.
    pub fn may_ask_first(&self, later: &'a Expr, earlier: &'a Expr, scope: &Scope<'a>) -> bool {
        scope.has_unknown_variables()
            && self.rules.reads_variables(earlier)
            && !self.rules.reads_variables(later)
            && self.is_safe(earlier, scope)
    }

    fn is_safe(&self, expr: &'a Expr, scope: &Scope<'a>) -> bool {
        let trial = || self.value(expr, &scope.with_unknown(None));
        !self.b.may_fault(&self.b.capture(trial).0)
    }

    /// Takes `exit` if a condition that reads no variable fails, and none before it can fault.
    fn require_known(&self, conditions: &[&'a Expr], scope: &Scope<'a>, exit: Exit<'a>) {
        for &condition in conditions {
            match self.rules.reads_variables(condition) {
                false => self.require(condition, scope, exit),
                true if self.is_safe(condition, scope) => {}
                true => return,
            }
        }
    }
}

impl<'a> Turns<'_, 'a> {
    fn end_cell(&self, landing: &Landing<'_, 'a>) -> Int<'a> {
        match landing.has_mover {
            true => self.l.geometry.cell(landing.scope.to),
            false => landing.scope.state().scalars[0],
        }
    }

    /// Writes `plain`, and `otherwise` for where that uses a variable or would fault.
    fn unless_unknown(&self, plain: impl FnOnce(Exit<'a>), otherwise: impl FnOnce()) {
        let b = self.l.b;
        b.block(|done| {
            b.block(|unknown| {
                b.excusing(b.int(1), unknown, || plain(unknown));
                done.take();
            });
            otherwise();
        });
    }

    /// Visits the plain turns from a cell that lead to no goal state. All other turns are within the
    /// gates, which come with the index of their move.
    pub fn each_plain_turn(
        &self,
        cell: Int<'a>,
        plain: VisitPlain<'_, 'a>,
        gate: &dyn Fn(usize, Gate<'a>),
    ) {
        let (l, layout) = (self.l, &self.layout);
        let others = layout.scalars[1..].iter().map(|scalar| scalar.low);
        let state = State::new(layout, &Vec::from_iter([cell].into_iter().chain(others)));
        for (index, rule) in self.game.moves.iter().enumerate() {
            let gate = |to| {
                let (rule, from) = (l.int(index as i64), cell);
                gate(index, Gate { rule, from, to });
            };
            let land = |landing: &Landing<'_, 'a>| {
                let play = |unknown| self.play_plain(rule, landing, unknown, plain);
                self.unless_unknown(play, || {
                    (l.b).when(self.is_open(rule, &landing.scope), || {
                        gate(self.end_cell(landing))
                    })
                });
            };
            let set_out = |unknown| {
                let scope = self.scope(&state).with_unknown(Some(unknown));
                self.each_party(rule, &scope, false, &|party| {
                    self.each_landing(rule, party, &scope, &land)
                });
            };
            match self.is_fixed_step(rule) {
                true => l.b.block(set_out),
                false => self.unless_unknown(set_out, || gate(l.int(0))),
            }
        }
    }

    fn play_plain(
        &self,
        rule: &'a Move,
        landing: &Landing<'_, 'a>,
        unknown: Exit<'a>,
        plain: VisitPlain<'_, 'a>,
    ) {
        let (l, rules) = (self.l, self.l.rules);
        let landing = Landing {
            scope: landing.scope.with_unknown(Some(unknown)),
            ..*landing
        };
        l.b.block(|illegal| {
            let guards = &rule.guards[landing.asked_guards..];
            if guards
                .iter()
                .rev()
                .skip(1)
                .any(|it| rules.reads_variables(it))
            {
                l.require_known(&Vec::from_iter(guards), &landing.scope, illegal);
            }
            self.complete(rule, &landing, None, &|draft, reject| {
                let scope = self.scope(&draft.state);
                // What reads no position is as it was before the turn.
                for always in &self.game.always {
                    match always {
                        Always::Holds { condition, .. } if rules.reads_position(condition) => {
                            l.require(condition, &scope, reject)
                        }
                        _ => {}
                    }
                }
                if let Some(goal) = self
                    .game
                    .goal
                    .as_ref()
                    .filter(|it| rules.reads_position(it))
                {
                    l.b.block(|is_no_goal| {
                        if rules.reads_variables(goal) {
                            l.require_known(&goal.conjuncts(), &scope, is_no_goal);
                        }
                        l.require(goal, &scope, is_no_goal);
                        unknown.take();
                    });
                }
                let is_open = || self.is_open(rule, &landing.scope);
                plain(self.end_cell(&landing), draft.gains[0].get(), &is_open);
            });
        });
    }

    /// Each gate of such a move is one step, which the walk has found that the board allows.
    fn is_fixed_step(&self, rule: &Move) -> bool {
        matches!(rule.geometry, Geometry::Step { .. })
            && self.game.start.is_some()
            && rule.choices.is_empty()
            && !self.l.rules.is_shaped_by_variables(rule)
    }

    /// Walls cannot be predicted. So a plain step tests for them last, together with whether its
    /// cell is new, where machine code needs no branch.
    fn defers_solid(&self, rule: &Move) -> bool {
        self.is_fixed_step(rule) && rule.onto.is_none()
    }

    pub(super) fn solid_before_landing(&self, rule: &Move, scope: &Scope<'a>) -> Rc<Place<'a>> {
        match scope.has_unknown_variables() && self.defers_solid(rule) {
            true => self.l.as_place(Value::items([]), scope),
            false => self.l.terrain(true, scope),
        }
    }

    /// Whether the board allows the landing.
    fn is_open(&self, rule: &Move, scope: &Scope<'a>) -> Int<'a> {
        match self.defers_solid(rule) {
            true => !self.l.has_position(&self.l.terrain(true, scope), scope.to) | !scope.steps,
            false => self.l.int(1),
        }
    }

    fn step_through(&self, gate: Gate<'a>, scope: &Scope<'a>) -> Landing<'_, 'a> {
        let to = self.l.decode(self.layout.pieces.placement, gate.to);
        Landing {
            scope: Scope {
                to,
                dir: self.l.geometry.difference(to, scope.from),
                steps: gate.to.is_not(gate.from),
                ..scope.clone()
            },
            has_mover: true,
            others: None,
            asked_guards: 0,
        }
    }

    /// Visits the turns within a gate. The state's piece stands where that begins.
    pub fn each_turn_through(&self, gate: Gate<'a>, state: &State<'a>, visit: VisitTurn<'_, 'a>) {
        let (b, scope) = (self.l.b, self.scope(state));
        for (index, rule) in self.game.moves.iter().enumerate() {
            let land = |landing: &Landing<'_, 'a>| {
                let is_within = gate.to.is(self.end_cell(landing)) | !gate.to;
                b.when(is_within, || {
                    self.complete(rule, landing, None, &|draft, reject| {
                        self.conclude(&draft, b.int(0), reject, None, visit)
                    });
                });
            };
            b.when(gate.rule.is(index as i64), || {
                if self.is_fixed_step(rule) {
                    return land(&self.step_through(gate, &scope));
                }
                self.each_party(rule, &scope, false, &|party| {
                    self.each_landing(rule, party, &scope, &land)
                });
            });
        }
    }
}
