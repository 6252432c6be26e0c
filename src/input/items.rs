//! Reads the lines of an `input` block into a case.

use std::rc::Rc;

use super::alphabet::Alphabet;
use super::board::BoardReader;
use super::cursor::Cursor;
use super::faults;
use super::layout::Layout;
use crate::board::Shape;
use crate::budget::Budget;
use crate::diagnostic::{Diagnostic, Fallible, Origin, Span};
use crate::model::{Case, List, Solver, Value, World};
use crate::rules::{BoardFormat, Expr, ExprKind, InputItem, Rules};

#[derive(Clone)]
pub struct ItemReader<'a> {
    pub rules: &'a Rules,
    pub budget: &'a Budget,
    pub solver: &'a dyn Solver,
    pub cursor: Cursor<'a>,
    /// What has been read so far.
    pub case: Case,
    pub layout: Layout,
    /// Says which lines count as blank after what was read last.
    pub last_alphabet: Alphabet,
    /// Only the first, since a hundred cases tend to repeat it.
    pub warning: Option<Diagnostic>,
}

impl<'a> ItemReader<'a> {
    pub fn read(&mut self, items: &[InputItem]) -> Fallible<()> {
        items.iter().try_for_each(|item| match item {
            InputItem::Numbers(names) => names.iter().try_for_each(|&name| self.number(name)),
            InputItem::Records {
                name,
                count: crate::rules::Count::Exactly(count),
                record,
                ..
            } => self.records(*name, count, &self.rules.records[*record].field_names()),
            InputItem::Board(format) => self.board(format),
            _ => Err(Diagnostic::error("this kind of input cannot be read yet").into()),
        })
    }

    fn world(&self) -> World<'a> {
        World::new(self.rules, self.case.clone(), self.budget, self.solver)
    }

    pub fn list(&self, expr: &Expr) -> Fallible<List> {
        Ok(self.world().evaluate(expr)?.into_list())
    }

    /// How many of something there are.
    pub fn count(&self, expr: &Expr, of: &str) -> Fallible<usize> {
        let count = self.world().evaluator().number(expr)?;
        usize::try_from(count).map_err(|_| {
            let fault = Diagnostic::error(format!("the number of {of} cannot be negative"));
            self.citing(fault, expr)
                .at(expr.span, format!("this is {count}"))
                .into()
        })
    }

    pub fn alphabet(&self, format: &BoardFormat) -> Fallible<Alphabet> {
        match &format.alphabet {
            Some(chars) => Ok(Alphabet::of(&self.list(chars)?)),
            None => Ok(Alphabet::default()),
        }
    }

    /// Points at the input's number, if `expr` is just its name.
    pub fn citing(&self, diagnostic: Diagnostic, expr: &Expr) -> Diagnostic {
        let ExprKind::Input(name) = expr.kind else {
            return diagnostic;
        };
        let label = format!("this is {}", self.rules.input.names[name].name);
        diagnostic.label(Origin::Input, self.layout.inputs[name], label)
    }

    fn integer(&mut self, wanted: impl FnOnce() -> String) -> Result<i64, Box<Diagnostic>> {
        self.cursor.skip_whitespace();
        let number = self.cursor.integer();
        number.ok_or_else(|| faults::no_number(&self.cursor, &wanted()).into())
    }

    fn number(&mut self, name: usize) -> Fallible<()> {
        let declared = &self.rules.input.names[name];
        self.cursor.skip_whitespace();
        let start = self.cursor.at;
        let number = self
            .integer(|| format!("the number {}", declared.name))
            .map_err(|fault| fault.at(declared.span, "it is read here"))?;
        self.keep(Value::Number(number), start);
        Ok(())
    }

    fn records(&mut self, name: usize, count: &Expr, fields: &[String]) -> Fallible<()> {
        let declared = &self.rules.input.names[name];
        let count = self.count(count, "records")?;
        if count > 0 {
            self.cursor.skip_whitespace();
        }
        let (start, mut records, mut numbers) = (self.cursor.at, Vec::new(), Vec::new());
        for index in 1..=count {
            numbers.clear();
            for field in fields {
                let number = self.integer(|| format!("the `{field}` of record {index} of {count}"));
                numbers.push(number.map_err(|fault| fault.at(declared.span, "it is read here"))?);
            }
            self.budget.tick(16 + fields.len())?;
            self.budget.grow(&mut records, 1)?;
            records.push(Value::record(&numbers));
        }
        self.keep(Value::List(List::Items(Rc::new(records))), start);
        Ok(())
    }

    fn keep(&mut self, value: Value, start: usize) {
        self.last_alphabet = Alphabet::default();
        self.case.inputs.push(value);
        self.layout.inputs.push(Span::new(start, self.cursor.at));
    }

    fn board(&mut self, format: &BoardFormat) -> Fallible<()> {
        let (shape, alphabet) = (self.shape(&format.sizes)?, self.alphabet(format)?);
        let reader = BoardReader {
            cursor: &mut self.cursor,
            format,
            names: &self.rules.input.names,
            budget: self.budget,
        };
        let read = reader.read(shape, &alphabet)?;
        self.case.board = Some(Rc::new(read.board));
        self.layout.board = Some(Rc::new(read.layout));
        self.last_alphabet = alphabet;
        self.doubt(read.warning);
        Ok(())
    }

    pub fn doubt(&mut self, warning: Option<Diagnostic>) {
        self.warning = self.warning.take().or(warning);
    }

    fn shape(&self, sizes: &[Expr]) -> Fallible<Option<Shape>> {
        let [first, .., last] = sizes else {
            return Ok(None);
        };
        let world = self.world();
        let numbers = sizes.iter().map(|size| world.evaluator().number(size));
        let numbers: Vec<i64> = numbers.collect::<Fallible<_>>()?;
        let shape = Shape::new(&numbers).map_err(|fault| {
            let by_blame = |&(_, &number): &(_, &i64)| (number < 1, number);
            let (worst, _) = sizes
                .iter()
                .zip(&numbers)
                .max_by_key(by_blame)
                .unwrap_or((first, &0));
            let numbers: Vec<_> = numbers.iter().map(i64::to_string).collect();
            self.citing(Diagnostic::error(fault.to_string()), worst).at(
                first.span.to(last.span),
                format!("this is {}", numbers.join(" by ")),
            )
        })?;
        Ok(Some(shape))
    }
}
