//! Why there is no solution, in sentences.

use super::words;
use crate::explain::{Explanation, Limit, Reached, Remedy, Unfired};
use crate::model::Model;
use crate::plural::counted;
use crate::rules::{Always, Comparison};

pub fn sentences(model: &Model, explanation: &Explanation) -> Vec<String> {
    let mut sentences = Vec::new();
    let nowhere =
        |what| format!("No cell of this board is the {what}; rows and columns count from 0.");
    if explanation.starts_nowhere {
        sentences.push(nowhere("start"));
    } else if explanation.no_start {
        sentences.push("No start is legal: each breaks a rule.".into());
    }
    sentences.extend(explanation.ends_nowhere.then(|| nowhere("goal")));
    sentences.extend(explanation.reached.iter().map(|one| reached(model, one)));
    sentences.extend(explanation.unfired.iter().map(|one| unfired(model, one)));
    if explanation.cut_short {
        sentences.push("There are too many states to tell whether every move can fire.".into());
    }
    sentences.extend(explanation.remedies.iter().map(|one| remedy(model, one)));
    sentences
}

fn reached(model: &Model, reached: &Reached) -> String {
    let cells = counted(reached.cells.len(), "cell");
    let bound = if reached.complete { "" } else { "at least " };
    match reached.group {
        Some(group) => format!(
            "`{}` can reach {bound}{cells}.",
            model.game.groups[group].name
        ),
        None => format!("The piece can reach {bound}{cells}."),
    }
}

fn unfired(model: &Model, unfired: &Unfired) -> String {
    let name = &model.game.moves[unfired.rule].name;
    let cause = match unfired.obstacle {
        Some(obstacle) => words::reason(model, obstacle.reason),
        None => "it has nothing to choose from".into(),
    };
    format!("The move `{name}` never fired: {cause}.")
}

fn remedy(model: &Model, remedy: &Remedy) -> String {
    let (game, value) = (model.game, remedy.value);
    let change = match remedy.limit {
        Limit::Stock(counter) => format!("{} = {value}", game.variables[counter].name),
        Limit::Ceiling(counter) => format!("{} up to {value}", game.variables[counter].name),
        Limit::Cap(counter, Comparison::Less) => {
            format!("{} < {value}", game.variables[counter].name)
        }
        Limit::Cap(counter, _) => format!("{} <= {value}", game.variables[counter].name),
        Limit::Deadline(always) => match game.always[always] {
            Always::Deadline {
                total, inclusive, ..
            } => {
                let sign = if inclusive { "<=" } else { "<" };
                format!("{} {sign} {value}", game.totals[total].name)
            }
            Always::Holds { .. } => format!("a deadline of {value}"),
        },
        Limit::Delay(_) => format!("the deadline {value} later"),
    };
    let claim = if remedy.least {
        "and with no less"
    } else {
        "and perhaps with less"
    };
    format!("It is solvable with {change}, {claim}.")
}
