//! What the screen says of the other devices in a game.

/// What a person should know of the other devices.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Presence {
    /// Who can see what.
    pub trust: String,
    /// How the link stands, or who wants a rematch.
    pub status: String,
    /// Whether a device is out of reach.
    pub is_lost: bool,
    /// Whether one has kept the game waiting for so long that it can be claimed.
    pub may_claim: bool,
}
