//! Finds where to declare each local: as late and as far in as is right.

use hashbrown::HashMap;

use super::tree::{Kind, Stmt};
use crate::ir::Var;

/// A statement is known by its address, since the tree no longer changes.
#[derive(Default)]
pub struct Declarations {
    /// The variables to declare as 0 before a statement.
    before: HashMap<*const Stmt, Vec<Var>>,
    /// The assignment or the loop that declares a variable.
    within: HashMap<Var, *const Stmt>,
}

/// For each body from the outermost in, the body and one of its statements.
type Path<'t> = Vec<(*const Stmt, &'t Stmt)>;

impl Declarations {
    pub fn new(body: &[Stmt], is_local: &dyn Fn(Var) -> bool) -> Self {
        let (mut paths, mut order) = (HashMap::new(), Vec::new());
        visit(body, &mut Vec::new(), &mut |var, path| {
            if !is_local(var) {
                return;
            }
            // The way to its first use, as far as that is the way to all.
            let first: &mut Path = paths.entry(var).or_insert_with(|| {
                order.push(var);
                path.clone()
            });
            first.truncate(
                (first.iter().zip(path))
                    .take_while(|(a, b)| a.0 == b.0)
                    .count(),
            );
        });
        let mut this = Self::default();
        for var in order {
            let path = &paths[&var];
            let first = path[path.len() - 1].1;
            let is_assigned_first = assigns_first(first, var);
            if is_assigned_first && matches!(first.kind, Kind::Assign(_) | Kind::Count(..)) {
                this.within.insert(var, first);
                continue;
            }
            // It may carry a value from one trip of a loop to the next.
            let outer_loop = path.iter().map(|it| it.1).find(|it| it.is_loop());
            let place = outer_loop.filter(|_| !is_assigned_first).unwrap_or(first);
            this.before.entry(place).or_default().push(var);
        }
        this
    }

    pub fn before(&self, statement: &Stmt) -> &[Var] {
        let variables = self.before.get(&std::ptr::from_ref(statement));
        variables.map_or(&[], Vec::as_slice)
    }

    pub fn is_within(&self, var: Var, statement: &Stmt) -> bool {
        self.within.get(&var) == Some(&std::ptr::from_ref(statement))
    }
}

fn visit<'t>(body: &'t [Stmt], path: &mut Path<'t>, mention: &mut impl FnMut(Var, &Path<'t>)) {
    for statement in body {
        path.push((body.as_ptr(), statement));
        statement.each_read(|var| mention(var, path));
        statement
            .assigned()
            .iter()
            .for_each(|&var| mention(var, path));
        statement
            .bodies
            .iter()
            .for_each(|inner| visit(inner, path, mention));
        path.pop();
    }
}

/// Whether whatever comes after the statement finds the variable assigned by it, and it reads no earlier value.
fn assigns_first(statement: &Stmt, var: Var) -> bool {
    let settles = |body: &Vec<Stmt>| {
        let mentions = |it: &&Stmt| {
            let mut found = false;
            it.each(&mut |it| {
                found |=
                    it.assigned().contains(&var) || it.exprs.iter().any(|it| it.reads_of(var) > 0)
            });
            found
        };
        match body.iter().find(mentions) {
            Some(first) => assigns_first(first, var),
            None => body.last().is_some_and(Stmt::is_jump),
        }
    };
    statement.exprs.iter().all(|it| it.reads_of(var) == 0)
        && (statement.assigned().contains(&var)
            || statement.kind == Kind::If && statement.bodies.iter().all(settles))
}
