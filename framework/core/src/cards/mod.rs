//! Playing cards: the standard 52, sets of them, tricks, and their pictures.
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
mod card;
mod scene;
mod set;
mod trick;

pub use art::{BACK, CHIP, art};
pub use card::{Card, NoSuchCard, Rank, Suit};
pub use set::{CardSet, Cards};
pub use trick::Trick;
