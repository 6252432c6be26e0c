//! What `solve` adds to an answer: why there is no solution, and the picture for `--svg`.

use std::fs;
use std::path::Path;
use std::time::Instant;

use super::console;
use super::files::{self, Existing};
use super::job::Job;
use super::status::Done;
use crate::diagnostic::{Diagnostic, Fallible};
use crate::explain::{Explainer, Explanation};
use crate::plural::counted;
use crate::render::svg::{Picture, Subject};
use crate::search::Engine;
use crate::solved::Solved;

pub struct Illustrator<'p> {
    explainer: Explainer,
    picture: Option<(&'p Path, Picture)>,
    /// When work on the present case began.
    began: Instant,
}

impl<'p> Illustrator<'p> {
    pub fn new(engine: Engine, svg: Option<&'p Path>) -> Done<Self> {
        svg.map(protect).transpose()?;
        Ok(Self {
            explainer: Explainer::new(engine),
            picture: svg.map(|path| (path, Picture::default())),
            began: Instant::now(),
        })
    }

    pub fn has_picture(&self) -> bool {
        self.picture.is_some()
    }

    /// Adds the case to the picture, and says why it has no solution if it has none.
    pub fn add(&mut self, job: &Job, solved: &Solved) -> Fallible<Option<Explanation>> {
        let explanation = (solved.outcome.findings.is_none() && !solved.outcome.unbounded)
            .then(|| self.explainer.explain(solved.model, self.began.elapsed()));
        // The answer is known, and the time limit must not lose it while it is drawn.
        job.budget.restart();
        if let Some((_, picture)) = &mut self.picture {
            let case = solved.model.world.case.number;
            let case = (job.puzzle.rules.input.cases.as_ref()).map(|_| format!("case {case}"));
            picture.add(&Subject {
                solved,
                names: job.input.level.iter().cloned().chain(case).collect(),
                explanation: explanation.as_ref(),
            })?;
        }
        self.began = Instant::now();
        Ok(explanation)
    }

    pub fn save(self) -> Done {
        let Some((path, picture)) = self.picture else {
            return Ok(());
        };
        if picture.shown() == 0 {
            console::note("No picture is written, as no case has an answer.\n");
            return Ok(());
        }
        if picture.left_out > 0 {
            let (shown, more) = (counted(picture.shown(), "case"), picture.left_out);
            console::note(&format!(
                "The picture shows {shown}, and has no room for {more} more.\n"
            ));
        }
        if files::is_stdin(path) {
            return console::print(&picture.to_svg());
        }
        files::write(path, &picture.to_svg(), Existing::Replace)
    }
}

/// Keeps `--svg maze.in`, with the picture's name forgotten, from destroying the input.
fn protect(path: &Path) -> Done {
    let is_svg = path
        .extension()
        .is_some_and(|given| given.eq_ignore_ascii_case("svg"));
    let has_contents = fs::metadata(path).is_ok_and(|old| old.is_file() && old.len() > 0);
    if is_svg || files::is_stdin(path) || !has_contents {
        return Ok(());
    }
    let message = format!("{} exists, and is not an .svg file", files::name_of(path));
    let hint = "`--svg` takes the name of the picture to write";
    Err(console::refuse(Diagnostic::error(message).hint(hint)))
}
