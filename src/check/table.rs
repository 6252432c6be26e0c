//! Tables, whose entries may read one another.

use super::checker::Checker;
use super::definition::Defined;
use super::outline::Meaning;
use super::scope::{Need, Scope};
use super::types::{FAULTY, Inferred, settle};
use crate::diagnostic::Diagnostic;
use crate::rules::{ExprKind, Table, Type};
use crate::syntax::tree::{Expr, Name};

/// Each round learns at least one more level of lists, and those are capped lower.
const MOST_ROUNDS: usize = 20;

impl<'t> Checker<'t> {
    /// Its own entries first fit anywhere, and then have the type that this gave, until that is stable.
    pub fn define_table(&mut self, index: usize) -> Defined {
        let written = self.outline.tables[index];
        let key = self.within(Scope::Fixed("a table's list"), |this| {
            this.index_list(&written.index)
        });
        let own_entry = Need::OwnEntry(index);
        let known = self.table_types.get(&index);
        let mut guess = known.map_or(Type::Any, |(_, entry)| entry.clone());
        let mark = self.mark();
        let mut rounds = 0;
        let mut value = loop {
            self.table_types
                .insert(index, (key.ty.clone(), guess.clone()));
            let value = self.within(Scope::Table(index), |this| this.infer(&written.value));
            rounds += 1;
            if !self.has_read(own_entry) || value.ty == guess {
                break value;
            }
            if rounds == MOST_ROUNDS {
                guess = Type::Any;
                break value;
            }
            guess = value.ty;
            self.take_back(&mark);
        };

        let reads_itself = self.has_read(own_entry);
        if reads_itself && guess == Type::Any && !self.has_failed() {
            let error =
                Diagnostic::error(format!("nothing says what `{}` holds", written.name.text));
            let hint = "give some entries a value that does not read the table: `if i == 0 then 1 else ...`";
            self.error(error.at(written.value.span, "").hint(hint));
        }
        settle(&mut value, &guess);
        // Those `let`s were summed up before it was known what the table reads.
        self.forget_summaries(&mark, |it| {
            it.reads.iter().any(|read| read.need == own_entry)
        });
        self.frame.reads.retain(|read| read.need != own_entry);
        self.forget_cells();

        let defined = Defined::keyed(
            index,
            key.ty.clone(),
            self.list_of(value.ty.clone(), value.span),
        );
        let Name { text, span } = written.name;
        let table = Table {
            name: text.into(),
            span,
            index: key,
            value,
            reads_itself,
        };
        self.declared.tables.push((index, table));
        defined
    }

    pub fn table_entry(&mut self, index: usize, name: Name<'t>, key: &'t Expr<'t>) -> Inferred {
        let meaning = Meaning::Table(index);
        let types = match self.table_types.get(&index).cloned() {
            Some(types) if self.opened_at(meaning).is_some() => {
                self.read(Need::OwnEntry(index), name.span);
                Some(types)
            }
            _ => self.consult(meaning, Vec::new(), name).map(|summary| {
                let Defined { key, ty, .. } = &summary.defined;
                (key.clone(), ty.item().cloned().unwrap_or(Type::Any))
            }),
        };
        let Some((key_type, entry)) = types else {
            return FAULTY;
        };
        (
            ExprKind::Entry(index, self.expect(key, &key_type).into()),
            entry,
        )
    }
}
