//! Prints the whole file: the prelude, the globals and the functions. It is indented with tabs.

use hashbrown::{HashMap, HashSet};

use super::fold::Folder;
use super::jumps::simplify_jumps;
use super::names::Names;
use super::prelude;
use super::scopes::Declarations;
use super::split::split_variables;
use super::translate::translate;
use super::tree::{Kind, Op, Stmt};
use crate::emit::access::Access;
use crate::emit::assemble::Assembled;
use crate::emit::ranges::Ranges;
use crate::ir::{BufferId, FunctionId, Label, Var, Variable, Width};

/// Where lists of names and of numbers are broken.
const LINE_WIDTH: usize = 100;

pub struct Printer<'p> {
    pub(super) assembled: &'p Assembled,
    /// The rules, for the line numbers of faults.
    pub(super) source: &'p str,
    pub(super) variables: Vec<Variable>,
    pub(super) names: Names,
    pub(super) variable_names: HashMap<Var, String>,
    pub(super) buffer_names: HashMap<BufferId, String>,
    pub(super) function_names: HashMap<FunctionId, String>,
    /// Of the function at hand.
    pub(super) labels: Vec<Label>,
    pub(super) declarations: Declarations,
    pub(super) results: Vec<String>,
    /// The locals that hold a char.
    pub(super) letters: HashSet<Var>,
    /// Of the prelude.
    pub(super) used: HashSet<&'static str>,
    pub(super) text: String,
}

pub fn print(assembled: &Assembled, source: &str) -> String {
    let mut variables = assembled.program.variables.clone();
    let functions = trees(assembled, &mut variables);
    let mut printer = Printer {
        assembled,
        source,
        variables,
        names: Names::new(prelude::names()),
        variable_names: HashMap::from([(assembled.at, "at".into())]),
        buffer_names: HashMap::from([
            (assembled.input, "input".into()),
            (assembled.output, "output".into()),
        ]),
        function_names: HashMap::new(),
        labels: Vec::new(),
        declarations: Declarations::default(),
        results: Vec::new(),
        letters: HashSet::new(),
        used: HashSet::from(["read_input", "write_output"]),
        text: String::new(),
    };
    printer.globals(&functions);
    for (id, _) in &functions {
        let name = printer
            .names
            .like(&assembled.program.functions[id.index()].name);
        printer.function_names.insert(*id, name);
    }
    functions
        .iter()
        .for_each(|(id, body)| printer.function(*id, body));
    let calls = [
        "read_input",
        &printer.function_names[&assembled.entry],
        "write_output",
    ];
    let calls: String = calls.map(|name| format!("\tpuzzle::{name}();\n")).concat();
    let (prelude, text) = (prelude::with(printer.used), printer.text);
    format!("{prelude}\n{text}\n}}  // namespace puzzle\n\nint main() {{\n{calls}}}\n")
}

/// The functions that are called, each after those that it calls.
fn trees(assembled: &Assembled, variables: &mut Vec<Variable>) -> Vec<(FunctionId, Vec<Stmt>)> {
    let program = &assembled.program;
    let (ranges, accesses) = (
        Ranges::new(program),
        Access::of_functions(program, |_| true),
    );
    let mut trees = Vec::new();
    let mut called: HashSet<_> = HashSet::from([assembled.entry]);
    for (index, function) in program.functions.iter().enumerate().rev() {
        let id = FunctionId(index as u32);
        if !called.contains(&id) {
            continue;
        }
        let mut body = translate(function, &ranges);
        // Each makes work for the other.
        for _ in 0..4 {
            simplify_jumps(&mut body, !function.results.is_empty());
            split_variables(&mut body, variables);
            Folder::new(variables, &accesses).fold(&mut body, &function.parameters);
        }
        simplify_jumps(&mut body, !function.results.is_empty());
        Folder::new(variables, &accesses).drop_all_unread(&mut body, &function.parameters);
        name_temporaries(&body, assembled, variables);
        each_part(&body, &mut |statement, op| match (&statement.kind, op) {
            (&Kind::Call(callee, _), None) | (_, Some(Op::Call(callee))) => {
                _ = called.insert(callee)
            }
            _ => {}
        });
        trees.push((id, body));
    }
    trees.reverse();
    trees
}

/// Names a temporary after the buffer that it comes from, or that it is an index into.
fn name_temporaries(body: &[Stmt], assembled: &Assembled, variables: &mut [Variable]) {
    let mut name = |var: Var, name: String| {
        let variable = &mut variables[var.index()];
        if variable.name.is_empty() {
            variable.name = name.into();
        }
    };
    let buffer = |id: BufferId| &assembled.program.buffers[id.index()];
    for outer in body {
        outer.each(&mut |statement| {
            match (&statement.kind, statement.exprs.first().map(|it| it.op)) {
                (&Kind::Assign(var), Some(Op::Length(id))) => {
                    name(var, format!("{}_size", buffer(id).name))
                }
                (&Kind::Assign(var), Some(Op::Load(id))) if buffer(id).data.is_empty() => {
                    name(var, format!("{}_item", buffer(id).name));
                }
                _ => {}
            }
            for expr in &statement.exprs {
                expr.each(&mut |part| {
                    if part.op == Op::Load(assembled.board)
                        && let Op::Var(var) = part.operands[0].op
                    {
                        name(var, "cell".into());
                    }
                });
            }
        });
    }
}

