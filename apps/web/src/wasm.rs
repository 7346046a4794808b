//! The calls between the back end and `worker.js`. Only numbers and bytes cross, so no tool is needed
//! to bind them.
#![expect(unsafe_code, reason = "this module is the boundary with JavaScript")]

use std::cell::RefCell;
use std::sync::Arc;
use std::time::Duration;

use bluffkit_core::Registry;
use bluffkit_core::parts::Register;
use bluffkit_core::playing::Host;
use bluffkit_session::{App, BrowserStorage, KeyValueStore, Network, Services};

use crate::transport::{self, PageTransport};

#[link(wasm_import_module = "host")]
unsafe extern "C" {
    safe fn now_ms() -> f64;
    safe fn date_ms() -> f64;
    /// Copies in the bytes that the worker has ready: a request, a slot or random ones.
    fn take(to: *mut u8);
    /// Gets so many random bytes ready.
    safe fn draw(length: usize);
    /// Gets a slot ready, and returns its length, or -1 if it is empty.
    fn get(name: *const u8, length: usize) -> isize;
    fn put(name: *const u8, length: usize, bytes: *const u8, count: usize);
    fn reply(text: *const u8, length: usize);
    /// Queues an order for the page's transport.
    fn transmit(order: *const u8, length: usize);
}

struct Worker;

/// # Safety
/// The worker must have exactly so many bytes ready.
unsafe fn taken(length: usize) -> Vec<u8> {
    let mut bytes = vec![0; length];
    // SAFETY: the caller's promise.
    unsafe { take(bytes.as_mut_ptr()) };
    bytes
}

impl Host for Worker {
    fn now(&self) -> Duration {
        Duration::from_micros((1e3 * now_ms()) as u64)
    }
}

impl KeyValueStore for Worker {
    fn get(&self, name: &str) -> Option<Vec<u8>> {
        // SAFETY: the name is only read, and `get` says how much is ready.
        unsafe { Some(taken(get(name.as_ptr(), name.len()).try_into().ok()?)) }
    }

    fn put(&self, name: &str, bytes: &[u8]) {
        // SAFETY: both are only read, during the call.
        unsafe { put(name.as_ptr(), name.len(), bytes.as_ptr(), bytes.len()) }
    }
}

fn entropy() -> Result<[u8; 16], String> {
    draw(16);
    // SAFETY: so many were just drawn.
    unsafe { taken(16) }.try_into().map_err(|_| "there are no random numbers".into())
}

fn send(text: &str) {
    // SAFETY: it is only read, during the call.
    unsafe { reply(text.as_ptr(), text.len()) }
}

fn failure(error: impl ToString) -> String {
    serde_json::json!({"error": error.to_string()}).to_string()
}

fn start(parts: &[Register], edition: &str) -> Result<App, Box<dyn std::error::Error>> {
    // A panic ends in a trap, so its message is sent first.
    std::panic::set_hook(Box::new(|panic| send(&failure(panic))));
    let (storage, date) = (Arc::new(BrowserStorage::open(Worker)?), || (date_ms() / 1e3) as i64);
    let services = Services::new(Registry::with(parts)?, storage, Arc::new(Worker), entropy, date);
    Ok(App::new(services, Arc::new(serde_json::from_str(edition)?), "player"))
}

/// What plays with other devices by the page's transports of these names.
pub fn network(links: &[&str]) -> Network {
    // SAFETY: it is only read, during the call.
    let order = |bytes: &[u8]| unsafe { transmit(bytes.as_ptr(), bytes.len()) };
    let links = links.iter().map(|&name| name.into()).collect();
    Network::new(links, move |seed| Box::new(PageTransport::new(seed, order)))
}

/// Takes the transport's event that the worker has ready.
pub fn deliver(length: usize) {
    // SAFETY: the worker passes the length of what it has ready.
    transport::deliver(&unsafe { taken(length) });
}

/// Answers the request that the worker has ready. The first is the edition.
pub fn answer(parts: &[Register], network: fn() -> Option<Network>, length: usize) {
    thread_local!(static APP: RefCell<Option<App>> = const { RefCell::new(None) });
    // SAFETY: the worker passes the length of what it has ready.
    let request = String::from_utf8(unsafe { taken(length) }).unwrap_or_default();
    send(&APP.with_borrow_mut(|app| {
        match app {
            Some(app) => app.answer(&request),
            None => start(parts, &request)
                .map(|new| app.insert(new).network = network())
                .map_or_else(failure, |()| "{}".into()),
        }
    }));
}
