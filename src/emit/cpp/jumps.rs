//! Turns gotos into `break`, `continue`, `return` and nested `if`s, where those mean the same.

use super::tree::{Expr, Kind, Op, Stmt};
use crate::ir::Label;

/// Compilers limit how deep braces nest, and readers more so.
const MOST_DEPTH: usize = 16;
const MOST_PARTS_OF_CONDITION: usize = 20;

/// The labels that each of C++'s jumps leads to from here.
#[derive(Clone, Default)]
struct Ways {
    breaks: Vec<Label>,
    continues: Vec<Label>,
    returns: Vec<Label>,
    /// Those that the end of this body leads to, and the jump that it is the same as.
    ends: Vec<Label>,
    end: Option<Kind>,
    depth: usize,
}

pub fn simplify_jumps(body: &mut Vec<Stmt>, has_results: bool) {
    let end = (!has_results).then_some(Kind::Return);
    simplify(
        body,
        &Ways {
            end,
            ..Ways::default()
        },
    );
}

impl Ways {
    fn jump_to(&self, label: Label) -> Kind {
        match () {
            () if self.continues.contains(&label) => Kind::Continue,
            () if self.breaks.contains(&label) => Kind::Break,
            () if self.returns.contains(&label) => Kind::Return,
            () => Kind::Goto(label),
        }
    }

    fn is_end(&self, jump: &Stmt) -> bool {
        match jump.kind {
            Kind::Goto(label) => self.ends.contains(&label),
            _ => jump.exprs.is_empty() && self.end.as_ref() == Some(&jump.kind),
        }
    }

    /// For the bodies of a statement that `next` follows.
    fn before(&self, next: Option<&Stmt>) -> Self {
        let mut inner = self.clone();
        inner.depth += 1;
        if let Some(next) = next.filter(|it| !self.is_end(it)) {
            let is_plain_jump = matches!(next.kind, Kind::Break | Kind::Continue | Kind::Return)
                && next.exprs.is_empty();
            inner.end = is_plain_jump.then(|| next.kind.clone());
            inner.ends = match next.kind {
                Kind::Goto(label) => vec![label],
                _ => Vec::new(),
            };
        }
        inner
    }

    fn entering(mut self, statement: &Stmt) -> Self {
        let (Kind::Block(label) | Kind::Loop(label) | Kind::Count(label, _)) = statement.kind
        else {
            return self;
        };
        self.ends.push(label);
        match self.end {
            Some(Kind::Return) => self.returns.push(label),
            Some(Kind::Continue) => self.continues.push(label),
            Some(Kind::Break) => self.breaks.push(label),
            _ => {}
        }
        if statement.is_loop() {
            self.breaks = std::mem::take(&mut self.ends);
            (self.continues, self.end) = (Vec::new(), Some(Kind::Continue));
        }
        self
    }
}

fn simplify(body: &mut Vec<Stmt>, ways: &Ways) {
    // The next statement stands last.
    let mut rest: Vec<_> = std::mem::take(body).into_iter().rev().collect();
    while let Some(mut statement) = rest.pop() {
        if let (Kind::If, Some(Op::Constant(known))) =
            (&statement.kind, statement.exprs.first().map(|it| it.op))
        {
            rest.extend(
                statement
                    .bodies
                    .swap_remove(usize::from(known == 0))
                    .into_iter()
                    .rev(),
            );
            continue;
        }
        if ways.is_end(&statement) {
            return;
        }
        if let Kind::Goto(label) = statement.kind {
            statement.kind = ways.jump_to(label);
        }
        let leaves = |branch: &[Stmt]| {
            branch.last().is_some_and(|last| {
                matches!(last.kind, Kind::Goto(label) if ways.is_end(last) && ways.jump_to(label) == last.kind)
            })
        };
        if statement.kind == Kind::If
            && ways.depth < MOST_DEPTH
            && let Some(leaving) = statement.bodies.iter().position(|it| leaves(it))
        {
            statement.bodies[1 - leaving].extend(rest.drain(..).rev());
        }
        let inner = ways.before(rest.last()).entering(&statement);
        (statement.bodies.iter_mut()).for_each(|it| simplify(it, &inner));
        match statement.kind {
            Kind::Block(_) if statement.used_label().is_none() => {
                body.append(&mut statement.bodies[0])
            }
            Kind::If => tidy_if(statement, body),
            Kind::Loop(_) => body.push(with_condition(statement)),
            _ => body.push(statement),
        }
        if body.last().is_some_and(Stmt::is_jump) {
            return;
        }
    }
}

fn tidy_if(mut statement: Stmt, body: &mut Vec<Stmt>) {
    let jumps = |branch: &[Stmt]| branch.last().is_some_and(Stmt::is_jump);
    let [then, otherwise] = &statement.bodies[..] else {
        unreachable!("it has two bodies")
    };
    if then.is_empty() || jumps(otherwise) && !jumps(then) {
        statement.bodies.swap(0, 1);
        statement.exprs = vec![statement.exprs.remove(0).negated()];
    }
    let after = match jumps(&statement.bodies[0]) {
        true => std::mem::take(&mut statement.bodies[1]),
        false => Vec::new(),
    };
    if let [then, otherwise] = &mut statement.bodies[..]
        && let ([inner], []) = (&mut then[..], &otherwise[..])
        && inner.kind == Kind::If
        && inner.bodies[1].is_empty()
        && statement.exprs[0].size() + inner.exprs[0].size() < MOST_PARTS_OF_CONDITION
    {
        let both = Expr::test("&&", statement.exprs.remove(0), inner.exprs.remove(0));
        statement = Stmt::new(Kind::If, vec![both], std::mem::take(&mut inner.bodies));
    }
    match body.last_mut() {
        Some(last)
            if only_jump(last).is_some()
                && only_jump(last) == only_jump(&statement)
                && last.exprs[0].size() + statement.exprs[0].size() < MOST_PARTS_OF_CONDITION =>
        {
            last.exprs = vec![Expr::test(
                "||",
                last.exprs.remove(0),
                statement.exprs.remove(0),
            )];
        }
        _ => body.push(statement),
    }
    body.extend(after);
}

/// The jump of an `if` that does nothing else.
fn only_jump(statement: &Stmt) -> Option<&Kind> {
    let [then, otherwise] = &statement.bodies[..] else {
        return None;
    };
    match (&then[..], &otherwise[..]) {
        ([only], []) if only.is_jump() && only.exprs.is_empty() => Some(&only.kind),
        _ => None,
    }
}

/// Makes a loop that starts with `if (c) break;` a `while (!c)`.
fn with_condition(mut repeated: Stmt) -> Stmt {
    if let Some(first) = repeated.bodies[0].first()
        && repeated.exprs.is_empty()
        && only_jump(first) == Some(&Kind::Break)
    {
        repeated.exprs = vec![repeated.bodies[0].remove(0).exprs.remove(0).negated()];
    }
    repeated
}
