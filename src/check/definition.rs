//! Checks each declared thing once, when it is first used; a function, once for each list of types.

use std::mem;
use std::rc::Rc;

use super::checker::{Checker, Frame};
use super::outline::Meaning;
use super::repeats;
use super::scope::{Need, Read, Scope};
use super::types::{Parts, Type};
use crate::diagnostic::Diagnostic;
use crate::rules::{Constant, ExprKind, Function, Group, Tile};
use crate::syntax::tree::{Let, Name};

/// All that the user of a definition needs to know of it.
pub struct Summary {
    /// What its name becomes. A call has yet to be given its arguments.
    pub kind: ExprKind,
    pub ty: Type,
    reads: Vec<Read>,
    height: usize,
}

impl<'t> Checker<'t> {
    /// Solid and sink tiles come first, so that their height is known to whatever rests on them.
    pub fn declarations(&mut self) {
        let outline = self.outline;
        for (index, tile) in outline.tiles.iter().enumerate() {
            if (tile.solid || tile.sink)
                && let Some(summary) = self.summary(Meaning::Tile(index), Vec::new(), tile.name)
            {
                self.terrain_height = self.terrain_height.max(summary.height);
            }
        }
        self.declare_all(Meaning::Tile, outline.tiles.iter().map(|it| it.name));
        self.declare_all(Meaning::Group, outline.groups.iter().map(|it| it.name));
        self.declare_all(Meaning::Field, outline.fields.iter().map(|it| it.name));
        self.declare_all(
            Meaning::Variable,
            outline.variables.iter().map(|it| it.name),
        );
    }

    fn declare_all(&mut self, kind: fn(usize) -> Meaning, names: impl Iterator<Item = Name<'t>>) {
        for (index, name) in names.enumerate() {
            self.summary(kind(index), Vec::new(), name);
        }
    }

    /// Looks for errors in what nothing uses, and leaves it out of the rules.
    pub fn unused_lets(&mut self) {
        let used = (self.rules.constants.len(), self.rules.functions.len());
        for (index, definition) in self.outline.lets.iter().enumerate() {
            if !self.mentioned.contains(&Meaning::Let(index)) {
                let parameters = definition.parameters.as_ref().map_or(0, Vec::len);
                let arguments = vec![Type::Any; parameters];
                self.summary(Meaning::Let(index), arguments, definition.name);
            }
        }
        self.rules.constants.truncate(used.0);
        self.rules.functions.truncate(used.1);
    }

    /// Uses a definition, and so reads whatever it reads.
    pub fn consult(
        &mut self,
        meaning: Meaning,
        arguments: Vec<Type>,
        name: Name<'t>,
    ) -> Option<Rc<Summary>> {
        let summary = self.summary(meaning, arguments, name)?;
        for &read in &summary.reads {
            self.note(Read {
                span: name.span,
                ..read
            });
        }
        self.reach(summary.height, name.span).then_some(summary)
    }

    /// `None` after an error.
    pub fn summary(
        &mut self,
        meaning: Meaning,
        arguments: Vec<Type>,
        name: Name<'t>,
    ) -> Option<Rc<Summary>> {
        let key = (meaning, arguments);
        if let Some(summary) = self.summaries.get(&key) {
            return Some(Rc::clone(summary));
        }
        if let Some(start) = self.open.iter().position(|&(open, _)| open == meaning) {
            // A variable in its own declaration is reported as a reading of the state.
            if !matches!(meaning, Meaning::Variable(_)) {
                self.error(cycle(&self.open[start..], name));
            }
            return None;
        }

        let inner = Frame {
            call: (!key.1.is_empty()).then(|| (name.span, key.1.clone())),
            ..Frame::default()
        };
        let outer = mem::replace(&mut self.frame, inner);
        self.open.push((meaning, name));
        let depth = self.depth;
        self.depth += definition_height(meaning);
        let (kind, ty) = self.define(meaning, &key.1);
        self.depth = depth;
        self.open.pop();
        let Frame { reads, deepest, .. } = mem::replace(&mut self.frame, outer);

        let height = deepest.saturating_sub(depth);
        let summary = Rc::new(Summary {
            kind,
            ty,
            reads,
            height,
        });
        self.summaries.insert(key, Rc::clone(&summary));
        Some(summary)
    }

    fn define(&mut self, meaning: Meaning, arguments: &[Type]) -> (ExprKind, Type) {
        match meaning {
            Meaning::Let(index) => self.define_let(self.outline.lets[index], arguments),
            Meaning::Tile(index) => (ExprKind::Tile(index), self.define_tile(index)),
            Meaning::Group(index) => (ExprKind::Group(index), self.define_group(index)),
            Meaning::Variable(index) => (ExprKind::Variable(index), self.define_variable(index)),
            Meaning::Field(index) => {
                self.define_field(index);
                (ExprKind::Never, Type::Number)
            }
            _ => unreachable!("{meaning:?} has no definition"),
        }
    }

    fn define_let(&mut self, definition: &'t Let<'t>, arguments: &[Type]) -> (ExprKind, Type) {
        let parameters = definition.parameters.iter().flatten();
        let names = parameters.clone().map(|name| (name.text, name.span));
        self.errors(repeats(names, |name| format!("`{name}` is declared")));
        let locals = parameters
            .map(|name| name.text)
            .zip(arguments.iter().cloned());
        self.frame.locals = locals.collect();

        let body = self.infer(&definition.body);
        let is_fixed = self.frame.reads.iter().all(|read| read.need.is_fixed());
        let rules = &mut self.rules;
        if is_fixed && definition.parameters.is_none() {
            rules.constants.push(Constant {
                name: definition.name.text.into(),
                value: body.expr,
                follows_board: false,
            });
            (ExprKind::Constant(rules.constants.len() - 1), body.ty)
        } else {
            rules.functions.push(Function {
                name: definition.name.text.into(),
                parameters: self
                    .frame
                    .locals
                    .iter()
                    .map(|(name, ty)| crate::rules::Binding {
                        name: (*name).into(),
                        ty: ty.clone(),
                    })
                    .collect(),
                body: body.expr,
            });
            (
                ExprKind::Call(rules.functions.len() - 1, Vec::new()),
                body.ty,
            )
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
            follows_board: false,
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
            overlapping: false,
            place: self.within(Scope::Fixed("a starting place"), |this| {
                this.cells(&group.place)
            }),
        };
        self.declared.groups.push((index, checked));
        if group.single {
            Type::Piece
        } else {
            Type::list(Type::Piece)
        }
    }

    /// For `open` and fields, which depend on every solid or sink tile.
    pub fn rest_on_terrain(&mut self, name: Name) {
        self.read(Need::Terrain, name.span);
        self.reach(self.terrain_height, name.span);
    }
}

/// What entering a definition adds to the depth. Working out a field takes a whole search.
fn definition_height(meaning: Meaning) -> usize {
    match meaning {
        Meaning::Field(_) => 8,
        _ => 1,
    }
}

fn cycle(open: &[(Meaning, Name)], again: Name) -> Diagnostic {
    let names = open.iter().map(|(_, name)| name).chain([&again]);
    let chain: Vec<_> = names.map(|name| format!("`{}`", name.text)).collect();
    let hint = match open {
        [_] => "a definition does not recurse; `sum`, `all` and the like go over a list".into(),
        _ => chain.join(" needs "),
    };
    Diagnostic::error(format!("`{}` is defined in terms of itself", again.text))
        .at(again.span, "")
        .hint(hint)
}
