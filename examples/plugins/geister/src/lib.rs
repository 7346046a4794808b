//! Ghosts as a plugin, with its extractors, agents and priors. It is named `geister`, so that it can
//! be loaded beside the built-in game and compared with it.

use bluffkit_core::parts::Kind;
use bluffkit_core::{PartError, Registry};

const NAME: &str = "geister";

/// Adds the parts.
pub fn register(registry: &mut Registry) -> Result<(), PartError> {
    let ghosts = Registry::with(&[bluffkit_ghosts::register])?;
    for mut part in ghosts.parts() {
        match part.kind() {
            Kind::Game => part.listing_mut().name = NAME.into(),
            _ => part.listing_mut().game = Some(NAME.into()),
        }
        registry.add(part)?;
    }
    for ([_, extractor, profiler], prior) in ghosts.priors() {
        registry.add_prior([NAME, extractor, profiler], prior);
    }
    Ok(())
}

#[cfg(feature = "plugin")]
bluffkit_plugin::export!(register);
