//! A part of any kind, for moving parts from one registry to another.

use super::{AgentPart, ExtractorPart, GamePart, Kind, Listing, ProfilerPart, TransportPart};

/// A part of any kind.
#[derive(Clone)]
#[expect(missing_docs, reason = "each is named after its trait")]
#[non_exhaustive]
pub enum AnyPart {
    Game(GamePart),
    Extractor(ExtractorPart),
    Profiler(ProfilerPart),
    Agent(AgentPart),
    Transport(TransportPart),
}

impl AnyPart {
    /// Its kind.
    pub fn kind(&self) -> Kind {
        self.describe().0
    }

    /// What it says about itself.
    pub fn listing(&self) -> &Listing {
        self.describe().1
    }

    /// The same, to change it.
    pub(super) fn listing_mut(&mut self) -> &mut Listing {
        match self {
            AnyPart::Game(part) => &mut part.listing,
            AnyPart::Extractor(part) => &mut part.listing,
            AnyPart::Profiler(part) => &mut part.listing,
            AnyPart::Agent(part) => &mut part.listing,
            AnyPart::Transport(part) => &mut part.listing,
        }
    }

    fn describe(&self) -> (Kind, &Listing) {
        match self {
            AnyPart::Game(part) => (Kind::Game, &part.listing),
            AnyPart::Extractor(part) => (Kind::Extractor, &part.listing),
            AnyPart::Profiler(part) => (Kind::Profiler, &part.listing),
            AnyPart::Agent(part) => (Kind::Agent, &part.listing),
            AnyPart::Transport(part) => (Kind::Transport, &part.listing),
        }
    }
}
