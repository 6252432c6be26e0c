//! Checks the body of a declaration: here a `let`, a tile or pieces, and through other files the rest.

use super::checker::Checker;
use super::outline::Meaning;
use super::repeats;
use super::scope::{Need, Scope};
use crate::rules::{Binding, Constant, Function, Group, Parts, Tile, Type};
use crate::syntax::tree::{Let, Name};

pub struct Defined {
    /// Its place among its kind in the rules.
    pub index: usize,
    /// A `let` is one of `Rules::constants`, and otherwise a function.
    pub is_constant: bool,
    pub ty: Type,
    /// What stands in square brackets after an array, a table or a field.
    pub key: Type,
}

impl Defined {
    pub fn new(index: usize, ty: Type) -> Self {
        Self::keyed(index, Type::Any, ty)
    }

    pub fn keyed(index: usize, key: Type, ty: Type) -> Self {
        Self {
            index,
            is_constant: false,
            ty,
            key,
        }
    }
}

impl<'t> Checker<'t> {
    pub fn define(&mut self, meaning: Meaning, arguments: &[Type]) -> Defined {
        match meaning {
            Meaning::Let(index) => self.define_let(self.outline.lets[index], arguments),
            Meaning::Tile(index) => Defined::new(index, self.define_tile(index)),
            Meaning::Table(index) => self.define_table(index),
            Meaning::Group(index) => Defined::new(index, self.define_group(index)),
            Meaning::Variable(index) => self.define_variable(index),
            Meaning::Field(index) => self.define_field(self.outline.fields[index], arguments),
            _ => unreachable!("{meaning:?} has no definition"),
        }
    }

    pub fn bind_parameters(&mut self, names: &[Name<'t>], types: &[Type]) -> Vec<Binding> {
        let spelled = names.iter().map(|name| (name.text, name.span));
        self.errors(repeats(spelled, |name| format!("`{name}` is declared")));
        let parameters = names.iter().zip(types).map(|(&name, ty)| {
            self.bind(name, ty.clone());
            Binding {
                name: name.text.into(),
                ty: ty.clone(),
            }
        });
        parameters.collect()
    }

    /// Whether the definition at hand reads a board that changes.
    fn follows_board(&self) -> bool {
        self.outline.board_changes && self.has_read(Need::Cells)
    }

    fn define_let(&mut self, definition: &'t Let<'t>, arguments: &[Type]) -> Defined {
        let parameters =
            self.bind_parameters(definition.parameters.as_deref().unwrap_or(&[]), arguments);
        let body = self.infer(&definition.body);
        let is_fixed = self.frame.reads.iter().all(|read| read.need.is_fixed());
        let is_constant = is_fixed && definition.parameters.is_none();
        let (name, ty) = (definition.name.text.into(), body.ty.clone());
        let index = if is_constant {
            let follows_board = self.follows_board();
            self.rules.constants.push(Constant {
                name,
                value: body,
                follows_board,
            });
            self.rules.constants.len() - 1
        } else {
            self.rules.functions.push(Function {
                name,
                parameters,
                body,
            });
            self.rules.functions.len() - 1
        };
        Defined {
            is_constant,
            ..Defined::new(index, ty)
        }
    }

    fn define_tile(&mut self, index: usize) -> Type {
        let tile = self.outline.tiles[index];
        let scope = if tile.solid || tile.sink {
            Scope::Terrain
        } else {
            Scope::Fixed("a tile")
        };
        let (place, parts) = self.within(scope, |this| this.place(&tile.place));
        let checked = Tile {
            name: tile.name.text.into(),
            place,
            solid: tile.solid,
            sink: tile.sink,
            follows_board: self.follows_board(),
        };
        self.declared.tiles.push((index, checked));
        if parts.has(Parts::OUTSIDE) {
            Type::Mixed(Parts::POSITION.with(Parts::OUTSIDE))
        } else {
            Type::cells()
        }
    }

    fn define_group(&mut self, index: usize) -> Type {
        let group = self.outline.groups[index];
        let checked = Group {
            name: group.name.text.into(),
            span: group.name.span,
            single: group.single,
            shaped: group.shaped,
            overlapping: group.overlapping,
            place: self.within(Scope::Fixed("a starting place"), |this| {
                this.cells(&group.place)
            }),
        };
        self.forget_cells();
        self.declared.groups.push((index, checked));
        if group.single {
            Type::Piece
        } else {
            Type::list(Type::Piece)
        }
    }
}
