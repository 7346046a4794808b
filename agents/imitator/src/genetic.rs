//! The paper's genetic algorithm, whose genes are the weights of a fixed network.
//!
//! Each parent wins a tournament. Two parents have two descendants, each of whose genes is drawn
//! from the range between theirs; then some genes swap values. A generation has as many
//! descendants as there are individuals, and they take the places of the worst.

use std::borrow::Borrow;

use bluffkit_core::Rng;
use serde::{Deserialize, Serialize};

use crate::evolution::{Breeder, Individual};
use crate::layered::Layered;

#[derive(Serialize, Deserialize)]
pub(crate) struct Genetic {
    pub(crate) tournament: usize,
    /// The share of a descendant's genes that swap values.
    pub(crate) mutation: f64,
}

impl Genetic {
    fn descendant(&self, [a, b]: [&Layered; 2], places: &[usize], rng: &mut Rng) -> Layered {
        let mut child = a.clone();
        let genes = child.0.weights_mut();
        for &place in places {
            genes[place] += (b.0.weights()[place] - genes[place]) * rng.unit() as f32;
        }
        for _ in 0..(self.mutation * places.len() as f64 / 2.0).ceil() as usize {
            genes.swap(places[rng.below(places.len())], places[rng.below(places.len())]);
        }
        child
    }
}

impl Breeder for Genetic {
    type Genes = Layered;
    type Network = Layered;

    fn develop(genes: &Layered) -> impl Borrow<Layered> {
        genes
    }

    fn breed(&mut self, population: &mut Vec<Individual<Layered>>, rng: &mut Rng) -> Vec<Layered> {
        let (places, mut descendants) = (population[0].genes.places(), Vec::new());
        while descendants.len() < population.len() {
            let parents = [(); 2].map(|()| {
                let winner = (0..self.tournament).map(|_| rng.below(population.len())).min();
                &population[winner.unwrap_or(0)].genes
            });
            descendants.extend([(); 2].map(|()| self.descendant(parents, &places, rng)));
        }
        descendants
    }
}

#[cfg(test)]
mod tests {
    use bluffkit_core::Seed;

    use super::*;

    #[test]
    fn a_gene_lies_between_its_parents_unless_it_is_one_of_the_few_that_swapped() {
        let rng = &mut Seed(1).rng();
        let [a, b] = [(); 2].map(|()| Layered::zeros(&[147, 49, 4]).shaken(1.0, rng));
        let mut strays = |mutation| {
            let child = Genetic { tournament: 10, mutation }.descendant([&a, &b], &a.places(), rng);
            let genes = child.0.weights().iter().zip(a.0.weights().iter().zip(b.0.weights()));
            genes.filter(|&(gene, (a, b))| (gene - a) * (gene - b) > 0.0).count()
        };
        assert_eq!(strays(0.0), 0);
        assert!((30..=76).contains(&strays(0.01)));
    }
}
