//! A puzzle's statements sorted by kind, and the names that they declare.

use hashbrown::HashMap;

use super::twice;
use super::types::Type;
use crate::diagnostic::{Diagnostic, Span};
use crate::rules::CellFormat;
use crate::syntax::tree::*;

/// What one of the puzzle's own names stands for, by its index among its kind.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Meaning {
    Input(usize),
    Let(usize),
    Tile(usize),
    Field(usize),
    Variable(usize),
    Group(usize),
    Total(usize),
    Symbol(usize),
}

#[derive(Default)]
pub struct Outline<'t> {
    pub names: HashMap<&'t str, (Meaning, Span)>,
    pub inputs: Vec<(Name<'t>, Option<&'t Records<'t>>)>,
    pub lets: Vec<&'t Let<'t>>,
    pub tiles: Vec<&'t Tile<'t>>,
    pub fields: Vec<&'t Field<'t>>,
    pub variables: Vec<&'t Variable<'t>>,
    pub groups: Vec<&'t Group<'t>>,
    pub totals: Vec<&'t str>,
    /// All but `cost`.
    pub own_totals: Vec<Name<'t>>,
    pub symbols: Vec<&'t str>,

    pub statements: &'t [Statement<'t>],
    pub input: Option<&'t [InputItem<'t>]>,
    pub zeros: Option<&'t [Expr<'t>]>,
    pub start: Option<Span>,
    pub has_goal: bool,
    pub answer: Option<&'t Answer<'t>>,
    pub limits: Vec<(Span, &'t [Limit<'t>])>,
    pub board: Option<BoardShape>,

    errors: Vec<Diagnostic>,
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
            ..Self::default()
        };
        let mut firsts = HashMap::new();
        for statement in statements {
            let Name { text, span } = statement.keyword;
            let only_one = matches!(
                text,
                "puzzle" | "input" | "board" | "start" | "goal" | "minimize" | "answer" | "limits"
            );
            match only_one.then(|| *firsts.entry(text).or_insert(span)) {
                Some(first) if first != span => errors.push(second_statement(text, span, first)),
                _ => outline.add(statement),
            }
        }
        if outline.input.is_none() && outline.board.is_none() {
            outline.board = Some(BoardShape {
                cell: Type::Char,
                has_floors: false,
                span: None,
            });
        }
        if outline.totals.is_empty() {
            outline.totals.push("cost");
        }
        outline.declare_symbols();
        errors.append(&mut outline.errors);
        outline
    }

    pub fn meaning(&self, name: &str) -> Option<Meaning> {
        self.names.get(name).map(|&(meaning, _)| meaning)
    }

    pub fn has_floors(&self) -> bool {
        self.board.as_ref().is_some_and(|board| board.has_floors)
    }

    pub fn cost_total(&self) -> Option<usize> {
        self.totals.iter().position(|&total| total == "cost")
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
            StatementKind::Minimize(totals) => self.add_totals(totals),
            StatementKind::Start(_) => self.start = Some(statement.span),
            StatementKind::Goal(_) => self.has_goal = true,
            StatementKind::Answer(answer) => self.answer = Some(answer),
            StatementKind::Limits(lines) => self.limits.push((statement.span, lines)),
            _ => {}
        }
    }

    fn add_input(&mut self, items: &'t [InputItem<'t>]) {
        for item in items {
            match item {
                InputItem::Numbers(names) => {
                    for &name in names {
                        self.declare(name, Meaning::Input(self.inputs.len()));
                        self.inputs.push((name, None));
                    }
                }
                InputItem::Records(records) => {
                    self.declare(records.name, Meaning::Input(self.inputs.len()));
                    self.inputs.push((records.name, Some(records)));
                }
                InputItem::Board(board) => {
                    let cell = match board.cells {
                        CellFormat::Numbers | CellFormat::Digits => Type::Number,
                        CellFormat::Chars | CellFormat::Lines => Type::Char,
                    };
                    self.add_board(cell, &board.sizes, board.span);
                }
                InputItem::Cases(cases) => self.add_input(&cases.items),
            }
        }
    }

    fn add_board(&mut self, cell: Type, sizes: &[Expr], span: Span) {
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

    fn add_totals(&mut self, totals: &[Name<'t>]) {
        let mut cost = None;
        for &name in totals {
            if name.text != "cost" {
                self.declare(name, Meaning::Total(self.totals.len()));
                self.own_totals.push(name);
            } else if let Some(first) = cost.replace(name.span) {
                self.errors
                    .push(twice("`cost` is minimized", name.span, first));
            }
            self.totals.push(name.text);
        }
    }

    pub fn declare(&mut self, name: Name<'t>, meaning: Meaning) {
        let entry = self.names.entry(name.text).or_insert((meaning, name.span));
        let (earlier, first) = *entry;
        if first == name.span {
            return;
        }
        let is_total = |meaning| matches!(meaning, Meaning::Total(_));
        let hint = if is_total(earlier) == is_total(meaning) {
            "give one of them another name"
        } else {
            "`minimize` declares its own totals, which start at 0 and grow by `set ... +=`"
        };
        if is_total(earlier) {
            // The rest of the puzzle treats the name as the other declaration says.
            *entry = (meaning, name.span);
        }
        let error = twice(&format!("`{}` is declared", name.text), name.span, first);
        self.errors.push(error.hint(hint));
    }
}

fn second_statement(keyword: &str, again: Span, first: Span) -> Diagnostic {
    twice(&format!("`{keyword}` is given"), again, first).hint(match keyword {
        "goal" => "join the conditions with `and` or `or`",
        "start" => "several starts are a list: `start at [a, b]`",
        "minimize" => "write `minimize a then b`",
        _ => "a puzzle has at most one",
    })
}
