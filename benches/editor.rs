//! How long the language server's diagnostics take to follow an edit, for each puzzle in the gallery.

#[path = "../tests/suite/lsp_client.rs"]
mod lsp_client;

use std::fs;
use std::time::{Duration, Instant};

use lsp_client::Editor;
use serde_json::json;

const URI: &str = "file:///edited.puzzle";
/// Typed a char at a time above the rules, so that most versions have a fault.
const TYPED: &str = "let typed = [p for p in 1..9]\n";

fn main() {
    let (mut editor, _) = Editor::start();
    let mut times: Vec<(Duration, String)> = Vec::new();
    for entry in walkdir::WalkDir::new(concat!(env!("CARGO_MANIFEST_DIR"), "/puzzles")) {
        let entry = entry.unwrap();
        if entry.path().extension() != Some("puzzle".as_ref()) {
            continue;
        }
        let text = fs::read_to_string(entry.path()).unwrap();
        editor.open(URI, &text);
        for typed in 1..=TYPED.len() {
            let changes = json!([{ "text": format!("{}\n{text}", &TYPED[..typed]) }]);
            let began = Instant::now();
            editor.change(URI, typed as i32, changes);
            times.push((began.elapsed(), entry.file_name().to_string_lossy().into()));
        }
    }
    editor.finish();
    times.sort();
    let [median, high, (slowest, name)] =
        [50, 99, 100].map(|percent| &times[(times.len() - 1) * percent / 100]);
    println!(
        "{} edits: median {:.2?}, 99th percentile {:.2?}, slowest {slowest:.2?} ({name})",
        times.len(),
        median.0,
        high.0
    );
}
