//! What passes between the relay and a socket.

use bluffkit_core::text::harmless;

use crate::FRAME_LIMIT;

/// The peer that stands for the socket itself.
pub(crate) const OWN: u32 = 0;
pub(crate) const HEADER: usize = 5;
/// In characters.
const REASON_LIMIT: usize = 200;
pub(crate) const LEFT: &str = "the other end closed the connection";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    Open = 0,
    Frame = 1,
    Close = 2,
    KeepAlive = 3,
}

impl Kind {
    pub(crate) fn message(self, peer: u32, payload: &[u8]) -> Vec<u8> {
        [&[self as u8][..], &peer.to_be_bytes(), payload].concat()
    }
}

pub(crate) fn close(peer: u32, why: &str) -> Vec<u8> {
    Kind::Close.message(peer, why.as_bytes())
}

/// A message's kind, peer and payload, unless it is malformed or too long.
pub(crate) fn parse(message: &[u8]) -> Option<(Kind, u32, &[u8])> {
    let (&[kind, peer @ ..], payload) = message.split_first_chunk::<HEADER>()?;
    let kind = *[Kind::Open, Kind::Frame, Kind::Close, Kind::KeepAlive].get(usize::from(kind))?;
    (payload.len() <= FRAME_LIMIT).then_some((kind, u32::from_be_bytes(peer), payload))
}

/// The payload of a close as one short line, since a stranger wrote it and a terminal shows it.
pub(crate) fn reason(payload: &[u8]) -> String {
    if payload.is_empty() {
        return LEFT.into();
    }
    harmless(&String::from_utf8_lossy(payload), REASON_LIMIT)
}
