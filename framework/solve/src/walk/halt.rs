//! Why a walk ends early.

use bluffkit_core::{Action, Mover, Ruleset, Seat};

use crate::{Resources, Size, SolveError, words};

/// It is small, as every step of a walk may return it.
#[derive(Clone, Copy)]
pub(crate) enum Halt {
    Full,
    Endless,
    Stopped,
    /// A seat has come to a situation that it has been in, but by other actions of its own.
    Forgets(Seat),
    /// The same, but with other actions to choose from.
    OtherActions(Seat),
    NoAction,
}

/// The error for a halt, after some steps if those are known.
pub(crate) fn explain(
    halt: Halt,
    game: &Ruleset,
    history: Option<&[(Mover, Action)]>,
    size: Size,
    resources: &Resources,
) -> SolveError {
    let name = |seat| game.info().seat_name(seat);
    let fault = match halt {
        Halt::Full => return SolveError::TooLarge { size, limit: resources.memory },
        Halt::Endless => return SolveError::Endless,
        Halt::Stopped => return SolveError::Stopped,
        Halt::Forgets(seat) => format!(
            "{} is told the same after different actions of its own, and so forgets what it did; tell each seat its own actions",
            name(seat)
        ),
        Halt::OtherActions(seat) => format!(
            "{} is told the same in two places where it has different actions; `bluffkit check` finds such faults",
            name(seat)
        ),
        Halt::NoAction => "the game is not over, but no action is possible".into(),
    };
    let place = history.map(|steps| format!(". It happens after: {}", words::history(game, steps)));
    SolveError::Rules(fault + &place.unwrap_or_default())
}
