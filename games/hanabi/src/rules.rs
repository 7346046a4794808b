//! The rules.

use bluffkit_core::cards::{CardGame, CardView, Deck, News, Pile, Sight, WithDeck};
use bluffkit_core::game::{Capabilities, Info, Structure};
use bluffkit_core::scene::Scene;
use bluffkit_core::{Rng, Seat};
use serde::{Deserialize, Serialize};

use crate::card::{Card, Clue, Faces};
use crate::table::{BEST_SCORE, CARDS, HINTS, MOST_SEATS, Table};
use crate::{art, conventions, encoding, picks, scene, thumb, typing, words};

pub(crate) const NAMES: [&str; MOST_SEATS] =
    ["Player 1", "Player 2", "Player 3", "Player 4", "Player 5"];
pub(crate) const FIREWORKS: Pile = Pile::FaceUp(0);
pub(crate) const DISCARDS: Pile = Pile::FaceUp(1);

pub(crate) type View = CardView<Table, Move>;

/// The game.
#[derive(Clone, Debug)]
pub struct Hanabi {
    /// How many play, from 2 to 5.
    pub seats: u8,
}

/// What a seat does. A card is named by its position, from 0 for the oldest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Move {
    /// Tries to add a card to its firework.
    Play(u8),
    /// Gives up a card, and wins back a hint.
    Discard(u8),
    /// Tells a seat which of its cards fit a clue.
    Hint(Seat, Clue),
}

/// The faces in a hand that a seat sees.
#[inline]
pub(crate) fn faces_held(sight: &Sight<Card>, holder: Seat) -> Faces {
    sight.sorted(Pile::Outward(holder)).fold(Faces::NONE, |faces, card| faces | Faces::of(card))
}

impl Hanabi {
    pub(crate) fn hand_size(&self) -> u8 {
        if self.seats < 4 { 5 } else { 4 }
    }

    /// The seat so many places after another, within one round.
    #[inline]
    pub(crate) fn after(&self, seat: Seat, places: u8) -> Seat {
        let number = seat.0 + places;
        Seat(if number < self.seats { number } else { number - self.seats })
    }

    /// The other seats, from the next to move.
    #[inline]
    pub(crate) fn partners(&self, seat: Seat) -> impl Iterator<Item = Seat> + Clone {
        (1..self.seats).map(move |places| self.after(seat, places))
    }

    /// Deals a seat so many cards, if the stock has them.
    #[inline]
    fn draw(table: &mut Table, deck: &mut Deck<Card>, seat: Seat, count: u8) {
        if table.stock >= count && !table.is_over() {
            deck.deal(Pile::Outward(seat), count.into());
            for _ in 0..count {
                table.hands[seat.index()].draw(CARDS - table.stock);
                table.stock -= 1;
            }
        }
    }

    /// Takes a card from a hand to the fireworks, if it is played and fits, or else to the discards.
    #[inline]
    fn lay(table: &mut Table, deck: &mut Deck<Card>, seat: Seat, position: u8, is_played: bool) {
        let (hand, position) = (Pile::Outward(seat), usize::from(position));
        let card = deck.card_at(position, hand);
        let fits = is_played && table.playable().has(card);
        deck.pass_at(position, hand, if fits { FIREWORKS } else { DISCARDS });
        table.hands[seat.index()].remove(position);
        table.left = table.left.without(card);
        if fits {
            table.played = table.played | Faces::of(card);
        }
        table.lives -= u8::from(is_played && !fits);
        table.hints = HINTS.min(table.hints + u8::from(!is_played || fits && card.number() == 5));
        Hanabi::draw(table, deck, seat, 1);
    }
}

impl CardGame for Hanabi {
    type Card = Card;
    type Table = Table;
    type Move = Move;

    fn info(&self) -> Info {
        let mut info = Info::new("Hanabi", &NAMES[..self.seats.into()]);
        info.structure =
            Some(Structure::cooperative().with_stakes(0.0..=BEST_SCORE.into(), "points"));
        (info.rules_text, info.guide) = (words::rules(self), words::guide());
        info.initials = "pdh".into();
        info.art = art::all();
        info.emblem = ["red 1", "green 3", "blue 5"].map(String::from).into();
        info
    }

    fn deck(&self) -> impl IntoIterator<Item = Card> {
        Faces::ALL.cards().flat_map(|card| std::iter::repeat_n(card, card.copies()))
    }

    fn start(&self, deck: &mut Deck<Card>) -> Table {
        let mut table = Table::new(self.seats);
        for seat in (0..self.seats).map(Seat) {
            Hanabi::draw(&mut table, deck, seat, self.hand_size());
        }
        table
    }

