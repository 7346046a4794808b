//! Card games: [the way to write one](CardGame), the standard 52 cards, sets of them, tricks, and their
//! pictures.
//!
//! ```
//! use bluffkit_core::Seat;
//! use bluffkit_core::cards::{Card, CardSet, Suit, Trick};
//!
//! let hand: CardSet = ["2H", "QH", "AS"].iter().map(|name| name.parse::<Card>()).collect::<Result<_, _>>()?;
//! let mut trick = Trick::new(Seat(3), 4);
//! trick.play("10H".parse()?);
//! assert_eq!(trick.playable(hand), hand.of_suit(Suit::Hearts));
//! trick.play("QH".parse()?);
//! assert_eq!(trick.winner(Some(Suit::Spades)), Seat(0));
//! # Ok::<(), bluffkit_core::cards::NoSuchCard>(())
//! ```

mod art;
mod belief;
mod card;
mod deck;
mod encoding;
mod event;
mod extractor;
mod facts;
mod game;
mod news;
mod pack;
mod pile;
mod presentation;
mod retrace;
mod rules;
mod sampler;
mod scene;
mod set;
mod sight;
mod trick;
mod twin;
mod view;

pub use art::{BACK, CHIP, art};
pub use card::{Card, NoSuchCard, Rank, Suit};
pub use deck::Deck;
pub use encoding::encoder;
pub use game::{CardGame, Face};
pub use news::News;
pub use pile::Pile;
pub use rules::{CardState, WithDeck};
pub use set::{CardSet, Cards};
pub use sight::Sight;
pub use trick::Trick;
pub use view::{CardPercept, CardView};
