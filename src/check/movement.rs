//! Moves, and the one move of a field.

use super::checker::{Checker, Lack};
use super::refusal::ADD_A_PIECE;
use super::scope::{Actor, Phase, Scope};
use super::{repeats, twice};
use crate::diagnostic::{Diagnostic, Span};
use crate::rules::{Expr, ExprKind, Geometry, Move, Movers, Primitive, Slider, Type};
use crate::syntax::tree::{self, Clause, ClauseKind, MoveKind, Name};

/// The clauses that a move has at most one of.
#[derive(Default)]
struct Singles<'t> {
    geometry: Option<&'t Clause<'t>>,
    onto: Option<&'t Clause<'t>>,
    length: Option<&'t Clause<'t>>,
    until_blocked: Option<&'t Clause<'t>>,
    condition: Option<&'t Clause<'t>>,
    pushing: Option<&'t Clause<'t>>,
    cost: Option<&'t Clause<'t>>,
}

impl<'t> Checker<'t> {
    pub fn move_statement(&mut self, written: &'t tree::Move<'t>) -> Move {
        self.frame.has_played = written.kind == MoveKind::Then;
        let pushes = written
            .clauses
            .iter()
            .any(|clause| clause.keyword == "pushing");
        let by = written
            .by
            .as_ref()
            .map(|by| self.within(Scope::By, |this| this.by(by)));
        let (movers, actor) = match by {
            Some(group) if written.together => (Movers::Together(group), Actor::Together),
            Some(group) => (Movers::Each(group), Actor::Each { pushes }),
            None if self.outline.start.is_some() => (Movers::Unnamed, Actor::Unnamed),
            None => (Movers::Unnamed, Actor::Nothing),
        };
        let names = written
            .choices
            .iter()
            .map(|it| (it.variable.text, it.variable.span));
        self.errors(repeats(names, |name| format!("`{name}` is declared")));
        let choice = |this: &mut Self, it| {
            this.within(Scope::Move(actor, Phase::Aim), |this| this.index_list(it))
        };
        let (choices, mut checked) = self.for_each(&written.choices, choice, |this| {
            this.movement(written.name, &written.clauses, actor)
        });
        if written.kind != MoveKind::Player {
            checked
                .cost
                .get_or_insert(Expr::number(0, written.name.span));
        }
        self.frame.has_played = false;
        Move {
            movers,
            choices,
            ..checked
        }
    }

    fn by(&mut self, group: &'t tree::Expr<'t>) -> Expr {
        let checked = self.pieces(group);
        if self.outline.groups.is_empty() {
            let error = Diagnostic::error("`by` needs named pieces, and there are none");
            self.lacks(
                Lack::Group,
                error
                    .at(group.span, "")
                    .hint("leave `by` out, or declare a `piece`"),
            );
        }
        checked
    }

