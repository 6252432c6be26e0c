//! Checks that a state with no less of each resource can answer every turn of a poorer one, at no
//! greater penalty, and is then still no poorer.

use super::ranges::negated;
use super::resources::Terms;
use super::trend::Trend::{self, Falls, Rises, Same};
use super::trend::Trends;
use crate::diagnostic::Span;
use crate::ir::Interval;
use crate::rules::{
    Always, BinaryOp, Choice, Comparison, Effect, EffectKind, Event, Expr, ExprKind, Fold,
    Geometry, Move, Movers, Overflow, TotalKind, Trigger, VariableKind,
};

/// Or the clause that stands in the way.
pub type Proof = Result<(), Span>;

pub struct Simulation<'t, 'r> {
    pub trends: Trends<'t, 'r>,
    pub terms: Terms,
    /// Each counter that an effect might take past its better end, with that effect. A richer state
    /// could not make that move, so the proof holds only while it does not happen.
    pub overflows: Vec<(usize, Span)>,
}

fn holds(condition: bool, clause: Span) -> Proof {
    condition.then_some(()).ok_or(clause)
}

impl<'r> Simulation<'_, 'r> {
    fn require(&self, allowed: Trend, exprs: impl IntoIterator<Item = &'r Expr>) -> Proof {
        (exprs.into_iter()).try_for_each(|it| holds(self.trends.of(it).is(allowed), it.span))
    }

    fn require_set(&self, allowed: Trend, set: &'r Expr) -> Proof {
        holds(self.trends.of_set(set).is(allowed), set.span)
    }

    fn require_no_worse(&self, total: usize, value: &'r Expr) -> Proof {
        let is_maximized = self.trends.ranges.game.totals[total].maximized;
        self.require(if is_maximized { Rises } else { Falls }, [value])
    }

    pub fn check(&mut self) -> Proof {
        let (rules, game) = (self.trends.ranges.rules, self.trends.ranges.game);
        game.moves.iter().try_for_each(|rule| self.of_move(rule))?;
        (game.triggers.iter()).try_for_each(|rule| self.of_trigger(rule))?;
        // Which move is forced depends on what is legal, and on what changes the state.
        for rule in game.then_rules.iter().chain(&game.settle_rules) {
            self.require(Same, rule.expressions())?;
            let entering = game
                .triggers
                .iter()
                .filter(|it| matches!(it.event, Event::Enter(_)));
            for effect in rule
                .effects
                .iter()
                .chain(entering.flat_map(|it| &it.effects))
            {
                holds(self.changed_resource(effect).is_none(), rule.span)?;
            }
        }
        for always in &game.always {
            let (Always::Holds { condition: it, .. } | Always::Deadline { bound: it, .. }) = always;
            self.require(Rises, [it])?;
        }
        for (index, total) in game.totals.iter().enumerate() {
            if let TotalKind::Last(value) = &total.kind {
                self.require_no_worse(index, value)?;
            }
        }
        for field in rules
            .answer
            .arrivals
            .iter()
            .filter(|_| self.terms.reads_arrivals)
        {
            self.require(Same, [&field.key])?;
            self.require(Rises, &field.condition)?;
        }
        // What lies behind a goal state is not reached, so there a richer state may not stop sooner.
        let may_stop_sooner = !self.terms.reads_arrivals || game.passes_goals();
        self.require(if may_stop_sooner { Rises } else { Same }, &game.goal)
    }

    fn of_move(&mut self, rule: &'r Move) -> Proof {
        let (game, mut variables) = (self.trends.ranges.game, self.trends.variables.to_vec());
        if let Some(counter) = self.only_progress(rule) {
            variables[counter] = Same;
            let trends = Trends {
                variables: &variables,
                ..self.trends
            };
            let mut level = Simulation {
                trends,
                terms: self.terms,
                overflows: Vec::new(),
            };
            return level.of_move(rule);
        }
        if let Movers::Each(pieces) | Movers::Together(pieces) = &rule.movers {
            self.require(Same, [pieces])?;
        }
        self.require(Rises, rule.choices.iter().flat_map(|it| it.parts()))?;
        self.of_geometry(rule)?;
        self.require(Same, &rule.onto)?;
        let may_idle = self.may_idle(rule);
        let guards =
            (rule.guards.iter()).filter(|it| !(may_idle && self.only_spares(it, &rule.effects)));
        #[cfg(test)]
        let guards = guards.filter(|_| !self.terms.ignores_guards);
        self.require(Rises, guards)?;
        if let Some((total, cost)) = game.cost_total.zip(rule.cost.as_ref()) {
            self.require_no_worse(total, cost)?;
        }
        rule.effects.iter().try_for_each(|it| self.of_effect(it))
    }

    /// Whether a turn of this move does nothing but its effects, so that a state can answer it by
    /// doing nothing if those would not put the other ahead.
    fn may_idle(&self, rule: &Move) -> bool {
        let game = self.trends.ranges.game;
        matches!(rule.geometry, Geometry::Stay)
            && game.then_rules.is_empty()
            && game.settle_rules.is_empty()
            && (game.triggers.iter()).all(|it| matches!(it.event, Event::Enter(_)))
            && game.totals.iter().all(|it| !(it.is_sum() && it.maximized))
    }

    /// The counter that a move takes one step for the better, if that is all that its turn does. Only
    /// a state that is level need answer it.
    fn only_progress(&self, rule: &'r Move) -> Option<usize> {
        let [effect] = &rule.effects[..] else {
            return None;
        };
        let is_step = self.may_idle(rule) && self.gain(effect) == Some(Interval::only(1));
        self.changed_resource(effect).filter(|_| is_step)
    }

    /// Whether a guard fails only for a state that already has what the one effect would give it, as
    /// in `if fuel < E, set fuel = E`.
    fn only_spares(&self, guard: &'r Expr, effects: &'r [Effect]) -> bool {
        use Comparison::*;
        let ranges = self.trends.ranges;
        let ([effect], ExprKind::Binary(BinaryOp::Compare(op), a, b)) = (effects, &guard.kind)
        else {
            return false;
        };
        let EffectKind::Assign(to, Choice::One(value)) = &effect.kind else {
            return false;
        };
        let (less, more) = match op {
            Less | LessOrEqual => (a, b),
            Greater | GreaterOrEqual => (b, a),
            Equal | NotEqual => return false,
        };
        let (counter, other) = match self.trends.variables[*to] {
            Rises => (less, more),
            Falls => (more, less),
            _ => return false,
        };
        let VariableKind::Counter { overflow, .. } = ranges.game.variables[*to].kind else {
            return false;
        };
        overflow != Overflow::Wraps
            && matches!(counter.kind, ExprKind::Variable(read) if read == *to)
            && ranges.are_alike(other, value)
    }

    fn of_geometry(&self, rule: &'r Move) -> Proof {
        match &rule.geometry {
            Geometry::Stay => Ok(()),
            Geometry::Goto(place) => self.require_set(Rises, place),
            Geometry::Step {
                directions,
                pushing,
            } => (self.require_set(Rises, directions)).and(self.require(Same, pushing)),
            Geometry::Slider(slider) => {
                let is_free = !slider.until_blocked && !matches!(rule.movers, Movers::Together(_));
                let reach = if is_free { Rises } else { Same };
                self.require_set(Rises, &slider.directions)?;
                (slider.length.iter()).try_for_each(|it| self.require_set(reach, it))?;
                self.require(reach, &slider.condition)
            }
        }
    }

    fn of_trigger(&mut self, rule: &'r Trigger) -> Proof {
        // A richer state may be spared a rule that only does harm.
        let only_harms = rule.effects.iter().all(|it| self.only_harms(it));
        let firing = if only_harms { Falls } else { Same };
        if let Event::Enter(Some(place)) = &rule.event {
            self.require_set(firing, place)?;
        }
        let guards = rule.guards.iter();
        self.require(
            firing,
            guards.filter(|it| !self.only_spares(it, &rule.effects)),
        )?;
        rule.effects.iter().try_for_each(|it| self.of_effect(it))
    }

    fn changed_resource(&self, effect: &Effect) -> Option<usize> {
        use EffectKind::*;
        let (Assign(to, _) | Insert(to, _) | Remove(to, _) | InsertAll(to, _) | RemoveAll(to, _)) =
            effect.kind
        else {
            return None;
        };
        (self.trends.variables[to] != Same).then_some(to)
    }

    /// How far it takes a counter for the better, if it only adds to it.
    fn gain(&self, effect: &'r Effect) -> Option<Interval> {
        let EffectKind::Assign(to, Choice::One(value)) = &effect.kind else {
            return None;
        };
        let step = self.trends.ranges.step(*to, value)?;
        match self.trends.variables[*to] {
            Rises => Some(step),
            Falls => Some(negated(step)),
            _ => None,
        }
    }

    fn only_harms(&self, effect: &'r Effect) -> bool {
        use EffectKind::*;
        match effect.kind {
            Insert(to, _) | InsertAll(to, _) => self.trends.variables[to] == Falls,
            Remove(to, _) | RemoveAll(to, _) => self.trends.variables[to] == Rises,
            Increase(total, _) => !self.trends.ranges.game.totals[total].maximized,
            Extreme(..) => true,
            _ => self.gain(effect).is_some_and(|gain| gain.high <= 0),
        }
    }

    fn of_effect(&mut self, effect: &'r Effect) -> Proof {
        let (to, value) = match &effect.kind {
            EffectKind::Increase(total, value) | EffectKind::Extreme(total, value) => {
                return self.require_no_worse(*total, value);
            }
            EffectKind::Assign(_, Choice::AnyOf(values)) => return self.require_set(Rises, values),
            EffectKind::Assign(to, Choice::One(value)) => (*to, value),
            _ => {
                return self
                    .require(Same, effect.expressions())
                    .or(Err(effect.span));
            }
        };
        let (trend, better) = (self.trends.of(value), self.trends.variables[to]);
        match &self.trends.ranges.game.variables[to].kind {
            _ if trend == Same => {}
            VariableKind::Counter {
                low,
                high,
                overflow,
                ..
            } if trend == better && *overflow != Overflow::Wraps => {
                let (end, limiter) = match better {
                    Rises => (high, Fold::Min),
                    _ => (low, Fold::Max),
                };
                let is_safe = *overflow == Overflow::Capped
                    || self.only_harms(effect)
                    || self.is_limited(value, limiter, end);
                self.overflows
                    .extend((!is_safe).then_some((to, effect.span)));
            }
            _ => return Err(effect.span),
        }
        Ok(())
    }

    /// Whether a value is the least, or the greatest, of `end` and some others.
    fn is_limited(&self, value: &'r Expr, limiter: Fold, end: &'r Expr) -> bool {
        let ranges = self.trends.ranges;
        match &ranges.opened(value).kind {
            ExprKind::Fold { fold, items, .. } if *fold == limiter => {
                matches!(&items.kind, ExprKind::List(items) if items.iter().any(|it| ranges.are_alike(it, end)))
            }
            _ => false,
        }
    }
}
