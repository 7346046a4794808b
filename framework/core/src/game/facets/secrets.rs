//! What is hidden: naming it, changing it, and inventing it from a seat's view.

use crate::game::adapter::{Erased, TypedView, TypedWorld};
use crate::game::{History, World};
use crate::label::Label;
use crate::{Action, Game, Mover, Rng, Seat, Wire};

/// What a game can offer to search, profiling and the leak check.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Capability {
    /// [`sample`](crate::game::Capabilities::sample)
    Sample,
    /// [`knowledge`](crate::game::Capabilities::knowledge)
    Knowledge,
    /// [`labels`](crate::game::Capabilities::labels)
    Labels,
    /// [`relabel`](crate::game::Capabilities::relabel)
    Relabel,
    /// [`twin`](crate::game::Capabilities::twin)
    Twin,
    /// [`policy`](crate::game::Capabilities::policy)
    Policy,
    /// [`identity`](crate::game::Capabilities::identity)
    Identity,
    /// [`retrace`](crate::game::Capabilities::retrace)
    Retrace,
}

/// A guess at the labels of other seats' hidden objects, for a sampler to follow.
#[derive(Clone, Debug, Default)]
pub struct Guess(Vec<Vec<Label>>);

impl Guess {
    /// The labels guessed for a seat's objects, by object id, if there is a guess.
    pub fn of(&self, seat: Seat) -> Option<&[Label]> {
        self.0.get(seat.index()).map(Vec::as_slice).filter(|labels| !labels.is_empty())
    }

    /// Replaces the guess for a seat.
    pub fn set(&mut self, seat: Seat, labels: &[Label]) {
        if self.0.len() <= seat.index() {
            self.0.resize(seat.index() + 1, Vec::new());
        }
        labels.clone_into(&mut self.0[seat.index()]);
    }
}

/// Invents worlds that fit one seat's view.
pub trait Simulator: Send + Sync {
    /// A fresh world that follows `guess`, or `None` if none was found.
    fn deal(&mut self, guess: &Guess, rng: &mut Rng) -> Option<&mut (dyn World + 'static)>;
    /// Passes on a profiler's belief, as [`Sampler::believe`] takes it.
    fn believe(&mut self, _subject: Seat, _marginals: &[f64]) {}
}

/// A game's source of states for one view, which is the same at every call. It draws all the seats'
/// secrets together.
pub trait Sampler<G: Game>: Send + Sync {
    /// A state that fits the view, if one is found.
    fn sample(&mut self, game: &G, view: &G::View, rng: &mut Rng) -> Option<G::State>;
    /// Takes in a profiler's probability of each label for each of a seat's objects, object by object.
    fn believe(&mut self, _game: &G, _view: &G::View, _subject: Seat, _marginals: &[f64]) {}
}

/// What a game can say about its secrets.
pub trait RulesSecrets {
    /// Whether the game has a capability.
    fn can(&self, capability: Capability) -> bool;
    /// A legal history that `seat` cannot tell from this one, if the game can make one.
    fn twin(&self, history: &[(Mover, Action)], seat: Seat, rng: &mut Rng) -> Option<History>;
}

/// The secrets in a whole state.
pub trait WorldSecrets {
    /// Replaces `out` with the true labels of a seat's hidden objects.
    fn labels(&self, owner: Seat, out: &mut Vec<Label>);
    /// Replaces `out` with a seat's private [knowledge](crate::game::Capabilities::knowledge).
    fn knowledge(&self, seat: Seat, out: &mut Vec<u8>);
    /// Gives a seat's hidden objects these labels, if the game can.
    fn relabel(&mut self, owner: Seat, labels: &[Label]);
    /// Replaces `out` with the state's [identity](crate::game::Capabilities::identity).
    fn identity(&self, out: &mut Vec<u8>);
    /// Up to `count` runs of steps from here that would tell a seat just these percepts, if the game
    /// can [invent](crate::game::Capabilities::retrace) any.
    fn retrace(
        &self,
        seat: Seat,
        percepts: &[Vec<u8>],
        count: usize,
        rng: &mut Rng,
    ) -> Vec<History>;
}

/// The secrets that a seat cannot rule out.
pub trait ViewSecrets {
    /// A source of worlds that fit what the seat knows now.
    fn simulator(&self) -> Box<dyn Simulator>;
}

impl<G: Game> RulesSecrets for Erased<G> {
    fn can(&self, capability: Capability) -> bool {
        let can = &self.0.can;
        match capability {
            Capability::Sample => can.sample.is_some() || can.sampler.is_some(),
            Capability::Knowledge => can.knowledge.is_some(),
            Capability::Labels => can.labels.is_some(),
            Capability::Relabel => can.relabel.is_some(),
            Capability::Twin => can.twin.is_some(),
            Capability::Policy => can.policy.is_some(),
            Capability::Identity => can.identity.is_some(),
            Capability::Retrace => can.retrace.is_some(),
        }
    }

