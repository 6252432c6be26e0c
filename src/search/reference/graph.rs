//! Numbered states, and the turns between them. A solution is any walk from `ROOT` to an end.

use crate::budget::Budget;
use crate::diagnostic::Fallible;
use crate::model::{State, Totals};

/// Stands before the game begins. Its turns are the starts.
pub const ROOT: u32 = 0;

pub struct Turn {
    pub from: u32,
    pub to: u32,
    /// What it adds to each sum, and what it offers to each greatest or least value.
    pub gains: Totals,
}

pub struct Graph {
    pub states: Vec<State>,
    /// By `from`, and then in written order.
    pub turns: Vec<Turn>,
    pub ends: Vec<u32>,
}

/// The order of a graph's states, if it has one.
pub enum Order {
    /// Every turn leads to a later one.
    Sorted(Vec<u32>),
    /// Each has a turn to the next, and the last to the first.
    Cycle(Vec<u32>),
}

impl Graph {
    pub fn turns_from(&self, state: u32) -> impl Iterator<Item = &Turn> {
        let first = self.turns.partition_point(|turn| turn.from < state);
        (self.turns[first..].iter()).take_while(move |turn| turn.from == state)
    }

    pub fn for_each_state<T: Clone>(&self, value: T, budget: &Budget) -> Fallible<Vec<T>> {
        Ok(budget.collect(std::iter::repeat_n(value, self.states.len()))?)
    }

    /// Drops the turns and the ends that lie on no solution.
    pub fn trim(&mut self, budget: &Budget) -> Fallible<()> {
        let mut links = budget.collect(self.turns.iter().map(|turn| (turn.from, turn.to)))?;
        let reached = self.spread(&[ROOT], &links, budget)?;
        links.iter_mut().for_each(|link| *link = (link.1, link.0));
        links.sort_unstable();
        let useful = self.spread(&self.ends, &links, budget)?;
        (self.turns).retain(|turn| reached[turn.from as usize] && useful[turn.to as usize]);
        self.ends.retain(|&end| reached[end as usize]);
        Ok(())
    }

    /// Which states the links lead to from the seeds. The links are sorted by their first part.
    fn spread(&self, seeds: &[u32], links: &[(u32, u32)], budget: &Budget) -> Fallible<Vec<bool>> {
        let (mut seen, mut pending) = (self.for_each_state(false, budget)?, seeds.to_vec());
        while let Some(state) = pending.pop() {
            budget.tick(16)?;
            if !std::mem::replace(&mut seen[state as usize], true) {
                let onward = links[links.partition_point(|link| link.0 < state)..].iter();
                pending.extend(onward.take_while(|link| link.0 == state).map(|link| link.1));
            }
        }
        Ok(seen)
    }

    pub fn order(&self, budget: &Budget) -> Fallible<Order> {
        let mut waiting = self.for_each_state(0_usize, budget)?;
        (self.turns.iter()).for_each(|turn| waiting[turn.to as usize] += 1);
        let (mut sorted, mut ready) = (Vec::new(), vec![ROOT]);
        while let Some(state) = ready.pop() {
            sorted.push(state);
            for turn in self.turns_from(state) {
                budget.tick(8)?;
                waiting[turn.to as usize] -= 1;
                if waiting[turn.to as usize] == 0 {
                    ready.push(turn.to);
                }
            }
        }
        let Some(mut state) = waiting.iter().position(|&turns| turns > 0) else {
            return Ok(Order::Sorted(sorted));
        };
        // A state that still waits does so for another, so going back through them ends in a cycle.
        let mut before = self.for_each_state(ROOT, budget)?;
        for turn in self
            .turns
            .iter()
            .rev()
            .filter(|turn| waiting[turn.from as usize] > 0)
        {
            before[turn.to as usize] = turn.from;
        }
        while std::mem::take(&mut waiting[state]) > 0 {
            state = before[state] as usize;
        }
        let first = state as u32;
        let back = |&state: &u32| Some(before[state as usize]).filter(|&earlier| earlier != first);
        let mut cycle: Vec<_> = std::iter::successors(Some(first), back).collect();
        cycle[1..].reverse();
        Ok(Order::Cycle(cycle))
    }

    /// The states of the solution with the fewest turns that is first in written order. A search by
    /// breadth meets the states in just that order.
    pub fn first_shortest_route(&self, budget: &Budget) -> Fallible<Vec<State>> {
        let mut is_end = self.for_each_state(false, budget)?;
        (self.ends.iter()).for_each(|&end| is_end[end as usize] = true);
        let mut before = self.for_each_state(None, budget)?;
        let mut queue = std::collections::VecDeque::from([ROOT]);
        let mut route = Vec::new();
        while let Some(mut state) = queue.pop_front() {
            if is_end[state as usize] {
                while let Some(earlier) = before[state as usize] {
                    route.push(self.states[state as usize].clone());
                    state = earlier;
                }
                break;
            }
            for turn in self.turns_from(state) {
                budget.tick(8)?;
                if before[turn.to as usize].is_none() {
                    before[turn.to as usize] = Some(state);
                    queue.push_back(turn.to);
                }
            }
        }
        route.reverse();
        Ok(route)
    }
}
