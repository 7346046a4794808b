//! What an end needs of the way to its relay, be that a socket or a call within the program.

use crate::code::Code;

pub(crate) const GARBLED: &str =
    "the relay sent something unreadable; check that it runs the same version of bluffkit";

/// One connection to a relay.
pub(crate) trait Line {
    /// Queues a message, or loses it if the relay is too far behind.
    fn send(&mut self, message: Vec<u8>);
    /// The next message if it is here, or why there will be no more. The first one comes within a
    /// few seconds, or else the line fails.
    fn receive(&mut self) -> Result<Option<Vec<u8>>, String>;
    /// Takes a step in closing, and says whether everything queued has got out.
    fn finish(&mut self) -> bool;
}

/// A way to open lines.
pub(crate) trait Route {
    type Line: Line;

    /// Starts a line to the end's own relay.
    fn open(&mut self, query: &str) -> Self::Line;
    /// Starts a line to the room at an address, or says why the text is not an address.
    fn join(&mut self, address: &str) -> Result<Self::Line, String>;
    /// The address of a room on the end's own relay.
    fn address(&self, code: Code) -> String;
}
