//! The core's public interface.

mod beliefs;
mod decks;
mod records;
