//! The relay, with no I/O: a server wraps each of its sockets around a [`Visitor`].
//!
//! A host opens `SERVER/link?host=CODE&key=HEX`, and a guest opens `SERVER/link?join=CODE`. The
//! same key takes a room over from an older socket, and any other is refused. Each message is
//! binary: a kind (one byte), a peer (four bytes, big-endian) and a payload.
//!
//! | kind | payload | with peer 0 | with a peer from 1 up, on a host's socket |
//! |---|---|---|---|
//! | 0 open | none | you are in | a guest has come |
//! | 1 frame | up to 4096 bytes | from or to a guest's host | from or to that guest |
//! | 2 close | a reason, in UTF-8 | the connection is over | that guest has left, or is to leave |
//! | 3 keep-alive | none | the relay echoes it | not allowed |
//!
//! The first message to any socket is open or close, with peer 0. The relay holds the queues
//! itself, one for each sender, because in a queue that was shared one guest could crowd out the
//! others. A full queue loses frames, but never an open or a close.
//!
//! ```
//! use std::task::{Context, Poll, Waker};
//!
//! use bluffkit_websocket::relay::Relay;
//!
//! let relay = Relay::default();
//! let host = relay.enter("host=GH2STS&key=c0ffee").unwrap();
//! let guest = relay.enter("join=gh2sts").unwrap();
//! guest.say(b"\x01\0\0\0\0boo");
//!
//! let mut context = Context::from_waker(Waker::noop());
//! for message in [&b"\0\0\0\0\0"[..], b"\0\0\0\0\x01", b"\x01\0\0\0\x01boo"] {
//!     assert_eq!(host.poll_hear(&mut context), Poll::Ready(Some(message.to_vec())));
//! }
//! ```

mod local;
mod mailbox;
mod request;
mod rooms;

use std::future::poll_fn;
use std::sync::{Arc, Mutex, PoisonError};
use std::task::{Context, Poll, Waker};
use std::time::Duration;

use bluffkit_core::{Seed, Transport};

use self::request::Request;
use self::rooms::{Id, Rooms};
use crate::FRAME_LIMIT;
use crate::end::End;
use crate::message::{self, HEADER, OWN};

/// The longest message, in bytes. A server should read no longer one from a socket.
pub const MESSAGE_LIMIT: usize = HEADER + FRAME_LIMIT;
/// How long a server should keep a socket that says nothing.
pub const SILENCE_LIMIT: Duration = Duration::from_secs(90);

/// How much a relay takes on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Limits {
    /// Rooms at once: 256 by default.
    pub rooms: usize,
    /// Guests in a room: 8 by default.
    pub guests: usize,
    /// Bytes queued in all, beyond which each queue takes 4 frames and not 128: 64 MiB by default.
    pub bytes: usize,
}

impl Default for Limits {
    fn default() -> Limits {
        Limits { rooms: 256, guests: 16, bytes: 64 << 20 }
    }
}

/// The rooms of one server. Clones share them.
#[derive(Clone)]
pub struct Relay(Arc<Mutex<Rooms>>);

impl Default for Relay {
    fn default() -> Relay {
        Relay::new(Limits::default())
    }
}

impl Relay {
    /// A relay with no rooms yet.
    pub fn new(limits: Limits) -> Relay {
        Relay(Arc::new(Mutex::new(Rooms::new(limits))))
    }

    /// Lets a socket in, given what follows the `?` of its URL. The error is the message to send
    /// before closing the socket.
    pub fn enter(&self, query: &str) -> Result<Visitor, Vec<u8>> {
        let id = Request::parse(query).and_then(|request| self.with(|rooms| rooms.enter(request)));
        id.map(|id| Visitor { relay: self.clone(), id }).map_err(|why| message::close(OWN, &why))
    }

    /// An end within this program, which opens no socket. Its `listen` returns a bare code, and
    /// its `connect` takes a bare code or any text that ends in `#join=CODE`.
    pub fn end(&self, seed: Seed) -> impl Transport + Send + use<> {
        End::new(self.clone(), seed)
    }

    fn with<T>(&self, change: impl FnOnce(&mut Rooms) -> T) -> T {
        let mut rooms = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let (result, to_wake) = (change(&mut rooms), rooms.take_wakers());
        // A waker may call straight back into the relay.
        drop(rooms);
        to_wake.into_iter().for_each(Waker::wake);
        result
    }
}

/// A host or a guest of a [`Relay`]. Dropping it leaves, and a host's leaving closes its guests.
pub struct Visitor {
    relay: Relay,
    id: Id,
}

impl Visitor {
    /// Takes a message from the socket. One that breaks the protocol ends this connection.
    pub fn say(&self, message: &[u8]) {
        self.relay.with(|rooms| rooms.say(self.id, message));
    }

    /// The next message for the socket, or `None` when the relay is done with this visitor and
    /// the socket should be closed. It needs no particular runtime, and loses nothing if cancelled.
    pub fn hear(&self) -> impl Future<Output = Option<Vec<u8>>> + Send {
        poll_fn(|context| self.poll_hear(context))
    }

    /// The same as [`Visitor::hear`], for a caller that polls.
    pub fn poll_hear(&self, context: &mut Context<'_>) -> Poll<Option<Vec<u8>>> {
        self.relay.with(|rooms| rooms.hear(self.id, context.waker()))
    }
}

impl Drop for Visitor {
    fn drop(&mut self) {
        self.relay.with(|rooms| rooms.leave(self.id));
    }
}
