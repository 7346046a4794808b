//! A room on the relay: one line for all its guests, which is opened again whenever it fails.

use std::collections::{BTreeMap, VecDeque};
use std::time::Duration;

use bluffkit_core::transport::{Event, Peer};

use crate::FRAME_LIMIT;
use crate::line::{GARBLED, Line, Route};
use crate::message::{self, Kind, LEFT, OWN};
use crate::peers::{MOST_CONNECTIONS, Peers};

const RETRY: Duration = Duration::from_millis(500);
const KEEP_ALIVE: Duration = Duration::from_secs(15);
const ECHO_PATIENCE: Duration = Duration::from_secs(3);
/// Guests share the line, so a flood cannot be left unread without holding up the others. A turn
/// reads far ahead instead, and loses each guest's frames beyond its share.
const TURN: usize = 4096;
const SHARE: usize = 128;

pub(crate) struct Host<L> {
    query: String,
    line: Option<L>,
    is_in: bool,
    /// By the relay's numbers, which start again with each line.
    guests: BTreeMap<u32, Peer>,
    /// When to open a line if there is none, or else to send a keep-alive.
    due: Duration,
    /// When the keep-alive was sent, if nothing has been heard since.
    asked: Option<Duration>,
}

impl<L: Line> Host<L> {
    /// Waits until the relay has opened the room.
    pub(crate) fn start(route: &mut impl Route<Line = L>, query: String) -> Result<Self, String> {
        let mut line = route.open(&query);
        while !is_admitted(&mut line)? {
            std::thread::sleep(Duration::from_millis(2));
        }
        let (guests, due) = (BTreeMap::new(), KEEP_ALIVE);
        Ok(Host { query, line: Some(line), is_in: true, guests, due, asked: None })
    }

    pub(crate) fn turn(
        &mut self,
        route: &mut impl Route<Line = L>,
        now: Duration,
        peers: &mut Peers,
        events: &mut VecDeque<Event>,
    ) {
        if self.line.is_none() && now >= self.due {
            self.line = Some(route.open(&self.query));
        }
        if let Err(why) = self.read(peers, events).and_then(|()| self.keep_alive(now)) {
            let guests = std::mem::take(&mut self.guests);
            events.extend(guests.into_values().map(|peer| Event::Closed(peer, why.clone())));
            (self.line, self.is_in, self.asked) = (None, false, None);
            self.due = now.saturating_add(RETRY);
        }
    }

    fn read(&mut self, peers: &mut Peers, events: &mut VecDeque<Event>) -> Result<(), String> {
        let Some(line) = &mut self.line else { return Ok(()) };
        self.is_in = self.is_in || is_admitted(line)?;
        if !self.is_in {
            return Ok(());
        }
        let mut taken = BTreeMap::<Peer, usize>::new();
        for _ in 0..TURN {
            let Some(received) = line.receive()? else { break };
            self.asked = None;
            let (kind, number, payload) = message::parse(&received).ok_or(GARBLED)?;
            match (kind, number, self.guests.get(&number).copied()) {
                (Kind::Close, OWN, _) => return Err(message::reason(payload)),
                (Kind::Open, 1.., None) if self.guests.len() >= MOST_CONNECTIONS => {
                    line.send(message::close(number, "the game is full; ask its host for room"));
                }
                (Kind::Open, 1.., None) => {
                    let peer = peers.next();
                    self.guests.insert(number, peer);
                    events.push_back(Event::Connected { peer, frame_limit: FRAME_LIMIT });
                }
                (Kind::Frame, _, Some(peer)) => {
                    let taken = taken.entry(peer).or_default();
                    *taken += 1;
                    events.extend((*taken <= SHARE).then(|| Event::Frame(peer, payload.into())));
                }
                (Kind::Close, _, Some(peer)) => {
                    self.guests.remove(&number);
                    events.push_back(Event::Closed(peer, message::reason(payload)));
                }
                // An echo, or the last words of a guest that this end has closed.
                _ => {}
            }
        }
        Ok(())
    }

    fn keep_alive(&mut self, now: Duration) -> Result<(), String> {
        let Some(line) = self.line.as_mut().filter(|_| self.is_in) else { return Ok(()) };
        match self.asked {
            Some(asked) if now.saturating_sub(asked) >= ECHO_PATIENCE => {
                return Err("the relay stopped answering; check the network".into());
            }
            None if now >= self.due => {
                line.send(Kind::KeepAlive.message(OWN, &[]));
                (self.asked, self.due) = (Some(now), now.saturating_add(KEEP_ALIVE));
            }
            _ => {}
        }
        Ok(())
    }

    /// The line that reaches a guest, and the guest's number on it.
    pub(crate) fn line_to(&mut self, peer: Peer) -> Option<(&mut L, u32)> {
        let (&number, _) = self.guests.iter().find(|&(_, &guest)| guest == peer)?;
        Some((self.line.as_mut()?, number))
    }

    pub(crate) fn close(&mut self, peer: Peer) {
        if let Some((line, number)) = self.line_to(peer) {
            line.send(message::close(number, LEFT));
            self.guests.remove(&number);
            // A guest is often closed for its silence, which may be this line's fault. Asking at
            // once finds that out in time for the guest's return.
            self.due = Duration::ZERO;
        }
    }

    pub(crate) fn into_line(self) -> Option<L> {
        self.line
    }
}

/// Reads the relay's first message, if it is here.
fn is_admitted(line: &mut impl Line) -> Result<bool, String> {
    let Some(first) = line.receive()? else { return Ok(false) };
    match message::parse(&first) {
        Some((Kind::Open, OWN, _)) => Ok(true),
        Some((Kind::Close, OWN, why)) => Err(message::reason(why)),
        _ => Err(GARBLED.into()),
    }
}
