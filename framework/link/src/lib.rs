//! Games between devices: one protocol over any [`Transport`](bluffkit_core::Transport), as a state
//! machine with no socket, clock or file of its own. `docs/protocol.md` specifies it.
//!
//! ```
//! use std::time::Duration;
//!
//! use bluffkit_core::records::Player;
//! use bluffkit_core::{Registry, Seed};
//! use bluffkit_link::{Device, Link, Route, Stage, NamedTransport};
//!
//! let registry = Registry::with(&[bluffkit_toys::register, bluffkit_memory::register])?;
//! let open = |seed| registry.transport(&"memory".parse()?, Seed(seed));
//! let mut transports = [open(1)?, open(2)?]
//!     .map(|transport| [NamedTransport { name: "memory".into(), transport }]);
//! let address = transports[0][0].transport.listen("ann")?;
//! let route = Route { transport: "memory".into(), address };
//!
//! // A real device gives entropy that no one can guess.
//! let device = |name, entropy| Device::new(Player::named(name), [entropy; 32], 0);
//! let host = Link::host(device("ann", 1), &registry.game(&"kuhn".parse()?)?, false, Vec::new())?;
//! let mut links = [host, Link::join(device("bo", 2), &registry, vec![route], None)];
//!
//! while links[1].seated().is_none() {
//!     for (link, transports) in links.iter_mut().zip(&mut transports) {
//!         link.poll(Duration::ZERO, transports, &mut |_, _journal| Ok(()))?;
//!         if let Stage::Confirming { code, .. } = link.stage() {
//!             link.confirm(&code, true);
//!         }
//!     }
//! }
//! assert_eq!(links[1].seated().unwrap().percepts.len(), 1, "the guest has seen its own card");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod absence;
mod channel;
mod code;
mod connection;
mod error;
mod guest;
mod host;
mod journal;
mod line;
mod link;
mod message;
mod noise;
mod pause;
mod play;
mod receive;
mod roster;
mod search;
mod seating;
mod secrets;
mod series;
mod shared;
mod status;
mod substitutes;
#[cfg(test)]
mod tests;
mod timeouts;

pub use connection::NamedTransport;
pub use error::LinkError;
pub use journal::Outline;
pub use link::{Device, Link};
pub use message::{Route, Trust};
pub use roster::{Attendee, Roster};
pub use search::{Nearby, look};
pub use seating::Occupant;
pub use status::{Other, Seated, Stage};
pub use substitutes::ComputerSeat;

/// The version of the protocol.
pub const VERSION: u8 = 1;
