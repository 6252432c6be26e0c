//! How many states there may be, and what makes them many.

use crate::diagnostic::Fallible;
use crate::model::Model;

/// A part of the state, and how many values it may have. That may be vast, or infinite.
pub struct Factor {
    pub name: String,
    pub values: f64,
}

pub fn factors(model: &Model) -> Fallible<Vec<Factor>> {
    let (game, factor) = (model.game, |name, values| Factor { name, values });
    let variables = game.variables.iter().zip(&model.domains);
    let mut factors: Vec<_> = variables
        .map(|(variable, domain)| factor(format!("`{}`", variable.name), domain.size()))
        .collect();
    if !model.pieces.is_empty() {
        let (cells, pieces) = (model.world.board()?.shape.cells(), model.pieces.len());
        let name = match pieces {
            1 => "where the piece stands".into(),
            _ => format!("where the {pieces} pieces stand"),
        };
        factors.push(factor(name, (cells as f64).powi(pieces as i32)));
    }
    if game.board_changes {
        factors.push(factor("the changing board".into(), f64::INFINITY));
    }
    Ok(factors)
}

/// An upper bound on the number of states.
pub fn state_space(model: &Model) -> Fallible<f64> {
    Ok(factors(model)?.iter().map(|it| it.values).product())
}
