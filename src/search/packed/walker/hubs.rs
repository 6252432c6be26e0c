//! Jumps that lead to the same cells from many cells, as portals do.
//!
//! If nothing reads where such a jump began, the cheapest sources make all the jumps that matter.
//! Two are needed, because the first cannot enter its own cell.

use hashbrown::HashMap;

use crate::compile::program::{self, GeometryCode, MoveCode};
use crate::compile::term::Term;
use crate::compile::{Formula, Frame, Program, Reads};

/// Smaller groups are quicker to go through again than to look up.
const SMALL_GROUP: usize = 16;
const MAX_GROUPS: usize = 1 << 18;

/// The groups of targets that one move has had.
pub struct Hubs {
    /// All that the targets read of the cell left.
    selectors: Vec<Formula>,
    /// By slots and selectors: the sorted targets once two sources have jumped, and none after one.
    groups: HashMap<Vec<i64>, Vec<[i64; 1]>>,
    key: Vec<i64>,
    least_size: usize,
}

impl Hubs {
    /// `None` unless the move is a `goto` whose outcome does not depend on where it began.
    pub fn new(program: &Program, code: &MoveCode, eager: bool) -> Option<Self> {
        let GeometryCode::Goto(targets) = &code.geometry else {
            return None;
        };
        let later = code
            .landing_terms()
            .into_iter()
            .chain(program.state_terms());
        let onto = code.onto.iter().map(|onto| &onto.term);
        if program::reads(later.chain(onto)).any_of(Reads::FROM | Reads::DIR) {
            return None;
        }
        let (mut selectors, mut pending) = (Vec::new(), targets.terms().collect::<Vec<&Term>>());
        while let Some(term) = pending.pop() {
            if !term.reads().only(Reads::FROM | Reads::SLOTS) {
                pending.extend(term.kind().children());
            } else if term.reads().any_of(Reads::FROM) {
                selectors.push(program.assembler.formula(term.clone()));
            }
        }
        Some(Self {
            selectors,
            groups: HashMap::new(),
            key: Vec::new(),
            least_size: if eager { 0 } else { SMALL_GROUP },
        })
    }

    /// If two sources have made this state's jumps: whether `cell` is among their targets.
    pub fn recall(&mut self, frame: &mut Frame, cell: i64) -> Option<bool> {
        if self.groups.is_empty() {
            return None;
        }
        self.read_key(frame)?;
        let targets = self
            .groups
            .get(&self.key)
            .filter(|targets| !targets.is_empty())?;
        Some(targets.binary_search(&[cell]).is_ok())
    }

    /// Notes that this state has jumped to each of the sorted `targets`.
    pub fn record(&mut self, frame: &mut Frame, targets: &[[i64; 1]]) {
        if targets.len() < self.least_size || self.read_key(frame).is_none() {
            return;
        }
        if let Some(known) = self.groups.get_mut(&self.key) {
            known.extend(targets);
        } else if self.groups.len() < MAX_GROUPS {
            self.groups.insert(self.key.clone(), Vec::new());
        }
    }

    /// `None` if a selector fails, which is no fault: the targets need not evaluate it.
    fn read_key(&mut self, frame: &mut Frame) -> Option<()> {
        let had_faulted = frame.faulted;
        self.key.clear();
        self.key.extend(frame.slots());
        self.key
            .extend(self.selectors.iter().map(|selector| selector.value(frame)));
        (!std::mem::replace(&mut frame.faulted, had_faulted)).then_some(())
    }
}
