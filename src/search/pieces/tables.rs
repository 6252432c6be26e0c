//! All that the strategies know of a game on one input.

use super::goal::Condition;
use super::kinds::Kinds;
use super::moves::{Layer, Moves, price};
use super::requirements::{self, is_stateless};
use super::{Price, Refusal, Site};
use crate::board::Shape;
use crate::model::{Evaluator, Model, Node, State};
use crate::rules::Always;
use crate::search::{Request, Stats};
use crate::techniques::Technique;

/// Longer lists of names are cut short.
const SHOWN_NAMES: usize = 8;
/// The most combinations of the variables' values.
const MAX_LAYERS: f64 = 256.0;

pub struct Start {
    pub sites: Vec<Site>,
    pub layer: Layer,
    pub price: Price,
}

pub struct Tables<'a> {
    pub model: &'a Model<'a>,
    pub request: &'a Request,
    pub shape: Shape,
    pub moves: Moves,
    pub goal: Condition,
    pub kinds: Kinds,
    pub starts: Vec<Start>,
    /// A solution costs less, by the deadlines.
    pub limit: Price,
}

impl<'a> Tables<'a> {
    pub fn new(model: &'a Model<'a>, request: &'a Request) -> Result<Self, Refusal> {
        requirements::check(model, request)?;
        let sizes = model.domains.iter().map(|domain| domain.size());
        if let Some(last) = model
            .game
            .variables
            .last()
            .filter(|_| sizes.product::<f64>() > MAX_LAYERS)
        {
            return Err(Refusal::because(
                "the variables have too many values",
                last.span,
            ));
        }
        let nodes = request
            .from
            .clone()
            .map_or_else(|| model.starts(), |node| Ok(vec![node]))?;
        let first = &nodes.first().ok_or(Refusal::Input)?.state;
        let (shape, mut moves) = (model.world.board()?.shape, Moves::new(model, &nodes)?);
        let limit = apply_always(model, &mut moves, first)?;
        let goal = Condition::new(model, &moves, first, &Vec::from_iter(&model.game.goal))?;
        let is_blind = goal
            .alternatives
            .iter()
            .any(|ends| ends.iter().all(Option::is_none));
        if let Some(clause) = model
            .game
            .goal
            .as_ref()
            .filter(|_| is_blind && !goal.is_exact)
        {
            return Err(Refusal::because(
                "the goal does not say where any one piece must be",
                clause.span,
            ));
        }
        let start = |Node { state, totals }: &Node| {
            Some(Start {
                sites: (state.pieces.iter().map(|&it| Some(shape.cell(it)? as Site)))
                    .collect::<Option<_>>()?,
                layer: moves.layers.iter().position(|it| *it == state.slots)? as Layer,
                price: price(totals, 28)?,
            })
        };
        Ok(Self {
            model,
            request,
            shape,
            starts: nodes
                .iter()
                .map(start)
                .collect::<Option<_>>()
                .ok_or(Refusal::Input)?,
            kinds: Kinds::new(model, &moves, &goal, request.techniques),
            moves,
            goal,
            limit,
        })
    }

    pub fn may_use(&self, technique: Technique) -> bool {
        self.request.techniques.has(technique)
    }

    /// Whether a strategy that forgets dearer ways to a state may do so out of order.
    pub fn takes_any(&self) -> bool {
        self.request.takes_any && self.limit == Price::MAX
    }

    /// The same as `limit`, but small enough to compute with.
    pub fn finite_limit(&self) -> Price {
        self.limit.min(1 << 62)
    }

    /// The sites that any piece can reach, in order.
    pub fn used_sites(&self) -> Vec<Site> {
        let classes = self.moves.classes.iter();
        let mut sites: Vec<_> = classes
            .flat_map(|class| class.sites.iter().copied())
            .collect();
        sites.sort_unstable();
        sites.dedup();
        sites
    }

