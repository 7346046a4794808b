//! The browser interface: its static files, and the back end that a phone build compiles to
//! WebAssembly. `bluffkit serve` is the other back end, and both answer the messages of
//! [`bluffkit_session::App`].
//!
//! ```
//! assert!(bluffkit_web::PAGE.iter().any(|&(name, _)| name == "index.html"));
//! ```

#[cfg(target_family = "wasm")]
mod transport;
#[cfg(target_family = "wasm")]
#[doc(hidden)]
pub mod wasm;

macro_rules! files {
    ($($name:literal)*) => { &[$(($name, include_bytes!(concat!("../static/", $name)))),*] };
}

/// The files of the page, by name.
pub static PAGE: &[(&str, &[u8])] = files!(
    "index.html" "style.css" "board.css" "icon.svg" "icon.png" "main.js" "backend.js" "board.js"
    "dom.js" "history.js" "keys.js" "look.js" "markers.js" "menus.js" "review.js" "settings.js"
    "shell.js" "table.js" "amount.js" "zones.js" "zones.css"
);

/// The screens for games with another device.
pub static REMOTE: &[(&str, &[u8])] = files!("remote.js" "visit.js");

/// The screens for games that are steered in real time.
pub static LIVE: &[(&str, &[u8])] = files!("live.js" "live.css" "walls.js");

/// The transports of a phone build. Each file has its transport's name.
pub static TRANSPORTS: &[(&str, &[u8])] = files!("websocket.js" "webrtc.js" "bluetooth.js");

/// The worker that runs `app.wasm`, and the service worker that keeps a build for use offline.
pub static WORKERS: &[(&str, &[u8])] = files!("worker.js" "offline.js");

/// Makes a `cdylib` the back end of a phone build, with the parts that these functions add, and the
/// page's transports that are named after them, if any.
#[macro_export]
macro_rules! back_end {
    ($($register:path),* $(; $($link:literal),+)?) => {
        #[unsafe(no_mangle)]
        extern "C" fn answer(length: usize) {
            let network = || None$(.or(Some($crate::wasm::network(&[$($link),+]))))?;
            $crate::wasm::answer(&[$($register),*], network, length);
        }
        #[unsafe(no_mangle)]
        extern "C" fn deliver(length: usize) {
            $crate::wasm::deliver(length);
        }
    };
}
