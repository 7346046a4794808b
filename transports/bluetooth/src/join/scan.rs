//! Reporting the hosts in range.

use std::collections::BTreeMap;
use std::time::Duration;

use btleplug::api::{Central as _, Peripheral as _};
use tokio::time::{Instant, sleep};

use super::radio::{ROUND, Radio};
use crate::mailbox::{Cancellation, Mailbox};
use crate::{address, gatt};

const GLANCE: Duration = Duration::from_millis(300);
/// How many hosts are remembered, to report each only once.
const MEMORY: usize = 256;

/// Carries on a scan that has been started, until it is no longer wanted.
pub(crate) async fn scan(radio: Radio, mailbox: Mailbox, cancellation: Cancellation) {
    let rounds = async {
        let mut reported = BTreeMap::new();
        loop {
            let end = Instant::now() + ROUND;
            while Instant::now() < end {
                sleep(GLANCE).await;
                report(&radio, &mailbox, &mut reported).await;
            }
            radio.stop_scan().await;
            // An adapter that is off now may be on by the next round.
            let _ = radio.start_scan().await;
        }
    };
    tokio::select! {
        biased;
        () = cancellation.cancelled() => {}
        () = rounds => {}
    }
    radio.stop_scan().await;
}

async fn report(radio: &Radio, mailbox: &Mailbox, reported: &mut BTreeMap<String, String>) {
    for device in radio.adapter.peripherals().await.unwrap_or_default() {
        let Ok(Some(seen)) = device.properties().await else { continue };
        // BlueZ also lists devices from the past, and those that other programs scan for.
        if seen.rssi.is_none() || !seen.services.contains(&gatt::SERVICE) {
            continue;
        }
        let address = address::of(&device);
        let name = seen.advertisement_name.or(seen.local_name).unwrap_or_else(|| address.clone());
        if reported.get(&address) != Some(&name) && mailbox.found(address.clone(), name.clone()) {
            if reported.len() >= MEMORY {
                reported.pop_first();
            }
            reported.insert(address, name);
        }
    }
}
