//! A binary heap of states, least labels first.

use crate::ir::{Array, Builder, Int, Interval, Routine, Width};

pub struct Heap<'a> {
    /// For each entry, its labels and then its state.
    entries: Array<'a>,
    width: i64,
    push: Routine<'a>,
    pop: Routine<'a>,
}

/// Compares from the first label on.
pub fn is_less<'a>(a: &[Int<'a>], b: &[Int<'a>]) -> Int<'a> {
    let mut pairs = a.iter().zip(b).rev();
    let last = pairs
        .next()
        .map(|(a, b)| a.lt(*b))
        .expect("there is a label");
    pairs.fold(last, |later, (a, b)| a.lt(*b) | (a.is(*b) & later))
}

impl<'a> Heap<'a> {
    pub fn new(b: &'a Builder, labels: usize) -> Self {
        let (entries, width) = (b.array("heap_entries", Width::I64), labels as i64 + 1);
        let get =
            |index: Int<'a>| Vec::from_iter((0..width).map(|at| entries.get(index * width + at)));
        let put = |index: Int<'a>, entry: &[Int<'a>]| {
            (entry.iter().zip(0..)).for_each(|(&part, at)| entries.set(index * width + at, part));
        };
        let precedes = |a: &[Int<'a>], b: &[Int<'a>]| is_less(&a[..labels], &b[..labels]);
        let push = b.function("heap_push", &vec![Interval::ALL; labels + 1], |entry| {
            let hole = b.variable_in("hole", Interval::SIZE, entries.len() / width);
            entry.iter().for_each(|&part| entries.push(part));
            b.repeat(|placed| {
                placed.unless(hole);
                let parent = (hole - 1) >> 1;
                let above = get(parent);
                placed.unless(precedes(entry, &above));
                put(hole, &above);
                hole.set(parent);
            });
            put(hole, entry);
            Vec::new()
        });
        let pop = b.function("heap_pop", &[], |_| {
            let (state, left) = (entries.get(width - 1), entries.len() / width - 1);
            let (last, hole) = (get(left), b.variable_in("hole", Interval::SIZE, 0));
            b.repeat(|placed| {
                let first = hole * 2 + 1;
                placed.unless(first.lt(left));
                // The last entry is still there, so the second child can always be read.
                let child = first + precedes(&get(first + 1), &get(first));
                let below = get(child);
                placed.unless(precedes(&below, &last));
                put(hole, &below);
                hole.set(child);
            });
            put(hole, &last);
            entries.resize(left * width);
            vec![state]
        });
        Self {
            entries,
            width,
            push,
            pop,
        }
    }

    pub fn clear(&self) {
        self.entries.clear();
    }

    pub fn has_any(&self) -> Int<'a> {
        self.entries.len().is_not(0)
    }

    pub fn least(&self) -> Vec<Int<'a>> {
        (0..self.width - 1).map(|at| self.entries.get(at)).collect()
    }

    pub fn push(&self, labels: &[Int<'a>], state: Int<'a>) {
        self.push.call(&[labels, &[state]].concat());
    }

    pub fn pop(&self) -> Int<'a> {
        self.pop.call(&[])[0].within(Interval::new(0, i64::MAX))
    }
}
