//! The [`Transport`] calls, each handed to the worker or the mailbox.

use std::sync::Arc;
use std::time::Duration;

use bluffkit_core::Transport;
use bluffkit_core::transport::{Event, Peer, TransportError};

use crate::address;
use crate::error::BluetoothError;
use crate::join::{self, Radio, Turns};
use crate::mailbox::Mailbox;
use crate::worker::Worker;

pub(crate) struct Bluetooth {
    adapter: Option<String>,
    mailbox: Mailbox,
    turns: Turns,
    /// The address, and the name to advertise. Hosting lasts while this does.
    #[cfg(target_os = "linux")]
    hosting: Option<(String, tokio::sync::watch::Sender<String>)>,
    /// Last, so that its tasks have been told to end when it waits for them.
    worker: Option<Worker>,
}

impl Bluetooth {
    pub(crate) fn new(adapter: Option<String>) -> Bluetooth {
        Bluetooth {
            adapter,
            mailbox: Mailbox::default(),
            turns: Turns::default(),
            #[cfg(target_os = "linux")]
            hosting: None,
            worker: None,
        }
    }

    fn worker(&mut self) -> Result<&Worker, BluetoothError> {
        let worker = self.worker.take().map_or_else(Worker::start, Ok)?;
        Ok(self.worker.insert(worker))
    }
}

impl Transport for Bluetooth {
    #[cfg(target_os = "linux")]
    fn listen(&mut self, name: &str) -> Result<String, TransportError> {
        if let Some((address, advertised)) = &self.hosting {
            advertised.send_replace(name.into());
            return Ok(address.clone());
        }
        let (advertised, name) = tokio::sync::watch::channel(name.into());
        let start = crate::host::Host::start(self.adapter.clone(), name, self.mailbox.clone());
        let worker = self.worker()?;
        let (host, address) = worker.wait_for(start)?;
        worker.spawn(host.run());
        self.hosting = Some((address.clone(), advertised));
        Ok(address)
    }

    #[cfg(not(target_os = "linux"))]
    fn listen(&mut self, _: &str) -> Result<String, TransportError> {
        Err(BluetoothError::CannotHost.into())
    }

    fn scan(&mut self) -> Result<(), TransportError> {
        let (adapter, mailbox) = (self.adapter.clone(), self.mailbox.clone());
        let cancellation = mailbox.begin_scan();
        let worker = self.worker()?;
        let radio = worker.wait_for(async move {
            let radio = Radio::open(adapter.as_deref()).await?;
            radio.start_scan().await?;
            Ok(radio)
        })?;
        worker.spawn(join::scan(radio, mailbox, cancellation));
        Ok(())
    }

    fn connect(&mut self, address: &str) -> Result<Peer, TransportError> {
        let address = address::parse(address)?;
        let (adapter, mailbox) = (self.adapter.clone(), self.mailbox.clone());
        let turn = Arc::clone(self.turns.of(&address));
        let worker = self.worker()?;
        let (connection, outbox) = mailbox.begin()?;
        let peer = connection.peer;
        worker.spawn(join::call(adapter, address, turn, connection, outbox));
        Ok(peer)
    }

    fn send(&mut self, peer: Peer, frame: &[u8]) -> Result<(), TransportError> {
        self.mailbox.send(peer, frame)
    }

    fn close(&mut self, peer: Peer) {
        self.mailbox.close(peer);
    }

    fn poll(&mut self, _: Duration) -> Option<Event> {
        self.mailbox.poll()
    }
}

impl Drop for Bluetooth {
    fn drop(&mut self) {
        self.mailbox.close_all();
    }
}
