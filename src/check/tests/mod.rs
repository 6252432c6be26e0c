mod accepted;
mod mutation;
mod output;
mod recovery;
mod refused;
mod sizes;
mod soundness;
mod state;

use super::check;
use crate::render::diagnostic::{Source, Sources, render};
use crate::rules::Rules;
use crate::testing::puzzles_under;

fn report(name: &str, text: &str) -> String {
    let sources = Sources {
        puzzle: Some(Source { name, text }),
        ..Sources::default()
    };
    let diagnostics = check(text).diagnostics;
    let drawn = diagnostics.iter().map(|it| render(it, &sources, false));
    drawn.collect::<Vec<_>>().join("\n")
}

#[track_caller]
fn accept(text: &str) -> Rules {
    let Some(rules) = check(text).rules else {
        panic!("{text}\n{}", report("test", text));
    };
    rules
}

/// Exactly one error, which says this.
#[track_caller]
fn refuse(text: &str, message: &str) {
    let checked = check(text);
    let as_expected = matches!(&checked.diagnostics[..], [only] if only.message.contains(message));
    assert!(
        as_expected && checked.rules.is_none(),
        "wanted {message:?} for\n{text:.400}\n{}",
        report("test", text)
    );
}

#[track_caller]
fn refuse_each(base: &str, cases: &[(&str, &str)]) {
    for (addition, message) in cases {
        refuse(&format!("{base}{addition}"), message);
    }
}

#[track_caller]
fn accept_each(base: &str, additions: &[&str]) {
    for addition in additions {
        accept(&format!("{addition}\n{base}"));
        accept(&format!("{base}{addition}"));
    }
}

#[test]
fn faulty_puzzles_are_explained() {
    let snapshots = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/faulty/snapshots");
    for (path, text) in puzzles_under("tests/faulty") {
        let name = path.file_stem().unwrap().to_str().unwrap();
        let report = report(&format!("{name}.puzzle"), &text);
        assert!(!report.is_empty(), "{name} has no fault");
        insta::with_settings!(
            { snapshot_path => snapshots, prepend_module_to_snapshot => false, omit_expression => true },
            { insta::assert_snapshot!(name, report) }
        );
    }
}

#[test]
fn the_gallery_draws_no_warning() {
    for (path, text) in puzzles_under("puzzles") {
        assert_eq!(report(&path.to_string_lossy(), &text), "");
    }
}
