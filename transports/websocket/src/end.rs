//! One end of the transport: its room and the connections it asked for, served in rounds.

use std::collections::{BTreeMap, VecDeque};
use std::time::{Duration, Instant};

use bluffkit_core::transport::{Event, Peer, TransportError};
use bluffkit_core::{Seed, Transport};

use crate::FRAME_LIMIT;
use crate::code::Code;
use crate::guest::Guest;
use crate::host::Host;
use crate::line::{Line, Route};
use crate::message::{Kind, OWN};
use crate::peers::{MOST_CONNECTIONS, Peers};

/// How long the queued frames of a closed line have to get out.
const LINGER: Duration = Duration::from_millis(500);
/// After this many events in a row `poll` gives `None` once, so a flood cannot hold its caller.
const LONGEST_RUN: usize = 1024;

pub(crate) struct End<R: Route> {
    route: R,
    seed: Seed,
    peers: Peers,
    host: Option<Host<R::Line>>,
    guests: BTreeMap<Peer, Guest<R::Line>>,
    closing: VecDeque<(R::Line, Instant)>,
    /// What is left of the last round.
    events: VecDeque<Event>,
    run: usize,
}

impl<R: Route> End<R> {
    pub(crate) fn new(route: R, seed: Seed) -> End<R> {
        End {
            route,
            seed,
            peers: Peers::default(),
            host: None,
            guests: BTreeMap::new(),
            closing: VecDeque::new(),
            events: VecDeque::new(),
            run: 0,
        }
    }

    /// Gives each line one turn, which is what makes `poll` fair and bounds `events`.
    fn round(&mut self, now: Duration) {
        self.guests.retain(|&peer, guest| {
            let event = guest.turn(peer);
            let is_open = !matches!(event, Some(Event::Closed(..)));
            self.events.extend(event);
            is_open
        });
        if let Some(host) = &mut self.host {
            host.turn(&mut self.route, now, &mut self.peers, &mut self.events);
        }
        self.linger();
    }

    fn retire(&mut self, mut line: R::Line) {
        if !line.finish() {
            if self.closing.len() == MOST_CONNECTIONS {
                self.closing.pop_front();
            }
            self.closing.push_back((line, Instant::now()));
        }
    }

    fn linger(&mut self) {
        self.closing.retain_mut(|(line, since)| !line.finish() && since.elapsed() < LINGER);
    }
}

impl<R: Route> Transport for End<R> {
    fn listen(&mut self, _name: &str) -> Result<String, TransportError> {
        let code = Code::derive(self.seed);
        if self.host.is_none() {
            let [high, low] = [0, 1].map(|half| self.seed.derive("room key", half).0);
            let host =
                Host::start(&mut self.route, format!("host={code}&key={high:016x}{low:016x}"));
            self.host = Some(host.map_err(TransportError::Unavailable)?);
        }
        Ok(self.route.address(code))
    }

    fn scan(&mut self) -> Result<(), TransportError> {
        let why = "a relay does not list its games; ask the host for the link or the code";
        Err(TransportError::Unavailable(why.into()))
    }

    fn connect(&mut self, address: &str) -> Result<Peer, TransportError> {
        if self.guests.len() >= MOST_CONNECTIONS {
            let why = format!("there are {MOST_CONNECTIONS} connections already; close one first");
            return Err(TransportError::Unavailable(why));
        }
        let line = self.route.join(address.trim()).map_err(TransportError::Unavailable)?;
        let peer = self.peers.next();
        self.guests.insert(peer, Guest { line, is_in: false });
        Ok(peer)
    }

    fn send(&mut self, peer: Peer, frame: &[u8]) -> Result<(), TransportError> {
        let line = match self.guests.get_mut(&peer) {
            Some(guest) => guest.is_in.then_some((&mut guest.line, OWN)),
            None => self.host.as_mut().and_then(|host| host.line_to(peer)),
        };
        let (line, number) = line.ok_or(TransportError::Closed)?;
        if frame.len() > FRAME_LIMIT {
            return Err(TransportError::TooLong { length: frame.len(), limit: FRAME_LIMIT });
        }
        line.send(Kind::Frame.message(number, frame));
        Ok(())
    }

    fn close(&mut self, peer: Peer) {
        self.events.retain(|event| match event {
            Event::Connected { peer: of, .. } | Event::Frame(of, _) | Event::Closed(of, _) => {
                *of != peer
            }
            _ => true,
        });
        if let Some(guest) = self.guests.remove(&peer) {
            self.retire(guest.line);
        } else if let Some(host) = &mut self.host {
            host.close(peer);
        }
    }

    fn poll(&mut self, now: Duration) -> Option<Event> {
        if self.events.is_empty() && self.run < LONGEST_RUN {
            self.round(now);
        }
        let event = self.events.pop_front();
        self.run = if event.is_some() { self.run + 1 } else { 0 };
        event
    }
}

impl<R: Route> Drop for End<R> {
    fn drop(&mut self) {
        let guests = std::mem::take(&mut self.guests).into_values().map(|guest| guest.line);
        for line in guests.chain(self.host.take().and_then(Host::into_line)) {
            self.retire(line);
        }
        while !self.closing.is_empty() {
            std::thread::sleep(Duration::from_millis(2));
            self.linger();
        }
    }
}
