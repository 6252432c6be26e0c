//! For each layer, direction and cell, how much of the ray from there on has been offered.

use super::super::motion::Motion;
use super::super::turns::Turns;
use crate::analysis::{RayLimit, RayLimits};
use crate::ir::{Array, Int, Interval, Routine, Width};
use crate::lower::data::{Dictionary, List, Value};
use crate::rules::{Expr, Move, Slider, Type};
use crate::techniques::Technique;

/// The mark of a cell from which the ray has been offered to its end. Any other counts cells.
pub const TO_THE_END: i64 = u16::MAX as i64;
/// The marks of all layers take at most so many bytes, and each slide earns some of them.
const MOST_BYTES: i64 = 64 << 20;
const BYTES_AT_FIRST: i64 = 4 << 20;
const BYTES_PER_SLIDE: i64 = 256;

pub struct Marks<'a> {
    slider: &'a Slider,
    limits: Vec<RayLimit<'a>>,
    /// No length cuts a ray short, so a mark is one bit.
    is_unbounded: Int<'a>,
    bits: Array<'a>,
    counts: Array<'a>,
    layers: Option<Layers<'a>>,
}

/// Each layer is given marks when it is first met, while there is room.
struct Layers<'a> {
    numbers: Dictionary<'a>,
    firsts: Array<'a>,
    /// Takes the number of directions, and sets `first` for `last`.
    find: Routine<'a>,
    last: Vec<Int<'a>>,
    first: Int<'a>,
    slides: Int<'a>,
}

/// The marks of the state that is being expanded.
pub struct LayerMarks<'m, 'a> {
    marks: &'m Marks<'a>,
    /// Negative if it has none.
    first: Int<'a>,
    ways: Int<'a>,
}

/// Whether the rays of this move can be marked, once these limits and the guards before them hold.
fn admits<'a>(
    turns: &Turns<'_, 'a>,
    rule: &'a Move,
    slider: &'a Slider,
    limits: &RayLimits<'a>,
) -> bool {
    let l = turns.l;
    let reader = l.rules.ray_origin_reader(turns.game, rule, slider, limits);
    if let Some(reader) = reader {
        let why = "skipping the cells that other rays have offered: this reads where a ray began";
        l.note_declined(why, reader.span);
    }
    #[cfg(test)]
    if l.techniques.sabotage == Some(crate::techniques::Sabotage::RaysForgetTheirOrigin) {
        return true;
    }
    reader.is_none()
}

impl<'a> Marks<'a> {
    pub fn new(turns: &Turns<'_, 'a>, rule: &'a Move, slider: &'a Slider) -> Option<Self> {
        let (l, b) = (turns.l, turns.l.b);
        let early = (rule.guards.iter()).take_while(|it| !l.rules.reads_landing(it));
        let limits = l.rules.ray_limits(rule, slider, early.count());
        let may_pay = l.techniques.eager || rule.may_slide_far();
        let is_wanted = turns.options.may_skip && l.may_use(Technique::RayMarks) && may_pay;
        if !is_wanted || slider.until_blocked || !admits(turns, rule, slider, &limits) {
            return None;
        }
        let mut marks = Self {
            slider,
            limits: limits.limits,
            is_unbounded: b.int(1),
            bits: b.array("offered_bits", Width::U8),
            counts: b.array("offered_counts", Width::U16),
            layers: None,
        };
        marks.is_unbounded = match &marks.bounds()[..] {
            [] => b.int(1),
            bounds if bounds.iter().all(|bound| bound.is_fixed(l.rules)) => {
                b.global("is_unbounded", Interval::TRUTH)
            }
            _ => b.int(0),
        };
        marks.layers = (turns.layout.scalars.len() > 1).then(|| Layers::new(turns, &marks));
        Some(marks)
    }

