//! The value of a run of digits.

const MOST_PLAIN: u64 = i64::MAX as u64;

/// The digits that `bytes` starts with: their value, unless it is too large, and their number.
#[inline(always)]
pub fn leading_number(bytes: &[u8]) -> Option<(u64, usize)> {
    let (mut value, mut length) = bytes.first_chunk().map_or((0, 0), eight_at_once);
    while let Some(digit @ b'0'..=b'9') = bytes.get(length) {
        value = value.checked_mul(10)?.checked_add((digit - b'0').into())?;
        length += 1;
    }
    Some((value, length))
}

/// Fills `room` with the integers from `at` on, as far as each has one of `gaps` after it, and nothing
/// else before it. Gives how many there were, and where the last one ends.
#[inline(always)]
pub fn plain_numbers(text: &[u8], mut at: usize, room: &mut [i64], gaps: &[u8]) -> (usize, usize) {
    let gaps = gaps.iter().fold(0_u64, |all, gap| all | 1 << gap);
    let is_gap = |at: usize| {
        text.get(at)
            .is_some_and(|&it| it < 64 && gaps >> it & 1 == 1)
    };
    let (mut count, mut end) = (0, at);
    for place in room {
        while is_gap(at) {
            at += 1;
        }
        let is_negative = text.get(at) == Some(&b'-');
        at += usize::from(is_negative);
        let Some((size @ ..=MOST_PLAIN, length @ 1..)) = leading_number(&text[at..]) else {
            break;
        };
        if !is_gap(at + length) {
            break;
        }
        *place = if is_negative {
            -(size as i64)
        } else {
            size as i64
        };
        (count, end, at) = (count + 1, at + length, at + length + 1);
    }
    (count, end)
}

/// Takes no branch on the number's length, which a processor cannot foresee.
#[inline(always)]
fn eight_at_once(bytes: &[u8; 8]) -> (u64, usize) {
    const EACH: u64 = u64::from_le_bytes([1; 8]);
    let digits = u64::from_le_bytes(*bytes) ^ (EACH * b'0' as u64);
    // A carry out of a byte spoils only later ones, and comes from a byte that is no digit.
    let others = (digits.wrapping_add(EACH * (0x80 - 10)) | digits) & (EACH * 0x80);
    let length = others.trailing_zeros() / 8;
    let aligned = digits.checked_shl(64 - 8 * length).unwrap_or(0);
    let pairs = (aligned.wrapping_mul(10) + (aligned >> 8)) & 0x00ff_00ff_00ff_00ff;
    let fours = (pairs.wrapping_mul(100) + (pairs >> 16)) & 0x0000_ffff_0000_ffff;
    let value = fours.wrapping_mul(10_000).wrapping_add(fours >> 32) & 0xffff_ffff;
    (value, length as usize)
}

#[cfg(test)]
mod tests {
    use super::{leading_number, plain_numbers};

    #[test]
    fn a_run_of_numbers_ends_before_anything_else() {
        let read = |text: &str| {
            let mut room = [0; 4];
            let (count, end) = plain_numbers(text.as_bytes(), 0, &mut room, b" \t");
            (room[..count].to_vec(), text[end..].to_owned())
        };
        assert_eq!(
            read(" 12\t-3  007 4 5 "),
            (vec![12, -3, 7, 4], " 5 ".into())
        );
        for rest in [
            " 2",
            " 2\n",
            " 2x ",
            " - 2 ",
            " +2 ",
            " 9223372036854775808 ",
            " -",
            " ",
        ] {
            assert_eq!(read(&format!("1{rest}")), (vec![1], rest.into()));
        }
    }

    #[test]
    fn agrees_with_parse() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..20_000 {
            let digits: String = (0..random.usize(..23)).map(|_| random.digit(10)).collect();
            let mut bytes = digits.clone().into_bytes();
            bytes.extend(std::iter::repeat_with(|| random.u8(..)).find(|c| !c.is_ascii_digit()));
            bytes.extend((0..random.usize(..9)).map(|_| random.u8(..)));
            let plain = format!("0{digits}").parse().ok();
            assert_eq!(leading_number(&bytes), plain.zip(Some(digits.len())));
        }
    }
}
