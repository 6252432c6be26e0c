//! `set` and `spend`.

use super::builtin::Predefined;
use super::checker::Checker;
use super::name::Binding;
use super::outline::Meaning;
use super::twice;
use super::types::typed;
use crate::diagnostic::{Diagnostic, Span};
use crate::rules::{
    Arithmetic, BinaryOp, Choice, Effect, EffectKind, Expr, ExprKind, Grid, Type, Write,
};
use crate::syntax::tree::{self, Change, Clause, ClauseKind, Name, VariableKind};
use crate::syntax::wording::did_you_mean;

type Outcome<T> = Result<T, Diagnostic>;

impl<'t> Checker<'t> {
    pub fn effects(&mut self, clauses: &'t [Clause<'t>]) -> Vec<Effect> {
        let mut written: Vec<(&tree::Effect, Span)> = Vec::new();
        for clause in clauses {
            let ClauseKind::Effect(effect) = &clause.kind else {
                continue;
            };
            let Name { text, span } = effect.target;
            let mut earlier = written
                .iter()
                .map(|&(it, _)| it)
                .filter(|it| it.target.text == text);
            if let Some(first) = earlier.find(|it| !self.may_share(it, effect)) {
                let error = twice(&format!("`{text}` is set"), span, first.target.span);
                self.error(
                    error.hint("effects happen at once; an `on` rule can make a further change"),
                );
            }
            // What is taken out of a subset goes first.
            let goes_first = effect.key.is_none()
                && matches!(effect.change, Change::By(Arithmetic::Subtract, _));
            let partner = written
                .iter()
                .position(|(it, _)| goes_first && it.target.text == text);
            written.insert(partner.unwrap_or(written.len()), (effect, clause.span));
        }
        written.retain(|(it, _)| self.outline.meaning(it.target.text) != Some(Meaning::Unknown));
        let checked = written.into_iter().filter_map(|(effect, span)| {
            let kind = self.effect(effect, span).map_err(|error| self.error(error));
            Some(Effect {
                span,
                kind: kind.ok()?,
            })
        });
        checked.collect()
    }

    /// Whether two effects on one name may stand in one move.
    fn may_share(&self, one: &tree::Effect, other: &tree::Effect) -> bool {
        let is_subset = matches!(self.outline.meaning(one.target.text), Some(Meaning::Variable(index))
            if matches!(self.outline.variables[index].kind, VariableKind::Subset { .. }));
        let are_opposite =
            matches!((&one.change, &other.change), (Change::By(a, _), Change::By(b, _)) if a != b);
        one.key.is_some() || other.key.is_some() || is_subset && are_opposite
    }

    fn effect(&mut self, effect: &'t tree::Effect<'t>, span: Span) -> Outcome<EffectKind> {
        let name = effect.target;
        // `move pick for form in forms: set form = form` sets the variable, and not the choice.
        let binding = self
            .outline
            .meaning(name.text)
            .map(Binding::Own)
            .or_else(|| self.binding(name.text));
        if let Some(Binding::Own(meaning)) = binding {
            self.mentioned.insert(meaning);
        }
        match binding {
            Some(Binding::Own(Meaning::Total(index))) => {
                require_whole(effect, span)?;
                self.change_total(index, effect, span)
            }
            Some(Binding::Own(Meaning::Variable(index))) => {
                self.change_variable(index, effect, span)
            }
            Some(Binding::Predefined(Predefined::Board)) => {
                self.read_cells(name.span);
                let types = (Type::Position, self.cell_type());
                let old = |key| ExprKind::Lookup(Grid::Board, key);
                self.write(effect, span, types, old)
                    .map(EffectKind::WriteCell)
            }
            _ => Err(self.cannot_set(name, binding)),
        }
    }

    fn change_variable(
        &mut self,
        index: usize,
        effect: &'t tree::Effect<'t>,
        span: Span,
    ) -> Outcome<EffectKind> {
        if self.is_array(index) {
            let types = self.slot_types(index);
            let write = self.write(effect, span, types, |key| ExprKind::Slot(index, key))?;
            return Ok(EffectKind::WriteSlot(index, write));
        }
        require_whole(effect, span)?;
        refuse_extreme(effect, span)?;
        if let VariableKind::Subset { .. } = self.outline.variables[index].kind {
            return self.change_subset(index, &effect.change, span);
        }
        let old = Expr::new(
            ExprKind::Variable(index),
            self.variable_type(index),
            effect.target.span,
        );
        let choice = match &effect.change {
            Change::Assign(choice) => self.choice(choice, &old.ty),
            change => Choice::One(self.changed(old, change, span)),
        };
        Ok(EffectKind::Assign(index, choice))
    }

    /// Of a slot or a cell. `old` reads it at a key.
    fn write(
        &mut self,
        effect: &'t tree::Effect<'t>,
        span: Span,
        (key_type, ty): (Type, Type),
        old: impl FnOnce(Box<Expr>) -> ExprKind,
    ) -> Outcome<Write> {
        let name = effect.target.text;
        let Some(key) = &effect.key else {
            return Err(
                Diagnostic::error(format!("`{name}` is set one place at a time"))
                    .at(span, "")
                    .hint(format!("write `set {name}[i] = ... for i in LIST`")),
            );
        };
        refuse_extreme(effect, span)?;
        if let Change::Assign(tree::Choice::Any | tree::Choice::AnyOf(_)) = effect.change {
            return Err(
                Diagnostic::error(format!("`{name}[...]` cannot be set to `any`"))
                    .at(span, "")
                    .hint("name the choice: `move NAME for x in LIST: ...`"),
            );
        }
        let (generators, (key, value)) =
            self.for_each(&effect.generators, Self::generator, |this| {
                let key = this.expect(key, &key_type);
                let value = match &effect.change {
                    Change::Assign(tree::Choice::One(value)) => this.expect(value, &ty),
                    change => {
                        let old =
                            Expr::new(old(key.clone().into()), ty, effect.target.span.to(key.span));
                        this.changed(old, change, span)
                    }
                };
                (key, value)
            });
        Ok(Write {
            generators,
            key,
            value,
        })
    }

    /// Spells out `+=`, `-=` or `spend`.
    fn changed(&mut self, old: Expr, change: &'t Change<'t>, span: Span) -> Expr {
        let (op, amount) = match change {
            Change::By(op, amount) => (*op, self.infer(amount)),
            _ => (Arithmetic::Subtract, Expr::number(1, span)),
        };
        let ty = old.ty.clone();
        let new = typed(self.operate(BinaryOp::Arithmetic(op), old, amount), span);
        self.demand(&new, &ty);
        new
    }

    fn cannot_set(&self, Name { text, span }: Name, binding: Option<Binding>) -> Diagnostic {
        let variables = self.outline.variables.iter().map(|it| it.name.text);
        let totals = self.outline.ranking.iter().map(|it| it.name.text);
        let suggestion = did_you_mean(text, variables.chain(totals));
        let hint = match (text, binding) {
            (_, Some(Binding::Local(_))) => "a choice is not state; keep it in a `mode`",
            (_, Some(Binding::Own(Meaning::Table(_)))) => "a table is fixed; an `array` changes",
            (_, Some(Binding::Own(Meaning::Tile(_)))) => {
                "a tile follows the board: write `set board[p] = ...`"
            }
            ("cost", _) => "a move states its price with a clause: `cost 2`",
            ("here" | "to", _) => "a piece moves by `step`, `slider` or `goto`",
            _ => {
                "only a `counter`, a `mode`, a `subset`, an `array`, the board or a ranked total changes"
            }
        };
        let message = match binding {
            Some(_) => format!("`{text}` cannot be changed"),
            None => format!("unknown name `{text}`"),
        };
        let hint = suggestion.unwrap_or_else(|| hint.into());
        Diagnostic::error(message).at(span, "").hint(hint)
    }
}

/// For what has no slots.
fn require_whole(effect: &tree::Effect, span: Span) -> Outcome<()> {
    let name = effect.target.text;
    let (message, hint) = if effect.key.is_some() {
        (
            format!("`{name}` has no slots to set"),
            "declare it as `array NAME[i in LIST] = FIRST of VALUES`",
        )
    } else if !effect.generators.is_empty() {
        (
            "only a write to an array or to the board takes a `for`".into(),
            "gather the values, as in `set n += sum(... for ...)` or `set s += [... for ...]`; a choice goes before the colon",
        )
    } else {
        return Ok(());
    };
    Err(Diagnostic::error(message).at(span, "").hint(hint))
}

fn refuse_extreme(effect: &tree::Effect, span: Span) -> Outcome<()> {
    let function = match effect.change {
        Change::Greatest(_) => "max",
        Change::Least(_) => "min",
        _ => return Ok(()),
    };
    Err(
        Diagnostic::error(format!("`{function}=` changes only a ranked total"))
            .at(span, "")
            .hint(format!("write it out: `set x = {function}(x, ...)`")),
    )
}
