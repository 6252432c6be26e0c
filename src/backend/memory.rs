//! A program's variables and buffers, laid out for the interpreter and for machine code alike.

use bytemuck::{Pod, cast_slice, cast_slice_mut};

use crate::budget::{Budget, Exhausted};
use crate::buffer::Buffer;
use crate::ir::{BufferId, FunctionId, Program, Var, Width};

/// A buffer of more bytes is mapped afresh in place of being zeroed, and is not kept between runs.
const LARGE: usize = 4 << 20;

const LEAST_CAPACITY: usize = 16;

/// The words that describe a buffer.
#[derive(Clone, Copy)]
pub(super) enum Part {
    Address,
    Length,
    /// Its capacity, which is a power of two, less one.
    Mask,
}

pub struct Memory {
    /// The variables, a flag for each function, each buffer's parts, and what `add_word` adds.
    pub(super) words: Vec<i64>,
    first_flag: usize,
    first_part: usize,
    pub(super) buffers: Vec<Storage>,
}

pub(super) struct Storage {
    pub items: Buffer<u64>,
    width: Width,
    is_data: bool,
}

impl Storage {
    /// Says whether there is room at the index.
    #[inline]
    pub fn put(&mut self, index: usize, value: i64) -> bool {
        fn put<T: Pod>(items: &mut [u64], index: usize, value: T) -> bool {
            cast_slice_mut(items)
                .get_mut(index)
                .map(|item| *item = value)
                .is_some()
        }
        match self.width {
            Width::U8 => put(&mut self.items, index, value as u8),
            Width::U16 => put(&mut self.items, index, value as u16),
            Width::U32 => put(&mut self.items, index, value as u32),
            Width::I64 => put(&mut self.items, index, value),
        }
    }
}

fn padded(data: &[i64]) -> Buffer<u64> {
    let mut words = cast_slice(data).to_vec();
    words.resize(data.len().next_power_of_two(), 0);
    words.into()
}

impl Memory {
    pub(super) fn new(program: &Program) -> Self {
        let first_flag = program.variables.len();
        let first_part = first_flag + program.functions.len();
        let storage = |buffer: &crate::ir::Buffer| Storage {
            items: padded(&buffer.data),
            width: buffer.width,
            is_data: !buffer.data.is_empty(),
        };
        let mut memory = Self {
            words: vec![0; first_part + 3 * program.buffers.len()],
            first_flag,
            first_part,
            buffers: program.buffers.iter().map(storage).collect(),
        };
        for (buffer, id) in program.buffers.iter().zip(0..) {
            memory.describe(BufferId(id), buffer.data.len());
        }
        memory
    }

    pub(super) fn add_word(&mut self, value: i64) -> u32 {
        self.words.push(value);
        self.words.len() as u32 - 1
    }

    /// The word that says whether a `Once` has run.
    pub(super) fn flag(&self, function: FunctionId) -> usize {
        self.first_flag + function.index()
    }

    #[inline]
    pub(super) fn part(&self, buffer: BufferId, part: Part) -> usize {
        self.first_part + 3 * buffer.index() + part as usize
    }

    fn describe(&mut self, buffer: BufferId, len: usize) {
        let first = self.part(buffer, Part::Address);
        let Storage { items, width, .. } = &mut self.buffers[buffer.index()];
        let address = items.as_mut_ptr().expose_provenance();
        let parts = [address, len, size_of_val(&items[..]) / width.bytes() - 1];
        self.words[first..first + 3].copy_from_slice(&parts.map(|part| part as i64));
    }

    pub(super) fn reset(&mut self) {
        self.words[..self.first_part].fill(0);
        self.release();
    }

    /// Empties the buffers, and gives large ones back to the system.
    pub fn release(&mut self) {
        self.release_above(LARGE);
    }

    /// The same, of those that take more bytes than this.
    pub fn release_above(&mut self, bytes: usize) {
        for index in 0..self.buffers.len() {
            let storage = &mut self.buffers[index];
            if storage.is_data {
                continue;
            }
            if size_of_val(&storage.items[..]) > bytes {
                storage.items = padded(&[]);
            }
            self.describe(BufferId(index as u32), 0);
        }
    }

    pub fn get(&self, var: Var) -> i64 {
        self.words[var.index()]
    }

    pub fn set(&mut self, var: Var, value: i64) {
        self.words[var.index()] = value;
    }

