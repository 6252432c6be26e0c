//! Counters, modes, subsets and arrays: where each is held, and what it reads as.

use super::layout::{Parts, State};
use crate::diagnostic::Span;
use crate::ir::{Array, Binary, Int, Interval, Unary, Width};
use crate::lower::data::{Dictionary, List, Members, Sequence, Value, Visit};
use crate::lower::{FINITE, Lowering, Scope, TOO_LARGE};
use crate::rules::{Expr, ExprKind, Generator, Overflow, Type, Variable, VariableKind};

/// The most members of a subset that is one scalar.
pub const MOST_BITS: i64 = 62;

/// A `usize` is an index into the scalars, and an `Int` is a first slot.
#[derive(Clone)]
#[expect(clippy::large_enum_variant, reason = "a program has only a few")]
pub enum Storage<'a> {
    Counter(usize, Overflow),
    Mode(usize, Members<'a>),
    SmallSubset(usize, Members<'a>),
    LargeSubset(Int<'a>, Members<'a>),
    Array(Int<'a>, Members<'a>, SlotValues<'a>),
}

/// The values that each slot of an array may hold. Its code is the index of one.
#[derive(Clone)]
pub enum SlotValues<'a> {
    Shared(Members<'a>),
    /// The least and the greatest.
    Ranges(Array<'a>, Array<'a>),
    /// The pairs of a slot and a value, and where each slot's begin.
    Lists(Dictionary<'a>, Array<'a>),
}

impl<'a> SlotValues<'a> {
    fn value(&self, lowering: &Lowering<'a>, index: Int<'a>, code: Int<'a>) -> Value<'a> {
        match self {
            Self::Shared(members) => members.get(lowering, code),
            Self::Ranges(lows, _) => (lows.get(index) + code).within(FINITE).into(),
            Self::Lists(pairs, firsts) => pairs.key(lowering, firsts.get(index) + code).remove(1),
        }
    }

    /// Negative for a value that the slot cannot hold.
    pub fn code(&self, lowering: &Lowering<'a>, index: Int<'a>, value: &Value<'a>) -> Int<'a> {
        match self {
            Self::Shared(members) => members.index_of(lowering, value),
            Self::Ranges(lows, highs) => {
                let range = List::Range(lows.get(index), highs.get(index));
                lowering.find(&range, &Type::Number, value)
            }
            Self::Lists(pairs, firsts) => {
                pairs.find(lowering, &[index.into(), value.clone()]) - firsts.get(index)
            }
        }
    }
}

impl<'a> Storage<'a> {
    /// Its index among the scalars, if it is one.
    pub fn scalar(&self) -> Option<usize> {
        match *self {
            Self::Counter(index, _) | Self::Mode(index, _) | Self::SmallSubset(index, _) => {
                Some(index)
            }
            _ => None,
        }
    }

    pub fn subset(&self) -> Option<&Members<'a>> {
        match self {
            Self::SmallSubset(_, members) | Self::LargeSubset(_, members) => Some(members),
            _ => None,
        }
    }

    pub(super) fn new(parts: &mut Parts<'_, 'a>, variable: &'a Variable) -> Self {
        let (lowering, name) = (parts.lowering, &variable.name);
        let (b, scope) = (lowering.b, lowering.fixed_scope());
        let item = variable.ty.item().unwrap_or(&variable.ty);
        let members = |values, ty| Members::new(lowering, &lowering.list(values, &scope), ty, name);
        match &variable.kind {
            VariableKind::Counter {
                low,
                high,
                overflow,
                ..
            } => {
                let [low, high] = [low, high].map(|end| lowering.number(end, &scope));
                Self::Counter(parts.add_scalar(name, low, high), *overflow)
            }
            VariableKind::Mode { values, .. } => {
                let members = members(values, &variable.ty);
                Self::Mode(parts.add_scalar(name, b.int(0), members.len - 1), members)
            }
            VariableKind::Subset { first, values } => {
                let members = members(values, item);
                if lowering.sizes.small_subsets || members.len.range().high <= MOST_BITS {
                    let all = ((b.int(1) << members.len) - 1)
                        .within(Interval::new(0, (1 << MOST_BITS) - 1));
                    return Self::SmallSubset(parts.add_scalar(name, b.int(0), all), members);
                }
                let (may_start, slots) = (parts.may_start, parts.slots());
                let start = slots.codes.len().kept(format!("{name}_slots"));
                b.count(0, members.len, |_| slots.add(b.int(0), b.int(1)));
                if let Some(first) = first {
                    lowering.each(&lowering.list(first, &scope), item, &|value| {
                        let index = members.index_of(lowering, &value);
                        b.branch(
                            index.lt(0),
                            || may_start.set(0),
                            || slots.codes.set(start + index, 1),
                        );
                    });
                }
                Self::LargeSubset(start, members)
            }
            VariableKind::Array {
                index,
                first,
                values,
            } => Self::array(parts, variable, index, first, values),
        }
    }

    fn array(
        parts: &mut Parts<'_, 'a>,
        variable: &'a Variable,
        index: &'a Generator,
        first: &'a Expr,
        values: &'a Expr,
    ) -> Self {
        let (lowering, name, may_start) = (parts.lowering, &variable.name, parts.may_start);
        let (b, scope, slots) = (lowering.b, lowering.fixed_scope(), parts.slots());
        let item = variable.ty.item().unwrap_or(&variable.ty);
        let indices = Members::new(
            lowering,
            &lowering.list(&index.source, &scope),
            &index.ty,
            &index.name,
        );
        let start = slots.codes.len().kept(format!("{name}_slots"));
        let array = |part: &str| b.array(format!("{name}_{part}"), Width::I64);
        let own = match (
            lowering.reader.of(values).outer_locals(1).next(),
            &values.kind,
        ) {
            (None, _) => {
                let list = lowering.list(values, &scope.with(b.int(0).into()));
                SlotValues::Shared(Members::new(lowering, &list, item, name))
            }
            (_, ExprKind::Range(..)) => SlotValues::Ranges(
                array("lows").holding(FINITE),
                array("highs").holding(FINITE),
            ),
            _ => {
                let pairs = Dictionary::new(lowering, name, vec![Type::Number, item.clone()]);
                pairs.clear();
                SlotValues::Lists(pairs, array("firsts"))
            }
        };
        b.count(0, indices.len, |at| {
            let scope = scope.with(indices.get(lowering, at));
            let count = match (&own, || lowering.list(values, &scope)) {
                (SlotValues::Shared(members), _) => members.len,
                (SlotValues::Ranges(lows, highs), list) => {
                    let range @ List::Range(low, high) = list() else {
                        return;
                    };
                    lows.push(low);
                    highs.push(high);
                    lowering.len(&range)
                }
                (SlotValues::Lists(pairs, firsts), list) => {
                    let before = pairs.len();
                    firsts.push(before);
                    lowering.each(&list(), item, &|value| {
                        _ = pairs.add(lowering, &[at.into(), value], || {})
                    });
                    pairs.len() - before
                }
            };
            let code = own.code(lowering, at, &lowering.value(first, &scope));
            b.when(code.lt(0), || may_start.set(0));
            slots.add(code.max(0), (count - 1).max(0));
        });
        Self::Array(start, indices, own)
    }
}

/// A subset or an array, as a list.
struct Contents<'a> {
    storage: Storage<'a>,
    /// A small subset's bits.
    bits: Int<'a>,
    codes: Option<Array<'a>>,
    item: Type,
}

impl<'a> Contents<'a> {
    fn code(&self, slot: Int<'a>) -> Int<'a> {
        self.codes.expect("there are slots").get(slot)
    }
}

impl<'a> Sequence<'a> for Contents<'a> {
    fn item(&self) -> Type {
        self.item.clone()
    }

    fn each(&self, lowering: &Lowering<'a>, visit: Visit<'_, 'a>) {
        let b = lowering.b;
        match &self.storage {
            Storage::SmallSubset(_, members) => {
                let rest = b.variable("members", self.bits);
                b.repeat(|done| {
                    done.unless(rest);
                    let index = rest.unary(Unary::TrailingZeros);
                    rest.set(rest & (rest - 1));
                    visit(members.get(lowering, index));
                });
            }
            Storage::LargeSubset(first, members) => b.count(0, members.len, |index| {
                b.when(self.code(*first + index), || {
                    visit(members.get(lowering, index))
                });
            }),
            _ => b.count(0, self.len(lowering).expect("it is an array"), |index| {
                visit(self.get(lowering, index).expect("it is an array"));
            }),
        }
    }

    fn len(&self, _: &Lowering<'a>) -> Option<Int<'a>> {
        match &self.storage {
            Storage::SmallSubset(..) => Some(self.bits.unary(Unary::Popcount)),
            Storage::Array(_, indices, _) => Some(indices.len),
            _ => None,
        }
    }

    fn get(&self, lowering: &Lowering<'a>, index: Int<'a>) -> Option<Value<'a>> {
        let Storage::Array(first, _, values) = &self.storage else {
            return None;
        };
        Some(values.value(lowering, index, self.code(*first + index)))
    }

    fn contains(&self, lowering: &Lowering<'a>, item: &Value<'a>) -> Option<Int<'a>> {
        match &self.storage {
            // The shift makes -1 the top bit, which is never set.
            Storage::SmallSubset(_, members) => {
                Some((self.bits >> members.index_of(lowering, item)) & 1)
            }
            Storage::LargeSubset(first, members) => {
                let index = members.index_of(lowering, item);
                Some(
                    index
                        .ge(0)
                        .and(|| self.code(*first + index).within(Interval::TRUTH)),
                )
            }
            _ => None,
        }
    }

    fn is_place(&self) -> bool {
        match &self.storage {
            Storage::SmallSubset(_, members) | Storage::LargeSubset(_, members) => {
                members.are_cells()
            }
            _ => false,
        }
    }
}

impl<'a> Lowering<'a> {
    pub fn variable(&self, state: &State<'a>, index: usize) -> Value<'a> {
        state.use_variable();
        let (layout, scalar) = (&state.layout, |index: usize| state.scalars[index].now());
        let storage = &layout.variables[index];
        let bits = match storage {
            Storage::Counter(index, _) => return scalar(*index).into(),
            Storage::Mode(index, members) => return members.get(self, scalar(*index)),
            Storage::SmallSubset(index, _) => scalar(*index),
            _ => self.int(0),
        };
        Value::List(List::computed(Contents {
            storage: storage.clone(),
            bits,
            codes: layout.slots.as_ref().map(|slots| slots.codes),
            item: (layout.game.variables[index].ty.item().cloned()).unwrap_or(Type::Any),
        }))
    }

    /// The place of a key among an array's indices.
    pub fn slot_index(&self, array: usize, key: &'a Expr, scope: &Scope<'a>) -> Int<'a> {
        let Storage::Array(_, indices, _) = &scope.state().layout.variables[array] else {
            unreachable!("checked to be an array")
        };
        let value = self.value(key, scope);
        let index = indices.index_of(self, &value);
        // With no fault to find, a list of such slots need not be worked out whole.
        let is_sure = matches!(&scope.state().layout.game.variables[array].kind,
            VariableKind::Array { index, .. } if scope.has_taken(&value, &index.source));
        if !is_sure {
            (self.b).fault_if(index.lt(0), "the array has no such index", key.span);
        }
        index.within(Interval::SIZE)
    }

    pub fn slot(&self, state: &State<'a>, array: usize, index: Int<'a>) -> Value<'a> {
        self.item(&self.variable(state, array).into_list(), &Type::Any, index)
    }

    /// What a counter or a mode holds once it is given `value`, and whether that is legal.
    pub(super) fn fit(
        &self,
        layout: &super::Layout<'a>,
        variable: usize,
        value: &Value<'a>,
    ) -> (Int<'a>, Int<'a>) {
        let (scalar, overflow) = match &layout.variables[variable] {
            Storage::Counter(index, overflow) => (&layout.scalars[*index], overflow),
            Storage::Mode(_, members) => {
                let index = members.index_of(self, value);
                return (index, index.ge(0));
            }
            _ => unreachable!("checked to be a counter or a mode"),
        };
        let (number, low, high) = (value.scalar(), scalar.low, scalar.high);
        let is_inside = number.between(low, high);
        match overflow {
            Overflow::Illegal => (number, is_inside),
            Overflow::Capped => (number.min(high).max(low), low.le(high)),
            Overflow::Wraps => {
                let is_legal = low.le(high) & number.is_not(crate::lower::NEVER);
                let wrapped = || {
                    let span = Span::default();
                    let beyond = number.checked(Binary::Subtract, low, TOO_LARGE, span);
                    low + self.divide(beyond, self.len(&List::Range(low, high)), span, false)[1]
                };
                (
                    self.b.choose(is_inside | !is_legal, || number, wrapped),
                    is_legal,
                )
            }
        }
    }

    /// The bits of these members of a small subset, and whether all are members.
    pub(super) fn bits_of(&self, members: &Members<'a>, items: &List<'a>) -> (Int<'a>, Int<'a>) {
        let bits = self.b.variable("members", 0);
        self.each(items, &members.ty, &|item| {
            bits.set(bits | (self.int(1) << members.index_of(self, &item)));
        });
        (bits & i64::MAX, bits.ge(0))
    }
}
