//! Pairs a judge's inputs with their answers, in the layouts that judges and their tools use.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use super::status::Done;
use super::{console, files, folder};
use crate::diagnostic::Diagnostic;

const INPUT_WORDS: [&str; 4] = ["in", "inp", "input", "inputs"];
/// In order of trust: an `out` may be what some program left there.
const ANSWER_WORDS: [&str; 8] = [
    "ans", "answer", "answers", "a", "expected", "out", "output", "outputs",
];

#[derive(Debug, PartialEq, Eq)]
pub struct Case {
    pub input: PathBuf,
    pub answer: Option<PathBuf>,
}

/// What marks a file as an input.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Layout {
    /// `1.in`
    Extension,
    /// `in/1.txt`
    Folder,
    /// `input1.txt`, or `maze.in.1`
    Word,
    /// Polygon's `01`
    Bare,
}

/// The cases below a folder, or the case of one input file.
pub fn find(path: &Path) -> Done<Vec<Case>> {
    if path.is_file() {
        let mut beside = ANSWER_WORDS.iter().map(|word| path.with_extension(word));
        let answer = beside.find(|answer| answer.is_file());
        let input = path.to_owned();
        return Ok(vec![Case { input, answer }]);
    }
    let cases = pair(path, &folder::files(path)?);
    if cases.is_empty() {
        let fault = Diagnostic::error(format!("{} holds no case", files::name_of(path)));
        return Err(console::refuse(fault.hint(
            "a case is NAME.in with NAME.ans or NAME.out, in/NAME with out/NAME, or 01 with 01.a",
        )));
    }
    Ok(cases)
}

/// An input that lacks its answer is kept if it ends in `.in`, or if others of its layout have one.
fn pair(root: &Path, files: &[PathBuf]) -> Vec<Case> {
    let named = files.iter().map(|file| (Name::new(root, file), file));
    let named: Vec<_> = named.collect();
    let mut by_name = HashMap::<&Name, Vec<&PathBuf>>::new();
    for (name, file) in &named {
        by_name.entry(name).or_default().push(file);
    }
    let (mut in_use, mut cases) = (HashSet::from([Layout::Extension]), Vec::new());
    for (name, input) in &named {
        let Some(layout) = name.layout() else {
            continue;
        };
        let answers = name.answers().iter().find_map(|name| by_name.get(name));
        let answer = answers.map(|answers| closest(input, answers));
        in_use.extend(answer.is_some().then_some(layout));
        let input = PathBuf::clone(input);
        cases.push((layout, Case { input, answer }));
    }
    cases.retain(|(layout, _)| in_use.contains(layout));
    cases.into_iter().map(|(_, case)| case).collect()
}

/// Of files whose names differ only in letter case, the one spelled as the input is.
fn closest(input: &Path, answers: &[&PathBuf]) -> PathBuf {
    let likeness = |answer: &&&PathBuf| {
        let same_stem = answer.file_stem() == input.file_stem();
        (same_stem, answer.parent() == input.parent())
    };
    let best = answers.iter().max_by_key(likeness);
    best.map(|&answer| answer.clone()).unwrap_or_default()
}

/// A file's place below the folder of cases, in lower case.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Name {
    folders: Vec<String>,
    file: String,
}

impl Name {
    fn new(root: &Path, path: &Path) -> Self {
        let parts = path.strip_prefix(root).unwrap_or(path).iter();
        let mut folders: Vec<_> = parts
            .map(|part| part.to_string_lossy().to_lowercase())
            .collect();
        let file = folders.pop().unwrap_or_default();
        Self { folders, file }
    }

    fn stem_and_extension(&self) -> (&str, &str) {
        self.file.rsplit_once('.').unwrap_or((&self.file, ""))
    }

    fn layout(&self) -> Option<Layout> {
        let (stem, extension) = self.stem_and_extension();
        if INPUT_WORDS.contains(&extension) {
            Some(Layout::Extension)
        } else if ANSWER_WORDS.contains(&extension) {
            None
        } else if self.input_folder().is_some() {
            Some(Layout::Folder)
        } else if self.around_input_word().is_some() {
            Some(Layout::Word)
        } else {
            let is_number = extension.is_empty() && stem.bytes().all(|byte| byte.is_ascii_digit());
            is_number.then_some(Layout::Bare)
        }
    }

