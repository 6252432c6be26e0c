//! The input's format, and the limits on it.

use super::checker::Checker;
use super::outline::Meaning;
use super::repeats;
use super::scope::Scope;
use super::types::Type;
use crate::diagnostic::{Diagnostic, Span};
use crate::rules::*;
use crate::syntax::tree;

impl<'t> Checker<'t> {
    pub fn input(&mut self) {
        let outline = self.outline;
        let kinds = &mut self.rules.records;
        kinds.push(RecordType {
            name: "move".into(),
            fields: Vec::new(),
        });
        let names = outline.inputs.iter().map(|(name, records)| InputName {
            ty: records.map_or(Type::Number, |records| {
                let fields = records.fields.iter().map(|it| Binding {
                    name: it.text.into(),
                    ty: Type::Number,
                });
                kinds.push(RecordType {
                    name: name.text.into(),
                    fields: fields.collect(),
                });
                Type::list(Type::Record(kinds.len() - 1))
            }),
            name: name.text.into(),
            span: name.span,
        });
        self.rules.input.names = names.collect();
        self.rules.input.header = match (outline.input, outline.zeros) {
            (Some(items), _) => self.input_items(items, &mut 0, false),
            (None, Some(_)) => Vec::new(),
            (None, None) => vec![InputItem::Board(BoardFormat {
                cells: CellFormat::Lines,
                sizes: Vec::new(),
                alphabet: None,
                brackets: false,
                span: Span::default(),
            })],
        };
        self.rules.board = match (outline.zeros, &outline.board) {
            (Some(sizes), _) => BoardSource::Zeros(self.sizes(sizes, Scope::BoardSize)),
            (None, Some(_)) => BoardSource::Input,
            (None, None) => BoardSource::None,
        };
    }

    /// `known` counts the names that have been read.
    fn input_items(
        &mut self,
        items: &'t [tree::InputItem<'t>],
        known: &mut usize,
        in_case: bool,
    ) -> Vec<InputItem> {
        let mut checked = Vec::new();
        for (index, item) in items.iter().enumerate() {
            let first = *known;
            let scope = Scope::Input {
                known: first,
                in_case,
            };
            match item {
                tree::InputItem::Numbers(names) => {
                    *known += names.len();
                    checked.push(InputItem::Numbers((first..*known).collect()));
                }
                tree::InputItem::Records(records) => {
                    *known += 1;
                    checked.push(self.records(records, first, scope));
                }
                tree::InputItem::Board(board) => checked.push(self.board_format(board, scope)),
                tree::InputItem::Cases(cases) => {
                    if in_case || index + 1 < items.len() {
                        let error = Diagnostic::error("`cases` comes last in the input, and once");
                        let hint = "what is read once goes before it, and the rest inside it";
                        self.error(error.at(cases.span, "").hint(hint));
                    }
                    self.rules.input.cases = Some(Cases {
                        end: self.within(scope, |this| this.cases_end(cases)),
                        items: self.input_items(&cases.items, known, true),
                        span: cases.span,
                    });
                }
            }
        }
        checked
    }

    fn records(&mut self, records: &'t tree::Records<'t>, name: usize, scope: Scope) -> InputItem {
        let fields = records.fields.iter().map(|field| (field.text, field.span));
        self.errors(repeats(fields, |field| format!("`{field}` is declared")));
        InputItem::Records {
            name,
            count: Count::Exactly(
                self.within(scope, |this| this.expect(&records.count, &Type::Number)),
            ),
            record: self.outline.inputs[..=name]
                .iter()
                .filter(|it| it.1.is_some())
                .count(),
            items: vec![InputItem::Numbers((0..records.fields.len()).collect())],
        }
    }

    fn board_format(&mut self, board: &'t tree::Board<'t>, scope: Scope) -> InputItem {
        let alphabet = board.alphabet.as_ref();
        let chars = Type::list(Type::Char);
        InputItem::Board(BoardFormat {
            cells: board.cells,
            brackets: false,
            sizes: self.sizes(&board.sizes, scope),
            alphabet: alphabet.map(|list| self.within(scope, |this| this.expect(list, &chars))),
            span: board.span,
        })
    }

    fn sizes(&mut self, sizes: &'t [tree::Expr<'t>], scope: Scope) -> Vec<Expr> {
        let size = |size| self.within(scope, |this| this.expect(size, &Type::Number));
        sizes.iter().map(size).collect()
    }

    fn cases_end(&mut self, cases: &'t tree::Cases<'t>) -> CasesEnd {
        if cases.items.is_empty() && !matches!(cases.end, tree::CasesEnd::Count(_)) {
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

    pub fn limits(&mut self) {
        let blocks = &self.outline.limits;
        let Some(&(span, _)) = blocks.first() else {
            return;
        };
        let lines = blocks.iter().flat_map(|&(_, lines)| lines);
        let lines = lines.map(|line| self.within(Scope::Fixed("a limit"), |this| this.limit(line)));
        self.rules.limits = Some(Limits {
            span,
            lines: lines.collect(),
        });
    }

    fn limit(&mut self, line: &'t tree::Limit<'t>) -> Limit {
        let (span, kind) = match line {
            tree::Limit::Holds {
                span,
                values,
                times,
            } => (*span, self.holds(values, times.as_ref(), *span)),
            tree::Limit::Condition(condition) => (condition.span, self.condition(condition)),
        };
        Limit { span, kind }
    }

    fn holds(
        &mut self,
        values: &'t tree::Expr<'t>,
        times: Option<&'t tree::Expr<'t>>,
        span: Span,
    ) -> LimitKind {
        if !matches!(self.rules.board, BoardSource::Input) {
            let error = Diagnostic::error("the input holds no board");
            self.error(
                error
                    .at(span, "")
                    .hint("`board holds` limits a board that is read"),
            );
        }
        let cell = self.cell_type();
        LimitKind::Holds {
            values: self.one_or_more(values, &cell, &cell.to_string()),
            times: times.map(|times| self.one_or_more(times, &Type::Number, "a number")),
        }
    }

    fn condition(&mut self, condition: &'t tree::Expr<'t>) -> LimitKind {
        if let tree::ExprKind::Name(word @ "solvable") = condition.kind
            && self.outline.meaning(word).is_none()
        {
            if !self.outline.has_goal {
                let error = Diagnostic::error("`solvable` needs a goal");
                self.error(
                    error
                        .at(condition.span, "")
                        .hint("add a `goal`, or remove this line"),
                );
            }
            return LimitKind::Solvable;
        }
        if let tree::ExprKind::Binary(BinaryOp::In, number, values) = &condition.kind
            && let tree::ExprKind::Name(text) = number.kind
            && let Some(Meaning::Input(name)) = self.outline.meaning(text)
            && let (_, None) = self.outline.inputs[name]
        {
            let values = self.expect(values, &Type::list(Type::Number));
            return LimitKind::Range { name, values };
        }
        LimitKind::Condition(self.truth(condition))
    }
}
