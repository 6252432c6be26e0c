//! Fields of distances and of regions.

use std::rc::Rc;

use crate::ir::{Array, Int, Interval, Routine, Width};
use crate::lower::data::{Dictionary, List, Position, Sequence, Value, Visit, flat_width};
use crate::lower::game::{Labels, Options, Turns};
use crate::lower::{Lowering, NEVER, Scope};
use crate::rules::{Field, FieldKind, Game, Total, Type};

/// Of one field with parameters, as many are kept as have this many cells in all, or else `FEW`.
const KEPT_CELLS: i64 = 1 << 22;
const FEW: i64 = 8;

/// Writes the search of a field's game, whose parameters are the scope's locals.
pub type FieldSearch = for<'a> fn(&Lowering<'a>, &'a Game, &Scope<'a>) -> Labels<'a>;

/// A number or `never` for each cell.
#[derive(Clone, Copy)]
pub struct CellValues<'a> {
    pub labels: Labels<'a>,
    /// Where the first cell's label stands.
    pub first: Int<'a>,
    /// The labels are penalties of this total.
    pub total: Option<&'a Total>,
}

impl<'a> CellValues<'a> {
    pub fn at(self, lowering: &Lowering<'a>, position: Position<'a>) -> Int<'a> {
        let value = |position| {
            let label = self
                .labels
                .get(self.first + lowering.geometry.cell(position));
            match self.total.filter(|total| !total.is_minimized_sum()) {
                Some(total) => label
                    .is(NEVER)
                    .select(NEVER, lowering.total_value(total, label)),
                None => label,
            }
        };
        lowering.if_inside(position, value, || lowering.int(NEVER))
    }
}

pub struct FieldCode<'a> {
    labels: Labels<'a>,
    /// With no parameters, a stage. Else it takes the arguments and gives where their labels begin.
    pub(super) fill: Routine<'a>,
}

/// The regions of a field, each a run of `cells`.
struct Regions<'a> {
    cells: Array<'a>,
    /// Where each run begins, and where the last ends.
    bounds: Array<'a>,
    /// Tells one region from the list of all.
    only: Option<Int<'a>>,
}

impl<'a> Regions<'a> {
    fn first(&self) -> Int<'a> {
        self.bounds.get(self.only.expect("it is one region"))
    }
}

impl<'a> Sequence<'a> for Regions<'a> {
    fn item(&self) -> Type {
        self.only.map_or(Type::cells(), |_| Type::Position)
    }

    fn each(&self, lowering: &Lowering<'a>, visit: Visit<'_, 'a>) {
        let (len, item) = (self.len(lowering), |index| self.get(lowering, index));
        (lowering.b).count(0, len.expect("it has one"), |at| {
            visit(item(at).expect("it has one"))
        });
    }

    fn len(&self, _: &Lowering<'a>) -> Option<Int<'a>> {
        let len = match self.only {
            Some(region) => self.bounds.get(region + 1) - self.first(),
            None => self.bounds.len() - 1,
        };
        Some(len.within(Interval::SIZE))
    }

    fn get(&self, lowering: &Lowering<'a>, index: Int<'a>) -> Option<Value<'a>> {
        Some(match self.only {
            Some(_) => (lowering
                .geometry
                .at(self.cells.get(self.first() + index), 0))
            .into(),
            None => List::computed(Self {
                only: Some(index),
                ..*self
            })
            .into(),
        })
    }

    fn is_place(&self) -> bool {
        self.only.is_some()
    }

    fn is_lasting(&self) -> bool {
        self.only.is_none()
    }
}