/// Visits each statement alone, and then with each part of its expressions.
fn each_part(body: &[Stmt], visit: &mut impl FnMut(&Stmt, Option<Op>)) {
    for outer in body {
        outer.each(&mut |statement| {
            visit(statement, None);
            for expr in &statement.exprs {
                expr.each(&mut |part| visit(statement, Some(part.op)));
            }
        });
    }
}

/// Joins the items with commas, in lines of a readable length.
fn wrapped(opening: &str, items: &[String], closing: &str) -> String {
    let (mut text, mut line_start) = (opening.to_owned(), 0);
    for (index, item) in items.iter().enumerate() {
        if index > 0 && text.len() - line_start + item.len() > LINE_WIDTH {
            line_start = text.len();
            text += ",\n\t";
        } else if index > 0 {
            text += ", ";
        }
        text += item;
    }
    text + closing
}

impl Printer<'_> {
    fn globals(&mut self, functions: &[(FunctionId, Vec<Stmt>)]) {
        let program = &self.assembled.program;
        let (mut variables, mut buffers) = (Vec::new(), Vec::new());
        for (_, body) in functions {
            each_part(body, &mut |statement, op| match (&statement.kind, op) {
                (_, Some(Op::Var(var))) => variables.push(var.0),
                (&Kind::Change(id, _), None) | (_, Some(Op::Load(id) | Op::Length(id))) => {
                    buffers.push(id.0)
                }
                _ => variables.extend(statement.assigned().iter().map(|var| var.0)),
            });
        }
        for numbers in [&mut variables, &mut buffers] {
            numbers.sort_unstable();
            numbers.dedup();
        }
        let mut lists: [Vec<String>; 5] = Default::default();
        for var in variables.into_iter().map(Var) {
            if self.variables[var.index()].is_global && var != self.assembled.at {
                let name = self.names.like(&self.variables[var.index()].name);
                lists[0].push(name.clone());
                self.variable_names.insert(var, name);
            }
        }
        let mut constants = String::new();
        for id in buffers.into_iter().map(BufferId) {
            if self.buffer_names.contains_key(&id) {
                continue;
            }
            let buffer = &program.buffers[id.index()];
            let name = self.names.like(&buffer.name);
            self.buffer_names.insert(id, name.clone());
            if id == self.assembled.board && buffer.width == Width::I64 {
                constants += &format!("static {} {name};\n", self.helper("PackedBuffer"));
                continue;
            }
            if buffer.data.is_empty() {
                lists[1 + buffer.width as usize].push(name);
                continue;
            }
            let is_text = self.holds_text(id);
            let items: Vec<_> = (buffer.data.iter())
                .map(|&it| self.constant(it, is_text))
                .collect();
            constants += &wrapped(&format!("static const Int {name}[] = {{"), &items, "};\n");
        }
        let item_types = [Width::U8, Width::U16, Width::U32, Width::I64].map(|width| match width {
            Width::I64 => "Buffer<Int>".to_owned(),
            narrow => format!("Buffer<uint{}_t>", 8 * narrow.bytes()),
        });
        for (ty, names) in std::iter::once("Int".to_owned())
            .chain(item_types)
            .zip(&lists)
        {
            if !names.is_empty() {
                self.text += &wrapped(&format!("static {ty} "), names, ";\n");
            }
        }
        self.text += &constants;
    }

    /// Several results are given through references.
    fn function(&mut self, id: FunctionId, body: &[Stmt]) {
        let (function, scope) = (
            &self.assembled.program.functions[id.index()],
            self.names.open_scope(),
        );
        let is_local = |var: Var| {
            !self.variables[var.index()].is_global && !function.parameters.contains(&var)
        };
        self.declarations = Declarations::new(body, &is_local);
        self.labels.clear();
        let mut parameters = Vec::new();
        for &var in &function.parameters {
            let mut is_read = false;
            each_part(body, &mut |_, op| is_read |= op == Some(Op::Var(var)));
            parameters.push(if is_read {
                format!("Int {}", self.declare(var))
            } else {
                "Int".into()
            });
        }
        let (ty, references) = match function.results.len() {
            1 => ("Int", 0),
            count => ("void", count),
        };
        self.results = (0..references).map(|_| self.names.like("result")).collect();
        parameters.extend(self.results.iter().map(|name| format!("Int& {name}")));
        // One that always fails gives no results.
        if !body.last().is_some_and(|it| it.kind == Kind::Return) {
            let first = parameters.len() - references;
            parameters[first..].fill("Int&".into());
        }
        let (name, parameters) = (&self.function_names[&id], parameters.join(", "));
        self.text += &format!("\nstatic {ty} {name}({parameters}) {{\n");
        self.body(body, 1);
        self.text += "}\n";
        self.names.close_scope(scope);
    }

    pub(super) fn declare(&mut self, var: Var) -> String {
        let name = match &*self.variables[var.index()].name {
            "" => self.names.temporary(),
            wanted => self.names.like(wanted),
        };
        self.variable_names.insert(var, name.clone());
        name
    }
}
