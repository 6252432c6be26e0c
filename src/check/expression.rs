//! Finds the type of an expression.

use super::builtin::Predefined;
use super::checker::Checker;
use super::name::Binding;
use super::outline::Meaning;
use super::scope::Need;
use super::types::{FAULTY, Inferred, Type, Typed};
use crate::diagnostic::{Diagnostic, Span};
use crate::position::Axis;
use crate::rules::{Builtin, Comprehension, ExprKind, Grid, Property};
use crate::syntax::tree::{self, Expr, Name};
use crate::syntax::wording::{did_you_mean, one_of, too_large};

/// Lists inside one another. Functions could otherwise double the depth at each call.
const MOST_LISTS: usize = 16;

impl<'t> Checker<'t> {
    pub fn infer(&mut self, expr: &'t Expr<'t>) -> Typed {
        let mut inferred = FAULTY;
        if self.reach(1, expr.span) {
            self.depth += 1;
            inferred = self.infer_kind(expr);
            self.depth -= 1;
        }
        Typed::new(inferred, expr.span)
    }

    fn infer_kind(&mut self, expr: &'t Expr<'t>) -> Inferred {
        let span = expr.span;
        match &expr.kind {
            &tree::ExprKind::Number(number) => self.number(number, span),
            &tree::ExprKind::Char(c) => (ExprKind::Char(c), Type::Char),
            &tree::ExprKind::Truth(truth) => (ExprKind::Truth(truth), Type::Truth),
            &tree::ExprKind::Name(text) => self.name(Name { text, span }),
            tree::ExprKind::Position(coordinates) => self.position(coordinates, span),
            tree::ExprKind::List(items) => self.list_literal(items, span),
            tree::ExprKind::Range(low, high) => self.range(low, high),
            tree::ExprKind::Comprehension(parts) => self.comprehension(parts, span),
            tree::ExprKind::Negate(operand) => self.negate(operand),
            tree::ExprKind::Not(operand) => self.not(operand),
            tree::ExprKind::At(place) => self.at(place, span),
            tree::ExprKind::Binary(op, left, right) => self.binary(*op, left, right),
            tree::ExprKind::If(condition, one, other) => self.conditional(condition, one, other),
            tree::ExprKind::Index(list, index) => self.index(list, index),
            tree::ExprKind::Property(owner, name) => self.property(owner, *name, span),
            tree::ExprKind::Call(call) => self.call(call, span),
        }
    }

    fn number(&mut self, number: i128, span: Span) -> Inferred {
        match number.try_into() {
            Ok(number) => (ExprKind::Number(number), Type::Number),
            Err(_) => self.faulty(too_large(span)),
        }
    }

