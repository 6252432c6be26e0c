//! Reads the common kinds of row a block at a time, in loops that compile to vector instructions.
//! A scan stops before anything unusual, a line end included, and leaves that to the plain reader.

use multiversion::multiversion;

/// The bytes that are looked at together.
pub const BLOCK: usize = 64;
/// A scanned number is stored as its distance from this one.
pub const LEAST_NUMBER: i64 = -9;

const PAIRS: usize = BLOCK / 2;
const BIAS: u8 = -LEAST_NUMBER as u8;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Scanned {
    pub bytes: usize,
    pub cells: usize,
}

/// Copies the leading bytes that lie in `low..=high`, less `offset`, and counts them.
#[multiversion(targets("x86_64+avx2"))]
pub fn run(text: &[u8], cells: &mut [u8], low: u8, high: u8, offset: u8) -> usize {
    let fits = |byte: u8| byte.wrapping_sub(low) <= high - low;
    let mut count = 0;
    let blocks = text.as_chunks::<BLOCK>().0;
    for (block, room) in blocks.iter().zip(cells.as_chunks_mut::<BLOCK>().0) {
        if !block.iter().fold(true, |all, &byte| all & fits(byte)) {
            break;
        }
        for (cell, byte) in room.iter_mut().zip(block) {
            *cell = byte - offset;
        }
        count += BLOCK;
    }
    let tail = text[count..].iter().take_while(|&&byte| fits(byte));
    for (byte, cell) in tail.zip(&mut cells[count..]) {
        *cell = byte - offset;
        count += 1;
    }
    count
}

/// Reads numbers of one or two bytes, `-9` to `99`, from `start`, where a word begins. It may
/// overwrite more of `cells` than it counts.
#[multiversion(targets("x86_64+avx2"))]
pub fn short_numbers(text: &[u8], start: usize, cells: &mut [u8]) -> Scanned {
    let (mut at, mut count) = (start, 0);
    while let Some(block) = text[at..].first_chunk()
        && let Some(room) = cells[count..].first_chunk_mut()
        && single_digits(block, room)
    {
        (at, count) = (at + BLOCK, count + PAIRS);
    }
    let mixed_from = at;
    while let Some(window) = at
        .checked_sub(2)
        .and_then(|from| text[from..].first_chunk())
        && let Some(room) = cells[count..].first_chunk_mut()
        && let Some(found) = mixed_numbers(window, room)
    {
        (at, count) = (at + BLOCK, count + found);
    }
    // A number belongs to the block that holds its last digit, so one may be half read.
    while at > mixed_from && text[at].is_ascii_graphic() && text[at - 1] != b' ' {
        at -= 1;
    }
    Scanned {
        bytes: at - start,
        cells: count,
    }
}

/// A block in which a digit and a space alternate.
#[inline(always)]
fn single_digits(block: &[u8; BLOCK], room: &mut [u8; PAIRS]) -> bool {
    let mut largest = 0;
    for (cell, pair) in room.iter_mut().zip(block.as_chunks().0) {
        let digit = u16::from_le_bytes(*pair).wrapping_sub(u16::from_le_bytes(*b"0 "));
        largest = digit.max(largest);
        *cell = (digit as u8).wrapping_add(BIAS);
    }
    largest <= 9
}

/// A block with the two bytes before it and the one after. Counts the numbers that end in it.
#[inline(always)]
fn mixed_numbers(window: &[u8; BLOCK + 3], room: &mut [u8; PAIRS]) -> Option<usize> {
    // If the compiler sees that these overlap, it carries bytes along and does not vectorise.
    let view = |from: usize| window[from..].first_chunk::<BLOCK>();
    let views = std::hint::black_box([view(0)?, view(1)?, view(2)?, view(3)?]);
    // At a number's last digit, one more than its cell; elsewhere 0.
    let mut marks = [0_u8; BLOCK];
    let mut unusual = [0_u8; BLOCK];
    for index in 0..BLOCK {
        let (second_last, last) = (views[0][index], views[1][index]);
        let (byte, next) = (views[2][index], views[3][index]);
        let ends = digit(byte) & !digit(next);
        let is_short = gap(last) | gap(second_last);
        let is_sign = equal(byte, b'-') & digit(next);
        let is_known = equal(byte, b' ') | is_sign | digit(byte);
        unusual[index] = !is_known | (ends & !(is_short & equal(next, b' ')));

        let tens = last.wrapping_sub(b'0') & digit(last);
        let size = tens.wrapping_mul(10).wrapping_add(byte.wrapping_sub(b'0'));
        let minus = equal(last, b'-');
        let number = (size ^ minus).wrapping_sub(minus);
        marks[index] = ends & number.wrapping_add(BIAS + 1);
    }
    if unusual != [0; BLOCK] {
        return None;
    }
    // At most one number ends in two bytes, which halves the steps that pack them together.
    let (mut values, mut present) = ([0_u8; PAIRS], [0_u8; PAIRS]);
    for (index, pair) in marks.as_chunks().0.iter().enumerate() {
        let both = u16::from_le_bytes(*pair);
        let mark = (both | both >> 8) as u8;
        (values[index], present[index]) = (mark.wrapping_sub(1), mark.min(1));
    }
    let mut count = 0;
    for (value, present) in values.into_iter().zip(present) {
        room[count % PAIRS] = value;
        count += usize::from(present);
    }
    Some(count)
}

