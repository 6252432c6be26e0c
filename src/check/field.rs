//! Fields of distances, of regions and of arrivals.

use super::checker::Checker;
use super::definition::Defined;
use super::name::Binding;
use super::outline::Meaning;
use super::scope::{Actor, Need, Read, Scope};
use super::types::{FAULTY, Inferred};
use crate::diagnostic::Diagnostic;
use crate::rules::*;
use crate::syntax::tree::{self, Name};

/// A field as an expression names it, with any arguments.
pub struct FieldUse<'t> {
    index: usize,
    name: Name<'t>,
    call: Option<&'t tree::Call<'t>>,
}

impl<'t> Checker<'t> {
    pub fn define_field(&mut self, field: &'t tree::Field<'t>, arguments: &[Type]) -> Defined {
        let parameters = self.bind_parameters(&field.parameters, arguments);
        let (kind, place, clauses) = match &field.kind {
            tree::FieldKind::Distance(place, clauses) => (FieldKind::Distance, place, clauses),
            tree::FieldKind::Regions(place, clauses) => (FieldKind::Regions, place, clauses),
            tree::FieldKind::Arrival { key, condition } => {
                return self.define_arrival(field, key, condition.as_ref());
            }
        };
        if kind == FieldKind::Regions
            && let Some(cost) = clauses.iter().find(|it| it.keyword == "cost")
        {
            let error = Diagnostic::error("`cost` has no place in regions");
            self.error(
                error
                    .at(cost.span, "")
                    .hint("an `if` says which cells are joined"),
            );
        }
        let Name { text, span } = field.name;
        let game = Game {
            start: Some(self.within(Scope::Fixed("a field"), |this| this.cells(place))),
            moves: vec![self.movement(field.name, clauses, Actor::Field)],
            totals: vec![Total::least_cost(span)],
            cost_total: Some(0),
            ..Game::default()
        };
        self.forget_cells();
        self.rules.fields.push(Field {
            name: text.into(),
            parameters,
            kind,
            game,
        });
        Defined::keyed(self.rules.fields.len() - 1, Type::Position, Type::Number)
    }

    fn define_arrival(
        &mut self,
        field: &tree::Field,
        key: &'t tree::Expr<'t>,
        condition: Option<&'t tree::Expr<'t>>,
    ) -> Defined {
        if let Some(parameter) = field.parameters.first() {
            let error = Diagnostic::error("an `arrival of` field takes no argument");
            let hint = "put it into the key, as in `arrival of town * K + k`";
            self.error(error.at(parameter.span, "").hint(hint));
        }
        let scope = Scope::State("`arrival of`");
        let key = self.within(scope, |this| this.infer(key));
        let mut key_type = key.ty.clone();
        if !matches!(key_type, Type::Any | Type::Number | Type::Position) {
            let hint = self.conversion_hint(&key, &Type::Position);
            self.mismatch("a number or a position", &key, hint);
            key_type = Type::Any;
        }
        let condition = condition.map(|it| self.within(scope, |this| this.truth(it)));
        // The search reads all that, and not whoever reads the field.
        self.frame.reads.clear();
        let arrivals = &mut self.rules.answer.arrivals;
        arrivals.push(ArrivalField {
            name: field.name.text.into(),
            key,
            condition,
        });
        Defined::keyed(arrivals.len() - 1, key_type, Type::Number)
    }

