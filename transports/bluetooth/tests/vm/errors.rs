//! Each thing that can be missing is named, by `listen`, `scan` and `connect` alike.

use std::collections::HashMap;
use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};
use std::time::Duration;

use bluffkit_core::Transport;
use dbus::arg::PropMap;
use dbus::blocking::Connection;
use dbus::channel::Channel;

use crate::common::{self, HOST, Subprocess, closed, end};

const BUS: &str = "DBUS_SYSTEM_BUS_ADDRESS";

fn assert_all_say(mut end: Box<dyn Transport>, wanted: &str) {
    let listened = end.listen("ann").unwrap_err().to_string();
    let scanned = end.scan().unwrap_err().to_string();
    end.connect("02:00:00:00:00:01").unwrap();
    for why in [listened, scanned, closed(&mut *end)] {
        assert!(why.contains(wanted) && !why.contains('\n'), "{why}");
    }
}

/// Has a double check the messages, as libdbus reads the bus's address once in a process.
fn assert_said_on(bus: &str, wanted: &str, mut meanwhile: impl FnMut()) {
    let mut double = Subprocess::start(wanted, &[(BUS, bus)]);
    let status = common::until("the double to end", || {
        meanwhile();
        double.0.try_wait().unwrap()
    });
    assert!(status.success(), "not every call said: {wanted}");
}

/// A bus of the test's own with one more rule, and its address.
fn private_bus(rule: &str) -> (Subprocess, String) {
    let file = std::env::temp_dir().join("bluffkit-bus.conf");
    let config = format!(
        r#"<busconfig><listen>unix:tmpdir={}</listen><policy context="default"><allow own="*"/>
        <allow send_destination="*"/><allow receive_sender="*"/>{rule}</policy></busconfig>"#,
        std::env::temp_dir().display()
    );
    std::fs::write(&file, config).unwrap();
    let mut command = Command::new("dbus-daemon");
    command.args(["--print-address", "--config-file"]).arg(file);
    command.stdout(Stdio::piped()).stderr(Stdio::null());
    let mut daemon = Subprocess(command.spawn().unwrap());
    let address = BufReader::new(daemon.0.stdout.take().unwrap()).lines().next().unwrap().unwrap();
    (daemon, address)
}

/// Stands in for a bluetoothd that has no adapter. Each call of the result answers one round.
fn empty_bluez(bus: &str) -> impl FnMut() + use<> {
    let mut channel = Channel::open_private(bus).unwrap();
    channel.register().unwrap();
    let connection = Connection::from(channel);
    connection.request_name("org.bluez", false, false, true).unwrap();
    move || {
        let channel = connection.channel();
        while let Some(call) = channel.blocking_pop_message(Duration::from_millis(10)).unwrap() {
            if call.member().is_some_and(|member| &*member == "GetManagedObjects") {
                let objects = HashMap::<dbus::Path, HashMap<String, PropMap>>::new();
                channel.send(call.method_return().append1(objects)).unwrap();
            }
        }
    }
}

#[test]
fn a_missing_bus_is_named() {
    if let Some(wanted) = Subprocess::role() {
        return assert_all_say(common::make("bluetooth"), &wanted);
    }
    let nowhere = concat!("unix:path=", env!("CARGO_PKG_NAME"), "-has-no-bus-here");
    assert_said_on(nowhere, "start the `dbus` service", || {});
}

#[test]
#[ignore = "needs .ci/bluetooth-vm"]
fn a_missing_daemon_adapter_or_permission_is_named() {
    let _adapters = common::adapters();
    if let Some(wanted) = Subprocess::role() {
        return assert_all_say(common::make("bluetooth"), &wanted);
    }
    let (_daemon, bus) = private_bus("");
    assert_said_on(&bus, "bluetoothd is not running", || {});
    assert_said_on(&bus, "has no Bluetooth adapter", empty_bluez(&bus));
    let (_daemon, bus) = private_bus(r#"<deny send_destination="org.bluez"/>"#);
    assert_said_on(&bus, "add your user to the `bluetooth` group", empty_bluez(&bus));
}

#[test]
#[ignore = "needs .ci/bluetooth-vm"]
fn an_adapter_that_is_unknown_or_off_is_named() {
    let _adapters = common::adapters();
    assert_all_say(end("hci9"), r#"no Bluetooth adapter "hci9"; choose from hci0, hci1, hci2"#);
    common::power(HOST, false);
    assert_all_say(end(HOST), "Bluetooth is off or blocked");
    let fallback = common::make("bluetooth").listen("ann");
    common::power(HOST, true);
    assert_eq!(fallback, Ok(common::address(common::JOINER)));
}
