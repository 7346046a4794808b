//! The rule-based player. It is a level by itself, and the search's model of everyone.
//!
//! The more chips the others have put in, the better it takes their hands to be. From its own
//! [`Strength`] against such hands it guesses its *equity*, the share of the pot that it can expect.
//! It calls when that is worth the price, raises when it is well ahead, and sometimes bluffs, most
//! often with a draw. It opens the betting with more hands the fewer seats are left.

mod strength;

use arrayvec::ArrayVec;
use bluffkit_core::Seat;
use bluffkit_core::cards::CardSet;

use crate::Move;
use crate::betting::{Betting, Street};
use crate::terms::{Chips, Terms};
pub(crate) use strength::Strength;

/// How often another seat is taken to choose among folding, staying and raising at random.
const DOUBT: f32 = 0.1;
/// The share of its strongest hands with which it only checks or calls.
const SLOW_PLAY: f32 = 0.2;

/// One seat's turn, as that seat sees it.
pub(crate) struct Decision<'a> {
    terms: &'a Terms,
    hand: &'a Betting,
    seat: Seat,
    pub(crate) strength: Strength,
    /// How many others have not folded.
    rivals: f32,
}

/// The chances of each kind of move.
struct Odds {
    fold: f32,
    stay: f32,
    raise: f32,
}

