//! The part of the language that can be compiled. The reference engine takes the rest.

use crate::rules::*;

pub fn game(rules: &Rules, game: &Game) -> bool {
    let is_own = |field: &Field| field.parameters.is_empty() && field.kind == FieldKind::Distance;
    let answer = &rules.answer;
    let is_field = !std::ptr::eq(game, &rules.game);
    let mut exprs: Vec<&Expr> = game.start.iter().chain(&game.goal).collect();
    exprs.extend(game.always.iter().map(|always| match always {
        Always::Holds { condition: it, .. } | Always::Deadline { bound: it, .. } => it,
    }));
    for trigger in &game.triggers {
        exprs.extend(&trigger.guards);
        if let Event::Enter(place) = &trigger.event {
            exprs.extend(place);
        }
    }
    exprs.extend(game.moves.iter().flat_map(Move::clauses));
    let effects = game.moves.iter().map(|it| &it.effects);
    let mut effects = effects.chain(game.triggers.iter().map(|it| &it.effects));
    (rules.fields.iter()).all(|field| is_own(field) || !std::ptr::eq(game, &field.game))
        && (is_field || (answer.arrivals.is_empty() && answer.first_route_fragment.is_none()))
        && (is_field || answer.reads_ways.is_some() == answer.reads_whole_ways)
        && !rules.game.board_changes
        && game.then_rules.is_empty()
        && game.settle_rules.is_empty()
        && game.moves.iter().all(|it| it.choices.is_empty())
        && game.groups.iter().all(|it| !it.overlapping)
        && (game.totals.iter()).all(|it| matches!(it.kind, TotalKind::Sum) && !it.maximized)
        && game.variables.iter().all(|it| match it.kind {
            VariableKind::Subset { first: Some(_), .. } | VariableKind::Array { .. } => false,
            _ => is_plain(rules, &it.ty),
        })
        && effects.all(|effects| are_plain(rules, effects))
        && exprs.into_iter().all(|it| expr(rules, it))
}

fn are_plain(rules: &Rules, effects: &[Effect]) -> bool {
    let mut changed = hashbrown::HashSet::new();
    effects.iter().all(|effect| match &effect.kind {
        EffectKind::Assign(_, Choice::Any) => true,
        EffectKind::Assign(_, Choice::One(value) | Choice::AnyOf(value))
        | EffectKind::Increase(_, value) => expr(rules, value),
        EffectKind::Insert(subset, value) | EffectKind::Remove(subset, value) => {
            changed.insert(subset) && expr(rules, value)
        }
        _ => false,
    })
}

pub fn expr(rules: &Rules, expr: &Expr) -> bool {
    use ExprKind as Kind;
    !expr.any_part(rules, |part| {
        !is_plain(rules, &part.ty)
            || match &part.kind {
                Kind::Comprehension(parts) => parts.generators.len() > 1,
                Kind::Apply(primitive, _) => *primitive as usize > Primitive::Leaps as usize,
                Kind::Slot(..)
                | Kind::Table(_)
                | Kind::Entry(..)
                | Kind::WaysModulo(_)
                | Kind::FieldLookup(..)
                | Kind::Regions(..)
                | Kind::ArrivalOf(..)
                | Kind::Property(_, Property::At)
                | Kind::Result(ResultName::Route | ResultName::RouteCells) => true,
                _ => false,
            }
    })
}

fn is_plain(rules: &Rules, ty: &Type) -> bool {
    match ty.core().0 {
        Type::String | Type::Grid(_) | &Type::Record(Rules::MOVE_RECORD) => false,
        &Type::Record(index) => {
            (rules.records[index].fields.iter()).all(|it| it.ty == Type::Number)
        }
        _ => true,
    }
}
