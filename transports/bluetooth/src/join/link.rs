//! A joiner's subscription to a host, and the frames that pass over it.

use std::time::Duration;

use btleplug::api::{
    Central as _, CentralEvent, CentralState, Characteristic, Peripheral as _, ValueNotification,
    WriteType,
};
use btleplug::platform::Peripheral;
use futures_util::StreamExt;
use futures_util::stream::BoxStream;
use tokio::time::sleep;

use super::radio::Radio;
use crate::error::BluetoothError;
use crate::mailbox::{Connection, Outbox};
use crate::worker::within;
use crate::{address, gatt};

pub(super) struct Link {
    device: Peripheral,
    to_host: Characteristic,
    to_joiner: Characteristic,
    notifications: BoxStream<'static, ValueNotification>,
    /// The notifications do not end with the link, so the adapter is watched for that.
    events: BoxStream<'static, CentralEvent>,
}

impl Link {
    pub(super) async fn open(radio: &Radio, device: &Peripheral) -> Result<Link, BluetoothError> {
        let mut events = radio.adapter.events().await?;
        let subscribe = async {
            device.connect().await.map_err(|error| match error.into() {
                BluetoothError::Other(_) => BluetoothError::OutOfRange(address::of(device)),
                known => known,
            })?;
            device.discover_services().await?;
            let find = |uuid| {
                let mut all = device.characteristics().into_iter();
                all.find(|one| (one.service_uuid, one.uuid) == (gatt::SERVICE, uuid))
                    .ok_or_else(|| BluetoothError::NotHosting(address::of(device)))
            };
            let (to_host, to_joiner) = (find(gatt::TO_HOST)?, find(gatt::TO_JOINER)?);
            // The host may send as soon as it sees the subscription.
            let notifications = device.notifications().await?;
            device.subscribe(&to_joiner).await?;
            Ok::<_, BluetoothError>((to_host, to_joiner, notifications))
        };
        let (to_host, to_joiner, notifications) = tokio::select! {
            subscribed = subscribe => subscribed?,
            why = broken(&mut events, device, false) => return Err(why),
        };
        Ok(Link { device: device.clone(), to_host, to_joiner, notifications, events })
    }

    /// Opens the connection, and moves frames both ways until it ends.
    pub(super) async fn carry(mut self, connection: &Connection, mut outbox: Outbox) {
        // The MTU reads 23 until the services have been discovered. A write's header takes 3.
        connection.open(gatt::frame_limit(self.device.mtu().saturating_sub(3).into()));
        let receive = async {
            while let Some(notification) = self.notifications.next().await {
                if notification.uuid == gatt::TO_JOINER {
                    connection.deliver(notification.value);
                }
            }
        };
        let send = async {
            while let Some(frame) = outbox.recv().await {
                let write = self.device.write(&self.to_host, &frame, WriteType::WithResponse);
                if write.await.is_err() {
                    // The host's last frames may still be on their way up.
                    return sleep(Duration::from_millis(100)).await;
                }
            }
        };
        let why = tokio::select! {
            biased;
            () = receive => BluetoothError::Lost,
            why = broken(&mut self.events, &self.device, true) => why,
            () = send => BluetoothError::Lost,
            () = connection.overdue() => BluetoothError::Lost,
        };
        connection.end(&why);
        // The host sees this at once, and a disconnection only seconds later.
        let _ = within(Duration::from_millis(500), self.device.unsubscribe(&self.to_joiner)).await;
    }
}

/// Returns when the adapter's events show that the link is of no more use.
async fn broken(
    events: &mut BoxStream<'static, CentralEvent>,
    device: &Peripheral,
    is_subscribed: bool,
) -> BluetoothError {
    while let Some(event) = events.next().await {
        match event {
            CentralEvent::DeviceDisconnected(id) if id == device.id() => break,
            CentralEvent::StateUpdate(CentralState::PoweredOff) => return BluetoothError::Off,
            // A killed host leaves the link up, but BlueZ reports that its service has gone.
            CentralEvent::ServicesAdvertisement { id, services }
                if cfg!(target_os = "linux")
                    && is_subscribed
                    && id == device.id()
                    && !services.contains(&gatt::SERVICE) =>
            {
                return BluetoothError::NotHosting(address::of(device));
            }
            _ => {}
        }
    }
    BluetoothError::Lost
}
