//! The suites for profilers and transports pass sound ones and catch faulty ones.

use std::time::Duration;

use bluffkit_core::parts::{ProfilerPart, TransportPart};
use bluffkit_core::profiling::{Episode, Evidence, Reader, Reading};
use bluffkit_core::transport::{Event, Peer, TransportError};
use bluffkit_core::{Profiler, Registry, Seed, Transport, Wire, WireError};
use ndarray::Array2;

/// Scores by the number of games that it has learnt.
struct Counter(u32, &'static str);

impl Profiler for Counter {
    fn learn(&mut self, _: &Episode) {
        self.0 += 1;
    }

    fn reader(&mut self) -> Box<dyn Reader> {
        let Counter(games, fault) = *self;
        Box::new(move |evidence: &Evidence| {
            let labels = if fault == "shape" { 2 } else { evidence.labels() };
            let score = if fault == "nan" { 1.0 / games as f32 } else { games as f32 };
            Reading::Scores(Array2::from_elem((evidence.objects(), labels), score))
        })
    }

    fn save(&self) -> Vec<u8> {
        if self.1 == "forgets" { 0 } else { self.0 }.to_wire()
    }

    fn load(&mut self, saved: &[u8]) -> Result<(), WireError> {
        self.0 = if self.1 == "trusts" { saved[0].into() } else { u32::decode(saved)? };
        Ok(())
    }
}

#[test]
fn a_profiler_must_be_finite_general_and_saved_whole() {
    let check = |fault: &'static str| {
        let mut registry = Registry::default();
        let part =
            ProfilerPart::new("counter", "", move |_, _| Ok(Box::new(Counter(0, fault)) as _));
        registry.add_profiler(part).unwrap();
        bluffkit_check::profiler(&registry, &"counter".parse().unwrap(), Seed(1))
    };
    assert!(check("").unwrap().error > 0.4);
    for (fault, cause) in [
        ("nan", "not a finite number"),
        ("shape", "with one object, the profiler's answer does not have the shape"),
        ("forgets", "after saving and loading"),
        ("trusts", "it panicked"),
    ] {
        let failure = check(fault).unwrap_err();
        assert!(failure.cause.contains(cause), "{fault}: {failure}");
    }
}

struct Faulty(Box<dyn Transport>, &'static str);

impl Transport for Faulty {
    fn listen(&mut self, name: &str) -> Result<String, TransportError> {
        self.0.listen(if self.1 == "nameless" { "" } else { name })
    }

    fn scan(&mut self) -> Result<(), TransportError> {
        self.0.scan()
    }

    fn connect(&mut self, address: &str) -> Result<Peer, TransportError> {
        self.0.connect(address)
    }

    fn send(&mut self, peer: Peer, frame: &[u8]) -> Result<(), TransportError> {
        self.0.send(peer, if self.1 == "cuts" { &frame[..frame.len().min(200)] } else { frame })
    }

    fn close(&mut self, peer: Peer) {
        if self.1 != "lingers" {
            self.0.close(peer);
        }
    }

    fn poll(&mut self, now: Duration) -> Option<Event> {
        self.0.poll(now)
    }
}

#[test]
fn a_transport_may_lose_frames_but_not_damage_them() {
    let check = |fault: &'static str| {
        let inner = Registry::with(&[bluffkit_memory::register]).unwrap();
        let part = TransportPart::new("faulty", "", move |_, &seed| {
            let lossy = "memory(loss: 0.5, repeat: 0.3, delay_ms: 200)".parse()?;
            Ok(Box::new(Faulty(inner.transport(&lossy, seed)?, fault)) as _)
        });
        let (mut registry, mut now) = (Registry::default(), Duration::ZERO);
        registry.add_transport(part).unwrap();
        bluffkit_check::transport(&registry, &"faulty".parse().unwrap(), Seed(1), &mut || {
            now += Duration::from_millis(10);
            now
        })
    };
    assert_eq!(check(""), Ok(()));
    for (fault, cause) in [("nameless", "scan"), ("cuts", "whole"), ("lingers", "closing")] {
        assert!(check(fault).unwrap_err().cause.contains(cause), "{fault}");
    }
}
