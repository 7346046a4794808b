//! How a player is identified from outside.

/// What a player is known by outside the store, as in a server's link.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Credential {
    /// An id from [`Store::id_of`](crate::Store::id_of).
    Id(String),
    /// The name that they had when they were first stored. It needs no row until they play, so a
    /// server's guests cost nothing.
    FirstName(String),
}
