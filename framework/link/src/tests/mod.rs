//! These are inside the crate, since a cheat needs its private parts.

mod absence;
mod cheats;
mod leaving;
mod pairing;
mod pauses;
mod secrecy;
mod storms;
mod tables;

use std::cell::RefCell;
use std::rc::Rc;
use std::time::Duration;

use bluffkit_core::parts::GamePart;
use bluffkit_core::records::{Player, Record};
use bluffkit_core::transport::{Event, Peer, TransportError};
use bluffkit_core::{Action, Registry, Rng, Seed, Transport};
use bluffkit_ghosts::Ghosts;

use crate::secrets::hash;
use crate::{Device, Link, LinkError, NamedTransport, Route, Stage};

const TICK: Duration = Duration::from_millis(50);

fn registry() -> Registry {
    let parts = [
        bluffkit_ghosts::parts::game,
        bluffkit_backgammon::parts::game,
        bluffkit_checkers::register,
        bluffkit_kriegspiel::parts::game,
        attack::register,
        bluffkit_spades::register,
        bluffkit_toys::register,
        bluffkit_memory::register,
        |registry: &mut Registry| {
            let part = GamePart::game("noted", "With a text", Ghosts::read);
            registry.add_game(part.option("max_plies", "300", "").option(
                "note",
                "\"\"",
                "changes nothing",
            ))
        },
    ];
    Registry::with(&parts).unwrap()
}

/// What a test does to one transport, and sees of it.
#[derive(Default)]
struct Wire {
    /// Frames vanish, and nothing says so.
    is_down: bool,
    /// Events to be reported as if they had come.
    injected: Vec<Event>,
    /// Changes the last byte of the next frame that carries a chunk.
    corrupts: bool,
    received: Vec<(Peer, Vec<u8>)>,
}

struct Tapped(Box<dyn Transport>, Rc<RefCell<Wire>>);

impl Transport for Tapped {
    fn listen(&mut self, name: &str) -> Result<String, TransportError> {
        self.0.listen(name)
    }

    fn scan(&mut self) -> Result<(), TransportError> {
        self.0.scan()
    }

    fn connect(&mut self, address: &str) -> Result<Peer, TransportError> {
        self.0.connect(address)
    }

    fn send(&mut self, peer: Peer, frame: &[u8]) -> Result<(), TransportError> {
        if self.1.borrow().is_down { Ok(()) } else { self.0.send(peer, frame) }
    }

    fn close(&mut self, peer: Peer) {
        if !self.1.borrow().is_down {
            self.0.close(peer);
        }
    }

    fn poll(&mut self, now: Duration) -> Option<Event> {
        let mut wire = self.1.borrow_mut();
        let is_down = wire.is_down;
        let mut events = std::iter::from_fn(|| self.0.poll(now));
        let mut event = wire
            .injected
            .pop()
            .or_else(|| events.find(|e| !is_down || !matches!(e, Event::Frame(..))))?;
        if let Event::Frame(peer, frame) = &mut event {
            if frame.len() > 4 && std::mem::take(&mut wire.corrupts) {
                *frame.last_mut().unwrap() ^= 1;
            }
            wire.received.push((*peer, frame.clone()));
        }
        Some(event)
    }
}

/// One device, with a simulated player who confirms every code.
struct Node {
    name: String,
    link: Link,
    transports: Vec<NamedTransport>,
    wires: Vec<Rc<RefCell<Wire>>>,
    stored: Option<Vec<u8>>,
    failure: Option<LinkError>,
    confirms: bool,
    /// Each action that was taken here and stored, in notation.
    played: Vec<String>,
}

/// Devices on simulated links, with a simulated clock.
struct Room {
    registry: Registry,
    /// The options of each transport.
    transports: Vec<String>,
    nodes: Vec<Node>,
    now: Duration,
    rng: Rng,
    substitute: Option<Player>,
}

impl Room {
    fn new(seed: u64, transports: &[&str]) -> Room {
        let transports = transports.iter().map(|options| format!("memory({options})")).collect();
        Room {
            registry: registry(),
            transports,
            nodes: Vec::new(),
            now: Duration::ZERO,
            rng: Seed(seed).rng(),
            substitute: None,
        }
    }

    /// A host and its guests, before anything has been sent.
    fn of(seed: u64, game: &str, transports: &[&str], only_referees: bool) -> Room {
        let mut room = Room::new(seed, transports);
        let game = room.registry.game(&game.parse().unwrap()).unwrap();
        room.add("host", |room, device, transports| {
            Link::host(device, &game, only_referees, room.listen(transports)).unwrap()
        });
        (usize::from(!only_referees)..game.seats())
            .for_each(|at| room.join(&format!("guest {at}")));
        room
    }

    fn listen(&self, transports: &mut [NamedTransport]) -> Vec<Route> {
        let listen = |named: &mut NamedTransport| Route {
            address: named.transport.listen(&format!("host on {}", named.name)).unwrap(),
            transport: named.name.clone(),
        };
        transports.iter_mut().map(listen).collect()
    }

