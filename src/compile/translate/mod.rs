//! Builds a [`Program`] from a model, clause by clause.

mod effects;
mod moves;

use super::displacement::Travel;
use super::formula::{Assembler, Formula};
use super::frame::{Frame, Layout, Locus, Reads};
use super::lower::{Lowerer, Lowering, Segment, Setting, Symbolic, Unlowered};
use super::program::{self, Listing, Program, Stretch};
use super::term::{NEVER, Operator, Term};
use crate::diagnostic::Fallible;
use crate::model::{Bounds, DomainKind, Model};
use crate::rules::{Always, Expr, Move};

impl Program {
    /// `None` if some rule has no form over plain integers.
    pub fn new(model: &Model) -> Fallible<Option<Self>> {
        if !super::supported::game(model.world.rules, model.game) {
            return Ok(None);
        }
        Translator::run(model, false)
    }

    /// The same rules, asked about an ordinary cell: see [`Assembler::probing`].
    pub fn probing(model: &Model) -> Fallible<Option<Self>> {
        Translator::run(model, true)
    }
}

struct Translator<'a> {
    model: &'a Model<'a>,
    lowerer: Lowerer<'a>,
    assembler: Assembler,
    /// How a lone piece has just moved, in a clause that is evaluated once it has landed.
    travel: Option<Travel>,
}

impl<'a> Translator<'a> {
    fn run(model: &'a Model<'a>, probing: bool) -> Fallible<Option<Program>> {
        Unlowered::settle(Self::new(model, probing).and_then(Self::program))
    }

    fn new(model: &'a Model<'a>, probing: bool) -> Lowering<Self> {
        let reaches_never =
            |kind: &DomainKind| matches!(kind, DomainKind::Counter(Bounds { high: NEVER, .. }));
        if model
            .domains
            .iter()
            .any(|domain| reaches_never(&domain.kind))
        {
            return Err(Unlowered::Unsupported);
        }
        let may_leave = !model.pieces.is_empty() && model.world.sink()?.has_outside();
        let lowerer = Lowerer::new(model.world, &model.domains, may_leave)?;
        let layout = Layout {
            slots: model.slot_count(),
            pieces: model.pieces.len(),
        };
        Ok(Self {
            model,
            assembler: Assembler {
                layout,
                shape: lowerer.shape,
                probing,
            },
            lowerer,
            travel: None,
        })
    }

    fn program(mut self) -> Lowering<Program> {
        let game = self.model.game;
        let mut moves = Vec::new();
        for rule in &game.moves {
            moves.extend(self.moves(rule)?);
        }
        // The `on` rules serve all moves, so they know how far the piece came only if none slides.
        self.travel = (self.model.has_lone_piece && !game.moves.iter().any(Move::slides))
            .then_some(Travel::Step);
        let triggers = game
            .triggers
            .iter()
            .map(|trigger| self.trigger(trigger))
            .collect::<Lowering<_>>()?;
        self.travel = None;
        self.lowerer.setting = self.setting(Locus::To);
        let (mut invariants, mut deadline) = (Vec::new(), None::<Term>);
        for always in &game.always {
            match always {
                Always::Holds { condition, .. } => invariants.push(self.condition(condition)?),
                Always::Deadline {
                    bound, inclusive, ..
                } => {
                    let bound = self.lowerer.clause(bound)?.scalar()?;
                    let is_never = bound.clone().binary(Operator::EQUAL, NEVER);
                    let latest = if *inclusive {
                        bound
                    } else {
                        is_never.choose(NEVER, bound.binary(Operator::SUBTRACT, 1))
                    };
                    deadline = Some(
                        deadline
                            .map_or(latest.clone(), |other| other.binary(Operator::Min, latest)),
                    );
                }
            }
        }
        let mut program = Program {
            assembler: self.assembler,
            moves,
            triggers,
            invariants,
            deadline: deadline.map(|latest| self.formula(latest)).transpose()?,
            goal: game
                .goal
                .as_ref()
                .map(|goal| self.condition(goal))
                .transpose()?,
            total_count: game.totals.len(),
            cost_total: game.cost_total,
            has_lone_piece: self.model.has_lone_piece,
        };
        let later = program::reads(program.state_terms());
        for code in &mut program.moves {
            code.reads_dir = (program::reads(code.landing_terms()) | later).any_of(Reads::DIR);
        }
        Ok(program)
    }

    /// For a clause that finds a lone piece on `locus`.
    fn setting(&self, locus: Locus) -> Setting {
        Setting {
            lone_piece: self.model.has_lone_piece.then_some(locus),
            ..Setting::default()
        }
    }

    fn formula(&self, term: Term) -> Lowering<Formula> {
        self.model.world.budget.tick(term.size())?;
        if term.is_too_large() {
            Err(Unlowered::Unsupported)
        } else if let Some(travel) = self.travel {
            Ok(self
                .assembler
                .formula(travel.restate(&term, self.model.world.rules.has_floors)))
        } else {
            Ok(self.assembler.formula(term))
        }
    }

    fn condition(&mut self, expr: &Expr) -> Lowering<Formula> {
        let term = self.lowerer.clause(expr)?.scalar()?;
        self.formula(term)
    }

    fn amount(&mut self, expr: &Expr) -> Lowering<Formula> {
        let term = self.lowerer.clause(expr)?.scalar()?;
        self.formula(term.finite())
    }

    fn listing<const N: usize>(
        &mut self,
        segments: &[Segment],
        mut parts: impl FnMut(&mut Lowerer<'a>, &Symbolic) -> Lowering<[Term; N]>,
    ) -> Lowering<Listing<N>> {
        let mut listing = Listing {
            stretches: Vec::new(),
            fixed: None,
        };
        let mut reads = Reads::NOTHING;
        for segment in segments {
            let item = self
                .lowerer
                .within(segment, |lowerer| parts(lowerer, &segment.item))?;
            if item.iter().any(Term::is_too_large) {
                return Err(Unlowered::Unsupported);
            }
            reads = reads
                | segment
                    .over
                    .as_ref()
                    .map_or(Reads::NOTHING, |over| over.binds());
            let guard = self.formula(segment.guard.clone())?;
            let passes = segment
                .over
                .as_ref()
                .map(|over| self.assembler.passes(over, &segment.guard));
            listing.stretches.push(Stretch {
                passes,
                guard,
                item: item.map(|part| self.assembler.formula(part)),
            });
        }
        if program::reads(listing.terms()).only(reads) && !listing.follows_path() {
            let mut frame = Frame::new(self.assembler.layout);
            let items = listing.items(&mut frame, &mut Vec::new()).to_vec();
            if !frame.faulted {
                listing = Listing {
                    stretches: Vec::new(),
                    fixed: Some(items),
                };
            }
        }
        Ok(listing)
    }
}
