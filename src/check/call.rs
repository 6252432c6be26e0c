//! Calls of built-in functions and of the puzzle's own.

use super::builtin::{Predefined, predefined};
use super::checker::Checker;
use super::name::{Binding, needs_position};
use super::outline::Meaning;
use super::types::{FAULTY, Inferred, settle, typed};
use crate::diagnostic::{Diagnostic, Span};
use crate::plural::counted;
use crate::rules::{Expr, ExprKind, Fold, Primitive, Type};
use crate::syntax::tree::{Call, Name};

impl<'t> Checker<'t> {
    pub fn call(&mut self, call: &'t Call<'t>, span: Span) -> Inferred {
        if call.name.text == "needs" && self.binding("needs").is_none() {
            return self.needs(call, span);
        }
        let arguments = call.arguments.iter().map(|it| self.infer(it)).collect();
        match self.binding(call.name.text) {
            Some(Binding::Predefined(Predefined::Fold(fold))) => {
                self.fold(fold, call, arguments, span)
            }
            Some(Binding::Predefined(Predefined::Primitive(primitive))) => {
                self.primitive(primitive, call, arguments)
            }
            Some(Binding::Own(Meaning::Let(index))) => self.own_function(index, call, arguments),
            Some(Binding::Own(Meaning::Field(_))) => {
                self.faulty(needs_position(call.name, "(...)"))
            }
            Some(Binding::Own(Meaning::Unknown)) => FAULTY,
            Some(binding) => self.not_a_function(call.name, binding),
            None => self.faulty(self.unknown(call.name)),
        }
    }

    fn own_function(&mut self, index: usize, call: &'t Call<'t>, arguments: Vec<Expr>) -> Inferred {
        let function = Meaning::Let(index);
        let Some(parameters) = &self.outline.lets[index].parameters else {
            return self.not_a_function(call.name, Binding::Own(function));
        };
        if !self.takes(parameters.len(), call) {
            return FAULTY;
        }
        let types = arguments.iter().map(|it| it.ty.clone()).collect();
        self.consult(function, types, call.name)
            .map_or(FAULTY, |summary| {
                (
                    ExprKind::Call(summary.defined.index, arguments),
                    summary.defined.ty.clone(),
                )
            })
    }

    fn primitive(&mut self, primitive: Primitive, call: &Call, arguments: Vec<Expr>) -> Inferred {
        let (count, parameter, result) = match primitive {
            Primitive::Abs | Primitive::Popcount | Primitive::Sign => {
                (1, Type::Number, Type::Number)
            }
            Primitive::Gcd | Primitive::Lcm | Primitive::Pow | Primitive::Xor => {
                (2, Type::Number, Type::Number)
            }
            Primitive::Bit => (2, Type::Number, Type::Truth),
            Primitive::Manhattan => (2, Type::Position, Type::Number),
            Primitive::Lower | Primitive::Upper => (1, Type::Char, Type::Char),
            Primitive::Left | Primitive::Right => (1, Type::Position, Type::Position),
            Primitive::Leaps => (2, Type::Number, Type::cells()),
            _ => return self.list_function(primitive, call, arguments),
        };
        if primitive == Primitive::Leaps {
            self.require_flat(call.name);
        }
        if self.takes(count, call) {
            for argument in &arguments {
                self.demand(argument, &parameter);
            }
        }
        (ExprKind::Apply(primitive, arguments), result)
    }

