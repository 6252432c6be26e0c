//! Checks each declared thing once, when it is first used; a function, once for each list of types.

use std::mem;
use std::rc::Rc;

use super::checker::{Checker, Frame};
use super::definition::Defined;
use super::outline::Meaning;
use super::scope::{Need, Read};
use crate::diagnostic::Diagnostic;
use crate::rules::Type;
use crate::syntax::tree::{FieldKind, Name};

/// A definition, with all that its checking depends on.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Instance {
    meaning: Meaning,
    arguments: Vec<Type>,
    in_answer: bool,
}

/// All that the user of a definition needs to know of it.
pub struct Summary {
    pub defined: Defined,
    pub reads: Vec<Read>,
    height: usize,
}

/// How much had been defined at some moment.
pub struct Mark([usize; 9]);

impl<'t> Checker<'t> {
    /// Solid and sink tiles come first, so that their height is known to whatever rests on them.
    pub fn declarations(&mut self) {
        let outline = self.outline;
        for (index, tile) in outline.tiles.iter().enumerate() {
            if (tile.solid || tile.sink)
                && let Some(summary) = self.summary(Meaning::Tile(index), Vec::new(), tile.name)
            {
                self.terrain_height = self.terrain_height.max(summary.height);
                self.terrain_reads_cells |= summary.reads.iter().any(|it| it.need == Need::Cells);
            }
        }
        self.declare_all(Meaning::Table, outline.tables.iter().map(|it| it.name));
        self.declare_all(Meaning::Tile, outline.tiles.iter().map(|it| it.name));
        self.declare_all(Meaning::Group, outline.groups.iter().map(|it| it.name));
        for (index, field) in outline.fields.iter().enumerate() {
            if field.parameters.is_empty() && !matches!(field.kind, FieldKind::Arrival { .. }) {
                self.summary(Meaning::Field(index), Vec::new(), field.name);
            }
        }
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
    pub fn unused_definitions(&mut self) {
        let (outline, mark) = (self.outline, self.mark());
        let lets = outline.lets.iter().enumerate().map(|(index, it)| {
            (
                Meaning::Let(index),
                it.name,
                it.parameters.as_ref().map_or(0, Vec::len),
            )
        });
        let fields = outline.fields.iter().enumerate();
        let fields =
            fields.map(|(index, it)| (Meaning::Field(index), it.name, it.parameters.len()));
        for (meaning, name, parameters) in lets.chain(fields) {
            if !self.mentioned.contains(&meaning) {
                self.summary(meaning, vec![Type::Any; parameters], name);
            }
        }
        self.take_back(&mark);
    }

    pub fn mark(&self) -> Mark {
        let (rules, declared) = (&self.rules, &self.declared);
        Mark([
            self.summarized.len(),
            rules.constants.len(),
            rules.functions.len(),
            rules.fields.len(),
            rules.answer.arrivals.len(),
            declared.tiles.len(),
            declared.tables.len(),
            declared.groups.len(),
            declared.variables.len(),
        ])
    }

    /// Forgets all that has been defined since a mark.
    pub fn take_back(&mut self, mark: &Mark) {
        let [
            _,
            constants,
            functions,
            fields,
            arrivals,
            tiles,
            tables,
            groups,
            variables,
        ] = mark.0;
        self.forget_summaries(mark, |_| true);
        self.rules.constants.truncate(constants);
        self.rules.functions.truncate(functions);
        self.rules.fields.truncate(fields);
        self.rules.answer.arrivals.truncate(arrivals);
        self.declared.tiles.truncate(tiles);
        self.declared.tables.truncate(tables);
        self.declared.groups.truncate(groups);
        self.declared.variables.truncate(variables);
    }

    /// Has some of the definitions made since a mark checked again when they are next used.
    pub fn forget_summaries(&mut self, mark: &Mark, is_stale: impl Fn(&Summary) -> bool) {
        for instance in self.summarized.split_off(mark.0[0]) {
            if self.summaries.get(&instance).is_none_or(|it| is_stale(it)) {
                self.summaries.remove(&instance);
            } else {
                self.summarized.push(instance);
            }
        }
    }

    /// Uses a definition, and so reads whatever it reads.
    pub fn consult(
        &mut self,
        meaning: Meaning,
        arguments: Vec<Type>,
        name: Name<'t>,
    ) -> Option<Rc<Summary>> {
        self.mentioned.insert(meaning);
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
        let in_answer = self.frame.in_answer && matches!(meaning, Meaning::Let(_));
        let instance = Instance {
            meaning,
            arguments,
            in_answer,
        };
        if let Some(summary) = self.summaries.get(&instance) {
            return Some(Rc::clone(summary));
        }
        if let Some(start) = self.opened_at(meaning) {
            // A variable in its own declaration is reported as a reading of the state.
            if !matches!(meaning, Meaning::Variable(_)) {
                self.error(cycle(&self.open[start..], name));
            }
            return None;
        }

        let arguments = &instance.arguments;
        let inner = Frame {
            call: (!arguments.is_empty()).then(|| (name.span, arguments.clone())),
            in_answer,
            ..Frame::default()
        };
        let outer = mem::replace(&mut self.frame, inner);
        self.open.push((meaning, name));
        let depth = self.depth;
        self.depth += definition_height(meaning);
        let defined = self.define(meaning, arguments);
        if let Some(&(_, declared)) = self.outline.names.get(name.text) {
            self.note_type(declared, &defined.ty);
        }
        self.depth = depth;
        self.open.pop();
        let Frame { reads, deepest, .. } = mem::replace(&mut self.frame, outer);

        let height = deepest.saturating_sub(depth);
        let summary = Rc::new(Summary {
            defined,
            reads,
            height,
        });
        self.summarized.push(instance.clone());
        self.summaries.insert(instance, Rc::clone(&summary));
        Some(summary)
    }

    /// Where a definition already stands among those being checked. A `let` may stand both before
    /// and after a table, which reads itself through it.
    pub fn opened_at(&self, meaning: Meaning) -> Option<usize> {
        let start = self.open.iter().rposition(|&(open, _)| open == meaning)?;
        let is_table = |&(open, _): &(Meaning, Name)| matches!(open, Meaning::Table(_));
        let through_table =
            matches!(meaning, Meaning::Let(_)) && self.open[start..].iter().any(is_table);
        (!through_table).then_some(start)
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
        [_] => "a `let` does not recurse; `sum`, `all` and the like go over a list, and a `table` may read its own entries".into(),
        _ => chain.join(" needs "),
    };
    Diagnostic::error(format!("`{}` is defined in terms of itself", again.text))
        .at(again.span, "")
        .hint(hint)
}
