use super::at_bar;
use crate::budget::Budget;
use crate::check::PREDEFINED;
use crate::ide::{Document, Kind, apply, manual};

const RULES: &str = "input { roads = records 2 { a toll }\n  board chars }\ntile 벽 = '#', solid\n\
                     counter jumps = 3\nlet twice(x) = 2 * x\nstart at 'S'\n";

fn completions(line: &str) -> Vec<String> {
    let (document, offset) = at_bar(&format!("{RULES}{line}\ngoal at 'E'\n"));
    document
        .completions(offset)
        .1
        .into_iter()
        .map(|it| it.word)
        .collect()
}

#[test]
fn completion_fits_the_place() {
    for (line, offered, withheld) in [
        ("|", "move tile show", "step jumps"),
        ("ti|", "tile", "jumps"),
        ("move a: |", "step spend if", "tile jumps"),
        ("move a: step east,\n  sp|", "spend", "tile"),
        (
            "move a: step |",
            "orthogonal 벽 twice to",
            "ways step played",
        ),
        ("move a for k in 1..2: cost twice(|", "k jumps", "x"),
        ("move a: spend |", "jumps", "벽 north"),
        ("move a: if jumps |", "and in", "jumps"),
        ("let f(y) = [| for z in y]", "y z jumps", "x"),
        ("answer \"{|", "route cost", "to"),
        ("tile t = 'a', |", "solid sink", "step"),
        ("show open as '.', |", "red", "jumps"),
        ("limits { |", "solvable roads", "to"),
    ] {
        let found = completions(line);
        let has = |word: &str| found.iter().any(|it| it == word);
        assert!(offered.split(' ').all(has), "{line}: {found:?}");
        assert!(!withheld.split(' ').any(has), "{line}: {found:?}");
    }
    for (line, exactly) in [
        ("answer sum(r.| for r in roads)", "a toll"),
        ("move a: if twice(to.r|", "row col floor"),
        ("answer board.|", "height width floors"),
        ("// a com|", ""),
        ("answer 1 // a com|", ""),
        ("answer \"a wo|rd\"", ""),
        ("counter |", ""),
    ] {
        assert_eq!(completions(line).join(" "), exactly, "{line}");
    }
}

#[test]
fn hover_gives_the_type_and_the_manual() {
    for (line, summary, manual) in [
        ("answer count(|벽)", "벽: a list of positions", "`tile NAME"),
        ("answer |twice(1)", "twice: a number", "`let NAME"),
        ("answer |count(roads)", "count: a number", "`count(LIST)`"),
        ("answer [|r.a for r in roads]", "r: a record", "`for NAME"),
        ("answer top_left.|row", "row: a number", "A coordinate"),
        ("move a: |slider east", "slider", "`slider V`"),
        (
            "move a: step (\ngoal |jumps == 0",
            "jumps: a number",
            "`counter NAME",
        ),
    ] {
        let (document, offset) = at_bar(&format!("{RULES}{line}"));
        let hover = document.hover(offset).unwrap();
        assert_eq!(hover.summary, summary);
        assert!(hover.manual.unwrap().starts_with(manual), "{hover:?}");
    }
}

#[test]
fn the_manual_has_every_word() {
    let grammar = include_str!("../../../grammar/puzzle.pest").lines();
    for word in grammar.filter_map(|line| line.strip_prefix("kw_")?.split(' ').next()) {
        assert!(manual::keyword(word).is_some(), "{word}");
    }
    for (name, _) in PREDEFINED {
        assert!(manual::name(name).is_some(), "{name}");
    }
}

fn renamed(text: &str, name: &str) -> Result<String, String> {
    let (document, offset) = at_bar(text);
    Ok(apply(document.text(), &document.rename(offset, name)?))
}

#[test]
fn renaming_follows_scopes() {
    for text in [
        "let |@ = 1\nlet f(x) = x\nanswer \"{(@)} x {[x for x in [@]]}\" // x",
        "let x = 1\nanswer sum(|@ for @ in [x] where @ > 0) + x",
        "input { x r = records x { @ s = numbers @ } }\nanswer r[0].|@ + x",
        "counter c = 1\nmove a for |@ in 1..2: set c = @\nmove b for @ in [0]: set c = @\ngoal c == 0\nanswer route[0].@",
        "counter |@ = 1\nmove a: spend @\nmove x: set @ = (\nminimize @",
    ] {
        let expected = text.replace('|', "").replace('@', "새");
        assert_eq!(renamed(&text.replace('@', "old"), "새"), Ok(expected));
    }
}

#[test]
fn renaming_never_changes_a_meaning() {
    let text = "let |a = 1\nlet b = 2\nanswer sum(a + b + x for x in [count(cells)])";
    for (name, reason) in [
        ("b", "declared twice"),
        ("x", "hide"),
        ("if", "cannot be a name"),
        ("a b", "cannot be a name"),
        ("cells", "error"),
    ] {
        assert!(renamed(text, name).unwrap_err().contains(reason), "{name}");
    }
    assert!(renamed("answer |abs(1)", "x").is_err());
}

#[test]
fn each_suggestion_is_a_fix() {
    let mut text =
        "tile wall = '#', soild\nMove a: step ortogonal\nstart at 'S'\ngoal here.rwo == 1\n"
            .to_owned();
    while let Some(problem) = Document::new(text.clone()).problems().first() {
        text = apply(&text, problem.fix.as_slice());
        assert!(problem.fix.is_some(), "{problem:?}");
    }
    assert_eq!(
        text,
        "tile wall = '#', solid\nmove a: step orthogonal\nstart at 'S'\ngoal here.row == 1\n"
    );
}

#[test]
fn colours_tell_a_keyword_from_a_name_that_is_spelt_alike() {
    let document = Document::new(
        "counter step = 1 // a\nmove m: step east, cost step\nanswer \"a{step}\"".into(),
    );
    let colours = document.colours().into_iter();
    let steps = colours
        .filter(|it| document.slice(it.0) == "step")
        .map(|it| it.1);
    assert_eq!(
        steps.collect::<Vec<_>>(),
        [Kind::State, Kind::Keyword, Kind::State, Kind::State]
    );
}

#[test]
fn a_level_shows_its_answer_and_a_wrong_expect_has_a_fix() {
    let text = "input { N }\nanswer \"\\\"{6 / N}\\n\"\nlevel \"a\" { input \"2\" expect 4 }\nlevel \"b\" { input \"0\" }";
    let solve = |text: &str, level| {
        Document::new(text.into())
            .solve_level(level, &Budget::default())
            .unwrap()
    };
    let wrong = solve(text, 0);
    assert_eq!(wrong.label, "= \"3 / ");
    let mended = apply(text, wrong.problem.unwrap().fix.as_slice());
    assert!(solve(&mended, 0).problem.is_none());
    assert!(solve(text, 1).problem.unwrap().message.contains("zero"));
}
