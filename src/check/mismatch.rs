//! Words the error of a value that has the wrong type.

use super::checker::Checker;
use crate::diagnostic::Diagnostic;
use crate::rules::{Expr, ExprKind, Type};

impl Checker<'_> {
    pub fn mismatch(&mut self, wanted: &str, found: &Expr, hint: Option<String>) {
        let error = Diagnostic::error(format!("expected {wanted}, found {}", found.ty));
        let error = error.at(found.span, "");
        self.type_error(Diagnostic { hint, ..error });
    }

    /// Inside a function, also shows the call that gave it its types.
    pub fn type_error(&mut self, mut error: Diagnostic) {
        if let Some((call, types)) = &self.frame.call
            && types.iter().any(|ty| *ty != Type::Any)
        {
            let types: Vec<_> = types.iter().map(Type::to_string).collect();
            error = error.at(*call, format!("called with {}", types.join(", ")));
        }
        self.error(error);
    }

    /// How to turn what was written into what is wanted.
    pub fn conversion_hint(&self, found: &Expr, wanted: &Type) -> Option<String> {
        let text = Some(self.text(found.span))
            .filter(|text| text.len() <= 40 && !text.contains('\n'))
            .unwrap_or("...");
        Some(match (&found.ty, wanted, &found.kind) {
            (_, Type::Char, ExprKind::Number(digit @ 0..=9)) => {
                format!("a char takes quotes: `'{digit}'`")
            }
            (_, Type::Number, ExprKind::Char(digit @ '0'..='9')) => {
                format!("a number takes no quotes: `{digit}`")
            }
            (Type::Char, Type::Number, ExprKind::Lookup(..)) => {
                format!(
                    "this board holds chars: read it as `board digits`, or write `{text} - '0'`"
                )
            }
            (Type::String, Type::Char, _) => {
                "a char takes single quotes, as in `'#'`; `s[0]` is the first of a string".into()
            }
            (Type::Char, Type::String, ExprKind::Char(_)) => "a string takes double quotes".into(),
            (Type::String, Type::Number, ExprKind::Text(_)) => {
                "nothing is converted, so make both strings: `\"{n}\"`".into()
            }
            (_, Type::Number, ExprKind::Char(_)) => return None,
            (Type::String | Type::Char, Type::Number, _) => {
                format!("`number({text})` is the integer that it spells")
            }
            (Type::Number | Type::Char | Type::Symbol, Type::String, _) => {
                format!("nothing is converted, so write `\"{{{text}}}\"`")
            }
            (Type::Number, Type::Truth, _) => format!("compare it, as in `{text} > 0`"),
            (_, Type::Number, ExprKind::Truth(_)) => {
                "write 0 or 1; a flag is `mode NAME = false of [false, true]`".into()
            }
            (Type::Number, Type::Symbol, ExprKind::Input(_)) => {
                format!("`{text}` is a number of the input; give the symbol another name")
            }
            (Type::Truth, Type::Number, _) => format!("write `if {text} then 1 else 0`"),
            (Type::Piece, Type::Position, _) => format!("it stands at `{text}.at`"),
            (Type::Number, Type::Position, _) => "a position is written `(row, col)`".into(),
            (Type::Piece, Type::Truth, _) => format!("ask where it is: `{text} on PLACE`"),
            (found, Type::Truth, _) if found.parts().is_some() => {
                format!(
                    "to ask whether the piece is there, write `at {text}`, or in a move `to on {text}`"
                )
            }
            (Type::List(item), _, ExprKind::List(_) | ExprKind::Range(..)) if **item == *wanted => {
                format!("after a plain `=`, `any of {text}` chooses one of them")
            }
            (Type::List(item), _, _) if **item == *wanted => {
                format!("take one item, as in `{text}[0]`; after a plain `=`, `any of` chooses")
            }
            (found, Type::List(item), _) if **item == *found => {
                format!("a list of one is `[{text}]`")
            }
            _ => return None,
        })
    }
}
