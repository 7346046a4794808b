//! What a device can afford to spend on a move.

use bluffkit_core::parts::Options;
use bluffkit_core::{PartError, Registry, Ruleset, Spec};
use serde::{Deserialize, Serialize};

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
    Options::resolved(spec.clone(), Vec::new()).get::<Option<u64>>(option).ok()?
}
