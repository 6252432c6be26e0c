//! A thread that advances one chain in each round. It lasts for the whole search, because compiled
//! rules belong to the thread that compiled them.

use std::sync::mpsc::{Receiver, Sender, channel};
use std::thread::{Builder, Scope};

use super::Search;
use super::chain::{Chain, Round};
use crate::diagnostic::Fallible;

/// As much as the main thread has, since expressions are evaluated by recursion.
const STACK: usize = 8 << 20;

pub struct Worker<'a> {
    given: Sender<(Chain, Round<'a>)>,
    advanced: Receiver<(Chain, Fallible<()>)>,
}

impl<'a> Worker<'a> {
    /// The thread ends when the worker is dropped.
    pub fn start<'scope>(scope: &'scope Scope<'scope, 'a>, search: &'a Search<'a>) -> Option<Self> {
        let ((given, rounds), (results, advanced)) = (channel::<(Chain, Round)>(), channel());
        let work = move || {
            let budget = search.budget();
            let limits = search.limits(&budget).ok()?;
            rounds.into_iter().try_for_each(|(mut chain, round)| {
                let outcome = chain.advance(round, &limits, &|_| {});
                results.send((chain, outcome)).ok()
            })
        };
        let thread = Builder::new().stack_size(STACK).spawn_scoped(scope, work);
        thread.ok().map(|_| Self { given, advanced })
    }

    pub fn give(&self, chain: Chain, round: Round<'a>) {
        // Only a panic ends the thread early, and its scope passes that on.
        let _ = self.given.send((chain, round));
    }

    /// Waits for the chain to end its round.
    pub fn take(&self) -> Option<(Chain, Fallible<()>)> {
        self.advanced.recv().ok()
    }
}
