//! Walks the whole tree, faulty parts too, and ties each name to its declaration.

use hashbrown::HashMap;

use super::Kind;
use super::names::{Mention, Names, Symbol, Target, builtin_kind};
use crate::check::{Findings, Meaning};
use crate::diagnostic::Span;
use crate::rules::{Rules, Type};
use crate::syntax::tree::*;

pub fn resolve<'s>(source: &'s str, statements: &[Statement<'s>], findings: &Findings) -> Names {
    let records = findings.types.iter().filter_map(|(span, ty)| match ty {
        &Type::Record(index) => Some((*span, index)),
        _ => None,
    });
    let mut resolver = Resolver {
        source,
        record_at: records.collect(),
        ..Resolver::default()
    };
    let mut declared = findings.declared.clone();
    declared.sort_by_key(|(_, span)| span.start);
    for (meaning, span) in declared {
        // A symbol may be declared in round brackets, which its span then takes in.
        let text = source[span.start..span.end].trim_matches(['(', ')', ' ']);
        let symbol = resolver.symbol(resolver.locate(text), kind_of(meaning));
        resolver.globals.insert(text, symbol);
    }
    for statement in statements {
        resolver.statement(&statement.kind);
        resolver.locals.clear();
    }
    resolver.finish()
}

fn kind_of(meaning: Meaning) -> Kind {
    match meaning {
        Meaning::Input(_) => Kind::Input,
        Meaning::Let(_) | Meaning::Unknown => Kind::Value,
        Meaning::Tile(_) => Kind::Tile,
        Meaning::Table(_) => Kind::Table,
        Meaning::Field(_) => Kind::Field,
        Meaning::Variable(_) => Kind::State,
        Meaning::Group(_) => Kind::Piece,
        Meaning::Total(_) => Kind::Total,
        Meaning::Symbol(_) => Kind::Symbol,
    }
}

