//! Hints for a program that could not be run, or printed nothing.

use std::ffi::OsStr;
use std::io;
use std::path::Path;

use crate::render::escape::escape;

pub const NO_OUTPUT: &str = "The input comes on standard input, and the answer is read from standard output.\n\
    If the program opens files by name, as with `freopen` or `open(\"input.txt\")`, take that out.\n";

/// Why `name` may have failed to start.
pub fn for_start(name: &OsStr, error: &io::Error) -> Option<String> {
    let (path, text) = (Path::new(name), name.to_string_lossy());
    let shown = escape(&text);
    if !path.is_file() {
        let is_a_line = error.kind() == io::ErrorKind::NotFound && text.contains(' ');
        let hint = "no shell reads the command: give each word on its own, without quotes";
        return is_a_line.then(|| hint.into());
    }
    let extension = path.extension().and_then(OsStr::to_str).unwrap_or_default();
    let interpreter = match extension.to_ascii_lowercase().as_str() {
        "py" => "python3",
        "js" | "mjs" => "node",
        "rb" => "ruby",
        "pl" => "perl",
        "php" => "php",
        "lua" => "lua",
        "sh" => "sh",
        "java" => "java",
        "jar" => "java -jar",
        "go" => "go run",
        "c" | "cc" | "cpp" | "cxx" | "rs" | "kt" | "cs" | "hs" | "pas" => {
            return Some("this is source code: compile it, and name the executable".into());
        }
        _ if error.kind() == io::ErrorKind::PermissionDenied => {
            return Some(format!(
                "make it executable with `chmod +x {shown}`, or name its interpreter first"
            ));
        }
        _ if path.components().count() == 1 => return Some(format!("write `./{shown}`")),
        _ => {
            return Some(
                "if it is a script, name its interpreter first, or check its `#!` line".into(),
            );
        }
    };
    Some(format!(
        "name its interpreter first: `-- {interpreter} {shown}`"
    ))
}
