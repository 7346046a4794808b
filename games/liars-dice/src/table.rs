//! What everyone at the table knows of a round.

use bluffkit_core::{Seat, Seats};

use crate::dice::{Cup, FACES, Face};
use crate::moves::{Bid, Move};
use crate::rules::LiarsDice;

pub(crate) const MOST_SEATS: usize = 6;

/// Each seat's dice.
pub(crate) type Cups = [Cup; MOST_SEATS];

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Table {
    pub(crate) wild: Option<Face>,
    /// From 1.
    pub(crate) round: u8,
    /// How many dice each seat plays this round with.
    dice: [u8; MOST_SEATS],
    pub(crate) to_act: Seat,
    /// The bid to beat, and who made it.
    pub(crate) standing: Option<(Seat, Bid)>,
    latest_bids: [Option<Bid>; MOST_SEATS],
    /// For each face, the seats that have bid on it.
    backers: [Seats; FACES],
    /// Set once the dice are shown.
    pub(crate) challenge: Option<Challenge>,
}

/// How a round ended.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Challenge {
    pub(crate) bidder: Seat,
    pub(crate) bid: Bid,
    pub(crate) challenger: Seat,
    /// How many dice counted towards the bid.
    pub(crate) found: u8,
}

impl Challenge {
    pub(crate) fn loser(self) -> Seat {
        if self.found >= self.bid.count { self.challenger } else { self.bidder }
    }

    pub(crate) fn winner(self) -> Seat {
        if self.loser() == self.bidder { self.challenger } else { self.bidder }
    }
}

impl Table {
    pub(crate) fn new(game: &LiarsDice) -> Table {
        let dice = std::array::from_fn(|seat| if seat < game.seats { game.dice } else { 0 });
        Table::before_bids(game.wild, 1, dice, Seat(0))
    }

    fn before_bids(wild: Option<Face>, round: u8, dice: [u8; MOST_SEATS], to_act: Seat) -> Table {
        let (standing, latest_bids, backers, challenge) = Default::default();
        Table { wild, round, dice, to_act, standing, latest_bids, backers, challenge }
    }

    pub(crate) fn dice_of(&self, seat: Seat) -> u8 {
        self.dice[seat.index()]
    }

    pub(crate) fn all_dice(&self) -> u8 {
        self.dice.iter().sum()
    }

    /// The seats that play in this round.
    pub(crate) fn players(&self) -> Seats {
        Seats::all(MOST_SEATS).filter(|&seat| self.dice_of(seat) > 0).collect()
    }

    pub(crate) fn latest_bid(&self, seat: Seat) -> Option<Bid> {
        self.latest_bids[seat.index()]
    }

    pub(crate) fn backers(&self, face: Face) -> Seats {
        self.backers[face.index()]
    }

    /// The fewest dice of a face that beat the standing bid. It may be more than there are.
    pub(crate) fn least_count(&self, face: Face) -> u8 {
        self.standing.map_or(1, |(_, bid)| bid.count + u8::from(face <= bid.face))
    }

    /// The ranks of the bids that can be made.
    pub(crate) fn open_ranks(&self) -> std::ops::Range<usize> {
        self.standing.map_or(0, |(_, bid)| bid.rank() + 1)..usize::from(self.all_dice()) * FACES
    }

    /// What a seat may do on its turn.
    pub(crate) fn moves(&self) -> impl Iterator<Item = Move> + use<> {
        let (ranks, last) = match self.challenge {
            Some(_) => (0..0, Some(Move::Roll)),
            None => (self.open_ranks(), self.standing.map(|_| Move::Liar)),
        };
        ranks.map(|rank| Move::Bid(Bid::with_rank(rank))).chain(last)
    }

    pub(crate) fn allows(&self, made: Move) -> bool {
        match made {
            _ if self.challenge.is_some() => made == Move::Roll,
            Move::Bid(bid) => bid.count > 0 && self.open_ranks().contains(&bid.rank()),
            Move::Liar => self.standing.is_some(),
            Move::Roll => false,
        }
    }

    /// The seat to act makes a bid.
    pub(crate) fn bid(&mut self, bid: Bid) {
        let (bidder, backers) = (self.to_act, &mut self.backers[bid.face.index()]);
        *backers = backers.chain([bidder]).collect();
        self.standing = Some((bidder, bid));
        self.latest_bids[bidder.index()] = Some(bid);
        self.to_act = self.player_from(bidder.next(MOST_SEATS));
    }

    /// What would come of it if the seat to act challenged, and these were the dice.
    pub(crate) fn judge(&self, cups: &Cups) -> Option<Challenge> {
        let (bidder, bid) = self.standing?;
        let found = cups.iter().map(|cup| cup.count(bid.face, self.wild)).sum();
        Some(Challenge { bidder, bid, challenger: self.to_act, found })
    }

    /// The table once the loser of a challenge has given up a die, unless only one seat would be left.
    /// The loser opens, or if it is out, the next seat.
    pub(crate) fn next_round(&self) -> Option<Table> {
        let (loser, mut dice) = (self.challenge?.loser(), self.dice);
        dice[loser.index()] -= 1;
        let mut next = Table::before_bids(self.wild, self.round + 1, dice, loser);
        next.to_act = next.player_from(loser);
        (next.players().count() > 1).then_some(next)
    }

    /// The first seat with dice, going round the table from this one.
    fn player_from(&self, mut seat: Seat) -> Seat {
        while self.dice_of(seat) == 0 {
            seat = seat.next(MOST_SEATS);
        }
        seat
    }
}