#[derive(Default)]
struct Resolver<'s> {
    source: &'s str,
    names: Names,
    globals: HashMap<&'s str, usize>,
    locals: Vec<(&'s str, usize)>,
    /// The kind of record that an expression gives.
    record_at: HashMap<Span, usize>,
    /// How many kinds of record the input has declared so far.
    records: usize,
    /// The symbols that a record's field stands for. Several moves may have a choice of one name.
    fields: HashMap<(usize, &'s str), Vec<usize>>,
    /// Each name after a dot, with the kind of record before it.
    properties: Vec<(Name<'s>, Option<usize>)>,
}

impl<'s> Resolver<'s> {
    fn finish(mut self) -> Names {
        let mut merged = HashMap::new();
        for (name, record) in std::mem::take(&mut self.properties) {
            let symbols = record.and_then(|it| self.fields.get(&(it, name.text)));
            let target = symbols.map_or(Target::Builtin(Kind::Property), |symbols| {
                merged.extend(symbols.iter().map(|&it| (it, symbols[0])));
                Target::Own(symbols[0])
            });
            self.mention(name.span, target);
        }
        for mention in &mut self.names.mentions {
            if let Target::Own(symbol) = &mut mention.target {
                *symbol = merged.get(symbol).copied().unwrap_or(*symbol);
            }
        }
        self.names.mentions.sort_by_key(|it| it.span.start);
        self.names
    }

    /// Where a part of the source lies.
    fn locate(&self, text: &str) -> Span {
        let start = text.as_ptr().addr() - self.source.as_ptr().addr();
        Span::new(start, start + text.len())
    }

    fn symbol(&mut self, span: Span, kind: Kind) -> usize {
        self.names.symbols.push(Symbol { kind, span });
        self.names.symbols.len() - 1
    }

    fn mention(&mut self, span: Span, target: Target) {
        self.names.mentions.push(Mention { span, target });
    }

    fn declare(&mut self, name: Name<'s>, kind: Kind) -> usize {
        let symbol = self.symbol(name.span, kind);
        self.mention(name.span, Target::Own(symbol));
        symbol
    }

    fn bind(&mut self, name: Name<'s>, kind: Kind) -> usize {
        let symbol = self.declare(name, kind);
        self.locals.push((name.text, symbol));
        symbol
    }

    fn global(&mut self, text: &'s str) {
        let own = self.globals.get(text).map(|&it| Target::Own(it));
        if let Some(target) = own.or_else(|| builtin_kind(text).map(Target::Builtin)) {
            self.mention(self.locate(text), target);
        }
    }

    fn name(&mut self, text: &'s str) {
        match self.locals.iter().rfind(|it| it.0 == text) {
            Some(&(_, symbol)) => self.mention(self.locate(text), Target::Own(symbol)),
            None => self.global(text),
        }
    }

    fn statement(&mut self, statement: &StatementKind<'s>) {
        use StatementKind as S;
        if let Some(name) = declared_name(statement) {
            self.global(name.text);
        }
        match statement {
            S::Title(_) | S::Level(_) | S::OnMove(_) | S::OnEnter(None, _) => {}
            S::Input(items) => self.input(items, false),
            S::Zeros(sizes) => self.exprs(sizes),
            S::Let(definition) => self.definition(definition),
            S::Tile(Tile { place, .. }) | S::Group(Group { place, .. }) => self.expr(place),
            S::Start(only) | S::Goal(only) | S::OnEnter(Some(only), _) => self.expr(only),
            S::Table(table) => self.each([&table.index], [&table.value]),
            S::Field(field) => self.field(field),
            S::Variable(variable) => self.variable(&variable.kind),
            S::Move(written) => self.move_head(written),
            S::Always(condition, message) => self.exprs([condition].into_iter().chain(message)),
            S::Ranking(ranking) => ranking.iter().for_each(|it| match it.name.text {
                "cost" => self.mention(it.name.span, Target::Builtin(Kind::BuiltinValue)),
                text => self.global(text),
            }),
            S::Show(show) => self.each(
                &show.generators,
                [&show.subject].into_iter().chain(&show.glyph),
            ),
            S::Answer(answer) => self.exprs(answer.solved.iter().chain(&answer.otherwise)),
            S::Limits(lines) => lines.iter().for_each(|line| self.limit(line)),
            S::Broken(words) => words.iter().for_each(|word| self.global(word.text)),
        }
        self.clauses(statement.clauses());
    }

    fn definition(&mut self, definition: &Let<'s>) {
        if let (Some(_), Some(&symbol)) = (
            &definition.parameters,
            self.globals.get(definition.name.text),
        ) {
            self.names.symbols[symbol].kind = Kind::Function;
        }
        for &parameter in definition.parameters.iter().flatten() {
            self.bind(parameter, Kind::Local);
        }
        self.expr(&definition.body);
    }

    fn field(&mut self, field: &Field<'s>) {
        for &parameter in &field.parameters {
            self.bind(parameter, Kind::Local);
        }
        match &field.kind {
            FieldKind::Distance(place, clauses) | FieldKind::Regions(place, clauses) => {
                self.expr(place);
                self.clauses(clauses);
            }
            FieldKind::Arrival { key, condition } => self.exprs([key].into_iter().chain(condition)),
        }
    }

    fn variable(&mut self, variable: &VariableKind<'s>) {
        match variable {
            VariableKind::Counter {
                first,
                range: values,
                ..
            }
            | VariableKind::Mode { first, values } => {
                self.exprs(first.value().into_iter().chain(values));
            }
            VariableKind::Subset { first, values } => self.exprs(first.iter().chain([values])),
            VariableKind::Array {
                index,
                first,
                values,
            } => self.each([index], [first, values]),
        }
    }

    fn move_head(&mut self, written: &Move<'s>) {
        self.declare(written.name, Kind::Move);
        self.exprs(&written.by);
        for choice in &written.choices {
            let symbol = self.generator(choice);
            if written.kind == MoveKind::Player {
                let field = (Rules::MOVE_RECORD, choice.variable.text);
                self.fields.entry(field).or_default().push(symbol);
            }
        }
    }

    fn clauses(&mut self, clauses: &[Clause<'s>]) {
        for clause in clauses {
            if let ClauseKind::Effect(effect) = &clause.kind {
                self.global(effect.target.text);
                self.each(
                    &effect.generators,
                    effect.key.iter().chain(effect.change.value()),
                );
            }
            self.exprs(clause.kind.operand());
        }
    }

    fn limit(&mut self, line: &Limit<'s>) {
        match line {
            Limit::Holds { values, times, .. } => self.exprs([values].into_iter().chain(times)),
            Limit::Condition(condition) => self.expr(condition),
        }
    }

    fn input(&mut self, items: &[InputItem<'s>], in_record: bool) {
        for item in items {
            let names = match item {
                InputItem::Numbers(names) => &names[..],
                InputItem::Named(name, reading) => {
                    self.reading(reading);
                    std::slice::from_ref(name)
                }
                InputItem::Board(grid) => {
                    self.exprs(grid.sizes.iter().chain(&grid.alphabet));
                    continue;
                }
                InputItem::Cases(cases) => {
                    if let CasesEnd::Count(end) | CasesEnd::Sentinel(end) = &cases.end {
                        self.expr(end);
                    }
                    self.input(&cases.items, false);
                    continue;
                }
                _ => continue,
            };
            for &name in names {
                if in_record {
                    self.bind(name, Kind::Property);
                } else {
                    self.global(name.text);
                }
            }
        }
    }

    fn reading(&mut self, reading: &Reading<'s>) {
        if let Reading::List(_, Count::Exactly(count))
        | Reading::Records(Count::Exactly(count), _) = reading
        {
            self.expr(count);
        }
        if let Reading::Grid(grid) = reading {
            self.exprs(grid.sizes.iter().chain(&grid.alphabet));
        }
        if let Reading::Records(_, items) = reading {
            let outer = self.locals.len();
            self.input(items, true);
            // The checker too numbers a record after those inside it.
            self.records += 1;
            for (name, symbol) in self.locals.split_off(outer) {
                self.fields.insert((self.records, name), vec![symbol]);
            }
        }
    }

    fn generator(&mut self, generator: &Generator<'s>) -> usize {
        self.expr(&generator.source);
        let symbol = self.bind(generator.variable, Kind::Local);
        self.exprs(&generator.filter);
        symbol
    }

    fn each<'t>(
        &mut self,
        generators: impl IntoIterator<Item = &'t Generator<'s>>,
        body: impl IntoIterator<Item = &'t Expr<'s>>,
    ) where
        's: 't,
    {
        let outer = self.locals.len();
        for generator in generators {
            self.generator(generator);
        }
        self.exprs(body);
        self.locals.truncate(outer);
    }

    fn exprs<'t>(&mut self, exprs: impl IntoIterator<Item = &'t Expr<'s>>)
    where
        's: 't,
    {
        exprs.into_iter().for_each(|it| self.expr(it));
    }

    fn expr(&mut self, expr: &Expr<'s>) {
        use ExprKind as E;
        match &expr.kind {
            E::Number(_) | E::Char(_) | E::Truth(_) => {}
            E::Name(text) => self.name(text),
            E::Text(fragments) => self.exprs(fragments.iter().filter_map(|it| match it {
                Fragment::Value(value) => Some(value),
                Fragment::Text(_) => None,
            })),
            E::Position(items) | E::List(items) => self.exprs(items),
            E::Negate(only) | E::Not(only) | E::At(only) => self.expr(only),
            E::Range(a, b) | E::Binary(_, a, b) | E::Index(a, b) => self.exprs([&**a, b]),
            E::If(a, b, c) => self.exprs([&**a, b, c]),
            E::Comprehension(parts) => self.each(&parts.generators, [&parts.item]),
            E::Property(owner, name) => {
                self.expr(owner);
                self.properties
                    .push((*name, self.record_at.get(&owner.span).copied()));
            }
            E::Call(call) => {
                self.name(call.name.text);
                self.exprs(call.arguments.iter().chain(&call.otherwise));
            }
        }
    }
}

pub fn declared_name<'s>(statement: &StatementKind<'s>) -> Option<Name<'s>> {
    match statement {
        StatementKind::Let(Let { name, .. })
        | StatementKind::Tile(Tile { name, .. })
        | StatementKind::Table(Table { name, .. })
        | StatementKind::Field(Field { name, .. })
        | StatementKind::Variable(Variable { name, .. })
        | StatementKind::Group(Group { name, .. }) => Some(*name),
        _ => None,
    }
}
