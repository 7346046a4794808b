//! The betting of one hand. Nothing here knows of cards.

use arrayvec::ArrayVec;
use bluffkit_core::Seat;
use serde::{Deserialize, Serialize};

use crate::Move;
use crate::group::Group;
use crate::terms::{BySeat, Chips, MOST_CHIPS, MOST_SEATS, Terms};

/// How many bets and raises a round of limit poker may have. The blinds are not counted.
const CAP: u8 = 4;

/// A round of betting.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) enum Street {
    Preflop,
    Flop,
    Turn,
    River,
}

impl Street {
    /// The next, and how many cards it adds to the board.
    #[inline]
    pub(crate) fn next(self) -> Option<(Street, usize)> {
        match self {
            Street::Preflop => Some((Street::Flop, 3)),
            Street::Flop => Some((Street::Turn, 1)),
            Street::Turn => Some((Street::River, 1)),
            Street::River => None,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Betting {
    /// The chips that each seat has not bet.
    pub(crate) stacks: BySeat,
    /// What each has bet in this round.
    pub(crate) bets: BySeat,
    /// What each has put in during the hand, with this round's bet but without dead chips.
    pub(crate) paid: BySeat,
    /// All that has been put in.
    pub(crate) pot: Chips,
    /// The bet that must be matched.
    pub(crate) price: Chips,
    /// The most by which anyone has raised in this round.
    largest_raise: Chips,
    /// The bets and raises of this round.
    pub(crate) raises: u8,
    /// How many had not folded when the blinds were first raised, or 0 if they were not.
    pub(crate) raised_into: u8,
    /// What it cost to see the flop.
    pub(crate) flop_price: Chips,
    pub(crate) street: Street,
    pub(crate) button: Seat,
    pub(crate) dealt: Group,
    /// The seats that have not folded.
    pub(crate) live: Group,
    /// Those of them that have chips left.
    active: Group,
    /// Those of them that have yet to act.
    pub(crate) waiting: Group,
    pub(crate) actor: Option<Seat>,
}

/// The amounts to which a seat may raise.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Raises {
    pub(crate) least: Chips,
    pub(crate) most: Chips,
    /// The most that any other seat could call.
    pub(crate) callable: Chips,
}

impl Betting {
    /// A hand among the seats that have chips, with its antes and blinds posted.
    pub(crate) fn new(terms: &Terms, stacks: BySeat, button: Seat, is_first: bool) -> Betting {
        let seats = (0..terms.seats as u8).map(Seat);
        let dealt: Group = seats.filter(|seat| stacks[seat.index()] > 0).collect();
        let mut hand = Betting {
            stacks,
            bets: BySeat::default(),
            paid: BySeat::default(),
            pot: 0,
            price: if terms.full_calls { terms.big_blind } else { 0 },
            largest_raise: 0,
            raises: 0,
            raised_into: 0,
            flop_price: 0,
            street: Street::Preflop,
            button,
            dealt,
            live: dealt,
            active: dealt,
            waiting: Group::EMPTY,
            actor: None,
        };
        let posts = terms.posts.filter(|_| is_first).unwrap_or_else(|| terms.blinds(dealt, button));
        for seat in dealt {
            let at = seat.index();
            if is_first {
                hand.take(seat, terms.dead[at]);
            }
            hand.paid[at] = hand.take(seat, terms.ante);
            hand.bet(seat, posts.bets[at]);
            hand.price = hand.price.max(hand.bets[at]);
        }
        hand.open(posts.last);
        hand
    }

    /// What it costs a seat to stay in.
    #[inline]
    pub(crate) fn owed(&self, seat: Seat) -> Chips {
        self.price.saturating_sub(self.bets[seat.index()]).min(self.stacks[seat.index()])
    }

    /// The move by which a seat stays in without raising.
    #[inline]
    pub(crate) fn stay(&self, seat: Seat) -> Move {
        if self.owed(seat) == 0 { Move::Check } else { Move::Call }
    }

    /// The bet with which a seat would be all in.
    #[inline]
    pub(crate) fn all_in(&self, seat: Seat) -> Chips {
        self.bets[seat.index()] + self.stacks[seat.index()]
    }

    /// To what a seat may raise on its turn, or why it may not.
    #[inline]
    pub(crate) fn raises_for(&self, terms: &Terms, seat: Seat) -> Result<Raises, &'static str> {
        let all_in = self.all_in(seat);
        if all_in <= self.price {
            return Err("You have too few chips to raise.");
        } else if self.owed(seat) < self.largest_raise {
            return Err("An all-in for less than a full raise does not reopen the betting.");
        } else if terms.is_limit && self.raises >= CAP {
            return Err("The betting is capped for this round.");
        }
        let callable = self.active.without(seat).map(|other| self.all_in(other)).max().unwrap_or(0);
        if callable <= self.price {
            return Err("No one has the chips to call a raise.");
        }
        let is_doubled = terms.is_limit && self.street >= Street::Turn;
        let step = self.largest_raise.max(terms.big_blind << u8::from(is_doubled));
        let least = all_in.min(self.price + step);
        Ok(Raises { least, most: if terms.is_limit { least } else { all_in }, callable })
    }

    /// The raises of half the pot and of the pot, whether or not they are allowed.
    #[inline]
    pub(crate) fn usual_sizes(&self, seat: Seat) -> [Chips; 2] {
        let pot = self.pot + self.owed(seat);
        [self.price + pot.div_ceil(2), self.price + pot]
    }

    /// The moves among which agents choose, with the raises last and from the smallest.
    #[inline]
    pub(crate) fn menu(&self, terms: &Terms, seat: Seat) -> ArrayVec<Move, 5> {
        let mut moves = ArrayVec::new();
        if self.owed(seat) > 0 {
            moves.push(Move::Fold);
        }
        moves.push(self.stay(seat));
        if let Ok(Raises { least, most, callable }) = self.raises_for(terms, seat) {
            for size in self.usual_sizes(seat) {
                let to = size.max(least);
                if to < most.min(callable) && moves.last() != Some(&Move::Raise(to)) {
                    moves.push(Move::Raise(to));
                }
            }
            moves.push(Move::Raise(most));
        }
        moves
    }

    /// Why a seat may not make a move on its turn, if it may not.
    pub(crate) fn objection(&self, terms: &Terms, seat: Seat, chosen: Move) -> Option<String> {
        let verb = if self.price == 0 { "Bet" } else { "Raise to" };
        match (chosen, self.owed(seat)) {
            (Move::Check, owed @ 1..) => Some(format!("You cannot check: it is {owed} to call.")),
            (Move::Call, 0) => Some("There is nothing to call; check instead.".into()),
            (Move::Raise(to), _) => match self.raises_for(terms, seat) {
                Err(why) => Some(why.into()),
                Ok(Raises { least, most, .. }) if (least..=most).contains(&to) => None,
                Ok(Raises { least, most, .. }) if least == most => {
                    Some(format!("{verb} exactly {least}."))
                }
                Ok(Raises { least, most, .. }) => {
                    Some(format!("{verb} between {least} and {most}."))
                }
            },
            _ => None,
        }
    }

    /// Carries out a legal move. When that ends the round, there is no actor.
    #[inline]
    pub(crate) fn act(&mut self, seat: Seat, chosen: Move) {
        match chosen {
            Move::Fold => {
                (self.live, self.active) = (self.live.without(seat), self.active.without(seat));
            }
            Move::Check => {}
            Move::Call => self.bet(seat, self.price - self.bets[seat.index()]),
            Move::Raise(to) => {
                if self.street == Street::Preflop && self.raises == 0 {
                    self.raised_into = self.live.len() as u8;
                }
                self.bet(seat, to - self.bets[seat.index()]);
                self.largest_raise = self.largest_raise.max(to - self.price);
                (self.price, self.raises) = (to, self.raises.saturating_add(1));
                self.waiting = self.active;
            }
        }
        self.waiting = self.waiting.without(seat);
        self.actor = self.waiting.after(seat).filter(|_| self.live.has_several());
    }

    /// Gives back the part of the highest bet that no one called, and sweeps the bets into the pot.
    #[inline]
    pub(crate) fn close_round(&mut self) {
        let (mut top, mut highest, mut second) = (0, 0, 0);
        for seat in self.dealt {
            let bet = std::mem::take(&mut self.bets[seat.index()]);
            second = second.max(bet.min(highest));
            if bet > highest {
                (top, highest) = (seat.index(), bet);
            }
        }
        if self.street == Street::Preflop {
            self.flop_price = second;
        }
        let uncalled = highest - second;
        self.stacks[top] += uncalled;
        self.paid[top] -= uncalled;
        self.pot -= uncalled;
        (self.price, self.largest_raise, self.raises) = (0, 0, 0);
    }

    #[inline]
    pub(crate) fn open_round(&mut self, street: Street) {
        self.street = street;
        self.open(self.button);
    }

    /// Whether a hand that came from another device can be drawn and played on.
    pub(crate) fn is_sound(&self) -> bool {
        let sum = |amounts: &BySeat| amounts.iter().copied().map(u64::from).sum::<u64>();
        let most = MOST_SEATS as u64 * u64::from(MOST_CHIPS);
        sum(&self.stacks) + u64::from(self.pot) <= most
            && sum(&self.paid) <= self.pot.into()
            && self.bets.iter().zip(self.paid).all(|(&bet, paid)| bet <= paid.min(self.price))
            && u64::from(self.price.max(self.largest_raise)) <= most
            && self.button.index() < MOST_SEATS
            && self.actor.is_none_or(|seat| self.live.contains(seat))
    }

    /// Begins a round on a seat's left. A seat that already covers all the others has no choice to make.
    #[inline]
    fn open(&mut self, after: Seat) {
        let is_covering = |seat: Seat| {
            self.live.without(seat).all(|other| self.all_in(other) <= self.bets[seat.index()])
        };
        self.waiting = self.active.filter(|&seat| !is_covering(seat)).collect();
        self.actor = self.waiting.after(after);
    }

    #[inline]
    fn bet(&mut self, seat: Seat, amount: Chips) {
        let taken = self.take(seat, amount);
        self.bets[seat.index()] += taken;
        self.paid[seat.index()] += taken;
    }

    /// Moves chips from a stack to the pot, or as many as there are, and returns how many.
    #[inline]
    fn take(&mut self, seat: Seat, amount: Chips) -> Chips {
        let stack = &mut self.stacks[seat.index()];
        let taken = amount.min(*stack);
        *stack -= taken;
        self.pot += taken;
        if *stack == 0 {
            self.active = self.active.without(seat);
        }
        taken
    }
}