    /// The clauses that may cut a ray short.
    fn bounds(&self) -> Vec<&'a Expr> {
        let longest = self.limits.iter().filter_map(|limit| match *limit {
            RayLimit::Longest(bound, _) => Some(bound),
            _ => None,
        });
        self.slider.length.iter().chain(longest).collect()
    }

    pub fn clear(&self, turns: &Turns<'_, 'a>) {
        let l = turns.l;
        if self.is_unbounded.constant().is_none() {
            let is_longest = |limit: &RayLimit| matches!(limit, RayLimit::Longest(..));
            let limits = Vec::from_iter(self.limits.iter().copied().filter(is_longest));
            let longest = turns.lengths(self.slider, &limits, &turns.base).longest;
            let [floors, height, width] = l.geometry.extents;
            let widest = floors.max(height).max(width);
            (self.is_unbounded).set(longest.expect("it has a bound").ge(widest));
        }
        self.bits.clear();
        self.counts.clear();
        match &self.layers {
            Some(layers) => {
                layers.numbers.clear();
                layers.firsts.clear();
                layers.first.set(-1);
            }
            None => {
                let ways = l.len(&l.list(&self.slider.directions, &turns.base));
                self.make_room(ways * l.geometry.size);
            }
        }
    }

    /// Gives the first of so many new marks.
    fn make_room(&self, count: Int<'a>) -> Int<'a> {
        let b = count.builder();
        let first = (self.is_unbounded).select(self.bits.len() * 8, self.counts.len());
        b.branch(
            self.is_unbounded,
            || self.bits.resize((first + count + 7) >> 3),
            || self.counts.resize(first + count),
        );
        first
    }

    /// `None` if a guard that reads where the ray began could not be asked before it.
    pub fn of_layer(
        &self,
        motion: &Motion<'_, 'a>,
        slider: &'a Slider,
        limits: &RayLimits<'a>,
        directions: &List<'a>,
    ) -> Option<LayerMarks<'_, 'a>> {
        let (l, b) = (motion.turns.l, motion.turns.l.b);
        if !admits(motion.turns, motion.rule, slider, limits) {
            return None;
        }
        let ways = l.len(directions);
        let first = self.layers.as_ref().map_or(b.int(0), |layers| {
            let pairs = || (layers.last.iter()).zip(&motion.scope.state().scalars[1..]);
            let differs = pairs().fold(layers.first.lt(0), |some, (a, b)| some | a.is_not(*b));
            layers.slides.increase(1);
            b.when(differs, || {
                pairs().for_each(|(last, &scalar)| last.set(scalar));
                layers.find.call(&[ways]);
            });
            layers.first.now()
        });
        Some(LayerMarks {
            marks: self,
            first,
            ways,
        })
    }
}

impl<'a> Layers<'a> {
    fn new(turns: &Turns<'_, 'a>, marks: &Marks<'a>) -> Self {
        let (l, b, scalars) = (turns.l, turns.l.b, &turns.layout.scalars[1..]);
        let numbers = Dictionary::new(l, "marked_layers", vec![Type::Number; scalars.len()]);
        let firsts = b.array("first_marks", Width::I64);
        let last = (scalars.iter()).map(|it| b.global(format!("last_{}", it.name), Interval::ALL));
        let last: Vec<_> = last.collect();
        let first = b.global("first_mark", Interval::new(-1, Interval::SIZE.high));
        let slides = b.global("slides", Interval::SIZE);
        let find = b.function("find_marks", &[Interval::SIZE], |ways| {
            let key = Vec::from_iter(last.iter().map(|scalar| Value::from(scalar.now())));
            let (number, count) = (numbers.find(l, &key), ways[0] * l.geometry.size);
            let make = || {
                let bytes = marks.is_unbounded.select(count >> 3, count * 2);
                let held = marks.bits.len() + marks.counts.len() * 2;
                let earned = (slides * BYTES_PER_SLIDE + BYTES_AT_FIRST).min(MOST_BYTES);
                first.set(-1);
                b.when((held + bytes).le(earned.max(bytes * 2)), || {
                    first.set(marks.make_room(count));
                    numbers.add(l, &key, || firsts.push(first));
                });
            };
            b.branch(number.lt(0), make, || first.set(firsts.get(number)));
            Vec::new()
        });
        Self {
            numbers,
            firsts,
            find,
            last,
            first,
            slides,
        }
    }
}

impl<'a> LayerMarks<'_, 'a> {
    pub fn is_unbounded(&self) -> Int<'a> {
        self.marks.is_unbounded
    }

    pub fn index(&self, cell: Int<'a>, way: Int<'a>) -> Int<'a> {
        self.first + cell * self.ways + way
    }

    pub fn get(&self, index: Int<'a>) -> Int<'a> {
        let (marks, b) = (self.marks, index.builder());
        let bit = || ((marks.bits.get(index >> 3) >> (index & 7)) & 1) * TO_THE_END;
        let mark = || b.choose(marks.is_unbounded, bit, || marks.counts.get(index));
        b.choose(self.first.ge(0), mark, || b.int(0))
    }

    /// Where rays are unbounded, any mark is `TO_THE_END`.
    pub fn set(&self, index: Int<'a>, mark: Int<'a>) {
        let (Marks { bits, counts, .. }, b) = (self.marks, index.builder());
        let bit = || bits.set(index >> 3, bits.get(index >> 3) | (b.int(1) << (index & 7)));
        b.when(self.first.ge(0), || {
            b.branch(self.is_unbounded(), bit, || counts.set(index, mark))
        });
    }
}
