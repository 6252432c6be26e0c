//! Each limit on a puzzle's size holds, and what is within it fits the stack of a test thread.

use super::{accept, refuse};
use crate::check::check;
use crate::check::checker::MOST_DEPTH;
use crate::syntax::{MOST_BYTES, MOST_ERRORS, MOST_NESTING, MOST_OPERATORS, MOST_PARTS};
use crate::{Options, Puzzle};

fn solve(text: &str) {
    let puzzle = Puzzle::parse(text).unwrap();
    assert_eq!(
        puzzle.solve("F..\n...", &Options::default()).unwrap().len(),
        1
    );
}

fn nested(open: &str, close: &str, depth: usize) -> String {
    format!("answer {}1{}", open.repeat(depth), close.repeat(depth))
}

/// `first`, then `link` again and again, with `$` for its number and `@` for the one before.
fn chain(first: &str, link: &str, length: usize) -> Vec<String> {
    let link = |index: usize| {
        link.replace('$', &index.to_string())
            .replace('@', &(index - 1).to_string())
    };
    [first.to_owned()]
        .into_iter()
        .chain((1..=length).map(link))
        .collect()
}

#[test]
fn nesting_is_capped() {
    for (open, close) in [
        ("(", ")"),
        ("abs(", ")"),
        ("sum([", "])"),
        ("if true then ", " else 0"),
        ("1 + if true then 1 else ", ""),
    ] {
        solve(&nested(
            open,
            close,
            MOST_NESTING / open.matches(['(', '[']).count().max(1),
        ));
        refuse(&nested(open, close, MOST_NESTING + 1), "nested more than");
        refuse(&nested(open, close, 20_000), "nested more than");
    }
    refuse(
        &format!("answer \"{{{}\"", "(".repeat(100_000)),
        "nested more than",
    );
}

#[test]
fn a_fault_deep_inside_causes_no_backtracking() {
    for open in [
        "abs(",
        "[",
        "a[",
        "if true then 1 else if true then ",
        "[x for x in ",
    ] {
        refuse(
            &format!("answer {}$", open.repeat(MOST_NESTING - 1)),
            "found `$`",
        );
    }
}

#[test]
fn operator_chains_are_capped() {
    for (before, after) in [("", " + 1"), ("- ", ""), ("if true then 1 else ", "")] {
        solve(&nested(before, after, MOST_OPERATORS));
        refuse(&nested(before, after, MOST_OPERATORS + 1), "operators");
        refuse(&nested(before, after, 5_000), "operators");
    }
    let guards = ", if true".repeat(MOST_PARTS);
    refuse(&format!("answer 0\nmove a: stay{guards}"), "clauses");
    refuse(
        &format!("input {{ {} }}", "N ".repeat(MOST_PARTS + 1)),
        "names",
    );
}

#[test]
fn chains_of_definitions_are_capped_in_either_order() {
    // Half of what a command has, although a debug build's frames are several times as large.
    let thread = std::thread::Builder::new().stack_size(4 << 20);
    thread.spawn(solve_chains).unwrap().join().unwrap();
}

fn solve_chains() {
    let field = "field a$ = distance from 'F' by knight, cost min(a@[to], 1)";
    let chains = [
        ("let a0 = 1", "let a$ = a@", "answer a#", 2),
        ("let a0(x) = x", "let a$(x) = a@(x)", "answer a#(1)", 2),
        (
            "let a0 = c\ncounter c = 1\nmove m: spend c",
            "let a$ = sum(a@ for x in [1])",
            "goal a# == 0",
            4,
        ),
        ("tile a0 = 'a'", "tile a$ = a@", "answer count(a#)", 2),
        (
            "field a0 = distance from 'F' by knight",
            field,
            "answer a#[top_left]",
            11,
        ),
    ];
    for (first, link, last, height) in chains {
        for (length, fits) in [(MOST_DEPTH / height - 3, true), (MOST_DEPTH, false)] {
            let mut lines = chain(first, link, length);
            lines.push(last.replace('#', &length.to_string()));
            for _ in 0..2 {
                lines.reverse();
                if fits {
                    solve(&lines.join("\n"));
                } else {
                    refuse(&lines.join("\n"), "rest on one another");
                }
            }
        }
    }
}

#[test]
fn doubling_definitions_take_no_exponential_time() {
    let values = chain("let a0 = 0", "let a$ = a@ + a@", 60).join("\n");
    accept(&format!(
        "{values}\nstart at 'S'\nmove m: knight, if a60 > 0\nanswer 0"
    ));
    let calls = chain("let f0(x) = x", "let f$(x) = f@(x) + f@(x)", 60).join("\n");
    assert_eq!(
        accept(&format!("{calls}\nanswer f60(1)")).functions.len(),
        61
    );
    let lists = chain("let f0(x) = [x]", "let f$(x) = f@(f@(x))", 60).join("\n");
    refuse(
        &format!("{lists}\nanswer count(f60(1))"),
        "lists lie more than",
    );
}

#[test]
fn a_huge_or_hopeless_file_is_refused_briefly() {
    refuse(&" ".repeat(MOST_BYTES + 1), "larger than");
    for line in ["always nothing\n", "always $\n", "always 1 < 2 < 3\n"] {
        let diagnostics = check(&line.repeat(1000)).diagnostics;
        assert_eq!(diagnostics.len(), MOST_ERRORS + 1);
        assert!(
            diagnostics[MOST_ERRORS]
                .message
                .starts_with("stopped after")
        );
    }
}
