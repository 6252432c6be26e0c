//! A definition with a loop, which the moves from one state read again and again, is worked out
//! once for that state and those arguments.

use crate::ir::{Array, Int, Interval, Routine, Width};
use crate::lower::data::{List, Value, flat_width, mix};
use crate::lower::game::State;
use crate::lower::{Lowering, Scope};
use crate::rules::{Binding, Expr, ExprKind, Parts, Type};
use crate::techniques::Technique;

/// So many results of one function are kept, each in the row that its arguments pick.
const ROW_BITS: i64 = 7;

/// A function of the scalars and the arguments, and the rows in which it leaves its results.
#[derive(Clone)]
pub struct PerState<'a> {
    fill: Routine<'a>,
    kept: Kept<'a>,
}

#[derive(Clone)]
enum Kept<'a> {
    /// With no arguments: the expansion that it was worked out in, and what it is.
    Only(Int<'a>, Value<'a>),
    /// Each row has the expansion, the arguments, and the result, whose parts lie in these ranges.
    Rows(Routine<'a>, Array<'a>, Vec<Interval>),
}

fn is_flat(ty: &Type) -> bool {
    matches!(
        ty,
        Type::Number | Type::Char | Type::Truth | Type::Symbol | Type::Position
    )
}

impl<'a> Lowering<'a> {
    /// Begins the turns from the state of `scope`, and gives the scope in which they are chosen.
    pub fn expanding(&self, mut scope: Scope<'a>) -> Scope<'a> {
        if scope.state().layout.slots.is_some() && self.may_use(Technique::PerState) {
            self.definitions.expansions.increase(1);
            scope.is_expanding = true;
        }
        scope
    }

    /// A list that is only searched is not worth keeping, as that seldom takes all of it.
    pub(super) fn kept_list(&self, expr: &'a Expr, scope: &Scope<'a>) -> Option<Value<'a>> {
        let (name, body) = match &expr.kind {
            ExprKind::Call(function, arguments) if arguments.is_empty() => {
                let function = &self.rules.functions[*function];
                (&function.name, &function.body)
            }
            ExprKind::Constant(index) if self.rules.constants[*index].follows_board => {
                let constant = &self.rules.constants[*index];
                (&constant.name, &constant.value)
            }
            ExprKind::Tile(index) if self.rules.tiles[*index].follows_board => {
                let tile = &self.rules.tiles[*index];
                // `outside` cannot be listed, which is for the caller to find.
                let has_outside = tile
                    .place
                    .ty
                    .parts()
                    .is_some_and(|it| it.has(Parts::OUTSIDE));
                if has_outside {
                    return None;
                }
                (&tile.name, expr)
            }
            _ => return None,
        };
        self.per_state(name, &[], body, &[], scope)
    }

    /// `None` unless the definition is of that kind.
    pub(super) fn per_state(
        &self,
        name: &str,
        parameters: &[Binding],
        body: &'a Expr,
        arguments: &[Value<'a>],
        scope: &Scope<'a>,
    ) -> Option<Value<'a>> {
        let reads = self.reader.of(body);
        let types: Vec<_> = parameters.iter().map(|it| it.ty.clone()).collect();
        let is_list = types.is_empty() && matches!(&body.ty, Type::List(item) if is_flat(item));
        let is_kept = scope.is_expanding
            && (reads.loops || matches!(body.kind, ExprKind::Tile(_)))
            && reads.context_count() == 0
            && !self.reads_no_state(body, scope)
            && types.iter().all(is_flat)
            && (is_list || is_flat(&body.ty));
        if !is_kept {
            return None;
        }
        let key = match body.kind {
            ExprKind::Tile(index) => &self.rules.tiles[index].place,
            _ => body,
        };
        let code = (self.definitions.per_state)
            .get(key, || self.per_state_code(name, &types, body, scope));
        self.note_used(
            Technique::PerState,
            format!("`{name}` is worked out once for each state"),
        );
        let (b, now, flat) = (
            self.b,
            self.definitions.expansions,
            self.flatten_all(arguments, &types),
        );
        let fill = || {
            _ = code
                .fill
                .call(&[&scope.state().scalars[..], &flat].concat())
        };
        match code.kept {
            Kept::Only(expansion, value) => {
                b.unless(expansion.is(now), fill);
                Some(value)
            }
            Kept::Rows(prepare, rows, ranges) => {
                prepare.ensure();
                let key = [&[now], &flat[..]].concat();
                let row = row_of(&flat, key.len() + ranges.len());
                let parts = key.iter().zip(0..);
                b.when(
                    parts.fold(b.int(0), |some, (&part, at)| {
                        some | (rows.get(row + at) ^ part)
                    }),
                    fill,
                );
                let parts = ranges.into_iter().zip(key.len() as i64..);
                let result = parts.map(|(range, at)| rows.holding(range).get(row + at));
                Some(self.restore(&result.collect::<Vec<_>>(), &body.ty))
            }
        }
    }

