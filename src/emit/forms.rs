//! Chooses how a program holds its data. With no input at hand, a narrow form is taken only where
//! the program's own code shows that no input can tell the difference.

use hashbrown::HashSet;

use super::assemble::{Assembled, assemble};
use crate::driver::TOTAL_OUTGROWN;
use crate::ir::{Binary, Builder, Operand, Statement, Term, Width, each_statement};
use crate::lower::{InputGrid, NEVER};
use crate::rules::Rules;
use crate::techniques::{Technique, Techniques};

#[derive(Clone, Copy)]
pub struct Forms {
    /// As `Sizes::narrow_totals`.
    pub narrow_totals: bool,
    /// A cell takes a byte. The values from 254 up, and those below 0, are all held as 254.
    byte_board: bool,
    pub searches: Searches,
}

/// Which searches a program holds, from the most code to the least.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Searches {
    All,
    /// With only the techniques that save much and take little code.
    Basic,
    /// Of those, only the one that suits any input.
    General,
}

impl Forms {
    /// `None` if the rules are too large to lower.
    pub fn quickest(rules: &Rules, searches: Searches) -> Option<Self> {
        let trial = Self {
            narrow_totals: true,
            byte_board: false,
            searches,
        };
        let assembled = assemble(rules, trial)?;
        let is_wide = assembled.program.buffers[assembled.board.index()].width == Width::I64;
        let mut may_outgrow = false;
        each_of_program(&assembled, &mut |statement| {
            if let Statement::Fault(id) = statement {
                may_outgrow |= assembled.program.faults[id.index()].reason == TOTAL_OUTGROWN;
            }
        });
        Some(Self {
            narrow_totals: !may_outgrow,
            byte_board: is_wide && tells_only_bytes_apart(&assembled),
            ..trial
        })
    }

    pub fn techniques(self) -> Techniques {
        use Technique::{DenseIndex, Dominance, RayMarks, RecordIndex};
        let mut basic = Techniques::only(&[DenseIndex, Dominance, RayMarks, RecordIndex]);
        basic.eager = false;
        match self.searches {
            Searches::All => Techniques::default(),
            _ => basic,
        }
    }

    pub fn board<'a>(self, b: &'a Builder, any: InputGrid<'a>) -> InputGrid<'a> {
        if !self.byte_board {
            return any;
        }
        InputGrid {
            cells: b.array("board", Width::U8),
            margin: u8::MAX.into(),
            ..any
        }
    }
}

fn each_of_program<'p>(assembled: &'p Assembled, visit: &mut impl FnMut(&'p Statement)) {
    (assembled.program.functions.iter()).for_each(|it| each_statement(&it.body, visit));
}

/// Whether the program does nothing with a cell but compare it with the margin or with a small constant.
fn tells_only_bytes_apart(assembled: &Assembled) -> bool {
    use Binary::{Equal, Less, LessOrEqual, NotEqual};
    let (mut cells, mut holds) = (HashSet::new(), true);
    each_of_program(assembled, &mut |statement| {
        if let Statement::Let(var, Term::Load(buffer, _)) = *statement
            && buffer == assembled.board
        {
            cells.insert(var);
        }
    });
    each_of_program(assembled, &mut |statement| {
        let is_blind = match *statement {
            Statement::Let(
                _,
                Term::Binary(op, Operand::Constant(other), _)
                | Term::Binary(op, _, Operand::Constant(other)),
            ) => match op {
                Equal | NotEqual => other == NEVER || (0..254).contains(&other),
                Less | LessOrEqual => assembled.holds_chars && (0..254).contains(&other),
                _ => false,
            },
            _ => false,
        };
        statement.each_read(|var| holds &= is_blind || !cells.contains(&var));
    });
    let functions = assembled
        .program
        .functions
        .iter()
        .filter(|it| !it.body.is_empty());
    let mut results = functions
        .flat_map(|it| &it.results)
        .filter_map(|it| it.var());
    holds && !results.any(|var| cells.contains(&var))
}
