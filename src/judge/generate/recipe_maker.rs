//! Works out a value's recipe from its item in the `input` block, and from the limits.

use super::recipe::{Field, Length, Range, Recipe, Variable};
use crate::judge::limits::bounds::bounds;
use crate::judge::limits::facts::{Fact, Path, Step, Subject};
use crate::judge::limits::reads::{Parts, reads};
use crate::judge::limits::{Limits, names_of};
use crate::rules::{CellFormat, Count, Expr, ExprKind, InputItem, Property, Type, Unit};

/// The values that cannot be drawn, for want of a range or of something that their size reads.
pub struct Unbounded(pub Path);

struct OpenRecord {
    path: Path,
    is_drawn: Vec<bool>,
    /// The field whose recipe is being made.
    field: usize,
}

pub struct RecipeMaker<'l, 'a> {
    limits: &'l Limits<'l>,
    facts: &'a [Fact<'l>],
    known: &'a Parts,
    open: Vec<OpenRecord>,
}

impl<'l, 'a> RecipeMaker<'l, 'a> {
    pub fn new(limits: &'l Limits<'l>, facts: &'a [Fact<'l>], known: &'a Parts) -> Self {
        let open = Vec::new();
        Self {
            limits,
            facts,
            known,
            open,
        }
    }

    pub fn item(&mut self, item: &'l InputItem, path: &Path) -> Result<Recipe<'l>, Unbounded> {
        let each = &path.then(Step::Item);
        let list = |length, item: Recipe<'l>| Recipe::List {
            length,
            item: item.into(),
            is_text: false,
        };
        Ok(match item {
            InputItem::Single { unit, .. } => self.unit(*unit, path)?,
            InputItem::List { unit, count, .. } => {
                list(self.length(count, path)?, self.unit(*unit, each)?)
            }
            InputItem::Records { count, items, .. } => {
                list(self.length(count, path)?, self.record(items, each)?)
            }
            InputItem::Grid { format, .. } => {
                let free = [Step::Height, Step::Width]
                    .map(|step| Length::Free(self.range(&path.then(step))));
                let given = format.sizes.iter().map(|size| self.given(size, path));
                let sizes = match format.sizes.is_empty() {
                    true => free.into(),
                    false => given.collect::<Result<_, _>>()?,
                };
                let unit = match format.cells {
                    CellFormat::Numbers => Unit::Number,
                    CellFormat::Digits => Unit::Digit,
                    CellFormat::Chars | CellFormat::Lines => Unit::Char,
                };
                Recipe::Grid {
                    sizes,
                    cell: self.unit(unit, each)?.into(),
                }
            }
            _ => self.unit(Unit::Number, path)?,
        })
    }

    /// For a list whose items come from elsewhere.
    pub fn any_list(&self, count: &'l Count, name: usize) -> Result<Recipe<'l>, Unbounded> {
        Ok(Recipe::List {
            length: self.length(count, &Path::of(name))?,
            item: Recipe::OneOf(Range::default()).into(),
            is_text: self.limits.rules.input.names[name].ty == Type::String,
        })
    }

    fn unit(&self, unit: Unit, path: &Path) -> Result<Recipe<'l>, Unbounded> {
        let range = self.range(path);
        match unit {
            Unit::Word | Unit::Line if range.is_closed() => Ok(Recipe::OneOf(range)),
            Unit::Word | Unit::Line => Ok(Recipe::List {
                length: self.length(&Count::UntilEnd, path)?,
                item: self.unit(Unit::Char, &path.then(Step::Item))?.into(),
                is_text: true,
            }),
            _ if unit == Unit::Digit || range.is_closed() => Ok(Recipe::Scalar { unit, range }),
            Unit::Char if let tests @ [_, ..] = &self.tests(path)[..] => {
                let range = Range {
                    tests: tests.into(),
                    ..range
                };
                Ok(Recipe::Scalar { unit, range })
            }
            _ => Err(Unbounded(path.clone())),
        }
    }

    fn length(&self, count: &'l Count, path: &Path) -> Result<Length<'l>, Unbounded> {
        match count {
            Count::Exactly(count) => self.given(count, path),
            _ if path.steps.is_empty() => Ok(Length::Chosen(path.name)),
            _ => Ok(Length::Free(self.range(&path.then(Step::Length)))),
        }
    }

    fn given(&self, count: &'l Expr, path: &Path) -> Result<Length<'l>, Unbounded> {
        let visible = self
            .open
            .iter()
            .flat_map(|open| &open.is_drawn[..open.field]);
        let visible: Vec<bool> = visible.copied().collect();
        let waits = count.has_part(&mut |part| {
            matches!(part.kind, ExprKind::Local(index) if visible.get(index) == Some(&false))
        });
        if waits || !self.is_known(count) {
            return Err(Unbounded(path.then(Step::Length)));
        }
        let fields = self.open.iter().map(|open| open.field).collect();
        Ok(Length::Given { count, fields })
    }

    fn record(&mut self, items: &'l [InputItem], path: &Path) -> Result<Recipe<'l>, Unbounded> {
        let with_item = |item| names_of(item).iter().map(move |&field| (field, item));
        let waiting: Vec<_> = items.iter().flat_map(with_item).collect();
        let first_local = self.open.iter().map(|open| open.field).sum();
        self.open.push(OpenRecord {
            path: path.clone(),
            is_drawn: vec![false; waiting.len()],
            field: 0,
        });
        let fields = self.fields(waiting, path, |field| is_size(items, first_local, field));
        self.open.pop();
        fields.map(Recipe::Record)
    }

    /// Each field comes after those that its bounds need.
    fn fields(
        &mut self,
        mut waiting: Vec<(usize, &'l InputItem)>,
        path: &Path,
        is_size: impl Fn(usize) -> bool,
    ) -> Result<Vec<Field<'l>>, Unbounded> {
        let (depth, mut fields) = (self.open.len() - 1, Vec::new());
        let (mut next, mut first_fault) = (0, None);
        while let Some(&(index, item)) = waiting.get(next) {
            self.open[depth].field = index;
            match self.item(item, &path.then(Step::Field(index))) {
                Ok(recipe) => {
                    self.open[depth].is_drawn[index] = true;
                    fields.push(Field {
                        index,
                        recipe,
                        is_size: is_size(index),
                    });
                    waiting.remove(next);
                    (next, first_fault) = (0, None);
                }
                Err(fault) => (next, first_fault) = (next + 1, first_fault.or(Some(fault))),
            }
        }
        first_fault.map_or(Ok(fields), Err)
    }

    /// What is said only of items by their index is used when nothing else gives a range.
    fn range(&self, path: &Path) -> Range<'l> {
        let sure = self.bounds(path, false);
        if sure.is_closed() {
            sure
        } else {
            self.bounds(path, true)
        }
    }

    fn bounds(&self, path: &Path, may_be_indexed: bool) -> Range<'l> {
        let mut range = Range::default();
        for fact in self.facts.iter().filter(|fact| !fact.is_filtered) {
            let is_subject = |expr: &Expr| {
                let subject = fact.subject(expr).filter(|subject| subject.path == *path);
                subject.is_some_and(|subject| may_be_indexed || !subject.is_indexed)
            };
            let mut variables = self.variables(fact);
            let mut sides = fact
                .test
                .children()
                .into_iter()
                .filter(|side| is_subject(side));
            if let Some(index) = sides.find_map(|side| fact.subject(side)?.index) {
                variables[index] = Variable::Index;
            }
            for bound in bounds(fact.test, &is_subject, variables.len()) {
                if self.is_known(bound.by) && self.reads_only_drawn(bound.by, &variables) {
                    range.bounds.push((bound, variables.clone()));
                }
            }
        }
        range
    }

    /// The tests that read a value, as a variable, and nothing that is yet to be drawn.
    fn tests(&self, path: &Path) -> Vec<(&'l Expr, Vec<Variable>)> {
        let test = |fact: &Fact<'l>| {
            let is_itself =
                |local: &Option<Subject>| local.as_ref().is_some_and(|it| it.path == *path);
            let mut variables = self.variables(fact);
            variables[fact.locals.iter().position(is_itself)?] = Variable::Itself;
            let is_usable =
                self.is_known(fact.test) && self.reads_only_drawn(fact.test, &variables);
            (is_usable && !fact.is_filtered).then_some((fact.test, variables))
        };
        self.facts.iter().filter_map(test).collect()
    }

    fn variables(&self, fact: &Fact) -> Vec<Variable> {
        let depth = |local: &Option<Subject>| {
            let local = local.as_ref().filter(|local| !local.is_indexed)?;
            self.open.iter().position(|open| open.path == local.path)
        };
        let depths = fact.locals.iter().map(depth);
        depths
            .map(|depth| depth.map_or(Variable::Unknown, Variable::Record))
            .collect()
    }

    fn is_known(&self, expr: &Expr) -> bool {
        reads(self.limits.rules, [expr]).is_subset(self.known)
    }

    fn reads_only_drawn(&self, expr: &Expr, variables: &[Variable]) -> bool {
        match &expr.kind {
            ExprKind::Property(owner, Property::Field(field))
                if let ExprKind::Local(index) = owner.kind
                    && let Some(&Variable::Record(depth)) = variables.get(index) =>
            {
                self.open[depth].is_drawn[*field]
            }
            ExprKind::Local(index) => matches!(
                variables.get(*index),
                None | Some(Variable::Index | Variable::Itself)
            ),
            _ => (expr.children().into_iter()).all(|part| self.reads_only_drawn(part, variables)),
        }
    }
}

/// Whether the size of a later item of a record reads its `field`.
fn is_size(items: &[InputItem], first_local: usize, field: usize) -> bool {
    let is_later = |item: &&InputItem| names_of(item).first().is_some_and(|&own| own > field);
    let mut sizes = items.iter().filter(is_later).flat_map(InputItem::sizes);
    sizes.any(|size| {
        size.has_part(
            &mut |part| matches!(part.kind, ExprKind::Local(index) if index == first_local + field),
        )
    })
}
