//! Moves that can never fire, whatever the input.

use super::known::{Assumption, Folder, Known};
use crate::diagnostic::{Diagnostic, Span};
use crate::position::Position;
use crate::rules::*;
use crate::syntax::MOST_ERRORS;

/// The clause at fault, what is wrong with it, and a hint.
type Cause = (Span, String, &'static str);

const FIX_OR_REMOVE: &str = "correct it, or remove the move";

pub fn dead_moves(source: &str, rules: &Rules) -> Vec<Diagnostic> {
    let folder = Folder::new(rules);
    let variables = 0..rules.game.variables.len();
    let held: Vec<_> = variables
        .filter_map(|index| Some((index, folder.held(index)?)))
        .collect();

    let warnings = rules.game.all_moves().filter_map(|rule| {
        let mut conditions = Vec::new();
        (rule.choices.iter().flat_map(|it| &it.filter))
            .chain(&rule.guards)
            .for_each(|guard| split(guard, &mut conditions));
        let suspect = Suspect {
            folder: &folder,
            rule,
            conditions,
        };
        let (span, cause, hint) = (suspect.no_choice())
            .or_else(|| suspect.changes_nothing())
            .or_else(|| suspect.false_guard())
            .or_else(|| suspect.enters_solid())
            .or_else(|| suspect.opposite_guards(source))
            .or_else(|| suspect.empty_interval())
            .or_else(|| {
                held.iter()
                    .find_map(|(index, values)| suspect.no_value(*index, values))
            })?;
        let warning = Diagnostic::warning(format!("move `{}` can never fire", rule.name));
        Some(warning.at(span, cause).hint(hint))
    });
    warnings.take(MOST_ERRORS + 1).collect()
}

fn split<'r>(guard: &'r Expr, conditions: &mut Vec<&'r Expr>) {
    if let ExprKind::Binary(BinaryOp::And, left, right) = &guard.kind {
        split(left, conditions);
        split(right, conditions);
    } else {
        conditions.push(guard);
    }
}

struct Suspect<'r> {
    folder: &'r Folder<'r>,
    rule: &'r Move,
    /// The guards, split at each `and`.
    conditions: Vec<&'r Expr>,
}

