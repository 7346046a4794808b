//! A transport behind its table.

use std::ffi::c_void;
use std::time::Duration;

use bluffkit_core::Transport;
use bluffkit_core::transport::{Event, Peer, TransportError};

use super::{Stop, base, calls, object};
use crate::abi::{
    BK_CLOSED, BK_CONNECTED, BK_FOUND, BK_FRAME, BkBytes, BkObject, BkSink, BkTransport,
};

type Boxed = Box<dyn Transport>;

pub(super) fn export(transport: Boxed) -> BkObject {
    static TABLE: BkTransport = BkTransport {
        base: base::<BkTransport, Boxed>(),
        listen: Some(listen),
        scan: Some(scan),
        connect: Some(connect),
        send: Some(send),
        close: Some(close),
        poll: Some(poll),
    };
    object(transport, &TABLE)
}

calls! {
    fn listen(transport: *mut c_void, name: BkBytes, address: BkSink) {
        address.put((*transport.cast::<Boxed>()).listen(&name.text())?.as_bytes());
    }

    fn scan(transport: *mut c_void) {
        (*transport.cast::<Boxed>()).scan()?;
    }

    fn connect(transport: *mut c_void, address: BkBytes, peer: *mut u32) {
        *peer = (*transport.cast::<Boxed>()).connect(&address.text())?.0;
    }

    fn send(transport: *mut c_void, peer: u32, frame: BkBytes, most: *mut usize) {
        let sent = (*transport.cast::<Boxed>()).send(Peer(peer), frame.get());
        match sent {
            Err(TransportError::Closed) => return Err(Stop::Nothing),
            Err(TransportError::TooLong { limit, .. }) => *most = limit,
            _ => {}
        }
        sent?;
    }

    fn close(transport: *mut c_void, peer: u32) {
        (*transport.cast::<Boxed>()).close(Peer(peer));
    }

    fn poll(
        transport: *mut c_void, now_ns: u64, kind: *mut u8, from: *mut u32, limit: *mut usize,
        data: BkSink, called: BkSink,
    ) {
        let event = (*transport.cast::<Boxed>()).poll(Duration::from_nanos(now_ns));
        let bytes;
        (*kind, *from, *limit, bytes) = match event {
            Some(Event::Found { address, name }) => {
                called.put(name.as_bytes());
                (BK_FOUND, 0, 0, address.into())
            }
            Some(Event::Connected { peer, frame_limit }) => {
                (BK_CONNECTED, peer.0, frame_limit, Vec::new())
            }
            Some(Event::Frame(peer, frame)) => (BK_FRAME, peer.0, 0, frame),
            Some(Event::Closed(peer, why)) => (BK_CLOSED, peer.0, 0, why.into()),
            _ => return Err(Stop::Nothing),
        };
        data.put(&bytes);
    }
}
