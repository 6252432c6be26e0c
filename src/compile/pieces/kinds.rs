//! Finds the pieces that the rules cannot tell apart.
//!
//! Two pieces of one shape are of a kind if the rules keep their normal form when the two are
//! exchanged. Such exchanges generate every permutation of a kind.

use hashbrown::HashMap;

use super::Terrain;
use super::form::{Form, Forms, Id};
use super::naming::Naming;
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
    /// The pieces of a kind all have names, which are exchanged with them, or none has.
    pub naming: Option<Naming>,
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
            naming: rules.and_then(|rules| rules.naming.clone()),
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
    let naming = rules.naming.as_ref();
    let names = match pair.map(|piece| naming?.names[piece]) {
        [Some(a), Some(b)] => [a, b],
        [None, None] => [0, 0],
        _ => return None,
    };
    let mut exchange = Exchange {
        names,
        least_name: naming.map_or(0, |naming| naming.bounds.low),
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
    /// Equal if the pair has none.
    names: [i64; 2],
    least_name: i64,
    images: HashMap<Id, Id>,
}

impl Exchange<'_> {
    /// `None` if the image is no part of the rules.
    fn image(&mut self, id: Id) -> Option<Id> {
        if let Some(&image) = self.images.get(&id) {
            return Some(image);
        }
        let other = |piece| swapped(self.pair, piece);
        let form = match &self.forms.forms[id] {
            Form::Constant(_) => return Some(id),
            &Form::Table(piece, table) => Form::Table(other(piece), table),
            &Form::Piece(piece) => Form::Piece(other(piece)),
            Form::Name(name) => Form::Name(name.map(|name| swapped(self.names, name))),
            &Form::ByName(table) => {
                let entries = &self.forms.tables[table];
                let entry = |index| {
                    let name = swapped(self.names, self.least_name + index as i64);
                    entries[(name - self.least_name) as usize]
                };
                let entries: Vec<_> = (0..entries.len()).map(entry).collect();
                Form::ByName(self.forms.find_table(&entries)?)
            }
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

fn swapped<T: PartialEq>([a, b]: [T; 2], item: T) -> T {
    match item {
        _ if item == a => b,
        _ if item == b => a,
        _ => item,
    }
}
