//! The transport `websocket`, which joins devices through a [`relay`] that both can reach.
//!
//! `listen` opens a room and returns its link, `SERVER/#join=CODE`. `connect` takes such a link,
//! or a bare code for the relay in the option `server`. The code comes from the transport's seed,
//! so a restarted host keeps it. There is no TLS. Bytes move only during calls, so both ends must
//! keep polling, and a host times its keep-alives by the clock that `poll` is given.
//!
//! ```no_run
//! use bluffkit_core::{Registry, Seed};
//!
//! let registry = Registry::with(&[bluffkit_websocket::register])?;
//! let spec = r#"websocket(server: "http://127.0.0.1:8370")"#.parse()?;
//! let link = registry.transport(&spec, Seed(1))?.listen("ann")?;
//! assert!(link.starts_with("http://127.0.0.1:8370/#join="));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod code;
mod dial;
mod end;
mod guest;
mod host;
mod line;
mod message;
mod peers;
pub mod relay;
mod server;
mod socket;

use bluffkit_core::parts::TransportPart;
use bluffkit_core::{PartError, Registry};

const FRAME_LIMIT: usize = 4096;

/// Adds the transport.
pub fn register(registry: &mut Registry) -> Result<(), PartError> {
    let about = "Joins devices and browsers through the relay of `bluffkit serve`";
    let part = TransportPart::new("websocket", about, |options, &seed| {
        let server = server::Server::parse(&options.get::<String>("server")?)
            .map_err(|why| options.refuse("server", why))?;
        Ok(Box::new(end::End::new(socket::Network::new(server), seed)) as _)
    });
    registry.add_transport(part.option(
        "server",
        "\"http://127.0.0.1:8370\"",
        "the relay to host on, and to join by a bare code",
    ))
}
