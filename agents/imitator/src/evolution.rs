//! What the genetic algorithm and NEAT share: marking a generation on every core, and the loop.

use std::borrow::Borrow;

use bluffkit_core::parts::Training;
use bluffkit_core::playing::Job;
use bluffkit_core::{Rng, Wire, WireError};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::dataset::Dataset;
use crate::fitness::{Fitness, Scores};
use crate::network::Network;

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Individual<G> {
    pub(crate) genes: G,
    pub(crate) marks: Scores,
}

/// A way of breeding, with whatever it remembers between generations.
pub(crate) trait Breeder: Serialize + DeserializeOwned {
    type Genes: Clone + Send + Sync + Serialize + DeserializeOwned;
    type Network: Network;

    fn develop(genes: &Self::Genes) -> impl Borrow<Self::Network>;

    /// Returns the descendants, and removes from `population`, which is in order from the best,
    /// whoever is not to compete with them for a place.
    fn breed(
        &mut self,
        population: &mut Vec<Individual<Self::Genes>>,
        rng: &mut Rng,
    ) -> Vec<Self::Genes>;
}

#[derive(Serialize, Deserialize)]
#[serde(bound = "")]
struct State<B: Breeder> {
    generation: u64,
    breeder: B,
    population: Vec<Individual<B::Genes>>,
}

pub(crate) struct Evolution<'a> {
    pub(crate) fitness: Fitness<'a>,
    pub(crate) validation: &'a Dataset,
    pub(crate) generations: u64,
    pub(crate) training: &'a Training,
}

impl Evolution<'_> {
    /// The fittest descendant of `founders`, whose number is the size of the population.
    pub(crate) fn run<B: Breeder>(
        &self,
        breeder: B,
        founders: Vec<B::Genes>,
    ) -> Result<B::Genes, WireError> {
        let (Training { monitor, seed, resumed, .. }, size) = (self.training, founders.len());
        let mut state = match resumed {
            Some(bytes) => State::<B>::decode(bytes)?,
            None => {
                monitor.progress(0, self.generations, "generations");
                let mut state = State { generation: 0, breeder, population: Vec::new() };
                self.admit(&mut state, founders, size);
                state
            }
        };
        while state.generation < self.generations {
            monitor.progress(state.generation, self.generations, "generations");
            let rng = &mut seed.derive("generation", state.generation).rng();
            let descendants = state.breeder.breed(&mut state.population, rng);
            state.generation += 1;
            self.admit(&mut state, descendants, size);
        }
        let best = state.population.into_iter().next();
        best.map(|individual| individual.genes)
            .ok_or_else(|| WireError::new("it has no population"))
    }

    /// Marks newcomers, and keeps the best of them and of the population.
    fn admit<B: Breeder>(&self, state: &mut State<B>, newcomers: Vec<B::Genes>, size: usize) {
        let (fitness, monitor) = (&self.fitness, &self.training.monitor);
        let unmarked = |genes| Individual { genes, marks: Scores::default() };
        let mut newcomers = Vec::from_iter(newcomers.into_iter().map(unmarked));
        let jobs = newcomers.iter_mut().map(|Individual { genes, marks }| {
            Box::new(|| *marks = fitness.mark::<B::Network>(B::develop(genes).borrow())) as Job
        });
        self.training.host.run_all(jobs.collect());
        // Newcomers go first among equals, so that a population can drift across a plateau.
        newcomers.append(&mut state.population);
        newcomers.sort_by(|a, b| b.marks.fitness.total_cmp(&a.marks.fitness));
        newcomers.truncate(size);
        state.population = newcomers;

        let (best, point) =
            (&state.population[0], |name, share| monitor.point(name, state.generation, share));
        let sum: f64 = state.population.iter().map(|individual| individual.marks.fitness).sum();
        point("best fitness", best.marks.fitness);
        point("mean fitness", sum / state.population.len() as f64);
        if fitness.mix > 0.0 && fitness.mix < 1.0 {
            point("its agreement in training", best.marks.agreement);
            point("its style", best.marks.style);
        }
        if self.validation.decisions > 0 {
            let network = B::develop(&best.genes);
            point(
                "its agreement in validation",
                self.validation.agreement::<B::Network>(network.borrow()),
            );
        }
        monitor.checkpoint(&|| state.to_wire());
    }
}
