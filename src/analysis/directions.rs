//! Variables that do nothing but choose directions.

use crate::rules::{Always, Expr, ExprKind, Game, Geometry, Move, Rules, TotalKind};

fn directions(rule: &Move) -> Option<&Expr> {
    match &rule.geometry {
        Geometry::Step { directions, .. } => Some(directions),
        Geometry::Slider(slider) => Some(&slider.directions),
        Geometry::Stay | Geometry::Goto(_) => None,
    }
}

impl Rules {
    /// The player's lists of directions that read this variable and nothing else of a state, if
    /// there are some and nothing else reads it.
    pub fn directions_chosen_by<'r>(
        &self,
        game: &'r Game,
        variable: usize,
    ) -> Option<Vec<&'r Expr>> {
        let reads = |expr: &Expr| expr.reads_variable(self, variable);
        let reads_more = |kind: &ExprKind| match *kind {
            ExprKind::Variable(other) => other != variable,
            ExprKind::Slot(..) | ExprKind::Group(_) | ExprKind::Context(_) => true,
            _ => false,
        };
        let lists =
            (game.moves.iter().filter(|rule| rule.choices.is_empty())).filter_map(directions);
        let lists = Vec::from_iter(lists.filter(|it| reads(it) && !it.mentions(self, reads_more)));
        let always = game.always.iter().map(|always| match always {
            Always::Holds { condition, .. } => condition,
            Always::Deadline { bound, .. } => bound,
        });
        let lasts = game.totals.iter().filter_map(|total| match &total.kind {
            TotalKind::Last(value) => Some(value),
            _ => None,
        });
        let arrivals =
            (self.answer.arrivals.iter()).flat_map(|it| it.condition.iter().chain([&it.key]));
        let mut others = (game.all_moves().flat_map(Move::expressions))
            .filter(|expr| !lists.iter().any(|list| std::ptr::eq(*list, *expr)))
            .chain(game.triggers.iter().flat_map(|rule| rule.expressions()))
            .chain(always.chain(&game.goal).chain(lasts).chain(arrivals));
        let is_only_reader = !lists.is_empty() && !game.board_changes && !others.any(reads);
        drop(others);
        is_only_reader.then_some(lists)
    }
}
