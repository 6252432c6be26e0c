//! Prints statements.

use super::file::Printer;
use super::tree::{Expr, Kind, Op, Stmt};
use crate::diagnostic::Span;
use crate::ir::{BufferId, FaultId, Label, Var};
use crate::lower::IN_INPUT;

/// A short statement shares the line of its `if` or its loop, up to this length.
const LONGEST_LINE: usize = 110;
/// A loop is unrolled if it has at most so many trips, and that makes at most so many statements.
const MOST_TRIPS: i64 = 16;
const MOST_UNROLLED: i64 = 400;

impl Printer<'_> {
    fn line(&mut self, depth: usize, line: &str) {
        self.text.extend(std::iter::repeat_n('\t', depth));
        self.text += line;
        self.text.push('\n');
    }

    pub(super) fn body(&mut self, body: &[Stmt], depth: usize) {
        let scope = self.names.open_scope();
        for statement in body {
            let declared = self.declarations.before(statement).to_vec();
            let zeros: Vec<_> = declared
                .into_iter()
                .map(|var| self.declare(var) + " = 0")
                .collect();
            if !zeros.is_empty() {
                // A result that nothing reads counts as used, since it is passed by reference.
                self.line(depth, &format!("Int {};", zeros.join(", ")));
            }
            self.statement(statement, depth);
        }
        self.names.close_scope(scope);
    }

    fn statement(&mut self, statement: &Stmt, depth: usize) {
        if statement.bodies.is_empty() {
            let line = self.simple(statement);
            return self.line(depth, &line);
        }
        if let Some(trips) = self.unrolled_trips(statement) {
            self.line(depth, &format!("#pragma GCC unroll {trips}"));
        }
        let scope = self.names.open_scope();
        let head = self.head(statement);
        self.compound(statement, &head, depth);
        self.names.close_scope(scope);
        if let Some(label) = statement.used_label() {
            let label = self.label(label);
            self.line(depth, &format!("{label}:;"));
        }
    }

    /// For a short loop over constants, such as a move's directions, which a compiler then folds in.
    fn unrolled_trips(&self, statement: &Stmt) -> Option<i64> {
        let (Kind::Count(..), [first, end]) = (&statement.kind, &statement.exprs[..]) else {
            return None;
        };
        let (Op::Constant(0), Op::Constant(trips @ 2..=MOST_TRIPS)) = (first.op, end.op) else {
            return None;
        };
        let is_table = |id: BufferId| {
            !self.assembled.program.buffers[id.index()].data.is_empty() && !self.holds_text(id)
        };
        let mut reads_table = false;
        statement.each(&mut |it| {
            for expr in &it.exprs {
                expr.each(&mut |part| {
                    reads_table |= matches!(part.op, Op::Load(id) if is_table(id))
                });
            }
        });
        (reads_table && trips * self.unrolled_size(&statement.bodies[0]) <= MOST_UNROLLED)
            .then_some(trips)
    }

    fn unrolled_size(&self, body: &[Stmt]) -> i64 {
        let size = |it: &Stmt| {
            let inner: i64 = it
                .bodies
                .iter()
                .map(|inner| self.unrolled_size(inner))
                .sum();
            1 + inner * self.unrolled_trips(it).unwrap_or(1)
        };
        body.iter().map(size).sum()
    }

    /// What stands before the opening brace.
    fn head(&mut self, statement: &Stmt) -> String {
        match (&statement.kind, &statement.exprs[..]) {
            (Kind::If, [condition]) => format!("if ({}) ", self.condition(condition)),
            (Kind::Loop(_), [condition]) => format!("while ({}) ", self.condition(condition)),
            (Kind::Loop(_), _) => "while (true) ".into(),
            (&Kind::Count(_, counter), [first, end]) => {
                let (first, end) = (self.expression(first), self.bound(end));
                let is_own = self.declarations.is_within(counter, statement);
                if is_own && self.variables[counter.index()].name.is_empty() {
                    self.variable_names.insert(counter, self.names.counter());
                } else if is_own {
                    self.declare(counter);
                }
                let (ty, name) = (
                    if is_own { "Int " } else { "" },
                    &self.variable_names[&counter],
                );
                format!("for ({ty}{name} = {first}; {name} < {end}; {name}++) ")
            }
            _ => String::new(),
        }
    }

    fn compound(&mut self, statement: &Stmt, head: &str, depth: usize) {
        let otherwise = statement.bodies.get(1).filter(|it| !it.is_empty());
        if let ([only], None) = (&statement.bodies[0][..], otherwise)
            && only.bodies.is_empty()
            && !head.is_empty()
            && !head.starts_with('}')
            && only.kind != Kind::Return
            && !self.declares(only)
        {
            let line = self.simple(only);
            if 4 * depth + head.len() + line.len() <= LONGEST_LINE {
                return self.line(depth, &format!("{head}{line}"));
            }
        }
        self.line(depth, &format!("{head}{{"));
        self.body(&statement.bodies[0], depth + 1);
        match otherwise.map(Vec::as_slice) {
            Some([only]) if only.kind == Kind::If && !self.declares(only) => {
                let head = format!("}} else {}", self.head(only));
                return self.compound(only, &head, depth);
            }
            Some(otherwise) => {
                self.line(depth, "} else {");
                self.body(otherwise, depth + 1);
            }
            None => {}
        }
        self.line(depth, "}");
    }

    fn declares(&self, statement: &Stmt) -> bool {
        !self.declarations.before(statement).is_empty()
            || (statement.assigned().iter()).any(|&var| self.declarations.is_within(var, statement))
    }

    fn simple(&mut self, statement: &Stmt) -> String {
        let exprs = &statement.exprs;
        match &statement.kind {
            Kind::Assign(var) => self.assignment(*var, statement),
            Kind::Discard if matches!(exprs[0].op, Op::Call(_) | Op::Checked(..)) => {
                format!("{};", self.expression(&exprs[0]))
            }
            Kind::Discard => format!("(void)({});", self.expression(&exprs[0])),
            Kind::Call(function, results) => {
                let mut arguments = self.expressions(exprs);
                arguments.extend(results.iter().map(|var| self.variable_names[var].clone()));
                format!(
                    "{}({});",
                    self.function_names[function],
                    arguments.join(", ")
                )
            }
            Kind::Change(buffer, "sort") => {
                format!("{}({});", self.helper("sort"), self.buffer_names[buffer])
            }
            Kind::Change(buffer, method) => {
                let arguments = match (*method, &exprs[..]) {
                    ("push", [value]) => self.beside(value, self.holds_text(*buffer)),
                    _ => self.expressions(exprs).join(", "),
                };
                format!("{}.{method}({arguments});", self.buffer_names[buffer])
            }
            Kind::Goto(label) => format!("goto {};", self.label(*label)),
            Kind::Break => "break;".into(),
            Kind::Continue => "continue;".into(),
            Kind::Return => match &self.expressions(exprs)[..] {
                [] => "return;".into(),
                [only] => format!("return {only};"),
                all => {
                    let pairs = self.results.iter().zip(all);
                    Vec::from_iter(pairs.map(|(name, value)| format!("{name} = {value}")))
                        .join(", ")
                        + ";"
                }
            },
            Kind::Fail(fault) => self.failure(*fault),
            Kind::If | Kind::Block(_) | Kind::Loop(_) | Kind::Count(..) => {
                unreachable!("it has a body")
            }
        }
    }

    fn assignment(&mut self, var: Var, statement: &Stmt) -> String {
        let value = &statement.exprs[0];
        if self.declarations.is_within(var, statement) {
            self.letters.extend(self.is_letter(value).then_some(var));
            let value = self.expression(value);
            return format!("Int {} = {value};", self.declare(var));
        }
        let name = self.variable_names[&var].clone();
        let is_own = |it: &Expr| it.op == Op::Var(var);
        match (value.op, &value.operands[..]) {
            (Op::Infix(symbol @ ("+" | "-")), [own, step])
                if is_own(own) && step.op == Op::Constant(1) =>
            {
                format!("{name}{symbol}{symbol};")
            }
            (Op::Infix(symbol @ ("+" | "-" | "*" | "/" | "&" | "|" | "^")), [own, other])
                if is_own(own) && !is_own(other) =>
            {
                format!("{name} {symbol}= {};", self.expression(other))
            }
            _ if is_own(value) => format!("(void){name};"),
            _ => format!("{name} = {};", self.expression(value)),
        }
    }

    fn label(&mut self, label: Label) -> String {
        let known = self.labels.iter().position(|it| *it == label);
        let index = known.unwrap_or(self.labels.len());
        self.labels.extend(known.is_none().then_some(label));
        format!("done_{}", index + 1)
    }

    /// 0 for a fault that no one rule has caused.
    pub(super) fn line_of(&self, span: Span) -> usize {
        let before = self
            .source
            .as_bytes()
            .get(..span.start)
            .filter(|_| span != Span::default());
        before.map_or(0, |it| 1 + memchr::memchr_iter(b'\n', it).count())
    }

    fn failure(&mut self, id: FaultId) -> String {
        let fault = &self.assembled.program.faults[id.index()];
        let reason = fault
            .reason
            .escape_default()
            .to_string()
            .replace("\\'", "'");
        match self.line_of(fault.span) {
            _ if fault.span == IN_INPUT => {
                format!("{}(\"{reason}\");", self.helper("fail_in_input"))
            }
            0 => format!("{}(\"{reason}\");", self.helper("fail")),
            line => format!("{}({line}, \"{reason}\");", self.helper("fail_in_rule")),
        }
    }
}
