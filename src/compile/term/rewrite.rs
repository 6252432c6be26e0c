//! Replaces parts of a term.

use super::{Kind, Loop, Term};

impl Term {
    /// Offers each part that `matters` to `replace`, from the leaves up.
    pub fn rewritten(
        &self,
        matters: &impl Fn(&Self) -> bool,
        replace: &impl Fn(&Self) -> Option<Self>,
    ) -> Self {
        if !matters(self) {
            return self.clone();
        }
        let part = |part: &Self| part.rewritten(matters, replace);
        let rebuilt = match self.kind() {
            Kind::Constant(_) | Kind::Fault | Kind::Register(_) => self.clone(),
            Kind::Map(mapping, argument) => Self::new(Kind::Map(mapping.clone(), part(argument))),
            Kind::Binary(op, a, b) => Self::new(Kind::Binary(*op, part(a), part(b))),
            Kind::If(condition, then, otherwise) => {
                Self::new(Kind::If(part(condition), part(then), part(otherwise)))
            }
            Kind::CellAt(shape, coordinates) => {
                Self::new(Kind::CellAt(*shape, coordinates.each_ref().map(part)))
            }
            Kind::Reduce {
                reducer,
                over,
                guard,
                item,
                seed,
            } => Self::new(Kind::Reduce {
                reducer: *reducer,
                over: match over {
                    Loop::Path => Loop::Path,
                    Loop::Range {
                        variable,
                        low,
                        high,
                    } => Loop::Range {
                        variable: *variable,
                        low: part(low),
                        high: part(high),
                    },
                },
                guard: part(guard),
                item: part(item),
                seed: part(seed),
            }),
        };
        replace(&rebuilt).unwrap_or(rebuilt)
    }
}
