//! Gives each state a number, under which the search keeps what it knows of it.

use std::rc::Rc;

use super::hashed::Hashed;
use super::job::Setup;
use crate::diagnostic::Span;
use crate::ir::{Array, Int, Interval, Width};
use crate::lower::game::{Layout, State};
use crate::lower::{Lowering, TOO_LARGE};

/// The most states that a dense index can number.
pub const MOST_DENSE: i64 = i32::MAX as i64;
const NUMBERS: Interval = Interval::new(0, MOST_DENSE);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StoreKind {
    /// Room for every combination of the scalars, a layer of cells for each.
    Dense,
    Hashed,
}

/// Takes a state's number, whether it is new if the store knows, and what was submitted with it.
pub type Accept<'v, 'a> = &'v dyn Fn(Int<'a>, Option<Int<'a>>, &[Int<'a>]);

/// A state that is being expanded.
pub struct Loaded<'a> {
    pub state: State<'a>,
    /// Its resources, if the search compares them.
    pub amounts: Option<Int<'a>>,
    /// Its dense index, if there is one.
    index: Int<'a>,
}

pub struct Store<'a> {
    layout: Rc<Layout<'a>>,
    /// The scalars that do not tell states apart. They are loaded as their least values.
    left_out: Vec<usize>,
    form: Form<'a>,
    /// Each has an item for every number, which starts as 0.
    columns: Vec<Array<'a>>,
}

enum Form<'a> {
    /// The number is the index.
    Direct(DenseIndex<'a>),
    /// Numbers count from 1. They are kept for each index, and the index for each.
    Counted(DenseIndex<'a>, Array<'a>, Array<'a>),
    Hashed(Box<Hashed<'a>>),
}

struct DenseIndex<'a> {
    /// For each scalar that is not left out, its index and its stride.
    strides: Vec<(usize, Int<'a>)>,
    size: Int<'a>,
}

impl StoreKind {
    /// The kind that suits a game whatever its input, if one does.
    pub(super) fn forced(layout: &Layout) -> Option<Self> {
        match layout.slots {
            Some(_) => Some(Self::Hashed),
            None if layout.has_layers() => None,
            None if layout.begins_with_cell() => Some(Self::Dense),
            None => Some(Self::Hashed),
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Dense => "dense",
            Self::Hashed => "hashed",
        }
    }
}

/// How many combinations the other scalars have, or more than `MOST_DENSE`.
pub fn dense_size<'a>(l: &Lowering<'a>, layout: &Layout<'a>, left_out: &[usize]) -> Int<'a> {
    DenseIndex::new(l, layout, left_out).size
}

impl<'a> DenseIndex<'a> {
    fn new(l: &Lowering<'a>, layout: &Layout<'a>, left_out: &[usize]) -> Self {
        let (mut size, mut strides) = (l.int(1), Vec::new());
        let scalars = layout.scalars.iter().enumerate();
        for (at, scalar) in scalars.filter(|it| !left_out.contains(&it.0)) {
            strides.push((at, size.kept(format!("{}_stride", scalar.name))));
            let span = scalar.span();
            let count = span
                .below(MOST_DENSE)
                .select(span, MOST_DENSE)
                .within(NUMBERS)
                + 1;
            size = (size * count).min(MOST_DENSE + 1);
        }
        Self { strides, size }
    }

    fn state(&self, layout: &Rc<Layout<'a>>, index: Int<'a>) -> State<'a> {
        let (mut rest, mut scalars) = (
            index,
            Vec::from_iter(layout.scalars.iter().map(|it| it.low)),
        );
        for &(at, stride) in self.strides.iter().rev() {
            let digit = rest / stride;
            rest = (rest - digit * stride).within(NUMBERS);
            scalars[at] = digit + scalars[at];
        }
        State::new(layout, &scalars)
    }

    /// From `base`, only the scalars that differ need be looked at.
    fn of(&self, state: &State<'a>, base: Option<&Loaded<'a>>) -> Int<'a> {
        let b = self.size.builder();
        let (mut rest, mut own) = (base.map_or(b.int(0), |it| it.index), b.int(0));
        for &(at, stride) in &self.strides {
            let scalar = &state.layout.scalars[at];
            let (new, old) = (
                state.scalars[at],
                base.map_or(scalar.low, |it| it.state.scalars[at]),
            );
            if !new.is_same(old) {
                rest = rest - (old - scalar.low) * stride;
                own = own + (new - scalar.low) * stride;
            }
        }
        let is_only_scalar = self.strides.len() == 1 && own.constant().is_none();
        if is_only_scalar { own } else { rest + own }.within(NUMBERS)
    }
}