impl<'a> Lowering<'a> {
    pub fn field(&self, index: usize, arguments: &[Value<'a>]) -> CellValues<'a> {
        let field = &self.rules.fields[index];
        let types: Vec<_> = field.parameters.iter().map(|it| it.ty.clone()).collect();
        let code = self.definitions.fields.get(index, || {
            Rc::new(match types.is_empty() {
                true => {
                    let solve = || self.solve_field(field, &self.fixed_scope());
                    let (fill, labels) = self.staged(&field.name, solve);
                    FieldCode { labels, fill }
                }
                false => self.kept_fields(field, &types),
            })
        });
        let first = if types.is_empty() {
            code.fill.ensure();
            self.int(0)
        } else {
            code.fill.call(&self.flatten_all(arguments, &types))[0]
        };
        CellValues {
            labels: code.labels,
            first,
            total: None,
        }
    }

    fn solve_field(&self, field: &'a Field, scope: &Scope<'a>) -> Labels<'a> {
        match field.kind {
            FieldKind::Distance => (self.search_field)(self, &field.game, scope),
            FieldKind::Regions => self.number_regions(field, scope),
        }
    }

    /// Keeps the fields of the latest arguments, and forgets them all when there is no more room.
    fn kept_fields(&self, field: &'a Field, types: &[Type]) -> FieldCode<'a> {
        let (b, size) = (self.b, self.geometry.size);
        let known = Dictionary::new(self, &format!("{}_arguments", field.name), types.to_vec());
        let (prepare, ()) = self.staged("room", || known.clear());
        let width = types.iter().map(|ty| flat_width(self.rules, ty)).sum();
        let mut kept = None;
        let fill = b.function(field.name.clone(), &vec![Interval::ALL; width], |flat| {
            prepare.ensure();
            let arguments = self.restore_all(flat, types);
            let number = b.variable("number", known.find(self, &arguments));
            b.when(number.lt(0), || {
                b.when(known.len().ge((b.int(KEPT_CELLS) / size).max(FEW)), || {
                    known.clear()
                });
                number.set(known.add(self, &arguments, || {}));
                if types
                    .iter()
                    .any(|ty| !matches!(ty, Type::Number | Type::Char | Type::Position))
                {
                    self.heap.keep_all();
                }
                let scope = self.fixed_scope().calling(arguments.clone());
                let labels = self.heap.lasting(|| self.solve_field(field, &scope));
                let all = *kept.insert(labels.like(format!("{}_kept", field.name)));
                let first = number * size;
                all.array.resize(all.array.len().max(first + size));
                b.count(0, size, |cell| {
                    all.array.set(first + cell, labels.array.get(cell))
                });
            });
            vec![(number * size).within(Interval::SIZE)]
        });
        let labels = kept.expect("the function has been written");
        FieldCode { labels, fill }
    }

    /// Whether each cell that a move leads to from `from` has a move back.
    fn are_moves_mutual(&self, game: &Game, from: Position<'a>, scope: &Scope<'a>) -> Int<'a> {
        use crate::rules::{Builtin::*, ExprKind, Geometry};
        let is_symmetric = |rule: &crate::rules::Move| match (&rule.geometry, &rule.clauses()[..]) {
            (Geometry::Step { .. }, [only]) => {
                matches!(only.kind, ExprKind::Builtin(Orthogonal | Diagonal | Around))
            }
            _ => false,
        };
        let is_plain =
            game.moves.iter().all(is_symmetric) && !self.rules.tiles.iter().any(|tile| tile.sink);
        self.int(i64::from(is_plain))
            .and(|| !self.has_cell(&self.terrain(true, scope), from))
    }

    /// Joins the cells as disjoint sets, each led by its first cell, and then numbers the leaders.
    fn number_regions(&self, field: &'a Field, scope: &Scope<'a>) -> Labels<'a> {
        let (b, geometry) = (self.b, &self.geometry);
        let turns = Turns::new(self, &field.game, scope, Options::default());
        let land = self.place(field.game.start.as_ref().expect("a field starts"), scope);
        // 0 off the land. Else an earlier cell of the region, or for its leader, the cell itself.
        let numbers = Labels::narrow(b, field.name.clone());
        let links = numbers.array;
        links.reset(geometry.size);
        self.each_cell(&land, &|cell| {
            links.set(geometry.cell(cell), geometry.cell(cell))
        });
        let leader = |cell: Int<'a>| {
            let leader = b.variable("leader", cell);
            b.repeat(|found| {
                let link = links.get(leader);
                found.when(link.is(leader));
                let further = links.get(link);
                links.set(leader, further);
                leader.set(further);
            });
            leader
        };
        b.count(0, geometry.size, |cell| {
            b.when(links.get(cell), || {
                let own = leader(cell);
                let is_mutual = self.are_moves_mutual(&field.game, geometry.at(cell, 0), scope);
                turns.each_turn(&turns.standing_on(cell), b.int(0), &|turn| {
                    let to = turns.position(&turn.state);
                    let is_land = |to| links.get(geometry.cell(to));
                    let is_new = |to| (geometry.cell(to).lt(cell) | !is_mutual).and(|| is_land(to));
                    b.when(self.if_inside(to, is_new, || b.int(0)), || {
                        let other = leader(geometry.cell(to));
                        links.set(own.max(other), own.min(other));
                        own.set(own.min(other));
                    });
                });
            });
        });
        let count = b.variable("regions", 0);
        b.count(0, geometry.size, |cell| {
            let link = links.get(cell);
            b.when(link, || {
                count.increase(link.is(cell));
                links.set(cell, link.is(cell).select(count, links.get(link)));
            });
        });
        // The first cell is in the margin, so its place is free.
        links.set(0, count);
        numbers
    }

    /// How many regions there are, without listing them.
    pub(super) fn count_regions(&self, index: usize, arguments: &[Value<'a>]) -> Int<'a> {
        let CellValues { labels, first, .. } = self.field(index, arguments);
        labels.array.get(first)
    }

    pub(super) fn regions(&self, index: usize, arguments: &[Value<'a>]) -> List<'a> {
        let b = self.b;
        let sort = || {
            let CellValues { labels, first, .. } = self.field(index, arguments);
            let (cells, bounds) = (
                b.array("region_cells", Width::U32),
                b.array("region_bounds", Width::U32),
            );
            let each_cell = |visit: &dyn Fn(Int<'a>, Int<'a>)| {
                b.count(1, self.geometry.size, |cell| {
                    let number = labels.array.get(first + cell);
                    b.when(number, || visit(cell, number));
                });
            };
            // Counts one place further on, so that filling a run leaves its end where it belongs.
            bounds.reset(2);
            each_cell(&|_, number| {
                b.when((number + 1).is(bounds.len()), || bounds.push(0));
                bounds.set(number + 1, bounds.get(number + 1) + 1);
            });
            b.count(1, bounds.len(), |at| {
                bounds.set(at, bounds.get(at) + bounds.get(at - 1))
            });
            cells.reset(bounds.pop());
            each_cell(&|cell, number| {
                let next = bounds.get(number);
                cells.set(next, cell);
                bounds.set(number, next + 1);
            });
            (cells, bounds)
        };
        let (cells, bounds) = if arguments.is_empty() {
            let (stage, runs) =
                (self.definitions.regions).get(index, || self.staged("regions", sort));
            stage.ensure();
            runs
        } else {
            sort()
        };
        List::computed(Regions {
            cells,
            bounds,
            only: None,
        })
    }
}
