//! Ends, adapters and second processes for the tests.

use std::process::{Child, Command, Stdio};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use bluffkit_core::transport::{Event, Peer};
use bluffkit_core::{Registry, Seed, Transport};
use dbus::blocking::Connection;
use dbus::blocking::stdintf::org_freedesktop_dbus::Properties;

pub(crate) const HOST: &str = "hci0";
pub(crate) const JOINER: &str = "hci1";
pub(crate) const THIRD: &str = "hci2";
const PATIENCE: Duration = Duration::from_secs(20);
const ROLE: &str = "BLUFFKIT_TEST_ROLE";

/// Gives one test the adapters. They get switched off, so they must not be real ones.
pub(crate) fn adapters() -> MutexGuard<'static, ()> {
    static TURN: Mutex<()> = Mutex::new(());
    assert!(std::env::var_os("BT_VM").is_some(), "run this with .ci/bluetooth-tests");
    TURN.lock().unwrap_or_else(PoisonError::into_inner)
}

pub(crate) fn until<T>(what: &str, mut attempt: impl FnMut() -> Option<T>) -> T {
    let start = Instant::now();
    loop {
        if let Some(done) = attempt() {
            return done;
        }
        assert!(start.elapsed() < PATIENCE, "gave up waiting for {what}");
        std::thread::sleep(Duration::from_millis(20));
    }
}

pub(crate) fn runtime() -> tokio::runtime::Runtime {
    tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap()
}

pub(crate) fn end(adapter: &str) -> Box<dyn Transport> {
    make(&format!("bluetooth(adapter: {adapter})"))
}

pub(crate) fn make(spec: &str) -> Box<dyn Transport> {
    let registry = Registry::with(&[bluffkit_bluetooth::register]).unwrap();
    registry.transport(&spec.parse().unwrap(), Seed(1)).unwrap()
}

pub(crate) fn next(end: &mut dyn Transport) -> Event {
    until("an event", || end.poll(Duration::ZERO))
}

/// The connection that opens next, and its frame limit.
pub(crate) fn connected(end: &mut dyn Transport) -> (Peer, usize) {
    match next(end) {
        Event::Connected { peer, frame_limit } => (peer, frame_limit),
        other => panic!("expected a connection, not {other:?}"),
    }
}

/// Why the connection that ends next did.
pub(crate) fn closed(end: &mut dyn Transport) -> String {
    match next(end) {
        Event::Closed(_, why) => why,
        other => panic!("expected an ending, not {other:?}"),
    }
}

/// Does something to a BlueZ object, from outside the transport.
fn bluez<T>(path: &str, act: impl FnOnce(dbus::blocking::Proxy<&Connection>) -> T) -> T {
    let bus = Connection::new_system().unwrap();
    act(bus.with_proxy("org.bluez", format!("/org/bluez/{path}"), PATIENCE))
}

pub(crate) fn address(adapter: &str) -> String {
    bluez(adapter, |it| it.get("org.bluez.Adapter1", "Address")).unwrap()
}

pub(crate) fn power(adapter: &str, is_on: bool) {
    bluez(adapter, |it| it.set("org.bluez.Adapter1", "Powered", is_on)).unwrap();
}

pub(crate) fn advertisements(adapter: &str) -> u8 {
    bluez(adapter, |it| it.get("org.bluez.LEAdvertisingManager1", "ActiveInstances")).unwrap()
}

fn device(from: &str, to: &str) -> String {
    format!("{from}/dev_{}", address(to).replace(':', "_"))
}

pub(crate) fn is_linked(from: &str, to: &str) -> bool {
    bluez(&device(from, to), |it| it.get("org.bluez.Device1", "Connected")).unwrap_or(false)
}

pub(crate) fn disconnect(from: &str, to: &str) {
    bluez(&device(from, to), |it| it.method_call("org.bluez.Device1", "Disconnect", ())).unwrap()
}

pub(crate) fn unpair(from: &str, to: &str) {
    let path = (dbus::Path::from(format!("/org/bluez/{}", device(from, to))),);
    bluez(from, |it| it.method_call("org.bluez.Adapter1", "RemoveDevice", path)).unwrap()
}

/// A second process, which is killed when this is dropped.
pub(crate) struct Subprocess(pub(crate) Child);

impl Subprocess {
    /// Runs the present test again, in a role.
    pub(crate) fn start(role: &str, environment: &[(&str, &str)]) -> Subprocess {
        let test = std::thread::current().name().unwrap().to_owned();
        let mut command = Command::new(std::env::current_exe().unwrap());
        command.args(["--include-ignored", "--nocapture", "--exact", &test]);
        command.env(ROLE, role).envs(environment.iter().copied()).stdout(Stdio::null());
        Subprocess(command.spawn().unwrap())
    }

    /// What this process is to do, if it is a double.
    pub(crate) fn role() -> Option<String> {
        std::env::var(ROLE).ok()
    }
}

impl Drop for Subprocess {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}
