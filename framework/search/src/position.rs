//! What a depth-first search needs to know of a game.

use bluffkit_core::game::{Rules, World};
use bluffkit_core::{Action, Mover, Seat, Seed, Turn};

/// A state of a game, with a way to judge it for the seat that is searching.
pub trait Position: Sized {
    /// What happens next. For a choice or chance, it replaces `actions` with those that are open.
    fn standing(&self, actions: &mut Vec<Action>) -> Standing;
    /// The position after one of those actions.
    fn after(&self, action: Action) -> Self;
    /// The searcher's expected payoff, from 0 to 1.
    fn estimate(&self) -> f32;

    /// The relative likelihood of one of chance's actions.
    fn weight(&self, _outcome: Action) -> u32 {
        1
    }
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
    /// Chance acts.
    Chance,
    /// Several seats act at once, so a search can look no further.
    Opaque,
}

impl Standing {
    /// How a world stands for a seat. For a choice or chance, it replaces `actions` with those that are open.
    pub fn of(world: &dyn World, seat: Seat, actions: &mut Vec<Action>) -> Standing {
        match (world.turn(), lone_seat(world.turn())) {
            (Turn::Over, _) => Standing::Over(world.payoff(seat)),
            (Turn::Chance, _) => {
                world.actions(Mover::Chance, actions);
                Standing::Chance
            }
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

/// Why minimax does not suit a game, if it does not.
pub fn unfit_for_minimax(game: &dyn Rules) -> Option<&'static str> {
    if game.info().seats.len() != 2 {
        Some("it searches only games of two seats")
    } else if has_turn(game, |turn| turn == Turn::Chance) {
        Some("it searches only games with no chance; try `expectimax`")
    } else {
        unfit_for_expectimax(game)
    }
}

/// Why expectimax does not suit a game, if it does not.
pub fn unfit_for_expectimax(game: &dyn Rules) -> Option<&'static str> {
    let is_joint = |turn| matches!(turn, Turn::Seats(_)) && lone_seat(turn).is_none();
    has_turn(game, is_joint)
        .then_some("it searches only games whose seats act in turn, even in a setup")
}

/// Rules do not say what kinds of turn they have, so this looks in a few random games.
fn has_turn(game: &dyn Rules, is_sought: impl Fn(Turn) -> bool) -> bool {
    const GAMES: usize = 3;
    const PLIES: usize = 300;
    let (mut world, mut rng) = (game.start(), Seed(0).rng());
    for _ in 0..GAMES {
        world.restart();
        for _ in 0..PLIES {
            let Some(by) = world.turn().mover() else { break };
            if is_sought(world.turn()) {
                return true;
            }
            let action = world.random_action(by, &mut rng);
            world.advance(by, action);
        }
    }
    false
}
