//! Who gets the chips: the main pot, side pots, splits and odd chips.

use bluffkit_core::Seat;

use crate::betting::Betting;
use crate::group::Group;
use crate::ranking::Value;
use crate::terms::{BySeat, Chips, MOST_SEATS};

/// What each seat takes from the pots of a hand whose betting is over. `values` has the hands that
/// were shown.
pub(crate) fn shares(hand: &Betting, values: &[Option<Value>; MOST_SEATS]) -> BySeat {
    let (mut shares, mut contenders, mut given) = (BySeat::default(), hand.live, 0);
    let paid = |seat: Seat| hand.paid[seat.index()];
    while let Some(best) = contenders.map(|seat| values[seat.index()]).max() {
        let winners: Group = contenders.filter(|seat| values[seat.index()] == best).collect();
        // The pots up to this level have the same winners, and so are split as one.
        let level = winners.map(paid).min().unwrap_or(0);
        contenders = contenders.filter(|&seat| paid(seat) > level).collect();
        let above: Chips = match contenders {
            Group::EMPTY => 0,
            _ => hand.dealt.map(|seat| paid(seat).saturating_sub(level)).sum(),
        };
        let (pot, ways) = (hand.pot - above - given, winners.len() as Chips);
        let mut odd_chips = pot % ways;
        for seat in winners.round_from(hand.button) {
            shares[seat.index()] += pot / ways + std::mem::take(&mut odd_chips);
        }
        given += pot;
    }
    shares
}