    #[inline]
    pub fn len(&self, buffer: BufferId) -> usize {
        self.words[self.part(buffer, Part::Length)] as usize
    }

    pub(super) fn has_held_little(&self, buffer: BufferId) -> bool {
        self.words[self.part(buffer, Part::Mask)] < LEAST_CAPACITY as i64
    }

    /// `T` must be as wide as the buffer's items.
    #[inline]
    pub fn items<T: Pod>(&self, buffer: BufferId) -> &[T] {
        &cast_slice(&self.buffers[buffer.index()].items)[..self.len(buffer)]
    }

    #[inline]
    pub fn items_mut<T: Pod>(&mut self, buffer: BufferId) -> &mut [T] {
        let len = self.len(buffer);
        &mut cast_slice_mut(&mut self.buffers[buffer.index()].items)[..len]
    }

    #[inline]
    pub fn load(&self, buffer: BufferId, index: i64) -> Option<i64> {
        let index = usize::try_from(index).ok()?;
        Some(match self.buffers[buffer.index()].width {
            Width::U8 => (*self.items::<u8>(buffer).get(index)?).into(),
            Width::U16 => (*self.items::<u16>(buffer).get(index)?).into(),
            Width::U32 => (*self.items::<u32>(buffer).get(index)?).into(),
            Width::I64 => *self.items::<i64>(buffer).get(index)?,
        })
    }

    #[inline]
    pub fn push(&mut self, buffer: BufferId, value: i64, budget: &Budget) -> Result<(), Exhausted> {
        let len = self.len(buffer);
        self.reserve(buffer, len + 1, budget)?;
        let length = self.part(buffer, Part::Length);
        self.words[length] += 1;
        self.buffers[buffer.index()].put(len, value);
        Ok(())
    }

    /// Makes room for `len` items, and says whether that took new memory, which is all zeros.
    #[inline]
    pub(super) fn reserve(
        &mut self,
        buffer: BufferId,
        len: usize,
        budget: &Budget,
    ) -> Result<bool, Exhausted> {
        let capacity = self.words[self.part(buffer, Part::Mask)] as usize + 1;
        if len > capacity {
            self.reallocate(buffer, len.max(LEAST_CAPACITY), budget)?;
        }
        Ok(len > capacity)
    }

    #[cold]
    fn reallocate(
        &mut self,
        buffer: BufferId,
        capacity: usize,
        budget: &Budget,
    ) -> Result<(), Exhausted> {
        let len = self.len(buffer);
        let width = self.buffers[buffer.index()].width.bytes();
        if len == 0 {
            self.buffers[buffer.index()].items = padded(&[]);
            self.describe(buffer, 0);
        }
        let storage = &mut self.buffers[buffer.index()];
        let mut items = Buffer::rounded_up(capacity.saturating_mul(width).div_ceil(8), budget)?;
        let used = ..len * width;
        cast_slice_mut::<u64, u8>(&mut items)[used]
            .copy_from_slice(&cast_slice(&storage.items)[used]);
        storage.items = items;
        self.describe(buffer, len);
        Ok(())
    }

    /// A negative length is more than any memory holds.
    pub fn resize(&mut self, buffer: BufferId, len: i64, budget: &Budget) -> Result<(), Exhausted> {
        let (old, len) = (self.len(buffer), usize::try_from(len).unwrap_or(usize::MAX));
        let width = self.buffers[buffer.index()].width.bytes();
        if old == 0 && len > LARGE / width {
            self.reallocate(buffer, len, budget)?;
        } else if len > old && !self.reserve(buffer, len, budget)? {
            let items = &mut self.buffers[buffer.index()].items;
            cast_slice_mut::<u64, u8>(items)[old * width..len * width].fill(0);
        }
        let length = self.part(buffer, Part::Length);
        self.words[length] = len as i64;
        Ok(())
    }

    pub(super) fn sort(&mut self, buffer: BufferId) {
        match self.buffers[buffer.index()].width {
            Width::U8 => self.items_mut::<u8>(buffer).sort_unstable(),
            Width::U16 => self.items_mut::<u16>(buffer).sort_unstable(),
            Width::U32 => self.items_mut::<u32>(buffer).sort_unstable(),
            Width::I64 => self.items_mut::<i64>(buffer).sort_unstable(),
        }
    }
}
