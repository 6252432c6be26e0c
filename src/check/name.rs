//! Resolves names: a local first, then the puzzle's own, then a built-in.

use super::builtin::{PREDEFINED, Predefined, counterpart, predefined};
use super::checker::{Checker, Lack};
use super::outline::Meaning;
use super::scope::{Need, Scope};
use super::types::{FAULTY, Inferred};
use crate::diagnostic::{Diagnostic, Span};
use crate::rules::{Builtin, Context, ExprKind, Parts, ResultName, Rules, Type};
use crate::syntax::tree::{Name, VariableKind};
use crate::syntax::wording::did_you_mean;

#[derive(Clone, Copy)]
pub enum Binding {
    Local(usize),
    Own(Meaning),
    Predefined(Predefined),
}

impl<'t> Checker<'t> {
    pub fn binding(&self, name: &str) -> Option<Binding> {
        let local = self
            .frame
            .locals
            .iter()
            .rposition(|(local, _)| local.text == name);
        local
            .map(Binding::Local)
            .or_else(|| self.outline.meaning(name).map(Binding::Own))
            .or_else(|| predefined(name).map(Binding::Predefined))
    }

    pub fn name(&mut self, name: Name<'t>) -> Inferred {
        match self.binding(name.text) {
            Some(Binding::Local(index)) => {
                (ExprKind::Local(index), self.frame.locals[index].1.clone())
            }
            Some(Binding::Own(meaning)) => self.own_name(meaning, name),
            Some(Binding::Predefined(meaning)) => self.predefined_name(meaning, name),
            None => self.faulty(self.unknown(name)),
        }
    }

    pub fn unknown(&self, name: Name) -> Diagnostic {
        let known = (self.frame.locals.iter().map(|(local, _)| local.text))
            .chain(self.outline.names.keys().copied())
            .chain(PREDEFINED.iter().map(|&(builtin, _)| builtin))
            .chain(["true", "false"]);
        let in_mode = matches!(self.open.last(), Some(&(Meaning::Variable(index), _))
            if matches!(self.outline.variables[index].kind, VariableKind::Mode { .. } | VariableKind::Array { .. }));
        let advice = if in_mode && name.text.starts_with(char::is_lowercase) {
            "a symbol in a list of values starts with a capital letter"
        } else if matches!(self.frame.scope, Some(Scope::Input { .. })) {
            "read it first, by writing its name on an earlier line of `input`"
        } else if matches!(self.frame.scope, Some(Scope::Answer | Scope::Otherwise))
            && name.text.starts_with(char::is_uppercase)
        {
            "to print a word, put it in double quotes: `answer \"YES\" else \"NO\"`"
        } else {
            counterpart(name.text).unwrap_or("declare it, for instance in `input` or with `let`")
        };
        let own = self.outline.names.keys().copied();
        let suggestion = match counterpart(name.text) {
            Some(_) => did_you_mean(name.text, own),
            None => did_you_mean(name.text, known),
        };
        let hint = suggestion.unwrap_or_else(|| advice.into());
        Diagnostic::error(format!("unknown name `{}`", name.text))
            .at(name.span, "not declared")
            .hint(hint)
    }

    pub fn own_name(&mut self, meaning: Meaning, name: Name<'t>) -> Inferred {
        self.mentioned.insert(meaning);
        if self.frame.in_answer
            && let Some(total) = self.outline.last_value_rank(name.text)
        {
            return self.total(Some(total), name.span);
        }
        match meaning {
            Meaning::Input(index) => {
                self.read(Need::Input(index), name.span);
                (ExprKind::Input(index), self.outline.inputs[index].1.clone())
            }
            Meaning::Unknown => FAULTY,
            Meaning::Symbol(index) => (ExprKind::Symbol(index), Type::Symbol),
            Meaning::Total(index) => self.total(Some(index), name.span),
            Meaning::Variable(index) => {
                self.read(Need::State, name.span);
                (ExprKind::Variable(index), self.variable_type(index))
            }
            Meaning::Field(_) => self.faulty(needs_position(name, "")),
            Meaning::Let(index) if self.outline.lets[index].parameters.is_some() => {
                self.faulty(needs_arguments(name))
            }
            Meaning::Let(_) | Meaning::Tile(_) | Meaning::Table(_) | Meaning::Group(_) => {
                let Some(summary) = self.consult(meaning, Vec::new(), name) else {
                    return FAULTY;
                };
                let index = summary.defined.index;
                let kind = match meaning {
                    Meaning::Tile(_) => ExprKind::Tile(index),
                    Meaning::Table(_) => ExprKind::Table(index),
                    Meaning::Group(_) => ExprKind::Group(index),
                    _ if summary.defined.is_constant => ExprKind::Constant(index),
                    _ => ExprKind::Call(index, Vec::new()),
                };
                (kind, summary.defined.ty.clone())
            }
        }
    }

    fn total(&mut self, index: Option<usize>, span: Span) -> Inferred {
        let total = ResultName::Total(index.unwrap_or_default());
        let ranked = index.is_some();
        self.result(total, Need::Total { ranked }, Type::Number, span)
    }

