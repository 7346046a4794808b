//! Anything that happens in a game, as an action.

use bluffkit_core::{Action, Seat};

use crate::dice::Dice;
use crate::play::Play;

/// Each seat's name.
pub(crate) const NAMES: [&str; 2] = ["White", "Black"];
/// What is won, by its multiple less one.
pub(crate) const KINDS: [&str; 3] = ["a game", "a gammon", "a backgammon"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Event {
    Play(Play),
    Dice(Dice),
    /// Not to double.
    Roll,
    Double,
    Take,
    Drop,
    /// To answer a double with another. The side that was doubled first gets the cube.
    Beaver,
    /// A side gives up a game for 1, 2 or 3 times the cube.
    Concede {
        loser: Seat,
        multiple: u8,
    },
}

impl Event {
    pub(crate) fn name(self) -> String {
        match self {
            Event::Play(play) => play.written(false),
            Event::Dice(dice) => dice.to_string(),
            Event::Roll => "roll".into(),
            Event::Double => "double".into(),
            Event::Take => "take".into(),
            Event::Drop => "drop".into(),
            Event::Beaver => "beaver".into(),
            Event::Concede { loser, multiple } => {
                format!("{} concedes {}", NAMES[loser.index()], KINDS[usize::from(multiple) - 1])
            }
        }
    }
}

/// The low three bits say which kind it is, so that every percept is short.
impl From<Event> for Action {
    fn from(event: Event) -> Action {
        Action(match event {
            Event::Play(play) => play.0 << 3,
            Event::Dice(Dice(first, second)) => 1 | u64::from(first) << 3 | u64::from(second) << 6,
            Event::Roll => 2,
            Event::Double => 3,
            Event::Take => 4,
            Event::Drop => 5,
            Event::Beaver => 6,
            Event::Concede { loser, multiple } => {
                7 | u64::from(loser.0) << 3 | u64::from(multiple) << 4
            }
        })
    }
}

impl From<Action> for Event {
    fn from(Action(bits): Action) -> Event {
        match bits & 7 {
            0 => Event::Play(Play(bits >> 3)),
            1 => Event::Dice(Dice((bits >> 3) as u8 & 7, (bits >> 6) as u8 & 7)),
            2 => Event::Roll,
            3 => Event::Double,
            4 => Event::Take,
            5 => Event::Drop,
            6 => Event::Beaver,
            _ => Event::Concede {
                loser: Seat((bits >> 3) as u8 & 1),
                multiple: ((bits >> 4) as u8).clamp(1, 3),
            },
        }
    }
}
