//! What a depth-first search needs to know of a game.

use bluffkit_core::game::World;
use bluffkit_core::{Action, Mover, Ruleset, Seat, Seats, Turn};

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
        /// Whether it is the searcher, or a partner.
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
    /// How a world stands for a team. For a choice or chance, it replaces `actions` with those that are open.
    pub fn of(world: &dyn World, team: Seats, actions: &mut Vec<Action>) -> Standing {
        match (world.turn(), lone_seat(world.turn())) {
            (Turn::Over, _) => Standing::Over(team.first().map_or(0.0, |seat| world.payoff(seat))),
            (Turn::Chance, _) => {
                world.actions(Mover::Chance, actions);
                Standing::Chance
            }
            (_, Some(mover)) => {
                world.actions(mover.into(), actions);
                Standing::Choice { is_own: team.contains(mover) }
            }
            _ => Standing::Opaque,
        }
    }
}

fn lone_seat(turn: Turn) -> Option<Seat> {
    turn.mover()?.seat().filter(|&seat| turn == Turn::of(seat))
}

/// Why minimax does not suit a game, if it does not.
pub fn unfit_for_minimax(game: &Ruleset) -> Option<&'static str> {
    if game.seats() == 1 || game.structure().sides(game.seats()).len() > 2 {
        Some("it searches only games of two seats or two teams")
    } else if game.structure().has_chance {
        Some("it searches only games with no chance; try `expectimax`")
    } else {
        unfit_for_expectimax(game)
    }
}

/// Why expectimax does not suit a game, if it does not.
pub fn unfit_for_expectimax(game: &Ruleset) -> Option<&'static str> {
    let cause = "it searches only games whose seats act in turn, even in a setup";
    game.structure().is_simultaneous.then_some(cause)
}
