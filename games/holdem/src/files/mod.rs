//! Hand histories. Each format is read into a [`log::Log`], which [`replay`] checks against the rules.

mod amount;
mod export;
mod log;
mod phh;
mod pokerstars;
mod replay;
mod setup;

use bluffkit_core::cards::WithDeck;
use bluffkit_core::game::{Capabilities, Export, Transcript};
use bluffkit_core::text::Fault;

use crate::Holdem;

pub(crate) fn install(can: &mut Capabilities<WithDeck<Holdem>>) {
    can.import = Some(|_, text| read(text));
    can.export = Some(Export { format: "phh", write: export::write });
}

/// Each hand is one transcript.
fn read(text: &str) -> Vec<Result<Transcript, Fault>> {
    let logs = if phh::is_phh(text) { phh::read(text) } else { pokerstars::read(text) };
    if logs.is_empty() {
        let cause = "it has no line such as `PokerStars Hand #1: ...`, and none of PHH's such as \
                     `variant = 'NT'`";
        return vec![Err(Fault::on_line(1, cause))];
    }
    logs.into_iter().map(|log| replay::transcript(log?)).collect()
}
