//! Search statistics, stored by what the acting seat knows.
//!
//! There are two generations. When the root moves on, the current one becomes the old one, and a
//! node is copied forward when it is next reached; whatever is not reached is dropped at the move
//! after. So the tree is reused without being walked, and its buffers are never freed.

use std::ops::Range;

use bluffkit_core::Action;
use nohash_hasher::IntMap;

/// The results of one action at one node.
#[derive(Clone, Copy)]
pub(crate) struct Edge {
    pub(crate) action: Action,
    pub(crate) visits: u32,
    /// How often the action was on offer.
    pub(crate) offers: u32,
    /// The mean payoff of the seat that took it.
    pub(crate) value: f32,
    /// How much of the search a policy would give it, where one advises.
    pub(crate) prior: f32,
}

#[derive(Default)]
struct Generation {
    nodes: IntMap<u64, Range<u32>>,
    edges: Vec<Edge>,
}

impl Generation {
    fn edges_of(&self, key: u64) -> Option<&[Edge]> {
        self.nodes.get(&key).map(|range| &self.edges[range.start as usize..range.end as usize])
    }
}

pub(crate) struct Tree {
    current: Generation,
    old: Generation,
    edge_limit: usize,
}

impl Tree {
    pub(crate) fn new(bytes: usize) -> Tree {
        // Two generations, vectors that double as they grow, and the index.
        let edge_limit = (bytes / (5 * size_of::<Edge>())).min(u32::MAX as usize / 2);
        Tree { current: Generation::default(), old: Generation::default(), edge_limit }
    }

    pub(crate) fn age(&mut self) {
        std::mem::swap(&mut self.current, &mut self.old);
        self.current.nodes.clear();
        self.current.edges.clear();
    }

    pub(crate) fn edges_of(&self, key: u64) -> &[Edge] {
        self.current.edges_of(key).or_else(|| self.old.edges_of(key)).unwrap_or_default()
    }

    pub(crate) fn edge_mut(&mut self, index: u32) -> &mut Edge {
        &mut self.current.edges[index as usize]
    }

    /// Replaces `out` with the index of the edge for each of `actions` at a node, adding what is
    /// missing. It returns false if memory does not allow that; the first node always fits.
    pub(crate) fn open(&mut self, key: u64, actions: &[Action], out: &mut Vec<u32>) -> bool {
        let Generation { nodes, edges } = &mut self.current;
        let full = !edges.is_empty() && edges.len() + actions.len() > self.edge_limit;
        let mut range = match nodes.get(&key) {
            Some(range) => range.clone(),
            None if full => return false,
            None => {
                let start = edges.len() as u32;
                match self.old.edges_of(key) {
                    Some(kept) => edges.extend_from_slice(kept),
                    None => edges.extend(actions.iter().copied().map(fresh)),
                }
                nodes.entry(key).or_insert(start..edges.len() as u32).clone()
            }
        };
        out.clear();
        for (guess, &action) in (0..).zip(actions) {
            // Nearly always the same actions come in the same order.
            let node_edges = &edges[range.start as usize..range.end as usize];
            let found = node_edges.get(guess).filter(|edge| edge.action == action).map(|_| guess);
            match found.or_else(|| node_edges.iter().position(|edge| edge.action == action)) {
                Some(offset) => out.push(offset as u32),
                None if full => return false,
                None => {
                    if range.end as usize != edges.len() {
                        let start = edges.len() as u32;
                        edges.extend_from_within(range.start as usize..range.end as usize);
                        range = start..edges.len() as u32;
                    }
                    out.push(range.len() as u32);
                    edges.push(fresh(action));
                    range.end += 1;
                    nodes.insert(key, range.clone());
                }
            }
        }
        out.iter_mut().for_each(|offset| *offset += range.start);
        true
    }
}

fn fresh(action: Action) -> Edge {
    Edge { action, visits: 0, offers: 0, value: 0.0, prior: 0.0 }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn results_survive_new_actions_and_one_move_but_not_two_unvisited() {
        let (mut tree, mut at) = (Tree::new(1 << 20), Vec::new());
        tree.open(1, &[Action(7), Action(8)], &mut at);
        tree.edge_mut(at[1]).visits = 5;
        tree.open(2, &[Action(7)], &mut at);
        tree.open(1, &[Action(9), Action(8)], &mut at);
        assert_eq!([tree.edge_mut(at[0]).visits, tree.edge_mut(at[1]).visits], [0, 5]);

        tree.age();
        tree.open(1, &[Action(8)], &mut at);
        assert_eq!(tree.edge_mut(at[0]).visits, 5);
        tree.age();
        assert_eq!((tree.edges_of(1).len(), tree.edges_of(2).len()), (3, 0));
    }

    #[test]
    fn a_full_tree_adds_no_node() {
        let (mut tree, mut at) = (Tree::new(0), Vec::new());
        assert!(tree.open(1, &[Action(7)], &mut at));
        assert!(!tree.open(2, &[Action(7)], &mut at));
        assert!(tree.open(1, &[Action(7)], &mut at));
    }
}
