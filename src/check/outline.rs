//! A puzzle's statements sorted by kind, and the names that they declare.

use hashbrown::HashMap;

use super::twice;
use crate::diagnostic::{Diagnostic, Span};
use crate::rules::{RecordType, Type};
use crate::syntax::tree::*;

/// What one of the puzzle's own names stands for, by its index among its kind.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Meaning {
    Input(usize),
    Let(usize),
    Tile(usize),
    Table(usize),
    Field(usize),
    Variable(usize),
    Group(usize),
    Total(usize),
    Symbol(usize),
    /// Perhaps declared by a statement that has a fault of syntax.
    Unknown,
}

#[derive(Default)]
pub struct Outline<'t> {
    pub names: HashMap<&'t str, (Meaning, Span)>,
    pub inputs: Vec<(Name<'t>, Type)>,
    /// The first is left for the record of a move.
    pub records: Vec<RecordType>,
    pub lets: Vec<&'t Let<'t>>,
    pub tiles: Vec<&'t Tile<'t>>,
    pub tables: Vec<&'t Table<'t>>,
    pub fields: Vec<&'t Field<'t>>,
    pub variables: Vec<&'t Variable<'t>>,
    pub groups: Vec<&'t Group<'t>>,
    /// As written, so it may be empty.
    pub ranking: &'t [Ranked<'t>],
    pub symbols: Vec<&'t str>,

    pub statements: &'t [Statement<'t>],
    pub input: Option<&'t [InputItem<'t>]>,
    pub zeros: Option<&'t [Expr<'t>]>,
    pub start: Option<Span>,
    pub has_goal: bool,
    pub answer: Option<&'t Answer<'t>>,
    pub limits: Vec<(Span, &'t [Limit<'t>])>,
    pub board: Option<BoardShape>,
    /// Where a grid other than the board is first given three sizes.
    pub grid_with_floors: Option<Span>,
    pub board_changes: bool,
    /// A statement has a fault of syntax, so what seems to be missing may well be there.
    pub is_partial: bool,

    pub(super) errors: Vec<Diagnostic>,
}

pub struct BoardShape {
    /// The type of `board[p]`.
    pub cell: Type,
    pub has_floors: bool,
    /// `None` for the board that a puzzle with no `input` block reads.
    pub span: Option<Span>,
}

