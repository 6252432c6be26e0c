//! Text as a puzzle spells it, for what writes levels.

/// Between triple quotes, if they can hold it.
pub fn block(text: &str) -> String {
    if text.is_empty() || text.contains("\"\"\"") {
        return quoted(text);
    }
    let indented = |line: &str| match line {
        "" => "\n".into(),
        _ => format!("    {line}\n"),
    };
    let lines: String = text.lines().map(indented).collect();
    format!("\"\"\"\n{lines}    \"\"\"")
}

pub fn quoted(text: &str) -> String {
    let escapes = [
        ('\\', "\\\\"),
        ('"', "\\\""),
        ('\n', "\\n"),
        ('\t', "\\t"),
        ('{', "\\{"),
        ('}', "\\}"),
    ];
    let escaped = (escapes.iter()).fold(text.to_owned(), |text, (c, escape)| {
        text.replace(*c, escape)
    });
    format!("\"{escaped}\"")
}
