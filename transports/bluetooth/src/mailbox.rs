//! The bounded queues between the caller's thread and the worker's.

use std::collections::{BTreeMap, VecDeque};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use bluffkit_core::transport::{Event, Peer, TransportError};
use tokio::sync::{mpsc, watch};

use crate::error::BluetoothError;

/// Frames and finds are dropped while this many events are unread.
const INBOX: usize = 1024;
/// Frames that wait to go out on one connection.
const OUTBOX: usize = 256;
const CONNECTIONS: usize = 16;
/// How long queued frames have to go out once their connection is closed.
const LINGER: Duration = Duration::from_secs(1);

#[derive(Clone, Default)]
pub(crate) struct Mailbox(Arc<Mutex<State>>);

#[derive(Default)]
struct State {
    last_peer: u32,
    events: VecDeque<Event>,
    entries: BTreeMap<Peer, Entry>,
    /// Scans last while this does.
    scan: Option<watch::Sender<()>>,
}

/// The caller's side of a connection. Dropping it tells the worker to end the connection.
struct Entry {
    /// Known once the connection is open.
    frame_limit: Option<usize>,
    frames: mpsc::Sender<Vec<u8>>,
    _cancel_on_drop: watch::Sender<()>,
}

impl Mailbox {
    fn state(&self) -> MutexGuard<'_, State> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Starts a connection that is not open yet.
    pub(crate) fn begin(&self) -> Result<(Connection, Outbox), BluetoothError> {
        let mut state = self.state();
        // Openings and endings are never dropped, so they are bounded here.
        if state.entries.len() >= CONNECTIONS || state.events.len() >= 2 * INBOX {
            return Err(BluetoothError::Crowded);
        }
        state.last_peer = state.last_peer.wrapping_add(1);
        let peer = Peer(state.last_peer);
        let (frames, outbox) = mpsc::channel(OUTBOX);
        let (_cancel_on_drop, cancellation) = watch::channel(());
        state.entries.insert(peer, Entry { frame_limit: None, frames, _cancel_on_drop });
        Ok((
            Connection { peer, mailbox: self.clone(), cancellation: Cancellation(cancellation) },
            outbox,
        ))
    }

    /// Starts a scan, in place of any other.
    pub(crate) fn begin_scan(&self) -> Cancellation {
        let (scan, cancellation) = watch::channel(());
        self.state().scan = Some(scan);
        Cancellation(cancellation)
    }

    /// Reports a listener, and says whether there was room to.
    pub(crate) fn found(&self, address: String, name: String) -> bool {
        self.state().offer(Event::Found { address, name })
    }

    pub(crate) fn send(&self, peer: Peer, frame: &[u8]) -> Result<(), TransportError> {
        let state = self.state();
        let entry = state.entries.get(&peer).ok_or(TransportError::Closed)?;
        let limit = entry.frame_limit.ok_or(TransportError::Closed)?;
        if frame.len() > limit {
            return Err(TransportError::TooLong { length: frame.len(), limit });
        }
        // BlueZ can take an empty frame for the end of the subscription.
        if !frame.is_empty() {
            // Frames may be lost, and one that finds the queue full is.
            let _ = entry.frames.try_send(frame.to_vec());
        }
        Ok(())
    }

    pub(crate) fn close(&self, peer: Peer) {
        self.state().entries.remove(&peer);
    }

    pub(crate) fn close_all(&self) {
        let mut state = self.state();
        state.entries.clear();
        state.scan = None;
    }

    pub(crate) fn poll(&self) -> Option<Event> {
        self.state().events.pop_front()
    }
}

impl State {
    fn offer(&mut self, event: Event) -> bool {
        let has_room = self.events.len() < INBOX;
        if has_room {
            self.events.push_back(event);
        }
        has_room
    }
}

/// The frames to send. After a close it gives those that were queued, and then `None`.
pub(crate) type Outbox = mpsc::Receiver<Vec<u8>>;

/// Tells the worker when the caller has given up a scan or a connection.
pub(crate) struct Cancellation(watch::Receiver<()>);

impl Cancellation {
    pub(crate) async fn cancelled(&self) {
        // Nothing is ever sent, so this returns only when the sender is dropped.
        let _ = self.0.clone().changed().await;
    }
}

/// The worker's side of a connection. It reports nothing once the caller has closed it.
pub(crate) struct Connection {
    pub(crate) peer: Peer,
    pub(crate) cancellation: Cancellation,
    mailbox: Mailbox,
}

impl Connection {
    pub(crate) fn open(&self, frame_limit: usize) {
        let mut state = self.mailbox.state();
        if let Some(entry) = state.entries.get_mut(&self.peer) {
            entry.frame_limit = Some(frame_limit);
            state.events.push_back(Event::Connected { peer: self.peer, frame_limit });
            // A scan would take radio time from the connection.
            state.scan = None;
        }
    }

    pub(crate) fn deliver(&self, frame: Vec<u8>) {
        let mut state = self.mailbox.state();
        let fits = (1..=crate::gatt::LONGEST_FRAME).contains(&frame.len());
        if fits && state.entries.contains_key(&self.peer) {
            state.offer(Event::Frame(self.peer, frame));
        }
    }

    /// Returns when the caller has closed the connection and queued frames have had their time.
    pub(crate) async fn overdue(&self) {
        self.cancellation.cancelled().await;
        tokio::time::sleep(LINGER).await;
    }

    pub(crate) fn end(&self, why: &BluetoothError) {
        let mut state = self.mailbox.state();
        if state.entries.remove(&self.peer).is_some() {
            state.events.push_back(Event::Closed(self.peer, why.to_string()));
        }
    }
}

impl Drop for Connection {
    /// The caller hears of the end however the task that carried it stopped.
    fn drop(&mut self) {
        self.end(&BluetoothError::Lost);
    }
}

#[cfg(test)]
mod tests {
    use std::iter::from_fn;

    use super::*;

    #[test]
    fn only_an_open_connection_takes_frames_and_only_within_its_limit() {
        let mailbox = Mailbox::default();
        let (connection, mut outbox) = mailbox.begin().unwrap();
        let peer = connection.peer;
        assert_eq!(mailbox.send(peer, b"early"), Err(TransportError::Closed));
        connection.open(20);
        assert_eq!(mailbox.send(peer, &[1; 20]), Ok(()));
        let too_long = TransportError::TooLong { length: 21, limit: 20 };
        assert_eq!(mailbox.send(peer, &[2; 21]), Err(too_long));
        mailbox.close(peer);
        assert_eq!(mailbox.send(peer, b"late"), Err(TransportError::Closed));
        assert_eq!(from_fn(|| outbox.try_recv().ok()).collect::<Vec<_>>(), [[1; 20]]);
    }

    #[test]
    fn a_flood_loses_frames_but_not_the_ending() {
        let mailbox = Mailbox::default();
        let (connection, outbox) = mailbox.begin().unwrap();
        connection.open(20);
        for _ in 0..10 * INBOX {
            connection.deliver(vec![1]);
            mailbox.send(connection.peer, &[1]).unwrap();
        }
        drop(connection);
        let events: Vec<Event> = from_fn(|| mailbox.poll()).collect();
        assert_eq!((outbox.len(), events.len()), (OUTBOX, INBOX + 1));
        assert!(matches!(events.last(), Some(Event::Closed(..))));
    }

    #[test]
    fn connections_are_refused_while_their_endings_go_unread() {
        let mailbox = Mailbox::default();
        assert!((0..10 * INBOX).any(|_| mailbox.begin().is_err()));
        mailbox.poll();
        assert!(mailbox.begin().is_ok());
    }
}
