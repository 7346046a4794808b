//! Worlds that fit what a seat knows and believes.

use bluffkit_core::game::{Capability, Guess, Perspective, Simulator, World};
use bluffkit_core::profiling::{Belief, Label};
use bluffkit_core::{Rng, Ruleset, Seat, Seats, WireError};

use crate::fold;
use crate::particles::Particles;

/// Keeps a seat's view and beliefs, and deals worlds from them, in any game.
///
/// It uses the game's own sampler if there is one. Otherwise it retraces the seat's percepts: once
/// if the game can be relabelled by the belief, and else many times over, as a particle filter.
pub struct Dealer {
    seat: Seat,
    seats: Seats,
    view: Box<dyn Perspective>,
    beliefs: Vec<(Seat, Belief)>,
    guess: Guess,
    labels: Vec<Label>,
    source: Source,
}

enum Source {
    /// The simulator is made on first use after each percept.
    Own(Option<Box<dyn Simulator>>),
    Retraced {
        particles: Box<Particles>,
        relabels: bool,
    },
}

impl Dealer {
    /// A dealer for a seat that has been told nothing yet.
    pub fn new(game: &Ruleset, seat: Seat) -> Dealer {
        let source = match game.can(Capability::Sample) {
            true => Source::Own(None),
            false => Source::Retraced {
                particles: Box::new(Particles::new(game, seat)),
                relabels: game.can(Capability::Relabel),
            },
        };
        let (seats, (beliefs, guess, labels)) = (game.info().all_seats(), Default::default());
        Dealer { seat, seats, view: game.view(seat), beliefs, guess, labels, source }
    }

    /// What the seat knows.
    pub fn view(&self) -> &dyn Perspective {
        &*self.view
    }

    /// Adds the seat's next percept.
    pub fn observe(&mut self, percept: &[u8]) -> Result<(), WireError> {
        self.view.observe(percept)?;
        match &mut self.source {
            Source::Own(simulator) => *simulator = None,
            Source::Retraced { particles, .. } => particles.observe(percept),
        }
        Ok(())
    }

    /// Replaces what is believed about another seat.
    pub fn believe(&mut self, subject: Seat, belief: &Belief) {
        match self.beliefs.iter_mut().find(|(seat, _)| *seat == subject) {
            Some((_, held)) => held.clone_from(belief),
            None => self.beliefs.push((subject, belief.clone())),
        }
    }

    /// A world drawn by the beliefs, on the seat's turn. After `None`, a later call may yet succeed.
    ///
    /// `secrets` gets a hash for each other seat of what only that seat knows there, and 0 for this one.
    pub fn deal(
        &mut self,
        secrets: &mut Vec<u64>,
        rng: &mut Rng,
    ) -> Option<&mut (dyn World + 'static)> {
        let (seat, seats) = (self.seat, self.seats);
        let Dealer { view, beliefs, guess, labels, source, .. } = self;
        for (subject, belief) in beliefs.iter() {
            guess.set(*subject, belief.sample(rng));
        }
        let world = match source {
            Source::Own(simulator) => {
                simulator.get_or_insert_with(|| view.simulator()).deal(guess, rng)?
            }
            Source::Retraced { particles, relabels } => {
                if !*relabels || beliefs.len() + 1 < seats.count() {
                    let agreement = |world: &dyn World| agreement(world, seats, guess, labels);
                    let merit = (!beliefs.is_empty()).then_some(agreement);
                    return particles.deal(merit, secrets, rng);
                }
                particles.deal_labelled(guess, rng)?
            }
        };
        secrets.clear();
        secrets.extend(seats.map(|owner| {
            if owner == seat {
                return 0;
            }
            world.labels(owner, labels);
            labels.chunks(8).fold(0, |hash, chunk| {
                fold(hash, &std::array::from_fn::<_, 8, _>(|i| chunk.get(i).map_or(0, |l| l.0)))
            })
        }));
        Some(world)
    }
}

/// How many of a world's labels are as guessed.
fn agreement(world: &dyn World, seats: Seats, guess: &Guess, labels: &mut Vec<Label>) -> usize {
    let agreeing = |owner| {
        world.labels(owner, labels);
        Some(labels.iter().zip(guess.of(owner)?).filter(|(a, b)| a == b).count())
    };
    seats.filter_map(agreeing).sum()
}
