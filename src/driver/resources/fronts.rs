//! For each place, the best amounts that it has been reached with. A place is a state less its
//! resources.

use super::Amounts;
use crate::ir::{Array, Exit, Int, Interval, Routine, Width};
use crate::lower::Lowering;
use crate::lower::data::Dictionary;
use crate::rules::Type;

/// The most amounts that one place compares a state with. Of subsets, few cover each other.
const LONGEST_CHAIN: i64 = 64;
const LONGEST_CHAIN_OF_SUBSETS: i64 = 12;

pub struct Fronts<'a> {
    pub amounts: Amounts<'a>,
    /// For each place, its first amounts, or any that have covered those since; or 0.
    best: Array<'a>,
    others: Option<Others<'a>>,
    /// How often a place has been reached again, with more, if that is counted.
    pub returns: Option<Int<'a>>,
}

/// The amounts that `best` does not cover, in a chain for each place.
struct Others<'a> {
    firsts: Array<'a>,
    /// For each link, its amounts and then the next link. Link 0 ends a chain.
    links: Array<'a>,
    /// The states that have found their chain full, so that none is let in twice.
    beyond: Dictionary<'a>,
    add: Routine<'a>,
}

impl<'a> Others<'a> {
    fn new(l: &Lowering<'a>, amounts: &Amounts<'a>) -> Self {
        let b = l.b;
        let (firsts, links) = (
            b.array("front_firsts", Width::U32),
            b.array("front_links", Width::I64),
        );
        let beyond = Dictionary::new(l, "beyond_fronts", vec![Type::Number; 2]);
        let longest = match amounts.has_subset() {
            true => LONGEST_CHAIN_OF_SUBSETS,
            false => LONGEST_CHAIN,
        };
        let add = b.function("add_to_front", &[Interval::SIZE, Interval::ALL], |given| {
            let (place, new) = (given[0], given[1]);
            let is_covered = b.exits(|covered| {
                let (link, length) = (
                    b.variable("link", firsts.get(place)),
                    b.variable("length", 0),
                );
                let outdone = b.variable("outdone", 0);
                b.repeat(|done| {
                    done.unless(link);
                    let old = links.get(link * 2);
                    covered.when(amounts.cover(old, new));
                    outdone.set(amounts.cover(new, old).select(link, outdone));
                    link.set(links.get(link * 2 + 1));
                    length.increase(1);
                });
                b.block(|added| {
                    b.when(outdone, || {
                        links.set(outdone * 2, new);
                        added.take();
                    });
                    b.when(
                        length.lt(longest) & links.len().lt(i64::from(u32::MAX)),
                        || {
                            let first = firsts.get(place);
                            firsts.set(place, links.len() >> 1);
                            links.push(new);
                            links.push(first);
                            added.take();
                        },
                    );
                    let known = beyond.len();
                    covered.when(beyond.add(l, &[place.into(), new.into()], || {}).lt(known));
                });
            });
            vec![is_covered]
        });
        Self {
            firsts,
            links,
            beyond,
            add,
        }
    }
}

impl<'a> Fronts<'a> {
    /// The amounts fit `width`.
    pub fn new(l: &Lowering<'a>, amounts: Amounts<'a>, width: Width) -> Self {
        Self {
            best: l.b.array("best_amounts", width),
            others: (!amounts.are_ordered()).then(|| Others::new(l, &amounts)),
            returns: None,
            amounts,
        }
    }

    /// What it keeps for each place, which must start as 0.
    pub fn columns(&self) -> impl Iterator<Item = Array<'a>> {
        [self.best]
            .into_iter()
            .chain(self.others.iter().map(|it| it.firsts))
    }

    /// All but the columns.
    pub fn clear(&self) {
        if let Some(others) = &self.others {
            others.links.reset(2);
            others.beyond.clear();
        }
    }

    /// True only if the place has been reached with no less, but not always then.
    pub fn has_as_good(&self, place: Int<'a>, amounts: Int<'a>) -> Int<'a> {
        self.amounts.cover(self.best.get(place), amounts)
    }

    /// The same, with more.
    pub fn has_better(&self, place: Int<'a>, amounts: Int<'a>) -> Int<'a> {
        let best = self.best.get(place);
        best.is_not(amounts)
            .and(|| self.amounts.cover(best, amounts))
    }

    /// Notes a state; or takes `covered`, if its place has been reached with no less. No state is
    /// noted more than a few times.
    pub fn add(&self, place: Int<'a>, amounts: Int<'a>, covered: Exit<'a>) {
        let best = self.best.get(place);
        covered.when(self.amounts.cover(best, amounts));
        match &self.others {
            None => self.best.set(place, amounts),
            Some(others) => place.builder().branch(
                self.amounts.cover(amounts, best),
                || self.best.set(place, amounts),
                || covered.when(others.add.call(&[place, amounts])[0]),
            ),
        }
        self.returns
            .iter()
            .for_each(|it| it.increase(best.is_not(0)));
    }
}
