//! Makes each case a run of its own. The IR takes a run to start from zeros, and `Once` to count
//! from there; here both become plain statements. What depends on no case is worked out only once.

use hashbrown::HashSet;

use super::access::{Access, Resource};
use super::prune::bodies_mut;
use crate::ir::{
    BufferId, FunctionId, Interval, Operand, Program, Statement, Term, Var, Variable,
    each_statement,
};

pub struct CaseLoop {
    /// Runs before each case. The resets are added to it.
    pub forget: FunctionId,
    /// Each runs once for each case.
    pub steps: [FunctionId; 2],
    pub number: Var,
    /// What the header has put there stays as it is.
    pub heap: BufferId,
    /// Functions that change nothing but what they remember of their results.
    pub caches: Vec<FunctionId>,
    pub never_reset: HashSet<Resource>,
}

pub fn resolve(program: &mut Program, entry: FunctionId, cases: Option<&CaseLoop>) {
    drop_repeated(program, entry, cases.is_some());
    let (per_case, mut changing) = match cases {
        Some(cases) => find_changing(program, cases),
        None => (vec![false; program.functions.len()], HashSet::new()),
    };
    let mut flags = vec![None; program.functions.len()];
    for index in needing_flags(program, entry, cases, &per_case) {
        let (flag, function) = (
            Var(program.variables.len() as u32),
            &mut program.functions[index],
        );
        program.variables.push(Variable {
            name: format!("did_{}", function.name).into(),
            is_global: true,
            is_mutable: true,
            range: Interval::TRUTH,
        });
        function
            .body
            .insert(0, Statement::Let(flag, Term::Copy(1.into())));
        changing.extend(per_case[index].then_some(Resource::Var(flag)));
        flags[index] = Some(flag);
    }
    (program.functions.iter_mut()).for_each(|it| replace_once(&mut it.body, &flags));
    if let Some(cases) = cases {
        let resets = resets(program, cases, &changing);
        program.functions[cases.forget.index()].body.extend(resets);
    }
}

/// Drops each `Once` that is sure to come after another of the same function.
fn drop_repeated(program: &mut Program, entry: FunctionId, has_cases: bool) {
    type Done = HashSet<FunctionId>;
    struct Walk {
        /// For each function, what it is sure to have done when it ends; and when it begins.
        after: Vec<Done>,
        before: Vec<Option<Done>>,
        loops_forget: bool,
    }
    impl Walk {
        /// Gives what is done at the end. No break leaves a function's own body.
        fn body(&mut self, body: &mut Vec<Statement>, mut done: Done) -> Done {
            body.retain_mut(|statement| {
                if matches!(statement, Statement::Once(id) if done.contains(id)) {
                    return false;
                }
                if self.loops_forget && matches!(statement, Statement::Loop(_)) {
                    done.clear();
                }
                for inner in bodies_mut(statement) {
                    self.body(inner, done.clone());
                }
                if let Some(callee) = statement.callee() {
                    let before = self.before[callee.index()].get_or_insert_with(|| done.clone());
                    before.retain(|it| done.contains(it));
                    done.extend(&self.after[callee.index()]);
                    done.extend(matches!(statement, Statement::Once(_)).then_some(callee));
                }
                true
            });
            done
        }
    }
    let count = program.functions.len();
    let mut walk = Walk {
        after: vec![Done::new(); count],
        before: vec![None; count],
        loops_forget: false,
    };
    for (index, function) in program.functions.iter_mut().enumerate() {
        walk.loops_forget = has_cases && index == entry.index();
        walk.after[index] = walk.body(&mut function.body, Done::new());
    }
    walk.before.fill(None);
    for (index, function) in program.functions.iter_mut().enumerate().rev() {
        walk.loops_forget = has_cases && index == entry.index();
        let done = walk.before[index].take().unwrap_or_default();
        walk.body(&mut function.body, done);
    }
}

