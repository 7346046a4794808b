//! An invented history.

use bluffkit_core::game::{InfoKey, World};
use bluffkit_core::{Action, Mover, Ruleset};

use super::miss::Miss;

/// An invented history that explains the first of a seat's percepts, and the world after it.
pub(super) struct Particle {
    pub(super) world: Box<dyn World>,
    pub(super) steps: Vec<Step>,
    /// How many percepts it explains.
    pub(super) explained: usize,
    /// If it could go no further, by how little a step missed the next percept.
    pub(super) miss: Miss,
    /// And how many actions the mover had there, all of them wrong.
    pub(super) wrong_actions: usize,
    /// For each other seat, the key of all that it was told.
    pub(super) told: Vec<InfoKey>,
}

#[derive(Clone, Copy)]
pub(super) struct Step {
    pub(super) by: Mover,
    pub(super) action: Action,
    /// Whether it was drawn at random and fitted, so that others would probably fit too.
    pub(super) is_loose: bool,
    /// How many actions another seat chose it from. It is 1 for chance and for the seat itself.
    pub(super) choices: u32,
}

impl Particle {
    pub(super) fn start(game: &Ruleset) -> Particle {
        Particle {
            world: game.start(),
            steps: Vec::new(),
            explained: 0,
            miss: Miss::TOTAL,
            wrong_actions: 0,
            told: game.info().all_seats().map(InfoKey::start).collect(),
        }
    }

    /// How many times likelier its seats' choices are than another's, if they choose at random.
    pub(super) fn odds_against(&self, other: &Particle) -> f64 {
        let choices = |particle: &Particle, at: usize| {
            particle.steps.get(at).map_or(1.0, |step| f64::from(step.choices))
        };
        (0..self.steps.len().max(other.steps.len()))
            .map(|at| choices(other, at) / choices(self, at))
            .product()
    }
}

impl Clone for Particle {
    fn clone(&self) -> Particle {
        let (steps, told) = (self.steps.clone(), self.told.clone());
        Particle { world: self.world.fork(), steps, told, ..*self }
    }
}
