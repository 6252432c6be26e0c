//! How the rules tell one cell from another, where none reads where a move began.
//!
//! Cells that agree in every *feature* are alike in every layer, but for those that the layer
//! *singles out*, as `board[here] == reached + 1` does.

use crate::diagnostic::Span;
use crate::rules::{
    Always, BinaryOp, Comparison, Context, EffectKind, Event, Expr, ExprKind, Game, Geometry, Grid,
    Move, Movers, Rules, Type,
};

use super::Reader;

/// An expression, and how many locals there are around it. It reads none of them.
pub type Scoped<'r> = (&'r Expr, usize);

#[derive(Default)]
pub struct CellTests<'r> {
    /// Each reads nothing but the cell, and is a truth, a number or a char.
    pub features: Vec<Scoped<'r>>,
    /// Fixed places that the cell is looked for in.
    pub places: Vec<Scoped<'r>>,
    /// Places that depend on the layer.
    pub singled: Vec<Scoped<'r>>,
}

/// What is wrong with a clause, and the clause.
pub type Refusal = (&'static str, Span);

struct Finder<'f, 'r> {
    rules: &'r Rules,
    reader: &'f Reader<'r>,
    tests: CellTests<'r>,
    /// The variables that may have changed since the turn began.
    changed: Vec<usize>,
}

const OTHER_CELL: &str = "this reads a cell in a way that differs from layer to layer";

fn changed_variable(kind: &EffectKind) -> Option<usize> {
    use EffectKind::*;
    match *kind {
        Assign(to, _) | Insert(to, _) | Remove(to, _) | InsertAll(to, _) | RemoveAll(to, _) => {
            Some(to)
        }
        _ => None,
    }
}

impl<'r> Finder<'_, 'r> {
    /// It reads the variables at most.
    fn is_of_layer(&self, (expr, locals): Scoped<'r>) -> bool {
        let reads = self.reader.of(expr);
        reads.context_count() == 0
            && reads.outer_locals(locals).next().is_none()
            && !self.rules.reads_pieces(expr)
    }

    fn place(&mut self, place: Scoped<'r>) -> Result<(), Refusal> {
        let is_stale = |&variable: &usize| place.0.reads_variable(self.rules, variable);
        if !self.is_of_layer(place) || self.changed.iter().any(is_stale) {
            return Err((OTHER_CELL, place.0.span));
        }
        match self.rules.reads_variables(place.0) {
            true => self.tests.singled.push(place),
            false => self.tests.places.push(place),
        }
        Ok(())
    }

    /// The place, if the expression asks whether the cell is in one.
    fn tested_place(expr: &'r Expr) -> Option<&'r Expr> {
        use Context::{From, Here, To};
        let is_cell = |it: &Expr| matches!(it.kind, ExprKind::Context(Here | From | To));
        let is_held =
            |it: &Expr| matches!(&it.kind, ExprKind::Lookup(Grid::Board, at) if is_cell(at));
        let ExprKind::Binary(op, a, b) = &expr.kind else {
            return None;
        };
        let is_subject = |it: &Expr| is_cell(it) || is_held(it);
        match op {
            BinaryOp::Compare(Comparison::Equal | Comparison::NotEqual) if is_subject(b) => Some(a),
            BinaryOp::Compare(Comparison::Equal | Comparison::NotEqual) | BinaryOp::In
                if is_subject(a) =>
            {
                Some(b)
            }
            BinaryOp::On | BinaryOp::Touches if is_cell(a) => Some(b),
            _ => None,
        }
    }

    /// Every position that the expression reads is the cell.
    fn expression(&mut self, expr: &'r Expr, locals: usize) -> Result<(), Refusal> {
        let (rules, reads) = (self.rules, self.reader.of(expr));
        if !rules.reads_position(expr) {
            return Ok(());
        }
        let is_own = !rules.reads_variables(expr)
            && !reads.has(Context::Dir)
            && reads.outer_locals(locals).next().is_none();
        if is_own && matches!(expr.ty, Type::Truth | Type::Number | Type::Char) {
            self.tests.features.push((expr, locals));
            return Ok(());
        }
        match (&expr.kind, Self::tested_place(expr)) {
            (_, Some(place)) if self.is_of_layer((place, locals)) => self.place((place, locals)),
            (ExprKind::Call(function, arguments), _) if reads.size < 1000 => {
                (arguments.iter()).try_for_each(|it| self.expression(it, locals))?;
                self.expression(&rules.functions[*function].body, arguments.len())
            }
            (ExprKind::Context(_) | ExprKind::Group(_), _)
            | (ExprKind::Comprehension(_) | ExprKind::Call(..), _) => Err((OTHER_CELL, expr.span)),
            _ => (expr.children().into_iter()).try_for_each(|it| self.expression(it, locals)),
        }
    }

    fn player_move(&mut self, rule: &'r Move) -> Result<(), Refusal> {
        let (rules, locals) = (self.rules, rule.choices.len());
        let refuse = |why| Err((why, rule.geometry_span));
        let mut shaping = Vec::from_iter(rule.choices.iter().flat_map(|it| it.parts()));
        match &rule.geometry {
            Geometry::Stay => {}
            Geometry::Step { directions, .. } => shaping.push(directions),
            Geometry::Slider(slider) if slider.until_blocked || slider.condition.is_some() => {
                return refuse("this ray may not stop on every cell that it can reach");
            }
            Geometry::Slider(slider) => {
                shaping.extend(slider.length.iter().chain([&slider.directions]))
            }
            Geometry::Goto(place) => self.place((place, locals))?,
        }
        if let Some(onto) = &rule.onto {
            return Err(("this changes where a piece may go", onto.span));
        }
        if !matches!(
            &rule.movers,
            Movers::Unnamed
                | Movers::Each(Expr {
                    kind: ExprKind::Group(_),
                    ..
                })
        ) {
            return refuse("this chooses its piece");
        }
        let (stays, jumps) = (
            matches!(rule.geometry, Geometry::Stay),
            matches!(rule.geometry, Geometry::Goto(_)),
        );
        let reads_origin = |it: &&Expr| match stays {
            true => rules.reads_context(it, &[Context::Path]),
            false => rules.reads_origin(it) || jumps && rules.reads_context(it, &[Context::Dir]),
        };
        let effects = rule.effects.iter().flat_map(|effect| effect.expressions());
        let later = Vec::from_iter(rule.guards.iter().chain(&rule.cost).chain(effects));
        let reader = (shaping.into_iter().find(|it| rules.reads_position(it)))
            .or(later.iter().copied().find(reads_origin));
        if let Some(reader) = reader {
            return Err(("this reads where a move began", reader.span));
        }
        later
            .into_iter()
            .try_for_each(|it| self.expression(it, locals))
    }
}

impl<'r> CellTests<'r> {
    /// Of a game with one piece and no forced move.
    pub fn new(rules: &'r Rules, game: &'r Game) -> Result<Self, Refusal> {
        let mut finder = Finder {
            rules,
            reader: &Reader::new(rules),
            tests: Self::default(),
            changed: Vec::new(),
        };
        game.moves
            .iter()
            .try_for_each(|it| finder.player_move(it))?;
        game.goal
            .iter()
            .try_for_each(|it| finder.expression(it, 0))?;
        if let Some(reader) = rules.later_origin_reader(game) {
            return Err(("this reads where a move began", reader.span));
        }
        let of_moves = game.moves.iter().flat_map(|rule| &rule.effects);
        finder
            .changed
            .extend(of_moves.filter_map(|it| changed_variable(&it.kind)));
        for trigger in &game.triggers {
            let mut exprs = trigger.expressions();
            if let Event::Enter(Some(place)) = &trigger.event {
                finder.place((place, 0))?;
                exprs.next();
            }
            exprs.try_for_each(|it| finder.expression(it, 0))?;
            (finder.changed).extend(
                trigger
                    .effects
                    .iter()
                    .filter_map(|it| changed_variable(&it.kind)),
            );
        }
        for always in &game.always {
            match always {
                Always::Holds { condition, .. } => finder.expression(condition, 0)?,
                Always::Deadline { span, .. } => return Err(("this is a deadline", *span)),
            }
        }
        Ok(finder.tests)
    }
}
