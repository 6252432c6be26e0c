//! Walks the whole tree, faulty parts too, and ties each name to its declaration.

mod statements;

use hashbrown::HashMap;

pub use statements::declared_name;

use super::Kind;
use super::names::{Mention, Names, Symbol, Target, builtin_kind};
use crate::check::{Findings, Meaning};
use crate::diagnostic::Span;
use crate::rules::Type;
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
