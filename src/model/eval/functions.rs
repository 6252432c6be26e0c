//! The built-in functions that take lists, strings or places.

use hashbrown::HashSet;

use super::lists::{MAX_LIST_LENGTH, too_long};
use super::{Evaluator, builtins, fault};
use crate::board::Place;
use crate::diagnostic::{Fallible, Span};
use crate::model::{List, Value};
use crate::position::Position;
use crate::rules::{Expr, Primitive};

impl Evaluator<'_> {
    pub(super) fn apply(
        &mut self,
        primitive: Primitive,
        arguments: &[Expr],
        span: Span,
    ) -> Fallible<Value> {
        let first = &arguments[0];
        match primitive {
            Primitive::Join => self.join(first, &arguments[1]),
            Primitive::Drawing => self.drawing(first),
            Primitive::Concat => self.concat(first, &arguments[1], span),
            Primitive::Sorted | Primitive::Reversed | Primitive::Distinct => {
                self.rearranged(primitive, first)
            }
            Primitive::IndexOf => self.index_of(first, &arguments[1], span),
            Primitive::Number => self.spelled_number(first),
            Primitive::Connected => self.connected(first, &arguments[1]),
            Primitive::CellsOf => self.cells(first).map(Value::place),
            _ => builtins::apply(primitive, &self.values(arguments)?, span),
        }
    }

    /// The items of the lists, one after the other.
    fn written_out(&self, lists: &[List], span: Span) -> Fallible<Vec<Value>> {
        let length = (lists.iter()).fold(0, |sum: usize, list| sum.saturating_add(list.len()));
        if length > MAX_LIST_LENGTH {
            return Err(too_long(span));
        }
        let mut items = Vec::new();
        self.world.budget.grow(&mut items, length)?;
        self.world.budget.tick(length)?;
        items.extend(lists.iter().flat_map(List::iter));
        Ok(items)
    }

    fn concat(&mut self, a: &Expr, b: &Expr, span: Span) -> Fallible<Value> {
        let lists = [self.list(a)?, self.list(b)?];
        self.written_out(&lists, span).map(Value::list)
    }

    fn rearranged(&mut self, primitive: Primitive, list: &Expr) -> Fallible<Value> {
        let lists = [self.list(list)?];
        let mut items = self.written_out(&lists, list.span)?;
        match primitive {
            Primitive::Sorted => items.sort_by_key(Value::order),
            Primitive::Reversed => items.reverse(),
            _ => return Ok(Value::List(Value::list(items).into_list().distinct())),
        }
        Ok(Value::list(items))
    }

    fn index_of(&mut self, list: &Expr, item: &Expr, span: Span) -> Fallible<Value> {
        let (list, item) = (self.list(list)?, self.value(item)?);
        self.world.budget.tick(list.search_cost())?;
        match list.index_of(&item).map(i64::try_from) {
            Some(Ok(index)) => Ok(Value::Number(index)),
            Some(Err(_)) => Err(super::operators::overflow(span)),
            None => Ok(Value::Never),
        }
    }

    fn spelled_number(&mut self, spelling: &Expr) -> Fallible<Value> {
        let list = self.list(spelling)?;
        let letter = |item| char::from_u32(Value::order(&item) as u32);
        let text: String = list.iter().filter_map(letter).collect();
        text.parse().map(Value::Number).map_err(|_| {
            let label = format!("this is {}", Value::text(&text).show(self.world.rules));
            fault("this does not spell a 64-bit number", spelling.span, label)
        })
    }

    fn connected(&mut self, seed: &Expr, place: &Expr) -> Fallible<Value> {
        use Position as P;
        let (seed, place) = (self.value(seed)?.position(), self.place(place)?);
        let shape = place.board().shape;
        let (mut cells, mut pending) = (HashSet::new(), vec![seed]);
        while let Some(position) = pending.pop() {
            self.world.budget.tick(4)?;
            if let Some(cell) = shape.cell(position)
                && place.has_cell(cell)
                && cells.insert(cell as u32)
            {
                let steps = [P::NORTH, P::EAST, P::SOUTH, P::WEST, P::UP, P::DOWN];
                self.world.budget.grow(&mut pending, steps.len())?;
                pending.extend(steps.map(|step| position + step));
            }
        }
        Ok(Value::place(Place::of_cells(
            place.board(),
            Vec::from_iter(cells),
        )))
    }
}
