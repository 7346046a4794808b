//! Why a link gives up.

use crate::VERSION;

/// Why a link cannot go on. Each says what to do.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum LinkError {
    /// No route led to the host; the text is the transports' own.
    #[error("{0}")]
    Unreachable(String),
    /// The other device speaks another version of the protocol.
    #[error(
        "the other device speaks version {0} of the protocol, and this one {VERSION}; update bluffkit on {older}",
        older = if *.0 > VERSION { "this one" } else { "that one" }
    )]
    Version(u8),
    /// What answered is no bluffkit host, or broke the protocol before a game began.
    #[error("what answered does not speak bluffkit's protocol; check the address")]
    Garbage,
    /// This program cannot play the host's game.
    #[error("the host plays `{game}`, but {cause}")]
    Rules {
        /// The game, with its options.
        game: String,
        /// Why not, and what to do.
        cause: String,
    },
    /// The host has all its players.
    #[error("that host has all its players; try again when their game is over")]
    Full,
    /// The host's person did not confirm the code.
    #[error("the host declined; if the two codes differed, someone may be in between")]
    Declined,
    /// The host left for good before the game began.
    #[error("the host has closed the table")]
    Closed,
    /// The host went away before the game began.
    #[error("the host went away before the game began; join again")]
    Gone,
    /// A third device that refereed sent nonsense, or left.
    #[error("the referee {0}, so the game has no result")]
    Referee(String),
    /// The game is for one.
    #[error("`{0}` has one seat, so there is no one to play against")]
    Solitaire(String),
    /// The seats that the host has chosen do not make a table.
    #[error("a table needs {0}")]
    Seating(&'static str),
    /// The game with its options is more than a greeting holds.
    #[error("the game's rules and options are over 256 KB, which is too much to send to a guest")]
    TooLarge,
    /// The journal cannot be read.
    #[error("the saved game cannot be read: {0}")]
    Journal(String),
    /// The journal could not be stored. Nothing was sent, and the next poll tries again.
    #[error("{0}")]
    Storage(String),
}
