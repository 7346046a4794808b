//! A network's inputs and keys for any game, from what one seat is told and shown.
//!
//! | from | come |
//! |---|---|
//! | the game's own encoding, or else the view's [facts](bluffkit_core::game::Facts), or else the latest long percept | how things stand |
//! | the percepts' facts | the latest few by their age, the first few by their order, and all in one heap |
//! | the legal actions' notation | each action's keys, and an input for each that is open |
//! | the game's advice, if it has a rule of thumb | a key for each action's share of it |
//! | the cards, if random play shows any | what is held, gone and on the table in each suit, and how each card stands to those |
//!
//! Each of those is a *feature*, known by a hash. A [`Survey`] of random games finds which features a
//! game has, and its [`Vocabulary`] numbers them.
//!
//! ```
//! use bluffkit_core::{Registry, Seat};
//! use bluffkit_learn::inputs::{AutoEncoder, Survey};
//!
//! let game = Registry::with(&[bluffkit_toys::register])?.game(&"pig".parse()?)?;
//! let mut encoder = AutoEncoder::new(&game, Survey::of(&game).vocabulary.into());
//! let (memory, mut legal) = (encoder.memory(Seat(0)), Vec::new());
//! game.view(Seat(0)).legal(&mut legal);
//! assert_eq!(encoder.encode(&memory, &legal).actions().count(), legal.len());
//! # Ok::<(), bluffkit_core::PartError>(())
//! ```

mod cards;
mod encoder;
mod first_look;
mod memory;
mod playthrough;
mod secrecy;
mod survey;
mod vocabulary;

pub use encoder::AutoEncoder;
pub use memory::Memory;
pub use playthrough::Playthrough;
pub use survey::Survey;
pub use vocabulary::Vocabulary;