    fn result(&mut self, result: ResultName, need: Need, ty: Type, span: Span) -> Inferred {
        self.read(need, span);
        (ExprKind::Result(result), ty)
    }

    fn predefined_name(&mut self, meaning: Predefined, name: Name<'t>) -> Inferred {
        match meaning {
            Predefined::Never => (ExprKind::Never, Type::Number),
            Predefined::Direction(direction) => {
                if direction.floor != 0 && !self.outline.has_floors() {
                    let message =
                        format!("`{}` changes the floor, and this puzzle is flat", name.text);
                    let hint = "up the page is `north`, and down it is `south`";
                    self.error(Diagnostic::error(message).at(name.span, "").hint(hint));
                }
                (ExprKind::Direction(direction), Type::Position)
            }
            Predefined::Value(builtin) => (ExprKind::Builtin(builtin), self.builtin(builtin, name)),
            Predefined::Context(context) => self.context(context, name.span),
            Predefined::Cost => self.total(self.cost_total(), name.span),
            Predefined::Ways => {
                self.read(Need::Ways, name.span);
                self.result(ResultName::Ways, Need::WholeWays, Type::Number, name.span)
            }
            Predefined::BestCells => self.result(
                ResultName::BestCells,
                Need::BestCells,
                Type::cells(),
                name.span,
            ),
            Predefined::Route => self.result(
                ResultName::Route,
                Need::Route,
                Type::list(Type::Record(Rules::MOVE_RECORD)),
                name.span,
            ),
            Predefined::RouteCells => self.result(
                ResultName::RouteCells,
                Need::RouteCells,
                Type::cells(),
                name.span,
            ),
            Predefined::Board | Predefined::Arrival => self.faulty(needs_position(name, "")),
            Predefined::Primitive(_) | Predefined::Fold(_) => self.faulty(needs_arguments(name)),
        }
    }

    pub fn context(&mut self, context: Context, span: Span) -> Inferred {
        self.read(Need::Context(context), span);
        let ty = match context {
            Context::Here | Context::From | Context::To | Context::Dir => Type::Position,
            Context::Path => Type::cells(),
            Context::Mover => Type::Piece,
            Context::Played => Type::Record(Rules::MOVE_RECORD),
            Context::Pushed => Type::list(Type::Piece),
        };
        (ExprKind::Context(context), ty)
    }

    fn builtin(&mut self, builtin: Builtin, name: Name<'t>) -> Type {
        use Builtin::*;
        if !matches!(builtin, Orthogonal | Cells | Open | Outside | Case) {
            self.require_flat(name);
        }
        match builtin {
            Orthogonal | Diagonal | Around => {}
            Case => self.read(Need::Case, name.span),
            _ => self.require_board(name.span),
        }
        if builtin == Open {
            self.rest_on_terrain(name);
            if self.terrain_reads_cells {
                self.read_cells(name.span);
            }
        }
        match builtin {
            Case | Extent(_) => Type::Number,
            Outside => Type::Mixed(Parts::OUTSIDE),
            TopLeft | TopRight | BottomLeft | BottomRight => Type::Position,
            _ => Type::cells(),
        }
    }

    pub fn require_flat(&mut self, name: Name) {
        if self.outline.has_floors() {
            let message = format!("`{}` has no meaning on a board with floors", name.text);
            let hint = "write the positions out as `(floor, row, col)`, or use `orthogonal`";
            self.error(Diagnostic::error(message).at(name.span, "").hint(hint));
        }
    }

    pub fn require_board(&mut self, span: Span) {
        if self.outline.board.is_some() {
            return self.read(Need::Board, span);
        }
        let error = Diagnostic::error("this puzzle has no board")
            .at(span, "this needs one")
            .hint("read one in the input, as in `board chars H by W`, or make one: `board H by W`");
        self.lacks(Lack::Board, error);
    }

    pub fn read_cells(&mut self, span: Span) {
        self.require_board(span);
        self.read(Need::Cells, span);
    }

    pub fn cell_type(&self) -> Type {
        let board = self.outline.board.as_ref();
        board.map_or(Type::Any, |board| board.cell.clone())
    }
}

pub fn needs_position(Name { text, span }: Name, arguments: &str) -> Diagnostic {
    Diagnostic::error(format!("`{text}` is read one cell at a time"))
        .at(span, "")
        .hint(format!(
            "write `{text}{arguments}[p]`, or for a list `[{text}{arguments}[p] for p in cells]`"
        ))
}

fn needs_arguments(Name { text, span }: Name) -> Diagnostic {
    let hint = match text {
        "left" => "`left(d)` turns a direction; the direction to the left is `west`".into(),
        "right" => "`right(d)` turns a direction; the direction to the right is `east`".into(),
        _ => format!("call it: `{text}(...)`"),
    };
    Diagnostic::error(format!("`{text}` is a function"))
        .at(span, "")
        .hint(hint)
}
