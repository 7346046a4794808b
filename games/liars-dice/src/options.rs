//! The game's options.
//!
//! In release 0.1 `liars-dice` was a plugin: one round with sixes wild, whose records all give `seats`
//! and `dice` and nothing else. So `dice` still selects that game, and the later options are switches.

use bluffkit_core::PartError;
use bluffkit_core::parts::{GamePart, Options};

use crate::dice::{FULL_CUP, Face};
use crate::rules::LiarsDice;
use crate::table::MOST_SEATS;

pub(crate) fn part() -> GamePart {
    GamePart::game(crate::NAME, "Bid on everyone's dice, or call a bluff", read)
        .option("seats", "2", "how many play, from 2 to 6")
        .option("dice", "None", "play a single round, with this many dice each and sixes wild")
        .switch("knockout", "with `dice`, play the full game, starting from that many")
        .switch("no_wilds", "no face is wild; in the full game ones otherwise are")
        .offer_numbers("seats", "Players", 2..=MOST_SEATS as u32)
        .offer(
            "dice",
            "Length",
            &[
                ("None", "Until one has dice left"),
                ("5", "One round of 5 dice"),
                ("2", "One round of 2 dice"),
            ],
        )
        .offer("no_wilds", "Wild dice", &[("false", "Yes"), ("true", "No")])
        .succeeding_plugin()
}

pub(crate) fn read(options: &Options) -> Result<LiarsDice, PartError> {
    let dice = options.optional("dice", 1..=FULL_CUP as u8)?;
    let is_knockout = options.switch("knockout")? || dice.is_none();
    let wild = if is_knockout { Face::ONE } else { Face::SIX };
    Ok(LiarsDice {
        seats: options.within("seats", 2..=MOST_SEATS)?,
        dice: dice.unwrap_or(FULL_CUP as u8),
        is_knockout,
        wild: (!options.switch("no_wilds")?).then_some(wild),
    })
}