impl Suspect<'_> {
    fn no_choice(&self) -> Option<Cause> {
        let lacks = |list: &Expr, useful: fn(&Known) -> bool, cause: &str| {
            let items = self.folder.items(list, None)?;
            (!items.iter().any(useful)).then(|| (list.span, cause.to_owned(), FIX_OR_REMOVE))
        };
        let mut choices = self.rule.choices.iter();
        let empty =
            choices.find_map(|it| lacks(&it.source, |_| true, "this holds no value to choose"));
        empty.or_else(|| match &self.rule.geometry {
            Geometry::Stay => None,
            Geometry::Step { directions, .. } => {
                lacks(directions, |_| true, "this holds no direction")
            }
            Geometry::Goto(place) => lacks(place, |_| true, "this holds no cell"),
            Geometry::Slider(slider) => {
                let advances = |step: &Known| *step != Known::Position(Position::ZERO);
                let is_length = |length: &Known| matches!(length, Known::Number(1..));
                lacks(
                    &slider.directions,
                    advances,
                    "this holds no direction to slide in",
                )
                .or_else(|| {
                    lacks(
                        slider.length.as_ref()?,
                        is_length,
                        "this holds no length of 1 or more",
                    )
                })
                .or_else(|| self.never_holds(slider.condition.as_ref()?))
            }
        })
    }

    fn changes_nothing(&self) -> Option<Cause> {
        let changes_state = |effects: &[Effect]| {
            effects.iter().any(|effect| {
                !matches!(
                    effect.kind,
                    EffectKind::Increase(..) | EffectKind::Extreme(..)
                )
            })
        };
        let follows = |it: &Trigger| matches!(it.event, Event::Move) && changes_state(&it.effects);
        let game = &self.folder.rules.game;
        // Neither `on move` nor a `then` rule follows a forced move.
        let is_played = game.moves.iter().any(|it| it.span == self.rule.span);
        let is_followed =
            is_played && (game.triggers.iter().any(follows) || !game.then_rules.is_empty());
        let is_idle = matches!(self.rule.geometry, Geometry::Stay)
            && !changes_state(&self.rule.effects)
            && !is_followed;
        let hint = "a move that changes no state is not a move; to wait, keep time in a counter";
        is_idle.then(|| (self.rule.geometry_span, "this changes nothing".into(), hint))
    }

    fn false_guard(&self) -> Option<Cause> {
        self.conditions.iter().find_map(|it| self.never_holds(it))
    }

    fn never_holds(&self, condition: &Expr) -> Option<Cause> {
        let holds = self.folder.truth(condition, None)?;
        (!holds).then(|| (condition.span, "this is always false".into(), FIX_OR_REMOVE))
    }

    /// `if to on wall`, where `onto wall` is meant.
    fn enters_solid(&self) -> Option<Cause> {
        let always_leaves = match &self.rule.geometry {
            Geometry::Slider(_) => true,
            Geometry::Step { directions, .. } => matches!(
                directions.kind,
                ExprKind::Direction(_)
                    | ExprKind::Builtin(Builtin::Orthogonal | Builtin::Diagonal | Builtin::Around)
            ),
            _ => false,
        };
        // The corner of a shaped piece need not be one of its cells.
        let is_one_cell = matches!(self.rule.movers, Movers::Unnamed);
        (always_leaves && is_one_cell && self.rule.onto.is_none()).then_some(())?;
        let asks_for_solid = |condition: &&&Expr| match &condition.kind {
            ExprKind::Binary(BinaryOp::On, to, place) => match (&to.kind, &place.kind) {
                (ExprKind::Context(Context::To), &ExprKind::Tile(tile)) => {
                    self.folder.rules.tiles[tile].solid
                }
                _ => false,
            },
            _ => false,
        };
        let condition = self.conditions.iter().find(asks_for_solid)?;
        let hint = "to enter it, write `onto TILE` in place of this `if`";
        Some((condition.span, "no move enters a solid tile".into(), hint))
    }

    /// `if A, if not A`.
    fn opposite_guards(&self, source: &str) -> Option<Cause> {
        let text = |expr: &Expr| &source[expr.span.start..expr.span.end];
        let is_stated = |denied| {
            self.conditions
                .iter()
                .any(|it| self.folder.burn() && is_same(it, denied, &text))
        };
        let denial = self
            .conditions
            .iter()
            .take_while(|_| self.folder.burn())
            .find(|it| match &it.kind {
                ExprKind::Not(denied) => is_stated(denied),
                _ => false,
            })?;
        Some((
            denial.span,
            "this contradicts another condition".into(),
            FIX_OR_REMOVE,
        ))
    }

    /// `if x > 5, if x < 3`, for a counter of any size.
    fn empty_interval(&self) -> Option<Cause> {
        let mut intervals = hashbrown::HashMap::new();
        self.conditions.iter().find_map(|condition| {
            let ExprKind::Binary(BinaryOp::Compare(comparison), left, right) = &condition.kind
            else {
                return None;
            };
            let ExprKind::Variable(index) = left.kind else {
                return None;
            };
            let variable = &self.folder.rules.game.variables[index];
            let VariableKind::Counter { low, high, .. } = &variable.kind else {
                return None;
            };
            let number = |expr| self.folder.number(expr).map(i128::from);
            let range = (
                number(low).unwrap_or(i128::MIN),
                number(high).unwrap_or(i128::MAX),
            );
            let interval = intervals.entry(index).or_insert(range);
            *interval = narrow(*interval, *comparison, number(right)?);
            (interval.0 > interval.1).then(|| self.no_value_passes(index, condition.span))
        })
    }

    /// Each value that a variable can hold is stopped by some clause.
    fn no_value(&self, variable: usize, held: &[Known]) -> Option<Cause> {
        let stops = held
            .iter()
            .map(|value| self.stopping_clause(Some((variable, value))));
        let last = stops
            .collect::<Option<Vec<_>>>()?
            .into_iter()
            .max_by_key(|span| span.start)?;
        Some(self.no_value_passes(variable, last))
    }

    fn stopping_clause(&self, assumed: Assumption) -> Option<Span> {
        self.folder.burn().then_some(())?;
        let fails = |condition: &&&Expr| self.folder.truth(condition, assumed) == Some(false);
        let is_illegal = |effect: &&Effect| match &effect.kind {
            EffectKind::Assign(target, choice) if assumed.is_some_and(|it| it.0 == *target) => self
                .folder
                .outcomes(*target, choice, assumed)
                .is_some_and(|values| values.is_empty()),
            _ => false,
        };
        let guard = self.conditions.iter().find(fails).map(|it| it.span);
        guard.or_else(|| self.rule.effects.iter().find(is_illegal).map(|it| it.span))
    }

    fn no_value_passes(&self, variable: usize, span: Span) -> Cause {
        let name = &self.folder.rules.game.variables[variable].name;
        let cause = format!("no value that `{name}` can hold gets past this");
        (
            span,
            cause,
            "look at its first value, its range, and the rules that set it",
        )
    }
}

/// Compares tests by their sides, so that `a not on b` denies `a on b`.
fn is_same<'s>(one: &Expr, other: &Expr, text: &impl Fn(&Expr) -> &'s str) -> bool {
    match (&one.kind, &other.kind) {
        (ExprKind::Binary(op, a, b), ExprKind::Binary(other_op, c, d)) => {
            op == other_op && text(a) == text(c) && text(b) == text(d)
        }
        (ExprKind::Not(_), _) | (_, ExprKind::Binary(..)) => false,
        _ => text(one) == text(other),
    }
}

fn narrow((low, high): (i128, i128), comparison: Comparison, bound: i128) -> (i128, i128) {
    match comparison {
        Comparison::Equal => (low.max(bound), high.min(bound)),
        Comparison::NotEqual => (low, high),
        Comparison::Less => (low, high.min(bound - 1)),
        Comparison::LessOrEqual => (low, high.min(bound)),
        Comparison::Greater => (low.max(bound + 1), high),
        Comparison::GreaterOrEqual => (low.max(bound), high),
    }
}
