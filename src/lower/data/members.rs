//! The distinct values of a fixed list, each with an index.

use std::rc::Rc;

use super::{CellList, Dictionary, List, Stored, Value};
use crate::ir::{Int, Interval};
use crate::lower::Lowering;
use crate::rules::Type;

#[derive(Clone)]
pub struct Members<'a> {
    /// It is indexable.
    pub list: List<'a>,
    pub ty: Type,
    pub len: Int<'a>,
    finder: Finder<'a>,
}

#[derive(Clone)]
enum Finder<'a> {
    /// A range, or a few constants.
    List,
    Cells(Rc<CellList<'a>>),
    Hashed(Dictionary<'a>),
}

impl<'a> Members<'a> {
    /// Writes what prepares them, which must run once before any function reads them.
    pub fn new(lowering: &Lowering<'a>, list: &List<'a>, ty: &Type, name: &str) -> Self {
        let keep = |list: &List<'a>| {
            (lowering.keep(&list.clone().into(), &Type::list(ty.clone()), name)).into_list()
        };
        let (list, finder) = match (list, distinct_constants(lowering, list, ty)) {
            (_, Some(list)) => (list, Finder::List),
            (List::Range(..), _) => (keep(list), Finder::List),
            _ if list.is_place() => {
                let List::Place(place) = keep(list) else {
                    unreachable!("a place is kept as one")
                };
                let cells = Rc::new(lowering.listing(&place));
                (List::Computed(cells.clone()), Finder::Cells(cells))
            }
            _ => {
                let dictionary = Dictionary::lasting(lowering, name, ty);
                dictionary.clear();
                let range = std::cell::Cell::new(Interval::only(0));
                lowering.each(list, ty, &|item| {
                    let flat = lowering.b.capture(|| lowering.flatten(&item, ty)).1;
                    (flat.iter()).for_each(|part| range.set(range.get().union(part.range())));
                    dictionary.add(lowering, &[item], || {});
                });
                let stored = Stored {
                    array: dictionary.keys.holding(range.get()),
                    start: lowering.int(0),
                    len: dictionary.len(),
                    item: ty.clone(),
                };
                (keep(&List::Stored(stored)), Finder::Hashed(dictionary))
            }
        };
        Self {
            len: lowering.len(&list).kept(format!("{name}_count")),
            list,
            ty: ty.clone(),
            finder,
        }
    }

    pub fn get(&self, lowering: &Lowering<'a>, index: Int<'a>) -> Value<'a> {
        lowering.item(&self.list, &self.ty, index)
    }

    /// -1 for a value that is not one of them.
    pub fn index_of(&self, lowering: &Lowering<'a>, value: &Value<'a>) -> Int<'a> {
        match &self.finder {
            Finder::List => lowering.find(&self.list, &self.ty, value),
            Finder::Cells(cells) => cells.index_of(lowering, value.position()),
            Finder::Hashed(dictionary) => dictionary.find(lowering, std::slice::from_ref(value)),
        }
    }

    /// Whether each is a cell of the board, and they are in reading order.
    pub fn are_cells(&self) -> bool {
        matches!(self.finder, Finder::Cells(_))
    }
}

/// The distinct items of a short list of constants; as a range, if they make one.
pub fn distinct_constants<'a>(
    lowering: &Lowering<'a>,
    list: &List<'a>,
    ty: &Type,
) -> Option<List<'a>> {
    let List::Items(items) = list else {
        return None;
    };
    let (mut seen, mut distinct) = (Vec::new(), Vec::new());
    for item in items.iter() {
        let (statements, flat) = lowering.b.capture(|| lowering.flatten(item, ty));
        let flat: Vec<_> = flat.iter().map(|it| it.constant()).collect::<Option<_>>()?;
        if !statements.is_empty() || seen.len() == 16 {
            return None;
        }
        if !seen.contains(&flat) {
            seen.push(flat);
            distinct.push(item.clone());
        }
    }
    let ascends = |pair: &[Vec<i64>]| pair[0][0].checked_add(1) == Some(pair[1][0]);
    Some(match (distinct.first(), distinct.last()) {
        (Some(Value::Scalar(low)), Some(Value::Scalar(high)))
            if seen.windows(2).all(ascends) && high.range().high < i64::MAX =>
        {
            List::Range(*low, *high)
        }
        _ => List::Items(distinct.into()),
    })
}