impl<'a> Store<'a> {
    /// With `is_counted`, numbers leave no gaps, and 0 is no state's.
    pub fn new(
        l: &Lowering<'a>,
        layout: &Rc<Layout<'a>>,
        setup: &Setup<'a>,
        is_counted: bool,
        wants_only_new: bool,
        columns: Vec<Array<'a>>,
    ) -> Self {
        let index = || {
            let index = DenseIndex::new(l, layout, &setup.left_out);
            l.b.fault_if(index.size.gt(MOST_DENSE), TOO_LARGE, Span::default());
            index
        };
        let array = |name| l.b.array(name, Width::U32);
        let form = match setup.plan.store {
            StoreKind::Hashed => Form::Hashed(Box::new(Hashed::new(l, layout, wants_only_new))),
            StoreKind::Dense if is_counted => {
                Form::Counted(index(), array("numbers"), array("indices"))
            }
            StoreKind::Dense => Form::Direct(index()),
        };
        Self {
            layout: layout.clone(),
            left_out: setup.left_out.clone(),
            form,
            columns,
        }
    }

    /// How many numbers there are, where each state has its own from the start.
    pub fn direct_size(&self) -> Option<Int<'a>> {
        match &self.form {
            Form::Direct(index) => Some(index.size),
            _ => None,
        }
    }

    pub fn clear(&self) {
        match &self.form {
            Form::Direct(_) => {}
            Form::Counted(index, numbers, indices) => {
                numbers.reset(index.size);
                indices.reset(1);
            }
            Form::Hashed(hashed) => hashed.clear(),
        }
        for column in &self.columns {
            column.reset(self.direct_size().unwrap_or(column.builder().int(1)));
        }
    }

    /// Makes the slots those of the state.
    pub fn load(&self, number: Int<'a>) -> Loaded<'a> {
        let (dense, index) = match &self.form {
            Form::Direct(dense) => (dense, number),
            Form::Counted(dense, _, indices) => (dense, indices.get(number)),
            Form::Hashed(hashed) => {
                let (state, index) = (hashed.load(number), number);
                return Loaded {
                    state,
                    amounts: None,
                    index,
                };
            }
        };
        let state = dense.state(&self.layout, index.within(NUMBERS));
        Loaded {
            state,
            amounts: None,
            index,
        }
    }

    /// As it is stored.
    fn reduced(&self, state: &State<'a>) -> State<'a> {
        let mut state = state.clone();
        for &at in &self.left_out {
            state.scalars[at] = self.layout.scalars[at].low;
        }
        state
    }

    fn add_row(&self) {
        self.columns.iter().for_each(|column| column.push(0));
    }

    /// Hands the state's number and `parcel` to `accept`: here, or in `flush`, in the same order.
    pub fn submit(
        &self,
        state: &State<'a>,
        base: Option<&Loaded<'a>>,
        parcel: &[Int<'a>],
        accept: Accept<'_, 'a>,
    ) {
        match &self.form {
            Form::Direct(dense) => accept(dense.of(state, base), None, parcel),
            Form::Counted(dense, numbers, indices) => {
                let (b, index) = (numbers.builder(), dense.of(state, base));
                let number = b.variable_in("number", NUMBERS, numbers.get(index));
                let is_new = !number;
                b.when(is_new, || {
                    number.set(indices.len());
                    numbers.set(index, number);
                    indices.push(index);
                    self.add_row();
                });
                accept(number, Some(is_new), parcel);
            }
            Form::Hashed(hashed) => {
                let base = base.map(|it| self.reduced(&it.state));
                hashed.submit(&self.reduced(state), base.as_ref(), parcel);
            }
        }
    }

    pub fn is_batched(&self) -> bool {
        matches!(self.form, Form::Hashed(_))
    }

    pub fn is_batch_full(&self, l: &Lowering<'a>) -> Int<'a> {
        match &self.form {
            Form::Hashed(hashed) => hashed.is_batch_full(),
            _ => l.int(0),
        }
    }

    /// Each parcel has `width` parts.
    pub fn flush(&self, width: usize, accept: Accept<'_, 'a>) {
        if let Form::Hashed(hashed) = &self.form {
            hashed.flush(width, &|| self.add_row(), accept);
        }
    }

    /// Whether a successor of `base` is the state with this number. It is not for a counted dense store.
    pub fn is_state(&self, number: Int<'a>, state: &State<'a>, base: &Loaded<'a>) -> Int<'a> {
        match &self.form {
            Form::Direct(dense) | Form::Counted(dense, ..) => {
                dense.of(state, Some(base)).is(number)
            }
            Form::Hashed(hashed) => {
                hashed.is_state(number, &self.reduced(state), &self.reduced(&base.state))
            }
        }
    }

    /// Drops what waits in the batch.
    pub fn drop_batch(&self) {
        if let Form::Hashed(hashed) = &self.form {
            hashed.drop_batch();
        }
    }
}
