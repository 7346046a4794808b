//! What a seat notes of the cards, and the features that come of it.

use bluffkit_core::Action;
use bluffkit_core::game::{FactName, ONE};

use super::{Cards, Pack, as_news, each};
use crate::inputs::vocabulary::Feature;

pub(super) const MOST_SUITS: usize = 16;
/// Circuits are followed at tables of up to so many.
const MOST_SEATS: usize = 8;

const INPUT: FactName = FactName(0).part(1 << 40);
const KEY: FactName = FactName(0).part(2 << 40);

/// What one seat's percepts have said of the cards since the deal.
#[derive(Clone, Copy, Default)]
pub(in crate::inputs) struct Tally {
    pub(super) given: Cards,
    pub(super) played: Cards,
    /// The cards of the circuit so far, and how many those are.
    circuit: [u8; MOST_SEATS],
    phase: usize,
    /// By seat, counted from its own: the suits that it did not follow, and the circuits that it began.
    voids: [u16; MOST_SEATS],
    leads: [u8; MOST_SEATS],
}

impl Tally {
    /// Takes in the features of one percept.
    pub(in crate::inputs) fn note(&mut self, pack: &Pack, news: &[Feature], seats: usize) {
        if self.played != 0 && news.iter().any(|(feature, _)| Some(feature.0) == pack.deal) {
            *self = Tally::default();
        }
        for &(feature, _) in news {
            self.given |= pack.held_by_one_with(as_news(feature));
            if let Some(&card) = pack.plays.get(&feature.0)
                && self.played >> card & 1 == 0
            {
                self.played |= 1 << card;
                self.circuit[self.phase] = card;
                self.phase += 1;
                if self.phase == seats.min(MOST_SEATS) {
                    self.count_circuit(pack, seats);
                    self.phase = 0;
                }
            }
        }
    }

    /// The place of the seat's own card in a circuit says who played the others.
    fn count_circuit(&mut self, pack: &Pack, seats: usize) {
        let circuit = &self.circuit[..self.phase];
        let own = circuit.iter().position(|&card| self.given >> card & 1 == 1);
        if let Some(own) = own.filter(|_| seats <= MOST_SEATS) {
            self.count_from(pack, own, seats);
        }
    }

    fn count_from(&mut self, pack: &Pack, own: usize, seats: usize) {
        let seat_at = |place: usize| (place + seats - own) % seats;
        self.leads[seat_at(0)] += 1;
        let led = pack.suit_of(self.circuit[0]);
        for (place, &card) in self.circuit[..self.phase].iter().enumerate() {
            self.voids[seat_at(place)] |= u16::from(pack.suit_of(card) != led) << led;
        }
    }
}

/// The cards as they stand on a seat's turn.
pub(in crate::inputs) struct Outlook<'a> {
    pack: &'a Pack,
    tally: Tally,
    seats: usize,
    held: Cards,
    unseen: Cards,
    /// The cards of the circuit.
    table: Cards,
}

fn above(cards: Cards, card: u8) -> Cards {
    cards & (Cards::MAX << card << 1)
}

fn below(cards: Cards, card: u8) -> Cards {
    cards & !(Cards::MAX << card)
}

fn count(cards: Cards, most: u32) -> u64 {
    cards.count_ones().min(most).into()
}

/// Adds the feature that is told from others of its kind by some small numbers.
fn flag(out: &mut Vec<Feature>, kind: FactName, numbers: &[u64]) {
    amount(out, kind, numbers, ONE.into());
}

fn amount(out: &mut Vec<Feature>, kind: FactName, numbers: &[u64], value: i16) {
    out.push((kind.part(numbers.iter().fold(0, |all, number| all << 8 | number)), value));
}

