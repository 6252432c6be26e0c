//! What is worked out once in a run, when it is first needed: constants, tiles, and any loop that
//! reads nothing that changes.

use std::cell::{OnceCell, RefCell};
use std::hash::Hash;
use std::rc::Rc;

use hashbrown::HashMap;

use super::fields::FieldCode;
use super::item_type;
use super::narrow::Index;
use super::per_state::PerState;
use super::tables::TableCode;
use crate::ir::{Array, Builder, Exit, FunctionId, Int, Interval, Routine, Width};
use crate::lower::data::{CellsByValue, Dictionary, List, Place, PlaceKind, Value};
use crate::lower::game::Pieces;
use crate::lower::{Lowering, Scope};
use crate::rules::{Builtin, Expr, ExprKind, Moment, Type};

/// What has been lowered, by key. Lowering one thing may need another of the same kind.
pub struct Lowered<K, V>(RefCell<HashMap<K, V>>);

impl<K, V> Default for Lowered<K, V> {
    fn default() -> Self {
        Self(RefCell::default())
    }
}

impl<K: Hash + Eq, V: Clone> Lowered<K, V> {
    pub fn get(&self, key: K, lower: impl FnOnce() -> V) -> V {
        let known = self.0.borrow().get(&key).cloned();
        known.unwrap_or_else(|| {
            let value = lower();
            self.0.borrow_mut().insert(key, value.clone());
            value
        })
    }
}

/// Something that can be read once its stage has run.
pub type Staged<'a, T> = (Routine<'a>, T);

pub struct Definitions<'a> {
    values: Lowered<*const Expr, Staged<'a, Value<'a>>>,
    places: Lowered<*const Expr, Staged<'a, Rc<Place<'a>>>>,
    builtins: Lowered<Builtin, Rc<Place<'a>>>,
    first_places: Lowered<*const Expr, Staged<'a, Option<FirstPlaces<'a>>>>,
    pub(super) functions: Lowered<(*const Expr, Moment, bool), Routine<'a>>,
    pub pieces: Lowered<(), Staged<'a, Pieces<'a>>>,
    pub(super) indexes: Lowered<Vec<*const Expr>, Staged<'a, Index<'a>>>,
    pub(super) per_state: Lowered<*const Expr, PerState<'a>>,
    /// Counts the states whose turns have been gone through.
    pub(super) expansions: Int<'a>,
    pub(super) area_sums: Lowered<*const Expr, Staged<'a, Array<'a>>>,
    pub(super) tables: Lowered<usize, Rc<TableCode<'a>>>,
    pub(super) fields: Lowered<usize, Rc<FieldCode<'a>>>,
    pub(super) regions: Lowered<usize, Staged<'a, (Array<'a>, Array<'a>)>>,
    /// The tables whose entry is being lowered, and how to give that entry up for now.
    pub(super) open_tables: RefCell<Vec<(usize, Rc<TableCode<'a>>, Exit<'a>)>>,
    /// Strings are printed at its end, and moved out when they are finished.
    pub text: Array<'a>,
    pub(super) print_number: OnceCell<Routine<'a>>,
    pub cells_by_value: OnceCell<CellsByValue<'a>>,
}

impl<'a> Definitions<'a> {
    pub fn new(b: &'a Builder) -> Self {
        Self {
            values: Lowered::default(),
            places: Lowered::default(),
            builtins: Lowered::default(),
            first_places: Lowered::default(),
            functions: Lowered::default(),
            pieces: Lowered::default(),
            indexes: Lowered::default(),
            per_state: Lowered::default(),
            expansions: b.global("expansions", Interval::SIZE),
            area_sums: Lowered::default(),
            tables: Lowered::default(),
            fields: Lowered::default(),
            regions: Lowered::default(),
            open_tables: RefCell::default(),
            text: b.array("text", Width::U32),
            print_number: OnceCell::new(),
            cells_by_value: OnceCell::new(),
        }
    }

    /// The functions that change nothing but what they remember of a table or a field.
    pub fn caches(&self) -> Vec<FunctionId> {
        let (tables, fields) = (self.tables.0.borrow(), self.fields.0.borrow());
        let fills = tables
            .values()
            .filter_map(|table| table.fill.get().copied());
        let fills = fills.chain(fields.values().map(|field| field.fill));
        fills.map(|fill| fill.id).collect()
    }

    pub(super) fn builtin_place(
        &self,
        builtin: Builtin,
        make: impl FnOnce() -> Rc<Place<'a>>,
    ) -> Rc<Place<'a>> {
        self.builtins.get(builtin, make)
    }
}

/// Where each value of a long fixed list first stands.
#[derive(Clone)]
pub struct FirstPlaces<'a> {
    values: Dictionary<'a>,
    places: Array<'a>,
}

impl<'a> FirstPlaces<'a> {
    /// -1 for a value that is not in the list.
    pub fn find(&self, lowering: &Lowering<'a>, value: &Value<'a>) -> Int<'a> {
        let number = self.values.find(lowering, std::slice::from_ref(value));
        (lowering.b).choose(
            number.lt(0),
            || lowering.int(-1),
            || self.places.get(number),
        )
    }
}

