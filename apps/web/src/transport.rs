//! The page's transports, which only its own thread can run, as one [`Transport`] in the worker.
//!
//! An order or an event is a kind, a peer in four bytes, and a payload. The worker passes orders on
//! only after it has stored the request's changes.

use std::collections::VecDeque;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use bluffkit_core::records::RecordId;
use bluffkit_core::transport::{Event, Peer, TransportError};
use bluffkit_core::{Seed, Transport};

/// Calls a peer, or says that it is connected.
const OPEN: u8 = 0;
const FRAME: u8 = 1;
const CLOSE: u8 = 2;
const LISTEN: u8 = 3;
const BACKLOG: usize = 2000;

static EVENTS: Mutex<VecDeque<Event>> = Mutex::new(VecDeque::new());

fn events() -> MutexGuard<'static, VecDeque<Event>> {
    EVENTS.lock().unwrap_or_else(PoisonError::into_inner)
}

pub(crate) struct PageTransport {
    seed: Seed,
    calls: u32,
    transmit: fn(&[u8]),
}

/// Queues an event from the page.
pub(crate) fn deliver(bytes: &[u8]) {
    let Some((&[kind, peer @ ..], payload)) = bytes.split_first_chunk::<5>() else { return };
    let (peer, mut events) = (Peer(u32::from_be_bytes(peer)), events());
    let event = match (kind, payload) {
        (OPEN, &[high, low]) => {
            Event::Connected { peer, frame_limit: u16::from_be_bytes([high, low]).into() }
        }
        (FRAME, _) => Event::Frame(peer, payload.into()),
        _ => Event::Closed(peer, String::from_utf8_lossy(payload).into()),
    };
    if events.len() < BACKLOG {
        events.push_back(event);
    }
}

impl PageTransport {
    pub(crate) fn new(seed: Seed, transmit: fn(&[u8])) -> PageTransport {
        events().clear();
        PageTransport { seed, calls: 0, transmit }
    }

    fn order(&self, kind: u8, Peer(peer): Peer, payload: &[u8]) {
        (self.transmit)(&[&[kind][..], &peer.to_be_bytes(), payload].concat());
    }
}

impl Transport for PageTransport {
    /// The page shows the address itself.
    fn listen(&mut self, _: &str) -> Result<String, TransportError> {
        let hex = |index| RecordId::from_bytes(&self.seed.derive("page", index).0.to_le_bytes());
        self.order(LISTEN, Peer(0), &[hex(0).as_str(), hex(1).as_str()].concat().as_bytes()[..32]);
        Ok(String::new())
    }

    fn scan(&mut self) -> Result<(), TransportError> {
        Err(TransportError::Unavailable("a page cannot look for hosts".into()))
    }

    fn connect(&mut self, address: &str) -> Result<Peer, TransportError> {
        self.calls += 1;
        self.order(OPEN, Peer(self.calls), address.as_bytes());
        Ok(Peer(self.calls))
    }

    fn send(&mut self, peer: Peer, frame: &[u8]) -> Result<(), TransportError> {
        self.order(FRAME, peer, frame);
        Ok(())
    }

    fn close(&mut self, peer: Peer) {
        self.order(CLOSE, peer, &[]);
    }

    fn poll(&mut self, _: Duration) -> Option<Event> {
        events().pop_front()
    }
}
