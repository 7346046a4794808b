//! Who is in which room, and where their messages go.

use std::collections::BTreeMap;
use std::task::{Poll, Waker};

use super::Limits;
use super::mailbox::Mailbox;
use super::request::{Key, Request};
use crate::code::Code;
use crate::message::{self, Kind, LEFT, OWN};

/// Frames that may wait in a queue, usually and when the relay is over its limit of bytes.
const QUEUE: usize = 128;
const SHORT_QUEUE: usize = 4;
const MALFORMED: &str = "the relay cannot read a message; use the same version as the server";
const TAKEN_OVER: &str = "the host has opened this game again; join again";

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Id(u64);

struct Room {
    key: Key,
    host: Id,
    guests: BTreeMap<u32, Id>,
    last_guest: u32,
}

struct Connection {
    /// Its room and its number there, which is 0 for the host. `None` once it has been closed.
    place: Option<(Code, u32)>,
    mailbox: Mailbox,
    waker: Option<Waker>,
}

pub(super) struct Rooms {
    limits: Limits,
    rooms: BTreeMap<Code, Room>,
    connections: BTreeMap<Id, Connection>,
    last_id: u64,
    /// In all mailboxes.
    bytes: usize,
    to_wake: Vec<Waker>,
}

impl Rooms {
    pub(super) fn new(limits: Limits) -> Rooms {
        let (rooms, connections) = Default::default();
        Rooms { limits, rooms, connections, last_id: 0, bytes: 0, to_wake: Vec::new() }
    }

    pub(super) fn enter(&mut self, request: Request) -> Result<Id, String> {
        // Closed visitors count until they are dropped, since they still hold their messages.
        let places = self.limits.rooms.saturating_mul(self.limits.guests.saturating_add(1));
        if self.connections.len() >= places.saturating_mul(2) {
            return Err("the server is full; try again later".into());
        }
        self.last_id += 1;
        let id = Id(self.last_id);
        let place = match request {
            Request::Host(code, key) => self.host(id, code, key).map(|()| (code, OWN))?,
            Request::Join(code) => (code, self.join(id, code)?),
        };
        let connection =
            Connection { place: Some(place), mailbox: Mailbox::default(), waker: None };
        self.connections.insert(id, connection);
        self.post(id, Kind::Open, OWN, &[]);
        Ok(id)
    }

    fn host(&mut self, id: Id, code: Code, key: Key) -> Result<(), String> {
        match self.rooms.get(&code) {
            Some(room) if room.key.matches(&key) => self.close(room.host, TAKEN_OVER),
            Some(_) => return Err(format!("the code {code} is taken; host a new game")),
            None if self.rooms.len() >= self.limits.rooms => {
                return Err("the server is full; try again later".into());
            }
            None => {}
        }
        self.rooms.insert(code, Room { key, host: id, guests: BTreeMap::new(), last_guest: 0 });
        Ok(())
    }

    fn join(&mut self, id: Id, code: Code) -> Result<u32, String> {
        let room = self.rooms.get_mut(&code).ok_or_else(|| {
            format!("no game has the code {code}; check it, and that its host is still there")
        })?;
        // Guests who come and go leave news for a host that has stopped reading.
        let unread = self.connections.get(&room.host).map_or(0, |host| host.mailbox.senders());
        let has_room = room.guests.len() < self.limits.guests
            && unread <= self.limits.guests.saturating_mul(2);
        let number = (room.last_guest.checked_add(1).filter(|_| has_room))
            .ok_or_else(|| format!("the game {code} is full; try again when someone has left"))?;
        room.last_guest = number;
        room.guests.insert(number, id);
        let host = room.host;
        self.post(host, Kind::Open, number, &[]);
        Ok(number)
    }

    pub(super) fn say(&mut self, id: Id, message: &[u8]) {
        let Some((code, number)) =
            self.connections.get(&id).and_then(|connection| connection.place)
        else {
            return;
        };
        let Some(room) = self.rooms.get(&code) else { return };
        match (message::parse(message), number) {
            (Some((Kind::KeepAlive, OWN, _)), _) => self.post(id, Kind::KeepAlive, OWN, &[]),
            (Some((Kind::Close, OWN, why)), _) => self.close(id, &message::reason(why)),
            (Some((Kind::Frame, OWN, frame)), 1..) => {
                self.post(room.host, Kind::Frame, number, frame);
            }
            (Some((kind @ (Kind::Frame | Kind::Close), peer @ 1.., payload)), OWN) => {
                // The host may not have heard yet that this guest has left.
                let Some(&guest) = room.guests.get(&peer) else { return };
                if kind == Kind::Frame {
                    self.post(guest, Kind::Frame, OWN, payload);
                } else {
                    self.unseat(guest, &message::reason(payload));
                }
            }
            _ => self.close(id, MALFORMED),
        }
    }

    pub(super) fn hear(&mut self, id: Id, waker: &Waker) -> Poll<Option<Vec<u8>>> {
        let Some(connection) = self.connections.get_mut(&id) else { return Poll::Ready(None) };
        let message = connection.mailbox.pop();
        self.bytes -= message.as_ref().map_or(0, Vec::len);
        if message.is_none() && connection.place.is_some() {
            connection.waker = Some(waker.clone());
            return Poll::Pending;
        }
        Poll::Ready(message)
    }

    pub(super) fn leave(&mut self, id: Id) {
        self.close(id, LEFT);
        self.bytes -=
            self.connections.remove(&id).map_or(0, |connection| connection.mailbox.bytes());
    }

    pub(super) fn take_wakers(&mut self) -> Vec<Waker> {
        std::mem::take(&mut self.to_wake)
    }

    /// Ends a connection, and tells those at the other end.
    fn close(&mut self, id: Id, why: &str) {
        let Some((code, number)) = self.unseat(id, why) else { return };
        if number == OWN {
            for guest in self.rooms.remove(&code).into_iter().flat_map(|it| it.guests.into_values())
            {
                self.unseat(guest, why);
            }
        } else if let Some(room) = self.rooms.get(&code) {
            self.post(room.host, Kind::Close, number, why.as_bytes());
        }
    }

    /// Ends a connection, and tells that visitor alone. Gives the place that it had.
    fn unseat(&mut self, id: Id, why: &str) -> Option<(Code, u32)> {
        let (code, number) = self.connections.get_mut(&id)?.place.take()?;
        if let Some(room) = self.rooms.get_mut(&code) {
            room.guests.remove(&number);
        }
        self.post(id, Kind::Close, OWN, why.as_bytes());
        Some((code, number))
    }

    fn post(&mut self, id: Id, kind: Kind, peer: u32, payload: &[u8]) {
        let Some(connection) = self.connections.get_mut(&id) else { return };
        let room = if self.bytes < self.limits.bytes { QUEUE } else { SHORT_QUEUE };
        if matches!(kind, Kind::Open | Kind::Close) || connection.mailbox.waiting_from(peer) < room
        {
            let message = kind.message(peer, payload);
            self.bytes += message.len();
            if (kind, peer) == (Kind::Close, OWN) {
                connection.mailbox.push_last(message);
            } else {
                connection.mailbox.push(peer, message);
            }
            self.to_wake.extend(connection.waker.take());
        }
    }
}
