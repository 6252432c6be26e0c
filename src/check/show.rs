//! `show`.

use super::checker::Checker;
use super::scope::Scope;
use crate::diagnostic::Diagnostic;
use crate::rules::{Colour, Show, Type};
use crate::syntax::tree::{self, Name};
use crate::syntax::wording::did_you_mean;

impl<'t> Checker<'t> {
    pub fn show(&mut self, written: &'t tree::Show<'t>) {
        let show = self.within(Scope::State("`show`"), |this| match &written.glyph {
            Some(glyph) => this.painting(written, glyph),
            None => this.caption(&written.subject),
        });
        self.rules.shows.push(show);
    }

    fn painting(&mut self, written: &'t tree::Show<'t>, glyph: &'t tree::Expr<'t>) -> Show {
        let (generators, (place, glyph)) =
            self.for_each(&written.generators, Self::generator, |this| {
                (
                    this.cells(&written.subject),
                    this.expect(glyph, &Type::Char),
                )
            });
        let colour = written.colour.and_then(|name| self.colour(name));
        Show::Cells {
            generators,
            place,
            glyph,
            colour,
        }
    }

    fn caption(&mut self, text: &'t tree::Expr<'t>) -> Show {
        let text = self.infer(text);
        if !matches!(text.ty, Type::Any | Type::String) {
            let hint = "a place is drawn by `show PLACE as '#'`, and a value by `show \"{value}\"`";
            self.mismatch("a string", &text, Some(hint.into()));
        }
        Show::Caption(text)
    }

    fn colour(&mut self, name: Name) -> Option<Colour> {
        let colour = Colour::named(name.text);
        if colour.is_none() {
            let names = Colour::NAMED.map(|(name, _)| name);
            let hint = did_you_mean(name.text, names)
                .unwrap_or_else(|| format!("the colours are: {}", names.join(" ")));
            let error = Diagnostic::error(format!("unknown colour `{}`", name.text));
            self.error(error.at(name.span, "").hint(hint));
        }
        colour
    }
}
