//! `solve --svg`.

use std::fs;

use insta::assert_snapshot;
use roxmltree::Document;

use crate::support::{Folder, Ran, puzzle};

const MAZE: &str =
    "tile wall = '#', solid\nmove walk: step orthogonal\nstart at '@'\ngoal at '>'\n";

fn gallery(name: &str) -> String {
    format!("{}/puzzles/{name}", env!("CARGO_MANIFEST_DIR"))
}

fn of_level(name: &str, level: &str) -> String {
    let mut command = puzzle(&["solve", &gallery(name), "--level", level, "--svg", "-"]);
    command.args(["--engine", "reference"]);
    Ran::from(command.output().unwrap()).clean()
}

fn of_input(source: &str, input: &str) -> String {
    let folder = Folder::with(&[("p.puzzle", source), ("p.in", input)]);
    let ran = folder.run(&["solve", "p.puzzle", "p.in", "--svg", "-"]);
    assert_eq!(ran.status, Some(0), "{}", ran.stderr);
    ran.stdout
}

/// Every text of a well-formed picture that has no script and refers to nothing outside itself.
#[track_caller]
pub fn texts(svg: &str) -> Vec<String> {
    const ELEMENTS: [&str; 9] = [
        "svg", "title", "style", "g", "rect", "circle", "path", "text", "use",
    ];
    let document = Document::parse(svg).unwrap();
    let elements = || document.descendants().filter(|node| node.is_element());
    for element in elements() {
        assert!(ELEMENTS.contains(&element.tag_name().name()), "{element:?}");
        for attribute in element.attributes() {
            assert!(
                !["NaN", "inf"]
                    .iter()
                    .any(|bad| attribute.value().contains(bad)),
                "{element:?}"
            );
        }
        if let Some(target) = element.attribute("href") {
            let id = target.strip_prefix('#');
            assert_eq!(
                elements()
                    .filter(|other| id.is_some() && other.attribute("id") == id)
                    .count(),
                1
            );
        }
    }
    let texts = elements().filter(|node| node.has_tag_name("text"));
    texts
        .map(|node| node.text().unwrap_or_default().into())
        .collect()
}

fn cards(svg: &str) -> usize {
    texts(svg).iter().filter(|text| *text == "answer").count()
}

#[test]
fn snapshots() {
    assert_snapshot!("one_piece", of_level("boj/1600.puzzle", "Save the jump"));
    assert_snapshot!("no_solution", of_level("boj/1600.puzzle", "One jump short"));
    assert_snapshot!("pieces", of_level("classic/sokoban.puzzle", "Two boxes"));
    assert_snapshot!("no_board", of_level("boj/13549.puzzle", "For free"));
}

#[test]
fn every_gallery_level_has_a_card() {
    let files = walkdir::WalkDir::new(gallery(""))
        .into_iter()
        .map(|entry| entry.unwrap().into_path());
    for path in files.filter(|path| path.extension().is_some_and(|given| given == "puzzle")) {
        let folder = Folder::with(&[]);
        let json = folder
            .run(&["solve", path.to_str().unwrap(), "--json", "--svg", "p.svg"])
            .clean();
        let json: serde_json::Value = serde_json::from_str(&json).unwrap();
        let svg = fs::read_to_string(folder.path("p.svg")).unwrap();
        assert_eq!(
            cards(&svg),
            json["cases"].as_array().unwrap().len(),
            "{path:?}"
        );
    }
}

#[test]
fn titles_and_boards_stay_text() {
    let source = format!("puzzle \"<script>&\u{1}\u{ffff}]]>\"\n{MAZE}");
    let texts = texts(&of_input(&source, "@<&\u{1b}\u{fffe}>"));
    assert_eq!(texts[0], "<script>&\u{fffd}\u{fffd}]]>");
    for glyph in ["<", "&", "\u{fffd}"] {
        assert!(texts.contains(&glyph.into()), "{texts:?}");
    }
}

#[test]
fn a_long_route_on_a_large_board_stays_small() {
    let row = |row: usize| match row % 4 {
        1 => "#".repeat(199) + ".",
        3 => format!(".{}", "#".repeat(199)),
        _ => ".".repeat(200),
    };
    let board = (0..200).map(row).collect::<Vec<_>>().join("\n");
    let source = MAZE
        .replace("'@'", "top_left")
        .replace("'>'", "bottom_left");
    let svg = of_input(&source, &board);
    assert!(texts(&svg).contains(&"walk × 20099".into()));
    assert!(svg.len() < 500_000, "{}", svg.len());
}

#[test]
fn cases_beyond_the_last_card_are_counted() {
    let source =
        "input { cases until end { N } }\ncounter x = 0 in 0..9\nmove add: set x += 1\ngoal x == N";
    let folder = Folder::with(&[("p.puzzle", source), ("p.in", &"1\n".repeat(30))]);
    let ran = folder.run(&["solve", "p.puzzle", "p.in", "--svg", "-"]);
    assert_eq!(cards(&ran.stdout), 24);
    assert_eq!(
        ran.stderr,
        "The picture shows 24 cases, and has no room for 6 more.\n"
    );
}

#[test]
fn only_a_picture_is_replaced() {
    let folder = Folder::with(&[("p.puzzle", MAZE), ("p.in", "@>"), ("p.svg", "old")]);
    let read = |name| fs::read_to_string(folder.path(name)).unwrap();
    folder
        .run(&["solve", &gallery("boj/1600.puzzle"), "--svg", "p.in"])
        .refused(2, "is not an .svg file");
    assert_eq!(read("p.in"), "@>");
    folder
        .run(&["solve", "p.puzzle", "missing.in", "--svg", "p.svg"])
        .refused(2, "cannot read");
    assert_eq!(read("p.svg"), "old");
    folder
        .run(&["solve", "p.puzzle", "p.in", "--svg", "p.svg"])
        .clean();
    assert_eq!(cards(&read("p.svg")), 1);
    folder
        .run(&["solve", "p.puzzle", "p.in", "--svg", "-", "--json"])
        .refused(2, "cannot share");
}

#[test]
fn the_pictures_in_the_manual_are_current() {
    let docs = concat!(env!("CARGO_MANIFEST_DIR"), "/docs/pictures");
    let read = |path: String| fs::read_to_string(path).unwrap();
    let page = read(format!("{docs}.md"));
    let lamps = page
        .split("lamps.puzzle\n")
        .nth(1)
        .unwrap()
        .split("```")
        .next()
        .unwrap();
    for (name, source) in [
        ("monkey", read(gallery("boj/1600.puzzle"))),
        ("sokoban", read(gallery("classic/sokoban.puzzle"))),
        ("lamps", lamps.into()),
    ] {
        let drawn = of_input(&source, &read(format!("{docs}/{name}.in")));
        // Engines may pick different best routes, so only the heading and the style are compared.
        let kept = read(format!("{docs}/{name}.svg"));
        assert_eq!(texts(&drawn)[..3], texts(&kept)[..3]);
        assert!(
            drawn
                .lines()
                .skip(1)
                .take(7)
                .eq(kept.lines().skip(1).take(7))
        );
    }
}

#[test]
fn long_numbers_are_written_whole() {
    let source = "input {}\ncounter x = 123456789012345 in 0..999999999999999\nmove add: set x += 1\n\
                  goal x == 123456789012346\nanswer 9876543210987654";
    let texts = texts(&of_input(source, ""));
    assert!(texts.contains(&"9876543210987654".into()), "{texts:?}");
    assert!(texts.iter().all(|text| !text.contains('…')), "{texts:?}");
}
