//! Stanley and Miikkulainen's NEAT, which evolves a network's shape with its weights.
//!
//! Like genomes form species, which breed within themselves and share their fitness, so that a new
//! structure has time to be tuned. With so many inputs, the founders have only a few links.

use std::borrow::Borrow;

use bluffkit_core::Rng;
use serde::{Deserialize, Serialize};

use crate::evolution::{Breeder, Individual};
use crate::graph::{Genome, Wiring, signed};

const FIRST_LINKS: usize = 12;
/// The distance within which genomes are one species is steered towards one species for this many individuals.
const SPECIES_SIZE: usize = 25;
/// A species that has not improved for this many generations dies out, unless it is the best.
const PATIENCE: u32 = 15;
/// The share of a species that are parents.
const PARENTS: f64 = 0.2;
const CROSSOVER: f64 = 0.75;
/// The chances that a descendant gains a unit, and each time, one more link.
const NEW_UNIT: f64 = 0.05;
const NEW_LINK: f64 = 0.5;
/// How many of its weights move, on average, and by how much at most.
const NUDGES: f64 = 3.0;
const NUDGE: f32 = 0.5;

#[derive(Serialize, Deserialize)]
struct Species {
    /// Its best of the last generation, whom new genomes are compared with.
    example: Genome,
    record: f64,
    idle: u32,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Neat {
    species: Vec<Species>,
    reach: f64,
}

impl Default for Neat {
    fn default() -> Neat {
        Neat { species: Vec::new(), reach: 1.0 }
    }
}

pub(crate) fn founder(sizes: [usize; 2], rng: &mut Rng) -> Genome {
    let mut genome = Genome::minimal(sizes, rng);
    (0..FIRST_LINKS).for_each(|_| genome.add_link(rng));
    genome
}

/// The share of links that only one has, and 0.4 of the mean difference in weight of the rest.
fn distance(a: &Genome, b: &Genome) -> f64 {
    let gaps =
        a.links.iter().filter_map(|link| Some((b.matching(link)?.weight - link.weight).abs()));
    let (shared, gap) = gaps.fold((0, 0.0), |(count, sum), gap| (count + 1, sum + f64::from(gap)));
    let unshared = a.links.len() + b.links.len() - 2 * shared;
    unshared as f64 / a.links.len().max(b.links.len()) as f64 + 0.4 * gap / shared.max(1) as f64
}

/// The fitter parent's shape, with each shared link's weight from either.
fn descendant(fitter: &Genome, other: &Genome, rng: &mut Rng) -> Genome {
    let (mut child, nudged) = (fitter.clone(), NUDGES / fitter.links.len() as f64);
    for link in &mut child.links {
        link.weight = other.matching(link).filter(|_| rng.chance(0.5)).unwrap_or(link).weight;
        if rng.chance(nudged) {
            link.weight += NUDGE * signed(rng);
        }
    }
    if rng.chance(NEW_UNIT) {
        child.add_unit(rng);
    }
    while rng.chance(NEW_LINK) {
        child.add_link(rng);
    }
    child
}

impl Neat {
    /// Sorts a population into the species that are to live on, each in order from its best.
    fn divide(&mut self, population: Vec<Individual<Genome>>) -> Vec<Vec<Individual<Genome>>> {
        let (wanted, best) = (population.len().div_ceil(SPECIES_SIZE), population[0].marks.fitness);
        let mut members = vec![Vec::new(); self.species.len()];
        for individual in population {
            let is_near =
                |species: &Species| distance(&individual.genes, &species.example) < self.reach;
            let home = self.species.iter().position(is_near).unwrap_or(members.len());
            if home == members.len() {
                self.species.push(Species {
                    example: individual.genes.clone(),
                    record: 0.0,
                    idle: 0,
                });
                members.push(Vec::new());
            }
            members[home].push(individual);
        }
        let all = std::mem::take(&mut self.species).into_iter().zip(members);
        let living = all.filter_map(|(old, members): (Species, Vec<_>)| {
            let Individual { genes, marks } = members.first()?.clone();
            let idle = if marks.fitness > old.record { 0 } else { old.idle + 1 };
            let species = Species { example: genes, record: old.record.max(marks.fitness), idle };
            (idle < PATIENCE || marks.fitness == best).then_some((species, members))
        });
        let members;
        (self.species, members) = living.unzip();
        self.reach *= if self.species.len() > wanted { 1.1 } else { 0.95 };
        members
    }
}

impl Breeder for Neat {
    type Genes = Genome;
    type Network = Wiring;

    fn develop(genes: &Genome) -> impl Borrow<Wiring> {
        genes.wire()
    }

    fn breed(&mut self, population: &mut Vec<Individual<Genome>>, rng: &mut Rng) -> Vec<Genome> {
        let (size, worst) = (population.len(), population[population.len() - 1].marks.fitness);
        let species = self.divide(std::mem::take(population));
        let merit = |all: &Vec<Individual<_>>| {
            all.iter().map(|member| member.marks.fitness - worst).sum::<f64>() / all.len() as f64
                + 1e-9
        };
        let merits = Vec::from_iter(species.iter().map(merit));
        population.extend(species.iter().map(|all| all[0].clone()));
        population.sort_by(|a, b| b.marks.fitness.total_cmp(&a.marks.fitness));
        population.truncate(size.div_ceil(10));
        let breed = |_| {
            let all = &species[rng.weighted(merits.iter().copied())];
            let [a, b] = [(); 2].map(|()| rng.below((PARENTS * all.len() as f64).ceil() as usize));
            let b = if rng.chance(CROSSOVER) { b } else { a };
            descendant(&all[a.min(b)].genes, &all[a.max(b)].genes, rng)
        };
        (population.len()..size).map(breed).collect()
    }
}
