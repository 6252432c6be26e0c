//! The distinct values of a fixed list, each with an index.

use std::rc::Rc;

use super::{CellList, Dictionary, List, Stored, Value};
use crate::ir::{Array, Int, Interval, Width};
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
    /// Numbers or chars. If they lie close together, the table has each one's index plus one, by how
    /// far it is above the least, and then a 0. Otherwise it is empty.
    Scalars(Dictionary<'a>, Array<'a>, Int<'a>),
}

/// A table may have so many places for each member, and `LEAST_TABLE` in any case.
const SPREAD: i64 = 8;
const LEAST_TABLE: i64 = 1024;

impl<'a> Finder<'a> {
    fn scalars(dictionary: Dictionary<'a>, name: &str) -> Self {
        let (b, keys) = (dictionary.keys.builder(), dictionary.keys);
        let (least, greatest) = (
            b.variable("least", i64::MAX),
            b.variable("greatest", i64::MIN),
        );
        keys.each(|key| {
            least.set(least.min(key));
            greatest.set(greatest.max(key));
        });
        let (table, spread) = (
            b.array(format!("{name}_indices"), Width::U32),
            greatest - least,
        );
        b.when(spread.below((keys.len() * SPREAD).max(LEAST_TABLE)), || {
            table.reset(spread + 2);
            b.count(0, keys.len(), |index| {
                table.set(keys.get(index) - least, index + 1)
            });
        });
        Self::Scalars(dictionary, table, least.kept(format!("{name}_least")))
    }
}

impl<'a> Members<'a> {
    /// Writes what prepares them, which must run once before any function reads them.
    pub fn new(lowering: &Lowering<'a>, list: &List<'a>, ty: &Type, name: &str) -> Self {
        let keep = |list: &List<'a>| {
            (lowering.keep(&list.clone().into(), &Type::list(ty.clone()), name)).into_list()
        };
        let (list, finder) = match (list, constants(lowering, list, ty)) {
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
                let dictionary = Dictionary::new(lowering, name, vec![ty.clone()]);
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
                let finder = match ty {
                    Type::Number | Type::Char => Finder::scalars(dictionary, name),
                    _ => Finder::Hashed(dictionary),
                };
                (keep(&List::Stored(stored)), finder)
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
            Finder::Scalars(dictionary, table, least) => {
                let (above, last) = (value.scalar() - *least, table.len() - 1);
                let in_table = || table.get(above.below(last).select(above, last)) - 1;
                let hashed = || dictionary.find(lowering, std::slice::from_ref(value));
                lowering.b.choose(table.len(), in_table, hashed)
            }
            Finder::Hashed(dictionary) => dictionary.find(lowering, std::slice::from_ref(value)),
        }
    }

    /// Whether each is a cell of the board, and they are in reading order.
    pub fn are_cells(&self) -> bool {
        matches!(self.finder, Finder::Cells(_))
    }
}

/// The distinct items of a short list of constants; as a range, if they make one.
fn constants<'a>(lowering: &Lowering<'a>, list: &List<'a>, ty: &Type) -> Option<List<'a>> {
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
