//! One game, as one device plays it. There is no connection here: only messages, each of which
//! arrives once and in order.

mod refereed;
mod retrace;
mod salvage;
mod sealed;
mod umpire;

use bluffkit_core::records::{Ending, Record};
use bluffkit_core::text::harmless;
use bluffkit_core::{Action, Mover, Ruleset, Seat};

pub(crate) use refereed::Refereed;
pub(crate) use sealed::Sealed;
pub(crate) use umpire::Umpire;

use crate::message::Message;

/// What another device did wrong, as the words that follow its seat's name.
pub(crate) type Offence = String;
pub(crate) type Verdict = Result<(), (Fault, Offence)>;

const OUT_OF_TURN: &str = "moved out of turn";
const OUT_OF_PLACE: &str = "sent a message that the protocol does not allow";

/// What a game has to show and to send.
#[derive(Default)]
pub(crate) struct RoundOutput {
    /// All that this device's seat has been told.
    pub(crate) percepts: Vec<Vec<u8>>,
    pub(crate) record: Option<Record>,
    /// Whether this device has been away during this game.
    pub(crate) was_away: bool,
    /// Each with the tie that it is for.
    pub(crate) outbox: Vec<(usize, Message)>,
}

/// How another device has forfeited.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Fault {
    Cheated,
    Abandoned,
}

impl Fault {
    fn by(self, seat: Seat) -> Ending {
        if self == Fault::Cheated { Ending::Cheated(seat) } else { Ending::Abandoned(seat) }
    }
}

/// None of these is called once the output has a record.
pub(crate) trait Round: Send {
    /// Whether the game waits for this device's seat.
    fn has_turn(&self) -> bool;
    /// Takes that seat's action, by its notation, if it is legal.
    fn play(&mut self, action: &str, ms: u32, output: &mut RoundOutput) -> Option<()>;
    fn resign(&mut self, output: &mut RoundOutput);
    fn receive(&mut self, tie: usize, message: Message, output: &mut RoundOutput) -> Verdict;
    /// Whether it waits for an answer that no person needs to think about.
    fn is_owed(&self) -> bool;
    /// The tie whose player the game is known to be waiting for.
    fn awaited(&self) -> Option<usize>;
    /// The seat of the device at the other end of a tie, unless that only referees.
    fn seat_of(&self, tie: usize) -> Option<Seat>;
    /// Ends the game against a seat.
    fn forfeit(&mut self, ending: Ending, output: &mut RoundOutput);
    /// Itself, if this device referees.
    fn umpire(&self) -> Option<&Umpire> {
        None
    }
    fn umpire_mut(&mut self) -> Option<&mut Umpire> {
        None
    }
}

/// Ends a game against the device at the other end of a tie, and says why in the record.
pub(crate) fn convict(
    game: &Ruleset,
    round: &mut dyn Round,
    tie: usize,
    (fault, offence): (Fault, &str),
    output: &mut RoundOutput,
) {
    let Some(seat) = round.seat_of(tie) else { return };
    round.forfeit(fault.by(seat), output);
    if let Some(record) = &mut output.record {
        record.remarks.insert(0, format!("{} {offence}.", game.info().seat_name(seat)));
    }
}

fn cheat(offence: impl Into<String>) -> (Fault, Offence) {
    (Fault::Cheated, offence.into())
}

fn illegal(action: &str) -> (Fault, Offence) {
    cheat(format!("played `{}`, which the rules do not allow", harmless(action, 40)))
}

/// The one of some actions that has this notation.
fn named(game: &Ruleset, by: Mover, actions: &[Action], name: &str) -> Option<Action> {
    actions.iter().copied().find(|&action| game.name(by, action) == name)
}
