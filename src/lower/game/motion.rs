//! Where a move takes one piece: steps, rays and jumps.

use std::rc::Rc;

use super::pieces::Sought;
use super::placement::Placement;
use super::turns::Turns;
use crate::ir::{Exit, Int};
use crate::lower::data::{List, Part, Piece, Place, Position, Value, Visit};
use crate::lower::{Condition, Filtered, Manner, Scope, Subject};
use crate::rules::{Expr, ExprKind, Geometry, Move, Movers, Type};

/// Who makes one move: nothing, one piece, or several together.
pub enum Party<'a> {
    Nobody,
    One(Piece<'a>),
    /// A value that has each of them once.
    Together(Value<'a>),
}

/// Goes through some pieces, each with where it lands.
pub type Shifts<'v, 'a> = &'v dyn Fn(&dyn Fn(Piece<'a>, Position<'a>));

/// A move whose geometry is legal.
pub struct Landing<'v, 'a> {
    /// That of its guards, its cost and its effects.
    pub scope: Scope<'a>,
    pub has_mover: bool,
    /// The pieces that move, besides the mover.
    pub others: Option<Shifts<'v, 'a>>,
    /// So many of its first guards are known to hold.
    pub asked_guards: usize,
}

pub type VisitLanding<'v, 'a> = &'v dyn Fn(&Landing<'_, 'a>);

impl Landing<'_, '_> {
    pub fn moves_pieces(&self) -> bool {
        self.others.is_some() || self.has_mover && self.scope.steps.constant() != Some(0)
    }
}

/// One rule at work in one state, with its named choices made.
pub struct Motion<'m, 'a> {
    pub turns: &'m Turns<'m, 'a>,
    pub rule: &'a Move,
    pub scope: Scope<'a>,
    pub solid: Rc<Place<'a>>,
    pub sink: Rc<Place<'a>>,
    pub onto: Option<Rc<Place<'a>>>,
    pub asked_guards: usize,
    pub visit: VisitLanding<'m, 'a>,
}

impl<'a> Turns<'_, 'a> {
    /// Reads the rule's `by`. Only where it `is_exact` need a piece that is named twice come once.
    pub(super) fn each_party(
        &self,
        rule: &'a Move,
        scope: &Scope<'a>,
        is_exact: bool,
        visit: &dyn Fn(&Party<'a>),
    ) {
        let l = self.l;
        match &rule.movers {
            Movers::Unnamed if self.game.start.is_none() => visit(&Party::Nobody),
            Movers::Unnamed => visit(&Party::One(Piece::unnamed(l.int(0)))),
            Movers::Each(group) => {
                let pieces = match is_exact || self.options.is_distinct {
                    true => self.distinct_pieces(group, scope),
                    false => l.value(group, scope),
                };
                self.each_piece_in(&pieces, &|piece| visit(&Party::One(piece)));
            }
            Movers::Together(group) => visit(&Party::Together(self.distinct_pieces(group, scope))),
        }
    }

    pub(super) fn each_piece_in(&self, pieces: &Value<'a>, visit: &dyn Fn(Piece<'a>)) {
        self.l.each_part(pieces, &|part| {
            if let Part::Piece(piece) = part {
                visit(piece);
            }
        });
    }

    /// They stay as they are, whatever happens to the state.
    fn distinct_pieces(&self, group: &'a Expr, scope: &Scope<'a>) -> Value<'a> {
        let (l, value) = (self.l, self.l.value(group, scope));
        let named = |part: &Expr| match part.kind {
            ExprKind::Group(index) => Some(index),
            _ => None,
        };
        let is_plain = match &group.kind {
            ExprKind::Group(_) => true,
            ExprKind::List(parts) => (parts.iter().enumerate()).all(|(at, part)| {
                named(part).is_some() && parts[..at].iter().all(|it| named(it) != named(part))
            }),
            _ => group.ty == Type::Piece,
        };
        if is_plain {
            return value;
        }
        let found = l.b.array("pieces", crate::ir::Width::I64);
        found.clear();
        self.each_piece_in(&value, &|piece| {
            l.b.block(|known| {
                found.each(|other| known.when(other.is(piece.number)));
                found.push(piece.number);
            });
        });
        self.piece_list(found).into()
    }

    pub(super) fn piece_list(&self, numbers: crate::ir::Array<'a>) -> List<'a> {
        List::Stored(crate::lower::data::Stored {
            array: numbers,
            start: self.l.int(0),
            len: numbers.len(),
            item: Type::Piece,
        })
    }

    /// Whether a piece that stands at `corner` has a cell in the place.
    pub(super) fn touches(
        &self,
        piece: Piece<'a>,
        corner: Position<'a>,
        place: &Place<'a>,
    ) -> Int<'a> {
        let (l, pieces) = (self.l, &self.layout.pieces);
        l.some_cell_of(pieces, (piece, corner), (&[place], None), &|cell| {
            l.has_position(place, cell)
        })
    }

    /// Visits each place that the move may take `party` to, in written order.
    pub(super) fn each_landing(
        &self,
        rule: &'a Move,
        party: &Party<'a>,
        scope: &Scope<'a>,
        visit: VisitLanding<'_, 'a>,
    ) {
        let (l, mut scope) = (self.l, scope.clone());
        let clauses = rule.clauses().into_iter();
        let is_choice = |expr: &&Expr| {
            rule.choices
                .iter()
                .flat_map(|it| it.parts())
                .any(|it| std::ptr::eq(it, *expr))
        };
        let asked: Vec<_> = clauses
            .skip_while(|it| !is_choice(it))
            .skip_while(is_choice)
            .map(Condition::holds)
            .collect();
        // A slider's `while` reads a `here` that moves.
        let is_asked = !rule.slides() && !matches!(party, Party::Together(_));
        let index = self.game.moves.iter().position(|it| std::ptr::eq(it, rule));
        let unspent = index.and_then(|index| self.unspent[index]);
        let each_unspent = unspent.map(|it| {
            move |list: &List<'a>, ty: &Type, visit: Visit<'_, 'a>| it.each(l, list, ty, visit)
        });
        let mut manner = Manner {
            each_item: each_unspent.as_ref().map(|it| it as _),
            asked_next: if is_asked { &asked } else { &[] },
            subject: Subject::Choice,
            is_distinct: self.options.is_distinct,
            ..Manner::default()
        };
        if let Party::One(mover) = *party {
            let here = l.piece_position(scope.state(), mover);
            (scope.mover, scope.here, scope.from, scope.to) = (mover, here, here, here);
            if !rule.choices.is_empty() && !matches!(rule.geometry, Geometry::Stay) {
                manner.excuse = Some(self.touches(mover, here, &l.terrain(false, &scope)));
            }
        }
        l.combine(&rule.choices, &scope, manner, &|scope| {
            if let Party::Nobody = party {
                return visit(&Landing {
                    scope: scope.clone(),
                    has_mover: false,
                    others: None,
                    asked_guards: 0,
                });
            }
            let mut motion = Motion {
                turns: self,
                rule,
                scope: scope.clone(),
                solid: self.solid_before_landing(rule, scope),
                sink: l.terrain(false, scope),
                onto: None,
                asked_guards: 0,
                visit,
            };
            l.b.block(|done| match party {
                Party::Together(movers) => motion.together(movers, done),
                _ => motion.alone(done),
            });
        });
    }
}

