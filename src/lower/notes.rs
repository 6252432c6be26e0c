//! Which techniques a program uses, and what kept the others off.

use super::Lowering;
use crate::diagnostic::Span;
use crate::ir::{Interval, Var};
use crate::techniques::{Declined, Technique};

#[derive(Clone, Default)]
pub struct Notes {
    pub used: Vec<Used>,
    pub declined: Vec<Declined>,
}

#[derive(Clone)]
pub struct Used {
    pub technique: Technique,
    /// What was proved from the rules, in the author's terms.
    pub fact: String,
    /// Not 0 after a run that has used it. With none, every run does.
    pub flag: Option<Var>,
}

impl Lowering<'_> {
    pub fn may_use(&self, technique: Technique) -> bool {
        self.techniques.has(technique)
    }

    pub fn note_used(&self, technique: Technique, fact: impl Into<String>) {
        self.used(technique, fact.into(), || None);
    }

    /// For a technique that a run has used only if it comes to this place in the program.
    pub fn note_used_here(&self, technique: Technique, fact: impl Into<String>) {
        let flag = || Some(self.b.global("is_used", Interval::TRUTH).var());
        if let Some(flag) = self.used(technique, fact.into(), flag) {
            self.b.int(crate::ir::Operand::Var(flag)).set(1);
        }
    }

    fn used(
        &self,
        technique: Technique,
        fact: String,
        flag: impl FnOnce() -> Option<Var>,
    ) -> Option<Var> {
        let used = &mut self.notes.borrow_mut().used;
        let is_same = |it: &&Used| it.technique == technique && it.fact == fact;
        if let Some(known) = used.iter().find(is_same) {
            return known.flag;
        }
        let flag = flag();
        used.push(Used {
            technique,
            fact,
            flag,
        });
        flag
    }

    /// `why` says what is lost, and what in `clause` prevents it.
    pub fn note_declined(&self, why: impl Into<String>, clause: Span) {
        let (known, why) = (&mut self.notes.borrow_mut().declined, why.into());
        let declined = Declined { why, clause };
        if !known.contains(&declined) {
            known.push(declined);
        }
    }
}
