//! The error for a part of the input that the limits give no range.

use crate::diagnostic::Diagnostic;
use crate::judge::limits::Limits;
use crate::judge::limits::bounds::enclose;
use crate::judge::limits::facts::{Path, Step};
use crate::judge::limits::reads::Part;
use crate::rules::{CellFormat, InputItem, Type};

/// `within` are the values at fault, in a part that is not one number.
pub fn error(limits: &Limits, part: Part, item: &InputItem, within: Option<Path>) -> Diagnostic {
    match (part, item) {
        (_, InputItem::Board(format)) if limits.holds.is_empty() => {
            let example = if format.cells == CellFormat::Numbers {
                "[0, 1]"
            } else {
                "['.', '#']"
            };
            Diagnostic::error("the limits do not say what the board holds")
                .at(limits.span, "no `board holds` line here")
                .hint(format!("add a line such as `board holds {example}`"))
        }
        (Part::Name(name), _) => {
            let path = within.unwrap_or_else(|| Path::of(name));
            let (what, line) = describe(limits, &path);
            let error = Diagnostic::error(format!("the limits give {what} no range"))
                .at(limits.rules.input.names[name].span, "read here");
            if enclose(&limits.bounds(part)) || path.steps.last() == Some(&Step::Length) {
                error.hint(format!(
                    "its ends depend on something that has no range, or that depends on {what}"
                ))
            } else {
                error.hint(format!("add a line such as `{line}` to `limits`"))
            }
        }
        _ => Diagnostic::error(
            "the `holds` lines read a number that has no range before the board is known",
        )
        .at(
            limits.holds.first().map_or(limits.span, |line| line.span),
            "among these",
        ),
    }
}

/// The values in words, and a limit that would give them a range.
fn describe(limits: &Limits, path: &Path) -> (String, String) {
    let declared = &limits.rules.input.names[path.name];
    let (mut what, mut subject) = (format!("`{}`", declared.name), declared.name.clone());
    let (mut ty, mut loops) = (&declared.ty, String::new());
    for (step, depth) in path.steps.iter().zip(0..) {
        let suffix = if depth < 2 {
            String::new()
        } else {
            (depth / 2 + 1).to_string()
        };
        match (step, ty) {
            (Step::Field(index), Type::Record(record)) => {
                let field = &limits.rules.records[*record].fields[*index];
                what = format!("the field `{}` of {what}", field.name);
                (subject, ty) = (format!("{subject}.{}", field.name), &field.ty);
            }
            (Step::Item, Type::Grid(cell)) => {
                loops += &format!(
                    " for row in 0..{subject}.height - 1 for col in 0..{subject}.width - 1"
                );
                (what, subject, ty) = (
                    format!("the cells of {what}"),
                    subject + "[(row, col)]",
                    cell,
                );
            }
            (Step::Item, _) => {
                let (variable, noun) = match ty.item() {
                    Some(Type::Record(_)) => ("r", ""),
                    Some(Type::Char) => ("c", "the chars of "),
                    Some(Type::String) => ("w", ""),
                    _ => ("x", "the items of "),
                };
                loops += &format!(" for {variable}{suffix} in {subject}");
                (what, subject) = (format!("{noun}{what}"), format!("{variable}{suffix}"));
                ty = ty.item().unwrap_or(ty);
            }
            _ => what = format!("the size of {what}"),
        }
    }
    let range = if *ty == Type::Char {
        "'a'..'z'"
    } else {
        "1..100"
    };
    match loops.is_empty() {
        true => (what, format!("{subject} in {range}")),
        false => (what, format!("all({subject} in {range}{loops})")),
    }
}
