//! Packs a state into a few words.

use crate::model::Model;

/// Bounded numbers, packed in mixed radix so that no key is wasted.
pub struct Packing {
    digits: Vec<Digit>,
    words: usize,
    /// How many keys there are, if one word holds them.
    keys: Option<u64>,
}

struct Digit {
    word: usize,
    low: i64,
    weight: u64,
}

impl Packing {
    /// From the least and the greatest value of each number. The first varies fastest.
    pub fn new(ranges: impl IntoIterator<Item = (i64, i64)>) -> Self {
        let (mut digits, mut word, mut weight) = (Vec::new(), 0, 1_u128);
        for (low, high) in ranges {
            let radix = u128::from(high.max(low).abs_diff(low)) + 1;
            if weight.saturating_mul(radix) > u128::from(u64::MAX) && weight > 1 {
                (word, weight) = (word + 1, 1);
            }
            digits.push(Digit {
                word,
                low,
                weight: weight as u64,
            });
            weight *= radix;
        }
        Self {
            digits,
            words: word + 1,
            keys: u64::try_from(weight).ok().filter(|_| word == 0),
        }
    }

    /// The range of each slot of a model.
    pub fn slot_ranges(model: &Model) -> impl Iterator<Item = (i64, i64)> {
        model.domains.iter().flat_map(|domain| {
            let bounds = domain.slot_bounds();
            domain.slots.clone().map(move |_| (bounds.low, bounds.high))
        })
    }

    pub fn words(&self) -> usize {
        self.words
    }

    pub fn keys(&self) -> Option<u64> {
        self.keys
    }

    /// Appends the key of `numbers` to `keys`.
    #[inline]
    pub fn pack(&self, numbers: impl IntoIterator<Item = i64>, keys: &mut Vec<u64>) {
        let (mut word, mut sum) = (0, 0);
        for (digit, number) in self.digits.iter().zip(numbers) {
            if digit.word != word {
                keys.push(sum);
                (word, sum) = (digit.word, 0);
            }
            sum += number.abs_diff(digit.low) * digit.weight;
        }
        keys.push(sum);
    }

    /// The key of `numbers`, where one word holds it.
    #[inline]
    pub fn word(&self, numbers: &[i64]) -> u64 {
        let digits = self.digits.iter().zip(numbers);
        digits
            .map(|(digit, number)| number.abs_diff(digit.low) * digit.weight)
            .sum()
    }

    #[inline]
    pub fn unpack(&self, key: &[u64], numbers: &mut [i64]) {
        let (mut word, mut rest) = (usize::MAX, 0);
        for (digit, number) in self.digits.iter().zip(numbers).rev() {
            if digit.word != word {
                (word, rest) = (digit.word, key[digit.word]);
            }
            *number = digit.low.wrapping_add_unsigned(rest / digit.weight);
            rest %= digit.weight;
        }
    }
}
