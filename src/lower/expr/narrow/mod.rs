//! Goes through only those items of a list that the conditions on them can let pass: the ones with
//! the right key, or within the right bounds. The conditions are still asked of each.

mod bounds;
mod conditions;
mod index;

pub use conditions::{Condition, Subject};
pub use index::Index;

use crate::diagnostic::Span;
use crate::lower::data::{List, Visit};
use crate::lower::{Lowering, Scope};
use crate::rules::{Expr, Type};
use crate::techniques::Technique;
use conditions::Asked;

/// Larger conditions are not looked into.
const MOST_PARTS: u32 = 1000;

/// Goes through a list that the conditions do not cut short, in place of `Lowering::each`.
pub type EachItem<'e, 'a> = &'e dyn Fn(&List<'a>, &Type, Visit<'_, 'a>);

/// A list, and what is asked of each of its items in turn.
pub struct Filtered<'f, 'a> {
    pub source: &'a Expr,
    pub list: &'f List<'a>,
    pub ty: &'f Type,
    pub subject: Subject,
    pub each_item: Option<EachItem<'f, 'a>>,
    pub conditions: &'f [Condition<'a>],
}

impl<'a> Lowering<'a> {
    /// Visits, in order, at least the items that meet the conditions or fault in them.
    pub fn each_candidate(
        &self,
        filtered: &Filtered<'_, 'a>,
        scope: &Scope<'a>,
        visit: Visit<'_, 'a>,
    ) {
        let Filtered {
            list,
            ty,
            conditions,
            ..
        } = *filtered;
        let size = self.reader.of_all(conditions.iter().map(|it| it.expr)).size;
        let each_item = || match filtered.each_item {
            Some(each) => each(list, ty, visit),
            None => self.each(list, ty, visit),
        };
        let is_long = !matches!(list, List::Items(_)) && *ty != Type::Any;
        if !is_long
            || !self.b.repeats()
            || !self.may_try_twice()
            || !(1..MOST_PARTS).contains(&size)
        {
            return each_item();
        }
        let asked = Asked::new(self, filtered, scope);
        let (bounding, bounds) = self.b.capture(|| asked.bounds(list));
        let bounds = bounds.filter(|_| self.may_use(Technique::Bounds));
        let is_keyed = self.may_use(Technique::RecordIndex)
            && self.is_closed(filtered.source, scope)
            && !matches!(list, List::Place(place) if !place.is_fixed())
            && !bounds.as_ref().is_some_and(|bounds| bounds.are_two_sided());
        let keys = is_keyed.then(|| asked.alternatives()).flatten();
        if let (List::Place(place), true) = (list, keys.is_some() || bounds.is_some()) {
            let reason = "`outside` has no end, so it cannot be listed";
            self.b
                .fault_if(self.has_outside(place), reason, Span::default());
        }
        match (keys, bounds) {
            (Some(keys), _) => {
                let fact = "an equation picks items from a list, so the list has an index";
                self.note_used(Technique::RecordIndex, fact);
                asked.each_with_key(filtered, &keys, visit);
            }
            (None, Some(bounds)) => {
                let fact = "a condition bounds the items of a loop, so it skips the rest";
                self.note_used(Technique::Bounds, fact);
                self.b.append(bounding);
                bounds.each_within(self, list, visit);
            }
            (None, None) => each_item(),
        }
    }
}
