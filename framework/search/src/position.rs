//! What a depth-first search needs to know of a game.

use bluffkit_core::game::{Rules, World};
use bluffkit_core::{Action, Seat, Seed, Turn};

/// A state of a game, with a way to judge it for the seat that is searching.
pub trait Position: Sized {
    /// What happens next. For a choice, it replaces `actions` with those that are open.
    fn standing(&self, actions: &mut Vec<Action>) -> Standing;
    /// The position after one of those actions.
    fn after(&self, action: Action) -> Self;
    /// The searcher's expected payoff, from 0 to 1.
    fn estimate(&self) -> f32;
}

/// What happens next in a [`Position`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Standing {
    /// One seat acts.
    Choice {
        /// Whether it is the searcher.
        is_own: bool,
    },
    /// The game has ended, with this payoff for the searcher.
    Over(f32),
    /// Chance acts, or several seats do, so minimax can look no further.
    Opaque,
}

impl Standing {
    /// How a world stands for a seat. For a choice, it replaces `actions` with those that are open.
    pub fn of(world: &dyn World, seat: Seat, actions: &mut Vec<Action>) -> Standing {
        match (world.turn(), lone_seat(world.turn())) {
            (Turn::Over, _) => Standing::Over(world.payoff(seat)),
            (_, Some(mover)) => {
                world.actions(mover.into(), actions);
                Standing::Choice { is_own: mover == seat }
            }
            _ => Standing::Opaque,
        }
    }
}

fn lone_seat(turn: Turn) -> Option<Seat> {
    turn.mover()?.seat().filter(|&seat| turn == Turn::of(seat))
}

/// Why minimax does not suit a game, if it does not. Rules do not say whether they have chance or
/// seats that act at once, so it looks for those in a few random games.
pub fn unfit_for_minimax(game: &dyn Rules) -> Option<&'static str> {
    const GAMES: usize = 3;
    const PLIES: usize = 300;
    if game.info().seats.len() != 2 {
        return Some("it searches only games of two seats");
    }
    let (mut world, mut rng) = (game.start(), Seed(0).rng());
    for _ in 0..GAMES {
        world.restart();
        for _ in 0..PLIES {
            let by = match (world.turn(), lone_seat(world.turn())) {
                (Turn::Over, _) => break,
                (_, Some(seat)) => seat.into(),
                (Turn::Chance, _) => return Some("it searches only games with no chance"),
                _ => return Some("it searches only games whose seats act in turn"),
            };
            let action = world.random_action(by, &mut rng);
            world.advance(by, action);
        }
    }
    None
}
