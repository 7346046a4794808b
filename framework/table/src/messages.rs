//! What systems send to a table, and hear from it.

use bevy_ecs::prelude::*;
use bluffkit_core::Seat;

use crate::Input;

/// Something that the person in a seat does. Write it before [`TableSet::Input`](crate::TableSet).
#[derive(Message, Clone, Debug)]
pub struct SeatInput {
    /// Whose it is. It is ignored if no person sits there.
    pub seat: Seat,
    /// What they do.
    pub input: Input,
}

/// A person's seat has been told something.
#[derive(Message, Clone, Debug)]
#[non_exhaustive]
pub struct Told {
    /// Which.
    pub seat: Seat,
    /// The new line of its log, if the game has words for it.
    pub line: Option<String>,
}

/// The game has ended, with this payoff for a seat at this table.
#[derive(Message, Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Finished {
    /// Which.
    pub seat: Seat,
    /// From 0 to 1.
    pub payoff: f32,
}
