//! Generated and shrunk inputs keep their limits, whatever form those take.

mod forms;

use std::time::{Duration, Instant};

use hashbrown::HashSet;

use super::generate::Plan;
use super::{Limits, Trial, Trials, shrink};
use crate::budget::Budget;
use crate::check::check;
use crate::search::Engine;
use forms::{COUNT, FORMS, WALK};

fn source((input, rules, limits): (&str, &str, &str)) -> String {
    format!("input {{\n{input}\n}}\n{rules}\nlimits {{\n{limits}\n}}").replace(';', "\n")
}

fn with_limits<T>(source: &str, test: impl FnOnce(&Limits) -> T) -> T {
    let (checked, budget) = (check(source), Budget::default());
    let rules = checked
        .rules
        .unwrap_or_else(|| panic!("{source}\n{:?}", checked.diagnostics));
    test(&Limits::new(&rules, source.len(), &budget, Engine::Auto).unwrap())
}

/// How many distinct inputs a few small scales give. Each must be within the limits.
fn valid_inputs(source: &str, seeds: u64) -> usize {
    with_limits(source, |limits| {
        let plan = Plan::new(limits).unwrap();
        let inputs = (0..seeds).map(|seed| {
            let (_, input) = limits
                .sample(&plan, seed, seed % 6)
                .unwrap_or_else(|failure| panic!("{source}\n{failure:?}"));
            assert!(
                limits.validate(&input).unwrap().is_none(),
                "{source}\n{input}"
            );
            input
        });
        inputs.collect::<HashSet<_>>().len()
    })
}

#[test]
fn every_form_of_limit_is_met() {
    for &form in FORMS {
        assert!(valid_inputs(&source(form), 12) >= 3, "{form:?}");
    }
}

#[test]
fn the_gallery_s_limits_are_met() {
    let gallery = walkdir::WalkDir::new(concat!(env!("CARGO_MANIFEST_DIR"), "/puzzles"));
    let sources = gallery
        .into_iter()
        .filter_map(|entry| std::fs::read_to_string(entry.unwrap().path()).ok());
    let tested = sources
        .filter(|source| source.contains("\nlimits {"))
        .map(|source| valid_inputs(&source, 2));
    assert!(tested.count() > 40);
}

/// Shrinks the first input of some length that `fails`.
fn shrunk(form: (&str, &str, &str), fails: impl Fn(&str) -> bool) -> String {
    with_limits(&source(form), |limits| {
        let plan = Plan::new(limits).unwrap();
        let mut samples = (0..).map(|seed| limits.sample(&plan, seed, 5).unwrap());
        let (sample, input) = samples
            .find(|(_, input)| input.len() > 20 && fails(input))
            .unwrap();
        let trial = Trial::solve(limits, sample, input).unwrap();
        let mut test = |trial: &Trial| {
            assert!(
                limits.validate(&trial.input).unwrap().is_none(),
                "{}",
                trial.input
            );
            fails(&trial.input).then_some(())
        };
        let deadline = Instant::now() + Duration::from_secs(600);
        shrink(limits, trial, (), deadline, &mut test)
            .unwrap()
            .0
            .input
    })
}

#[test]
fn shrinking_reaches_the_least_input() {
    let cases = [
        (
            "N; board numbers N by N",
            "N in 1..9; board holds 1..N*N once",
            "",
            "1\n1\n",
        ),
        (
            "N M; board chars N by M",
            "N in 1..9; M in 1..9; board holds ['.', '#']; board holds 'S' once; edge on '#'",
            "",
            "3 3\n###\n#S#\n###\n",
        ),
        (
            "T; cases T { N; board digits N by N }",
            "T in 1..9; N in 1..6; board holds 0..7",
            "7",
            "1\n1\n7\n",
        ),
        (
            "cases until [0] { N; board digits N by N }",
            "N in 0..6",
            "8",
            "1\n8\n0\n",
        ),
        ("board chars", "board holds ['.', 'x']", "xx", "xx\n"),
        (
            "L R C; board digits L by R by C; r",
            "L in 1..4; R in 1..4; C in 1..4; r in 1..R",
            "9",
            "1 1 1\n9\n1\n",
        ),
    ];
    for (input, limits, needle, least) in cases {
        assert_eq!(
            shrunk((input, WALK, limits), |text| text.contains(needle)),
            least
        );
    }
    let records = (
        "N; rs = records N { a b }",
        COUNT,
        "N in 1..9; all(r.a in 2..9 and r.b in -9..9 for r in rs)",
    );
    assert_eq!(shrunk(records, |text| text.contains('-')), "1\n2 -1\n");
}

#[test]
fn lists_words_and_graphs_shrink() {
    for (input, limits, needle, least) in [
        (
            "P = numbers until end",
            "count(P) in 1..99; all(x in -9..9 for x in P)",
            "-",
            "-1\n",
        ),
        (
            "N; P = numbers N",
            "N in 1..30; sorted(P) == 1..N",
            "\n2 ",
            "2\n2 1\n",
        ),
        (
            "w = word",
            "count(w) in 1..99; all(c in 'a'..'c' for c in w)",
            "cb",
            "cb\n",
        ),
        (
            "N; ws = words N",
            "N in 1..9; all(c in 'a'..'c' for w in ws for c in w)",
            "c",
            "1\nc\n",
        ),
        (
            "M; ps = records M { T xs = digits T }",
            "M in 1..9; all(p.T in 1..9 for p in ps)",
            " 9",
            "1\n1 9\n",
        ),
        (
            "H W; g = digits H by W",
            "H in 1..9; W in 1..9",
            "77",
            "1 2\n77\n",
        ),
        (
            "N; es = records N - 1 { a b w }",
            "N in 1..30; is_tree(es, 1..N); all(e.a < e.b and e.w in -1..9 for e in es)",
            "-1",
            "2\n1 2 -1\n",
        ),
    ] {
        assert_eq!(
            shrunk((input, COUNT, limits), |text| text.contains(needle)),
            least
        );
    }
}

#[test]
fn a_long_list_is_distinct_even_where_it_takes_every_value() {
    let limits = "N in 4900..4900; all(p.x in 1..70 and p.y in 1..70 for p in ps); count(distinct((p.x, p.y) for p in ps)) == N";
    assert_eq!(
        valid_inputs(&source(("N; ps = records N { x y }", COUNT, limits)), 2),
        2
    );
}

#[test]
fn shrinking_stops_at_its_deadline() {
    with_limits(&source(FORMS[0]), |limits| {
        let trial = Trials::new(limits, 1).unwrap().nth(10).unwrap().unwrap();
        let kept = shrink(limits, trial.clone(), (), Instant::now(), &mut |_| {
            panic!("too late")
        });
        assert_eq!(kept.unwrap().0.input, trial.input);
    });
}
