//! The open connections of every transport, and how long each may last.

use std::time::Duration;

use bluffkit_core::text::harmless;
use bluffkit_core::transport::{Event, Peer, TransportError};
use bluffkit_core::{Transport, Wire};

use crate::Route;
use crate::channel::Channel;
use crate::journal::Tie;
use crate::message::{CloseReason, Signal};
use crate::secrets::Key;

/// A connection that has carried nothing for this long is closed.
pub(crate) const SILENCE: Duration = Duration::from_secs(4);
/// How long a connection may take to open, and then to get as far as the code.
const GREETING: Duration = Duration::from_secs(30);
/// How long the two people have to confirm it.
const CONFIRMING: Duration = Duration::from_secs(300);
/// How long last words are given to arrive.
const CLOSING: Duration = Duration::from_secs(2);
/// The most connections from strangers; the oldest makes way for a new one.
const STRANGERS: usize = 8;
/// The most frames that a stranger may send.
const STRANGE_FRAMES: u32 = 2000;
/// The most events taken from one transport in one poll, so that a flood cannot stop the game.
const EVENTS: usize = 512;

/// A transport, with the name that it has in the registry.
pub struct NamedTransport<T: ?Sized = dyn Transport> {
    /// The name.
    pub name: String,
    /// The transport.
    pub transport: Box<T>,
}

pub(crate) struct Connection {
    /// Its transport, as an index.
    pub(crate) transport_index: usize,
    pub(crate) peer: Peer,
    /// What a guest called.
    pub(crate) route: Option<Route>,
    pub(crate) channel: Channel,
    pub(crate) phase: Phase,
    /// When the phase began, and when a frame last came.
    since: Duration,
    heard_at: Duration,
    frames: u32,
    /// The roster that a host last sent on it, if any.
    pub(crate) roster: Vec<u8>,
    /// Why it is over, once it is.
    pub(crate) end: Option<String>,
}

pub(crate) enum Phase {
    /// A guest waits for its transport.
    Dialling,
    /// Nothing has been said.
    Opened,
    /// A guest waits for the host's half of the handshake, and then for its greeting.
    Calling,
    Ungreeted,
    /// The host waits for the guest's nonce, with its own.
    Greeted(Key),
    /// The guest waits for the host's nonce, with its own and the host's hash.
    Introduced(Key, Key),
    Confirming(Candidate),
    /// A returning guest has yet to show that its call was no replay.
    Proving(usize),
    /// It carries a tie. Once the other end has said so, `next` is the message that it needs.
    Tied {
        tie: usize,
        next: Option<usize>,
    },
    Closing,
}

/// A device whose code is on the screen.
pub(crate) struct Candidate {
    pub(crate) tie: Tie,
    pub(crate) code: String,
    /// Whether the person here has confirmed it, and the person there.
    pub(crate) here: bool,
    pub(crate) there: bool,
}

impl Connection {
    pub(crate) fn new(
        transport_index: usize,
        peer: Peer,
        route: Option<Route>,
        now: Duration,
    ) -> Connection {
        let (channel, phase) = (Channel::new(0), Phase::Dialling);
        Connection {
            transport_index,
            peer,
            route,
            channel,
            phase,
            since: now,
            heard_at: now,
            frames: 0,
            roster: Vec::new(),
            end: None,
        }
    }

    pub(crate) fn send(&mut self, signal: &Signal) {
        self.channel.send(&signal.to_wire());
    }

    pub(crate) fn enter(&mut self, phase: Phase, now: Duration) {
        (self.phase, self.since) = (phase, now);
    }

    pub(crate) fn tie(&self) -> Option<usize> {
        if let Phase::Tied { tie, .. } = self.phase { Some(tie) } else { None }
    }

    pub(crate) fn is_live(&self) -> bool {
        self.end.is_none() && !matches!(self.phase, Phase::Closing)
    }

    /// Closes it, once the other end has heard why.
    pub(crate) fn close(&mut self, reason: CloseReason, now: Duration) {
        if self.is_live() {
            if self.channel.is_secure() {
                self.send(&Signal::Bye(reason));
            }
            self.enter(Phase::Closing, now);
        }
    }

    pub(crate) fn cut(&mut self, why: &str) {
        self.end.get_or_insert_with(|| why.into());
    }

    fn take(&mut self, frame: &[u8], now: Duration) {
        let (is_sound, is_tied) =
            (self.channel.line.take(frame, now).is_some(), self.tie().is_some());
        // A greeting may be long, and has limits of its own.
        let is_greeting = match self.phase {
            Phase::Greeted(_) => !self.channel.line.is_drained(),
            _ => matches!(self.phase, Phase::Ungreeted),
        };
        self.frames = self.frames.saturating_add((!is_greeting).into());
        if is_sound {
            self.heard_at = now;
        }
        if !is_tied && (!is_sound || self.frames > STRANGE_FRAMES) {
            self.cut("what answered does not speak bluffkit's protocol; check the address");
        }
    }

