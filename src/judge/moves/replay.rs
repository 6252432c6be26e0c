//! Plays a list of moves by the rules.

use hashbrown::HashMap;

use super::error_at;
use super::letters;
use super::list::Line;
use super::order::Order;
use super::state_words::state_words;
use super::write::full_line;
use crate::diagnostic::{Diagnostic, Fallible, Span};
use crate::model::{Action, Attempt, Model, Node, Reason, Rejection, Step, Totals};
use crate::render::words::reason;

/// How many readings of an ambiguous line are suggested.
const SHOWN_READINGS: usize = 4;

pub enum Ending {
    Goal {
        /// As `Model::ranked` gives them.
        totals: Totals,
        moves: usize,
    },
    /// A move is not legal, or the list stops before the goal.
    Failed(Diagnostic),
}

/// The moves that fit a line.
#[derive(Default)]
pub(super) struct Readings {
    /// Each leads somewhere else.
    pub legal: Vec<Step>,
    /// With the index of the node that it is from.
    rejected: Option<(usize, Action, Rejection)>,
}

/// How far a move came before it was rejected. Of several that fit a line, the farthest is meant.
fn progress(reason: Reason) -> u8 {
    match reason {
        Reason::Length | Reason::NotBlocked => 1,
        Reason::Onto => 2,
        Reason::OffBoard
        | Reason::Solid
        | Reason::Piece(_)
        | Reason::Sunk
        | Reason::AllBlocked
        | Reason::While => 3,
        Reason::Guard => 4,
        Reason::Range(_) => 5,
        Reason::Unchanged => 0,
        Reason::Always | Reason::Deadline => 6,
    }
}

pub(super) fn readings(model: &Model, order: &Order, from: &[Node]) -> Fallible<Readings> {
    let mut found = Readings::default();
    let mut visit = |origin, attempt| {
        match attempt {
            Attempt::Legal(step) => {
                let is_new = found.legal.len() <= SHOWN_READINGS
                    && found.legal.iter().all(|other| other.node != step.node);
                if is_new && order.fits(model, &step.action, Ok(&step.node.state)) {
                    found.legal.push(step);
                }
            }
            Attempt::Rejected(action, rejection) => {
                let is_farther = found
                    .rejected
                    .as_ref()
                    .is_none_or(|known| progress(rejection.reason) > progress(known.2.reason));
                if is_farther && order.fits(model, &action, Err(rejection.reason)) {
                    found.rejected = Some((origin, action, rejection));
                }
            }
        }
        Ok(())
    };
    for (origin, node) in from.iter().enumerate() {
        let mut visit = |attempt| visit(origin, attempt);
        match order.rule {
            Some(rule) => model.attempts_of(rule, node, &mut visit)?,
            None => model.attempts(node, &mut visit)?,
        }
    }
    Ok(found)
}

/// The starts, and of two in one state the better.
pub(super) fn distinct_starts(model: &Model) -> Fallible<Vec<Node>> {
    let (mut starts, mut indices) = (Vec::<Node>::new(), HashMap::new());
    for start in model.starts()? {
        let index = *indices.entry(start.state.clone()).or_insert(starts.len());
        match starts.get_mut(index) {
            Some(known)
                if model
                    .game
                    .compare_totals(&start.totals, &known.totals)
                    .is_lt() =>
            {
                *known = start
            }
            Some(_) => {}
            None => starts.push(start),
        }
    }
    Ok(starts)
}

/// A line that cannot be read, or can be read in two ways, is an error and not an `Ending`.
pub fn replay(model: &Model, lines: &[Line]) -> Fallible<Ending> {
    // Until the first move, there may be several starts that the list could mean.
    let (mut nodes, mut moves) = (distinct_starts(model)?, 0);
    if nodes.is_empty() {
        return Ok(Ending::Failed(Diagnostic::error(
            "the rules allow no start on this input",
        )));
    }
    for line in lines {
        for (order, span) in orders(model, line)? {
            let outcome = if line.is_start {
                choose_start(model, &order, span, moves, nodes)?
            } else {
                moves += 1;
                play(model, &order, span, moves, nodes)?
            };
            match outcome {
                Ok(next) => nodes = next,
                Err(failure) => return Ok(Ending::Failed(failure)),
            }
        }
    }
    let (goals, others) = split_goals(model, nodes)?;
    let ranked = goals.iter().map(|node| model.ranked(node));
    let ranked = ranked.collect::<Fallible<Vec<_>>>()?.into_iter();
    if let Some(totals) = ranked.min_by(|a, b| model.game.compare_totals(a, b)) {
        return Ok(Ending::Goal { totals, moves });
    }
    let mut short = match lines.last() {
        Some(last) => error_at(
            "the moves are legal, but do not reach the goal",
            last.span,
            "the list ends here",
        ),
        None => Diagnostic::error("no move is given, and the start is not the goal"),
    };
    if let Some(goal) = &model.game.goal {
        short = short.at(goal.span, "this is still false");
    }
    with_state(short, model, &others, "at the end").map(Ending::Failed)
}

