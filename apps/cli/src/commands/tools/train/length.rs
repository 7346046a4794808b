//! The flags that say how long the general learner trains.

use std::time::Duration;

use bluffkit_lab::learning::Length;
use clap::value_parser;

use crate::commands::tools::solving::minutes;

#[derive(clap::Args)]
pub(in crate::commands::tools) struct LengthFlags {
    /// Train `learned` for so many minutes of CPU time, summed over the threads
    #[arg(long, value_name = "M", value_parser = minutes)]
    minutes: Option<Duration>,
    /// Train it on so many decisions instead, so that a seed gives the same weights again
    #[arg(long, value_name = "N", conflicts_with = "minutes", value_parser = value_parser!(u64).range(1..))]
    steps: Option<u64>,
}

impl LengthFlags {
    pub(in crate::commands::tools) fn length(&self) -> Option<Length> {
        self.minutes.map(Length::Time).or(self.steps.map(Length::Steps))
    }
}
