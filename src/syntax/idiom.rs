//! What an author may well try that the language does not have, and what it has instead.

use super::Rule;
use super::explain::Stuck;
use super::scan;
use crate::diagnostic::Diagnostic;

/// Forms that the language does not have.
pub fn foreign_form(stuck: &Stuck) -> Option<Diagnostic> {
    let before = stuck.before();
    let is_digit = |c: char| c.is_ascii_digit();
    let adjoins = stuck.start + before.len() == stuck.at;
    let hint = match stuck.found {
        "for" if stuck.follows_value() => {
            "a list is written in square brackets: `[x for x in LIST]`"
        }
        "if" if stuck.expects(Rule::kw_where) => "write `where`",
        "max" | "min" if stuck.expects(Rule::change) => {
            "`max=` and `min=` are written with no space before the `=`"
        }
        "by" if stuck.expects(Rule::kw_for) && stuck.expects(Rule::colon) => {
            "`by` comes before the choices: `move NAME by PIECES for x in LIST: ...`"
        }
        _ if stuck.expects(Rule::open_bracket)
            && (before.starts_with("array") || before.starts_with("table"))
            && !before.contains('[') =>
        {
            "give its indices: `array NAME[i in LIST] = FIRST of VALUES`, or `table NAME[i in LIST] = VALUE`"
        }
        "]" | ","
            if stuck.expects(Rule::kw_in) && !stuck.follows_value() && before.contains('[') =>
        {
            "one name goes over a list, as in `[i in 0..N - 1]`; for two, go over pairs: `[p in cells]`"
        }
        "," if stuck.expects(Rule::kw_in) && !stuck.follows_value() => {
            "each name has its own `for`: `for a in A for b in B`"
        }
        _ if stuck.expects(Rule::kw_regions) && stuck.spelling().is_none() => {
            "a field is `distance from PLACE by MOVE`, `regions of PLACE by MOVE` or `arrival of VALUE`"
        }
        _ if stuck.expects(Rule::kw_by)
            && (before.ends_with("until") || before.ends_with("until line")) =>
        {
            "a board with no size ends at a blank line or the end of the input, so leave `until` out; `NAME = words until end` reads a list"
        }
        "in" if stuck.expects(Rule::equals) => "give its first value too: `counter k = 0 in 0..3`",
        "=" if before.ends_with("cost") && stuck.expects_value() => {
            "a price takes no `=`: `cost 2`"
        }
        _ if stuck.expects(Rule::kw_records) && stuck.spelling().is_none() => {
            "after `NAME =` comes `word`, `line`, `char`, a list such as `numbers N`, a grid, or `records`; one integer is just its name"
        }
        word if stuck.expects(Rule::kw_solid) && word.starts_with(|c| is_digit(c) || c == '\'') => {
            "several values are a list: `[a, b]`"
        }
        _ if stuck.expects(Rule::colon) && stuck.expects(Rule::kw_by) => {
            "a move is `move NAME: CLAUSES`"
        }
        _ if stuck.expects(Rule::kw_times) && before.ends_with("times") => {
            "a bracket after a value calls or indexes it; write the count without one"
        }
        _ if stuck.expects(Rule::kw_digits) && stuck.spelling().is_none() => {
            "say how the cells are written, as in `board chars H by W`"
        }
        _ if stuck.expects(Rule::integer)
            || stuck.expects(Rule::kw_expect) && !stuck.starts_line() =>
        {
            "an answer that is not one number is a string, as in `expect \"3 2\"`"
        }
        _ if stuck.expects(Rule::string)
            && !stuck.expects(Rule::name)
            && !stuck.expects(Rule::line_end)
            && !stuck.expects(Rule::close_brace) =>
        {
            "a string takes double quotes"
        }
        "," if stuck.expects(Rule::name) && !stuck.expects_value() => {
            "names are separated by spaces: `N M`"
        }
        "," if stuck.expects(Rule::close_bracket) => "a cell is read as `board[(row, col)]`",
        "," if stuck.expects(Rule::kw_then) && !stuck.follows_value() => {
            "write `minimize a then b`"
        }
        "," if stuck.follows_value() => {
            "outside brackets a comma separates clauses; a list is `[a, b]`"
        }
        _ if stuck.expects(Rule::kw_else)
            && !stuck.expects(Rule::line_end)
            && !stuck.expects(Rule::close_paren) =>
        {
            "`if ... then ...` needs an `else`"
        }
        word if word.starts_with(is_digit) && before.ends_with('.') => "numbers are whole",
        word if word.starts_with(scan::is_letter) && adjoins && before.ends_with(is_digit) => {
            "a number is plain digits, a name starts with a letter, and a product needs its `*`"
        }
        _ => return None,
    };
    Some(stuck.mismatch().hint(hint))
}

