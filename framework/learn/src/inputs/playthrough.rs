//! A whole game, with every seat's memory of it.

use bluffkit_core::game::{Encoding, World};
use bluffkit_core::{Action, Broken, Mover, Rng, Seat};

use super::vocabulary::Feature;
use super::{AutoEncoder, Memory};

/// Plays games for a trainer. It has the true state, but each encoding is made from one seat's
/// percepts and legal actions alone.
pub struct Playthrough {
    pub(super) encoder: AutoEncoder,
    pub(super) world: Box<dyn World>,
    pub(super) memories: Vec<Memory>,
    pub(super) actions: Vec<Action>,
    weighed: Vec<(Action, f32)>,
    steps: u32,
    longest: u32,
}

impl Playthrough {
    /// A game at its start. One that takes more than `longest` steps is given up as a draw.
    pub fn new(encoder: AutoEncoder, longest: u32) -> Playthrough {
        let (game, actions) = (encoder.game(), Vec::new());
        let memories = game.info().all_seats().map(|seat| encoder.memory(seat)).collect();
        Playthrough {
            world: game.start(),
            memories,
            actions,
            weighed: Vec::new(),
            steps: 0,
            longest,
            encoder,
        }
    }

    /// Begins a new game.
    pub fn restart(&mut self) {
        self.world.restart();
        self.steps = 0;
        for memory in &mut self.memories {
            memory.restart(self.encoder.view(memory.seat));
        }
    }

    /// Who acts next, unless the game is over.
    pub fn mover(&self) -> Option<Mover> {
        self.world.turn().mover().filter(|_| self.steps < self.longest)
    }

    /// Plays chance's steps and those with no choice, and returns the seat that is then to choose.
    pub fn next_choice(&mut self, rng: &mut Rng) -> Option<Seat> {
        loop {
            let by = self.mover()?;
            match self.forced(by, rng) {
                Some(action) => self.apply(by, action, |_, _| {}),
                None => return by.seat(),
            }
        }
    }

    /// The step of a mover who has no choice. Otherwise it lists the [actions](Playthrough::actions).
    pub fn forced(&mut self, by: Mover, rng: &mut Rng) -> Option<Action> {
        if by == Mover::Chance {
            return Some(self.world.random_action(by, rng));
        }
        self.world.actions(by, &mut self.actions);
        if self.actions.is_empty() {
            let cause = "a seat is to act, and has no action".into();
            Broken { part: self.encoder.game().id().into(), cause }.raise()
        }
        Some(self.actions[0]).filter(|_| self.actions.len() == 1)
    }

    /// The actions of the seat that is to choose.
    pub fn actions(&self) -> &[Action] {
        &self.actions
    }

    /// What that seat knows, with those actions.
    pub fn encode(&mut self, seat: Seat) -> &Encoding {
        self.encoder.encode(&self.memories[seat.index()], &self.actions)
    }

    /// The probability of each of those by the game's rule of thumb, if that has anything to say. The
    /// turn must have been encoded.
    pub fn rule_of_thumb(&mut self, seat: Seat) -> Option<impl Iterator<Item = f32>> {
        let weighed = self.encoder.advice().unwrap_or_else(|| {
            self.world.policy(seat, &mut self.weighed);
            &self.weighed
        });
        let weight = move |action: &Action| {
            weighed
                .iter()
                .filter(|(open, _)| open == action)
                .map(|(_, weight)| weight.max(0.0))
                .sum::<f32>()
        };
        let total: f32 = self.actions.iter().map(weight).sum();
        total.is_normal().then(|| self.actions.iter().map(move |action| weight(action) / total))
    }

    /// The place among them of an action that is drawn by that rule, if it is to be followed, or else evenly.
    pub(super) fn draw(&mut self, seat: Seat, follows_rule: bool, rng: &mut Rng) -> usize {
        let advised =
            follows_rule.then(|| by_rule(&*self.world, seat, &mut self.weighed, rng)).flatten();
        let place =
            advised.and_then(|advised| self.actions.iter().position(|&open| open == advised));
        place.unwrap_or_else(|| rng.below(self.actions.len()))
    }

    /// Takes the action at a place among them.
    pub fn choose(&mut self, seat: Seat, place: usize) {
        self.apply(seat.into(), self.actions[place], |_, _| {});
    }

    /// Takes a legal step, and passes on each percept.
    pub fn apply(&mut self, by: Mover, action: Action, mut tell: impl FnMut(Seat, &[u8])) {
        self.apply_and_tell_news(by, action, |seat, percept, _| tell(seat, percept));
    }

    /// The same, with the features of what is new in each.
    pub(super) fn apply_and_tell_news(
        &mut self,
        by: Mover,
        action: Action,
        mut tell: impl FnMut(Seat, &[u8], &[Feature]),
    ) {
        let Playthrough { encoder, memories, .. } = self;
        self.steps += 1;
        self.world.apply(by, action, &mut |seat, percept| {
            if let Err(error) = encoder.observe(&mut memories[seat.index()], percept) {
                Broken { part: encoder.game().id().into(), cause: error.to_string() }.raise()
            }
            tell(seat, percept, encoder.news());
        });
    }

    /// A seat's payoff when no one is left to act.
    pub fn payoff(&self, seat: Seat) -> f32 {
        if self.world.turn().mover().is_some() { 0.5 } else { self.world.payoff(seat) }
    }
}

/// An action that is drawn by the game's rule of thumb, if that has anything to say. `weighed` is a buffer.
pub(super) fn by_rule(
    world: &dyn World,
    seat: Seat,
    weighed: &mut Vec<(Action, f32)>,
    rng: &mut Rng,
) -> Option<Action> {
    world.policy(seat, weighed);
    weighed.retain(|&(_, weight)| weight > 0.0);
    let weights = weighed.iter().map(|&(_, weight)| weight.into());
    (!weighed.is_empty()).then(|| weighed[rng.weighted(weights)].0)
}