    pub fn state(&self, sites: &[Site], layer: Layer) -> State {
        State {
            pieces: sites
                .iter()
                .map(|&site| self.shape.position(site as usize))
                .collect(),
            slots: self.moves.layers[layer as usize].clone(),
        }
    }

    pub fn describe_kinds(&self, stats: &mut Stats) {
        for members in self.kinds.members.iter().filter(|it| it.len() > 1) {
            stats.note(
                Technique::Interchange,
                format!("{} are interchangeable", self.names(members)),
            );
        }
    }

    pub fn describe_dead_cells(&self, members: &[usize], dead: usize, stats: &mut Stats) {
        let all = self.moves.classes[self.moves.class_of[members[0]]]
            .sites
            .len();
        if dead > 0 {
            stats.note(
                Technique::DeadCells,
                format!(
                    "no solution has {} on {dead} of {all} cells",
                    self.names(members)
                ),
            );
        }
    }

    /// The name of a statement that makes just these pieces, or else their own.
    pub fn names(&self, pieces: &[usize]) -> String {
        let model = self.model;
        let group = model.pieces[pieces[0]].group;
        let in_group = (0..model.pieces.len()).filter(|&piece| model.pieces[piece].group == group);
        if let Some(group) = group.filter(|_| in_group.eq(pieces.iter().copied())) {
            return format!("`{}`", model.game.groups[group].name);
        }
        let name = |&piece: &usize| format!("`{}`", model.piece_name(piece));
        let shown: Vec<_> = pieces.iter().take(SHOWN_NAMES).map(name).collect();
        match pieces.len() - shown.len() {
            0 => shown.join(", "),
            more => format!("{} and {more} more", shown.join(", ")),
        }
    }
}

/// Takes out the moves that end where an `always` forbids, and gives the limit of the deadlines.
fn apply_always(model: &Model, moves: &mut Moves, start: &State) -> Result<Price, Refusal> {
    let mut limit = Price::MAX;
    for always in &model.game.always {
        match always {
            Always::Deadline { bound, span, .. } if !is_stateless(model.world.rules, bound) => {
                return Err(Refusal::because("a deadline depends on the state", *span));
            }
            Always::Deadline {
                bound, inclusive, ..
            } => {
                let bound = Evaluator::new(model.world, model.scope(start))
                    .value(bound)?
                    .order();
                let end = u32::try_from(bound.saturating_add((*inclusive).into()).max(0));
                limit = end.map_or(limit, |end| limit.min(Price::from(end) << 32));
            }
            Always::Holds { condition, .. } => {
                let allowed = Condition::new(model, moves, start, &[condition])?;
                let is_by_class = |ends: &super::goal::Ends| {
                    (moves.class_of.iter().zip(ends))
                        .all(|(&class, own)| *own == ends[moves.classes[class].members[0]])
                };
                match &allowed.alternatives[..] {
                    [ends] if allowed.is_exact && is_by_class(ends) => restrict(moves, ends),
                    _ => {
                        return Err(Refusal::because(
                            "an `always` is not about like pieces, one at a time",
                            condition.span,
                        ));
                    }
                }
            }
        }
    }
    Ok(limit)
}

fn restrict(moves: &mut Moves, ends: &super::goal::Ends) {
    let own: Vec<_> = moves
        .classes
        .iter()
        .map(|class| &ends[class.members[0]])
        .collect();
    let allows = |class: usize, site| {
        own[class]
            .as_ref()
            .is_none_or(|it| it.binary_search(&site).is_ok())
    };
    for (index, class) in moves.classes.iter_mut().enumerate() {
        for options in class.options.iter_mut().flatten() {
            for hop in options.rays.iter_mut().flat_map(|ray| &mut ray.hops) {
                hop.outcome = hop.outcome.filter(|_| allows(index, hop.to));
            }
            options
                .pushes
                .retain(|push| allows(index, push.to) && allows(push.class, push.beyond));
        }
    }
}
