//! Hands, piles and rows of tokens, off the board.

use serde::{Deserialize, Serialize};

use super::{Place, Scene, Spot, Token};
use crate::Seat;

/// A group of tokens, such as a hand of cards. Each lies on a [`Place`] of its own, and so can be
/// picked and marked like any other. The front end decides where those places go.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Zone {
    /// What it is called.
    pub title: String,
    /// How its tokens lie.
    pub arrangement: Arrangement,
    /// The seat that it lies in front of. With none it is in the middle of the table.
    #[serde(default)]
    pub seat: Option<Seat>,
    /// A few words beside the title, such as "3 tricks".
    #[serde(default)]
    pub note: String,
}

/// How a [`Zone`]'s tokens lie.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Arrangement {
    /// Overlapping, with the edge of each in sight.
    Fan,
    /// Side by side, each with its caption.
    Row,
    /// On each other. Only the last can be seen or picked, and they are counted.
    Stack,
    /// A row that must be read and picked from wherever it lies, such as an open hand. It gets
    /// more room, and at most two lie side by side.
    Spread,
}

/// A token on its way into a [`Zone`].
#[derive(Clone, Debug, PartialEq)]
pub struct Item {
    pub(crate) name: String,
    pub(crate) art: String,
    pub(crate) caption: String,
    pub(crate) id: Option<u32>,
}

impl Zone {
    /// A zone in the middle of the table.
    pub fn new(title: &str, arrangement: Arrangement) -> Zone {
        Zone { title: title.into(), arrangement, seat: None, note: String::new() }
    }

    /// The same in front of a seat.
    pub fn of(self, seat: Seat) -> Zone {
        Zone { seat: Some(seat), ..self }
    }
}

impl Item {
    /// A token with this [`Art`](super::Art). In a game that is written the short way, picking it
    /// stands for the moves whose notation has its name as a word.
    pub fn new(name: &str, art: &str) -> Item {
        Item { name: name.into(), art: art.into(), caption: String::new(), id: None }
    }

    /// The same with a word under it, such as who played it.
    pub fn with_caption(self, caption: &str) -> Item {
        Item { caption: caption.into(), ..self }
    }

    /// The same with an id below 65,536, by which it is followed from zone to zone.
    pub fn with_id(self, id: u16) -> Item {
        Item { id: Some(id.into()), ..self }
    }
}

impl Scene {
    /// Adds a zone, with a place and a token for each item.
    pub fn add_zone(
        &mut self,
        zone: Zone,
        items: impl IntoIterator<Item = impl Into<Item>>,
    ) -> &mut Zone {
        /// The ids of a board's tokens are taken to be below this.
        const FIRST_ID: u32 = 1 << 30;
        let index = self.zones.len() as u16;
        for (nth, item) in (0..).zip(items) {
            let Item { name, art, caption, id } = item.into();
            let mut id = FIRST_ID + id.unwrap_or((u32::from(index) + 1) << 20 | nth);
            // Two decks have two of each card.
            while self.tokens.iter().any(|token| token.id == id) {
                id += 1 << 16;
            }
            self.tokens.push(Token::new(id, Spot::Place(self.places.len() as u16), art));
            self.places.push(Place { zone: Some(index), caption, ..Place::new(name, 0, 0) });
        }
        self.zones.push(zone);
        &mut self.zones[usize::from(index)]
    }

    /// The places of a zone, in order, each with its index.
    pub fn places_in(&self, zone: u16) -> impl DoubleEndedIterator<Item = (u16, &Place)> + Clone {
        let indexed = self.places.iter().enumerate().map(|(index, place)| (index as u16, place));
        indexed.filter(move |(_, place)| place.zone == Some(zone))
    }

    /// The zones' indices as they are read from the top of a screen: the other seats' round the
    /// table from the viewer's left, then the middle's, and then the viewer's.
    pub fn zones_in_order(&self) -> Vec<u16> {
        let viewer = self.viewer.unwrap_or(Seat(0));
        let mut order = Vec::from_iter(0..self.zones.len() as u16);
        order.sort_by_key(|&zone| match self.zones[usize::from(zone)].seat {
            Some(seat) if seat == viewer => (2, 0),
            Some(seat) => (0, seat.0.wrapping_sub(viewer.0)),
            None => (1, 0),
        });
        order
    }
}
