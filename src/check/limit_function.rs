//! `needs`, `is_tree` and `is_connected`, which only limits have.

use super::checker::Checker;
use super::scope::Need;
use super::types::{FAULTY, Inferred};
use crate::diagnostic::{Diagnostic, Span};
use crate::rules::*;
use crate::syntax::tree::{self, Call};
use crate::syntax::wording::did_you_mean;

impl<'t> Checker<'t> {
    /// `needs(MOVE)`.
    pub fn needs(&mut self, call: &Call, span: Span) -> Inferred {
        if !self.takes(1, call) {
            return FAULTY;
        }
        self.read(Need::NeededMove, span);
        let (argument, names) = (call.arguments[0].span, self.move_names());
        let word = self.text(argument);
        match names.iter().position(|&name| name == word) {
            Some(index) => (ExprKind::Result(ResultName::Needs(index)), Type::Truth),
            None => {
                let hint = did_you_mean(word, names);
                let error = Diagnostic::error("`needs` takes the name of a `move`")
                    .at(argument, "no move has this name");
                self.faulty(error.hint(hint.unwrap_or("write it as in `needs(jump)`".into())))
            }
        }
    }

    fn move_names(&self) -> Vec<&'t str> {
        self.outline
            .moves(tree::MoveKind::Player)
            .map(|it| it.name.text)
            .collect()
    }

    /// `is_tree(EDGES, NODES)` or `is_connected(EDGES, NODES)`.
    pub fn graph(&mut self, call: &'t Call<'t>) -> Option<GraphLimit> {
        self.takes(2, call).then_some(())?;
        let [edges, nodes]: &[tree::Expr; 2] = call.arguments.as_slice().try_into().ok()?;
        let (edges, nodes) = (
            self.infer(edges),
            self.expect(nodes, &Type::list(Type::Number)),
        );
        if nodes.has_part(&mut |part| matches!(part.kind, ExprKind::Comprehension(_))) {
            let error = Diagnostic::error("the nodes cannot be a comprehension here");
            self.error(error.at(nodes.span, "").hint("name it with `let`"));
        }
        let Some((edges, ends)) = self.edges(&edges) else {
            let error = Diagnostic::error("the edges must be records of the input");
            let hint = "name the records, whose first two numbers are then the ends; or choose the ends: `[[e.from, e.to] for e in roads]`";
            if edges.ty != Type::Any {
                self.error(error.at(edges.span, "").hint(hint));
            }
            return None;
        };
        let is_tree = call.name.text == "is_tree";
        Some(GraphLimit {
            edges,
            ends,
            nodes,
            is_tree,
        })
    }

    /// The input's name for the records, and the fields that hold the ends.
    fn edges(&self, edges: &Expr) -> Option<(usize, [usize; 2])> {
        let end = |part: &Expr| match &part.kind {
            ExprKind::Property(edge, Property::Field(field))
                if matches!(edge.kind, ExprKind::Local(_)) && part.ty == Type::Number =>
            {
                Some(*field)
            }
            _ => None,
        };
        match (&edges.kind, edges.ty.item()) {
            (ExprKind::Input(name), Some(Type::Record(record))) => {
                let fields = &self.rules.records[*record].fields;
                let mut numbers = (0..fields.len()).filter(|&it| fields[it].ty == Type::Number);
                Some((*name, [numbers.next()?, numbers.next()?]))
            }
            (ExprKind::Comprehension(each), _) => {
                match (each.generators.as_slice(), &each.item.kind) {
                    (
                        [
                            Generator {
                                source,
                                filter: None,
                                ..
                            },
                        ],
                        ExprKind::List(pair) | ExprKind::Position(pair),
                    ) => {
                        let (ExprKind::Input(name), [a, b]) = (&source.kind, pair.as_slice())
                        else {
                            return None;
                        };
                        Some((*name, [end(a)?, end(b)?])).filter(|(_, [a, b])| a != b)
                    }
                    _ => None,
                }
            }
            _ => None,
        }
    }
}
