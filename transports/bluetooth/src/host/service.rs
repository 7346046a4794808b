//! The GATT service and the advertisement, as registered with BlueZ.

use std::time::Duration;

use bluer::adv::{Advertisement, AdvertisementHandle};
use bluer::gatt::local::{
    Application, ApplicationHandle, Characteristic, CharacteristicControl,
    CharacteristicControlEvent, CharacteristicNotify, CharacteristicNotifyMethod,
    CharacteristicWrite, CharacteristicWriteMethod, CharacteristicWriteRequest, ReqError, Service,
    characteristic_control,
};
use bluer::gatt::{CharacteristicWriter, WriteOp};
use bluer::{Adapter, Address};
use futures_util::future::{pending, ready};
use futures_util::{FutureExt, StreamExt};
use tokio::sync::mpsc;

use crate::error::BluetoothError;
use crate::gatt;

/// The name has the scan response to itself: 31 bytes, less a length and a type.
const LONGEST_NAME: usize = 29;
/// Writes that wait for the host's task.
const BACKLOG: usize = 256;

/// Something that a device did to the service.
pub(super) enum Request {
    Subscribed(CharacteristicWriter),
    Wrote(Address, Vec<u8>),
}

/// The service, which is on offer until this is dropped.
pub(super) struct GattService {
    subscriptions: CharacteristicControl,
    writes: mpsc::Receiver<Request>,
    _handle: ApplicationHandle,
}

impl GattService {
    pub(super) async fn register(adapter: &Adapter) -> Result<GattService, BluetoothError> {
        let (wrote, writes) = mpsc::channel(BACKLOG);
        let on_write = move |frame, request: CharacteristicWriteRequest| {
            // The pieces of a long write are not frames.
            if request.offset != 0 || request.op_type == WriteOp::Reliable {
                return ready(Err(ReqError::InvalidValueLength)).boxed();
            }
            let _ = wrote.try_send(Request::Wrote(request.device_address, frame));
            ready(Ok(())).boxed()
        };
        let method = CharacteristicWriteMethod::Fun(Box::new(on_write));
        let to_host = Characteristic {
            uuid: gatt::TO_HOST,
            write: Some(CharacteristicWrite { write: true, method, ..Default::default() }),
            ..Default::default()
        };
        // Only the socket form says who subscribed, and at what MTU.
        let method = CharacteristicNotifyMethod::Io;
        let (subscriptions, control_handle) = characteristic_control();
        let to_joiner = Characteristic {
            uuid: gatt::TO_JOINER,
            notify: Some(CharacteristicNotify { notify: true, method, ..Default::default() }),
            control_handle,
            ..Default::default()
        };
        let service = Service {
            uuid: gatt::SERVICE,
            primary: true,
            characteristics: vec![to_host, to_joiner],
            ..Default::default()
        };
        let application = Application { services: vec![service], ..Default::default() };
        let _handle = adapter.serve_gatt_application(application).await?;
        Ok(GattService { subscriptions, writes, _handle })
    }

    pub(super) async fn next(&mut self) -> Request {
        tokio::select! {
            // A subscription goes before the writes that follow it.
            biased;
            Some(CharacteristicControlEvent::Notify(writer)) = self.subscriptions.next() => {
                Request::Subscribed(writer)
            }
            Some(write) = self.writes.recv() => write,
            else => pending().await,
        }
    }

    /// A write that has already arrived.
    pub(super) fn waiting_write(&mut self) -> Option<Request> {
        self.writes.try_recv().ok()
    }
}

/// Whether any program offers the service on this adapter.
pub(super) async fn is_offered(adapter: &Adapter) -> Result<bool, BluetoothError> {
    Ok(adapter.uuids().await?.unwrap_or_default().contains(&gatt::SERVICE))
}

/// Waits a moment for the service to go, as BlueZ removes it only after its owner has let go.
pub(super) async fn is_withdrawn(adapter: &Adapter) -> Result<bool, BluetoothError> {
    for _ in 0..20 {
        if !is_offered(adapter).await? {
            return Ok(true);
        }
        tokio::time::sleep(Duration::from_millis(50)).await;
    }
    Ok(false)
}

pub(super) async fn advertise(
    adapter: &Adapter,
    name: String,
) -> Result<AdvertisementHandle, BluetoothError> {
    let advertisement = Advertisement {
        service_uuids: [gatt::SERVICE].into(),
        discoverable: Some(true),
        local_name: Some(fitted(&name)).filter(|name| !name.is_empty()),
        // Linux's default of 1.28 s would be most of the time that reconnecting takes.
        min_interval: Some(Duration::from_millis(100)),
        max_interval: Some(Duration::from_millis(150)),
        ..Default::default()
    };
    adapter.advertise(advertisement).await.map_err(|error| match error.into() {
        BluetoothError::Other(cause) => {
            BluetoothError::CannotAdvertise(adapter.name().into(), cause)
        }
        known => known,
    })
}

/// As much of a name as can be advertised. D-Bus cannot carry a NUL.
fn fitted(name: &str) -> String {
    let mut name = name.replace(char::is_control, "");
    name.truncate(name.floor_char_boundary(LONGEST_NAME));
    name
}

#[cfg(test)]
mod tests {
    use super::fitted;

    #[test]
    fn a_name_is_cut_between_characters_and_loses_control_codes() {
        assert_eq!(fitted(&"a".repeat(40)), "a".repeat(29));
        assert_eq!(fitted(&"ë".repeat(20)), "ë".repeat(14));
        assert_eq!(fitted("Zo\0ë\n"), "Zoë");
    }
}
