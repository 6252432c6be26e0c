//! Fields of distances and of regions, worked out when needed.

use std::collections::VecDeque;
use std::rc::Rc;

use hashbrown::HashMap;
use smallvec::smallvec;

use super::{Model, Node, State, Value, World};
use crate::board::{Distances, Place};
use crate::buffer::Buffer;
use crate::diagnostic::Fallible;
use crate::rules::FieldKind;

/// Of one field with parameters, as many are kept as have this many cells in all.
const KEPT_CELLS: usize = 1 << 22;
/// This many are kept however large the board, since an expression may well compare a few.
const ALWAYS_KEPT: usize = 8;
/// What keeping a field takes besides its cells, in cells.
const OVERHEAD: usize = 64;

/// One field, for one list of arguments.
#[derive(Clone)]
pub(super) struct Filled {
    pub numbers: Rc<Distances>,
    /// The list of the regions; empty for distances.
    pub parts: Value,
}

#[derive(Default)]
pub(super) struct Kept {
    by_arguments: HashMap<Vec<Value>, Filled>,
    oldest_first: VecDeque<Vec<Value>>,
}

impl World<'_> {
    /// A field with no parameters.
    pub fn field(&self, index: usize) -> Fallible<Rc<Distances>> {
        Ok(self.filled_field(index, Vec::new())?.numbers)
    }

    pub(super) fn filled_field(&self, index: usize, arguments: Vec<Value>) -> Fallible<Filled> {
        if let Some(filled) = self.fields[index].borrow().by_arguments.get(&arguments) {
            return Ok(filled.clone());
        }
        let field = &self.rules.fields[index];
        let model = Model::of_game(self, &field.game, arguments.clone())?;
        let filled = match field.kind {
            FieldKind::Distance => Filled {
                numbers: self.solver.field(&model)?.into(),
                parts: Value::list([]),
            },
            FieldKind::Regions => regions(&model)?,
        };
        let room = KEPT_CELLS / (self.board()?.shape.cells() + OVERHEAD);
        let kept = &mut *self.fields[index].borrow_mut();
        if kept.oldest_first.len() >= room.max(ALWAYS_KEPT)
            && let Some(oldest) = kept.oldest_first.pop_front()
        {
            kept.by_arguments.remove(&oldest);
        }
        kept.oldest_first.push_back(arguments.clone());
        kept.by_arguments.insert(arguments, filled.clone());
        Ok(filled)
    }
}

fn regions(model: &Model) -> Fallible<Filled> {
    let (budget, board) = (model.world.budget, model.world.board()?);
    let land = model.start_cells()?;
    let mut leaders = joined(model, &land)?;
    let mut numbers = Distances::Short(Buffer::dense(board.shape.cells(), budget)?);
    let mut parts: Vec<Vec<u32>> = Vec::new();
    for (index, &cell) in land.cells().iter().enumerate() {
        budget.tick(4)?;
        let first = land.cells()[leader(&mut leaders, index)];
        let part = numbers.get(first as usize).unwrap_or(parts.len() as i64);
        if first == cell {
            budget.grow(&mut parts, 1)?;
            parts.push(Vec::new());
        }
        numbers.record(cell as usize, part);
        parts[part as usize].push(cell);
    }
    let place = |cells| Value::place(Place::of_cells(board, cells));
    Ok(Filled {
        numbers: numbers.into(),
        parts: Value::list(budget.collect(parts.into_iter().map(place))?),
    })
}

/// Disjoint sets of the places in `land.cells()`, each led by its least member.
fn joined(model: &Model, land: &Place) -> Fallible<Vec<usize>> {
    let (cells, shape) = (land.cells(), land.board().shape);
    let mut leaders = model.world.budget.collect(0..cells.len())?;
    for (index, position) in land.positions().enumerate() {
        let node = Node {
            state: State {
                pieces: smallvec![position],
                slots: smallvec![],
            },
            totals: model.game.first_totals(),
        };
        for next in model.next_nodes(&node)? {
            if let Some(cell) = shape.cell(next.state.pieces[0])
                && let Ok(other) = cells.binary_search(&(cell as u32))
            {
                let (a, b) = (leader(&mut leaders, index), leader(&mut leaders, other));
                leaders[a.max(b)] = a.min(b);
            }
        }
    }
    Ok(leaders)
}

fn leader(leaders: &mut [usize], mut member: usize) -> usize {
    while leaders[member] != member {
        leaders[member] = leaders[leaders[member]];
        member = leaders[member];
    }
    member
}
