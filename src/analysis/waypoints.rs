//! Whether a game may be one in which only some cells matter.

use crate::diagnostic::Span;
use crate::rules::{Always, Context, Effect, Event, Expr, Game, Geometry, Move, Rules};

impl Rules {
    fn variable_user(&self, exprs: &[&Expr], effects: &[Effect]) -> Option<Span> {
        let writer = effects.iter().find(|effect| effect.changes_state());
        let reader = || exprs.iter().find(|it| self.reads_variables(it));
        (writer.map(|it| it.span)).or_else(|| reader().map(|it| it.span))
    }

    /// A clause that reads or changes a variable wherever the piece is.
    pub fn variable_user_everywhere(&self, game: &Game) -> Option<Span> {
        let is_local = |guards: &[Expr]| guards.iter().any(|it| self.reads_position(it));
        let of_move = |rule: &Move| {
            let is_local = is_local(&rule.guards)
                || rule.onto.is_some()
                || matches!(rule.geometry, Geometry::Goto(_));
            let mut exprs = rule.expressions();
            exprs.retain(|it| !self.reads_position(it));
            self.variable_user(&exprs, &rule.effects)
                .filter(|_| !is_local)
        };
        let mut triggers = (game.triggers.iter())
            .filter(|rule| !matches!(rule.event, Event::Enter(Some(_))) && !is_local(&rule.guards));
        game.moves.iter().find_map(of_move).or_else(|| {
            triggers
                .find_map(|it| self.variable_user(&Vec::from_iter(it.expressions()), &it.effects))
        })
    }

    /// Whether a move may need a variable before it lands.
    pub fn is_shaped_by_variables(&self, rule: &Move) -> bool {
        let later = rule.guards.len() + usize::from(rule.cost.is_some());
        let mut shaping = rule.clauses().into_iter().rev().skip(later);
        let along_path = |it: &Expr| self.reads_context(it, &[Context::Path]);
        shaping.any(|it| self.reads_variables(it))
            || (rule.guards.iter()).any(|it| along_path(it) && self.reads_variables(it))
    }

    /// Whether two turns of this move that end on one cell may differ in anything but their start.
    pub fn tells_approaches_apart(&self, game: &Game, rule: &Move) -> bool {
        let effects = rule.effects.iter().flat_map(Effect::expressions);
        let mut later = rule.guards.iter().chain(&rule.cost).chain(effects);
        !rule.choices.is_empty()
            || later.any(|it| self.reads_origin(it) || self.reads_context(it, &[Context::Dir]))
            || self.later_origin_reader(game).is_some()
    }
}

impl Game {
    pub fn deadline(&self) -> Option<Span> {
        self.always.iter().find_map(|always| match always {
            Always::Deadline { span, .. } => Some(*span),
            Always::Holds { .. } => None,
        })
    }
}
