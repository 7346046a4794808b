//! The transport `bluetooth`, over Bluetooth Low Energy. Linux hosts and joins; macOS and Windows
//! only join. A host takes one joiner at a time, and is not advertised while it has one.
//!
//! ```no_run
//! use std::time::Instant;
//!
//! use bluffkit_core::transport::Event;
//! use bluffkit_core::{Registry, Seed};
//!
//! let registry = Registry::with(&[bluffkit_bluetooth::register])?;
//! let mut link = registry.transport(&r#"bluetooth(adapter: "hci0")"#.parse()?, Seed(1))?;
//! println!("hosting at {}", link.listen("ann")?);
//!
//! let start = Instant::now();
//! loop {
//!     match link.poll(start.elapsed()) {
//!         Some(Event::Frame(peer, frame)) => link.send(peer, &frame)?,
//!         Some(Event::Closed(..)) => break,
//!         _ => std::thread::sleep(std::time::Duration::from_millis(10)),
//!     }
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # On the air
//!
//! | GATT item | UUID | use |
//! |---|---|---|
//! | service | `6b1f0001-8d5c-4f0e-9a37-b10ff6b17a00` | advertised, with up to 29 bytes of the name |
//! | characteristic | `6b1f0002-8d5c-4f0e-9a37-b10ff6b17a00` | the joiner writes, with response |
//! | characteristic | `6b1f0003-8d5c-4f0e-9a37-b10ff6b17a00` | the host notifies |
//!
//! One write or notification is one frame, and an empty frame is dropped. The joiner's frame limit
//! is `mtu - 3` and the host's is `mtu - 5`, each kept within 20 to 244. A connection lasts as long
//! as the joiner's subscription, so a joiner subscribes before it writes. Nothing is paired or
//! encrypted here.

mod adapter;
mod address;
mod error;
mod gatt;
#[cfg(target_os = "linux")]
mod host;
mod join;
mod mailbox;
mod transport;
mod worker;

use bluffkit_core::parts::TransportPart;
use bluffkit_core::{PartError, Registry};

/// Adds the transport. It touches no adapter until it is asked to listen, scan or connect.
pub fn register(registry: &mut Registry) -> Result<(), PartError> {
    let about = "Joins two nearby devices over Bluetooth Low Energy";
    let part = TransportPart::new("bluetooth", about, |options, _| {
        let bare = |_| options.part("adapter").map(|word| Some(word.name().to_owned()));
        let adapter = (options.get::<Option<String>>("adapter").or_else(bare))
            .map_err(|_| options.refuse("adapter", "give an adapter's name, like hci0"))?;
        Ok(Box::new(transport::Bluetooth::new(adapter)) as _)
    });
    let about = "the adapter, like hci0; otherwise the first by name that is switched on";
    registry.add_transport(part.option("adapter", "None", about))
}
