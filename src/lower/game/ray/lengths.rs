//! How far a slider may go.

use super::super::motion::Motion;
use super::super::turns::Turns;
use super::STEPS;
use crate::analysis::RayLimit;
use crate::ir::Int;
use crate::lower::data::List;
use crate::lower::{Lowering, NEVER, Scope};
use crate::rules::{Slider, Type};

/// The numbers of steps after which a slider may stop.
pub struct Lengths<'a> {
    /// With none, they are all those from the shortest to the longest.
    list: Option<List<'a>>,
    shortest: Int<'a>,
    pub longest: Option<Int<'a>>,
}

impl<'a> Turns<'_, 'a> {
    pub fn lengths(
        &self,
        slider: &'a Slider,
        limits: &[RayLimit<'a>],
        scope: &Scope<'a>,
    ) -> Lengths<'a> {
        let l = self.l;
        let (list, mut shortest, mut longest) =
            match slider.length.as_ref().map(|length| l.list(length, scope)) {
                None => (None, l.int(1), None),
                Some(List::Range(low, high)) => (None, low.max(1), Some(high)),
                Some(list) => {
                    let longest = l.b.variable("longest", 0);
                    l.each(&list, &Type::Number, &|length| {
                        longest.set(longest.max(length.scalar()))
                    });
                    (Some(list), l.int(1), Some(longest.now()))
                }
            };
        // No ray is this long, so the sum cannot overflow.
        let bound = |expr, more| l.scalar(expr, scope).max(-1).min(STEPS.high) + more;
        for &limit in limits {
            match limit {
                RayLimit::Longest(expr, more) => {
                    longest = Some(bound(expr, more).min(longest.unwrap_or(l.int(NEVER))));
                }
                RayLimit::Shortest(expr, more) => shortest = shortest.max(bound(expr, more)),
                RayLimit::Each(..) | RayLimit::Within(..) => {}
            }
        }
        Lengths {
            list,
            shortest,
            longest,
        }
    }
}

impl<'a> Lengths<'a> {
    /// The shortest and the longest, if it has all those between.
    pub fn range(&self) -> Option<[Int<'a>; 2]> {
        let longest = (self.longest).unwrap_or(self.shortest.builder().int(NEVER));
        self.list.is_none().then_some([self.shortest, longest])
    }

    /// Goes through them as ranges.
    pub fn each_range(&self, l: &Lowering<'a>, visit: &dyn Fn([Int<'a>; 2])) {
        self.range().into_iter().for_each(visit);
        if let Some(list) = &self.list {
            l.each(list, &Type::Number, &|length| {
                visit([length.scalar().max(self.shortest), length.scalar()])
            });
        }
    }
}

impl<'a> Motion<'_, 'a> {
    /// Whether a slider may stop after so many steps, which are at most the longest.
    pub fn may_stop(&self, lengths: &Lengths<'a>, steps: Int<'a>) -> Int<'a> {
        let is_listed = |list| self.turns.l.contains(list, &Type::Number, &steps.into());
        let is_enough = steps.ge(lengths.shortest);
        (lengths.list.as_ref()).map_or(is_enough, |list| is_enough & is_listed(list))
    }
}
