//! A transport's table as its trait.

use std::time::Duration;

use bluffkit_core::Transport;
use bluffkit_core::transport::TransportError::{self, Unavailable};
use bluffkit_core::transport::{Event, Peer};

use super::{Foreign, call, must, sink, table, text};
use crate::abi::{BK_CLOSED, BK_CONNECTED, BK_FOUND, BK_FRAME, BkBytes, BkTransport};

table!(BkTransport: listen, scan, connect, send, close, poll);

impl Transport for Foreign<BkTransport> {
    fn listen(&mut self, name: &str) -> Result<String, TransportError> {
        let mut address = Vec::new();
        call!(self, listen(self.object, BkBytes::of(name.as_bytes()), sink(&mut address)))
            .map_err(Unavailable)?;
        Ok(text(address))
    }

    fn scan(&mut self) -> Result<(), TransportError> {
        call!(self, scan(self.object)).map(drop).map_err(Unavailable)
    }

    fn connect(&mut self, address: &str) -> Result<Peer, TransportError> {
        let mut peer = 0;
        call!(self, connect(self.object, BkBytes::of(address.as_bytes()), &raw mut peer))
            .map_err(Unavailable)?;
        Ok(Peer(peer))
    }

    fn send(&mut self, peer: Peer, frame: &[u8]) -> Result<(), TransportError> {
        let (length, mut limit) = (frame.len(), usize::MAX);
        match call!(self, send(self.object, peer.0, BkBytes::of(frame), &raw mut limit)) {
            Ok(true) => Ok(()),
            Ok(false) => Err(TransportError::Closed),
            Err(_) if length > limit => Err(TransportError::TooLong { length, limit }),
            Err(cause) => Err(Unavailable(cause)),
        }
    }

    fn close(&mut self, peer: Peer) {
        must!(self, close(self.object, peer.0));
    }

    fn poll(&mut self, now: Duration) -> Option<Event> {
        let (mut kind, mut peer, mut frame_limit) = (0, 0, 0);
        let (now, mut data, mut name) = (now.as_nanos() as u64, Vec::new(), Vec::new());
        let sinks = (sink(&mut data), sink(&mut name));
        let happened = must!(
            self,
            poll(
                self.object,
                now,
                &raw mut kind,
                &raw mut peer,
                &raw mut frame_limit,
                sinks.0,
                sinks.1
            )
        );
        happened.then(|| match kind {
            BK_FOUND => Event::Found { address: text(data), name: text(name) },
            BK_CONNECTED => Event::Connected { peer: Peer(peer), frame_limit },
            BK_FRAME => Event::Frame(Peer(peer), data),
            BK_CLOSED => Event::Closed(Peer(peer), text(data)),
            _ => self.fail("it gave an unknown kind of event"),
        })
    }
}
