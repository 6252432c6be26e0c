//! Lowers a task to a program, and keeps the programs that this thread has used last.

use std::cell::RefCell;

use super::task::Task;
use crate::backend::{Gauges, Machine};
use crate::driver::{self, Searched, status};
use crate::ir::{BufferId, Builder, FunctionId, Int, Interval, Var};
use crate::lower::data::flat_width;
use crate::lower::{Lowering, Notes};
use crate::model::Model;
use crate::opt::remove_dead_code;
use crate::rules::{BoardSource, Rules};
use crate::search::Stats;

const MOST_KEPT: usize = 16;
/// The bytes that a buffer keeps while another program goes on with the same case.
const MOST_KEPT_BESIDE_ANOTHER: usize = 1 << 18;

thread_local! {
    /// The one that was used last stands last.
    static KEPT: RefCell<Vec<Compiled>> = const { RefCell::new(Vec::new()) };
}

pub struct Compiled {
    rules: usize,
    pub task: Task,
    pub machine: Machine,
    pub ports: Ports,
    pub tables: Option<driver::LayerTables>,
    notes: Notes,
    /// A limit ended its last run.
    pub was_stopped: bool,
    /// Its last run has asked for another task.
    pub led_to: Option<Task>,
}

/// Where the host puts a case, and finds the results. See `Inputs` and `Outputs`.
pub struct Ports {
    pub main: FunctionId,
    pub export_expanding: FunctionId,
    pub case: Var,
    pub names: Vec<(Vec<Var>, Option<BufferId>)>,
    /// Of a field, flattened.
    pub arguments: Vec<Var>,
    pub heap: BufferId,
    pub extents: [Option<Var>; 3],
    pub board: BufferId,
    pub board_base: Option<Var>,
    pub given: BufferId,
    pub status: Var,
    pub totals: Vec<Var>,
    pub visited: Var,
    pub states: BufferId,
    pub ways: Var,
    pub best_cells: BufferId,
    /// The buffer, and whether it is narrow.
    pub arrival: Option<(BufferId, bool)>,
    pub text: BufferId,
}

impl Compiled {
    /// `None` if the rules are too large to compile.
    pub fn take(rules: &Rules, task: Task) -> Option<Self> {
        let is_it = |kept: &Self| kept.rules == rules.identity.number() && kept.task == task;
        let kept = KEPT.with_borrow_mut(|kept| Some(kept.remove(kept.iter().rposition(is_it)?)));
        kept.or_else(|| Self::new(rules, task))
    }

    pub fn put_back(mut self) {
        match self.led_to {
            Some(_) => self.machine.memory.release_above(MOST_KEPT_BESIDE_ANOTHER),
            None => self.machine.memory.release(),
        }
        KEPT.with_borrow_mut(|kept| {
            kept.drain(..kept.len().saturating_sub(MOST_KEPT - 1));
            kept.push(self);
        });
    }

    /// With `has_run`, also what the last run has used.
    pub fn stats(&self, model: &Model, has_run: bool) -> Stats {
        let (mut stats, machine) = (self.task.describe(model), &self.machine);
        for used in &self.notes.used {
            if (used.flag).is_none_or(|flag| has_run && machine.memory.get(flag) != 0) {
                stats.techniques.push(used.technique);
                stats.facts.push(used.fact.clone());
            }
        }
        if let Some(engine) = stats.techniques.iter().find_map(|it| it.own_search()) {
            stats.engine = engine.into();
            stats.facts.retain(|fact| fact != super::task::KEEPS_GRAPH);
        }
        stats.declined.clone_from(&self.notes.declined);
        if has_run {
            stats.visited = machine.memory.get(self.ports.visited) as u64;
            stats.backend = Some(match machine.used_native() {
                true => "machine code",
                false => "interpreter",
            });
        }
        stats
    }

    fn new(rules: &Rules, task: Task) -> Option<Self> {
        let b = &Builder::default();
        let mut l = Lowering::new(b, rules, task.sizes, driver::search_field);
        l.techniques = task.techniques;
        let l = &l;
        let field = task.field.map(|field| &rules.fields[field]);
        let types = field
            .iter()
            .flat_map(|field| &field.parameters)
            .map(|it| &it.ty);
        let width = types.clone().map(|ty| flat_width(rules, ty)).sum();
        let arguments: Vec<_> = (0..width)
            .map(|_| b.fixed_global("argument", Interval::ALL))
            .collect();
        let (mut searched, mut tables) = (None, None);
        let main = b.stage("solve", || {
            l.heap.keep_all();
            if !matches!(rules.board, BoardSource::None) {
                l.geometry.measure();
            }
            let base = l.fixed_scope().calling(l.restore_all(&arguments, types));
            let game = field.map_or(&rules.game, |field| &field.game);
            if task.makes_tables {
                return (searched, tables) =
                    driver::layer_tables(l, game, &base, task.wants, task.answer).unzip();
            }
            let outputs = &searched
                .insert(driver::search_as_planned(
                    l, game, &base, task.wants, task.plan,
                ))
                .outputs;
            if task.answer {
                l.print_answer(outputs.status.is(status::SOLVED));
            }
        });
        let searched = searched.filter(|_| !l.is_vast())?;
        let ports = Ports::new(l, main.id, &searched, &arguments);
        let gauges = Gauges {
            states: ports.visited,
            cost: searched.outputs.reached.var(),
        };
        let mut program = b.finish();
        let mut entries = vec![ports.main, ports.export_expanding];
        entries.extend(
            tables
                .iter()
                .flat_map(|it| it.note.into_iter().chain([it.describe, it.answer])),
        );
        remove_dead_code(&mut program, &entries);
        Some(Self {
            rules: rules.identity.number(),
            task,
            machine: Machine::new(program, gauges),
            ports,
            tables,
            notes: l.notes.take(),
            was_stopped: false,
            led_to: None,
        })
    }
}

impl Ports {
    fn new(l: &Lowering, main: FunctionId, searched: &Searched, arguments: &[Int]) -> Self {
        let (inputs, outputs) = (&l.inputs, &searched.outputs);
        let vars = |ints: &[Int]| ints.iter().map(|int| int.var()).collect();
        let if_variable = |int: Int| crate::ir::Operand::from(int).var();
        let names = inputs.names.iter().zip(&inputs.lists);
        Self {
            main,
            export_expanding: searched.export_expanding.id,
            case: inputs.case.var(),
            names: names
                .map(|(flat, list)| (vars(flat), list.map(|it| it.id)))
                .collect(),
            arguments: vars(arguments),
            heap: l.heap.items.id,
            extents: l.geometry.extents.map(if_variable),
            board: inputs.board.cells.id,
            board_base: if_variable(inputs.board.base),
            given: outputs.given.id,
            status: outputs.status.var(),
            totals: vars(&outputs.totals),
            visited: outputs.visited.var(),
            states: outputs.states.id,
            ways: outputs.ways.var(),
            best_cells: outputs.best_cells.id,
            arrival: outputs.arrival.map(|it| (it.array.id, it.is_narrow)),
            text: l.definitions.text.id,
        }
    }
}
