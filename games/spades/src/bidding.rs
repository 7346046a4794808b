//! The rule of thumb for a bid: count high cards, long spades and ruffs.

use bluffkit_core::Seat;
use bluffkit_core::cards::{Card, CardSet, Rank, Suit};

use crate::rules::highest_bid;
use crate::table::{Table, partner};

/// A hand with no more than this many tricks is worth trying as a nil.
const NIL_WORTH_TRYING: f32 = 2.4;

/// The tricks that a hand can expect.
fn tricks(hand: CardSet) -> f32 {
    let has = |rank, suit, guards| {
        f32::from(hand.contains(Card::new(rank, suit)) && hand.of_suit(suit).len() > guards)
    };
    let spades = hand.of_suit(Suit::Spades).len() as f32;
    let honours =
        [(Rank::Ace, 0, 1.0), (Rank::King, 1, 0.95), (Rank::Queen, 2, 0.8), (Rank::Jack, 2, 0.4)];
    let honours: f32 =
        honours.iter().map(|&(rank, guards, worth)| worth * has(rank, Suit::Spades, guards)).sum();
    let (mut side, mut ruffs) = (0.0, 0.0);
    for suit in [Suit::Clubs, Suit::Diamonds, Suit::Hearts] {
        let length = hand.of_suit(suit).len();
        // The longer a suit, the sooner someone ruffs it.
        let safety = [1.0, 0.85, 0.55, 0.25][length.saturating_sub(3).min(3)];
        side += 0.95 * has(Rank::Ace, suit, 0);
        side +=
            safety * (0.75 * has(Rank::King, suit, 1) + 0.3 * safety * has(Rank::Queen, suit, 2));
        ruffs += [1.5, 0.9, 0.3, 0.0][length.min(3)];
    }
    let long = 0.85 * (spades - 3.0).max(0.0);
    side + (honours + long + 0.7 * f32::min(ruffs, spades.min(3.0) - honours).max(0.0)).min(spades)
}

/// How many of a hand's cards have too few low ones under them to lose safely.
fn risks(hand: CardSet) -> usize {
    let in_suit = |suit: Suit| {
        let safe = if suit == Suit::Spades {
            &[Rank::Nine, Rank::Ten, Rank::Jack][..]
        } else {
            &[Rank::Seven, Rank::Ten, Rank::Queen, Rank::Ace]
        };
        let is_risk = |&(below, card): &(usize, Card)| {
            safe.get(below).map_or(suit == Suit::Spades, |&highest| card.rank() > highest)
        };
        hand.of_suit(suit).into_iter().enumerate().filter(is_risk).count()
    };
    Suit::ALL.into_iter().map(in_suit).sum()
}

fn usual(table: &Table, seat: Seat, hand: CardSet) -> u8 {
    let (tricks, most) = (tricks(hand), highest_bid(table, seat));
    let has_cover = table.bid(partner(seat)).is_none_or(|bid| bid >= 2);
    let is_nil = has_cover
        && tricks < 1.6
        && risks(hand) <= usize::from(tricks < 0.9)
        && hand.above(Card::new(Rank::Jack, Suit::Spades)).is_empty();
    if is_nil { 0 } else { ((tricks + 0.35) as u8).max(1).min(most) }
}

/// The usual bid with the weight 1, and others that are worth a thought with 0.
pub(crate) fn considered(
    table: &Table,
    seat: Seat,
    hand: CardSet,
) -> impl Iterator<Item = (u8, f32)> + use<> {
    let (usual, may_nil) = (usual(table, seat, hand), tricks(hand) <= NIL_WORTH_TRYING);
    let is_near = move |&bid: &u8| {
        bid == usual || if bid == 0 { may_nil } else { bid.abs_diff(usual.max(1)) <= 1 }
    };
    (0..=highest_bid(table, seat)).filter(is_near).map(move |bid| (bid, f32::from(bid == usual)))
}

/// People count their tricks in their own ways, so a bid is less likely the further it is from ours.
pub(crate) fn likelihood(table: &Table, seat: Seat, hand: CardSet, bid: u8) -> f32 {
    const ANY_BID: f32 = 0.004;
    let fit = match (bid, usual(table, seat, hand)) {
        (0, 0) => 0.9,
        (0, _) => 0.5 * libm::expf(-tricks(hand) - risks(hand) as f32),
        _ => {
            let miss = f32::from(bid) - (tricks(hand) - 0.15).max(1.0);
            0.6 * libm::expf(-miss * miss)
        }
    };
    fit + ANY_BID
}
