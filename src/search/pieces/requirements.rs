//! What the rules must be like for each move to depend only on its mover, the variables, and which
//! cells are free.

use super::Refusal;
use crate::analysis::{locates_pieces, names_pieces, pushing};
use crate::diagnostic::Span;
use crate::model::Model;
use crate::rules::{Choice, EffectKind, Event, Expr, Geometry, Move, Movers, Parts, Rules};
use crate::search::Request;

fn forbid(clause: Option<Span>, why: &str) -> Result<(), Refusal> {
    clause.map_or(Ok(()), |clause| Err(Refusal::because(why, clause)))
}

/// It has one value in every state, though that may hold pieces.
pub fn is_stateless(rules: &Rules, expr: &Expr) -> bool {
    !rules.reads_variables(expr) && !locates_pieces(rules, expr)
}

pub fn check(model: &Model, request: &Request) -> Result<(), Refusal> {
    let (rules, game) = (model.world.rules, model.game);
    if game.goal.is_none()
        || request.arrival
        || request.arrivals
        || request.needs_every_best_solution()
    {
        return Err(Refusal::Input);
    }
    let reads_route = request.answer && rules.answer.first_route_fragment.is_some();
    let needs_first = reads_route && !request.takes_any;
    forbid(
        needs_first.then(Span::default),
        "the answer reads the first best route",
    )?;
    let mut totals = game.totals.iter().enumerate();
    let odd_total = totals.find(|(index, total)| *index > 1 || !total.is_minimized_sum());
    forbid(
        odd_total.map(|(_, total)| total.span),
        "the ranking is not one or two least sums",
    )?;
    let forced = game.then_rules.iter().chain(&game.settle_rules).next();
    forbid(forced.map(|rule| rule.span), "a move is forced")?;
    let overlapping = game.groups.iter().find(|group| group.overlapping);
    forbid(overlapping.map(|group| group.span), "pieces overlap")?;
    let sink = rules.tiles.iter().find(|tile| tile.sink);
    forbid(sink.map(|tile| tile.place.span), "pieces can sink")?;
    let effects = game.moves.iter().flat_map(|rule| &rule.effects);
    let mut effects = effects.chain(game.triggers.iter().flat_map(|rule| &rule.effects));
    let write = effects.find(|effect| matches!(effect.kind, EffectKind::WriteCell(_)));
    forbid(write.map(|effect| effect.span), "the board changes")?;
    game.moves
        .iter()
        .try_for_each(|rule| check_move(model, rule))?;
    for trigger in &game.triggers {
        let place = match &trigger.event {
            Event::Enter(place) => place.as_ref(),
            Event::Move => None,
        };
        check_clauses(rules, trigger.expressions(), place)?;
    }
    Ok(())
}

fn check_move(model: &Model, rule: &Move) -> Result<(), Refusal> {
    let rules = model.world.rules;
    let Movers::Each(movers) = &rule.movers else {
        return Err(Refusal::because(
            "a move is not made by one piece",
            rule.span,
        ));
    };
    forbid(
        (!is_stateless(rules, movers)).then_some(movers.span),
        "who may move depends on the state",
    )?;
    let has_shapes = model.pieces.iter().any(|piece| piece.offsets.len() > 1);
    forbid(
        pushing(rule).filter(|_| has_shapes).map(|it| it.span),
        "pieces of several cells are pushed about",
    )?;
    let mut effects = rule.effects.iter().filter(|_| rule.slides());
    let choice = effects.find(|it| {
        matches!(
            it.kind,
            EffectKind::Assign(_, Choice::Any | Choice::AnyOf(_))
        )
    });
    forbid(choice.map(|effect| effect.span), "a slider chooses a value")?;
    let target = match &rule.geometry {
        Geometry::Goto(place) => Some(place),
        _ => None,
    };
    check_clauses(rules, rule.expressions(), rule.onto.iter().chain(target))
}

fn check_clauses<'r>(
    rules: &Rules,
    clauses: impl IntoIterator<Item = &'r Expr>,
    places: impl IntoIterator<Item = &'r Expr>,
) -> Result<(), Refusal> {
    let clauses = clauses.into_iter().filter(|it| locates_pieces(rules, it));
    let places =
        (places.into_iter()).filter(|it| it.ty.parts().is_some_and(|it| it.has(Parts::PIECE)));
    let reader = clauses.chain(places).find(|it| names_pieces(rules, it));
    forbid(
        reader.map(|it| it.span),
        "a move reads where other pieces stand",
    )
}
