//! The record that `played` and `route` give of a player's move.

use super::checker::Checker;
use crate::diagnostic::Diagnostic;
use crate::rules::*;
use crate::syntax::tree::{MoveKind, Name};

const PARTS: [(&str, MovePart); 6] = [
    ("name", MovePart::Name),
    ("from", MovePart::From),
    ("to", MovePart::To),
    ("dir", MovePart::Dir),
    ("pushed", MovePart::Pushed),
    ("cost", MovePart::Cost),
];

impl<'t> Checker<'t> {
    /// The types of the choices are known only once the moves are checked.
    pub fn declare_move_record(&mut self) {
        let mut seen = hashbrown::HashSet::new();
        let choices = self
            .outline
            .moves(MoveKind::Player)
            .flat_map(|it| &it.choices);
        let names = PARTS
            .iter()
            .map(|&(name, _)| name)
            .chain(choices.map(|it| it.variable.text));
        let fields = names.filter(|&name| seen.insert(name)).map(|name| Binding {
            name: name.into(),
            ty: Type::Any,
        });
        self.rules.records[Rules::MOVE_RECORD] = RecordType {
            fields: fields.collect(),
        };
    }

    pub fn complete_move_record(&mut self) {
        let has_piece = self.outline.start.is_some();
        let Rules { records, game, .. } = &mut self.rules;
        for (index, field) in records[Rules::MOVE_RECORD].fields.iter_mut().enumerate() {
            let built_in = PARTS.get(index).map(|&(_, part)| part);
            let chosen: Vec<_> = choices_named(&game.moves, &field.name)
                .map(|it| &it.ty)
                .collect();
            field.ty = match built_in {
                Some(part) if chosen.is_empty() => type_of(part),
                _ => (chosen
                    .into_iter()
                    .try_fold(Type::Any, |ty, next| ty.unify(next)))
                .unwrap_or(Type::Any),
            };
            // A move without the choice keeps its own part of that name, if the types agree.
            let built_in = built_in.filter(|&part| type_of(part) == field.ty);
            for rule in &mut game.moves {
                let choice = rule.choices.iter().position(|it| it.name == field.name);
                let part = built_in.filter(|&part| has_part(rule, part, has_piece));
                rule.record.push(choice.map(MovePart::Choice).or(part));
            }
        }
    }

    /// The type of a field of the record, or `None` after an error.
    pub fn move_part(&mut self, owner: &Expr, field: usize, name: Name) -> Option<Type> {
        let moves = &self.rules.game.moves;
        let choices: Vec<_> = choices_named(moves, name.text).collect();
        let first = choices.first();
        let error = if let Some(first) = first
            && let Some(other) = choices.iter().find(|it| !it.ty.fits(&first.ty))
        {
            Diagnostic::error(format!("the choice `{}` has two types", name.text))
                .at(name.span, "")
                .at(first.source.span, format!("here it is {}", first.ty))
                .at(other.source.span, format!("and here {}", other.ty))
                .hint("give one of them another name")
        } else if first.is_none()
            && name.text == "cost"
            && matches!(owner.kind, ExprKind::Context(Context::Played))
        {
            Diagnostic::error("`played` has no `.cost`")
                .at(name.span, "")
                .hint("the turn is not over, so its cost is not known")
        } else {
            return Some(
                self.rules.records[Rules::MOVE_RECORD].fields[field]
                    .ty
                    .clone(),
            );
        };
        self.error(error);
        None
    }
}

fn choices_named<'m>(moves: &'m [Move], name: &'m str) -> impl Iterator<Item = &'m Generator> {
    let choices = moves.iter().flat_map(|it| &it.choices);
    choices.filter(move |it| it.name == name)
}

fn type_of(part: MovePart) -> Type {
    match part {
        MovePart::Name => Type::String,
        MovePart::From | MovePart::To | MovePart::Dir => Type::Position,
        MovePart::Pushed => Type::list(Type::Piece),
        MovePart::Cost | MovePart::Choice(_) => Type::Number,
    }
}

fn has_part(rule: &Move, part: MovePart, has_piece: bool) -> bool {
    match (part, &rule.movers) {
        (MovePart::From | MovePart::To, Movers::Together(_)) => false,
        (MovePart::From | MovePart::To | MovePart::Dir, Movers::Unnamed) => has_piece,
        _ => true,
    }
}
