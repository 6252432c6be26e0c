//! `X.NAME`: of a position, a piece, a record, a grid or the board.

use super::builtin::Predefined;
use super::checker::Checker;
use super::name::Binding;
use super::scope::Need;
use super::types::{FAULTY, Inferred};
use crate::diagnostic::{Diagnostic, Span};
use crate::position::Axis;
use crate::rules::{Builtin, ExprKind, Property, RecordType, Rules, Type};
use crate::syntax::tree::{self, Expr, Name};
use crate::syntax::wording::{did_you_mean, one_of};

const COORDINATES: [(&str, Property); 3] = [
    ("row", Property::Coordinate(Axis::Row)),
    ("col", Property::Coordinate(Axis::Col)),
    ("floor", Property::Coordinate(Axis::Floor)),
];
const SIZES: [(&str, Property); 2] = [("height", Property::Height), ("width", Property::Width)];

/// What a value of some type has.
pub fn properties<'r>(records: &'r [RecordType], owner: &Type) -> Vec<(&'r str, Property)> {
    match *owner {
        Type::Position => COORDINATES.into(),
        Type::Piece => [
            &COORDINATES[..],
            &[("at", Property::At), ("label", Property::Label)],
            &SIZES,
        ]
        .concat(),
        Type::Grid(_) => [&SIZES[..], &[("floors", Property::Floors)]].concat(),
        Type::Record(index) => {
            let fields = records[index].fields.iter().enumerate();
            fields
                .map(|(index, it)| (it.name.as_str(), Property::Field(index)))
                .collect()
        }
        _ => Vec::new(),
    }
}

impl<'t> Checker<'t> {
    pub fn property(&mut self, owner: &'t Expr<'t>, name: Name, span: Span) -> Inferred {
        if let Some(field) = self.field_use(owner) {
            return self.field_property(&field, name);
        }
        if let tree::ExprKind::Name(text) = owner.kind
            && let Some(Binding::Predefined(Predefined::Board)) = self.binding(text)
        {
            self.require_board(owner.span);
            return self.extent(name);
        }
        let owner = self.infer(owner);
        if owner.ty == Type::Any {
            return (owner.kind, Type::Any);
        }
        let known = properties(&self.rules.records, &owner.ty);
        let Some(&(_, property)) = known.iter().find(|&&(text, _)| text == name.text) else {
            if self.outline.is_partial && owner.ty == Type::Record(Rules::MOVE_RECORD) {
                return FAULTY;
            }
            let known: Vec<_> = known.iter().map(|&(text, _)| text).collect();
            let what = match owner.ty {
                Type::Record(Rules::MOVE_RECORD) => "a move".into(),
                _ => owner.ty.to_string(),
            };
            return self.faulty(no_property(&what, name, &known));
        };
        if owner.ty == Type::Piece && matches!(property, Property::Coordinate(_) | Property::At) {
            self.read(Need::State, span);
        }
        let ty = match (property, &owner.ty) {
            (Property::Field(field), &Type::Record(Rules::MOVE_RECORD)) => {
                let Some(ty) = self.move_part(&owner, field, name) else {
                    return FAULTY;
                };
                ty
            }
            (Property::Field(field), &Type::Record(index)) => {
                self.rules.records[index].fields[field].ty.clone()
            }
            (Property::Label, _) => self.cell_type(),
            (Property::At, _) => Type::Position,
            _ => Type::Number,
        };
        (ExprKind::Property(owner.into(), property), ty)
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
            [] if owner.starts_with("a list") || owner == "a string" => {
                "take one item, as in `LIST[0]`, or `count(LIST)`".into()
            }
            [] => "only positions, pieces, records, grids and the board have properties".into(),
            _ => format!("write {}", one_of(&known)),
        }
    });
    Diagnostic::error(format!("{owner} has no `.{}`", name.text))
        .at(name.span, "")
        .hint(hint)
}