    fn fold(
        &mut self,
        fold: Fold,
        call: &'t Call<'t>,
        arguments: Vec<Expr>,
        span: Span,
    ) -> Inferred {
        let items = match <[Expr; 1]>::try_from(arguments) {
            Ok([list]) => list,
            Err(values) if matches!(fold, Fold::Min | Fold::Max) && !values.is_empty() => {
                self.gather(values, span)
            }
            Err(_) => {
                let Name { text, span } = call.name;
                let hint = format!("write `{text}([a, b])` or `{text}(E for x in LIST)`");
                let error = Diagnostic::error(format!("`{text}` takes one list"));
                return self.faulty(error.at(span, "").hint(hint));
            }
        };
        if let (Fold::Count, ExprKind::Comprehension(list)) = (fold, &items.kind)
            && items.ty.item() == Some(&Type::Truth)
            && !matches!(list.item.kind, ExprKind::Local(_))
        {
            let doubt = Diagnostic::warning("`count` counts every item, true or not")
                .at(list.item.span, "this makes no difference")
                .hint("to count where it holds, write `count(x for x in LIST where CONDITION)`");
            self.doubt(doubt);
        }
        let mut ty = self.folded(fold, &items);
        let otherwise = call.otherwise.as_ref().map(|otherwise| {
            let mut otherwise = self.infer(otherwise);
            settle(&mut otherwise, &ty);
            let joined = match fold {
                Fold::First => self.join("the items and `else`", &ty, &otherwise),
                _ => self
                    .demand(&otherwise, &ty)
                    .then(|| ty.unify(&otherwise.ty))
                    .flatten(),
            };
            ty = joined.unwrap_or(Type::Any);
            Box::new(otherwise)
        });
        let items = Box::new(items);
        (
            ExprKind::Fold {
                fold,
                items,
                otherwise,
            },
            ty,
        )
    }

    /// The list that `min(a, b)` goes over.
    fn gather(&mut self, values: Vec<Expr>, span: Span) -> Expr {
        let mut item = Type::Any;
        for value in &values {
            if !value.ty.is_ordered() {
                self.mismatch("a number or a char", value, None);
            } else if self.demand(value, &item) && item == Type::Any {
                item = value.ty.clone();
            }
        }
        typed((ExprKind::List(values), Type::list(item)), span)
    }

    fn folded(&mut self, fold: Fold, items: &Expr) -> Type {
        let item = self.as_list(items);
        let (fits, wanted, result) = match fold {
            Fold::Count => return Type::Number,
            Fold::First => return item,
            Fold::Sum => (item.fits(&Type::Number), "numbers", Type::Number),
            Fold::All | Fold::Some => (item.fits(&Type::Truth), "conditions", Type::Truth),
            Fold::Min | Fold::Max => (item.is_ordered(), "numbers or chars", item.clone()),
        };
        if fits {
            return result;
        }
        let hint = match (fold, item) {
            (Fold::All | Fold::Some, _) => {
                Some("the condition comes first: `all(CONDITION for x in LIST)`")
            }
            (Fold::Sum, Type::Truth) => Some("write `count(x for x in LIST where CONDITION)`"),
            (Fold::Sum, Type::Char) => Some("a digit's value is `c - '0'`"),
            _ => None,
        };
        self.mismatch(
            &format!("a list of {wanted}"),
            items,
            hint.map(str::to_owned),
        );
        Type::Any
    }

    /// Whether a call has this many arguments, and no `else`.
    pub fn takes(&mut self, count: usize, call: &Call) -> bool {
        let Name { text, span } = call.name;
        let error = if let Some(otherwise) = &call.otherwise {
            Diagnostic::error(format!("`{text}` takes no `else`"))
                .at(otherwise.span, "")
                .hint("`else` is for `first`, `min` and the like, when their list is empty")
        } else if call.arguments.len() != count {
            Diagnostic::error(format!("`{text}` takes {}", counted(count, "argument")))
                .at(span, format!("given {}", call.arguments.len()))
        } else {
            return true;
        };
        self.error(error);
        false
    }

    fn not_a_function(&mut self, Name { text, span }: Name, binding: Binding) -> Inferred {
        let error = Diagnostic::error(format!("`{text}` is not a function")).at(span, "");
        self.faulty(match (binding, predefined(text)) {
            (_, Some(Predefined::Fold(_) | Predefined::Primitive(_))) => error.hint(format!(
                "this puzzle's own `{text}` hides the built-in one; rename it"
            )),
            _ => error.hint(format!(
                "to index it write `{text}[...]`, and to multiply, `{text} * (...)`"
            )),
        })
    }
}
