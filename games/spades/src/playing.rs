//! The rule of thumb for a card: cash winners, win cheaply, leave a partner's trick alone, look after
//! a nil, and duck once more tricks would only be bags.

use bluffkit_core::Seat;
use bluffkit_core::cards::{Card, CardSet, Suit};

use crate::rules::playable;
use crate::table::{TRICKS, TRUMPS, Table, partner, team};

/// What a seat goes by.
struct Outlook<'a> {
    table: &'a Table,
    seat: Seat,
    hand: CardSet,
    open: CardSet,
    /// The cards in the other three hands.
    out: CardSet,
}

/// The usual card with the weight 1, and with 0 one of each run of others that are as good as each other.
#[inline]
pub(crate) fn considered(
    table: &Table,
    seat: Seat,
    hand: CardSet,
    played: CardSet,
) -> impl Iterator<Item = (Card, f32)> + use<> {
    let (usual, open) = (usual(table, seat, hand, played), playable(table, hand));
    let winning = CardSet::from_iter(table.trick.best(TRUMPS).map(|(_, card)| card));
    let live = (CardSet::DECK - played) | winning;
    let tops_its_run =
        move |card| live.above(card).lowest().is_none_or(|next| !open.contains(next));
    let worth_trying =
        open.into_iter().filter(move |&card| Some(card) == usual || tops_its_run(card));
    worth_trying.map(move |card| (card, f32::from(Some(card) == usual)))
}

#[inline]
pub(crate) fn usual(table: &Table, seat: Seat, hand: CardSet, played: CardSet) -> Option<Card> {
    let open = playable(table, hand);
    let outlook = Outlook { table, seat, hand, open, out: CardSet::DECK - played - hand };
    match table.trick.best(TRUMPS) {
        _ if open.len() <= 1 => open.lowest(),
        Some((winner, best)) => outlook.follow(winner, best),
        None => outlook.lead(),
    }
}

/// The lowest by rank, and a spade only if there is nothing else.
fn cheapest(cards: CardSet) -> Option<Card> {
    let lows = Suit::ALL.into_iter().filter_map(|suit| cards.of_suit(suit).lowest());
    lows.min_by_key(|card| (card.suit() == Suit::Spades, card.rank()))
}

/// The highest by rank, and a spade before any other.
fn dearest(cards: CardSet) -> Option<Card> {
    let highs = Suit::ALL.into_iter().filter_map(|suit| cards.of_suit(suit).highest());
    highs.max_by_key(|card| (card.suit() == Suit::Spades, card.rank()))
}

impl Outlook<'_> {
    fn is_top(&self, card: Card) -> bool {
        self.out.above(card).is_empty()
    }

    fn needs_tricks(&self) -> bool {
        self.table.taken(team(self.seat)) < self.table.contract(team(self.seat))
    }

    /// Whether its contract is still to make, or the opponents' is near enough to be set.
    fn wants_tricks(&self) -> bool {
        let (table, theirs) = (self.table, 1 - team(self.seat));
        let spare =
            TRICKS.saturating_sub(table.taken(1 - theirs)).checked_sub(table.contract(theirs));
        self.needs_tricks()
            || table.taken(theirs) < table.contract(theirs) && spare.is_some_and(|spare| spare <= 2)
    }

    fn lead(&self) -> Option<Card> {
        let (table, open) = (self.table, self.open);
        let side = open - open.of_suit(Suit::Spades);
        let hunts_nil = [1, 3].into_iter().any(|step| table.keeps_nil(Seat(self.seat.0 ^ step)));
        if table.keeps_nil(self.seat) {
            return cheapest(open);
        } else if table.keeps_nil(partner(self.seat)) {
            return dearest(side).or(open.highest());
        } else if !self.wants_tricks() || hunts_nil && !self.needs_tricks() {
            return cheapest(open);
        }
        // A top card is cashed while enough of its suit is out for both opponents to follow.
        let has_trumps_out = !self.out.of_suit(Suit::Spades).is_empty();
        let is_safe =
            |suit| suit == Suit::Spades || !has_trumps_out || self.out.of_suit(suit).len() >= 4;
        let mut highs = Suit::ALL.into_iter().filter_map(|suit| open.of_suit(suit).highest());
        highs.find(|&card| self.is_top(card) && is_safe(card.suit())).or_else(|| {
            let lows = Suit::ALL.into_iter().filter_map(|suit| side.of_suit(suit).lowest());
            let can_ruff = !self.hand.of_suit(Suit::Spades).is_empty();
            let length = |card: &Card| side.of_suit(card.suit()).len();
            if can_ruff { lows.min_by_key(length) } else { lows.max_by_key(length) }
                .or(open.lowest())
        })
    }

    fn follow(&self, winner: Seat, best: Card) -> Option<Card> {
        let (table, open, partner) = (self.table, self.open, partner(self.seat));
        let ruffs = if best.suit() == Suit::Spades {
            CardSet::default()
        } else {
            open.of_suit(Suit::Spades)
        };
        let winners = open.above(best) | ruffs;
        let (losers, is_last) = (open - winners, table.trick.len() == 3);
        let duck = dearest(losers).or(if is_last { winners.highest() } else { winners.lowest() });
        let (win, low) = (winners.lowest(), cheapest(losers).or(winners.lowest()));
        let follows_suit = win.map(Card::suit) == table.trick.suit_led();

        if table.keeps_nil(self.seat) {
            duck
        } else if table.keeps_nil(partner) && winner == partner {
            win.or(low)
        } else if table.keeps_nil(partner) && table.trick.len() < 2 {
            if follows_suit { winners.highest() } else { win }.or(low)
        } else if table.keeps_nil(winner) || !self.wants_tricks() {
            duck
        } else if winner == partner
            && (is_last || self.is_top(best) || Some(best.suit()) != table.trick.suit_led())
        {
            low
        } else if is_last || !follows_suit {
            win.or(low)
        } else {
            let top = winners.into_iter().find(|&card| self.is_top(card));
            let third_hand_high = winners.highest().filter(|_| table.trick.len() == 2);
            top.or(third_hand_high).or(low)
        }
    }
}