    fn routes(&self) -> Vec<Route> {
        let crate::link::Side::Host(host) = &self.nodes[0].link.side else { panic!("no host") };
        host.routes.clone()
    }

    fn join(&mut self, name: &str) {
        self.add(name, |room, device, _| {
            Link::join(device, &room.registry, room.routes(), Some("host on way 0".into()))
        });
    }

    fn add(&mut self, name: &str, make: impl FnOnce(&Room, Device, &mut [NamedTransport]) -> Link) {
        let wires = Vec::from_iter(self.transports.iter().map(|_| Rc::<RefCell<Wire>>::default()));
        let open = |(at, (spec, wire)): (usize, (&String, &Rc<RefCell<Wire>>))| {
            let inner =
                self.registry.transport(&spec.parse().unwrap(), Seed(self.rng.bits())).unwrap();
            NamedTransport {
                name: format!("way {at}"),
                transport: Box::new(Tapped(inner, wire.clone())) as _,
            }
        };
        let mut transports: Vec<NamedTransport> =
            self.transports.iter().zip(&wires).enumerate().map(open).collect();
        let entropy = hash("test", &[&self.rng.bits().to_be_bytes()]);
        let mut device = Device::new(Player::named(name), entropy, 1000);
        device.substitute = self.substitute.clone();
        let link = make(self, device, &mut transports);
        let (stored, failure, played) = Default::default();
        self.nodes.push(Node {
            name: name.into(),
            link,
            transports,
            wires,
            stored,
            failure,
            confirms: true,
            played,
        });
    }

    /// Kills a device's program, and starts it again with nothing but what it had stored.
    fn restart(&mut self, index: usize) {
        let (name, stored) = (self.nodes[index].name.clone(), self.nodes[index].stored.clone());
        self.add(&name, |room, device, transports| {
            let routes = if index == 0 { room.listen(transports) } else { Vec::new() };
            Link::resume(device, &room.registry, stored.as_ref().unwrap(), routes).unwrap()
        });
        let old = self.nodes.swap_remove(index);
        (self.nodes[index].stored, self.nodes[index].played) = (stored, old.played);
    }

    fn tick(&mut self) {
        self.now += TICK;
        for Node { link, transports, stored, failure, confirms, .. } in &mut self.nodes {
            if let Stage::Confirming { code, .. } = link.stage()
                && *confirms
            {
                link.confirm(&code, true);
            }
            let mut store = |_: &Link, journal| {
                *stored = Some(journal);
                Ok(())
            };
            *failure = link.poll(self.now, transports, &mut store).err();
        }
    }

    /// Ticks until something holds, and returns how long that took.
    fn until(&mut self, is_done: impl Fn(&Room) -> bool) -> Duration {
        let began = self.now;
        while !is_done(self) {
            assert!(self.now - began < Duration::from_secs(600), "it never happened");
            self.tick();
        }
        self.now - began
    }

    fn wait(&mut self, seconds: u64) {
        let end = self.now + Duration::from_secs(seconds);
        self.until(|room| room.now >= end);
    }

    fn seat_all(&mut self) {
        self.until(|room| room.nodes.iter().all(|node| node.link.seated().is_some()));
    }

    /// What a device may do now.
    fn legal(&self, index: usize) -> Vec<Action> {
        let (link, mut actions) = (&self.nodes[index].link, Vec::new());
        if let Some(seated) = link.seated().filter(|seated| seated.has_turn) {
            let mut view = link.terms().unwrap().0.view(seated.seat.unwrap());
            seated.percepts.iter().for_each(|percept| view.observe(percept).unwrap());
            view.legal(&mut actions);
        }
        actions
    }

    /// Each device whose turn it is takes a random action, and then all are polled.
    fn play(&mut self) {
        for index in 0..self.nodes.len() {
            let legal = self.legal(index);
            if let Some(action) = self.rng.pick(&legal) {
                let Node { link, played, .. } = &mut self.nodes[index];
                link.play(action, self.rng.below(20_000) as u32).unwrap();
                played.push(
                    link.terms()
                        .unwrap()
                        .0
                        .name(link.seated().unwrap().seat.unwrap().into(), action),
                );
            }
        }
        self.tick();
    }

    fn record(&self, index: usize) -> Option<&Record> {
        self.nodes[index].link.seated()?.record
    }

    /// Plays until the first so many devices have a record, which must be the same.
    fn finish(&mut self, devices: usize) -> Record {
        let began = self.now;
        while (0..devices).any(|index| self.record(index).is_none()) {
            assert!(self.now - began < Duration::from_secs(3600), "the game never ended");
            self.play();
        }
        let record = self.record(0).unwrap().clone();
        (1..devices).for_each(|index| assert_eq!(self.record(index).unwrap().steps, record.steps));
        record.verify(self.nodes[0].link.terms().unwrap().0).unwrap();
        record
    }

    fn is_up(&self) -> bool {
        let is_up = |node: &Node| node.link.others().iter().all(|other| other.reach.is_ok());
        self.nodes.iter().all(is_up)
    }
}
