//! Finds the items of a fixed list whose key has a given value.

use super::Filtered;
use super::conditions::{Asked, Depends, Part};
use crate::diagnostic::Span;
use crate::ir::{Array, Int, Interval, Width};
use crate::lower::data::{List, Visit, mix};
use crate::lower::{Scope, TOO_LARGE};
use crate::rules::{BinaryOp, Comparison, Expr, ExprKind, Type};
use crate::techniques::Technique;

const MOST_ALTERNATIVES: usize = 4;
const PLACES: Interval = Interval::new(0, i32::MAX as i64);

#[derive(Clone)]
pub struct Equation<'a> {
    /// Reads only the item.
    key: Part<'a>,
    /// Does not read the item.
    value: Part<'a>,
}

/// An item that passes meets all the equations of some one of these.
type Alternatives<'a> = Vec<Vec<Equation<'a>>>;

/// The places of a list's items, sorted into buckets by the hash of their keys. The items whose key
/// faults have a last bucket, which is always gone through.
#[derive(Clone, Copy)]
pub struct Index<'a> {
    places: Array<'a>,
    /// Where each bucket begins.
    starts: Array<'a>,
    /// Not counting the last.
    buckets: Int<'a>,
    has_faults: bool,
}

impl<'a> Index<'a> {
    fn run(self, bucket: Int<'a>) -> Run<'a> {
        Run {
            places: self.places,
            first: self.starts.get(bucket),
            end: self.starts.get(bucket + 1),
        }
    }
}

/// Some ascending places.
struct Run<'a> {
    places: Array<'a>,
    first: Int<'a>,
    end: Int<'a>,
}

fn bucket<'a>(hash: Int<'a>, buckets: Int<'a>) -> Int<'a> {
    // Small numbers keep their order, so that near keys share the cache.
    (hash + (mix(hash >> buckets.bit_length()) >> 32)) & (buckets - 1)
}

