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

pub(crate) const GUIDE: [&str; 5] = [
    "Four of your ghosts are good and four are bad, and only you know which. Pick four to be bad, and start.",
    "Move a ghost one square up, down or sideways. You win if a good one walks out through a far corner.",
    "Move onto an enemy to capture it. Capture all four good ones and you win, but all four bad and you lose.",
    "So bluff: a bad ghost that heads for an exit must be captured, and you win if they take all four.",
    "Watch your own corners. When the game ends, you will see what your moves gave away.",
];

pub(crate) fn narrate(view: &View, percept: Percept) -> Option<String> {
    let is_ours = view.next_seat() == view.seat;
    let who = format!("{}. {}", view.plies + 1, if is_ours { "You " } else { "They" });
    match percept {
        Percept::Placed(_) | Percept::Began => None,
        Percept::Stepped { from, to, captured } => {
            let taken = captured.map(|nature| format!(" took {nature}")).unwrap_or_default();
            Some(format!("{who} {from}-{to}{taken}"))
        }
        Percept::Escaped(from) => Some(format!("{who} {from}-out, escaped")),
    }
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