    pub fn movement(&mut self, name: Name, clauses: &'t [Clause<'t>], actor: Actor) -> Move {
        let singles = self.singles(clauses);
        let geometry = singles.geometry.map_or("stay", |clause| clause.keyword);
        let mut actor = actor;
        for clause in clauses {
            if self.refuse(clause, geometry, actor) && actor == Actor::Nothing {
                // Go on as if the missing piece were there, so that the lack is one error.
                actor = Actor::Each {
                    pushes: singles.pushing.is_some(),
                };
            }
        }
        let (aim, landed) = (
            Scope::Move(actor, Phase::Aim),
            Scope::Move(actor, Phase::Landed),
        );
        let number = |this: &mut Self, cost| this.expect(cost, &Type::Number);
        Move {
            name: name.text.into(),
            span: name.span,
            movers: Movers::Unnamed,
            choices: Vec::new(),
            record: Vec::new(),
            geometry: self.geometry(&singles, actor),
            geometry_span: singles.geometry.map_or(name.span, |clause| clause.span),
            onto: self.operand(singles.onto, aim, |this, place| this.place(place).0),
            guards: self.guards(clauses, landed),
            cost: self.operand(singles.cost, landed, number),
            effects: match actor {
                Actor::Field => Vec::new(),
                _ => self.within(landed, |this| this.effects(clauses)),
            },
        }
    }

    pub fn guards(&mut self, clauses: &'t [Clause<'t>], scope: Scope) -> Vec<Expr> {
        let guards = clauses.iter().filter(|clause| clause.keyword == "if");
        guards
            .filter_map(|guard| self.operand(Some(guard), scope, Self::truth))
            .collect()
    }

    fn singles(&mut self, clauses: &'t [Clause<'t>]) -> Singles<'t> {
        let mut singles = Singles::default();
        for clause in clauses {
            let slot = match clause.kind {
                ClauseKind::If(_) | ClauseKind::Effect(..) => continue,
                ClauseKind::Onto(_) => &mut singles.onto,
                ClauseKind::Length(_) => &mut singles.length,
                ClauseKind::UntilBlocked => &mut singles.until_blocked,
                ClauseKind::While(_) => &mut singles.condition,
                ClauseKind::Pushing(_) => &mut singles.pushing,
                ClauseKind::Cost(_) => &mut singles.cost,
                _ => &mut singles.geometry,
            };
            let first = slot.get_or_insert(clause).span;
            if first != clause.span {
                self.error(repeated(clause, first));
            }
        }
        singles
    }

    /// Reports a clause that this kind of move cannot have.
    fn refuse(&mut self, clause: &Clause, geometry: &str, actor: Actor) -> bool {
        let keyword = clause.keyword;
        let (fault, hint) = match (keyword, actor) {
            ("set" | "spend" | "pushing", Actor::Field) => (
                "has no place in a field",
                "a field ignores pieces and the state",
            ),
            ("goto" | "onto" | "pushing", Actor::Together) => (
                "has no place in a move made `together`",
                "such a move is a `step` or a `slider`; `always` can say where pieces may not be",
            ),
            ("length" | "until" | "while", _) if geometry != "slider" => (
                "belongs to a `slider`",
                "write `slider DIRECTIONS` for a move that repeats its step",
            ),
            ("pushing", _) if !matches!(geometry, "step" | "knight") => {
                ("belongs to a `step`", "only a step pushes")
            }
            ("step" | "knight" | "slider" | "goto" | "onto", Actor::Nothing) => {
                let error = Diagnostic::error(format!("`{keyword}` has no piece to move"))
                    .at(clause.span, "");
                if self.outline.groups.is_empty() {
                    self.lacks(Lack::Piece, error.hint(ADD_A_PIECE));
                } else if keyword == geometry || geometry == "stay" {
                    self.error(error.hint("say which piece moves: `move NAME by PIECE: ...`"));
                }
                return true;
            }
            _ => return false,
        };
        let error = Diagnostic::error(format!("`{keyword}` {fault}"));
        self.error(error.at(clause.span, "").hint(hint));
        false
    }

    fn geometry(&mut self, singles: &Singles<'t>, actor: Actor) -> Geometry {
        let Some(clause) = singles.geometry else {
            return Geometry::Stay;
        };
        let scope = |phase| Scope::Move(actor, phase);
        let aim = scope(Phase::Aim);
        let directions = match &clause.kind {
            ClauseKind::Goto(place) => {
                return Geometry::Goto(self.within(aim, |this| this.cells(place)));
            }
            ClauseKind::Step(list) | ClauseKind::Slider(list) => self.within(aim, |this| {
                this.one_or_more(list, &Type::Position, "a direction")
            }),
            ClauseKind::Knight => self.knight(clause.span),
            _ => return Geometry::Stay,
        };
        if clause.keyword != "slider" {
            let pushing = self.operand(singles.pushing, aim, Self::pieces);
            return Geometry::Step {
                directions,
                pushing,
            };
        }
        let lengths = |this: &mut Self, list| this.one_or_more(list, &Type::Number, "a number");
        Geometry::Slider(Slider {
            directions,
            length: self.operand(singles.length, scope(Phase::Length), lengths),
            until_blocked: singles.until_blocked.is_some(),
            condition: self.operand(singles.condition, scope(Phase::While), Self::truth),
        })
    }

    fn knight(&mut self, span: Span) -> Expr {
        self.require_flat(Name {
            text: "knight",
            span,
        });
        let leap = [1, 2].map(|length| Expr::number(length, span));
        let kind = ExprKind::Apply(Primitive::Leaps, leap.into());
        Expr::new(kind, Type::cells(), span)
    }

    /// Checks the expression that follows a clause's keyword.
    fn operand(
        &mut self,
        clause: Option<&'t Clause<'t>>,
        scope: Scope,
        check: impl FnOnce(&mut Self, &'t tree::Expr<'t>) -> Expr,
    ) -> Option<Expr> {
        let expr = clause?.kind.operand()?;
        Some(self.within(scope, |this| check(this, expr)))
    }
}

fn repeated(clause: &Clause, first: Span) -> Diagnostic {
    match clause.keyword {
        "stay" | "step" | "knight" | "slider" | "goto" => {
            twice("this move says where it goes", clause.span, first)
                .hint("make two moves, or list the directions: `step [north, east]`")
        }
        keyword => twice(&format!("`{keyword}` is given"), clause.span, first)
            .hint("join the two into one"),
    }
}
