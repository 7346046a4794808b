//! From typed words to a move.

use bluffkit_core::Seat;
use bluffkit_core::text::excerpt;

use crate::Move;
use crate::betting::Betting;
use crate::terms::{Chips, Terms};

/// The legal move that a text stands for, or why there is none.
pub(super) fn read(terms: &Terms, hand: &Betting, seat: Seat, text: &str) -> Result<Move, String> {
    let lower = text.to_lowercase().replace("all-in", "all in");
    let words = Vec::from_iter(lower.split_whitespace().filter(|&word| word != "to"));
    let raises = hand.raises_for(terms, seat);
    let near =
        |size: Chips| raises.map(|raises| Move::Raise(size.clamp(raises.least, raises.most)));
    let unknown = || {
        let known = "fold, check, call, raise and an amount, half, pot or all in";
        format!("`{}` is no move. Type {known}.", excerpt(text))
    };
    let chosen = match words[..] {
        ["fold" | "f"] => Move::Fold,
        ["check" | "k" | "x"] => Move::Check,
        ["call"] => Move::Call,
        ["call", owed] if owed.parse() == Ok(hand.owed(seat)) => Move::Call,
        ["c"] => hand.stay(seat),
        ["all", "in"] | ["allin"] if hand.all_in(seat) <= hand.price => Move::Call,
        ["all", "in"] | ["allin"] => Move::Raise(hand.all_in(seat)),
        ["half"] => near(hand.usual_sizes(seat)[0])?,
        ["pot"] => near(hand.usual_sizes(seat)[1])?,
        ["raise" | "bet" | "r" | "b"] => near(0)?,
        ["raise" | "bet" | "r" | "b", to] | [to] => Move::Raise(to.parse().map_err(|_| unknown())?),
        _ => return Err(unknown()),
    };
    hand.objection(terms, seat, chosen).map_or(Ok(chosen), Err)
}