impl<'a> Lowering<'a> {
    /// Writes a stage, and gives what it makes. What it puts on the heap stays there.
    pub fn staged<T>(&self, name: &str, write: impl FnOnce() -> T) -> Staged<'a, T> {
        let mut made = None;
        let name = format!("find_{name}");
        let stage = (self.b).stage(name, || made = Some(self.heap.lasting(write)));
        (stage, made.expect("the stage has been written"))
    }

    /// Whether it has the same value wherever and whenever it is worked out in this run.
    pub fn is_closed(&self, expr: &'a Expr, scope: &Scope<'a>) -> bool {
        let reads = self.reader.of(expr);
        self.reads_no_state(expr, scope)
            && reads.context_count() == 0
            && reads.outer_locals(scope.locals.len()).next().is_none()
    }

    /// Nor an entry of a table that is being worked out.
    pub fn reads_no_state(&self, expr: &'a Expr, scope: &Scope<'a>) -> bool {
        let reads = self.reader.of(expr);
        let is_recurrent = reads.recurrence && !self.definitions.open_tables.borrow().is_empty();
        !(reads.state || is_recurrent || reads.board && scope.moment == Moment::Now)
    }

    /// For a closed expression, whose own locals are numbered after those of `scope`.
    pub fn closed_scope(&self, scope: &Scope<'a>) -> Scope<'a> {
        (self.fixed_scope()).calling(vec![self.int(0).into(); scope.locals.len()])
    }

    pub(super) fn hoisted(&self, expr: &'a Expr, scope: &Scope<'a>, name: &str) -> Value<'a> {
        let (stage, value) = self.definitions.values.get(expr, || {
            self.staged(name, || {
                let value = self.compute(expr, &self.closed_scope(scope));
                self.keep(&value, &expr.ty, name)
            })
        });
        stage.ensure();
        value
    }

    pub(super) fn hoisted_place(
        &self,
        expr: &'a Expr,
        scope: &Scope<'a>,
        name: &str,
    ) -> Rc<Place<'a>> {
        if let ExprKind::Tile(_) | ExprKind::Builtin(_) = expr.kind {
            return self.as_place(self.value(expr, scope), scope);
        }
        self.fixed_place(expr, scope, name)
    }

    fn fixed_place(&self, expr: &'a Expr, scope: &Scope<'a>, name: &str) -> Rc<Place<'a>> {
        let (stage, place) = self.definitions.places.get(expr, || {
            let scope = self.closed_scope(scope);
            self.staged(name, || {
                if matches!(expr.kind, ExprKind::Comprehension(_)) && expr.ty == Type::cells() {
                    let marks = self.marks(name, |mark| {
                        self.each_of(expr, &scope, &|cell| mark(cell.position()));
                    });
                    return Place::fixed(name, PlaceKind::Marked(marks, self.int(0)));
                }
                self.keep_place(&self.as_place(self.compute(expr, &scope), &scope), name)
            })
        });
        stage.ensure();
        place
    }

    pub(super) fn constant(&self, index: usize, scope: &Scope<'a>) -> Value<'a> {
        let constant = &self.rules.constants[index];
        if constant.follows_board && scope.moment == Moment::Now {
            return self.call_body(&constant.name, &[], &constant.value, Vec::new(), scope);
        }
        self.hoisted(&constant.value, &self.fixed_scope(), &constant.name)
    }

    pub fn tile(&self, index: usize, scope: &Scope<'a>) -> Rc<Place<'a>> {
        let tile = &self.rules.tiles[index];
        if tile.follows_board && scope.moment == Moment::Now {
            let value = self.call_body(&tile.name, &[], &tile.place, Vec::new(), scope);
            return self.as_place(value, scope);
        }
        self.fixed_place(&tile.place, &self.fixed_scope(), &tile.name)
    }

    /// An index of the list, if it is fixed, stored, and searched again and again.
    pub(super) fn first_places(
        &self,
        list: &'a Expr,
        scope: &Scope<'a>,
    ) -> Option<FirstPlaces<'a>> {
        if !self.b.repeats() || !self.is_closed(list, scope) || list.ty.is_mixed() {
            return None;
        }
        let (stage, places) = self.definitions.first_places.get(list, || {
            self.staged("first_places", || {
                let items = self.list(list, &self.closed_scope(scope));
                let is_long = match &items {
                    List::Stored(stored) => stored.len.range().high > 16,
                    List::Computed(_) => true,
                    _ => false,
                };
                is_long.then(|| self.index_list(&items, item_type(list)))
            })
        });
        places.inspect(|_| stage.ensure())
    }

    fn index_list(&self, items: &List<'a>, ty: &Type) -> FirstPlaces<'a> {
        let values = Dictionary::lasting(self, "values", ty);
        let places = self.b.array("first_places", Width::U32);
        let place = self.b.variable("place", 0);
        values.clear();
        self.each(items, ty, &|item| {
            values.add(self, &[item], || places.push(place));
            place.increase(1);
        });
        FirstPlaces { values, places }
    }
}
