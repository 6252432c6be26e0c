//! A normal form for terms, in which equal meanings mostly get one number.
//!
//! Whatever depends on one piece's position alone becomes a table of values, however it was written.
//! Operands that commute are flattened and sorted, and negations are moved inwards.

use std::rc::Rc;

use hashbrown::HashMap;

use crate::compile::term::{Mapping, Operator, Reducer};
use crate::rules::Comparison;

/// A form's number, which is greater than those of its operands.
pub type Id = usize;
/// `None` is a fault.
pub type Entry = Option<i64>;

#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Form {
    Constant(Entry),
    /// A piece, and the number of a table with an entry for each site.
    Table(usize, usize),
    Piece(usize),
    /// The number of a table with an entry for each value of the variable that names pieces.
    ByName(usize),
    /// A value stored in that variable.
    Name(Option<i64>),
    Node(Head, Vec<Id>),
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Head {
    /// By its index in the frame.
    Register(usize),
    Pushed,
    /// The variable of the loop at this depth.
    Variable(usize),
    /// An index into `Forms::mappings`.
    Map(usize),
    Operator(Operator),
    All,
    Any,
    If,
    CellAt,
    Reduce(Reducer),
    /// A part of a program. The label tells parts of one shape apart.
    List(&'static str),
    Set,
}

impl Head {
    pub fn commutes(self) -> bool {
        use Comparison::{Equal, NotEqual};
        self.associates()
            || matches!(
                self,
                Self::Set | Self::Operator(Operator::Compare(Equal | NotEqual))
            )
    }

    pub fn associates(self) -> bool {
        use Operator::{BitAnd, BitOr, Max, Min};
        matches!(
            self,
            Self::All
                | Self::Any
                | Self::Operator(Operator::ADD | Operator::MULTIPLY | Min | Max | BitOr | BitAnd)
        )
    }
}

#[derive(Default)]
pub struct Forms {
    pub forms: Vec<Form>,
    ids: HashMap<Form, Id>,
    pub tables: Vec<Rc<[Entry]>>,
    table_ids: HashMap<Rc<[Entry]>, usize>,
    pub mappings: Vec<Mapping>,
    /// Forms and entries made so far.
    pub work: usize,
}

impl Forms {
    pub fn find(&self, form: &Form) -> Option<Id> {
        self.ids.get(form).copied()
    }

    pub fn add(&mut self, form: Form) -> Id {
        self.work += 8;
        *self.ids.entry(form).or_insert_with_key(|form| {
            self.forms.push(form.clone());
            self.forms.len() - 1
        })
    }

    pub fn constant(&mut self, number: i64) -> Id {
        self.add(Form::Constant(Some(number)))
    }

    pub fn node(&mut self, head: Head, mut operands: Vec<Id>) -> Id {
        if head.commutes() {
            operands.sort_unstable();
        }
        self.work += operands.len();
        self.add(Form::Node(head, operands))
    }

    pub fn find_table(&self, entries: &[Entry]) -> Option<usize> {
        self.table_ids.get(entries).copied()
    }

    /// A table by the site of a piece or, with none, by name.
    pub fn table(&mut self, piece: Option<usize>, entries: Rc<[Entry]>) -> Id {
        self.work += entries.len();
        if entries.iter().all(|entry| *entry == entries[0]) {
            return self.add(Form::Constant(entries[0]));
        }
        let table = *self.table_ids.entry(entries).or_insert_with_key(|entries| {
            self.tables.push(entries.clone());
            self.tables.len() - 1
        });
        self.add(piece.map_or(Form::ByName(table), |piece| Form::Table(piece, table)))
    }

    /// Works `apply` out for each entry, if the operands are constants or tables by the same thing.
    pub fn tabulate<const N: usize>(
        &mut self,
        operands: [Id; N],
        apply: impl Fn([Entry; N]) -> Entry,
    ) -> Option<Id> {
        let mut subject = None;
        let mut is_by = |piece| *subject.get_or_insert(piece) == piece;
        let mut columns: [&[Entry]; N] = [&[]; N];
        for (column, id) in columns.iter_mut().zip(operands) {
            *column = match &self.forms[id] {
                Form::Constant(entry) => std::slice::from_ref(entry),
                &Form::Table(piece, table) if is_by(Some(piece)) => &self.tables[table],
                &Form::ByName(table) if is_by(None) => &self.tables[table],
                _ => return None,
            };
        }
        let length = columns.iter().map(|column| column.len()).max()?;
        let entry = |site: usize| apply(columns.map(|column| column[site.min(column.len() - 1)]));
        let entries = (0..length).map(entry).collect();
        Some(self.table(subject.flatten(), entries))
    }
}