impl<'a> Motion<'_, 'a> {
    pub fn is_sunk(&self, piece: Piece<'a>, corner: Position<'a>) -> Int<'a> {
        let l = self.turns.l;
        match l.rules.tiles.iter().any(|tile| tile.sink) {
            true => self.turns.touches(piece, corner, &self.sink),
            false => l.int(0),
        }
    }

    /// Asks, once for all its landings, the first guards that read none and cannot fault.
    pub fn ask_early_guards(&mut self, done: Exit<'a>) {
        let (l, rule) = (self.turns.l, self.rule);
        if matches!(&rule.geometry, Geometry::Slider(it) if it.condition.is_some() || it.length.as_ref().is_some_and(|length| l.b.may_fault(&l.b.capture(|| l.value(length, &self.scope)).0)))
        {
            return;
        }
        for guard in &rule.guards {
            let is_unknown = self.scope.has_unknown_variables() && l.rules.reads_variables(guard);
            if is_unknown || l.rules.reads_landing(guard) {
                return;
            }
            let (asked, ()) = l.b.capture(|| l.require(guard, &self.scope, done));
            if l.b.may_fault(&asked) {
                return;
            }
            l.b.append(asked);
            self.asked_guards += 1;
        }
    }

    fn alone(&mut self, done: Exit<'a>) {
        let (turns, rule, scope) = (self.turns, self.rule, self.scope.clone());
        let (l, b, from) = (turns.l, turns.l.b, scope.from);
        let stays = matches!(rule.geometry, Geometry::Stay);
        let is_sunk = if stays {
            b.int(0)
        } else {
            self.is_sunk(scope.mover, from)
        };
        let list = |expr| {
            b.excusing(is_sunk, done, || {
                turns.counted_once(l.list(expr, &scope), &Type::Position)
            })
        };
        self.onto =
            (rule.onto.as_ref()).map(|place| b.excusing(is_sunk, done, || l.place(place, &scope)));
        match &rule.geometry {
            Geometry::Stay => self.step(from, scope.dir, b.int(1), is_sunk, None),
            Geometry::Step {
                directions,
                pushing,
            } => {
                let directions = match turns.options.steps_by_dir {
                    true => List::Items([scope.dir.into()].into()),
                    false => list(directions),
                };
                let pushable = pushing
                    .as_ref()
                    .map(|it| b.excusing(is_sunk, done, || l.value(it, &scope)));
                self.ask_early_guards(done);
                l.each(&directions, &Type::Position, &|dir| {
                    let dir = dir.position();
                    self.step(
                        self.ahead(from, dir),
                        dir,
                        dir.is_zero(),
                        is_sunk,
                        pushable.as_ref(),
                    );
                });
            }
            Geometry::Goto(place) => {
                let targets = b.excusing(is_sunk, done, || l.place(place, &scope));
                self.ask_early_guards(done);
                self.skip_shared_jump(place, &targets, is_sunk, done);
                let guards = rule.guards[self.asked_guards..].iter();
                let filtered = Filtered {
                    source: place,
                    list: &List::Place(targets),
                    ty: &Type::Position,
                    subject: Subject::Landing,
                    each_item: None,
                    conditions: &guards.map(Condition::holds).collect::<Vec<_>>(),
                };
                l.each_candidate(&filtered, &scope, &|to| {
                    let to = to.position();
                    let (dir, stays) = (l.geometry.difference(to, from), l.geometry.same(to, from));
                    self.step(to, dir, stays, is_sunk, None);
                });
            }
            Geometry::Slider(slider) => {
                done.when(is_sunk);
                let directions = list(&slider.directions);
                self.ask_early_guards(done);
                self.slide(slider, &directions, done);
            }
        }
    }

    /// Where a step takes a piece. One that is off the board can take no step but 0.
    pub fn ahead(&self, from: Position<'a>, dir: Position<'a>) -> Position<'a> {
        let geometry = &self.turns.l.geometry;
        if self.turns.layout.pieces.placement != Placement::Near {
            return geometry.moved(from, dir);
        }
        Position {
            cell: Some(geometry.cell(from) + geometry.offset(dir)),
            slack: crate::lower::data::MARGIN,
            ..geometry.moved(Position::free(from.coordinates), dir)
        }
    }

    /// What is known of a position that a piece has been let onto.
    pub fn landed(&self, to: Position<'a>) -> Position<'a> {
        match self.turns.layout.pieces.placement {
            Placement::Inside => self.turns.l.geometry.inside(to),
            _ => to,
        }
    }

    /// Takes `blocked` unless the board lets a piece land at `corner`. `onto` may let it on a solid cell.
    pub fn check_terrain(
        &self,
        piece: Piece<'a>,
        corner: Position<'a>,
        onto: Option<&Place<'a>>,
        blocked: Exit<'a>,
    ) {
        let (l, pieces) = (self.turns.l, &self.turns.layout.pieces);
        let check = |cell, blocked: Exit<'a>| {
            blocked.unless(l.is_inside(cell) | l.has_outside(&self.sink));
            let cell = self.landed(cell);
            let is_solid = l.has_position(&self.solid, cell);
            blocked.when(onto.map_or(is_solid, |onto| {
                is_solid.and(|| !l.has_position(onto, cell))
            }));
        };
        if pieces.is_point(piece) {
            return check(corner, blocked);
        }
        let places = Vec::from_iter([&*self.solid, &self.sink].into_iter().chain(onto));
        let is_barred = |cell| l.b.exits(|barred| check(cell, barred));
        blocked.when(l.some_cell_of(
            pieces,
            (piece, corner),
            (&places, onto.is_none().then_some(Sought::Terrain)),
            &is_barred,
        ));
    }

    fn step(
        &self,
        to: Position<'a>,
        dir: Position<'a>,
        stays: Int<'a>,
        is_sunk: Int<'a>,
        pushable: Option<&Value<'a>>,
    ) {
        let (turns, mover) = (self.turns, self.scope.mover);
        let (l, b) = (turns.l, turns.l.b);
        b.block(|blocked| {
            let pushed = pushable.map(|_| self.none_pushed());
            let (landing, ()) = b.capture(|| {
                let list = pushed.map(|pushed| pushed.list());
                let others = |put: &dyn Fn(Piece<'a>, Position<'a>)| {
                    l.each(list.as_ref().expect("it pushes"), &Type::Piece, &|piece| {
                        let from = l.piece_position(self.scope.state(), piece.piece());
                        put(piece.piece(), self.landed(self.ahead(from, dir)));
                    });
                };
                let scope = Scope {
                    to: self.landed(to),
                    dir,
                    steps: !stays,
                    pushed: list.clone().unwrap_or_else(List::empty),
                    ..self.scope.clone()
                };
                self.stop(scope, list.as_ref().map(|_| &others as Shifts));
            });
            b.unless(stays, || {
                blocked.when(is_sunk);
                if let Some((closed, cell)) = turns
                    .closed
                    .as_ref()
                    .zip(to.cell)
                    .filter(|_| !l.may_fail(&landing))
                {
                    if closed.require_open(cell, blocked) {
                        return;
                    }
                    return self.check_terrain(
                        mover,
                        self.landed(to),
                        self.onto.as_deref(),
                        blocked,
                    );
                }
                // Of a jump, only the corner is known to be on the board.
                let is_sure = turns.layout.pieces.is_point(mover)
                    || !matches!(self.rule.geometry, Geometry::Goto(_));
                let corner = if is_sure {
                    to
                } else {
                    Position::free(to.coordinates)
                };
                self.check_terrain(mover, corner, self.onto.as_deref(), blocked);
                self.check_pieces(self.landed(corner), dir, pushable.zip(pushed), blocked);
            });
            b.append(landing);
        });
    }

    /// Takes `refused` unless `onto` lets the motion end here.
    pub fn check_onto(&self, scope: &Scope<'a>, refused: Exit<'a>) {
        let l = self.turns.l;
        if let Some(onto) = &self.onto {
            let test = |cell| refused.unless(l.has_position(onto, cell));
            l.each_cell_of(&self.turns.layout.pieces, scope.mover, scope.to, &test);
        }
    }

    /// Ends the motion, if it may end here.
    pub fn stop(&self, scope: Scope<'a>, others: Option<Shifts<'_, 'a>>) {
        self.turns.l.b.block(|refused| {
            self.check_onto(&scope, refused);
            (self.visit)(&Landing {
                scope,
                has_mover: true,
                others,
                asked_guards: self.asked_guards,
            });
        });
    }
}
