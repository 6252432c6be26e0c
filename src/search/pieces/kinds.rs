//! Finds the pieces whose tables are the same, so that a key can forget their order.
//!
//! A variable that holds which piece moved last makes every piece look different. Yet the tables may
//! stay the same if two pieces are exchanged and their two layers are too.

use super::goal::Condition;
use super::moves::{Class, Layer, Moves, Options, classes};
use crate::analysis::Likeness;
use crate::model::Model;
use crate::techniques::{Technique, Techniques};

pub struct Kinds {
    /// The pieces of each kind, in order.
    pub members: Vec<Vec<usize>>,
    pub of_piece: Vec<usize>,
    /// By piece, the layer that must be exchanged with it. Those of a kind all have one, or none has.
    pub names: Vec<Option<Layer>>,
}

impl Kinds {
    pub fn new(model: &Model, moves: &Moves, goal: &Condition, techniques: Techniques) -> Self {
        let pieces = model.pieces.len();
        // What the tables leave out of the goal may tell pieces apart.
        let in_goal =
            (!goal.is_exact).then(|| classes(model, &Likeness::of_game(model.world.rules, false)));
        let names: Vec<_> = moves
            .classes
            .iter()
            .map(|class| name(class).filter(|_| goal.is_exact))
            .collect();
        let mut kinds = Self {
            members: Vec::new(),
            of_piece: Vec::new(),
            names: vec![None; pieces],
        };
        for piece in 0..pieces {
            let class = moves.class_of[piece];
            let joins = |members: &Vec<usize>| {
                let (first, other) = (members[0], moves.class_of[members[0]]);
                let is_candidate = techniques.has(Technique::Interchange)
                    && model.pieces[first].offsets == model.pieces[piece].offsets
                    && in_goal.as_ref().is_none_or(|it| it[first] == it[piece])
                    && (keeps_goal(goal, first, piece)
                        || techniques.trusts(Technique::Interchange));
                let is_named = kinds.names[first].is_some();
                if !is_candidate {
                    None
                } else if !is_named
                    && (class == other || keeps_moves(moves, [class, other], [0, 0]))
                {
                    Some(None)
                } else {
                    let pair = names[class]
                        .zip(names[other])
                        .filter(|(a, b)| a != b && (is_named || members.len() == 1))?;
                    let is_new = !kinds.names.contains(&Some(pair.0))
                        && (is_named || !kinds.names.contains(&Some(pair.1)));
                    (is_new && keeps_moves(moves, [class, other], pair.into()))
                        .then_some(Some(pair))
                }
            };
            let twin = kinds
                .members
                .iter()
                .enumerate()
                .find_map(|(kind, it)| Some((kind, joins(it)?)));
            let kind = twin.map_or(kinds.members.len(), |twin| twin.0);
            match twin {
                Some((_, Some((own, other)))) => {
                    (kinds.names[piece], kinds.names[kinds.members[kind][0]]) =
                        (Some(own), Some(other))
                }
                Some(_) => {}
                None => kinds.members.push(Vec::new()),
            }
            kinds.members[kind].push(piece);
            kinds.of_piece.push(kind);
        }
        kinds
    }
}

/// The layer that all the moves of a lone piece lead to.
fn name(class: &Class) -> Option<Layer> {
    let mut layers = class
        .all_options()
        .flat_map(|(_, it)| it.landings())
        .map(|(_, it)| it.layer);
    let first = layers.next().filter(|_| class.members.len() == 1)?;
    layers.all(|layer| layer == first).then_some(first)
}

fn keeps_goal(goal: &Condition, a: usize, b: usize) -> bool {
    goal.alternatives.iter().all(|ends| {
        let is_image = |other: &super::goal::Ends| {
            other[a] == ends[b]
                && other[b] == ends[a]
                && (0..ends.len()).all(|it| it == a || it == b || other[it] == ends[it])
        };
        ends[a] == ends[b] || goal.alternatives.iter().any(is_image)
    })
}

fn swapped<T: PartialEq + Copy>([a, b]: [T; 2], item: T) -> T {
    match item {
        _ if item == a => b,
        _ if item == b => a,
        _ => item,
    }
}

/// Whether the tables stay the same if two classes are exchanged, and two layers. Pushes are not
/// compared under an exchange, so neither class may be pushed.
fn keeps_moves(moves: &Moves, pair: [usize; 2], layers: [Layer; 2]) -> bool {
    let image = |options: &Options| {
        let mut image = options.clone();
        let ends = image
            .rays
            .iter_mut()
            .flat_map(|ray| &mut ray.hops)
            .filter_map(|hop| hop.outcome.as_mut());
        (ends.chain(image.pushes.iter_mut().map(|push| &mut push.outcome)))
            .for_each(|it| it.layer = swapped(layers, it.layer));
        image
    };
    let is_kept = |index: usize| {
        let (class, other) = (&moves.classes[index], &moves.classes[swapped(pair, index)]);
        let is_kept_in = |layer: Layer| {
            let (own, others) = (
                &class.options[layer as usize],
                &other.options[swapped(layers, layer) as usize],
            );
            class.sites.iter().map(|&site| site as usize).all(|site| {
                own[site]
                    .pushes
                    .iter()
                    .all(|push| !pair.contains(&push.class))
                    && image(&own[site]) == others[site]
            })
        };
        class.sites == other.sites && (0..moves.layers.len() as Layer).all(is_kept_in)
    };
    pair.into_iter().chain(0..moves.classes.len()).all(is_kept)
}
