//! `for NAME in LIST where CONDITION`, wherever it stands.

use super::checker::Checker;
use super::types::Inferred;
use crate::diagnostic::Span;
use crate::rules::{Comprehension, ExprKind, Generator, Type};
use crate::syntax::tree::{self, Name};

impl<'t> Checker<'t> {
    pub fn bind(&mut self, name: Name<'t>, ty: Type) {
        self.note_type(name.span, &ty);
        self.frame.locals.push((name, ty));
    }

    /// Checks a generator, and leaves its name bound.
    pub fn generator(&mut self, written: &'t tree::Generator<'t>) -> Generator {
        let (source, ty) = self.list(&written.source);
        self.bind(written.variable, ty.clone());
        Generator {
            name: written.variable.text.into(),
            ty,
            source,
            filter: written.filter.as_ref().map(|filter| self.truth(filter)),
        }
    }

    /// As `generator`, where the items must be told apart: the index of an array or a table, or a choice.
    pub fn index_list(&mut self, written: &'t tree::Generator<'t>) -> Generator {
        let generator = self.generator(written);
        self.require_one_type(&generator.source);
        generator
    }

    /// Checks something with the names of some generators bound.
    pub fn for_each<T>(
        &mut self,
        written: &'t [tree::Generator<'t>],
        mut each: impl FnMut(&mut Self, &'t tree::Generator<'t>) -> Generator,
        body: impl FnOnce(&mut Self) -> T,
    ) -> (Vec<Generator>, T) {
        let (locals, depth) = (self.frame.locals.len(), self.depth);
        let mut generators = Vec::new();
        for (index, generator) in written.iter().enumerate() {
            // Whatever runs them recurses once for each.
            self.depth = depth + index;
            generators.push(each(self, generator));
        }
        let body = body(self);
        self.depth = depth;
        self.frame.locals.truncate(locals);
        (generators, body)
    }

    pub fn comprehension(&mut self, parts: &'t tree::Comprehension<'t>, span: Span) -> Inferred {
        let (generators, item) = self.for_each(&parts.generators, Self::generator, |this| {
            this.infer(&parts.item)
        });
        let ty = self.list_of(item.ty.clone(), span);
        (
            ExprKind::Comprehension(Box::new(Comprehension { item, generators })),
            ty,
        )
    }
}
