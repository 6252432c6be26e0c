//! The input's format, and the types of what it reads.

use super::checker::Checker;
use super::outline::{Meaning, Outline};
use super::repeats;
use super::scope::Scope;
use crate::diagnostic::{Diagnostic, Span};
use crate::rules::*;
use crate::syntax::tree::{self, Name, Reading};

impl<'t> Outline<'t> {
    pub fn add_input(&mut self, items: &'t [tree::InputItem<'t>]) {
        for item in items {
            match item {
                tree::InputItem::Board(grid) => {
                    self.add_board(cell_type(grid.cells), &grid.sizes, grid.span);
                }
                tree::InputItem::Cases(cases) => self.add_input(&cases.items),
                _ => {
                    for (name, ty) in self.names_of(item) {
                        self.declare(name, Meaning::Input(self.inputs.len()));
                        self.inputs.push((name, ty));
                    }
                }
            }
        }
    }

    fn names_of(&mut self, item: &'t tree::InputItem<'t>) -> Vec<(Name<'t>, Type)> {
        match item {
            tree::InputItem::Numbers(names) => names.iter().map(|&it| (it, Type::Number)).collect(),
            tree::InputItem::Named(name, reading) => vec![(*name, self.type_of(reading))],
            _ => Vec::new(),
        }
    }

    fn type_of(&mut self, reading: &'t Reading<'t>) -> Type {
        match reading {
            Reading::Single(unit) => unit_type(*unit),
            Reading::List(unit, _) => Type::list(unit_type(*unit)),
            Reading::Grid(grid) => {
                if grid.sizes.len() == 3 {
                    self.grid_with_floors.get_or_insert(grid.span);
                }
                Type::Grid(cell_type(grid.cells).into())
            }
            Reading::Records(_, items) => {
                let fields: Vec<_> = items.iter().flat_map(|it| self.names_of(it)).collect();
                let names = fields.iter().map(|(name, _)| (name.text, name.span));
                self.errors
                    .extend(repeats(names, |it| format!("`{it}` is declared")));
                let fields = fields.into_iter().map(|(name, ty)| Binding {
                    name: name.text.into(),
                    ty,
                });
                self.records.push(RecordType {
                    fields: fields.collect(),
                });
                Type::list(Type::Record(self.records.len() - 1))
            }
        }
    }
}

fn cell_type(cells: CellFormat) -> Type {
    match cells {
        CellFormat::Numbers | CellFormat::Digits => Type::Number,
        CellFormat::Chars | CellFormat::Lines => Type::Char,
    }
}

fn unit_type(unit: Unit) -> Type {
    match unit {
        Unit::Number | Unit::Digit => Type::Number,
        Unit::Char => Type::Char,
        Unit::Word | Unit::Line => Type::String,
    }
}

/// How far the input has been read.
#[derive(Clone, Copy, Default)]
struct Progress {
    /// The names read outside any record.
    known: usize,
    in_case: bool,
    /// The innermost record that is open, and how many of its fields have been read.
    record: Option<(usize, usize)>,
}

impl Progress {
    fn scope(self) -> Scope {
        Scope::Input {
            known: self.known,
            in_case: self.in_case,
        }
    }
}

impl<'t> Checker<'t> {
    pub fn input(&mut self) {
        let outline = self.outline;
        let names = outline.inputs.iter().map(|(name, ty)| InputName {
            name: name.text.into(),
            span: name.span,
            ty: ty.clone(),
        });
        self.rules.input.names = names.collect();
        self.rules.input.header = match (outline.input, outline.zeros) {
            (Some(items), _) => self.input_items(items, &mut Progress::default()),
            (None, Some(_)) => Vec::new(),
            (None, None) => vec![InputItem::Board(BoardFormat {
                cells: CellFormat::Lines,
                brackets: false,
                sizes: Vec::new(),
                alphabet: None,
                span: Span::default(),
            })],
        };
        self.rules.board = match (outline.zeros, &outline.board) {
            (Some(sizes), _) => BoardSource::Zeros(self.sizes(sizes, Scope::BoardSize)),
            (None, Some(_)) => BoardSource::Input,
            (None, None) => BoardSource::None,
        };
        if let Some(span) = outline.grid_with_floors.filter(|_| !outline.has_floors()) {
            let error = Diagnostic::error("this grid has floors, and the board has none");
            let hint = "a position has the board's coordinates; read each floor as a record: `records F { rows = digits H by W }`";
            self.error(error.at(span, "").hint(hint));
        }
    }

