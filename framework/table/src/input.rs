//! What a front end sends for a person.

use bluffkit_core::scene::Pick;

/// Something that a person does.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Input {
    /// Picks a place or a button.
    Pick(Pick),
    /// Takes back the picks made so far.
    Cancel,
    /// Types an action.
    Text(String),
    /// Asks for any legal action.
    Random,
    /// Gives up.
    Resign,
    /// Puts a marker of some kind on a place, or none. Like the next two, it needs no turn.
    Mark(u16, Option<u16>),
    /// Takes away all their markers.
    Unmark,
    /// Types `mark KIND PLACE...`, `unmark PLACE...` or `unmark all`.
    Note(String),
}
