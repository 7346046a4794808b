//! A kind of device, and what it can afford.

use std::path::Path;

use bluffkit_core::{PartError, Registry, Ruleset, Spec};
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

/// The most that an agent may use for one move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Limits {
    /// Threads.
    pub threads: u64,
    /// Time by the clock, so that a slower device searches less.
    pub think_ms: u64,
    /// Memory, over all threads.
    pub search_mb: u64,
}

impl Limits {
    /// Limits on threads, time and memory.
    pub const fn new(threads: u64, think_ms: u64, search_mb: u64) -> Limits {
        Limits { threads, think_ms, search_mb }
    }
}

impl Class {
    pub(crate) fn find(named: &Given<String>, folder: &Path) -> Result<Class, DeviceError> {
        let file = File::find(named, folder, "device class", &SHIPPED)?;
        let class: Class = file.parse("Class")?;
        let (Limits { threads, think_ms, search_mb }, is_web) =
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

impl Limits {
    /// An agent, with its options cut down to these limits, or raised to them where it has none.
    /// One with a budget of nodes and no time is left to repeat exactly.
    pub fn fit(self, registry: &Registry, game: &Ruleset, agent: &Spec) -> Result<Spec, PartError> {
        let threads = if agent.option("nodes").is_some() { 1 } else { self.threads };
        let threads = number(agent, "threads").map_or(threads, |asked| asked.min(self.threads));
        let mut fitted = self.fit_memory(registry, game, agent, threads)?;
        let full = registry.agent(game, agent)?.spec();
        if full.option("threads").is_some() {
            fitted = fitted.with("threads", threads);
        }
        let time =
            number(&full, "time_ms").or(number(&full, "nodes").is_none().then_some(u64::MAX));
        if let Some(time) = time.filter(|_| full.option("time_ms").is_some()) {
            fitted = fitted.with("time_ms", time.min(self.think_ms));
        }
        Ok(fitted)
    }

    fn fit_memory(
        self,
        registry: &Registry,
        game: &Ruleset,
        agent: &Spec,
        threads: u64,
    ) -> Result<Spec, PartError> {
        let (full, mut fitted) = (registry.agent(game, agent)?.spec(), agent.clone());
        if let Some(memory_mb) = number(&full, "memory_mb") {
            fitted = fitted.with("memory_mb", memory_mb.min(self.search_mb / threads.max(1)));
        }
        if let Some(inner) = full.option("agent") {
            fitted = fitted
                .with("agent", self.fit_memory(registry, game, &Spec::from_ron(inner)?, threads)?);
        }
        Ok(fitted)
    }
}

fn number(spec: &Spec, option: &str) -> Option<u64> {
    let text = spec.option(option)?;
    ron::from_str(text).ok().or_else(|| ron::from_str(text).ok()?)
}
