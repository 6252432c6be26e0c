//! Whether two expressions are written alike.

use std::mem::discriminant;

use super::{Expr, ExprKind};

impl Expr {
    /// If so, they have one value wherever both stand in one scope. Loops are never alike.
    pub fn is_like(&self, other: &Self) -> bool {
        use ExprKind::*;
        let is_same_kind = match (&self.kind, &other.kind) {
            (Number(a), Number(b)) => a == b,
            (Char(a), Char(b)) => a == b,
            (Truth(a), Truth(b)) => a == b,
            (Direction(a), Direction(b)) => a == b,
            (Builtin(a), Builtin(b)) => a == b,
            (Context(a), Context(b)) => a == b,
            (Binary(a, ..), Binary(b, ..)) => a == b,
            (Lookup(a, _), Lookup(b, _)) => a == b,
            (Property(_, a), Property(_, b)) => a == b,
            (Apply(a, _), Apply(b, _)) => a == b,
            (Fold { fold: a, .. }, Fold { fold: b, .. }) => a == b,
            (Symbol(a), Symbol(b))
            | (Input(a), Input(b))
            | (Constant(a), Constant(b))
            | (Tile(a), Tile(b))
            | (Group(a), Group(b))
            | (Variable(a), Variable(b))
            | (Local(a), Local(b))
            | (Table(a), Table(b))
            | (Slot(a, _), Slot(b, _))
            | (Entry(a, _), Entry(b, _))
            | (Call(a, _), Call(b, _)) => a == b,
            (
                own @ (Position(_) | List(_) | Range(..) | Negate(_) | Not(_) | If(..) | Index(..)),
                theirs,
            ) => discriminant(own) == discriminant(theirs),
            _ => false,
        };
        let (own, theirs) = (self.children(), other.children());
        is_same_kind
            && own.len() == theirs.len()
            && own.iter().zip(theirs).all(|(a, b)| a.is_like(b))
    }
}
