//! The values that the cells of a changing board have held. A cell's code is a place among them.

use crate::ir::{Array, Int, Interval, Routine, Width};
use crate::lower::data::Dictionary;
use crate::lower::{Lowering, NEVER};
use crate::rules::{EffectKind, Expr, ExprKind, Game, Type};

/// Values from 0 to below this are found without hashing.
const SMALL: i64 = 256;

#[derive(Clone)]
pub struct Palette<'a> {
    all: Dictionary<'a>,
    /// For each small value, its code plus one, or 0. The last stands for all other values.
    small: Array<'a>,
    add: Routine<'a>,
    /// The bits of a cell in a key.
    pub width: Int<'a>,
}

impl<'a> Palette<'a> {
    /// It has the values that the rules plainly write, which spares most searches a second try.
    pub fn new(lowering: &Lowering<'a>, game: &Game) -> Self {
        let b = lowering.b;
        let all = Dictionary::new(lowering, "palette", vec![Type::Number]);
        let small = b.array("small_codes", Width::U32);
        let add = b.function("add_to_palette", &[Interval::ALL], |value| {
            let code = all.add(lowering, &[value[0].into()], || {});
            b.when(value[0].below(SMALL), || small.set(value[0], code + 1));
            vec![code]
        });
        all.clear();
        small.reset(SMALL + 1);
        for literal in written_literals(game) {
            add.call(&[b.int(literal)]);
        }
        let width = b.global("cell_bits", Interval::new(1, 64));
        Self {
            all,
            small,
            add,
            width,
        }
    }

    pub fn code(&self, value: Int<'a>) -> Int<'a> {
        let known = self.small.get(value.below(SMALL).select(value, SMALL));
        let code = (value.builder()).choose(known, || known - 1, || self.add.call(&[value])[0]);
        code.within(Interval::SIZE)
    }

    pub fn value(&self, code: Int<'a>) -> Int<'a> {
        self.all.keys.get(code)
    }

    pub fn len(&self) -> Int<'a> {
        self.all.len()
    }

    pub fn fit_width(&self) {
        self.width.set((self.all.len() - 1).bit_length().max(1));
    }

    pub fn is_outgrown(&self) -> Int<'a> {
        ((self.all.len() - 1) >> self.width).is_not(0)
    }
}

fn written_literals(game: &Game) -> Vec<i64> {
    fn gather(value: &Expr, literals: &mut Vec<i64>) {
        match &value.kind {
            ExprKind::Number(number) if *number != NEVER => literals.push(*number),
            ExprKind::Char(letter) => literals.push(*letter as i64),
            ExprKind::If(_, a, b) => [a, b].iter().for_each(|side| gather(side, literals)),
            _ => {}
        }
    }
    let of_moves = game.all_moves().flat_map(|rule| &rule.effects);
    let mut literals = Vec::new();
    for effect in of_moves.chain(game.triggers.iter().flat_map(|rule| &rule.effects)) {
        if let EffectKind::WriteCell(write) = &effect.kind {
            gather(&write.value, &mut literals);
        }
    }
    literals.sort_unstable();
    literals.dedup();
    literals
}