impl<'a> Decision<'a> {
    #[inline]
    pub(crate) fn new(
        terms: &'a Terms,
        hand: &'a Betting,
        seat: Seat,
        hole: CardSet,
        board: CardSet,
    ) -> Decision<'a> {
        let rivals = hand.live.without(seat).len().max(1) as f32;
        Decision { terms, hand, seat, strength: Strength::of(hole, board), rivals }
    }

    /// The chance of each move of the menu.
    #[inline]
    pub(crate) fn weights(&self) -> ArrayVec<(Move, f32), 5> {
        let menu = self.hand.menu(self.terms, self.seat);
        let sizes = menu.iter().filter(|open| matches!(open, Move::Raise(_))).count();
        let Odds { fold, stay, raise } = self.odds(sizes > 0);
        // The third size is all in, so it bets that much only where the pot is about as large.
        let mut shares = if sizes > 1 { [0.6, 0.4] } else { [1.0, 0.0] }.into_iter();
        let weight = |open| match open {
            Move::Fold => (open, fold),
            Move::Check | Move::Call => (open, stay),
            Move::Raise(_) => (open, raise * shares.next().unwrap_or(0.0)),
        };
        menu.into_iter().map(weight).collect()
    }

    /// How likely a seat with these cards was to make a move, with a raise of any size. The factor for
    /// the size itself is left out, as it is the same for all cards.
    pub(crate) fn likelihood(&self, chosen: Move) -> f32 {
        let odds = self.odds(self.hand.raises_for(self.terms, self.seat).is_ok());
        let chance = match chosen {
            Move::Fold => odds.fold,
            Move::Check | Move::Call => odds.stay,
            Move::Raise(to) if to <= self.hand.usual_sizes(self.seat)[1] => odds.raise,
            Move::Raise(to) => odds.raise * (0.2 + 0.8 * ramp(self.equity_at(to), 0.3, 0.55)),
        };
        (1.0 - DOUBT) * chance + DOUBT / 3.0
    }

    #[inline]
    fn odds(&self, may_raise: bool) -> Odds {
        let is_unopened = self.hand.street == Street::Preflop && self.hand.raises == 0;
        let (goes_on, raises) = match self.hand.owed(self.seat) {
            _ if is_unopened => self.opening(),
            0 => (1.0, self.betting()),
            _ => self.facing_a_bet(),
        };
        let raise = if may_raise { raises } else { 0.0 };
        let fold = if self.hand.owed(self.seat) == 0 { 0.0 } else { 1.0 - goes_on.max(raises) };
        Odds { fold, stay: (1.0 - fold - raise).max(0.0), raise }
    }

    /// The chances of going on and of raising, before anyone has raised the blinds.
    #[inline]
    fn opening(&self) -> (f32, f32) {
        let place = self.strength.beaten_by * self.rivals;
        let has_posted = self.hand.bets[self.seat.index()] > 0;
        let is_big_blind = self.hand.owed(self.seat) == 0;
        let raises = match is_big_blind {
            true => 1.0 - ramp(place, 0.2, 0.4),
            false => 1.0 - ramp(place, 0.6, 0.9),
        };
        let goes_on = 1.0 - ramp(place, 0.8, if has_posted { 1.1 } else { 0.9 });
        (goes_on, 0.95 * raises)
    }

    /// The chance of betting when no one has.
    #[inline]
    fn betting(&self) -> f32 {
        let for_value = ramp(self.equity_at(0), 0.48, 0.68) * (1.0 - SLOW_PLAY);
        let bluff = match self.strength.outs {
            8.. => 0.5,
            4.. => 0.3,
            _ => 0.2 * ramp(self.strength.beaten_by, 0.4, 0.6),
        };
        for_value.max(bluff / self.rivals)
    }

    /// The chances of going on and of raising.
    #[inline]
    fn facing_a_bet(&self) -> (f32, f32) {
        let (equity, price) = (self.equity_at(self.hand.price), self.price());
        let is_last_bet = self.hand.street == Street::River
            || self.hand.owed(self.seat) == self.hand.stacks[self.seat.index()];
        // With more betting to come, a weak hand seldom gets all of its share.
        let needed = if is_last_bet { price } else { price + 0.04 };
        let goes_on = ramp(equity, needed - 0.05, needed + 0.05);
        let for_value = ramp(equity, 0.56, 0.74) * (1.0 - SLOW_PLAY);
        let bluff = if self.strength.outs >= 8 { 0.15 } else { 0.04 };
        (goes_on, for_value.max(if self.hand.raises == 1 { bluff * goes_on } else { 0.0 }))
    }

    /// The share of the pot that a call would be, leaving out chips that the seat cannot win.
    #[inline]
    pub(crate) fn price(&self) -> f32 {
        let (hand, owed) = (self.hand, self.hand.owed(self.seat));
        let level = hand.paid[self.seat.index()] + owed;
        let beyond: Chips = hand.paid.iter().map(|paid| paid.saturating_sub(level)).sum();
        owed as f32 / (hand.pot + owed - beyond).max(1) as f32
    }

    /// The share of the pot that it can expect against those who stay in for this bet.
    #[inline]
    fn equity_at(&self, bet: Chips) -> f32 {
        let (hand, at) = (self.hand, self.seat.index());
        let added = bet.min(hand.all_in(self.seat)).saturating_sub(hand.bets[at]);
        let blinds = (hand.paid[at] + added) as f32 / self.terms.big_blind as f32;
        // Fixed bets grow slowly, and each says more than its size does.
        let blinds = if self.terms.is_limit { blinds * blinds / 2.5 } else { blinds }.max(1.0);
        // `typical` is the strength of the others' middling hand, and `luck` the least equity of any.
        let (typical, luck, per_out) = match hand.street {
            Street::Preflop => (0.012 + 0.42 / blinds, 0.26, 0.0),
            Street::Flop => (0.6 / libm::sqrtf(blinds), 0.11, 0.028),
            Street::Turn => (0.6 / libm::sqrtf(blinds), 0.06, 0.02),
            Street::River => (0.6 / libm::sqrtf(blinds), 0.0, 0.0),
        };
        let crowd = match hand.street {
            Street::Preflop => 0.85 + 0.15 * self.rivals,
            _ => 0.5 + 0.5 * self.rivals,
        };
        let behind = self.strength.beaten_by * crowd / typical;
        // Even a hand far behind their usual ones beats a bluff.
        let ahead = 0.85 / (1.0 + behind * behind) + 0.15 * (1.0 - self.strength.beaten_by) / crowd;
        let made = luck + (1.0 - 2.0 * luck) * ahead;
        made + (1.0 - made) * per_out * self.strength.outs as f32
    }
}

/// 0 up to `low`, rising evenly to 1 at `high`.
#[inline]
fn ramp(value: f32, low: f32, high: f32) -> f32 {
    ((value - low) / (high - low)).clamp(0.0, 1.0)
}