impl<'a> Outlook<'a> {
    /// `standing` are the seat's features of how things stand.
    pub(in crate::inputs) fn new(
        pack: &'a Pack,
        mut tally: Tally,
        seats: usize,
        standing: &[Feature],
        actions: &[Action],
    ) -> Outlook<'a> {
        let shown = standing.iter().map(|&(feature, _)| pack.held_by_one_with(feature));
        let open = actions.iter().filter_map(|&action| pack.card_of(action)).map(|card| 1 << card);
        let held = shown.chain(open).fold(tally.given, |all, cards| all | cards) & !tally.played;
        let table = tally.circuit[..tally.phase].iter().fold(0, |all, card| all | 1 << card);
        if tally.given != 0 && seats <= MOST_SEATS {
            tally.count_from(pack, tally.phase, seats);
        }
        Outlook { pack, tally, seats, held, unseen: !held & !tally.played, table }
    }

    /// The other seats that have none of a suit, as bits.
    fn voids(&self, suit: usize) -> u64 {
        let others = self.tally.voids[1..].iter().rev();
        others.fold(0, |all, voids| all << 1 | u64::from(voids >> suit & 1))
    }

    pub(in crate::inputs) fn add_inputs(&self, out: &mut Vec<Feature>) {
        let name = |kind| INPUT.part(kind);
        flag(out, name(0), &[self.tally.phase as u64]);
        flag(out, name(1), &[count(self.held, 32)]);
        for (seat, &leads) in (0..).zip(self.tally.leads.iter().take(self.seats)) {
            amount(out, name(2), &[seat], 4 * i16::from(leads));
        }
        // Partners often sit opposite each other.
        for side in 0..2 {
            let leads: u8 = self.tally.leads.iter().skip(side).step_by(2).sum();
            flag(out, name(3), &[side as u64, leads.into()]);
        }
        for (number, &suit) in self.pack.suits.iter().enumerate() {
            self.add_suit(number, self.held & suit, self.unseen & suit, out);
        }
        for (place, &card) in (0..).zip(&self.tally.circuit[..self.tally.phase]) {
            let (number, age) = (self.pack.suit_of(card), self.tally.phase as u64 - place);
            let suit = self.pack.suits[number];
            let follows = u64::from(suit >> self.tally.circuit[0] & 1 == 1);
            let is_top = u64::from(above(self.table & suit, card) == 0);
            flag(out, name(4), &[age, number as u64, follows, is_top]);
            flag(out, name(5), &[age, place, follows, is_top]);
            if is_top == 1 {
                flag(out, name(6), &[age, follows, count(above(self.unseen & suit, card), 4)]);
                flag(out, name(7), &[age, follows, count(above(self.held & suit, card), 2)]);
            }
            if place == 0 {
                flag(out, name(8), &[age, self.voids(number)]);
                flag(out, name(9), &[count(self.unseen & suit, 8)]);
            }
        }
    }

    fn add_suit(&self, number: usize, held: Cards, unseen: Cards, out: &mut Vec<Feature>) {
        let (name, suit) = (|kind| INPUT.part(kind), number as u64);
        flag(out, name(10), &[suit, count(held, 7)]);
        flag(out, name(11), &[suit, count(unseen, 10)]);
        if self.voids(number) != 0 {
            flag(out, name(12), &[suit, self.voids(number)]);
        }
        // Each card by how many of its own and of the others' are above it, and how well it is guarded.
        for card in each(held) {
            let (own, others) = (count(above(held, card), 4), count(above(unseen, card), 5));
            if own < 4 && others < 5 {
                let is_guarded = u64::from(count(below(held, card), 4) >= others);
                flag(out, name(13), &[suit, own, others]);
                flag(out, name(14), &[own, others, is_guarded]);
            }
        }
    }

    /// Adds the features of an action, if it plays a card.
    pub(in crate::inputs) fn add_keys(&self, action: Action, out: &mut Vec<Feature>) {
        let Some(card) = self.pack.card_of(action) else { return };
        let (number, name) = (self.pack.suit_of(card), |kind| KEY.part(kind));
        let suit = self.pack.suits[number];
        let (held, unseen) = (self.held & suit, self.unseen & suit);
        let is_top = u64::from(above(unseen, card) == 0);
        flag(out, name(0), &[number as u64, is_top]);
        flag(out, name(1), &[count(above(held, card), 2), count(below(held, card), 1)]);
        flag(out, name(2), &[count(above(unseen, card), 4)]);
        flag(out, name(3), &[count(held, 5)]);
        flag(out, name(4), &[count(unseen, 9) / 2]);
        flag(out, name(5), &[self.against_the_table(card, suit)]);
        amount(out, name(6), &[], 2 * count(below(unseen, card), 16) as i16);
        // What is left at the top of the suit, which says what a low card keeps or bares.
        let best_left = each(held & !(1 << card)).last();
        flag(out, name(7), &[best_left.map_or(4, |best| count(above(unseen, best), 3))]);
        if self.voids(number) != 0 {
            flag(out, name(8), &[self.voids(number)]);
        }
    }

    /// How a card stands to the best of its suit in the circuit: there is none, or it is well below, the
    /// next below, the next above, or well above.
    fn against_the_table(&self, card: u8, suit: Cards) -> u64 {
        let Some(best) = each(self.table & suit).last() else { return 0 };
        let between = below(above(self.held, card.min(best)), card.max(best));
        match (card > best, between == 0) {
            (false, false) => 1,
            (false, true) => 2,
            (true, true) => 3,
            (true, false) => 4,
        }
    }
}
