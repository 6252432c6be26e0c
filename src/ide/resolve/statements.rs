//! The names that each kind of statement declares and mentions.

use super::Resolver;
use crate::ide::Kind;
use crate::ide::names::Target;
use crate::rules::Rules;
use crate::syntax::tree::*;

impl<'s> Resolver<'s> {
    pub fn statement(&mut self, statement: &StatementKind<'s>) {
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
