//! What a slider's clauses say of its ray as a whole.

use crate::rules::{
    BinaryOp, Comparison, Comprehension, Context, Event, Expr, ExprKind, Fold, Game, Geometry,
    Move, Rules, Slider, Type,
};

/// A ray that is never longer is walked faster than it is skipped.
const SHORT: i64 = 5;

/// A guard that, once it fails, fails at every later stop, or one that holds from some stop on.
#[derive(Clone, Copy)]
pub enum RayLimit<'r> {
    /// The steps are at most this number plus that.
    Longest(&'r Expr, i64),
    Shortest(&'r Expr, i64),
    /// The item has this truth for each cell of the path.
    Each(&'r Comprehension, bool),
    /// Each cell of the path is in the place, or with `false`, none is.
    Within(&'r Expr, bool),
}

/// The guards that are limits of the ray, and need not be asked at its stops.
#[derive(Default)]
pub struct RayLimits<'r> {
    pub limits: Vec<RayLimit<'r>>,
    /// They are the guards from those asked early to just before this one.
    pub end: usize,
}

fn is_path(expr: &Expr) -> bool {
    matches!(expr.kind, ExprKind::Context(Context::Path))
}

fn counts_path(expr: &Expr) -> bool {
    matches!(&expr.kind, ExprKind::Fold { fold: Fold::Count, items, otherwise: None } if is_path(items))
}

impl Move {
    /// It is a slider whose ray may have many stops.
    pub fn may_slide_far(&self) -> bool {
        let is_short = |length: &Expr| match &length.kind {
            ExprKind::Range(_, high) => matches!(high.kind, ExprKind::Number(..=SHORT)),
            kind => matches!(kind, ExprKind::List(_)) || length.ty == Type::Number,
        };
        matches!(&self.geometry, Geometry::Slider(it) if !it.length.as_ref().is_some_and(is_short))
    }
}

impl<'r> RayLimit<'r> {
    pub fn expressions(self) -> Vec<&'r Expr> {
        match self {
            Self::Longest(expr, _) | Self::Shortest(expr, _) | Self::Within(expr, _) => vec![expr],
            Self::Each(parts, _) => per_cell(parts).collect(),
        }
    }
}

/// What a comprehension over the path works out for one cell.
fn per_cell(parts: &Comprehension) -> impl Iterator<Item = &Expr> {
    parts.generators[0].filter.iter().chain([&parts.item])
}

impl Rules {
    fn is_same_at_each_stop(&self, expr: &Expr) -> bool {
        !self.reads_context(expr, &[Context::To, Context::Path])
    }

    /// The comprehension, if it goes once along the path, and does the same wherever that ends.
    fn along_path<'r>(&self, items: &'r Expr) -> Option<&'r Comprehension> {
        let ExprKind::Comprehension(parts) = &items.kind else {
            return None;
        };
        let is_along = matches!(&parts.generators[..], [only] if is_path(&only.source));
        (is_along && per_cell(parts).all(|it| self.is_same_at_each_stop(it))).then_some(&**parts)
    }

    fn ray_limit<'r>(&self, guard: &'r Expr, truth: bool) -> Option<RayLimit<'r>> {
        use Comparison::*;
        match &guard.kind {
            ExprKind::Not(inner) => self.ray_limit(inner, !truth),
            ExprKind::Fold {
                fold,
                items,
                otherwise: None,
            } if *fold == if truth { Fold::All } else { Fold::Some } => {
                Some(RayLimit::Each(self.along_path(items)?, truth))
            }
            ExprKind::Binary(op @ (BinaryOp::On | BinaryOp::Touches), path, place) => {
                let is_of_each = is_path(path) && (*op == BinaryOp::On) == truth;
                (is_of_each && self.is_same_at_each_stop(place))
                    .then_some(RayLimit::Within(place, truth))
            }
            ExprKind::Binary(BinaryOp::Compare(order), a, b) if truth => {
                let (is_left, bound) = (counts_path(a), if counts_path(a) { b } else { a });
                if !(is_left || counts_path(b)) || !self.is_same_at_each_stop(bound) {
                    return None;
                }
                match (order, is_left) {
                    (LessOrEqual, true) | (GreaterOrEqual, false) => {
                        Some(RayLimit::Longest(bound, 0))
                    }
                    (Less, true) | (Greater, false) => Some(RayLimit::Longest(bound, -1)),
                    (GreaterOrEqual, true) | (LessOrEqual, false) => {
                        Some(RayLimit::Shortest(bound, 0))
                    }
                    (Greater, true) | (Less, false) => Some(RayLimit::Shortest(bound, 1)),
                    (Equal | NotEqual, _) => None,
                }
            }
            _ => None,
        }
    }

    /// The first `asked` guards are known to hold.
    pub fn ray_limits<'r>(&self, rule: &'r Move, slider: &Slider, asked: usize) -> RayLimits<'r> {
        let mut found = RayLimits {
            limits: Vec::new(),
            end: asked,
        };
        // The farthest stop is chosen before any guard, and a `while` may fail beyond a limit.
        if slider.until_blocked || slider.condition.is_some() {
            return found;
        }
        for guard in &rule.guards[asked..] {
            let limits = guard.conjuncts().into_iter();
            let limits: Option<Vec<_>> = limits.map(|it| self.ray_limit(it, true)).collect();
            let Some(limits) = limits else { break };
            found.limits.extend(limits);
            found.end += 1;
        }
        found
    }

    /// A clause by which two rays that enter a cell the same way may yet fare differently there.
    /// How far each may go does not count.
    pub fn ray_origin_reader<'r>(
        &self,
        game: &'r Game,
        rule: &'r Move,
        slider: &'r Slider,
        limits: &RayLimits<'r>,
    ) -> Option<&'r Expr> {
        let of_cells = (limits.limits.iter())
            .filter(|limit| matches!(limit, RayLimit::Each(..) | RayLimit::Within(..)));
        let own = (rule.guards[limits.end..].iter())
            .chain([&slider.directions])
            .chain(rule.onto.iter().chain(&rule.cost))
            .chain(rule.effects.iter().flat_map(|effect| effect.expressions()))
            .chain(of_cells.flat_map(|limit| limit.expressions()));
        let while_reads_origin = |condition: &&Expr| {
            self.reads_pieces(condition)
                || self.reads_context(condition, &[Context::From, Context::To, Context::Path])
        };
        ({ own }.find(|it| self.reads_origin(it)))
            .or(slider.condition.as_ref().filter(while_reads_origin))
            .or_else(|| self.later_origin_reader(game))
    }

    /// A rule that follows any move, and reads where that began.
    pub fn later_origin_reader<'r>(&self, game: &'r Game) -> Option<&'r Expr> {
        let entering = (game.triggers.iter()).filter(|rule| matches!(rule.event, Event::Enter(_)));
        let mut forced = game.then_rules.iter().flat_map(Move::expressions);
        (entering.flat_map(|rule| rule.expressions()))
            .find(|it| self.reads_context(it, &[Context::From]))
            .or_else(|| forced.find(|it| self.reads_context(it, &[Context::Played])))
    }

    /// Each `sum` and `count` along the path in a move's clauses, and how many locals it sees.
    pub fn path_sums<'r>(
        &'r self,
        rule: &'r Move,
        locals: usize,
    ) -> Vec<(&'r Expr, &'r Comprehension, usize)> {
        let effects = (rule.effects.iter()).filter(|effect| {
            use crate::rules::EffectKind::{WriteCell, WriteSlot};
            !matches!(effect.kind, WriteCell(_) | WriteSlot(..))
        });
        let clauses = (rule.guards.iter().chain(&rule.cost))
            .chain(effects.flat_map(|effect| effect.expressions()));
        let mut pending: Vec<_> = clauses.map(|it| (it, locals)).collect();
        let (mut called, mut sums) = (vec![false; self.functions.len()], Vec::new());
        while let Some((expr, locals)) = pending.pop() {
            match &expr.kind {
                ExprKind::Fold {
                    fold: Fold::Sum | Fold::Count,
                    items,
                    otherwise: None,
                } => sums.extend(self.along_path(items).map(|parts| (expr, parts, locals))),
                ExprKind::Call(function, arguments) if arguments.is_empty() => {
                    if !std::mem::replace(&mut called[*function], true) {
                        pending.push((&self.functions[*function].body, 0));
                    }
                }
                ExprKind::Comprehension(_) => {}
                _ => pending.extend(expr.children().into_iter().map(|it| (it, locals))),
            }
        }
        sums
    }
}
