//! Every view of a puzzle whose board changes, or that has named choices, forced moves or `show` lines.

use insta::assert_snapshot;
use serde_json::{Value, json};

use crate::pictures::texts;
use crate::support::{Folder, Ran};

/// Takes a block away, and the one above it falls.
const BLOCKS: &str = "move take for p in cells where p on 'a': set board[p] = '.'
settle fall for p in cells where p on 'b' and p + south on '.':
  set board[p] = '.', set board[p + south] = 'b'
show \"{count(p for p in cells where p on 'a')} left\"
goal not cells touches 'a'";
const BLOCKS_INPUT: &str = "b.\na.\na.\n";

const FERRY: &str = "input { fares = records 3 { fare } }
array side[x in \"AB\"] = Near of [Near, Far]
move cross for x in \"AB\" for ticket in fares: set side[x] = Far, cost ticket.fare
always side['A'] == Far or side['B'] == Near else \"B waits for A\"
goal all(s == Far for s in side)";
const FERRY_INPUT: &str = "7 2 2";

const TRAIL: &str = "subset trail of cells
move walk for d in [east, south]: step d, set trail += here
show trail as '~', cyan
start at top_left
goal at bottom_right";

fn solve(source: &str, input: &str, flags: &[&str]) -> String {
    let arguments = [&["solve", "p.puzzle", "-", "--engine", "reference"], flags].concat();
    Folder::with(&[("p.puzzle", source)])
        .pipe(&arguments, input)
        .clean()
}

fn case(source: &str, input: &str) -> Value {
    let document: Value = serde_json::from_str(&solve(source, input, &["--json"])).unwrap();
    document["cases"][0].clone()
}

fn verify(source: &str, input: &str, moves: &str) -> Ran {
    let folder = Folder::with(&[("p.puzzle", source), ("in", input), ("moves", moves)]);
    folder.run(&["verify", "p.puzzle", "in", "moves"])
}

#[test]
fn text_shows_each_stage() {
    assert_snapshot!("blocks", solve(BLOCKS, BLOCKS_INPUT, &[]));
    assert_snapshot!("ferry", solve(FERRY, FERRY_INPUT, &[]));
    assert_snapshot!("trail", solve(TRAIL, "..\n..\n", &[]));
}

#[test]
fn json_has_the_board_the_choices_and_the_forced_moves() {
    let case = case(BLOCKS, BLOCKS_INPUT);
    let (first, after) = (&case["moves"][0], &case["states"][1]);
    assert_eq!(first["choices"], json!({"p": [1, 0]}));
    assert_eq!(first["forced"][0]["name"], "fall");
    assert_eq!(
        first["forced"][0]["before"]["board"],
        json!(["b.", "..", "a."])
    );
    assert_eq!(after["board"], json!(["..", "b.", "a."]));
    assert_eq!(after["captions"], json!(["1 left"]));
}

#[test]
fn json_has_arrays_records_by_index_and_shown_cells() {
    let ferry = case(FERRY, FERRY_INPUT);
    assert_eq!(ferry["moves"][0]["choices"], json!({"x": "A", "ticket": 1}));
    assert_eq!(
        ferry["states"][1]["variables"],
        json!({"side": ["Far", "Near"]})
    );
    let shown = json!([{"at": [0, 0], "char": "~", "colour": "cyan"}]);
    assert_eq!(case(TRAIL, "..")["states"][1]["shown"], shown);
}

#[test]
fn the_still_picture_shows_the_start_and_holds_the_rest_hidden() {
    let svg = solve(BLOCKS, BLOCKS_INPUT, &["--svg", "-"]);
    let document = roxmltree::Document::parse(&svg).unwrap();
    let timed = |opacity| {
        let groups = document.descendants();
        let groups = groups.filter(|node| node.attribute("opacity") == Some(opacity));
        let inner = groups.flat_map(|group| group.descendants());
        let mut texts: Vec<_> = inner
            .filter(|node| node.is_text())
            .filter_map(|node| node.text())
            .collect();
        texts.sort_unstable();
        texts
    };
    assert_eq!(timed("1"), ["2 left", "a", "a", "b"]);
    assert_eq!(timed("0"), ["0 left", "1 left", "b", "b"]);
    assert!(texts(&svg).contains(&"2 take (2, 0)".into()));
}

#[test]
fn a_picture_of_many_changes_stays_small() {
    let source = "counter t = 0 in 0..100
        move flip: set t += 1, set board[p] = if p on 'a' then 'b' else 'a' for p in cells
        goal t == 100";
    let svg = solve(
        source,
        &format!("{}\n", "ab".repeat(10)).repeat(20),
        &["--svg", "-"],
    );
    assert!(texts(&svg).contains(&"flip × 100".into()));
    assert!(svg.len() < 3_000_000, "{}", svg.len());
}

#[test]
fn captions_and_shown_chars_stay_text() {
    let source = format!("{TRAIL}\nshow \"<b>\u{1b}[2J\"\nshow top_right as '\u{7}'");
    for flags in [&[][..], &["--json"], &["--svg", "-"]] {
        let printed = solve(&source, "...\n...\n", flags).replace('\n', "");
        assert!(!printed.contains(char::is_control), "{flags:?}");
    }
    let texts = texts(&solve(&source, "...", &["--svg", "-"]));
    assert!(texts.contains(&"<b>\u{fffd}[2J".into()), "{texts:?}");
}

#[test]
fn named_choices_read_back_with_or_without_their_names() {
    let moves = solve(FERRY, FERRY_INPUT, &["--moves"]);
    assert_eq!(moves, "cross x='A' ticket=1\ncross x='B' ticket=1\n");
    for (source, input, list) in [
        (FERRY, FERRY_INPUT, moves.as_str()),
        (FERRY, FERRY_INPUT, "cross A 1\nticket=1 x=B"),
        (BLOCKS, BLOCKS_INPUT, "take p=(1, 0)\n(2, 0)"),
        (TRAIL, "..\n..\n", "walk d=east\nD"),
    ] {
        let verdict = verify(source, input, list).clean();
        assert!(verdict.ends_with("a best solution\n"), "{list}");
    }
}

#[test]
fn a_bad_list_shows_the_text_of_an_always_and_the_board() {
    let ran = [
        verify(FERRY, FERRY_INPUT, "cross B 0"),
        verify(FERRY, FERRY_INPUT, "cross x='A'"),
        verify(FERRY, FERRY_INPUT, "cross x='A' tickte=0"),
        verify(BLOCKS, BLOCKS_INPUT, "take (1, 0)\ntake (1, 0)"),
    ];
    assert_snapshot!(ran.map(|ran| ran.transcript()).join("\n"));
}

#[test]
fn a_list_is_compared_by_the_puzzles_ranking() {
    let counting = "input {}\ncounter x = 0 in 0..4\nmove add for k in 1..2: set x += k";
    for (rest, list, verdict) in [
        (
            ", set gain += 3\ngoal x == 4\nmaximize gain",
            "2\n2",
            "gain 6: 6 less than the best, gain 12",
        ),
        (
            ", set top max= k\ngoal x == 2\nminimize top",
            "2",
            "top 2: 1 more than the best, top 1",
        ),
        (
            "\ngoal x > 0\nmaximize x",
            "1\n2",
            "x 3: 1 less than the best, x 4",
        ),
        (
            "\ngoal x > 0\nmaximize x",
            "1\n2\n1",
            "x 4: a best solution",
        ),
        (
            "\ngoal x == 2\nmaximize x\nalways cost < 9",
            "1\n1",
            "x 2: a best solution",
        ),
    ] {
        let printed = verify(&format!("{counting}{rest}"), "", list).clean();
        assert!(printed.ends_with(&format!(", {verdict}\n")), "{printed}");
    }
}

#[test]
fn a_total_with_no_bound_is_not_called_no_solution() {
    let source = "input {}\ncounter x = 0 in 0..2\nmove go for k in 0..2: set x = k, set gain += 1
        goal x == 2\nmaximize gain";
    assert!(solve(source, "", &[]).contains("No solution is best"));
    assert_eq!(case(source, "")["status"], "unbounded");
    assert!(
        verify(source, "", "go 2")
            .clean()
            .ends_with("has no bound\n")
    );
}
