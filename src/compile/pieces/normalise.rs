//! Puts terms into their normal form.

use std::rc::Rc;

use super::Sites;
use super::form::{Form, Forms, Head, Id};
use super::naming::Naming;
use crate::compile::program::{Program, reads};
use crate::compile::term::{Kind, Loop, Mapping, Operator, Reducer, Term};
use crate::compile::{Locus, Reads, Register, Spot};
use crate::position::Position;

/// Some tens of milliseconds. Rules that take more have nothing proved about them.
const MAX_WORK: usize = 1 << 23;
const MAX_UNROLLED: i64 = 1024;

pub struct Normaliser<'p> {
    program: &'p Program,
    spots: Vec<Spot>,
    pub forms: Forms,
    pub naming: Option<Naming>,
    /// What the variable of each open loop stands for.
    variables: Vec<(usize, Id)>,
}

impl<'p> Normaliser<'p> {
    pub fn new(program: &'p Program, sites: &Sites) -> Self {
        Self {
            program,
            spots: (0..sites.count())
                .map(|site| sites.spot(site as _))
                .collect(),
            forms: Forms::default(),
            naming: Naming::find(program),
            variables: Vec::new(),
        }
    }

    pub fn each<T>(
        &mut self,
        items: impl IntoIterator<Item = T>,
        mut form: impl FnMut(&mut Self, T) -> Option<Id>,
    ) -> Option<Vec<Id>> {
        items.into_iter().map(|item| form(self, item)).collect()
    }

    /// Runs `inside` with a loop's variable set to `value`, or else left open.
    pub fn within<T>(
        &mut self,
        variable: usize,
        value: Option<i64>,
        inside: impl FnOnce(&mut Self) -> T,
    ) -> T {
        let id = match value {
            Some(value) => self.forms.constant(value),
            None => (self.forms).node(Head::Variable(self.variables.len()), Vec::new()),
        };
        self.variables.push((variable, id));
        let result = inside(self);
        self.variables.pop();
        result
    }

    pub fn term(&mut self, term: &Term) -> Option<Id> {
        if self.forms.work > MAX_WORK {
            return None;
        }
        Some(match term.kind() {
            Kind::Constant(number) => self.forms.constant(*number),
            Kind::Fault => self.forms.add(Form::Constant(None)),
            Kind::Register(register) => self.register(*register)?,
            Kind::Map(mapping, argument) => {
                let argument = self.term(argument)?;
                self.map(mapping, argument)
            }
            Kind::Binary(op, a, b) => {
                let (a, b) = (self.term(a)?, self.term(b)?);
                self.forms.combine(Head::Operator(*op), a, b)
            }
            Kind::If(condition, then, otherwise) => {
                let parts = self.each([condition, then, otherwise], Self::term)?;
                self.forms.choice(parts[0], parts[1], parts[2])
            }
            Kind::CellAt(shape, coordinates) => {
                let parts = self.each(coordinates, Self::term)?;
                let table =
                    self.forms
                        .tabulate([parts[0], parts[1], parts[2]], |[floor, row, col]| {
                            Some(Spot::at(*shape, Position::new(floor?, row?, col?)).cell)
                        });
                table.unwrap_or_else(|| self.forms.node(Head::CellAt, parts))
            }
            Kind::Reduce {
                reducer,
                over,
                guard,
                item,
                seed,
            } => self.reduce(*reducer, over, [guard, item], seed)?,
        })
    }

