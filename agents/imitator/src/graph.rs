//! A network of any shape without loops, as NEAT's genes and as something to run.

use bluffkit_core::Rng;
use bluffkit_core::game::{Encoding, ONE};
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use crate::network::{Buffers, Network};

/// A unit. Links run from a lesser depth to a greater, so there are no loops.
///
/// A hidden unit's id is a hash of the link that it split. The same change so has the same name in
/// every genome, which is what NEAT's innovation numbers are for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
struct Node {
    depth: u32,
    id: u32,
}

const OUTPUT: u32 = 1 << 30;

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Link {
    ends: [Node; 2],
    pub(crate) weight: f32,
    pub(crate) is_on: bool,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Genome {
    /// Its numbers of inputs and keys. The bias is one more input.
    sizes: [u32; 2],
    /// In the order of their ends.
    pub(crate) links: Vec<Link>,
}

/// A number from -1 to 1.
pub(crate) fn signed(rng: &mut Rng) -> f32 {
    2.0 * rng.unit() as f32 - 1.0
}

impl Genome {
    /// No hidden units, and a link from the bias to each key.
    pub(crate) fn minimal(sizes: [usize; 2], rng: &mut Rng) -> Genome {
        let sizes = sizes.map(|size| size as u32);
        let link = |id| Link {
            ends: [Node { depth: 0, id: sizes[0] }, Node { depth: OUTPUT, id }],
            weight: signed(rng),
            is_on: true,
        };
        Genome { sizes, links: (0..sizes[1]).map(link).collect() }
    }

    pub(crate) fn fits(&self, sizes: [usize; 2]) -> bool {
        let is_sound = |&Link { ends: [from, to], .. }: &Link| {
            from.depth < to.depth
                && (from.depth > 0 || from.id <= self.sizes[0])
                && (to.depth < OUTPUT || (to.depth == OUTPUT && to.id < self.sizes[1]))
        };
        self.sizes.map(|size| size as usize) == sizes
            && self.links.iter().all(is_sound)
            && self.links.is_sorted_by_key(|link| link.ends)
    }

    /// Its hidden units, in order.
    fn hidden(&self) -> Vec<Node> {
        let all = self.links.iter().flat_map(|link| link.ends);
        let mut nodes = Vec::from_iter(all.filter(|node| (1..OUTPUT).contains(&node.depth)));
        nodes.sort_unstable();
        nodes.dedup();
        nodes
    }

    /// How many hidden units and working links it has.
    pub(crate) fn census(&self) -> [usize; 2] {
        [self.hidden().len(), self.links.iter().filter(|link| link.is_on).count()]
    }

    /// Its link with the same ends as another genome's.
    pub(crate) fn matching(&self, link: &Link) -> Option<&Link> {
        self.links
            .binary_search_by_key(&link.ends, |known| known.ends)
            .ok()
            .map(|at| &self.links[at])
    }

    fn connect(&mut self, ends: [Node; 2], weight: f32) {
        match self.links.binary_search_by_key(&ends, |link| link.ends) {
            Ok(at) => self.links[at].is_on = true,
            Err(at) => self.links.insert(at, Link { ends, weight, is_on: true }),
        }
    }

    /// Links two units at random, if they are at different depths.
    pub(crate) fn add_link(&mut self, rng: &mut Rng) {
        let hidden = self.hidden();
        let mut any = |count: u32, depth| match rng.below(count as usize + hidden.len()) {
            at if at < hidden.len() => hidden[at],
            at => Node { depth, id: (at - hidden.len()) as u32 },
        };
        let mut ends = [any(self.sizes[0] + 1, 0), any(self.sizes[1], OUTPUT)];
        ends.sort_unstable();
        if ends[0].depth < ends[1].depth {
            self.connect(ends, signed(rng));
        }
    }

    /// Puts a new unit in the middle of a link, which leaves what a positive input does unchanged.
    pub(crate) fn add_unit(&mut self, rng: &mut Rng) {
        let at = rng.below(self.links.len());
        let Link { ends: [from, to], weight, is_on } = self.links[at];
        if is_on && to.depth - from.depth > 1 {
            let name = [from.depth, from.id, to.depth, to.id].map(u32::to_le_bytes);
            let unit = Node {
                depth: from.depth.midpoint(to.depth),
                id: xxh3_64(name.as_flattened()) as u32,
            };
            self.links[at].is_on = false;
            self.connect([from, unit], 1.0);
            self.connect([unit, to], weight);
        }
    }

    pub(crate) fn wire(&self) -> Wiring {
        let (hidden, [inputs, keys]) = (self.hidden(), self.sizes.map(|size| size as usize));
        let place = |node: Node| match node.depth {
            0 => node.id as usize,
            OUTPUT => inputs + 1 + hidden.len() + node.id as usize,
            _ => inputs + 1 + hidden.partition_point(|&unit| unit < node),
        };
        let mut from = vec![Vec::new(); inputs + 1 + hidden.len()];
        for link in self.links.iter().filter(|link| link.is_on) {
            from[place(link.ends[0])].push((place(link.ends[1]) - inputs - 1, link.weight));
        }
        Wiring { inputs, hidden: hidden.len(), keys, from }
    }
}

/// A genome, ready to run.
pub(crate) struct Wiring {
    inputs: usize,
    hidden: usize,
    keys: usize,
    /// For each input, the bias and each hidden unit: its links, to the hidden units and then the keys.
    from: Vec<Vec<(usize, f32)>>,
}

impl Network for Wiring {
    fn evaluate(&self, encoding: &Encoding, Buffers { units, logits, .. }: &mut Buffers) {
        units.clear();
        units.resize(self.hidden + self.keys, 0.0);
        let fire = |units: &mut [f32], source: usize, x: f32| {
            self.from[source].iter().for_each(|&(to, weight)| units[to] += weight * x);
        };
        for &(input, x) in encoding.inputs() {
            fire(units, input.into(), f32::from(x) / f32::from(ONE));
        }
        fire(units, self.inputs, 1.0);
        for unit in 0..self.hidden {
            let sum = units[unit];
            if sum > 0.0 {
                fire(units, self.inputs + 1 + unit, sum);
            }
        }
        let score = |&(key, x): &(u16, i8)| units[self.hidden + usize::from(key)] * f32::from(x);
        logits.clear();
        logits.extend(
            encoding.actions().map(|keys| keys.iter().map(score).sum::<f32>() / f32::from(ONE)),
        );
    }
}

#[cfg(test)]
mod tests {
    use bluffkit_core::Seed;

    use super::*;

    #[test]
    fn a_new_unit_changes_nothing_at_first_and_has_the_same_name_in_any_genome() {
        let (rng, mut encoding) = (&mut Seed(1).rng(), Encoding::default());
        (0..5).for_each(|input| encoding.input(input, ONE));
        (0..3).for_each(|key| encoding.action(&[(key, ONE)]));
        let logits = |genome: &Genome| {
            let mut buffers = Buffers::default();
            genome.wire().evaluate(&encoding, &mut buffers);
            buffers.logits
        };
        let mut plain = Genome::minimal([5, 3], rng);
        (0..10).for_each(|_| plain.add_link(rng));
        let [grown, again] = [(); 2].map(|()| {
            let (mut genome, rng) = (plain.clone(), &mut Seed(2).rng());
            (0..12).for_each(|_| genome.add_unit(rng));
            genome
        });
        assert!(grown.census()[0] > 5 && grown.fits([5, 3]) && !grown.fits([5, 2]));
        assert!(logits(&plain).iter().zip(logits(&grown)).all(|(a, b)| (a - b).abs() < 1e-5));
        assert!(grown.links.iter().all(|link| again.matching(link).is_some()));
    }
}
