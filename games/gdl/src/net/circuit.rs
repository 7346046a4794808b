//! A network of AND gates whose inputs may be negated.

use std::ops::{Not, Range};

use crate::rows::Rows;

/// The most inputs to one gate.
pub(super) const WIDEST: usize = 8;

/// A node's number doubled, plus 1 if it is negated.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Wire(pub(super) u32);

impl Wire {
    pub(super) const FALSE: Wire = Wire(0);
    pub(super) const TRUE: Wire = Wire(1);

    pub(super) fn of(node: usize) -> Wire {
        Wire(2 * node as u32)
    }

    pub(super) fn node(self) -> usize {
        self.0 as usize / 2
    }

    pub(super) fn negated_if(self, is_negated: bool) -> Wire {
        Wire(self.0 ^ u32::from(is_negated))
    }

    pub(super) fn is_negated(self) -> bool {
        self.0 & 1 == 1
    }
}

impl Not for Wire {
    type Output = Wire;

    fn not(self) -> Wire {
        self.negated_if(true)
    }
}

/// Node 0 is false, the facts and moves follow, and then gates and latches, each after its inputs.
pub(super) struct Circuit {
    /// A gate's row is its inputs. Any other node's is its own number alone.
    nodes: Rows,
    /// The nodes for each role's moves, of which exactly one is true.
    moves: Vec<Range<usize>>,
    /// When each node has its value. Odd stages are loops, which run until their latches settle.
    pub(super) stages: Vec<u32>,
    /// Whether a loop is being built, and its stage.
    looping: Option<u32>,
    /// Each latch, with the wire that feeds it.
    pub(super) latches: Vec<(usize, Wire)>,
}

impl Circuit {
    pub(super) fn new(inputs: usize, moves: Vec<Range<usize>>) -> Circuit {
        let mut circuit = Circuit {
            nodes: Rows::default(),
            moves,
            stages: Vec::new(),
            looping: None,
            latches: Vec::new(),
        };
        (0..inputs).for_each(|_| _ = circuit.leaf(0));
        circuit
    }

    pub(super) fn len(&self) -> usize {
        self.nodes.len()
    }

    /// A gate's inputs; none for any other node.
    pub(super) fn inputs(&self, node: usize) -> impl ExactSizeIterator<Item = Wire> + Clone {
        let row = self.nodes.get(node as u32);
        row[usize::from(row.len() == 1)..].iter().copied().map(Wire)
    }

    fn leaf(&mut self, stage: u32) -> usize {
        self.stages.push(stage);
        self.nodes.add(&[self.len() as u32]) as usize
    }

    /// Begins a loop that reads these wires from outside.
    pub(super) fn open_loop(&mut self, reads: impl Iterator<Item = Wire>) {
        let latest = reads.map(|wire| self.stages[wire.node()]).max().unwrap_or(0);
        self.looping = Some(latest.next_multiple_of(2) + 1);
    }

    /// A node of the open loop that is false at first, and then has what it is fed.
    pub(super) fn latch(&mut self) -> usize {
        self.leaf(self.looping.unwrap_or(1))
    }

    pub(super) fn close_loop(&mut self, feeds: impl Iterator<Item = (usize, Wire)>) {
        self.latches.extend(feeds);
        self.looping = None;
    }

    pub(super) fn or(&mut self, wires: &mut Vec<Wire>) -> Wire {
        wires.iter_mut().for_each(|wire| *wire = !*wire);
        !self.and(wires)
    }

    /// It leaves `wires` in no useful state.
    pub(super) fn and(&mut self, wires: &mut Vec<Wire>) -> Wire {
        wires.retain(|&wire| wire != Wire::TRUE);
        wires.sort_unstable();
        wires.dedup();
        if wires.first() == Some(&Wire::FALSE) || wires.windows(2).any(|pair| pair[0] == !pair[1]) {
            return Wire::FALSE;
        }
        if wires.len() > WIDEST {
            self.complement_moves(wires);
        }
        while wires.len() > WIDEST {
            *wires = wires.chunks(WIDEST).map(|chunk| self.gate(chunk)).collect();
        }
        self.gate(wires)
    }

    /// That a role makes none of most of its moves is that it makes one of the rest.
    fn complement_moves(&mut self, wires: &mut Vec<Wire>) {
        for role in 0..self.moves.len() {
            let moves = self.moves[role].clone();
            let is_ruled_out = |wire: &Wire| wire.is_negated() && moves.contains(&wire.node());
            if 2 * wires.iter().filter(|wire| is_ruled_out(wire)).count() > moves.len() + 1 {
                let ruled_out = Vec::from_iter(wires.extract_if(.., |wire| is_ruled_out(wire)));
                let rest =
                    moves.map(Wire::of).filter(|&wire| ruled_out.binary_search(&!wire).is_err());
                wires.push(self.or(&mut rest.collect()));
            }
        }
    }

    fn gate(&mut self, wires: &[Wire]) -> Wire {
        if wires.len() < 2 {
            return wires.first().copied().unwrap_or(Wire::TRUE);
        }
        let row: [u32; WIDEST] = std::array::from_fn(|at| wires.get(at).map_or(0, |wire| wire.0));
        let node = self.nodes.add(&row[..wires.len()]) as usize;
        if node == self.stages.len() {
            let latest = wires.iter().map(|wire| self.stages[wire.node()]).max().unwrap_or(0);
            let is_in_loop = self.looping == Some(latest);
            self.stages.push(if is_in_loop { latest } else { latest.next_multiple_of(2) });
        }
        Wire::of(node)
    }
}
