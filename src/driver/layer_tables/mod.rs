//! A program that searches nothing. It sorts the cells into classes, and then tells its host what
//! the moves do in any layer that it is asked about.

mod classes;

use std::rc::Rc;

use super::{Method, Outputs, Searched, Wants, status};
use crate::analysis::CellTests;
use crate::ir::{Array, BufferId, FunctionId, Int, Interval, Unary, Var, Width};
use crate::lower::game::{Layout, Options, Reach, Spread, State, Turn, Turns};
use crate::lower::{Lowering, Scope};
use crate::rules::Game;

/// The reason of a fault that is no error: the search should be left to another program.
const TOO_VARIED: &str = "too many cells differ from the rest";
const MOST_SINGLED: i64 = 64;

/// The low bits of a class's key.
pub mod class_key {
    pub const SOLID: i64 = 1;
    pub const SINK: i64 = 2;
}

/// In `LayerTables::spreads`, in place of the first ray.
pub mod reach {
    pub const STAY: i64 = -1;
    pub const JUMP: i64 = -2;
}

/// Where the host finds the tables. A turn is its gains and then its scalars.
#[derive(Clone)]
pub struct LayerTables {
    /// For each cell, its class. That of the margin is 0.
    pub classes: BufferId,
    pub class_keys: BufferId,
    pub starts: BufferId,
    /// The state that `describe` and `export` read.
    pub scalars: Vec<Var>,
    /// Fills the buffers below for the state's layer. `rays` is only added to.
    pub describe: FunctionId,
    /// Adds the state to `Outputs::states`.
    pub export: FunctionId,
    /// For `arrival of` fields. It notes `cells` of the state's layer at the first of
    /// `Outputs::totals`, and empties them if no field can have that layer.
    pub note: Option<FunctionId>,
    pub cells: BufferId,
    /// Prints the answer, once the host has set the status and the totals.
    pub answer: FunctionId,
    /// The cells that stand for the rest: each with its class, or 0 if the layer singles it out,
    /// and whether it is a goal.
    pub samples: BufferId,
    /// Its first ray, the end of its rays, whether it reads the cell, and the end of its landings.
    pub spreads: BufferId,
    /// A floor, a row and a column, and the fewest and the most steps.
    pub rays: BufferId,
    /// The index of a sample, and a turn that ends there.
    pub landings: BufferId,
}

struct Writer<'w, 'a> {
    l: &'w Lowering<'a>,
    turns: Turns<'w, 'a>,
    tests: CellTests<'a>,
    classes: Array<'a>,
    class_keys: Array<'a>,
    first_cells: Array<'a>,
    samples: Array<'a>,
    spreads: Array<'a>,
    rays: Array<'a>,
    landings: Array<'a>,
}

fn push_all<'a>(array: Array<'a>, items: impl IntoIterator<Item = Int<'a>>) {
    items.into_iter().for_each(|item| array.push(item));
}

fn push_turn<'a>(array: Array<'a>, turn: &Turn<'a>) {
    push_all(array, turn.gains.iter().chain(&turn.state.scalars).copied());
}

/// `None` unless the state is one cell and some scalars, and `CellTests` accepts the rules.
pub fn layer_tables<'a>(
    l: &Lowering<'a>,
    game: &'a Game,
    base: &Scope<'a>,
    wants: Wants,
    prints_answer: bool,
) -> Option<(Searched<'a>, LayerTables)> {
    let (b, layout) = (l.b, Rc::new(Layout::new(l, game)));
    if !layout.has_lone_piece() || l.may_leave_board() || game.groups.iter().any(|it| it.shaped) {
        return None;
    }
    layout.prepare.ensure();
    let (outputs, array) = (
        Outputs::new(l, game, wants, &Method::new(game, wants)),
        |name| b.array(name, Width::I64),
    );
    let writer = Writer {
        l,
        turns: Turns::of_layout(l, layout.clone(), base, Options::default()),
        tests: CellTests::new(l.rules, game).ok()?,
        classes: b.array("classes", Width::U8),
        class_keys: array("class_keys"),
        first_cells: array("first_cells"),
        samples: array("samples"),
        spreads: array("spreads"),
        rays: array("rays"),
        landings: array("landings"),
    };
    let (turns, starts) = (&writer.turns, array("starts"));
    match wants.from_state {
        true => push_turn(starts, &turns.given_start(outputs.given)),
        false => turns.each_start(&|start| push_turn(starts, &start)),
    }
    writer.classify()?;
    let scalars = (layout.scalars.iter()).map(|it| b.global(it.name.clone(), Interval::ALL));
    let scalars: Vec<_> = scalars.collect();
    let function = |name, write: &dyn Fn(&State<'a>)| {
        b.function(name, &[], |_| {
            let state = State::new(&layout, &Vec::from_iter(scalars.iter().map(|it| it.now())));
            l.heap.scratch(|| write(&state));
            Vec::new()
        })
    };
    let export = function("export", &|state| outputs.add_state(turns, state));
    let cells = array("cells");
    outputs.clear_keyed_arrivals();
    let note = |state: &State<'a>| writer.note_arrivals(&outputs, state, cells);
    let note = wants.arrivals.then(|| function("note_arrivals", &note).id);
    let answer = b.stage("answer", || {
        if prints_answer {
            *l.results.borrow_mut() = outputs.results(l);
            l.print_answer(outputs.status.is(status::SOLVED));
        }
    });
    let tables = LayerTables {
        note,
        cells: cells.id,
        answer: answer.id,
        classes: writer.classes.id,
        class_keys: writer.class_keys.id,
        starts: starts.id,
        scalars: scalars.iter().map(|it| it.var()).collect(),
        describe: function("describe_layer", &|state| writer.describe(state)).id,
        export: export.id,
        samples: writer.samples.id,
        spreads: writer.spreads.id,
        rays: writer.rays.id,
        landings: writer.landings.id,
    };
    let searched = Searched {
        outputs,
        export_expanding: export,
    };
    Some((searched, tables))
}

