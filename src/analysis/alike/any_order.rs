//! The forced rules whose end does not depend on the order of their pieces.

use super::{locates_pieces, named_groups, pushing};
use crate::analysis::numbering::{Groups, Numbering, bit};
use crate::rules::{Context, Event, Expr, ExprKind, Geometry, Move, Type};

impl Numbering<'_> {
    /// Whether a forced rule, which runs for each of its pieces in turn, ends the same in any order.
    pub(super) fn runs_in_any_order(&self, rule: &Move, movers: Groups) -> bool {
        let (rules, game) = (self.rules, &self.rules.game);
        let has_entries = game
            .triggers
            .iter()
            .any(|it| matches!(it.event, Event::Enter(_)));
        if has_entries || !rule.effects.is_empty() || pushing(rule).is_some() {
            return false;
        }
        let clauses = &rule.clauses()[1..];
        let reads_movers = |clause: &&Expr| {
            named_groups(rules, clause) & movers != 0
                || clause.mentions(rules, |kind| {
                    matches!(kind, ExprKind::Context(Context::Played))
                })
        };
        let mut own =
            (game.groups.iter().enumerate()).filter(|(group, _)| movers & bit(*group) != 0);
        let are_unaware =
            own.all(|(_, group)| group.overlapping) && !clauses.iter().any(reads_movers);
        are_unaware || self.falls_to_rest(rule)
    }

    /// The only `settle` rule takes fixed pieces one fixed way. No step then gets in the way of
    /// another, so they all come to the same rest.
    fn falls_to_rest(&self, rule: &Move) -> bool {
        let (rules, game) = (self.rules, &self.rules.game);
        let direction = match &rule.geometry {
            Geometry::Step { directions, .. } => directions,
            Geometry::Slider(slider)
                if slider.until_blocked
                    && rule
                        .cost
                        .as_ref()
                        .is_some_and(|it| matches!(it.kind, ExprKind::Number(0))) =>
            {
                &slider.directions
            }
            _ => return false,
        };
        let is_plain = |clause: &Expr| {
            std::ptr::eq(clause, direction)
                || matches!(clause.kind, ExprKind::Number(_))
                    && rule
                        .cost
                        .as_ref()
                        .is_some_and(|cost| std::ptr::eq(cost, clause))
        };
        let clauses = rule.clauses();
        matches!(&game.settle_rules[..], [only] if std::ptr::eq(only, rule))
            && direction.ty == Type::Position
            && !locates_pieces(rules, clauses[0])
            && !locates_pieces(rules, direction)
            && !direction.mentions(rules, |kind| matches!(kind, ExprKind::Context(_)))
            && clauses[1..].iter().all(|clause| is_plain(clause))
    }
}