    fn position(&mut self, coordinates: &'t [Expr<'t>], span: Span) -> Inferred {
        let (wanted, hint) = if self.outline.has_floors() {
            (3, "this board has floors: write `(floor, row, col)`")
        } else {
            (2, "write `(row, col)`; a list takes square brackets")
        };
        if coordinates.len() != wanted {
            let message = format!("a position has {wanted} coordinates here");
            let found = format!("this has {}", coordinates.len());
            return self.faulty(Diagnostic::error(message).at(span, found).hint(hint));
        }
        let numbers = coordinates.iter().map(|it| self.expect(it, &Type::Number));
        (ExprKind::Position(numbers.collect()), Type::Position)
    }

    fn list_literal(&mut self, items: &'t [Expr<'t>], span: Span) -> Inferred {
        let mut ty = Some(Type::Any);
        let mut checked = Vec::with_capacity(items.len());
        for item in items {
            let item = self.infer(item);
            ty = ty.and_then(|so_far| self.join("a list's items", &so_far, &item));
            checked.push(item.expr);
        }
        let ty = ty.map_or(Type::Any, |item| self.list_of(item, span));
        (ExprKind::List(checked), ty)
    }

    fn list_of(&mut self, item: Type, span: Span) -> Type {
        if item.core().1 < MOST_LISTS {
            return Type::list(item);
        }
        let message = format!("lists lie more than {MOST_LISTS} deep in one another");
        self.faulty(Diagnostic::error(message).at(span, "")).1
    }

    fn comprehension(&mut self, parts: &'t tree::Comprehension<'t>, span: Span) -> Inferred {
        let (source, variable) = self.list(&parts.source);
        self.frame
            .locals
            .push((parts.variable.text, variable.clone()));
        let filter = parts.filter.as_ref().map(|filter| self.truth(filter));
        let Typed { expr: item, ty } = self.infer(&parts.item);
        self.frame.locals.pop();
        let checked = Box::new(Comprehension {
            item,
            generators: vec![crate::rules::Generator {
                name: parts.variable.text.into(),
                ty: variable,
                source,
                filter,
            }],
        });
        (ExprKind::Comprehension(checked), self.list_of(ty, span))
    }

    fn conditional(
        &mut self,
        condition: &'t Expr<'t>,
        one: &'t Expr<'t>,
        other: &'t Expr<'t>,
    ) -> Inferred {
        let condition = self.truth(condition);
        let (one, other) = (self.infer(one), self.infer(other));
        let ty = self.join("`then` and `else`", &one.ty, &other);
        let kind = ExprKind::If(condition.into(), one.expr.into(), other.expr.into());
        (kind, ty.unwrap_or(Type::Any))
    }

    fn index(&mut self, list: &'t Expr<'t>, index: &'t Expr<'t>) -> Inferred {
        if let Some((grid, ty)) = self.grid(list) {
            let position = self.infer(index);
            let fits = self.demand(&position, &Type::Position);
            let kind = ExprKind::Lookup(grid, position.expr.into());
            return (kind, if fits { ty } else { Type::Any });
        }
        let (list, ty) = self.list(list);
        let index = self.infer(index);
        // An unknown name may well have been meant as a grid.
        if ty != Type::Any || index.ty != Type::Position {
            self.demand(&index, &Type::Number);
        }
        (ExprKind::Index(list.into(), index.expr.into()), ty)
    }

    /// The grid that an expression names, and the type of its cells.
    fn grid(&mut self, expr: &'t Expr<'t>) -> Option<(Grid, Type)> {
        let (&tree::ExprKind::Name(text), span) = (&expr.kind, expr.span) else {
            return None;
        };
        match self.binding(text)? {
            Binding::Predefined(Predefined::Board) => {
                self.require_board(span);
                Some((Grid::Board, self.cell_type()))
            }
            Binding::Predefined(Predefined::Arrival) => {
                self.read(Need::Arrival, span);
                Some((Grid::Arrival, Type::Number))
            }
            Binding::Own(field @ Meaning::Field(index)) => {
                let name = Name { text, span };
                self.mentioned.insert(field);
                self.rest_on_terrain(name);
                self.consult(field, Vec::new(), name);
                Some((Grid::Field(index), Type::Number))
            }
            _ => None,
        }
    }

    fn property(&mut self, owner: &'t Expr<'t>, name: Name, span: Span) -> Inferred {
        if let tree::ExprKind::Name(text) = owner.kind
            && let Some(Binding::Predefined(Predefined::Board)) = self.binding(text)
        {
            self.require_board(owner.span);
            return self.extent(name);
        }
        let owner = self.infer(owner);
        if owner.ty == Type::Any {
            return (owner.expr.kind, Type::Any);
        }
        let known = self.properties(&owner.ty);
        let Some(&(_, property)) = known.iter().find(|&&(text, _)| text == name.text) else {
            let known: Vec<_> = known.iter().map(|&(text, _)| text).collect();
            return self.faulty(no_property(&owner.ty.to_string(), name, &known));
        };
        if owner.ty == Type::Piece && matches!(property, Property::Coordinate(_)) {
            self.read(Need::State, span);
        }
        let ty = match property {
            Property::Label => self.cell_type(),
            _ => Type::Number,
        };
        (ExprKind::Property(owner.expr.into(), property), ty)
    }

    fn properties(&self, owner: &Type) -> Vec<(&'t str, Property)> {
        let mut known = Vec::new();
        if let Type::Position | Type::Piece = owner {
            let axes = [
                ("row", Axis::Row),
                ("col", Axis::Col),
                ("floor", Axis::Floor),
            ];
            known.extend(axes.map(|(name, axis)| (name, Property::Coordinate(axis))));
        }
        if let Type::Piece = owner {
            known.push(("label", Property::Label));
            known.extend([("height", Property::Height), ("width", Property::Width)]);
        }
        if let Type::Record(index) = *owner
            && let Some(records) = self
                .outline
                .inputs
                .iter()
                .filter_map(|it| it.1)
                .nth(index - 1)
        {
            let fields = records.fields.iter().enumerate();
            known.extend(fields.map(|(index, name)| (name.text, Property::Field(index))));
        }
        known
    }

    fn extent(&mut self, name: Name) -> Inferred {
        let axis = match name.text {
            "floors" => Axis::Floor,
            "height" => Axis::Row,
            "width" => Axis::Col,
            _ => {
                return self.faulty(no_property(
                    "the board",
                    name,
                    &["height", "width", "floors"],
                ));
            }
        };
        (ExprKind::Builtin(Builtin::Extent(axis)), Type::Number)
    }
}

fn no_property(owner: &str, name: Name, known: &[&str]) -> Diagnostic {
    let hint = did_you_mean(name.text, known.iter().copied()).unwrap_or_else(|| {
        let known: Vec<_> = known.iter().map(|name| format!("`.{name}`")).collect();
        match known[..] {
            [] if owner.starts_with("a list") => {
                "take one item, as in `LIST[0]`, or `count(LIST)`".into()
            }
            [] => "only positions, pieces, records and the board have properties".into(),
            _ => format!("write {}", one_of(&known)),
        }
    });
    Diagnostic::error(format!("{owner} has no `.{}`", name.text))
        .at(name.span, "")
        .hint(hint)
}
