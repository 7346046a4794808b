//! The host's side: advertising, and taking one joiner at a time.
//!
//! BlueZ sends each notification to every subscriber, and may not say when a second one comes.
//! So the host stops advertising while it has a guest, which keeps others from connecting, and
//! disconnects any other device that writes.

mod guest;
mod service;

use std::collections::BTreeMap;
use std::time::Duration;

use bluer::adv::AdvertisementHandle;
use bluer::gatt::CharacteristicWriter;
use bluer::{Adapter, AdapterEvent, AdapterProperty, Address, Session};
use futures_util::StreamExt;
use futures_util::future::{pending, ready};
use tokio::sync::watch;
use tokio::task::JoinHandle;
use tokio::time::{Instant, sleep_until};

use self::service::{GattService, Request};
use crate::adapter::{Candidate, choose};
use crate::error::BluetoothError;
use crate::mailbox::Mailbox;
use crate::worker::within;

/// How often an idle host registers its advertisement again. BlueZ sometimes stops it, without
/// a word, after a power cycle or a visit from any device.
const REFRESH: Duration = Duration::from_secs(3);
const RETRY: Duration = Duration::from_millis(500);

pub(crate) struct Host {
    adapter: Adapter,
    /// The name to advertise. Its sender is dropped to end the hosting.
    name: watch::Receiver<String>,
    mailbox: Mailbox,
    gatt_service: Option<GattService>,
    advertisement: Option<AdvertisementHandle>,
    /// The devices that are being turned away.
    strangers: BTreeMap<Address, JoinHandle<bool>>,
}

impl Host {
    /// Starts advertising, and gives the address too.
    pub(crate) async fn start(
        wanted: Option<String>,
        name: watch::Receiver<String>,
        mailbox: Mailbox,
    ) -> Result<(Host, String), BluetoothError> {
        let session = Session::new().await?;
        let mut all = Vec::new();
        for name in session.adapter_names().await? {
            let adapter = session.adapter(&name)?;
            all.push(Candidate { name, is_on: adapter.is_powered().await?, adapter });
        }
        let adapter = choose(all, wanted.as_deref())?.adapter;
        let address = adapter.address().await?.to_string();
        let strangers = BTreeMap::new();
        let mut host =
            Host { adapter, name, mailbox, gatt_service: None, advertisement: None, strangers };
        host.offer().await?;
        Ok((host, address))
    }

    pub(crate) async fn run(mut self) {
        let mut refresh_at = Instant::now() + REFRESH;
        while let Some(writer) = self.await_guest(refresh_at).await {
            self.advertisement = None;
            self.entertain(writer).await;
            refresh_at = Instant::now();
        }
        self.advertisement = None;
        self.gatt_service = None;
        let _ = within(RETRY, service::is_withdrawn(&self.adapter)).await;
    }

    /// Registers the advertisement afresh, and the service if it is missing.
    async fn offer(&mut self) -> Result<(), BluetoothError> {
        self.advertisement = None;
        // A restart of bluetoothd loses the service.
        if self.gatt_service.is_none() || !service::is_offered(&self.adapter).await? {
            self.gatt_service = None;
            if !service::is_withdrawn(&self.adapter).await? {
                return Err(BluetoothError::AlreadyHosting(self.adapter.name().into()));
            }
            self.gatt_service = Some(GattService::register(&self.adapter).await?);
        }
        if !self.adapter.is_powered().await? {
            return Err(BluetoothError::Off);
        }
        let name = self.name.borrow().clone();
        self.advertisement = Some(service::advertise(&self.adapter, name).await?);
        Ok(())
    }

    /// Keeps advertising until a device subscribes or the hosting ends.
    async fn await_guest(&mut self, mut refresh_at: Instant) -> Option<CharacteristicWriter> {
        let switched_on = |event: &AdapterEvent| {
            ready(matches!(event, AdapterEvent::PropertyChanged(AdapterProperty::Powered(true))))
        };
        let events = futures_util::stream::iter(self.adapter.events().await.ok());
        let mut power_ups = events.flatten().filter(switched_on).boxed();
        loop {
            let request = async {
                match &mut self.gatt_service {
                    Some(gatt_service) => gatt_service.next().await,
                    None => pending().await,
                }
            };
            tokio::select! {
                biased;
                renamed = self.name.changed() => renamed.ok()?,
                request = request => match request {
                    Request::Subscribed(writer) => return Some(writer),
                    Request::Wrote(device, _) => {
                        turn_away(&self.adapter, &mut self.strangers, device);
                        continue;
                    }
                },
                Some(_) = power_ups.next() => {}
                () = sleep_until(refresh_at) => {}
            }
            let is_offered = within(REFRESH, self.offer()).await.is_ok();
            refresh_at = Instant::now() + if is_offered { REFRESH } else { RETRY };
        }
    }

    async fn entertain(&mut self, writer: CharacteristicWriter) {
        let Host { adapter, gatt_service: Some(gatt_service), mailbox, strangers, .. } = self
        else {
            return;
        };
        if let Ok(ends) = mailbox.begin() {
            let refuse = |device| turn_away(adapter, strangers, device);
            guest::carry(adapter, gatt_service, &writer, ends, refuse).await;
        }
        // The socket stays open meanwhile, or BlueZ would discard the frames still in it.
        let is_paired = guest::disconnect(adapter, writer.device_address()).await;
        // Late writes would be taken for a stranger's, and cut off the guest when it comes back.
        while gatt_service.waiting_write().is_some() {}
        // BlueZ remembers a paired device's subscription, and would not report its next one.
        if is_paired {
            self.gatt_service = None;
        }
    }
}

fn turn_away(
    adapter: &Adapter,
    strangers: &mut BTreeMap<Address, JoinHandle<bool>>,
    device: Address,
) {
    strangers.retain(|_, hang_up| !hang_up.is_finished());
    strangers.entry(device).or_insert_with(|| {
        let adapter = adapter.clone();
        tokio::spawn(async move { guest::disconnect(&adapter, device).await })
    });
}
