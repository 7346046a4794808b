//! What everyone sees, and the scoring.

use bluffkit_core::Seat;
use bluffkit_core::cards::{Suit, Trick};
use serde::{Deserialize, Serialize};

pub(crate) const TRICKS: u8 = 13;
pub(crate) const TRUMPS: Option<Suit> = Some(Suit::Spades);
const NIL_POINTS: i16 = 100;
/// So many bags cost so many points.
pub(crate) const BAG_LIMIT: u8 = 10;
pub(crate) const BAG_PENALTY: i16 = 100;

/// What everyone sees. Seats 0 and 2 are team 0.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Table {
    /// By seat. A bid of 0 is nil.
    pub bids: [Option<u8>; 4],
    /// The tricks that each seat has taken in this hand.
    pub won: [u8; 4],
    /// The trick in play.
    pub trick: Trick,
    /// The one before it, which may be the last of the hand before.
    pub last_trick: Trick,
    /// Whether a spade has been played in this hand.
    pub spades_broken: bool,
    /// The hands that have been scored.
    pub hands: u8,
    /// By team.
    pub scores: [Score; 2],
    /// Whether the game has ended.
    pub is_over: bool,
}

/// One team's score.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Score {
    /// Its points.
    pub points: i16,
    /// The tricks over its bids that it has not yet paid for.
    pub bags: u8,
    /// What the last hand added to the points.
    pub gain: i16,
}

pub(crate) fn team(seat: Seat) -> usize {
    seat.index() % 2
}

pub(crate) fn partner(seat: Seat) -> Seat {
    Seat(seat.0 ^ 2)
}

impl Table {
    pub(crate) fn new(hands: u8, scores: [Score; 2], last_trick: Trick) -> Table {
        let (bids, won, trick) = ([None; 4], [0; 4], Trick::new(Seat(hands % 4), 4));
        Table { bids, won, trick, last_trick, spades_broken: false, hands, scores, is_over: false }
    }

    /// The next seat to bid, while there is one. The seat that leads bids first.
    #[inline]
    pub(crate) fn bidder(&self) -> Option<Seat> {
        let made = self.bids.iter().map(|bid| u8::from(bid.is_some())).sum::<u8>();
        (made < 4).then_some(Seat((self.hands % 4 + made) % 4))
    }

    #[inline]
    pub(crate) fn bid(&self, seat: Seat) -> Option<u8> {
        self.bids[seat.index() % 4]
    }

    /// Whether a seat has bid nil and has taken no trick.
    #[inline]
    pub(crate) fn keeps_nil(&self, seat: Seat) -> bool {
        self.bid(seat) == Some(0) && self.won[seat.index() % 4] == 0
    }

    #[inline]
    pub(crate) fn contract(&self, team: usize) -> u8 {
        self.bids[team].unwrap_or(0).saturating_add(self.bids[team + 2].unwrap_or(0))
    }

    #[inline]
    pub(crate) fn taken(&self, team: usize) -> u8 {
        self.won[team].saturating_add(self.won[team + 2])
    }

    /// Adds a finished hand to the scores.
    pub(crate) fn score_hand(&mut self) {
        for team in 0..2 {
            let (contract, taken) = (self.contract(team), self.taken(team));
            let mut gain = match taken.checked_sub(contract) {
                Some(bags) => 10 * i16::from(contract) + i16::from(bags),
                None => -10 * i16::from(contract),
            };
            for seat in [team, team + 2].into_iter().filter(|&seat| self.bids[seat] == Some(0)) {
                gain += if self.won[seat] == 0 { NIL_POINTS } else { -NIL_POINTS };
            }
            let Score { points, bags, .. } = self.scores[team];
            let bags = bags + taken.saturating_sub(contract);
            gain -= BAG_PENALTY * i16::from(bags / BAG_LIMIT);
            self.scores[team] = Score { points: points + gain, bags: bags % BAG_LIMIT, gain };
        }
        self.hands += 1;
    }

    /// How many points a team is ahead.
    pub(crate) fn lead(&self, team: usize) -> i16 {
        self.scores[team].points.saturating_sub(self.scores[1 - team].points)
    }
}
