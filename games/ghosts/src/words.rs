//! What the game says to a player.

use crate::state::Outcome;
use crate::{Nature, Percept, View};

pub(crate) const SEATS: [&str; 2] = ["South", "North"];

pub(crate) fn rules(max_plies: u32) -> String {
    format!(
        "Each side has four good ghosts and four bad ones, and secretly chooses which are which. \
         You see where your opponent's ghosts are, but not what they are.\n\
         On your turn, move one ghost one square up, down or sideways. Moving onto an enemy ghost \
         captures it, and shows what it was.\n\
         You win if you capture all four good enemy ghosts, if your opponent captures all four of \
         your bad ones, or if one of your good ghosts leaves the board from a far corner. Leaving \
         is a move of its own, so your opponent has one turn to stop it.\n\
         After {max_plies} moves, counting both sides, the game is a draw."
    )
}

/// The tips of [`GUIDE`], in its order.
pub(crate) enum Tip {
    SetUp,
    Move,
    Capture,
    Bluff,
    Guard,
    Escape,
}

pub(crate) const GUIDE: [&str; 6] = [
    "Only you know which of your ghosts are good and which are bad. Pick four to be bad.",
    "Move a ghost one square up, down or sideways. You win if a good one walks out through a far corner.",
    "Move onto an enemy to capture it. Four good ones win you the game, but four bad ones lose it.",
    "Try a bluff: send a bad ghost towards an exit. You win if they capture all four bad ones.",
    "An enemy is near one of your corners. If it is good and gets out, you lose.",
    "A good ghost on a far corner needs one more move to leave the board.",
];

pub(crate) fn narrate(view: &View, percept: Percept) -> Option<String> {
    let is_ours = view.next_seat() == view.seat;
    Some(match (percept, is_ours) {
        (Percept::Placed(_) | Percept::Began, _) => return None,
        (Percept::Stepped { from, to, captured: None }, true) => format!("You moved {from}-{to}."),
        (Percept::Stepped { from, to, captured: None }, _) => format!("They moved {from}-{to}."),
        (Percept::Stepped { from, to, captured: Some(nature) }, true) => {
            format!("You captured a {nature} ghost on {to}, from {from}.")
        }
        (Percept::Stepped { from, to, captured: Some(nature) }, _) => {
            format!("They captured your {nature} ghost on {to}, from {from}.")
        }
        (Percept::Escaped(from), true) => format!("Your good ghost escaped from {from}."),
        (Percept::Escaped(from), _) => format!("Their good ghost escaped from {from}."),
    })
}

pub(crate) fn verdict(view: &View, outcome: Outcome) -> &'static str {
    match (outcome, outcome.winner() == Some(view.seat)) {
        (Outcome::Escaped(_), true) => "You win: your good ghost escaped.",
        (Outcome::Escaped(_), false) => "You lose: their good ghost escaped.",
        (Outcome::Captured(_, Nature::Good), true) => {
            "You win: you captured all their good ghosts."
        }
        (Outcome::Captured(_, Nature::Good), false) => {
            "You lose: all your good ghosts were captured."
        }
        (Outcome::Captured(_, Nature::Bad), true) => "You win: they captured all your bad ghosts.",
        (Outcome::Captured(_, Nature::Bad), false) => {
            "You lose: you captured all their bad ghosts."
        }
        (Outcome::Draw, _) => "A draw: the moves ran out.",
    }
}
