//! What a person sees and reads.

mod art;
mod board;
mod picks;
mod primer;
mod words;

use bluffkit_core::game::{Capabilities, Info};

use crate::Kriegspiel;

pub(crate) fn describe(game: &Kriegspiel, info: &mut Info) {
    info.rules_text = primer::rules(game);
    info.guide = primer::guide(game);
    info.art = art::all();
    info.emblem = ["white-knight", "black-king", "white-pawn"].map(String::from).into();
    info.markers = art::markers(game.hidden);
    info.initials = "abcdefghknopqr0".into();
}

pub(crate) fn install(can: &mut Capabilities<Kriegspiel>) {
    can.scene = Some(picks::answer);
    can.reveal = Some(board::reveal);
    can.narrate = Some(words::narrate);
}
