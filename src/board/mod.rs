//! The board, sets of its cells, and tables over its cells.

mod distances;
mod palette;
mod place;
mod shape;

use std::cell::OnceCell;
use std::ops::Range;

pub use distances::Distances;
pub use place::Place;
pub use shape::{MAX_CELLS, Shape, ShapeFault};

use crate::buffer::Buffer;

/// Looking for so many codes one by one is quicker than going through the cells.
const FEW_CODES: u8 = 16;

/// Each cell holds a code: an index into a sorted palette of values. Whatever depends only on a
/// cell's value can so be worked out once for each code.
pub struct Board {
    pub shape: Shape,
    /// The values are chars, as code points, rather than numbers.
    pub holds_chars: bool,
    /// The values as they were read, if coding them would take a sort. That waits until it is needed.
    plain: Option<Buffer<i64>>,
    coded: OnceCell<(Vec<i64>, Codes)>,
    in_use: OnceCell<Vec<usize>>,
}

pub enum Codes {
    Narrow(Buffer<u8>),
    Wide(Vec<u32>),
}

impl Board {
    /// A board whose values are `base + byte`.
    pub fn from_bytes(shape: Shape, holds_chars: bool, bytes: Buffer<u8>, base: i64) -> Self {
        let palette = (0..256).map_while(|byte| base.checked_add(byte)).collect();
        Self {
            shape,
            holds_chars,
            plain: None,
            coded: (palette, Codes::Narrow(bytes)).into(),
            in_use: OnceCell::new(),
        }
    }

    pub fn from_values(shape: Shape, holds_chars: bool, values: &[i64]) -> Self {
        Self::from_buffer(shape, holds_chars, values.to_vec().into())
    }

    pub fn from_buffer(shape: Shape, holds_chars: bool, values: Buffer<i64>) -> Self {
        let coded = palette::encode_quickly(&values[..shape.cells()]);
        Self {
            shape,
            holds_chars,
            plain: coded.is_none().then_some(values),
            coded: coded.map_or_else(OnceCell::new, OnceCell::from),
            in_use: OnceCell::new(),
        }
    }

    /// Each cell's value, on a board that has no palette yet. Reading these spares it a sort.
    pub fn uncoded(&self) -> Option<&[i64]> {
        let values = self.plain.as_ref().filter(|_| self.coded.get().is_none())?;
        Some(&values[..self.shape.cells()])
    }

    #[inline]
    fn coded(&self) -> &(Vec<i64>, Codes) {
        self.coded
            .get_or_init(|| palette::encode_by_sorting(self.uncoded().unwrap_or_default()))
    }

    /// The value of each code, ascending. Some may be on no cell.
    pub fn palette(&self) -> &[i64] {
        &self.coded().0
    }

    #[inline]
    pub fn codes(&self) -> &Codes {
        &self.coded().1
    }

    #[inline]
    pub fn code(&self, cell: usize) -> usize {
        match self.codes() {
            Codes::Narrow(codes) => codes[cell].into(),
            Codes::Wide(codes) => codes[cell] as usize,
        }
    }

    #[inline]
    pub fn value(&self, cell: usize) -> i64 {
        match &self.plain {
            Some(values) => values[cell],
            None => self.palette()[self.code(cell)],
        }
    }

    pub fn copy_values(&self, cells: Range<usize>, out: &mut [i64]) {
        if let Some(values) = &self.plain {
            return out.copy_from_slice(&values[cells]);
        }
        let palette = self.palette();
        match self.codes() {
            Codes::Narrow(codes) => (out.iter_mut().zip(&codes[cells]))
                .for_each(|(out, &code)| *out = palette[usize::from(code)]),
            Codes::Wide(codes) => (out.iter_mut().zip(&codes[cells]))
                .for_each(|(out, &code)| *out = palette[code as usize]),
        }
    }

    pub fn code_of(&self, value: i64) -> Option<usize> {
        self.palette().binary_search(&value).ok()
    }

    /// The codes that some cell holds, ascending.
    pub fn codes_in_use(&self) -> &[usize] {
        self.in_use.get_or_init(|| match self.codes() {
            Codes::Narrow(codes) => {
                let codes: &[u8] = codes;
                let (low, high) = codes.iter().fold((u8::MAX, 0), |(low, high), &code| {
                    (low.min(code), high.max(code))
                });
                if high - low < FEW_CODES {
                    let is_used = |&code: &u8| memchr::memchr(code, codes).is_some();
                    return (low..=high).filter(is_used).map(usize::from).collect();
                }
                let mut is_used = [false; 256];
                codes
                    .iter()
                    .for_each(|&code| is_used[usize::from(code)] = true);
                (0..is_used.len()).filter(|&code| is_used[code]).collect()
            }
            Codes::Wide(_) => (0..self.palette().len()).collect(),
        })
    }
}