impl<'t> Outline<'t> {
    pub fn new(statements: &'t [Statement<'t>], errors: &mut Vec<Diagnostic>) -> Self {
        let mut outline = Self {
            statements,
            records: vec![RecordType::default()],
            ..Self::default()
        };
        let mut firsts = HashMap::new();
        for statement in statements {
            let Name { text, span } = statement.keyword;
            let kind = if text == "maximize" { "minimize" } else { text };
            let only_one = !matches!(statement.kind, StatementKind::Broken(_))
                && matches!(
                    kind,
                    "puzzle"
                        | "input"
                        | "board"
                        | "start"
                        | "goal"
                        | "minimize"
                        | "answer"
                        | "limits"
                );
            match only_one.then(|| *firsts.entry(kind).or_insert(span)) {
                Some(first) if first != span => errors.push(second_statement(text, span, first)),
                _ => outline.add(statement),
            }
        }
        outline.declare_totals();
        outline.declare_symbols();
        outline.add_broken_statements();
        if outline.input.is_none() && outline.board.is_none() {
            outline.board = Some(BoardShape {
                cell: Type::Char,
                has_floors: false,
                span: None,
            });
        }
        let writes_cell = outline
            .effects()
            .any(|it| it.target.text == "board" && it.key.is_some());
        outline.board_changes = writes_cell && outline.meaning("board").is_none();
        errors.append(&mut outline.errors);
        outline
    }

    pub fn meaning(&self, name: &str) -> Option<Meaning> {
        self.names.get(name).map(|&(meaning, _)| meaning)
    }

    pub fn has_floors(&self) -> bool {
        let board = self.board.as_ref();
        board.map_or(self.grid_with_floors.is_some(), |board| board.has_floors)
    }

    /// Every `set` and `spend`, in the order of the text.
    pub fn effects(&self) -> impl Iterator<Item = &'t Effect<'t>> + use<'t> {
        let clauses = self.statements.iter().flat_map(|it| it.kind.clauses());
        clauses.filter_map(|clause| match &clause.kind {
            ClauseKind::Effect(effect) => Some(effect),
            _ => None,
        })
    }

    pub fn moves(&self, kind: MoveKind) -> impl Iterator<Item = &'t Move<'t>> + use<'t> {
        self.statements.iter().filter_map(move |it| match &it.kind {
            StatementKind::Move(written) if written.kind == kind => Some(written),
            _ => None,
        })
    }

    fn add(&mut self, statement: &'t Statement<'t>) {
        match &statement.kind {
            StatementKind::Input(items) => {
                self.input = Some(items);
                self.add_input(items);
            }
            StatementKind::Zeros(sizes) => {
                self.zeros = Some(sizes);
                self.add_board(Type::Number, sizes, statement.span);
            }
            StatementKind::Let(definition) => {
                self.declare(definition.name, Meaning::Let(self.lets.len()));
                self.lets.push(definition);
            }
            StatementKind::Tile(tile) => {
                self.declare(tile.name, Meaning::Tile(self.tiles.len()));
                self.tiles.push(tile);
            }
            StatementKind::Table(table) => {
                self.declare(table.name, Meaning::Table(self.tables.len()));
                self.tables.push(table);
            }
            StatementKind::Field(field) => {
                self.declare(field.name, Meaning::Field(self.fields.len()));
                self.fields.push(field);
            }
            StatementKind::Variable(variable) => {
                self.declare(variable.name, Meaning::Variable(self.variables.len()));
                self.variables.push(variable);
            }
            StatementKind::Group(group) => {
                self.declare(group.name, Meaning::Group(self.groups.len()));
                self.groups.push(group);
            }
            StatementKind::Ranking(ranking) => self.ranking = ranking,
            StatementKind::Start(_) => self.start = Some(statement.span),
            StatementKind::Goal(_) => self.has_goal = true,
            StatementKind::Answer(answer) => self.answer = Some(answer),
            StatementKind::Limits(lines) => self.limits.push((statement.span, lines)),
            _ => {}
        }
    }

    pub fn add_board(&mut self, cell: Type, sizes: &[Expr], span: Span) {
        if let Some(first) = self.board.as_ref().and_then(|board| board.span) {
            let error = twice("the board is given", span, first);
            return self.errors.push(error.hint("a puzzle has one board"));
        }
        self.board = Some(BoardShape {
            cell,
            has_floors: sizes.len() == 3,
            span: Some(span),
        });
    }

    pub fn declare(&mut self, name: Name<'t>, meaning: Meaning) {
        let (_, first) = *self.names.entry(name.text).or_insert((meaning, name.span));
        if first == name.span {
            return;
        }
        let hint = match meaning {
            Meaning::Total(_) => {
                "what is ranked is a total with a name of its own, a counter or a `let`"
            }
            _ => "give one of them another name",
        };
        let error = twice(&format!("`{}` is declared", name.text), name.span, first);
        self.errors.push(error.hint(hint));
    }
}

fn second_statement(keyword: &str, again: Span, first: Span) -> Diagnostic {
    if matches!(keyword, "minimize" | "maximize") {
        let hint = "join them: `minimize a then b`, or `maximize a then minimize b`";
        return twice("the ranking is given", again, first).hint(hint);
    }
    twice(&format!("`{keyword}` is given"), again, first).hint(match keyword {
        "goal" => "join the conditions with `and` or `or`",
        "start" => "several starts are a list: `start at [a, b]`",
        _ => "a puzzle has at most one",
    })
}
