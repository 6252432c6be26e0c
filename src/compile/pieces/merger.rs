//! Makes equal the states that differ only by an exchange of pieces of one kind.

use super::Kinds;
use super::naming::Naming;

/// The default merges nothing.
#[derive(Default)]
pub struct Merger<'a> {
    /// The sets of pieces whose order a state forgets.
    pub sets: Vec<&'a [usize]>,
    naming: Option<&'a Naming>,
}

impl<'a> Merger<'a> {
    pub fn new(kinds: &'a Kinds) -> Self {
        let is_used = |naming: &&Naming| kinds.shared().any(|set| naming.names[set[0]].is_some());
        Self {
            sets: kinds.shared().collect(),
            naming: kinds.naming.as_ref().filter(is_used),
        }
    }

    pub fn changes_slots(&self) -> bool {
        self.naming.is_some()
    }

    /// Sorts the places of each set. A variable that names a piece follows it to its new number.
    #[inline]
    pub fn merge<T: Ord + Copy>(&self, places: &mut [T], slots: &mut [i64]) {
        for set in &self.sets {
            let named = self.naming.and_then(|naming| {
                let is_named = |&&piece: &&usize| naming.names[piece] == Some(slots[naming.slot]);
                Some((naming, places[*set.iter().find(is_named)?]))
            });
            sort(set, places);
            if let Some((naming, place)) = named
                && let Some(&piece) = set.iter().find(|&&piece| places[piece] == place)
                && let Some(name) = naming.names[piece]
            {
                slots[naming.slot] = name;
            }
        }
    }
}

/// By insertion, since a move leaves them nearly in order.
#[inline]
fn sort<T: Ord + Copy>(set: &[usize], places: &mut [T]) {
    for sorted in 1..set.len() {
        let (place, mut at) = (places[set[sorted]], sorted);
        while at > 0 && places[set[at - 1]] > place {
            places[set[at]] = places[set[at - 1]];
            at -= 1;
        }
        places[set[at]] = place;
    }
}
