//! Sets of boxes in a trie, which quickly tells whether a placing includes any.

use crate::search::pieces::bits::Bits;

#[derive(Clone, Copy)]
struct Node<const N: usize> {
    /// The boxes that complete a pattern here, and those that lead on to a node each.
    last: Bits<N>,
    onward: Bits<N>,
    first_child: usize,
}

#[derive(Clone)]
pub struct Patterns<const N: usize> {
    sets: Vec<Bits<N>>,
    nodes: Vec<Node<N>>,
}

impl<const N: usize> Node<N> {
    const EMPTY: Self = Self {
        last: Bits::EMPTY,
        onward: Bits::EMPTY,
        first_child: 0,
    };
}

impl<const N: usize> Patterns<N> {
    pub fn new() -> Self {
        Self {
            sets: Vec::new(),
            nodes: vec![Node::EMPTY],
        }
    }

    /// None of the sets is empty.
    pub fn add(&mut self, sets: &[Bits<N>]) {
        self.sets.extend(sets);
        self.nodes = vec![Node::EMPTY];
        self.fill(0, self.sets.clone());
    }

    /// Branches first on the boxes that most sets have, which keeps the trie narrow.
    fn fill(&mut self, at: usize, mut sets: Vec<Bits<N>>) {
        let mut node = Node {
            first_child: self.nodes.len(),
            ..Node::EMPTY
        };
        for only in sets.extract_if(.., |set| set.len() == 1) {
            node.last = node.last.union(only);
        }
        let mut counts = vec![0_usize; 64 * N];
        (sets.iter().flat_map(|set| set.members())).for_each(|it| counts[usize::from(it)] += 1);
        let mut children = Vec::new();
        while let Some(member) = (sets.first())
            .and_then(|_| (0..64 * N as u16).max_by_key(|&it| counts[usize::from(it)]))
        {
            let only = Bits::EMPTY.toggled(member);
            let taken = sets.extract_if(.., |set| set.includes(only));
            let rests: Vec<_> = taken.map(|set| set.toggled(member)).collect();
            (rests.iter().flat_map(|set| set.members()))
                .for_each(|it| counts[usize::from(it)] -= 1);
            counts[usize::from(member)] = 0;
            node.onward = node.onward.union(only);
            children.push((member, rests));
        }
        children.sort_unstable_by_key(|child| child.0);
        self.nodes[at] = node;
        self.nodes
            .resize(node.first_child + children.len(), Node::EMPTY);
        for (child, (_, rests)) in (node.first_child..).zip(children) {
            self.fill(child, rests);
        }
    }

    #[inline]
    pub fn has_part_of(&self, boxes: Bits<N>) -> bool {
        self.matches(0, boxes)
    }

    fn matches(&self, at: usize, boxes: Bits<N>) -> bool {
        let node = &self.nodes[at];
        let follow =
            |member| self.matches(node.first_child + node.onward.count_below(member), boxes);
        boxes.common(node.last) != Bits::EMPTY || boxes.common(node.onward).members().any(follow)
    }
}
