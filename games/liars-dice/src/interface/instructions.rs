//! The rules and the tips that a player can read.

use super::words::number;
use crate::rules::LiarsDice;

pub(crate) fn rules_text(game: &LiarsDice) -> String {
    let dice = if game.dice == 1 { "a die".into() } else { format!("{} dice", number(game.dice)) };
    let wild = game.wild.map_or("No face is wild.".into(), |wild| {
        format!("{wild}s are wild: they count as any face. A bid on {wild}s counts only {wild}s.")
    });
    let ending = match (game.is_knockout, game.seats) {
        (true, _) => {
            "The loser gives up a die, everyone rolls again, and the loser bids first. With no dice \
            left you are out. The last player with dice wins."
        }
        (false, 2) => "That ends the game.",
        (false, _) => {
            "That ends the game, and the other of the two wins. Anyone else scores a half."
        }
    };
    format!(
        "Everyone rolls {dice} in secret. In turn, bid that at least so many of all the dice on the \
        table show a face: three 5s, which is typed 3x5. {wild}\n\
        A bid must beat the last, with more dice, or with as many of a higher face.\n\
        Or call \"liar\", and all the dice are shown. If the last bid was false its bidder loses, and \
        if it was true you do. {ending}"
    )
}

pub(crate) fn guide(game: &LiarsDice) -> Vec<String> {
    let share = match game.wild {
        Some(wild) => {
            format!("With {wild}s wild, about a third of the hidden dice count as any other face.")
        }
        None => "About a sixth of the hidden dice show any one face.".into(),
    };
    vec![
        "Pick a face, and then how many of all the dice you say show it.".into(),
        share,
        "If the last bid looks too high, call \"liar\".".into(),
        "Your bids give your dice away, so now and then bid on a face that you lack.".into(),
        "The marked dice count for the last bid. Whoever was wrong loses a die.".into(),
    ]
}
