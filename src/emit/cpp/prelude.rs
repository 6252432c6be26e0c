//! The C++ that is not generated. A program gets only the parts that it uses.

use hashbrown::HashSet;

/// Each part follows a line with this mark and its name, and uses only the parts before it.
const MARK: &str = "//: ";
const TEXT: &str = include_str!("prelude.hpp");

fn parts() -> impl DoubleEndedIterator<Item = (&'static str, &'static str)> {
    let parts: Vec<_> = TEXT
        .split(MARK)
        .filter_map(|part| part.split_once('\n'))
        .collect();
    parts.into_iter()
}

/// Every name that it may declare.
pub fn names() -> impl Iterator<Item = &'static str> {
    parts().map(|(name, _)| name).chain(["output", "at"])
}

/// The parts with these names, and those that they use.
pub fn with(mut used: HashSet<&'static str>) -> String {
    let mut kept = Vec::new();
    for (name, text) in parts().rev() {
        if used.contains(name) {
            let code = text
                .lines()
                .filter(|line| !line.trim_start().starts_with("//"));
            used.extend(
                code.flat_map(|line| line.split(|c: char| !c.is_alphanumeric() && c != '_')),
            );
            // The last of the one-line parts has no blank line of its own.
            let is_after_short = name == "input";
            kept.push(if is_after_short {
                format!("\n{text}")
            } else {
                text.into()
            });
        }
    }
    let sorts = used.contains("sort");
    let headers = ["algorithm", "cstdint", "cstdio", "cstdlib", "cstring"];
    let headers = headers[usize::from(!sorts)..]
        .iter()
        .map(|it| format!("#include <{it}>\n"));
    let text: String = headers
        .chain(["\nnamespace puzzle {\n\n".into()])
        .chain(kept.into_iter().rev())
        .collect();
    text.replace("\n\n\n", "\n\n")
}
