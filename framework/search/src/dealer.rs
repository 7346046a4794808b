//! Worlds that fit what a seat knows and believes.

use bluffkit_core::game::{Guess, Perspective, Simulator, World};
use bluffkit_core::profiling::Belief;
use bluffkit_core::{Rng, Ruleset, Seat, WireError};

/// Keeps a seat's view and beliefs, and deals worlds from them.
pub struct Dealer {
    view: Box<dyn Perspective>,
    beliefs: Vec<(Seat, Belief)>,
    guess: Guess,
    /// Made on first use after each percept.
    simulator: Option<Box<dyn Simulator>>,
}

impl Dealer {
    /// A dealer for a seat that has been told nothing yet.
    pub fn new(game: &Ruleset, seat: Seat) -> Dealer {
        Dealer {
            view: game.view(seat),
            beliefs: Vec::new(),
            guess: Guess::default(),
            simulator: None,
        }
    }

    /// What the seat knows.
    pub fn view(&self) -> &dyn Perspective {
        &*self.view
    }

    /// Adds the seat's next percept.
    pub fn observe(&mut self, percept: &[u8]) -> Result<(), WireError> {
        self.simulator = None;
        self.view.observe(percept)
    }

    /// Replaces what is believed about another seat.
    pub fn believe(&mut self, subject: Seat, belief: &Belief) {
        match self.beliefs.iter_mut().find(|(seat, _)| *seat == subject) {
            Some((_, held)) => held.clone_from(belief),
            None => self.beliefs.push((subject, belief.clone())),
        }
    }

    /// A world drawn by the beliefs, or `None` if the game's sampler found none.
    pub fn deal(&mut self, rng: &mut Rng) -> Option<&mut dyn World> {
        for (subject, belief) in &self.beliefs {
            self.guess.set(*subject, belief.sample(rng));
        }
        self.simulator.get_or_insert_with(|| self.view.simulator()).deal(&self.guess, rng)
    }
}