// Truths as bytes of all ones or all zeros, as vector comparisons give them.

#[inline(always)]
fn equal(byte: u8, other: u8) -> u8 {
    u8::from(byte == other).wrapping_neg()
}

#[inline(always)]
fn digit(byte: u8) -> u8 {
    u8::from(byte.wrapping_sub(b'0') <= 9).wrapping_neg()
}

#[inline(always)]
fn gap(byte: u8) -> u8 {
    equal(byte, b' ') | equal(byte, b'\n')
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    /// Mostly what a scan takes, with a rare word or gap that it must stop before.
    fn row() -> impl Strategy<Value = String> {
        let odd = proptest::sample::select(vec![
            "100", "-10", "-", "--1", "1-", "1-2", "+1", "x", "1x", "é", "007", "-0", "00", "1\n",
            "1\r\n", "1\t2", "", " ", "\u{a0}", "1\u{a0}2", "x1", "1234",
        ]);
        (0..3_usize).prop_flat_map(move |kind| {
            let usual = [0..=9, -1..=1, -9..=99][kind].clone();
            let word = prop_oneof![
                80 => usual.prop_map(|number: i32| number.to_string()),
                1 => odd.clone().prop_map(str::to_owned),
            ];
            proptest::collection::vec(word, 0..200).prop_map(|words| words.join(" "))
        })
    }

    proptest! {
        #![proptest_config(ProptestConfig {
            cases: 1500,
            rng_seed: RngSeed::Fixed(1),
            failure_persistence: None,
            ..ProptestConfig::default()
        })]

        #[test]
        fn short_numbers_reads_whole_words_as_parse_does(
            before in proptest::sample::select(vec!["", "\n", "7 ", "7\n", " \t", "-\u{a0}"]),
            row in row(),
            room in 0..250_usize,
        ) {
            let mut cells = vec![0; room];
            let text = format!("{before}{row}");
            let scanned = short_numbers(text.as_bytes(), before.len(), &mut cells);
            let (read, rest) = row.split_at(scanned.bytes);
            prop_assert!(read.is_empty() || read.ends_with(' ') || rest.starts_with(' '));
            prop_assert!(!read.contains('\n'));
            let plain: Vec<_> = read.split_whitespace().map(|word| word.parse().ok()).collect();
            let fast = cells[..scanned.cells].iter().map(|&cell| Some(i64::from(cell) + LEAST_NUMBER));
            prop_assert_eq!(fast.collect::<Vec<_>>(), plain);
        }

        #[test]
        fn run_copies_the_longest_prefix(row in row(), room in 0..250_usize) {
            let (text, mut cells) = (row.replace([' ', '-'], ""), vec![0; room]);
            let count = run(text.as_bytes(), &mut cells, b'0', b'9', b'0');
            let plain = text.bytes().take(room).take_while(u8::is_ascii_digit).map(|byte| byte - b'0');
            prop_assert_eq!(&cells[..count], plain.collect::<Vec<_>>());
        }
    }

    #[test]
    fn usual_rows_are_scanned_up_to_their_last_block() {
        for word in ["0 ", "-1 0 ", "12 3  "] {
            let text = format!("1\n{}", word.repeat(200));
            let scanned = short_numbers(text.as_bytes(), 2, &mut [0; 500]);
            assert!(scanned.bytes + 2 * BLOCK > text.len(), "{word}");
        }
    }
}
