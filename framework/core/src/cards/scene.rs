//! Cards in a scene. The game's [`Info`](crate::game::Info) must have their [art](super::art).

use super::{BACK, Card, Trick};
use crate::Seat;
use crate::scene::{Arrangement, Item, Scene, Zone};

impl From<Card> for Item {
    fn from(card: Card) -> Item {
        let name = format!("{card:?}");
        Item { id: Some(card.0.into()), ..Item::new(&name, &name) }
    }
}

impl Scene {
    /// Adds a fan of cards, face up, in front of a seat.
    pub fn add_hand(
        &mut self,
        seat: Seat,
        title: &str,
        cards: impl IntoIterator<Item = Card>,
    ) -> &mut Zone {
        self.add_zone(Zone::new(title, Arrangement::Fan).of(seat), cards)
    }

    /// The same, face down.
    pub fn add_hidden_hand(&mut self, seat: Seat, title: &str, count: usize) -> &mut Zone {
        self.add_zone(Zone::new(title, Arrangement::Fan).of(seat), vec![Item::new("", BACK); count])
    }

    /// Adds a pile of face-down cards in the middle of the table.
    pub fn add_stock(&mut self, title: &str, count: usize) -> &mut Zone {
        self.add_zone(Zone::new(title, Arrangement::Stack), vec![Item::new("", BACK); count])
    }

    /// Adds a trick in the middle of the table, with the name of the seat that played each card.
    pub fn add_trick(&mut self, title: &str, trick: &Trick, names: &[&str]) -> &mut Zone {
        let captioned = |(seat, card): (Seat, Card)| {
            Item::from(card).with_caption(names.get(seat.index()).copied().unwrap_or_default())
        };
        self.add_zone(Zone::new(title, Arrangement::Row), trick.plays().map(captioned))
    }
}
