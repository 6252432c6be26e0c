//! A line of the manual for each word of the language.

/// Sections, each under a `[heading]`, of lines that are some words, a tab, and their meaning.
const TEXT: &str = include_str!("manual.txt");

pub fn keyword(word: &str) -> Option<&'static str> {
    look_up("[keywords]", word)
}

/// Of a built-in value or function, or of a name that only `limits` has.
pub fn name(word: &str) -> Option<&'static str> {
    look_up("[names]", word).or_else(|| look_up("[limits]", word))
}

pub fn property(word: &str) -> Option<&'static str> {
    look_up("[properties]", word)
}

pub fn words(section: &'static str) -> impl Iterator<Item = &'static str> {
    entries(section).flat_map(|(words, _)| words.split(' '))
}

fn look_up(section: &'static str, word: &str) -> Option<&'static str> {
    let entry = entries(section).find(|(words, _)| words.split(' ').any(|it| it == word));
    entry.map(|(_, meaning)| meaning)
}

fn entries(section: &'static str) -> impl Iterator<Item = (&'static str, &'static str)> {
    let lines = TEXT
        .lines()
        .skip_while(move |&line| line != section)
        .skip(1);
    lines.map_while(|line| line.split_once('\t'))
}
