//! What the page in `web/` asks of the library: JSON in, and JSON out. The page's side of it is
//! `web/src/engine/protocol.ts`. Not part of the library's interface.

mod brushes;
mod design;
mod editor;
mod game;
mod gestures;
mod harder;
mod level_text;
mod outline;
mod refusal;
mod scene;
mod solve;
#[cfg(test)]
mod tests;
mod turn;

use std::rc::Rc;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use serde_json::json;

use crate::budget::{Budget, Progress};
use crate::emit::emit;
use crate::search::Engine;
use game::Game;
use gestures::Gesture;
use outline::Puzzle;
use refusal::{Answer, Refusal};

/// Little enough for a phone, and for the several workers of one page.
const MEMORY_LIMIT: usize = 512 << 20;
/// For work that the page offers no way to stop.
const BRIEF_TIME: Duration = Duration::from_secs(10);
const PROGRESS_MILLISECONDS: u128 = 200;
const ENGINE: Engine = Engine::Auto;

/// Cases and levels count from 0.
#[derive(Deserialize)]
#[serde(tag = "ask", rename_all = "camelCase")]
enum Question {
    Tokens,
    Problems,
    Hover {
        at: usize,
    },
    Complete {
        at: usize,
    },
    Format,
    Outline,
    Emit,
    Solve {
        input: String,
        show: Option<usize>,
        seconds: Option<u64>,
    },
    Begin {
        input: String,
        case: usize,
    },
    Command {
        command: Gesture,
    },
    Canvas {
        level: usize,
        case: usize,
    },
    Paint {
        level: usize,
        case: usize,
        cell: usize,
        value: String,
    },
    Harder {
        level: usize,
        seed: u64,
        seconds: u64,
    },
    CopyLevel {
        level: usize,
    },
}

#[derive(Deserialize)]
struct Request {
    #[serde(default)]
    source: String,
    #[serde(flatten)]
    question: Question,
}

/// One worker's engine. All that it remembers is the game in play.
pub struct Playground {
    on_progress: Rc<dyn Fn(String)>,
    game: Option<Game>,
}

impl Playground {
    /// `on_progress` is given JSON a few times a second during a long search.
    pub fn new(on_progress: impl Fn(String) + 'static) -> Self {
        Self {
            on_progress: Rc::new(on_progress),
            game: None,
        }
    }

    /// Gives `{"ok": ...}` or `{"refusal": ...}`.
    pub fn reply(&mut self, request: &str) -> String {
        let request = serde_json::from_str(request).map_err(Refusal::plain);
        let reply = request.and_then(|request| self.answer(request));
        reply.unwrap_or_else(|refusal| json!({ "refusal": refusal }).to_string())
    }

    fn answer(&mut self, Request { source, question }: Request) -> Answer<String> {
        let puzzle = || Puzzle::check(&source);
        match question {
            Question::Tokens => ok(editor::tokens(&source)),
            Question::Problems => ok(editor::problems(&source)),
            Question::Hover { at } => ok(editor::hover(&source, at)),
            Question::Complete { at } => ok(editor::complete(&source, at)),
            Question::Format => ok(crate::ide::format(&source).unwrap_or(source)),
            Question::Outline => ok(puzzle()?.outline()),
            Question::Emit => match emit(&source, &puzzle()?.rules) {
                Ok(emitted) => ok(json!({ "text": emitted.text, "notes": emitted.notes })),
                Err(error) => Err(Refusal::new(error.into(), &source, "")),
            },
            Question::Solve {
                input,
                show,
                seconds,
            } => {
                let budget = self.observed(seconds.map(Duration::from_secs));
                ok(solve::solve(&puzzle()?, &input, show, &budget)?)
            }
            Question::Begin { input, case } => {
                self.game = None;
                ok(self
                    .game
                    .insert(Game::begin(puzzle()?, input, case)?)
                    .turn()?)
            }
            Question::Command { command } => {
                let game = self
                    .game
                    .as_mut()
                    .ok_or(Refusal::plain("No game is in play."))?;
                game.obey(command)?;
                ok(game.turn()?)
            }
            Question::Canvas { level, case } => ok(design::canvas(&puzzle()?, level, case)?),
            Question::Paint {
                level,
                case,
                cell,
                value,
            } => ok(design::paint(&puzzle()?, level, case, cell, &value)?),
            Question::Harder {
                level,
                seed,
                seconds,
            } => ok(harder::harder(
                &puzzle()?,
                level,
                seed,
                Duration::from_secs(seconds),
            )?),
            Question::CopyLevel { level } => ok(design::copy_level(&puzzle()?, level)?),
        }
    }

    fn observed(&self, time: Option<Duration>) -> Budget {
        let (on_progress, last) = (Rc::clone(&self.on_progress), std::cell::Cell::new(0));
        Budget::new(time, Some(MEMORY_LIMIT)).observed_by(move |progress| {
            let Progress {
                elapsed,
                states,
                cost,
                memory,
            } = progress;
            let beat = elapsed.as_millis() / PROGRESS_MILLISECONDS;
            if last.replace(beat) < beat {
                let seconds = elapsed.as_secs_f64();
                let report =
                    json!({ "seconds": seconds, "states": states, "cost": cost, "bytes": memory });
                on_progress(report.to_string());
            }
        })
    }
}

fn brief_budget() -> Budget {
    Budget::new(Some(BRIEF_TIME), Some(MEMORY_LIMIT))
}

fn ok(answer: impl Serialize) -> Answer<String> {
    let answer = serde_json::to_string(&answer).map_err(Refusal::plain)?;
    Ok(format!("{{\"ok\":{answer}}}"))
}
