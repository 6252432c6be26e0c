//! The moves of a layer with their geometry apart from the rest, for a search that moves many
//! states at once. The rules are those that `CellTests` accepts.

use super::layout::State;
use super::motion::Landing;
use super::turns::{Turns, VisitTurn};
use crate::ir::Int;
use crate::lower::data::{Piece, Position};
use crate::lower::{Manner, Scope};
use crate::rules::{Context, Event, Geometry, Move, Movers, Type};

/// Goes through some rays: a direction, and the fewest and the most steps.
pub type Rays<'v, 'a> = &'v dyn Fn(&dyn Fn(Position<'a>, [Int<'a>; 2]));

pub enum Reach<'v, 'a> {
    Stay,
    /// To any other cell.
    Jump,
    /// With `true`, they are the same in every layer.
    Rays(Rays<'v, 'a>, bool),
}

/// Landings of one move that differ only in their cell.
pub struct Spread<'v, 'a> {
    pub reach: Reach<'v, 'a>,
    /// What happens depends on the cell.
    pub reads_cell: bool,
    /// Visits the turns that end on a cell.
    pub land: &'v dyn Fn(Int<'a>, VisitTurn<'_, 'a>),
}

impl<'a> Turns<'_, 'a> {
    /// The same layer, with the piece on `cell`.
    pub fn moved_to(&self, state: &State<'a>, cell: Int<'a>) -> State<'a> {
        let mut scalars = state.scalars.clone();
        scalars[0] = cell.now();
        State::new(&self.layout, &scalars)
    }

    pub fn each_spread(&self, layer: &State<'a>, visit: &dyn Fn(&Spread<'_, 'a>)) {
        let (l, rules) = (self.l, self.l.rules);
        for rule in &self.game.moves {
            let early = (rule.guards.iter())
                .take_while(|it| !rules.reads_position(it) && !rules.reads_landing(it));
            l.combine(
                &rule.choices,
                &self.scope(layer),
                Manner::default(),
                &|scope| {
                    l.b.block(|illegal| {
                        early.clone().for_each(|it| l.require(it, scope, illegal));
                        self.spreads_of(rule, scope, early.clone().count(), visit);
                    });
                },
            );
        }
    }

    fn reads_cell(&self, rule: &'a Move, enters: bool) -> bool {
        let (rules, game) = (self.l.rules, self.game);
        let effects = rule.effects.iter().flat_map(|it| it.expressions());
        let mut own = rule.guards.iter().chain(&rule.cost).chain(effects);
        let mut triggers =
            (game.triggers.iter()).filter(|it| enters || matches!(it.event, Event::Move));
        matches!(rule.geometry, Geometry::Goto(_))
            || !game.always.is_empty()
            || own.any(|it| rules.reads_position(it))
            || triggers.any(|rule| {
                matches!(rule.event, Event::Enter(Some(_)))
                    || rule.expressions().any(|it| rules.reads_position(it))
            })
    }

    fn spreads_of(
        &self,
        rule: &'a Move,
        scope: &Scope<'a>,
        asked_guards: usize,
        visit: &dyn Fn(&Spread<'_, 'a>),
    ) {
        let (l, b) = (self.l, self.l.b);
        let has_mover = self.game.start.is_some() || !matches!(rule.movers, Movers::Unnamed);
        let spread = |reach: Reach<'_, 'a>, dir: Position<'a>| {
            let enters = !matches!(reach, Reach::Stay);
            let land = |cell, visit: VisitTurn<'_, 'a>| {
                let state = self.moved_to(scope.state(), cell);
                let to = self.position(&state);
                let scope = Scope {
                    state: Some(state),
                    mover: Piece::unnamed(b.int(0)),
                    here: to,
                    from: to,
                    to,
                    dir,
                    steps: b.int(i64::from(enters)),
                    ..scope.clone()
                };
                let is_target = match &rule.geometry {
                    Geometry::Goto(place) => l.has_position(&l.place(place, &scope), to),
                    _ => b.int(1),
                };
                let landing = Landing {
                    scope,
                    has_mover,
                    others: None,
                    asked_guards,
                };
                b.when(is_target, || {
                    self.complete(rule, &landing, None, &|draft, reject| {
                        self.conclude(&draft, b.int(0), reject, None, visit)
                    });
                });
            };
            visit(&Spread {
                reach,
                reads_cell: self.reads_cell(rule, enters),
                land: &land,
            });
        };
        let (directions, slider) = match &rule.geometry {
            Geometry::Stay => return spread(Reach::Stay, scope.dir),
            Geometry::Goto(place) => {
                let reason = "`outside` has no end, so it cannot be listed";
                b.fault_if(l.has_outside(&l.place(place, scope)), reason, place.span);
                spread(Reach::Stay, scope.dir);
                return spread(Reach::Jump, scope.dir);
            }
            Geometry::Step { directions, .. } => (directions, None),
            Geometry::Slider(slider) => (&slider.directions, Some(slider)),
        };
        let rays_along = |dir: Position<'a>, add: &dyn Fn(Position<'a>, [Int<'a>; 2])| {
            let Some(slider) = slider else {
                return add(dir, [b.int(1); 2]);
            };
            let scope = Scope {
                dir,
                ..scope.clone()
            };
            (self.lengths(slider, &[], &scope)).each_range(l, &|range| add(dir, range));
        };
        let each_direction = |visit: &dyn Fn(Position<'a>)| {
            l.each(&l.list(directions, scope), &Type::Position, &|dir| {
                visit(dir.position())
            });
        };
        let effects = rule.effects.iter().flat_map(|it| it.expressions());
        let mut later = rule.guards.iter().chain(&rule.cost).chain(effects);
        if later.any(|it| l.rules.reads_context(it, &[Context::Dir])) {
            return each_direction(&|dir| {
                spread(Reach::Rays(&|add| rays_along(dir, add), false), dir)
            });
        }
        let mut shaping = slider
            .and_then(|it| it.length.as_ref())
            .into_iter()
            .chain([directions]);
        let is_fixed = rule.choices.is_empty() && !shaping.any(|it| l.rules.reads_variables(it));
        spread(
            Reach::Rays(&|add| each_direction(&|dir| rays_along(dir, add)), is_fixed),
            scope.dir,
        );
    }
}
