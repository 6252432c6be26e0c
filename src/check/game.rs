//! The statements that a search reads: the start, moves, `on` rules, `always` and the goal.

use super::builtin::Predefined;
use super::checker::{Checker, Lack};
use super::name::Binding;
use super::outline::Meaning;
use super::refusal::ADD_A_PIECE;
use super::repeats;
use super::scope::Scope;
use super::types::Type;
use crate::diagnostic::{Diagnostic, Span};
use crate::rules::{Always, BinaryOp, Comparison, Event, Trigger};
use crate::syntax::tree::{Change, Choice, Clause, ClauseKind, Expr, ExprKind, StatementKind};

const ALWAYS: Scope = Scope::State("`always`");

impl<'t> Checker<'t> {
    pub fn game(&mut self) {
        let outline = self.outline;
        let mut move_names = Vec::new();
        for statement in outline.statements {
            match &statement.kind {
                StatementKind::Title(title) => self.rules.title = Some(title.clone()),
                StatementKind::Start(place) => self.start(place, statement.span),
                StatementKind::Move(written) => {
                    move_names.push((written.name.text, written.name.span));
                    let checked = self.move_statement(written);
                    self.rules.game.moves.push(checked);
                }
                StatementKind::OnEnter(place, clauses) => {
                    self.on_enter(place.as_ref(), clauses, statement.span);
                }
                StatementKind::OnMove(clauses) => {
                    self.trigger(Event::Move, clauses, Scope::State("`on move`"))
                }
                StatementKind::Always(condition) => self.always(condition),
                StatementKind::Goal(condition) => {
                    let goal = self.within(Scope::State("the goal"), |this| this.truth(condition));
                    self.rules.game.goal = Some(goal);
                }
                _ => {}
            }
        }
        for error in repeats(move_names, |name| format!("move `{name}` is declared")) {
            self.error(error.hint("give one of them another name"));
        }
        self.rules.game.totals = outline
            .totals
            .iter()
            .map(|&name| crate::rules::Total {
                name: name.into(),
                ..crate::rules::Total::least_cost(Span::default())
            })
            .collect();
        self.rules.game.cost_total = outline.cost_total();
    }

    fn start(&mut self, place: &'t Expr<'t>, span: Span) {
        if let Some(group) = self.outline.groups.first() {
            let error = Diagnostic::error("`start at` makes the only piece")
                .at(span, "")
                .at(group.name.span, "but here is another")
                .hint(
                    "name it too, as in `piece hero at PLACE`, and write `move NAME by hero: ...`",
                );
            self.error(error);
        }
        let place = self.within(Scope::Fixed("a starting place"), |this| this.cells(place));
        self.rules.game.start = Some(place);
    }

    fn on_enter(&mut self, place: Option<&'t Expr<'t>>, clauses: &'t [Clause<'t>], span: Span) {
        if self.outline.start.is_none() && self.outline.groups.is_empty() {
            let error = Diagnostic::error("`on enter` needs a piece, and there is none");
            self.lacks(Lack::Piece, error.at(span, "").hint(ADD_A_PIECE));
        }
        let place = place.map(|place| self.within(Scope::Enter, |this| this.place(place).0));
        self.trigger(Event::Enter(place), clauses, Scope::Enter);
    }

    fn trigger(&mut self, event: Event, clauses: &'t [Clause<'t>], scope: Scope) {
        for clause in clauses {
            let (message, hint) = match clause.kind {
                ClauseKind::Effect(_, Change::Assign(Choice::Any | Choice::AnyOf(_))) => {
                    ("an `on` rule makes no choices", "choose in a move")
                }
                ClauseKind::If(_) | ClauseKind::Effect(..) => continue,
                ClauseKind::Cost(_) => (
                    "an `on` rule has no cost",
                    "put it in the move, as in `cost if to on mud then 3 else 1`",
                ),
                _ => (
                    "an `on` rule holds only `if`, `set` and `spend`",
                    "make this a move of its own, with an `if`",
                ),
            };
            self.error(Diagnostic::error(message).at(clause.span, "").hint(hint));
        }
        let guards = self.guards(clauses, scope);
        let effects = self.within(scope, |this| this.effects(clauses));
        self.rules.game.triggers.push(Trigger {
            event,
            guards,
            effects,
        });
    }

    fn always(&mut self, condition: &'t Expr<'t>) {
        let checked = match (&condition.kind, self.deadline(condition)) {
            (_, Some((bound, inclusive))) => Always::Deadline {
                bound: self.within(ALWAYS, |this| this.expect(bound, &Type::Number)),
                inclusive,
                total: 0,
                message: None,
                span: condition.span,
            },
            (ExprKind::Binary(BinaryOp::And, left, right), _) if self.has_deadline(condition) => {
                self.always(left);
                return self.always(right);
            }
            _ => Always::Holds {
                condition: self.within(ALWAYS, |this| this.truth(condition)),
                message: None,
            },
        };
        self.rules.game.always.push(checked);
    }

    fn has_deadline(&self, condition: &'t Expr<'t>) -> bool {
        match &condition.kind {
            ExprKind::Binary(BinaryOp::And, left, right) => {
                self.has_deadline(right) || self.has_deadline(left)
            }
            _ => self.deadline(condition).is_some(),
        }
    }

    /// The bound that a condition puts on the first total, and whether the total may equal it.
    fn deadline(&self, condition: &'t Expr<'t>) -> Option<(&'t Expr<'t>, bool)> {
        let ExprKind::Binary(BinaryOp::Compare(comparison), left, right) = &condition.kind else {
            return None;
        };
        let (total, bound, inclusive) = match comparison {
            Comparison::Less => (left, right, false),
            Comparison::LessOrEqual => (left, right, true),
            Comparison::Greater => (right, left, false),
            Comparison::GreaterOrEqual => (right, left, true),
            Comparison::Equal | Comparison::NotEqual => return None,
        };
        let ExprKind::Name(name) = total.kind else {
            return None;
        };
        let index = match self.binding(name)? {
            Binding::Own(Meaning::Total(index)) => index,
            Binding::Predefined(Predefined::Cost) => self.outline.cost_total()?,
            _ => return None,
        };
        (index == 0).then_some((bound, inclusive))
    }
}
