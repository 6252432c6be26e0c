//! What the rules can learn of a piece besides its shape and where it is: its label, and its place
//! in its statement's list.
//!
//! Exchange two pieces of one list, and every value stays the same but for those two names and the
//! order of some lists. So the order shows only where such a list is indexed, compared or the like.

use hashbrown::HashMap;

use crate::diagnostic::Span;
use crate::rules::{
    BinaryOp, Context, Expr, ExprKind, Fold, Generator, Parts, Primitive, Property, Rules, Type,
};

/// Groups are the bits of a word. The last stands for all beyond.
pub(super) type Groups = u64;

/// What is known of a value.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(super) struct Flow {
    /// Those whose pieces it may hold.
    pub holds: Groups,
    /// Those whose numbering may decide the order of its lists.
    pub ordered_by: Groups,
}

/// The values of the names that a rule binds.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub(super) struct Names {
    pub locals: Vec<Flow>,
    pub mover: Flow,
    pub pushed: Flow,
}

pub(super) struct Numbering<'r> {
    pub rules: &'r Rules,
    /// By group, the first clause that depends on the order of its pieces, and on their labels.
    pub order: Vec<Option<Span>>,
    pub label: Vec<Option<Span>>,
    known: HashMap<(*const Expr, Names), Flow>,
}

pub(super) fn bit(group: usize) -> Groups {
    1 << group.min(63)
}

fn note(clauses: &mut [Option<Span>], groups: Groups, span: Span) {
    for (group, clause) in clauses.iter_mut().enumerate() {
        if groups & bit(group) != 0 {
            clause.get_or_insert(span);
        }
    }
}

pub(super) fn has_pieces(ty: &Type) -> bool {
    ty.parts().is_some_and(|parts| parts.has(Parts::PIECE))
}

impl Flow {
    pub fn with(self, other: Self) -> Self {
        Self {
            holds: self.holds | other.holds,
            ordered_by: self.ordered_by | other.ordered_by,
        }
    }

    /// Leaves out what a value of this type cannot have.
    fn of_type(self, ty: &Type) -> Self {
        let is_move = matches!(ty.core().0, Type::Record(Rules::MOVE_RECORD));
        let has_order = is_move || matches!(ty, Type::List(_) | Type::Mixed(_) | Type::String);
        Self {
            holds: if is_move || has_pieces(ty) {
                self.holds
            } else {
                0
            },
            ordered_by: if has_order { self.ordered_by } else { 0 },
        }
    }
}

impl<'r> Numbering<'r> {
    pub fn new(rules: &'r Rules) -> Self {
        let unread = vec![None; rules.game.groups.len()];
        Self {
            rules,
            order: unread.clone(),
            label: unread,
            known: HashMap::new(),
        }
    }

    pub fn note_order(&mut self, groups: Groups, span: Span) {
        note(&mut self.order, groups, span);
    }

    /// For a value of which everything counts.
    pub fn exact(&mut self, expr: &'r Expr, names: &Names) -> Flow {
        let flow = self.flow(expr, names);
        self.note_order(flow.ordered_by, expr.span);
        flow
    }

    /// For a list of whose items everything counts, but not their order.
    pub fn as_set(&mut self, expr: &'r Expr, names: &Names) -> Flow {
        let is_nested = |item: &Type| item.item().is_some() || matches!(item, Type::Record(_));
        match expr.ty.item() {
            Some(item) if is_nested(item) => self.exact(expr, names),
            _ => self.flow(expr, names),
        }
    }

    /// Adds their variables to `names`, and gives the groups that may decide their order.
    pub fn bind(&mut self, generators: &'r [Generator], names: &mut Names) -> Groups {
        generators.iter().fold(0, |ordered_by, generator| {
            let source = self.flow(&generator.source, names);
            names.locals.push(source.of_type(&generator.ty));
            generator
                .filter
                .iter()
                .for_each(|filter| _ = self.flow(filter, names));
            ordered_by | source.ordered_by
        })
    }

    pub fn flow(&mut self, expr: &'r Expr, names: &Names) -> Flow {
        self.unfiltered(expr, names).of_type(&expr.ty)
    }

    fn definition(&mut self, body: &'r Expr, names: Names) -> Flow {
        let key = (std::ptr::from_ref(body), names);
        if let Some(&flow) = self.known.get(&key) {
            return flow;
        }
        let flow = self.flow(body, &key.1);
        self.known.insert(key, flow);
        flow
    }

    fn children(
        &mut self,
        expr: &'r Expr,
        names: &Names,
        read: fn(&mut Self, &'r Expr, &Names) -> Flow,
    ) -> Flow {
        let children = expr.children().into_iter();
        children.fold(Flow::default(), |all, child| {
            all.with(read(self, child, names))
        })
    }

    fn unfiltered(&mut self, expr: &'r Expr, names: &Names) -> Flow {
        use ExprKind as Kind;
        let rules = self.rules;
        match &expr.kind {
            &Kind::Group(group) => Flow {
                holds: bit(group),
                ordered_by: bit(group),
            },
            &Kind::Local(index) => names.locals[index],
            Kind::Context(Context::Mover) => names.mover,
            Kind::Context(Context::Pushed | Context::Played) => names.pushed,
            &Kind::Constant(index) => {
                self.definition(&rules.constants[index].value, Names::default())
            }
            Kind::Call(function, arguments) => {
                let locals = arguments.iter().map(|it| self.flow(it, names)).collect();
                self.definition(
                    &rules.functions[*function].body,
                    Names {
                        locals,
                        ..names.clone()
                    },
                )
            }
            // A table may read itself, so it is not followed.
            Kind::Table(_) | Kind::Entry(..) => {
                let holds = self.children(expr, names, Self::exact).holds
                    | super::alike::named_groups(rules, expr);
                self.note_order(holds, expr.span);
                Flow {
                    holds,
                    ordered_by: 0,
                }
            }
            Kind::FieldLookup(..) | Kind::Regions(..) => {
                let holds = self.children(expr, names, Self::exact).holds;
                self.note_order(holds, expr.span);
                Flow::default()
            }
            Kind::Comprehension(parts) => {
                let mut names = names.clone();
                let ordered_by = self.bind(&parts.generators, &mut names);
                self.flow(&parts.item, &names).with(Flow {
                    holds: 0,
                    ordered_by,
                })
            }
            Kind::Property(owner, Property::Label) => {
                let holds = self.flow(owner, names).holds;
                note(&mut self.label, holds, expr.span);
                Flow::default()
            }
            Kind::Binary(BinaryOp::In, item, list) => {
                self.exact(item, names).with(self.as_set(list, names))
            }
            Kind::Apply(Primitive::Distinct, _) => self.children(expr, names, Self::as_set),
            Kind::Apply(Primitive::Sorted | Primitive::Connected | Primitive::CellsOf, _) => {
                self.children(expr, names, Self::flow);
                Flow::default()
            }
            Kind::List(_)
            | Kind::If(..)
            | Kind::Property(..)
            | Kind::Binary(BinaryOp::On | BinaryOp::Touches, ..)
            | Kind::Apply(Primitive::Concat | Primitive::Reversed, _) => {
                self.children(expr, names, Self::flow)
            }
            Kind::Fold { fold, .. } if *fold != Fold::First => {
                self.children(expr, names, Self::flow)
            }
            _ => {
                let flow = self.children(expr, names, Self::flow);
                self.note_order(flow.ordered_by, expr.span);
                flow
            }
        }
    }
}
