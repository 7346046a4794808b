//! One call to a host, from looking for it to hanging up.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use btleplug::api::Peripheral as _;
use btleplug::platform::Peripheral;
use tokio::sync::{Mutex, OwnedMutexGuard};
use tokio::time::sleep;

#[cfg(target_os = "linux")]
use super::bluez;
use super::link::Link;
use super::radio::Radio;
use crate::error::BluetoothError;
use crate::mailbox::{Connection, Outbox};
use crate::worker::within;

const PATIENCE: Duration = Duration::from_secs(14);
/// BlueZ waits two to three seconds before it drops a link.
const HANG_UP: Duration = Duration::from_secs(4);

/// Calls to one address share one radio link, so each waits until the last has hung up.
#[derive(Default)]
pub(crate) struct Turns(BTreeMap<String, Arc<Mutex<()>>>);

impl Turns {
    pub(crate) fn of(&mut self, address: &str) -> &Arc<Mutex<()>> {
        self.0.retain(|_, turn| Arc::strong_count(turn) > 1);
        self.0.entry(address.into()).or_default()
    }
}

/// What a call has taken so far, and must give back wherever it is cut short.
#[derive(Default)]
struct Resources {
    turn: Option<OwnedMutexGuard<()>>,
    radio: Option<Radio>,
    device: Option<Peripheral>,
}

pub(crate) async fn call(
    adapter: Option<String>,
    address: String,
    turn: Arc<Mutex<()>>,
    connection: Connection,
    outbox: Outbox,
) {
    let mut resources = Resources::default();
    let reached = tokio::select! {
        biased;
        () = connection.cancellation.cancelled() => Err(BluetoothError::Lost),
        reached = resources.reach(adapter.as_deref(), &address, turn) => reached,
        () = sleep(PATIENCE) => Err(match (&resources.turn, &resources.radio) {
            (None, _) => BluetoothError::AlreadyJoined(address.clone()),
            (_, None) => BluetoothError::Stuck,
            _ => BluetoothError::OutOfRange(address.clone()),
        }),
    };
    match (reached, &resources.radio) {
        (Ok(link), _) => link.carry(&connection, outbox).await,
        #[cfg(target_os = "linux")]
        (Err(why), Some(radio)) => connection.end(&bluez::explain(radio, why).await),
        (Err(why), _) => connection.end(&why),
    }
    match (&resources.radio, &resources.device) {
        (Some(radio), None) => radio.stop_scan().await,
        // This also calls off a connection that is still being made.
        (_, Some(device)) => drop(within(HANG_UP, device.disconnect()).await),
        (None, None) => {}
    }
    #[cfg(target_os = "linux")]
    if let (Some(radio), Some(_)) = (&resources.radio, &resources.device) {
        let _ = within(Duration::from_secs(2), bluez::forget_if_stale(radio, &address)).await;
    }
}

impl Resources {
    async fn reach(
        &mut self,
        adapter: Option<&str>,
        address: &str,
        turn: Arc<Mutex<()>>,
    ) -> Result<Link, BluetoothError> {
        self.turn = Some(turn.lock_owned().await);
        let radio = self.radio.insert(Radio::open(adapter).await?);
        let device = radio.find(address).await?;
        if device.is_connected().await? {
            #[cfg(target_os = "linux")]
            if bluez::is_in_use(radio, address).await? {
                return Err(BluetoothError::AlreadyJoined(address.into()));
            }
            // A killed program leaves its link behind, and the host is about to drop it.
            let _ = within(HANG_UP, device.disconnect()).await;
        }
        Link::open(radio, self.device.insert(device)).await
    }
}
