//! All that the rules can tell about a single cell.

use std::rc::Rc;

use hashbrown::HashMap;

use crate::board::Place;
use crate::compile::formula::{Assembler, Formula};
use crate::compile::frame::{Frame, Locus, Reads, Register, Spot};
use crate::compile::term::{Kind, Mapping, Term};
use crate::position::{Axis, Position};

const LOCI: [(Locus, Reads); 4] = [
    (Locus::From, Reads::FROM),
    (Locus::To, Reads::TO),
    (Locus::Ray, Reads::RAY),
    (Locus::Path, Reads::PATH),
];

/// The largest parts of the rules that read one cell and nothing else. Two cells on which they all
/// agree are alike to the rules, however those are spelled.
pub struct Features {
    assembler: Assembler,
    frame: Frame,
    /// Those that read the cell left come first.
    formulas: Vec<Formula>,
    pub of_origin: usize,
    /// The features follow from a cell's code, these places, and these terms of one coordinate...
    pub listed: Vec<Rc<Place>>,
    of_axis: [Vec<Formula>; 3],
    /// ...unless this is set.
    pub is_irregular: bool,
}

impl Features {
    pub fn new<'t>(assembler: Assembler, terms: impl IntoIterator<Item = &'t Term>) -> Self {
        let (mut found, mut pending): (Vec<&Term>, Vec<&Term>) =
            (Vec::new(), terms.into_iter().collect());
        while let Some(term) = pending.pop() {
            if LOCI.iter().any(|&(_, reads)| term.reads() == reads) {
                found.push(term);
            } else {
                pending.extend(term.kind().children());
            }
        }
        found.sort_by_key(|term| term.reads() != Reads::FROM);
        let mut features = Self {
            assembler,
            frame: Frame::new(assembler.layout),
            formulas: found
                .iter()
                .map(|&term| assembler.formula(term.clone()))
                .collect(),
            of_origin: found.partition_point(|term| term.reads() == Reads::FROM),
            listed: Vec::new(),
            of_axis: Default::default(),
            is_irregular: false,
        };
        found.into_iter().for_each(|term| features.take_apart(term));
        features
    }

    fn take_apart(&mut self, term: &Term) {
        let is_closed = LOCI.iter().any(|&(_, reads)| term.reads() == reads);
        if let Some(axis) = Axis::ALL
            .into_iter()
            .find(|&axis| is_closed && reads_only_axis(term, axis))
        {
            return self.of_axis[axis as usize].push(self.assembler.formula(term.clone()));
        }
        match term.kind() {
            Kind::Map(Mapping::Board(_), cell) if cell.cell_of().is_some() => {}
            Kind::Map(Mapping::Member(place), cell) if cell.cell_of().is_some() => self
                .listed
                .extend(place.by_code().is_none().then(|| place.clone())),
            Kind::Register(Register::Cell(_)) => self.is_irregular = true,
            other => other
                .children()
                .into_iter()
                .for_each(|child| self.take_apart(child)),
        }
    }

    /// Replaces `values` with the features of a cell; `None` where one fails.
    pub fn of_cell(&mut self, cell: usize, values: &mut Vec<Option<i64>>) {
        evaluate(
            &self.formulas,
            &mut self.frame,
            Spot::of_cell(self.assembler.shape, cell),
            values,
        );
    }

    /// Numbers the rows, columns or floors so that those with one number are alike.
    pub fn bands(&mut self, axis: Axis) -> Vec<u32> {
        let (formulas, extent) = (
            &self.of_axis[axis as usize],
            self.assembler.shape.extent(axis),
        );
        if formulas.is_empty() {
            return vec![0; extent];
        }
        let (mut numbers, mut values) = (HashMap::<Vec<Option<i64>>, u32>::new(), Vec::new());
        let mut band = |index: i64| {
            evaluate(
                formulas,
                &mut self.frame,
                Spot {
                    cell: 0,
                    position: Position::new(index, index, index),
                },
                &mut values,
            );
            let next = numbers.len() as u32;
            *numbers.entry_ref(&values[..]).or_insert(next)
        };
        (0..extent as i64).map(&mut band).collect()
    }

    /// Takes the count of loop passes, for the budget.
    pub fn work(&mut self) -> usize {
        self.formulas.len() + std::mem::take(&mut self.frame.passes)
    }
}

fn evaluate(formulas: &[Formula], frame: &mut Frame, spot: Spot, values: &mut Vec<Option<i64>>) {
    LOCI.iter().for_each(|&(locus, _)| frame.place(locus, spot));
    values.clear();
    values.extend(formulas.iter().map(|formula| {
        let value = formula.value(frame);
        (!std::mem::take(&mut frame.faulted)).then_some(value)
    }));
}

fn reads_only_axis(term: &Term, axis: Axis) -> bool {
    match term.kind() {
        Kind::Register(Register::Cell(_)) => false,
        Kind::Register(Register::Coordinate(_, along)) => *along == axis,
        other => other
            .children()
            .into_iter()
            .all(|child| reads_only_axis(child, axis)),
    }
}
