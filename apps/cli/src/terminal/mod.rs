//! The full-screen interface. It draws scenes, and knows no game's rules.

mod board;
mod cover;
mod cursor;
mod form;
mod keys;
mod layout;
mod live;
mod page;
mod palette;
mod piles;
mod play;
mod review;
mod screen;
mod seating;
mod walls;
mod zones;

use std::io::{IsTerminal, stdin, stdout};

pub(crate) use form::{Choice, Field, choose};
pub(crate) use play::{Playable, play};
pub(crate) use review::{After, review};
pub(crate) use screen::Screen;

/// Whether there is a terminal that can be drawn on.
pub(crate) fn is_available() -> bool {
    stdin().is_terminal()
        && stdout().is_terminal()
        && std::env::var("TERM").as_deref() != Ok("dumb")
}
