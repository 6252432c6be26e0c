//! The order in which the parts of an input are chosen: each after whatever its range reads.

use super::pattern::Pattern;
use super::recipe::Recipe;
use super::recipe_maker::{RecipeMaker, Unbounded};
use super::unbounded;
use crate::diagnostic::Fallible;
use crate::judge::limits::bounds::{Bound, enclose};
use crate::judge::limits::facts::{Fact, Path, facts};
use crate::judge::limits::reads::{Part, Parts, reads};
use crate::judge::limits::{Condition, Limits, parts_of};
use crate::rules::{BoardFormat, BoardSource, CasesEnd, CellFormat, Count, InputItem};

/// The choice of one part.
pub struct Stage<'l> {
    pub part: Part,
    /// The item of the `input` block that gives it.
    pub item: &'l InputItem,
    pub method: Method<'l>,
    /// The conditions of which this is the last part to be chosen.
    pub conditions: Vec<&'l Condition>,
    pub role: Role,
}

pub enum Method<'l> {
    /// With the bounds that can be worked out by now.
    Number(Vec<Bound<'l>>),
    Board(&'l BoardFormat),
    Value(usize, Recipe<'l>, Pattern<'l>),
}

/// What a number says of how much input there is.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Other,
    /// The side of a board or a grid.
    Side,
    /// How many cases there are.
    Cases,
    /// How many items a list has, or how many nodes a graph.
    Count,
}

pub struct Plan<'l> {
    /// The conditions that read no input, but perhaps the number of the case.
    pub fixed: Vec<&'l Condition>,
    pub header: Vec<Stage<'l>>,
    pub case: Vec<Stage<'l>>,
}

impl<'l> Plan<'l> {
    pub fn new(limits: &'l Limits<'l>) -> Fallible<Self> {
        let tests = limits.conditions.iter().map(|condition| &condition.test);
        let mut planner = Planner {
            limits,
            facts: tests.flat_map(|test| facts(limits.rules, test)).collect(),
            known: Parts::from([Part::Case]),
        };
        let is_fixed = |condition: &&Condition| condition.reads.is_subset(&planner.known);
        Ok(Self {
            fixed: limits.conditions.iter().filter(is_fixed).collect(),
            header: planner.stages(&limits.rules.input.header)?,
            case: planner.stages(limits.case_items())?,
        })
    }

    pub fn stages(&self, block: usize) -> &[Stage<'l>] {
        if block == 0 { &self.header } else { &self.case }
    }
}

impl<'l> Stage<'l> {
    pub fn bounds(&self) -> &[Bound<'l>] {
        match &self.method {
            Method::Number(bounds) => bounds,
            _ => &[],
        }
    }
}

struct Planner<'l> {
    limits: &'l Limits<'l>,
    facts: Vec<Fact<'l>>,
    known: Parts,
}

