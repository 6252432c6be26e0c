//! One version of an open file, and the thread that solves its levels.

use std::sync::atomic::{AtomicI32, Ordering};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::Duration;

use lsp_server::{Message, Notification, Request, RequestId, Response};
use lsp_types::notification::{Notification as _, PublishDiagnostics};
use lsp_types::request::{InlayHintRefreshRequest, Request as _};
use lsp_types::{PublishDiagnosticsParams, Uri};

use super::convert;
use crate::budget::{Budget, Cancel};
use crate::ide::{Document, LevelAnswer, Lines, Problem};

const LEVEL_TIME: Duration = Duration::from_secs(2);
const MEMORY: usize = 512 << 20;
/// Solving waits for a pause in the typing.
const PAUSE: Duration = Duration::from_millis(150);
/// How long a request for hints waits for the levels. Not every editor can be told to ask again.
const PATIENCE: Duration = Duration::from_secs(3);
/// As much as a main thread has.
const STACK: usize = 8 << 20;

pub struct Client {
    send: Box<dyn Fn(Message) + Send + Sync>,
    refreshes_hints: bool,
    requests: AtomicI32,
    /// Held for each search, so that many open files take one processor and one share of memory.
    searching: Mutex<()>,
}

impl Client {
    pub fn new(send: impl Fn(Message) + Send + Sync + 'static, refreshes_hints: bool) -> Self {
        Self {
            send: Box::new(send),
            refreshes_hints,
            requests: AtomicI32::new(0),
            searching: Mutex::new(()),
        }
    }

    pub fn send(&self, message: impl Into<Message>) {
        (self.send)(message.into());
    }

    pub fn publish(&self, diagnostics: PublishDiagnosticsParams) {
        self.send(Notification::new(
            PublishDiagnostics::METHOD.into(),
            diagnostics,
        ));
    }

    fn refresh_hints(&self) {
        if self.refreshes_hints {
            let id = self.requests.fetch_add(1, Ordering::Relaxed);
            self.send(Request::new(
                id.into(),
                InlayHintRefreshRequest::METHOD.into(),
                (),
            ));
        }
    }
}

pub struct OpenFile {
    pub uri: Uri,
    pub document: Document,
    version: i32,
    client: Arc<Client>,
    cancel: Cancel,
    /// Of the levels so far. It is held to cancel, so that nothing is published afterwards.
    answers: Mutex<Vec<LevelAnswer>>,
    progress: Condvar,
}

impl OpenFile {
    /// Publishes its problems, and starts on its levels.
    pub fn open(client: &Arc<Client>, uri: Uri, version: i32, text: String) -> Arc<Self> {
        let file = Arc::new(Self {
            uri,
            document: Document::new(text),
            version,
            client: Arc::clone(client),
            cancel: Cancel::default(),
            answers: Mutex::default(),
            progress: Condvar::new(),
        });
        file.publish(&[]);
        if file.document.level_count() > 0 {
            let solver = Arc::clone(&file);
            // Without a thread there are no hints, and all else still works.
            drop(
                thread::Builder::new()
                    .stack_size(STACK)
                    .spawn(move || solver.solve_levels()),
            );
        }
        file
    }

    pub fn cancel(&self) {
        let _publishing = lock(&self.answers);
        self.cancel.cancel();
        self.progress.notify_all();
    }

    pub fn lines(&self) -> Lines<'_> {
        Lines::new(self.document.text())
    }

    pub fn problems(&self) -> Vec<Problem> {
        self.problems_with(&lock(&self.answers))
    }

    /// Answers from another thread, once the levels are solved.
    pub fn answer_with_hints(self: &Arc<Self>, id: RequestId) {
        let (file, request) = (Arc::clone(self), id.clone());
        let answer = move || {
            let (answers, lines) = (file.wait(PATIENCE).clone(), file.lines());
            let hints: Vec<_> = answers.iter().map(|it| convert::hint(&lines, it)).collect();
            file.client.send(Response::new_ok(request, hints));
        };
        if thread::Builder::new().spawn(answer).is_err() {
            self.client.send(Response::new_ok(id, ()));
        }
    }

    /// For every level's answer, or an edit, or this long.
    fn wait(&self, time: Duration) -> MutexGuard<'_, Vec<LevelAnswer>> {
        let goes_on = |answers: &mut Vec<_>| {
            answers.len() < self.document.level_count() && !self.cancel.is_cancelled()
        };
        let waited = self
            .progress
            .wait_timeout_while(lock(&self.answers), time, goes_on);
        waited.unwrap_or_else(PoisonError::into_inner).0
    }

    fn solve_levels(&self) {
        drop(self.wait(PAUSE));
        for index in 0..self.document.level_count() {
            let Some(answer) = self.solve_level(index) else {
                return;
            };
            let mut answers = lock(&self.answers);
            if self.cancel.is_cancelled() {
                return;
            }
            let has_problem = answer.problem.is_some();
            answers.push(answer);
            if has_problem {
                self.publish(&answers);
            }
            self.progress.notify_all();
        }
        self.client.refresh_hints();
    }

    fn solve_level(&self, index: usize) -> Option<LevelAnswer> {
        let _turn = lock(&self.client.searching);
        let budget = Budget::new(Some(LEVEL_TIME), Some(MEMORY)).cancelled_by(self.cancel.clone());
        (!self.cancel.is_cancelled()).then(|| self.document.solve_level(index, &budget))?
    }

    fn problems_with(&self, answers: &[LevelAnswer]) -> Vec<Problem> {
        let mut problems = self.document.problems();
        problems.extend(answers.iter().filter_map(|it| it.problem.clone()));
        problems
    }

    fn publish(&self, answers: &[LevelAnswer]) {
        let (problems, lines) = (self.problems_with(answers), self.lines());
        let diagnostics = problems
            .iter()
            .map(|it| convert::diagnostic(&lines, &self.uri, it));
        self.client.publish(PublishDiagnosticsParams::new(
            self.uri.clone(),
            diagnostics.collect(),
            Some(self.version),
        ));
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
