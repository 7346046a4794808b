//! The network as a [`Machine`].

use std::sync::Arc;

use super::program::{Layer, read};
use super::{Net, fuzzy};
use crate::machine::{Fact, Lanes, Lists, Machine, Move, Position, each};

pub(crate) struct NetMachine {
    net: Arc<Net>,
    /// Each node, in every lane.
    values: Vec<u64>,
    /// Each fact, in the successors and in the stash.
    next: Vec<u64>,
    stashed: Vec<u64>,
    chosen: Vec<u64>,
}

impl NetMachine {
    pub(crate) fn new(net: &Arc<Net>) -> NetMachine {
        let (facts, moves) = (vec![0; net.facts.len()], vec![0; net.looks.len() - 1]);
        NetMachine {
            net: net.clone(),
            values: vec![0; net.nodes],
            next: facts.clone(),
            stashed: facts,
            chosen: moves,
        }
    }

    fn now(&self) -> &[u64] {
        &self.values[1..=self.next.len()]
    }

    fn run(&mut self, layer: Layer) {
        self.net.programs[layer as usize].run(&mut self.values);
    }
}

fn copy(to: &mut [u64], from: &[u64], lanes: Lanes) {
    if lanes != 0 {
        to.iter_mut().zip(from).for_each(|(to, from)| *to ^= (*to ^ from) & lanes);
    }
}

impl Machine for NetMachine {
    fn lanes(&self) -> Lanes {
        !0
    }

    fn set(&mut self, lanes: Lanes, position: &Position) {
        let facts = &mut self.values[1..=self.next.len()];
        facts.iter_mut().for_each(|word| *word &= !lanes);
        position.iter().for_each(|&fact| facts[fact as usize] |= lanes);
    }

    fn get(&self, lane: usize, successor: bool) -> Position {
        let (words, mut facts, mut count) =
            (if successor { &self.next } else { self.now() }, Vec::new(), 0);
        // Writing every fact and keeping only the true ones needs no branch.
        for (first, chunk) in (0..).step_by(64).zip(words.chunks(64)) {
            facts.resize(count + chunk.len(), 0);
            for (fact, word) in (first..).zip(chunk) {
                facts[count] = fact;
                count += (word >> lane & 1) as usize;
            }
        }
        facts[..count].to_vec()
    }

    fn look(&mut self, lanes: Lanes, lists: &mut Lists) -> Lanes {
        self.run(Layer::Look);
        let looks = &self.net.looks;
        let over = read(&self.values, looks[looks.len() - 1]) & lanes;
        lists.fill(&self.net.roles, |choice| {
            read(&self.values, looks[choice as usize]) & lanes & !over
        });
        over
    }

    fn goals(&mut self, lanes: Lanes, out: &mut [[u8; 64]]) {
        self.run(Layer::Goals);
        out.fill([0; 64]);
        for &(role, value, wire) in &self.net.goals {
            each(read(&self.values, wire) & lanes).for_each(|lane| out[role][lane] = value);
        }
    }

    fn cost_of_goals(&self) -> usize {
        /// What a turn costs besides its gates, in gates' inputs.
        const OVERHEAD: usize = 4000;
        let [look, goals, step, _] = self.net.programs.each_ref().map(|program| program.cost());
        64 * goals / (look + step + OVERHEAD)
    }

    #[inline]
    fn choose(&mut self, lane: usize, choice: Move) {
        self.chosen[choice as usize] |= 1 << lane;
    }

    fn step(&mut self) {
        self.values[1 + self.next.len()..][..self.chosen.len()].copy_from_slice(&self.chosen);
        self.chosen.fill(0);
        self.run(Layer::Step);
        self.next
            .iter_mut()
            .zip(&self.net.next)
            .for_each(|(word, &wire)| *word = read(&self.values, wire));
    }

    fn sees(&mut self, role: usize) -> Vec<Vec<u32>> {
        self.run(Layer::Sees);
        let seen = self
            .net
            .sees
            .iter()
            .filter(|percept| percept.0 == role && read(&self.values, percept.2) & 1 == 1);
        seen.map(|(_, flat, _)| flat.clone()).collect()
    }

    fn changes(&mut self, lanes: Lanes, out: &mut [Vec<(Fact, bool)>]) {
        for ((fact, now), next) in (0..).zip(self.now()).zip(&self.next) {
            each((now ^ next) & lanes)
                .for_each(|lane| out[lane].push((fact, next >> lane & 1 == 1)));
        }
    }

    fn commit(&mut self, lanes: Lanes, keyed: Lanes, keys: &mut [u64; 64]) {
        if keyed != 0 {
            for ((now, next), key) in self.now().iter().zip(&self.next).zip(&self.net.keys) {
                each((now ^ next) & keyed).for_each(|lane| keys[lane] ^= key);
            }
        }
        copy(&mut self.values[1..], &self.next, lanes);
    }

    fn stash(&mut self, saved: Lanes, restored: Lanes) {
        copy(&mut self.stashed, &self.values[1..], saved);
        copy(&mut self.values[1..], &self.stashed, restored);
    }

    fn key(&self, position: &Position) -> u64 {
        position.iter().fold(0, |key, &fact| key ^ self.net.keys[fact as usize])
    }

    fn essence(&self, position: &Position) -> u64 {
        let steered = position.iter().filter(|&&fact| self.net.is_steered[fact as usize]);
        steered.fold(0, |key, &fact| key ^ self.net.keys[fact as usize])
    }

    fn facts(&mut self, position: &Position) -> Vec<Fact> {
        position.clone()
    }

    fn fact_count(&self) -> usize {
        self.next.len()
    }

    fn fact(&self, fact: Fact) -> &[u32] {
        &self.net.facts[fact as usize]
    }

    fn pull_of_goal(&self, role: usize, position: &Position) -> Option<Vec<f32>> {
        fuzzy::slopes(&self.net, role, position)
    }
}
