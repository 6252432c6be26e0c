//! The gates, and the legs: the shortest plain walks from a cell to each gate.

use super::super::frontier::Frontier;
use super::super::{Queue, TOTAL_OUTGROWN};
use crate::ir::{Array, Exit, Int, Interval, Routine, Width};
use crate::lower::Lowering;
use crate::lower::data::{Dictionary, Value};
use crate::lower::game::{Gate, Labels, Turns, extend};
use crate::rules::Type;

/// A gate's number takes so many bits.
pub const GATE_BITS: i64 = 10;
const GATES: Interval = Interval::new(0, (1 << GATE_BITS) - 1);
/// Gates may be met this soon, and then one for each so many cells.
const GATES_AT_FIRST: i64 = 64;
const CELLS_PER_GATE: i64 = 8;

pub struct Legs<'a> {
    /// A move, the cell where it begins if that matters, and the cell where it ends.
    gates: Dictionary<'a>,
    /// For each gate, a cell where it begins.
    approaches: Array<'a>,
    /// For each gate, the last cell that has been given a leg to it.
    last_sources: Array<'a>,
    /// For each cell: 0, or where its legs begin.
    firsts: Array<'a>,
    /// For each cell that has them: their number, and then a gate and a length for each.
    list: Array<'a>,
    /// How many cells the walks have expanded.
    pub work: Int<'a>,
}

/// Cheapest-first search by plain turns.
struct Walk<'w, 'a> {
    l: &'w Lowering<'a>,
    turns: &'w Turns<'w, 'a>,
    queue: Queue,
}

impl<'a> Walk<'_, 'a> {
    /// `meet` is given each gate, the length of the walk to it, and the exit that ends the search.
    fn run(
        &self,
        source: Int<'a>,
        parents: Option<Array<'a>>,
        work: Int<'a>,
        meet: &dyn Fn(Gate<'a>, [Value<'a>; 3], Int<'a>, Exit<'a>),
    ) {
        let (l, b, game) = (self.l, self.l.b, self.turns.game);
        let (total, is_counted) = (&game.totals[0], self.queue == Queue::Levels);
        let seen = b.array("walked", Width::U8);
        let labels = Labels::new(b, "walk_lengths", l.sizes.narrow_totals);
        (if is_counted { seen } else { labels.array }).reset(l.geometry.size);
        self.turns.forget_offers();
        let frontier = Frontier::new(b, self.queue, &[0], Width::U32);
        let now = frontier.now[0];
        let offer =
            |from: Int<'a>, cell: Int<'a>, gain: Int<'a>, is_legal: &dyn Fn() -> Int<'a>| {
                b.block(|worse| {
                    worse.unless(is_legal());
                    let mut length = now;
                    if is_counted {
                        worse.when(seen.get(cell));
                        seen.set(cell, 1);
                    } else {
                        length = extend(total, now.now(), gain);
                        if labels.is_narrow {
                            b.fault_if(length.gt(Labels::MOST_NARROW), TOTAL_OUTGROWN, total.span);
                        }
                        worse.unless(labels.is_improved_by(cell, length));
                        labels.set(cell, length);
                    }
                    parents.iter().for_each(|parents| parents.set(cell, from));
                    frontier.add(cell, &[length], Some(gain.range()));
                });
            };
        let expand = |skip: Exit<'a>, done: Exit<'a>| {
            let cell = frontier.take().named("cell");
            if !is_counted {
                skip.unless(labels.holds(cell, now));
            }
            work.increase(1);
            let gate = |index: usize, gate: Gate<'a>| {
                let tells_apart = l.rules.tells_approaches_apart(game, &game.moves[index]);
                #[cfg(test)]
                let tells_apart = tells_apart
                    && l.techniques.sabotage
                        != Some(crate::techniques::Sabotage::GatesForgetTheirApproach);
                // A move that ends where it began enters no cell.
                let matters = !gate.to | gate.to.is(gate.from) | i64::from(tells_apart);
                let key = [gate.rule, matters.select(gate.from, 0), gate.to];
                meet(gate, key.map(Value::from), now.now(), done);
            };
            let plain = |to, gain, is_legal: &dyn Fn() -> Int<'a>| offer(cell, to, gain, is_legal);
            l.heap
                .scratch(|| self.turns.each_plain_turn(cell, &plain, &gate));
        };
        let (search, ()) = b.capture(|| {
            offer(b.int(0), source, b.int(0), &|| b.int(1));
            b.repeat(|done| {
                let (expansion, ()) = b.capture(|| b.block(|skip| expand(skip, done)));
                b.unless(frontier.has_current(), || frontier.advance(done));
                b.append(expansion);
            });
        });
        frontier.clear();
        b.append(search);
    }
}

