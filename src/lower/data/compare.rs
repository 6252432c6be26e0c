//! Equality and hashing of values.

use super::dictionary::mix;
use super::flat::field_types;
use super::{List, Value};
use crate::ir::Int;
use crate::lower::Lowering;
use crate::rules::Type;

impl<'a> Lowering<'a> {
    /// The types of a record's fields, or of a grid's.
    fn part_types(&self, ty: &Type) -> Vec<&'a Type> {
        match ty {
            Type::Record(record) => field_types(self.rules, *record).collect(),
            _ => vec![&Type::Number; 4],
        }
    }

    /// A grid's cells, in reading order.
    pub fn grid_cells(&self, grid: &Value<'a>, cell: &Type) -> List<'a> {
        let [start, floors, height, width] = [0, 1, 2, 3].map(|at| grid.field(at).scalar());
        let flat = [start, floors * height * width];
        self.restore(&flat, &Type::list(cell.clone())).into_list()
    }

    pub fn equal(&self, a: &Value<'a>, b: &Value<'a>, ty: &Type) -> Int<'a> {
        match (a, b) {
            (Value::Scalar(a), Value::Scalar(b)) => a.is(*b),
            (Value::Position(a), Value::Position(b)) => self.geometry.same(*a, *b),
            (Value::Piece(a), Value::Piece(b)) => a.number.is(b.number),
            (Value::Fields(first), Value::Fields(second)) => {
                let pairs = first.iter().zip(second.iter()).zip(self.part_types(ty));
                let (start, skipped) = match ty {
                    Type::Grid(cell) => {
                        let [a, b] = [a, b].map(|grid| self.grid_cells(grid, cell));
                        (self.equal_lists(&a, &b, cell), 1)
                    }
                    _ => (self.int(1), 0),
                };
                (pairs.skip(skipped))
                    .fold(start, |all, ((a, b), ty)| all.and(|| self.equal(a, b, ty)))
            }
            (Value::List(a), Value::List(b)) => self.equal_lists(a, b, ty.item().unwrap_or(ty)),
            _ => self.int(0),
        }
    }

    fn equal_lists(&self, a: &List<'a>, b: &List<'a>, ty: &Type) -> Int<'a> {
        let b = self.indexable(b, ty);
        let len = self.len(&b);
        let differs = self.b.exits(|differs| {
            if let List::Stored(stored) = a {
                differs.unless(stored.len.is(len));
            }
            let index = self.b.variable("index", 0);
            self.each(a, ty, &|item| {
                differs.unless(index.lt(len));
                differs.unless(self.equal(&item, &self.item(&b, ty, index), ty));
                index.increase(1);
            });
            if !matches!(a, List::Stored(_)) {
                differs.unless(index.is(len));
            }
        });
        !differs
    }

    /// Equal values have equal hashes, and a scalar is its own.
    pub fn hash(&self, value: &Value<'a>, ty: &Type) -> Int<'a> {
        let combine = |hash: Int<'a>, part: Int<'a>| mix(hash) + part;
        match (value, ty) {
            (_, Type::Grid(cell)) => {
                let cells = self.grid_cells(value, cell).into();
                self.hash(&cells, &Type::List(cell.clone()))
            }
            (Value::Fields(fields), _) => (fields.iter().zip(self.part_types(ty)))
                .map(|(field, ty)| self.hash(field, ty))
                .fold(self.int(0), combine),
            (Value::List(list), _) => {
                let (hash, item) = (self.b.variable("hash", 1), ty.item().unwrap_or(ty));
                self.each(list, item, &|it| {
                    hash.set(combine(hash, self.hash(&it, item)))
                });
                hash.now()
            }
            (Value::Mixed(_), _) => self.int(0),
            _ => self
                .flatten(value, ty)
                .into_iter()
                .fold(self.int(0), combine),
        }
    }
}
