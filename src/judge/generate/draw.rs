//! Draws a value by its recipe.

use hashbrown::HashMap;

use super::MAX_CELLS;
use super::number::{extents, member, size};
use super::recipe::{Field, Length, Range, Recipe, Variable};
use crate::board::Shape;
use crate::diagnostic::Fallible;
use crate::judge::limits::stock::writable;
use crate::judge::numbers::NumberSet;
use crate::judge::random::Random;
use crate::judge::sample::{Cells, character};
use crate::model::{Evaluator, List, Value, World};
use crate::rules::{CellFormat, Expr, ExprKind, Unit};

/// The most items in one list.
pub const MAX_ITEMS: usize = 1_000_000;

/// Each method gives `None` where the bounds leave nothing to choose from.
pub struct Drawer<'a> {
    pub world: &'a World<'a>,
    scale: u64,
    /// Numbers are spread evenly over their range, and the ends are not favoured.
    pub evenly: bool,
    /// The numbers that are given to some fields of the next record.
    pub preset: Vec<(usize, i64)>,
    /// Numbers that are drawn only if others are hard to come by.
    pub shunned: hashbrown::HashSet<i64>,
    /// Where the value being drawn stands in the input's list or grid.
    pub index: Value,
    /// The records that are being drawn, outermost first.
    open: Vec<Vec<Value>>,
    /// Of the ranges that are the same for every item.
    choices: HashMap<*const Range<'a>, NumberSet>,
    pub values_drawn: usize,
}

impl<'a> Drawer<'a> {
    pub fn new(world: &'a World<'a>, scale: u64) -> Self {
        Self {
            world,
            scale,
            evenly: false,
            preset: Vec::new(),
            shunned: Default::default(),
            index: Value::Number(0),
            open: Vec::new(),
            choices: HashMap::new(),
            values_drawn: 0,
        }
    }

    pub fn draw(&mut self, recipe: &Recipe<'a>, random: &mut Random) -> Fallible<Option<Value>> {
        self.values_drawn += 1;
        self.world.budget.tick(16)?;
        match recipe {
            Recipe::Scalar { unit, range } => {
                let number = self.scalar(*unit, range, random)?;
                Ok(number.map(|number| match unit {
                    Unit::Char => Value::Char(character(number)),
                    _ => Value::Number(number),
                }))
            }
            Recipe::OneOf(range) => self.one_of(range, random),
            Recipe::List {
                length,
                item,
                is_text,
            } => {
                let Some(length) = self.length(length, random)?.filter(|&n| n <= MAX_ITEMS) else {
                    return Ok(None);
                };
                let items: Option<Vec<_>> = (0..length)
                    .map(|_| self.draw(item, random))
                    .collect::<Fallible<_>>()?;
                Ok(items.map(|items| list_of(items, *is_text)))
            }
            Recipe::Grid { sizes, cell } => self.grid(sizes, cell, random),
            Recipe::Record(fields) => {
                let preset = std::mem::take(&mut self.preset);
                self.open.push(vec![Value::Number(0); fields.len()]);
                let is_whole = self.fields(fields, &preset, random);
                let record = self.open.pop().map(|fields| Value::Record(fields.into()));
                Ok(if is_whole? { record } else { None })
            }
        }
    }

