//! Which pieces the rules treat alike.

mod any_order;

use super::numbering::{Flow, Groups, Names, Numbering, bit, has_pieces};
use crate::diagnostic::Span;
use crate::rules::{
    Always, BinaryOp, Choice, Effect, EffectKind, Event, Expr, ExprKind, Fold, Fragment, Geometry,
    Move, Movers, Primitive, Property, Rules, TotalKind, Type, VariableKind,
};

/// By group, what tells its pieces apart. Two of one shape can otherwise change places.
pub struct Likeness {
    /// A clause that depends on their order, so that no two are alike.
    pub order: Vec<Option<Span>>,
    /// One that reads their labels, so that only those with one label are.
    pub label: Vec<Option<Span>>,
}

impl Likeness {
    /// For the moves, `always`, the goal and the ranking. With `in_written_order`, also for the order
    /// of the moves, and for what the answer reads of them.
    pub fn of_game(rules: &Rules, in_written_order: bool) -> Self {
        let (mut numbering, game) = (Numbering::of_turns(rules, in_written_order), &rules.game);
        let printed = rules.answer.solved.iter().filter_map(Fragment::value);
        if let Some(part) = printed
            .filter(|_| in_written_order)
            .find(|it| tells_pieces(rules, it))
        {
            numbering.note_order(Groups::MAX, part.span);
        }
        let always = game.always.iter().map(|always| match always {
            Always::Holds { condition: it, .. } | Always::Deadline { bound: it, .. } => it,
        });
        let ranked = game.totals.iter().filter_map(|total| match &total.kind {
            TotalKind::Last(value) => Some(value),
            _ => None,
        });
        for expr in always.chain(ranked).chain(&game.goal) {
            numbering.exact(expr, &Names::default());
        }
        Self {
            order: numbering.order,
            label: numbering.label,
        }
    }

    /// For the moves alone, with all that follows them in a turn but `always`.
    pub fn of_moves(rules: &Rules) -> Self {
        let Numbering { order, label, .. } = Numbering::of_turns(rules, false);
        Self { order, label }
    }
}

/// Whether it does more with any pieces than count them.
fn tells_pieces(rules: &Rules, expr: &Expr) -> bool {
    let has_any = |part: &Expr| part.children().iter().any(|it| has_pieces(&it.ty));
    let is_move = |part: &Expr| part.ty.core().0 == &Type::Record(Rules::MOVE_RECORD);
    expr.any_part(rules, |part| match &part.kind {
        ExprKind::Fold {
            fold: Fold::Count, ..
        } => false,
        ExprKind::Binary(..) | ExprKind::Apply(..) if part.children().into_iter().any(is_move) => {
            true
        }
        _ => has_any(part),
    })
}

/// The groups that it names, in itself or in any definition that it reads.
pub(super) fn named_groups(rules: &Rules, expr: &Expr) -> Groups {
    let (mut groups, mut pending, mut seen) = (0, vec![expr], hashbrown::HashSet::new());
    while let Some(expr) = pending.pop() {
        let mut definitions = Vec::new();
        match expr.kind {
            ExprKind::Group(group) => groups |= bit(group),
            ExprKind::Call(function, _) => definitions.push(&rules.functions[function].body),
            ExprKind::Constant(index) => definitions.push(&rules.constants[index].value),
            ExprKind::Table(table) | ExprKind::Entry(table, _) => {
                definitions.extend([
                    &rules.tables[table].index.source,
                    &rules.tables[table].value,
                ]);
            }
            _ => {}
        }
        definitions.retain(|&body| seen.insert(std::ptr::from_ref(body)));
        pending.extend(definitions.into_iter().chain(expr.children()));
    }
    groups
}

/// Whether it comes by a piece other than `mover` and `pushed`.
pub fn names_pieces(rules: &Rules, expr: &Expr) -> bool {
    let is_stored = |part: &Expr| {
        has_pieces(&part.ty) && matches!(part.kind, ExprKind::Variable(_) | ExprKind::Slot(..))
    };
    named_groups(rules, expr) != 0 || expr.any_part(rules, is_stored)
}

/// Whether it reads where some piece stands, once it is used as a value and not as a place.
pub fn locates_pieces(rules: &Rules, expr: &Expr) -> bool {
    use ExprKind as Kind;
    expr.any_part(rules, |part| {
        let takes_places = match &part.kind {
            Kind::Binary(BinaryOp::In, _, list) => list.ty.is_mixed(),
            Kind::Property(_, Property::Coordinate(_) | Property::At)
            | Kind::Binary(BinaryOp::On | BinaryOp::Touches, ..)
            | Kind::Apply(Primitive::Connected | Primitive::CellsOf, _)
            | Kind::FieldLookup(..)
            | Kind::Regions(..) => true,
            _ => false,
        };
        takes_places && part.children().iter().any(|it| has_pieces(&it.ty))
    })
}

