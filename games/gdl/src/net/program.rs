//! A circuit's gates in the order in which they are run. A word holds one node in 64 games.

use super::circuit::{Circuit, WIDEST, Wire};

/// Gates that are run together. Each reads only the earlier layers that its comment names.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Layer {
    /// What is legal, and whether the game is over.
    Look,
    /// After `Look`.
    Goals,
    /// The next state, after `Look`.
    Step,
    /// After `Step`.
    Sees,
}

/// One layer.
#[derive(Default)]
pub(super) struct Program {
    segments: Vec<Segment>,
    /// The inputs of all its gates.
    inputs: Vec<Wire>,
}

/// Gates of one stage, which are run again until the latches stay as they are.
#[derive(Default)]
struct Segment {
    runs: Vec<Run>,
    latches: Vec<(usize, Wire)>,
}

/// Gates with so many inputs each, whose nodes follow each other.
struct Run {
    width: usize,
    first_node: usize,
    first_input: usize,
    gates: usize,
}

#[inline]
pub(super) fn read(values: &[u64], wire: Wire) -> u64 {
    values[wire.node()] ^ u64::from(wire.0 & 1).wrapping_neg()
}

/// Drops the gates that no output needs, and renumbers the rest, in `outputs` too.
/// It returns each layer's program, and how many nodes there are.
pub(super) fn compile(
    circuit: &Circuit,
    inputs: usize,
    outputs: [&mut [Wire]; 4],
) -> ([Program; 4], usize) {
    let mut feeds = vec![None; circuit.len()];
    circuit.latches.iter().for_each(|&(latch, feed)| feeds[latch] = Some(feed));
    let mut users = vec![0u8; circuit.len()];
    for (layer, wires) in outputs.iter().enumerate() {
        let mut open = wires.to_vec();
        while let Some(node) = open.pop().map(Wire::node) {
            if users[node] >> layer & 1 == 0 {
                users[node] |= 1 << layer;
                open.extend(circuit.inputs(node).chain(feeds[node]));
            }
        }
    }
    let layer = |node: usize| match users[node] {
        0b0010 => Layer::Goals,
        0b0100 | 0b1100 => Layer::Step,
        0b1000 => Layer::Sees,
        _ => Layer::Look,
    };
    let mut depths = vec![0u32; circuit.len()];
    for node in inputs..circuit.len() {
        depths[node] =
            circuit.inputs(node).map(|input| depths[input.node()] + 1).max().unwrap_or(0);
    }
    let mut order = Vec::from_iter((inputs..circuit.len()).filter(|&node| users[node] != 0));
    order.sort_by_cached_key(|&node| {
        (layer(node), circuit.stages[node], depths[node], circuit.inputs(node).len())
    });
    let mut places = Vec::from_iter(0..circuit.len());
    (inputs..).zip(&order).for_each(|(place, &node)| places[node] = place);
    let moved = |wire: Wire| Wire::of(places[wire.node()]).negated_if(wire.is_negated());

    let mut programs: [Program; 4] = Default::default();
    let part = |node: usize| (layer(node), circuit.stages[node]);
    for nodes in order.chunk_by(|&a, &b| part(a) == part(b)) {
        let (program, mut segment) = (&mut programs[layer(nodes[0]) as usize], Segment::default());
        let kind = |node: usize| (depths[node], circuit.inputs(node).len());
        for alike in nodes.chunk_by(|&a, &b| kind(a) == kind(b)) {
            let (width, first_input) = (kind(alike[0]).1, program.inputs.len());
            segment
                .latches
                .extend(alike.iter().filter_map(|&node| Some((places[node], moved(feeds[node]?)))));
            segment.runs.extend((width > 0).then_some(Run {
                width,
                first_node: places[alike[0]],
                first_input,
                gates: alike.len(),
            }));
            program.inputs.extend(alike.iter().flat_map(|&node| circuit.inputs(node)).map(moved));
        }
        program.segments.push(segment);
    }
    outputs.into_iter().flatten().for_each(|wire| *wire = moved(*wire));
    (programs, inputs + order.len())
}

impl Program {
    /// Roughly how long it takes.
    pub(super) fn cost(&self) -> usize {
        self.inputs.len()
    }

    pub(super) fn run(&self, values: &mut [u64]) {
        for Segment { runs, latches } in &self.segments {
            latches.iter().for_each(|&(latch, _)| values[latch] = 0);
            loop {
                runs.iter().for_each(|run| run.apply(&self.inputs, values));
                let mut grown = 0;
                for &(latch, feed) in latches {
                    let value = read(values, feed);
                    grown |= value & !values[latch];
                    values[latch] |= value;
                }
                if grown == 0 {
                    break;
                }
            }
        }
    }

    /// Each gate's node and inputs, in order.
    pub(super) fn gates(&self) -> impl DoubleEndedIterator<Item = (usize, &[Wire])> {
        self.segments.iter().flat_map(|segment| &segment.runs).flat_map(|run| {
            let inputs = self.inputs[run.first_input..].chunks_exact(run.width);
            (run.first_node..run.first_node + run.gates).zip(inputs)
        })
    }
}

impl Run {
    fn apply(&self, inputs: &[Wire], values: &mut [u64]) {
        let (known, rest) = values.split_at_mut(self.first_node);
        let (inputs, out) = (&inputs[self.first_input..], &mut rest[..self.gates]);
        match self.width {
            2 => conjoin::<2>(inputs, known, out),
            3 => conjoin::<3>(inputs, known, out),
            4 => conjoin::<4>(inputs, known, out),
            5 => conjoin::<5>(inputs, known, out),
            6 => conjoin::<6>(inputs, known, out),
            7 => conjoin::<7>(inputs, known, out),
            _ => conjoin::<WIDEST>(inputs, known, out),
        }
    }
}

fn conjoin<const N: usize>(inputs: &[Wire], known: &[u64], out: &mut [u64]) {
    for (value, wires) in out.iter_mut().zip(inputs.as_chunks::<N>().0) {
        *value = wires.iter().fold(!0, |all, &wire| all & read(known, wire));
    }
}
