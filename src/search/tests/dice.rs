//! Random choices for the generators, and boards.

use std::cell::RefCell;

pub struct Dice(RefCell<fastrand::Rng>);

pub struct Game {
    pub source: String,
    pub input: String,
}

impl Dice {
    pub fn new(seed: u64) -> Self {
        Self(fastrand::Rng::with_seed(seed).into())
    }

    pub fn between(&self, low: i64, high: i64) -> i64 {
        self.0.borrow_mut().i64(low..=high)
    }

    pub fn percent(&self, chance: i64) -> bool {
        self.between(0, 99) < chance
    }

    pub fn pick<'a>(&self, options: &[&'a str]) -> &'a str {
        options[self.between(0, options.len() as i64 - 1) as usize]
    }

    /// One of the options, or nothing.
    pub fn maybe<'a>(&self, chance: i64, options: &[&'a str]) -> &'a str {
        if self.percent(chance) {
            self.pick(options)
        } else {
            ""
        }
    }

    /// The sizes, then digits: mostly 0, some 1 (walls), and a few from 2 to 5.
    pub fn board(&self, sizes: &[i64]) -> String {
        let (walls, others) = (self.between(0, 35), self.between(0, 40));
        let digit = |_| match self.between(0, 99) {
            roll if roll < walls => 1,
            roll if roll < walls + others => self.between(2, 5),
            _ => 0,
        };
        let numbers = sizes
            .iter()
            .copied()
            .chain((0..sizes.iter().product()).map(digit));
        numbers.map(|number| format!("{number} ")).collect()
    }
}
