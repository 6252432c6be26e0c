//! Copies a case into a program's memory.

use std::ops::Range;

use super::program::Compiled;
use crate::backend::Memory;
use crate::board::{Board, Codes, Shape};
use crate::budget::Budget;
use crate::ir::BufferId;
use crate::lower::NEVER;
use crate::lower::data::MARGIN;
use crate::model::{List, Model, Node, Value, World};
use crate::rules::{BoardSource, Rules, Type};
use crate::search::{Halt, Request, Run};

const BOTH_MARGINS: usize = 2 * MARGIN as usize;

/// How many numbers the cells have, the margin's included.
pub fn numbered_cells(shape: Shape, rules: &Rules) -> usize {
    let floors = if rules.has_floors {
        shape.floors + BOTH_MARGINS
    } else {
        1
    };
    floors.saturating_mul((shape.height + BOTH_MARGINS).saturating_mul(shape.width + BOTH_MARGINS))
}

/// For each row, its cells as the board numbers them, and as a program does.
pub fn rows(
    shape: Shape,
    rules: &Rules,
) -> impl Iterator<Item = (Range<usize>, Range<usize>)> + use<> {
    let (margin, width) = (MARGIN as usize, shape.width);
    let floor_margin = if rules.has_floors { margin } else { 0 };
    (0..shape.floors * shape.height).map(move |line| {
        let (floor, row) = (
            line / shape.height + floor_margin,
            line % shape.height + margin,
        );
        let first = (floor * (shape.height + BOTH_MARGINS) + row) * (width + BOTH_MARGINS) + margin;
        (line * width..(line + 1) * width, first..first + width)
    })
}

/// The board, and how a program can hold it.
pub struct BoardForm<'w> {
    board: Option<&'w Board>,
    /// Each value less this is a byte, and not the margin's.
    base: Option<i64>,
}

impl<'w> BoardForm<'w> {
    pub fn of(world: &'w World) -> Run<Self> {
        if !world.has_board() {
            return Ok(Self {
                board: None,
                base: Some(0),
            });
        }
        let board: &Board = world.board()?;
        let (least, greatest) = match (board.uncoded(), &world.rules.board) {
            (_, BoardSource::Zeros(_)) => (0, 0),
            (Some(values), _) => extremes(values),
            (None, _) => {
                let (low, high) = match board.codes() {
                    Codes::Narrow(codes) => extremes(&codes[..board.shape.cells()]),
                    Codes::Wide(_) => (0, board.palette().len() as i64 - 1),
                };
                (
                    board.palette()[low as usize],
                    board.palette()[high as usize],
                )
            }
        };
        if greatest == NEVER || numbered_cells(board.shape, world.rules) > i32::MAX as usize {
            return Err(Halt::Declined);
        }
        let base = if board.holds_chars || least >= 0 && greatest < 255 {
            0
        } else {
            least
        };
        Ok(Self {
            board: Some(board),
            base: (greatest.abs_diff(base) < 255).then_some(base),
        })
    }

    pub fn is_narrow(&self) -> bool {
        self.base.is_some()
    }

    pub fn cells(&self) -> usize {
        self.board.map_or(0, |board| board.shape.cells())
    }

    fn copy(&self, compiled: &mut Compiled, world: &World) -> Run<()> {
        let (memory, ports, rules) = (&mut compiled.machine.memory, &compiled.ports, world.rules);
        let Some(board) = self.board else {
            return Ok(());
        };
        let Shape {
            floors,
            height,
            width,
        } = board.shape;
        for (var, extent) in ports.extents.iter().zip([floors, height, width]) {
            var.inspect(|&var| memory.set(var, extent as i64));
        }
        memory.resize(
            ports.board,
            numbered_cells(board.shape, rules) as i64,
            world.budget,
        )?;
        let rows = rows(board.shape, rules);
        let Some(base) = self.base else {
            fill(memory.items_mut(ports.board), NEVER, rows, |cells, out| {
                board.copy_values(cells, out)
            });
            return Ok(());
        };
        ports.board_base.inspect(|&var| memory.set(var, base));
        // Codes that are the values less one amount are copied without a look at the palette.
        let coded = board
            .uncoded()
            .is_none()
            .then(|| (board.codes(), board.palette()));
        let shifted = match coded {
            Some((Codes::Narrow(codes), all @ [first, .., last]))
                if last.abs_diff(*first) < all.len() as u64 =>
            {
                Some((codes, first.wrapping_sub(base) as u8))
            }
            _ => None,
        };
        fill(
            memory.items_mut(ports.board),
            u8::MAX,
            rows,
            |cells, out| match shifted {
                Some((codes, shift)) => {
                    (out.iter_mut().zip(&codes[cells]))
                        .for_each(|(out, code)| *out = code.wrapping_add(shift));
                }
                None => (out.iter_mut().zip(cells))
                    .for_each(|(out, cell)| *out = (board.value(cell) - base) as u8),
            },
        );
        Ok(())
    }
}

fn extremes<T: Copy + Ord + Into<i64>>(values: &[T]) -> (i64, i64) {
    let first = (values[0], values[0]);
    let (low, high) = (values.iter()).fold(first, |(low, high), &it| (low.min(it), high.max(it)));
    (low.into(), high.into())
}

