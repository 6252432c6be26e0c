//! Whatever the checker accepts can be solved: the evaluator never meets a type that it cannot take.
//!
//! Expressions are put together with no regard for types, and those that pass are built on further.

use std::time::Duration;

use crate::{Options, Puzzle};

const SEEDS: u64 = 4;
const ROUNDS: usize = 100;
const INPUT: &str = "1 2 0\nS.a\n#Rb\n..E\n";

const SHARED: &str = "input {\nN\nlinks = records N { a b }\nboard chars\n}\n\
    tile wall = '#', solid\ntile drop = outside, sink\ncounter c = 1\nmode m = A of [A, B]\n\
    subset s of 'a'..'b'\nfield f = distance from 'E' by step around\nlet same(x) = x\n\
    array slots[i in 0..1] = 0 of 0..1\ntable t[p in cells] = board[p]\n\
    field away(e) = distance from e by knight\nfield room = regions of open by step east\n";

/// The start of a puzzle, and the further names that it has.
const GAMES: [(&str, &str); 2] = [
    (
        "start at 'S'\nmove walk: step orthogonal\ngoal at 'E'\n",
        "best_cells ways cost route route_cells",
    ),
    (
        "piece red at 'R'\npieces cars at 'a'\nmove walk by red: knight\ngoal red on 'S'\n",
        "red cars mover pushed played",
    ),
];

const ATOMS: &str = "0 1 N never 'a' 'S' true A [] links c m s east top_left orthogonal open wall \
                     drop outside here to dir path \"ab\" slots t room.parts";

const FORMS: &str = "[$]; [$, $]; ($, $); $..$; -$; not $; at $; $ and $; $ == $; $ < $; $ in $; \
    $ on $; $ touches $; $ + $; $ - $; $ * $; $ % $; if $ then $ else $; if true then $ else $; \
    $[$]; $[0]; board[$]; f[$]; $.row; $.label; $.width; $.a; same($); left($); lower($); abs($); \
    [x for x in $]; [$ for x in $ where x == $]; [[x, $] for x in $]; sum($); count($); all($); \
    min($, $); max($ else $); first($); first($ else $); sum($ else $); \
    \"{$}\"; join($); sorted($); reversed($); distinct($); index($, $); number($); connected($, $); \
    slots[$]; t[$]; away($)[top_left]; $.at; $.dir; $.name; [y for x in $ for y in $]; \
    drawing($ for p in cells)";

const USES: &str = "always $; always $ == $; always $ on $; always cost < $; answer $; \
    answer 0 else $; answer count([$]); tile t = $, solid; on enter $: set c = 0; \
    on move: set s = $; on enter: set s += $; mode n = any of $; mode n = $ of $; subset z of $; \
    counter d = any of $ in 0..2; move a@: step $; move a@: goto $; move a@: knight, onto $; \
    move a@: slider east, length $; move a@: slider south, while $; move a@: step east, cost $; \
    move a@: step east, cost count([$]); move a@: set m = any of $; move a by $: step east; \
    move a by red: step north, pushing $; move a by $ together: slider west, cost count([$]); \
    move a@ for x in $: step east; then a@: goto $; move a@: set slots[$] = $; \
    on move: set board[$] = $; subset y = $ of open; subset y of cells\non move: set y += $; \
    array b[i in $] = $ of $; table u[i in $] = $\nanswer count(u); always false else $";

fn fill(templates: &str, pool: &[String], random: &mut fastrand::Rng) -> String {
    let templates: Vec<_> = templates.split("; ").collect();
    let mut parts = random.choice(templates).unwrap().split('$');
    let first = parts.next().unwrap().to_owned();
    parts.fold(first, |text, part| {
        format!("{text}({}){part}", random.choice(pool).unwrap())
    })
}

#[test]
fn what_is_accepted_is_solved_without_a_panic() {
    let options = Options::default().time_limit(Duration::from_secs(5));
    let mut solved = 0;
    for seed in 0..SEEDS {
        let mut random = fastrand::Rng::with_seed(seed);
        let (game, names) = GAMES[seed as usize % GAMES.len()];
        let by = if names.contains("red") { " by red" } else { "" };
        let parse = |line: &str| Puzzle::parse(&format!("{SHARED}{game}{}", line.replace('@', by)));
        let mut pool: Vec<_> = ATOMS
            .split(' ')
            .chain(names.split(' '))
            .map(String::from)
            .collect();
        for _ in 0..ROUNDS {
            let expr = fill(FORMS, &pool, &mut random);
            if expr.len() < 100 && parse(&format!("let probe = {expr}")).is_ok() {
                pool.push(expr);
            }
            let line = fill(USES, &pool, &mut random);
            if let Ok(puzzle) = parse(&line) {
                let outcome = std::panic::catch_unwind(|| puzzle.solve(INPUT, &options).is_ok());
                solved += usize::from(outcome.unwrap_or_else(|_| panic!("seed {seed}: {line}")));
            }
        }
    }
    assert!(solved > ROUNDS / 2, "only {solved} puzzles were solved");
}
