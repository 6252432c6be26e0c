//! A move list's lines, under the level and the case that they belong to.

use super::error_at;
use super::words::{Word, words};
use crate::diagnostic::{Fallible, Origin, Span};
use crate::rules::Rules;

/// A move, or the choice of a start.
pub struct Line<'t> {
    pub is_start: bool,
    /// Without the word `start`.
    pub words: Vec<Word<'t>>,
    pub span: Span,
}

pub struct Section<'t> {
    /// The level's name.
    pub level: Option<&'t str>,
    pub case: usize,
    /// Its heading, or else its first line.
    pub span: Span,
    pub lines: Vec<Line<'t>>,
}

pub struct MoveList<'t> {
    pub sections: Vec<Section<'t>>,
}

pub(super) fn is_move(rules: &Rules, word: &str) -> bool {
    rules.game.moves.iter().any(|rule| rule.name == word)
}

/// A level's name as a list writes it.
pub(super) fn quoted(name: &str) -> String {
    serde_json::Value::from(name).to_string()
}

impl<'t> MoveList<'t> {
    pub fn read(rules: &'t Rules, text: &'t str) -> Fallible<Self> {
        let (mut list, mut offset) = (
            Self {
                sections: Vec::new(),
            },
            0,
        );
        for line in text.split('\n') {
            list.add(rules, words(line.trim_end(), offset))?;
            offset += line.len() + 1;
        }
        Ok(list)
    }

    /// The sections for a level or, with `None`, for an input file.
    pub fn sections_for(&self, level: Option<&str>) -> Fallible<Vec<&Section<'t>>> {
        let sections = self
            .sections
            .iter()
            .filter(|section| section.level.is_none() || section.level == level);
        let sections: Vec<_> = sections.collect();
        let stray = self
            .sections
            .iter()
            .find(|section| section.level.is_some() && level.is_none());
        let unplaced = sections
            .first()
            .zip(sections.last())
            .filter(|(first, last)| first.level != last.level);
        match (stray, unplaced) {
            (Some(section), _) => Err(error_at(
                "these moves are for a level, not for an input file",
                section.span,
                "",
            )
            .into()),
            (_, Some((section, _))) => {
                Err(error_at("this comes before the first `level` line", section.span, "").into())
            }
            _ => Ok(sections),
        }
    }

    fn add(&mut self, rules: &'t Rules, mut words: Vec<Word<'t>>) -> Fallible<()> {
        let Some(span) = words.iter().map(|word| word.span).reduce(Span::to) else {
            return Ok(());
        };
        // A move may have the name of a keyword, which then needs its colon.
        let is_colon = |word: &Word| word.text == ":";
        let first = words[0].text;
        let is_keyword = ["level", "case", "start"].contains(&first)
            && (words.iter().any(is_colon) || !is_move(rules, first));
        if is_keyword {
            words.remove(0);
            words.retain(|word| !is_colon(word));
        }
        let level = self.sections.last().and_then(|section| section.level);
        match first {
            "level" if is_keyword => self.open(Some(level_named(rules, &words, span)?), 1, span),
            "case" if is_keyword => self.open(level, case_numbered(&words, span)?, span),
            _ => {
                if self.sections.is_empty() {
                    self.open(None, 1, span)?;
                }
                let last = self.sections.len() - 1;
                self.sections[last].lines.push(Line {
                    is_start: is_keyword,
                    words,
                    span,
                });
                Ok(())
            }
        }
    }

    fn open(&mut self, level: Option<&'t str>, case: usize, span: Span) -> Fallible<()> {
        if let Some(index) = self
            .sections
            .iter()
            .position(|other| (other.level, other.case) == (level, case))
        {
            let earlier = self.sections.remove(index);
            if !earlier.lines.is_empty() {
                let error = error_at("these moves have been given before", span, "again here");
                return Err(error
                    .label(Origin::Moves, earlier.span, "first here")
                    .into());
            }
        }
        self.sections.push(Section {
            level,
            case,
            span,
            lines: Vec::new(),
        });
        Ok(())
    }
}

fn level_named<'r>(rules: &'r Rules, words: &[Word], span: Span) -> Fallible<&'r str> {
    let name = words
        .iter()
        .map(|word| word.text)
        .collect::<Vec<_>>()
        .join(" ");
    let name = serde_json::from_str(&name).unwrap_or(name);
    let level = rules
        .levels
        .iter()
        .map(|level| level.name.as_str())
        .find(|&level| level == name);
    level.ok_or_else(|| {
        error_at(
            format!("the puzzle has no level {}", quoted(&name)),
            span,
            "",
        )
        .into()
    })
}

fn case_numbered(words: &[Word], span: Span) -> Fallible<usize> {
    match words {
        [word] if let Ok(number @ 1..) = word.text.parse() => Ok(number),
        _ => Err(error_at("`case` takes one number, from 1", span, "").into()),
    }
}