    fn twin(&self, history: &[(Mover, Action)], seat: Seat, rng: &mut Rng) -> Option<History> {
        self.0.can.twin?(&self.0.game, history, seat, rng)
    }
}

impl<G: Game> WorldSecrets for TypedWorld<G> {
    fn labels(&self, owner: Seat, out: &mut Vec<Label>) {
        out.clear();
        if let Some(labels) = self.shared.can.labels {
            labels(&self.shared.game, &self.state, owner, out);
        }
    }

    fn knowledge(&self, seat: Seat, out: &mut Vec<u8>) {
        out.clear();
        if let Some(knowledge) = self.shared.can.knowledge {
            knowledge(&self.shared.game, &self.state, seat, out);
        }
    }

    fn relabel(&mut self, owner: Seat, labels: &[Label]) {
        if let Some(relabel) = self.shared.can.relabel {
            relabel(&self.shared.game, &mut self.state, owner, labels);
        }
    }

    fn identity(&self, out: &mut Vec<u8>) {
        out.clear();
        if let Some(identity) = self.shared.can.identity {
            identity(&self.shared.game, &self.state, out);
        }
    }

    fn retrace(
        &self,
        seat: Seat,
        percepts: &[Vec<u8>],
        count: usize,
        rng: &mut Rng,
    ) -> Vec<History> {
        let Some(retrace) = self.shared.can.retrace else { return Vec::new() };
        let percepts: Result<Vec<_>, _> =
            percepts.iter().map(|bytes| Wire::decode(bytes)).collect();
        let histories = |percepts: Vec<G::Percept>| {
            retrace(&self.shared.game, &self.state, seat, &percepts, count, rng)
        };
        percepts.map(histories).unwrap_or_default()
    }
}

impl<G: Game> ViewSecrets for TypedView<G> {
    fn simulator(&self) -> Box<dyn Simulator> {
        let world = TypedWorld::new(&self.shared, self.shared.game.start());
        let sampler = self.shared.can.sampler.map(|make| make(&self.shared.game, &self.view));
        Box::new(TypedSimulator { view: self.view.clone(), world, sampler })
    }
}

struct TypedSimulator<G: Game> {
    view: G::View,
    world: TypedWorld<G>,
    sampler: Option<Box<dyn Sampler<G>>>,
}

impl<G: Game> Simulator for TypedSimulator<G> {
    fn deal(&mut self, guess: &Guess, rng: &mut Rng) -> Option<&mut (dyn World + 'static)> {
        let shared = &self.world.shared;
        self.world.state = match (shared.can.sample, &mut self.sampler) {
            (Some(sample), _) => sample(&shared.game, &self.view, guess, rng)?,
            (None, sampler) => sampler.as_mut()?.sample(&shared.game, &self.view, rng)?,
        };
        Some(&mut self.world)
    }

    fn believe(&mut self, subject: Seat, marginals: &[f64]) {
        if let Some(sampler) = &mut self.sampler {
            sampler.believe(&self.world.shared.game, &self.view, subject, marginals);
        }
    }
}