impl<'l> Planner<'l> {
    fn stages(&mut self, items: &'l [InputItem]) -> Fallible<Vec<Stage<'l>>> {
        let with_item = |item| {
            let parts = parts_of(std::slice::from_ref(item));
            parts.into_iter().map(move |part| (part, item))
        };
        let mut waiting: Vec<_> = items.iter().flat_map(with_item).collect();
        // These can do without bounds, so they wait for whatever their bounds may read.
        waiting.sort_by_key(|(part, item)| {
            matches!(part, Part::Length(_))
                || matches!(item, InputItem::List { .. } | InputItem::Grid { .. })
        });
        let mut stages = Vec::new();
        while let Some(&(stuck, item)) = waiting.first() {
            let mut ready = waiting
                .iter()
                .enumerate()
                .filter_map(|(index, &(part, item))| Some((index, self.stage(part, item).ok()?)));
            let Some((index, stage)) = ready.next() else {
                let path = self
                    .stage(stuck, item)
                    .err()
                    .flatten()
                    .map(|Unbounded(path)| path);
                return Err(unbounded::error(self.limits, stuck, item, path).into());
            };
            waiting.remove(index);
            self.known.extend(stage.part.with_length());
            stages.push(stage);
        }
        Ok(stages)
    }

    /// Fails unless enough is known to choose the part.
    fn stage(&self, part: Part, item: &'l InputItem) -> Result<Stage<'l>, Option<Unbounded>> {
        let (limits, own) = (self.limits, Parts::from_iter(part.with_length()));
        let known_after = &self.known | &own;
        let is_due =
            |it: &&Condition| !it.reads.is_disjoint(&own) && it.reads.is_subset(&known_after);
        let conditions: Vec<_> = limits.conditions.iter().filter(is_due).collect();
        let method = match (part, item) {
            (Part::Cells, InputItem::Board(format)) => self
                .can_fill(format)
                .then_some(Method::Board(format))
                .ok_or(None)?,
            (Part::Name(name), _) if !matches!(item, InputItem::Numbers(_)) => {
                self.value(name, item, &conditions)?
            }
            _ => {
                let mut bounds = limits.bounds(part);
                bounds.retain(|bound| reads(limits.rules, [bound.by]).is_subset(&self.known));
                let is_ready = !matches!(part, Part::Name(_)) || enclose(&bounds);
                is_ready.then_some(Method::Number(bounds)).ok_or(None)?
            }
        };
        let role = role(limits, part);
        Ok(Stage {
            part,
            item,
            method,
            conditions,
            role,
        })
    }

    fn value(
        &self,
        name: usize,
        item: &'l InputItem,
        conditions: &[&'l Condition],
    ) -> Result<Method<'l>, Option<Unbounded>> {
        let length = Part::Length(name);
        if parts_of(std::slice::from_ref(item)).contains(&length) && !self.known.contains(&length) {
            return Err(None);
        }
        let known = &self.known | &Parts::from([length]);
        let is_usable = |fact: &&Fact| {
            let mut reads = reads(self.limits.rules, [fact.test]);
            reads.remove(&Part::Name(name));
            reads.is_subset(&known)
        };
        let pattern = Pattern::new(
            self.limits,
            name,
            conditions,
            self.facts.iter().filter(is_usable),
        );
        let mut maker = RecipeMaker::new(self.limits, &self.facts, &known);
        let recipe = match (
            maker.item(item, &Path::of(name)),
            pattern.permutation_of,
            item,
        ) {
            (Err(_), Some(_), InputItem::List { count, .. }) => maker.any_list(count, name)?,
            (Err(_), Some(_), _) => maker.any_list(&Count::UntilEnd, name)?,
            (recipe, ..) => recipe?,
        };
        Ok(Method::Value(name, recipe, pattern))
    }

    /// A `holds` line may read the board itself, for its size.
    fn can_fill(&self, format: &BoardFormat) -> bool {
        let (limits, known) = (self.limits, &self.known);
        let has_shape = match format.sizes.is_empty() {
            true => known.contains(&Part::Height) && known.contains(&Part::Width),
            false => reads(limits.rules, &format.sizes).is_subset(known),
        };
        let mut stock = limits.stock_reads().into_iter();
        (!limits.holds.is_empty() || format.cells == CellFormat::Digits)
            && has_shape
            && stock.all(|part| part == Part::Cells || known.contains(&part))
    }
}

fn role(limits: &Limits, part: Part) -> Role {
    let rules = limits.rules;
    let (mut sides, mut counts) = (Vec::new(), Vec::new());
    for item in limits.items() {
        match item {
            InputItem::Board(_) | InputItem::Grid { .. } => sides.extend(item.sizes()),
            _ => counts.extend(item.sizes()),
        }
    }
    if let BoardSource::Zeros(sizes) = &rules.board {
        sides.extend(sizes);
    }
    let cases = rules
        .input
        .cases
        .as_ref()
        .and_then(|cases| match &cases.end {
            CasesEnd::Count(count) => Some(count),
            _ => None,
        });
    counts.extend(limits.graphs.iter().map(|graph| &graph.limit.nodes));
    match part {
        Part::Height | Part::Width => Role::Side,
        _ if reads(rules, sides).contains(&part) => Role::Side,
        _ if reads(rules, cases).contains(&part) => Role::Cases,
        Part::Length(_) => Role::Count,
        _ if reads(rules, counts).contains(&part) => Role::Count,
        _ => Role::Other,
    }
}
