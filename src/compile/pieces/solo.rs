//! Evaluates the clauses of a move knowing only where its mover is.

use hashbrown::HashMap;

use super::Oracle;
use crate::compile::program::{MoveCode, Program};
use crate::compile::term::{Kind, Operator, Term};
use crate::compile::{Formula, Frame, Locus, Reads, Register};

/// Two totals in one number that orders as they do.
pub type Price = u64;

/// `None` for more totals than two, or for amounts so large that a sum of two could overflow.
#[inline]
pub fn price(totals: &[i64]) -> Option<Price> {
    let half = |total: i64| (0..1 << 31).contains(&total).then_some(total as u64);
    match *totals {
        [first] => Some(half(first)? << 32),
        [first, second] => Some(half(first)? << 32 | half(second)?),
        _ => None,
    }
}

/// What is known of a move before the rest of the state is.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Fare {
    Refused,
    /// Legal wherever there is room, and with no effect but on the totals.
    Priced(Price),
    /// The rules must be asked. They add at least this much to the first total.
    AtLeast(u32),
}

impl Fare {
    pub fn least(self) -> Option<u32> {
        match self {
            Self::Refused => None,
            Self::Priced(price) => Some((price >> 32) as u32),
            Self::AtLeast(least) => Some(least),
        }
    }
}

pub struct Solo<'p> {
    program: &'p Program,
    pub frame: Frame,
    pub mover: usize,
    /// What the frame does not hold, besides the other pieces.
    pub unknown: Reads,
    /// A clause had no answer since this was last reset.
    pub has_guessed: bool,
    reads_others: HashMap<(*const Formula, usize), bool>,
}

impl Oracle for Solo<'_> {
    fn frame(&mut self) -> &mut Frame {
        &mut self.frame
    }

    fn ask(&mut self, formula: &Formula) -> Option<i64> {
        let (reads, mover) = (formula.term.reads(), self.mover);
        let is_open = reads.any_of(self.unknown)
            || reads.any_of(Reads::PIECES)
                && *(self.reads_others.entry((formula, mover)))
                    .or_insert_with(|| reads_piece(&formula.term, &|piece| piece != mover));
        let value = (!is_open).then(|| formula.value(&mut self.frame));
        let value = value.filter(|_| !std::mem::take(&mut self.frame.faulted));
        self.has_guessed |= value.is_none();
        value
    }
}

impl<'p> Solo<'p> {
    pub fn new(program: &'p Program) -> Self {
        Self {
            program,
            frame: program.frame(),
            mover: 0,
            unknown: Reads::SLOTS,
            has_guessed: false,
            reads_others: HashMap::new(),
        }
    }

    /// The fare of the move that the frame describes, if `unknown` is not known either.
    pub fn fare(&mut self, code: &MoveCode, unknown: Reads) -> Fare {
        let before = (self.unknown, std::mem::take(&mut self.has_guessed));
        self.unknown = self.unknown | unknown;
        let fare = self.known_fare(code);
        (self.unknown, self.has_guessed) = before;
        fare
    }

    fn known_fare(&mut self, code: &MoveCode) -> Fare {
        let mut guards = code.preconditions.iter().chain(&code.body.guards);
        if !guards.all(|guard| self.permits(guard)) {
            return Fare::Refused;
        }
        let mut gains = smallvec::SmallVec::<[i64; 2]>::from_elem(0, self.program.total_count);
        let increases = code
            .body
            .increases
            .iter()
            .map(|(total, by)| (Some(*total), by));
        for (total, amount) in increases.chain([(self.program.cost_total, &code.cost)]) {
            let known = self.ask(amount).filter(|&amount| amount >= 0);
            self.has_guessed |= known.is_none();
            if let Some(total) = total {
                let least = known.or_else(|| least_value(&amount.term)).unwrap_or(0);
                gains[total] = gains[total].saturating_add(least.max(0));
            }
        }
        let is_plain = code.body.assignments.is_empty() && self.program.triggers.is_empty();
        match price(&gains) {
            Some(price) if is_plain && !self.has_guessed => Fare::Priced(price),
            _ => Fare::AtLeast(gains[0].try_into().unwrap_or(u32::MAX)),
        }
    }
}

fn least_value(term: &Term) -> Option<i64> {
    match term.kind() {
        Kind::Constant(number) => Some(*number),
        Kind::Register(Register::Pushed(_)) | Kind::Binary(Operator::Compare(_), ..) => Some(0),
        Kind::If(_, a, b) => Some(least_value(a)?.min(least_value(b)?)),
        Kind::Binary(Operator::ADD, a, b) => least_value(a)?.checked_add(least_value(b)?),
        _ => None,
    }
}

/// Whether the term reads the position of a piece that passes `test`.
pub fn reads_piece(term: &Term, test: &impl Fn(usize) -> bool) -> bool {
    match term.kind() {
        _ if !term.reads().any_of(Reads::PIECES) => false,
        Kind::Register(
            Register::Cell(Locus::Piece(piece)) | Register::Coordinate(Locus::Piece(piece), _),
        ) => test(*piece),
        kind => kind.children().iter().any(|child| reads_piece(child, test)),
    }
}