    fn per_state_code(
        &self,
        name: &str,
        types: &[Type],
        body: &'a Expr,
        scope: &Scope<'a>,
    ) -> PerState<'a> {
        let (b, layout, now) = (self.b, &scope.state().layout, self.definitions.expansions);
        let width: usize = types.iter().map(|ty| flat_width(self.rules, ty)).sum();
        let ranges: Vec<_> = layout.ranges().chain(vec![Interval::ALL; width]).collect();
        let mut kept = None;
        let fill = b.function(name.to_owned(), &ranges, |flat| {
            let (scalars, flat) = flat.split_at(layout.scalars.len());
            let inner = Scope {
                state: Some(State::new(layout, scalars)),
                moment: scope.moment,
                is_expanding: true,
                ..self.fixed_scope().calling(self.restore_all(flat, types))
            };
            kept = Some(self.heap.scratch(|| match self.value(body, &inner) {
                value if types.is_empty() => {
                    let expansion = b.global(format!("{name}_found_in"), Interval::SIZE);
                    expansion.set(now);
                    Kept::Only(expansion, self.held(value, &body.ty, name))
                }
                value => {
                    let result = self.flatten(&value, &body.ty);
                    let all = [&[now], flat, &result].concat();
                    let (rows, row) = (
                        b.array(format!("{name}_results"), Width::I64),
                        row_of(flat, all.len()),
                    );
                    all.iter()
                        .zip(0..)
                        .for_each(|(&part, at)| rows.set(row + at, part));
                    let prepare = self
                        .staged("room", || rows.reset((all.len() as i64) << ROW_BITS))
                        .0;
                    Kept::Rows(
                        prepare,
                        rows,
                        result.iter().map(|part| part.range()).collect(),
                    )
                }
            }));
            Vec::new()
        });
        let kept = kept.expect("the function has been written");
        PerState { fill, kept }
    }

    /// The same value, for any function to read until this place in the program is reached again.
    fn held(&self, value: Value<'a>, ty: &Type, name: &str) -> Value<'a> {
        let item = ty.item().unwrap_or(ty);
        match value {
            Value::List(List::Computed(ref sequence)) if sequence.is_lasting() => value,
            Value::List(list) if list.is_place() => (self
                .collect_cells(|add| self.each(&list, item, &|cell| add(cell.position()))))
            .into(),
            Value::List(list) => {
                let stored = self.collect(name.to_owned(), item, |add| self.each(&list, item, add));
                self.keep(&List::Stored(stored).into(), ty, name)
            }
            _ => self.keep(&value, ty, name),
        }
    }
}

fn row_of<'a>(arguments: &[Int<'a>], width: usize) -> Int<'a> {
    let hash = arguments
        .iter()
        .copied()
        .reduce(|hash, part| mix(hash) + part);
    (mix(hash.expect("there are arguments")) >> (64 - ROW_BITS)) * width as i64
}
