//! Calls of `let` functions. A small body is written out in place, and a large one is shared.

use crate::ir::{Int, Interval};
use crate::lower::data::{Value, flat_width};
use crate::lower::game::State;
use crate::lower::{Lowering, Scope};
use crate::rules::{Binding, Expr, ExprKind, Rules, Type};

/// The most parts that a body may have, with its own calls, and still be written out in place.
const MOST_INLINED: u32 = 300;

fn context_types() -> [Type; 8] {
    let (pushed, played) = (Type::list(Type::Piece), Type::Record(Rules::MOVE_RECORD));
    let at = Type::Position;
    [
        at.clone(),
        at.clone(),
        at.clone(),
        at,
        Type::Number,
        Type::Piece,
        pushed,
        played,
    ]
}

impl<'a> Lowering<'a> {
    pub(super) fn call(
        &self,
        index: usize,
        arguments: Vec<Value<'a>>,
        scope: &Scope<'a>,
    ) -> Value<'a> {
        let function = &self.rules.functions[index];
        self.call_body(
            &function.name,
            &function.parameters,
            &function.body,
            arguments,
            scope,
        )
    }

    pub(super) fn call_body(
        &self,
        name: &str,
        parameters: &[Binding],
        body: &'a Expr,
        arguments: Vec<Value<'a>>,
        scope: &Scope<'a>,
    ) -> Value<'a> {
        let is_lazy = matches!(body.kind, ExprKind::Comprehension(_));
        if !is_lazy && let Some(kept) = self.per_state(name, parameters, body, &arguments, scope) {
            return kept;
        }
        let reads = self.reader.of(body);
        let is_recurrent = reads.recurrence && !self.definitions.open_tables.borrow().is_empty();
        if reads.size <= MOST_INLINED || is_recurrent {
            let value = self.value(body, &scope.calling(arguments));
            if let Value::Scalar(scalar) = value {
                scalar.named(name.to_owned());
            }
            return value;
        }
        let (mut values, mut types) = (
            arguments,
            Vec::from_iter(parameters.iter().map(|it| it.ty.clone())),
        );
        let reads_context = reads.context_count() > 0;
        if reads_context {
            values.extend([scope.here, scope.from, scope.to, scope.dir].map(Value::from));
            values.extend([scope.steps.into(), Value::Piece(scope.mover)]);
            values.extend([scope.pushed.clone().into(), scope.played.clone()]);
            types.extend(context_types());
        }
        let state = scope
            .state
            .as_ref()
            .filter(|_| !self.reads_no_state(body, scope));
        if let Some(state) = state.filter(|_| self.rules.reads_variables(body)) {
            state.use_variable();
        }
        let mut flat = self.flatten_all(&values, &types);
        let width: usize = types.iter().map(|ty| flat_width(self.rules, ty)).sum();
        flat.extend(state.iter().flat_map(|state| &state.scalars));

        let key = (std::ptr::from_ref(body), scope.moment, state.is_some());
        let function = self.definitions.functions.get(key, || {
            let mut ranges = vec![Interval::ALL; width];
            ranges.extend(state.iter().flat_map(|state| state.layout.ranges()));
            self.b.function(name.to_owned(), &ranges, |flat| {
                let (flat, scalars) = flat.split_at(width);
                let mut inner = self.received(self.restore_all(flat, &types), reads_context);
                inner.state = state.map(|state| State::new(&state.layout, scalars));
                if state.is_some() {
                    inner.moment = scope.moment;
                }
                self.heap
                    .lent(|| self.flatten(&self.value(body, &inner), &body.ty))
            })
        });
        let results: Vec<Int> = function.call(&flat);
        self.restore(&results, &body.ty)
    }

    /// The scope inside a shared function, from its arguments and then perhaps the move at hand.
    fn received(&self, mut values: Vec<Value<'a>>, has_context: bool) -> Scope<'a> {
        let mut scope = self.fixed_scope();
        if has_context {
            let context = values.split_off(values.len() - context_types().len());
            [scope.here, scope.from, scope.to, scope.dir] =
                [0, 1, 2, 3].map(|index| context[index].position());
            scope.steps = context[4].scalar().within(Interval::SIZE);
            scope.mover = context[5].piece();
            scope.pushed = context[6].clone().into_list();
            scope.played = context[7].clone();
        }
        scope.calling(values)
    }
}
