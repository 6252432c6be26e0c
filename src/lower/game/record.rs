//! A player's move as the record that `played` and `route` give.

use crate::diagnostic::Span;
use crate::ir::Int;
use crate::lower::data::Value;
use crate::lower::{Lowering, Scope};
use crate::rules::{Expr, ExprKind, Fragment, Move, MovePart, Property, Rules, Type};

/// A move with all its choices made.
#[derive(Clone)]
pub struct Action<'a> {
    index: usize,
    rule: &'a Move,
    scope: Box<Scope<'a>>,
}

impl<'a> Action<'a> {
    /// `scope` is that of its clauses.
    pub(super) fn new(index: usize, rule: &'a Move, scope: &Scope<'a>) -> Self {
        let scope = Box::new(scope.clone());
        Self { index, rule, scope }
    }
}

impl<'a> Lowering<'a> {
    /// It has a cost once the turn is over. A field that nothing reads is left blank.
    pub fn move_record(&self, action: &Action<'a>, cost: Option<Int<'a>>) -> Value<'a> {
        let (scope, fields) = (
            &action.scope,
            &self.rules.records[Rules::MOVE_RECORD].fields,
        );
        let first_choice = scope.locals.len() - action.rule.choices.len();
        let field = |(index, part): (usize, &Option<MovePart>)| {
            let value = match part.filter(|_| self.is_move_field_read(index)) {
                Some(MovePart::Name) => Some(self.literal(&action.rule.name)),
                Some(MovePart::From) => Some(scope.from.into()),
                Some(MovePart::To) => Some(scope.to.into()),
                Some(MovePart::Dir) => Some(scope.dir.into()),
                Some(MovePart::Pushed) => Some(scope.pushed.clone().into()),
                Some(MovePart::Cost) => cost.map(Value::from),
                Some(MovePart::Choice(choice)) => Some(scope.locals[first_choice + choice].clone()),
                None => None,
            };
            value.unwrap_or_else(|| self.blank(&fields[index].ty))
        };
        // A record with no cost yet is told apart by a rule beyond the last.
        let rule = action.index + usize::from(cost.is_none()) * self.rules.game.moves.len();
        let parts = action.rule.record.iter().enumerate().map(field);
        Value::Fields(parts.chain([self.int(rule as i64).into()]).collect())
    }

    pub fn move_field(&self, record: &Value<'a>, field: usize, span: Span) -> Value<'a> {
        let moves = &self.rules.game.moves;
        let rule = record
            .field(self.rules.records[Rules::MOVE_RECORD].fields.len())
            .scalar();
        let mut is_lacking = self.int(0);
        for (index, own) in moves.iter().enumerate() {
            let is_own =
                |has_cost: bool| rule.is((index + usize::from(!has_cost) * moves.len()) as i64);
            is_lacking = match own.record[field] {
                None => is_lacking | is_own(true) | is_own(false),
                Some(MovePart::Cost) => is_lacking | is_own(false),
                Some(_) => is_lacking,
            };
        }
        self.b
            .fault_if(is_lacking, "this move has no such part", span);
        record.field(field)
    }

    fn is_move_field_read(&self, field: usize) -> bool {
        let is_record = |expr: &Expr| *expr.ty.core().0 == Type::Record(Rules::MOVE_RECORD);
        let reads = |expr: &Expr| match &expr.kind {
            ExprKind::Property(owner, Property::Field(read)) => *read == field && is_record(owner),
            ExprKind::Binary(..) | ExprKind::Apply(..) => {
                expr.children().into_iter().any(is_record)
            }
            _ => false,
        };
        let (rules, game) = (self.rules, &self.rules.game);
        let printed = rules.answer.solved.iter().filter_map(Fragment::value);
        let forced = game.then_rules.iter().flat_map(Move::expressions);
        printed
            .chain(forced)
            .any(|expr| expr.any_part(rules, reads))
    }
}