/// The one order of a line, or one for each of its letters if it can be read in no other way.
fn orders<'t>(model: &Model<'t>, line: &Line<'t>) -> Fallible<Vec<(Order<'t>, Span)>> {
    match Order::read(model, &line.words) {
        Ok(order) => Ok(vec![(order, line.span)]),
        Err(fault) if line.is_start => Err(fault),
        Err(fault) => {
            let ways = letters::read(&line.words, model.world.rules.has_floors)?.ok_or(fault)?;
            Ok(ways
                .into_iter()
                .map(|(way, span)| (Order::of_letter(way), span))
                .collect())
        }
    }
}

type Outcome = Fallible<Result<Vec<Node>, Diagnostic>>;

fn choose_start(
    model: &Model,
    order: &Order,
    span: Span,
    moves: usize,
    mut starts: Vec<Node>,
) -> Outcome {
    if moves > 0 {
        return Err(error_at("`start` must come before the moves", span, "")
            .hint("begin each case with a line such as `case 2`")
            .into());
    }
    let example = state_words(model, &starts[0].state)?;
    starts.retain(|start| order.fits_start(model, &start.state));
    if starts.is_empty() {
        return Ok(Err(error_at("the rules allow no such start", span, "")
            .hint(format!("one start is {example}"))));
    }
    Ok(Ok(starts))
}

fn play(model: &Model, order: &Order, span: Span, number: usize, nodes: Vec<Node>) -> Outcome {
    let nodes = if model.game.passes_goals() {
        nodes
    } else {
        split_goals(model, nodes)?.1
    };
    if nodes.is_empty() {
        let late = error_at(format!("move {number} comes after the goal"), span, "");
        return Ok(Err(late.hint("a solution ends at its first goal state")));
    }
    let Readings {
        mut legal,
        rejected,
    } = readings(model, order, &nodes)?;
    if legal.len() > 1 {
        return Err(ambiguous(model, span, number, &legal, nodes.len() > 1).into());
    }
    if let Some(step) = legal.pop() {
        return Ok(Ok(vec![step.node]));
    }
    let illegal = error_at(format!("move {number} is not legal"), span, "");
    let illegal = match (rejected, order.rule.map(|rule| &model.game.moves[rule])) {
        (Some((origin, action, rejection)), _) => {
            let text = model.objection(&nodes[origin], &action)?;
            illegal.at(
                rejection.span,
                text.unwrap_or_else(|| reason(model, rejection.reason)),
            )
        }
        (None, Some(rule)) => illegal.at(rule.geometry_span, "this offers no such move"),
        (None, None) => error_at(
            format!("move {number} is not legal"),
            span,
            "no rule offers such a move",
        ),
    };
    with_state(illegal, model, &nodes, "before it").map(Err)
}

fn split_goals(model: &Model, nodes: Vec<Node>) -> Fallible<(Vec<Node>, Vec<Node>)> {
    let (mut goals, mut others) = (Vec::new(), Vec::new());
    for node in nodes {
        if model.is_goal(&node.state)? {
            &mut goals
        } else {
            &mut others
        }
        .push(node);
    }
    Ok((goals, others))
}

fn ambiguous(
    model: &Model,
    span: Span,
    number: usize,
    legal: &[Step],
    has_starts: bool,
) -> Diagnostic {
    let mut lines: Vec<_> = legal
        .iter()
        .take(SHOWN_READINGS)
        .map(|step| format!("`{}`", full_line(model, &step.action)))
        .collect();
    lines.dedup();
    let mut hints = Vec::from_iter(
        (lines.len() > 1).then(|| format!("say which, as in {}", lines.join(" or "))),
    );
    hints.extend(
        has_starts.then(|| "there are several starts: choose one with a `start` line".to_owned()),
    );
    error_at(
        format!("move {number} could mean more than one move"),
        span,
        "",
    )
    .hint(hints.join("\n"))
}

fn with_state(
    diagnostic: Diagnostic,
    model: &Model,
    nodes: &[Node],
    when: &str,
) -> Fallible<Diagnostic> {
    let [node] = nodes else {
        return Ok(diagnostic);
    };
    let state = state_words(model, &node.state)?;
    let gap = if state.starts_with('\n') { "" } else { " " };
    Ok(diagnostic.hint(format!("{when}:{gap}{state}")))
}