    fn input_items(
        &mut self,
        items: &'t [tree::InputItem<'t>],
        progress: &mut Progress,
    ) -> Vec<InputItem> {
        let mut checked = Vec::new();
        for (index, item) in items.iter().enumerate() {
            checked.push(match item {
                tree::InputItem::Numbers(names) => {
                    InputItem::Numbers(names.iter().map(|&it| self.advance(it, progress)).collect())
                }
                tree::InputItem::Named(name, reading) => {
                    let item = self.named_item(reading, *progress);
                    self.advance(*name, progress);
                    item
                }
                tree::InputItem::Board(grid) => {
                    InputItem::Board(self.grid_format(grid, progress.scope()))
                }
                // Whitespace is skipped anyway.
                tree::InputItem::Literal(text, _) if text.trim().is_empty() => continue,
                tree::InputItem::Literal(text, span) => {
                    InputItem::Literal(text.trim().into(), *span)
                }
                tree::InputItem::Ignoring(chars) => InputItem::Ignoring(chars.clone()),
                tree::InputItem::LineEnd => InputItem::LineEnd,
                tree::InputItem::Cases(cases) => {
                    self.cases(cases, index + 1 == items.len(), progress);
                    continue;
                }
            });
        }
        checked
    }

    /// The index and the type of the name that is read next.
    fn next_name(&self, progress: Progress) -> (usize, &'t Type) {
        match progress.record {
            Some((record, read)) => (read, &self.outline.records[record].fields[read].ty),
            None => (progress.known, &self.outline.inputs[progress.known].1),
        }
    }

    /// Lets what follows use a name, and gives its index.
    fn advance(&mut self, name: Name<'t>, progress: &mut Progress) -> usize {
        let (index, ty) = self.next_name(*progress);
        match &mut progress.record {
            Some((_, read)) => {
                *read += 1;
                self.bind(name, ty.clone());
            }
            None => {
                progress.known += 1;
                self.note_type(name.span, ty);
            }
        }
        index
    }

    fn named_item(&mut self, reading: &'t Reading<'t>, progress: Progress) -> InputItem {
        let ((name, ty), scope) = (self.next_name(progress), progress.scope());
        match reading {
            &Reading::Single(unit) => InputItem::Single { name, unit },
            Reading::List(unit, count) => InputItem::List {
                name,
                unit: *unit,
                count: self.count(count, scope),
            },
            Reading::Grid(grid) => InputItem::Grid {
                name,
                format: self.grid_format(grid, scope),
            },
            Reading::Records(count, items) => {
                let (&Type::Record(record), _) = ty.core() else {
                    unreachable!("the outline gave records their type");
                };
                let count = self.count(count, scope);
                let outer = self.frame.locals.len();
                let items = self.input_items(
                    items,
                    &mut Progress {
                        record: Some((record, 0)),
                        ..progress
                    },
                );
                self.frame.locals.truncate(outer);
                InputItem::Records {
                    name,
                    count,
                    record,
                    items,
                }
            }
        }
    }

    fn count(&mut self, count: &'t tree::Count<'t>, scope: Scope) -> Count {
        match count {
            tree::Count::Exactly(count) => {
                Count::Exactly(self.within(scope, |this| this.expect(count, &Type::Number)))
            }
            tree::Count::UntilLineEnd => Count::UntilLineEnd,
            tree::Count::UntilEnd => Count::UntilEnd,
        }
    }

    fn grid_format(&mut self, grid: &'t tree::Grid<'t>, scope: Scope) -> BoardFormat {
        let alphabet = grid.alphabet.as_ref();
        let chars = Type::list(Type::Char);
        BoardFormat {
            cells: grid.cells,
            brackets: grid.brackets,
            sizes: self.sizes(&grid.sizes, scope),
            alphabet: alphabet.map(|list| self.within(scope, |this| this.expect(list, &chars))),
            span: grid.span,
        }
    }

    fn sizes(&mut self, sizes: &'t [tree::Expr<'t>], scope: Scope) -> Vec<Expr> {
        let size = |size| self.within(scope, |this| this.expect(size, &Type::Number));
        sizes.iter().map(size).collect()
    }

    fn cases(&mut self, cases: &'t tree::Cases<'t>, is_last: bool, progress: &mut Progress) {
        if progress.in_case || !is_last {
            let error = Diagnostic::error("`cases` comes last in the input, and once");
            let hint = "what is read once goes before it, and the rest inside it";
            self.error(error.at(cases.span, "").hint(hint));
        }
        let end = self.within(progress.scope(), |this| this.cases_end(cases));
        progress.in_case = true;
        self.rules.input.cases = Some(Cases {
            end,
            items: self.input_items(&cases.items, progress),
            span: cases.span,
        });
    }

    fn cases_end(&mut self, cases: &'t tree::Cases<'t>) -> CasesEnd {
        let reads = |item: &tree::InputItem| match item {
            tree::InputItem::Ignoring(_) | tree::InputItem::LineEnd => false,
            tree::InputItem::Literal(text, _) => !text.trim().is_empty(),
            _ => true,
        };
        if !cases.items.iter().any(reads) && !matches!(cases.end, tree::CasesEnd::Count(_)) {
            let error = Diagnostic::error("these cases read nothing, so they would never end");
            self.error(error.at(cases.span, "").hint("list what each case gives"));
        }
        match &cases.end {
            tree::CasesEnd::Count(count) => CasesEnd::Count(self.expect(count, &Type::Number)),
            tree::CasesEnd::Sentinel(list) => {
                CasesEnd::Sentinel(self.expect(list, &Type::list(Type::Number)))
            }
            tree::CasesEnd::EndOfInput => CasesEnd::EndOfInput,
        }
    }
}
