//! The limits on an agent's thinking.

use std::time::Duration;

use crate::PartError;
use crate::parts::Options;

/// How much an agent may think about each move. It stops at whichever limit comes first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Budget {
    /// By the clock.
    pub time: Option<Duration>,
    /// In nodes, over all threads.
    pub nodes: Option<u64>,
    /// How many copies of the agent think side by side.
    pub threads: usize,
}

impl Budget {
    const DEFAULT_MS: u64 = 500;

    pub(super) fn read(options: &Options, least_nodes: u64) -> Result<Budget, PartError> {
        let declares = |name| options.spec().option(name).is_some();
        let read =
            |name, range| if declares(name) { options.optional(name, range) } else { Ok(None) };
        let nodes = read("nodes", least_nodes..=1_000_000_000)?;
        let time_ms = read("time_ms", 1..=3_600_000)?;
        // An agent with neither option does not think, and so always repeats.
        let nodes = nodes.or((!declares("nodes") && !declares("time_ms")).then_some(1));
        let time_ms = time_ms.or(nodes.is_none().then_some(Budget::DEFAULT_MS));
        let threads = read("threads", 1..=256)?.unwrap_or(1) as usize;
        Ok(Budget { time: time_ms.map(Duration::from_millis), nodes, threads })
    }
}
