//! What every transport must get right, tried between two of its ends.

use std::time::Duration;

use bluffkit_core::transport::{Event, Peer, TransportError};
use bluffkit_core::{Broken, Registry, Seed, Spec, Transport};

use crate::{Checked, Failure, ensure, words};

/// How long anything may take.
const PATIENCE: Duration = Duration::from_secs(5);
const NAME: &str = "Zoë's check";

struct Pair<'a> {
    /// The listener and the caller.
    ends: [Box<dyn Transport>; 2],
    /// What each has reported and has not been asked for.
    events: [Vec<Event>; 2],
    wait: &'a mut dyn FnMut() -> Duration,
}

/// Tests finding, connecting, sending and closing. `wait` pauses briefly, and gives the time.
pub fn transport(
    registry: &Registry,
    spec: &Spec,
    seed: Seed,
    wait: &mut dyn FnMut() -> Duration,
) -> Result<(), Failure> {
    let checked = Broken::catch_all(|| {
        let end = |index| registry.transport(spec, seed.derive("end", index)).map_err(words);
        Pair { ends: [end(0)?, end(1)?], events: Default::default(), wait }.check()
    });
    Ok(checked.flatten()?)
}

impl Pair<'_> {
    fn check(&mut self) -> Checked {
        let address = self.ends[0].listen(NAME).map_err(words)?;
        match self.ends[1].scan() {
            // Not every link can look for listeners.
            Err(TransportError::Unavailable(_)) => {}
            other => {
                other.map_err(words)?;
                let is_it =
                    |event: &Event| matches!(event, Event::Found { name, .. } if name == NAME);
                self.expect(1, "a scan does not find the listener", |_| Ok(()), is_it)?;
            }
        }
        let called = self.ends[1].connect(&address).map_err(words)?;
        let peers = [self.connection(0)?, self.connection(1)?];
        ensure(
            peers[1].0 == called,
            "the connection that opens is not the one that was asked for",
        )?;
        for (from, (peer, limit)) in peers.into_iter().enumerate() {
            let mut sent = Vec::new();
            for length in [1, limit.min(100), limit.min(1 << 20)] {
                let frame: Vec<u8> =
                    (0..length).map(|at| (at * 31 + length + from) as u8).collect();
                sent.push(Event::Frame(peers[1 - from].0, frame.clone()));
                // Frames may be lost, so it is sent until it arrives.
                let send = |ends: &mut [Box<dyn Transport>; 2]| ends[from].send(peer, &frame);
                self.expect(1 - from, "a frame does not arrive whole", send, |e| {
                    Some(e) == sent.last()
                })?;
            }
            let is_sound =
                |event: &Event| !matches!(event, Event::Frame(..)) || sent.contains(event);
            ensure(
                self.events[1 - from].iter().all(is_sound),
                "a frame arrives that was never sent",
            )?;
            let is_refused = limit >= 1 << 20
                || matches!(
                    self.ends[from].send(peer, &vec![0; limit + 1]),
                    Err(TransportError::TooLong { .. })
                );
            ensure(is_refused, "a frame over the limit is not refused as too long")?;
        }
        self.ends[1].close(called);
        let is_closed =
            |event: &Event| matches!(event, Event::Closed(peer, _) if *peer == peers[0].0);
        self.expect(
            0,
            "closing a connection is not reported to the other end",
            |_| Ok(()),
            is_closed,
        )?;
        let refuses =
            |end: usize| self.ends[end].send(peers[end].0, b"late") == Err(TransportError::Closed);
        ensure((0..2).all(refuses), "sending on a closed connection is not refused as closed")
    }

    fn connection(&mut self, end: usize) -> Checked<(Peer, usize)> {
        let is_it = |event: &Event| matches!(event, Event::Connected { .. });
        match self.expect(end, "a connection is not reported to both ends", |_| Ok(()), is_it)? {
            Event::Connected { peer, frame_limit: limit @ 1.. } => Ok((peer, limit)),
            _ => Err("a connection carries no bytes".into()),
        }
    }

    /// Does something again and again, and polls both ends, until one of them has a wanted event.
    fn expect(
        &mut self,
        end: usize,
        cause: &str,
        mut act: impl FnMut(&mut [Box<dyn Transport>; 2]) -> Result<(), TransportError>,
        is_wanted: impl Fn(&Event) -> bool,
    ) -> Checked<Event> {
        let deadline = (self.wait)() + PATIENCE;
        loop {
            act(&mut self.ends).map_err(words)?;
            let now = (self.wait)();
            for (transport, events) in self.ends.iter_mut().zip(&mut self.events) {
                events.extend(std::iter::from_fn(|| transport.poll(now)).take(64));
            }
            if let Some(at) = self.events[end].iter().position(&is_wanted) {
                return Ok(self.events[end].remove(at));
            }
            ensure(now < deadline, cause)?;
        }
    }
}
