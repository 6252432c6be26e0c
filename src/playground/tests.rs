use serde_json::{Value as Json, json};

use super::Playground;

const BOXES: &str = r#"tile wall = '#', solid
tile target = '.'
piece keeper at '@'
pieces boxes at '$'
move walk by keeper: step orthogonal, pushing boxes
goal boxes on target

level "A \"hall\"" {
  input """
    #####
    #@$.#
    # #
    """
  expect 1
}
"#;

const TILES: &str = "pieces tiles at ['a', 'b']
move slide by tiles: step orthogonal
goal false";

fn ask(playground: &mut Playground, request: Json) -> Json {
    serde_json::from_str(&playground.reply(&request.to_string())).unwrap()
}

fn ask_once(request: Json) -> Json {
    ask(&mut Playground::new(drop), request)
}

fn paint(cell: usize, value: &str) -> Json {
    ask_once(
        json!({ "ask": "paint", "source": BOXES, "level": 0, "case": 0, "cell": cell, "value": value }),
    )
}

fn first_level(source: &Json) -> Json {
    ask_once(json!({ "ask": "outline", "source": source }))["ok"]["levels"][0].take()
}

#[test]
fn a_route_is_a_frame_for_each_state() {
    let request = json!({ "ask": "solve", "source": BOXES, "input": "@ $.", "show": 0 });
    let solution = &ask_once(request)["ok"];
    let frames = &solution["shown"]["scene"]["frames"];
    assert_eq!(solution["output"], "2\n");
    assert_eq!(frames[2]["pieces"], json!([[0, 0, 2], [0, 0, 3]]));
    assert_eq!(
        (&frames[1]["home"], &frames[2]["home"]),
        (&json!([]), &json!([1]))
    );
}

#[test]
fn painting_changes_one_cell_and_drops_the_old_expect() {
    let painted = &paint(11, "#")["ok"];
    assert_eq!(
        *painted,
        BOXES.replace("# #\n", "###\n").replace("  expect 1\n", "")
    );
}

#[test]
fn painting_pads_a_short_row() {
    assert_eq!(
        first_level(&paint(14, "#")["ok"])["input"],
        "#####\n#@$.#\n# # #\n"
    );
}

#[test]
fn painting_a_lone_piece_moves_it() {
    assert_eq!(
        first_level(&paint(11, "@")["ok"])["input"],
        "#####\n# $.#\n#@#\n"
    );
}

#[test]
fn a_value_that_is_not_one_cell_is_refused() {
    for value in ["", "##", "\n", "\"\"\"\n}"] {
        assert_eq!(paint(11, value)["refusal"]["kind"], "fault", "{value:?}");
    }
}

#[test]
fn a_level_that_breaks_the_rules_can_still_be_painted() {
    let source = &paint(6, " ")["ok"];
    let canvas = ask_once(json!({ "ask": "canvas", "source": source, "level": 0, "case": 0 }));
    assert_eq!(canvas["ok"]["scene"]["shape"]["width"], 5);
}

#[test]
fn a_copied_level_has_the_same_input_and_a_name_of_its_own() {
    let source = &ask_once(json!({ "ask": "copyLevel", "source": BOXES, "level": 0 }))["ok"];
    let levels = &ask_once(json!({ "ask": "outline", "source": source }))["ok"]["levels"];
    assert_eq!(levels[1]["name"], "A \"hall\" 2");
    assert_eq!(levels[1]["input"], levels[0]["input"]);
}

/// Where the pieces stand after these commands.
fn after(source: &str, input: &str, commands: &[Json]) -> Json {
    let mut playground = Playground::new(drop);
    let mut turn = ask(
        &mut playground,
        json!({ "ask": "begin", "source": source, "input": input, "case": 0 }),
    );
    for command in commands {
        turn = ask(
            &mut playground,
            json!({ "ask": "command", "command": command }),
        );
    }
    turn["ok"]["scene"]["frames"][0]["pieces"].take()
}

#[test]
fn a_tap_moves_the_piece_in_hand_or_a_tile_that_has_one_move() {
    let tap = |cell| json!({ "do": "tap", "cell": cell });
    assert_eq!(
        after(BOXES, "@$ .", &[tap(1)]),
        json!([[0, 0, 1], [0, 0, 2]])
    );
    assert_eq!(
        after(TILES, "a.b", &[tap(2)]),
        json!([[0, 0, 0], [0, 0, 1]])
    );
}

#[test]
fn a_swipe_moves_the_piece_that_it_began_on() {
    let swipe = json!({ "do": "swipe", "from": 3, "to": null, "way": [0, 0, -1] });
    assert_eq!(
        after(TILES, "a..b.", &[swipe]),
        json!([[0, 0, 0], [0, 0, 2]])
    );
}

#[test]
fn faults_are_reports_with_their_lines() {
    let reply = ask_once(json!({ "ask": "outline", "source": "goal at nowhere" }));
    assert!(
        reply["refusal"]["text"]
            .as_str()
            .unwrap()
            .contains("goal at nowhere")
    );
    assert_eq!(
        ask_once(json!({ "ask": "nothing" }))["refusal"]["kind"],
        "fault"
    );
}

#[test]
fn offsets_count_utf16_units() {
    let source = "// 원숭이 🐒\ngoal true";
    let tokens = &ask_once(json!({ "ask": "tokens", "source": source }))["ok"];
    assert_eq!(
        tokens[1],
        json!({ "from": 10, "to": 14, "kind": "keyword" })
    );
    let hover = &ask_once(json!({ "ask": "hover", "source": source, "at": 10 }))["ok"];
    assert_eq!(hover["to"], 14);
}

#[test]
fn a_harder_level_keeps_the_size_and_the_markers_even_with_no_limits() {
    let source = "tile wall = '#', solid\nmove walk: step orthogonal\nstart at 'S'\ngoal at 'G'\nlevel \"A\" {\ninput \"SG.\\n.#.\"\n}";
    let request = json!({ "ask": "harder", "source": source, "level": 0, "seed": 1, "seconds": 1 });
    let source = &ask_once(request)["ok"];
    let input =
        &ask_once(json!({ "ask": "outline", "source": source }))["ok"]["levels"][1]["input"];
    let text = input.as_str().unwrap();
    assert_eq!(text.lines().map(str::len).collect::<Vec<_>>(), [3, 3]);
    assert_eq!(
        [text.matches('S').count(), text.matches('G').count()],
        [1, 1]
    );
    let solved = ask_once(json!({ "ask": "solve", "source": source, "input": input }));
    assert_eq!(solved["ok"]["output"], "4\n");
}

#[test]
fn the_rules_become_a_program_unless_they_are_faulty() {
    let emitted = &ask_once(json!({ "ask": "emit", "source": BOXES }))["ok"];
    let text = emitted["text"].as_str().unwrap();
    assert!(text.contains("pushing boxes") && text.contains("int main()"));
    let refusal = &ask_once(json!({ "ask": "emit", "source": "goal at" }))["refusal"];
    assert_eq!(refusal["kind"], "fault");
}
