//! What the screen says of the other devices in a game.

use serde::Serialize;

/// What a person should know of the other devices.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Presence {
    /// Who can see what.
    pub trust: String,
    /// How the link stands, or who wants a pause or a rematch.
    pub status: String,
    /// Whether that only says that all is well.
    pub is_routine: bool,
    /// Who is away, and for how long. It changes every second.
    pub absences: Vec<String>,
    /// Whether a device is out of reach.
    pub is_lost: bool,
    /// Whether one has kept the game waiting for so long that it can be claimed.
    pub may_claim: bool,
    /// Whether a claim would be a win. It is not after a resignation, or if a partner has left.
    pub claim_wins: bool,
    /// The name of the player whose seat may be given to the computer.
    pub replaceable: Option<String>,
    /// How a pause stands.
    pub pause: Pause,
}

/// How a pause stands for one person.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub enum Pause {
    /// No one has asked for one.
    #[default]
    None,
    /// They have, and not everyone has agreed.
    Asked,
    /// Someone else has.
    Offered,
    /// Everyone has.
    Agreed,
}