    fn register(&mut self, register: Register) -> Option<Id> {
        if let Some(Naming { slot, bounds, .. }) = self.naming
            && register == Register::Slot(slot)
        {
            return Some((self.forms).table(None, (bounds.low..=bounds.high).map(Some).collect()));
        }
        let spots = self.spots.iter();
        Some(match register {
            Register::Cell(Locus::Piece(piece)) => self
                .forms
                .table(Some(piece), spots.map(|spot| Some(spot.cell)).collect()),
            Register::Coordinate(Locus::Piece(piece), axis) => {
                let coordinates = spots.map(|spot| Some(spot.position.along(axis)));
                self.forms.table(Some(piece), coordinates.collect())
            }
            Register::Pushed(piece) => {
                let piece = self.forms.add(Form::Piece(piece));
                self.forms.node(Head::Pushed, vec![piece])
            }
            Register::Loop(wanted) => {
                self.variables
                    .iter()
                    .rfind(|(variable, _)| *variable == wanted)?
                    .1
            }
            _ => {
                let index = self.program.assembler.layout.index(register);
                self.forms.node(Head::Register(index), Vec::new())
            }
        })
    }

    fn map(&mut self, mapping: &Mapping, argument: Id) -> Id {
        let forms = &mut self.forms;
        if let Some(id) = forms.tabulate([argument], |[entry]| mapping.apply(entry?)) {
            return id;
        }
        let is_sum = matches!(
            forms.forms[argument],
            Form::Node(Head::Operator(Operator::ADD), _)
        );
        if is_sum && matches!(mapping, Mapping::Finite) {
            return argument;
        }
        let known = forms
            .mappings
            .iter()
            .position(|known| is_same(known, mapping));
        forms.work += forms.mappings.len();
        let number = known.unwrap_or_else(|| {
            forms.mappings.push(mapping.clone());
            forms.mappings.len() - 1
        });
        forms.node(Head::Map(number), vec![argument])
    }

    /// A loop of known length that reads pieces is unrolled.
    fn reduce(
        &mut self,
        reducer: Reducer,
        over: &Loop,
        body: [&Term; 2],
        seed: &Term,
    ) -> Option<Id> {
        let mut result = self.term(seed)?;
        let Loop::Range {
            variable,
            low,
            high,
        } = over
        else {
            let parts = [self.each(body, Self::term)?, vec![result]].concat();
            return Some(self.forms.node(Head::Reduce(reducer), parts));
        };
        let ends = [self.term(low)?, self.term(high)?];
        let pass = |this: &mut Self, value| {
            this.within(*variable, value, |this| this.each(body, Self::term))
        };
        match ends.map(|end| self.forms.forms[end].clone()) {
            [Form::Constant(Some(low)), Form::Constant(Some(high))]
                if reducer != Reducer::Nth
                    && high.saturating_sub(low) < MAX_UNROLLED
                    && reads(body).any_of(Reads::PIECES) =>
            {
                let seed = result;
                for value in (low..=high).rev() {
                    let parts = pass(self, Some(value))?;
                    result = match reducer {
                        // The seed leaves the operator's result unchanged.
                        Reducer::With(op) => {
                            let item = self.forms.choice(parts[0], parts[1], seed);
                            self.forms.combine(Head::Operator(op), result, item)
                        }
                        _ => self.forms.choice(parts[0], parts[1], result),
                    };
                }
                Some(result)
            }
            _ => {
                let parts = [pass(self, None)?, ends.into(), vec![result]].concat();
                Some(self.forms.node(Head::Reduce(reducer), parts))
            }
        }
    }
}

fn is_same(a: &Mapping, b: &Mapping) -> bool {
    use Mapping::*;
    match (a, b) {
        (Finite, Finite) | (Abs, Abs) | (Popcount, Popcount) => true,
        (Lower, Lower) | (Upper, Upper) | (Board(_), Board(_)) => true,
        (Bit(a), Bit(b)) => a == b,
        (Item(a), Item(b)) => a == b,
        (Find(a), Find(b)) => a == b,
        (Member(a), Member(b)) => a.has_outside() == b.has_outside() && a.cells() == b.cells(),
        (Distance(a), Distance(b)) => Rc::ptr_eq(a, b),
        (Coordinate(_, a), Coordinate(_, b)) => a == b,
        _ => false,
    }
}