    pub fn field_use(&self, expr: &'t tree::Expr<'t>) -> Option<FieldUse<'t>> {
        let (name, call) = match &expr.kind {
            &tree::ExprKind::Name(text) => (
                Name {
                    text,
                    span: expr.span,
                },
                None,
            ),
            tree::ExprKind::Call(call) => (call.name, Some(&**call)),
            _ => return None,
        };
        match self.binding(name.text)? {
            Binding::Own(Meaning::Field(index)) => Some(FieldUse { index, name, call }),
            _ => None,
        }
    }

    /// Its index in the rules, the type of its key, and its arguments.
    fn consult_field(&mut self, used: &FieldUse<'t>) -> Option<(usize, Type, Vec<Expr>)> {
        let (field, name) = (self.outline.fields[used.index], used.name);
        let meaning = Meaning::Field(used.index);
        self.mentioned.insert(meaning);
        let arguments: Vec<_> = match used.call {
            Some(call) if self.takes(field.parameters.len(), call) => {
                call.arguments.iter().map(|it| self.infer(it)).collect()
            }
            Some(_) => return None,
            None if field.parameters.is_empty() => Vec::new(),
            None => {
                let error =
                    Diagnostic::error(format!("`{}` is one field for each argument", name.text));
                self.error(
                    error
                        .at(name.span, "")
                        .hint(format!("write `{}(...)[p]`", name.text)),
                );
                return None;
            }
        };
        if let tree::FieldKind::Arrival { .. } = field.kind {
            self.read(Need::ArrivalOf, name.span);
        } else {
            self.rest_on_terrain(name);
            self.read(Need::Field, name.span);
        }
        let types = arguments.iter().map(|it| it.ty.clone()).collect();
        let summary = self.consult(meaning, types, name)?;
        Some((
            summary.defined.index,
            summary.defined.key.clone(),
            arguments,
        ))
    }

    pub fn field_lookup(&mut self, used: &FieldUse<'t>, key: &'t tree::Expr<'t>) -> Inferred {
        let consulted = self.consult_field(used);
        let key = self.infer(key);
        let Some((index, _, arguments)) = consulted.filter(|(_, ty, _)| self.demand(&key, ty))
        else {
            return FAULTY;
        };
        let kind = match self.outline.fields[used.index].kind {
            tree::FieldKind::Arrival { .. } => ExprKind::ArrivalOf(index, key.into()),
            _ if arguments.is_empty() => ExprKind::Lookup(Grid::Field(index), key.into()),
            _ => ExprKind::FieldLookup(index, arguments, key.into()),
        };
        (kind, Type::Number)
    }

    pub fn field_property(&mut self, used: &FieldUse<'t>, name: Name) -> Inferred {
        let field = self.outline.fields[used.index];
        let hint = match field.kind {
            tree::FieldKind::Regions(..) if name.text == "parts" => {
                return self
                    .consult_field(used)
                    .map_or(FAULTY, |(index, _, arguments)| {
                        (
                            ExprKind::Regions(index, arguments),
                            Type::list(Type::cells()),
                        )
                    });
            }
            tree::FieldKind::Regions(..) => "`.parts` lists its regions".into(),
            _ => format!(
                "read it one cell at a time, as `{}[p]`; only regions have `.parts`",
                used.name.text
            ),
        };
        let error = Diagnostic::error(format!("this field has no `.{}`", name.text));
        self.faulty(error.at(name.span, "").hint(hint))
    }

    /// With a goal, `arrival` is `arrival of here`, which keeps the search going past the best solution.
    pub fn arrival_lookup(&mut self, position: Expr) -> ExprKind {
        if !self.outline.has_goal {
            return ExprKind::Lookup(Grid::Arrival, position.into());
        }
        let (name, span) = ("arrival", position.span);
        let arrivals = &mut self.rules.answer.arrivals;
        let index = arrivals
            .iter()
            .position(|it| it.name == name)
            .unwrap_or_else(|| {
                let here = Expr::new(ExprKind::Context(Context::Here), Type::Position, span);
                let cells = Expr::new(ExprKind::Builtin(Builtin::Cells), Type::cells(), span);
                let on_board = ExprKind::Binary(BinaryOp::On, here.clone().into(), cells.into());
                let condition = Some(Expr::new(on_board, Type::Truth, span));
                arrivals.push(ArrivalField {
                    name: name.into(),
                    key: here,
                    condition,
                });
                arrivals.len() - 1
            });
        ExprKind::ArrivalOf(index, position.into())
    }

    pub fn doubt_field(&mut self, scope: Scope, read: Read) {
        if self.outline.board_changes
            && matches!(scope, Scope::Move(actor, _) if actor != Actor::Field)
        {
            let message = format!(
                "`{}` does not follow the board as it changes",
                self.text(read.origin)
            );
            let hint = "a field is worked out once, on the board as it was input; `connected(p, PLACE)` follows it";
            self.doubt(Diagnostic::warning(message).at(read.span, "").hint(hint));
        }
    }
}
