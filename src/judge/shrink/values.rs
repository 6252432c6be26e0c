//! Changes inside a list, a record, a string or a grid.

use super::cells::cut;
use crate::board::Shape;
use crate::diagnostic::Fallible;
use crate::judge::limits::graph::{Components, Graph};
use crate::judge::limits::names_of;
use crate::judge::numbers::NumberSet;
use crate::judge::sample::{Cells, character};
use crate::model::{Grid, List, Value, World};
use crate::position::{Axis, Position};
use crate::rules::{BoardFormat, Count, InputItem};

/// The items, fields, chars or cells of a value.
pub fn parts(value: &Value) -> Option<Vec<Value>> {
    match value {
        Value::List(list) => Some(list.iter().collect()),
        Value::Record(fields) => Some(fields.to_vec()),
        Value::Grid(Grid(grid)) => {
            let cells = 0..grid.shape.cells();
            Some(
                cells
                    .map(|cell| Value::on_board(grid, grid.value(cell)))
                    .collect(),
            )
        }
        _ => None,
    }
}

/// A value of the same kind as `like`, with other parts.
pub fn rebuilt(like: &Value, parts: Vec<Value>) -> Value {
    let numbers = parts.iter().map(|part| part.order() as i64);
    match like {
        Value::Record(_) => Value::Record(parts.into()),
        Value::List(List::Text(_)) => Value::List(List::Text(numbers.map(character).collect())),
        Value::Grid(Grid(grid)) => {
            let values = numbers.collect();
            Value::grid(
                Cells {
                    values,
                    ..Cells::of(grid)
                }
                .board(),
            )
        }
        _ => Value::list(parts),
    }
}

/// The part that these indices lead to, if it is there.
pub fn part_at(value: &Value, indices: &[usize]) -> Option<Value> {
    let Some((&index, deeper)) = indices.split_first() else {
        return Some(value.clone());
    };
    let part = match value {
        Value::List(list) => list.get(index),
        other => parts(other)?.into_iter().nth(index),
    };
    part_at(&part?, deeper)
}

pub fn replaced(value: &Value, indices: &[usize], new: Value) -> Option<Value> {
    let Some((&index, deeper)) = indices.split_first() else {
        return Some(new);
    };
    let mut parts = parts(value)?;
    parts[index] = replaced(parts.get(index)?, deeper, new)?;
    Some(rebuilt(value, parts))
}

/// Cuts values down to the sizes that the `input` block gives them.
pub struct Fitter<'a> {
    pub world: &'a World<'a>,
    /// Where whatever has to go is cut out.
    pub at: Position,
    /// The fields so far of the records that are open.
    pub fields: Vec<Value>,
}

impl Fitter<'_> {
    pub fn fit(&mut self, item: &InputItem, value: &Value) -> Fallible<Value> {
        let (count, items) = match (item, value) {
            (InputItem::Grid { format, .. }, Value::Grid(Grid(grid))) => {
                let old = Cells::of(grid);
                let shape = self.shape(format, old.shape)?;
                return Ok(Value::grid(cut(&old, shape, self.at).0.board()));
            }
            (InputItem::List { count, .. }, _) => (count, &[][..]),
            (InputItem::Records { count, items, .. }, _) => (count, &items[..]),
            _ => return Ok(value.clone()),
        };
        let mut list = parts(value).unwrap_or_default();
        if let Count::Exactly(count) = count {
            shorten(&mut list, self.number(count)?, self.at);
        }
        if items.iter().any(|item| !item.sizes().is_empty()) {
            list =
                (list.iter().map(|record| self.record(items, record))).collect::<Fallible<_>>()?;
        }
        Ok(Value::list(list))
    }

    fn record(&mut self, items: &[InputItem], record: &Value) -> Fallible<Value> {
        let (old, first) = (parts(record).unwrap_or_default(), self.fields.len());
        for item in items {
            for &field in names_of(item) {
                let fitted = self.fit(item, &old[field])?;
                self.fields.push(fitted);
            }
        }
        Ok(Value::Record(self.fields.drain(first..).collect()))
    }

    fn number(&self, size: &crate::rules::Expr) -> Fallible<i64> {
        self.world
            .evaluator()
            .with_locals(self.fields.clone())
            .number(size)
    }

    /// The shape that `format` states, if it states one that fits within `old`.
    pub fn shape(&self, format: &BoardFormat, old: Shape) -> Fallible<Shape> {
        let sizes = format.sizes.iter().map(|size| self.number(size));
        let shape = Shape::new(&sizes.collect::<Fallible<Vec<_>>>()?).ok();
        let fits = |shape: &Shape| {
            !format.sizes.is_empty()
                && Axis::ALL
                    .iter()
                    .all(|&axis| shape.extent(axis) <= old.extent(axis))
        };
        Ok(shape.filter(fits).unwrap_or(old))
    }
}

pub fn shorten<T>(items: &mut Vec<T>, length: i64, at: Position) {
    let length = usize::try_from(length).unwrap_or(0).min(items.len());
    let first = (at.row as usize).min(length);
    items.drain(first..first + items.len() - length);
}

/// Gives a list the sorted `values` instead of its own, keeping the order among its items.
pub fn renumbered(list: &Value, values: &List) -> Value {
    let mut items = parts(list).unwrap_or_default();
    let mut ranked: Vec<_> = (0..items.len()).collect();
    ranked.sort_by_key(|&index| items[index].order());
    for (index, value) in ranked.into_iter().zip(values.iter()) {
        items[index] = value;
    }
    rebuilt(list, items)
}

/// Contracts the edges from `at` on, until a graph on `old` nodes is one on `new`. It stays
/// connected, and a tree stays a tree.
pub fn contracted(
    graph: Graph,
    edges: &Value,
    old: &NumberSet,
    new: &NumberSet,
    at: usize,
) -> Option<Value> {
    let edges = parts(edges)?;
    let ends: Vec<_> = edges
        .iter()
        .map(|edge| graph.ends(edge, old))
        .collect::<Option<_>>()?;
    let (mut components, mut nodes) = (Components::new(old.len() as usize), old.len());
    for &[a, b] in ends.iter().cycle().skip(at).take(ends.len()) {
        nodes -= u64::from(nodes > new.len() && components.join(a, b));
    }
    let roots: Vec<_> = (0..old.len() as usize)
        .filter(|&node| components.root(node) == node)
        .collect();
    let mut kept = Vec::new();
    for (edge, ends) in edges.iter().zip(ends) {
        let [a, b] =
            ends.map(|end| new.get(roots.binary_search(&components.root(end)).ok()? as u64));
        let mut fields = parts(edge)?;
        (fields[graph.limit.ends[0]], fields[graph.limit.ends[1]]) =
            (Value::Number(a?), Value::Number(b?));
        kept.extend((a != b).then(|| rebuilt(edge, fields)));
    }
    Some(Value::list(kept))
}
