//! Playouts by the strategies that need nothing but a game's actions.

use bluffkit_core::game::World;
use bluffkit_core::playing::Usage;
use bluffkit_core::{Action, Mover, Rng, Seat};

use bluffkit_core::game::InfoKey;

use crate::playouts::Playouts;
use crate::portfolio::{Bandit, History, Portfolio, Strategy};

pub(crate) struct Guide {
    bandits: Vec<Bandit>,
    history: History,
    /// Each seat's strategy in this playout, and the steps that it has looked ahead.
    picked: Vec<(Strategy, u32)>,
    actions: Vec<Action>,
    counted: Vec<Action>,
}

/// Actions that share a number share their history, which is rare and does little harm.
fn number(seat: Seat, action: Action) -> usize {
    InfoKey(seat.0.into()).after(&action.0.to_le_bytes()).0 as usize % (1 << 15)
}

/// The seat's own last action. Those of others may be hidden from it, so it must not learn to answer them.
fn before(seat: Seat, taken: &[(Seat, Action)]) -> usize {
    taken.iter().rfind(|step| step.0 == seat).map_or(0, |step| number(seat, step.1))
}

impl Guide {
    pub(crate) fn new(portfolio: &Portfolio, seats: usize) -> Guide {
        let general = [Strategy::Random, Strategy::History, Strategy::Mobility];
        let bandit = |_| {
            Bandit::new(
                general.into_iter().filter(|strategy| portfolio.strategies.contains(strategy)),
            )
        };
        let (history, picked, actions, counted) = Default::default();
        Guide { bandits: (0..seats).map(bandit).collect(), history, picked, actions, counted }
    }

    fn preferred(&mut self, world: &dyn World, seat: Seat, before: usize, rng: &mut Rng) -> Action {
        world.actions(seat.into(), &mut self.actions);
        let (strategy, extra) = &mut self.picked[seat.index()];
        if *strategy == Strategy::History || self.actions.len() == 1 {
            let numbers = self.actions.iter().map(|&action| number(seat, action));
            return self.actions[self.history.draw(before, numbers, rng)];
        }
        rng.shuffle(&mut self.actions);
        let tried = self.actions.iter().take(Strategy::TRIED).map(|&action| {
            let mut next = world.fork();
            next.advance(seat.into(), action);
            *extra += 3;
            (mobility(&mut *next, seat, &mut self.counted, rng), action)
        });
        tried.max_by_key(|scored| scored.0).map_or(self.actions[0], |scored| scored.1)
    }
}

/// The seat's actions at its next turn, less those that others have on the way.
fn mobility(world: &mut dyn World, seat: Seat, actions: &mut Vec<Action>, rng: &mut Rng) -> i64 {
    /// How many steps it waits for that turn.
    const WAITS: usize = 4;
    let mut balance = 0;
    for _ in 0..WAITS {
        let Some(by) = world.turn().mover() else {
            return ((world.payoff(seat) - 0.5) * 1e6) as i64;
        };
        if by != Mover::Chance {
            world.actions(by, actions);
            if by == seat.into() {
                return balance + actions.len() as i64;
            }
            balance -= actions.len() as i64;
        }
        let action = world.random_action(by, rng);
        world.advance(by, action);
    }
    balance
}

impl Playouts for Guide {
    fn play(&mut self, world: &mut dyn World, taken: &mut Vec<(Seat, Action)>, rng: &mut Rng) {
        self.picked.clear();
        self.picked.extend(self.bandits.iter_mut().map(|bandit| (bandit.pick(), 0)));
        while let Some(by) = world.turn().mover() {
            let action = match by.seat().filter(|seat| self.picked[seat.index()].0.guides(rng)) {
                Some(seat) => self.preferred(world, seat, before(seat, taken), rng),
                None => world.random_action(by, rng),
            };
            taken.extend(by.seat().map(|seat| (seat, action)));
            world.advance(by, action);
        }
        for ((seat, bandit), &(strategy, extra)) in
            (0..).map(Seat).zip(&mut self.bandits).zip(&self.picked)
        {
            let payoff = world.payoff(seat);
            bandit.learn(strategy, payoff, taken.len() as u32, extra);
            let surprise = bandit.surprise(payoff);
            for (step, &(_, action)) in taken.iter().enumerate().filter(|step| step.1.0 == seat) {
                self.history.learn(before(seat, &taken[..step]), number(seat, action), surprise);
            }
        }
    }

    fn fade(&mut self) {
        self.bandits.iter_mut().for_each(Bandit::fade);
        self.history.fade();
    }

    fn usage(&self, seat: Seat) -> Vec<Usage> {
        self.bandits[seat.index()].usage()
    }
}
