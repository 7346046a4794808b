//! A hash of how a game's rules behave: the actions' names, what each seat is told, chance's odds and
//! the payoffs. Policy files and weights hold it, so a change to it is a change of their formats.

use super::{InfoKey, World};
use crate::{Action, Mover, Ruleset, Seed};

/// It takes in so many random games, or so many of their steps, and the first so many histories.
const GAMES: usize = 256;
const STEPS: usize = 4000;
const HISTORIES: usize = 50_000;

/// It covers the whole of a small game. In a larger one a rare change may leave it as it was.
pub fn fingerprint(game: &Ruleset) -> u64 {
    let mut hasher = Hasher { game, hash: InfoKey(of_random_games(game)) };
    let (mut waiting, mut met) = (vec![game.start()], 1);
    while let Some(world) = waiting.pop().filter(|_| met < HISTORIES) {
        let Some((by, actions)) = hasher.open(&*world) else { continue };
        for (action, _) in actions.into_iter().filter(|&(_, weight)| weight > 0) {
            hasher.apply(&mut **waiting.push_mut(world.fork()), by, action);
            met += 1;
        }
    }
    hasher.hash.0
}

/// The quick part of it.
pub fn of_random_games(game: &Ruleset) -> u64 {
    let mut hasher = Hasher { game, hash: InfoKey(game.info().rules_version.into()) };
    let (mut world, mut rng, mut games) = (game.start(), Seed(0).rng(), 0);
    for _ in 0..STEPS {
        let drawn = hasher.open(&*world).and_then(|(by, actions)| {
            let place = rng.weighted(actions.iter().map(|&(_, weight)| weight.into()));
            Some((by, actions.get(place)?.0))
        });
        match drawn {
            Some((by, action)) => hasher.apply(&mut *world, by, action),
            None if games + 1 == GAMES => break,
            None => {
                games += 1;
                world.restart();
            }
        }
    }
    hasher.hash.0
}

struct Hasher<'a> {
    game: &'a Ruleset,
    hash: InfoKey,
}

impl Hasher<'_> {
    /// Takes in a position, and returns who acts and their weighted actions. Those are in the order of
    /// their names, as their bits may differ from run to run.
    fn open(&mut self, world: &dyn World) -> Option<(Mover, Vec<(Action, u32)>)> {
        let Some(by) = world.turn().mover() else {
            for seat in self.game.info().all_seats() {
                self.hash = self.hash.after(&world.payoff(seat).to_le_bytes());
            }
            return None;
        };
        let mut actions = Vec::new();
        world.actions(by, &mut actions);
        let mut named =
            Vec::from_iter(actions.into_iter().map(|action| (self.game.name(by, action), action)));
        named.sort_unstable();
        let weighted = named.into_iter().map(|(name, action)| {
            let weight = if by == Mover::Chance { world.weight(action) } else { 1 };
            self.hash = self.hash.after(name.as_bytes()).after(&weight.to_le_bytes());
            (action, weight)
        });
        Some((by, weighted.collect()))
    }

    fn apply(&mut self, world: &mut dyn World, by: Mover, action: Action) {
        world.apply(by, action, &mut |seat, percept| {
            self.hash = self.hash.after(&[seat.0]).after(percept)
        });
    }
}
