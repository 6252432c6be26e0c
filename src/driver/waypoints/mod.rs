//! A search of only the cells that matter.
//!
//! Plain turns are the same in every layer, so the walks between the other turns, the gates, are
//! measured once.

mod legs;
mod search;

use std::rc::Rc;

use super::{Method, Outputs};
use crate::diagnostic::Span;
use crate::ir::{Int, Interval};
use crate::lower::game::Layout;
use crate::lower::{Lowering, Scope};
use crate::rules::Game;
use crate::techniques::Technique;
use search::Search;

/// With fewer layers than this, a few walks over the board cost as much as the plain search.
const LEAST_LAYERS: i64 = 8;
/// With fewer states, the plain search takes less time than making this one's machine code.
const LEAST_STATES: i64 = 1 << 19;

/// What keeps the technique off, and the clause.
fn obstacle(l: &Lowering, game: &Game, method: &Method) -> Option<(&'static str, Span)> {
    let (wants, first) = (method.wants, &game.totals[0]);
    let forced = game.then_rules.iter().chain(&game.settle_rules).next();
    let is_simple = game.totals.len() == 1 && first.is_minimized_sum();
    let wants_more = method.keeps_graph || wants.route || wants.arrival || wants.arrivals;
    let everywhere = l.rules.variable_user_everywhere(game);
    (everywhere.map(|span| ("this uses a variable on every cell", span)))
        .or(forced.map(|rule| ("this move is forced", rule.span)))
        .or(game.deadline().map(|span| ("this is a deadline", span)))
        .or((!is_simple).then_some(("the ranking is not one least sum", first.span)))
        .or(wants_more.then_some(("more is wanted than one solution", Span::default())))
}

/// Whether `outputs` holds the result. It gives up where it does not pay.
pub fn search<'a>(
    l: &Lowering<'a>,
    layout: &Rc<Layout<'a>>,
    (base, method, outputs): (&Scope<'a>, &Method, &Outputs<'a>),
) -> Int<'a> {
    let (b, game) = (l.b, layout.game);
    let has_layers = layout.has_lone_piece() && layout.scalars.len() > 1;
    if !has_layers || game.goal.is_none() || !l.may_use(Technique::Waypoints) {
        return b.int(0);
    }
    if let Some((why, clause)) = obstacle(l, game, method) {
        l.note_declined(
            format!("searching only the cells that matter: {why}"),
            clause,
        );
        return b.int(0);
    }
    let is_finished = b.global("has_result", Interval::TRUTH);
    let stage = b.stage("search_waypoints", || {
        b.block(|given_up| {
            given_up.unless(may_pay(l, layout));
            let search = Search::new(l, layout, base, method, outputs);
            search.explore(method, given_up);
            search.conclude();
            let fact = "variables are used on only a few cells, so the walks between those are measured once";
            l.note_used_here(Technique::Waypoints, fact);
            is_finished.set(1);
        });
    });
    stage.call(&[]);
    is_finished.now()
}

fn may_pay<'a>(l: &Lowering<'a>, layout: &Layout<'a>) -> Int<'a> {
    let counts = layout.scalars[1..].iter().map(|it| {
        let span = it.span();
        span.below(LEAST_STATES).select(span + 1, LEAST_STATES)
    });
    let layers = counts.fold(l.int(1), |all, count| (all * count).min(LEAST_STATES));
    let is_large = layers.ge(LEAST_LAYERS) & (layers * l.geometry.size).ge(LEAST_STATES);
    is_large | i64::from(l.techniques.eager)
}
