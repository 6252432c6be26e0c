//! What a piece lands on: the pieces that block it, and those that it pushes.

use super::motion::Motion;
use super::pieces::Pushed;
use crate::analysis::{may_share_cells, pushing};
use crate::ir::{Exit, Int};
use crate::lower::data::{List, Piece, Position, Value};
use crate::rules::{ExprKind, Type};

impl<'a> Motion<'_, 'a> {
    /// Whether it blocks pieces, and they it.
    pub fn is_blocking(&self, piece: Piece<'a>) -> Int<'a> {
        let (turns, l) = (self.turns, self.turns.l);
        let groups = turns.game.groups.iter().zip(&turns.layout.pieces.groups);
        let overlapping = groups.filter(|(group, _)| group.overlapping);
        !overlapping.fold(l.int(0), |some, (_, members)| some | members.has(piece))
    }

    /// Visits the other pieces that a piece at `corner` covers, but for sunk ones and those that
    /// are `ignored`. `position` tells where each stands.
    pub fn each_hit(
        &self,
        (piece, corner): (Piece<'a>, Position<'a>),
        position: &dyn Fn(Piece<'a>) -> Position<'a>,
        ignored: &dyn Fn(Piece<'a>) -> Int<'a>,
        visit: &dyn Fn(Piece<'a>),
    ) {
        let (l, pieces) = (self.turns.l, &self.turns.layout.pieces);
        for group in &pieces.groups {
            group.each_piece(|other| {
                l.b.block(|missed| {
                    missed.when(other.number.is(piece.number));
                    let there = position(other);
                    let covers = |cell| l.body_has(pieces, other, there, cell);
                    missed.unless(match (pieces.is_point(piece), pieces.is_point(other)) {
                        (true, _) => covers(corner),
                        (_, true) => l.body_has(pieces, piece, corner, there),
                        _ => l.b.exits(|hit| {
                            l.each_cell_of(pieces, piece, corner, &|cell| hit.when(covers(cell)))
                        }),
                    });
                    missed.when(ignored(other));
                    missed.when(self.is_sunk(other, there));
                    visit(other);
                });
            });
        }
    }

    /// Whether it can land on one other piece at most.
    fn hits_one(&self, piece: Piece<'a>) -> bool {
        self.turns.layout.pieces.is_point(piece) && !may_share_cells(self.turns.l.rules)
    }

    pub fn none_pushed(&self) -> Pushed<'a> {
        let group = pushing(self.rule).and_then(|pushable| match pushable.kind {
            ExprKind::Group(group) => Some(group),
            _ => None,
        });
        Pushed::new(self.turns.l, self.hits_one(self.scope.mover), group)
    }

    /// As `each_hit`, where the pieces stand in the state. A piece may come more than once, unless
    /// it `is_listed`.
    fn each_hit_now(
        &self,
        landing: (Piece<'a>, Position<'a>),
        is_listed: bool,
        ignored: &dyn Fn(Piece<'a>) -> Int<'a>,
        visit: &dyn Fn(Piece<'a>),
    ) {
        let (l, pieces) = (self.turns.l, &self.turns.layout.pieces);
        match pieces
            .occupancy
            .filter(|_| self.hits_one(landing.0) || !is_listed)
        {
            Some(occupancy) => {
                occupancy.each_hit(l, pieces.is_point(landing.0), landing, &|other| {
                    l.b.unless(ignored(other), || visit(other))
                })
            }
            None => self.each_hit(
                landing,
                &|it| l.piece_position(self.scope.state(), it),
                ignored,
                visit,
            ),
        }
    }

    fn is_among(&self, piece: Piece<'a>, pieces: &Value<'a>) -> Int<'a> {
        let l = self.turns.l;
        match pieces {
            Value::Piece(other) if other.group.zip(piece.group).is_some_and(|(a, b)| a != b) => {
                l.int(0)
            }
            Value::Piece(other) => other.number.is(piece.number),
            Value::List(List::Items(items)) => (items.iter()).fold(l.int(0), |some, item| {
                some.or(|| self.is_among(piece, item))
            }),
            Value::List(list @ List::Computed(sequence)) if sequence.item() == Type::Piece => {
                l.contains(list, &Type::Piece, &Value::Piece(piece))
            }
            _ => l.b.exits(|found| {
                self.turns
                    .each_piece_in(pieces, &|other| found.when(other.number.is(piece.number)));
            }),
        }
    }

    /// Takes `blocked` unless the other pieces let the mover land at `to`. With `pushing`, lists
    /// those of the pushable pieces that it shoves.
    pub fn check_pieces(
        &self,
        to: Position<'a>,
        dir: Position<'a>,
        pushing: Option<(&Value<'a>, Pushed<'a>)>,
        blocked: Exit<'a>,
    ) {
        let (l, mover) = (self.turns.l, self.scope.mover);
        let position = |piece| l.piece_position(self.scope.state(), piece);
        let block = |piece, other| blocked.when(self.is_blocking(piece) & self.is_blocking(other));
        self.each_hit_now(
            (mover, to),
            pushing.is_some(),
            &|_| l.int(0),
            &|other| match pushing {
                Some((pushable, pushed)) => {
                    l.b.branch(
                        self.is_among(other, pushable),
                        || pushed.add(other),
                        || block(mover, other),
                    );
                }
                None => block(mover, other),
            },
        );
        let Some((_, pushed)) = pushing else { return };
        let list = pushed.list();
        let is_moving = |other: Piece<'a>| {
            (other.number.is(mover.number))
                .or(|| l.contains(&list, &Type::Piece, &Value::Piece(other)))
        };
        l.each(&list, &Type::Piece, &|shoved| {
            let shoved = shoved.piece();
            let to = self.ahead(position(shoved), dir);
            self.check_terrain(shoved, to, None, blocked);
            self.each_hit_now((shoved, self.landed(to)), false, &is_moving, &|other| {
                block(shoved, other)
            });
        });
    }
}