    fn input_folder(&self) -> Option<usize> {
        let is_input = |folder: &String| INPUT_WORDS.contains(&folder.as_str());
        self.folders.iter().rposition(is_input)
    }

    /// The file's name before and after its last word that says "input".
    fn around_input_word(&self) -> Option<(&str, &str)> {
        let mut end = self.file.len();
        for word in self
            .file
            .rsplit(|letter: char| letter.is_ascii() && !letter.is_alphabetic())
        {
            let start = end - word.len();
            if INPUT_WORDS.contains(&word) {
                return Some((&self.file[..start], &self.file[end..]));
            }
            end = start.saturating_sub(1);
        }
        None
    }

    /// Where the answer may be, the most trusted first.
    fn answers(&self) -> Vec<Self> {
        let renamed = self.answer_files();
        let mut names = Vec::new();
        let mut add = |folders: &[String], file: &String| {
            let (folders, file) = (folders.to_vec(), file.clone());
            names.push(Self { folders, file });
        };
        if let Some(index) = self.input_folder() {
            let mut folders = self.folders.clone();
            for word in ANSWER_WORDS {
                folders[index] = word.into();
                add(&folders, &self.file);
                renamed.iter().for_each(|file| add(&folders, file));
            }
        }
        renamed.iter().for_each(|file| add(&self.folders, file));
        names
    }

    fn answer_files(&self) -> Vec<String> {
        let (stem, around) = (self.stem_and_extension().0, self.around_input_word());
        let spellings = ANSWER_WORDS.iter().flat_map(|word| {
            let swapped = around.map(|(before, after)| format!("{before}{word}{after}"));
            swapped.into_iter().chain([format!("{stem}.{word}")])
        });
        spellings.collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each case as `INPUT>ANSWER`.
    fn paired(files: &str) -> String {
        let files: Vec<_> = files.split(' ').map(PathBuf::from).collect();
        let show = |case: Case| {
            let answer = case.answer.unwrap_or_default();
            format!("{}>{}", case.input.display(), answer.display())
        };
        let cases = pair(Path::new(""), &files).into_iter().map(show);
        cases.collect::<Vec<_>>().join(" ")
    }

    #[test]
    fn the_usual_layouts_are_paired() {
        for (input, answer) in [
            ("1.in", "1.out"),
            ("secret/BIG.IN", "secret/BIG.ANS"),
            ("no-way-out.in", "no-way-out.ans"),
            ("in/a.txt", "out/a.txt"),
            ("in/1.in", "out/1.out"),
            ("in/way-in.txt", "out/way-in.txt"),
            ("Input/small/1", "Output/small/1"),
            ("input/input00.txt", "output/output00.txt"),
            ("maze.in.1a", "maze.out.1a"),
            ("é_input_1.txt", "é_output_1.txt"),
            ("tests/01", "tests/01.a"),
        ] {
            let files = format!("{input} {answer} notes.txt");
            assert_eq!(paired(&files), format!("{input}>{answer}"));
        }
    }

    #[test]
    fn the_judges_answer_counts_before_a_programs_output() {
        assert_eq!(paired("1.ans 1.in 1.out"), "1.in>1.ans");
        assert_eq!(paired("01 01.a 01.out"), "01>01.a");
    }

    #[test]
    fn names_that_differ_in_letter_case_keep_their_own_answers() {
        assert_eq!(paired("A.in A.out a.in a.out"), "A.in>A.out a.in>a.out");
    }

    #[test]
    fn a_missing_answer_is_noticed_in_a_layout_that_is_in_use() {
        assert_eq!(paired("01 01.a 02"), "01>01.a 02>");
        assert_eq!(paired("in/1 in/2 out/1"), "in/1>out/1 in/2>");
        assert_eq!(paired("1.in 2024 input.txt"), "1.in>");
    }
}
