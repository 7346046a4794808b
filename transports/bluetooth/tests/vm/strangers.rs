//! A second host or joiner does not disturb the first, and a device must subscribe to be heard.

use std::time::Duration;

use bluffkit_core::transport::Event;
use btleplug::api::{Central, CharPropFlags, Manager as _, Peripheral, ScanFilter, WriteType};
use btleplug::platform::Manager;

use crate::common::{self, HOST, JOINER, THIRD, closed, connected, end, next};

#[test]
#[ignore = "needs .ci/bluetooth-vm"]
fn a_second_joiner_or_host_is_turned_away_and_the_first_carries_on() {
    let _adapters = common::adapters();
    let (mut host, mut first, mut second) = (end(HOST), end(JOINER), end(THIRD));
    let address = host.listen("ann").unwrap();
    let called = first.connect(&address).unwrap();
    connected(&mut *first);
    let guest = connected(&mut *host).0;
    common::until("advertising to stop", || (common::advertisements(HOST) == 0).then_some(()));

    second.connect(&address).unwrap();
    let why = end(HOST).listen("bob").unwrap_err().to_string();
    assert!(why.contains("another program is hosting on hci0"), "{why}");
    let mut neighbour = end(JOINER);
    neighbour.connect(&address).unwrap();
    assert!(closed(&mut *neighbour).contains("has already joined"));
    assert!(closed(&mut *second).contains(&format!("no host at {address} is in range")));

    assert_eq!(host.poll(Duration::ZERO), None);
    first.send(called, b"ping").unwrap();
    assert_eq!(next(&mut *host), Event::Frame(guest, b"ping".into()));
    host.send(guest, b"pong").unwrap();
    assert_eq!(next(&mut *first), Event::Frame(called, b"pong".into()));
}

#[test]
#[ignore = "needs .ci/bluetooth-vm"]
fn a_device_that_writes_without_subscribing_is_disconnected_unheard() {
    let _adapters = common::adapters();
    let mut host = end(HOST);
    let address = host.listen("ann").unwrap();
    let stranger_address = Some(common::address(THIRD).parse().unwrap());
    let runtime = common::runtime();
    let adapters = runtime.block_on(async { Manager::new().await?.adapters().await }).unwrap();
    let is_own = |adapter: &&btleplug::platform::Adapter| {
        runtime.block_on(adapter.adapter_address()).unwrap() == stranger_address
    };
    let adapter = adapters.iter().find(is_own).unwrap();
    runtime.block_on(adapter.start_scan(ScanFilter::default())).unwrap();
    let device = common::until("the host to be seen", || {
        let seen = runtime.block_on(adapter.peripherals()).unwrap();
        seen.into_iter().find(|device| device.address().to_string() == address)
    });
    runtime.block_on(async {
        adapter.stop_scan().await.unwrap();
        device.connect().await.unwrap();
        device.discover_services().await.unwrap();
        // Spelt out, as other clients are written against this text.
        let find = |number: &str| {
            let uuid =
                |number| format!("6b1f{number}-8d5c-4f0e-9a37-b10ff6b17a00").parse().unwrap();
            let mut all = device.characteristics().into_iter();
            all.find(|one| (one.service_uuid, one.uuid) == (uuid("0001"), uuid(number))).unwrap()
        };
        assert!(find("0003").properties.contains(CharPropFlags::NOTIFY));
        device.write(&find("0002"), b"psst", WriteType::WithResponse).await.unwrap();
    });
    common::until("the link to drop", || (!common::is_linked(THIRD, HOST)).then_some(()));
    assert_eq!(host.poll(Duration::ZERO), None);
}
