//! The extractors.

mod extended;
mod options;
mod paper17;

use bluffkit_core::parts::{ExtractorPart, ExtractorSetup};
use bluffkit_core::{PartError, Registry};

use crate::Ghosts;
use extended::Extended;
use paper17::Paper17;

fn paper(setup: &ExtractorSetup) -> Result<Paper17, PartError> {
    Ok(Paper17::new(Ghosts::read(setup.game.options())?, setup.observer, setup.subject))
}

/// Adds the extractor `paper17`.
pub fn paper17(registry: &mut Registry) -> Result<(), PartError> {
    let about = "The Ghosts paper's 17 features";
    let part = ExtractorPart::new("paper17", about, |_, setup| Ok(Box::new(paper(setup)?) as _));
    registry.add_extractor(part.only_for("ghosts"))
}

/// Adds the extractor `extended`, and the prior that `bayes` has for it.
pub fn extended(registry: &mut Registry) -> Result<(), PartError> {
    registry
        .add_prior(["ghosts", "extended", "bayes"], include_bytes!("../../trained/bayes.prior"));
    let about = "Those, more, and each decision with its options";
    let part = ExtractorPart::new("extended", about, |_, setup| {
        Ok(Box::new(Extended::new(paper(setup)?)) as _)
    });
    registry.add_extractor(part.only_for("ghosts"))
}
