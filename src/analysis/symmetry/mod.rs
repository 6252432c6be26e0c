//! Proves that the rules do not tell the columns of a changing board apart, or its rows, or the
//! indices of some arrays. Each such column, row or index is called a line here.

mod kinds;

use crate::diagnostic::Span;
use crate::position::Axis;
use crate::rules::{
    Always, Choice, Effect, EffectKind, Expr, ExprKind, Game, Geometry, Move, Movers, Rules,
    TotalKind, VariableKind,
};
use kinds::{Kind, Kinds, Proof};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Lines {
    /// The axis whose coordinate tells them apart.
    OfBoard(Axis),
    /// Of all the game's arrays, which have one list of indices.
    OfArrays,
}

/// `Err` has the clause that tells the lines apart, if the game has any to speak of.
pub fn interchangeable_lines(rules: &Rules, game: &Game) -> Result<Lines, Option<Span>> {
    let arrays = game
        .variables
        .iter()
        .filter_map(|variable| match &variable.kind {
            VariableKind::Array { index, values, .. } => Some((&index.source, values)),
            _ => None,
        });
    let arrays: Vec<_> = arrays.collect();
    let prove = |lines: Lines, indices| {
        let mut kinds = Kinds::new(rules, lines.clone(), indices);
        kinds.of_game(game).map(|()| lines)
    };
    let has_pieces = game.start.is_some() || !game.groups.is_empty();
    let is_alike = |&(indices, values): &(&Expr, &Expr)| {
        let reads_index = values.has_part(&mut |it| matches!(it.kind, ExprKind::Local(0)));
        !reads_index && (std::ptr::eq(indices, arrays[0].0) || indices.is_like(arrays[0].0))
    };
    match arrays[..] {
        [] if game.board_changes && !has_pieces && !rules.has_floors => {
            let by_columns = prove(Lines::OfBoard(Axis::Col), None);
            by_columns
                .or_else(|clause| prove(Lines::OfBoard(Axis::Row), None).or(Err(Some(clause))))
        }
        [(indices, _), ..]
            if !game.board_changes
                && arrays.iter().all(is_alike)
                && is_distinct(rules, indices) =>
        {
            prove(Lines::OfArrays, Some(indices)).map_err(Some)
        }
        _ => Err(None),
    }
}

/// A list that named an index twice would count it twice.
fn is_distinct(rules: &Rules, list: &Expr) -> bool {
    match list.kind {
        ExprKind::Constant(index) => is_distinct(rules, &rules.constants[index].value),
        ref kind => matches!(
            kind,
            ExprKind::Range(..) | ExprKind::Tile(_) | ExprKind::Builtin(_)
        ),
    }
}

impl<'r> Kinds<'r> {
    fn of_game(&mut self, game: &'r Game) -> Proof<()> {
        for rule in &game.moves {
            self.of_move(rule, usize::MAX)?;
        }
        match (&game.then_rules[..], &game.settle_rules[..]) {
            // Each line then comes to rest by itself, in whatever order they take their turns.
            ([], [only]) if self.within_one_line(only) => {}
            _ => (game.all_moves().skip(game.moves.len()))
                .try_for_each(|rule| self.of_move(rule, 0))?,
        }
        for trigger in &game.triggers {
            let own = trigger.expressions().count()
                - trigger.effects.iter().flat_map(Effect::expressions).count();
            trigger
                .expressions()
                .take(own)
                .try_for_each(|it| self.unmoved(it, &[]))?;
            trigger
                .effects
                .iter()
                .try_for_each(|it| self.of_effect(it, &[]))?;
        }
        let always = game.always.iter().map(|always| match always {
            Always::Holds {
                condition: expr, ..
            }
            | Always::Deadline { bound: expr, .. } => expr,
        });
        let last_values = game.totals.iter().filter_map(|total| match &total.kind {
            TotalKind::Last(value) => Some(value),
            _ => None,
        });
        (always.chain(last_values).chain(&game.goal)).try_for_each(|it| self.unmoved(it, &[]))
    }

    fn within_one_line(&self, rule: &'r Move) -> bool {
        let is_write = |it: &Effect| {
            matches!(
                it.kind,
                EffectKind::WriteCell(_) | EffectKind::WriteSlot(..)
            )
        };
        let mut kinds = self.confined_to_one_line();
        rule.effects.iter().all(is_write)
            && matches!(rule.geometry, Geometry::Stay)
            && self.rules.game.triggers.is_empty()
            && kinds.of_move(rule, 1).is_ok()
    }

    /// The first `unordered` choices may come in an order that depends on the lines.
    fn of_move(&mut self, rule: &'r Move, unordered: usize) -> Proof<()> {
        let mut locals = Vec::new();
        for (choice, index) in rule.choices.iter().zip(0..) {
            let (item, is_ordered) = self
                .of(&choice.source, &locals)?
                .items()
                .ok_or(choice.source.span)?;
            if !is_ordered && index >= unordered {
                return Err(choice.source.span);
            }
            locals.push(item);
            choice
                .filter
                .iter()
                .try_for_each(|it| self.unmoved(it, &locals))?;
        }
        let is_choice = |expr: &Expr| {
            rule.choices
                .iter()
                .flat_map(|it| it.parts())
                .any(|it| std::ptr::eq(it, expr))
        };
        for clause in rule.clauses().into_iter().filter(|it| !is_choice(it)) {
            let is_by = matches!(&rule.movers, Movers::Each(by) | Movers::Together(by) if std::ptr::eq(by, clause));
            self.unmoved(clause, if is_by { &[] } else { &locals })?;
        }
        rule.effects
            .iter()
            .try_for_each(|effect| self.of_effect(effect, &locals))
    }

    fn of_effect(&mut self, effect: &'r Effect, locals: &[Kind]) -> Proof<()> {
        let (write, key) = match &effect.kind {
            EffectKind::WriteSlot(_, write) => (write, Kind::Line),
            EffectKind::WriteCell(write) => (write, Kind::Cell),
            EffectKind::Assign(_, Choice::Any) => return Ok(()),
            _ => {
                return (effect.expressions().into_iter())
                    .try_for_each(|it| self.unmoved(it, locals));
            }
        };
        let (locals, _) = self.bound(&write.generators, locals)?;
        if self.of(&write.key, &locals)? != key {
            return Err(write.key.span);
        }
        self.unmoved(&write.value, &locals)
    }
}
