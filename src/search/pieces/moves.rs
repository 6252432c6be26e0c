//! The moves of each piece alone on the board, or with one that it pushes, as the reference makes them.

mod tabulate;

use hashbrown::HashMap;

use super::{Price, Site};
use crate::analysis::Likeness;
use crate::diagnostic::{Fallible, Span};
use crate::model::{Model, Slots};
use crate::rules::{Expr, ExprKind, Type};

/// The variables' values, by their place in `Moves::layers`.
pub type Layer = u32;

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Outcome {
    pub price: Price,
    pub layer: Layer,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Hop {
    pub to: Site,
    /// The move's `length` does not pass over it.
    pub is_stop: bool,
    /// Of ending here, if that is legal.
    pub outcome: Option<Outcome>,
}

/// One move in one direction. A step or a jump has a single hop.
#[derive(Clone, PartialEq, Eq)]
pub struct Ray {
    pub hops: Vec<Hop>,
    pub until_blocked: bool,
}

/// A step onto a piece of some class, which goes on to `beyond`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Push {
    pub to: Site,
    pub class: usize,
    pub beyond: Site,
    pub outcome: Outcome,
}

/// What a piece can do from one site in one layer.
#[derive(Clone, Default, PartialEq, Eq)]
pub struct Options {
    pub rays: Vec<Ray>,
    pub pushes: Vec<Push>,
}

/// Pieces that no move tells apart.
pub struct Class {
    pub members: Vec<usize>,
    /// In order: at least all that they can reach.
    pub sites: Vec<Site>,
    /// By layer and site.
    pub options: Vec<Vec<Options>>,
}

pub struct Moves {
    pub classes: Vec<Class>,
    pub class_of: Vec<usize>,
    pub layers: Vec<Slots>,
}

impl Class {
    pub fn all_options(&self) -> impl Iterator<Item = (Site, &Options)> + Clone {
        (self.options.iter())
            .flat_map(|layer| self.sites.iter().map(|&site| (site, &layer[site as usize])))
    }
}

impl Options {
    /// Where it can end without pushing.
    pub fn landings(&self) -> impl Iterator<Item = (Site, Outcome)> + Clone {
        let hops = self.rays.iter().flat_map(|ray| &ray.hops);
        hops.filter_map(|hop| Some((hop.to, hop.outcome?)))
    }
}

pub fn price(totals: &[i64], bits: u32) -> Option<Price> {
    let half = |index: usize| {
        totals
            .get(index)
            .map_or(Some(0), |&it| (it >> bits == 0).then_some(it as u64))
    };
    Some(half(0)? << 32 | half(1)?)
}

/// An expression for one piece.
pub fn piece_expr(model: &Model, piece: usize) -> Fallible<Expr> {
    let (group, span) = (
        model.pieces[piece].group.expect("it is named"),
        Span::default(),
    );
    if model.game.groups[group].single {
        return Ok(Expr::new(ExprKind::Group(group), Type::Piece, span));
    }
    let list = Expr::new(ExprKind::Group(group), Type::list(Type::Piece), span);
    let index = Expr::number((piece - model.world.members(group)?.start) as i64, span);
    Ok(Expr::new(
        ExprKind::Index(list.into(), index.into()),
        Type::Piece,
        span,
    ))
}

/// For each piece, the number of its class under `likeness`. They count up from 0.
pub fn classes(model: &Model, likeness: &Likeness) -> Vec<usize> {
    let mut numbers = HashMap::new();
    let class = |(number, piece): (usize, &crate::model::Piece)| {
        let group = piece.group.expect("it is named");
        let marks = (
            likeness.order[group].map(|_| number),
            likeness.label[group].map(|_| piece.label.order()),
        );
        let next = numbers.len();
        *numbers
            .entry((group, marks, piece.offsets.clone()))
            .or_insert(next)
    };
    model.pieces.iter().enumerate().map(class).collect()
}
