//! Shared jumps. Where nothing reads where a `goto` began, every state of one layer has the same
//! jumps into a group of cells, and the first two to be expanded have made them all at least cost.
//! It takes two, since a jump to the cell that a piece stands on enters nothing.

use super::motion::Motion;
use super::turns::Turns;
use crate::ir::{Array, Exit, Int, Width};
use crate::lower::data::{Dictionary, Place, PlaceKind, Value};
use crate::rules::{Context, Event, Expr, Geometry, Move, Type};
use crate::techniques::Technique;

pub struct SharedJumps<'a> {
    /// A move, the value that its cells hold, and the scalars besides the piece.
    groups: Dictionary<'a>,
    expansions: Array<'a>,
}

impl<'a> SharedJumps<'a> {
    pub fn new(turns: &Turns<'_, 'a>) -> Option<Self> {
        let (l, game, layout) = (turns.l, turns.game, &turns.layout);
        let entering = game
            .triggers
            .iter()
            .filter(|rule| matches!(rule.event, Event::Enter(_)));
        let reads = l
            .reader
            .of_all(entering.flat_map(|rule| rule.expressions()));
        let is_possible = turns.options.may_skip
            && l.may_use(Technique::SharedJumps)
            && game.start.is_some()
            && layout.slots.is_none()
            && game.then_rules.is_empty()
            && !reads.has(Context::From)
            && game
                .moves
                .iter()
                .any(|rule| matches!(rule.geometry, Geometry::Goto(_)));
        is_possible.then(|| Self {
            groups: Dictionary::new(
                l,
                "jump_groups",
                vec![Type::Number; layout.scalars.len() + 1],
            ),
            expansions: l.b.array("jump_expansions", Width::U8),
        })
    }

    pub fn clear(&self) {
        self.groups.clear();
        self.expansions.clear();
    }
}

impl<'a> Motion<'_, 'a> {
    fn reads_origin(&self, place: &Expr) -> bool {
        let (rule, reader): (&'a Move, _) = (self.rule, &self.turns.l.reader);
        let is_asked = |expr: &Expr| {
            std::ptr::eq(expr, place)
                || rule.guards[..self.asked_guards]
                    .iter()
                    .any(|it| std::ptr::eq(expr, it))
        };
        let reads = reader.of_all(
            rule.expressions()
                .into_iter()
                .filter(|expr| !is_asked(expr)),
        );
        [Context::Here, Context::From, Context::Dir, Context::Path]
            .into_iter()
            .any(|it| reads.has(it))
    }

    /// Takes `done` if these jumps have been made twice already.
    pub fn skip_shared_jump(
        &self,
        place: &'a Expr,
        targets: &Place<'a>,
        is_sunk: Int<'a>,
        done: Exit<'a>,
    ) {
        let (turns, l) = (self.turns, self.turns.l);
        let index = turns
            .game
            .moves
            .iter()
            .position(|rule| std::ptr::eq(rule, self.rule));
        let Some((jumps, index)) = turns.jumps.as_ref().zip(index) else {
            return;
        };
        let group = match &targets.kind {
            _ if !self.rule.choices.is_empty() => return,
            _ if self.reads_origin(place) && !l.techniques.trusts(Technique::SharedJumps) => {
                return l.note_declined(
                    "sharing jumps: this move reads where it began",
                    self.rule.span,
                );
            }
            _ if targets.is_fixed() => l.int(0),
            PlaceKind::Of(Value::Scalar(held), _) => *held,
            _ => return,
        };
        l.note_used(Technique::SharedJumps, "nothing reads where a jump began, so each group of its targets is offered twice at most");
        let layer = self.scope.state().scalars[1..].iter().copied();
        let key = [l.int(index as i64), group].into_iter().chain(layer);
        let key: Vec<_> = key.map(Value::from).collect();
        l.b.unless(is_sunk, || {
            let number = jumps.groups.add(l, &key, || jumps.expansions.push(0));
            let expansions = jumps.expansions.get(number);
            done.when(expansions.is(2));
            jumps.expansions.set(number, expansions + 1);
        });
    }
}
