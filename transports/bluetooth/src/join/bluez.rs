//! What a joiner needs from BlueZ that btleplug does not offer.

use std::time::Duration;

use bluer::{Adapter, Address, Session};

use super::Radio;
use crate::error::BluetoothError;
use crate::gatt;
use crate::worker::within;

async fn open(radio: &Radio, address: &str) -> bluer::Result<(Adapter, Address)> {
    Ok((Session::new().await?.adapter(&radio.name)?, address.parse()?))
}

/// Whether some program on this machine is subscribed to the host.
pub(super) async fn is_in_use(radio: &Radio, address: &str) -> bluer::Result<bool> {
    let (adapter, address) = open(radio, address).await?;
    let device = adapter.device(address)?;
    if !device.is_services_resolved().await? {
        return Ok(false);
    }
    for service in device.services().await? {
        if service.uuid().await? == gatt::SERVICE {
            for characteristic in service.characteristics().await? {
                if characteristic.notifying().await? == Some(true) {
                    return Ok(true);
                }
            }
        }
    }
    Ok(false)
}

/// Blames a pairing for a host that cannot be reached. BlueZ may call a paired device over
/// classic Bluetooth, and has no stable way to be told otherwise.
pub(super) async fn explain(radio: &Radio, why: BluetoothError) -> BluetoothError {
    let BluetoothError::OutOfRange(host) = &why else { return why };
    let is_paired = async {
        let (adapter, address) = open(radio, host).await?;
        adapter.device(address)?.is_paired().await
    };
    match within(Duration::from_millis(500), is_paired).await {
        Ok(true) => BluetoothError::Paired(host.clone()),
        _ => why,
    }
}

/// Forgets an unpaired device that is remembered without the service. BlueZ prefers its memory
/// to advertisements, so no scan would find that device when it hosts again.
pub(super) async fn forget_if_stale(radio: &Radio, address: &str) -> bluer::Result<()> {
    let (adapter, address) = open(radio, address).await?;
    let device = adapter.device(address)?;
    let is_stale = !device.uuids().await?.unwrap_or_default().contains(&gatt::SERVICE);
    if is_stale && !device.is_paired().await? && !device.is_trusted().await? {
        adapter.remove_device(address).await?;
    }
    Ok(())
}