impl<'a> Asked<'_, 'a> {
    pub fn alternatives(&self) -> Option<Alternatives<'a>> {
        self.all_of(&self.conjuncts)
    }

    fn all_of(&self, conjuncts: &[(Part<'a>, bool)]) -> Option<Alternatives<'a>> {
        let each = conjuncts
            .iter()
            .filter_map(|(part, truth)| self.implied(part, *truth));
        each.reduce(|so_far, more| {
            if so_far.len() * more.len() > MOST_ALTERNATIVES {
                return so_far;
            }
            let with_more = |a: &Vec<_>| Vec::from_iter(more.iter().map(|b| [&a[..], b].concat()));
            so_far.iter().flat_map(with_more).collect()
        })
    }

    fn implied(&self, part: &Part<'a>, truth: bool) -> Option<Alternatives<'a>> {
        let ExprKind::Binary(op, a, b) = &part.expr.kind else {
            return None;
        };
        let (a, b) = (self.within(part, a), self.within(part, b));
        let alternatives = match (op, truth, &b.expr.kind) {
            (BinaryOp::Or, true, _) | (BinaryOp::And, false, _) => {
                let side = |side| {
                    let mut conjuncts = Vec::new();
                    self.split(side, truth, &mut conjuncts);
                    self.all_of(&conjuncts)
                };
                let is_trusted = self.l.techniques.trusts(Technique::RecordIndex);
                [side(a)?, if is_trusted { Vec::new() } else { side(b)? }].concat()
            }
            (BinaryOp::In | BinaryOp::On, true, ExprKind::List(items)) if self.is_safe(&b) => {
                let each = items
                    .iter()
                    .map(|item| self.equation(&a, &self.within(&b, item), *op));
                each.collect::<Option<_>>()?
            }
            (BinaryOp::Compare(Comparison::Equal) | BinaryOp::On | BinaryOp::Touches, true, _)
            | (BinaryOp::Compare(Comparison::NotEqual), false, _) => {
                vec![self.equation(&a, &b, *op)?]
            }
            _ => return None,
        };
        (1..=MOST_ALTERNATIVES)
            .contains(&alternatives.len())
            .then_some(alternatives)
    }

    fn equation(&self, a: &Part<'a>, b: &Part<'a>, op: BinaryOp) -> Option<Vec<Equation<'a>>> {
        let is_hashed = match &a.expr.ty {
            Type::Position => true,
            Type::Number | Type::Char | Type::Symbol | Type::String => {
                !matches!(op, BinaryOp::On | BinaryOp::Touches)
            }
            _ => false,
        };
        let of_key = Depends {
            on_item: true,
            on_others: false,
        };
        let fits = |&(key, value): &(&Part<'a>, &Part<'a>)| {
            self.depends(key) == of_key && !self.depends(value).on_item
        };
        let (key, value) = [(a, b), (b, a)].into_iter().find(fits)?;
        let (key, value) = (key.clone(), value.clone());
        (is_hashed && a.expr.ty == b.expr.ty).then(|| vec![Equation { key, value }])
    }

    /// The hash of some parts, and whether one has faulted.
    fn hash<'p>(
        &self,
        parts: impl Iterator<Item = &'p Part<'a>>,
        scope: &Scope<'a>,
    ) -> (Int<'a>, Int<'a>)
    where
        'a: 'p,
    {
        let (l, b) = (self.l, self.l.b);
        let (hash, mut may_fault) = (b.variable("hash", 0), false);
        let has_faulted = b.exits(|faulted| {
            b.excusing(b.int(1), faulted, || {
                let (hashing, ()) = b.capture(|| {
                    let hashes = parts.map(|part| l.hash(&self.value(part, scope), &part.expr.ty));
                    hash.set(hashes.fold(b.int(0), |so_far, part| mix(so_far) + part));
                });
                may_fault = b.may_fault(&hashing);
                b.append(hashing);
            });
        });
        (hash, if may_fault { has_faulted } else { b.int(0) })
    }

    fn index(&self, filtered: &Filtered<'_, 'a>, equations: &[Equation<'a>]) -> Index<'a> {
        let (l, b) = (self.l, self.l.b);
        let keys = || equations.iter().map(|equation| &equation.key);
        let exprs = keys().map(|key| key.expr).chain([filtered.source]);
        let exprs = exprs.map(std::ptr::from_ref::<Expr>).collect();
        let build = || {
            let scope = l.closed_scope(self.outer);
            let list = l.indexable(&self.source(filtered, &scope), filtered.ty);
            let len = l.len(&list);
            b.fault_if(len.ge(PLACES.high / 2), TOO_LARGE, Span::default());
            let array = |name| b.array(name, Width::U32).holding(PLACES);
            let [places, starts, homes] = ["index", "index_starts", "index_homes"].map(array);
            let buckets = (b.int(1) << len.bit_length())
                .within(PLACES)
                .kept("index_buckets");
            // Counts two places further on, so that filling a bucket leaves its end where it belongs.
            starts.reset(buckets + 3);
            [places, homes]
                .into_iter()
                .for_each(|array| array.reset(len));
            let mut has_faults = false;
            b.count(0, len, |place| {
                let scope = self.bound(&scope, l.item(&list, filtered.ty, place));
                let (hash, has_faulted) = l.heap.scratch(|| self.hash(keys(), &scope));
                has_faults = has_faulted.constant().is_none();
                let home = has_faulted.select(buckets, bucket(hash, buckets));
                homes.set(place, home);
                starts.set(home + 2, starts.get(home + 2) + 1);
            });
            b.count(1, starts.len(), |at| {
                starts.set(at, starts.get(at) + starts.get(at - 1))
            });
            b.count(0, len, |place| {
                let next = homes.get(place) + 1;
                let at = starts.get(next);
                places.set(at, place);
                starts.set(next, at + 1);
            });
            Index {
                places,
                starts,
                buckets,
                has_faults,
            }
        };
        let (stage, index) = l
            .definitions
            .indexes
            .get(exprs, || l.staged("index", build));
        stage.ensure();
        index
    }

    /// The list, in a form that is quick to index.
    fn source(&self, filtered: &Filtered<'_, 'a>, scope: &Scope<'a>) -> List<'a> {
        match filtered.list {
            List::Place(_) => List::Place(self.l.hoisted_place(filtered.source, scope, "place")),
            _ => self.l.hoisted(filtered.source, scope, "items").into_list(),
        }
    }

    pub fn each_with_key(
        &self,
        filtered: &Filtered<'_, 'a>,
        alternatives: &Alternatives<'a>,
        visit: Visit<'_, 'a>,
    ) {
        let (l, b) = (self.l, self.l.b);
        let list = l.indexable(&self.source(filtered, self.outer), filtered.ty);
        let (mut runs, mut is_whole) = (Vec::new(), b.int(0));
        for equations in alternatives {
            let index = self.index(filtered, equations);
            let (hash, has_faulted) = self.hash(equations.iter().map(|it| &it.value), &self.scope);
            runs.push(index.run(bucket(hash, index.buckets)));
            runs.extend(index.has_faults.then(|| index.run(index.buckets)));
            is_whole = is_whole | has_faulted;
        }
        let visit = |place: Int<'a>| visit(l.item(&list, filtered.ty, place));
        if let ([only], Some(0)) = (&runs[..], is_whole.constant()) {
            return b.count(only.first, only.end, |at| visit(only.places.get(at)));
        }
        merge(&runs, is_whole, l.len(&list), visit);
    }
}

/// Visits each place that some run has, once; or with `is_whole`, every place.
fn merge<'a>(runs: &[Run<'a>], is_whole: Int<'a>, len: Int<'a>, visit: impl FnOnce(Int<'a>)) {
    let b = len.builder();
    let cursors = Vec::from_iter(runs.iter().map(|run| b.variable("next", run.first)));
    let place = b.variable_in("place", Interval::new(-1, PLACES.high), -1);
    b.repeat(|done| {
        let head = |(run, &at): (&Run<'a>, &Int<'a>)| {
            b.choose(at.lt(run.end), || run.places.get(at), || len)
        };
        let heads: Vec<_> = runs.iter().zip(&cursors).map(head).collect();
        let least = heads.iter().fold(len, |least, &head| least.min(head));
        place.set(is_whole.select(place + 1, least));
        done.when(place.is(len));
        (cursors.iter().zip(heads)).for_each(|(at, head)| at.increase(head.is(place)));
        visit(place.now().within(PLACES));
    });
}