impl<'r> Numbering<'r> {
    fn of_turns(rules: &'r Rules, in_written_order: bool) -> Self {
        let (mut this, game) = (Self::new(rules), &rules.game);
        for variable in &game.variables {
            let is_indexed = matches!(&variable.kind, VariableKind::Array { index, .. } if has_pieces(&index.ty));
            if is_indexed || has_pieces(&variable.ty) {
                this.note_order(Groups::MAX, variable.span);
            }
        }
        let mut played = Flow::default();
        for rule in &game.moves {
            played = played.with(this.read_move(rule, Flow::default(), in_written_order));
        }
        for rule in game.then_rules.iter().chain(&game.settle_rules) {
            this.read_move(rule, played, true);
        }
        for trigger in &game.triggers {
            let mover = Flow {
                holds: Groups::MAX,
                ordered_by: 0,
            };
            let names = Names {
                mover,
                ..Names::default()
            };
            if let Event::Enter(place) = &trigger.event {
                place.iter().for_each(|place| _ = this.flow(place, &names));
                // Pieces that land with the same corner enter in the order of their numbers.
                if let Some(effect) = trigger.effects.first().filter(|_| this.may_share_corners()) {
                    this.note_order(Groups::MAX, effect.span);
                }
            }
            trigger
                .guards
                .iter()
                .for_each(|guard| _ = this.exact(guard, &names));
            trigger
                .effects
                .iter()
                .for_each(|effect| this.read_effect(effect, &names, true));
        }
        this
    }

    fn has_only_points(&self) -> bool {
        !self.rules.game.groups.iter().any(|group| group.shaped) && !may_share_cells(self.rules)
    }

    fn may_share_corners(&self) -> bool {
        let moves_several =
            |rule: &Move| matches!(rule.movers, Movers::Together(_)) || pushing(rule).is_some();
        self.rules.game.all_moves().any(moves_several)
            && (!self.has_only_points() || self.rules.tiles.iter().any(|tile| tile.sink))
    }

    /// Gives what it may push. The order of its options counts if it `takes_first`, as a forced move does.
    fn read_move(&mut self, rule: &'r Move, played: Flow, takes_first: bool) -> Flow {
        let mut names = Names {
            pushed: played,
            ..Names::default()
        };
        let options = if takes_first { Self::exact } else { Self::flow };
        if let Movers::Each(movers) | Movers::Together(movers) = &rule.movers {
            let flow = self.flow(movers, &names);
            names.mover.holds = flow.holds;
            let is_players = (self.rules.game.moves.iter()).any(|it| std::ptr::eq(it, rule));
            if takes_first
                && matches!(rule.movers, Movers::Each(_))
                && (is_players || !self.runs_in_any_order(rule, flow.holds))
            {
                self.note_order(flow.ordered_by, movers.span);
            }
        }
        let ordered_by = self.bind(&rule.choices, &mut names);
        // A choice is part of `played`.
        let chosen = names
            .locals
            .iter()
            .fold(Flow::default(), |all, it| all.with(*it));
        self.note_order(if takes_first { ordered_by } else { 0 }, rule.span);
        let mut pushed = Flow::default();
        match &rule.geometry {
            Geometry::Stay => {}
            Geometry::Goto(place) => _ = self.flow(place, &names),
            Geometry::Step {
                directions,
                pushing,
            } => {
                options(self, directions, &names);
                pushed.holds = pushing.as_ref().map_or(0, |it| self.flow(it, &names).holds);
                // A mover of one cell pushes one piece at most.
                pushed.ordered_by = if self.has_only_points() {
                    0
                } else {
                    pushed.holds
                };
            }
            Geometry::Slider(slider) => {
                options(self, &slider.directions, &names);
                (slider.length.iter().chain(&slider.condition))
                    .for_each(|it| _ = self.flow(it, &names));
            }
        }
        names.pushed = names.pushed.with(pushed);
        (rule.onto.iter().chain(&rule.guards).chain(&rule.cost))
            .for_each(|it| _ = self.flow(it, &names));
        rule.effects
            .iter()
            .for_each(|effect| self.read_effect(effect, &names, takes_first));
        pushed.with(chosen)
    }

    fn read_effect(&mut self, effect: &'r Effect, names: &Names, takes_first: bool) {
        match &effect.kind {
            EffectKind::Assign(_, Choice::AnyOf(list)) if !takes_first => {
                _ = self.as_set(list, names)
            }
            EffectKind::InsertAll(_, list) | EffectKind::RemoveAll(_, list) => {
                _ = self.as_set(list, names)
            }
            EffectKind::WriteSlot(_, write) | EffectKind::WriteCell(write) => {
                let mut names = names.clone();
                self.bind(&write.generators, &mut names);
                self.exact(&write.key, &names);
                self.exact(&write.value, &names);
            }
            _ => effect
                .expressions()
                .into_iter()
                .for_each(|it| _ = self.exact(it, names)),
        }
    }
}

/// Whether two pieces that are not sunk can be on one cell. A sink that they share may go away.
pub fn may_share_cells(rules: &Rules) -> bool {
    rules.game.groups.iter().any(|group| group.overlapping)
        || rules.game.board_changes && rules.tiles.iter().any(|tile| tile.sink)
}

pub fn pushing(rule: &Move) -> Option<&Expr> {
    match &rule.geometry {
        Geometry::Step { pushing, .. } => pushing.as_ref(),
        _ => None,
    }
}