/// Words for statements, clauses and events that do not exist.
pub fn missing_feature(stuck: &Stuck) -> Option<Diagnostic> {
    let hint = if stuck.expects_statement() {
        statement(stuck.found)
    } else if stuck.expects_clause() {
        clause(stuck.found)
    } else if stuck.expects(Rule::kw_enter) {
        event(stuck.found)
    } else {
        None
    };
    Some(stuck.mismatch().hint(hint?))
}

fn statement(word: &str) -> Option<&'static str> {
    Some(match word {
        "print" | "output" | "return" => "what is printed is `answer VALUE`",
        "def" | "fn" | "function" | "const" => {
            "a value is `let NAME = E`, and a function `let NAME(A, B) = E`"
        }
        "var" | "int" | "bool" | "state" => {
            "state is a `counter`, a `mode`, a `subset` or an `array`"
        }
        "never" | "forbid" | "avoid" | "lose" => "rule a state out with `always not CONDITION`",
        "win" | "end" | "finish" | "target" => "a solution ends where `goal CONDITION` holds",
        "gravity" | "repeat" | "loop" => {
            "what goes on by itself is `settle NAME: CLAUSES`, such as `settle fall by boxes: step south`"
        }
        "after" | "when" => {
            "what follows a move is `on move: ...`, `on enter PLACE: ...`, or a forced move, `then NAME: ...`"
        }
        "player" | "opponent" | "enemy" => {
            "there is one player and no adversary; a chaser that follows a rule is `then NAME by PIECE: ...`"
        }
        "wrap" | "torus" => {
            "a board does not wrap; move with `for d in orthogonal: goto ((here.row + d.row) % board.height, (here.col + d.col) % board.width)`"
        }
        "import" | "include" | "use" => "a puzzle is one file",
        _ => return None,
    })
}

fn clause(word: &str) -> Option<&'static str> {
    Some(match word {
        "pulling" | "pull" => {
            "there is no pulling; add a forced move, such as `then pull by [b for b in boxes where b.at == played.from - played.dir]: step played.dir`"
        }
        "push" => "write `step DIRECTIONS, pushing PIECES`",
        "slide" | "roll" => {
            "write `slider DIRECTIONS`, with `until blocked` if it cannot stop halfway"
        }
        "jump" | "teleport" => {
            "`step V` goes over whatever lies between, and `goto PLACE` to any cell"
        }
        "swap" => "effects happen at once, so `set a = b, set b = a` swaps",
        "rotate" | "turn" => {
            "a piece does not turn; keep its facing in a `mode`, and `set facing = left(facing)`"
        }
        "remove" | "capture" | "delete" => {
            "pieces are never removed; keep what comes and goes in a `subset`, or `set board[p] = '.'`"
        }
        "unless" => "write `if not CONDITION`",
        "when" | "where" | "require" => "a condition is `if CONDITION`",
        "for" => "a choice goes before the colon: `move NAME for x in LIST: ...`",
        "let" => {
            "a `let` is a statement of its own; it may read `here`, `to` and the state, and take a choice as an argument"
        }
        _ => return None,
    })
}

fn event(word: &str) -> Option<&'static str> {
    Some(match word {
        "leave" | "exit" => {
            "there is no such rule; write `on enter: if from on PLACE and from != to, ...`"
        }
        "start" => "`on enter` runs at the start too, and so do `settle` rules",
        "push" => {
            "`on enter` runs for a pushed piece too, and a `then` rule can read `played.pushed`"
        }
        _ => return None,
    })
}
