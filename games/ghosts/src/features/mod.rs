//! The extractors.

mod extended;
mod options;
mod paper17;

use bluffkit_core::parts::{ExtractorPart, ExtractorSetup};
use bluffkit_core::{PartError, Registry};

use crate::Ghosts;
use extended::Extended;
use paper17::Paper17;

pub(crate) fn register(registry: &mut Registry) -> Result<(), PartError> {
    fn paper(setup: &ExtractorSetup) -> Result<Paper17, PartError> {
        Ok(Paper17::new(Ghosts::read(setup.game.options())?, setup.observer, setup.subject))
    }
    let parts = [
        ExtractorPart::new("paper17", "The Ghosts paper's 17 features", |_, setup| {
            Ok(Box::new(paper(setup)?) as _)
        }),
        ExtractorPart::new(
            "extended",
            "Those, more, and each decision with its options",
            |_, setup| Ok(Box::new(Extended::new(paper(setup)?)) as _),
        ),
    ];
    parts.into_iter().try_for_each(|part| registry.add_extractor(part.only_for("ghosts")))
}
