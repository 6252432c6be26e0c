//! Numbers the layers as they are met.

use hashbrown::HashMap;

use crate::model::Slots;

#[derive(Default)]
pub struct LayerNumbers {
    pub slots: Vec<Slots>,
    numbers: HashMap<Slots, u32>,
}

impl LayerNumbers {
    pub fn number(&mut self, slots: &[i64]) -> u32 {
        if let Some(&number) = self.numbers.get(slots) {
            return number;
        }
        self.numbers.insert(slots.into(), self.slots.len() as u32);
        self.slots.push(slots.into());
        self.slots.len() as u32 - 1
    }
}
