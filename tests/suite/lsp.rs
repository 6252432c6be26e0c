//! `puzzle lsp`, driven as an editor would.

use std::fs;
use std::path::Path;

use serde_json::{Value, json};

use crate::gallery::ROOT;
use crate::lsp_client::Editor;
use crate::support::Folder;

const URI: &str = "file:///%EB%AF%B8%EB%A1%9C.puzzle";
const MAZE: &str = "\
tile 벽 = ['😀', '#'], solid\r
move walk:   step orthogonal, if '😀' != 'a' and to not on 벽\r
start at 'S'\r
goal at 'E' and here.rwo == 0\r
level \"😀\" { input \"S.E\" expect 3 }\r
";

fn range(line: u32, start: u32, end: u32) -> Value {
    json!({ "start": { "line": line, "character": start }, "end": { "line": line, "character": end } })
}

fn about(line: usize, character: usize) -> Value {
    let position = json!({ "line": line, "character": character });
    json!({
        "textDocument": { "uri": URI },
        "position": position,
        "range": { "start": position, "end": position },
        "context": { "includeDeclaration": true, "diagnostics": [] },
        "newName": "wall",
    })
}

fn ask(editor: &mut Editor, feature: &str, line: usize, character: usize) -> Value {
    let method = format!("textDocument/{feature}");
    editor.request(&method, about(line, character)).unwrap()
}

/// Carries out the first fix on a line, and gives the new diagnostics.
fn fix(editor: &mut Editor, line: usize, version: i32) -> Value {
    let edit = &ask(editor, "codeAction", line, 0)[0]["edit"]["changes"][URI][0];
    editor.change(
        URI,
        version,
        json!([{ "range": edit["range"], "text": edit["newText"] }]),
    )
}

#[test]
fn a_whole_exchange() {
    let (mut editor, capabilities) = Editor::start();
    let found = editor.open(URI, MAZE);
    assert_eq!(found[0]["range"], range(3, 21, 24));
    assert_eq!(fix(&mut editor, 3, 1), json!([]));

    let hints = ask(&mut editor, "inlayHint", 0, 0);
    assert_eq!(
        (&hints[0]["label"], &hints[0]["position"]["character"]),
        (&json!("= 2"), &json!(10))
    );
    assert_eq!(editor.diagnostics(URI, 1)[0]["range"], range(4, 32, 33));
    assert_eq!(fix(&mut editor, 4, 2), json!([]));

    let hover = ask(&mut editor, "hover", 1, 59);
    assert!(
        hover["contents"]["value"]
            .as_str()
            .unwrap()
            .contains("벽: a list of positions")
    );
    assert_eq!(
        ask(&mut editor, "definition", 1, 59)["range"],
        range(0, 5, 6)
    );
    assert_eq!(
        ask(&mut editor, "references", 0, 5)[1]["range"],
        range(1, 59, 60)
    );
    assert_eq!(
        ask(&mut editor, "rename", 0, 5)["changes"][URI][1],
        json!({ "range": range(1, 59, 60), "newText": "wall" })
    );
    assert_eq!(
        ask(&mut editor, "completion", 3, 22)[0]["textEdit"],
        json!({ "range": range(3, 21, 22), "newText": "row" })
    );
    assert_eq!(ask(&mut editor, "documentSymbol", 0, 0)[1]["name"], "walk");
    let formatted = MAZE
        .replace(":   ", ": ")
        .replace("rwo", "row")
        .replace("expect 3", "expect 2");
    assert_eq!(
        ask(&mut editor, "formatting", 0, 0)[0]["newText"],
        formatted
    );

    let tokens = ask(&mut editor, "semanticTokens/full", 0, 0);
    let types = &capabilities["semanticTokensProvider"]["legend"]["tokenTypes"];
    let emoji = &tokens["data"].as_array().unwrap()[15..20];
    assert_eq!(
        (&emoji[2], &types[emoji[3].as_u64().unwrap() as usize]),
        (&json!(4), &json!("string"))
    );
    assert_eq!(editor.finish(), Some(0));
}

#[test]
fn a_faulty_request_is_refused_and_the_server_goes_on() {
    let (mut editor, _) = Editor::start();
    assert_eq!(ask(&mut editor, "hover", 0, 0), Value::Null);
    editor.notify("textDocument/didOpen", json!(7));
    editor.open(URI, MAZE);
    let mut code = |method, parameters| editor.request(method, parameters).unwrap_err().code;
    assert_eq!(code("textDocument/dance", about(0, 0)), -32601);
    assert_eq!(
        code(
            "textDocument/hover",
            json!({ "textDocument": { "uri": URI } })
        ),
        -32602
    );
    assert_eq!(code("textDocument/rename", about(0, 0)), -32803);
    assert_eq!(editor.finish(), Some(0));
    Folder::with(&[])
        .pipe(&["lsp"], "hello\n")
        .refused(2, "cannot talk to the editor");
}

#[test]
fn an_edit_cancels_the_levels_of_the_version_before() {
    let endless = "input {}\ncounter x = 1 in 0..999999999999\nmove a: set x = (x * 31 + 7) % 999999999989\ngoal x == 999999999999\n";
    let levels: String = (0..100)
        .map(|it| format!("level \"{it}\" {{ expect 0 }}\n"))
        .collect();
    let (mut editor, _) = Editor::start();
    editor.open(URI, &format!("{endless}{levels}"));
    // A hundred levels at their time limit would outlast the client's patience.
    editor.change(
        URI,
        1,
        json!([{ "text": "input {}\nanswer 7\nlevel \"a\" { expect 0 }" }]),
    );
    assert_eq!(
        editor.diagnostics(URI, 1)[0]["message"],
        "this level's answer is 7"
    );
    assert_eq!(editor.finish(), Some(0));
}

/// The unit tests of `ide` do the same for the whole gallery.
#[test]
fn every_feature_answers_at_every_position_of_a_cut_file() {
    let text = fs::read_to_string(Path::new(ROOT).join("puzzles/boj/1600.puzzle")).unwrap();
    let text = &text[text.find("tile wall").unwrap()..];
    let (mut editor, _) = Editor::start();
    for cut in [14, 61, 95] {
        editor.open(URI, &text[..cut]);
        for feature in [
            "documentSymbol",
            "formatting",
            "semanticTokens/full",
            "inlayHint",
        ] {
            ask(&mut editor, feature, 0, 0);
        }
        for (line, words) in text[..cut].lines().chain([""]).enumerate() {
            for column in 0..=words.len() + 1 {
                for feature in [
                    "hover",
                    "completion",
                    "definition",
                    "references",
                    "documentHighlight",
                    "prepareRename",
                    "codeAction",
                ] {
                    ask(&mut editor, feature, line, column);
                }
                let renamed = editor.request("textDocument/rename", about(line, column));
                assert!(renamed.err().is_none_or(|error| error.code == -32803));
            }
        }
    }
    assert_eq!(editor.finish(), Some(0));
}
