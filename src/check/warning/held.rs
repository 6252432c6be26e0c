//! The values that a counter or a mode could ever hold, were no guard in the way.

use super::known::{Assumption, Folder, Known, MOST_VALUES};
use crate::rules::{Choice, EffectKind, Overflow, VariableKind};

impl Folder<'_> {
    /// `None` if there are many, or they depend on the input.
    pub fn held(&self, variable: usize) -> Option<Vec<Known>> {
        self.reached(variable).or_else(|| self.domain(variable))
    }

    fn reached(&self, variable: usize) -> Option<Vec<Known>> {
        let game = &self.rules.game;
        let (VariableKind::Counter { first, .. } | VariableKind::Mode { first, .. }) =
            &game.variables[variable].kind
        else {
            return None;
        };
        let effects = (game.all_moves().flat_map(|it| &it.effects))
            .chain(game.triggers.iter().flat_map(|it| &it.effects));

        let mut held = self.outcomes(variable, first, None)?;
        let mut done = 0;
        while let Some(old) = held.get(done).cloned() {
            for effect in effects.clone() {
                (held.len() <= MOST_VALUES && self.burn()).then_some(())?;
                if let EffectKind::Assign(target, choice) = &effect.kind
                    && *target == variable
                {
                    let mut new = self.outcomes(variable, choice, Some((variable, &old)))?;
                    new.retain(|value| !held.contains(value));
                    held.append(&mut new);
                }
            }
            done += 1;
        }
        Some(held)
    }

    /// What a variable may hold after it is given a choice; none if each value would be illegal.
    pub fn outcomes(
        &self,
        variable: usize,
        choice: &Choice,
        assumed: Assumption,
    ) -> Option<Vec<Known>> {
        let mut values = match choice {
            Choice::One(value) => vec![self.value(value, assumed)?],
            Choice::AnyOf(list) => self.items(list, assumed)?,
            Choice::Any => return self.domain(variable),
        };
        match &self.rules.game.variables[variable].kind {
            VariableKind::Counter {
                overflow: Overflow::Illegal,
                low,
                high,
                ..
            } => {
                let range =
                    self.number(low).unwrap_or(i64::MIN)..=self.number(high).unwrap_or(i64::MAX);
                values.retain(|value| matches!(value, Known::Number(n) if range.contains(n)));
            }
            VariableKind::Mode { .. } => {
                if let Some(domain) = self.domain(variable) {
                    values.retain(|value| domain.contains(value));
                }
            }
            _ => return None,
        }
        Some(values)
    }

    fn domain(&self, variable: usize) -> Option<Vec<Known>> {
        let values = match &self.rules.game.variables[variable].kind {
            VariableKind::Counter { low, high, .. } => self.range(low, high),
            VariableKind::Mode { values, .. } => self.items(values, None),
            VariableKind::Subset { .. } | VariableKind::Array { .. } => None,
        };
        values.filter(|values| values.len() <= MOST_VALUES)
    }
}