impl<'a> Legs<'a> {
    pub fn new(l: &Lowering<'a>) -> Self {
        let b = l.b;
        let legs = Self {
            gates: Dictionary::new(l, "gates", vec![Type::Number; 3]),
            approaches: b.array("gate_approaches", Width::U32),
            last_sources: b.array("last_sources", Width::U32),
            firsts: b.array("first_legs", Width::U32),
            list: b.array("legs", Width::I64),
            work: b.global("cells_walked", Interval::SIZE),
        };
        legs.gates.clear();
        legs.firsts.reset(l.geometry.size);
        legs.list.reset(1);
        legs
    }

    pub fn gate_count(&self) -> Int<'a> {
        self.approaches.len()
    }

    pub fn gate(&self, number: Int<'a>) -> Gate<'a> {
        Gate {
            rule: self.gates.keys.get(number * 3),
            from: self.approaches.get(number),
            to: self.gates.keys.get(number * 3 + 2),
        }
    }

    pub fn are_known(&self, source: Int<'a>) -> Int<'a> {
        self.firsts.get(source)
    }

    /// Visits the gate and the length of each.
    pub fn each(&self, source: Int<'a>, visit: impl FnOnce(Int<'a>, Int<'a>)) {
        let (first, list) = (self.firsts.get(source), self.list);
        source.builder().count(0, list.get(first), |index| {
            let at = first + index * 2;
            let length = list.holding(Interval::new(0, i64::MAX - 1)).get(at + 2);
            visit(list.holding(GATES).get(at + 1), length);
        });
    }

    /// A function that finds the legs from a cell. It gives 0 if there are too many gates.
    pub fn finder(&self, l: &Lowering<'a>, turns: &Turns<'_, 'a>, queue: Queue) -> Routine<'a> {
        let (b, any) = (l.b, Interval::ALL);
        let add = b.function("add_leg", &[any; 6], |given| {
            let (key, [from, source, length]) = (&given[..3], [3, 4, 5].map(|at| given[at]));
            let key = Vec::from_iter(key.iter().copied().map(Value::from));
            let gate = self.gates.add(l, &key, || {
                self.approaches.push(from);
                self.last_sources.push(0);
            });
            b.when(self.last_sources.get(gate).is_not(source), || {
                self.last_sources.set(gate, source);
                self.list.push(gate);
                self.list.push(length);
            });
            let at_first = (l.geometry.size >> 2).min(GATES_AT_FIRST);
            let is_few = gate.lt(at_first + self.work / CELLS_PER_GATE);
            vec![gate.le(GATES.high) & (is_few | i64::from(l.techniques.eager))]
        });
        b.function("find_legs", &[Interval::SIZE], |source| {
            let (source, first) = (source[0], self.list.len());
            let are_few = b.variable_in("are_few", Interval::TRUTH, 1);
            self.firsts.set(source, first);
            self.list.push(0);
            Walk { l, turns, queue }.run(source, None, self.work, &|gate, key, length, done| {
                let [rule, from, to] = key.map(|part| part.scalar());
                are_few.set(add.call(&[rule, from, to, gate.from, source, length])[0]);
                done.unless(are_few);
            });
            self.list.set(first, (self.list.len() - first) >> 1);
            vec![are_few.now()]
        })
    }

    /// Visits the cells of a leg, from the one before its gate back to its source.
    pub fn retrace(
        &self,
        (l, turns, queue): (&Lowering<'a>, &Turns<'_, 'a>, Queue),
        source: Int<'a>,
        gate: Int<'a>,
        visit: impl FnOnce(Int<'a>),
    ) {
        let b = l.b;
        let (parents, cell) = (b.array("parents", Width::U32), b.variable("cell", 0));
        let wanted = [0, 1, 2].map(|at| self.gates.keys.get(gate * 3 + at));
        parents.resize(l.geometry.size);
        Walk { l, turns, queue }.run(source, Some(parents), self.work, &|met, key, _, done| {
            let pairs = key.iter().zip(wanted);
            let is_wanted = pairs.fold(b.int(1), |all, (a, b)| all & a.scalar().is(b));
            b.when(is_wanted, || {
                cell.set(met.from);
                done.take();
            });
        });
        b.repeat(|done| {
            done.unless(cell);
            visit(cell.now());
            cell.set(parents.get(cell));
        });
    }
}
