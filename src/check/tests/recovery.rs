//! A fault of syntax hides no other statement, and causes no error in one.

use super::puzzles_under;
use crate::check::check;
use crate::syntax::{self, tree::StatementKind};

fn messages(text: &str) -> Vec<String> {
    check(text)
        .diagnostics
        .into_iter()
        .map(|it| it.message)
        .collect()
}

#[test]
fn faults_of_syntax_and_of_names_come_together() {
    for half_typed in [
        "move a: step (1,",
        "move a: step east,",
        "move a:",
        "let x = [1",
        "tile t = '",
        "input {",
        "mvoe a: knight",
    ] {
        for indent in ["", "    "] {
            let found = messages(&format!("{indent}{half_typed}\n{indent}goal nothing\n"));
            assert_eq!(found[1..], ["unknown name `nothing`"], "{half_typed}");
        }
    }
}

#[test]
fn a_broken_statement_is_one_error() {
    for (path, text) in puzzles_under("puzzles").into_iter().step_by(4) {
        for statement in syntax::parse(&text).statements {
            let end = statement.span.end;
            if !matches!(statement.kind, StatementKind::Level(_)) {
                let found = messages(&format!("{} ${}", &text[..end], &text[end..]));
                assert_eq!(found.len(), 1, "{path:?} at {end}: {found:?}");
            }
        }
    }
}
