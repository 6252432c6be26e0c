//! Sorts the cells into classes, by what the rules read of them.

use super::{TOO_VARIED, Writer, class_key};
use crate::analysis::Scoped;
use crate::diagnostic::Span;
use crate::ir::{Int, Width};
use crate::lower::Scope;
use crate::lower::data::Position;
use crate::lower::game::State;
use crate::rules::Type;

const MOST_CLASSES: i64 = 64;
const MOST_KEY_BITS: i64 = 20;

impl<'a> Writer<'_, 'a> {
    pub fn with_locals(&self, scope: &Scope<'a>, locals: usize) -> Scope<'a> {
        scope.calling(vec![self.l.int(0).into(); locals])
    }

    /// Each feature of a cell, and how many bits it is given.
    fn features(&self, cell: Position<'a>) -> Vec<(Int<'a>, i64)> {
        let (l, layout) = (self.l, &self.turns.layout);
        let others = layout.scalars[1..].iter().map(|scalar| scalar.low);
        let scalars = Vec::from_iter([l.geometry.cell(cell)].into_iter().chain(others));
        let scope = Scope {
            here: cell,
            from: cell,
            to: cell,
            ..self.turns.scope(&State::new(layout, &scalars))
        };
        let place =
            |&(place, locals): &Scoped<'a>| l.place(place, &self.with_locals(&scope, locals));
        let places = [l.terrain(true, &scope), l.terrain(false, &scope)].into_iter();
        let places = places.chain(self.tests.places.iter().map(place));
        let values = self.tests.features.iter().map(|&(feature, locals)| {
            let value = l.scalar(feature, &self.with_locals(&scope, locals));
            l.b.fault_if(!value.below(256), TOO_VARIED, feature.span);
            (value, if feature.ty == Type::Truth { 1 } else { 8 })
        });
        places
            .map(|it| (l.has_cell(&it, cell), 1))
            .chain(values)
            .collect()
    }

    /// `None` if the rules read too much of a cell.
    pub fn classify(&self) -> Option<()> {
        let (l, b) = (self.l, self.l.b);
        let (numbers, mut bits) = (b.array("class_numbers", Width::U8), 0);
        let (pass, ()) = b.capture(|| {
            l.geometry.each_cell(|cell| {
                let features = l.heap.scratch(|| self.features(cell));
                let key = features.into_iter().fold(b.int(0), |key, (value, width)| {
                    bits += width;
                    key | (value << (bits - width))
                });
                let cell = l.geometry.cell(cell);
                b.unless(numbers.get(key), || {
                    b.fault_if(
                        self.class_keys.len().ge(MOST_CLASSES),
                        TOO_VARIED,
                        Span::default(),
                    );
                    numbers.set(key, self.class_keys.len());
                    self.class_keys.push(key);
                    self.first_cells.push(cell);
                });
                self.classes.set(cell, numbers.get(key));
            })
        });
        (bits <= MOST_KEY_BITS).then(|| {
            numbers.reset(1 << bits);
            self.classes.reset(l.geometry.size);
            self.class_keys.push(class_key::SOLID);
            self.first_cells.push(0);
            b.append(pass);
        })
    }
}
