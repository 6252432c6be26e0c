use std::time::Duration;

use super::{Explainer, Explanation, Limit, Remedy};
use crate::model::Model;
use crate::render::explanation::sentences;
use crate::search::{Engine, Request, solve};
use crate::testing::with_model;

const AMPLE: Duration = Duration::from_secs(600);
const CORRIDOR: &str = "tile wall = '#', solid\nstart at '@'\ngoal at '>'\n";

fn is_solvable(model: &Model) -> bool {
    let request = Request {
        engine: Engine::Reference,
        ..Request::default()
    };
    solve(model, &request).unwrap().findings.is_some()
}

fn explain(model: &Model, spare: Duration) -> Explanation {
    assert!(!is_solvable(model));
    Explainer {
        engine: Engine::Auto,
        spare,
    }
    .explain(model, Duration::ZERO)
}

fn told(rules: &str, input: &str) -> Vec<String> {
    with_model(&format!("{CORRIDOR}{rules}"), input, |model| {
        sentences(model, &explain(model, AMPLE))
    })
}

#[track_caller]
fn assert_remedy(rules: &str, input: &str, change: &str) {
    let expected = format!("It is solvable with {change}, and with no less.");
    assert_eq!(told(rules, input).last(), Some(&expected));
}

#[test]
fn each_kind_of_limit_has_a_least_value() {
    let walk = |rest: &str| format!("move walk: step east{rest}");
    assert_remedy(
        &walk(", spend fuel\ncounter fuel = 1"),
        "@......>",
        "fuel = 7",
    );
    assert_remedy(
        &walk(", set used += 2\ncounter used = 0 in 0..3"),
        "@..>",
        "used up to 6",
    );
    assert_remedy(
        &walk(", cost 1000\nalways cost <= 5"),
        "@..>",
        "cost <= 3000",
    );
    for (rest, change) in [
        (
            ", if used < 2, set used += 1\ncounter used = 0 in 0..2",
            "used < 5",
        ),
        (
            ", if used < 2, set used += 1\ncounter used = 0 in 0..99",
            "used < 5",
        ),
        (
            ", set used += 2\nalways used <= 3\ncounter used = 0 in 0..4",
            "used <= 10",
        ),
        (
            ", if used < 9, set used += 1\ncounter used = 0 in 0..2",
            "used up to 5",
        ),
    ] {
        assert_remedy(&walk(rest), "@....>", change);
    }
    assert_remedy(&walk("\nalways cost < 2"), "@..>", "cost < 4");
    let fire = "\nfield fire = distance from 'F' by step west\nalways cost < fire[here]";
    assert_remedy(&walk(fire), "@...>F", "the deadline 4 later");
}

#[test]
fn a_counter_that_is_read_is_tried_at_every_value() {
    // Only 6 and 10 pass the guard, and doubling the raise meets 10 first.
    let rules = "counter fuel = 2\nmove walk: step east, if fuel in [6, 10], spend fuel";
    assert_remedy(rules, "@>", "fuel = 6");
}

#[test]
fn a_missing_start_or_goal_is_named() {
    for (input, missing) in [("@.", "goal"), (".>", "start")] {
        let expected =
            format!("No cell of this board is the {missing}; rows and columns count from 0.");
        assert_eq!(told("move walk: step east", input)[0], expected);
    }
}

#[test]
fn no_budget_helps_against_a_wall() {
    let rules = "counter fuel = 9\nmove walk: step east, spend fuel\nalways cost < 9";
    assert_eq!(told(rules, "@.#>"), ["The piece can reach 2 cells."]);
}

#[test]
fn a_counter_that_the_goal_reads_is_no_budget() {
    let rules = "input { N }\ncounter x = N\nmove back: set x -= 1\ngoal x == 5";
    let remedies = with_model(rules, "1", |model| explain(model, AMPLE).remedies);
    assert_eq!(remedies, []);
}

#[test]
fn a_move_is_unfired_only_if_no_state_fires_it() {
    let rules = "move walk: step east\nmove late: step west, if here.col == 3\n\
                 move never: step west, if here.col == 4";
    let told = told(rules, "@...#>");
    assert_eq!(told[1..], ["The move `never` never fired: its `if` fails."]);
}

#[test]
fn a_deadline_is_explored_from_the_cheapest_arrival() {
    let rules = "move dear: step 2 * east, cost 3\nmove walk: step east\n\
                 move last: step west, if here.col == 2\nalways cost <= 3";
    assert_eq!(told(rules, "@..##>"), ["The piece can reach 3 cells."]);
}

#[test]
fn nothing_is_claimed_without_time() {
    let rules = format!("{CORRIDOR}counter fuel = 0\nmove walk: step east, spend fuel");
    let why = with_model(&rules, "@.>", |model| explain(model, Duration::ZERO));
    assert!(why.cut_short && !why.no_start);
    assert!(why.unfired.is_empty() && why.remedies.is_empty() && why.reached.is_empty());
}

#[test]
fn the_least_budget_is_the_first_that_the_reference_engine_solves() {
    let source = |jumps| {
        format!(
            "{CORRIDOR}counter jumps = {jumps}\nmove walk: step orthogonal\nmove jump: knight, spend jumps"
        )
    };
    let (mut random, mut found) = (fastrand::Rng::with_seed(7), 0);
    for _ in 0..40 {
        let mut cell = |index| match index {
            0 => "@".to_owned(),
            23 => ">".to_owned(),
            _ => format!(
                "{}{}",
                if random.u8(..10) < 6 { '#' } else { '.' },
                if index % 8 == 7 { "\n" } else { "" }
            ),
        };
        let board: String = (0..24).map(&mut cell).collect();
        let least = (0..12).find(|&jumps| with_model(&source(jumps), &board, is_solvable));
        if least != Some(0) {
            let expected = least.map(|value| Remedy {
                limit: Limit::Stock(0),
                value,
                least: true,
            });
            let remedies = with_model(&source(0), &board, |model| explain(model, AMPLE).remedies);
            assert_eq!(remedies, Vec::from_iter(expected), "{board}");
            found += remedies.len();
        }
    }
    assert!(found > 5, "{found}");
}

#[test]
fn a_counter_that_forced_moves_spend_has_a_least_value() {
    let rules = "counter fuel = 1\nmove walk: step east\nthen burn: spend fuel";
    assert_remedy(rules, "@...>", "fuel = 4");
}

#[test]
fn the_least_deadline_is_not_that_of_the_best_last_value() {
    let rules = "counter coins = 0 in 0..1, capped\nmove walk: step orthogonal\n\
                 on enter '$': set coins += 1\nalways cost <= 1\nmaximize coins";
    assert_remedy(rules, "$@..>", "cost <= 3");
}

#[test]
fn reach_is_found_under_a_changing_board_and_a_sum_with_cycles() {
    let rules = "counter digs = 1\nmove walk: step orthogonal, set score += -1\n\
                 move dig: step east, onto wall, set board[to] = '.', spend digs\nmaximize score";
    let why = with_model(&format!("{CORRIDOR}{rules}"), "@#.#>", |model| {
        explain(model, AMPLE)
    });
    assert_eq!(why.reached[0].cells, [0, 1, 2]);
    assert!(why.reached[0].complete && why.unfired.is_empty());
}
