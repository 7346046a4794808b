//! The transport `memory`, which joins ends within one program and can be as unreliable as the
//! trait allows. It is for testing what runs over a transport.
//!
//! ```
//! use std::time::Duration;
//!
//! use bluffkit_core::transport::Event;
//! use bluffkit_core::{Registry, Seed};
//!
//! let registry = Registry::with(&[bluffkit_memory::register])?;
//! let mut host = registry.transport(&"memory".parse()?, Seed(1))?;
//! let mut guest = registry.transport(&"memory".parse()?, Seed(2))?;
//!
//! let peer = guest.connect(&host.listen("ann")?)?;
//! guest.send(peer, b"boo")?;
//! let events: Vec<Event> = std::iter::from_fn(|| host.poll(Duration::ZERO)).collect();
//! assert!(matches!(&events[..], [Event::Connected { .. }, Event::Frame(_, frame)] if frame == b"boo"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use bluffkit_core::parts::TransportPart;
use bluffkit_core::transport::{Event, Peer, TransportError};
use bluffkit_core::{PartError, Registry, Rng, Transport};

/// Adds the transport. The ends made from one registry can reach each other.
pub fn register(registry: &mut Registry) -> Result<(), PartError> {
    let network = Arc::<Mutex<Network>>::default();
    let about = "Joins two ends within one program, for tests";
    let part = TransportPart::new("memory", about, move |options, seed| {
        let mut end = End {
            network: network.clone(),
            id: 0,
            rng: seed.rng(),
            now: Duration::ZERO,
            loss: options.within("loss", 0.0..=1.0)?,
            repeat: options.within("repeat", 0.0..=1.0)?,
            delay: Duration::from_millis(options.within("delay_ms", 0..=3_600_000)?),
            frame_limit: options.within("frame_limit", 1..=1 << 20)?,
        };
        end.id = lock(&network).next_id();
        Ok(Box::new(end) as _)
    });
    registry.add_transport(
        part.option("loss", "0", "the share of frames that are lost")
            .option("repeat", "0", "the share of frames that arrive twice")
            .option("delay_ms", "0", "each frame takes up to this long, so they can overtake")
            .option("frame_limit", "244", "the longest frame, in bytes"),
    )
}

#[derive(Default)]
struct Network {
    ids: u32,
    listeners: BTreeMap<u32, String>,
    scanners: BTreeSet<u32>,
    /// The two ends of each connection, and its frame limit.
    connections: BTreeMap<Peer, ([u32; 2], usize)>,
    /// Events by the end that they are for, when they are due, and the order of posting.
    mail: BTreeMap<(u32, Duration, u32), Event>,
}

impl Network {
    fn next_id(&mut self) -> u32 {
        self.ids += 1;
        self.ids
    }

    fn post(&mut self, end: u32, due: Duration, event: Event) {
        let order = self.next_id();
        self.mail.insert((end, due, order), event);
    }

    fn other_end(&self, peer: Peer, this_end: u32) -> Option<(u32, usize)> {
        let &([a, b], limit) = self.connections.get(&peer)?;
        [a, b].contains(&this_end).then(|| (a + b - this_end, limit))
    }
}

fn lock(network: &Mutex<Network>) -> MutexGuard<'_, Network> {
    network.lock().unwrap_or_else(PoisonError::into_inner)
}

struct End {
    network: Arc<Mutex<Network>>,
    id: u32,
    rng: Rng,
    now: Duration,
    loss: f64,
    repeat: f64,
    delay: Duration,
    frame_limit: usize,
}

impl Transport for End {
    fn listen(&mut self, name: &str) -> Result<String, TransportError> {
        let mut network = lock(&self.network);
        network.listeners.insert(self.id, name.into());
        for id in network.scanners.clone().into_iter().filter(|&id| id != self.id) {
            let found = Event::Found { address: self.id.to_string(), name: name.into() };
            network.post(id, Duration::ZERO, found);
        }
        Ok(self.id.to_string())
    }

    fn scan(&mut self) -> Result<(), TransportError> {
        let mut network = lock(&self.network);
        network.scanners.insert(self.id);
        for (id, name) in network.listeners.clone().into_iter().filter(|&(id, _)| id != self.id) {
            network.post(self.id, Duration::ZERO, Event::Found { address: id.to_string(), name });
        }
        Ok(())
    }

    fn connect(&mut self, address: &str) -> Result<Peer, TransportError> {
        let mut network = lock(&self.network);
        let (peer, frame_limit) = (Peer(network.next_id()), self.frame_limit);
        match address.parse().ok().filter(|id| network.listeners.contains_key(id)) {
            Some(host) => {
                network.connections.insert(peer, ([self.id, host], frame_limit));
                for end in [self.id, host] {
                    network.post(end, Duration::ZERO, Event::Connected { peer, frame_limit });
                }
            }
            None => {
                let why = format!("no one is listening at `{address}`");
                network.post(self.id, Duration::ZERO, Event::Closed(peer, why));
            }
        }
        Ok(peer)
    }

    fn send(&mut self, peer: Peer, frame: &[u8]) -> Result<(), TransportError> {
        let mut network = lock(&self.network);
        let (other, limit) = network.other_end(peer, self.id).ok_or(TransportError::Closed)?;
        if frame.len() > limit {
            return Err(TransportError::TooLong { length: frame.len(), limit });
        }
        let lost = self.rng.chance(self.loss);
        for _ in 0..if lost { 0 } else { 1 + u8::from(self.rng.chance(self.repeat)) } {
            let due = self.now + self.delay.mul_f64(self.rng.unit());
            network.post(other, due, Event::Frame(peer, frame.to_vec()));
        }
        Ok(())
    }

    fn close(&mut self, peer: Peer) {
        let mut network = lock(&self.network);
        if let Some((other, _)) = network.other_end(peer, self.id) {
            network.connections.remove(&peer);
            let closed = Event::Closed(peer, "the other end closed the connection".into());
            network.post(other, self.now + self.delay, closed);
        }
    }

    fn poll(&mut self, now: Duration) -> Option<Event> {
        self.now = now;
        let mut network = lock(&self.network);
        let due = (self.id, Duration::ZERO, 0)..=(self.id, now, u32::MAX);
        let key = *network.mail.range(due).next()?.0;
        network.mail.remove(&key)
    }
}

impl Drop for End {
    fn drop(&mut self) {
        lock(&self.network).listeners.remove(&self.id);
        lock(&self.network).scanners.remove(&self.id);
        let peers: Vec<Peer> = lock(&self.network).connections.keys().copied().collect();
        peers.into_iter().for_each(|peer| self.close(peer));
    }
}
