//! Finds the pieces that the rules cannot tell apart.
//!
//! Two pieces of one shape are of a kind if the rules keep their normal form when the two are
//! exchanged. Such exchanges generate every permutation of a kind.

use hashbrown::HashMap;

use super::Terrain;
use super::form::{Form, Forms, Id};
use super::normal_rules::NormalRules;
use crate::budget::{Budget, Exhausted};
use crate::compile::program::{GeometryCode, MoversCode, Program, TriggerCode};
use crate::position::Position;

pub struct Kinds {
    /// The pieces of each kind, in order. The first stands for them all.
    pub members: Vec<Vec<usize>>,
    pub of_piece: Vec<usize>,
    /// Each piece's own moves, as indices into `Program::moves`. Those of one kind correspond.
    pub moves: Vec<Vec<usize>>,
}

impl Kinds {
    /// Without `rules`, every piece is of a kind of its own.
    pub fn new(
        program: &Program,
        terrain: &Terrain,
        rules: Option<&NormalRules>,
        budget: &Budget,
    ) -> Result<Self, Exhausted> {
        let pieces = terrain.pieces;
        let rules = rules.filter(|_| !breaks_ties_by_number(program, terrain));
        let mut kinds = Self {
            members: Vec::new(),
            of_piece: Vec::new(),
            moves: vec![Vec::new(); pieces.len()],
        };
        for (index, code) in program.moves.iter().enumerate() {
            if let MoversCode::One(piece) = code.movers {
                kinds.moves[piece].push(index);
            }
        }
        for piece in 0..pieces.len() {
            let twin = rules.and_then(|rules| {
                let firsts = kinds.members.iter().map(|members| members[0]).enumerate();
                firsts
                    .filter(|&(_, first)| pieces[first].offsets == pieces[piece].offsets)
                    .find_map(|(kind, first)| {
                        Some((
                            kind,
                            counterparts(rules, [first, piece], &kinds.moves[first])?,
                        ))
                    })
            });
            budget.tick(rules.map_or(1, |rules| rules.forms.forms.len()))?;
            let kind = twin.as_ref().map_or(kinds.members.len(), |twin| twin.0);
            match twin {
                Some((_, moves)) => kinds.moves[piece] = moves,
                None => kinds.members.push(Vec::new()),
            }
            kinds.members[kind].push(piece);
            kinds.of_piece.push(kind);
        }
        Ok(kinds)
    }

    /// The kinds that have several pieces.
    pub fn shared(&self) -> impl Iterator<Item = &[usize]> {
        self.members
            .iter()
            .map(Vec::as_slice)
            .filter(|members| members.len() > 1)
    }
}

/// Puts the places of the pieces in each of `kinds` in order, so that equivalent states are equal.
#[inline]
pub fn sort_within<T: Ord + Copy>(kinds: &[&[usize]], places: &mut [T]) {
    for members in kinds {
        for sorted in 1..members.len() {
            let (place, mut at) = (places[members[sorted]], sorted);
            while at > 0 && places[members[at - 1]] > place {
                places[members[at]] = places[members[at - 1]];
                at -= 1;
            }
            places[members[at]] = place;
        }
    }
}

/// `on enter` runs in the order of the pieces' numbers for those that land with the same corner.
fn breaks_ties_by_number(program: &Program, terrain: &Terrain) -> bool {
    let has_ordered_effects = program.triggers.iter().any(|trigger| {
        matches!(trigger, TriggerCode::Enter(bodies) if bodies.iter().any(|body| !body.assignments.is_empty()))
    });
    let moves_several = program.moves.iter().any(|code| {
        matches!(code.movers, MoversCode::Together(_))
            || matches!(&code.geometry, GeometryCode::Step { pushing, .. } if !pushing.is_empty())
    });
    let may_share_a_corner = terrain.has_sinks()
        || terrain
            .pieces
            .iter()
            .any(|piece| piece.offsets[0] != Position::ZERO);
    has_ordered_effects && moves_several && may_share_a_corner
}

/// If exchanging the pair leaves the rules as they are, what it turns each of `moves` into.
fn counterparts(rules: &NormalRules, pair: [usize; 2], moves: &[usize]) -> Option<Vec<usize>> {
    let mut exchange = Exchange {
        forms: &rules.forms,
        pair,
        images: HashMap::new(),
    };
    if exchange.image(rules.whole)? != rules.whole {
        return None;
    }
    let counterpart = |&index: &usize| {
        let image = exchange.image(rules.moves[index])?;
        rules.moves.iter().position(|&id| id == image)
    };
    moves.iter().map(counterpart).collect()
}

struct Exchange<'f> {
    forms: &'f Forms,
    pair: [usize; 2],
    images: HashMap<Id, Id>,
}

impl Exchange<'_> {
    /// `None` if the image is no part of the rules.
    fn image(&mut self, id: Id) -> Option<Id> {
        if let Some(&image) = self.images.get(&id) {
            return Some(image);
        }
        let [a, b] = self.pair;
        let other = |piece| {
            if piece == a || piece == b {
                a + b - piece
            } else {
                piece
            }
        };
        let form = match &self.forms.forms[id] {
            Form::Constant(_) => return Some(id),
            &Form::Table(piece, table) => Form::Table(other(piece), table),
            &Form::Piece(piece) => Form::Piece(other(piece)),
            Form::Node(head, operands) => {
                let images = operands.iter().map(|&operand| self.image(operand));
                let mut images = images.collect::<Option<Vec<_>>>()?;
                if head.commutes() {
                    images.sort_unstable();
                }
                Form::Node(*head, images)
            }
        };
        let image = self.forms.find(&form)?;
        self.images.insert(id, image);
        Some(image)
    }
}
