//! An invented world with what each seat knows in it, and playing on from there by the policy.

use bluffkit_core::game::{InfoKey, World};
use bluffkit_core::{Action, Mover, Rng, Ruleset, Seat, Seed};

use super::{Advice, Adviser, Settings, without_trials};

/// A rollout's result blends the adviser's values at the seat's next turns, by TD(λ). Each of
/// those takes this share of what is left, and the last takes all.
const TRUST: f32 = 0.25;
const OWN_TURNS: u32 = 6;

pub(super) struct Situation<Memory> {
    pub(super) world: Box<dyn World>,
    /// By seat.
    pub(super) memories: Vec<Memory>,
    pub(super) keys: Vec<InfoKey>,
}

impl<Memory: Clone> Clone for Situation<Memory> {
    fn clone(&self) -> Self {
        Situation {
            world: self.world.fork(),
            memories: self.memories.clone(),
            keys: self.keys.clone(),
        }
    }
}

/// The adviser, with the buffers for asking it.
pub(super) struct Simulator<A> {
    pub(super) adviser: A,
    pub(super) settings: Settings,
    pub(super) actions: Vec<Action>,
    pub(super) advice: Advice,
}

impl<A: Adviser> Simulator<A> {
    pub(super) fn new(adviser: A, settings: Settings) -> Self {
        Simulator { adviser, settings, actions: Vec::new(), advice: Advice::default() }
    }

    pub(super) fn start(&self, game: &Ruleset) -> Situation<A::Memory> {
        let seats = game.info().all_seats();
        Situation {
            world: game.start(),
            memories: seats.map(|seat| self.adviser.memory(seat)).collect(),
            keys: seats.map(InfoKey::start).collect(),
        }
    }

    /// Takes a step, and has every seat remember it but one whose memory is not needed.
    pub(super) fn apply(
        &mut self,
        Situation { world, memories, keys }: &mut Situation<A::Memory>,
        (by, action): (Mover, Action),
        ignored: Option<Seat>,
    ) {
        world.apply(by, action, &mut |seat, percept| {
            keys[seat.index()] = keys[seat.index()].after(percept);
            if Some(seat) != ignored {
                // A game that cannot read its own percepts is reported when the real ones come.
                _ = self.adviser.observe(&mut memories[seat.index()], percept);
            }
        });
    }

    /// Lists a seat's actions, and says whether it has a choice.
    pub(super) fn has_choice(&mut self, situation: &Situation<A::Memory>, seat: Seat) -> bool {
        situation.world.actions(seat.into(), &mut self.actions);
        self.actions.len() > 1
    }

    /// Asks about the actions that were listed.
    pub(super) fn advise(&mut self, situation: &Situation<A::Memory>, seat: Seat) {
        self.adviser.advise(&situation.memories[seat.index()], &self.actions, &mut self.advice);
    }

    /// The policy's probability of an action, if it is one of several that are listed.
    pub(super) fn chance_of(
        &mut self,
        situation: &Situation<A::Memory>,
        seat: Seat,
        action: Action,
    ) -> Option<f32> {
        self.has_choice(situation, seat).then_some(())?;
        let place = self.actions.iter().position(|&open| open == action)?;
        self.advise(situation, seat);
        Some(self.advice.chances[place])
    }

    /// What a seat gets from an action, if all then follow the policy. Only its own values count,
    /// since another seat's do not know its secrets.
    pub(super) fn roll_out(
        &mut self,
        mut situation: Situation<A::Memory>,
        own: Seat,
        action: Action,
        luck: Seed,
    ) -> f32 {
        // Each mover has a generator of its own, so that one seed means the same luck after any action.
        let movers = 0..=situation.keys.len() as u64;
        let mut rngs = Vec::from_iter(movers.map(|mover| Seed(luck.0 ^ mover << 56).rng()));
        let (mut sum, mut left, mut own_turns) = (0.0, 1.0, 0);
        self.apply(&mut situation, (own.into(), action), None);
        for _ in 0..self.settings.longest {
            let Some(by) = situation.world.turn().mover() else {
                return sum + left * situation.world.payoff(own);
            };
            let rng: &mut Rng = &mut rngs[by.seat().map_or(0, |seat| seat.index() + 1)];
            let action = match by.seat().filter(|&seat| self.has_choice(&situation, seat)) {
                None => situation.world.random_action(by, rng),
                Some(seat) => {
                    self.advise(&situation, seat);
                    if seat == own {
                        own_turns += 1;
                        if own_turns == OWN_TURNS {
                            return sum + left * self.advice.payoffs[0];
                        }
                        sum += TRUST * left * self.advice.payoffs[0];
                        left *= 1.0 - TRUST;
                    }
                    let chances = self.advice.chances.iter().map(|&chance| chance.into());
                    self.actions[rng.weighted(without_trials(chances))]
                }
            };
            self.apply(&mut situation, (by, action), None);
        }
        sum + left * 0.5
    }
}
