//! An adapter, as a joiner uses it.

use std::time::Duration;

use btleplug::api::{Central as _, CentralState, Manager as _, ScanFilter};
use btleplug::platform::{Adapter, Manager, Peripheral};
use tokio::time::{Instant, sleep};

use crate::adapter::{Candidate, choose};
use crate::error::BluetoothError;
use crate::worker::within;
use crate::{address, gatt};

/// How long one scan runs. After five seconds Linux may turn to classic Bluetooth for five more,
/// and is deaf to hosts meanwhile; starting again also forgets those that have gone quiet.
pub(super) const ROUND: Duration = Duration::from_secs(4);

pub(crate) struct Radio {
    #[cfg(target_os = "linux")]
    pub(super) name: String,
    pub(super) adapter: Adapter,
}

impl Radio {
    /// Each has its own session, so none is left stale by a restart of the system's services.
    pub(crate) async fn open(wanted: Option<&str>) -> Result<Radio, BluetoothError> {
        let mut all = Vec::new();
        for adapter in Manager::new().await?.adapters().await? {
            let info = adapter.adapter_info().await?;
            let name = info.split(' ').next().unwrap_or_default().to_owned();
            let is_on = adapter.adapter_state().await? != CentralState::PoweredOff;
            all.push(Candidate { name, is_on, adapter });
        }
        let chosen = choose(all, wanted)?;
        Ok(Radio {
            #[cfg(target_os = "linux")]
            name: chosen.name,
            adapter: chosen.adapter,
        })
    }

    pub(crate) async fn start_scan(&self) -> Result<(), BluetoothError> {
        Ok(self.adapter.start_scan(ScanFilter { services: vec![gatt::SERVICE] }).await?)
    }

    pub(super) async fn stop_scan(&self) {
        // It fails when no scan is running, which is as good.
        let _ = within(Duration::from_secs(1), self.adapter.stop_scan()).await;
    }

    /// The device at an address. One that the system remembers is not looked for, as connecting
    /// waits for its first advertisement anyway.
    pub(super) async fn find(&self, address: &str) -> Result<Peripheral, BluetoothError> {
        let mut round_ends = None;
        loop {
            let known = self.adapter.peripherals().await?;
            if let Some(device) = known.into_iter().find(|device| address::of(device) == address) {
                if round_ends.is_some() {
                    self.stop_scan().await;
                }
                return Ok(device);
            }
            if round_ends.is_none_or(|end| end <= Instant::now()) {
                self.stop_scan().await;
                self.start_scan().await?;
                round_ends = Some(Instant::now() + ROUND);
            }
            sleep(Duration::from_millis(100)).await;
        }
    }
}
