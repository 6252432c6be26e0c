//! The statements that a search reads: the start, moves, `on` rules, `always` and the goal.

use super::checker::{Checker, Lack};
use super::refusal::ADD_A_PIECE;
use super::repeats;
use super::scope::Scope;
use crate::diagnostic::{Diagnostic, Span};
use crate::rules::{self, Always, BinaryOp, Event, Trigger, Type};
use crate::syntax::tree::{
    Change, Choice, Clause, ClauseKind, Effect, Expr, ExprKind, Move, MoveKind, StatementKind,
};

const ALWAYS: Scope = Scope::State("`always`");

impl<'t> Checker<'t> {
    /// They come before the rest, since `played` and `route` take their types from the choices.
    pub fn player_moves(&mut self) {
        let written = self.outline.moves(MoveKind::Player);
        self.rules.game.moves = written.map(|it| self.move_statement(it)).collect();
        self.complete_move_record();
    }

    pub fn game(&mut self) {
        let outline = self.outline;
        let mut move_names = Vec::new();
        for statement in outline.statements {
            match &statement.kind {
                StatementKind::Title(title) => self.rules.title = Some(title.clone()),
                StatementKind::Start(place) => self.start(place, statement.span),
                StatementKind::Move(written) => {
                    move_names.push((written.name.text, written.name.span));
                    if written.kind != MoveKind::Player {
                        self.forced_move(written);
                    }
                }
                StatementKind::OnEnter(place, clauses) => {
                    self.on_enter(place.as_ref(), clauses, statement.span);
                }
                StatementKind::OnMove(clauses) => {
                    self.trigger(Event::Move, clauses, Scope::State("`on move`"))
                }
                StatementKind::Always(condition, message) => {
                    let message = message
                        .as_ref()
                        .map(|it| self.within(ALWAYS, |this| this.infer(it)));
                    message.iter().for_each(|it| self.as_string(it));
                    self.always(condition, message.as_ref());
                }
                StatementKind::Show(show) => self.show(show),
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
    }

    fn forced_move(&mut self, written: &'t Move<'t>) {
        let checked = self.move_statement(written);
        match written.kind {
            MoveKind::Then => self.rules.game.then_rules.push(checked),
            _ => self.rules.game.settle_rules.push(checked),
        }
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
                ClauseKind::Effect(Effect {
                    change: Change::Assign(Choice::Any | Choice::AnyOf(_)),
                    ..
                }) => ("an `on` rule makes no choices", "choose in a move"),
                ClauseKind::If(_) | ClauseKind::Effect(..) => continue,
                ClauseKind::Cost(_) => (
                    "an `on` rule has no cost",
                    "put it in the move, as in `cost if to on mud then 3 else 1`",
                ),
                _ => (
                    "an `on` rule holds only `if`, `set` and `spend`",
                    "make this a forced move: `then NAME: ...`, with an `if`",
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

    fn always(&mut self, condition: &'t Expr<'t>, message: Option<&rules::Expr>) {
        let checked = match (&condition.kind, self.deadline(condition)) {
            (_, Some(deadline)) => Always::Deadline {
                total: self.bounded_total(&deadline),
                bound: self.within(ALWAYS, |this| this.expect(deadline.bound, &Type::Number)),
                inclusive: deadline.inclusive,
                message: message.cloned(),
                span: condition.span,
            },
            (ExprKind::Binary(BinaryOp::And, left, right), _)
                if !self.deadlines(condition).is_empty() =>
            {
                self.always(left, message);
                return self.always(right, message);
            }
            _ => Always::Holds {
                condition: self.within(ALWAYS, |this| this.truth(condition)),
                message: message.cloned(),
            },
        };
        self.rules.game.always.push(checked);
    }
}
