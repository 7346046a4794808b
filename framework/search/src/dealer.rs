//! Worlds that fit what a seat knows and believes.

use bluffkit_core::game::{Capability, Guess, InfoKey, Perspective, Simulator, World};
use bluffkit_core::profiling::{Belief, Label};
use bluffkit_core::{Rng, Ruleset, Seat, Seats, WireError};

use crate::sampler::Particles;
use crate::supply;

/// A world that fits what a seat knows, with what every other seat knows in it.
pub struct Deal<'a> {
    /// The world.
    pub world: &'a mut (dyn World + 'static),
    /// By seat. In a world that was retraced they are the keys of whole histories. A sampled world
    /// has no history, so the others' keys stand for their private knowledge of it.
    pub keys: &'a [InfoKey],
    /// Whether it would have told the seat just what it was told. If not, it is the nearest that was
    /// found, and may even give the seat other actions.
    pub is_exact: bool,
}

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
    /// The game's supply of labels, if it has one, and what the seat's own leave of it.
    supply: Vec<u16>,
    left: Option<Vec<u16>>,
    /// The seat's own key.
    key: InfoKey,
    /// Whether the game says what each seat knows of a state.
    has_knowledge: bool,
    keys: Vec<InfoKey>,
    labels: Vec<Label>,
    known: Vec<u8>,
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
        let (seats, view) = (game.info().all_seats(), game.view(seat));
        let (key, has_knowledge) = (InfoKey::start(seat), game.can(Capability::Knowledge));
        let (beliefs, guess, keys, labels, known) = Default::default();
        Dealer {
            seat,
            seats,
            view,
            beliefs,
            guess,
            supply: game.info().label_supply.clone(),
            left: None,
            key,
            has_knowledge,
            keys,
            labels,
            known,
            source,
        }
    }

    /// What the seat knows.
    pub fn view(&self) -> &dyn Perspective {
        &*self.view
    }

    /// Adds the seat's next percept.
    pub fn observe(&mut self, percept: &[u8]) -> Result<(), WireError> {
        self.view.observe(percept)?;
        (self.key, self.left) = (self.key.after(percept), None);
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
        if let Source::Own(simulator) = &mut self.source {
            *simulator = None;
        }
    }

    /// A world drawn by the beliefs, on the seat's turn. After `None`, a later call may yet succeed.
    pub fn deal(&mut self, rng: &mut Rng) -> Option<Deal<'_>> {
        self.draw(false, rng)
    }

    /// The same, or where no world has been found yet, the one that comes nearest.
    pub fn deal_or_nearest(&mut self, rng: &mut Rng) -> Option<Deal<'_>> {
        self.draw(true, rng)
    }

    /// Only a world says what the seat's own labels are, so one is dealt for that.
    fn supply_beside_own_labels(&mut self, rng: &mut Rng) -> Option<Vec<u16>> {
        let (seat, mut left, mut held) = (self.seat, self.supply.clone(), Vec::new());
        self.deal(rng)?.world.labels(seat, &mut held);
        held.iter().for_each(|&label| _ = supply::take(&mut left, label));
        Some(left)
    }

    fn draw(&mut self, takes_nearest: bool, rng: &mut Rng) -> Option<Deal<'_>> {
        let (seat, seats) = (self.seat, self.seats);
        if self.left.is_none() && !self.supply.is_empty() {
            self.left = Some(self.supply.clone());
            self.left = self.supply_beside_own_labels(rng);
        }
        let Dealer { view, beliefs, guess, keys, labels, known, source, .. } = self;
        supply::guess(beliefs, self.left.as_deref(), guess, rng);
        let world = match source {
            Source::Own(simulator) => {
                simulator.get_or_insert_with(|| believing(&**view, beliefs)).deal(guess, rng)?
            }
            Source::Retraced { particles, relabels } => {
                if !*relabels || beliefs.len() + 1 < seats.count() {
                    let agreement = |world: &dyn World| agreement(world, seats, guess, labels);
                    let merit = (!beliefs.is_empty()).then_some(agreement);
                    let is_exact = particles.grow(rng);
                    let world = match is_exact {
                        false if takes_nearest => particles.deal_nearest(keys, rng)?,
                        _ => particles.deal(merit, keys, rng)?,
                    };
                    keys[seat.index()] = self.key;
                    return Some(Deal { world, keys, is_exact });
                }
                particles.deal_labelled(guess, rng)?
            }
        };
        keys.clear();
        keys.extend(seats.map(|other| {
            if other == seat {
                return self.key;
            } else if self.has_knowledge {
                world.knowledge(other, known);
            } else {
                world.labels(other, labels);
                known.clear();
                known.extend(labels.iter().map(|label| label.0));
            }
            InfoKey::start(other).after(known)
        }));
        Some(Deal { world, keys, is_exact: true })
    }
}

fn believing(view: &dyn Perspective, beliefs: &[(Seat, Belief)]) -> Box<dyn Simulator> {
    let mut simulator = view.simulator();
    for (subject, belief) in beliefs {
        simulator.believe(*subject, &Vec::from_iter(belief.marginals().iter().copied()));
    }
    simulator
}

/// How many of a world's labels are as guessed.
fn agreement(world: &dyn World, seats: Seats, guess: &Guess, labels: &mut Vec<Label>) -> usize {
    let agreeing = |owner| {
        world.labels(owner, labels);
        Some(labels.iter().zip(guess.of(owner)?).filter(|(a, b)| a == b).count())
    };
    seats.filter_map(agreeing).sum()
}
