//! A kind of device, and what it can afford.

use std::path::Path;

use bluffkit_session::Limits;
use serde::{Deserialize, Serialize};

use crate::file::File;
use crate::{DeviceError, Given};

const SHIPPED: [(&str, &str); 4] = [
    ("desktop", include_str!("../desktop.ron")),
    ("phone", include_str!("../phone.ron")),
    ("feature-phone", include_str!("../feature-phone.ron")),
    ("handheld", include_str!("../handheld.ron")),
];
const WEB: &str = "wasm32-unknown-unknown";

/// A device class.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Class {
    #[serde(rename = "format")]
    _format: Option<u32>,
    /// The Rust target; by default, the machine that builds.
    pub target: Option<String>,
    /// How a person plays on it.
    pub interface: Interface,
    /// Its width and height: in a browser's pixels, or a terminal's characters.
    pub screen: Option<(u16, u16)>,
    /// What a person plays with.
    pub input: Vec<Input>,
    /// What an agent may use.
    pub limits: Limits,
    /// The most that a build may weigh, in thousands of bytes; gzipped, for a browser.
    pub size_kb: u64,
    /// The transports that it has the hardware for.
    #[serde(default)]
    pub links: Vec<String>,
}

/// How a person plays.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Interface {
    /// A native program.
    Terminal,
    /// A folder of static files.
    Browser,
}

/// What a person plays with.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
#[expect(missing_docs, reason = "they name themselves")]
pub enum Input {
    Keyboard,
    Keypad,
    Mouse,
    Touch,
}

impl Class {
    pub(crate) fn find(named: &Given<String>, folder: &Path) -> Result<Class, DeviceError> {
        let file = File::find(named, folder, "device class", &SHIPPED)?;
        let class: Class = file.parse("Class")?;
        let (Limits { threads, think_ms, search_mb, .. }, is_web) =
            (class.limits, class.interface == Interface::Browser);
        if is_web != (class.target.as_deref() == Some(WEB)) {
            return Err(file.blame(
                "interface:",
                format!("the interface `browser` and the target `{WEB}` go together"),
            ));
        } else if think_ms == 0 || !(1..=search_mb).contains(&threads) || is_web && threads > 1 {
            return Err(file.blame(
                "limits:",
                "each limit is at least 1, each thread needs 1 MB, and a browser has one thread",
            ));
        }
        Ok(class)
    }
}
