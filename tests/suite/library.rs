//! The library's public face.

use std::time::Duration;

use puzzle_lang::{Error, ErrorKind, Options, Puzzle};

const PUSH: &str = "\u{feff}puzzle \"Push\"
input { cases until end { board lines } }
piece keeper at '@'
pieces boxes at '$'
move walk by keeper: step orthogonal, pushing boxes, cost 2
goal boxes on '.'";

#[test]
fn each_case_has_an_outcome() {
    let puzzle = Puzzle::parse(PUSH).unwrap();
    assert_eq!(puzzle.title(), Some("Push"));
    let outcomes = puzzle
        .solve("\u{feff}@$ .\n\n$@.\n", &Options::default())
        .unwrap();
    let [solved, stuck] = &outcomes[..] else {
        panic!("{outcomes:?}");
    };
    assert_eq!((solved.answer(), solved.is_solved()), ("4", true));
    assert_eq!(solved.totals().collect::<Vec<_>>(), [("cost", 4)]);
    let last = &solved.moves()[1];
    assert_eq!(
        (last.name(), last.piece(), last.cost()),
        ("walk", Some("keeper"), 2)
    );
    assert_eq!(
        (last.from().unwrap(), last.to().unwrap()),
        (&[0, 1][..], &[0, 2][..])
    );
    assert_eq!((stuck.answer(), stuck.is_solved()), ("-1", false));
    assert_eq!((stuck.totals().count(), stuck.moves().len()), (0, 0));

    let bare = puzzle
        .solve("@$.", &Options::default().moves(false))
        .unwrap();
    assert_eq!((bare[0].answer(), bare[0].moves().len()), ("2", 0));
}

#[test]
fn errors_have_a_kind_and_a_place() {
    let error = Puzzle::parse("start at nowhere").unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Puzzle);
    assert!(error.to_string().contains("puzzle:1:10"), "{error}");

    let sum = Puzzle::parse("input { N }\nanswer sum(i % 2 for i in 1..N)").unwrap();
    let kind = |input, options| sum.solve(input, &options).unwrap_err().kind();
    let hurried = Options::default().time_limit(Duration::from_millis(10));
    assert_eq!(kind("x", Options::default()), ErrorKind::Input);
    assert_eq!(kind("9000000000000", hurried), ErrorKind::TimeLimit);
    assert_eq!(
        kind("9000000000000", Options::default().memory_limit(1)),
        ErrorKind::MemoryLimit
    );
}

#[test]
fn a_puzzle_serves_several_threads() {
    let puzzle = Puzzle::parse(PUSH).unwrap();
    let solve = || -> Result<_, Error> { puzzle.solve("@$.", &Options::default()) };
    let elsewhere = std::thread::scope(|scope| scope.spawn(solve).join().unwrap());
    assert_eq!(elsewhere.unwrap(), solve().unwrap());
}
