//! Whist: thirteen tricks for two partnerships. The last card dealt is shown, and names trumps.

use bluffkit_core::cards::{self, Card, CardGame, CardSet, Deck, News, Pile, Sight, Suit, Trick};
use bluffkit_core::game::{Info, Structure};
use bluffkit_core::scene::Scene;
use bluffkit_core::{PartError, Registry, Seat};

const NAMES: [&str; 4] = ["North", "East", "South", "West"];

#[derive(Clone)]
struct Whist;

#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
struct Table {
    trumps: Option<Suit>,
    trick: Trick,
    last_trick: Trick,
    /// By team: North and South, then East and West.
    won: [u8; 2],
}

impl CardGame for Whist {
    type Card = Card;
    type Table = Table;
    type Move = Card;

    fn info(&self) -> Info {
        let mut info = Info::new("Whist", &NAMES);
        info.rules_text = "Follow suit if you can. You and the seat opposite need 7 tricks.".into();
        info.structure = Some(Structure::zero_sum().with_teams([[0, 2], [1, 3]]));
        info.art = cards::art();
        info
    }

    fn deck(&self) -> impl IntoIterator<Item = Card> {
        CardSet::DECK
    }

    fn start(&self, deck: &mut Deck<Card>) -> Table {
        for (seat, count) in [(0, 13), (1, 13), (2, 13), (3, 12)] {
            deck.deal(Pile::Hand(Seat(seat)), count);
        }
        deck.deal(Pile::FaceUp(0), 1);
        let trick = Trick::new(Seat(0), 4);
        Table { trumps: None, trick, last_trick: trick, won: [0, 0] }
    }

    fn dealt(&self, table: &mut Table, deck: &mut Deck<Card>) {
        table.trumps = Some(deck.pass_at(0, Pile::FaceUp(0), Pile::Hand(Seat(3))).suit());
    }

    fn turn(&self, table: &Table) -> Option<Seat> {
        (table.won[0] + table.won[1] < 13).then(|| table.trick.to_play())
    }

    fn moves(&self, table: &Table, sight: &Sight<Card>) -> impl IntoIterator<Item = Card> {
        table.trick.playable(sight.hand())
    }

    fn apply(&self, table: &mut Table, deck: &mut Deck<Card>, _: Seat, card: Card) {
        deck.play_to_trick(card, &mut table.trick);
        if table.trick.is_complete() {
            let winner = table.trick.winner(table.trumps);
            table.won[winner.index() % 2] += 1;
            table.last_trick = std::mem::replace(&mut table.trick, Trick::new(winner, 4));
        }
    }

    fn payoff(&self, table: &Table, seat: Seat) -> f32 {
        f32::from(table.won[seat.index() % 2] >= 7)
    }

    fn scene(&self, table: &Table, sight: &Sight<Card>) -> Scene {
        let mut scene = sight.hands();
        for (seat, zone) in scene.zones.iter_mut().enumerate() {
            zone.note = format!("{} won", table.won[seat % 2]);
        }
        let trumps = table.trumps.map(|suit| format!("{} are trumps", suit.sign()));
        scene.add_trick("Trick", &table.trick, &NAMES).note = trumps.unwrap_or_default();
        scene.add_trick("Last trick", &table.last_trick, &NAMES);
        scene
    }

    fn narrate(&self, news: &News<Self>) -> Option<String> {
        let winner = news.does(news.after.trick.to_play(), "take");
        let end = (news.before.trick.len() == 3).then(|| format!(" {winner} the trick."));
        Some(news.in_words()? + &end.unwrap_or_default())
    }
}

/// Adds the game.
pub fn register(registry: &mut Registry) -> Result<(), PartError> {
    registry.add_card_game("whist", "Thirteen tricks, in pairs", Whist)
}

#[cfg(feature = "plugin")]
bluffkit_plugin::export!(register);