    #[inline]
    fn turn(&self, table: &Table) -> Option<Seat> {
        (!table.is_over()).then_some(table.to_move)
    }

    fn moves(&self, table: &Table, sight: &Sight<Card>) -> impl IntoIterator<Item = Move> {
        let held = table.hand(sight.seat()).len() as u8;
        let discards = 0..if table.hints < HINTS { held } else { 0 };
        let hints = self.partners(sight.seat()).filter(|_| table.hints > 0).flat_map(|partner| {
            let faces = faces_held(sight, partner);
            let clues = Clue::ALL.into_iter().filter(move |clue| faces.meets(clue.faces()));
            clues.map(move |clue| Move::Hint(partner, clue))
        });
        (0..held).map(Move::Play).chain(discards.map(Move::Discard)).chain(hints)
    }

    /// Draws among all the moves that a seat could ever have, until one is legal.
    #[inline]
    fn random_move(&self, table: &Table, sight: &Sight<Card>, rng: &mut Rng) -> Move {
        let held = table.hand(sight.seat()).len();
        let own = if table.hints < HINTS { 2 * held } else { held };
        let hints = if table.hints > 0 { Clue::ALL.len() * usize::from(self.seats - 1) } else { 0 };
        loop {
            let drawn = rng.below(own + hints);
            let Some(hint) = drawn.checked_sub(own) else {
                let discard = drawn.checked_sub(held).map(|position| Move::Discard(position as u8));
                return discard.unwrap_or(Move::Play(drawn as u8));
            };
            let partner = self.after(sight.seat(), 1 + (hint / Clue::ALL.len()) as u8);
            let clue = Clue::ALL[hint % Clue::ALL.len()];
            if faces_held(sight, partner).meets(clue.faces()) {
                return Move::Hint(partner, clue);
            }
        }
    }

    #[inline]
    fn apply(&self, table: &mut Table, deck: &mut Deck<Card>, seat: Seat, chosen: Move) {
        table.last_turns -= u8::from(table.stock == 0);
        table.just_hinted[seat.index()] = 0;
        table.to_move = self.after(seat, 1);
        match chosen {
            Move::Play(position) | Move::Discard(position) => {
                Hanabi::lay(table, deck, seat, position, matches!(chosen, Move::Play(_)));
            }
            Move::Hint(partner, clue) => {
                let (faces, playable) = (clue.faces(), table.playable());
                let touched = deck.hint(Pile::Outward(partner), |card| faces.has(card)) as u8;
                conventions::hear(&mut table.hands[partner.index()], clue, touched, playable);
                table.just_hinted[partner.index()] |= touched;
                table.hints -= 1;
            }
        }
    }

    fn payoff(&self, table: &Table, _: Seat) -> f32 {
        f32::from(table.score()) / f32::from(BEST_SCORE)
    }

    #[inline]
    fn policy(&self, table: &Table, sight: &Sight<Card>) -> impl IntoIterator<Item = (Move, f32)> {
        thumb::considered(self, table, sight)
    }

    fn likelihood(&self, table: &Table, sight: &Sight<Card>, chosen: Move) -> f32 {
        thumb::likelihood(self, table, sight, chosen)
    }

    fn notation(&self, chosen: Move) -> String {
        let from_one = |index: u8| u16::from(index) + 1;
        match chosen {
            Move::Play(position) => format!("play {}", from_one(position)),
            Move::Discard(position) => format!("discard {}", from_one(position)),
            Move::Hint(partner, clue) => format!("hint p{} {clue}", from_one(partner.0)),
        }
    }

    fn scene(&self, table: &Table, sight: &Sight<Card>) -> Scene {
        scene::of(self, table, sight)
    }

    fn narrate(&self, news: &News<Self>) -> Option<String> {
        words::narrate(news)
    }

    fn capabilities(&self, can: &mut Capabilities<WithDeck<Self>>) {
        can.scene = Some(picks::answer);
        can.interpret = Some(typing::interpret);
        can.numbering = Some(encoding::NUMBERING);
        can.encoders = encoding::BLOCKS;
        // The search is the better partner for someone who keeps to the conventions, so a phone needs no weights.
        #[cfg(not(target_family = "wasm"))]
        if self.seats == 2 {
            let file = include_bytes!("../trained/two-seats.learned").into();
            can.weights = Some(bluffkit_core::game::ShippedWeights {
                file,
                are_default: false,
                suit_other_options: false,
            });
        }
    }
}
