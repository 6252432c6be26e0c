//! What the second core does beside the BFS: first the proof that there is no solution, and then,
//! if there is one, the upper ranks. Neither changes the answer or the route.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{Receiver, sync_channel};
use std::thread::{Builder, Scope, ScopedJoinHandle};

use super::plan::Plan;
use super::relay::{self, Baton};
use super::wave::{Level, Wave};
use super::{Ending, Task, no_way};
use crate::search::{Run, Technique, Techniques};

/// On fewer cells, a second thread is not worth starting.
const LARGE_BOARD: usize = 1 << 17;
/// A level with fewer sites is not worth sharing.
const LARGE_LEVEL: usize = 1 << 11;
/// How many levels the upper ranks may run ahead. What they pass down waits in memory.
const LEAD: usize = 1 << 12;

pub struct Helper<'scope, 'p> {
    scope: &'scope Scope<'scope, 'p>,
    eager: bool,
    stop: Arc<AtomicBool>,
    proof: Option<ScopedJoinHandle<'scope, bool>>,
    may_relay: bool,
    batons: Option<Receiver<Baton>>,
    /// What crossed over into the next level.
    crossed: Level,
    pub proved_no_way: bool,
    pub has_relayed: bool,
}

impl<'scope, 'p> Helper<'scope, 'p> {
    pub fn new(
        scope: &'scope Scope<'scope, 'p>,
        task: &Task,
        plan: &'p Plan<'p>,
        techniques: Techniques,
    ) -> Run<Self> {
        let eager = techniques.eager;
        let pays = eager
            || (plan.table.classes.lattice.sites >= LARGE_BOARD
                && plan.layers.len() > 2 * plan.planes);
        let is_useful =
            pays && task.arrival.is_none() && task.budget.reserve(8 * plan.bytes()).is_ok();
        let may_relay = is_useful
            && techniques.has(Technique::Relay)
            && !task.wants_route
            && task.clock.is_none()
            && relay::only_descends(plan);
        let mut helper = Self {
            scope,
            eager,
            stop: Arc::default(),
            proof: None,
            may_relay,
            batons: None,
            crossed: Level::new(),
            proved_no_way: false,
            has_relayed: false,
        };
        if is_useful && techniques.has(Technique::NoWayProof) {
            let (wave, stop) = (Wave::new(plan, task.budget)?, helper.stop.clone());
            // If no thread can be had, the BFS still finds the answer.
            helper.proof = Builder::new()
                .spawn_scoped(scope, move || no_way::prove(wave, &stop))
                .ok();
        }
        Ok(helper)
    }

    /// Fills `level` with this thread's share, unless the search ends here.
    pub fn begin_level(
        &mut self,
        task: &mut Task,
        wave: &mut Wave<'p>,
        level: &mut Level,
        cost: i64,
    ) -> Run<Option<Ending>> {
        if let Some(proof) = self
            .proof
            .take_if(|proof| self.eager || proof.is_finished())
        {
            self.proved_no_way = proof.join().unwrap_or(false);
        }
        self.crossed
            .drain(..)
            .for_each(|(layer, sites)| wave.admit(layer, sites));
        wave.take_level(level);
        if self.may_relay && self.proof.is_none() && !self.proved_no_way {
            self.try_relay(task, wave, level)?;
        }
        match self.batons.as_ref().and_then(|batons| batons.recv().ok()) {
            Some(Baton { has_goal: true, .. }) => {
                return Ok(Some(Ending::Goal {
                    cost,
                    route: Vec::new(),
                }));
            }
            Some(Baton {
                crossed, visited, ..
            }) => (self.crossed, task.visited) = (crossed, task.visited + visited as u64),
            None if self.proved_no_way || level.is_empty() => return Ok(Some(Ending::Exhausted)),
            None => self.batons = None,
        }
        Ok(None)
    }

    fn try_relay(&mut self, task: &Task, wave: &Wave<'p>, level: &mut Level) -> Run<()> {
        let plan = wave.plan;
        let is_large =
            self.eager || level.iter().map(|(_, sites)| sites.len()).sum::<usize>() >= LARGE_LEVEL;
        let Some(least_rank) = relay::middle_rank(plan, level).filter(|_| is_large) else {
            return Ok(());
        };
        let count =
            level.partition_point(|&(layer, _)| plan.layers[layer as usize].rank >= least_rank);
        let (upper, twin, (sender, receiver)) = (
            level[..count].to_vec(),
            wave.twin(task.budget)?,
            sync_channel(LEAD),
        );
        self.may_relay = false;
        self.has_relayed = Builder::new()
            .spawn_scoped(self.scope, move || {
                relay::run_upper_ranks(twin, upper, least_rank, &sender)
            })
            .is_ok();
        if self.has_relayed {
            level.drain(..count);
            self.batons = Some(receiver);
        }
        Ok(())
    }
}

impl Drop for Helper<'_, '_> {
    fn drop(&mut self) {
        self.stop.store(true, Ordering::Relaxed);
    }
}
