//! Lowers a whole program: it reads each case, searches, and prints the answer.

use super::access::Resource;
use super::cases::{self, CaseLoop};
use super::forms::{Forms, Searches};
use super::prune::prune;
use crate::driver::{self, StoreKind, Wants, status};
use crate::ir::{
    Array, BufferId, Builder, FunctionId, Int, Interval, Operand, Program, Routine, Var, Width,
};
use crate::lower::data::Members;
use crate::lower::game::MOST_BITS;
use crate::lower::{CHARS, Definitions, InputReader, Lowering, Sizes};
use crate::rules::{Rules, VariableKind};

/// A program with no `Once`, and with empty bodies for the functions that it does not need.
pub struct Assembled {
    pub program: Program,
    pub entry: FunctionId,
    /// The bytes of standard input, and then a 0.
    pub input: BufferId,
    /// How far the input has been read.
    pub at: Var,
    /// The bytes for standard output.
    pub output: BufferId,
    pub board: BufferId,
    pub holds_chars: bool,
    pub text: BufferId,
    /// What was proved from the rules to shorten the search.
    pub facts: Vec<String>,
}

/// `None` if the rules are too large to lower.
pub fn assemble(rules: &Rules, forms: Forms) -> Option<Assembled> {
    let b = &Builder::default();
    let sizes = Sizes {
        narrow_totals: forms.narrow_totals,
        ..Sizes::default()
    };
    let mut l = Lowering::new(b, rules, sizes, driver::search_field);
    (l.is_plain, l.techniques) = (true, forms.techniques());
    l.inputs.board = forms.board(b, l.inputs.board);
    let answer = answer_any_case(&mut l, forms);
    let (l, output) = (&l, b.array("output", Width::U8));
    let reader = InputReader::new(l);
    let print = b.stage("print_answer", || encode(l.definitions.text, output));
    let solve = b.stage("solve_case", || {
        l.heap.keep_all();
        reader.make_blank_board();
        answer.call(&[]);
        print.call(&[]);
    });
    let reading = reader.reading();
    let mut case_loop = None;
    let entry = b.stage("run", || {
        reader.header();
        let Some(cases) = &rules.input.cases else {
            l.inputs.case.set(1);
            solve.call(&[]);
            return;
        };
        let header_size = l.heap.items.len().kept("header_size");
        let forget = b.stage("forget_case", || l.heap.items.resize(header_size));
        let read = reader.each_case(cases, forget, solve);
        let inputs = l.inputs.names.iter().flatten().chain(&reading.carried);
        let buffers = [reading.bytes, reading.alphabet, output];
        case_loop = Some(CaseLoop {
            forget: forget.id,
            steps: [read.id, solve.id],
            number: l.inputs.case.var(),
            heap: l.heap.items.id,
            caches: l.definitions.caches(),
            never_reset: (inputs.map(|it| Resource::Var(it.var())))
                .chain(buffers.map(|it| Resource::Buffer(it.id)))
                .collect(),
        });
    });
    if l.is_vast() {
        return None;
    }
    let mut program = b.finish();
    #[cfg(any(test, debug_assertions))]
    crate::ir::verify(&program).expect("the program is well formed");
    name_parts_of_inputs(l, &mut program);
    // A fact with a flag holds only for some inputs.
    let facts = l
        .notes
        .take()
        .used
        .into_iter()
        .filter(|it| it.flag.is_none());
    let forget = case_loop.as_ref().map(|it| it.forget);
    prune(&mut program, entry.id, output.id, forget);
    cases::resolve(&mut program, entry.id, case_loop.as_ref());
    prune(&mut program, entry.id, output.id, None);
    Some(Assembled {
        program,
        entry: entry.id,
        input: reading.bytes.id,
        at: reading.at.var(),
        output: output.id,
        board: l.inputs.board.cells.id,
        holds_chars: l.inputs.board.range == CHARS,
        text: l.definitions.text.id,
        facts: facts.map(|it| it.fact).collect(),
    })
}

/// Writes a stage that leaves the answer in `Definitions::text`.
fn answer_any_case<'a>(l: &mut Lowering<'a>, forms: Forms) -> Routine<'a> {
    let (b, is_general) = (l.b, forms.searches == Searches::General);
    let answer = |l: &Lowering<'a>, name: &'static str| {
        b.stage(name, || {
            let wants = Wants::for_text_alone(l.rules);
            let store = is_general.then_some(StoreKind::Hashed);
            let searched = driver::search(l, &l.rules.game, &l.fixed_scope(), wants, store);
            l.print_answer(searched.outputs.status.is(status::SOLVED));
        })
    };
    let (test, are_small) = b.capture(|| are_subsets_small(l));
    if is_general || are_small.constant().is_some() {
        return answer(l, "find_answer");
    }
    l.sizes.small_subsets = true;
    let small = answer(l, "find_answer_with_small_subsets");
    // What has been lowered may depend on how a state is held.
    let text = l.definitions.text;
    l.definitions = Definitions::new(b);
    (l.definitions.text, l.sizes.small_subsets) = (text, false);
    let large = answer(l, "find_answer_with_large_subsets");
    b.stage("find_answer", || {
        b.append(test);
        b.branch(are_small, || _ = small.call(&[]), || _ = large.call(&[]));
    })
}

fn are_subsets_small<'a>(l: &Lowering<'a>) -> Int<'a> {
    (l.rules.game.variables.iter()).fold(l.int(1), |all, variable| {
        let VariableKind::Subset { values, .. } = &variable.kind else {
            return all;
        };
        let (list, item) = (l.list(values, &l.fixed_scope()), variable.ty.item());
        let members = Members::new(l, &list, item.unwrap_or(&variable.ty), &variable.name);
        all & members.len.le(MOST_BITS)
    })
}

/// Adds the text and a newline to the output, in UTF-8.
fn encode<'a>(text: Array<'a>, output: Array<'a>) {
    let b = text.builder();
    text.holding(CHARS).each(|letter| {
        let wide = || {
            let more = (letter.gt(0x7ff) + letter.gt(0xffff) + 1).named("more");
            output.push((b.int(0x7f80) >> more) & 0xff | (letter >> (more * 6)));
            b.count(0, more, |index| {
                let rest = (more - 1 - index).within(Interval::new(0, 2));
                output.push((letter >> (rest * 6)) & 0x3f | 0x80);
            });
        };
        b.branch(letter.named("letter").lt(128), || output.push(letter), wide);
    });
    output.push(i64::from(b'\n'));
}

/// A list or a grid is several integers, which would all have its name.
fn name_parts_of_inputs(l: &Lowering, program: &mut Program) {
    for flat in &l.inputs.names {
        let parts: &[&str] = match flat.len() {
            2 => &["start", "count"],
            4 => &["start", "floors", "height", "width"],
            _ => &[],
        };
        for (var, part) in flat
            .iter()
            .filter_map(|&it| Operand::from(it).var())
            .zip(parts)
        {
            let name = &mut program.variables[var.index()].name;
            *name = format!("{name}_{part}").into();
        }
    }
}
