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
    "index.html" "icon.svg" "icon.png" "style.css" "board.css" "game.css" "menus.css" "zones.css"
    "main.js" "amount.js" "backend.js" "board.js" "controls.js" "dom.js" "history.js" "home.js" "keys.js"
    "lineup.js" "look.js" "markers.js" "memory.js" "new-game.js" "players.js" "review.js" "router.js"
    "settings.js" "shell.js" "table.js" "tells.js" "words.js" "zones.js"
);

/// The screens for games with other devices.
pub static REMOTE: &[(&str, &[u8])] = files!("lobby.js" "presence.js" "remote.js" "visit.js");

/// A participant's screens, and the researcher's.
pub static STUDY: &[(&str, &[u8])] = files!("researcher.js" "study.js");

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
