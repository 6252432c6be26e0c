//! From the cells' values to a palette and codes.

use super::Codes;

/// Sorting no more values than this takes microseconds.
const FEW_VALUES: usize = 512;

/// The distinct values, ascending, and each value's index among them; unless that takes a long sort.
pub fn encode_quickly(values: &[i64]) -> Option<(Vec<i64>, Codes)> {
    let (low, high) = values
        .iter()
        .fold((i64::MAX, i64::MIN), |(low, high), &value| {
            (low.min(value), high.max(value))
        });
    if high.abs_diff(low) < values.len().min(1 << 16) as u64 {
        return Some(by_table(values, low, high));
    }
    (values.len() <= FEW_VALUES).then(|| encode_by_sorting(values))
}

/// For values that lie close together.
fn by_table(values: &[i64], low: i64, high: i64) -> (Vec<i64>, Codes) {
    let index = |value: i64| value.abs_diff(low) as usize;
    let mut table = vec![0_u32; index(high) + 1];
    for &value in values {
        table[index(value)] = 1;
    }
    let mut palette = Vec::new();
    for (entry, value) in table.iter_mut().zip(low..=high) {
        if *entry != 0 {
            *entry = palette.len() as u32;
            palette.push(value);
        }
    }
    let codes = codes(values, palette.len(), |value| table[index(value)]);
    (palette, codes)
}

pub fn encode_by_sorting(values: &[i64]) -> (Vec<i64>, Codes) {
    let mut palette = values.to_vec();
    palette.sort_unstable();
    palette.dedup();
    palette.shrink_to_fit();
    let code = |value| palette.partition_point(|&other| other < value) as u32;
    let codes = codes(values, palette.len(), code);
    (palette, codes)
}

fn codes(values: &[i64], distinct: usize, code: impl Fn(i64) -> u32) -> Codes {
    let codes = values.iter().map(|&value| code(value));
    if distinct <= 256 {
        Codes::Narrow(codes.map(|code| code as u8).collect::<Vec<_>>().into())
    } else {
        Codes::Wide(codes.collect())
    }
}

#[cfg(test)]
mod tests {
    use crate::board::{Board, Shape};

    #[test]
    fn each_cell_keeps_its_value() {
        let mut random = fastrand::Rng::with_seed(1);
        for range in [
            -5..=5,
            1000..=1500,
            i64::MAX - 3..=i64::MAX,
            i64::MIN..=i64::MAX,
        ] {
            let values: Vec<_> = (0..900).map(|_| random.i64(range.clone())).collect();
            let board = Board::from_values(Shape::new(&[30, 30]).unwrap(), false, &values);
            assert!(board.palette().is_sorted_by(|a, b| a < b));
            assert!((0..900).all(|cell| board.value(cell) == values[cell]));
            assert!((0..900).all(|cell| board.palette()[board.code(cell)] == values[cell]));
        }
    }
}
