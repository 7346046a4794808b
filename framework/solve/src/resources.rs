//! What the host lends a solver.

use bluffkit_core::playing::{Host, Job, NoClock};

use crate::SolveError;

/// The clock, threads and memory that the work may use, and whom it tells how it goes.
#[derive(Clone, Copy)]
#[non_exhaustive]
pub struct Resources<'a> {
    /// The clock and the threads.
    pub host: &'a dyn Host,
    /// How many of those run side by side. A solution is the same, to the bit, with any number.
    pub threads: usize,
    /// The most memory, in bytes.
    pub memory: usize,
    /// Is told how the work goes.
    pub progress: &'a (dyn Fn(Progress) + Sync),
}

/// How the work goes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Progress {
    /// This share of the game's tree has been explored.
    Exploring(f64),
    /// This share of the histories has been weighed under a strategy.
    Weighing(f64),
    /// An agent has been asked about so many situations.
    Asking {
        /// The samples of its whole strategy that are complete.
        samples: usize,
        /// The share of the next.
        share: f64,
    },
    /// A solver has got so far.
    Solving {
        /// Its iterations.
        iterations: u64,
        /// The least that it has reached, if that can be measured.
        exploitability: Option<f64>,
    },
}

impl Default for Resources<'_> {
    fn default() -> Self {
        Resources::new(&NoClock, 1)
    }
}

impl<'a> Resources<'a> {
    /// The usual limit on memory, in MB.
    pub const USUAL_MB: usize = 4096;

    /// So many of a host's threads, and the usual memory.
    pub fn new(host: &'a dyn Host, threads: usize) -> Resources<'a> {
        let memory = Resources::USUAL_MB.saturating_mul(1 << 20);
        Resources { host, threads: threads.max(1), memory, progress: &|_| {} }
    }

    /// Does some work for each item, side by side, and returns the results in order.
    pub(crate) fn map<T: Send, U: Send>(
        &self,
        items: impl IntoIterator<Item = T>,
        work: impl Fn(T) -> U + Sync,
    ) -> Vec<U> {
        if self.threads == 1 {
            return items.into_iter().map(work).collect();
        }
        let mut slots = Vec::from_iter(items.into_iter().map(|item| (Some(item), None)));
        if let [(item, _)] = &mut slots[..] {
            return Vec::from_iter(item.take().map(work));
        }
        // An item stays with one thread from call to call, and so in that thread's cache.
        let (share, work) = (slots.len().div_ceil(self.threads).max(1), &work);
        let jobs = slots.chunks_mut(share).map(|slots| {
            Box::new(move || {
                slots.iter_mut().for_each(|(item, result)| *result = item.take().map(work));
            }) as Job
        });
        self.host.run_all(jobs.collect());
        slots.into_iter().filter_map(|(_, result)| result).collect()
    }

    pub(crate) fn go_on(&self) -> Result<(), SolveError> {
        if self.host.is_stopping() { Err(SolveError::Stopped) } else { Ok(()) }
    }
}
