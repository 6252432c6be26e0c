//! How to draw a value that is not a plain number: its structure, and the bounds on each part.

use crate::judge::limits::bounds::{Bound, enclose};
use crate::rules::{Expr, ExprKind, Unit};

pub enum Recipe<'l> {
    /// A number, a digit or a char.
    Scalar { unit: Unit, range: Range<'l> },
    /// A string that is one of a list.
    OneOf(Range<'l>),
    List {
        length: Length<'l>,
        item: Box<Self>,
        is_text: bool,
    },
    Grid {
        sizes: Vec<Length<'l>>,
        cell: Box<Self>,
    },
    /// In the order of drawing.
    Record(Vec<Field<'l>>),
}

pub struct Field<'l> {
    pub index: usize,
    pub recipe: Recipe<'l>,
    /// A later field's count reads it.
    pub is_size: bool,
}

pub enum Length<'l> {
    /// By the `input` block. It sees so many fields of each open record.
    Given {
        count: &'l Expr,
        fields: Vec<usize>,
    },
    /// By an earlier stage, which has left a list of that length in the case.
    Chosen(usize),
    Free(Range<'l>),
}

#[derive(Default)]
pub struct Range<'l> {
    /// Each with what its variables stand for.
    pub bounds: Vec<(Bound<'l>, Vec<Variable>)>,
    /// For a char that has no bounds: tests to pick it from ASCII by.
    pub tests: Vec<(&'l Expr, Vec<Variable>)>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Variable {
    /// The open record at this depth.
    Record(usize),
    /// Where the item being drawn stands in the input's list or grid.
    Index,
    /// The value being drawn.
    Itself,
    Unknown,
}

impl Recipe<'_> {
    /// Whether what an item may be depends on where it stands.
    pub fn reads_index(&self) -> bool {
        match self {
            Self::Scalar { range, .. } | Self::OneOf(range) => {
                range.bounds.iter().any(|(bound, variables)| {
                    let is_index = |local: usize| variables.get(local) == Some(&Variable::Index);
                    (bound.by).has_part(
                        &mut |part| matches!(part.kind, ExprKind::Local(local) if is_index(local)),
                    )
                })
            }
            Self::List { item, .. } | Self::Grid { cell: item, .. } => item.reads_index(),
            Self::Record(fields) => fields.iter().any(|field| field.recipe.reads_index()),
        }
    }
}

impl Range<'_> {
    pub fn is_closed(&self) -> bool {
        enclose(
            &self
                .bounds
                .iter()
                .map(|(bound, _)| *bound)
                .collect::<Vec<_>>(),
        )
    }
}
