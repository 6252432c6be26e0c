//! What the size of a case decides of its search: the store, and which resources are compared.

use std::cell::RefCell;
use std::rc::Rc;

use super::task::Task;
use crate::analysis::Resource;
use crate::driver::{LEAST_CELLS, MOST_DENSE, Method, Plan, Reductions, Shortcuts, StoreKind};
use crate::ir::Width;
use crate::model::{Domain, DomainKind, Model};
use crate::techniques::Technique;

/// A dense index of at most so many bytes needs no thought.
const SMALL_INDEX: f64 = (16 << 20) as f64;
const LARGEST_INDEX: f64 = (512 << 20) as f64;
/// With fewer amounts, going through them takes less than the trials of a bisection.
const LEAST_BISECTED: f64 = 8.0;

thread_local! {
    /// What was last proved, with the rules and the task, since the next case is likely to ask the same.
    static PROVED: RefCell<Option<(usize, Task, Rc<Reductions>)>> = const { RefCell::new(None) };
}

fn reductions(model: &Model, task: &Task, method: &Method) -> Rc<Reductions> {
    let (rules, task) = (model.world.rules, *task);
    let number = rules.identity.number();
    PROVED.with_borrow_mut(|proved| {
        proved.take_if(|it| it.0 != number || it.1 != task);
        let prove = || {
            Reductions::new(
                rules,
                model.game,
                method,
                task.techniques,
                task.plan.allows_overflow,
            )
        };
        (proved.get_or_insert_with(|| (number, task, Rc::new(prove()))))
            .2
            .clone()
    })
}

/// The bits that hold any number up to this.
fn bits(greatest: f64) -> u32 {
    128 - (greatest as u128).leading_zeros()
}

/// As `Amounts` packs them, or more.
fn amount_bits(model: &Model, resources: &[Resource]) -> u32 {
    let size = |it: &Resource| model.domains[it.variable].size().max(1.0);
    match resources {
        [only] if !only.is_subset => bits(size(only)),
        _ => (resources.iter()).fold(1, |sum, it| {
            sum + bits(size(it) - 1.0) + u32::from(!it.is_subset)
        }),
    }
}

/// `task.plan` is plain, but for whether a resource may overflow and which shortcuts are left.
pub fn choose(model: &Model, task: &Task) -> Plan {
    let (method, cells) = (Method::new(model.game, task.wants), cells(model));
    let reductions = match model.game.variables.is_empty() {
        true => Rc::default(),
        false => reductions(model, task, &method),
    };
    let proved = &reductions.resources.proved[..];
    let is_eager = task.techniques.eager;
    let plan = |count: usize| {
        let (resources, bits_of_amounts) = (&proved[..count], amount_bits(model, &proved[..count]));
        let is_resource = |variable| resources.iter().any(|it| it.variable == variable);
        let is_kept =
            |it| method.keeps_graph || !is_resource(it) && !reductions.overwritten.contains(&it);
        let stored = dense_states(model, task, is_kept);
        let amounts = match bits_of_amounts {
            ..=8 if count > 0 => Width::U8,
            ..=32 if count > 0 => Width::U32,
            _ => Width::I64,
        };
        let bits_each = method.dense_bits((count > 0).then_some(amounts))
            << u32::from(!task.sizes.narrow_totals);
        let is_dense = fits(model, stored, bits_each) && task.techniques.has(Technique::DenseIndex);
        let values = resources.iter().map(|it| model.domains[it.variable].size());
        Plan {
            store: if is_dense {
                StoreKind::Dense
            } else {
                StoreKind::Hashed
            },
            resources: count,
            amounts,
            numbers: match is_dense && count > 0 && bits(stored) + bits_of_amounts <= 32 {
                true => Width::U32,
                false => Width::I64,
            },
            bisects: method.allows_bisection(model.game)
                && (is_eager || values.product::<f64>() >= LEAST_BISECTED),
            shortcuts: match is_eager || cells >= LEAST_CELLS as f64 {
                true => task.plan.shortcuts,
                false => Shortcuts::None,
            },
            ..task.plan
        }
    };
    let is_packed = |&count: &usize| {
        (task.sizes.small_subsets || !proved[count - 1].is_subset)
            && amount_bits(model, &proved[..count]) < 64
    };
    let all = (1..=proved.len()).take_while(is_packed).count();
    // Few subsets contain each other, so a bit for each is faster while there is room for that.
    match plan(proved[..all].iter().take_while(|it| !it.is_subset).count()) {
        counters if counters.store == StoreKind::Dense && !is_eager => counters,
        _ => plan(all),
    }
}

fn cells(model: &Model) -> f64 {
    let world = model.world;
    (world.board()).map_or(1, |board| {
        super::load::numbered_cells(board.shape, world.rules)
    }) as f64
}

fn fits(model: &Model, states: f64, bits_each: i64) -> bool {
    let bytes = states * bits_each as f64 / 8.0;
    let spare = || LARGEST_INDEX.min(model.world.budget.spare_memory() as f64 / 2.0);
    states <= MOST_DENSE as f64 && (bytes <= SMALL_INDEX || bytes <= spare())
}

/// How many states a dense index of these variables would have; infinite if there can be none.
fn dense_states(model: &Model, task: &Task, is_kept: impl Fn(usize) -> bool) -> f64 {
    let (game, world) = (model.game, model.world);
    let is_array = |domain: &Domain| matches!(domain.kind, DomainKind::Array { .. });
    let has_slots = game.board_changes
        || !task.sizes.small_subsets
        || model.domains.iter().any(is_array)
        || game.groups.iter().any(|group| !group.single);
    if has_slots || crate::lower::game::may_sink_far(world.rules, game) {
        return f64::INFINITY;
    }
    let kept = (model.domains.iter().enumerate()).filter(|it| is_kept(it.0));
    let layers: f64 = kept.map(|it| it.1.size().max(1.0)).product();
    layers * cells(model).powi(model.pieces.len() as i32)
}
