//! The rule-based player. It is a level by itself and, with each seat's [`Style`], the search's model of
//! the others.
//!
//! The more chips the others have put in, the better it takes their hands to be. From its own
//! [`Strength`] against such hands it guesses its *equity*, the share of the pot that it can expect.
//! It calls when that is worth the price, raises when it is well ahead, and sometimes bluffs, most
//! often with a draw. It opens the betting with more hands the fewer seats are left.

mod rollout;
mod strength;
mod style;

use arrayvec::ArrayVec;
use bluffkit_core::{Rng, Seat};

use crate::Move;
use crate::betting::{Betting, Raises, Street};
use crate::terms::{Chips, Terms};
pub(crate) use rollout::rollout;
pub(crate) use strength::Strength;
pub(crate) use style::Style;

/// The share of its strongest hands with which it only checks or calls.
const SLOW_PLAY: f32 = 0.2;
/// Going all in is not considered if that is more than so many times the next size.
const WILDEST: Chips = 3;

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
#[derive(Clone, Copy)]
struct Odds {
    fold: f32,
    stay: f32,
    raise: f32,
}

impl Odds {
    const fn new(fold: f32, stay: f32, raise: f32) -> Odds {
        Odds { fold, stay, raise }
    }
}

impl<'a> Decision<'a> {
    #[inline]
    pub(crate) fn new(
        terms: &'a Terms,
        hand: &'a Betting,
        seat: Seat,
        strength: Strength,
    ) -> Decision<'a> {
        let rivals = hand.live.without(seat).len().max(1) as f32;
        Decision { terms, hand, seat, strength, rivals }
    }

    /// The moves that are worth a thought, each with its chance: by the rule, or for a seat of some style.
    #[inline]
    pub(crate) fn weights(&self, style: Option<Style>) -> ArrayVec<(Move, f32), 5> {
        let mut menu = self.hand.menu(self.terms, self.seat);
        // A search would stake a deep stack on its model's flaws, or on the noise of a few rollouts.
        if let [.., Move::Raise(smaller), _] = menu[..]
            && let Ok(Raises { most, callable, .. }) = self.hand.raises_for(self.terms, self.seat)
            && most.min(callable) / WILDEST > smaller
        {
            menu.pop();
        }
        let sizes = menu.iter().filter(|open| matches!(open, Move::Raise(_))).count();
        let odds = self.odds_for(style, self.odds(), sizes > 0);
        // The third size is all in, so it bets that much only where the pot is about as large.
        let mut shares = if sizes > 1 { [0.6, 0.4] } else { [1.0, 0.0] }.into_iter();
        let weight = |open| match open {
            Move::Fold => (open, odds.fold),
            Move::Check | Move::Call => (open, odds.stay),
            Move::Raise(_) => (open, odds.raise * shares.next().unwrap_or(0.0)),
        };
        menu.into_iter().map(weight).collect()
    }

    /// One of those, by its chance.
    #[inline]
    fn draw(&self, style: Option<Style>, rng: &mut Rng) -> Move {
        let mut left = rng.unit() as f32;
        let drawn = self.weights(style).into_iter().find(|(_, weight)| {
            left -= weight;
            left < 0.0
        });
        drawn.map_or(self.hand.stay(self.seat), |(chosen, _)| chosen)
    }

    /// How likely a seat with these cards was to make a move, with a raise of any size. The factor for
    /// the size itself is left out, as it is the same for all cards.
    pub(crate) fn likelihood(&self, style: Style, chosen: Move) -> f32 {
        let mut by_rule = self.odds();
        if let Move::Raise(to) = chosen
            && to > self.hand.usual_sizes(self.seat)[1]
        {
            by_rule.raise *= 0.2 + 0.8 * ramp(self.equity_at(to), 0.3, 0.55);
        }
        let may_raise = self.hand.raises_for(self.terms, self.seat).is_ok();
        let odds = self.odds_for(Some(style), by_rule, may_raise);
        match chosen {
            // To fold when it could check says nothing of a seat's cards.
            Move::Fold if self.hand.owed(self.seat) == 0 => 1.0,
            Move::Fold => odds.fold,
            Move::Check | Move::Call => odds.stay,
            Move::Raise(_) => odds.raise,
        }
    }

    #[inline]
    fn odds_for(&self, style: Option<Style>, by_rule: Odds, may_raise: bool) -> Odds {
        let faces_a_bet = self.hand.owed(self.seat) > 0;
        let odds = style.map_or(by_rule, |style| style.blend(by_rule, faces_a_bet));
        if may_raise { odds } else { Odds::new(odds.fold, odds.stay + odds.raise, 0.0) }
    }

    #[inline]
    fn odds(&self) -> Odds {
        let is_unopened = self.hand.street == Street::Preflop && self.hand.raises == 0;
        let (goes_on, raises) = match self.hand.owed(self.seat) {
            _ if is_unopened => self.opening(),
            0 => (1.0, self.betting()),
            _ => self.facing_a_bet(),
        };
        let fold = if self.hand.owed(self.seat) == 0 { 0.0 } else { 1.0 - goes_on.max(raises) };
        Odds::new(fold, (1.0 - fold - raises).max(0.0), raises)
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
        let for_value = ramp(self.equity_at(0), 0.56, 0.76) * (1.0 - SLOW_PLAY);
        let bluff = match self.strength.outs {
            8.. => 0.5,
            4.. => 0.3,
            _ => 0.25 * ramp(self.strength.beaten_by, 0.4, 0.6),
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
        let needed = if is_last_bet { price } else { price + 0.02 };
        let goes_on = ramp(equity, needed - 0.05, needed + 0.05);
        let for_value = ramp(equity, 0.68, 0.86) * (1.0 - SLOW_PLAY);
        let bluff = if self.strength.outs >= 8 { 0.2 } else { 0.06 };
        (goes_on, for_value.max(if self.hand.raises <= 2 { bluff * goes_on } else { 0.0 }))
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
        let hand = self.hand;
        // `luck` is the least equity that any cards have.
        let (luck, per_out) = match hand.street {
            Street::Preflop => (0.22, 0.0),
            Street::Flop => (0.11, 0.028),
            Street::Turn => (0.06, 0.02),
            Street::River => (0.0, 0.0),
        };
        let crowd = match hand.street {
            Street::Preflop => 0.85 + 0.15 * self.rivals,
            _ => 0.5 + 0.5 * self.rivals,
        };
        let behind = self.strength.beaten_by * crowd / self.typical_at(bet);
        // Even a hand far behind their usual ones beats a bluff.
        let ahead = 0.85 / (1.0 + behind * behind) + 0.15 * (1.0 - self.strength.beaten_by) / crowd;
        let made = luck + (1.0 - 2.0 * luck) * ahead;
        made + (1.0 - made) * per_out * self.strength.outs as f32
    }

    /// The share of hole cards that beat the middling hand of those who stay in for this bet.
    #[inline]
    fn typical_at(&self, bet: Chips) -> f32 {
        let (hand, at) = (self.hand, self.seat.index());
        let added = bet.min(hand.all_in(self.seat)).saturating_sub(hand.bets[at]);
        let paid =
            (hand.paid[at] + added).saturating_sub(self.terms.ante).max(self.terms.big_blind);
        // Each doubling of the stakes drives out about a third. A fixed bet says more than its size.
        let kept = |from: Chips| {
            let share = from.clamp(self.terms.big_blind, paid) as f32 / paid as f32;
            if self.terms.is_limit { libm::powf(share, 0.8) } else { libm::sqrtf(share) }
        };
        let in_blinds = |chips: Chips| (chips as f32 / self.terms.big_blind as f32).max(1.0);
        match hand.street {
            Street::Preflop => {
                // Whoever raises into many seats needs better cards.
                let field = f32::from(hand.raised_into.max(2) - 1);
                0.01 + 0.6 * kept(0) / field
            }
            street => {
                let before_flop = 0.35 + 0.3 * libm::sqrtf(in_blinds(hand.flop_price).recip());
                // Each card of the board spoils some hands that were good.
                let spoilt = [1.0, 1.1, 1.3, 1.7][street as usize];
                before_flop * kept(hand.flop_price) * spoilt
            }
        }
    }
}

/// 0 up to `low`, rising evenly to 1 at `high`.
#[inline]
fn ramp(value: f32, low: f32, high: f32) -> f32 {
    ((value - low) / (high - low)).clamp(0.0, 1.0)
}