fn fill<T: Copy>(
    cells: &mut [T],
    margin: T,
    rows: impl Iterator<Item = (Range<usize>, Range<usize>)>,
    copy: impl Fn(Range<usize>, &mut [T]),
) {
    let mut filled = 0;
    for (own, numbered) in rows {
        cells[filled..numbered.start].fill(margin);
        filled = numbered.end;
        copy(own, &mut cells[numbered]);
    }
    cells[filled..].fill(margin);
}

pub fn case(
    compiled: &mut Compiled,
    model: &Model,
    request: &Request,
    board: &BoardForm,
) -> Run<()> {
    let (world, rules) = (model.world, model.world.rules);
    board.copy(compiled, world)?;
    let ports = &compiled.ports;
    let mut writer = Writer {
        memory: &mut compiled.machine.memory,
        heap: ports.heap,
        rules,
        budget: world.budget,
    };
    writer.memory.set(ports.case, world.case.number as i64);
    let mut flat = Vec::new();
    for ((value, name), (vars, list)) in world
        .case
        .inputs
        .iter()
        .zip(&rules.input.names)
        .zip(&ports.names)
    {
        flat.clear();
        match (value, list) {
            (Value::List(items), Some(buffer)) => {
                flat.extend(writer.list(items, &name.ty, *buffer)?)
            }
            _ => writer.flatten(value, &name.ty, &mut flat)?,
        }
        (vars.iter().zip(&flat)).for_each(|(&var, &part)| writer.memory.set(var, part));
    }
    if let Some(field) = compiled.task.field {
        flat.clear();
        for (value, parameter) in model.arguments.iter().zip(&rules.fields[field].parameters) {
            writer.flatten(value, &parameter.ty, &mut flat)?;
        }
        (ports.arguments.iter().zip(&flat)).for_each(|(&var, &part)| writer.memory.set(var, part));
    }
    if let Some(node) = &request.from {
        writer.append(ports.given, &given(model, node))?;
    }
    Ok(())
}

/// A state as the reference holds it, and then its penalties.
fn given(model: &Model, node: &Node) -> Vec<i64> {
    let pieces = node
        .state
        .pieces
        .iter()
        .flat_map(|it| [it.floor, it.row, it.col]);
    let totals = model.game.totals.iter().zip(&node.totals);
    let penalties = totals.map(|(total, &raw)| crate::lower::game::penalty_of(total, raw));
    pieces
        .chain(node.state.slots.iter().copied())
        .chain(penalties)
        .collect()
}

/// Flattens the reference's values as `lower::data::flat` does its own.
struct Writer<'a> {
    memory: &'a mut Memory,
    heap: BufferId,
    rules: &'a Rules,
    budget: &'a Budget,
}

impl Writer<'_> {
    /// Gives where they begin.
    fn append(&mut self, buffer: BufferId, items: &[i64]) -> Run<i64> {
        let start = self.memory.len(buffer);
        self.memory
            .resize(buffer, (start + items.len()) as i64, self.budget)?;
        self.memory.items_mut(buffer)[start..].copy_from_slice(items);
        Ok(start as i64)
    }

    fn numbers(&mut self, buffer: BufferId, numbers: &[i64]) -> Run<i64> {
        if numbers.contains(&NEVER) {
            return Err(Halt::Declined);
        }
        self.append(buffer, numbers)
    }

    fn list(&mut self, list: &List, ty: &Type, buffer: BufferId) -> Run<[i64; 2]> {
        let start = match list {
            List::Integers(numbers) | List::Rows { numbers, .. } => {
                self.numbers(buffer, numbers)?
            }
            _ => {
                let mut flat = Vec::new();
                self.budget.grow(&mut flat, list.len())?;
                for item in list.iter() {
                    self.flatten(&item, ty.item().unwrap_or(ty), &mut flat)?;
                }
                self.append(buffer, &flat)?
            }
        };
        Ok([start, list.len() as i64])
    }

    fn flatten(&mut self, value: &Value, ty: &Type, flat: &mut Vec<i64>) -> Run<()> {
        match (value, ty) {
            (Value::Number(NEVER), _) | (_, Type::Mixed(_)) => return Err(Halt::Declined),
            (Value::Number(number), _) => flat.push(*number),
            (Value::Never, Type::Number) => flat.push(NEVER),
            (Value::Char(letter), _) => flat.push(*letter as i64),
            (Value::Truth(truth), _) => flat.push((*truth).into()),
            (Value::Symbol(symbol), _) => flat.push(*symbol as i64),
            (Value::Position(position), _) => {
                flat.extend(position.coordinates(self.rules.has_floors))
            }
            (Value::Record(fields), &Type::Record(record)) if record != Rules::MOVE_RECORD => {
                for (value, field) in fields.iter().zip(&self.rules.records[record].fields) {
                    self.flatten(value, &field.ty, flat)?;
                }
            }
            (Value::Grid(grid), _) => {
                let shape = grid.0.shape;
                let start = self.memory.len(self.heap);
                (self.memory).resize(self.heap, (start + shape.cells()) as i64, self.budget)?;
                let values = &mut self.memory.items_mut(self.heap)[start..];
                grid.0.copy_values(0..shape.cells(), values);
                if values.contains(&NEVER) {
                    return Err(Halt::Declined);
                }
                flat.push(start as i64);
                flat.extend([shape.floors, shape.height, shape.width].map(|it| it as i64));
            }
            (Value::List(list), _) => flat.extend(self.list(list, ty, self.heap)?),
            _ => return Err(Halt::Declined),
        }
        Ok(())
    }
}
