//! The order in which the parts of an input are chosen: each after whatever its range reads.

use crate::diagnostic::{Diagnostic, Fallible};
use crate::judge::limits::bounds::{Bound, enclose};
use crate::judge::limits::reads::{Part, Parts, reads};
use crate::judge::limits::{Condition, Limits, parts_of};
use crate::rules::{BoardSource, CasesEnd, CellFormat, InputItem};

/// The choice of one part.
pub struct Stage<'l> {
    pub part: Part,
    /// The line of the `input` block that gives it.
    pub item: &'l InputItem,
    /// For a number: the bounds that can be worked out by now.
    pub bounds: Vec<Bound<'l>>,
    /// The conditions of which this is the last part to be chosen.
    pub conditions: Vec<&'l Condition>,
    /// The number says how much input there is.
    pub is_size: bool,
}

pub struct Plan<'l> {
    /// The conditions that read no input, but perhaps the number of the case.
    pub fixed: Vec<&'l Condition>,
    pub header: Vec<Stage<'l>>,
    pub case: Vec<Stage<'l>>,
}

impl<'l> Plan<'l> {
    pub fn new(limits: &'l Limits<'l>) -> Fallible<Self> {
        let mut known = Parts::from([Part::Case]);
        let fixed = limits
            .conditions
            .iter()
            .filter(|condition| condition.reads.is_subset(&known))
            .collect();
        let header = stages(limits, &limits.rules.input.header, &mut known)?;
        let case = stages(limits, limits.case_items(), &mut known)?;
        Ok(Self {
            fixed,
            header,
            case,
        })
    }
}

fn stages<'l>(
    limits: &'l Limits<'l>,
    items: &'l [InputItem],
    known: &mut Parts,
) -> Fallible<Vec<Stage<'l>>> {
    let with_item = |item| {
        parts_of(std::slice::from_ref(item))
            .into_iter()
            .map(move |part| (part, item))
    };
    let mut waiting: Vec<_> = items.iter().flat_map(with_item).collect();
    let (sizes, mut stages) = (sizes(limits), Vec::new());
    while let Some(&(stuck, item)) = waiting.first() {
        let ready = |&(part, item): &(Part, &'l InputItem)| ready_bounds(limits, part, item, known);
        let next = waiting
            .iter()
            .enumerate()
            .find_map(|(index, entry)| Some((index, ready(entry)?)));
        let (index, bounds) = next.ok_or_else(|| unbounded(limits, stuck, item))?;
        let (part, item) = waiting.remove(index);
        known.insert(part);
        let is_due = |condition: &&Condition| {
            condition.reads.contains(&part) && condition.reads.is_subset(known)
        };
        let conditions = limits.conditions.iter().filter(is_due).collect();
        stages.push(Stage {
            part,
            item,
            bounds,
            conditions,
            is_size: sizes.contains(&part),
        });
    }
    Ok(stages)
}

/// The bounds on a part, if enough is known to choose it.
fn ready_bounds<'l>(
    limits: &'l Limits<'l>,
    part: Part,
    item: &InputItem,
    known: &Parts,
) -> Option<Vec<Bound<'l>>> {
    let rules = limits.rules;
    let mut bounds = limits.bounds(part);
    bounds.retain(|bound| reads(rules, [bound.by]).is_subset(known));
    let is_ready = match (part, item) {
        (Part::Cells, InputItem::Board(format)) => {
            let has_values = !limits.holds.is_empty() || format.cells == CellFormat::Digits;
            has_values
                && reads(rules, &format.sizes).is_subset(known)
                && stock_is_known(limits, format.sizes.is_empty(), known)
        }
        (
            _,
            InputItem::Records {
                count: crate::rules::Count::Exactly(count),
                ..
            },
        ) => reads(rules, [count]).is_subset(known),
        (Part::Name(_), _) => enclose(&bounds),
        _ => true,
    };
    is_ready.then_some(bounds)
}

/// A `holds` line may read the board itself, for its size.
fn stock_is_known(limits: &Limits, is_unsized: bool, known: &Parts) -> bool {
    let has_shape = !is_unsized || (known.contains(&Part::Height) && known.contains(&Part::Width));
    has_shape
        && limits
            .stock_reads()
            .iter()
            .all(|part| *part == Part::Cells || known.contains(part))
}

/// The parts that the size of a board, a list of records or the list of cases depends on.
fn sizes(limits: &Limits) -> Parts {
    let rules = limits.rules;
    let mut exprs = Vec::new();
    for item in limits.items() {
        match item {
            InputItem::Records {
                count: crate::rules::Count::Exactly(count),
                ..
            } => exprs.push(count),
            InputItem::Board(format) => exprs.extend(&format.sizes),
            _ => {}
        }
    }
    if let BoardSource::Zeros(sizes) = &rules.board {
        exprs.extend(sizes);
    }
    if let Some(CasesEnd::Count(count)) = rules.input.cases.as_ref().map(|cases| &cases.end) {
        exprs.push(count);
    }
    reads(rules, exprs)
        .into_iter()
        .chain([Part::Height, Part::Width])
        .collect()
}

fn unbounded(limits: &Limits, part: Part, item: &InputItem) -> Diagnostic {
    match (part, item) {
        (_, InputItem::Board(format)) if limits.holds.is_empty() => {
            let example = if format.cells == CellFormat::Numbers {
                "[0, 1]"
            } else {
                "['.', '#']"
            };
            Diagnostic::error("the limits do not say what the board holds")
                .at(limits.span, "no `board holds` line here")
                .hint(format!("add a line such as `board holds {example}`"))
        }
        (Part::Name(name), _) => {
            let declared = &limits.rules.input.names[name];
            let name = &declared.name;
            let error = Diagnostic::error(format!("the limits give `{name}` no range"))
                .at(declared.span, "read here");
            if enclose(&limits.bounds(part)) {
                error.hint(format!(
                    "its ends depend on something that has no range, or that depends on `{name}`"
                ))
            } else {
                error.hint(format!("add a line such as `{name} in 1..100` to `limits`"))
            }
        }
        _ => Diagnostic::error(
            "the `holds` lines read a number that has no range before the board is known",
        )
        .at(
            limits.holds.first().map_or(limits.span, |line| line.span),
            "among these",
        ),
    }
}
