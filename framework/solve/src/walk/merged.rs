//! A game's states as a graph, in which the histories that lead to one state share a node. The
//! rules are then run once for each state, and a walk reads arrays.

use std::collections::HashMap;
use std::ops::Range;

use bluffkit_core::game::InfoKey;
use bluffkit_core::{Action, Mover, Ruleset, Seat, Seats};
use xxhash_rust::xxh3::xxh3_128;

use super::{Cursor, DEEPEST, Halt, Live};
use crate::Resources;

#[derive(Default)]
pub(super) struct Graph {
    nodes: Vec<Node>,
    /// These three have an entry for each action of each node.
    actions: Vec<Action>,
    edges: Vec<Edge>,
    probabilities: Vec<f64>,
    told: Vec<Told>,
    percepts: Vec<u8>,
    values: Vec<f64>,
    /// The histories from each node on, and those that are finished.
    counts: Vec<[f64; 2]>,
}

#[derive(Clone, Default)]
struct Node {
    mover: Option<Mover>,
    /// Its edges, or in a finished game its values.
    items: Range<u32>,
}

#[derive(Clone, Default)]
struct Edge {
    child: u32,
    told: Range<u32>,
}

struct Told {
    seat: Seat,
    percept: Range<u32>,
}

#[inline(always)]
fn span(range: &Range<u32>) -> Range<usize> {
    range.start as usize..range.end as usize
}

/// Appends some items, and returns where they lie.
fn append<T>(all: &mut Vec<T>, items: impl IntoIterator<Item = T>) -> Range<u32> {
    let start = all.len() as u32;
    all.extend(items);
    start..all.len() as u32
}

impl Graph {
    pub(super) fn new(game: &Ruleset, resources: &Resources) -> Result<Graph, Halt> {
        let mut builder = Builder {
            graph: Graph::default(),
            live: Live::new(game),
            seats: game.info().all_seats(),
            known: HashMap::new(),
            percepts: HashMap::new(),
            identity: Vec::new(),
            resources,
        };
        builder.add(Live::ROOT)?;
        Ok(builder.graph)
    }

    /// The game's histories, and those that are finished.
    pub(super) fn counts(&self) -> [f64; 2] {
        self.counts[0]
    }

    /// About how much memory it takes while it is built.
    pub(super) fn bytes(&self) -> usize {
        80 * self.nodes.len()
            + 28 * self.edges.len()
            + 12 * self.told.len()
            + 3 * self.percepts.len()
    }
}

struct Builder<'a> {
    graph: Graph,
    live: Live,
    seats: Seats,
    /// Each finished node, by the hash of its state. One that is met again before it is finished
    /// lies on a cycle, which the limit on depth then finds.
    known: HashMap<u128, u32>,
    percepts: HashMap<u128, Range<u32>>,
    identity: Vec<u8>,
    resources: &'a Resources<'a>,
}

impl Builder<'_> {
    /// The node for the state at a depth of the cursor.
    fn add(&mut self, depth: u32) -> Result<u32, Halt> {
        self.live.world(depth).identity(&mut self.identity);
        let hash = xxh3_128(&self.identity);
        if let Some(&node) = self.known.get(&hash) {
            return Ok(node);
        } else if depth as usize > DEEPEST {
            return Err(Halt::Endless);
        } else if self.graph.bytes() > self.resources.memory.min(u32::MAX as usize) {
            return Err(Halt::Full);
        } else if self.resources.host.is_stopping() {
            return Err(Halt::Stopped);
        }
        let (node, mover) = (self.graph.nodes.len(), self.live.open(depth));
        self.graph.nodes.push(Node::default());
        self.graph.counts.push([1.0, f64::from(mover.is_none())]);
        let items = match mover {
            Some(by) => self.add_edges(node, depth, by)?,
            None => {
                append(&mut self.graph.values, self.seats.map(|seat| self.live.value(depth, seat)))
            }
        };
        self.graph.nodes[node] = Node { mover, items };
        self.known.insert(hash, node as u32);
        Ok(node as u32)
    }

    fn add_edges(&mut self, node: usize, depth: u32, by: Mover) -> Result<Range<u32>, Halt> {
        let edges = append(&mut self.graph.actions, self.live.actions(depth).iter().copied());
        self.graph.edges.resize(edges.end as usize, Edge::default());
        self.graph.probabilities.resize(edges.end as usize, 1.0);
        for (index, edge) in span(&edges).enumerate() {
            let Builder { graph, live, percepts, .. } = self;
            if by == Mover::Chance {
                graph.probabilities[edge] = live.probability(depth, index);
            }
            let first_told = graph.told.len();
            let below = live.apply(depth, by, index, &mut |seat, bytes| {
                let new = || append(&mut graph.percepts, bytes.iter().copied());
                let percept = percepts.entry(xxh3_128(bytes)).or_insert_with(new).clone();
                graph.told.push(Told { seat, percept });
            });
            if live.world(below).turn().mover().is_none() {
                graph.told.truncate(first_told);
            }
            let told = first_told as u32..graph.told.len() as u32;
            let child = self.add(below)?;
            self.graph.edges[edge] = Edge { child, told };
            let counts = &mut self.graph.counts;
            counts[node] = [0, 1].map(|kind| counts[node][kind] + counts[child as usize][kind]);
        }
        Ok(edges)
    }
}

impl Cursor for &Graph {
    #[inline(always)]
    fn open(&mut self, node: u32) -> Option<Mover> {
        self.nodes[node as usize].mover
    }

    #[inline(always)]
    fn actions(&self, node: u32) -> &[Action] {
        &self.actions[span(&self.nodes[node as usize].items)]
    }

    #[inline(always)]
    fn probability(&self, node: u32, index: usize) -> f64 {
        self.probabilities[self.nodes[node as usize].items.start as usize + index]
    }

    #[inline(always)]
    fn step(&mut self, node: u32, _: Mover, index: usize, keys: &mut [InfoKey]) -> u32 {
        let edge = &self.edges[self.nodes[node as usize].items.start as usize + index];
        for Told { seat, percept } in &self.told[span(&edge.told)] {
            keys[seat.index()] = keys[seat.index()].after(&self.percepts[span(percept)]);
        }
        edge.child
    }

    #[inline(always)]
    fn value(&self, node: u32, seat: Seat) -> f64 {
        self.values[self.nodes[node as usize].items.start as usize + seat.index()]
    }
}
