//! The host's connection to the one device that has subscribed.

use std::os::fd::AsRawFd;
use std::time::Duration;

use bluer::gatt::CharacteristicWriter;
use bluer::{Adapter, Address};
use nix::errno::Errno;
use nix::sys::socket::{MsgFlags, send};
use tokio::time::sleep;

use super::service::{GattService, Request};
use crate::error::BluetoothError;
use crate::gatt;
use crate::mailbox::{Connection, Outbox};
use crate::worker::within;

const GLANCE: Duration = Duration::from_millis(500);
/// BlueZ waits two to three seconds before it drops a link.
const HANG_UP: Duration = Duration::from_secs(4);

/// Opens the connection, and moves frames both ways until it ends. `turn_away` is told of
/// every other device that shows itself.
pub(super) async fn carry(
    adapter: &Adapter,
    gatt_service: &mut GattService,
    writer: &CharacteristicWriter,
    (connection, mut outbox): (Connection, Outbox),
    mut turn_away: impl FnMut(Address),
) {
    let guest = writer.device_address();
    // bluer reports the MTU less five, which is right: BlueZ may send a notification in the form
    // that batches several, whose header is that long, and cuts off what does not fit.
    connection.open(gatt::frame_limit(writer.mtu()));
    let mut handle = |request| match request {
        Request::Wrote(device, frame) if device == guest => connection.deliver(frame),
        Request::Wrote(device, _) => turn_away(device),
        Request::Subscribed(other) if other.device_address() == guest => {}
        Request::Subscribed(other) => turn_away(other.device_address()),
    };
    let receive = async {
        loop {
            handle(gatt_service.next().await);
        }
    };
    let send = async {
        while let Some(frame) = outbox.recv().await
            && notify(writer, &frame).await.is_ok()
        {}
    };
    tokio::select! {
        () = receive => {}
        () = send => {}
        _ = writer.closed() => {}
        () = gone(adapter, guest) => {}
        () = connection.overdue() => {}
    }
    std::iter::from_fn(|| gatt_service.waiting_write()).for_each(handle);
    connection.end(&BluetoothError::Lost);
}

/// Goes straight to the socket: at the smallest MTU bluer's `send` refuses more than 18 bytes,
/// and a plain notification holds 20.
async fn notify(writer: &CharacteristicWriter, frame: &[u8]) -> Result<(), Errno> {
    loop {
        match send(writer.as_raw_fd(), frame, MsgFlags::MSG_DONTWAIT | MsgFlags::MSG_NOSIGNAL) {
            Err(Errno::EAGAIN | Errno::EINTR) => sleep(Duration::from_millis(5)).await,
            sent => return sent.map(drop),
        }
    }
}

/// Returns when the link is down. The socket does not always show that: BlueZ keeps it for a
/// paired device, and while anyone else is subscribed.
async fn gone(adapter: &Adapter, guest: Address) {
    let Ok(device) = adapter.device(guest) else { return };
    loop {
        sleep(GLANCE).await;
        if !device.is_connected().await.unwrap_or(false) {
            return;
        }
    }
}

/// Drops the link to a device, and says whether the device is paired.
pub(super) async fn disconnect(adapter: &Adapter, address: Address) -> bool {
    let hang_up = async {
        let device = adapter.device(address)?;
        // It fails when the link is down already.
        let _ = device.disconnect().await;
        device.is_paired().await
    };
    within(HANG_UP, hang_up).await.unwrap_or(false)
}