impl<'a> Writer<'_, 'a> {
    fn describe(&self, layer: &State<'a>) {
        let (l, b, turns, samples) = (self.l, self.l.b, &self.turns, self.samples);
        [samples, self.spreads, self.landings]
            .into_iter()
            .for_each(Array::clear);
        let is_goal = |cell| turns.is_goal(&turns.moved_to(layer, cell));
        // No move is made in a layer of goals, and one may be an error there.
        let is_over = match turns
            .game
            .goal
            .as_ref()
            .is_some_and(|it| l.rules.reads_position(it))
        {
            true => b.int(0),
            false => turns.is_goal(layer),
        };
        let is_sample = |cell: Int<'a>| {
            b.exits(|found| {
                b.count(0, samples.len() / 3, |at| {
                    found.when(samples.get(at * 3).is(cell))
                })
            })
        };
        b.unless(is_over, || {
            #[cfg(test)]
            if l.techniques.sabotage == Some(crate::techniques::Sabotage::NoCellIsSingledOut) {
                return;
            }
            for &(place, locals) in &self.tests.singled {
                let cells = l.place(place, &self.with_locals(&turns.scope(layer), locals));
                l.each_inner_cell(&cells, &|cell| {
                    let cell = l.geometry.cell(cell);
                    b.fault_if(samples.len().ge(3 * MOST_SINGLED), TOO_VARIED, place.span);
                    b.unless(is_sample(cell), || {
                        push_all(samples, [cell, b.int(0), is_goal(cell)])
                    });
                });
            }
        });
        b.count(1, self.first_cells.len(), |class| {
            b.block(|found| {
                b.count(self.first_cells.get(class), l.geometry.size, |cell| {
                    b.when(
                        self.classes.get(cell).is(class).and(|| !is_sample(cell)),
                        || {
                            push_all(samples, [cell, class, is_goal(cell)]);
                            found.take();
                        },
                    );
                });
            });
        });
        b.unless(is_over, || {
            turns.each_spread(layer, &|spread| self.add_spread(spread))
        });
    }

    fn note_arrivals(&self, outputs: &Outputs<'a>, layer: &State<'a>, cells: Array<'a>) {
        let (l, b, turns) = (self.l, self.l.b, &self.turns);
        let is_wanted = b.exits(|wanted| {
            for field in &l.rules.answer.arrivals {
                let conditions = field.condition.iter().flat_map(|it| it.conjuncts());
                b.block(|unwanted| {
                    (conditions.take_while(|it| !l.rules.reads_position(it)))
                        .for_each(|it| l.require(it, &turns.scope(layer), unwanted));
                    wanted.take();
                });
            }
        });
        b.unless(is_wanted, || cells.clear());
        b.count(0, cells.len(), |index| {
            let rest = b.variable("rest", cells.get(index));
            b.repeat(|done| {
                done.unless(rest);
                let state = turns.moved_to(layer, index * 64 + rest.unary(Unary::TrailingZeros));
                rest.set(rest & (rest - 1));
                outputs.note_keyed_arrivals(l, turns, &state, &|| outputs.totals[0].now());
            });
        });
    }

    fn add_spread(&self, spread: &Spread<'_, 'a>) {
        let (b, rays) = (self.l.b, self.rays);
        let [first, end] = match spread.reach {
            Reach::Stay => [b.int(reach::STAY); 2],
            Reach::Jump => [b.int(reach::JUMP); 2],
            Reach::Rays(each, is_fixed) => {
                let [first, end] =
                    ["first_ray", "end_of_rays"].map(|it| b.global(it, Interval::SIZE));
                b.when(!end | i64::from(!is_fixed), || {
                    first.set(rays.len() / 5);
                    each(&|dir, range| push_all(rays, dir.coordinates.into_iter().chain(range)));
                    end.set(rays.len() / 5);
                });
                [first, end]
            }
        };
        let count = if spread.reads_cell {
            self.samples.len() / 3
        } else {
            b.int(1)
        };
        b.count(0, count, |sample| {
            let cell = self.samples.get(sample * 3);
            let is_solid = || self.class_keys.get(self.classes.get(cell)) & class_key::SOLID;
            let may_be_barred = spread.reads_cell && !matches!(spread.reach, Reach::Stay);
            b.unless(b.int(i64::from(may_be_barred)).and(is_solid), || {
                (spread.land)(cell, &|turn| {
                    self.landings.push(sample);
                    push_turn(self.landings, &turn);
                });
            });
        });
        push_all(
            self.spreads,
            [
                first,
                end,
                b.int(i64::from(spread.reads_cell)),
                self.landings.len(),
            ],
        );
    }
}