    fn fields(
        &mut self,
        fields: &[Field<'a>],
        preset: &[(usize, i64)],
        random: &mut Random,
    ) -> Fallible<bool> {
        let depth = self.open.len() - 1;
        for field in fields {
            let given = preset.iter().find(|(index, _)| *index == field.index);
            let value = match (&field.recipe, given) {
                (_, Some(&(_, number))) => Some(Value::Number(number)),
                (Recipe::Scalar { range, .. }, _) if field.is_size => {
                    let choices = self.choices(range)?.within(0, MAX_ITEMS as i64);
                    size(random, &choices, self.inner_scale()).map(Value::Number)
                }
                (recipe, _) => self.draw(recipe, random)?,
            };
            let Some(value) = value else { return Ok(false) };
            self.open[depth][field.index] = value;
        }
        Ok(true)
    }

    /// Once a list holds plenty, the lists within its other items are short.
    fn inner_scale(&self) -> u64 {
        if self.values_drawn > MAX_ITEMS {
            0
        } else {
            self.scale
        }
    }

    fn scalar(
        &mut self,
        unit: Unit,
        range: &Range<'a>,
        random: &mut Random,
    ) -> Fallible<Option<i64>> {
        let choices = self.choices(range)?.and(&writable(match unit {
            Unit::Digit => CellFormat::Digits,
            Unit::Char => CellFormat::Chars,
            _ => CellFormat::Numbers,
        }));
        let is_even = self.evenly || unit == Unit::Char || random.percent(40);
        let mut drawn = if is_even {
            None
        } else {
            member(random, &choices, self.scale)
        };
        for _ in 0..8 {
            if drawn.is_none_or(|value| self.shunned.contains(&value)) {
                drawn = choices.any(random);
            }
        }
        Ok(drawn)
    }

    fn one_of(&mut self, range: &Range<'a>, random: &mut Random) -> Fallible<Option<Value>> {
        let Some((bound, variables)) = range.bounds.iter().find(|(bound, _)| bound.is_lower())
        else {
            return Ok(None);
        };
        let value = self.evaluator(variables, Value::Never).value(bound.by)?;
        if !bound.is_list() {
            return Ok(Some(value));
        }
        let list = value.into_list();
        Ok(list.get(random.below(list.len())))
    }

    fn grid(
        &mut self,
        sizes: &[Length<'a>],
        cell: &Recipe<'a>,
        random: &mut Random,
    ) -> Fallible<Option<Value>> {
        let sizes = sizes
            .iter()
            .map(|size| Ok(self.length(size, random)?.map_or(0, |size| size as i64)));
        let shape = Shape::new(&sizes.collect::<Fallible<Vec<_>>>()?).ok();
        let Some(shape) = shape.filter(|shape| shape.cells() <= MAX_CELLS) else {
            return Ok(None);
        };
        let mut values = Vec::new();
        self.world.budget.grow(&mut values, shape.cells())?;
        for index in 0..shape.cells() {
            if self.open.is_empty() {
                self.index = Value::Position(shape.position(index));
            }
            let Some(value) = self.draw(cell, random)? else {
                return Ok(None);
            };
            values.push(value.order() as i64);
        }
        let are_chars = matches!(
            cell,
            Recipe::Scalar {
                unit: Unit::Char,
                ..
            }
        );
        Ok(Some(Value::grid(
            Cells {
                shape,
                values,
                are_chars,
            }
            .board(),
        )))
    }

    pub fn length(&mut self, length: &Length<'a>, random: &mut Random) -> Fallible<Option<usize>> {
        let length = match length {
            Length::Chosen(name) => {
                return Ok(Some(
                    self.world.case.inputs[*name].clone().into_list().len(),
                ));
            }
            Length::Given { count, fields } => {
                let visible = self
                    .open
                    .iter()
                    .zip(fields)
                    .flat_map(|(open, &seen)| &open[..seen]);
                let mut evaluator = self
                    .world
                    .evaluator()
                    .with_locals(visible.cloned().collect());
                Some(evaluator.number(count)?)
            }
            Length::Free(range) => {
                let bounds: Vec<_> = range.bounds.iter().map(|(bound, _)| *bound).collect();
                let choices = extents(&self.choices(range)?, &bounds, 1);
                size(random, &choices, self.inner_scale())
            }
        };
        Ok(length.and_then(|length| length.try_into().ok()))
    }

    fn choices(&mut self, range: &Range<'a>) -> Fallible<NumberSet> {
        if let Some(choices) = self.choices.get(&std::ptr::from_ref(range)) {
            return Ok(choices.clone());
        }
        let mut choices = NumberSet::everything();
        for (bound, variables) in &range.bounds {
            choices = choices.and(&bound.allowed(&mut self.evaluator(variables, Value::Never))?);
        }
        for (test, variables) in &range.tests {
            let passes =
                |&c: &char| self.evaluator(variables, Value::Char(c)).truth(test) == Ok(true);
            choices = choices.and(&NumberSet::of(&Value::list(
                (' '..='~').filter(passes).map(Value::Char),
            )));
        }
        let bounds = range
            .bounds
            .iter()
            .map(|(bound, variables)| (bound.by, variables));
        let mut parts = bounds.chain(
            range
                .tests
                .iter()
                .map(|(test, variables)| (*test, variables)),
        );
        if !parts.any(|(expr, variables)| varies(expr, variables)) {
            self.choices.insert(range, choices.clone());
        }
        Ok(choices)
    }

    fn evaluator(&self, variables: &[Variable], itself: Value) -> Evaluator<'a> {
        let local = |variable: &Variable| match *variable {
            Variable::Record(depth) => Value::Record(self.open[depth].as_slice().into()),
            Variable::Index => self.index.clone(),
            Variable::Itself | Variable::Unknown => itself.clone(),
        };
        self.world
            .evaluator()
            .with_locals(variables.iter().map(local).collect())
    }
}

/// Whether an expression may differ from one item to the next.
fn varies(expr: &Expr, variables: &[Variable]) -> bool {
    expr.has_part(&mut |part| {
        matches!(part.kind, ExprKind::Local(local) if matches!(variables.get(local), Some(Variable::Record(_) | Variable::Index)))
    })
}

pub fn list_of(items: Vec<Value>, is_text: bool) -> Value {
    if !is_text {
        return Value::list(items);
    }
    let chars = items.iter().map(|item| character(item.order() as i64));
    Value::List(List::Text(chars.collect()))
}