    fn watch(&mut self, now: Duration) {
        let (limit, may_be_silent) = match self.phase {
            Phase::Dialling => (GREETING, true),
            Phase::Confirming(Candidate { here: true, there: true, .. }) | Phase::Tied { .. } => {
                (Duration::MAX, false)
            }
            Phase::Confirming(_) => (CONFIRMING, false),
            Phase::Closing if self.channel.line.is_drained() => (Duration::ZERO, false),
            Phase::Closing => (CLOSING, false),
            _ => (GREETING, false),
        };
        if now.saturating_sub(self.since) >= limit {
            self.cut("the other device took too long to answer");
        } else if !may_be_silent && now.saturating_sub(self.heard_at) > SILENCE {
            self.cut("the other device has gone silent");
        }
    }
}

#[derive(Default)]
pub(crate) struct ConnectionPool {
    pub(crate) connections: Vec<Connection>,
    /// The bytes of all the frames that have been sent.
    pub(crate) bytes_sent: u64,
}

impl ConnectionPool {
    /// Takes in the transports' events, and returns the listeners that they have found, by name.
    pub(crate) fn receive<T: Transport + ?Sized>(
        &mut self,
        transports: &mut [NamedTransport<T>],
        is_host: bool,
        now: Duration,
    ) -> Vec<(String, Route)> {
        let mut found = Vec::new();
        for (transport_index, NamedTransport { name: by, transport }) in
            transports.iter_mut().enumerate()
        {
            for _ in 0..EVENTS {
                match transport.poll(now) {
                    None => break,
                    Some(Event::Found { address, name }) => {
                        found.push((name, Route { transport: by.clone(), address }));
                    }
                    Some(Event::Connected { peer, frame_limit }) => {
                        if is_host && self.find(transport_index, peer).is_none() {
                            self.admit(Connection::new(transport_index, peer, None, now));
                        }
                        match self.find(transport_index, peer) {
                            Some(connection) if matches!(connection.phase, Phase::Dialling) => {
                                (connection.channel, connection.heard_at) =
                                    (Channel::new(frame_limit), now);
                                connection.enter(Phase::Opened, now);
                            }
                            Some(_) => {}
                            None => transport.close(peer),
                        }
                    }
                    Some(Event::Frame(peer, frame)) => {
                        self.find(transport_index, peer)
                            .into_iter()
                            .for_each(|connection| connection.take(&frame, now));
                    }
                    Some(Event::Closed(peer, why)) => {
                        self.find(transport_index, peer)
                            .into_iter()
                            .for_each(|connection| connection.cut(&harmless(&why, 300)));
                    }
                    Some(_) => {}
                }
            }
        }
        self.connections.iter_mut().for_each(|connection| connection.watch(now));
        found
    }

    fn find(&mut self, transport_index: usize, peer: Peer) -> Option<&mut Connection> {
        self.connections.iter_mut().find(|connection| {
            (connection.transport_index, connection.peer) == (transport_index, peer)
                && connection.end.is_none()
        })
    }

    fn admit(&mut self, new: Connection) {
        let is_strange = |connection: &&mut Connection| {
            connection.end.is_none()
                && !matches!(
                    connection.phase,
                    Phase::Tied { .. } | Phase::Confirming(_) | Phase::Proving(_)
                )
        };
        if let Some(oldest) = self.connections.iter_mut().filter(is_strange).nth_back(STRANGERS - 1)
        {
            oldest.cut("too many devices called at once");
        }
        self.connections.push(new);
    }

    /// Sends the frames that are due, and closes the connections that are over.
    pub(crate) fn transmit<T: Transport + ?Sized>(
        &mut self,
        transports: &mut [NamedTransport<T>],
        now: Duration,
    ) {
        self.connections.retain_mut(|connection| {
            let transport = &mut transports[connection.transport_index].transport;
            let is_open = !matches!(connection.phase, Phase::Dialling);
            // One that is over still acknowledges the last words that it was sent.
            for frame in if is_open { connection.channel.line.frames(now) } else { Vec::new() } {
                self.bytes_sent += frame.len() as u64;
                // Any other refusal is a loss, which the line makes up for.
                if transport.send(connection.peer, &frame) == Err(TransportError::Closed) {
                    break;
                }
            }
            connection.end.iter().for_each(|_| transport.close(connection.peer));
            connection.end.is_none()
        });
    }
}
