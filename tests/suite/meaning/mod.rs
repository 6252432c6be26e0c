//! What the language means, a sentence at a time, on both engines. In the files beside this one:
//!
//! | Line | Is |
//! | --- | --- |
//! | `= Sentence.` | The start of a new puzzle, which tests that sentence |
//! | `\| text` | A line of the input; each run of these replaces the last |
//! | `a ; b => text` | A check: with the lines `a` and `b` added, this is printed (`\n` parts lines) |
//! | `a ; b => error: text` | A check that the puzzle or the input is refused, with this in the message |
//! | Anything else | A line of the puzzle |

use std::fs;
use std::process::Command;

macro_rules! topics {
    ($($topic:ident),*) => {$(
        #[test]
        fn $topic() {
            assert_all_hold(include_str!(concat!(stringify!($topic), ".txt")));
        }
    )*};
}

topics!(
    lines,
    names,
    expressions,
    positions,
    state,
    geometry,
    pieces,
    moves,
    costs,
    answers,
    input,
    choices,
    arrays,
    boards,
    subsets,
    overlapping,
    forced,
    strings,
    tables,
    ranking,
    route
);

#[derive(Clone, Default)]
struct Check<'a> {
    sentence: &'a str,
    puzzle: Vec<&'a str>,
    input: String,
    expected: &'a str,
}

fn assert_all_hold(text: &str) {
    let checks = read_checks(text);
    assert!(!checks.is_empty());
    let faults: Vec<_> = checks
        .iter()
        .flat_map(|check| ["reference", "auto"].map(|engine| check.fault(engine)))
        .flatten()
        .collect();
    assert!(faults.is_empty(), "\n{}", faults.join("\n"));
}

fn read_checks(text: &str) -> Vec<Check<'_>> {
    let (mut checks, mut shared, mut in_input) = (Vec::new(), Check::default(), false);
    for line in text.lines() {
        if let Some(sentence) = line.strip_prefix("= ") {
            shared = Check {
                sentence,
                ..Check::default()
            };
        } else if let Some(row) = line.strip_prefix('|') {
            if !in_input {
                shared.input.clear();
            }
            shared
                .input
                .extend([row.strip_prefix(' ').unwrap_or(row), "\n"]);
        } else if let Some((added, expected)) = line.split_once("=> ") {
            let mut check = Check {
                expected,
                ..shared.clone()
            };
            check.puzzle.extend(added.split(" ; "));
            checks.push(check);
        } else {
            shared.puzzle.push(line);
        }
        in_input = line.starts_with('|');
    }
    checks
}

impl Check<'_> {
    fn fault(&self, engine: &str) -> Option<String> {
        let Self {
            sentence,
            input,
            expected,
            ..
        } = self;
        let puzzle = self.puzzle.join("\n");
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("puzzle"), &puzzle).unwrap();
        fs::write(folder.path().join("input"), input).unwrap();
        let output = Command::new(env!("CARGO_BIN_EXE_puzzle"))
            .args(["run", "puzzle", "input", "--engine", engine])
            .current_dir(&folder)
            .output()
            .unwrap();
        let printed = String::from_utf8_lossy(&output.stdout);
        let message = String::from_utf8_lossy(&output.stderr);
        let holds = match expected.strip_prefix("error: ") {
            Some(words) => {
                output.status.code() == Some(2) && printed.is_empty() && message.contains(words)
            }
            None => output.status.success() && printed == expected.replace("\\n", "\n") + "\n",
        };
        (!holds).then(|| {
            format!(
                "=== {sentence}\n{puzzle}\n--- input\n{input}--- expected\n{expected}\n\
                 --- {engine} engine, {}\n{printed}{message}",
                output.status
            )
        })
    }
}
