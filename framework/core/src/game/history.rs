//! Whole runs of steps.

use super::Rules;
use crate::{Action, Game, Mover, Rng, Seat, Turn};

/// Every step of a game so far, secret ones included.
pub type History = Vec<(Mover, Action)>;

/// The state after a history and what `seat` was told on the way, unless a step is illegal. A
/// [`twin`](super::Capabilities::twin) can test its inventions with it.
pub fn replay<G: Game>(
    game: &G,
    history: &[(Mover, Action)],
    seat: Seat,
) -> Option<(G::State, Vec<G::Percept>)> {
    let (mut state, mut told, mut actions) = (game.start(), Vec::new(), Vec::new());
    for &(by, action) in history {
        game.turn(&state).awaits(by).then_some(())?;
        actions.clear();
        game.actions(&state, by, &mut actions);
        actions.contains(&action).then_some(())?;
        game.apply(&mut state, by, action, &mut |to, percept| {
            told.extend((to == seat).then_some(percept));
        });
    }
    Some((state, told))
}

/// A uniformly random game, cut off after `most` steps. Seats that act at once do so in a random
/// order.
pub fn random_history(game: &dyn Rules, most: usize, rng: &mut Rng) -> History {
    let (mut world, mut history) = (game.start(), History::new());
    while history.len() < most {
        let mover = match world.turn() {
            Turn::Seats(seats) => seats.clone().nth(rng.below(seats.count())).map(Mover::Seat),
            other => other.mover(),
        };
        let Some(by) = mover else { break };
        let action = world.random_action(by, rng);
        world.advance(by, action);
        history.push((by, action));
    }
    history
}
