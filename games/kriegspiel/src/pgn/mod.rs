//! Games in Portable Game Notation, with tries and announcements in comments, after Jason Wolfe's
//! "Kriegspiel PGN Notation".
//!
//! ```text
//! [Rules "Berkeley"]
//!
//! 1. e4 {(:)} f6 {(:)} 2. e5 {(:)} fxe5 {(Xe5:)} 3. Qh5+ {(CS:)} g6 {(:e4,Kf7)} 1/2-1/2
//! ```

mod fen;
mod note;
mod read;
mod tags;
mod write;

use bluffkit_core::game::{Capabilities, Export};
use bluffkit_pgn::{Dialect, Score};

use crate::Kriegspiel;
use crate::chess::Side;
use crate::umpire::Outcome;

const DIALECT: Dialect =
    Dialect { option_tags: &tags::ALL, ..Dialect::new("Kriegspiel", ["White", "Black"]) };

fn score(outcome: Outcome) -> Score {
    Score::of(outcome.winner().map(Side::seat))
}

pub(crate) fn install(can: &mut Capabilities<Kriegspiel>) {
    can.import = Some(read::games);
    can.export = Some(Export { format: "pgn", write: write::game });
}