/// Which functions must start afresh for each case, and all that a case may change.
fn find_changing(program: &Program, cases: &CaseLoop) -> (Vec<bool>, HashSet<Resource>) {
    let mut may_last = vec![false; program.functions.len()];
    (cases.caches.iter()).for_each(|id| may_last[id.index()] = true);
    let mut is_called = may_last.clone();
    for function in &program.functions {
        each_statement(&function.body, &mut |statement| match statement {
            Statement::Once(id) => may_last[id.index()] = true,
            Statement::Call(id, ..) => is_called[id.index()] = true,
            _ => {}
        });
    }
    for (index, may_last) in may_last.iter_mut().enumerate() {
        *may_last &= !is_called[index] || cases.caches.iter().any(|id| id.index() == index);
    }
    let own = Access::of_functions(program, |callee| !may_last[callee]);
    let whole = Access::of_functions(program, |_| true);
    let heap = Resource::Buffer(cases.heap);
    let mut changing: HashSet<_> = HashSet::from([Resource::Var(cases.number), heap]);
    (cases.steps.iter()).for_each(|id| changing.extend(&own[id.index()].writes));
    let mut per_case = vec![false; may_last.len()];
    let is_changing = |access: &Access, changing: &HashSet<Resource>| {
        !access.writes.is_disjoint(changing)
            || (access.reads.iter()).any(|it| *it != heap && changing.contains(it))
    };
    while let Some(index) = (0..may_last.len())
        .find(|&it| may_last[it] && !per_case[it] && is_changing(&whole[it], &changing))
    {
        per_case[index] = true;
        changing.extend(&own[index].writes);
    }
    (per_case, changing)
}

/// The functions whose `Once` may be met again before they are to run again.
fn needing_flags(
    program: &Program,
    entry: FunctionId,
    cases: Option<&CaseLoop>,
    per_case: &[bool],
) -> Vec<usize> {
    /// How often a function is asked for.
    #[derive(Clone, Copy, PartialEq, PartialOrd)]
    enum Often {
        Never,
        Once,
        EachCase,
        More,
    }
    fn count(body: &[Statement], here: Often, asked: &mut [Often], is_stage: &mut [bool]) {
        for statement in body {
            if let Some(callee) = statement.callee().map(FunctionId::index) {
                is_stage[callee] |= matches!(statement, Statement::Once(_));
                asked[callee] = if asked[callee] == Often::Never {
                    here
                } else {
                    Often::More
                };
            }
            let is_loop = matches!(statement, Statement::Loop(_));
            for inner in statement.bodies() {
                count(
                    inner,
                    if is_loop { Often::More } else { here },
                    asked,
                    is_stage,
                );
            }
        }
    }
    let mut asked = vec![Often::Never; per_case.len()];
    let (mut is_stage, mut needing) = (vec![false; per_case.len()], Vec::new());
    asked[entry.index()] = Often::Once;
    for (index, function) in program.functions.iter().enumerate().rev() {
        let is_step = cases.is_some_and(|it| it.steps.iter().any(|id| id.index() == index));
        let wanted = if per_case[index] {
            Often::EachCase
        } else {
            Often::Once
        };
        let runs = if is_step {
            Often::EachCase
        } else {
            asked[index]
        };
        if is_stage[index] && runs > wanted {
            needing.push(index);
        }
        let is_capped = is_stage[index] && runs > wanted;
        count(
            &function.body,
            if is_capped { wanted } else { runs },
            &mut asked,
            &mut is_stage,
        );
    }
    needing.reverse();
    needing
}

fn replace_once(body: &mut [Statement], flags: &[Option<Var>]) {
    for statement in body {
        (bodies_mut(statement).into_iter()).for_each(|inner| replace_once(inner, flags));
        if let Statement::Once(id) = *statement {
            let call = Statement::Call(id, Vec::new(), Vec::new());
            *statement = match flags[id.index()] {
                Some(flag) => Statement::If(Operand::Var(flag), Vec::new(), vec![call]),
                None => call,
            };
        }
    }
}

fn resets(program: &Program, cases: &CaseLoop, changing: &HashSet<Resource>) -> Vec<Statement> {
    let is_reset = |it: Resource| changing.contains(&it) && !cases.never_reset.contains(&it);
    // A variable that cannot be 0 is assigned before it is read.
    let variables = (program.variables.iter().zip((0..).map(Var))).filter(|(variable, var)| {
        *var != cases.number
            && is_reset(Resource::Var(*var))
            && Interval::only(0).is_within(variable.range)
    });
    let buffers = (0..program.buffers.len() as u32).map(BufferId);
    let buffers = buffers.filter(|&id| id != cases.heap && is_reset(Resource::Buffer(id)));
    (variables.map(|(_, var)| Statement::Let(var, Term::Copy(0.into()))))
        .chain(buffers.map(|id| Statement::Resize(id, 0.into())))
        .collect()
}
